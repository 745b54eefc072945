"""What is in a world: how to read it, and how to change it."""

from __future__ import annotations

import functools
from collections.abc import Callable
from threading import get_ident
from typing import TYPE_CHECKING, Any, cast

import numpy as np
from numpy.typing import NDArray

from antsim.compiler.primitives import FunctionT
from antsim.engine.agent import Agent, AgentT, ValueT
from antsim.engine.errors import tidy
from antsim.engine.history import History
from antsim.engine.model import Model
from antsim.engine.randomness import draw_for_world
from antsim.engine.space.groups import Network, network_of
from antsim.engine.storage import arrivals, speech
from antsim.engine.storage.world_state import WorldState
from antsim.engine.tick import Tick
from antsim.engine.validation import check_number
from antsim.support.interrupts import protected
from antsim.support.locks import FairLock

if TYPE_CHECKING:
    from antsim.debugging.timeline import Timeline

SPARE_FRAMES = 25  # more than a commit needs


def public(method: FunctionT) -> FunctionT:
    """For a world's methods: threads take turns, and errors show only the student's frames.

    This is `FairLock.call` and `hides_engine` in one, as two wrappers would slow `count` down.
    """

    @functools.wraps(method)
    def wrapper(*args: Any, **named: Any) -> Any:
        thread = get_ident()
        try:
            queue = args[0]._lock.queue
        except (IndexError, AttributeError):  # no world, as in `World.run(5)`: the call will say so
            queue = []
        try:
            if thread in queue:
                return method(*args, **named)
            try:
                queue.append(thread)
                if queue[0] != thread:
                    args[0]._lock.wait()
                return method(*args, **named)
            finally:
                queue.remove(thread)
        except BaseException as error:
            tidy(error)
            raise

    return cast(FunctionT, wrapper)


def check_stack(frames: int = SPARE_FRAMES) -> None:
    """Raise a `RecursionError` now, and not later while the agents are being moved."""
    if frames:
        check_stack(frames - 1)


def read_only(array: NDArray[Any]) -> NDArray[Any]:
    """A view that even `setflags` cannot unlock, since native code trusts these values."""
    return np.asarray(array.data.toreadonly())


class Contents(Model):
    _lock: FairLock
    _numbers: Any
    _world_state: WorldState
    _tick: Tick
    _history: History
    _timeline: Timeline | None = None  # while a live view shows this world

    # Looking

    @property
    def tick(self) -> int:
        return int(self._numbers.tick)

    @property
    def seed(self) -> int:
        return int(self._numbers.seed)

    @property
    def width(self) -> int:
        return int(self._numbers.width)

    @property
    def height(self) -> int:
        return int(self._numbers.height)

    @property
    def agent_steps(self) -> int:
        """How many turns the behaviours have taken."""
        return self._tick.turns

    @property
    @public
    def latest(self) -> dict[str, float]:
        """The measures after the last tick."""
        return dict(self._fresh_history().latest)

    @public
    def recorded(self, most: int | None = None) -> dict[str, Any]:
        """The history as NumPy columns, thinned evenly to about `most` rows."""
        most = check_number("most", most, int, 1) if most else None
        return self._fresh_history().columns(most)

    @property
    @public
    def walls(self) -> NDArray[np.bool_]:
        """For each cell [y, x], whether it is a wall."""
        return read_only(self._world_state.walls.grid())

    @property
    def wall_edits(self) -> int:
        """Goes up whenever the walls change."""
        return self._world_state.walls.edits

    @public
    def count(self, kind: type[Agent]) -> int:
        sought = self._world_state.sought[kind]
        return int(sought.store.agent_array.count if sought.ruled else len(sought.rows()))

    @public
    def column(self, kind: type[Agent], name: str) -> NDArray[Any]:
        """One number field of all agents of a kind, in no special order, until the next tick."""
        sought = self._world_state.sought[kind]
        column: NDArray[Any] = sought.store.public_column(name)
        return read_only(column) if sought.ruled else column[sought.rows()]

    @public
    def agents(self, kind: type[AgentT]) -> list[AgentT]:
        """The agents of a kind, by id. The world's `update` may change them, as any rule may."""
        sought = self._world_state.sought[kind]
        rows = sought.rows().tolist()
        if not self._tick.ruling:
            return [sought.store.seen[row] for row in rows]
        return [agent for agent in map(sought.store.lend, rows) if agent.alive]

    @public
    def field(self, name: str) -> NDArray[np.float32]:
        """The values [layer, y, x] of a field, until the next tick."""
        layers = self._world_state.fields[self._world_state.field_numbers[name]]
        sheet = layers.next if self._tick.ruling else layers.now
        return read_only(sheet.values.reshape(layers.shape))

    @public
    def network(self, kind: type[Agent], within: float, same: str | None = None) -> Network:
        """The pairs of a kind at most `within` apart, and the groups that such links join.

        With `same="species"`, only agents that agree in that number field are linked.
        """
        return network_of(
            self._world_state.context, self._world_state.kinds[kind].store, within, same
        )

    @public
    def sayings(self, box: speech.Box | None = None, most: int = 100) -> list[speech.Saying]:
        """(x, y, text) of some who are speaking, inside the box (left, bottom, right, top)."""
        return speech.sayings(
            self._world_state.stores, box or (0, 0, self.width, self.height), most
        )

    # Changing: in `setup`, in `update`, or between ticks

    @public
    def random(self, low: float = 0, high: float = 1) -> float:
        """A number from `low` up to `high`, from the world's own stream."""
        self._before_change()
        return draw_for_world(self._numbers, low, high)

    @public
    def check_room(self, kind: type[Agent], count: int) -> None:
        """Refuse more agents than would fit in memory, before any work is spent on them."""
        self._world_state.kinds[kind].store.check_room(count)

    @public
    @protected
    def add(
        self, kind: type[AgentT], count: int = 1, behaviour: int = 0, **values: Any
    ) -> AgentT | None:
        """Add agents, and give the last one. Without `x`, `y` or `heading`, those are random.

        A number field takes one value for all, or a list with one for each.
        """
        self._refuse_in_behaviour("add agents")
        store = self._world_state.kinds[kind].store
        self._before_change()
        check_stack()
        next_id = self._numbers._next_id
        rows = arrivals.add(self._world_state, store, count, behaviour, values)
        last: AgentT | None = store.copy_of(rows[-1]) if len(rows) else None
        if not self._tick.playing:
            try:
                self._world_state.admit_newborn(store)
            except MemoryError:
                store.roll_back()
                self._tick.numbers._next_id = next_id
                raise
        return last

    @public
    @protected
    def assign(self, kind: type[Agent], name: str, values: Any) -> None:
        """Set a number field of a whole kind: to one value, or to one each, as in `column`."""
        self._refuse_in_behaviour("assign a field")
        store = self._world_state.kinds[kind].store
        self._before_change()
        arrivals.assign(store, name, values, self._tick.ruling)

    @public
    @protected
    def fill(self, name: str, values: Any) -> None:
        """Set a field to one number, or to an array [y, x] or [layer, y, x]."""
        self._refuse_in_behaviour("fill a field")
        layers = self._world_state.fields[self._world_state.field_numbers[name]]
        self._before_change()
        layers.fill(layers.next if self._tick.ruling else layers.now, values)

    @public
    @protected
    def build_wall(self, left: int, bottom: int, cells: Any) -> None:
        """Make walls where an array [y, x] is true, with its first cell at (left, bottom)."""
        self._paint_walls(left, bottom, cells, is_wall=True)

    @public
    @protected
    def erase_wall(self, left: int, bottom: int, cells: Any) -> None:
        """The opposite of `build_wall`."""
        self._paint_walls(left, bottom, cells, is_wall=False)

    def _paint_walls(self, left: int, bottom: int, cells: Any, is_wall: bool) -> None:
        self._refuse_in_behaviour("change walls")
        self._before_change()
        if self._tick.ruling:
            self._tick.keep_walls()
        self._world_state.walls.paint(left, bottom, cells, is_wall)

    def _before_change(self) -> None:
        if self._is_at_rest():
            if self._timeline:
                self._timeline.before_change()
            self._history.is_stale = True

    def _ask(self, hook: Callable[[], ValueT]) -> ValueT:
        """Call a hook that only looks. What it notes down for itself is no change to the run."""
        if not self._timeline:
            return hook()
        with self._timeline.own_doing():
            return hook()

    def _fresh_history(self) -> History:
        if self._history.is_stale:
            self._record()
        return self._history

    def _record(self) -> None:
        self._history.record(self._numbers.tick, self._ask(self.measures))

    def _is_at_rest(self) -> bool:
        """Set up, and between ticks."""
        return "_history" in vars(self) and bool(self._history.values) and not self._tick.playing

    def _refuse_in_tick(self, action: str) -> None:
        if self._tick.playing:
            raise RuntimeError(f"The world is in the middle of a tick, so it cannot {action} now.")

    def _refuse_in_behaviour(self, action: str) -> None:
        if not self._tick.ruling:
            self._refuse_in_tick(action)
