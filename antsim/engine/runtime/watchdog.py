"""Stops the main thread's work, as the stop button would, once it has taken too long."""

import _thread
import signal
import sys
import threading
from collections.abc import Callable
from pathlib import Path
from time import monotonic
from types import FrameType
from typing import Any, TypeVar

from antsim.compiler.backend import background
from antsim.support import interrupts

Result = TypeVar("Result")

POLL_SECONDS = 0.05
REPEAT_SECONDS = 1.0  # between alarms, since code can swallow one
LONGEST_GAP_SECONDS = 1.0  # between two polls; a longer one means that the machine was asleep

# A real signal also ends a `time.sleep`. On Windows, only the stop button's own does.
if sys.platform == "win32":
    ALARM = signal.SIGINT
else:
    ALARM = signal.SIGURG


class Watchdog:
    """Watches one call. Time does not count while the compiler works or the thread cannot run.

    The limit is for each task within the call. `current_task` tells them apart, and gives None
    when there is nothing to time.
    """

    def __init__(self, limit: float, current_task: Callable[[], object] = lambda: True) -> None:
        self.limit, self.current_task = limit, current_task
        self.seconds = 0.0
        self.expired = False  # the work has been told to stop
        self._task = current_task()
        self._is_ringing = False
        self._done, self._lock = threading.Event(), threading.Lock()

    @interrupts.protected
    def call(self, function: Callable[[], Result]) -> Result:
        """Past the limit, raise a `TimeoutError` whose traceback shows where the function was.

        Signals reach only the main thread, so on any other there is no limit.
        """
        if not interrupts.is_main_thread():
            return function()
        try:
            return self._call_watched(function)
        except KeyboardInterrupt as stop:
            if not self.expired:
                raise
            interrupts.check()  # the button, or another watchdog, may have asked as well
            message = f"It took longer than {self.limit:g} s."
            raise TimeoutError(message).with_traceback(stop.__traceback__) from None

    def _call_watched(self, function: Callable[[], Result]) -> Result:
        self._read_at, self._starved = monotonic(), seconds_starved()
        self._usual = signal.signal(ALARM, self._on_alarm)
        try:
            _thread.start_new_thread(self._watch, ())  # a `Thread` would wait until it runs
            return interrupts.interruptible(function)
        finally:
            with self._lock:  # no alarm is sent after this
                self._done.set()
                self._add_time()
            signal.signal(ALARM, self._usual)
            interrupts.withdraw(self)

    def _watch(self) -> None:
        pause = POLL_SECONDS
        while not self._done.wait(pause):
            with self._lock:
                self._add_time()
                if self.seconds >= self.limit and not self._done.is_set():
                    self._ring()
                    pause = REPEAT_SECONDS

    def _add_time(self) -> None:
        now, starved, task = monotonic(), seconds_starved(), self.current_task()
        if task is None or task != self._task:
            self.seconds = 0.0
        elif not background.is_compiling():
            gap = now - self._read_at - (starved - self._starved)
            self.seconds += min(gap, LONGEST_GAP_SECONDS)
        self._read_at, self._starved, self._task = now, starved, task

    def _ring(self) -> None:
        self._is_ringing = True
        if sys.platform == "win32":
            signal.raise_signal(ALARM)
        else:
            signal.pthread_kill(threading.main_thread().ident or 0, ALARM)

    def _on_alarm(self, number: int, frame: FrameType | None) -> Any:
        if self._is_ringing:
            self._is_ringing, self.expired = False, True
            interrupts.request(self, frame)
        elif callable(self._usual):
            self._usual(number, frame)


def seconds_starved() -> float:
    """How long the main thread has waited for a core so far. Only Linux tells."""
    try:
        return int(Path("/proc/self/schedstat").read_bytes().split()[1]) / 1e9
    except (OSError, IndexError):
        return 0.0
