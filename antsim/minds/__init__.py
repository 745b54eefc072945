"""Knowledge, messages and staged tasks, for agents of any world. See docs/modellers/minds.md.

All three keep values that never change, and replace them as a whole. So a tick that fails takes
back exactly what it did, and others see a mind as it was at the start of the tick.
"""

from typing import ClassVar

from antsim.minds.knowledge import Fact, Learner
from antsim.minds.messages import Message, Messenger
from antsim.minds.tasks import GIVE_UP, START_OVER, Outcome, Planner, Task
from antsim.modelling import as_it_is_now


class Mind(Planner, Messenger):
    """All three at once: `class Scout(Ant, Mind)`, or a kind `class Bee(Mind)`."""

    shown: ClassVar[tuple[str, ...]] = ("schedule", "knowledge", "messages")


__all__ = [
    "GIVE_UP",
    "START_OVER",
    "Fact",
    "Learner",
    "Message",
    "Messenger",
    "Mind",
    "Outcome",
    "Planner",
    "Task",
    "as_it_is_now",
]
