"""Packs a value with lists or objects inside it into one block of bytes, and opens that again.

The block is a row of nodes, one for each list or object, and the outermost comes first. Where an
item would hold an address, it holds an offset in the block. A call works on its own copy.
"""

from ctypes import addressof

from antsim.compiler.backend.heap import HEADER_BYTES, WORD_BYTES, ListHeader
from antsim.compiler.library.lists import SIZE_LIMIT
from antsim.compiler.primitives import (
    allocate,
    copy_bytes,
    out_of_line,
    record_at,
    this_meter,
    unlogged,
)
from antsim.compiler.records import Record, record

NODE_BYTES = HEADER_BYTES + WORD_BYTES
CLAIMED = -1


@record
class Node(Record):
    """A `ListHeader` and its descriptor. The items follow."""

    length: int
    capacity: int
    items: int
    frozen: int
    removals: int
    descriptor: int


@record
class Reference(Record):
    address: int
    descriptor: int


@unlogged
def claim(header: ListHeader, line: int) -> None:
    """Note that a list is packed now. Only plain Python can keep one list in two places."""
    if header.capacity == CLAIMED:
        this_meter().line = line or header.frozen
        raise LookupError  # bail
    header.capacity, header.frozen = CLAIMED, line


def holds_address(descriptor: int, offset: int) -> bool:
    """For a word of a node's items."""
    return (descriptor // SIZE_LIMIT >> offset % (descriptor % SIZE_LIMIT) // 8) & 1 == 1


@unlogged
@out_of_line
def open_block(heap: int, block: int, size: int, frozen: int) -> int:
    """Gives the address of the outermost node."""
    start = at = allocate(heap, size)
    copy_bytes(start, block, size)
    while at < start + size:
        node = record_at(Node, at)
        node.items, node.frozen, node.removals = at + NODE_BYTES, frozen, 0
        at = node.items + node.length * (node.descriptor % SIZE_LIMIT)
        for word in range(node.items, at if node.descriptor >= SIZE_LIMIT else 0, 8):
            inner = record_at(Reference, word)
            if holds_address(node.descriptor, word - node.items) and inner.address:
                inner.address += start
    return start


@unlogged
@out_of_line
def add_node(heap: int, block: ListHeader, header: ListHeader, descriptor: int, line: int) -> int:
    """Gives its offset. The block may move."""
    claim(header, line)
    start, size = block.length, header.length * (descriptor % SIZE_LIMIT)
    block.length += NODE_BYTES + size
    if block.length > block.capacity:
        old, block.capacity = block.items, 2 * block.length
        block.items = allocate(heap, block.capacity)
        copy_bytes(block.items, old, start)
    node = record_at(Node, block.items + start)
    node.length, node.capacity, node.descriptor = header.length, header.length, descriptor
    copy_bytes(addressof(node) + NODE_BYTES, header.items, size)
    return start


@unlogged
@out_of_line
def as_block(heap: int, outermost: ListHeader, descriptor: int, line: int) -> int:
    """Gives the address of a list of bytes."""
    block, at = record_at(ListHeader, allocate(heap, HEADER_BYTES)), 0
    block.length, block.capacity, block.items, block.frozen = 0, 0, heap, 0
    add_node(heap, block, outermost, descriptor, line)
    while at < block.length:
        node, items = record_at(Node, block.items + at), at + NODE_BYTES
        descriptor = node.descriptor
        at = items + node.length * (descriptor % SIZE_LIMIT)
        for word in range(items, at if descriptor >= SIZE_LIMIT else 0, 8):
            inner = record_at(Reference, block.items + word)
            if holds_address(descriptor, word - items) and inner.address:
                header = record_at(ListHeader, inner.address)
                offset = add_node(heap, block, header, inner.descriptor, line)
                record_at(Reference, block.items + word).address = offset
    block.capacity = block.length
    return addressof(block)
