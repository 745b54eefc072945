"""The memory for lists.

The *heap* lies on the stack and starts afresh with each turn. What outlives a turn, or does not fit
there, goes into the world's *arena*, which all threads share. The items that a list has brought
from an earlier turn are *frozen*: others may still read them, so they are copied before a change.
"""

from collections.abc import Callable
from typing import Any

from numba.core import cgutils

from antsim.compiler.backend.intrinsics import (
    I64,
    INT,
    NAMES,
    Emit,
    copy_bytes,
    exchange,
    intrinsic,
    meter_field,
    read_shared,
    require,
)
from antsim.compiler.backend.numba_internals import jit_inline
from antsim.compiler.records import Record, record

WORD_BYTES = 8
HEAP_BYTES = 256 * 1024
READ_ONLY = -1  # or less


@record
class Arena(Record):
    free: int  # the address from which nothing is taken yet
    end: int
    start: int


@record
class Heap(Record):
    used: int
    arena: int
    opened: int  # the first of the attributes that this turn has reached, or 0


@record
class ListHeader(Record):
    length: int
    capacity: int
    items: int  # their address
    frozen: int  # how many of the first items are, or READ_ONLY
    removals: int  # goes up when items are dropped, so that a loop over a dict can tell


END, ARENA = WORD_BYTES, WORD_BYTES
HEADER_BYTES = 5 * WORD_BYTES
LENGTH, CAPACITY, ITEMS, FROZEN, REMOVALS = range(0, HEADER_BYTES, WORD_BYTES)

load, store = NAMES["load_int64"], NAMES["store_int64"]


def native(function: Callable[..., Any]) -> Any:
    NAMES[function.__name__] = jit_inline(function)
    return NAMES[function.__name__]


@intrinsic(INT(INT))
def new_heap(builder: Any, require: Emit, meter: Any) -> Any:
    heap = cgutils.alloca_once(builder, I64, HEAP_BYTES // WORD_BYTES)
    arena = builder.load(meter_field(builder, meter, "arena"))
    for index, word in enumerate([I64(3 * WORD_BYTES), arena, I64(0)]):
        builder.store(word, builder.gep(heap, [I64(index)]))
    return builder.ptrtoint(heap, I64)


@native
def allocate_lasting(arena: int, size: int) -> int:
    require(arena != 0)
    while True:
        start = read_shared(arena)
        require(start + size <= load(arena, END))
        if exchange(arena, start, start + size):
            return int(start)


@native
def allocate(heap: int, size: int) -> int:
    used = load(heap, 0)
    if used + size > HEAP_BYTES:
        return int(allocate_lasting(load(heap, ARENA), size))
    store(used + size, heap, 0)
    return int(heap + used)


@native
def new_list(heap: int) -> int:
    items = allocate(heap, HEADER_BYTES)
    store(0, items, LENGTH)
    store(0, items, CAPACITY)
    store(heap, items, ITEMS)
    store(0, items, FROZEN)
    store(0, items, REMOVALS)
    return int(items)


@native
def move_items(heap: int, items: int, size: int, capacity: int) -> None:
    require(load(items, FROZEN) > READ_ONLY)
    moved = allocate(heap, capacity * size)
    copy_bytes(moved, load(items, ITEMS), load(items, LENGTH) * size)
    store(moved, items, ITEMS)
    store(capacity, items, CAPACITY)
    store(0, items, FROZEN)


@native
def unfreeze(heap: int, items: int, size: int, index: int) -> int:
    """Get ready to overwrite an item of `size` bytes, and give its index."""
    if not 0 <= load(items, FROZEN) <= index:
        move_items(heap, items, size, load(items, LENGTH))
    return index


@native
def lengthen(heap: int, items: int, size: int) -> int:
    """Make room for one more item of `size` bytes, and give its index."""
    length = load(items, LENGTH)
    if length == load(items, CAPACITY) or not 0 <= load(items, FROZEN) <= length:
        move_items(heap, items, size, max(8, length + length // 2))
    store(length + 1, items, LENGTH)
    return int(length)


@native
def keep_only(items: int, size: int, start: int, stop: int) -> int:
    """Drop the items outside `start:stop`, without moving any."""
    require(load(items, FROZEN) > READ_ONLY)
    store(stop - start, items, LENGTH)
    store(load(items, CAPACITY) - start, items, CAPACITY)
    store(load(items, ITEMS) + start * size, items, ITEMS)
    store(max(0, load(items, FROZEN) - start), items, FROZEN)
    store(load(items, REMOVALS) + 1, items, REMOVALS)
    return 0
