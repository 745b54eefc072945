"""Adds a plain sentence with the fix to an error, and leaves its type as it is."""

import contextlib
import re
from collections.abc import Callable

from antsim.engine.slips import attributes, calls, names, syntax, values
from antsim.engine.slips.failure import Failure
from antsim.engine.slips.wording import KEEP_MEASURES

WRONG_TYPE = (TypeError, ValueError)
FUNCTION = r"(?:function|method|builtin_function_or_method)"

# A row has the error's type, a pattern for its message, and a hint or a function that may give one.
# Such a function gets the failure and the pattern's groups. The first hint wins.
Advisor = Callable[..., str | None]
Hints = list[tuple[type[Exception] | tuple[type[Exception], ...], str, Advisor | str]]

# These fit wherever the error arose, even inside a library.
GENERAL: Hints = [
    (
        TypeError,
        r"random\(\) takes no arguments",
        "`random.random()` gives a number from 0 to 1. For another range, write "
        "`random.uniform(low, high)`, or `random.randint(low, high)` for whole numbers.",
    ),
    (TypeError, r"(\w+)\(\) got an unexpected keyword argument '(\w+)'", calls.unknown_keyword),
    (TypeError, r"(\w+)\(\) got multiple values for argument '(\w+)'", calls.given_twice),
    (
        TypeError,
        r"(\w+)(?:\(\))? (?:takes|missing|expected) (?!no keyword).*argument",
        calls.wrong_count,
    ),
    (KeyError, "", values.missing_key),
    (KeyError, "", values.dropped_measure),
    (AttributeError, r"has no attribute '(\w+)'", attributes.other_attribute),
    (
        RecursionError,
        "",
        "A function keeps calling itself. Remove that call: the world calls a behaviour in "
        "every tick by itself, and `super().` reaches the method that you build on.",
    ),
    (
        ValueError,
        r"truth value of an? \w+ .*ambiguous",
        "A whole column cannot be True or False. Pick one value with `.iloc[0]`, or join masks "
        "with `&` and `|`, each in brackets.",
    ),
    (
        (ValueError, IndexError),
        r"\bempty\b(?! range| separator)|zero-size|at least one data",
        "The list is empty here, so there is nothing to pick from. Test it with `if` first.",
    ),
    (
        ValueError,
        "x and y must",
        "A plot needs as many x values as y values. Compare the `len` of both lists, and start "
        "them empty each time.",
    ),
    (
        Exception,
        r"'(?:fill|stroke)_style' trait",
        'That is no colour. Write a name such as "red", or a code such as "#ff8800" or '
        '"rgb(255, 136, 0)".',
    ),
    (ModuleNotFoundError, r"(\w+)'", names.unknown_module),
    (ImportError, r"cannot import name '(\w+)' from '([\w.]+)'", names.not_exported),
]

# These are for Python's own complaints about the student's line.
ON_THE_LINE: Hints = [
    (UnboundLocalError, r"'(\w+)'", names.unassigned),
    (NameError, r"'(\w+)'", names.undefined),
    (
        AttributeError,
        "can't set|has no setter|read-only",
        "This can be read, but not assigned. Keep the new value in a variable of your own.",
    ),
    (TypeError, r"'([\w.]+)' object is not callable", calls.not_callable),
    (TypeError, r"\bellipsis\b", "The `...` only marks a gap. Write your own code in its place."),
    (TypeError, "NoneType", values.none_used),
    (TypeError, rf"['\"]{FUNCTION}['\"]|(?:not|non-iterable) {FUNCTION}\b", values.function_used),
    (
        TypeError,
        r"operand type\(s\) for (\S+?)(?: or pow\(\))?: '([\w.]+)' and '([\w.]+)'",
        values.mismatch,
    ),
    (
        TypeError,
        r"'(\S+)' not supported between instances of '([\w.]+)' and '([\w.]+)'",
        values.mismatch,
    ),
    (TypeError, r"can only concatenate (\w+) \(not \"([\w.]+)\"", values.joined),
    (
        TypeError,
        "can't multiply sequence",
        "One side of `*` is a text, list or tuple. Write numbers without quotes, and decimals "
        "with a point.",
    ),
    (TypeError, r"'([\w.]+)'(?: object)? is not (?:a container or )?iterable", values.not_iterable),
    (
        TypeError,
        r"'([\w.]+)' (?:object is not subscriptable|is not subscriptable|has no len)",
        values.not_a_container,
    ),
    (TypeError, "indices must be", values.bad_index),
    (TypeError, r"'([\w.]+)' object cannot be interpreted as an integer", values.not_whole),
    (TypeError, "unhashable", values.not_a_key),
    (
        TypeError,
        "does not support item assignment",
        "A text or tuple cannot be changed. Build a new one, or use a list.",
    ),
    (WRONG_TYPE, "unpack", values.not_unpacked),
    (
        ValueError,
        "invalid literal for|could not convert string",
        "This text is no number of that type. It needs just digits, and `float` for one with a "
        "decimal point.",
    ),
    (
        ValueError,
        "math domain error|expected a (?:nonnegative|positive)",
        "The function is not defined for this number. Test it with `if` first, or use `abs(...)`.",
    ),
    (
        ValueError,
        "not in list",
        "The list does not hold this item. Test with `if item in items:` first.",
    ),
    (IndexError, "", values.out_of_range),
    (ZeroDivisionError, "", values.zero_divisor),
    (
        RuntimeError,
        "changed size during",
        "A loop cannot add to or remove from what it goes through. Loop over a copy: `list(...)`.",
    ),
]

LAST_RESORT: Hints = [((TypeError, ValueError, AttributeError), "", calls.bad_arguments)]
# The keys are the values of `Failure.origin`.
HINTS: dict[str, Hints] = {
    "line": GENERAL + ON_THE_LINE + LAST_RESORT,
    "call": GENERAL + LAST_RESORT,
    "raise": [
        (ValueError, "names no measure", KEEP_MEASURES),
        (
            TypeError,
            "must give only numbers",
            "To count agents, write `self.count(Ant)`. For a list, take its `len`.",
        ),
        (TypeError, "cannot do that here", names.leftover_global),
        (WRONG_TYPE, "", calls.refused_value),
    ],
}


def add_hint(error: BaseException) -> None:
    """Only the first call for an error counts, since later ones may see a shortened traceback."""
    if not isinstance(error, Exception) or vars(error).get("_has_hint"):
        return
    vars(error)["_has_hint"] = True
    with contextlib.suppress(Exception):  # A fault in a hint must never hide the student's error.
        if hint := hint_for(error):
            vars(error)["__notes__"] = [hint, *getattr(error, "__notes__", [])]


def hint_for(error: Exception) -> str | None:
    if isinstance(error, SyntaxError):
        return syntax.unreadable(error)
    failure = Failure(error)
    if isinstance(error, AttributeError) and (message := attributes.missing_attribute(failure)):
        error.args, error.name = (message,), None  # Without a name, Python adds no guess.
        return None
    for error_types, pattern, advice in HINTS[failure.origin]:
        if isinstance(error, error_types) and (found := re.search(pattern, str(error))):
            hint = advice if isinstance(advice, str) else advice(failure, *found.groups())
            if hint:
                return hint
    return None
