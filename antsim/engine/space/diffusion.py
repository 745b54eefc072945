"""How the values of a field are stored, and how they move on from one tick to the next."""

import ctypes
import functools
from concurrent.futures import Future
from typing import Any

import numpy as np
from numpy.typing import NDArray

from antsim.compiler.backend import background
from antsim.compiler.backend.arrays import array_at, on_arrays
from antsim.compiler.backend.units import Native
from antsim.compiler.native_loops import array_loop
from antsim.compiler.records import Record, record
from antsim.engine.space.fields import Field, check_range
from antsim.engine.space.maps import as_map, check_shape

Cells = NDArray[np.floating[Any]]
Flags = NDArray[np.uint8]

SMALL_FIELD_BYTES = 32_000_000  # a larger field gets its memory only where it is used
# By bits, what counts as 0 in a field that fades. Processors are very slow with smaller floats.
TINY = {32: 1e-30, 64: 1e-280}


@record
class Flow(Record):
    """What native code needs to spread a field: the addresses of its arrays, and its shape."""

    now: int
    used: int
    next: int
    next_used: int
    walls: int
    rates: int
    maps: int  # `growth` and `most` for each cell, or 0
    rows: int
    width: int
    height: int
    wrapped: int
    walls_absorb: int


class FieldBuffer:
    """The cells of all layers, one below the other, and the stretch of each row that is in use."""

    def __init__(self, values: Cells, rows: int) -> None:
        self.values = values
        self.used = np.tile(np.array([len(values) // rows, 0], np.int32), (rows, 1))  # empty
        self.addresses = self.values.ctypes.data, self.used.ctypes.data

    def rows_in_use(self) -> NDArray[np.bool_]:
        return np.less(self.used[:, 0], self.used[:, 1])


class FieldStore:
    """One field. A tick reads `now` and writes `next`, so a failed tick leaves no trace."""

    def __init__(self, field: Field, width: int, height: int, wrapped: bool) -> None:
        self.field, self.shape = field, (field.layers, height, width)
        self.dtype = np.float32 if field.bits == 32 else np.float64
        both = np.zeros((2, field.layers * height * width), self.dtype)
        if both.nbytes < SMALL_FIELD_BYTES:
            both.fill(0)  # memory that is first touched during a tick stalls all its threads
        self.now, self.next = (FieldBuffer(values, field.layers * height) for values in both)
        self.flow = Flow(rows=field.layers * height, width=width, height=height, wrapped=wrapped)
        self.words: Any = (ctypes.c_int64 * 5).from_buffer(self.flow)
        loop = spreading_loop if field.bits == 32 else background.wait_for(double_loop()).result()
        self.loop_address = loop.address

    def check(self, field: Field) -> None:
        """Refuse a declaration that this field cannot follow."""
        for name in ("growth", "most"):
            check_shape(f"`{name}`", np.asarray(getattr(field, name)), self.shape)
        if fades(field) and not fades(self.field):
            check_finite(self.now.values)

    def follow(self, field: Field) -> None:
        self.field, self.flow.maps = field, 0
        growth, most = field.growth, field.most
        if np.ndim(growth) or np.ndim(most):
            self.maps = np.array(
                [np.broadcast_to(x, self.shape) for x in (growth, most)], self.dtype
            )
            self.flow.maps, growth, most = self.maps.ctypes.data, 0, 0
        kept = 1 - field.evaporation
        stays, moves = kept * (1 - field.diffusion), kept * field.diffusion / 4
        least, signed = least_of(field), field.least is None
        self.rates = np.array([kept, stays, moves, growth, most, least, signed], self.dtype)
        self.flow.rates, self.flow.walls_absorb = self.rates.ctypes.data, field.walls_absorb

    def fill(self, buffer: FieldBuffer, given: Any) -> None:
        values = as_map("What fills a field", given)
        check_shape("What fills this field", values, self.shape)
        check_range("a field's value", values[np.isfinite(values)])
        if fades(self.field):
            check_finite(values)
        if self.field.least is not None and values.min() < 0:
            raise ValueError(
                f"A field that declares `least` holds nothing negative, such as {values.min():g}."
            )
        buffer.values.reshape(self.shape)[:] = values
        buffer.used[:] = 0, self.shape[2]

    def saved(self) -> tuple[Any, Cells]:
        now = self.now
        return now.used.copy(), now.values.reshape(len(now.used), -1)[now.rows_in_use()]

    def restore(self, used: Any, rows: Cells) -> None:
        now, cells = self.now, self.now.values.reshape(len(used), -1)
        cells[now.rows_in_use()], now.used[:] = 0, used
        cells[now.rows_in_use()] = rows

    def prepare(self, walls: int) -> None:
        """Give `spreading_loop` this tick's buffers, and the address of the walls or 0."""
        self.words[:5] = *self.now.addresses, *self.next.addresses, walls


def fades(field: Field) -> bool:
    return field.diffusion > 0 or field.evaporation > 0


def check_finite(values: Cells) -> None:
    if np.isinf(values).any():
        raise ValueError(
            "A field that diffuses or evaporates cannot hold `inf`, which `distances` gives "
            "where there is no way. Keep such a map in a plain `Field()`."
        )


def least_of(field: Field) -> float:
    """Smaller values become 0. Where `least` is not declared, their sign does not count."""
    tiny = TINY[field.bits] if fades(field) else 0.0
    if field.least is None:
        return tiny
    growth = np.asarray(field.growth)  # an empty cell must be able to grow
    return float(growth[growth > 0].min(initial=max(field.least, tiny)))


@on_arrays
def steps_from(index: int, size: int, wrapped: bool) -> tuple[int, int]:
    """The steps to both neighbours. At an edge a cell is its own, so that nothing leaks out."""
    back = -1 if index > 0 else (size - 1 if wrapped else 0)
    ahead = 1 if index < size - 1 else (1 - size if wrapped else 0)
    return back, ahead


@on_arrays
def new_value(old: Any, around: Any, rates: Any) -> Any:
    _, stays, moves, growth, most, least, signed = rates
    value = (stays * old + moves * around if moves else stays * old) + growth  # 0 * inf is nan
    # Thirty steps of 1 / 30 must reach 1, although their sum is a little less.
    value = most if value + growth * type(value)(1e-9) > most else value
    return type(value)(0) if (abs(value) if signed else value) < least else value


@on_arrays
def spread_inside(now: Cells, next: Cells, rates: Any, begin: int, end: int, steps: Any) -> None:
    """A run of cells. `steps` lead to their neighbours: west, east, south and north."""
    west, east, south, north = steps
    new, here, left, right = next[begin:end], now[begin:], now[begin + west :], now[begin + east :]
    below, above = now[begin + south :], now[begin + north :]
    for i in range(len(new)):
        new[i] = new_value(here[i], (left[i] + right[i]) + (below[i] + above[i]), rates)


@on_arrays
def spread_with_care(now: Cells, next: Cells, rates: Any, row: Any, left: int, right: int) -> None:
    """Slower than `spread_inside`, but it minds edges, maps and walls that do not absorb."""
    first, y, down, up, width, wrapped, walls, maps = row
    kept, stays, moves, growth, most, least, signed = rates
    for x in range(left, right):
        cell, share = first + x, (stays, moves)
        west, east = steps_from(x, width, wrapped)
        south, north = down * width, up * width
        if len(walls):  # as at an edge, a cell stands in for the neighbour that it lacks
            west, east = west * (not walls[y, x + west]), east * (not walls[y, x + east])
            south, north = south * (not walls[y + down, x]), north * (not walls[y + up, x])
            if walls[y, x]:
                share = kept, type(moves)(0)
        if len(maps):
            growth, most = maps[0, cell], maps[1, cell]
        around = (now[cell + west] + now[cell + east]) + (now[cell + south] + now[cell + north])
        next[cell] = new_value(now[cell], around, (kept, *share, growth, most, least, signed))


@on_arrays
def spread_row(now: Cells, next: Cells, rates: Any, row: Any, left: int, right: int) -> None:
    first, _, down, up, width, _, walls, maps = row
    begin, end = max(left, 1), max(min(right, width - 1), 1)
    if len(walls) or len(maps):
        begin = end = right
    steps = -1, 1, down * width, up * width
    spread_inside(now, next, rates, first + begin, first + end, steps)
    for start, stop in (left, begin), (end, right):
        spread_with_care(now, next, rates, row, start, stop)


@on_arrays
def clear_walls(cells: Cells, walls: Flags) -> None:
    for i in range(len(cells)):
        cells[i] = type(cells[i])(0) if walls[i] else cells[i]


@on_arrays
def trimmed(cells: Cells, left: int, right: int) -> tuple[int, int]:
    while left < right and cells[left] == 0:
        left += 1
    while left < right and cells[right - 1] == 0:
        right -= 1
    return (left, right) if left < right else (len(cells), 0)


@on_arrays
def spread_rows(flow: int, start: int, stop: int, dtype: Any) -> None:
    """Work out some rows of the next tick, but only the stretch of each that may not be zero."""
    words = array_at(flow, 12, np.int64)  # the members of `Flow`
    rows, width, height, wrapped, absorb = words[7], words[8], words[9], words[10] != 0, words[11]
    now, next = array_at(words[0], rows * width, dtype), array_at(words[2], rows * width, dtype)
    used = array_at(words[1], (rows, 2), np.int32)
    next_used = array_at(words[3], (rows, 2), np.int32)
    walls = array_at(words[4], (height if words[4] else 0, width), np.uint8)
    kept, stays, moves, growth, most, least, signed = array_at(words[5], 7, dtype)
    maps = array_at(words[6], (2 if words[6] else 0, rows * width), dtype)
    barriers = walls[: 0 if absorb or not moves else len(walls)]
    zeros_change = growth != 0 or most < 0 or len(maps) > 0
    y = start % height
    for row in range(start, stop):
        down, up = steps_from(y, height, wrapped)
        left = min(used[row + down, 0], used[row, 0], used[row + up, 0], next_used[row, 0])
        right = max(used[row + down, 1], used[row, 1], used[row + up, 1], next_used[row, 1])
        if zeros_change or (wrapped and (left == 0 or right == width)):
            left, right = 0, width
        if left < right:
            left, right = max(left - 1, 0), min(right + 1, width)
            shape = row * width, y, down, up, width, wrapped, barriers, maps
            spread_row(
                now, next, (kept, stays, moves, growth, most, least, signed), shape, left, right
            )
            cells = next[row * width : (row + 1) * width]
            if absorb and len(walls):
                clear_walls(cells[left:right], walls[y, left:right])
            next_used[row, 0], next_used[row, 1] = trimmed(cells, left, right)
        y = y + 1 if y < height - 1 else 0


@array_loop
def spreading_loop(meter: int, context: int, flow: int, unused: int, start: int, stop: int) -> int:
    spread_rows(flow, start, stop, np.float32)
    return stop


@on_arrays
def spread_doubles(meter: int, context: int, flow: int, unused: int, start: int, stop: int) -> int:
    spread_rows(flow, start, stop, np.float64)
    return stop


@functools.cache
def double_loop() -> Future[Native]:
    """The first world need not wait for the loop for 64 bits."""
    return background.submit(Native.of, spread_doubles, f"int64({', '.join(['int64'] * 6)})")
