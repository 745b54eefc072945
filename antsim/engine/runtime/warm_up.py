"""Gets native code ready: the engine's own once in each process, and a world's when it pays."""

import functools
from collections.abc import Sequence
from concurrent.futures import Future
from contextlib import suppress
from typing import Any

from antsim.compiler.backend import background
from antsim.compiler.frontend.program import Program, declared_parameters
from antsim.compiler.native_functions import COMPILER_LOCK, NATIVE_FUNCTIONS
from antsim.compiler.native_loops import LOOPS
from antsim.compiler.values import NotCompilable
from antsim.engine.runtime.jobs import Job, start_lazy_code
from antsim.support import interrupts
from antsim.support.progress import progress

# What one job takes, roughly.
TRANSLATING_SECONDS = 0.03
COMPILING_SECONDS = 1.5
MANY_AGENTS_FOR_A_VIEW = 20_000


def engine_parts() -> list[Any]:
    return [*NATIVE_FUNCTIONS, *LOOPS]


@functools.cache
@interrupts.protected
def load_engine() -> None:
    parts = engine_parts()
    futures = [COMPILER_LOCK.call(start_loading, number) for number in range(len(parts))]
    for future in progress(futures, "Getting antsim ready (only once)"):
        background.wait_for(future).result()
    for part, future in zip(parts, futures, strict=True):
        part.finish_loading(future.result())


@functools.cache
def start_loading(number: int) -> Future[Any]:
    """After a stop, the next call goes on with what the compiler has been given already."""
    interrupts.check()
    future: Future[Any] = engine_parts()[number].start_loading()
    return future


def learn_types(jobs: Sequence[Job]) -> None:
    """One job may give an attribute a type that another reads, so translate all before any."""
    is_due = len(jobs) > 1 and any(store.layout.object_slots for store in jobs[0].state.stores)
    while is_due:
        programs = [Program() for _ in jobs]
        for job, program in zip(jobs, programs, strict=True):
            interrupts.check()
            with COMPILER_LOCK.held(), suppress(NotCompilable, RecursionError):
                program.translate(job.loop, declared_parameters(job.loop), job.is_rule)
        is_due = not all(program.is_settled(is_exact=True) for program in programs)


def start_all(jobs: Sequence[Job], is_awaited: bool = False) -> None:
    for job in jobs:
        job.reuse_code()
    learn_types([job for job in jobs if job.may_compile and not job.program])
    for job in jobs:
        interrupts.check()
        job.start_compiling(is_awaited)


def compile_all(jobs: Sequence[Job]) -> None:
    start_all(jobs, is_awaited=True)
    for job in progress(jobs, "Compiling"):
        job.finish_compiling()


def compile_if_it_pays(jobs: Sequence[Job], left: int, played: int, earlier: int) -> None:
    """For a run that has `played` ticks and has some `left`, after `earlier` ones in other runs.

    A job compiles in the background if plain Python would take longer than translating. The run
    waits for it only if plain Python would take longer than all that the compiler has to do first.
    """
    slow = [job for job in jobs if job.may_compile and not (job.step.loop or job.problem)]
    if not slow:
        return
    seconds = {job: job.seconds_a_tick() * ticks_of_use(job, left, played, earlier) for job in slow}
    slow.sort(key=seconds.__getitem__, reverse=True)
    start_all([job for job in slow if not job.program and seconds[job] > worth_translating(job)])
    for job in progress(slow, "Compiling"):
        if job.future and seconds[job] > COMPILING_SECONDS * jobs_until(job.future):
            job.finish_compiling()


def jobs_until(future: Future[Any]) -> int:
    """The engine's own parts do not count, since they are small and mostly in the cache."""
    return background.place_of(future) - sum(not one.done() for one in start_lazy_code())


def ticks_of_use(job: Job, left: int, played: int, earlier: int) -> float:
    """For how many ticks new code is likely to serve."""
    if not job.changes:
        return left + earlier  # a world that is stepped in a loop may go on for as long again
    has_changed_in_run = job.changed_at > job.state.numbers.tick - played
    return left * 0.25**job.changes if has_changed_in_run else left


def worth_translating(job: Job) -> float:
    """The seconds in plain Python from which it pays. They rise with each translation in vain."""
    return min(TRANSLATING_SECONDS * 2.0 ** min(job.setbacks, 10), COMPILING_SECONDS)


def is_compiling_for_many(jobs: Sequence[Job], agents: int) -> bool:
    if agents < MANY_AGENTS_FOR_A_VIEW:
        return False
    for job in jobs:
        job.refresh()
        if not (job.program or job.changes or job.is_idle()):
            job.start_compiling()
    return any(job.future for job in jobs)
