"""A process in a sandbox, as it is watched and ended from outside."""

import contextlib
import os
import signal
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from queue import Empty
from typing import Any, TypeVar

from antsim.classroom.sandbox.limits import LimitMonitor, OverLimit

Result = TypeVar("Result")

POLL_SECONDS = 0.2
CRASHED = "It crashed Python, or ended it."


@dataclass(frozen=True)
class ProcessResult:
    status: int
    output: bytes
    errors: str  # only their end

    @property
    def last_error(self) -> str:
        return self.errors.strip().rpartition("\n")[2]


class SandboxProcess:
    """`Sandbox.start` makes one. Call `allow` before each piece of work, and then `wait_for`."""

    def __init__(self, popen: subprocess.Popen[Any], folder: Path) -> None:
        self.popen, self.folder = popen, folder

    def is_alive(self) -> bool:
        return self.popen.poll() is None

    def allow(self, seconds: float) -> None:
        """Start a new time limit."""
        self.monitor = LimitMonitor(self.popen.pid, self.folder, seconds)

    def wait_for(self, receive: Callable[..., Result]) -> Result:
        """Call `receive(timeout=...)` until it answers. A broken limit raises `OverLimit`."""
        while True:
            was_alive = self.is_alive()  # asked first, since it may answer just before it ends
            with contextlib.suppress(Empty, subprocess.TimeoutExpired):
                return receive(timeout=POLL_SECONDS)
            if not was_alive:
                raise OverLimit(CRASHED)
            self.monitor.check()

    def kill(self) -> None:
        if sys.platform != "win32":
            with contextlib.suppress(OSError):  # it may have no process group of its own
                os.killpg(self.popen.pid, signal.SIGKILL)
        self.popen.kill()
        self.popen.wait()
