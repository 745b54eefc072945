"""The one way in which other code follows a run. `antsim.debugging` builds on it."""

from collections.abc import Callable
from typing import Any, Protocol, TypeVar

from antsim.engine.scheduling.scheduler import Schedule

Result = TypeVar("Result")


class TurnTracer(Protocol):
    """It plays the turns of the agent with this id, in order to see what they do."""

    id: int

    def trace(self, step: Callable[[Any], Any], agent: Any, tick: int) -> None: ...


class Observer:
    """Each world has one. This one does nothing, and a live view puts its own in its place."""

    tracer: TurnTracer | None = None

    def before_ticks(self) -> None:
        """The world is about to play one tick or several."""

    def run_decisions(self, decisions: Schedule) -> None:
        """Let all agents take their turns. A tournament times each side's turns here."""
        decisions.run()

    def after_tick(self, seconds: float) -> None:
        """A tick that took this long has been saved and measured."""

    def before_change(self) -> None:
        """Something outside a tick is about to change the world."""

    def call_hook(self, hook: Callable[[], Result]) -> Result:
        """Call a hook that only reads the world. What it stores does not count as a change."""
        return hook()
