"""Gets native code ready: the engine's own once in each process, and a world's when it pays."""

import functools
from collections.abc import Sequence
from concurrent.futures import Future
from contextlib import suppress
from typing import Any

from antsim.compiler.backend.background import wait_for
from antsim.compiler.frontend.program import Program, declared_parameters
from antsim.compiler.native_functions import COMPILER_LOCK, NATIVE_FUNCTIONS
from antsim.compiler.native_loops import LOOPS
from antsim.compiler.values import NotCompilable
from antsim.engine.runtime.jobs import Job
from antsim.support import interrupts
from antsim.support.progress import progress

# A run waits for the compiler if it has this many turns to play, or this many agents.
MANY_TURNS = 100_000
MANY_AGENTS = 1_000
MANY_AGENTS_FOR_A_VIEW = 20_000


@functools.cache
@interrupts.protected
def load_engine() -> None:
    parts: list[Any] = [*NATIVE_FUNCTIONS, *LOOPS]
    futures = [COMPILER_LOCK.call(start_loading, number) for number in range(len(parts))]
    for future in progress(futures, "Getting antsim ready (only once)"):
        wait_for(future).result()
    for part, future in zip(parts, futures, strict=True):
        part.finish_loading(future.result())


@functools.cache
def start_loading(number: int) -> Future[Any]:
    """After a stop, the next call goes on with what the compiler has been given already."""
    interrupts.check()
    parts: list[Any] = [*NATIVE_FUNCTIONS, *LOOPS]
    future: Future[Any] = parts[number].start_loading()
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


def compile_all(jobs: Sequence[Job]) -> None:
    learn_types([job for job in jobs if job.may_compile and not job.program])
    for job in jobs:
        interrupts.check()
        job.start_compiling()
    for job in progress(jobs, "Compiling"):
        job.finish_compiling()


def compile_if_it_pays(jobs: Sequence[Job], agents: int, ticks: int) -> None:
    long_run = agents * ticks >= MANY_TURNS
    if long_run or agents >= MANY_AGENTS:
        for job in jobs:
            job.refresh()
        due = [job for job in jobs if not (job.native or job.problem or job.is_idle())]
        # A global that changes between all steps must not cost a compilation at each of them.
        compile_all([job for job in due if not job.changes or (long_run and ticks >= 10)])


def is_compiling_for_many(jobs: Sequence[Job], agents: int) -> bool:
    if agents < MANY_AGENTS_FOR_A_VIEW:
        return False
    for job in jobs:
        job.refresh()
        if not (job.program or job.changes or job.is_idle()):
            job.start_compiling()
    return any(job.future for job in jobs)
