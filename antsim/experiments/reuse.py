"""Hands compiled code from one world to the next. Translating it again takes as long as a run."""

from typing import Any

from antsim.engine.simulation import Simulation

PROGRESS = ("program", "problem", "coming", "native", "python_calls")


class Handover:
    """What the jobs of a finished world have compiled. The next one checks its globals as usual."""

    def __init__(self, world: Simulation) -> None:
        self.shape = shape_of(world)
        self.jobs = [{name: getattr(job, name) for name in PROGRESS} for job in world._tick.jobs]

    def give_to(self, world: Simulation) -> None:
        if shape_of(world) == self.shape:
            for job, progress in zip(world._tick.jobs, self.jobs, strict=True):
                vars(job).update(progress)


def shape_of(world: Simulation) -> Any:
    """All that a translation builds in, apart from globals. Parameters are read from memory."""
    stage = world._stage
    breeds = [[(breed.cls, breed.step) for breed in crowd.layout.breeds] for crowd in stage.crowds]
    jobs = [(job.function, job.may_compile) for job in world._tick.jobs]
    return type(world), list(stage.kinds), breeds, jobs, list(stage.field_numbers)
