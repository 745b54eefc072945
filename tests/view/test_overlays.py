"""Overlays in pictures. tests/browser/test_picture.py compares them with what a browser draws."""

import numpy as np
import pytest

import antsim
from antsim.view.render.overlays.image_canvas import ImageCanvas
from antsim.view.render.overlays.pen import OTHERS, PATHS, SHAPES
from antsim.view.render.overlays.pictures import checked_overlays
from antsim.view.render.painter import picture
from tests.helpers.views import Nobody


class Empty(antsim.World):
    kinds = (Nobody,)


def changed_by(*overlays):
    """Left, bottom, right and top of what they draw, in a world with ten pixels to the unit."""
    world = Empty(size=(30, 20))
    plain, drawn = (np.asarray(picture(world, 300, overlays=some), int) for some in ((), overlays))
    rows, columns = np.nonzero(abs(plain - drawn).max(axis=2) > 20)
    return tuple(np.array([min(columns), 199 - max(rows), max(columns) + 1, 200 - min(rows)]) / 10)


@pytest.mark.parametrize(
    ("draw", "box"),
    [
        (lambda c: c.fill_rect(2, 3, 4), (2, 3, 6, 7)),
        (lambda c: c.stroke_rects([2, 10, 20], [3, 4], 4, 1), (1.9, 2.9, 14.1, 5.1)),
        (lambda c: c.fill_styled_circles([5, 9], 5, 2, [(255, 0, 0), (0, 0, 255)]), (3, 3, 11, 7)),
        (lambda c: c.stroke_line(1, 5, 9, 5), (1, 4.9, 9, 5.1)),
        (lambda c: c.stroke_line_segments(np.array([[1, 1], [4, 1]] * 2), 2), (1, 0.9, 4, 1.1)),
        (
            lambda c: (c.translate(9, 9), c.rotate(np.pi / 2), c.fill_rect(0, 0, 4, 1)),
            (8, 9, 9, 13),
        ),
        (lambda c: (c.arc(9, 9, 4, 0, np.pi), c.fill()), (5, 9, 13, 13)),
    ],
)
def test_shapes_are_in_world_coordinates_and_lines_in_pixels(draw, box):
    assert changed_by(lambda canvas, world: draw(canvas)) == pytest.approx(box, abs=0.11)


def test_text_is_upright_and_plain_and_each_overlay_starts_afresh():
    def untidy(canvas, world):
        canvas.save()
        canvas.translate(9, 9)
        canvas.global_alpha = 0
        canvas.fill_text("", 0, 0)
        canvas.stroke()

    left, bottom, right, top = changed_by(untidy, lambda c, _: c.fill_text(r"$\no$ T", 5, 5))
    assert (left, bottom, top) == pytest.approx((5, 4.9, 6.1), abs=0.25)
    assert right > 9


def test_an_image_takes_every_call_that_the_pen_offers():
    canvas = ImageCanvas(picture(Empty(size=1), 1))
    assert all(callable(getattr(canvas, name)) for name in (*SHAPES, *PATHS, *OTHERS))


def test_mistakes_are_named():
    with pytest.raises(ValueError, match='did you mean "red"'):
        changed_by(lambda canvas, world: setattr(canvas, "fill_style", "rde"))
    with pytest.raises(ValueError, match="center"):
        changed_by(lambda canvas, world: setattr(canvas, "text_align", "centre"))
    with pytest.raises(TypeError, match=r"def draw\(canvas, world\)"):
        checked_overlays([lambda canvas: None])
