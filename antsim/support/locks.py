"""A lock that threads get in the order of asking, and that the stop button cannot leave held."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import get_ident
from time import monotonic, sleep
from typing import Any, TypeVar

from antsim.support import interrupts

Result = TypeVar("Result")

LOCK_TIMEOUT_SECONDS = 60.0  # so that two threads which wait for each other get an error
POLL_SECONDS = 0.0005


class Busy(RuntimeError):
    """Another thread has kept a lock for too long."""


class FairLock:
    """A ticket lock, which its holder may take again.

    With `threading.RLock`, a thread that runs tick after tick would starve all others, and on
    Windows the stop button could not end the wait. Each operation on a list is atomic.
    """

    def __init__(self, what: str) -> None:
        self.what = what
        self.queue: list[int] = []  # the thread that holds it, and then those that wait

    @contextmanager
    def held(self, timeout: float | None = None) -> Iterator[None]:
        thread = get_ident()
        if thread in self.queue:
            yield
            return
        try:
            self.queue.append(thread)
            self.wait(timeout)
            yield
        finally:
            self.queue.remove(thread)

    def call(self, function: Callable[..., Result], *args: Any) -> Result:
        """Like `held`, but quicker, and with no moment at which a stop could skip the release."""
        thread, queue = get_ident(), self.queue
        if thread in queue:
            return function(*args)
        try:
            queue.append(thread)
            if queue[0] != thread:
                self.wait()
            return function(*args)
        finally:
            queue.remove(thread)

    def give_way(self) -> bool:
        """For the holder: let those who wait go first, and say whether there were any."""
        if len(self.queue) == 1:
            return False
        self.queue.append(get_ident())
        del self.queue[0]
        self.wait()
        return True

    def wait(self, timeout: float | None = None) -> None:
        """Each holder gets the whole timeout, so a long queue is no reason to give up."""
        seconds = LOCK_TIMEOUT_SECONDS if timeout is None else timeout
        while (holder := self.queue[0]) != get_ident():
            deadline = monotonic() + seconds
            while self.queue[0] == holder:
                interrupts.check()
                if monotonic() > deadline:
                    raise Busy(
                        f"Another thread has been using {self.what} for {seconds:g} s. "
                        "Is it in a loop that never ends, or waiting for this thread?"
                    )
                sleep(POLL_SECONDS)
