"""The loops that call a compiled behaviour or rule for many agents.

Each runs from `start` towards `stop`, and says how far its fuel took it.
"""

from collections.abc import Callable
from ctypes import addressof, pointer
from typing import Any

from antsim.compiler.library.twister import Twister
from antsim.compiler.native_loops import native_loop
from antsim.compiler.primitives import (
    begin_call,
    copy_bytes,
    out_of_line,
    prefetch,
    record_at,
    this_meter,
    unlogged,
)
from antsim.engine.declarations.kinds import Request
from antsim.engine.lowlevel.randomness import draw_for_world
from antsim.engine.lowlevel.records import (
    DEPOSITED,
    AgentArray,
    Body,
    Numbers,
    ThreadContext,
    live_row,
    snapshot_row,
)
from antsim.engine.runtime.turn_order import TurnOrder, kind_and_row
from antsim.engine.space.fields import land_deposits
from antsim.engine.verbs.requests import first_target, other_targets

Loop = Callable[[ThreadContext, Any, int, int, int], int]

PREFETCH_ROWS = 8  # how far ahead in a queue
BLOCK_ROWS = 64  # rows are copied a little ahead, since a row that was just copied is slow to read


@unlogged
def enter(body: Body, context: ThreadContext) -> None:
    body._thread_context = pointer(context)
    context.used = 0


def copy_to_live(agent_array: AgentArray, variant: int, first: int, last: int) -> None:
    snapshot, live, stride = agent_array.snapshot, agent_array.live, agent_array.stride
    if variant == 0:  # no other has decided yet, so all rows can go at once
        copy_bytes(live + first * stride, snapshot + first * stride, (last - first) * stride)
        return
    for offset in range(first * stride, last * stride, stride):
        if record_at(Body, snapshot + offset)._variant == variant:
            copy_bytes(live + offset, snapshot + offset, stride)


def deciding_loop(proxy: Any, step: Any) -> Loop:
    def decide(
        context: ThreadContext, agent_array: AgentArray, variant: int, start: int, stop: int
    ) -> int:
        for first in range(start, stop, BLOCK_ROWS):
            last = min(first + BLOCK_ROWS, stop)
            copy_to_live(agent_array, variant, first, last)
            for row in range(first, last):
                if snapshot_row(agent_array, row)._variant == variant:
                    if not begin_call(row):
                        return row
                    agent = record_at(proxy, addressof(live_row(agent_array, row)))
                    main_context = agent._thread_context
                    enter(agent, context)
                    step(agent)
                    agent._thread_context = main_context  # rules find it in every row
                    agent_array.asks[row] = agent._asked
        return stop

    return decide


def serial_deciding_loop(proxy: Any, step: Any) -> Loop:
    """Goes by id, as plain Python does. That is for a behaviour that uses `random` or `print`."""

    def decide(
        context: ThreadContext, agent_array: AgentArray, variant: int, start: int, stop: int
    ) -> int:
        for position in range(start, stop):
            row = agent_array.by_id[position]
            copy_to_live(agent_array, variant, row, row + 1)
            if snapshot_row(agent_array, row)._variant == variant:
                if not begin_call(position):
                    return position
                agent = record_at(proxy, addressof(live_row(agent_array, row)))
                if agent.id == record_at(Twister, this_meter().generator).traced:
                    raise OverflowError  # bail: only plain Python can be traced
                enter(agent, context)
                step(agent)
                agent_array.asks[row] = agent._asked
        return stop

    return decide


def updating_loop(proxy: Any, rule: Any) -> Loop:
    def update(
        context: ThreadContext, agent_array: AgentArray, unused: int, start: int, stop: int
    ) -> int:
        for row in range(start, stop):
            agent = record_at(proxy, addressof(live_row(agent_array, row)))
            if agent._alive:
                if not begin_call(row):
                    return row
                enter(agent, context)
                rule(agent)
        return stop

    return update


def turn_taker(kind: int, variant: int, proxy: Any, step: Any, others: Any) -> Any:
    """A function that plays the turn of one variant, and hands any other on to `others`."""

    @out_of_line  # so that the lists of all behaviours do not lie on the stack at once
    def play(body: Body) -> None:
        step(record_at(proxy, addressof(body)))

    def take_turn(body: Body) -> None:
        if body._kind == kind and body._variant == variant:
            play(body)
        elif others is not None:
            others(body)

    return take_turn


def ordered_loop(take_turn: Any) -> Loop:
    def take_turns(
        context: ThreadContext, order: TurnOrder, unused: int, start: int, stop: int
    ) -> int:
        for position in range(start, stop):
            kind, row = kind_and_row(order.turns[min(position + PREFETCH_ROWS, stop - 1)])
            fetch_row(context.agent_arrays[kind], row)
            kind, row = kind_and_row(order.turns[position])
            body = live_row(context.agent_arrays[kind], row)
            if body._alive:
                if not begin_call(position):
                    return position
                if body.id == order.traced:
                    raise OverflowError  # bail: only plain Python can be traced
                enter(body, context)
                take_turn(body)
        return stop

    return take_turns


def fetch_row(agent_array: AgentArray, row: int) -> None:
    """The processor cannot guess which rows come next in a random order."""
    for offset in range(0, agent_array.stride + 63, 64):
        prefetch(addressof(live_row(agent_array, row)) + offset)


def fetch_ahead(agent_array: AgentArray, turn: int, stop: int) -> None:
    fetch_row(agent_array, agent_array.queue[min(turn + PREFETCH_ROWS, stop - 1)])


def settling_loop(proxy: Any, request: Request, target_proxy: Any) -> Loop:
    def settle(
        context: ThreadContext, agent_array: AgentArray, target_kind: int, start: int, stop: int
    ) -> int:
        for turn in range(start, stop):
            fetch_ahead(agent_array, turn, stop)
            agent = record_at(proxy, addressof(live_row(agent_array, agent_array.queue[turn])))
            if agent_array.asks[agent_array.queue[turn]] & request.bit and agent._alive:
                if not begin_call(turn):
                    return turn
                enter(agent, context)
                if target_proxy is None:
                    request.rule(agent)
                else:
                    slot, pool = getattr(agent, request.slot), context.targets[0]
                    while agent._alive:
                        row = slot if request.once else first_target(pool, slot)
                        target = live_row(context.agent_arrays[target_kind], row)
                        if target._alive:
                            enter(target, context)
                            request.rule(agent, record_at(target_proxy, addressof(target)))
                        if request.once or slot >= 0:
                            break
                        slot = other_targets(pool, slot)
        return stop

    return settle


@native_loop
def copying_loop(
    context: ThreadContext, agent_array: AgentArray, unused: int, start: int, stop: int
) -> int:
    """Copy agents without a behaviour to their live rows."""
    copy_to_live(agent_array, 0, start, stop)
    return stop


@native_loop
def queueing_loop(
    context: ThreadContext, agent_array: AgentArray, fields: int, start: int, stop: int
) -> int:
    """Land the deposits, and queue those who made a request in random order."""
    numbers, queue, asks = record_at(Numbers, context.numbers), agent_array.queue, agent_array.asks
    busy = waiting = asked = 0
    for row in range(agent_array.count):
        queue[busy] = row
        busy += asks[row] != 0
    for index in range(busy):
        fetch_ahead(agent_array, index, busy)
        row = queue[index]
        if asks[row] & DEPOSITED:
            land_deposits(context, live_row(agent_array, row), fields)
        if asks[row] > DEPOSITED:
            asked |= asks[row]
            # Swapping each newcomer with a random place makes every order equally likely.
            place = min(int(draw_for_world(numbers, 0, waiting + 1)), waiting)
            queue[waiting] = queue[place]
            queue[place] = row
            waiting += 1
    agent_array.waiting, agent_array.asked = waiting, asked
    return stop
