"""Python objects as words of memory, so that native code can keep them in attributes.

The *shape* of an object is the type that native code gives it. A *simple* one is a number, text,
place, member of an enum, None, or a tuple of those. There are also lists and dicts of simple
items, remembered records, and lists of those. A *nested* shape is an object of a user's class, or a
list or dict with other lists, dicts or objects in it.
"""

import ctypes
import math
import struct
from collections.abc import Callable, Iterator
from contextvars import copy_context
from dataclasses import replace
from functools import cache, partial, reduce
from typing import Any

from antsim.compiler.backend.heap import HEADER_BYTES, WORD_BYTES
from antsim.compiler.dynamic import Feedback
from antsim.compiler.library import lists
from antsim.compiler.primitives import Place, code_of, digest_of, has_room_for, text_of
from antsim.compiler.values import (
    BOOL,
    EXACT_NUMBERS,
    FLOAT,
    INT,
    NONE,
    NOTHING,
    PLACE,
    TEXT,
    EnumMember,
    Formatted,
    Instance,
    List,
    NotCompilable,
    OneOf,
    Packed,
    Struct,
    Tuple,
    Type,
    is_member,
    join,
    merged,
    options_of,
    slot_for,
)

MOST_SHAPES = 8  # of one attribute
MOST_PARTS = 32  # of one item
SIMPLE: dict[type, Type] = {type(None): NONE, bool: BOOL, float: FLOAT}
MOST_LEVELS = 6
CONTAINERS = (list, set, dict)
# With one of these, an object does more than hold attributes. Types written in C have the first.
SPECIAL = {"__new__", "__slots__", "__del__", "__eq__", "__bool__", "__len__"}
SPECIAL |= {"__getattr__", "__getattribute__", "__setattr__"}
NODE = struct.Struct(f"{HEADER_BYTES // WORD_BYTES + 1}q")  # see engine/verbs/nested_objects.py

_shapes: dict[int, Type] = {}


class Remembered(Struct):
    """The address of a copy of a record. Worlds share shapes, so `cls` only describes its class."""


@cache
def number_of(shape: Type) -> int:
    """The number that stands for a shape in memory. It is mostly the same in every process."""
    number = digest_of(repr(shape))
    while _shapes.setdefault(number, shape) != shape:
        number += 1
    return number


def shape_with(number: int) -> Type:
    return _shapes[number]


def exactly(function: Any, *args: Any) -> Any:
    """Call a function that joins types, and keep ints and floats apart."""
    context = copy_context()
    context.run(EXACT_NUMBERS.set, True)
    return context.run(function, *args)


def is_simple(kind: Type) -> bool:
    if isinstance(kind, Tuple | OneOf):
        is_frozen = isinstance(kind, OneOf) or kind.cls in (tuple, Place)
        return is_frozen and all(map(is_simple, kind.inner)) and len(layout_of(kind)) <= MOST_PARTS
    return kind in (NONE, BOOL, INT, FLOAT, TEXT, PLACE, NOTHING) or isinstance(kind, EnumMember)


def is_nested(kind: Type) -> bool:
    return isinstance(kind, Instance) or (
        isinstance(kind, List) and lists.addresses_in(kind.item) > 0
    )


def holds_set(kind: Type) -> bool:
    return getattr(kind, "cls", None) is set or any(map(holds_set, kind.inner))


def can_be_item(kind: Type) -> bool:
    """Whether a list or object in an attribute can hold it."""
    if holds_set(kind):
        return False
    if isinstance(kind, List) and kind.cls is dict and kind.item != NOTHING:
        keys = [pair.inner[0] for pair in options_of(kind.item)]
        return all(map(is_simple, keys)) and can_be_item(kind.item)
    if isinstance(kind, List | Instance | OneOf) or getattr(kind, "cls", None) is tuple:
        return all(map(can_be_item, kind.inner)) and len(layout_of(kind)) <= MOST_PARTS
    return is_simple(kind)


def is_plain_class(cls: type) -> bool:
    bases = cls.__mro__[:-1]
    return type(cls) is type and bool(bases) and not any(SPECIAL & {*vars(one)} for one in bases)


def items_of(thing: Any) -> Any:
    """An object has one item, the tuple of its attributes."""
    if type(thing) not in CONTAINERS:
        return [tuple(vars(thing).values())]
    return thing.items() if type(thing) is dict else thing


def shape_of(thing: Any, depth: int = 0) -> Type:
    cls = type(thing)
    if cls is float and math.isnan(thing):  # `in` finds it by an identity that packing loses
        raise NotCompilable("has held a nan, which only plain Python can find again; None compiles")
    if cls in SIMPLE:
        return SIMPLE[cls]
    if cls is int and -(2**63) <= thing < 2**63:
        return INT
    if cls is Place and type(thing.x) is type(thing.y) is float and math.isfinite(sum(thing)):
        return PLACE
    if cls in (tuple, Place) and 0 < len(thing) <= MOST_PARTS and depth < MOST_LEVELS:
        return Tuple(tuple(shape_of(item, depth + 1) for item in thing), cls)
    if cls is str and has_room_for(thing):
        return TEXT
    if is_member(thing):
        return EnumMember(cls)
    if cls in CONTAINERS and depth < MOST_LEVELS:
        items = dict.fromkeys(shape_of(item, depth + 1) for item in items_of(thing))
        return List(exactly(reduce, join, items, NOTHING), cls)
    if is_plain_class(cls) and vars(thing) and depth < MOST_LEVELS:
        held = tuple(shape_of(item, depth + 1) for item in vars(thing).values())
        return Instance(cls, tuple(vars(thing)), Tuple(held))
    raise NotCompilable(f"has held a `{cls.__name__}`, which needs plain Python")


def shapes_in(feedback: Feedback) -> list[Type]:
    return sorted((one for one in feedback.tags if isinstance(one, Type)), key=repr)


@cache
def feedback_of(cls: type) -> Feedback:
    """All objects of a class have one shape, which is its only tag."""
    return Feedback()


def with_inner(kind: Type, change: Callable[[Type], Type]) -> Type:
    if isinstance(kind, OneOf):
        return exactly(reduce, join, map(change, options_of(kind)))  # type: ignore[no-any-return]
    if isinstance(kind, Tuple):
        return Tuple(tuple(map(change, kind.items)), kind.cls)
    return List(change(kind.item), kind.cls) if isinstance(kind, List) else kind


def widest(kind: Type, within: tuple[type, ...] = ()) -> Type:
    """The type with the shape of its class for each object in it. That shape widens to fit."""
    if not isinstance(kind, Instance):
        return with_inner(kind, partial(widest, within=within))
    feedback = feedback_of(kind.cls)
    both = exactly(reduce, join, [*feedback.tags, kind])
    if not isinstance(both, Instance):
        raise NotCompilable(f"has held {kind.label} with other attributes than the rest")
    if kind.cls in within or not can_be_item(both):
        raise NotCompilable(f"has held {kind.label} with an attribute that needs plain Python")
    both = Instance(both.cls, both.names, Tuple(widest(both.item, (*within, kind.cls)).inner))
    if both not in feedback.tags:
        feedback.tags = frozenset([both])
    return both


def with_origins(kind: Type, widen: Callable[[Type], Any]) -> Type:
    """The same type, in which each list can widen the whole when it gets a new kind of item."""

    def widen_part(old: Type, new: Type) -> None:
        widen(with_inner(kind, lambda one: new if one is old else one))

    result = with_inner(kind, lambda one: with_origins(one, partial(widen_part, one)))
    return replace(result, origin=widen) if isinstance(result, List | Instance) else result


def note(feedback: Feedback, shape: Type) -> Type:
    """Give the shape under which the attribute keeps such an object. All its lists have one.

    If it cannot, the reason is noted instead.
    """
    if shape in feedback.tags and not is_nested(shape):
        return shape
    if holds_set(shape):  # its order depends on its whole history, which packing would lose
        refuse(feedback, "holds a set, whose order only plain Python keeps; a dict compiles")
    known = shapes_in(feedback)
    old = [one for one in known if isinstance(one, List | Instance) and merged(one, shape)]
    shape = widest(exactly(reduce, join, [*old, shape]))
    of_agents = isinstance(shape, List) and isinstance(shape.item, Remembered) and shape.cls is list
    if isinstance(shape, List) and not (of_agents or can_be_item(shape)):
        refuse(feedback, f"holds {shape.label} whose items need plain Python")
    if not isinstance(shape, List | Instance) and lists.addresses_in(shape):
        refuse(feedback, "has held a tuple with a list or object in it")
    if not old and len(known) >= MOST_SHAPES:
        refuse(feedback, "has held too many different things")
    if old and old != [shape]:  # the wider one takes its place
        feedback.tags -= {*old}
    feedback.note(shape)
    return shape


def refuse(feedback: Feedback, reason: str) -> None:
    feedback.note(reason)
    raise NotCompilable(reason)


@cache
def layout_of(kind: Type) -> str:
    """Its words, as a format of `struct`. library/lists.py reads and writes the same."""
    if isinstance(kind, Tuple | Packed):
        return "".join(map(layout_of, kind.inner))
    if isinstance(kind, List | Instance):
        return "qq"
    return "dd" if kind == PLACE else "d" if kind == FLOAT else "q"


def to_bytes(kind: Type, items: Any, nodes: Any = None) -> bytes:
    pack = struct.Struct(layout_of(kind)).pack
    return b"".join([pack(*words_of(kind, item, nodes)) for item in items])


def add_node(kind: List | Instance, thing: Any, nodes: bytearray) -> int:
    """Append a nested value and all that is in it, and give its offset."""
    start, items = len(nodes), items_of(thing)
    nodes += NODE.pack(len(items), len(items), 0, 0, 0, lists.descriptor_of(kind))
    nodes += bytes(len(items) * lists.size_of(kind.item))
    end = len(nodes)
    nodes[start + NODE.size : end] = to_bytes(kind.item, items, nodes)
    return start


def words_of(kind: Type, thing: Any, nodes: Any) -> Any:
    if isinstance(kind, List | Instance):
        return add_node(kind, thing, nodes), lists.descriptor_of(kind)
    if kind == PLACE:
        return thing or (math.nan, math.nan)
    if isinstance(kind, Tuple):
        pairs = zip(kind.items, thing, strict=True)
        return [word for inner, item in pairs for word in words_of(inner, item, nodes)]
    if isinstance(kind, OneOf):
        slot = exactly(slot_for, shape_of(thing), kind)
        words = [slot]
        for number, option in enumerate(options_of(kind), 1):
            is_used = number == slot
            words += words_of(option, thing, nodes) if is_used else [0] * len(layout_of(option))
        return words
    if isinstance(kind, Remembered):
        return [0 if thing is None else ctypes.addressof(thing)]
    if isinstance(kind, EnumMember):
        return [list(kind.cls).index(thing)]
    return [code_of(thing) if kind == TEXT else 0 if thing is None else thing]


def from_bytes(kind: Type, data: bytes, nodes: bytes = b"") -> list[Any]:
    rows = struct.iter_unpack(layout_of(kind), data)
    if kind in (INT, FLOAT):  # the commonest, and the quickest
        return [word for (word,) in rows]
    return [from_words(kind, iter(words), nodes) for words in rows]


def from_node(kind: List | Instance, nodes: bytes, start: int = 0) -> Any:
    size, start = NODE.unpack_from(nodes, start)[0] * lists.size_of(kind.item), start + NODE.size
    items = from_bytes(kind.item, nodes[start : start + size], nodes)
    if isinstance(kind, List):
        return kind.cls(items)
    thing = object.__new__(kind.cls)
    vars(thing).update(zip(kind.names, items[0], strict=True))
    return thing


def from_words(kind: Type, words: Iterator[Any], nodes: bytes) -> Any:
    if isinstance(kind, List | Instance):
        start, _ = next(words), next(words)
        return from_node(kind, nodes, start)
    if kind is PLACE:
        place = Place(next(words), next(words))
        return None if math.isnan(place.x) else place
    if isinstance(kind, OneOf):
        slot = next(words)
        held = [[next(words) for _ in layout_of(option)] for option in options_of(kind)]
        return from_words(kind.inner[slot], iter(held[slot - 1]), nodes)
    if isinstance(kind, Tuple | Formatted):
        items = [from_words(inner, words, nodes) for inner in kind.inner]
        if isinstance(kind, Formatted):
            return (kind.function or kind.template.format)(*items)
        return Place(*items) if kind.cls is Place else tuple(items)
    word = next(words)
    if isinstance(kind, EnumMember):
        return list(kind.cls)[word]
    if kind is TEXT:
        return text_of(word)
    return bool(word) if kind is BOOL else None if kind is NONE else word
