"""Coarse grids that are fixed to the world, and how they are stretched over the screen."""

import math
from dataclasses import dataclass

import numpy as np

from antsim.view.render.camera import Camera
from antsim.view.render.colours import Colour
from antsim.view.render.pixel_loops import Floats, Integers, Pixels, stretch_over

LEAST_CELL_PIXELS = 1.9  # from further away we skip cells, so the cost is that of the screen


@dataclass(frozen=True)
class Window:
    """The pixels that show the world. A world of another shape leaves a margin around them."""

    left: int  # pixels from the corner of the camera's picture
    top: int
    width: int
    height: int
    x: float  # the world's point at the top left corner
    y: float
    scale: float
    density: float = 1.0

    @classmethod
    def of(cls, camera: Camera) -> "Window":
        width = max(1, min(camera.width, round(camera.world_width * camera.scale)))
        height = max(1, min(camera.height, round(camera.world_height * camera.scale)))
        left, top = (camera.width - width) // 2, (camera.height - height) // 2
        corner = camera.to_world(left, top)
        return cls(left, top, width, height, *corner, camera.scale, camera.density)

    @property
    def step(self) -> int:
        """The side, in world cells, of the smallest square that is worth showing."""
        return math.ceil(LEAST_CELL_PIXELS / self.scale)

    def pixels_of(self, x: Floats, y: Floats, cells: bool) -> tuple[Floats, Floats]:
        """Where agents at these places are drawn. In a world of cells, that is in their middle."""
        middle = 0.5 if cells else 0
        return (x + (middle - self.x)) * self.scale, (self.y - middle - y) * self.scale

    def sees(self, x: Floats, y: Floats, margin: Floats | float = 0) -> Integers:
        """The indices of the pixel positions that are no further outside than the margin."""
        across = abs(x - self.width / 2) < self.width / 2 + margin
        return np.flatnonzero(across & (abs(y - self.height / 2) < self.height / 2 + margin))


class Grid:
    """The squares with a side of `cell` world units that a window sees, top row first.

    `rows` and `columns` number them from the world's origin, and may reach beyond its edges.
    """

    def __init__(self, window: Window, cell: float, smooth: bool = True, margin: int = 0) -> None:
        xs = (window.x + (np.arange(window.width) + 0.5) / window.scale) / cell
        ys = (window.y - (np.arange(window.height) + 0.5) / window.scale) / cell
        self.columns, self._first_columns, self._column_weights = _mixing(xs, smooth, margin)
        downwards, self._first_rows, self._row_weights = _mixing(-ys, smooth, margin)
        self.rows = -1 - downwards

    def blank(self) -> Floats:
        """Transparent colours, as `[channel, row, column]`."""
        return np.zeros((4, len(self.rows), len(self.columns)), np.float32)

    def lay(self, picture: Pixels, colours: Floats, sharpness: float = 1.0) -> None:
        """Stretch one colour for each square over the window's picture."""
        colours = np.ascontiguousarray(colours, np.float32)
        down = self._first_rows, self._row_weights
        across = self._first_columns, self._column_weights
        stretch_over(picture, colours, *down, *across, float(sharpness))


def coloured(colour: Colour, cover: Floats, light: Floats | float = 1) -> Floats:
    """One colour in the form that `Grid.lay` takes, covering a share of each square."""
    opacity = cover * colour[3]
    lit = [opacity * np.clip(channel * light, 0, 1) for channel in colour[:3]]
    return np.stack([*lit, opacity])


def _mixing(positions: Floats, smooth: bool, margin: int) -> tuple[Integers, Integers, Floats]:
    """For pixels along a line: the cells needed, each pixel's first of four, and their weights."""
    before = np.floor(positions - 0.5).astype(np.int64)  # the last cell centre before the pixel
    t = positions - 0.5 - before
    if smooth:  # a cubic B-spline, which shows no trace of the squares
        sixths = [(1 - t) ** 3, 3 * t**3 - 6 * t**2 + 4, 3 * (t + t**2 - t**3) + 1, t**3]
        weights = np.stack(sixths, axis=1) / 6
    else:
        weights = np.stack([0 * t, t < 0.5, t >= 0.5, 0 * t], axis=1)
    cells = np.arange(before[0] - 1 - margin, before[-1] + 3 + margin)
    return cells, before - 1 - cells[0], weights.astype(np.float32)


def world_cells(numbers: Integers, side: int, wrapped: bool) -> Integers:
    """Cell numbers brought into the world: from its other side, or else from its edge."""
    return numbers % side if wrapped else numbers.clip(0, side - 1)
