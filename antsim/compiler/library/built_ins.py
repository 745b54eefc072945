"""Built-in functions and methods, written again in Python that compiles.

They are translated like a student's code, with all its checks. Each gives the same bits as the
original, or raises, which is a bail. So the errors here are never seen.
"""

import math
import sys
from types import EllipsisType
from typing import Any

SUM_MAKES_UP_FOR_ROUNDING = sys.version_info >= (3, 12)
SPLITTER = 2.0**27 + 1


def surely(value: Any, cls: type) -> bool:
    """Like `isinstance`, but the compiler answers it, and says False when in doubt."""
    return isinstance(value, cls)


def initialise_object(thing: Any, /) -> None:
    """`object.__init__` does nothing."""


def itself(thing: Any, /) -> Any:
    return thing


# Lists


def keep_only(items: Any, start: int, stop: int) -> None:
    """The compiler writes this one."""
    items[:] = items[start:stop]


def listed(container: Any) -> Any:
    """The list that holds a set's items or a dict's pairs. The compiler writes this one too."""
    return container


def as_list(items: Any, /) -> Any:
    result = []
    for item in items:
        result.append(item)
    return result


def extend(items: Any, more: Any) -> None:
    for item in more:
        items.append(item)


def filled(empty: Any, container: Any) -> Any:
    """A copy of a list, set or dict whose items have a wider type."""
    extend(listed(empty), listed(container))
    return empty


def flattened(lists: Any) -> Any:
    result = []
    for items in lists:
        for item in items:
            result.append(item)
    return result


def are_equal(left: Any, right: Any) -> bool:
    """`==` for two lists."""
    if len(left) != len(right):
        return False
    for one, other in zip(left, right):  # noqa: B905, SIM110
        if comparable(one) != other:
            return False
    return True


def repeated(items: Any, times: int) -> Any:
    result = []
    for _ in range(times):
        for item in items:
            result.append(item)
    return result


def clear(container: Any, /) -> None:
    keep_only(container, 0, 0)


def pop(items: Any, at: int = -1, /) -> Any:
    item = items[at]
    delete(items, at % len(items), at % len(items) + 1)
    return item


def delete(items: Any, start: Any, stop: Any) -> None:
    """`del items[start:stop]`."""
    count = len(items)
    first, last = clipped(start, 0, count), clipped(stop, count, count)
    if first == 0:
        keep_only(items, last, count)
    elif first < last:
        for at in range(last, count):
            items[at - last + first] = items[at]
        keep_only(items, 0, count - last + first)


def remove(container: Any, wanted: Any, /) -> None:
    pop(listed(container), index(listed(container), wanted))


def move_last(items: Any, at: int) -> None:
    """`insert`, once the item is appended."""
    item = items[-1]
    place = clipped(at + 0, 0, len(items) - 1)
    for later in range(len(items) - 1, place, -1):
        items[later] = items[later - 1]
    items[place] = item


def reverse(items: Any, /) -> None:
    for at in range(len(items) // 2):
        items[at], items[-1 - at] = items[-1 - at], items[at]


def joined(left: Any, right: Any) -> Any:
    result = []
    for item in left:
        result.append(item)
    for other in right:
        result.append(other)
    return result


def sliced(items: Any, start: Any, stop: Any) -> Any:
    count = len(items)
    return [items[at] for at in range(clipped(start, 0, count), clipped(stop, count, count))]


def stepped(items: Any, step: int) -> Any:
    """`items[::step]`."""
    count = len(items)
    return [items[at] for at in (range(0, count, step) if step > 0 else range(count - 1, -1, step))]


def clipped(limit: Any, usual: int, count: int) -> Any:
    if limit is None:
        return usual
    return max(0, limit + count) if limit < 0 else min(limit, count)


def in_order(items: Any, /, *, key: Any = None, reverse: bool = False) -> Any:
    """`sorted`, as an insertion sort. All stable sorts agree, unless there is a nan."""
    result = list(items)
    ranks = [comparable(item if key is None else key(item)) for item in result]
    for start in range(1, len(result)):
        item, rank, at = result[start], ranks[start], start
        while at and (ranks[at - 1] < rank if reverse | 0 else rank < ranks[at - 1]):
            result[at], ranks[at] = result[at - 1], ranks[at - 1]
            at -= 1
        result[at], ranks[at] = item, rank
    return result


def sort(items: Any, /, *, key: Any = None, reverse: bool = False) -> None:
    unsorted = list(items)
    items.clear()  # `key` sees an empty list in Python too
    result = sorted(unsorted, key=key, reverse=reverse)
    if items:
        raise ValueError
    for item in result:
        items.append(item)


# Sets and dicts that change


def discard(container: Any, wanted: Any, /) -> None:
    if wanted in container:
        remove(container, wanted)


def as_set(items: Any, /) -> Any:
    result = set()
    for item in items:
        result.add(item)
    return result


def as_dict(pairs: Any, /) -> Any:
    result = {}
    for key, value in pairs:
        result[key] = value
    return result


def place_of_key(table: Any, wanted: Any) -> int:
    """Which of a dict's pairs has this key, or -1."""
    comparable(wanted)
    for at, key in enumerate(table):
        if key == wanted:
            return at
    return -1


def value_of(table: Any, key: Any) -> Any:
    at = place_of_key(table, key)
    if at < 0:
        raise KeyError
    return listed(table)[at][1]


def pop_key(table: Any, key: Any, default: Any = ..., /) -> Any:
    at = place_of_key(table, key)
    if at >= 0:
        return pop(listed(table), at)[1]
    if surely(default, EllipsisType):
        raise KeyError
    return default


# Searching


def comparable(value: Any) -> Any:
    """Bail on a nan, which Python would find by its identity. Native floats have none."""
    if value != value:
        raise ValueError
    return value


def is_among(wanted: Any, items: Any) -> bool:
    comparable(wanted)
    for item in items:  # noqa: SIM110
        if item == wanted:
            return True
    return False


def count(items: Any, wanted: Any, /) -> int:
    comparable(wanted)
    found = 0
    for item in items:
        found += 1 if item == wanted else 0
    return found


def index(items: Any, wanted: Any, /) -> int:
    comparable(wanted)
    for at, item in enumerate(items):
        if item == wanted:
            return at
    raise ValueError


def get(table: Any, key: Any, default: Any = None, /) -> Any:
    return table[key] if key in table else default  # noqa: SIM401


def first(items: Any, default: Any = ..., /) -> Any:
    for item in items:
        return item
    if surely(default, EllipsisType):
        raise StopIteration
    return default


def any_of(items: Any, /) -> bool:
    for item in items:  # noqa: SIM110
        if item:
            return True
    return False


def all_of(items: Any, /) -> bool:
    for item in items:  # noqa: SIM110
        if not item:
            return False
    return True


def extreme(items: Any, greatest: bool, /, *, key: Any = None, default: Any = ...) -> Any:
    """`min` and `max`. The first of equals wins."""
    found = False
    record: Any
    for item in items:
        rank = item if key is None else key(item)
        if not found or (rank > record if greatest else rank < record):  # noqa: F821
            best, record, found = item, rank, True
    if found:
        return best
    if surely(default, EllipsisType):
        raise ValueError
    return default


def place_of_max(items: Any, /) -> int:
    """`np.argmax`. With a nan, which is the greatest for NumPy, it bails."""
    return index(items, max(comparable(item + 0) for item in items))


def place_of_min(items: Any, /) -> int:
    return index(items, min(comparable(item + 0) for item in items))


# Arithmetic


def total(items: Any, /) -> Any:
    """`sum`. From Python 3.12 on it compensates for rounding, though not always beside an int."""
    result, lost, may_be_int = 0, 0.0, True
    for item in items:
        new = result + item
        if SUM_MAKES_UP_FOR_ROUNDING and not surely(new, int):
            error = rounding_error(float(result), float(item), float(new))
            if not surely(item, float):
                if error and (may_be_int or item % 1 == 0):
                    raise ValueError
                may_be_int = may_be_int and item % 1 == 0
            lost += error
        result = new
    if SUM_MAKES_UP_FOR_ROUNDING and not surely(result, int) and lost and math.isfinite(lost):
        return result + lost
    return result


def rounding_error(a: float, b: float, rounded_sum: float) -> float:
    return (a - rounded_sum) + b if abs(a) >= abs(b) else (b - rounded_sum) + a


def exact_product(a: float, b: float) -> tuple[float, float]:
    """`a * b` and its rounding error, by Dekker's algorithm: the halves multiply exactly."""
    a_high, b_high = a * SPLITTER - (a * SPLITTER - a), b * SPLITTER - (b * SPLITTER - b)
    a_low, b_low, product = a - a_high, b - b_high, a * b
    return product, a_high * b_high - product + a_high * b_low + a_low * b_high + a_low * b_low


def hypot(x: Any, y: Any, /) -> float:
    """Python's is the float nearest to the true length, except perhaps very near to a tie."""
    a, b = abs(float(x)), abs(float(y))
    if a == 0 or b == 0:
        return comparable(a + b)  # type: ignore[no-any-return]
    if not 1e-100 < a + b < 1e100:
        raise ValueError
    (aa, aa_rest), (bb, bb_rest) = exact_product(a, a), exact_product(b, b)
    squares = aa + bb
    root = math.sqrt(squares)
    square, square_rest = exact_product(root, root)
    missing = (squares - square) - square_rest + rounding_error(aa, bb, squares) + aa_rest + bb_rest
    correction = missing / (2 * root)
    if root + correction * (1 - 1e-9) != root + correction * (1 + 1e-9):
        raise ValueError
    return root + correction


def dist(p: Any, q: Any, /) -> float:
    (px, py), (qx, qy) = p, q
    return math.hypot(float(px) - float(qx), float(py) - float(qy))


def rounded(number: Any, ndigits: int) -> Any:
    """Python rounds the exact value to decimal digits, and takes the float nearest to those."""
    if surely(number, int):
        return number + 0
    if number % 1 == 0:
        return number * 1  # a bool becomes an int
    scale = float(10**ndigits)
    scaled, rest = exact_product(float(number), scale)
    if not abs(scaled) < 2.0**51:
        raise ValueError
    nearest = float(round(scaled))
    if abs(scaled - nearest) == 0.5 and rest:  # only the product's rounding made it a tie
        nearest = scaled + math.copysign(0.5, rest)
    return math.copysign(nearest / scale, number)


def log(number: Any, base: Any, /) -> float:
    return math.log(number) / math.log(base)


def quotient_and_rest(a: Any, b: Any, /) -> tuple[Any, Any]:
    return a // b, a % b
