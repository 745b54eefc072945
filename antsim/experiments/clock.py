"""A time limit for Python code, which presses the stop button when the time is up."""

import _thread
import signal
import sys
import threading
from collections.abc import Callable
from time import monotonic
from types import FrameType
from typing import Any

from antsim.compiler.units import compiler_thread
from antsim.engine.interrupts import Interrupts

GLANCE = 0.05  # seconds between two looks at the time


class Clock:
    """Times one call on the main thread. It stands still while the compiler works."""

    def __init__(self, limit: float) -> None:
        self.limit = limit
        self.seconds = 0.0
        self.expired = False
        self.done = threading.Event()

    def call(self, function: Callable[[], Any]) -> Any:
        """Past the limit, this raises a `TimeoutError` that shows where the function was."""
        self.usual = signal.signal(signal.SIGINT, self.on_signal)
        watcher = threading.Thread(target=self.watch, name="antsim-clock", daemon=True)
        try:
            try:
                watcher.start()
                with Interrupts():  # gets past a bare `except:`
                    return function()
            finally:
                self.done.set()
        except KeyboardInterrupt as stop:
            if not self.expired:
                raise
            raise TimeoutError(too_long(self.limit)).with_traceback(stop.__traceback__) from None
        finally:
            self.done.set()
            watcher.join()
            signal.signal(signal.SIGINT, self.usual)

    def watch(self) -> None:
        while self.seconds < self.limit:
            start, probe = monotonic(), compiler_thread().submit(int)
            is_done = self.done.wait(GLANCE)
            if is_done or probe.done():  # or else the compiler is busy
                self.seconds += monotonic() - start
            if is_done:
                return
        self.expired = True
        if sys.platform == "win32":
            _thread.interrupt_main()
        else:  # a real signal also ends a `time.sleep`
            signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGINT)

    def on_signal(self, number: int, frame: FrameType | None) -> None:
        if self.expired:
            if not self.done.is_set():
                raise KeyboardInterrupt
        elif callable(self.usual):
            self.usual(number, frame)


def too_long(limit: float) -> str:
    return (
        f"It took longer than its limit of {limit:g} s. "
        "Look for a loop that never ends, or raise `timeout`."
    )
