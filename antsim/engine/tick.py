"""One tick: decide, spread, resolve, update, and then commit it all or nothing."""

import ctypes
from functools import partial

from antsim.engine.diffusion import Layers
from antsim.engine.jobs import Decide, Job, Settle, Update
from antsim.engine.loops import line_up
from antsim.engine.stage import Stage
from antsim.engine.state import Numbers
from antsim.engine.threads import Sharer


class Tick:
    def __init__(self, stage: Stage, compiled: bool, all_threads: bool) -> None:
        self.stage = stage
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
        self.spreaders: list[Sharer[None]] = [
            Sharer(len(stage.workers), all_threads) for _ in stage.fields
        ]
        self.numbers = Numbers.from_buffer(stage.numbers)  # without the checks that rules get
        self.numbers_before = bytes(stage.numbers)

    def play(self) -> None:
        """All that can fail. It changes nothing that `discard` cannot put back."""
        self.decide()
        self.spread()
        self.resolve()
        for job in self.updating:
            job.run(job.crowd.shelf.count)

    def begin(self) -> None:
        self.numbers_before = bytes(self.stage.numbers)

    def decide(self) -> None:
        """Each behaviour reads the snapshot and the fields, and writes only its own live row."""
        for crowd in self.idle:
            crowd.copy_to_live()
        for job in self.deciding:
            if count := job.crowd.shelf.count:
                job.run(count)

    def spread(self) -> None:
        """Fields diffuse and evaporate into their next cells, where this tick's deposits land."""
        for number, field in enumerate(self.stage.fields):
            self.spreaders[number].run(partial(self.spread_rows, field), len(field.now.used))
            self.stage.expose(number, field.next)

    def spread_rows(self, field: Layers, part: int, start: int, stop: int) -> None:
        field.spread(self.stage.walls, self.stage.wrapped, start, stop)

    def resolve(self) -> None:
        """Requests are settled one at a time, so two agents can never get the same thing."""
        lane, fields = self.stage.lane, len(self.stage.fields)
        for crowd, jobs in self.settling.items():
            if jobs or fields:
                waiting = line_up(lane, crowd.shelf, fields)
                for job in jobs:
                    if crowd.shelf.asked & job.request.bit:
                        job.run(waiting)

    def commit(self) -> None:
        for crowd in self.stage.crowds:
            self.stage.commit(crowd, ticks=1)
        for field in self.stage.fields:
            field.now, field.next = field.next, field.now
        self.numbers.tick += 1

    def discard(self) -> None:
        for crowd in self.stage.crowds:
            crowd.discard()
        for number, field in enumerate(self.stage.fields):
            self.stage.expose(number, field.now)
        ctypes.memmove(
            ctypes.addressof(self.numbers), self.numbers_before, len(self.numbers_before)
        )
