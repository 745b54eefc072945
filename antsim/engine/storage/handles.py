"""From a row number to an agent that code can use.

Plain Python gets copies, so an agent that is kept for later stays the same agent and never
points at freed memory. Compiled code cannot keep anything, so its twins simply point at the row.
"""

from ctypes import addressof
from typing import Any

from antsim.compiler.primitives import (
    address_in,
    compiled_as,
    copy_bytes,
    record_at,
    records_at,
    unlogged,
)
from antsim.engine.storage.id_index import row_now
from antsim.engine.storage.records import Body


def seen_in_place(agent: Body, sought: Any, row: int) -> Any:
    shelf = agent._lane[0].shelves[sought.kind]
    return record_at(sought.seen, shelf.snapshot + row * shelf.stride if row >= 0 else 0)


@compiled_as(seen_in_place)
def seen(agent: Body, sought: Any, row: int) -> Any:
    """An agent as it was at the start of the tick. Row -1 is None."""
    return sought.crowd.seen[row]


@unlogged
def all_seen_in_place(agent: Body, sought: Any, count: int) -> Any:
    lane = agent._lane[0]
    shelf, rows = lane.shelves[sought.kind], address_in(lane.found, lane.used)
    lane.used += count
    return records_at(sought.seen, shelf.snapshot, shelf.stride, rows, count)


@compiled_as(all_seen_in_place)
def all_seen(agent: Body, sought: Any, count: int) -> Any:
    """The agents that the last search found."""
    return list(map(sought.crowd.seen.__getitem__, agent._lane[0].found[:count])) if count else []


@unlogged
def ruled_in_place(agent: Body, sought: Any, row: int) -> Any:
    shelf = agent._lane[0].shelves[sought.kind]
    other = record_at(sought.ruled, shelf.live + row * shelf.stride if row >= 0 else 0)
    if other:
        other._lane = agent._lane  # it may have decided on another thread
    return other


@compiled_as(ruled_in_place)
def ruled(agent: Body, sought: Any, row: int) -> Any:
    """An agent as it is now, for a rule to change. Row -1 is None."""
    return sought.crowd.lend(row) if row >= 0 else None


def newborn_in_place(parent: Body, sought: Any, model: int) -> Any:
    shelf = parent._lane[0].shelves[sought.kind]
    if shelf.born == shelf.room:
        raise OverflowError  # bail: plain Python makes more room
    child = record_at(sought.ruled, shelf.nursery + shelf.born * shelf.stride)
    copy_bytes(addressof(child), model, shelf.stride)
    shelf.born += 1
    return child


@compiled_as(newborn_in_place)
def newborn(parent: Body, sought: Any, model: int) -> Any:
    """A new agent, as a copy of the row at the address `model`."""
    return sought.crowd.lend_newborn(model)


def row_now_unlocked(agent: Body) -> int:
    return row_now(agent)


@compiled_as(row_now_unlocked)
def current_row(agent: Body) -> int:
    """-1 if it has died. A kept agent may be asked this while another thread runs its world."""
    row: int = agent._stage.lock.call(row_now, agent)
    return row


def bail(agent: Body, field: int, cell: int, amount: float) -> None:
    raise OverflowError


@compiled_as(bail)
def deposit_extra(agent: Body, field: int, cell: int, amount: float) -> None:
    """A row has room for one cell of each field. Any more wait in a Python list."""
    agent._stage.extra_deposits.append((agent.id, field, cell, float(amount)))
