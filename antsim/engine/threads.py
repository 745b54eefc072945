"""Sharing work between the cores, where that pays.

A tick can take less than a tenth of a millisecond, which is too little for a thread pool's futures.
"""

import threading
from collections.abc import Callable
from queue import SimpleQueue
from time import perf_counter
from typing import Any

Work = Callable[[int, int, int], Any]  # gives anything but None

WORTH_A_THREAD = 50e-6  # seconds of work

_waiting: SimpleQueue["Part"] = SimpleQueue()
_helpers: list[threading.Thread] = []


class Part:
    """A piece of work, done by whichever thread gets to it first."""

    def __init__(self, work: Work, number: int, start: int, stop: int) -> None:
        self.work: Work | None = work
        self.arguments = number, start, stop
        self.lock = threading.Lock()
        self.result: Any = None
        self.error: Exception | None = None

    def finish(self) -> None:
        with self.lock:
            work, self.work = self.work, None
            try:
                if work:
                    self.result = work(*self.arguments)
            except Exception as error:
                self.error = error

    def cancel(self) -> None:
        with self.lock:
            self.work = None


def help_out() -> None:
    while True:
        _waiting.get().finish()


def hire(count: int) -> None:
    _helpers[:] = [helper for helper in _helpers if helper.is_alive()]  # none survive a fork
    while len(_helpers) < count:
        _helpers.append(threading.Thread(target=help_out, name="antsim", daemon=True))
        _helpers[-1].start()


class Sharer:
    """Cuts one recurring job into parts. How it cuts never changes the result, only the speed."""

    def __init__(self, threads: int, always: bool) -> None:
        self.threads, self.always = threads, always
        self.parts = threads if always else 1
        self.hired = 0
        self.lead = 0.0  # the extra share of the calling thread, since the others must wake first
        self.stopped = False  # long work looks at this, and gives up

    def run(self, work: Work, count: int) -> list[Any]:
        """Call `work(part, start, stop)` for parts that together cover `range(count)`."""
        self.stopped = False
        if self.threads == 1:
            return [work(0, 0, count)]
        parts, began = self.parts, perf_counter()
        results = [work(0, 0, count)] if parts == 1 else self.share(work, count, parts)
        if not self.always:
            seconds = (perf_counter() - began) / (self.lead + (1 - self.lead) / parts)
            self.parts = max(1, min(self.threads, int(seconds / WORTH_A_THREAD)))
        return results

    def share(self, work: Work, count: int, parts: int) -> list[Any]:
        if self.hired < parts - 1:
            hire(parts - 1)
            self.hired = parts - 1
        extra = int(count * self.lead)
        cuts = [extra + (count - extra) * part // parts for part in range(1, parts + 1)]
        others = [Part(work, part, cuts[part - 1], cuts[part]) for part in range(1, parts)]
        try:
            for part in others:
                _waiting.put(part)
            first = work(0, 0, cuts[0])
            is_early = others[-1].result is None
            for part in others:
                part.finish()
                if part.error:
                    raise part.error
        except BaseException:
            self.stopped = True
            for part in others:
                part.cancel()  # nothing may still be writing when the tick is rolled back
            raise
        self.lead = min(max(self.lead + (0.02 if is_early else -0.005), 0), 0.6)
        return [first, *(part.result for part in others)]
