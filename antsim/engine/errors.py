"""Errors as a student sees them: their own line, a plain sentence, and none of the engine."""

import functools
import os
import traceback
from types import TracebackType
from typing import Any, cast

from antsim.compiler.primitives import FunctionT
from antsim.engine.slips.frames import entries_of
from antsim.engine.slips.hints import add_hint
from antsim.engine.slips.wording import closest, suggestion
from antsim.support.authors import author_of

__all__ = ["closest", "explain", "hides_engine", "suggestion", "tidy", "without_engine"]

MOST_FRAMES = 25  # at each end of a traceback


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


def tidy(error: BaseException) -> None:
    """Add a hint to an error, and shorten its traceback and those of its causes."""
    add_hint(error)
    if os.environ.get("ANTSIM_DEBUG"):
        return
    seen, cause = set(), cast(BaseException | None, error)
    while cause and id(cause) not in seen:
        seen.add(id(cause))
        cause.__traceback__ = without_engine(cause.__traceback__)
        cause = cause.__cause__ or cause.__context__


def without_engine(entry: TracebackType | None) -> TracebackType | None:
    """A traceback without antsim's frames, and without those of the libraries at its end."""
    kept = [one for one in entries_of(entry) if author_of(one.tb_frame) != "antsim"]
    while kept and author_of(kept[-1].tb_frame) == "library":
        kept.pop()
    del kept[MOST_FRAMES:-MOST_FRAMES]  # IPython takes seconds to show an endless recursion.
    entry = None
    for outer in reversed(kept):
        entry = TracebackType(entry, outer.tb_frame, outer.tb_lasti, line_of(outer))
    return entry


def line_of(entry: TracebackType) -> int:
    """The jump back to the top of a loop may have no line. It gets the last one before it."""
    code = entry.tb_frame.f_code
    earlier = [line for start, _, line in code.co_lines() if line and start <= entry.tb_lasti]
    return entry.tb_lineno or (earlier[-1] if earlier else code.co_firstlineno)


def explain(error: BaseException) -> str:
    """An error as plain text, with its hint and the student's innermost lines that led to it."""
    add_hint(error)
    entry = without_engine(error.__traceback__)
    frames = zip(entries_of(entry), traceback.extract_tb(entry), strict=False)
    own = [frame for one, frame in frames if author_of(one.tb_frame) == "student"][-3:]
    lines = [f"Line {frame.lineno}, in {frame.name}:\n    {frame.line}\n" for frame in own]
    return "".join([*lines, *last_lines(error)]).rstrip()


def last_lines(error: BaseException) -> list[str]:
    if isinstance(error, NameError):  # Python's own guess at the name could contradict the hint.
        notes = getattr(error, "__notes__", [])
        return [f"{line}\n" for line in (f"{type(error).__name__}: {error}", *notes)]
    return traceback.format_exception_only(error)
