"""How the values of a field are stored, and how they move on from one tick to the next."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from antsim.compiler.kernels import on_arrays
from antsim.engine.checks import check_number
from antsim.engine.fields import LARGEST, Field

Cells = NDArray[np.float32]
Flags = NDArray[np.uint8]

BAND = 16  # rows
NO_WALLS: Flags = np.zeros((0, 0), np.uint8)
SPREAD_TYPES = "void(f4[::1], u1[::1], f4[::1], u1[::1], u1[:,::1], f4[::1], i8, b1, i8, i8)"


class Sheet:
    """The cells of all layers, one below the other, and which of their rows are in use."""

    def __init__(self, rows: int, width: int) -> None:
        self.values: Cells = np.zeros(rows * width, np.float32)
        self.used: Flags = np.zeros(rows, np.uint8)
        self.addresses = self.values.ctypes.data, self.used.ctypes.data


class Layers:
    """One field. A tick reads `now` and writes `next`, so a failed tick leaves no trace."""

    def __init__(self, field: Field, width: int, height: int) -> None:
        self.shape = (field.layers, height, width)
        self.now, self.next = (Sheet(field.layers * height, width) for _ in range(2))
        self.follow(field)

    def follow(self, field: Field) -> None:
        kept = 1 - field.evaporation
        stays, moves = kept * (1 - field.diffusion), kept * field.diffusion / 4
        least = max(field.least, 1e-30)  # smaller floats are very slow
        if field.growth:
            least = min(least, field.growth)
        self.rates = np.array([stays, moves, field.growth, least, field.most], np.float32)

    def fill(self, sheet: Sheet, values: Any) -> None:
        values = np.asarray(values, float)
        if values.shape not in ((), self.shape, self.shape[1:]):
            raise ValueError(f"This field has the shape {self.shape}, not {values.shape}.")
        for extreme in values.min(), values.max():
            check_number("a field's value", extreme, float, 0, LARGEST)
        sheet.values.reshape(self.shape)[:] = values
        sheet.used[:] = 1

    def spread(self, walls: Flags, wrapped: bool, start: int, stop: int) -> None:
        now, next = self.now, self.next
        height = self.shape[1]
        spread(
            now.values,
            now.used,
            next.values,
            next.used,
            walls,
            self.rates,
            height,
            wrapped,
            start,
            stop,
        )


@on_arrays
def neighbours(index: int, size: int, wrapped: bool) -> tuple[int, int]:
    """At an edge a cell is its own neighbour, so nothing leaks out."""
    before = index - 1 if index > 0 else (size - 1 if wrapped else 0)
    after = index + 1 if index < size - 1 else (0 if wrapped else size - 1)
    return before, after


@on_arrays
def new_value(old: Any, around: Any, rates: Any) -> Any:
    stays, moves, growth, least, most = rates
    value = stays * old + moves * around + growth
    value = most if value > most else value
    return value if value >= least else np.float32(0)


@on_arrays
def spread(
    now: Cells,
    used: Flags,
    next: Cells,
    next_used: Flags,
    walls: Flags,
    rate_list: Cells,
    height: int,
    wrapped: bool,
    start: int,
    stop: int,
) -> None:
    """Work out some rows of the next tick, a band at a time. Empty bands are skipped."""
    rates = rate_list[0], rate_list[1], rate_list[2], rate_list[3], rate_list[4]
    width = len(now) // len(used)
    for first in range(start, stop, BAND):
        last = min(first + BAND, stop)
        needed = rate_list[2] > 0
        for row in range(first, last):
            y = row % height
            below, above = neighbours(y, height, wrapped)
            needed |= used[row] | used[row - y + below] | used[row - y + above] | next_used[row] > 0
        if not needed:
            continue
        # One long run that ignores the edges is what the processor's vector units do best.
        begin, end = max(first, 1) * width, min(last, len(used) - 1) * width
        new, here, west, east = next[begin:end], now[begin:], now[begin - 1 :], now[begin + 1 :]
        south, north = now[begin - width :], now[begin + width :]
        for i in range(len(new)):
            new[i] = new_value(here[i], (west[i] + east[i]) + (south[i] + north[i]), rates)
        for row in range(first, last):  # so the edges are done again
            y = row % height
            below, above = neighbours(y, height, wrapped)
            for x in range(0, width, max(width - 1, 1) if 0 < y < height - 1 else 1):
                left, right = neighbours(x, width, wrapped)
                i = row * width + x
                around = now[i - x + left] + now[i - x + right]
                around += now[i + (below - y) * width] + now[i + (above - y) * width]
                next[i] = new_value(now[i], around, rates)
            if len(walls):
                cells, wall = next[row * width :], walls[y]
                for x in range(width):
                    cells[x] = np.float32(0) if wall[x] else cells[x]
        bits, anything = next[first * width : last * width].view(np.uint32), np.uint32(0)
        for i in range(len(bits)):
            anything = np.uint32(anything | bits[i])
        for row in range(first, last):
            next_used[row] = anything > 0
