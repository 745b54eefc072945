"""One tick: decide, spread, resolve, update, and then commit it all or nothing."""

import ctypes
from collections.abc import Callable
from functools import partial
from time import perf_counter

from antsim.engine.diffusion import Flags, Layers
from antsim.engine.interrupts import Interrupts
from antsim.engine.jobs import Decide, Job, Settle, Update
from antsim.engine.loops import line_up
from antsim.engine.stage import Stage
from antsim.engine.state import Numbers
from antsim.engine.threads import Part, Referee, Sharer, cancel, cut, finish, offer

Rule = Callable[[], None]

CELLS_FOR_A_THREAD = 500_000


class Tick:
    def __init__(self, stage: Stage, world_rule: Rule | None, compiled: bool, all_threads: bool):
        self.stage, self.world_rule = stage, world_rule
        self.playing = self.ruling = False  # in a tick; in the world's own rule
        self.turns = 0
        self.old_walls: Flags | None = None  # if this tick has changed them
        self.spreading: list[Part] = []
        self.referee = Referee(all_threads)
        crowds = stage.crowds
        breeds = [(crowd, breed) for crowd in crowds for breed in crowd.layout.breeds]
        self.deciding = [Decide(stage, crowd, breed) for crowd, breed in breeds if breed.step]
        self.idle = {crowd for crowd, breed in breeds if not breed.step}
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
        for job in self.deciding:
            job.sharer = Sharer(len(stage.workers), all_threads)
        self.numbers = Numbers.from_buffer(stage.numbers)  # without the checks that rules get

    def population(self) -> int:
        """The agents of all kinds that have a behaviour."""
        return sum([crowd.shelf.count for crowd in self.settling])

    def play(self, interrupts: Interrupts) -> None:
        """Interrupts are held back from the commit or rollback on, until the caller is ready."""
        numbers_before, began = bytes(self.stage.numbers), perf_counter()
        try:
            self.playing = True
            self.start_spreading()
            self.decide()
            finish(self.spreading)
            self.resolve()
            self.update()
            interrupts.release()
            interrupts.held = True
        except BaseException:
            interrupts.held = True
            self.roll_back(numbers_before)
            raise
        finally:
            self.playing = self.ruling = False
            self.old_walls = None
        self.commit()
        self.referee.note(perf_counter() - began)

    def decide(self) -> None:
        """Each behaviour reads the snapshot and the fields, and writes only its own live row."""
        for crowd in self.idle:
            crowd.copy_to_live()
        for job in self.deciding:
            if count := job.crowd.shelf.count:
                job.run(count, self.referee.may_share)

    def start_spreading(self) -> None:
        """Fields diffuse and evaporate into their next cells, which no behaviour reads."""
        threads, self.spreading = len(self.stage.workers), []
        is_shared = any(job.sharer.parts > 1 for job in self.deciding)
        for field in self.stage.fields:
            count = min(threads, 1 + len(field.now.values) // CELLS_FOR_A_THREAD)
            self.spreading += cut(partial(self.spread_rows, field), 0, len(field.now.used), count)
            is_shared |= count > 1
        if is_shared and self.referee.may_share:
            offer(self.spreading, threads - 1)

    def spread_rows(self, field: Layers, part: Part) -> None:
        field.spread(self.stage.walls.cells, self.stage.wrapped, part.start, part.stop)

    def resolve(self) -> None:
        """Requests are settled one at a time, so two agents can never get the same thing."""
        lane, fields = self.stage.lane, len(self.stage.fields)
        for number, field in enumerate(self.stage.fields):
            self.stage.expose(number, field.next)
        self.stage.land_extra_deposits()
        for crowd, jobs in self.settling.items():
            if jobs or fields:
                waiting = line_up(lane, crowd.shelf, fields)
                for job in jobs:
                    if crowd.shelf.asked & job.request.bit:
                        job.run(waiting)

    def update(self) -> None:
        for job in self.updating:
            if count := job.crowd.shelf.count:
                job.run(count)
        if self.world_rule:
            self.ruling = True
            self.world_rule()
            self.stage.write_back()

    def keep_walls(self) -> None:
        if self.old_walls is None:
            self.old_walls = self.stage.walls.saved()

    def commit(self) -> None:
        self.turns += self.population()
        for crowd in self.stage.crowds:
            self.stage.commit(crowd, ticks=1)
        for field in self.stage.fields:
            field.now, field.next = field.next, field.now
        self.numbers.tick += 1

    def roll_back(self, numbers: bytes) -> None:
        """The snapshot and the fields' old cells are untouched, so there is little to undo."""
        cancel(self.spreading + [part for job in self.deciding for part in job.sharer.others])
        self.stage.extra_deposits.clear()
        if self.old_walls is not None:
            self.stage.walls.restore(self.old_walls)
        for crowd in self.stage.crowds:
            crowd.roll_back()
        for number, field in enumerate(self.stage.fields):
            self.stage.expose(number, field.now)
        ctypes.memmove(ctypes.addressof(self.numbers), numbers, len(numbers))
