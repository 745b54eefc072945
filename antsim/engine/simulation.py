"""A world without its pictures and tables: what it declares, and how it runs."""

from __future__ import annotations

import contextlib
import secrets
from collections.abc import Callable, Mapping
from typing import Any, ClassVar

import numba
import numpy as np
from numpy.typing import NDArray

from antsim.engine import arrivals, warm_up
from antsim.engine.agent import Agent, AgentT
from antsim.engine.checks import LARGEST_INT, check_number, check_size
from antsim.engine.diffusion import NO_WALLS
from antsim.engine.errors import hides_engine, suggestion
from antsim.engine.fields import Field
from antsim.engine.history import History
from antsim.engine.interrupts import Interrupts
from antsim.engine.jobs import is_built_in
from antsim.engine.looks import Looks
from antsim.engine.parameters import Parameter, choose, collect, make_numbers, parameter
from antsim.engine.progress import progress
from antsim.engine.randomness import draw_for_world, new_stream, seeded_modules
from antsim.engine.report import Report
from antsim.engine.stage import Stage
from antsim.engine.tick import Tick

SCENARIOS: dict[str, type[Simulation]] = {}


class Simulation:
    # What a world declares

    name: ClassVar[str] = ""
    kinds: ClassVar[tuple[type[Agent], ...]] = ()
    size = parameter(100, "one side, or (width, height)")
    wrapped: ClassVar[bool] = False
    cells: ClassVar[bool] = False
    looks: ClassVar[Looks | None] = None
    headline: ClassVar[tuple[str, ...]] = ()  # the measures that the live view shows
    parameters: ClassVar[dict[str, Parameter]]

    def behaviours(self) -> Mapping[type[Agent], Any]:
        """For some kinds a function or class, or a list of them, in place of the kind's `step`."""
        return {}

    def fields(self) -> Mapping[str, Field]:
        """The fields by name. It is asked again whenever a parameter changes."""
        return {}

    def setup(self) -> None:
        """Build walls, fill fields and add the first agents."""

    def update(self) -> None:
        """The world's own rule, in plain Python, at the end of each tick."""

    def measures(self) -> Mapping[str, float]:
        """The numbers that `history` records after each tick."""
        return {kind.__name__.lower(): self.count(kind) for kind in self.kinds}

    def finished(self) -> bool:
        """Whether the world is over."""
        return False

    def __init_subclass__(cls, name: str | None = None) -> None:
        cls.parameters = collect(cls)
        cls.name = name or cls.__name__
        if name:
            SCENARIOS[name] = cls

    @hides_engine
    def __init__(
        self,
        seed: int | None = None,
        compiled: bool = True,
        threads: int | None = None,
        **given: Any,
    ) -> None:
        seed = (
            secrets.randbelow(10**9)
            if seed is None
            else check_number("seed", seed, int, 0, LARGEST_INT)
        )
        compiled = check_number("compiled", compiled, bool)
        cores = numba.config.NUMBA_DEFAULT_NUM_THREADS
        count = cores if threads is None else check_number("threads", threads, int, 1, 256)
        self._given = given | {"seed": seed, "compiled": compiled, "threads": threads}
        self._chosen = choose(self.parameters, given, self.name)
        width, height = check_size(self._chosen["size"])
        facts = {"width": width, "height": height, "seed": seed, "_stream": new_stream(seed, -1)}
        self._numbers, readable = make_numbers(self.parameters, self._chosen | facts)
        self._stage = Stage(self._numbers, self.wrapped, self.cells, count)
        self._stage.add_fields(self.fields())
        self._stage.add_crowds(self._all_behaviours(), readable)
        self._tick = Tick(self._stage, compiled, all_threads=threads is not None)
        self._history = History()
        self._busy = self._ruling = False  # in a tick; in its `update`
        self.wall_edits = 0
        self.agent_steps = 0  # turns that behaviours have taken
        warm_up.load_engine()
        self._own_rule(self.setup)
        self._history.record(0, self.measures())

    def _all_behaviours(self) -> dict[type[Agent], list[Any]]:
        kinds = self.kinds if isinstance(self.kinds, tuple | list) else [self.kinds]
        chosen = self.behaviours()
        for kind in [*kinds, *chosen]:
            if not (isinstance(kind, type) and issubclass(kind, Agent) and kind in kinds):
                raise TypeError(
                    f"{kind!r} must be a class that builds on `Agent`, listed in `kinds`."
                )
        lists = {kind: chosen.get(kind, kind) for kind in kinds}
        return {
            kind: list(x) if isinstance(x, list | tuple) and x else [x] for kind, x in lists.items()
        }

    def _own_rule(self, rule: Callable[[], None]) -> None:
        repeatable = contextlib.nullcontext() if is_built_in(rule) else None
        with repeatable or seeded_modules(self.seed, self.tick, -1 - self._busy):
            rule()
        self._stage.write_back()

    def _change(self, name: str, value: Any) -> None:
        """Set a parameter, unless the fields would make no sense with it."""
        before = getattr(self._numbers, name)
        object.__setattr__(self._numbers, name, value)
        try:
            fields = list(self.fields().values())
            if [field.layers for field in fields] != [old.shape[0] for old in self._stage.fields]:
                raise AttributeError(f"`{name}` is fixed once the world is made. Make a new world.")
        except BaseException:
            object.__setattr__(self._numbers, name, before)
            raise
        for layers, field in zip(self._stage.fields, fields, strict=True):
            layers.follow(field)
        self._given[name] = value

    # Running

    @hides_engine
    def step(self, wait: bool = True) -> None:
        """Play one tick. With `wait=False`, never wait for the compiler."""
        self._play(1, wait)

    @hides_engine
    def run(self, ticks: int) -> None:
        """Play many ticks, or until the world is over. A tick that fails leaves no trace."""
        self._play(check_number("ticks", ticks, int, 0), wait=True)

    def _play(self, ticks: int, wait: bool) -> None:
        self._refuse_in_tick("step or run")
        tick, crowds = self._tick, list(self._tick.settling)
        agents = sum(crowd.shelf.count for crowd in crowds)
        if wait:
            warm_up.compile_if_it_pays(tick.jobs, agents, ticks)
        with Interrupts() as interrupts:
            for _ in progress(range(ticks), "Running"):
                if self.finished():
                    break
                self._play_one(interrupts)
                self.agent_steps += agents
                agents = sum([crowd.shelf.count for crowd in crowds])
                self._history.record(self._numbers.tick, self.measures())
                interrupts.release()

    def _play_one(self, interrupts: Interrupts) -> None:
        tick = self._tick
        tick.begin()
        try:
            self._busy = True
            tick.play()
            if type(self).update is not Simulation.update:
                self._ruling = True
                self._own_rule(self.update)
            interrupts.release()
            interrupts.held = True
        except BaseException:
            interrupts.held = True
            tick.discard()
            raise
        finally:
            self._busy = self._ruling = False
        tick.commit()

    def _refuse_in_tick(self, action: str) -> None:
        if self._busy:
            raise RuntimeError(f"The world is in the middle of a tick, so it cannot {action} now.")

    @hides_engine
    def compile(self) -> None:
        """Wait until everything that can run as native code does."""
        self._refuse_in_tick("compile")
        warm_up.compile_all(self._tick.jobs)

    @property
    def engine(self) -> Report:
        """Which behaviours run compiled, and for each of the others the line that prevents it."""
        self.compile()
        return Report(self._tick.jobs)

    @hides_engine
    def restarted(self, name: str | None = None) -> Simulation:
        """A new world with the same seed and parameters, or another scenario with these behaviours."""
        if name is None or name == self.name:
            return type(self)(**self._given)
        other = scenario_class(name)
        kept = {key: self._given[key] for key in ("seed", "compiled", "threads")}
        for key, value in self._given.items():
            if key in other.parameters and callable(value):
                kept[key] = value
        return other(**kept)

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
    def over(self) -> bool:
        return bool(self.finished())

    @property
    def latest(self) -> dict[str, float]:
        """The measures after the last tick."""
        return dict(self._history.latest)

    @property
    def walls(self) -> NDArray[np.bool_]:
        """For each cell [y, x], whether it is a wall."""
        walls = self._stage.walls
        cells = np.False_ if walls is NO_WALLS else walls.view(np.bool_)
        return np.broadcast_to(cells, (self.height, self.width))

    @hides_engine
    def count(self, kind: type[Agent]) -> int:
        sought = self._stage.sought[kind]
        return int(sought.crowd.shelf.count if sought.ruled else len(sought.rows()))

    @hides_engine
    def column(self, kind: type[Agent], name: str) -> NDArray[Any]:
        """One number field of all agents of a kind, in no special order, until the next tick."""
        column: NDArray[Any] = self._stage.kinds[kind].crowd.public_column(name)
        return column

    @hides_engine
    def agents(self, kind: type[AgentT]) -> list[AgentT]:
        """The agents of a kind, by id. The world's `update` may change them, as any rule may."""
        sought = self._stage.sought[kind]
        rows = sought.rows().tolist()
        if not self._ruling:
            return [sought.crowd.seen[row] for row in rows]
        return [agent for agent in map(sought.crowd.lend, rows) if agent.alive]

    @hides_engine
    def field(self, name: str) -> NDArray[np.float32]:
        """The values [layer, y, x] of a field, until the next tick."""
        layers = self._stage.fields[self._stage.field_numbers[name]]
        values = (layers.next if self._ruling else layers.now).values.reshape(layers.shape)
        values.flags.writeable = False
        return values

    # Changing: in `setup`, in `update`, or between ticks

    def random(self, low: float = 0, high: float = 1) -> float:
        """A number from `low` up to `high`, from the world's own stream."""
        return draw_for_world(self._numbers, low, high)

    @hides_engine
    def add(
        self, kind: type[AgentT], count: int = 1, behaviour: int = 0, **values: Any
    ) -> AgentT | None:
        """Add agents, and give the last one. Without `x`, `y` or `heading`, those are random.

        A number field takes one value for all, or a list with one for each.
        """
        self._refuse_in_behaviour("add agents")
        crowd = self._stage.kinds[kind].crowd
        with Interrupts() as interrupts:
            interrupts.held = True
            rows = arrivals.add(self._stage, crowd, count, behaviour, values)
            last: AgentT | None = crowd.copy_of(rows[-1]) if len(rows) else None
            if not self._busy:
                crowd.copy_to_live()
                self._stage.commit(crowd, ticks=0)
                crowd.resize_nursery(16)
        return last

    @hides_engine
    def fill(self, name: str, values: Any) -> None:
        """Set a field to one number, or to an array [y, x] or [layer, y, x]."""
        self._refuse_in_behaviour("fill a field")
        layers = self._stage.fields[self._stage.field_numbers[name]]
        layers.fill(layers.next if self._ruling else layers.now, values)

    @hides_engine
    def build_wall(self, left: int, bottom: int, cells: Any) -> None:
        """Make walls where an array [y, x] is true, with its first cell at (left, bottom)."""
        self._refuse_in_tick("build walls")
        left, bottom = check_number("left", left, int), check_number("bottom", bottom, int)
        ys, xs = np.nonzero(np.atleast_2d(cells))
        xs, ys = xs + left, ys + bottom
        if self.wrapped:
            xs, ys = xs % self.width, ys % self.height
        inside = (xs >= 0) & (xs < self.width) & (ys >= 0) & (ys < self.height)
        self._stage.writable_walls()[ys[inside], xs[inside]] = 1
        self.wall_edits += 1

    def _refuse_in_behaviour(self, action: str) -> None:
        if not self._ruling:
            self._refuse_in_tick(action)

    def __repr__(self) -> str:
        return f"<world {self.name!r} with seed {self.seed}, at tick {self.tick}>"


Simulation.parameters = collect(Simulation)


def scenario_class(name: str) -> type[Simulation]:
    if not isinstance(name, str) or name not in SCENARIOS:
        raise ValueError(f"There is no scenario {name!r}{suggestion(name, SCENARIOS)}")
    return SCENARIOS[name]
