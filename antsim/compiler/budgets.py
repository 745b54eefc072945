"""A counted budget for one call, and arithmetic that cannot grow without end.

Native code counts just as plain Python does. At the limit it bails, and plain Python raises.
"""

import threading
from typing import Any

from antsim.compiler.primitives import Log
from antsim.compiler.records import record

_budget = threading.local()


class OverBudget(Exception):
    """More was counted than `allow` had allowed."""


@record
class BudgetedLog(Log):
    """A log in which native code also keeps what is left of the budget."""

    budget: int


def allow(counts: int) -> None:
    _budget.allowed = _budget.left = counts


def count() -> None:
    _budget.left -= 1
    if _budget.left < 0:
        raise OverBudget(
            f"It took more than {_budget.allowed:,} loop rounds and calls in one turn."
        )


def small(number: Any) -> Any:
    """Refuse an int beyond 64 bits, since squaring one again and again would fill any memory."""
    if type(number) is int and not -(2**63) <= number < 2**63:
        raise OverflowError("A whole number has grown beyond 64 bits.")
    return number


def small_power(base: Any, exponent: Any) -> Any:
    if type(base) is type(exponent) is int and abs(base) > 1:
        exponent = min(exponent, 64)  # too large either way, but quick to find out
    return small(base**exponent)
