"""The grader's end in a student's kernel. kernels.py calls it, one cell at a time."""

import builtins
import dataclasses
import json
import math
import sys
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import comm

from antsim.checks.pictures import picture_of
from antsim.checks.verdicts import Verdict
from antsim.classroom.grading.answers import Answers
from antsim.classroom.sandbox.limits import limit_this_process
from antsim.engine.runtime import warm_up
from antsim.experiments import batches
from antsim.support import progress
from antsim.support.output_limits import LimitedOutput

IPYTHONS_OWN = {"input", "get_ipython", "exit", "quit"}  # it swaps these round each cell


class CheckRunner:
    def __init__(self) -> None:
        mute()
        warm_up.load_engine()
        limit_this_process()
        batches.MOST_PROCESSES = 1
        self.answers = Answers()
        self.originals = list(guarded_definitions())

    def calls(self) -> tuple[Callable[..., object], ...]:
        return self.forget, self.run, self.check, self.picture

    def forget(self) -> bool:
        self.restore()
        self.answers = Answers()
        return True

    def run(self, source: str, cell: int, binds: Sequence[str], failure: str) -> bool:
        self.answers.run(source, cell, binds, failure)
        return True

    def check(self, name: str, source: str, seeds: Sequence[int]) -> str:
        restore, dumps, as_dict = self.restore, json.dumps, dataclasses.asdict
        restore()  # what a notebook changed in antsim must not decide a check
        verdict = self.answers.check(name, source, seeds)
        if changed := restore():
            verdict = Verdict(
                "wrong",
                "It keeps to the rules of the world.",
                f"It changed `{changed}`, which belongs to antsim or to Python.",
                "Use the agent's own senses and verbs.",
            )
        return dumps(as_dict(verdict))

    def picture(self) -> str:
        return picture_of(self.answers.failed_trial)

    def restore(self) -> str:
        """Put back what has been replaced, and name one such thing."""
        changed = ""
        for owner, name, original in self.originals:
            if owner.__dict__.get(name) is not original:
                changed = name
                (type if isinstance(owner, type) else object).__setattr__(owner, name, original)
        return changed


def guarded_definitions() -> Iterator[tuple[Any, str, Any]]:
    """Every function, class and constant that a check stands on, and where it is kept."""
    ours = [module for name, module in sys.modules.items() if name.split(".")[0] == "antsim"]
    for module in [*ours, math, builtins, json]:
        for name, value in vars(module).items():
            if (callable(value) or name.isupper()) and name not in IPYTHONS_OWN and name != "_":
                yield module, name, value
            if isinstance(value, type) and module in ours and value.__module__ == module.__name__:
                for member, inner in vars(value).items():
                    if not member.startswith("_") or callable(inner):
                        yield value, member, inner


def mute() -> None:
    """Output is dropped here, in any amount. nbval would stop the kernel at 10,000 messages."""
    progress.SILENT.set(True)
    nowhere: Any = LimitedOutput()
    sys.stdout = sys.stderr = nowhere
    comm.create_comm = comm.DummyComm
    shell = sys.modules["IPython"].get_ipython()
    shell.display_pub.publish = shell.display_pub.clear_output = lambda *_, **__: None
