"""Hands the objects in attributes from plain Python to native code, and back.

Before a tick, the objects that compiled code uses leave their `ObjectStore` and are packed into the
world's arena: see verbs/kept_objects.py. Plain Python unpacks one whenever it reaches it, and so
always works on a real list. One that something else refers to as well is never packed.
"""

import ctypes
import struct
from collections.abc import Iterator
from sys import getrefcount
from typing import Any, NamedTuple

import numpy as np

from antsim.compiler.backend.heap import Arena
from antsim.compiler.dynamic import OBJECT, Feedback, Tag, encoded
from antsim.compiler.library import shapes
from antsim.compiler.library.shapes import Remembered
from antsim.compiler.native_functions import lazy_native_function
from antsim.compiler.primitives import allocate_lasting, copy_bytes, record_at
from antsim.compiler.values import Instance, List, NotCompilable, Type
from antsim.engine.lowlevel.records import AgentArray, snapshot_row
from antsim.engine.storage.shadows import PLAIN, mutables_in, private_copy, shadows_in
from antsim.engine.verbs.id_index import live_row_with_id, row_now
from antsim.engine.verbs.kept_objects import (
    BLOCK,
    PACKED_BYTES,
    ObjectSlot,
    PackedObject,
    RowWord,
    as_remembered,
    copy_agents,
    holds_object,
    item_of,
)

SAMPLE = 100  # objects that are looked at before a translation
BYTES_FOR_AN_AGENT = 1024  # that an arena has at least, most of which are never touched
NO_AGENT = -1
SHARED = "holds a list or object that something else refers to as well; a copy compiles"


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
    if isinstance(shape, List | Instance) and packed.size == BLOCK:
        return shapes.from_node(shape, data)
    kind = item_of(shape)
    items = shapes.from_bytes(kind, data)
    if isinstance(kind, Remembered):
        store = stores[kind.cls.number]
        revive = store.link_to if kind.cls.is_link else store.copy_of
        rows = [row and ctypes.string_at(row, store.layout.stride) for row in items]
        items = [revive(row) if row else None for row in rows]
    return shape.cls(items) if isinstance(shape, List) else items[0]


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
    return store.copy_of(bytes(store.checked_out[row]) if is_out else store.live[row])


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
                copy_agents(record_at(Arena, arena), record_at(PackedObject, address))
                pointer.value = address


@lazy_native_function
def take_agents(arena: Arena, packed: PackedObject) -> None:
    copy_agents(arena, packed)


def holders_of(values: dict[Any, Any], key: Any) -> int:
    return getrefcount(values[key])


ONE_HOLDER = holders_of({0: []}, 0)


def holders_in(waiting: list[Any]) -> Iterator[int]:
    """The count of references to each part that can change, or holds one that can."""
    while waiting:
        cls = type(thing := waiting.pop())
        if cls in shapes.CONTAINERS or (cls is tuple and mutables_in(thing)):
            yield getrefcount(thing)
            waiting += thing.values() if cls is dict else thing
        elif cls not in PLAIN and shapes.is_plain_class(cls):
            yield getrefcount(thing)
            waiting += vars(thing).values()


_holder: list[Any] = [[]]
[UNSHARED] = holders_in(_holder.copy())


class Waiting(NamedTuple):
    """An object that is to be packed, once there is room."""

    kept: dict[Any, Any]
    key: Any
    words: Any  # its attribute's column
    row: int
    shape: Type
    items: Any  # or the bytes of a nested value

    def size(self, row_size: int) -> int:
        if isinstance(self.items, bytearray):
            return PACKED_BYTES + len(self.items)
        kind = item_of(self.shape)
        each = 8 * len(shapes.layout_of(kind)) + row_size * isinstance(kind, Remembered)
        return PACKED_BYTES + len(self.items) * each

    def pack_into(self, arena: Arena) -> None:
        kind, length, address = item_of(self.shape), len(self.items), arena.free
        size, has_agents = 8 * len(shapes.layout_of(kind)), isinstance(kind, Remembered)
        if isinstance(self.items, bytearray):
            size, items = BLOCK, bytes(self.items)
        else:
            items = shapes.to_bytes(kind, self.items)
        members = shapes.number_of(self.shape), size, length, length, has_agents
        data = struct.pack("6q", *members, address + PACKED_BYTES) + items
        ctypes.memmove(address, data, len(data))
        arena.free += len(data)
        if has_agents:
            take_agents(arena, PackedObject.from_address(address))
        self.words[self.row] = address
        self.kept.pop(self.key, None)


class Packer:
    """Owns a world's arena, which native code fills and which is compacted between ticks."""

    def __init__(self, state: Any) -> None:
        self.state, self.arena = state, Arena()
        self.memory = np.empty(0, np.int64)
        self.surveyed: dict[tuple[int, str], int] = {}  # when, by kind and attribute
        self.constants: list[Any] = []  # the lists and dicts that native code takes as constants
        self.owners: dict[int, int] = {}  # the agent that holds each shared part, by their ids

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
                    if SHARED in slot.feedback.tags or not self.shape_for(slot, values[key]):
                        break

    def shape_for(self, slot: ObjectSlot, value: Any) -> Type | None:
        """None if it cannot be packed. The attribute then needs plain Python, and says why."""
        try:
            return shapes.note(slot.feedback, self.shape_of_agents(value) or shapes.shape_of(value))
        except NotCompilable as problem:
            slot.feedback.note(problem.reason)
            return None

    def shape_of_agents(self, value: Any) -> Type | None:
        """For an agent of this world, or a list of such agents of one kind."""
        is_list = type(value) is list
        classes: set[Any] = set(map(type, value if is_list else [value])) - {type(None)}
        found = {as_remembered(cls, is_list) for cls in classes}
        shape = found.pop() if len(found) == 1 else None
        if not shape or any(cls._world_state is not self.state for cls in classes):
            return None
        return List(shape) if is_list else shape

    def unshared(
        self, slot: ObjectSlot, values: dict[Any, Any], keys: list[Any], among: int
    ) -> list[Any]:
        """Turns with a shared list are repeated. If they are many, plain Python is quicker."""
        shared = {key for key in keys if self.is_shared(values, key, slot.default)}
        if len(shared) > among / 8:  # the backup of a replaced list may still hold its items
            self.state.journal.backups.clear()
            shared = {key for key in shared if self.is_shared(values, key, slot.default)}
        if len(shared) > among / 8:
            slot.feedback.note(SHARED)
        return [key for key in keys if key not in shared]

    def is_shared(self, values: dict[Any, Any], key: Any, default: Any) -> bool:
        if key not in values:  # the agent gets a copy, in which one list may occur twice
            values = {key: private_copy(default)}
        self.state.journal.backups.pop(id(values[key]), None)
        return any(count > UNSHARED for count in holders_in([values[key]]))

    def is_shared_with_others(self, agent: int, value: Any) -> bool:
        """Whether another agent or a constant holds a part. Then the order of the turns shows."""
        if not self.owners:
            self.owners = dict.fromkeys(shadows_in(self.constants, {}, None), NO_AGENT)
        parts = shadows_in(value, {}, None)
        return any(self.owners.setdefault(part, agent) != agent for part in parts)

    def pack(self, wanted: set[Feedback], constants: list[Any]) -> None:
        """Before a tick, for the attributes whose feedback native code has used."""
        found: list[Waiting] = []
        self.constants, self.owners = constants, {}
        for store in self.state.stores:
            for slot, words, has_object in words_in(store, store.present_rows()):
                if slot.feedback in wanted and (chosen := has_object & (words == 0)).any():
                    found += self.waiting_in(store, slot, words, np.flatnonzero(chosen))
                    self.state.python_runs += 1  # there may be new shapes
        row_size = max(store.layout.stride for store in self.state.stores)
        self.make_room(sum(one.size(row_size) for one in found), row_size)
        for one in found:
            one.pack_into(self.arena)

    def waiting_in(self, store: Any, slot: ObjectSlot, words: Any, rows: Any) -> Iterator[Waiting]:
        kept, ids = store.memory.kept, store.column("id")[rows].tolist()
        row_of = {(id, slot.name): row for id, row in zip(ids, rows.tolist(), strict=True)}
        own = self.unshared(slot, kept, list(row_of), len(words))
        for key in sorted(row_of.keys() - own):  # their turns are repeated, in no fixed order
            if self.is_shared_with_others(key[0], value := kept.get(key, slot.default)):
                slot.feedback.note(SHARED)
            self.shape_for(slot, value)  # the translation must know if its methods use `random`
        for key in own:
            value = kept.get(key, slot.default)
            if not (shape := self.shape_for(slot, value)):
                return
            items = shapes.items_of(value) if isinstance(shape, List) else [value]
            if isinstance(shape, List | Instance) and shapes.is_nested(shape):
                shapes.add_node(shape, value, items := bytearray())
            yield Waiting(kept, key, words, row_of[key], shape, items)

    def make_room(self, more: int, row_size: int) -> None:
        """Keep three quarters free, so that every list can grow during the tick."""
        arena, stores = self.arena, self.state.stores
        size, used = arena.end - arena.start, arena.free - arena.start
        least = BYTES_FOR_AN_AGENT * (
            256 + sum(store.agent_array.count for store in stores if store.layout.object_slots)
        )
        if used + more <= size // 4 and least <= 2 * size:
            return
        size = max(
            16 * (self.bytes_in_use(row_size) + more) + least, 2 * size * (used > size * 3 // 4)
        )
        if len(self.memory):  # it compiles now, since a stop must not come half way
            move_objects(AgentArray(), 0, 0, 0, 0)
        old, self.memory = self.memory, np.empty(size // 8, np.int64)  # the old must stay for now
        arena.free = arena.start = self.memory.ctypes.data
        arena.end = arena.start + self.memory.nbytes
        for store in stores if len(old) else ():
            for number, record, slot in store.layout.object_slots:
                word, tag = slot.offsets_in(record)
                move_objects(store.agent_array, number, word, tag, ctypes.addressof(arena))

    def bytes_in_use(self, row_size: int) -> int:
        total = 0
        for store in self.state.stores:
            for _, words, has_object in words_in(store, store.present_rows()):
                at = (words[has_object & (words != 0)] - self.arena.start) // 8
                # The members of each `PackedObject`, from its second on.
                size, length, capacity, has_agents = (self.memory[at + n] for n in range(1, 5))
                total += int(
                    (PACKED_BYTES + size * capacity + has_agents * length * row_size).sum()
                )
        return total
