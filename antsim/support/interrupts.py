"""The stop button: it always stops, and only where stopping does no harm.

Python raises `KeyboardInterrupt` between any two instructions. That can leave a tick half saved or
a lock held, and inside a finaliser the exception is lost. So during a `protected` function, a stop
is raised at once only in a user's code and in `interruptible` calls. Anywhere else it stays pending
until the next `check`, the user's next line, or the end of the function.
"""

import functools
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from types import CodeType, FrameType
from typing import Any, ParamSpec, TypeVar

from antsim.support.authors import author_of

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

BUTTON = "button"


class State:
    """Only the main thread gets signals, so only it uses this."""

    def __init__(self) -> None:
        self.pending: set[object] = set()  # who has asked for a stop: the button, or a watchdog
        self.outermost: FrameType | None = None  # where the first protected call began
        self.tracer = sys.gettrace()


_state = State()


def is_main_thread() -> bool:
    return threading.get_ident() == threading.main_thread().ident


def is_protecting() -> bool:
    return _state.outermost is not None


def protected(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Make a stop wait for a safe place while this function runs."""

    @functools.wraps(function)
    def wrapper(*args: Arguments.args, **named: Arguments.kwargs) -> Result:
        return _call_protected(function, args, named)

    return wrapper


def interruptible(function: Callable[..., Result], *args: Any) -> Result:
    """Call a function that may stop anywhere. It cannot swallow a stop, nor make it an error."""
    check()
    try:
        result = function(*args)
    except Exception:
        check()
        raise
    check()
    return result


def check() -> None:
    """Stop here, if a stop is pending."""
    if _state.pending and is_protecting() and is_main_thread():
        _trace_users_frames(sys._getframe())
        raise KeyboardInterrupt from None


def request(cause: object, frame: FrameType | None) -> None:
    """For a signal handler: stop in this frame, or else as soon as that is safe."""
    _state.pending.add(cause)
    _trace_users_frames(frame)
    if _can_stop(frame):
        raise KeyboardInterrupt from None


def withdraw(cause: object) -> None:
    """This stop has been dealt with."""
    if cause in _state.pending:
        _state.pending.remove(cause)
        if not _state.pending:
            sys.settrace(_state.tracer)


def absorb_press() -> None:
    """Let a press end only the caller's work, unless that is part of a check or of another run."""
    callers = _callers(sys._getframe())
    if is_main_thread() and not any(one.f_code is interruptible.__code__ for one in callers):
        withdraw(BUTTON)


def _call_protected(function: Callable[..., Result], args: Any, named: Any) -> Result:
    if not is_main_thread():
        return function(*args, **named)
    if not is_protecting():
        return _call_with_handler(function, args, named)
    result = function(*args, **named)
    if _state.pending and _can_stop(sys._getframe(1)):
        check()
    return result


def _call_with_handler(function: Callable[..., Result], args: Any, named: Any) -> Result:
    usual, was_stopped = signal.getsignal(signal.SIGINT), False
    _state.pending.clear()
    _state.tracer = sys.gettrace()
    try:
        try:
            if callable(usual):  # or else the button is to be ignored, or to end the process
                signal.signal(signal.SIGINT, functools.partial(_on_press, usual))
            _state.outermost = sys._getframe()
            result = function(*args, **named)
        finally:
            _state.outermost = None
            if callable(usual):
                signal.signal(signal.SIGINT, usual)
            was_stopped = bool(_state.pending)
            withdraw(BUTTON)
    except Exception:
        if not was_stopped:
            raise
    if was_stopped:
        raise KeyboardInterrupt
    return result


def _on_press(usual: Callable[..., object], number: int, frame: FrameType | None) -> None:
    try:
        usual(number, frame)
    except KeyboardInterrupt:
        request(BUTTON, frame)


def _can_stop(frame: FrameType | None) -> bool:
    """The innermost frame of a known sort decides. Libraries go by whoever has called them."""
    for caller in _callers(frame):
        code = caller.f_code
        if code is interruptible.__code__ or _is_users(caller):
            return True
        if code is _call_protected.__code__ or _is_finaliser_or_import(code):
            return False
    return False


def _is_users(frame: FrameType) -> bool:
    is_generated = frame.f_code.co_filename == "<string>"  # such as a dataclass's `__init__`
    return author_of(frame) in ("student", "check") and not is_generated


def _is_finaliser_or_import(code: CodeType) -> bool:
    """A library that is stopped while it is imported may never work again in this process."""
    is_callback = code.co_filename.endswith(("weakref.py", "_weakrefset.py"))
    is_import = code.co_filename.startswith("<frozen importlib")
    return code.co_name == "__del__" or is_callback or is_import


def _trace_users_frames(frame: FrameType | None) -> None:
    """Stop the user's code on its next line too, which may be a bare `except:`."""
    for caller in _callers(frame):
        if _is_users(caller):
            caller.f_trace = _stop_at_line
            sys.settrace(lambda *_: None)


def _stop_at_line(_frame: FrameType, event: str, _: Any) -> Any:
    if event == "line" and _state.pending and is_protecting():
        raise KeyboardInterrupt from None
    return _stop_at_line


def _callers(frame: FrameType | None) -> Iterator[FrameType]:
    """A frame and those that have called it, within the protected call."""
    while _state.outermost and frame and frame is not _state.outermost:
        yield frame
        frame = frame.f_back
