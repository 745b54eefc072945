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
NO_WALLS: Flags = np.zeros(0, np.uint8)
SPREAD_TYPES = "void(f4[::1], u1[::1], f4[::1], u1[::1], u1[::1], f4[::1], i8, b1, i8, i8)"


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

    def saved(self) -> tuple[Flags, Cells]:
        used = self.now.used.copy()
        return used, self.now.values.reshape(len(used), -1)[used > 0]

    def restore(self, used: Flags, rows: Cells) -> None:
        cells = self.now.values.reshape(len(used), -1)
        cells[self.now.used > 0] = 0
        cells[used > 0], self.now.used[:] = rows, used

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
def steps_from(index: int, size: int, wrapped: bool) -> tuple[int, int]:
    """The steps to both neighbours. At an edge a cell is its own, so that nothing leaks out."""
    back = -1 if index > 0 else (size - 1 if wrapped else 0)
    ahead = 1 if index < size - 1 else (1 - size if wrapped else 0)
    return back, ahead


@on_arrays
def new_value(old: Any, around: Any, rates: Any) -> Any:
    stays, moves, growth, least, most = rates
    value = stays * old + moves * around + growth
    value = most if value > most else value
    return value if value >= least else np.float32(0)


@on_arrays
def spread_middle(now: Cells, next: Cells, rates: Any, begin: int, end: int, width: int) -> bool:
    """One long run that ignores the edges, which suits the processor's vector units."""
    new, here, west, east = next[begin:end], now[begin:], now[begin - 1 :], now[begin + 1 :]
    south, north = now[begin - width :], now[begin + width :]
    anything = False
    for i in range(len(new)):
        value = new_value(here[i], (west[i] + east[i]) + (south[i] + north[i]), rates)
        new[i] = value
        anything |= value > 0
    return anything


@on_arrays
def spread_cell(now: Cells, next: Cells, rates: Any, cell: int, steps: Any) -> bool:
    """One cell at an edge. `steps` lead to its neighbours: west, east, south and north."""
    west, east, south, north = steps
    around = (now[cell + west] + now[cell + east]) + (now[cell + south] + now[cell + north])
    next[cell] = new_value(now[cell], around, rates)
    return bool(next[cell] > 0)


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
    width, first = len(now) // len(used), start
    while first < stop:
        bottom = first - first % height  # of this layer
        last = min(first + BAND, stop, bottom + height)
        below = first + steps_from(first - bottom, height, wrapped)[0]
        above = last - 1 + steps_from(last - 1 - bottom, height, wrapped)[1]
        needed = rate_list[2] > 0 or used[below] or used[above]
        if needed or used[first:last].any() or next_used[first:last].any():
            begin, end = max(first, 1) * width, min(last, len(used) - 1) * width
            anything = spread_middle(now, next, rates, begin, end, width)
            for row in range(first, last):
                y = row - bottom
                down, up = steps_from(y, height, wrapped)
                for x in range(0, width, max(width - 1, 1) if 0 < y < height - 1 else 1):
                    left, right = steps_from(x, width, wrapped)
                    steps = left, right, down * width, up * width
                    anything |= spread_cell(now, next, rates, row * width + x, steps)
            if len(walls):
                cells, wall = next[first * width : last * width], walls[(first - bottom) * width :]
                for i in range(len(cells)):
                    cells[i] = np.float32(0) if wall[i] else cells[i]
            next_used[first:last] = anything
        first = last
