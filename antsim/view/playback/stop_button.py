"""Jupyter's stop button, for code that runs between cells.

The button sends the kernel a signal, which the kernel ignores unless a cell is running. A plain
KeyboardInterrupt is no cure: raised anywhere in the kernel's own event loop, it ends the kernel.
So the signal raises one only inside `attempt`, where it is sure to be caught. Where exactly the
work stops is then up to `antsim.support.interrupts`, as it is in a cell.
"""

import signal
import traceback
from collections.abc import Callable
from types import FrameType
from typing import Any

from antsim.support.interrupts import is_main_thread, is_protecting, protected


class StopButton:
    """Calls `on_press` at each press, and breaks off whatever `attempt` is running."""

    def __init__(self, on_press: Callable[[], None]) -> None:
        self.on_press = on_press

    def attempt(self, work: Callable[[], object]) -> BaseException | None:
        """Do the work, and return the error that ended it, if any."""
        previous: Any = signal.SIG_IGN
        if is_main_thread() and not is_protecting():  # `show` has a cell to stop as well
            previous = signal.signal(signal.SIGINT, self._pressed)
        try:
            _stoppable(work)
        except BaseException as error:  # a behaviour's sys.exit() would end the kernel too
            return error
        finally:
            # Where the kernel would ignore the button, go on listening between frames.
            if previous != signal.SIG_IGN:
                signal.signal(signal.SIGINT, previous)
        return None

    def _pressed(self, _signal: int, frame: FrameType | None) -> None:
        self.on_press()
        if any(caller.f_code is _stoppable.__code__ for caller, _ in traceback.walk_stack(frame)):
            raise KeyboardInterrupt


def _stoppable(work: Callable[[], object]) -> None:
    """A landmark on the call stack. Unlike a flag, it cannot be left set by an interrupt."""
    protected(work)()
