"""Hands the objects in attributes from plain Python to native code, and back.

Before a tick, the objects that compiled code uses leave their `ObjectStore` and are packed into the
world's arena: see verbs/kept_objects.py. Plain Python unpacks one whenever it reaches it, and so
always works on a real list. One that something else refers to as well is never packed.
"""

import ctypes
import struct
from collections.abc import Iterator
from sys import getrefcount
from typing import Any

import numpy as np

from antsim.compiler.backend.heap import Arena
from antsim.compiler.dynamic import OBJECT, Feedback, Tag, encoded
from antsim.compiler.library import shapes
from antsim.compiler.native_functions import lazy_native_function
from antsim.compiler.primitives import allocate_lasting, copy_bytes, record_at
from antsim.compiler.values import List, NotCompilable, Type
from antsim.engine.lowlevel.records import AgentArray, snapshot_row
from antsim.engine.verbs.id_index import live_row_with_id, row_now
from antsim.engine.verbs.kept_objects import (
    PACKED_BYTES,
    ObjectSlot,
    PackedObject,
    Remembered,
    RowWord,
    holds_object,
    shape_of_agents,
)

SAMPLE = 100  # objects that are looked at before a translation
BYTES_FOR_AN_AGENT = 1024  # that an arena has at least, most of which are never touched
CONTAINERS = (list, set, dict)
SHARED = "holds a list, set or dict that something else refers to as well"


def words_in(store: Any, rows: Any) -> Iterator[tuple[ObjectSlot, Any, Any]]:
    """Each slot with its column of words, and which of the rows hold an object there."""
    for number, record, slot in store.layout.object_slots:
        has_object = store.column("_variant", rows) == number
        if slot.tag:
            has_object &= store.column(slot.tag, rows, record) == OBJECT
        yield slot, store.column(slot.word, rows, record), has_object


def unpacked(address: int, stores: Any) -> Any:
    packed = PackedObject.from_address(address)
    shape = shapes.shape_with(packed.shape)
    data = ctypes.string_at(packed.items, packed.length * packed.size)
    if isinstance(shape, Remembered):
        store, row = stores[shape.kind], np.frombuffer(data, np.uint8)
        return store.link_to(row) if shape.is_link else store.copy_of(row)
    if isinstance(shape, List):
        return shape.cls(shapes.from_bytes(shape.item, data))
    return shapes.from_bytes(shape, data)[0]


def unpack_all(store: Any, rows: Any, into: dict[Any, Any], chosen: Any = True) -> None:
    stores, ids = store.layout.link._world_state.stores, store.column("id", rows)
    for slot, words, has_object in words_in(store, rows):
        for row in np.flatnonzero(has_object & (words != 0) & chosen).tolist():
            into[int(ids[row]), slot.name] = unpacked(int(words[row]), stores)
            words[row] = 0


def as_stored_now(agent: Any) -> Any:
    """A copy of the row that a seen agent has now, or None. It may have died in this tick."""
    store, row = agent._own_kind.store, row_now(agent)
    if not store.context.in_rules:
        return store.copy_of(store.snapshot[row]) if row >= 0 else None
    if row < 0 and (row := live_row_with_id(agent, agent._kind, agent.id)) < 0:
        return None
    is_out = row in store.checked_out
    return store.copy_of(
        np.frombuffer(bytes(store.checked_out[row]), np.uint8) if is_out else store.live[row]
    )


@lazy_native_function
def move_objects(agent_array: AgentArray, variant: int, word: int, tag: int, arena: int) -> None:
    """Copy one attribute's objects into a new arena. `word` and `tag` are offsets in the row."""
    for row in range(agent_array.count):
        start = agent_array.snapshot + row * agent_array.stride
        is_mine = snapshot_row(agent_array, row)._variant == variant
        if is_mine and holds_object(start + tag if tag else 0):
            pointer = record_at(RowWord, start + word)
            if old := record_at(PackedObject, pointer.value):
                address = allocate_lasting(arena, PACKED_BYTES + old.capacity * old.size)
                copy_bytes(address, pointer.value, PACKED_BYTES)
                copy_bytes(address + PACKED_BYTES, old.items, old.length * old.size)
                record_at(PackedObject, address).items = address + PACKED_BYTES
                pointer.value = address


def holders_of(values: dict[Any, Any], key: Any) -> int:
    return getrefcount(values[key])


ONE_HOLDER = holders_of({0: []}, 0)


class Packer:
    """Owns a world's arena, which native code fills and which is compacted between ticks."""

    def __init__(self, state: Any) -> None:
        self.state, self.arena = state, Arena()
        self.memory = np.empty(0, np.int64)
        self.surveyed: dict[tuple[int, str], int] = {}  # when, by kind and attribute

    def survey(self, store: Any, slot: ObjectSlot) -> None:
        """Note the shapes of some objects, so that the first translation fits."""
        journal, memory = self.state.journal, store.memory
        if self.surveyed.get((store.number, slot.name)) != journal.tick:
            self.surveyed[store.number, slot.name] = journal.tick
            if not slot.tag or (
                slot.default is not Tag.UNSET and encoded(slot.default)[0] == OBJECT
            ):
                self.shape_for(slot, slot.default)
            ids = [
                id
                for one, words, has_object in words_in(store, store.present_rows())
                if one is slot
                for id in store.column("id")[has_object & (words == 0)][:SAMPLE].tolist()
            ]
            for values in memory.kept, memory.changed:
                keys = [key for id in ids if (key := (id, slot.name)) in values]
                if not journal.is_open:
                    self.unshared(slot, values, keys, len(ids))
                for key in keys:
                    self.shape_for(slot, values[key])

    def shape_for(self, slot: ObjectSlot, value: Any) -> Type | None:
        """None if it cannot be packed. The attribute then needs plain Python, and says why."""
        try:
            shape = shape_of_agents(type(value))
            if shape is None or value._world_state is not self.state:
                return shapes.note(slot.feedback, shapes.shape_of(value))
            return shapes.note(slot.feedback, shape)
        except NotCompilable as problem:
            slot.feedback.note(problem.reason)
            return None

    def unshared(
        self, slot: ObjectSlot, values: dict[Any, Any], keys: list[Any], among: int
    ) -> list[Any]:
        """Turns with a shared list are repeated. If they are many, plain Python is quicker."""
        changing = [key for key in keys if type(values.get(key)) in CONTAINERS]
        for key in changing:
            self.state.journal.backups.pop(id(values[key]), None)
        shared = {key for key in changing if holders_of(values, key) > ONE_HOLDER}
        if len(shared) > among / 8:
            slot.feedback.note(SHARED)
        return [key for key in keys if key not in shared]

    def pack(self, wanted: set[Feedback]) -> None:
        """Before a tick, for the attributes whose feedback native code has used."""
        found = []
        for store in self.state.stores:
            rows, kept = store.present_rows(), store.memory.kept
            for slot, words, has_object in words_in(store, rows):
                if slot.feedback in wanted and (chosen := has_object & (words == 0)).any():
                    ids, numbers = (
                        store.column("id")[chosen].tolist(),
                        np.flatnonzero(chosen).tolist(),
                    )
                    row_of = {(id, slot.name): row for id, row in zip(ids, numbers, strict=True)}
                    for key in self.unshared(slot, kept, list(row_of), len(rows)):
                        value = kept.get(key, slot.default)
                        if not (shape := self.shape_for(slot, value)):
                            break
                        found.append((kept, key, words, row_of[key], *packed_parts(shape, value)))
                    self.state.python_runs += 1  # there may be new shapes
        self.make_room(sum(PACKED_BYTES + len(one[-1]) for one in found))
        for kept, key, words, row, header, items in found:
            address = self.arena.free
            data = struct.pack("5q", *header, address + PACKED_BYTES) + items
            ctypes.memmove(address, data, len(data))
            words[row], self.arena.free = address, address + len(data)
            kept.pop(key, None)

    def make_room(self, more: int) -> None:
        """Keep three quarters free, so that every list can grow during the tick."""
        arena, stores = self.arena, self.state.stores
        size, used = arena.end - arena.start, arena.free - arena.start
        least = BYTES_FOR_AN_AGENT * (
            256 + sum(store.agent_array.count for store in stores if store.layout.object_slots)
        )
        if used + more <= size // 4 and least <= 2 * size:
            return
        size = max(16 * (self.bytes_in_use() + more) + least, 2 * size * (used > size * 3 // 4))
        if len(self.memory):  # it compiles now, since a stop must not come half way
            move_objects(AgentArray(), 0, 0, 0, 0)
        old, self.memory = self.memory, np.empty(size // 8, np.int64)  # the old must stay for now
        arena.free = arena.start = self.memory.ctypes.data
        arena.end = arena.start + self.memory.nbytes
        for store in stores if len(old) else ():
            for number, record, slot in store.layout.object_slots:
                word, tag = slot.offsets_in(record)
                move_objects(store.agent_array, number, word, tag, ctypes.addressof(arena))

    def bytes_in_use(self) -> int:
        total = 0
        for store in self.state.stores:
            for _, words, has_object in words_in(store, store.present_rows()):
                at = (words[has_object & (words != 0)] - self.arena.start) // 8
                sizes, capacities = self.memory[at + 1], self.memory[at + 3]  # of `PackedObject`
                total += int((PACKED_BYTES + sizes * capacities).sum())
        return total


def packed_parts(shape: Type, value: Any) -> tuple[tuple[int, ...], bytes]:
    """The members of a `PackedObject` but the last, and its items."""
    if isinstance(shape, Remembered):
        data = ctypes.string_at(ctypes.addressof(value), ctypes.sizeof(value))
        return (shapes.number_of(shape), len(data), 1, 1), data
    kind, items = (
        (shape.item, shapes.items_of(value)) if isinstance(shape, List) else (shape, [value])
    )
    size = 8 * len(shapes.layout_of(kind))
    return (shapes.number_of(shape), size, len(items), len(items)), shapes.to_bytes(kind, items)
