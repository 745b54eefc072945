"""The machinery behind one world: it sets the world up, plays its ticks and records them."""

from __future__ import annotations

import secrets
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from functools import partial
from time import perf_counter
from typing import Any

from antsim.compiler.backend.machine import usual_threads
from antsim.engine.controls import Control
from antsim.engine.declarations.worlds import behaviours_of, check_declarations, fields_of, space_of
from antsim.engine.lowlevel.randomness import LOAN, RANDOM_MODULES_LOCK, new_stream
from antsim.engine.model import Model
from antsim.engine.observer import Result
from antsim.engine.parameters import choose
from antsim.engine.recording import tables
from antsim.engine.recording.history import History
from antsim.engine.recording.readings import check_readings
from antsim.engine.recording.space_time import SpaceTime
from antsim.engine.runtime import warm_up
from antsim.engine.runtime.code_reuse import CodeReuse
from antsim.engine.runtime.jobs import users_python
from antsim.engine.runtime.seeding import only_calculates
from antsim.engine.space.plane import Box
from antsim.engine.storage.world_numbers import make_numbers
from antsim.engine.storage.world_state import WorldState
from antsim.engine.tick import Tick
from antsim.support import interrupts
from antsim.support.authors import is_built_in
from antsim.support.interrupts import interruptible, protected
from antsim.support.locks import FairLock
from antsim.support.originals import ORIGINALS
from antsim.support.progress import progress
from antsim.support.validation import LARGEST_INT, check_number, check_size

MOST_THREADS = 256
SPARE_FRAMES = 25  # of Python's stack; more than a commit needs
# Each hook gets other numbers from `random`. Behaviours and rules count upwards from 0.
SETUP, UPDATE, FINISHED, CONTROLS = -1, -2, -3, -4
MEASURES = 2**31


class Simulation:
    """Joins what a `model` declares to its `state` in memory, its `tick` and its `history`."""

    state: WorldState  # these two exist from `start` on
    tick: Tick

    def __init__(
        self,
        model: Model,
        seed: int | None,
        compiled: bool,
        threads: int | None,
        given: dict[str, Any],
    ) -> None:
        seed = secrets.randbelow(10**9) if seed is None else seed
        seed = check_number("seed", seed, int, 0, LARGEST_INT)
        compiled = check_number("compiled", compiled, bool)
        count = usual_threads() if threads is None else threads
        count = check_number("threads", count, int, 1, MOST_THREADS)
        self.model, self.lock, self.history = model, FairLock("this world"), History()
        self.given: dict[str, Any] = dict(given, seed=seed, compiled=compiled, threads=threads)
        self.chosen = choose(model.parameters, given, model.name)  # with the defaults filled in
        self.changed: dict[str, Any] = {}  # the parameters that were set later on
        self.control_uses = self.ticks_played = 0
        width, height = check_size(self.chosen["size"])
        facts = {"width": width, "height": height, "seed": seed, "_stream": new_stream(seed, -1)}
        self.numbers, self.readable = make_numbers(model.parameters, self.chosen | facts)
        self.threads = count
        self.space_time = SpaceTime() if height == 1 < width else None

    def start(self) -> None:
        """Set the world up. `__init__` cannot, since the hooks need a finished `Simulation`."""
        self.build()
        with self.state.changing():
            self.call_users(self.model.setup, SETUP)
        self.record()
        check_declarations(self.model, self.history.latest)
        check_readings(self.model, self.state)

    def build(self, behaviours: Any = None) -> None:
        """Make the empty world, for `setup` to fill or for a saved state."""
        model = self.model
        space = space_of(model)
        warm_up.load_engine()
        self.state = WorldState(self.numbers, space, self.threads, self.lock)
        self.state.journal.world_attributes = vars(model)
        self.state.add_fields(fields_of(model))
        self.state.add_stores(behaviours or behaviours_of(model), self.readable)
        self.make_tick()

    def make_tick(self) -> None:
        self.is_users = type(self.model) not in ORIGINALS.namespaces or bool(ORIGINALS.changes())
        self.seeds_measures = self.is_users and not only_calculates(
            self.model.measures, self.model, self.state.kinds
        )
        has_rule = type(self.model).update is not Model.update
        rule = self.update_world if has_rule else None
        all_threads = self.given["threads"] is not None
        self.tick = Tick(self.state, rule, self.given["compiled"], all_threads)
        # A built-in behaviour may call a method of a user's class, or a function that it was sent.
        layouts = [store.layout for store in self.state.stores]
        is_mixed = not all(is_built_in(one) for layout in layouts for one in layout.behaviours)
        reuse, self.has_looked_for_code = CodeReuse(self.state), False
        for job in self.tick.jobs:
            job.reuse = reuse
            is_turn = job in self.tick.deciding or job in self.tick.in_order
            job.may_call_users |= self.is_users or (is_mixed and is_turn)

    # Running

    @protected
    def play(self, ticks: int, wait: bool) -> None:
        """Play some ticks. With `wait`, wait for the compiler whenever that saves time."""
        self.refuse_in_tick("step or run")
        if self.state.context.in_rules:
            raise RuntimeError("A world cannot run during its own `setup`, or in one of its tools.")
        check_stack()
        self.state.journal.check_whole()
        self.before_ticks(ticks)
        with LOAN.for_a_run():
            self.play_ticks(ticks, wait)

    def play_ticks(self, ticks: int, wait: bool) -> None:
        can_end = type(self.model).finished is not Model.finished
        for played in progress(range(ticks), "Running"):
            is_wanted = len(self.lock.queue) > 1
            may_wait = wait and (played % 64 == 0 or played in (1, 4, 16))  # agents may multiply
            if is_wanted or may_wait or len(RANDOM_MODULES_LOCK.queue) > 1:
                LOAN.hand_back()
            if played and is_wanted and self.lock.give_way():  # anything may have changed
                self.before_ticks(ticks - played)
            if can_end and self.is_over():
                break
            if may_wait:
                # A world that can end is taken to be half way there.
                left = min(ticks - played, played + 1) if can_end else ticks - played
                self.tick.invalidator.refresh()
                warm_up.compile_if_it_pays(self.tick.jobs, left, played, self.ticks_played - played)
            if self.history.tracks:  # a world that can end may not need all of its ticks
                self.history.check_room(1 if can_end else ticks - played, self.state.queries)
            self.play_tick()
            self.ticks_played += 1
            interrupts.check()

    def before_ticks(self, ticks: int) -> None:
        self.state.python_runs += 1
        if not self.has_looked_for_code:
            self.has_looked_for_code = True
            for job in self.tick.jobs:
                job.reuse_code()
        if self.history.is_stale or self.history.tick != self.numbers.tick:  # `measures` failed
            self.record()
        if ticks:
            self.state.observer.before_ticks()

    def play_tick(self) -> None:
        if self.state.is_unsorted:
            self.state.sort_added()
        if self.space_time:
            self.space_time.record(self.model, self.state)
        began = perf_counter()
        try:
            self.tick.play()
        except BaseException as error:
            self.state.follow(fields_of(self.model))  # the parameters are rolled back too
            if self.state.journal.lost:
                error.add_note(self.state.journal.refusal())
            raise
        try:
            self.record()
        except KeyboardInterrupt:  # in a user's `measures`; the next reader adds the row
            self.history.is_stale = True
            raise
        self.state.observer.after_tick(perf_counter() - began)

    def update_world(self) -> None:
        if self.is_users:  # a built-in world's `update` neither fails nor can be stopped
            self.state.journal.back_up_world(type(self.model).__name__)
        self.call_seeded(self.model.update, UPDATE)

    def is_over(self) -> bool:
        can_end = type(self.model).finished is not Model.finished
        return can_end and bool(self.ask(lambda: self.call_seeded(self.model.finished, FINISHED)))

    @protected
    def compile(self) -> None:
        self.refuse_in_tick("compile")
        self.state.python_runs += 1
        warm_up.compile_all(self.tick.jobs)

    def awaits_compiler(self) -> bool:
        """Whether a tick in plain Python would now only get in the compiler's way."""
        return warm_up.is_compiling_for_many(self.tick.jobs, self.tick.population())

    # Calling the model's hooks

    def call_seeded(self, hook: Callable[[], Result], purpose: int) -> Result:
        """Call a hook with the `random` modules seeded. Built-in worlds skip that, for speed."""
        return self.call_users(hook, purpose) if self.is_users else hook()

    @protected
    def call_users(self, hook: Callable[[], Result], purpose: int) -> Result:
        self.state.python_runs += 1
        with users_python(self.numbers.seed, self.numbers.tick, purpose):
            return interruptible(hook)

    def ask(self, hook: Callable[[], Result]) -> Result:
        """Call a hook that only looks, such as `measures` or `legend`."""
        return self.state.observer.call_hook(hook)

    def record(self) -> None:
        hook = self.model.measures
        measures = self.ask(
            partial(self.call_users, hook, MEASURES) if self.seeds_measures else hook
        )
        if self.history.tracks:
            self.history.record_tracks(self.numbers.tick, self.state.queries)
        self.history.record(self.numbers.tick, measures)

    def fresh_history(self) -> History:
        if self.history.is_stale:
            self.record()
        return self.history

    def recorded(self, most: int | None = None) -> dict[str, Any]:
        """The history as NumPy columns, thinned evenly to about `most` rows."""
        return self.lock.call(lambda: self.fresh_history().columns(most))

    def sayings(self, box: Box | None = None, most: int = 100) -> list[tables.Saying]:
        """(x, y, text) of some who are speaking, inside the box (left, bottom, right, top)."""
        box = box or (0, 0, self.state.width, self.state.height)
        return tables.sayings(self.state.stores, box, most)

    def use(self, control: Control, places: Sequence[tuple[float, ...]]) -> None:
        """Call a tool once for each place. For a button, the one place is `()`."""
        method = getattr(self.model, control.name)
        self.control_uses += 1  # so that each press draws new `random` numbers
        with self.changing("use a tool"):
            self.call_users(lambda: [method(*at) for at in places], CONTROLS - self.control_uses)

    # Changing

    def is_at_rest(self) -> bool:
        """Whether it is set up, and between ticks."""
        return bool(self.history.values) and not self.tick.playing

    def before_change(self) -> None:
        if self.is_at_rest():
            self.state.observer.before_change()
            self.history.is_stale = True

    @protected
    def set_parameter(self, name: str, value: Any) -> None:
        """Change a parameter. It keeps its old value if the fields refuse the new one."""
        self.before_change()
        before = getattr(self.numbers, name)
        object.__setattr__(self.numbers, name, value)
        try:
            self.state.follow(fields_of(self.model))
        except BaseException:
            object.__setattr__(self.numbers, name, before)
            raise
        if self.is_at_rest():  # what the world does to itself is not part of its start
            self.changed[name] = value

    def changing(self, action: str, appends: bool = False) -> AbstractContextManager[None]:
        self.refuse_in_behaviour(action)
        self.before_change()
        check_stack()
        return self.state.changing(appends)

    def paint_walls(self, left: int, bottom: int, cells: Any, is_wall: bool) -> None:
        self.refuse_in_behaviour("change walls")
        self.before_change()
        if self.tick.ruling:
            self.tick.keep_walls()
        self.state.walls.paint(left, bottom, cells, is_wall)

    def refuse_in_tick(self, action: str) -> None:
        if self.tick.playing:
            raise RuntimeError(f"The world is in the middle of a tick, so it cannot {action} now.")

    def refuse_in_behaviour(self, action: str) -> None:
        if not self.tick.ruling:
            self.refuse_in_tick(action)


def check_stack(frames: int = SPARE_FRAMES) -> None:
    """Raise a `RecursionError` now, and not later while the agents are being moved."""
    if frames:
        check_stack(frames - 1)
