"""Errors as a student sees them: their own line, a plain sentence, and none of the engine."""

import difflib
import functools
import os
import traceback
from collections.abc import Iterable
from types import TracebackType
from typing import Any, cast

from antsim.compiler.primitives import FunctionT
from antsim.compiler.statements import PACKAGE


def closest(word: str, options: Iterable[str], likeness: float = 0.6) -> str | None:
    spellings = {option.lower(): option for option in options}
    matches = difflib.get_close_matches(str(word).lower(), spellings, n=1, cutoff=likeness)
    return spellings[matches[0]] if matches else None


def suggestion(word: str, options: Iterable[str]) -> str:
    """The end of a sentence about an unknown word: the likely spelling, or else the choices."""
    options = list(options)
    if match := closest(word, options):
        return f": did you mean `{match}`?"
    return (
        f". The choices are {', '.join(f'`{option}`' for option in options)}." if options else "."
    )


def hides_engine(function: FunctionT) -> FunctionT:
    """For public functions: their errors show only the student's frames.

    Set the environment variable ANTSIM_DEBUG to see the engine's frames too.
    """

    @functools.wraps(function)
    def wrapper(*args: Any, **named: Any) -> Any:
        try:
            return function(*args, **named)
        except BaseException as error:
            tidy(error)
            raise  # a bare `raise` does not add this frame again

    return cast(FunctionT, wrapper)


def tidy(error: BaseException | None) -> None:
    seen = set()
    while error and id(error) not in seen:
        seen.add(id(error))
        if isinstance(error, AttributeError):
            explain_attribute(error)
        if not os.environ.get("ANTSIM_DEBUG"):
            error.__traceback__ = without_engine(error.__traceback__)
        error = error.__cause__ or error.__context__


def without_engine(entry: TracebackType | None) -> TracebackType | None:
    kept = []
    while entry:
        code = entry.tb_frame.f_code
        if not code.co_filename.startswith(PACKAGE) and not code.co_filename.endswith(
            "contextlib.py"
        ):
            kept.append(entry)
        entry = entry.tb_next
    for outer in reversed(kept):
        entry = TracebackType(entry, outer.tb_frame, outer.tb_lasti, line_of(outer))
    return entry


def line_of(entry: TracebackType) -> int:
    """The jump back to the top of a loop may have no line. It gets the last one before it."""
    code = entry.tb_frame.f_code
    earlier = [line for start, _, line in code.co_lines() if line and start <= entry.tb_lasti]
    return entry.tb_lineno or (earlier[-1] if earlier else code.co_firstlineno)


def explain_attribute(error: AttributeError) -> None:
    # Done here and not in a `__getattr__`, which would slow down every correct name.
    owner, name = error.obj, error.name
    if name is None:
        return
    if hasattr(type(owner), "_writable_"):
        message = unknown_name(owner, name)
    elif owner is None:
        message = (
            f"This is None, so it has no `{name}`. `nearest` gives None when nothing is in sight: "
            "test what it gives with `if` first."
        )
    elif isinstance(owner, list) and owner and hasattr(owner[0], name):
        message = f"This is a list, so it has no `{name}`. Go through it with a `for` loop."
    else:
        return
    error.args, error.name = (message,), None  # without a name, Python adds no guess of its own


def unknown_name(owner: Any, name: str, is_assigned: bool = False) -> str:
    names = [known for known in dir(type(owner)) if not known.startswith("_")]
    first_word = name.split("_")[0]  # `turn_left`
    match = closest(name, names, 0.72) or (first_word if first_word in names else None)
    start = f"`{type(owner).__name__}` has no `{name}`"
    if match:
        return f"{start}: did you mean `{match}`?"
    if not hasattr(owner, "id"):
        return f"{start}. Agents see its numbers, which it declares like `{name}: int = 0`."
    if is_assigned:
        return f"{start}. To remember it, use a class with a field such as `{name}: int = 0`."
    return f"{start}. docs/reference.md lists what every agent has."


def explain(error: BaseException) -> str:
    """An error as plain text, with the innermost lines of the student's that led to it."""
    frames = traceback.extract_tb(without_engine(error.__traceback__))[-3:]
    lines = [f"Line {frame.lineno}, in {frame.name}:\n    {frame.line}\n" for frame in frames]
    return "".join([*lines, *traceback.format_exception_only(error)]).rstrip()
