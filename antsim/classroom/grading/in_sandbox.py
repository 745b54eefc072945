"""The part of the grader that runs in the sandboxed kernel. nbval_adapter.py calls it."""

import builtins
import dataclasses
import gc
import json
import math
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import comm
from ipykernel.zmqshell import ZMQDisplayPublisher

from antsim.checks.pictures import picture_of
from antsim.checks.verdicts import Verdict
from antsim.classroom.grading.answers import Answers, Step
from antsim.classroom.grading.reaching import REACHED_STATUS, ReachFinder
from antsim.classroom.sandbox.limits import limit_this_process
from antsim.engine.runtime import warm_up
from antsim.support import progress
from antsim.support.authors import author_of, is_built_in
from antsim.support.output_limits import LimitedOutput

IPYTHONS_OWN = {"input", "get_ipython", "exit", "quit"}  # IPython replaces these for each cell
# Python's audit events for looking at frames, or at all objects.
LOOKING_EVENTS = {"sys._getframe", "sys._current_frames", "sys.settrace", "sys.setprofile"}
LOOKING_EVENTS |= {"gc.get_objects", "gc.get_referrers", "gc.get_referents"}


class CheckRunner:
    def __init__(self) -> None:
        mute()
        warm_up.load_engine()
        limit_this_process()
        # An answer stands alone, so it cannot import from the student's other notebooks.
        sys.modules["antsim.mine"] = None  # type: ignore[assignment]
        self.answers = Answers()
        self.originals = list(guarded_definitions())
        sys.addaudithook(reach_detector())
        gc.freeze()  # or each full collection would go through all of antsim and Numba
        gc.enable()

    def calls(self) -> dict[str, Callable[..., object]]:
        return {call.__name__: call for call in (self.load, self.run, self.check, self.picture)}

    def forget(self) -> None:
        self.restore()
        self.answers = Answers()

    def load(self, *steps: Step) -> bool:
        self.forget()
        for step in steps:
            self.answers.run(*step)
        return True

    def run(self, source: str, cell: int, binds: Sequence[str], failure: str, asks: bool) -> bool:
        self.answers.run(source, cell, binds, failure, asks)
        return True

    def check(
        self, name: str, source: str, seeds: Sequence[int], parts: Sequence[tuple[str, float]]
    ) -> str:
        restore, dumps, as_dict = self.restore, json.dumps, dataclasses.asdict
        restore()  # what a notebook changed in antsim must not decide a check
        verdict = self.answers.check(name, source, seeds, parts)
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


def reach_detector() -> Callable[[str, tuple[Any, ...]], None]:
    """An audit hook for what reading the notebook cannot find, such as code in a computed string.

    It ends the kernel, since the answer could catch an exception.
    """
    home, leave, is_busy = os.getcwd(), os._exit, False

    def hook(event: str, arguments: tuple[Any, ...]) -> None:
        nonlocal is_busy
        if (event not in LOOKING_EVENTS and event != "compile") or is_busy:
            return
        is_busy = True  # since the hook raises these events itself
        try:
            caller = sys._getframe().f_back
            is_students = caller is not None and author_of(caller) == "student"
            if event != "compile":
                has_reached = is_students
            else:
                source, is_own_file = arguments[0], str(arguments[1]).startswith(home)
                is_due = (is_students or is_own_file) and isinstance(source, bytes)
                has_reached = is_due and bool(ReachFinder(["import sys", source]).reach_of(source))
        finally:
            is_busy = False
        if has_reached:
            leave(REACHED_STATUS)

    return hook


def guarded_definitions() -> Iterator[tuple[Any, str, Any]]:
    """The owner, name and value of every function, class and constant that a check relies on."""
    ours = [module for module in list(sys.modules.values()) if is_built_in(module)]
    for module in [*ours, math, builtins, json]:
        for name, value in vars(module).items():
            if (callable(value) or name.isupper()) and name not in IPYTHONS_OWN and name != "_":
                yield module, name, value
            if isinstance(value, type) and module in ours and value.__module__ == module.__name__:
                for member, inner in vars(value).items():
                    if not member.startswith("_") or callable(inner):
                        yield value, member, inner


def mute() -> None:
    """Drop all output, since nbval would stop the kernel at 10,000 messages."""
    progress.SILENT.set(True)
    nowhere: Any = LimitedOutput()
    sys.stdout = sys.stderr = nowhere
    comm.create_comm = comm.DummyComm  # the hook by which a kernel chooses how widgets talk
    shell = sys.modules["IPython"].get_ipython()
    shell.display_pub = SilentPublisher(shell=shell)  # type: ignore[no-untyped-call]


class SilentPublisher(ZMQDisplayPublisher):
    def publish(self, *args: Any, **named: Any) -> None:
        pass

    def clear_output(self, wait: bool = False) -> None:
        pass
