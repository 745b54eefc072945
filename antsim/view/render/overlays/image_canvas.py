"""The calls that a pen makes on an ipycanvas canvas, drawn on an image by matplotlib.

Points are complex numbers, and every curve becomes a line through many of them.
"""

import cmath
import itertools
import math
import re
from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache, partial
from typing import Any

import numpy as np
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.textpath import text_to_path
from matplotlib.transforms import Affine2D
from PIL import Image

from antsim.view.render.colours import Colour, parse

POINTS_PER_INCH = 72  # which makes a point one pixel
CURVE = np.linspace(0, 1, 97)
SHAPES = re.compile("(fill|stroke)_(?:styled_)?(rect|circle|arc|polygon|line_segment|line)s?")
# How far text is moved, in its own widths and in font sizes.
ALIGNS = {"start": 0, "left": 0, "center": 0.5, "right": 1, "end": 1}
BASELINES = {"top": 0.78, "hanging": 0.72, "middle": 0.28, "alphabetic": 0}
BASELINES |= dict.fromkeys(["ideographic", "bottom"], -0.22)
CAPS = {"butt": "butt", "round": "round", "square": "projecting"}
CHOICES: dict[str, Collection[str]] = {"text_align": ALIGNS, "text_baseline": BASELINES}
CHOICES |= {"line_cap": CAPS, "line_join": ("round", "bevel", "miter")}
FIRST_STYLE = {"global_alpha": 1, "line_cap": "butt", "line_join": "miter", "dashes": ()}
FIRST_STYLE |= {"text_align": "start", "text_baseline": "alphabetic"}


class ImageCanvas:
    """The pen has checked all numbers, and sets the other styles before it draws."""

    def __init__(self, image: Image.Image) -> None:
        renderer: Any = RendererAgg(*image.size, POINTS_PER_INCH)  # type: ignore[no-untyped-call]
        np.asarray(renderer.buffer_rgba())[:] = np.asarray(image.convert("RGBA"))
        vars(self).update(_renderer=renderer, _style=dict(FIRST_STYLE), _saved=[], _path=[])

    def image(self) -> Image.Image:
        return Image.fromarray(np.asarray(self._renderer.buffer_rgba())).convert("RGB")

    def __setattr__(self, name: str, value: Any) -> None:
        allowed = CHOICES.get(name)
        if allowed and (value := str(value).lower()) not in allowed:
            raise ValueError(f"`{name}` is one of {', '.join(allowed)}, not {value!r}.")
        self._style[name] = css_colour(value) if name.endswith("_style") else value

    def __getattr__(self, name: str) -> Any:
        if not (match := SHAPES.fullmatch(name)):
            raise AttributeError(name)
        return partial(self._shapes, *match.groups())

    # The state

    def save(self) -> None:
        self._saved.append(dict(self._style))

    def restore(self) -> None:
        vars(self)["_style"] = self._saved.pop()

    def set_line_dash(self, segments: list[float]) -> None:
        self.dashes = segments * 2 if any(segments) else ()  # matplotlib needs pairs

    def set_transform(self, *values: float) -> None:
        upwards = Affine2D.from_values(*values).scale(1, -1)  # as y goes in matplotlib
        self.transform = upwards.translate(0, self._renderer.height)

    def translate(self, x: float, y: float) -> None:
        self._transform_by(Affine2D().translate(x, y))

    def rotate(self, angle: float) -> None:
        self._transform_by(Affine2D().rotate(angle))

    def scale(self, x: float, y: float | None = None) -> None:
        self._transform_by(Affine2D().scale(x, y))

    def _transform_by(self, first: Affine2D) -> None:
        self.transform = (first + self._style["transform"]).frozen()

    # A path is a list of lines, which are in pixels since the transform may change meanwhile.

    def begin_path(self) -> None:
        self._path.clear()

    def close_path(self) -> None:
        if self._path:
            self._path[-1].append(start := self._path[-1][0])
            self._path.append([start])

    def move_to(self, x: float, y: float) -> None:
        self._path.append(list(self._pixels([complex(x, y)])))

    def line_to(self, x: float, y: float) -> None:
        self._extend([complex(x, y)])

    def rect(self, **numbers: Any) -> None:
        self._path.append(list(self._pixels(rectangle(**numbers))))
        self._path.append(self._path[-1][:1])

    def arc(self, **numbers: Any) -> None:
        self._extend(arc(**numbers))

    def ellipse(
        self, x: float, y: float, radius_x: float, radius_y: float, rotation: float, **angles: Any
    ) -> None:
        circle = arc(0, 0, 1, **angles)
        squashed = radius_x * circle.real + 1j * radius_y * circle.imag
        self._extend(complex(x, y) + squashed * cmath.rect(1, rotation))

    def arc_to(self, x1: float, y1: float, x2: float, y2: float, radius: float) -> None:
        corner = complex(x1, y1)
        back, on = self._last(corner) - corner, complex(x2, y2) - corner
        angle = cmath.phase(on * back.conjugate())
        if abs(math.sin(angle)) < 1e-9:  # there is no corner to round
            return self.line_to(x1, y1)
        back /= abs(back)
        centre = corner + back * cmath.rect(radius / abs(math.sin(angle / 2)), angle / 2)
        start = corner + back * radius / abs(math.tan(angle / 2))
        turn = angle - math.copysign(math.pi, angle)
        self._extend(centre + (start - centre) * np.exp(1j * turn * CURVE))

    def quadratic_curve_to(self, cp1x: float, cp1y: float, x: float, y: float) -> None:
        self._bezier(complex(cp1x, cp1y), complex(x, y))

    def bezier_curve_to(
        self, cp1x: float, cp1y: float, cp2x: float, cp2y: float, x: float, y: float
    ) -> None:
        self._bezier(complex(cp1x, cp1y), complex(cp2x, cp2y), complex(x, y))

    def _bezier(self, *controls: complex) -> None:
        points: list[Any] = [self._last(controls[0]), *controls]
        while len(points) > 1:
            points = [a + (b - a) * CURVE for a, b in itertools.pairwise(points)]
        self._extend(points[0])

    def _last(self, otherwise: complex) -> complex:
        if not self._path:
            return otherwise
        pixel = self._path[-1][-1]
        return complex(*self._style["transform"].inverted().transform((pixel.real, pixel.imag)))

    def _extend(self, points: Any) -> None:
        if not self._path:
            self._path.append([])
        self._path[-1].extend(self._pixels(points))

    def _pixels(self, points: Any) -> Any:
        return self._style["transform"].transform(pairs(points)) @ (1, 1j)

    # Painting

    def fill(self) -> None:
        self._paint("fill", joined(self._path))

    def stroke(self) -> None:
        self._paint("stroke", joined(self._path))

    def fill_text(self, text: str, x: float, y: float) -> None:
        self._paint("fill", self._letters(text, x, y))

    def stroke_text(self, text: str, x: float, y: float) -> None:
        self._paint("stroke", self._letters(text, x, y))

    def _letters(self, text: str, x: float, y: float) -> Path:
        style = self._style
        path, width, size = letters(re.sub(r"\s", " ", text), str(style["font"]))
        shift = -width * ALIGNS[style["text_align"]], -BASELINES[style["text_baseline"]]
        place = Affine2D().translate(*shift).scale(size, -size).translate(x, y)
        return path.transformed(place + style["transform"])

    def _shapes(
        self, how: str, shape: str, color: Any = None, alpha: Any = 1, **numbers: Any
    ) -> None:
        colours = [None] if color is None else np.reshape(color, (-1, 3)) / 255
        shape = "slice" if (how, shape) == ("fill", "arc") else shape
        looks = zip(itertools.cycle(colours), itertools.cycle(np.ravel(alpha)))
        for line, (rgb, opacity) in zip(outlines(shape, numbers), looks, strict=False):
            colour = None if rgb is None else (*rgb.clip(0, 1), min(max(opacity, 0), 1))
            self._paint(how, joined([self._pixels(line)]), colour)

    def _paint(self, how: str, path: Path, colour: Any = None) -> None:
        style, pen = self._style, self._renderer.new_gc()
        *rgb, opacity = colour or style[f"{how}_style"]
        colour = *rgb, opacity * min(style["global_alpha"], 1)
        zoom = math.sqrt(abs(np.linalg.det(style["transform"].get_matrix())))
        pen.set_snap(False)
        pen.set_foreground(colour)
        pen.set_linewidth(style["line_width"] * zoom if how == "stroke" else 0)
        pen.set_capstyle(CAPS[style["line_cap"]])
        pen.set_joinstyle(style["line_join"])
        pen.set_dashes(0, [length * zoom for length in style["dashes"]] or None)
        self._renderer.draw_path(pen, path, Affine2D(), colour if how == "fill" else None)


def outlines(shape: str, numbers: dict[str, Any]) -> Iterator[Any]:
    """The shapes of one call. As in ipycanvas, the shortest list says how many there are."""
    if "points" in numbers:
        points, *counts = numbers.values()
        if counts and np.ndim(points[0]) == 1:
            each = counts[0]
            points = np.split(points, np.cumsum(np.resize(each, len(points) // np.min(each))))
        for one in [points] if np.ndim(points[0]) == 1 else points:
            line = np.reshape(one, (-1, 2)) @ (1, 1j)
            yield np.append(line, line[:1]) if shape == "polygon" else line
        return
    outline: Any = {"rect": rectangle, "line": segment, "slice": pie_slice}.get(shape, arc)
    count = min((len(value) for value in numbers.values() if np.ndim(value)), default=1)
    for row in zip(*(np.resize(value, count).tolist() for value in numbers.values()), strict=True):
        yield outline(**dict(zip(numbers, row, strict=True)))


def segment(x1: float, y1: float, x2: float, y2: float) -> Any:
    return [complex(x1, y1), complex(x2, y2)]


def rectangle(x: float, y: float, width: float, height: float | None = None) -> Any:
    up = 1j * (width if height is None else height)
    return complex(x, y) + np.array([0, width, width + up, up, 0])


def arc(
    x: float,
    y: float,
    radius: float,
    start_angle: float = 0,
    end_angle: float = math.tau,
    anticlockwise: bool = False,
) -> Any:
    way = -1 if anticlockwise else 1
    turn = (end_angle - start_angle) * way
    turn = math.tau if abs(turn) >= math.tau else turn % math.tau
    return complex(x, y) + radius * np.exp(1j * (start_angle + way * turn * CURVE))


def pie_slice(x: float, y: float, **numbers: Any) -> Any:
    return np.append(arc(x, y, **numbers), complex(x, y))


def pairs(points: Any) -> Any:
    return np.column_stack([np.real(points), np.imag(points)])


def joined(lines: Iterable[Any]) -> Path:
    paths = [Path(pairs(line), closed=line[0] == line[-1]) for line in lines if len(line) > 1]
    return Path.make_compound_path(*paths)


@lru_cache(maxsize=1024)
def letters(text: str, font: str) -> tuple[Path, float, float]:
    """The outline and the width of a text at size 1, and the size that a CSS font names."""
    size = re.search(r"(\d*\.?\d+)(px|pt)", font)
    face = FontProperties(
        family="DejaVu Sans Mono" if "mono" in font else "DejaVu Sans",
        weight="bold" if "bold" in font else "normal",
        style="oblique" if "italic" in font else "normal",
        size=text_to_path.FONT_SCALE,
    )
    points, codes = text_to_path.get_text_path(face, text)
    width, _, _ = text_to_path.get_text_width_height_descent(text, face, ismath=False)
    path = Path(np.reshape(points, (-1, 2)) / face.get_size(), codes)
    pixels = float(size[1]) * (4 / 3 if size[2] == "pt" else 1) if size else 14
    return path, width / face.get_size(), pixels


def css_colour(text: Any) -> Colour:
    """Unlike Pillow, CSS has "transparent", and an opacity from 0 to 1."""
    if text == "transparent":
        return 0, 0, 0, 0
    if match := re.fullmatch(r"(rgb|hsl)a?\((.*,.*,.*),\s*([\d.]+)(%?)\s*\)", str(text)):
        red, green, blue, _ = parse(f"{match[1]}({match[2]})")
        return red, green, blue, min(float(match[3]) / (100 if match[4] else 1), 1)
    return parse(text)
