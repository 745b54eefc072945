"""Lets native code use the lists and other simple objects that agents keep in attributes.

Such an object is *packed*: it lies in the world's arena, and a word of its agent's row points to
it. While that word is 0, the object is Python's, and native code bails. See storage/packing.py.

A call opens each attribute that it reaches, which gives it a list on the heap. Anything else counts
as a list of one item. When the call ends, `write_back` packs them again. What the snapshot points
to is never overwritten, so others can read it meanwhile, and a rollback has nothing to undo.
"""

from ctypes import addressof
from dataclasses import dataclass
from functools import partial, reduce
from typing import Any, NamedTuple

from antsim.compiler.backend.heap import HEADER_BYTES, READ_ONLY, Arena, Heap, ListHeader
from antsim.compiler.dynamic import OBJECT, Feedback
from antsim.compiler.frontend.scope import Scope
from antsim.compiler.library import lists, shapes
from antsim.compiler.library.shapes import Remembered
from antsim.compiler.primitives import (
    allocate,
    allocate_lasting,
    copy_bytes,
    out_of_line,
    record_at,
    this_meter,
    unlogged,
)
from antsim.compiler.records import Byte, Record, record
from antsim.compiler.values import (
    BOOL,
    EXACT_NUMBERS,
    INT,
    NONE,
    EnumMember,
    Instance,
    List,
    NotCompilable,
    Struct,
    Type,
    Value,
    after,
    choose,
    constant,
    demand,
    join,
    options_of,
    provided,
    refuse_with_numpy,
    reuse,
    tuple_of,
)
from antsim.engine.lowlevel.records import Body, live_row, snapshot_row
from antsim.engine.verbs.id_index import live_row_with_id, row_now
from antsim.engine.verbs.nested_objects import Node, as_block, claim, open_block

PACKED_BYTES, OPENED_BYTES = 48, 80
BLOCK = 1  # the size of an item, if the items are the bytes of a nested value
HEAP = Value("heap", INT)


@record
class PackedObject(Record):
    shape: int
    size: int  # of one item
    length: int
    capacity: int
    has_agents: int  # whether each item is the address of a copy of a row
    items: int


@record
class OpenedObject(Record):
    word: int  # the address of the word in the row
    tag: int  # and of the tag, or 0 if the attribute has none
    packed: int  # what the word held, or 0 once the attribute is assigned
    shape: int
    size: int
    has_agents: int
    header: int
    descriptor: int  # of a nested value
    line: int  # that has assigned it, or 0
    next: int


@record
class RowWord(Record):
    value: int


@record
class RowTag(Record):
    value: Byte


class KindOfAgent(NamedTuple):
    """Describes a remembered agent in a way that suits any world."""

    number: int
    name: str
    is_link: bool  # whether a rule has kept it


def holds_object(tag: int) -> bool:
    return tag == 0 or record_at(RowTag, tag).value == OBJECT


@unlogged
@out_of_line
def opened_at(heap: int, word: int, tag: int) -> Any:
    """The attribute as this call has opened it, or else a new one without a header."""
    start = record_at(Heap, heap)
    opened = record_at(OpenedObject, start.opened)
    while opened and opened.word != word:
        opened = record_at(OpenedObject, opened.next)
    if not opened:
        opened = record_at(OpenedObject, allocate(heap, OPENED_BYTES))
        opened.word, opened.tag, opened.header, opened.next = word, tag, 0, start.opened
        start.opened, opened.line = addressof(opened), 0
    return opened


@unlogged
@out_of_line
def unpack(heap: int, opened: OpenedObject, word: int, is_own: bool) -> None:
    packed = record_at(PackedObject, record_at(RowWord, word).value)
    if not packed:
        raise LookupError  # bail
    opened.shape, opened.size, opened.has_agents = packed.shape, packed.size, packed.has_agents
    if packed.size == BLOCK:  # the parts of another's stay read-only even when they are assigned
        opened.header = open_block(
            heap, packed.items, packed.length, 0 if is_own else 2 * READ_ONLY
        )
        opened.packed, opened.descriptor = 0, record_at(Node, opened.header).descriptor
        return
    header = record_at(ListHeader, allocate(heap, HEADER_BYTES))
    header.length, header.frozen = packed.length, packed.length if is_own else READ_ONLY
    header.capacity, header.items, header.removals = packed.capacity, packed.items, 0
    opened.packed, opened.header = addressof(packed), addressof(header)


def open_own(heap: int, agent: Body, word: int, tag: int) -> Any:
    """`word` and `tag` are offsets in the row."""
    opened = opened_at(heap, addressof(agent) + word, addressof(agent) + tag if tag else 0)
    if not opened.header:
        unpack(heap, opened, opened.word, True)
    return opened


@unlogged
@out_of_line
def open_seen(heap: int, agent: Body, word: int, tag: int) -> Any:
    """The agent may be remembered, and its objects are still those of the snapshot."""
    row = row_now(agent)
    now = addressof(snapshot_row(agent._thread_context[0].agent_arrays[agent._kind], row))
    if row < 0 or not holds_object(now + tag if tag else 0):
        raise LookupError  # bail
    opened = record_at(OpenedObject, allocate(heap, OPENED_BYTES))
    unpack(heap, opened, now + word, False)
    return opened


@unlogged
def assign(heap: int, agent: Body, word: int, tag: int, header: int, details: Any) -> None:
    opened = opened_at(heap, addressof(agent) + word, addressof(agent) + tag if tag else 0)
    opened.packed, opened.header = 0, header
    opened.shape, opened.size, opened.has_agents, opened.descriptor = details
    opened.line, items = this_meter().line, record_at(ListHeader, header)
    if items.frozen == READ_ONLY:  # the copy of another agent's list is now its own
        items.frozen = items.capacity = items.length


@unlogged
def list_of_one(heap: int, item: int) -> int:
    header = record_at(ListHeader, allocate(heap, HEADER_BYTES))
    header.length, header.capacity, header.frozen, header.items = 1, 1, 1, item
    return addressof(header)


@unlogged
@out_of_line
def copy_agents(arena: Arena, packed: PackedObject) -> None:
    """Copy the rows that its items point to into the arena, unless they are there."""
    for address in range(packed.items, packed.items + 8 * packed.length * packed.has_agents, 8):
        item = record_at(RowWord, address)
        if item.value and not arena.start <= item.value < arena.end:
            agent = record_at(Body, item.value)
            stride = agent._thread_context[0].agent_arrays[agent._kind].stride
            item.value = allocate_lasting(addressof(arena), stride)
            copy_bytes(item.value, addressof(agent), stride)


@unlogged
def follow(link: Body, holder: Body) -> int:
    """The address of the live row of an agent that a rule has kept. Bails if it has died."""
    if not link:
        return 0
    row = live_row_with_id(holder, link._kind, link.id)
    if row < 0:
        raise LookupError
    other = live_row(holder._thread_context[0].agent_arrays[link._kind], row)
    other._thread_context = holder._thread_context
    return addressof(other)


@unlogged
def packed_again(heap: int, opened: OpenedObject) -> int:
    header, packed = record_at(ListHeader, opened.header), record_at(PackedObject, opened.packed)
    capacity = header.length if header.length < header.frozen else header.capacity
    claim(header, opened.line)
    if packed and packed.length == header.length and packed.items == header.items:
        return opened.packed
    arena = record_at(Arena, record_at(Heap, heap).arena)
    is_there = arena.start <= header.items < arena.end
    room = 0 if is_there else capacity * opened.size
    packed = record_at(PackedObject, allocate_lasting(addressof(arena), PACKED_BYTES + room))
    packed.shape, packed.size, packed.length = opened.shape, opened.size, header.length
    packed.capacity = capacity
    packed.items = header.items if is_there else addressof(packed) + PACKED_BYTES
    if not is_there:
        copy_bytes(packed.items, header.items, header.length * opened.size)
    packed.has_agents = opened.has_agents
    copy_agents(arena, packed)
    return addressof(packed)


@out_of_line
def write_back(heap: int) -> None:
    opened = record_at(OpenedObject, record_at(Heap, heap).opened)
    while opened:
        if holds_object(opened.tag):
            if opened.size == BLOCK:
                outermost = record_at(ListHeader, opened.header)
                opened.header = as_block(heap, outermost, opened.descriptor, opened.line)
            packed, word = packed_again(heap, opened), record_at(RowWord, opened.word)
            if word.value != packed:
                word.value = packed
        opened = record_at(OpenedObject, opened.next)


@dataclass(frozen=True, eq=False)
class ObjectSlot:
    """The members of a row that lead to an attribute's object. It translates their use."""

    name: str
    default: Any
    feedback: Feedback
    word: str
    tag: str  # or "", if the attribute holds nothing but objects

    def offsets_in(self, cls: Any) -> tuple[int, int]:
        return getattr(cls, self.word).offset, getattr(cls, self.tag).offset if self.tag else 0

    def start(self, scope: Scope, agent: Value) -> tuple[Any, list[Value]]:
        """The agent's class, and the arguments that lead to the attribute."""
        assert isinstance(agent.type, Struct)
        cls, program, feedback = agent.type.cls, scope.program, self.feedback
        if program.has_budget:  # it could grow without end
            raise NotCompilable(f"`{self.name}` holds a Python object")
        demand(EXACT_NUMBERS)
        cls._world_state.packer.survey(cls._own_kind.store, self)
        feedback.note(OBJECT)
        program.feedback.setdefault(feedback, feedback.tags)
        for reason in sorted(tag for tag in feedback.tags if isinstance(tag, str)):
            raise NotCompilable(f"`{self.name}` {reason}")
        program.after_call = write_back
        return cls, [HEAP, agent, *map(constant, self.offsets_in(cls))]

    def read(self, scope: Scope, record: Value) -> Value:
        """A union of the shapes that the attribute is known to take. Any other bails."""
        record, agent = reuse(record)
        cls, where = self.start(scope, agent)
        first, opened = reuse(
            scope.program.call(scope, open_seen if cls._is_seen else open_own, where, {})
        )
        result = None
        for shape in shapes.shapes_in(self.feedback):
            if shapes.is_nested(shape):  # the shape of a class may have widened meanwhile
                shape = shapes.note(self.feedback, shape)
                # A rule may bail on an object of a new class, whose methods may use `random`.
                scope.program.is_serial |= scope.logged
            if value := self.value_in(scope, agent, opened, shape):
                test = f"({member(opened, OpenedObject.shape).code} == {shapes.number_of(shape)})"
                result = (
                    choose(Value(test, BOOL), value, result) if result else provided(test, value)
                )
        return after(tuple_of([record, first]), result or provided("False", constant(None)))

    def value_in(self, scope: Scope, agent: Value, opened: Value, shape: Type) -> Value | None:
        """None for an agent of a kind that only another world with this class has."""
        header, kind = member(opened, OpenedObject.header), item_of(shape)
        if isinstance(kind, Remembered):
            if not (cls := self.class_for(scope, agent, kind.cls)):
                return None
            kind = Struct(cls)
        if isinstance(shape, List | Instance):
            whole = List(kind, shape.cls) if isinstance(shape, List) else shape
            return Value(header.code, shapes.with_origins(whole, self.note))
        value = lists.load(kind, member(header, ListHeader.items).code, 0)
        if isinstance(shape, Remembered) and shape.cls.is_link:
            return Value(scope.program.call(scope, follow, [value, agent], {}).code, kind)
        return value

    def class_for(self, scope: Scope, agent: Value, kept: KindOfAgent) -> Any:
        assert isinstance(agent.type, Struct)
        if kept.is_link != agent.type.cls._is_ruled:
            raise NotCompilable(f"both a rule and a behaviour use the agent in `{self.name}`")
        for query in agent.type.cls._kinds.values():
            if (query.kind, query.cls.__name__) == (kept.number, kept.name):
                scope.program.constants_read += [(query, one) for one in ("kind", "seen", "ruled")]
                return followed_class(query.ruled) if kept.is_link else query.seen
        return None

    def note(self, kind: Type) -> Type:
        """Widen the attribute's shapes for a value of this type, and give its shape."""
        options = [
            as_remembered(one.cls, isinstance(kind, List)) or one
            if isinstance(one, Struct)
            else one
            for one in options_of(item_of(kind))
        ]
        item = reduce(join, options)
        if isinstance(kind, List):
            return shapes.note(self.feedback, List(item, kind.cls))
        if not (shapes.is_simple(item) or isinstance(item, Remembered | Instance)):
            raise NotCompilable(f"`{self.name}` gets {kind.label} that native code cannot keep")
        return shapes.note(self.feedback, item)

    def write(self, scope: Scope, record: Value, given: Value) -> Value:
        (record, agent), (given, value) = reuse(record), reuse(given)
        _, where = self.start(scope, agent)
        kind, shape = value.type, self.note(value.type)
        has_agents, size = isinstance(item_of(shape), Remembered), lists.size_of(item_of(shape))
        if not (kind == NONE or has_agents or isinstance(kind, EnumMember)):
            refuse_with_numpy(f"keeping {kind.label}")
        if isinstance(getattr(kind, "origin", None), partial):  # it is a part of something
            raise NotCompilable(f"`{self.name}` would share {kind.label} with another place")
        if not isinstance(kind, List | Instance):
            first, address = reuse(Value(f"allocate(heap, {size})", INT))
            stored = tuple_of([first, lists.store(value, address.code, 0)])
            header = after(stored, scope.program.call(scope, list_of_one, [HEAP, address], {}))
        elif kind == shape or (has_agents and isinstance(kind.item, Struct)):
            header = Value(value.code, INT)
        else:
            raise NotCompilable(f"`{self.name}` has had other items than this list has")
        details = [shapes.number_of(shape), size, has_agents, 0]
        if isinstance(shape, List | Instance) and shapes.is_nested(shape):
            details[1:] = BLOCK, False, lists.descriptor_of(shape)
        result = scope.program.call(scope, assign, [*where, header, constant(tuple(details))], {})
        return after(tuple_of([record, given]), result)


def item_of(kind: Type) -> Type:
    return kind.item if isinstance(kind, List) else kind


def member(record: Value, field: Any) -> Value:
    return Value(f"load_int64({record.code}, {field.offset})", INT)


def as_remembered(cls: Any, in_a_list: bool) -> Remembered | None:
    """None if they are no agents, or ones that native code cannot keep as plain Python does."""
    if not hasattr(cls, "_own_kind") or "_is_followed" in vars(cls):
        return None
    query, is_link = cls._own_kind, cls._is_ruled or cls._is_link
    if cls._is_seen or (is_link and not in_a_list):
        return Remembered(KindOfAgent(query.kind, query.cls.__name__, is_link))
    return None


def followed_class(ruled: Any) -> Any:
    """The class of an agent that was reached through a link, which keeps the link's old copy."""
    if "_followed" not in vars(ruled):
        ruled._followed = type(ruled)(ruled.__name__, (ruled,), {"_is_followed": True})
    return ruled._followed
