"""Finding an agent by its id, for links and for agents that are remembered."""

from ctypes import addressof

from antsim.compiler.native_functions import lazy_native_function, native_function
from antsim.compiler.primitives import (
    exchange,
    multiply_add,
    out_of_line,
    read_shared,
    unlogged,
    write_shared,
)
from antsim.engine.lowlevel.randomness import STEP
from antsim.engine.lowlevel.records import (
    BUILDING,
    READY,
    STALE,
    AgentArray,
    Body,
    live_row,
    snapshot_row,
)

FEW_AGENTS = 16  # up to this many, a linear search is quicker


def slot_of(agent_array: AgentArray, id: int) -> int:
    """The place of an id in the hash table, or the empty place where it would go."""
    slots = 2 * agent_array.count
    slot = (multiply_add(id, 4 * STEP + 1, 0) >> 32) * slots >> 31
    while (
        agent_array.index[slot] >= 0 and snapshot_row(agent_array, agent_array.index[slot]).id != id
    ):
        slot = (slot + 1) % slots
    return slot


@unlogged
@out_of_line
def indexed_row(agent_array: AgentArray, id: int) -> int:
    """The first to ask after a sort builds the table, and other threads wait for it."""
    state = addressof(agent_array)  # of its first member, `index_state`
    if read_shared(state) == STALE and exchange(state, STALE, BUILDING):
        for slot in range(2 * agent_array.count):
            agent_array.index[slot] = -1
        for row in range(agent_array.count):
            agent_array.index[slot_of(agent_array, snapshot_row(agent_array, row).id)] = row
        write_shared(state, READY)
    while read_shared(state) != READY:
        pass
    return int(agent_array.index[slot_of(agent_array, id)])


@native_function
def row_with_id(body: Body, kind: int, id: int) -> int:
    """The row of the agent with this id, or -1 if it has died."""
    agent_array = body._thread_context[0].agent_arrays[kind]
    if agent_array.count > FEW_AGENTS and id >= 0:
        return indexed_row(agent_array, id)
    for row in range(agent_array.count if id >= 0 else 0):
        if snapshot_row(agent_array, row).id == id:
            return row
    return -1


@native_function
def row_now(body: Body) -> int:
    """The row of an agent that may have been kept from an earlier tick, or -1 if it has died."""
    agent_array, row = body._thread_context[0].agent_arrays[body._kind], body._row
    if 0 <= row < agent_array.count and snapshot_row(agent_array, row).id == body.id:
        return row
    return row_with_id(body, body._kind, body.id)


@lazy_native_function
@out_of_line
def live_row_with_id(body: Body, kind: int, id: int) -> int:
    """Like `row_with_id`, but it knows who has been born and who has died during this tick."""
    agent_array = body._thread_context[0].agent_arrays[kind]
    row, end = agent_array.count, agent_array.count + agent_array.born
    if row == end or id < live_row(agent_array, row).id:
        row = row_with_id(body, kind, id)
    else:  # the newborns are in the order of their ids
        while end - row > 1:
            middle = (row + end) // 2
            row, end = (middle, end) if live_row(agent_array, middle).id <= id else (row, middle)
    is_there = (
        row >= 0 and live_row(agent_array, row).id == id and live_row(agent_array, row)._alive
    )
    return row if is_there else -1
