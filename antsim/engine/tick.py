"""One tick. It happens as a whole, or not at all.

The agents are stored twice. The *snapshot* holds them as the last tick left them, and the *live*
rows hold what this tick makes of them. A field likewise has its values `now` and its `next` ones.
A tick writes to the live rows and the next values, and keeps a backup of all else that it changes.
It has these phases, of which `decide` plays the first two and `apply_rules` the next two:

1. Spread. Each field diffuses, evaporates and grows.
2. Decide. Each agent's behaviour takes its turn. It senses the snapshot and the fields as they are
   now, and changes only its own agent. What it wants from others, it asks for with a request. So
   threads can share native turns. Plain Python goes behaviour by behaviour, in the order of ids.
3. Settle. If cells have a capacity, a lot decides between those who have walked into the same one.
   Then, kind by kind, deposits land in the fields and requests are carried out. Each request, in
   the order of their declarations, is settled for all who made it, in a seeded random order.
4. Update. Each kind's `update` rule runs for its living agents, by their places on the plane.
   Then the world's own runs.
5. Commit. The living grow a tick older, and are sorted with the newborn into the next snapshot.
   The fields' next values become the current ones, and the count of ticks goes up.

A rule sees the present: the live rows, the newborn, and the fields' next values. In a world whose
`order` is "random" or "by id", phases 2 and 3 are one. The agents take their turns one after the
other, each turn is a rule, and its requests are settled at once.

If an error or the stop button comes before the commit, the tick is rolled back. If a Python object
cannot be put back, such as a generator, the world refuses to go on. After the commit,
`simulation.py` records the world's measures.

A *store* holds the agents of one kind, and a *variant* is those of them that share a behaviour.
A *job* is one behaviour, request or `update` for all of its agents, and a *schedule* runs jobs and
the engine's own loops in order. A job runs as native code where it can, and repeats in plain Python
any call that the native code gives up.
"""

import ctypes
from collections.abc import Callable, Iterator
from functools import partial
from time import perf_counter

from antsim.engine.lowlevel.records import Numbers
from antsim.engine.runtime.invalidation import Invalidator
from antsim.engine.runtime.jobs import Decide, Job, Settle, Update
from antsim.engine.runtime.loops import copying_loop, queueing_loop
from antsim.engine.runtime.ordered_turns import TakeTurns
from antsim.engine.runtime.turn_order import (
    TurnOrder,
    arrange,
    has_walker,
    settle_walks,
    skip_shuffle,
)
from antsim.engine.scheduling.scheduler import Schedule, ScheduledTask
from antsim.engine.scheduling.threads import ThreadTuner
from antsim.engine.space.diffusion import Flags
from antsim.engine.storage.sorting import bucketing_loop, counting_loop, snapshot_loop
from antsim.engine.storage.world_state import WorldState
from antsim.support import interrupts

Rule = Callable[[], None]

CELLS_FOR_A_THREAD = 16_000
ROWS_FOR_A_THREAD = 200
ROWS_FOR_A_THREAD_IN_ORDER = 10_000  # one core takes all turns, and fewer rows fit into its cache


class Tick:
    """Plans the phases once for a world, and then plays them in each tick."""

    def __init__(
        self, state: WorldState, world_rule: Rule | None, compiled: bool, all_threads: bool
    ):
        self.state, self.world_rule = state, world_rule
        self.playing = False
        self.ruling = False  # whether the world's own `update` is running
        self.turns = 0  # how many the agents have taken in all ticks
        self.old_walls: Flags | None = None  # if this tick has changed them
        self.tuner = None if all_threads else ThreadTuner(state.pool)
        stores = state.stores
        variants = [(store, variant) for store in stores for variant in store.layout.variants]
        acting = [(store, variant) for store, variant in variants if variant.step]
        self.actors = list(dict.fromkeys(store for store, _ in acting))  # kinds with a behaviour
        self.order = TurnOrder()
        is_together = state.order == "together"
        self.deciding = [Decide(state, *each) for each in acting if is_together]
        self.in_order = [TakeTurns(state, acting, self.order)] if acting and not is_together else []
        self.settling = {
            store: [Settle(state, store, request) for request in store.layout.requests.values()]
            for store in dict.fromkeys(job.store for job in self.deciding)
        }
        self.updating = [
            Update(state, store) for store in stores if hasattr(store.layout.kind, "update")
        ]
        settling = [job for jobs in self.settling.values() for job in jobs]
        self.jobs: list[Job] = [*self.deciding, *self.in_order, *settling, *self.updating]
        for number, job in enumerate(self.jobs):
            job.number, job.may_compile = number, compiled
        self.invalidator = Invalidator(state, self.jobs)
        schedule = partial(Schedule, state.pool, refresh=self.invalidator.refresh)
        self.decisions = schedule([*preparations(state), *self.deciding])
        self.rules = schedule([*self.in_order, *self.requests(), *self.updating])
        self.sorting = schedule(list(sorting(state)))
        self.numbers = Numbers.from_buffer(state.numbers)  # assigning here skips the checks

    def requests(self) -> Iterator[ScheduledTask]:
        """For each kind, land its deposits and queue its requests, and then settle those."""
        fields = len(self.state.fields)
        for store, jobs in self.settling.items():
            if jobs or fields:
                yield from (
                    ScheduledTask(store.agent_array, "", queueing_loop.address, fields),
                    *jobs,
                )

    def population(self) -> int:
        """The agents of all kinds that have a behaviour."""
        return sum([store.agent_array.count for store in self.actors])

    def current_turn(self) -> object:
        """A value that stays equal while one turn in plain Python lasts, and is None otherwise."""
        turns = [(self.numbers.tick, job, row) for job in self.jobs if (row := job.row) is not None]
        return turns or None

    def play(self) -> None:
        """The caller must be `protected`, so that no stop lands in the commit or the rollback."""
        numbers_before, began = bytes(self.state.numbers), perf_counter()
        try:
            self.playing = True
            self.invalidator.refresh()
            if self.state.jobs_to_prepare:
                self.prepare_jobs()
            self.state.begin()
            self.decide()
            self.apply_rules()
            self.state.prepare_commit()
        except BaseException:
            self.roll_back(numbers_before)
            raise
        finally:
            self.playing = self.ruling = False
            self.old_walls = None
        self.commit()
        if self.tuner:
            self.tuner.note(perf_counter() - began)

    def prepare_jobs(self) -> None:
        """Hand native code the Python objects that it uses, and the state of `random`."""
        jobs = [job for job in self.jobs if job in self.state.jobs_to_prepare]
        programs = [job.program for job in jobs if job.program and not job.problem]
        if wanted := {one for code in programs if code.after_call for one in code.feedback}:
            tables = [job.program.assumptions.tables for job in self.jobs if job.program]
            self.state.packer.pack(wanted, tables)
            self.invalidator.refresh()
        for job in jobs:
            if job.program:
                job.prepare()

    def decide(self) -> None:
        """Spread and decide, in one schedule."""
        state = self.state
        for field in state.fields:
            field.prepare(state.walls.address)
        state.targets.used = 0  # forgets the targets of the last tick's requests
        state.observer.run_decisions(self.decisions)
        if tracer := state.observer.tracer:
            for job in self.deciding:
                if job.native:
                    job.trace_on_a_copy(tracer)

    def apply_rules(self) -> None:
        """Settle and update. Requests go one at a time, so two agents never get the same thing."""
        state = self.state
        for number, field in enumerate(state.fields):
            state.expose(number, field.next)  # rules sense and change the next values
        if self.in_order or (self.deciding and len(state.occupants)):
            self.line_up()
        state.context.in_rules = True
        self.rules.run()
        interrupts.check()  # the stop button cannot break off a built-in world's `update`
        if self.world_rule:
            self.ruling = True
            self.world_rule()
            state.write_back()

    def line_up(self) -> None:
        """Put the agents in order: for their turns, or for the cells that they have walked to."""
        state, tracer = self.state, self.state.observer.tracer
        if self.deciding and not any(has_walker(store.agent_array) for store in self.actors):
            return skip_shuffle(self.numbers, self.population())
        # Native code reads this array through `self.order`, so it must stay alive.
        self.lined_up = arrange(self.order, self.actors, is_random=state.order != "by id")
        self.order.traced = tracer.id if tracer else -1
        if self.deciding:
            settle_walks(state.context, self.order)

    def keep_walls(self) -> None:
        """Save the walls before this tick first changes them, for a rollback."""
        if self.old_walls is None:
            self.old_walls = self.state.walls.saved()

    def commit(self) -> None:
        state = self.state
        for store in self.actors:
            self.turns += store.agent_array.count
        self.sorting.run()
        for store in state.stores:
            store.after_sort()
        for field in state.fields:
            field.now, field.next = field.next, field.now
        self.numbers.tick += 1

    def roll_back(self, numbers: bytes) -> None:
        """The snapshot and the fields' old cells are untouched, so there is little to undo."""
        self.state.roll_back()
        if self.old_walls is not None:
            self.state.walls.restore(self.old_walls)
        for number, field in enumerate(self.state.fields):
            self.state.expose(number, field.now)
        ctypes.memmove(ctypes.addressof(self.numbers), numbers, len(numbers))


def rows_for_a_thread(state: WorldState) -> int:
    return ROWS_FOR_A_THREAD if state.order == "together" else ROWS_FOR_A_THREAD_IN_ORDER


def preparations(state: WorldState) -> Iterator[ScheduledTask]:
    """Copy the agents that will not decide to their live rows, and spread the fields."""
    grain = rows_for_a_thread(state)
    for store in state.stores:
        if state.order != "together" or not all(variant.step for variant in store.layout.variants):
            yield ScheduledTask(store.agent_array, "count", copying_loop.address, grain=grain)
    for field in state.fields:
        grain = max(1, CELLS_FOR_A_THREAD // state.width)
        yield ScheduledTask(field.flow, "rows", field.loop_address, grain=grain)


def sorting(state: WorldState) -> Iterator[ScheduledTask]:
    """For each kind, the three steps of the counting sort that makes the next snapshot."""
    grain = rows_for_a_thread(state)
    for agent_array in (store.agent_array for store in state.stores):
        yield ScheduledTask(agent_array, "count", bucketing_loop.address, grain=grain)
        yield ScheduledTask(agent_array, "", counting_loop.address)
        yield ScheduledTask(agent_array, "count", snapshot_loop.address, grain=grain)
