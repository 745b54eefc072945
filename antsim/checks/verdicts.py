"""Puts an answer through its trials, for a notebook's check cell and for the grader alike."""

from __future__ import annotations

import builtins
import contextlib
import dis
import math
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from types import FunctionType
from typing import Any

from antsim.checks.trials import Trial, UnmetExpectation
from antsim.engine.errors import closest, explain
from antsim.engine.lowlevel.randomness import seeded_modules
from antsim.engine.runtime.warm_up import load_engine
from antsim.engine.slips.frames import public_names
from antsim.support.authors import author_of
from antsim.support.output_limits import LimitedOutput

CheckFunction = Callable[[Any, Trial], object]

DEFAULT_TRIALS = 3
DEFAULT_SECONDS = 10
MAX_TEXT_CHARACTERS = 2000
MISSPELLING_LIKENESS = 0.85  # how alike two names must be
ERROR_HINT = "Read what the error says, and then look at the line of yours that it shows."


@dataclass(frozen=True)
class PartResult:
    name: str
    points: float
    held: bool


@dataclass(frozen=True)
class Verdict:
    """`outcome` is one of those in `panels.TITLES`."""

    outcome: str
    expected: str = ""
    happened: str = ""
    hint: str = ""
    printed: str = ""
    picture: str = ""  # a PNG in base64
    parts: tuple[PartResult, ...] = ()  # with partial credit, if the trials came to an end

    @classmethod
    def of(cls, saved: Mapping[str, Any]) -> Verdict:
        """The reverse of `dataclasses.asdict`."""
        texts = {key: str(value) for key, value in saved.items() if key != "parts"}
        return cls(**texts, parts=tuple(PartResult(**part) for part in saved["parts"]))

    def earned(self, points: float) -> float:
        """Its share of the exercise's `points`."""
        held = [part.points for part in self.parts if part.held]
        return points if self.passed else round(sum(held), 6)

    @property
    def passed(self) -> bool:
        return self.outcome == "passed"


UNTOUCHED = Verdict("unanswered", hint="Write your answer, run its cell, and then run the check.")


def over_limit(happened: str) -> Verdict:
    hint = "Look for a loop that never ends, or for something that grows in every round."
    return Verdict("limit", "It comes to an end, within the limits.", happened, hint)


def judge(
    function: CheckFunction,
    name: str,
    names: Mapping[str, Any],
    seeds: Iterable[int],
    parts: Sequence[tuple[str, float]] = (),
) -> tuple[Verdict, Trial | None]:
    """Try `names[name]` with each seed. Give the first failure and its trial, if any.

    A part holds if it fails in no trial. A failure outside of the parts costs them all.
    """
    if verdict := unanswered(name, names):
        return verdict, None
    load_engine()  # or its progress bar would count as the answer's printing
    function = with_own_names(function)
    first, failed_trial, holding = Verdict("passed"), None, set(dict(parts))
    for seed in seeds:
        trial = Trial(seed, ends_at_first_miss=not parts)
        verdict = one_trial(function, names[name], trial)
        if first.passed and not verdict.passed:
            first, failed_trial = verdict, trial
        lost = {part for part, _ in trial.failures}
        holding = holding - lost if lost <= dict(parts).keys() else set()
        if lost and not holding:
            break
    found = tuple(PartResult(part, points, part in holding) for part, points in parts)
    return replace(first, parts=found), failed_trial


def unanswered(name: str, names: Mapping[str, Any]) -> Verdict | None:
    if name not in names:
        match = closest(
            name, [other for other in names if not other.startswith("_")], MISSPELLING_LIKENESS
        )
        hint = f"You have `{match}`. Is it misspelt?" if match else "Run the cell that defines it."
        return Verdict("unanswered", f"Something called `{name}`.", "There is none yet.", hint)
    if is_blank(names[name]):
        return Verdict("unanswered", hint="Replace the `...`, run that cell, and then this one.")
    return None


def one_trial(function: CheckFunction, answer: Any, trial: Trial) -> Verdict:
    printout: Any = LimitedOutput()
    with trial.part(""), contextlib.redirect_stdout(printout), seeded_modules(trial.seed, 0, 0):
        function(answer, trial)
    if not trial.failures:
        return Verdict("passed")
    if isinstance(first := trial.failures[0][1], UnmetExpectation):
        outcome, texts = "wrong", (first.expected, first.happened, first.hint)
    else:
        outcome, texts = "error", ("It runs without an error.", own_lines(first), ERROR_HINT)
    expected, happened, hint = (str(text)[:MAX_TEXT_CHARACTERS] for text in texts)
    return Verdict(outcome, expected, happened, hint, printout.last_lines())


def own_lines(error: BaseException) -> str:
    """Explain an error without the frames of the check, which must not give rise to a hint."""
    entry = error.__traceback__
    while entry and author_of(entry.tb_frame) in ("check", "antsim"):
        entry = entry.tb_next
    return explain(error.with_traceback(entry))


def is_blank(answer: Any) -> bool:
    """Whether it is still the `...` of the handed-out lab, or a function that holds no more."""
    if not isinstance(answer, FunctionType):
        return answer is ...
    steps = dis.get_instructions(answer)
    return all(step.opname == "RESUME" or step.argval is None for step in steps)


def with_own_names(function: Any) -> Any:
    """A student's `sum = 0` must not break a check, so it sees only antsim, math and helpers."""
    names = public_names() | {"antsim": sys.modules["antsim"], "math": math}
    names |= {"__builtins__": builtins, "__name__": "check", "_is_check": True}

    def moved(old: FunctionType) -> FunctionType:
        new = FunctionType(old.__code__, names, old.__name__, old.__defaults__, old.__closure__)
        new.__kwdefaults__ = old.__kwdefaults__
        return new

    for name, value in function.__globals__.items():
        if name.startswith("_") and isinstance(value, FunctionType):
            names[name] = moved(value)
    return moved(function)
