"""Records: ctypes structures, which plain Python and native code both read and write."""

import ctypes
import functools
from typing import Annotated, Any, TypeVar, get_args

from antsim.compiler.annotations import annotations_of

Record = ctypes.Structure
RecordT = TypeVar("RecordT", bound=Record)

Int32 = Annotated[int, ctypes.c_int32]
Byte = Annotated[int, ctypes.c_uint8]

# Arrays that a record points to. Nothing checks their indices, so only the engine uses them.
Bytes = Annotated[Any, ctypes.POINTER(ctypes.c_uint8)]
Int32s = Annotated[Any, ctypes.POINTER(ctypes.c_int32)]
Ints = Annotated[Any, ctypes.POINTER(ctypes.c_int64)]
Float32s = Annotated[Any, ctypes.POINTER(ctypes.c_float)]
Floats = Annotated[Any, ctypes.POINTER(ctypes.c_double)]

# Keeps what one thread writes out of the lines of the processor's cache that another one uses.
Padding = Annotated[Any, ctypes.c_int64 * 16]

CTYPES: dict[Any, Any] = {bool: ctypes.c_bool, int: ctypes.c_int64, float: ctypes.c_double}
change_class = vars(object)["__class__"].__set__  # past a `__setattr__` that would refuse


def record(cls: type[RecordT]) -> type[RecordT]:
    """Give a record the fields that its annotations name."""
    hints = annotations_of(cls)
    cls._fields_ = [(name, CTYPES.get(hint) or get_args(hint)[1]) for name, hint in hints.items()]
    return cls


def stored_fields(cls: type) -> dict[str, Any]:
    """The C type of each field of a record, inherited ones too."""
    bases = reversed(cls.__mro__)
    return {name: ctype for base in bases for name, ctype in vars(base).get("_fields_", ())}


def point(owner: Record, name: str, array: Any) -> None:
    """Make a pointer field point at a NumPy array, which the caller keeps alive."""
    field = ctypes.c_void_p.from_buffer(owner, getattr(type(owner), name).offset)
    field.value = array.ctypes.data


def pointer_to(owner: Record, name: str) -> Any:
    """A pointer to an int field of a record."""
    return ctypes.pointer(ctypes.c_int64.from_buffer(owner, getattr(type(owner), name).offset))


@functools.cache
def element_of(pointer: Any) -> tuple[Any, int]:
    """The C type that a pointer type points to, and its size."""
    return pointer._type_, ctypes.sizeof(pointer._type_)
