"""Runs a student's statements in a namespace of their own, and then a check on what they made."""

import ast
import dataclasses
import itertools
import linecache
import sys
from collections.abc import Sequence
from types import ModuleType
from typing import Any

from antsim.checks.trials import Trial
from antsim.checks.verdicts import ERROR_HINT, LONGEST_TEXT, Verdict, judge, own_lines
from antsim.classroom.labs import check_call
from antsim.engine.randomness import seeded_modules
from antsim.engine.simulation import SCENARIOS

# These may not happen on the student's machine, so the rest of their cell still runs.
LOCAL_TROUBLE = (ImportError, OSError, NameError)
BUILT_IN_SCENARIOS = dict(SCENARIOS)
_numbers = itertools.count()


class Answers:
    """What a notebook has defined so far. It takes the place of `__main__`, as a notebook does."""

    def __init__(self) -> None:
        sys.modules["__main__"] = module = ModuleType("__main__")
        SCENARIOS.clear()
        SCENARIOS.update(BUILT_IN_SCENARIOS)
        self.names = vars(module)
        self.errors: dict[str, str] = {}  # by the name that was to be defined
        self.stopped: dict[int, str] = {}  # by cell
        self.failed_trial: Trial | None = None
        self.too_early: list[tuple[str, int, Sequence[str]]] = []

    def run(self, source: str, cell: int, binds: Sequence[str], failure: str = "") -> None:
        """One statement. With `failure`, it is known to fail, and only that is noted."""
        if failure:
            self.stopped[cell] = failure
        failure = self.stopped.get(cell) or self.attempt(source, cell, binds)
        for name in binds:
            self.errors[name] = failure

    def attempt(self, source: str, cell: int, binds: Sequence[str]) -> str:
        filename = f"<cell-{next(_numbers)}>"  # the compiler and tracebacks look it up
        linecache.cache[filename] = (len(source), None, source.splitlines(True), filename)
        try:
            with seeded_modules(0, 0, 0):
                exec(compile(source, filename, "exec", dont_inherit=True), self.names)
        except BaseException as error:
            failure = own_lines(error)[-LONGEST_TEXT:]
            if isinstance(error, NameError):
                self.too_early.append((source, cell, binds))
            if not isinstance(error, LOCAL_TROUBLE):
                self.stopped[cell] = failure
            return failure
        return ""

    def catch_up(self) -> None:
        """Cells may have been run in another order than they stand in."""
        waiting, self.too_early = self.too_early, []
        for source, cell, binds in waiting:
            if not all(name in self.names for name in binds):
                self.run(source, cell, binds)
        if 0 < len(self.too_early) < len(waiting):
            self.catch_up()

    def check(self, name: str, source: str, seeds: Sequence[int]) -> Verdict:
        self.catch_up()
        verdict, self.failed_trial = judge(function_in(source), name, self.names, seeds)
        failures = [self.errors.get(name), *self.errors.values()]
        failure = next(filter(None, failures), "")
        if failure and verdict.outcome == "unanswered":
            return Verdict("error", "Its cell runs without an error.", failure, ERROR_HINT)
        if failure and verdict.outcome == "error":
            return dataclasses.replace(verdict, happened=f"{failure}\n\n{verdict.happened}")
        return verdict


def function_in(check_cell: str) -> Any:
    """The cell's last function, without the decorator that would run it at once."""
    tree: Any = ast.parse(check_cell)
    assert check_call(tree.body[-1])
    tree.body[-1].decorator_list = []
    names: dict[str, Any] = {}
    exec(compile(tree, "<check>", "exec", dont_inherit=True), names)
    return names[tree.body[-1].name]
