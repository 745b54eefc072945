"""From a row number to an agent that code can use.

Plain Python gets copies, so an agent that is kept for later stays the same agent and never
points at freed memory. Compiled code cannot keep anything, so its versions point at the row itself.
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
from antsim.engine.lowlevel.records import Body
from antsim.engine.verbs.id_index import live_row_with_id, row_now


def seen_in_place(agent: Body, query: Any, row: int) -> Any:
    agent_array = agent._thread_context[0].agent_arrays[query.kind]
    return record_at(query.seen, agent_array.snapshot + row * agent_array.stride if row >= 0 else 0)


@compiled_as(seen_in_place)
def seen(agent: Body, query: Any, row: int) -> Any:
    """An agent as it was at the start of the tick. Row -1 is None."""
    return query.store.seen[row]


@unlogged
def found_in_place(agent: Body, proxy: Any, rows: int, stride: int, count: int) -> Any:
    """The last search's results among the rows at an address. Later searches go behind them."""
    context = agent._thread_context[0]
    found = address_in(context.found, context.used)
    context.used += count
    return records_at(proxy, rows, stride, found, count)


def all_seen_in_place(agent: Body, query: Any, count: int) -> Any:
    agent_array = agent._thread_context[0].agent_arrays[query.kind]
    return found_in_place(agent, query.seen, agent_array.snapshot, agent_array.stride, count)


@compiled_as(all_seen_in_place)
def all_seen(agent: Body, query: Any, count: int) -> Any:
    """The agents that the last search found."""
    return (
        list(map(query.store.seen.__getitem__, agent._thread_context[0].found[:count]))
        if count
        else []
    )


@unlogged
def ruled_in_place(agent: Body, query: Any, row: int) -> Any:
    agent_array = agent._thread_context[0].agent_arrays[query.kind]
    other = record_at(query.ruled, agent_array.live + row * agent_array.stride if row >= 0 else 0)
    if other:
        other._thread_context = agent._thread_context  # it may have decided on another thread
    return other


@compiled_as(ruled_in_place)
def ruled(agent: Body, query: Any, row: int) -> Any:
    """An agent as it is now, which only a rule can change. Row -1 is None."""
    if row < 0:
        return None
    store = query.store
    return store.check_out(row) if agent._is_ruled else store.copy_of(store.live[row])


def all_ruled_in_place(agent: Body, query: Any, count: int) -> Any:
    agent_array = agent._thread_context[0].agent_arrays[query.kind]
    return found_in_place(agent, query.ruled, agent_array.live, agent_array.stride, count)


@compiled_as(all_ruled_in_place)
def all_ruled(agent: Body, query: Any, count: int) -> Any:
    """The agents that the last search of the live rows found."""
    return [ruled(agent, query, row) for row in agent._thread_context[0].found[:count]]


def newborn_in_place(parent: Body, query: Any, model: int) -> Any:
    agent_array = parent._thread_context[0].agent_arrays[query.kind]
    row = agent_array.count + agent_array.born
    if row == agent_array.room:
        raise OverflowError  # bail: plain Python makes more room
    child = record_at(query.ruled, agent_array.live + row * agent_array.stride)
    copy_bytes(addressof(child), model, agent_array.stride)
    agent_array.born += 1
    return child


@compiled_as(newborn_in_place)
def newborn(parent: Body, query: Any, model: int) -> Any:
    """A new agent, as a copy of the row at the address `model`."""
    return query.store.check_out_newborn(model)


def row_now_unlocked(agent: Body) -> int:
    return row_now(agent)  # compiled rules get no agents from the snapshot


@compiled_as(row_now_unlocked)
def current_row(agent: Body) -> int:
    """-1 if it has died. A kept agent may be asked this while another thread runs its world."""
    row: int = agent._world_state.lock.call(row_in_the_present, agent)
    return row


def row_in_the_present(agent: Body) -> int:
    if agent._world_state.context.in_rules:
        return live_row_with_id(agent, agent._kind, agent.id)
    return row_now(agent)


def as_it_is_now(agent: Any) -> Any:
    """A remembered agent as a search would give it now, or None if it has died."""
    return agent._own_kind.store.agent_at(row_in_the_present(agent))


def append_to(agent: Any, name: str, item: Any) -> None:
    """Add an item to another agent's attribute, which is a tuple with the default `()`.

    This is the only change that a behaviour can make to another agent, and it is undone if the
    tick fails. The items keep their order, since plain Python takes its turns one by one.
    """
    memory, key = agent._own_kind.store.memory, (agent.id, name)
    memory.changed[key] = (*memory.open(key, ()), item)


def bail_for_room(agent: Body) -> None:
    raise OverflowError


@compiled_as(bail_for_room)
def make_room_for_links(agent: Body) -> None:
    agent._world_state.network.make_room()


@compiled_as(bail_for_room)
def make_room_for_targets(agent: Body) -> None:
    agent._world_state.make_room_for_targets()
