"""Lets native code use the lists and other simple objects that agents keep in attributes.

Such an object is *packed*: it lies in the world's arena, and a word of its agent's row points to
it. While that word is 0, the object is Python's, and native code bails. See storage/packing.py.

A call opens each attribute that it reaches, which gives it a list on the heap. Anything else counts
as a list of one item. When the call ends, `write_back` packs them again. What the snapshot points
to is never overwritten, so others can read it meanwhile, and a rollback has nothing to undo.
"""

from ctypes import addressof
from dataclasses import dataclass, replace
from typing import Any

from antsim.compiler.backend.heap import READ_ONLY, Arena, Heap, ListHeader
from antsim.compiler.dynamic import OBJECT, Feedback
from antsim.compiler.frontend.scope import Scope
from antsim.compiler.library import lists, shapes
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
    List,
    Member,
    NotCompilable,
    Struct,
    Type,
    Value,
    after,
    choose,
    constant,
    demand,
    provided,
    refuse_with_numpy,
    reuse,
    truth,
    tuple_of,
)
from antsim.engine.lowlevel.records import Body, live_row, snapshot_row
from antsim.engine.verbs.id_index import live_row_with_id, row_now

PACKED_BYTES, OPENED_BYTES, HEADER_BYTES = 40, 64, 32
HEAP = Value("heap", INT)


@record
class PackedObject(Record):
    shape: int
    size: int  # of one item
    length: int
    capacity: int
    items: int


@record
class OpenedObject(Record):
    word: int  # the address of the word in the row
    tag: int  # and of the tag, or 0 if the attribute has none
    packed: int  # what the word held, or 0 once the attribute is assigned
    shape: int
    size: int
    header: int
    line: int  # that has assigned it
    next: int


@record
class RowWord(Record):
    value: int


@record
class RowTag(Record):
    value: Byte


@dataclass(frozen=True)
class Remembered(Type):
    """The shape of an agent, which is packed as a copy of its row."""

    kind: int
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
        start.opened = addressof(opened)
    return opened


@unlogged
@out_of_line
def unpack(heap: int, opened: OpenedObject, word: int) -> None:
    packed = record_at(PackedObject, record_at(RowWord, word).value)
    if not packed:
        raise LookupError  # bail
    header = record_at(ListHeader, allocate(heap, HEADER_BYTES))
    header.length = header.frozen = packed.length
    header.capacity, header.items = packed.capacity, packed.items
    opened.packed, opened.header = addressof(packed), addressof(header)
    opened.shape, opened.size = packed.shape, packed.size


def open_own(heap: int, agent: Body, word: int, tag: int) -> Any:
    """`word` and `tag` are offsets in the row."""
    opened = opened_at(heap, addressof(agent) + word, addressof(agent) + tag if tag else 0)
    if not opened.header:
        unpack(heap, opened, opened.word)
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
    unpack(heap, opened, now + word)
    record_at(ListHeader, opened.header).frozen = READ_ONLY
    return opened


@unlogged
def assign_list(
    heap: int, agent: Body, word: int, tag: int, header: int, shape: int, size: int
) -> None:
    opened = opened_at(heap, addressof(agent) + word, addressof(agent) + tag if tag else 0)
    opened.packed, opened.header, opened.shape, opened.size = 0, header, shape, size
    opened.line, items = this_meter().line, record_at(ListHeader, header)
    if items.frozen == READ_ONLY:  # the copy of another agent's list is now its own
        items.frozen = items.capacity = items.length


@unlogged
def list_of_one(heap: int, item: int) -> int:
    header = record_at(ListHeader, allocate(heap, HEADER_BYTES))
    header.length, header.capacity, header.frozen, header.items = 1, 1, 1, item
    return addressof(header)


def stride_of(agent: Body) -> int:
    return int(agent._thread_context[0].agent_arrays[agent._kind].stride)


@unlogged
def follow(link: Body, holder: Body) -> int:
    """The address of the live row of an agent that a rule has kept. Bails if it has died."""
    row = live_row_with_id(holder, link._kind, link.id)
    if row < 0:
        raise LookupError
    other = live_row(holder._thread_context[0].agent_arrays[link._kind], row)
    other._thread_context = holder._thread_context
    return addressof(other)


@unlogged
def packed_again(heap: int, opened: OpenedObject) -> int:
    header, packed = record_at(ListHeader, opened.header), record_at(PackedObject, opened.packed)
    if packed and packed.length == header.length and packed.items == header.items:
        return opened.packed
    arena = record_at(Arena, record_at(Heap, heap).arena)
    is_there = arena.start <= header.items < arena.end
    room = 0 if is_there else header.capacity * opened.size
    packed = record_at(PackedObject, allocate_lasting(addressof(arena), PACKED_BYTES + room))
    packed.shape, packed.size, packed.length = opened.shape, opened.size, header.length
    packed.capacity = header.length if header.length < header.frozen else header.capacity
    packed.items = header.items if is_there else addressof(packed) + PACKED_BYTES
    if not is_there:
        copy_bytes(packed.items, header.items, header.length * opened.size)
    return addressof(packed)


@unlogged
def check_unshared(opened: OpenedObject) -> None:
    """Only plain Python can keep one list in two attributes."""
    other = record_at(OpenedObject, opened.next)
    while other:
        if other.header == opened.header and holds_object(other.tag):
            this_meter().line = other.line if opened.packed else opened.line
            raise LookupError  # bail
        other = record_at(OpenedObject, other.next)


@out_of_line
def write_back(heap: int) -> None:
    opened = record_at(OpenedObject, record_at(Heap, heap).opened)
    while opened:
        if holds_object(opened.tag):
            check_unshared(opened)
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
            if value := self.value_in(scope, agent, opened, shape):
                test = f"({member(opened, OpenedObject.shape).code} == {shapes.number_of(shape)})"
                result = (
                    choose(Value(test, BOOL), value, result) if result else provided(test, value)
                )
        return after(tuple_of([record, first]), result or provided("False", constant(None)))

    def value_in(self, scope: Scope, agent: Value, opened: Value, shape: Type) -> Value | None:
        header = member(opened, OpenedObject.header)
        if isinstance(shape, List):
            return Value(header.code, replace(shape, origin=self.feedback))
        item = member(header, ListHeader.items)
        if not isinstance(shape, Remembered):
            return lists.load(shape, item.code, 0)
        assert isinstance(agent.type, Struct)
        queries = agent.type.cls._kinds.values()
        query = next(
            (x for x in queries if (x.kind, x.cls.__name__) == (shape.kind, shape.name)), None
        )
        if query is None:  # another world with this class has that kind
            return None
        if shape.is_link != agent.type.cls._is_ruled:
            raise NotCompilable(
                f"the agent in `{self.name}` is used by both a rule and a behaviour"
            )
        scope.program.constants_read += [(query, name) for name in ("kind", "seen", "ruled")]
        if not shape.is_link:
            return Value(item.code, Struct(query.seen))
        live = scope.program.call(scope, follow, [Value(item.code, Struct(Body)), agent], {})
        return Value(live.code, Struct(followed_class(query.ruled)))

    def write(self, scope: Scope, record: Value, given: Value) -> Value:
        (record, agent), (given, value) = reuse(record), reuse(given)
        _, where = self.start(scope, agent)

        def assign(header: Value, shape: Type, size: Value) -> Value:
            number = constant(shapes.number_of(shape))
            return scope.program.call(scope, assign_list, [*where, header, number, size], {})

        def assign_one(item: Value, shape: Type, size: Value) -> Value:
            header = scope.program.call(scope, list_of_one, [HEAP, item], {})
            return assign(header, shapes.note(self.feedback, shape), size)

        def assign_simple(item: Value) -> Value:
            size = constant(lists.size_of(item.type))
            first, address = reuse(Value(f"allocate(heap, {size.code})", INT))
            stored = tuple_of([first, lists.store(item, address.code, 0)])
            return after(stored, assign_one(address, item.type, size))

        kind, address = value.type, Value(value.code, INT)
        if not (kind == NONE or isinstance(kind, Struct | Member)):
            refuse_with_numpy(f"keeping {kind.label}")
        if isinstance(kind, List):
            if shapes.note(self.feedback, kind) != kind:
                raise NotCompilable(f"`{self.name}` has had other items than this list has")
            result = assign(address, replace(kind, origin=None), constant(lists.size_of(kind.item)))
        elif shape := shape_of_agents(getattr(kind, "cls", None)):
            result = assign_one(address, shape, scope.program.call(scope, stride_of, [value], {}))
            if not self.tag:
                result = choose(truth(value), result, assign_simple(constant(None)))
        elif shapes.is_simple(kind):
            result = assign_simple(value)
        else:
            raise NotCompilable(f"`{self.name}` gets {kind.label} that native code cannot keep")
        return after(tuple_of([record, given]), Value(result.code, NONE))


def member(record: Value, field: Any) -> Value:
    return Value(f"load_int64({record.code}, {field.offset})", INT)


def shape_of_agents(cls: Any) -> Remembered | None:
    """None if they are no agents, or ones that would not be remembered as they are now."""
    if not hasattr(cls, "_own_kind") or "_is_followed" in vars(cls):
        return None
    query, is_link = cls._own_kind, cls._is_ruled or cls._is_link
    return Remembered(query.kind, query.cls.__name__, is_link) if is_link or cls._is_seen else None


def followed_class(ruled: Any) -> Any:
    """The class of an agent that was reached through a link, which keeps the link's old copy."""
    if "_followed" not in vars(ruled):
        ruled._followed = type(ruled)(ruled.__name__, (ruled,), {"_is_followed": True})
    return ruled._followed
