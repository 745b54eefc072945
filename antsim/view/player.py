"""Plays a world at a chosen speed, and keeps what goes wrong. It draws nothing."""

import io
import time
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout

from antsim.engine.errors import explain
from antsim.engine.simulation import Simulation
from antsim.view.stop_button import StopButton

TICKING_TIME = 0.04  # seconds a frame; after that the picture and the controls get their turn
STUCK_TIME = 1.0  # seconds; work that is stopped after this long was probably in an endless loop
STOPPED = "Paused by the stop button."
PRINTED_LINES = 6
PRINTED_CHARACTERS = 2000


class Printed(io.TextIOBase):
    """Stands in for the notebook's output, which a thousand printing ants would flood."""

    def __init__(self) -> None:
        self._text = ""

    def write(self, text: str) -> int:
        self._text = (self._text + text)[-PRINTED_CHARACTERS:]
        return len(text)

    def last_lines(self) -> str:
        return "\n".join(self._text.splitlines()[-PRINTED_LINES:])


class Player:
    """A world that is playing or paused. `notice` and `error` say why it has paused."""

    def __init__(self, world: Simulation, stop_button: StopButton) -> None:
        self.world = world
        self.speed = 1.0  # ticks a frame
        self.printed = Printed()
        self._first_world = world
        self._stop_button = stop_button
        self.play()

    def play(self) -> None:
        self.playing = True
        self.notice = self.error = ""
        self._ticks_due = 0.0

    def pause(self, notice: str = "") -> None:
        self.playing = False
        self.notice = notice

    def fail(self, error: str) -> None:
        self.pause()
        self.error = error

    def play_frame(self) -> bool:
        """Run one frame's ticks. In slow motion there may be none: then return False."""
        ticks, self._ticks_due = divmod(self._ticks_due + self.speed, 1)
        self._attempt(lambda: self._run(int(ticks)))
        return ticks > 0 or not self.playing

    def step(self) -> None:
        """Pause, and run a single tick."""
        self.pause()
        self.error = ""
        self._attempt(lambda: self._run(1))

    def restart(self, scenario: str) -> None:
        """Put a new world in place of this one. If it cannot be made, keep this one."""

        def replace_world() -> None:
            # Only the first world is sure to remember all of the student's parameters.
            first = self._first_world
            self.world = first.restarted(None if scenario == first.name else scenario)

        self.notice = self.error = ""
        self.printed = Printed()
        self._attempt(replace_world)

    def _run(self, ticks: int) -> None:
        deadline = time.monotonic() + TICKING_TIME
        for _ in range(ticks):
            self.world.step(wait=False)
            if time.monotonic() > deadline:
                break
        if self.world.over:
            self.pause("This world is over. Press Reset to see it again.")

    def _attempt(self, work: Callable[[], None]) -> None:
        started = time.monotonic()
        with redirect_stdout(self.printed), redirect_stderr(self.printed):
            error = self._stop_button.attempt(work)
        if error is None:
            return
        if not isinstance(error, KeyboardInterrupt):
            self.fail(explain(error))
        elif time.monotonic() - started > STUCK_TIME:
            self.fail(f"{explain(error)}\nThis was taking long. Is there a loop that never ends?")
        else:
            self.pause(STOPPED)
