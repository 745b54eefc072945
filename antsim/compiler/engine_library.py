"""What the engine's own code may call as well: the primitives, and arithmetic without checks."""

import ast
import ctypes
import math
from functools import partial
from typing import Any

from antsim.compiler import primitives
from antsim.compiler.arithmetic import is_whole
from antsim.compiler.library import FOR_EVERYONE, Translation, extreme, on_floats
from antsim.compiler.records import element_of
from antsim.compiler.values import (
    BOOL,
    FLOAT,
    INT,
    NONE,
    TEXT,
    Group,
    Known,
    Pointer,
    Struct,
    Value,
    convert,
    tuple_of,
)


def known(value: Value) -> Any:
    assert isinstance(value.type, Known)
    return value.type.thing


def address_in(pointer: Value, index: Value) -> Value:
    assert isinstance(pointer.type, Pointer)
    return Value(f"({pointer.code} + {index.code} * {element_of(pointer.type.ctype)[1]})", INT)


def pointer_to(record: Value) -> Value:
    assert isinstance(record.type, Struct)
    return Value(record.code, Pointer(ctypes.POINTER(record.type.cls)))


def code_of(text: Value) -> Value:
    return Value(convert(text, TEXT).code, INT)


def unchecked_extreme(beats: ast.cmpop, *numbers: Value) -> Value:
    return extreme(beats, *(x if is_whole(*numbers) else convert(x, FLOAT) for x in numbers))


FOR_THE_ENGINE: dict[Any, Translation] = FOR_EVERYONE | {
    int: lambda x: convert(x, INT) if is_whole(x) else Value(f"int({x.code})", INT),
    max: partial(unchecked_extreme, ast.Gt()),
    min: partial(unchecked_extreme, ast.Lt()),
    math.floor: on_floats("math.floor({})", INT),
    math.sqrt: on_floats("math.sqrt({})"),
    ctypes.addressof: lambda record: Value(record.code, INT),
    ctypes.pointer: pointer_to,
    primitives.copy_bytes: lambda to, at, size: Value(
        f"(copy_bytes({to.code}, {at.code}, {size.code}), 0)[1]", NONE
    ),
    primitives.address_in: address_in,
    primitives.begin_call: lambda position: Value(f"begin_call(meter, {position.code})", BOOL),
    primitives.code_of: code_of,
    primitives.floored: on_floats("floored({})"),
    primitives.fused: on_floats("fused({}, {}, {})"),
    primitives.multiply_add: lambda *abc: Value(f"multiply_add{tuple_of(abc).code}", INT),
    primitives.record_at: lambda cls, address: Value(address.code, Struct(known(cls))),
    primitives.records_at: lambda cls, *where: Value(tuple_of(where).code, Group(known(cls))),
    primitives.spend: lambda fuel: Value(f"(spend(meter, {fuel.code}), 0)[1]", NONE),
    primitives.text_of: lambda code: Value(code.code, TEXT),
}
