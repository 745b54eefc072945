"""A world without its pictures and tables: how it is made and run."""

from __future__ import annotations

import secrets
from collections.abc import Callable, Mapping, Sequence
from time import perf_counter
from typing import Any, NoReturn

import numba

from antsim.engine.contents import Contents, check_stack, public
from antsim.engine.controls import Chart, Control
from antsim.engine.errors import closest, hides_engine, suggestion
from antsim.engine.history import History
from antsim.engine.model import Model
from antsim.engine.parameters import PLANE, choose, make_numbers
from antsim.engine.randomness import new_stream
from antsim.engine.runtime import warm_up
from antsim.engine.runtime.jobs import is_built_in, users_python
from antsim.engine.runtime.report import Report
from antsim.engine.storage.world_state import WorldState
from antsim.engine.tick import Tick
from antsim.engine.validation import LARGEST_INT, check_number, check_size
from antsim.support import interrupts
from antsim.support.interrupts import interruptible, protected
from antsim.support.locks import FairLock
from antsim.support.progress import progress

SCENARIOS: dict[str, type[Simulation]] = {}
MOST_HEADLINES = 4  # of a world that names none


class Simulation(Contents):
    _uses = 0  # of tools and buttons

    def __init_subclass__(cls, name: str | None = None) -> None:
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
        **given: Any,
    ) -> None:
        vars(self)["_lock"] = FairLock("this world")
        seed = secrets.randbelow(10**9) if seed is None else seed
        seed = check_number("seed", seed, int, 0, LARGEST_INT)
        compiled = check_number("compiled", compiled, bool)
        cores = numba.config.NUMBA_DEFAULT_NUM_THREADS
        count = cores if threads is None else check_number("threads", threads, int, 1, 256)
        self._given: dict[str, Any] = dict(given, seed=seed, compiled=compiled, threads=threads)
        self._turned: dict[str, Any] = {}  # parameters that were set later on
        self._chosen = choose(self.parameters, given, self.name)
        width, height = check_size(self._chosen["size"])
        facts = {"width": width, "height": height, "seed": seed, "_stream": new_stream(seed, -1)}
        self._numbers, readable = make_numbers(self.parameters, self._chosen | facts)
        wrapped, cells = (check_number(name, getattr(self, name), bool) for name in PLANE)
        warm_up.load_engine()
        self._world_state = WorldState(self._numbers, wrapped, cells, count, self._lock)
        self._world_state.add_fields(self._all_fields())
        self._world_state.add_stores(self._all_behaviours(), readable)
        self._make_tick()
        self._history = History()
        self._repeatably(lambda: interruptible(self.setup), purpose=-1)
        self._record()
        self._check_declarations(self.latest)

    def _make_tick(self) -> None:
        self._is_users = not is_built_in(type(self))
        update = None if type(self).update is Model.update else self._update
        all_threads = self._given["threads"] is not None
        self._tick = Tick(self._world_state, update, self._given["compiled"], all_threads)

    @public
    def __setattr__(self, name: str, value: Any) -> None:
        is_new = not hasattr(type(self), name) and name not in vars(self)
        if is_new and self._is_at_rest() and (match := closest(name, self.parameters, 0.8)):
            raise AttributeError(f"This world has no `{name}`: did you mean `{match}`?")
        if name != "_timeline" and name not in self.parameters:  # those are checked first
            self._before_change()
        super().__setattr__(name, value)

    def __reduce__(self) -> NoReturn:
        raise TypeError("A world cannot be copied or pickled. `world.restarted()` makes it again.")

    def _repeatably(self, hook: Callable[[], Any], purpose: int) -> Any:
        """A user's world may use the `random` modules."""
        return self._call_seeded(hook, purpose) if self._is_users else hook()

    @protected
    def _call_seeded(self, hook: Callable[[], Any], purpose: int) -> Any:
        with users_python(self.seed, self.tick, purpose):
            return interruptible(hook)

    def _update(self) -> None:
        self._repeatably(self.update, purpose=-2)

    @public
    def measures(self) -> Mapping[str, float]:
        """Unless a world says otherwise, it counts its kinds."""
        return {kind.__name__.lower(): self.count(kind) for kind in self._world_state.kinds}

    @protected
    def _change(self, name: str, value: Any) -> None:
        """Set a parameter, unless the fields would make no sense with it."""
        self._before_change()
        before = getattr(self._numbers, name)
        object.__setattr__(self._numbers, name, value)
        try:
            self._world_state.follow(self._all_fields())
        except BaseException:
            object.__setattr__(self._numbers, name, before)
            raise
        if self._is_at_rest():  # what the world does to itself is not part of its start
            self._turned[name] = value

    # Running

    @public
    def step(self, *, wait: bool = True) -> None:
        """Play one tick. With `wait=False`, never wait for the compiler."""
        self._play(1, wait)

    @public
    def run(self, ticks: int) -> None:
        """Play many ticks, or until the world is over. A tick that fails leaves no trace."""
        self._play(check_number("ticks", ticks, int, 0), wait=True)

    @protected
    def _play(self, ticks: int, wait: bool) -> None:
        self._refuse_in_tick("step or run")
        check_stack()
        self._before_ticks(ticks, wait)
        can_end = type(self).finished is not Model.finished
        for played in progress(range(ticks), "Running"):
            if played and self._lock.give_way():  # another thread may have changed anything
                self._before_ticks(ticks - played, wait)
            if can_end and self.over:
                break
            if wait and played % 64 == 63:  # the population may have boomed
                warm_up.compile_if_it_pays(self._tick.jobs, self._tick.population(), ticks - played)
            self._play_tick()
            interrupts.check()

    def _before_ticks(self, ticks: int, wait: bool) -> None:
        self._world_state.python_runs += 1
        if wait:
            warm_up.compile_if_it_pays(self._tick.jobs, self._tick.population(), ticks)
        if self._history.is_stale or self._history.tick != self.tick:  # `measures` may have failed
            self._record()
        if self._timeline and ticks:
            self._timeline.before_ticks()

    def _play_tick(self) -> None:
        self._world_state.python_runs += self._is_users
        began = perf_counter()
        try:
            self._tick.play()
        except BaseException:
            self._world_state.follow(self._all_fields())  # the parameters are rolled back too
            raise
        try:
            self._record()
        except KeyboardInterrupt:  # in a user's `measures`; the next reader adds the row
            self._history.is_stale = True
            raise
        if self._timeline:
            self._timeline.after_tick(perf_counter() - began)

    @public
    @protected
    def compile(self) -> None:
        """Wait until everything that can run as native code does."""
        self._refuse_in_tick("compile")
        self._world_state.python_runs += 1
        warm_up.compile_all(self._tick.jobs)

    def _awaits_compiler(self) -> bool:
        """Whether a tick in plain Python would now only get in the compiler's way."""
        return warm_up.is_compiling_for_many(self._tick.jobs, self._tick.population())

    @property
    @public
    def engine(self) -> Report:
        """Which behaviours run compiled, and for each of the others the line that prevents it."""
        self.compile()
        return Report(self._tick.jobs)

    @public
    def restarted(self, name: str | None = None, /, **changes: Any) -> Simulation:
        """This world from its start, with any parameters changed: `restarted(ants=500)`.

        With a name, that scenario with this seed and these behaviours.
        """
        if name is None or name == self.name:
            return type(self)(**self._given | self._turned | changes)
        other = scenario_class(name)
        kept = {key: self._given[key] for key in ("seed", "compiled", "threads")}
        for key, value in self._given.items():
            if key in other.parameters and callable(value):
                kept[key] = value
        return other(**kept | changes)

    @property
    @public
    def over(self) -> bool:
        return type(self).finished is not Model.finished and bool(
            self._ask(lambda: self._repeatably(self.finished, -3))
        )

    def _use(self, control: Control, places: Sequence[tuple[float, ...]]) -> None:
        """Call a tool for each of some places, or a button for one that is empty."""
        method = getattr(self, control.name)
        self._uses += 1  # or a button would draw the same `random` numbers at each press
        self._repeatably(lambda: [method(*place) for place in places], purpose=-4 - self._uses)

    def all_charts(self) -> Sequence[Chart]:
        """The declared charts, or else one for each headline measure."""
        return self.charts or [Chart(name) for name in self.all_headlines()]

    def all_headlines(self) -> Sequence[str]:
        return self.headline or list(self._history.latest)[:MOST_HEADLINES]

    def __repr__(self) -> str:
        return f"<world {self.name!r} with seed {self.seed}, at tick {self.tick}>"


def scenario_class(name: str) -> type[Simulation]:
    if not isinstance(name, str) or name not in SCENARIOS:
        raise ValueError(f"There is no scenario {name!r}{suggestion(name, SCENARIOS)}")
    return SCENARIOS[name]
