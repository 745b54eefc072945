"""ipycanvas calls in world coordinates.

Each call is checked, because one bad call would silently abort the whole frame in the browser.
"""

import functools
import inspect
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
from ipycanvas import Canvas

from antsim.compiler.annotations import signature_of
from antsim.engine.errors import suggestion
from antsim.support.validation import check_number
from antsim.view.render.camera import Camera

MOST_CALLS = 3000  # in a frame
MOST_NUMBERS = 100_000
SHAPES = [name for name in dir(Canvas) if re.match("(fill|stroke)_(?!style$|text$)", name)]
PATHS = ("begin_path", "close_path", "move_to", "line_to", "rect", "arc", "arc_to", "ellipse")
OTHERS = ("quadratic_curve_to", "bezier_curve_to", "translate", "rotate", "scale")
STYLES = ("fill_style", "stroke_style", "global_alpha", "line_width", "line_cap", "line_join")
TEXT_STYLES = ("font", "text_align", "text_baseline")
START = {"fill_style": "black", "stroke_style": "black", "line_width": 2, "font": "14px sans-serif"}


class Pen:
    """Stands in for the canvas. Line widths, dashes and fonts are in pixels, at any zoom."""

    _canvas: Canvas
    _scale: float
    _used: dict[str, int]

    def __init__(self, canvas: Canvas, scale: float) -> None:
        vars(self).update(
            _canvas=canvas, _scale=scale, _used={"calls": 0, "numbers": 0, "saves": 0}
        )

    def __setattr__(self, name: str, value: Any) -> None:
        if name not in STYLES + TEXT_STYLES:
            raise AttributeError(
                f"An overlay cannot set `{name}`{suggestion(name, STYLES + TEXT_STYLES)}"
            )
        self._count()
        if name in ("line_width", "global_alpha"):
            value = check_number(name, value, float, 0)
        vars(self)[name] = value
        setattr(self._canvas, name, value / self._scale if name == "line_width" else value)

    def __getattr__(self, name: str) -> Callable[..., None]:
        if name not in (*SHAPES, *PATHS, *OTHERS):
            known = [*SHAPES, *PATHS, *OTHERS, *(own for own in vars(Pen) if own[0] != "_")]
            raise AttributeError(f"An overlay cannot use `{name}`{suggestion(name, known)}")
        return functools.partial(self._draw, name)

    def _draw(self, method: str, /, *args: Any, **named: Any) -> None:
        try:
            given = canvas_signature(method).bind(None, *args, **named).arguments
        except TypeError as error:
            raise TypeError(f"`{method}`: {error}") from None
        del given["self"]
        values = {name: checked(method, name, value) for name, value in given.items()}
        sizes = [size_of(value) for value in values.values()]
        self._count(sum(sizes))
        if all(sizes):
            getattr(self._canvas, method)(**values)

    def fill(self) -> None:
        self._count()
        self._canvas.fill()

    def stroke(self) -> None:
        self._count()
        self._canvas.stroke()

    def set_line_dash(self, segments: list[float]) -> None:
        self._count(len(segments))
        lengths = [check_number("segments", length, float, 0) for length in segments]
        self._canvas.set_line_dash([length / self._scale for length in lengths])

    def fill_text(self, text: object, x: float, y: float) -> None:
        with self._upright(x, y):
            self._canvas.fill_text(str(text)[:1000], 0, 0)

    def stroke_text(self, text: object, x: float, y: float) -> None:
        with self._upright(x, y):
            self._canvas.line_width = vars(self)["line_width"]
            self._canvas.stroke_text(str(text)[:1000], 0, 0)

    def save(self) -> None:
        self._count()
        self._used["saves"] += 1
        self._canvas.save()

    def restore(self) -> None:
        if self._used["saves"]:
            self._used["saves"] -= 1
            self._canvas.restore()

    @contextmanager
    def _upright(self, x: float, y: float) -> Iterator[None]:
        """In the world y grows upwards, which would turn text upside down."""
        self.save()
        self._canvas.translate(check_number("x", x, float), check_number("y", y, float))
        self._canvas.scale(1 / self._scale, -1 / self._scale)
        yield
        self.restore()

    def _count(self, numbers: int = 0) -> None:
        self._used["calls"] += 1
        self._used["numbers"] += numbers
        if self._used["calls"] > MOST_CALLS or self._used["numbers"] > MOST_NUMBERS:
            raise ValueError(
                f"An overlay can make {MOST_CALLS:,} calls with {MOST_NUMBERS:,} numbers "
                "in a frame. One call such as `fill_circles` takes whole lists."
            )


@contextmanager
def pen_for(canvas: Canvas, camera: Camera) -> Iterator[Any]:
    """Whatever is done with the pen, the canvas is as before afterwards."""
    pen = Pen(canvas, camera.scale / camera.density)
    canvas.save()
    canvas.set_transform(camera.scale, 0, 0, -camera.scale, *camera.to_screen(0, 0))
    canvas.begin_path()
    for name, value in START.items():
        setattr(pen, name, value)
    try:
        yield pen
    finally:
        for _ in range(pen._used["saves"] + 1):
            canvas.restore()


@functools.cache
def canvas_signature(method: str) -> inspect.Signature:
    return signature_of(getattr(Canvas, method))


def checked(method: str, name: str, value: Any) -> Any:
    """An argument as plain numbers that a browser can draw."""
    if name == "anticlockwise":
        return bool(value)
    low = 0 if name.startswith("radius") else -np.inf
    if not (method.endswith("s") or name == "points") or np.isscalar(value):
        number = check_number(name, value, float, low)
        if name == "points":
            raise TypeError(f"`{method}` needs a list of points (x, y), not {value!r}.")
        return int(number) if name.startswith("points_per") else number
    if name == "points" and method.endswith(("polygons", "segments")) and type(value) is list:
        return [numbers_in(method, name, one, low) for one in value]  # they may differ in length
    return numbers_in(method, name, value, low)


def numbers_in(method: str, name: str, value: Any, low: float) -> Any:
    try:
        numbers = np.array(value, np.int32 if name.startswith("points_per") else np.float32)
    except (TypeError, ValueError):
        raise TypeError(f"`{method}` needs only numbers in `{name}`.") from None
    if not np.all(np.isfinite(numbers) & (numbers >= low)):
        raise ValueError(f"`{method}` cannot draw `{name}`: it holds nan, inf or a radius below 0.")
    return numbers


def size_of(value: Any) -> int:
    return sum(map(size_of, value)) if type(value) is list else int(np.size(value))
