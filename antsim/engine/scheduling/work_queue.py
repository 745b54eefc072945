"""Native code that takes the steps of a tick, one after the other, and shares the long ones.

A tick can take less time than waking a thread does. So workers stay awake for a while and poll
the queue. Whenever the main thread is back in Python, no other worker is busy.
"""

import math
from ctypes import POINTER, addressof
from typing import Annotated, Any

from antsim.compiler.native_loops import native_loop
from antsim.compiler.primitives import (
    FUEL_PER_CALL,
    Meter,
    call_loop,
    exchange,
    nap,
    out_of_line,
    read_shared,
    record_at,
    write_shared,
)
from antsim.compiler.records import Ints, Padding, Record, record
from antsim.engine.lowlevel.records import ThreadContext

CLOSED, OPEN, TAKEN = range(3)
PARTS_PER_THREAD = 16
SPIN_ROUNDS = 150_000  # of about 5 ns each
NAP_MICROSECONDS = 50


@record
class Step(Record):
    """One loop over the agents of a kind, or over the rows of a field."""

    loop: int  # the address of its native code, or 0 if it needs plain Python
    subject: int  # the address of what it works on
    detail: int  # one more argument for the loop
    count: Ints  # how many items there are
    flags: Ints  # the step is skipped unless these have its `bit`
    bit: int
    grain: int  # the fewest items that are worth a thread, or 0 if their order matters
    generator: int  # for the meter, if the loop uses `random`


@record
class Part(Record):
    """A stretch of a step's items. The work moves `start` on."""

    state: int
    start: int
    stop: int
    bailed: bool  # at `start`
    line: int  # the mark of the line that has bailed
    padding: Padding


@record
class Worker(Record):
    """What one thread needs for itself. The main thread is worker 0."""

    context: int
    meter: int
    called: bool  # its thread is polling the queue, or about to
    idle: float
    padding: Padding


@record
class WorkQueue(Record):
    round: int  # goes up whenever there are parts to take
    padding: Padding
    step: int
    position: int  # of that step in its schedule
    parts: Annotated[Any, POINTER(Part)]
    cuts: int  # how many parts the step has, or 0 before it is cut
    workers: Annotated[Any, POINTER(Worker)]
    threads: int  # how many may work now


def cut(work_queue: WorkQueue, step: Step) -> None:
    count, cuts = step.count[0] if step.flags[0] & step.bit else 0, 1
    if step.loop and step.grain and work_queue.threads > 1:
        cuts = max(1, min(count // step.grain, PARTS_PER_THREAD * work_queue.threads))
    work_queue.cuts = min(cuts, count)
    for number in range(work_queue.cuts):
        part = work_queue.parts[number]
        part.start, part.stop = count * number // cuts, count * (number + 1) // cuts
        part.bailed = False


def refuel(worker: Worker) -> None:
    """When it runs out, the main thread returns to Python, where the stop button works."""
    record_at(Meter, worker.meter).fuel = 3 * FUEL_PER_CALL


def do_part(step: Step, part: Part, worker: Worker) -> None:
    arguments = worker.meter, worker.context, step.subject, step.detail, part.start, part.stop
    meter = record_at(Meter, worker.meter)
    meter.generator, meter.line = step.generator, 0
    reached = call_loop(step.loop, arguments)
    part.bailed, part.line = reached < 0, meter.line
    part.start = meter.position if part.bailed else reached
    record_at(ThreadContext, worker.context).used = 0


@out_of_line
def take_parts(work_queue: WorkQueue, number: int) -> None:
    """Neighbours work towards each other. So each keeps the same rows in its core's cache."""
    cuts, backwards = work_queue.cuts, number & 1
    first = (number + backwards) * cuts // work_queue.threads - backwards
    refuel(work_queue.workers[number])
    for index in range(cuts):
        part = work_queue.parts[(first - index if backwards else first + index) % cuts]
        if read_shared(addressof(part)) == OPEN and exchange(addressof(part), OPEN, TAKEN):
            do_part(record_at(Step, work_queue.step), part, work_queue.workers[number])
            write_shared(addressof(part), CLOSED)


def changes_soon(address: int, old: int, worker: Worker) -> bool:
    """Wait a little. Square roots pass the time evenly, and leave the core's other units free."""
    idle, rounds = worker.idle, 0
    while rounds < SPIN_ROUNDS and read_shared(address) == old:
        idle, rounds = math.sqrt(idle + 1), rounds + 1
    worker.idle = idle
    return rounds < SPIN_ROUNDS


def share(work_queue: WorkQueue) -> bool:
    """Work on all unfinished parts, and say whether they are finished now."""
    for number in range(work_queue.cuts):
        part = work_queue.parts[number]
        write_shared(addressof(part), OPEN if part.start < part.stop else CLOSED)
    write_shared(addressof(work_queue), work_queue.round + 1)
    take_parts(work_queue, 0)
    finished = True
    for number in range(work_queue.cuts):
        part = work_queue.parts[number]
        while not changes_soon(addressof(part), TAKEN, work_queue.workers[0]):
            nap(NAP_MICROSECONDS)  # the other worker may be waiting for this very core
        finished &= part.start == part.stop
    return finished


def work_on(work_queue: WorkQueue, step: Step) -> bool:
    if work_queue.cuts == 1:
        refuel(work_queue.workers[0])
        do_part(step, work_queue.parts[0], work_queue.workers[0])
        return bool(work_queue.parts[0].start == work_queue.parts[0].stop)
    for number in range(1, min(work_queue.threads, work_queue.cuts)):
        if not work_queue.workers[number].called:
            return False  # only Python can wake it
    return share(work_queue)


@native_loop
def advance(work_queue: WorkQueue, steps: int, last: int) -> bool:
    """Take the steps up to `last`. False if the one at the queue's position needs Python."""
    while work_queue.position < last:
        work_queue.step = read_shared(steps + 8 * work_queue.position)
        step = record_at(Step, work_queue.step)
        if work_queue.cuts == 0:
            cut(work_queue, step)
        if work_queue.cuts > 0 and not (step.loop and work_on(work_queue, step)):
            return False
        work_queue.position, work_queue.cuts = work_queue.position + 1, 0
    return True


@native_loop
def poll(work_queue: WorkQueue, number: int) -> None:
    """A worker takes parts until none have come for a while."""
    seen = -1
    while changes_soon(addressof(work_queue), seen, work_queue.workers[number]):
        seen = read_shared(addressof(work_queue))
        take_parts(work_queue, number)
    work_queue.workers[number].called = False
