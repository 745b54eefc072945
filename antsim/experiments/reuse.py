"""Hands compiled code from one world to the next. Translating it again takes as long as a run."""

from typing import Any

from antsim.engine.world import BaseWorld, simulation_of


def hand_over(old: BaseWorld, new: BaseWorld) -> None:
    """The new world's jobs check as usual that the globals which they built in still hold."""
    if shape_of(new) == shape_of(old):
        for job, done in zip(
            simulation_of(new).tick.jobs, simulation_of(old).tick.jobs, strict=True
        ):
            job.take_over(done)
            job.python_calls = done.python_calls  # many short runs are worth compiling too


def shape_of(world: BaseWorld) -> Any:
    """All that a translation builds in, apart from globals. Parameters are read from memory."""
    state = simulation_of(world).state
    variants = [
        [(variant.cls, variant.step) for variant in store.layout.variants] for store in state.stores
    ]
    jobs = [(job.function, job.may_compile) for job in simulation_of(world).tick.jobs]
    return type(world), list(state.kinds), variants, jobs, list(state.field_numbers)
