"""Finds the nearest agent in a crowded bucket without testing everyone in it.

Each bucket's stretch of `tree` lists its rows as a k-d tree. The middle entry of a stretch divides
the rest by x, or by y if it is stored as `-1 - row`. Agents at the same place are divided by id.
The trees are built when they are first needed after a sort, and they leave the rows where they are.
"""

import math
from ctypes import addressof

from antsim.compiler.primitives import (
    exchange,
    out_of_line,
    read_shared,
    spend,
    unlogged,
    write_shared,
)
from antsim.engine.lowlevel.records import (
    BUILDING,
    READY,
    STALE,
    AgentArray,
    Body,
    ThreadContext,
    snapshot_row,
)
from antsim.engine.space.plane import is_nearer, separation

LEAF_ROWS = 8  # so few are not divided
STACK_ITEMS = 128  # of `context.found`; enough for the deepest tree
MARGIN = 1e-6  # so that rounding cannot hide anyone


def coordinate(agent_array: AgentArray, row: int, by_y: bool) -> float:
    return float(agent_array.ys[row] if by_y else agent_array.xs[row])


def comes_before(agent_array: AgentArray, row: int, other: int, by_y: bool) -> bool:
    one, another = coordinate(agent_array, row, by_y), coordinate(agent_array, other, by_y)
    if one != another:
        return one < another
    return bool(snapshot_row(agent_array, row).id < snapshot_row(agent_array, other).id)


def extent(agent_array: AgentArray, start: int, stop: int, by_y: bool) -> float:
    low, high = math.inf, -math.inf
    for index in range(start, stop):
        value = coordinate(agent_array, agent_array.tree[index], by_y)
        low, high = min(low, value), max(high, value)
    return high - low


@unlogged
def divide(agent_array: AgentArray, start: int, stop: int) -> None:
    """Put the median of the longer side in the middle, by Hoare's selection."""
    tree, middle, first, last = agent_array.tree, (start + stop) >> 1, start, stop - 1
    by_y = extent(agent_array, start, stop, True) > extent(agent_array, start, stop, False)
    while first < last:
        pivot, left, right = tree[middle], first, last
        while left <= right:
            while comes_before(agent_array, tree[left], pivot, by_y):
                left += 1
            while comes_before(agent_array, pivot, tree[right], by_y):
                right -= 1
            if left <= right:
                tree[left], tree[right] = tree[right], tree[left]
                left, right = left + 1, right - 1
        first, last = left if right < middle else first, right if middle < left else last
    if by_y:
        tree[middle] = -1 - tree[middle]


@unlogged
def push(context: ThreadContext, top: int, start: int, stop: int, parent: int) -> int:
    """Put a stretch on a stack behind the results of earlier searches. Gives the new top."""
    context.found[top], context.found[top + 1], context.found[top + 2] = start, stop, parent
    return top + 3


@unlogged
@out_of_line
def build_trees(context: ThreadContext, agent_array: AgentArray) -> None:
    """The first to ask after a sort builds them, and other threads wait for it."""
    state = addressof(agent_array) + 8  # of its second member, `tree_state`
    if read_shared(state) == STALE and exchange(state, STALE, BUILDING):
        for row in range(agent_array.count):
            agent_array.tree[row] = row
        starts = agent_array.starts
        for bucket in range(agent_array.columns * agent_array.rows):
            top = push(context, context.used, starts[bucket], starts[bucket + 1], -1)
            while top > context.used:
                top -= 3
                start, stop = context.found[top], context.found[top + 1]
                if stop - start > LEAF_ROWS:
                    divide(agent_array, start, stop)
                    top = push(context, top, start, (start + stop) >> 1, -1)
                    top = push(context, top, ((start + stop) >> 1) + 1, stop, -1)
        write_shared(state, READY)
    while read_shared(state) != READY:
        pass


def row_of(entry: int) -> int:
    return max(entry, -1 - entry)


def beyond(body: Body, agent_array: AgentArray, entry: int) -> float:
    """How far the searcher is beyond a dividing line. It is negative before the line."""
    return (body.y if entry < 0 else body.x) - coordinate(agent_array, row_of(entry), entry < 0)


def may_hold_nearer(
    body: Body, agent_array: AgentArray, entry: int, least: float, oldest: int
) -> bool:
    """Whether the far side of a dividing line is worth a look."""
    context, gap = body._thread_context[0], abs(beyond(body, agent_array, entry))
    if least == 0:  # only an older one in the very same place would do
        return gap == 0 and snapshot_row(agent_array, row_of(entry)).id < oldest
    if context.wrapped:
        at, size = (body.y, context.height) if entry < 0 else (body.x, context.width)
        gap = min(gap, at - MARGIN, size - at - MARGIN)
    return gap <= least


@unlogged
@out_of_line
def search_tree(
    body: Body, kind: int, variants: int, diagonal: bool, bucket: int, best: int, least: float
) -> tuple[int, float]:
    """Improve on the row `best`, which is `least` away, or on -1 and the reach."""
    context = body._thread_context[0]
    agent_array, me = context.agent_arrays[kind], body._row if body._kind == kind else -1
    if context.used + STACK_ITEMS >= context.room:
        raise OverflowError  # only native code keeps earlier lists here, and it now bails
    if read_shared(addressof(agent_array) + 8) != READY:
        build_trees(context, agent_array)
    tree, starts, found = agent_array.tree, agent_array.starts, context.found
    oldest = snapshot_row(agent_array, best).id if best >= 0 else 2**62
    top = push(context, context.used, starts[bucket], starts[bucket + 1], -1)
    while top > context.used:
        top -= 3
        start, stop, parent = found[top], found[top + 1], found[top + 2]
        if parent >= 0 and not may_hold_nearer(body, agent_array, tree[parent], least, oldest):
            continue
        spend(1)
        if stop - start > LEAF_ROWS:  # the near side goes on top, and only the middle is tested
            middle = (start + stop) >> 1
            if beyond(body, agent_array, tree[middle]) > 0:
                top = push(context, push(context, top, start, middle, middle), middle + 1, stop, -1)
            else:
                top = push(context, push(context, top, middle + 1, stop, middle), start, middle, -1)
            start, stop = middle, middle + 1
        for index in range(start, stop):
            row = row_of(tree[index])
            distance = separation(body, agent_array.xs[row], agent_array.ys[row], diagonal)
            if distance <= least and row != me:
                other = snapshot_row(agent_array, row)
                if variants >> other._variant & 1 and is_nearer(distance, other.id, least, oldest):
                    best, least, oldest = row, distance, other.id
    return best, least
