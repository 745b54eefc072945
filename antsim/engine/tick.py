"""One tick: decide, spread, resolve, update, and then commit it all or nothing."""

import ctypes
from collections.abc import Callable, Iterator
from functools import partial
from time import perf_counter

from antsim.engine.runtime.invalidation import Upkeep
from antsim.engine.runtime.jobs import Decide, Job, Settle, Update
from antsim.engine.runtime.loops import idling_loop, lining_up
from antsim.engine.runtime.scheduler import Plan, Task
from antsim.engine.runtime.threads import Referee
from antsim.engine.space.diffusion import Flags, spreading_loop
from antsim.engine.storage.records import Numbers, Shelf
from antsim.engine.storage.sorting import counting_loop, noting_loop, shelving_loop
from antsim.engine.storage.world_state import Stage
from antsim.support import interrupts

Rule = Callable[[], None]

CELLS_FOR_A_THREAD = 16_000
ROWS_FOR_A_THREAD = 200


class Tick:
    def __init__(self, stage: Stage, world_rule: Rule | None, compiled: bool, all_threads: bool):
        self.stage, self.world_rule = stage, world_rule
        self.playing = self.ruling = False  # in a tick; in the world's own rule
        self.turns = 0
        self.old_walls: Flags | None = None  # if this tick has changed them
        self.referee = None if all_threads else Referee(stage.team)
        crowds = stage.crowds
        breeds = [(crowd, breed) for crowd in crowds for breed in crowd.layout.breeds]
        self.deciding = [Decide(stage, crowd, breed) for crowd, breed in breeds if breed.step]
        self.settling = {
            crowd: [Settle(stage, crowd, request) for request in crowd.layout.requests.values()]
            for crowd in dict.fromkeys(job.crowd for job in self.deciding)
        }
        self.updating = [
            Update(stage, crowd) for crowd in crowds if hasattr(crowd.layout.kind, "update")
        ]
        settling = [job for jobs in self.settling.values() for job in jobs]
        self.jobs: list[Job] = [*self.deciding, *settling, *self.updating]
        for number, job in enumerate(self.jobs):
            job.number, job.may_compile = number, compiled
        self.upkeep = Upkeep(stage, self.jobs)
        plan = partial(Plan, stage.team, refresh=self.upkeep.refresh)
        self.decisions = plan([*preparations(stage), *self.deciding])
        self.rules = plan([*self.requests(), *self.updating])
        self.sorting = plan([task for crowd in crowds for task in sorting(crowd.shelf)])
        self.numbers = Numbers.from_buffer(stage.numbers)  # without the checks that rules get

    def requests(self) -> Iterator[Task]:
        fields = len(self.stage.fields)
        for crowd, jobs in self.settling.items():
            if jobs or fields:
                yield from (Task(crowd.shelf, "", lining_up.address, fields), *jobs)

    def population(self) -> int:
        """The agents of all kinds that have a behaviour."""
        return sum([crowd.shelf.count for crowd in self.settling])

    def current_turn(self) -> object:
        """A value that stays equal while one turn in plain Python lasts, and is None otherwise."""
        turns = [(self.numbers.tick, job, row) for job in self.jobs if (row := job.row) is not None]
        return turns or None

    def play(self) -> None:
        """The caller must be `protected`, so that no stop lands in the commit or the rollback."""
        numbers_before, began = bytes(self.stage.numbers), perf_counter()
        try:
            self.playing = True
            self.upkeep.refresh()
            self.decide()
            self.resolve()
            self.stage.make_room(self.stage.crowds)
        except BaseException:
            self.roll_back(numbers_before)
            raise
        finally:
            self.playing = self.ruling = False
            self.old_walls = None
        self.commit()
        if self.referee:
            self.referee.note(perf_counter() - began)

    def decide(self) -> None:
        """Each behaviour reads the snapshot and the fields, and writes only its own live row.

        Fields diffuse and evaporate into their next cells, which no behaviour reads.
        """
        stage = self.stage
        for field in stage.fields:
            field.aim(stage.walls.address)
        self.decisions.run()
        if stage.tracer:
            for job in self.deciding:
                if job.native:
                    job.trace_on_a_copy(stage.tracer)

    def resolve(self) -> None:
        """Requests are settled one at a time, so two agents can never get the same thing."""
        stage = self.stage
        for number, field in enumerate(stage.fields):
            stage.expose(number, field.next)
        if stage.extra_deposits:
            stage.land_extra_deposits()
        self.rules.run()
        interrupts.check()  # the last chance: a built-in world's rule runs to its end
        if self.world_rule:
            self.ruling = True
            self.world_rule()
            stage.write_back()

    def keep_walls(self) -> None:
        if self.old_walls is None:
            self.old_walls = self.stage.walls.saved()

    def commit(self) -> None:
        stage = self.stage
        for crowd in self.settling:
            self.turns += crowd.shelf.count
        self.sorting.run()
        for crowd in stage.crowds:
            crowd.after_sort()
        for field in stage.fields:
            field.now, field.next = field.next, field.now
        self.numbers.tick += 1

    def roll_back(self, numbers: bytes) -> None:
        """The snapshot and the fields' old cells are untouched, so there is little to undo."""
        self.stage.extra_deposits.clear()
        if self.old_walls is not None:
            self.stage.walls.restore(self.old_walls)
        for crowd in self.stage.crowds:
            crowd.roll_back()
        for number, field in enumerate(self.stage.fields):
            self.stage.expose(number, field.now)
        ctypes.memmove(ctypes.addressof(self.numbers), numbers, len(numbers))


def preparations(stage: Stage) -> Iterator[Task]:
    for crowd in stage.crowds:
        if not all(breed.step for breed in crowd.layout.breeds):
            yield Task(crowd.shelf, "count", idling_loop.address, grain=ROWS_FOR_A_THREAD)
    for field in stage.fields:
        grain = max(1, CELLS_FOR_A_THREAD // stage.width)
        yield Task(field.flow, "rows", spreading_loop.address, grain=grain)


def sorting(shelf: Shelf) -> Iterator[Task]:
    yield Task(shelf, "count", noting_loop.address, grain=ROWS_FOR_A_THREAD)
    yield Task(shelf, "", counting_loop.address)
    yield Task(shelf, "count", shelving_loop.address, grain=ROWS_FOR_A_THREAD)
