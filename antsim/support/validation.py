"""Quick, clear refusals of values that make no sense."""

import gc
import math
import numbers
from typing import Any

import numpy as np
import psutil

LARGEST_INT = 2**63 - 1
MOST_CELLS = 2**31 - 1
LONGEST_SIDE = 10_000_000


def check_number(
    name: str, value: Any, kind: type, low: float = -math.inf, high: float = math.inf
) -> Any:
    """The value as an int, float or bool, if it is a finite one from `low` to `high`."""
    is_huge = isinstance(value, int) and not low <= value <= high
    number = value if is_huge else as_stored(name, value, kind)
    if kind is not bool and isinstance(value, bool):
        raise TypeError(f"`{name}` must be a number, but it is {value}.")
    if not (low <= number <= high and math.isfinite(number)):
        limits = {
            (True, True): f"from {low:,} to {high:,}",
            (True, False): f"a finite number of at least {low:,}",
            (False, True): f"a finite number of at most {high:,}",
            (False, False): "a finite number",
        }[math.isfinite(low), math.isfinite(high)]
        raise ValueError(f"`{name}` must be {limits}, but it is {number:,}.")
    return number


def as_stored(name: str, value: Any, kind: type) -> Any:
    """The value as a field of that type holds it. Nothing is cut off in silence."""
    wanted = {bool: "True or False", int: "a whole number", float: "a number"}[kind]
    if not isinstance(value, numbers.Real | np.bool_):
        raise TypeError(f"`{name}` must be {wanted}, but it is {value!r}.")
    number: Any = value
    if kind is float:
        return float(number)
    if (kind is bool and number not in (0, 1)) or number % 1 != 0:
        raise ValueError(f"`{name}` must be {wanted}, but it is {value!r}.")
    if not -LARGEST_INT - 1 <= number <= LARGEST_INT:
        digits = int(math.log10(abs(int(number)))) + 1
        raise OverflowError(
            f"`{name}` cannot hold a number of {digits} digits: the limit is {LARGEST_INT:,}."
        )
    return kind(number)


def check_size(size: Any) -> tuple[int, int]:
    """Width and height, rounded to whole units."""
    sides = size if isinstance(size, tuple | list | np.ndarray) else (size, size)
    if len(sides) != 2:
        raise ValueError(f"`size` is one side or (width, height), but it is {size!r}.")
    width, height = (round(check_number("size", side, float, 1, LONGEST_SIDE)) for side in sides)
    return width, height


def check_cells(width: int, height: int, layers: int, bytes_per_cell: int) -> None:
    what = f"A world of {width:,} by {height:,}"
    check_memory(width * height * bytes_per_cell, what, "Choose a smaller `size`.")
    if width * height * layers > MOST_CELLS:
        raise ValueError(f"{what} is too large: the limit is {MOST_CELLS // layers:,} cells.")


def check_memory(needed: float, what: str, advice: str) -> None:
    if needed < 50e6 or needed <= psutil.virtual_memory().available:
        return
    gc.collect()  # worlds that nobody uses any more may still hold a lot
    free = psutil.virtual_memory().available
    if needed > free:
        raise ValueError(
            f"{what} would need {needed / 1e9:,.1f} GB of memory, and the limit is the "
            f"{free / 1e9:,.1f} GB that are free. {advice}"
        )
