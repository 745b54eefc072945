"""The stop button: it always stops a run, and never in the middle of saving a tick."""

import signal
import sys
import sysconfig
import threading
from types import FrameType
from typing import Any, Self

from antsim.compiler.statements import PACKAGE


class Interrupts:
    """Inside a `with`, an interrupt waits for as long as `held` is true."""

    def __init__(self) -> None:
        self.held = self.pressed = False
        self.usual: Any = None
        self.caller: FrameType | None = None
        self.tracer = sys.gettrace()

    def __enter__(self) -> Self:
        if threading.current_thread() is threading.main_thread():  # only it gets signals
            usual = signal.getsignal(signal.SIGINT)
            if callable(usual):
                self.usual, self.caller = usual, sys._getframe(1)
                signal.signal(signal.SIGINT, self.on_signal)
        return self

    def __exit__(self, kind: Any, *_: Any) -> None:
        if self.usual:
            signal.signal(signal.SIGINT, self.usual)
        self.caller = None
        if self.pressed:
            sys.settrace(self.tracer)
            if kind is None:
                raise KeyboardInterrupt

    def on_signal(self, number: int, frame: FrameType | None) -> None:
        try:
            self.usual(number, frame)
        except KeyboardInterrupt:
            self.pressed = True
            if not self.held:
                insist(frame, self.caller)
                raise

    def release(self) -> None:
        """Stop now if the button was pressed, even if a behaviour swallowed the interrupt."""
        self.held = False
        if self.pressed:
            raise KeyboardInterrupt


def insist(frame: FrameType | None, outermost: FrameType | None) -> None:
    """Interrupt the student's code again on its next line, which may be a bare `except:`."""

    def again(frame: FrameType, event: str, _: Any) -> Any:
        if event == "line":
            raise KeyboardInterrupt
        return again

    libraries = (PACKAGE, sysconfig.get_path("stdlib"), sysconfig.get_path("purelib"), "<frozen")
    while frame and frame is not outermost:
        if not frame.f_code.co_filename.startswith(libraries):
            frame.f_trace = again
            sys.settrace(lambda *_: None)
        frame = frame.f_back
