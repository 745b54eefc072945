"""Finding neighbours without looking at everyone.

The plane is cut into buckets, and the snapshot is sorted by bucket. So the agents of a row of
buckets lie side by side, and a search reads only the few stretches that its circle touches.
"""

import math
from ctypes import addressof

from antsim.compiler.native_functions import native_function
from antsim.compiler.primitives import (
    address_in,
    eight_at,
    exchange,
    floored,
    list_bits,
    out_of_line,
    read_shared,
    spend,
    unlogged,
    write_shared,
)
from antsim.engine.lowlevel.records import BUILDING, READY, STALE, AgentArray, Body, snapshot_row
from antsim.engine.space import crowds
from antsim.engine.space.crowds import CROWD_AGENTS, MARGIN
from antsim.engine.space.plane import is_inside, is_nearer, length, separation, shortest

ALL_VARIANTS = -1
CROWDED_BUCKET_AGENTS = 6
FAR = 1e9  # beyond any plane


def span(
    centre: float, reach: float, per_unit: float, count: int, wrapped: bool
) -> tuple[int, int]:
    """The first and last column (or row) in reach. On a wrapped plane they may overhang."""
    first = math.floor((centre - reach - MARGIN) * per_unit)
    last = math.floor((centre + reach + MARGIN) * per_unit)
    if not wrapped:
        return max(first, 0), min(last, count - 1)
    return (first, last) if last - first < count else (0, count - 1)


def are_cells(body: Body, reach: float, columns: int, rows: int) -> bool:
    """Whether each bucket is one cell, and a search does not come round a wrapped plane."""
    context = body._thread_context[0]
    is_small = not context.wrapped or 2 * reach + 3 < min(columns, rows)
    return context.cells and columns == context.width and rows == context.height and is_small


def spans(
    body: Body, reach: float, per_x: float, per_y: float, columns: int, rows: int
) -> tuple[int, int, int, int]:
    """Left, right, bottom and top. From the middle of a cell, the margin adds no further one."""
    x, y, wrapped = body.x, body.y, body._thread_context[0].wrapped
    if are_cells(body, reach, columns, rows):
        x, y, reach = x + 0.5, y + 0.5, floored(reach)
    left, right = span(x, reach, per_x, columns, wrapped)
    bottom, top = span(y, reach, per_y, rows, wrapped)
    return left, right, bottom, top


def bit(place: int) -> int:
    """The bit for a place from 0 to 7, or bit 8 for any other place."""
    return 1 << min(place & (2**32 - 1), 8)


def scan(
    body: Body, agent_array: AgentArray, first: int, last: int, reach: float, me: int, end: int
) -> int:
    """Add those in reach, from a stretch of buckets, to `context.found`. Gives its new end."""
    context = body._thread_context[0]
    found, xs, ys, x, y = context.found, agent_array.xs, agent_array.ys, body.x, body.y
    wrapped, cells, width, height = context.wrapped, context.cells, context.width, context.height
    start, stop = agent_array.starts[first], agent_array.starts[last + 1]
    spend(1 + ((stop - start) >> 2))
    # Eight at a time, and at least once: a jump that is hard to predict would cost more.
    for row in range(start, max(stop, start + 1), 8):
        wanted = (bit(stop - row) - 1) & (bit(me - row) ^ 255)
        if reach < math.inf:
            dx, dy = eight_at(address_in(xs, row)) - x, eight_at(address_in(ys, row)) - y
            if wrapped:
                dx, dy = shortest(dx, width), shortest(dy, height)
            wanted &= length(dx, dy, cells) <= reach
        end += list_bits(address_in(found, end), row, wanted)
    return end


def reach_of(body: Body, within: float) -> float:
    if math.isnan(within):
        raise ValueError("`within` is nan. Check the calculation that made it.")
    return max(-1.0, min(body.sight, within, FAR))


def in_stretch(agent_array: AgentArray, row: int, left: int, right: int) -> int:
    return int(
        agent_array.starts[row * agent_array.columns + right + 1]
        - agent_array.starts[row * agent_array.columns + left]
    )


def surely_nobody(body: Body, agent_array: AgentArray, reach: float) -> bool:
    """Most searches for a rare kind touch only empty buckets. This tells so without a loop."""
    context, reach = body._thread_context[0], abs(reach) + MARGIN
    west, east, south, north = body.x - reach, body.x + reach, body.y - reach, body.y + reach
    if context.wrapped and not (
        is_inside(context, west, south) and is_inside(context, east, north)
    ):
        return False
    left, right = (
        int(max(0.0, west) * agent_array.columns_per_unit),
        int(east * agent_array.columns_per_unit),
    )
    bottom, top = (
        int(max(0.0, south) * agent_array.rows_per_unit),
        int(north * agent_array.rows_per_unit),
    )
    right, top = min(right, agent_array.columns - 1), min(top, agent_array.rows - 1)
    others = in_stretch(agent_array, bottom, left, right) + in_stretch(
        agent_array, top, left, right
    )
    others += in_stretch(agent_array, (bottom + top) >> 1, left, right)
    return top - bottom < 3 and others == 0


@native_function
@unlogged
@out_of_line
def gather(body: Body, kind: int, variants: int, within: float, diagonal: int) -> int:
    """Append the rows of the others in sight to `context.found`, and return their number."""
    context, reach = body._thread_context[0], reach_of(body, within)
    agent_array = context.agent_arrays[kind]
    if context.used + agent_array.count + 8 >= context.room:
        raise OverflowError  # only native code keeps earlier lists here, and it now bails
    if reach < 0:
        return 0
    columns, rows = agent_array.columns, agent_array.rows
    per_x, per_y = agent_array.columns_per_unit, agent_array.rows_per_unit
    left, right, bottom, top = spans(body, reach, per_x, per_y, columns, rows)
    me = body._row if body._kind == kind else -1
    # Where buckets are cells, all who are in these are in reach.
    end, limit = context.used, math.inf if are_cells(body, reach, columns, rows) else reach
    for row in range(bottom, top + 1):
        start = (row + rows * ((row < 0) - (row >= rows))) * columns
        end = scan(
            body, agent_array, start + max(left, 0), start + min(right, columns - 1), limit, me, end
        )
        if left < 0 or right >= columns:  # the part that wraps round
            first, last = (left + columns, columns - 1) if left < 0 else (0, right - columns)
            end = scan(body, agent_array, start + first, start + last, limit, me, end)
    if variants != ALL_VARIANTS or not diagonal:
        end = keep_wanted(body, agent_array, variants, reach if not diagonal else math.inf, end)
    return int(end - context.used)


def keep_wanted(body: Body, agent_array: AgentArray, variants: int, steps: float, end: int) -> int:
    """Keep those of some variants that are at most so many straight steps away."""
    context = body._thread_context[0]
    kept = context.used
    for index in range(context.used, end):
        row = context.found[index]
        context.found[kept], other = row, snapshot_row(agent_array, row)
        kept += (variants >> other._variant) & (separation(body, other.x, other.y, False) <= steps)
    return int(kept)


@native_function
def nearest_row(body: Body, kind: int, variants: int, within: float, diagonal: int) -> int:
    """The row of the nearest one in sight, or -1."""
    if surely_nobody(body, body._thread_context[0].agent_arrays[kind], reach_of(body, within)):
        return -1
    return nearest_of_all(body, kind, variants, within, diagonal)


def bucket_of(body: Body, agent_array: AgentArray) -> int:
    column = min(int(body.x * agent_array.columns_per_unit), agent_array.columns - 1)
    row = min(int(body.y * agent_array.rows_per_unit), agent_array.rows - 1)
    return row * agent_array.columns + column


def in_same_bucket(body: Body, agent_array: AgentArray) -> int:
    bucket = bucket_of(body, agent_array)
    return int(agent_array.starts[bucket + 1] - agent_array.starts[bucket])


def first_search_radius(agent_array: AgentArray, here: int) -> float:
    """A distance within which a few are likely. It is quicker to look there first."""
    if here < CROWDED_BUCKET_AGENTS:
        return 2 / min(agent_array.columns_per_unit, agent_array.rows_per_unit)
    return 1 / math.sqrt(here * agent_array.columns_per_unit * agent_array.rows_per_unit)


@out_of_line
def nearest_of_all(body: Body, kind: int, variants: int, within: float, diagonal: int) -> int:
    context = body._thread_context[0]
    agent_array = context.agent_arrays[kind]
    reach, here = reach_of(body, within), in_same_bucket(body, agent_array)
    searchers = context.agent_arrays[body._kind]  # a tree pays only if many of them are here too
    if here > CROWD_AGENTS and in_same_bucket(body, searchers) > CROWD_AGENTS:
        return nearest_in_crowd(body, kind, variants, reach, diagonal != 0)
    tried = min(reach, first_search_radius(agent_array, here))
    count = gather(body, kind, variants, tried, diagonal)
    while count == 0 and tried < reach:
        tried = min(reach, 3 * tried)
        count = gather(body, kind, variants, tried, diagonal)
    best, least, oldest = -1, math.inf, 0
    for index in range(context.used, context.used + count):
        row = context.found[index]
        distance = separation(body, agent_array.xs[row], agent_array.ys[row], diagonal != 0)
        if distance <= least:  # most rows need not be read
            id = snapshot_row(agent_array, row).id
            if is_nearer(distance, id, least, oldest):
                best, least, oldest = row, distance, id
    return best


@unlogged
@out_of_line
def build_tree(agent_array: AgentArray) -> None:
    """Of the crowded buckets. The first to ask after a sort builds it, and other threads wait."""
    state = addressof(agent_array) + 8  # of its second member, `tree_state`
    if read_shared(state) == STALE and exchange(state, STALE, BUILDING):
        crowds.clear(agent_array.tree)
        for bucket in range(agent_array.columns * agent_array.rows):
            start, stop = agent_array.starts[bucket], agent_array.starts[bucket + 1]
            if stop - start > CROWD_AGENTS:
                crowds.insert_rows(agent_array, agent_array.tree, agent_array.snapshot, start, stop)
        write_shared(state, READY)
    while read_shared(state) != READY:
        pass


@out_of_line
def nearest_in_crowd(body: Body, kind: int, variants: int, reach: float, diagonal: bool) -> int:
    """The nearest in the tree leaves few other buckets to search."""
    context = body._thread_context[0]
    agent_array, wrapped = context.agent_arrays[kind], context.wrapped
    columns, rows, starts = agent_array.columns, agent_array.rows, agent_array.starts
    build_tree(agent_array)
    tree, snapshot = agent_array.tree, agent_array.snapshot
    best = crowds.search(body, kind, tree, snapshot, variants, reach, diagonal)
    left, right = span(body.x, best[1], agent_array.columns_per_unit, columns, wrapped)
    bottom, top = span(body.y, best[1], agent_array.rows_per_unit, rows, wrapped)
    for line in range(bottom, top + 1):
        for column in range(left, right + 1):
            bucket = line % rows * columns + column % columns
            if starts[bucket + 1] - starts[bucket] <= CROWD_AGENTS:
                for row in range(starts[bucket], starts[bucket + 1]):
                    other = snapshot_row(agent_array, row)
                    best = crowds.nearer(body, other, row, variants, diagonal, best)
    return best[0]
