"""Attributes without a declared type. Each is a tagged union: its record says what it holds now.

Plain Python reads the tag, so it always gets back what was assigned. Native code is translated for
the types that the attribute is known to take (type feedback), and bails on any other. Plain Python
then notes that type, which outdates the translation.
"""

import ctypes
import math
import struct
from enum import IntEnum
from typing import Any

import numpy as np

from antsim.compiler.primitives import Place, code_of, has_room_for, text_of

Tag = IntEnum("Tag", "UNSET NONE BOOL INT FLOAT TEXT PLACE OBJECT", start=0)
UNSET, NONE, BOOL, INT, FLOAT, TEXT, PLACE, OBJECT = map(int, Tag)  # quicker to look up

NUMPY_SCALARS = (np.bool_, np.int64, np.float64, np.str_)
AS_INT, AS_FLOAT = struct.Struct("q"), struct.Struct("d")


class Feedback:
    """The tags that an attribute has had, and those that translated code can give it.

    For its Python objects there are their shapes too, or why one has none: see library/shapes.py.
    """

    tags: frozenset[Any] = frozenset()

    def note(self, tag: Any) -> None:
        if tag not in self.tags:
            self.tags |= {tag}  # a new object, which an assumption can tell from the old one


def slots_of(name: str) -> list[tuple[str, Any]]:
    """The members of the record. A place has its x in the float, and its y's bits in the int."""
    ctype = {"tag": ctypes.c_uint8, "int": ctypes.c_int64, "float": ctypes.c_double}
    return [(f"_{name}_{part}", ctype[part]) for part in ctype]


def fits_a_float(number: Any) -> bool:
    if isinstance(number, float):
        return math.isfinite(number)
    return isinstance(number, int | np.integer) and abs(int(number)) < 2**53


def encoded(value: Any) -> tuple[int, int, float]:
    """The tag, the int and the float that stand for a value."""
    kind = type(value)
    if kind is float:
        return FLOAT, 0, value
    if kind is int and -(2**63) <= value < 2**63:
        return INT, value, 0.0
    if kind is bool:
        return BOOL, value, 0.0
    if kind is str and has_room_for(value):
        return TEXT, code_of(value), 0.0
    if kind is Place and all(map(fits_a_float, value)):
        return PLACE, AS_INT.unpack(AS_FLOAT.pack(value.y))[0], value.x
    if kind in NUMPY_SCALARS:
        return encoded(value.item())
    return NONE if value is None else OBJECT, 0, 0.0


class Dynamic(property):
    """Leads to such an attribute. `objects` leads to where it keeps all other Python objects."""

    def __init__(self, name: str, feedback: Feedback, objects: Any) -> None:
        self.name, self.feedback, self.objects = name, feedback, objects
        tag_slot, int_slot, float_slot = (slot for slot, _ in slots_of(name))
        store = ctypes.Structure.__setattr__  # the checks of a subclass have been passed

        def get(record: Any) -> Any:
            tag = getattr(record, tag_slot)
            if tag not in feedback.tags:  # the record may come from a file
                if tag == UNSET:
                    raise AttributeError(
                        f"This `{type(record).__name__}` has no `{name}` yet. "
                        f"Give `self.{name}` a value in `__init__`, before any line reads it."
                    )
                feedback.note(tag)
            if tag == FLOAT:
                return getattr(record, float_slot)
            whole = getattr(record, int_slot)
            if tag == INT:
                return whole
            if tag == BOOL:
                return bool(whole)
            if tag == TEXT:
                return text_of(whole)
            if tag == PLACE:
                return Place(getattr(record, float_slot), AS_FLOAT.unpack(AS_INT.pack(whole))[0])
            return None if tag == NONE else objects.fget(record)

        def put(record: Any, value: Any) -> None:
            tag, whole, fraction = encoded(value)
            if tag == OBJECT:
                objects.fset(record, value)
            if tag not in feedback.tags:
                feedback.note(tag)
            store(record, tag_slot, tag)
            store(record, int_slot, whole)
            store(record, float_slot, fraction)

        super().__init__(get, put)

    def start(self, record: Any, default: Any) -> None:
        """Fill in the record that new ones are copied from. `objects` knows the default too."""
        if default is not Tag.UNSET:
            parts = encoded(default)
            self.feedback.note(parts[0])
            for (slot, _), part in zip(slots_of(self.name), parts, strict=True):
                ctypes.Structure.__setattr__(record, slot, part)
