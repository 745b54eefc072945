"""The memory for lists that are made during one turn.

It lies on the stack and starts afresh with each turn, since no list can outlive one. Its first word
says how much is used. A list is three words: its length, its capacity and its items' address.
"""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba.core import cgutils

from antsim.compiler.backend.intrinsics import I64, INT, NAMES, Emit, copy_bytes, intrinsic, require
from antsim.compiler.backend.numba_internals import jit_inline

WORD_BYTES = 8
HEAP_BYTES = 256 * 1024  # a turn that needs more bails
LENGTH, CAPACITY, ITEMS = 0, WORD_BYTES, 2 * WORD_BYTES

load, store = NAMES["load_int64"], NAMES["store_int64"]


def native(function: Callable[..., Any]) -> Any:
    NAMES[function.__name__] = jit_inline(function)
    return NAMES[function.__name__]


@intrinsic(INT(INT))
def new_heap(builder: Any, require: Emit, meter: Any) -> Any:
    heap = builder.ptrtoint(cgutils.alloca_once(builder, I64, HEAP_BYTES // WORD_BYTES), I64)
    builder.store(I64(WORD_BYTES), builder.inttoptr(heap, ir.PointerType(I64)))
    return heap


@native
def allocate(heap: int, size: int) -> int:
    used = load(heap, 0)
    require(used + size <= HEAP_BYTES)
    store(used + size, heap, 0)
    return int(heap + used)


@native
def new_list(heap: int) -> int:
    items = allocate(heap, 3 * WORD_BYTES)
    store(0, items, LENGTH)
    store(0, items, CAPACITY)
    store(heap, items, ITEMS)
    return int(items)


@native
def lengthen(heap: int, items: int, size: int) -> int:
    """Make room for one more item of `size` bytes, and give its index."""
    length = load(items, LENGTH)
    if length == load(items, CAPACITY):
        capacity = max(16, 2 * length)
        moved = allocate(heap, capacity * size)
        copy_bytes(moved, load(items, ITEMS), length * size)
        store(moved, items, ITEMS)
        store(capacity, items, CAPACITY)
    store(length + 1, items, LENGTH)
    return int(length)
