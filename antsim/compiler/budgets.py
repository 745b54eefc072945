"""A counted budget for one call, and arithmetic that cannot grow without end.

Native code counts just as plain Python does. At the limit it bails, and plain Python raises.
"""

import threading
from types import ModuleType
from typing import Any

from antsim.compiler.primitives import Log
from antsim.compiler.records import record

MOST_ITEMS = 10_000
_budget = threading.local()


class OverBudget(Exception):
    """More was counted than `allow` had allowed."""


@record
class BudgetedLog(Log):
    """A log in which native code also keeps what is left of the budget."""

    budget: int


def allow(counts: int) -> None:
    """Allow so many counts, after the one for the call that starts the work."""
    _budget.allowed, _budget.left = counts, counts + 1


def count() -> None:
    _budget.left -= 1
    if _budget.left < 0:
        raise OverBudget(
            f"It took more than {_budget.allowed:,} loop rounds and calls in one turn."
        )


def small(value: Any) -> Any:
    """Refuse what is so large that one operation on it would take as long as many loops."""
    if type(value) is int and not -(2**63) <= value < 2**63:
        raise OverflowError("A whole number has grown beyond 64 bits.")
    if type(value) in (list, range, str, tuple) and len(value) > MOST_ITEMS:
        raise OverflowError(f"This has more than {MOST_ITEMS:,} items.")
    return value


def changeable(owner: Any) -> Any:
    """Refuse to set an attribute of what all agents share."""
    if callable(owner) or isinstance(owner, ModuleType):
        raise TypeError("A class, a function or a module cannot be changed, since all share it.")
    return owner


def small_power(base: Any, exponent: Any) -> Any:
    if type(base) is type(exponent) is int and abs(base) > 1:
        exponent = min(exponent, 64)  # too large either way, but quick to find out
    return small(base**exponent)
