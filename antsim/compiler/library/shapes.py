"""Python objects as words of memory, so that native code can keep them in attributes.

The *shape* of an object is the type that native code gives it. It is a list, set or dict of simple
items, or one such item: a number, text, place, member of an enum, None, or a tuple of those.
Or it is a remembered record, or a list of those.
"""

import ctypes
import math
import struct
from collections.abc import Iterator
from contextvars import copy_context
from functools import cache, reduce
from typing import Any

from antsim.compiler.dynamic import Feedback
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
    List,
    NotCompilable,
    OneOf,
    Packed,
    Struct,
    Tuple,
    Type,
    is_member,
    join,
    options_of,
    slot_for,
)

MOST_SHAPES = 8  # of one attribute
MOST_PARTS = 32  # of one item
SIMPLE: dict[type, Type] = {type(None): NONE, bool: BOOL, float: FLOAT}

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


def shape_of(thing: Any) -> Type:
    if type(thing) not in (list, set, dict):
        return item_shape(thing)
    items = dict.fromkeys(map(item_shape, items_of(thing)))
    return List(exactly(reduce, join, items, NOTHING), type(thing))


def items_of(container: Any) -> Any:
    return container.items() if type(container) is dict else container


def item_shape(thing: Any, depth: int = 0) -> Type:
    cls = type(thing)
    if cls in SIMPLE:
        return SIMPLE[cls]
    if cls is int and -(2**63) <= thing < 2**63:
        return INT
    if cls is Place and type(thing.x) is type(thing.y) is float and math.isfinite(sum(thing)):
        return PLACE
    if cls in (tuple, Place) and 0 < len(thing) <= MOST_PARTS and depth < 3:
        return Tuple(tuple(item_shape(item, depth + 1) for item in thing), cls)
    if cls is str and has_room_for(thing):
        return TEXT
    if is_member(thing):
        return EnumMember(cls)
    if cls in (list, set, dict):
        raise NotCompilable(f"has held a {cls.__name__} inside another value; a tuple compiles")
    raise NotCompilable(f"has held a `{cls.__name__}`, which needs plain Python")


def shapes_in(feedback: Feedback) -> list[Type]:
    return sorted((one for one in feedback.tags if isinstance(one, Type)), key=repr)


def note(feedback: Feedback, shape: Type) -> Type:
    """Give the shape under which the attribute keeps such an object. All its lists have one.

    If it cannot, the reason is noted instead.
    """
    if shape in feedback.tags:
        return shape
    known = shapes_in(feedback)
    if isinstance(shape, List):
        if shape.cls is set:  # its order depends on its whole history, which packing would lose
            refuse(feedback, "holds a set, whose order only plain Python keeps; a dict compiles")
        old = [one for one in known if isinstance(one, List) and one.cls is shape.cls]
        shape = List(exactly(join, old[0].item, shape.item) if old else shape.item, shape.cls)
        if not (
            is_simple(shape.item) or (isinstance(shape.item, Remembered) and shape.cls is list)
        ):
            refuse(
                feedback,
                f"holds {shape.label} whose items are not simple, as numbers and tuples are",
            )
        if old and old != [shape]:  # the wider one takes its place
            feedback.tags -= {*old}
    elif len(known) >= MOST_SHAPES:
        refuse(feedback, "has held too many different things")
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
    return "dd" if kind == PLACE else "d" if kind == FLOAT else "q"


def to_bytes(kind: Type, items: Any) -> bytes:
    pack = struct.Struct(layout_of(kind)).pack
    return b"".join([pack(*words_of(kind, item)) for item in items])


def words_of(kind: Type, thing: Any) -> Any:
    if kind == PLACE:
        return thing or (math.nan, math.nan)
    if isinstance(kind, Tuple):
        pairs = zip(kind.items, thing, strict=True)
        return [word for inner, item in pairs for word in words_of(inner, item)]
    if isinstance(kind, OneOf):
        slot = exactly(slot_for, item_shape(thing), kind)
        words = [slot]
        for number, option in enumerate(options_of(kind), 1):
            words += words_of(option, thing) if number == slot else [0] * len(layout_of(option))
        return words
    if isinstance(kind, Remembered):
        return [0 if thing is None else ctypes.addressof(thing)]
    if isinstance(kind, EnumMember):
        return [list(kind.cls).index(thing)]
    return [code_of(thing) if kind == TEXT else 0 if thing is None else thing]


def from_bytes(kind: Type, data: bytes) -> list[Any]:
    rows = struct.iter_unpack(layout_of(kind), data)
    if kind in (INT, FLOAT):  # the commonest, and the quickest
        return [word for (word,) in rows]
    return [from_words(kind, iter(words)) for words in rows]


def from_words(kind: Type, words: Iterator[Any]) -> Any:
    if kind is PLACE:
        place = Place(next(words), next(words))
        return None if math.isnan(place.x) else place
    if isinstance(kind, OneOf):
        slot = next(words)
        held = [[next(words) for _ in layout_of(option)] for option in options_of(kind)]
        return from_words(kind.inner[slot], iter(held[slot - 1]))
    if isinstance(kind, Tuple | Formatted):
        items = [from_words(inner, words) for inner in kind.inner]
        if isinstance(kind, Formatted):
            return kind.template.format(*items)
        return Place(*items) if kind.cls is Place else tuple(items)
    word = next(words)
    if isinstance(kind, EnumMember):
        return list(kind.cls)[word]
    if kind is TEXT:
        return text_of(word)
    return bool(word) if kind is BOOL else None if kind is NONE else word
