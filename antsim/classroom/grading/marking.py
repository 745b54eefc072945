"""Marks one notebook: first all visible checks, and only then the hidden ones."""

import contextlib
import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from antsim.checks.panels import TITLES
from antsim.checks.verdicts import UNTOUCHED, Verdict, over_limit
from antsim.classroom.grading.nbval_adapter import KernelSession, under_nbval
from antsim.classroom.grading.programs import Program, programs_for, students_statements
from antsim.classroom.grading.statements import Statement
from antsim.classroom.notebooks.labs import Exercise, Lab
from antsim.classroom.notebooks.reading import is_unanswered
from antsim.classroom.sandbox.bubblewrap import Isolation
from antsim.classroom.sandbox.limits import OverLimit

MAX_OVERRUNS = 3  # statements of one answer, after which it is given up
PICTURE_SECONDS = 60  # since the painter may have to be compiled
HIDDEN = Verdict(
    "hidden",
    "It works in every world that fits the task.",
    "It passed the check in your notebook, but not the instructor's, which has other layouts.",
    "Read the task again. Does your answer count on numbers that you saw in the check?",
)


@dataclass(frozen=True)
class Mark:
    """The student sees `shown`. `secret` is a hidden check's failure, for the instructor."""

    shown: Verdict
    secret: Verdict | None = None


def mark(
    lab: Lab,
    code: Sequence[str],
    isolation: Isolation,
    cache: Path | None = None,
    scratch: str | None = None,
) -> dict[str, Mark]:
    """The mark for each exercise, given the code cells of a student's notebook."""
    statements = students_statements(lab, code)
    new_sandbox = partial(isolation.sandbox, cache, scratch)
    marks = under_nbval(lambda session: Marker(lab, session).marks(statements), new_sandbox)
    missed = [name for name, one in marks.items() if not one.shown.passed]
    return marks | {name: Mark(UNTOUCHED) for name in missed if is_unanswered(name, code, lab)}


class Marker:
    def __init__(self, lab: Lab, session: KernelSession) -> None:
        self.lab, self.session = lab, session
        self.overruns: dict[tuple[Statement, float], str] = {}

    def marks(self, statements: Sequence[Statement]) -> dict[str, Mark]:
        """Nothing that a student is shown comes from a kernel that has seen a hidden check."""
        programs = {one: programs_for(one.name, statements) for one in self.lab.exercises}
        visible = {one: self.first_pass(programs[one], one) for one in programs}
        return {one.name: self.finish(one, programs[one], visible[one]) for one in programs}

    def first_pass(self, programs: list[Program], exercise: Exercise) -> Verdict:
        """Take the programs that fail off the front of the list. If all do, say why."""
        failures = []
        while programs:
            verdict = self.verdict(programs[0], exercise, exercise.visible, range(exercise.trials))
            if verdict.passed:
                return verdict
            if verdict.outcome in ("wrong", "error"):
                with contextlib.suppress(OverLimit):
                    picture = self.session.call("picture", seconds=PICTURE_SECONDS)
                    verdict = replace(verdict, picture=str(picture))
            failures.append(verdict)
            del programs[0]
        return min(failures, key=lambda one: one.outcome == "unanswered")

    def finish(self, exercise: Exercise, programs: list[Program], visible: Verdict) -> Mark:
        if not (visible.passed and exercise.hidden):
            return Mark(visible)
        while True:
            seeds = self.lab.hidden_seeds(exercise)
            secret = self.verdict(programs.pop(0), exercise, exercise.hidden, seeds)
            if secret.passed:
                return Mark(visible)
            if not (programs and self.first_pass(programs, exercise).passed):
                return Mark(HIDDEN, secret)

    def verdict(
        self, program: Program, exercise: Exercise, check: str, seeds: Sequence[int]
    ) -> Verdict:
        seconds = exercise.seconds
        try:
            self.load(program, seconds)
            answer = self.session.call("check", exercise.name, check, list(seeds), seconds=seconds)
        except OverLimit as limit:
            return over_limit(str(limit))
        verdict = Verdict(**{key: str(value) for key, value in json.loads(answer).items()})
        return verdict if verdict.outcome in TITLES else Verdict("error")

    def load(self, program: Program, seconds: float) -> None:
        """Run the statements. One that overruns ends the kernel, so start again without it."""
        for left in reversed(range(MAX_OVERRUNS)):
            self.session.call("forget", seconds=seconds)
            for one in program:
                known = self.overruns.get((one, seconds), "")
                try:
                    arguments = one.source, one.cell, sorted(one.binds), known
                    self.session.call("run", *arguments, seconds=seconds)
                except OverLimit as limit:
                    self.overruns[one, seconds] = f"{one.source.strip()[:200]}\n{limit}"
                    if not left:
                        raise
                    break
            else:
                return
