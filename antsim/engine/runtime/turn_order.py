"""The order in which agents of all kinds take their turns, or get the cells that they walked to."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from antsim.compiler.native_functions import lazy_native_function
from antsim.compiler.primitives import multiply_add, record_at
from antsim.compiler.records import Ints, Record, point, record
from antsim.engine.lowlevel.randomness import STEP, draw_for_world
from antsim.engine.lowlevel.records import (
    AgentArray,
    Numbers,
    ThreadContext,
    live_row,
    snapshot_row,
)
from antsim.engine.space.grid import add_occupant
from antsim.engine.space.plane import is_full
from antsim.engine.storage.agent_store import AgentStore

KIND_BITS = 8


@record
class TurnOrder(Record):
    turns: Ints  # each holds a row, and in its lowest bits the kind
    count: int
    traced: int  # the id of an agent whose turn the inspector follows, or -1


def arrange(order: TurnOrder, stores: Sequence[AgentStore], is_random: bool) -> Any:
    """Line all their agents up. The caller keeps the array that this gives alive."""
    rows = [store.rows_by_id() for store in stores]
    turns = np.concatenate(
        [some << KIND_BITS | store.number for some, store in zip(rows, stores, strict=True)]
    )
    if len(stores) > 1 and not is_random:
        ids = [store.column("id")[some] for some, store in zip(rows, stores, strict=True)]
        turns = turns[np.argsort(np.concatenate(ids), kind="stable")]
    point(order, "turns", turns)
    order.count = len(turns)
    if is_random:
        shuffle(stores[0].context, order)
    return turns


def kind_and_row(turn: int) -> tuple[int, int]:
    return turn & 2**KIND_BITS - 1, turn >> KIND_BITS


@lazy_native_function
def shuffle(context: ThreadContext, order: TurnOrder) -> None:
    numbers, turns = record_at(Numbers, context.numbers), order.turns
    for last in range(1, order.count):
        other = min(int(draw_for_world(numbers, 0, last + 1)), last)
        turns[last], turns[other] = turns[other], turns[last]


@lazy_native_function
def has_walker(agent_array: AgentArray) -> bool:
    for row in range(agent_array.count):
        body = live_row(agent_array, row)
        if body.x != agent_array.xs[row] or body.y != agent_array.ys[row]:
            return True
    return False


def skip_shuffle(numbers: Numbers, count: int) -> None:
    """Leave the world's stream where `shuffle` would."""
    numbers._stream = multiply_add(max(0, count - 1), STEP, numbers._stream)


@lazy_native_function
def settle_walks(context: ThreadContext, order: TurnOrder) -> None:
    """After turns taken together, more may have walked to a cell than it has room for.

    Whoever comes too late stays where it was. So no cell is given up until all have been settled.
    """
    for is_leaving in range(2):
        for index in range(order.count):
            kind, row = kind_and_row(order.turns[index])
            old = snapshot_row(context.agent_arrays[kind], row)
            new = live_row(context.agent_arrays[kind], row)
            if new.x == old.x and new.y == old.y:
                continue
            if is_leaving:
                add_occupant(context, old.x, old.y, -1)
            elif is_full(context, new.x, new.y):
                new.x, new.y = old.x, old.y
            else:
                add_occupant(context, new.x, new.y, 1)
