"""A counting sort makes the living and the newborn the next snapshot, in the order of buckets.

Only its middle step needs one thread, and that step touches no agent but the newborn.
"""

from ctypes import addressof

from antsim.compiler.native_functions import kernel
from antsim.compiler.native_loops import native_loop
from antsim.compiler.primitives import copy_bytes, out_of_line, record_at
from antsim.engine.storage.records import STALE, Body, Lane, Shelf

PIECE = 64  # bytes; every row is longer


@out_of_line
def note_buckets(shelf: Shelf, rows: int, start: int, stop: int, shift: int) -> None:
    """For some rows at the address `rows`. The dead go into one more bucket, behind all others."""
    bucket_at, stride, columns = shelf.buckets, shelf.stride, shelf.columns
    per_x, per_y, last_row = shelf.columns_per_unit, shelf.rows_per_unit, shelf.rows - 1
    for index in range(start, stop):
        body = record_at(Body, rows + index * stride)
        column, row = min(int(body.x * per_x), columns - 1), min(int(body.y * per_y), last_row)
        bucket, grave = row * columns + column, (last_row + 1) * columns
        bucket_at[shift + index] = grave + (bucket - grave) * body._alive


def is_in_order(shelf: Shelf) -> bool:
    """Whether nobody has come, gone or changed buckets, as is usual for scenery."""
    starts, bucket_at = shelf.starts, shelf.buckets
    if shelf.born or starts[shelf.columns * shelf.rows] != shelf.count:
        return False
    row = 0
    while row < shelf.count and starts[bucket_at[row]] <= row < starts[bucket_at[row] + 1]:
        row += 1
    return row == shelf.count


@out_of_line
def count_into_order(shelf: Shelf) -> None:
    """Fill the queue with the old place of each new row. The newborn come after the live rows."""
    starts, bucket_at, queue = shelf.starts, shelf.buckets, shelf.queue
    buckets, count = shelf.columns * shelf.rows, shelf.count + shelf.born
    shelf.first_newborn = shelf.count
    if is_in_order(shelf):
        for row in range(count):
            queue[row] = row
        return
    shelf.index_state = STALE
    note_buckets(shelf, shelf.nursery, 0, shelf.born, shelf.count)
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
    shelf.count, shelf.born = living, 0


def copy_row(target: int, source: int, size: int) -> None:
    """Pieces of a fixed size need no call. The last one overlaps the one before."""
    for offset in range(0, size - PIECE, PIECE):
        copy_bytes(target + offset, source + offset, PIECE)
    copy_bytes(target + size - PIECE, source + size - PIECE, PIECE)


@out_of_line
def shelve(shelf: Shelf, ticks: int, start: int, stop: int) -> None:
    queue, stride, first_newborn = shelf.queue, shelf.stride, shelf.first_newborn
    snapshot, xs, ys, asks = shelf.snapshot, shelf.xs, shelf.ys, shelf.asks
    live, to_nursery = shelf.live, shelf.nursery - first_newborn * stride - shelf.live
    for row in range(start, stop):
        is_newborn = queue[row] >= first_newborn
        body = record_at(Body, live + queue[row] * stride + to_nursery * is_newborn)
        copy = record_at(Body, snapshot + row * stride)
        copy_row(addressof(copy), addressof(body), stride)
        copy.age, copy._row = body.age + ticks * (not is_newborn), row
        copy._walked, copy._asked, copy._saying = (
            0.0,
            0,
            max(0, body._saying - ticks * (not is_newborn)),
        )
        xs[row], ys[row], asks[row] = body.x, body.y, 0


@kernel
def sort_between_ticks(shelf: Shelf) -> None:
    note_buckets(shelf, shelf.live, 0, shelf.count, 0)
    count_into_order(shelf)
    shelve(shelf, 0, 0, shelf.count)


# The same three steps, for the end of a tick


@native_loop
def noting_loop(lane: Lane, shelf: Shelf, unused: int, start: int, stop: int) -> int:
    note_buckets(shelf, shelf.live, start, stop, 0)
    return stop


@native_loop
def counting_loop(lane: Lane, shelf: Shelf, unused: int, start: int, stop: int) -> int:
    count_into_order(shelf)
    return stop


@native_loop
def shelving_loop(lane: Lane, shelf: Shelf, unused: int, start: int, stop: int) -> int:
    shelve(shelf, 1, start, stop)
    return stop
