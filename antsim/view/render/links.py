"""The links of a network, as lines between its agents."""

import math

import numpy as np

from antsim.compiler.backend.arrays import on_arrays
from antsim.engine.world import BaseWorld, simulation_of
from antsim.view.render.colours import parse
from antsim.view.render.grids import Window
from antsim.view.render.pixel_loops import Floats, Pixels

STRONGEST = 1.2  # the ink on each pixel of a line; a pixel with ink i has the opacity 1 - exp(-i)
MOST_MEAN_INK = 0.45  # over the whole picture; many links are fainter, so that nodes stay visible


class LinkPainter:
    """Most networks stand still, so it keeps its last drawing until a line moves."""

    def __init__(self, world: BaseWorld, colour: str) -> None:
        self.world, self.colour = world, np.array(parse(colour), np.float32)
        self._window: Window | None = None
        self._lines = self._opacity = np.zeros((0, 0), np.float32)

    def paint(self, picture: Pixels, window: Window) -> None:
        lines = lines_of(self.world)
        if not len(lines):
            return
        if window != self._window or not np.array_equal(lines, self._lines):
            x, y = window.pixels_of(lines[:, 0::2], lines[:, 1::2], self.world.cells)
            ink = np.zeros(picture.shape, np.float32)
            add_lines(ink, np.column_stack([x, y]))
            strength = min(STRONGEST * window.density, MOST_MEAN_INK / max(float(ink.mean()), 1e-9))
            self._opacity = (1 - np.exp(-strength * ink)) * self.colour[3]
            self._window, self._lines = window, lines
        blend(picture, self._opacity, 255 * self.colour)


def lines_of(world: BaseWorld) -> Floats:
    """Rows of x, y, x, y. A link that is shorter over an edge has a line on each side of it."""
    state = simulation_of(world).state
    pairs = state.network.pairs()
    if not len(pairs):
        return np.zeros((0, 4))
    ids, x, y = (
        np.concatenate([store.public_column(name) for store in state.stores])
        for name in ("id", "x", "y")
    )
    order = np.argsort(ids)
    ends = np.column_stack([x, y])[order[ids[order].searchsorted(pairs)]]  # [link, end, axis]
    for axis, side in enumerate((world.width, world.height) if world.wrapped else ()):
        shifts = side * np.rint((ends[:, 1, axis] - ends[:, 0, axis]) / side)
        ends[:, 1, axis] -= shifts
        copies = ends[shifts != 0]
        copies[:, :, axis] += shifts[shifts != 0, None]
        ends = np.concatenate([ends, copies])
    return ends.reshape(-1, 4)


@on_arrays
def add_lines(ink: Floats, lines: Floats) -> None:
    """Add smooth lines that are one pixel wide. A row of `lines` is x, x, y and y in pixels."""
    height, width = ink.shape
    for line in range(len(lines)):
        x0, x1, y0, y1 = lines[line, 0], lines[line, 1], lines[line, 2], lines[line, 3]
        # Walk pixel by pixel along the longer side, u, and share the ink between two pixels of v.
        steep = abs(y1 - y0) > abs(x1 - x0)
        u0, u1, v0, v1 = (y0, y1, x0, x1) if steep else (x0, x1, y0, y1)
        along, across = (height, width) if steep else (width, height)
        if u0 == u1 or max(v0, v1) < -1 or min(v0, v1) > across + 1:
            continue
        slope = (v1 - v0) / (u1 - u0)
        weight = math.sqrt(1 + slope * slope)
        for u in range(int(max(min(u0, u1), 0.0)), int(min(max(u0, u1), along - 1.0)) + 1):
            at = v0 + slope * (u + 0.5 - u0) + 0.5
            if 0 <= at < across + 1:
                v, share = int(at), at - int(at)
                if v < across:
                    ink[(u, v) if steep else (v, u)] += weight * share
                if v > 0:
                    ink[(u, v - 1) if steep else (v - 1, u)] += weight * (1 - share)


@on_arrays
def blend(picture: Pixels, opacity: Floats, colour: Floats) -> None:
    """Lay one colour, with channels up to 255, over a picture."""
    for y in range(picture.shape[0]):
        for x in range(picture.shape[1]):
            if opacity[y, x]:
                mixed = 0
                for channel in range(3):
                    old = int(picture[y, x]) >> 8 * channel & 255
                    mixed |= int(old + (colour[channel] - old) * opacity[y, x] + 0.5) << 8 * channel
                picture[y, x] = mixed
