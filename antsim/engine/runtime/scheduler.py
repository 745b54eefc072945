"""A plan is a list of tasks. Native code works through it, and asks Python only where it must."""

import ctypes
import sys
from collections.abc import Callable, Sequence
from typing import Any

from antsim.compiler.records import Record, pointer_to
from antsim.engine.runtime.threads import Team
from antsim.engine.runtime.work_queue import Step, advance
from antsim.support import interrupts


class Task:
    """The Python side of a step. `count` names the subject's field that says how many items.

    Without one, the step is taken once.
    """

    can_stop = False  # whether the stop button may break it off

    def __init__(self, subject: Record, count: str, loop: int = 0, detail: int = 0, grain: int = 0):
        items = pointer_to(subject, count) if count else ctypes.pointer(ctypes.c_int64(1))
        self.step = Step(loop, ctypes.addressof(subject), detail, items, items, -1, grain)

    def in_python(self, count: int) -> bool:
        """Do all items, as there is no native code. False if that has just become ready."""
        raise NotImplementedError

    def after_bail(self, position: int) -> None:
        """Do the one item that native code has handed back."""
        raise NotImplementedError


class Plan:
    """`refresh` is called whenever plain Python may have outdated some native code."""

    def __init__(self, team: Team, tasks: Sequence[Task], refresh: Callable[[], Any]) -> None:
        self.team, self.tasks, self.refresh = team, tasks, refresh
        self.steps = (ctypes.c_int64 * len(tasks))(*(ctypes.addressof(one.step) for one in tasks))
        self.address, self.length = ctypes.addressof(self.steps), len(tasks)

    def run(self, first: int = 0, last: int = sys.maxsize) -> None:
        team, board = self.team, self.team.board
        board.position, board.cuts, last = first, 0, min(last, self.length)
        while not advance.call(0, team.address, self.address, last):
            task = self.tasks[board.position]
            if task.step.loop:
                self.help_on(task)
            else:
                board.position += task.in_python(team.parts[0].stop)
                board.cuts = 0
                self.refresh()

    def help_on(self, task: Task) -> None:
        """Native code has bailed, or run out of fuel, or it misses a helper."""
        team = self.team
        for part in team.parts[: team.board.cuts]:
            if part.bailed:
                task.after_bail(part.start)
                part.start, part.bailed = part.start + 1, False
        if task.can_stop:
            interrupts.check()
        team.call_helpers()
