"""A counting sort makes the living and the newborn the next snapshot, in the order of buckets.

Only its middle step needs one thread, and that step touches no agent but the newborn.
"""

from ctypes import addressof

from antsim.compiler.native_functions import native_function
from antsim.compiler.native_loops import native_loop
from antsim.compiler.primitives import copy_bytes, out_of_line, record_at
from antsim.engine.lowlevel.records import STALE, AgentArray, Body, ThreadContext

CHUNK_BYTES = 64  # every row is longer


@out_of_line
def note_buckets(agent_array: AgentArray, start: int, stop: int) -> None:
    """For some live rows. The dead go into one more bucket, behind all others."""
    bucket_at, stride, columns = agent_array.buckets, agent_array.stride, agent_array.columns
    per_x, per_y, last_row = (
        agent_array.columns_per_unit,
        agent_array.rows_per_unit,
        agent_array.rows - 1,
    )
    live = agent_array.live
    for index in range(start, stop):
        body = record_at(Body, live + index * stride)
        column, row = min(int(body.x * per_x), columns - 1), min(int(body.y * per_y), last_row)
        bucket, dead_bucket = row * columns + column, (last_row + 1) * columns
        bucket_at[index] = dead_bucket + (bucket - dead_bucket) * body._alive


def is_in_order(agent_array: AgentArray) -> bool:
    """Whether nobody has come, gone or changed buckets, as is usual for scenery."""
    starts, bucket_at = agent_array.starts, agent_array.buckets
    if agent_array.born or starts[agent_array.columns * agent_array.rows] != agent_array.count:
        return False
    row = 0
    while row < agent_array.count and starts[bucket_at[row]] <= row < starts[bucket_at[row] + 1]:
        row += 1
    return row == agent_array.count


@out_of_line
def count_into_order(agent_array: AgentArray) -> None:
    """Fill the queue with the old place of each new row."""
    starts, bucket_at, queue = agent_array.starts, agent_array.buckets, agent_array.queue
    buckets, count = agent_array.columns * agent_array.rows, agent_array.count + agent_array.born
    agent_array.first_newborn = agent_array.count
    agent_array.dead, agent_array.is_listed, agent_array.tree_state = 0, False, STALE
    agent_array.rows_in_tree = agent_array.crowd_tests = 0
    if is_in_order(agent_array):
        for row in range(count):
            queue[row] = row
        return
    agent_array.index_state, agent_array.is_ordered = STALE, False
    note_buckets(agent_array, agent_array.count, count)
    for bucket in range(buckets + 3):
        starts[bucket] = 0
    for index in range(count):
        starts[bucket_at[index] + 2] += 1
    living = 0
    for bucket in range(2, buckets + 2):
        living += starts[bucket]
        starts[bucket] = living
    # Filling a bucket moves its start to its end, which is the start of the next one.
    for index in range(count):
        after = bucket_at[index] + 1
        row = starts[after]
        starts[after], queue[row] = row + 1, index
    agent_array.count, agent_array.born = living, 0


def copy_row(target: int, source: int, size: int) -> None:
    """Chunks of a fixed size need no call. The last one overlaps the one before."""
    for offset in range(0, size - CHUNK_BYTES, CHUNK_BYTES):
        copy_bytes(target + offset, source + offset, CHUNK_BYTES)
    copy_bytes(target + size - CHUNK_BYTES, source + size - CHUNK_BYTES, CHUNK_BYTES)


@out_of_line
def write_snapshot(agent_array: AgentArray, ticks: int, start: int, stop: int) -> None:
    queue, stride, first_newborn = agent_array.queue, agent_array.stride, agent_array.first_newborn
    snapshot, xs, ys, asks = agent_array.snapshot, agent_array.xs, agent_array.ys, agent_array.asks
    live = agent_array.live
    for row in range(start, stop):
        is_newborn = queue[row] >= first_newborn
        body = record_at(Body, live + queue[row] * stride)
        copy = record_at(Body, snapshot + row * stride)
        copy_row(addressof(copy), addressof(body), stride)
        copy.age, copy._row = body.age + ticks * (not is_newborn), row
        copy._walked, copy._asked, copy._saying = (
            0.0,
            0,
            max(0, body._saying - ticks * (not is_newborn)),
        )
        xs[row], ys[row], asks[row] = body.x, body.y, 0


@native_function
def sort_between_ticks(agent_array: AgentArray) -> None:
    note_buckets(agent_array, 0, agent_array.count)
    count_into_order(agent_array)
    write_snapshot(agent_array, 0, 0, agent_array.count)


# The same three steps, for the end of a tick


@native_loop
def bucketing_loop(
    context: ThreadContext, agent_array: AgentArray, unused: int, start: int, stop: int
) -> int:
    note_buckets(agent_array, start, stop)
    return stop


@native_loop
def counting_loop(
    context: ThreadContext, agent_array: AgentArray, unused: int, start: int, stop: int
) -> int:
    count_into_order(agent_array)
    return stop


@native_loop
def snapshot_loop(
    context: ThreadContext, agent_array: AgentArray, unused: int, start: int, stop: int
) -> int:
    write_snapshot(agent_array, 1, start, stop)
    return stop
