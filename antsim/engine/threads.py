"""Sharing work between the cores, where that pays.

A tick can take less than a tenth of a millisecond, which is too little for a thread pool's futures.
"""

import math
import os
import sys
import threading
from collections.abc import Callable
from queue import SimpleQueue
from statistics import median
from time import perf_counter

Work = Callable[["Part"], None]

WORTH_A_THREAD = 50e-6  # seconds of work
SURELY_LONG = 2e-3  # seconds for a tick
ROUND, TRIAL = 128, 5  # ticks: each round begins with a trial of both ways

_waiting: SimpleQueue["Part"] = SimpleQueue()
_helpers: list[threading.Thread] = []
if sys.platform != "win32":
    os.register_at_fork(after_in_child=_helpers.clear)  # threads do not survive a fork


class Part:
    """A stretch of work, done by whichever thread gets to it first. The work moves `start` on."""

    def __init__(self, work: Work | None, number: int, start: int, stop: int) -> None:
        self.work = work
        self.number, self.start, self.stop = number, start, stop
        self.lock = threading.Lock()
        self.error: Exception | None = None
        self.stopped = False  # long work looks at this, and gives up

    def finish(self) -> None:
        with self.lock:
            work, self.work = self.work, None
            try:
                if work:
                    work(self)
            except Exception as error:
                self.error = error


def help_out() -> None:
    while True:
        _waiting.get().finish()


def offer(parts: list[Part], helpers: int) -> None:
    while len(_helpers) < helpers:
        helper = threading.Thread(target=help_out, name="antsim", daemon=True)
        helper.start()
        _helpers.append(helper)
    for part in parts:
        _waiting.put(part)


def finish(parts: list[Part]) -> None:
    """Do the parts that no other thread has begun, and wait for the rest."""
    for part in reversed(parts):
        part.finish()
        if part.error:
            raise part.error


def cancel(parts: list[Part]) -> None:
    """Make sure that no thread is working on these parts, or ever will."""
    for part in parts:
        part.stopped, part.work = True, None
    for part in parts:
        part.finish()


def cut(work: Work, start: int, stop: int, count: int) -> list[Part]:
    ends = [start + (stop - start) * part // count for part in range(count + 1)]
    return [Part(work, part + 1, ends[part], ends[part + 1]) for part in range(count)]


class Sharer:
    """Cuts one recurring job into parts. How it cuts never changes the result, only the speed."""

    def __init__(self, threads: int, always: bool) -> None:
        self.threads, self.always = threads, always
        self.parts = threads if always else 1
        self.mine = Part(None, 0, 0, 0)
        self.others: list[Part] = []
        self.share = 1.0  # of the calling thread, against 1 for each other, which must wake first

    def run(self, work: Work, count: int, may_share: bool) -> list[Part]:
        """Do `work` in parts that together cover `range(count)`."""
        began, helpers = perf_counter(), self.parts - 1 if may_share else 0
        mine, fraction = self.mine, self.share / (self.share + helpers)
        mine.start, mine.stop = 0, int(count * fraction) if helpers else count
        self.others = cut(work, mine.stop, count, helpers) if helpers else []
        if helpers:
            offer(self.others, helpers)
            work(mine)
            is_early = self.others[-1].start < self.others[-1].stop
            finish(self.others)
            self.share = min(max(self.share * (1.06 if is_early else 0.985), 1), 4)
        else:
            work(mine)
        if self.threads > 1 and not self.always:
            seconds = (perf_counter() - began) / fraction
            self.parts = max(1, min(self.threads, int(seconds / WORTH_A_THREAD)))
        return [mine, *self.others]


class Referee:
    """Whether threads pay for a short tick depends on what else the machine is doing. So try."""

    def __init__(self, always: bool) -> None:
        self.always = self.may_share = always
        self.times: dict[bool, list[float]] = {True: [], False: []}  # with threads, and without
        self.ticks = 0

    def note(self, seconds: float) -> None:
        if self.always or seconds > SURELY_LONG:
            self.may_share = True
            return
        self.ticks = (self.ticks + 1) % ROUND
        if 0 < self.ticks <= 2 * TRIAL:
            self.times[self.may_share].append(seconds)
        if self.ticks == TRIAL:
            self.may_share = not self.may_share
        elif self.ticks == 2 * TRIAL:
            shared, alone = (median(self.times[way] or [math.inf]) for way in (True, False))
            self.may_share, self.times = shared < 0.9 * alone, {True: [], False: []}
