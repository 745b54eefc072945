"""A schedule is a list of tasks. Native code works through it, and calls on Python if it must."""

import ctypes
import sys
from collections.abc import Callable, Sequence
from typing import Any

from antsim.compiler.records import Record, pointer_to
from antsim.engine.scheduling.threads import ThreadPool
from antsim.engine.scheduling.work_queue import Step, advance
from antsim.support import interrupts


class ScheduledTask:
    """The Python side of a step. `count` names the subject's member that counts the items.

    Without one, the step is taken once.
    """

    can_stop = False  # whether the stop button may break it off

    def __init__(self, subject: Record, count: str, loop: int = 0, detail: int = 0, grain: int = 0):
        items = pointer_to(subject, count) if count else ctypes.pointer(ctypes.c_int64(1))
        self.step = Step(loop, ctypes.addressof(subject), detail, items, items, -1, grain)

    def in_python(self, count: int) -> bool:
        """Do all items, as there is no native code. False if that has just become ready."""
        raise NotImplementedError

    def after_bail(self, position: int, line: int = 0) -> None:
        """Do the one item that native code has handed back at the line with this mark."""
        raise NotImplementedError


class Schedule:
    """`refresh` is called whenever plain Python may have outdated some native code."""

    def __init__(
        self, pool: ThreadPool, tasks: Sequence[ScheduledTask], refresh: Callable[[], Any]
    ) -> None:
        self.pool, self.tasks, self.refresh = pool, tasks, refresh
        self.steps = (ctypes.c_int64 * len(tasks))(*(ctypes.addressof(one.step) for one in tasks))
        self.address, self.length = ctypes.addressof(self.steps), len(tasks)

    def run(self, first: int = 0, last: int = sys.maxsize) -> None:
        pool, work_queue = self.pool, self.pool.work_queue
        work_queue.position, work_queue.cuts, last = first, 0, min(last, self.length)
        while not advance.call(0, pool.address, self.address, last):
            task = self.tasks[work_queue.position]
            if task.step.loop:
                self.resume(task)
            else:
                work_queue.position += task.in_python(pool.parts[0].stop)
                work_queue.cuts = 0
                self.refresh()

    def resume(self, task: ScheduledTask) -> None:
        """Native code has bailed, or run out of fuel, or needs a worker to be woken."""
        pool = self.pool
        for part in pool.parts[: pool.work_queue.cuts]:
            if part.bailed:
                task.after_bail(part.start, part.line)
                part.start, part.bailed = part.start + 1, False
        if task.can_stop:
            interrupts.check()
        pool.wake_workers()
