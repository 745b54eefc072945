"""The size of a view's frames, and strokes of the pointer. The tests play the browser's part."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import antsim
from antsim.view.live.resolution import FIRST_LEVEL, STEP, Progress, Resolution
from antsim.view.live.screen import LAB_BYTES
from antsim.view.playback.scene import PICTURE_SIZE, Scene
from antsim.view.render.grids import Window
from tests.helpers.views import Nobody, browser_event, connected, drag, frames, last_image

pytestmark = pytest.mark.usefixtures("unhurried")


class Board(antsim.World):
    kinds = (Nobody,)

    @antsim.tool(on="drag")
    def wall(self, x, y):
        self.build_wall(int(x), int(y), [[1]])


@settings(max_examples=30, derandomize=True, deadline=None)
@given(st.integers(20, 80), st.integers(20, 40), st.floats(0.3, 5))
def test_a_picture_has_the_worlds_shape_and_no_margin(width, height, density):
    scene = Scene(Board(size=(width, height)), PICTURE_SIZE)
    camera = scene.camera_at(density)
    window = Window.of(camera)
    assert (window.width, window.height) == (camera.width, camera.height)
    assert camera.width > density * scene.camera.width - 1


def test_a_paused_picture_has_the_screens_pixels_and_a_hidden_one_keeps_them(view):
    browser_event(view.screen.pictures[0], "size", 1500, 1000)
    frames(view)
    assert PICTURE_SIZE < last_image(view).size < (1500, 1000)
    view.player.pause()
    browser_event(view.screen.pictures[0], "size", 0, 0)
    frames(view, later=1)
    assert last_image(view).size == (1500, 1000)


def test_a_labs_frames_stay_small_on_a_dense_screen(view):
    browser_event(view.screen.pictures[0], "size", 1260, 840)
    frames(view, 12)
    assert len(view.screen.pictures[0].frame["image"]) <= 1.05 * LAB_BYTES


def densities(frame_seconds, tick_seconds=0):
    """The density in each second of five minutes, on a screen that could show 3."""
    resolution, sent, drawing = Resolution(), 0, 0
    resolution.screen_density = 3
    for second in range(300):
        cost = frame_seconds * resolution.playing_density**2
        rate = min(30, 1 / (cost + tick_seconds))
        sent, drawing = sent + rate, drawing + rate * cost
        resolution.review(Progress(second, sent, sent, drawing), wanted_rate=30, strain=0)
        yield resolution.playing_density


@pytest.mark.parametrize(("frame_seconds", "best"), [(0.001, 3), (0.009, STEP**5), (0.1, 1)])
def test_a_playing_picture_settles_at_the_most_pixels_that_keep_the_rate(frame_seconds, best):
    late = list(densities(frame_seconds))[100:]
    assert sum(best / STEP - 1e-9 <= density <= best for density in late) > 0.9 * len(late)


def test_slow_ticks_cost_no_pixels():
    assert min(densities(0.005, tick_seconds=0.3)) == STEP**FIRST_LEVEL


def test_a_stroke_runs_from_press_to_release_but_only_where_it_is_seen(open_view):
    view = connected(open_view(world := Board(size=(60, 40))))
    (view.inputs.chosen,) = view.inputs.offered("drag")
    drag(view, (-3, 10.5), (30.5, 10.5))
    frames(view)
    view.camera.zoom_to(2)
    drag(view, (5, 20.5), (70, 20.5))
    frames(view)
    assert world.walls[10].nonzero()[0].tolist() == list(range(31))
    assert world.walls[20].nonzero()[0].tolist() == list(range(15, 45))


def test_the_keyboard_moves_the_picture_and_clicks_its_middle(open_view):
    view = connected(open_view(world := Board(size=(60, 40))))
    (view.inputs.chosen,) = view.inputs.offered("drag")
    view.camera.zoom_to(2)
    for key in "ArrowRight", "ArrowUp", "Enter":
        browser_event(view.screen.pictures[0], "key", key)
    frames(view)
    assert [axis.tolist() for axis in world.walls.nonzero()] == [[21], [31]]
