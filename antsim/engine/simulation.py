"""A world without its pictures and tables: how it is made, run, read and changed."""

from __future__ import annotations

import secrets
from collections.abc import Callable, Mapping
from typing import Any, NoReturn

import numba
import numpy as np
from numpy.typing import NDArray

from antsim.engine import arrivals, warm_up
from antsim.engine.agent import Agent, AgentT
from antsim.engine.checks import LARGEST_INT, check_number, check_size
from antsim.engine.diffusion import NO_WALLS
from antsim.engine.errors import closest, hides_engine, suggestion
from antsim.engine.history import History
from antsim.engine.interrupts import Interrupts
from antsim.engine.jobs import is_built_in
from antsim.engine.model import Model
from antsim.engine.parameters import PLANE, choose, make_numbers
from antsim.engine.progress import progress
from antsim.engine.randomness import draw_for_world, new_stream, seeded_modules
from antsim.engine.report import Report
from antsim.engine.stage import Stage
from antsim.engine.tick import Tick

SCENARIOS: dict[str, type[Simulation]] = {}


class Simulation(Model):
    def __init_subclass__(cls, name: str | None = None) -> None:
        super().__init_subclass__()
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
        seed = secrets.randbelow(10**9) if seed is None else seed
        seed = check_number("seed", seed, int, 0, LARGEST_INT)
        compiled = check_number("compiled", compiled, bool)
        cores = numba.config.NUMBA_DEFAULT_NUM_THREADS
        count = cores if threads is None else check_number("threads", threads, int, 1, 256)
        self._given: dict[str, Any] = dict(given, seed=seed, compiled=compiled, threads=threads)
        self._chosen = choose(self.parameters, given, self.name)
        width, height = check_size(self._chosen["size"])
        facts = {"width": width, "height": height, "seed": seed, "_stream": new_stream(seed, -1)}
        self._numbers, readable = make_numbers(self.parameters, self._chosen | facts)
        wrapped, cells = (check_number(name, getattr(self, name), bool) for name in PLANE)
        self._stage = Stage(self._numbers, wrapped, cells, count)
        self._stage.add_fields(self._all_fields())
        self._stage.add_crowds(self._all_behaviours(), readable)
        self._is_users = not is_built_in(type(self))
        update = None if type(self).update is Model.update else self._update
        self._tick = Tick(self._stage, update, compiled, all_threads=threads is not None)
        self._history = History()
        self.wall_edits = 0
        warm_up.load_engine()
        self._repeatably(self.setup, purpose=-1)
        self._record()
        self._check_headline(self.latest)

    @hides_engine
    def __setattr__(self, name: str, value: Any) -> None:
        is_new = not hasattr(type(self), name) and name not in vars(self)
        if is_new and self._is_at_rest() and (match := closest(name, self.parameters, 0.8)):
            raise AttributeError(f"This world has no `{name}`: did you mean `{match}`?")
        super().__setattr__(name, value)

    def __reduce__(self) -> NoReturn:
        raise TypeError("A world cannot be copied or pickled. `world.restarted()` makes it again.")

    def _is_at_rest(self) -> bool:
        """Set up, and between ticks."""
        return "_history" in vars(self) and bool(self._history.values) and not self._tick.playing

    def _repeatably(self, hook: Callable[[], Any], purpose: int) -> Any:
        """A user's world may use the `random` modules."""
        if not self._is_users:
            return hook()
        with seeded_modules(self.seed, self.tick, purpose):
            return hook()

    def _update(self) -> None:
        self._repeatably(self.update, purpose=-2)

    def measures(self) -> Mapping[str, float]:
        """Unless a world says otherwise, it counts its kinds."""
        return {kind.__name__.lower(): self.count(kind) for kind in self._stage.kinds}

    def _record(self) -> None:
        self._history.record(self._numbers.tick, self.measures())

    def _change(self, name: str, value: Any) -> None:
        """Set a parameter, unless the fields would make no sense with it."""
        before = getattr(self._numbers, name)
        object.__setattr__(self._numbers, name, value)
        try:
            self._stage.follow(self._all_fields())
        except BaseException:
            object.__setattr__(self._numbers, name, before)
            raise
        if self._is_at_rest():  # what the world does to itself is not part of its start
            self._given[name] = value

    # Running

    @hides_engine
    def step(self, *, wait: bool = True) -> None:
        """Play one tick. With `wait=False`, never wait for the compiler."""
        self._play(1, wait)

    @hides_engine
    def run(self, ticks: int) -> None:
        """Play many ticks, or until the world is over. A tick that fails leaves no trace."""
        self._play(check_number("ticks", ticks, int, 0), wait=True)

    def _play(self, ticks: int, wait: bool) -> None:
        self._refuse_in_tick("step or run")
        tick, stage = self._tick, self._stage
        stage.python_runs += 1
        if wait:
            warm_up.compile_if_it_pays(tick.jobs, tick.population(), ticks)
        if self._history.tick != self.tick:  # `measures` failed, or was stopped
            self._record()
        with Interrupts() as interrupts:
            for _ in progress(range(ticks), "Running"):
                if self.over:
                    break
                stage.python_runs += self._is_users
                try:
                    tick.play(interrupts)
                except BaseException:
                    stage.follow(self._all_fields())  # the parameters are rolled back too
                    raise
                interrupts.held = not self._is_users  # a user's `measures` may never end
                self._record()
                interrupts.release()

    def _refuse_in_tick(self, action: str) -> None:
        if self._tick.playing:
            raise RuntimeError(f"The world is in the middle of a tick, so it cannot {action} now.")

    @hides_engine
    def compile(self) -> None:
        """Wait until everything that can run as native code does."""
        self._refuse_in_tick("compile")
        self._stage.python_runs += 1
        warm_up.compile_all(self._tick.jobs)

    @property
    def engine(self) -> Report:
        """Which behaviours run compiled, and for each of the others the line that prevents it."""
        self.compile()
        return Report(self._tick.jobs)

    @hides_engine
    def restarted(self, name: str | None = None) -> Simulation:
        """This world from its start, or another scenario with this seed and these behaviours."""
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
    def agent_steps(self) -> int:
        """How many turns the behaviours have taken."""
        return self._tick.turns

    @property
    def over(self) -> bool:
        return type(self).finished is not Model.finished and bool(
            self._repeatably(self.finished, -3)
        )

    @property
    def latest(self) -> dict[str, float]:
        """The measures after the last tick."""
        return dict(self._history.latest)

    @property
    def walls(self) -> NDArray[np.bool_]:
        """For each cell [y, x], whether it is a wall."""
        walls = self._stage.walls
        cells = np.False_ if walls is NO_WALLS else walls.view(np.bool_).reshape(self.height, -1)
        return np.broadcast_to(cells, (self.height, self.width))

    @hides_engine
    def count(self, kind: type[Agent]) -> int:
        sought = self._stage.sought[kind]
        return int(sought.crowd.shelf.count if sought.ruled else len(sought.rows()))

    @hides_engine
    def column(self, kind: type[Agent], name: str) -> NDArray[Any]:
        """One number field of all agents of a kind, in no special order, until the next tick."""
        sought = self._stage.sought[kind]
        column: NDArray[Any] = sought.crowd.public_column(name)
        return column if sought.ruled else column[sought.rows()]

    @hides_engine
    def agents(self, kind: type[AgentT]) -> list[AgentT]:
        """The agents of a kind, by id. The world's `update` may change them, as any rule may."""
        sought = self._stage.sought[kind]
        rows = sought.rows().tolist()
        if not self._tick.ruling:
            return [sought.crowd.seen[row] for row in rows]
        return [agent for agent in map(sought.crowd.lend, rows) if agent.alive]

    @hides_engine
    def field(self, name: str) -> NDArray[np.float32]:
        """The values [layer, y, x] of a field, until the next tick."""
        layers = self._stage.fields[self._stage.field_numbers[name]]
        values = (layers.next if self._tick.ruling else layers.now).values.reshape(layers.shape)
        values.flags.writeable = False
        return values

    # Changing: in `setup`, in `update`, or between ticks

    def random(self, low: float = 0, high: float = 1) -> float:
        """A number from `low` up to `high`, from the world's own stream."""
        return draw_for_world(self._numbers, low, high)

    def check_room(self, kind: type[Agent], count: int) -> None:
        """Refuse more agents than would fit in memory, before any work is spent on them."""
        self._stage.kinds[kind].crowd.check_room(count)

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
            if not self._tick.playing:
                crowd.copy_to_live()
                self._stage.commit(crowd, ticks=0)
                crowd.resize_nursery(16)
        if self._is_at_rest():
            self._record()
        return last

    @hides_engine
    def fill(self, name: str, values: Any) -> None:
        """Set a field to one number, or to an array [y, x] or [layer, y, x]."""
        self._refuse_in_behaviour("fill a field")
        layers = self._stage.fields[self._stage.field_numbers[name]]
        layers.fill(layers.next if self._tick.ruling else layers.now, values)

    @hides_engine
    def build_wall(self, left: int, bottom: int, cells: Any) -> None:
        """Make walls where an array [y, x] is true, with its first cell at (left, bottom)."""
        self._refuse_in_tick("build walls")
        left, bottom = check_number("left", left, int), check_number("bottom", bottom, int)
        if np.ndim(cells) != 2 or np.asarray(cells).dtype.kind not in "biuf":
            raise ValueError("`cells` must be rows of true and false, such as `np.ones((2, 30))`.")
        ys, xs = np.nonzero(cells)
        xs, ys = xs + left, ys + bottom
        if self.wrapped:
            xs, ys = xs % self.width, ys % self.height
        inside = (xs >= 0) & (xs < self.width) & (ys >= 0) & (ys < self.height)
        self._stage.writable_walls()[ys[inside], xs[inside]] = 1
        self.wall_edits += 1

    def _refuse_in_behaviour(self, action: str) -> None:
        if not self._tick.ruling:
            self._refuse_in_tick(action)

    def __repr__(self) -> str:
        return f"<world {self.name!r} with seed {self.seed}, at tick {self.tick}>"


def scenario_class(name: str) -> type[Simulation]:
    if not isinstance(name, str) or name not in SCENARIOS:
        raise ValueError(f"There is no scenario {name!r}{suggestion(name, SCENARIOS)}")
    return SCENARIOS[name]
