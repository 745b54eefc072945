"""Finding neighbours as they are now, for rules and for turns that are taken in order.

The snapshot's order is of no use once agents move. So each bucket gets a linked list of live rows,
which the first search of a tick builds, and which each move and birth then updates. A list is in
the order of its rows, so a search finds the same whenever the lists were built. Once crowds have
cost more than a tree would, `nearest` uses one for the rest of the tick.
"""

import math

from antsim.compiler.native_functions import lazy_native_function
from antsim.compiler.primitives import out_of_line, spend, unlogged
from antsim.engine.lowlevel.records import AgentArray, Body, ThreadContext, live_row
from antsim.engine.space import crowds
from antsim.engine.space.buckets import ALL_VARIANTS, are_cells, reach_of, spans
from antsim.engine.space.plane import is_nearer, separation

END = -1  # of a list
TESTS_FOR_A_LEAF = 40  # putting a row into a tree takes as long as testing so many


def head_of(agent_array: AgentArray, x: float, y: float) -> int:
    """The entry of `lists` at which the list of a point's bucket begins."""
    columns, rows = agent_array.list_columns, agent_array.list_rows
    column = min(int(x * agent_array.list_columns_per_unit), columns - 1)
    return min(int(y * agent_array.list_rows_per_unit), rows - 1) * columns + column


def successor_of(agent_array: AgentArray, row: int) -> int:
    """The entry of `lists` that holds the row which follows this one. END follows END."""
    return agent_array.list_columns * agent_array.list_rows + 1 + row


@unlogged  # a bail undoes `is_listed` instead
@out_of_line
def build_lists(agent_array: AgentArray) -> None:
    lists = agent_array.lists
    for head in range(successor_of(agent_array, 0)):
        lists[head] = END
    for row in range(agent_array.count + agent_array.born - 1, -1, -1):
        body = live_row(agent_array, row)
        head = head_of(agent_array, body.x, body.y)
        lists[successor_of(agent_array, row)] = lists[head]
        lists[head] = row


def entry_for(agent_array: AgentArray, head: int, row: int) -> int:
    """The entry of a list that leads to a row, or would lead to it."""
    entry = head
    while END < agent_array.lists[entry] < row:
        entry = successor_of(agent_array, agent_array.lists[entry])
    return entry


@out_of_line
def insert(agent_array: AgentArray, head: int, row: int) -> None:
    entry = entry_for(agent_array, head, row)
    agent_array.lists[successor_of(agent_array, row)] = agent_array.lists[entry]
    agent_array.lists[entry] = row


@out_of_line
def remove(agent_array: AgentArray, head: int, row: int) -> None:
    entry = entry_for(agent_array, head, row)
    agent_array.lists[entry] = agent_array.lists[successor_of(agent_array, row)]


@unlogged
@out_of_line
def scan_lists(body: Body, kind: int, variants: int, reach: float, diagonal: bool) -> int:
    context = body._thread_context[0]
    agent_array = context.agent_arrays[kind]
    if context.used + agent_array.count + agent_array.born >= context.room:
        raise OverflowError  # only native code keeps earlier lists here, and it now bails
    columns, rows, end = agent_array.list_columns, agent_array.list_rows, context.used
    per_x, per_y = agent_array.list_columns_per_unit, agent_array.list_rows_per_unit
    left, right, bottom, top = spans(body, reach, per_x, per_y, columns, rows)
    lists, found, successors = agent_array.lists, context.found, successor_of(agent_array, 0)
    me, is_exact = body._row if body._kind == kind else END, are_cells(body, reach, columns, rows)
    is_single = is_exact and context.capacity == 1 and not (agent_array.born or agent_array.dead)
    for y in range(bottom, top + 1):
        first, column = wrapped(y, rows) * columns, wrapped(left, columns)
        for _ in range(left, right + 1):
            row, column = lists[first + column], column + 1 if column + 1 < columns else 0
            while True:  # an empty list takes a round too, since a jump would be hard to predict
                found[end] = row
                end += (row != END) & (row != me)
                row = END if is_single else lists[successors + row]
                if row == END:
                    break
    spend(1 + (((top - bottom + 1) * (right - left + 1)) >> 2))
    if end - context.used > crowds.CROWD_AGENTS:
        agent_array.crowd_tests += end - context.used
    if is_exact and diagonal and variants == ALL_VARIANTS and not agent_array.dead:
        return int(end - context.used)
    return keep_near(body, agent_array, variants, reach, diagonal, end)


def keep_near(
    body: Body, agent_array: AgentArray, variants: int, reach: float, diagonal: bool, end: int
) -> int:
    """Of the rows just found, keep the living of some variants that are in reach. Count them."""
    context = body._thread_context[0]
    found, kept = context.found, context.used
    for index in range(kept, end):
        found[kept], other = found[index], live_row(agent_array, found[index])
        is_near = separation(body, other.x, other.y, diagonal) <= reach
        kept += other._alive & (variants >> other._variant) & is_near
    return int(kept - context.used)


def wrapped(index: int, count: int) -> int:
    return index + count * ((index < 0) - (index >= count))


@lazy_native_function
def gather(body: Body, kind: int, variants: int, within: float, diagonal: int) -> int:
    """Append the rows of the others in sight to `context.found`, and return their number."""
    agent_array, reach = body._thread_context[0].agent_arrays[kind], reach_of(body, within)
    if not agent_array.is_listed:
        build_lists(agent_array)
        agent_array.is_listed = True
    return scan_lists(body, kind, variants, reach, diagonal != 0) if reach >= 0 else 0


@lazy_native_function
@out_of_line
def nearest_row(body: Body, kind: int, variants: int, within: float, diagonal: int) -> int:
    """The row of the nearest one in sight, or -1. It looks close by first."""
    context, reach = body._thread_context[0], reach_of(body, within)
    agent_array = context.agent_arrays[kind]
    if agent_array.crowd_tests > TESTS_FOR_A_LEAF * (agent_array.count + agent_array.born):
        return nearest_in_crowd(body, kind, variants, reach, diagonal != 0)
    tried = min(reach, 1.5 / agent_array.list_columns_per_unit)
    count = gather(body, kind, variants, tried, diagonal)
    while count == 0 and tried < reach:
        tried = min(reach, 3 * tried)
        count = gather(body, kind, variants, tried, diagonal)
    return nearest_found(body, context, agent_array, count, diagonal != 0)


def nearest_found(
    body: Body, context: ThreadContext, agent_array: AgentArray, count: int, diagonal: bool
) -> int:
    best, least, oldest = -1, math.inf, 0
    for index in range(context.used, context.used + count):
        other = live_row(agent_array, context.found[index])
        distance = separation(body, other.x, other.y, diagonal)
        if is_nearer(distance, other.id, least, oldest):
            best, least, oldest = context.found[index], distance, other.id
    return best


@unlogged  # a bail undoes `rows_in_tree` instead
@out_of_line
def swap_lists_for_tree(agent_array: AgentArray, count: int) -> None:
    crowds.clear(agent_array.live_tree)
    crowds.insert_rows(agent_array, agent_array.live_tree, agent_array.live, 0, count)
    agent_array.is_listed = False  # or each move would walk along a long list


@out_of_line
def nearest_in_crowd(body: Body, kind: int, variants: int, reach: float, diagonal: bool) -> int:
    agent_array = body._thread_context[0].agent_arrays[kind]
    tree, rows = agent_array.live_tree, agent_array.live
    count = agent_array.count + agent_array.born
    if agent_array.rows_in_tree:
        crowds.insert_rows(agent_array, tree, rows, agent_array.rows_in_tree, count)
    else:
        swap_lists_for_tree(agent_array, count)
    if agent_array.rows_in_tree != count:  # the undo log has room for few stores
        agent_array.rows_in_tree = count
    return crowds.search(body, kind, tree, rows, variants, reach, diagonal)[0]
