"""One source, two speeds: a job runs a behaviour or rule as plain Python or as native code."""

import contextlib
import random
from collections import Counter
from collections.abc import Iterable, Iterator
from concurrent.futures import Future
from ctypes import addressof
from functools import cached_property
from sys import getrefcount
from time import thread_time
from typing import Any
from weakref import getweakrefcount

import numpy as np

from antsim.compiler.backend.background import wait_for
from antsim.compiler.backend.units import Native, Unit
from antsim.compiler.frontend.program import Program, declared_parameters
from antsim.compiler.library.twister import Twister
from antsim.compiler.native_functions import COMPILER_LOCK, LAZY_FUNCTIONS
from antsim.compiler.records import change_class, pointer_to
from antsim.compiler.values import NotCompilable
from antsim.engine.declarations.kinds import Request
from antsim.engine.lowlevel.randomness import continuing, seed_for, seeded_modules
from antsim.engine.observer import TurnTracer
from antsim.engine.runtime import loops
from antsim.engine.runtime.code_reuse import (
    CodeReuse,
    JobHistory,
    Signature,
    history_of,
    identity_of,
)
from antsim.engine.scheduling.scheduler import ScheduledTask
from antsim.engine.space.diffusion import double_loop
from antsim.engine.storage.agent_store import AgentStore
from antsim.engine.storage.layout import Variant
from antsim.engine.storage.row_copies import fetch, put_back
from antsim.engine.storage.world_state import WorldState
from antsim.engine.verbs.requests import first_target, other_targets
from antsim.support.authors import is_built_in
from antsim.support.interrupts import interruptible
from antsim.support.output_limits import limited_in_notebook

CALLS_BEFORE_COMPILING = 5_000  # in plain Python, in any world; it then starts in the background
SECONDS_A_CALL = 2e-6  # in plain Python, until a tick has been timed
AGENTS_FOR_A_THREAD = 32
# A repeated call costs as much as so many in plain Python, or so many if `random` is handed over.
BAIL_COST, SERIAL_BAIL_COST = 6, 50
TRIAL_TICKS = 25  # native code that loses time for so long is put aside for a while


class Job(ScheduledTask):
    is_rule = can_stop = True
    reuse: CodeReuse  # the simulation gives it one

    def __init__(
        self, state: WorldState, store: AgentStore, function: Any, loop: Any, detail: int = 0
    ):
        super().__init__(store.agent_array, "count", detail=detail)
        self.state, self.store, self.function, self.loop = state, store, function, loop
        self.is_users = not is_built_in(function)
        self.may_call_users = self.is_users
        self.detail = detail  # the loop's third argument
        self.number = 0  # its place in the tick
        self.may_compile = True
        self.row: int | None = None  # whose turn it is, in plain Python
        self.changes = self.checked_after = 0
        self.python_seconds = self.python_ticks = 0.0  # of late: the older ticks count for less
        self.bails = self.bails_before = self.calls = self.ticks = 0  # the others are of one trial
        self.bails_by_line: Counter[tuple[str, int]] = Counter()
        self.twister, self.is_only_traced = Twister(), False
        self.forget()

    def forget(self) -> None:
        self._program: Program | None = None
        self.problem: NotCompilable | None = None
        self.future: Future[Native] | None = None
        self.step.loop, self.changed_at = 0, self.state.numbers.tick

    def role(self) -> Signature:
        """What tells it from other jobs with the same function and kind."""
        return ()

    @cached_property
    def signature(self) -> Signature:
        kind = self.reuse.kinds[self.store.layout]
        return type(self), identity_of(self.function), self.role(), kind, self.reuse.world

    @cached_property
    def history(self) -> JobHistory:
        return history_of(hash(self.signature))

    @property
    def setbacks(self) -> int:
        """How often translating it has been in vain. Each try comes later than the one before."""
        return self.changes + min(self.history.misses, 4)

    def reuse_code(self) -> None:
        """Take the code that was made for another world, if it fits."""
        if self.may_compile and not self.program and (code := self.history.code):
            if program := self.reuse.fitted(self.signature, code):
                self.program, self.future, self.history.misses = program, code.future, 0
                self.checked_after = self.state.python_runs
                self.refresh()
            else:
                self.history.code = None
                self.history.misses += not self.changes

    @property
    def program(self) -> Program | None:
        return self._program

    @program.setter
    def program(self, program: Program | None) -> None:
        self._program = program
        if program and (program.is_serial or program.after_call):
            self.state.jobs_to_prepare.add(self)
            if self.state.journal.is_open:  # it may still run in this tick
                self.prepare()

    @property
    def native(self) -> bool:
        return self.step.loop != 0

    def refresh(self) -> None:
        """Drop code that a changed global has outdated, and pick up code that has become ready."""
        if self.checked_after != self.state.python_runs:
            if self.program and not self.program.assumptions.still_hold():
                self.changes, self.history.calls = self.changes + 1, 0
                self.forget()
            self.checked_after = self.state.python_runs
        if self.future and self.future.done():
            future, self.future = self.future, None
            if future.exception():
                self.problem = NotCompilable(f"Numba could not compile it ({future.exception()})")
            else:
                self.step.loop = future.result().address

    @property
    def is_serial(self) -> bool:
        return bool(self.program and not self.problem and self.program.is_serial)

    def prepare(self) -> None:
        """Get translated code ready for a tick."""
        if self.bails > self.bails_before:
            self.judge_bails()
        if self.is_serial:
            numbers, tracer = self.state.numbers, self.state.observer.tracer
            self.twister.take_over(random.Random(seed_for(numbers.seed, numbers.tick, self.number)))
            self.twister.traced = tracer.id if tracer else -1
            self.step.generator = addressof(self.twister)

    def judge_bails(self) -> None:
        self.ticks, self.calls = self.ticks + 1, self.calls + self.store.agent_array.count
        if self.ticks >= TRIAL_TICKS and self.calls > CALLS_BEFORE_COMPILING:
            cost = SERIAL_BAIL_COST if self.is_serial else BAIL_COST
            if (self.bails - self.bails_before) * cost > self.calls:
                self.changes, self.history.calls = self.changes + 1, 0
                self.forget()
            self.bails_before, self.calls, self.ticks = self.bails, 0, 0

    def translate(self, program: Program) -> Unit:
        return program.translate(self.loop, declared_parameters(self.loop), self.is_rule)

    def start_compiling(self, is_awaited: bool = False) -> None:
        self.refresh()
        self.reuse_code()
        if self.program or not self.may_compile:
            return
        if not is_awaited:
            start_lazy_code()
        program = Program()
        try:
            with COMPILER_LOCK.held():
                self.future = self.translate(program).as_loop()
        except NotCompilable as problem:
            self.problem = problem.with_traceback(None)
        except RecursionError:
            self.problem = NotCompilable("it is nested too deeply")
        self.history.calls = 0
        if self.future:
            self.history.code = self.reuse.saved(self.signature, program, self.future)
        else:
            self.history.misses += 1
        self.program = program

    def finish_compiling(self) -> None:
        if self.future:
            wait_for(self.future)
            self.refresh()

    def is_idle(self) -> bool:
        return not self.store.agent_array.count

    def seconds_a_tick(self) -> float:
        """What it takes in plain Python."""
        if not self.python_ticks:
            return SECONDS_A_CALL * self.calls_expected()
        return self.python_seconds / self.python_ticks

    def calls_expected(self) -> int:
        return 0 if self.is_idle() else self.store.agent_array.count

    def in_python(self, count: int) -> bool:
        self.refresh()
        if self.native:
            return False
        self.state.python_runs += self.may_call_users
        began = thread_time()
        with self.repeatable():
            calls = interruptible(self.all_in_python, count)
        self.python_seconds = 0.8 * self.python_seconds + thread_time() - began
        self.python_ticks = 0.8 * self.python_ticks + 1
        if self.may_compile and not self.program:
            self.history.calls += calls
            if self.history.calls > CALLS_BEFORE_COMPILING * 2**self.setbacks:
                self.start_compiling()
        return True

    def after_bail(self, position: int, line: int = 0) -> None:
        self.state.python_runs += 1  # an attribute may get a new type
        if self.is_rule:  # only rules log their stores, and they run on the main thread
            self.state.pool.logs[0].undo()
        self.is_only_traced = False
        self.state.jobs_to_prepare.add(self)
        try:
            if self.is_serial:
                with continuing(self.twister, position), limited_in_notebook():
                    interruptible(self.one_in_python, position)
            else:
                interruptible(self.one_in_python, position)
        finally:
            if not self.is_only_traced:
                self.bails += 1
                if self.program and line in self.program.lines:
                    self.bails_by_line[self.program.lines[line]] += 1

    def repeatable(self) -> contextlib.AbstractContextManager[None]:
        if (self.future and not self.is_serial) or not self.may_call_users:  # it needs no `random`
            return contextlib.nullcontext()
        return users_python(self.state.numbers.seed, self.state.numbers.tick, self.number)

    def all_in_python(self, count: int) -> int:
        """Make the calls of the whole loop, and say how many they were."""
        raise NotImplementedError

    def one_in_python(self, position: int) -> None:
        raise NotImplementedError

    def call_each(
        self, call: Any, rows: Iterable[int], proxy: Any, kept: Any, checked_out: Any
    ) -> None:
        """Call a function with a copy of each living row, and save the copy as the live row.

        Making an object takes as long as a short turn, so one is reused until somebody keeps it.
        """
        agent_array, state, dirty_stores = (
            self.store.agent_array,
            self.state,
            self.state.dirty_stores,
        )
        blank, is_live = bytes(agent_array.stride), self.is_rule
        agent = proxy.from_buffer_copy(blank)
        holders = getrefcount(agent)
        try:
            for row in rows:
                if fetch(agent, agent_array, is_live, row):
                    checked_out[row], self.row = agent, row
                    call(agent)
                    del checked_out[row]
                    put_back(agent, agent_array, row)
                    if dirty_stores:
                        state.write_back()
                    if getrefcount(agent) != holders or getweakrefcount(agent):
                        change_class(agent, kept)  # somebody holds on to it
                        agent = proxy.from_buffer_copy(blank)
        except Exception as error:
            self.blame(error, agent)
            raise
        finally:
            self.row = None
            change_class(agent, kept)

    def blame(self, error: Exception, agent: Any) -> None:
        tick = self.state.numbers.tick
        error.add_note(f"This happened to {agent!r}. The world is back at tick {tick}.")


def start_lazy_code() -> list[Future[Any]]:
    """Or its first use would wait behind every job that compiles in the background."""
    return [double_loop(), *(function.start() for function in LAZY_FUNCTIONS)]


@contextlib.contextmanager
def users_python(seed: int, tick: int, purpose: int) -> Iterator[None]:
    """Seed `random` and limit `print` while a user's Python runs."""
    with seeded_modules(seed, tick, purpose), limited_in_notebook():
        yield


class Decide(Job):
    """The turns of all agents of one variant."""

    is_rule = False

    def __init__(self, state: WorldState, store: AgentStore, variant: Variant) -> None:
        loop = loops.deciding_loop(variant.deciding, variant.step)
        super().__init__(state, store, variant.step, loop, store.layout.variants.index(variant))
        self.variant, self.step.grain = variant, AGENTS_FOR_A_THREAD
        self.has_traced = False  # in this tick

    def role(self) -> Signature:
        return (self.variant.cls,)  # two classes can inherit the same `step`

    def translate(self, program: Program) -> Unit:
        unit = super().translate(program)
        if not program.is_serial:
            return unit
        loop = loops.serial_deciding_loop(self.variant.deciding, self.variant.step)
        program.start()
        return program.translate(loop, declared_parameters(loop), self.is_rule)

    def prepare(self) -> None:
        super().prepare()
        self.has_traced = False
        if is_serial := self.is_serial:
            self.store.rows_by_id()  # sorts them
        self.step.grain = 0 if is_serial else AGENTS_FOR_A_THREAD

    def trace_on_a_copy(self, tracer: TurnTracer) -> None:
        """Replay one native turn in plain Python to see its lines, and drop what it changes."""
        store = self.store
        objects = dict(store.memory.changed)
        for row in np.flatnonzero(store.column("id") == tracer.id):
            if store.column("_variant")[row] == self.detail and not self.has_traced:
                agent = self.variant.deciding.from_buffer_copy(store.snapshot[row])
                tracer.trace(self.function, agent, self.state.numbers.tick)
        store.memory.changed = objects

    def all_in_python(self, count: int) -> int:
        rows = self.store.rows_by_id(1 << self.detail).tolist()
        self.take_turns(rows)
        return len(rows)

    def one_in_python(self, position: int) -> None:
        row = self.store.agent_array.by_id[position] if self.is_serial else position
        if (tracer := self.state.observer.tracer) and self.store.seen[row].id == tracer.id:
            self.has_traced, self.is_only_traced = True, self.is_serial
        if self.is_serial:
            return self.take_turns([row])
        try:
            return self.take_turns([row])
        except Exception as error:
            failure = error
        self.all_in_python(0)  # plain Python may meet another error first, since it goes by id
        raise failure

    def take_turns(self, rows: list[int]) -> None:
        step, variant = self.function, self.variant
        if tracer := self.state.observer.tracer:
            step = traced(step, tracer, self.state.numbers.tick)
        self.call_each(step, rows, variant.deciding, variant.seen, checked_out={})


def traced(step: Any, tracer: TurnTracer, tick: int) -> Any:
    return lambda agent: tracer.trace(step, agent, tick) if agent.id == tracer.id else step(agent)


class Settle(Job):
    """One request of one kind, for all who made it."""

    def __init__(self, state: WorldState, store: AgentStore, request: Request) -> None:
        target = state.kinds[request.target] if request.target else None
        loop = loops.settling_loop(store.layout.ruled, request, target and target.ruled)
        super().__init__(state, store, request.rule, loop, target.kind if target else 0)
        self.request, self.targets = request, target and target.store
        self.step.count, self.step.bit = pointer_to(store.agent_array, "waiting"), request.bit
        self.step.flags = pointer_to(store.agent_array, "asked")

    def role(self) -> Signature:
        return self.request.bit, self.targets and self.reuse.kinds[self.targets.layout]

    def calls_expected(self) -> int:
        return super().calls_expected() // 20  # few agents make a request in one tick

    def is_idle(self) -> bool:
        return super().is_idle() or bool(self.targets and not self.targets.agent_array.count)

    def all_in_python(self, count: int) -> int:
        queue, asks = self.store.arrays["queue"][:count], self.store.arrays["asks"]
        return sum(map(self.settle, queue[asks[queue] & self.request.bit != 0].tolist()))

    def one_in_python(self, position: int) -> None:
        self.settle(self.store.agent_array.queue[position])

    def settle(self, row: int) -> bool:
        agent = self.store.check_out(row)
        was_alive: bool = agent._alive
        if not self.targets:
            self.apply_rule(agent)
        else:
            slot, pool = getattr(agent, self.request.slot), self.state.targets
            while slot < 0:
                self.apply_rule(agent, self.targets.check_out(first_target(pool, slot)))
                slot = other_targets(pool, slot)
            self.apply_rule(agent, self.targets.check_out(slot))
        self.state.write_back()
        return was_alive

    def apply_rule(self, *agents: Any) -> None:
        try:
            if agents[0]._alive and agents[-1]._alive:
                self.function(*agents)
        except Exception as error:
            self.blame(error, agents[0])
            raise


class Update(Job):
    """The `update` rule of one kind, for all its living agents."""

    def __init__(self, state: WorldState, store: AgentStore) -> None:
        rule = store.layout.kind.update
        super().__init__(state, store, rule, loops.updating_loop(store.layout.ruled, rule))

    def all_in_python(self, count: int) -> int:
        self.update(range(count))
        return count

    def one_in_python(self, position: int) -> None:
        self.update([position])

    def update(self, rows: Iterable[int]) -> None:
        store, layout = self.store, self.store.layout
        self.call_each(
            self.function,
            rows,
            layout.ruled,
            layout.link,
            store.checked_out,
        )
