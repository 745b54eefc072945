"""How the values of a field are stored, and how they move on from one tick to the next."""

from collections.abc import Callable
from typing import Any

import numba
import numpy as np
from numpy.typing import NDArray

from antsim.engine.checks import check_number
from antsim.engine.fields import LARGEST, Field

Cells = NDArray[np.float32]
Flags = NDArray[np.uint8]

NO_WALLS: Flags = np.zeros((0, 0), np.uint8)
SPREAD_TYPES = "void(f4[:,::1], u1[::1], f4[:,::1], u1[::1], u1[:,::1], f4[::1], i8, b1, i8, i8)"


class Sheet:
    """The cells of all layers, one below the other, and which of their rows are in use."""

    def __init__(self, rows: int, width: int) -> None:
        self.values: Cells = np.zeros((rows, width), np.float32)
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


def neighbours(index: int, size: int, wrapped: bool) -> tuple[int, int]:
    """At an edge a cell is its own neighbour, so nothing leaks out."""
    before = index - 1 if index > 0 else (size - 1 if wrapped else 0)
    after = index + 1 if index < size - 1 else (0 if wrapped else size - 1)
    return before, after


def new_value(old: Any, around: Any, rates: Any) -> Any:
    stays, moves, growth, least, most = rates
    value = stays * old + moves * around + growth
    value = most if value > most else value
    return value if value >= least else np.float32(0)


inline: Callable[[Any], Any] = numba.njit(inline="always")
neighbours, new_value = inline(neighbours), inline(new_value)


@numba.njit(cache=True, nogil=True)  # type: ignore[untyped-decorator]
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
    rates = rate_list[0], rate_list[1], rate_list[2], rate_list[3], rate_list[4]
    width, grows = now.shape[1], rate_list[2] > 0
    for row in range(start, stop):
        y = row % height
        below, above = neighbours(y, height, wrapped)
        below, above = row - y + below, row - y + above
        if not (grows or used[below] or used[row] or used[above] or next_used[row]):
            continue
        here, south, north, new = now[row], now[below], now[above], next[row]
        for x in range(width - 2):
            around = (here[x] + here[x + 2]) + (south[x + 1] + north[x + 1])
            new[x + 1] = new_value(here[x + 1], around, rates)
        for x in (0, width - 1):
            west, east = neighbours(x, width, wrapped)
            new[x] = new_value(here[x], (here[west] + here[east]) + (south[x] + north[x]), rates)
        if len(walls):
            wall = walls[y]
            for x in range(width):
                new[x] = np.float32(0) if wall[x] else new[x]
        anything = False
        for x in range(width):
            anything |= new[x] > 0
        next_used[row] = anything
