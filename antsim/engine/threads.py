"""Sharing work between the cores, where that pays."""

import functools
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from time import perf_counter
from typing import Generic, TypeVar

Result = TypeVar("Result")

WORTH_A_THREAD = 150e-6  # seconds of work; waking a thread takes a good part of that


@functools.cache
def pool() -> ThreadPoolExecutor:
    return ThreadPoolExecutor(thread_name_prefix="antsim")


class Sharer(Generic[Result]):
    """Cuts one recurring job into parts. How many never changes the result, only the speed."""

    def __init__(self, threads: int, always: bool) -> None:
        self.threads, self.always = threads, always
        self.parts = threads if always else 1
        self.stopped = False  # long work looks at this, and gives up

    def run(self, work: Callable[[int, int, int], Result], count: int) -> list[Result]:
        """Call `work(part, start, stop)` for parts that together cover `range(count)`."""
        parts, began = self.parts, perf_counter()
        self.stopped = False
        results = [work(0, 0, count)] if parts == 1 else self.share(work, count, parts)
        if not self.always:
            seconds = (perf_counter() - began) * parts
            self.parts = max(1, min(self.threads, int(seconds / WORTH_A_THREAD)))
        return results

    def share(
        self, work: Callable[[int, int, int], Result], count: int, parts: int
    ) -> list[Result]:
        cuts = [count * part // parts for part in range(parts + 1)]
        others = []
        try:
            for part in range(1, parts):
                others.append(pool().submit(work, part, cuts[part], cuts[part + 1]))
            return [work(0, 0, cuts[1]), *(other.result() for other in others)]
        except BaseException:
            self.stopped = True
            wait(others)  # nothing may still be writing when the tick is rolled back
            raise
