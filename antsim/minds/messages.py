"""Messages: what is sent in one tick waits in the recipient's queue from the next."""

from typing import Any, ClassVar, NamedTuple

from antsim import Agent
from antsim.minds.knowledge import label
from antsim.modelling import append_to, as_it_is_now, what_it_is

LOGGED_MESSAGES = 6  # the inspector shows this many of the last ones, sent or received


class Message(NamedTuple):
    sender: Any
    recipient: Any
    topic: str
    content: Any
    tick: int  # in which it was sent

    def __str__(self) -> str:
        words = self.topic if self.content is None else f"{self.topic}: {label(self.content)}"
        return f"{self.tick}: {label(self.sender)} to {label(self.recipient)}, {words}"


class Messenger(Agent):
    """An agent that can send and receive messages."""

    earshot: ClassVar[float] = 5  # how far its messages carry; `math.inf` is telepathy

    _queue: tuple[Message, ...] = ()
    _log: tuple[Message, ...] = ()

    @property
    def messages(self) -> list[str]:
        """Its last messages and those that wait for it, in words."""
        return [*map(str, self._log), *(f"{message} (unread)" for message in self._queue)]

    def send(self, to: "Messenger", topic: str, content: Any = None) -> bool:
        """Send a message, and say whether it went: the recipient must be alive and in earshot."""
        if not isinstance(to, Agent):
            raise TypeError(f"`send` needs the agent that the message is for. {what_it_is(to)}")
        if not isinstance(to, Messenger):
            raise TypeError(f"{to!r} takes no messages: its class must build on `Mind`.")
        recipient = as_it_is_now(to)
        if recipient is None or self.distance(recipient) > self.earshot:
            return False
        message = Message(self, recipient, topic, content, self.world.tick)
        self._log = (*self._log, message)[-LOGGED_MESSAGES:]
        enqueue(message)
        return True

    def receive(self) -> list[Message]:
        """Take the messages of earlier ticks out of its queue, the oldest first."""
        queue = self._queue
        if not queue:
            return []
        due = [message for message in queue if message.tick < self.world.tick]
        self._queue, self._log = queue[len(due) :], (*self._log, *due)[-LOGGED_MESSAGES:]
        return due


def enqueue(message: Message) -> None:
    """Put a message in its recipient's queue, however far away that agent is."""
    append_to(message.recipient, "_queue", message)
