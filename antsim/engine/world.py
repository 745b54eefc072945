"""What every world can do. Its `Model` part says what it is, and a `Simulation` does the work."""

from __future__ import annotations

import copy
import functools
from collections.abc import Mapping, Sequence
from threading import get_ident
from typing import Any, ClassVar, NoReturn, cast

import numpy as np
from numpy.typing import NDArray

from antsim.compiler.primitives import FunctionT
from antsim.engine import graphs
from antsim.engine.agent import Agent, AgentT, ValueT, in_order
from antsim.engine.declarations.worlds import check_names
from antsim.engine.errors import closest, hides_engine, suggestion, tidy
from antsim.engine.lowlevel.randomness import NOTHING_TO_CHOOSE, draw_for_world
from antsim.engine.model import Model
from antsim.engine.recording.tracking import check_trackable, trackable
from antsim.engine.runtime.report import Report
from antsim.engine.simulation import Simulation
from antsim.engine.space.buckets import ALL_VARIANTS
from antsim.engine.space.distances import distance_map
from antsim.engine.space.groups import Network, network_of
from antsim.engine.storage import arrivals
from antsim.support.documentation import offered_names
from antsim.support.interrupts import protected
from antsim.support.validation import check_number

SCENARIOS: dict[str, type[BaseWorld]] = {}


def public(method: FunctionT) -> FunctionT:
    """For a world's methods: threads take turns, and errors show only the student's frames.

    This is `FairLock.call` and `hides_engine` in one, as two wrappers would slow `count` down.
    """

    @functools.wraps(method)
    def wrapper(*args: Any, **named: Any) -> Any:
        thread = get_ident()
        try:
            queue = args[0]._simulation.lock.queue
        except (IndexError, AttributeError):  # no world, as in `World.run(5)`: the call will say so
            queue = []
        try:
            if thread in queue:
                return method(*args, **named)
            try:
                queue.append(thread)
                if queue[0] != thread:
                    args[0]._simulation.lock.wait()
                return method(*args, **named)
            finally:
                queue.remove(thread)
        except BaseException as error:
            tidy(error)
            raise

    return cast(FunctionT, wrapper)


class BaseWorld(Model):
    """A world without tables and pictures. `antsim.World` adds those."""

    _simulation: Simulation
    _reserved: ClassVar[frozenset[str]]  # the names that a world of a user's must leave alone

    def __init_subclass__(cls, name: str | None = None, is_base: bool = False) -> None:
        if is_base:
            cls._reserved = frozenset(dir(cls))
        else:
            check_names(cls, cls._reserved)
        super().__init_subclass__()
        cls.name = name or cls.__name__
        if name:
            SCENARIOS[name] = cls

    @hides_engine
    @protected
    def __init__(
        self,
        seed: int | None = None,
        compiled: bool = True,
        threads: int | None = None,
        **parameters: Any,
    ) -> None:
        """Make the world and set it up. The arguments are those of `antsim.scenario`."""
        vars(self)["_simulation"] = Simulation(self, seed, compiled, threads, parameters)
        self._simulation.start()

    # Running

    @public
    def step(self, *, wait: bool = True) -> None:
        """Play one tick. With `wait=False`, never wait for the compiler."""
        self._simulation.play(1, wait)

    @public
    def run(self, ticks: int) -> None:
        """Play many ticks, or until the world is over. A tick that fails leaves no trace."""
        self._simulation.play(check_number("ticks", ticks, int, 0), wait=True)

    @property
    @public
    def over(self) -> bool:
        """Whether the world has come to its end."""
        return self._simulation.is_over()

    @public
    def restarted(self, name: str | None = None, /, **changes: Any) -> BaseWorld:
        """This world from its start, with any parameters changed: `restarted(ants=500)`.

        With a name, that scenario with this seed and these behaviours.
        """
        given = self._simulation.given
        if name is None or name == self.name:
            return tracking_like(self, type(self)(**given | self._simulation.changed | changes))
        other = scenario_class(name)
        kept = {key: given[key] for key in ("seed", "compiled", "threads")}
        kept |= {
            key: one for key, one in given.items() if key in other.parameters and callable(one)
        }
        return other(**kept | changes)

    @public
    def compile(self) -> None:
        """Wait until everything that can run as native code does."""
        self._simulation.compile()

    @property
    @public
    def engine(self) -> Report:
        """Which behaviours run compiled, and for each of the others the line that prevents it."""
        self.compile()
        return Report(self._simulation.tick.jobs)

    # Looking

    @property
    def tick(self) -> int:
        """How many ticks have been played."""
        return int(self._simulation.numbers.tick)

    @property
    def seed(self) -> int:
        """The number that decides all its random numbers. The same seed gives the same run."""
        return int(self._simulation.numbers.seed)

    @property
    def width(self) -> int:
        """From the left edge to the right one."""
        return int(self._simulation.numbers.width)

    @property
    def height(self) -> int:
        """From the bottom edge to the top one."""
        return int(self._simulation.numbers.height)

    @property
    @public
    def latest(self) -> dict[str, float]:
        """The measures after the last tick."""
        latest = self._simulation.fresh_history().latest.items()
        return {name: one.item() if isinstance(one, np.generic) else one for name, one in latest}

    @property
    @public
    def walls(self) -> NDArray[np.bool_]:
        """For each cell [y, x], whether it is a wall."""
        return self._simulation.state.walls.lent()

    @public
    def count(self, kind: type[Agent]) -> int:
        """How many agents of a kind are alive."""
        query = self._simulation.state.queries[kind]
        return query.store.living() if query.variants == ALL_VARIANTS else len(query.rows())

    @public
    def column(self, kind: type[Agent], name: str) -> NDArray[Any]:
        """A number attribute of all agents of a kind, by id."""
        query = self._simulation.state.queries[kind]
        return read_only(query.store.values_of(name, query.rows()))

    @public
    def agents(self, kind: type[AgentT]) -> list[AgentT]:
        """The agents of a kind, by id. The world's `setup`, `update` and tools may change them."""
        query = self._simulation.state.queries[kind]
        return list(map(query.store.agent_at, query.rows().tolist()))

    @public
    def field(self, name: str) -> NDArray[np.floating[Any]]:
        """The values [layer, y, x] of a field."""
        layers = self._simulation.state.field(name)
        buffer = layers.next if self._simulation.tick.ruling else layers.now
        return read_only(buffer.values.reshape(layers.shape).copy())

    @public
    def distances(self, to: Any, diagonal: bool = True) -> NDArray[np.float64]:
        """For each cell [y, x], how far it is to walk to the nearest goal, or `inf` for no way.

        `to` is a place, an agent, a list of those, a kind, or a boolean array [y, x].
        """
        if isinstance(to, type):
            to = np.column_stack([self.column(to, "x"), self.column(to, "y")])
        diagonal = check_number("diagonal", diagonal, bool)
        return distance_map(self._simulation.state.walls, to, diagonal)

    @public
    def network(self, kind: type[Agent], within: float, same: str | None = None) -> Network:
        """The pairs of a kind at most `within` apart, and the groups that such links join.

        With `same="species"`, only agents that agree in that number attribute are linked.
        """
        state = self._simulation.state
        store = state.kinds[kind].store
        state.sort_added()
        labels = None if same is None else store.public_column(same)
        return network_of(state.context, store.number, within, labels, store.rows_by_id())

    @public
    def graph(self) -> Any:
        """All agents and their links as a networkx graph. A node is an id, with the attributes."""
        return graphs.as_graph(self._simulation.state)

    @public
    def measures(self) -> Mapping[str, float]:
        """The numbers that `history` records after each tick. By default, how many of each kind."""
        return {kind.__name__.lower(): self.count(kind) for kind in self._simulation.state.kinds}

    @public
    def track(self, kind: type[Agent], *names: str, every: int | None = 1) -> None:
        """From now on, record these attributes of each agent in every tick, for `tracked`.

        `every=10` records the ticks 0, 10, 20 and so on, and `every=None` stops recording.
        """
        simulation = self._simulation
        if simulation.history.values:  # or else this is `setup`
            simulation.refuse_in_tick("start tracking")
        every = None if every is None else check_number("every", every, int, 1)
        query = simulation.state.queries[kind]
        check_trackable(query, names)
        simulation.before_change()
        simulation.history.track(query, names, self.tick, every)

    # Changing: in `setup`, in `update`, or between ticks

    @public
    def random(self, low: float = 0, high: float = 1) -> float:
        """A number from `low` up to `high`, from the world's own stream."""
        self._simulation.before_change()
        return draw_for_world(self._simulation.numbers, low, high)

    @public
    def choice(self, items: Sequence[ValueT]) -> ValueT:
        """One of the items, by the world's own stream. Each is equally likely."""
        listed: Sequence[ValueT] = in_order(items)
        if not listed:
            raise ValueError(NOTHING_TO_CHOOSE)
        return listed[min(int(self.random(0, len(listed))), len(listed) - 1)]

    @public
    @protected
    def add(
        self, kind: type[AgentT], count: int = 1, behaviour: int = 0, **values: Any
    ) -> AgentT | None:
        """Add agents. Without `x`, `y` or `heading`, those are random.

        An attribute takes one value for all, or a list with one for each. This gives the new
        agent, or of several a copy of the last, which can only be read.
        """
        state, count = self._simulation.state, check_number("count", count, int, 0)
        store = state.kinds[kind].store
        with self._simulation.changing("add agents", arrivals.can_append(store, count)):
            rows = arrivals.add(state, store, count, behaviour, values)
            last = store.check_out(rows[-1]) if rows else None
        if last is not None and count > 1:
            state.last_of_many = last.id
        return last if state.context.in_rules and count == 1 else copy.copy(last)

    @public
    @protected
    def add_graph(self, kind: type[AgentT], graph: Any, **values: Any) -> list[AgentT]:
        """Add an agent for each node of a networkx graph, link them, and give them in that order.

        A node's data set the attributes of the same names. Other values are given as to `add`.
        """
        graphs.check_graph(graph)
        state = self._simulation.state
        values = graphs.node_values(graph, state.kinds[kind].store, values) | values
        if not (len(state.occupants) or {"x", "y"} & set(values)):
            values |= graphs.layout(graph, state)
        with self._simulation.changing("add agents"):
            self.add(kind, len(graph), **values)
            graphs.link_nodes(graph, self.agents(kind)[self.count(kind) - len(graph) :], state)
        return self.agents(kind)[self.count(kind) - len(graph) :]

    @public
    @protected
    def assign(self, kind: type[Agent], name: str, values: Any) -> None:
        """Set a number attribute of a whole kind: to one value, or one each, as in `column`."""
        self._simulation.refuse_in_behaviour("assign an attribute")
        store = self._simulation.state.kinds[kind].store
        self._simulation.before_change()
        self._simulation.state.sort_added()
        arrivals.assign(store, name, values)

    @public
    @protected
    def fill(self, name: str, values: Any) -> None:
        """Set a field to one number, an array [y, x] or [layer, y, x], or a picture."""
        self._simulation.refuse_in_behaviour("fill a field")
        layers = self._simulation.state.field(name)
        self._simulation.before_change()
        layers.fill(layers.next if self._simulation.tick.ruling else layers.now, values)

    @public
    @protected
    def build_wall(self, left: int, bottom: int, cells: Any) -> None:
        """Make walls where an array [y, x] is true or a picture is dark, from (left, bottom) on."""
        self._simulation.paint_walls(left, bottom, cells, is_wall=True)

    @public
    @protected
    def erase_wall(self, left: int, bottom: int, cells: Any) -> None:
        """Remove the walls where an array [y, x] is true, as `build_wall` places it."""
        self._simulation.paint_walls(left, bottom, cells, is_wall=False)

    @public
    def __setattr__(self, name: str, value: Any) -> None:
        simulation = self._simulation
        is_new = not hasattr(type(self), name) and name not in vars(self)
        if is_new and simulation.is_at_rest() and (match := closest(name, self.parameters, 0.8)):
            raise AttributeError(f"This world has no `{name}`: did you mean `{match}`?")
        if name not in self.parameters:  # those are checked first
            simulation.before_change()
        super().__setattr__(name, value)

    def __dir__(self) -> list[str]:
        return offered_names(self, BaseWorld, hidden=["parameters"])

    def __reduce__(self) -> NoReturn:
        raise TypeError("A world cannot be pickled. Use `world.copy()` or `world.save(path)`.")

    def __repr__(self) -> str:
        return f"<world {self.name!r} with seed {self.seed}, at tick {self.tick}>"


def scenario_class(name: str) -> type[BaseWorld]:
    if not isinstance(name, str) or name not in SCENARIOS:
        raise ValueError(f"There is no scenario {name!r}{suggestion(name, SCENARIOS)}")
    return SCENARIOS[name]


def simulation_of(world: BaseWorld) -> Simulation:
    """For antsim's other layers. As an attribute, it would be in every student's way.

    They read rows and buckets directly, so any agents that were just added are sorted in first.
    """
    if (state := getattr(world._simulation, "state", None)) and state.is_unsorted:
        state.lock.call(state.sort_added)
    return world._simulation


def own_attributes(world: BaseWorld) -> dict[str, Any]:
    """What the world's own code has stored on it."""
    return {name: value for name, value in vars(world).items() if name != "_simulation"}


def tracking_like(old: BaseWorld, new: BaseWorld) -> BaseWorld:
    """Make a new world track what an old one does, as far as it has those attributes."""
    queries = {cls.__name__: query for cls, query in new._simulation.state.queries.items()}
    for track in old._simulation.history.tracks.values():
        query = queries.get(track.kind)
        for name, (_, every) in track.plan.items():
            if every and query and name in trackable(query):
                new.track(query.cls, name, every=every)
    return new


def draft_of(world: BaseWorld, cls: type[BaseWorld], chosen: dict[str, Any]) -> BaseWorld:
    """The world with another class and other choices, to ask its hooks. It must not be run."""
    draft, simulation = object.__new__(cls), copy.copy(world._simulation)
    simulation.model, simulation.chosen = draft, chosen
    vars(draft).update(vars(world), _simulation=simulation)
    return draft


def check_room(world: BaseWorld, kind: type[Agent], count: int) -> None:
    """Refuse more agents than would fit in memory, before any work is spent on them."""
    world._simulation.state.kinds[kind].store.check_room(count)


def read_only(array: NDArray[Any]) -> NDArray[Any]:
    """Writing to a copy would not change the world, so it is an error."""
    array.setflags(write=False)
    return array
