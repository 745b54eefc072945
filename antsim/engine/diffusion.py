"""How the values of a field are stored, and how they move on from one tick to the next."""

import ctypes
from typing import Any

import numpy as np
from numpy.typing import NDArray

from antsim.compiler.intrinsics import array_at
from antsim.compiler.kernels import on_arrays
from antsim.compiler.loops import array_loop
from antsim.compiler.records import Record, record
from antsim.engine.checks import check_number
from antsim.engine.fields import LARGEST, Field

Cells = NDArray[np.float32]
Flags = NDArray[np.uint8]

BAND = 16  # rows


@record
class Flow(Record):
    """What native code needs to spread a field: the addresses of its arrays, and its shape."""

    now: int
    used: int
    next: int
    next_used: int
    walls: int
    rates: int
    rows: int
    width: int
    height: int
    wrapped: int


class Sheet:
    """The cells of all layers, one below the other, and which of their rows are in use."""

    def __init__(self, values: Cells, rows: int) -> None:
        self.values = values
        self.used: Flags = np.zeros(rows, np.uint8)
        self.addresses = self.values.ctypes.data, self.used.ctypes.data


class Layers:
    """One field. A tick reads `now` and writes `next`, so a failed tick leaves no trace."""

    def __init__(self, field: Field, width: int, height: int, wrapped: bool) -> None:
        self.shape = (field.layers, height, width)
        both = np.zeros((2, field.layers * height * width), np.float32)  # large pages come sooner
        self.now, self.next = (Sheet(values, field.layers * height) for values in both)
        self.flow = Flow(rows=field.layers * height, width=width, height=height, wrapped=wrapped)
        self.words: Any = (ctypes.c_int64 * 5).from_buffer(self.flow)
        self.follow(field)

    def follow(self, field: Field) -> None:
        kept = 1 - field.evaporation
        stays, moves = kept * (1 - field.diffusion), kept * field.diffusion / 4
        least = max(field.least, 1e-30)  # smaller floats are very slow
        if field.growth:
            least = min(least, field.growth)
        self.rates = np.array([stays, moves, field.growth, least, field.most], np.float32)
        self.flow.rates = self.rates.ctypes.data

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

    def aim(self, walls: int) -> None:
        """Before `spreading_loop`, with the address of the walls or 0."""
        self.words[:5] = *self.now.addresses, *self.next.addresses, walls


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
    west_edge, east_edge = steps_from(0, width, wrapped), steps_from(width - 1, width, wrapped)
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
                across, cell = (down * width, up * width), row * width
                anything |= spread_cell(now, next, rates, cell, west_edge + across)
                anything |= spread_cell(now, next, rates, cell + width - 1, east_edge + across)
                if not 0 < y < height - 1:
                    for inner in range(cell + 1, cell + width - 1):
                        anything |= spread_cell(now, next, rates, inner, (-1, 1, *across))
            if len(walls):
                cells, wall = next[first * width : last * width], walls[(first - bottom) * width :]
                for i in range(len(cells)):
                    cells[i] = np.float32(0) if wall[i] else cells[i]
            next_used[first:last] = anything
        first = last


@array_loop
def spreading_loop(meter: int, lane: int, flow: int, unused: int, start: int, stop: int) -> int:
    words = array_at(flow, 10, np.int64)  # the fields of `Flow`
    now, used, next, next_used, walls, rates, rows, width, height, wrapped = words
    spread(
        array_at(now, rows * width, np.float32),
        array_at(used, rows, np.uint8),
        array_at(next, rows * width, np.float32),
        array_at(next_used, rows, np.uint8),
        array_at(walls, height * width if walls else 0, np.uint8),
        array_at(rates, 5, np.float32),
        height,
        wrapped != 0,
        start,
        stop,
    )
    return stop
