"""What only the engine's code may call: the primitives, and arithmetic without checks."""

import ast
import ctypes
import math
from functools import partial
from typing import Any

from antsim.compiler import primitives
from antsim.compiler.backend.simd import VECTOR, or_vector, pick
from antsim.compiler.library.arithmetic import is_whole
from antsim.compiler.library.functions import FOR_EVERYONE, Translation, extreme, on_floats
from antsim.compiler.records import element_of
from antsim.compiler.values import (
    BOOL,
    FLOAT,
    INT,
    NONE,
    TEXT,
    Known,
    Pointer,
    RecordList,
    Struct,
    Type,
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


def as_intrinsic(name: str, result: Type) -> Translation:
    """Translate to a call of the back end's intrinsic with this name."""
    template = f"({name}{{}}, 0)[1]" if result == NONE else f"{name}{{}}"
    return lambda *values: Value(template.format(tuple_of(values).code), result)


def unchecked_extreme(beats: ast.cmpop, *numbers: Value) -> Value:
    return extreme(beats, *(x if is_whole(*numbers) else convert(x, FLOAT) for x in numbers))


FOR_THE_ENGINE: dict[Any, Translation] = FOR_EVERYONE | {
    int: lambda x: convert(x, INT) if is_whole(x) else Value(f"int({x.code})", INT),
    abs: or_vector(FOR_EVERYONE[abs], "abs"),
    max: or_vector(partial(unchecked_extreme, ast.Gt()), "max"),
    min: partial(unchecked_extreme, ast.Lt()),
    math.copysign: or_vector(FOR_EVERYONE[math.copysign], "copysign"),
    math.floor: on_floats("math.floor({})", INT),
    math.sqrt: or_vector(on_floats("math.sqrt({})"), "sqrt"),
    ctypes.addressof: lambda record: Value(record.code, INT),
    ctypes.pointer: pointer_to,
    primitives.copy_bytes: as_intrinsic("copy_bytes", NONE),
    primitives.allocate_lasting: as_intrinsic("allocate_lasting", INT),
    primitives.allocate: as_intrinsic("allocate", INT),
    primitives.this_meter: lambda: Value("meter", Struct(primitives.Meter)),
    primitives.address_in: address_in,
    primitives.begin_call: lambda position: Value(f"begin_call(meter, {position.code})", BOOL),
    primitives.call_loop: as_intrinsic("call_loop", INT),
    primitives.eight_at: as_intrinsic("eight_at", VECTOR),
    primitives.list_bits: as_intrinsic("list_bits", INT),
    primitives.pick: pick,
    primitives.prefetch: as_intrinsic("prefetch", NONE),
    primitives.exchange: as_intrinsic("exchange", BOOL),
    primitives.nap: as_intrinsic("nap", NONE),
    primitives.read_shared: as_intrinsic("read_shared", INT),
    primitives.write_shared: as_intrinsic("write_shared", NONE),
    primitives.code_of: code_of,
    primitives.floored: on_floats("floored({})"),
    primitives.fused: on_floats("fused({}, {}, {})"),
    primitives.multiply_add: as_intrinsic("multiply_add", INT),
    primitives.record_at: lambda cls, address: Value(address.code, Struct(known(cls))),
    primitives.records_at: lambda cls, *where: Value(tuple_of(where).code, RecordList(known(cls))),
    primitives.spend: lambda fuel: Value(f"(spend(meter, {fuel.code}), 0)[1]", NONE),
    primitives.text_of: lambda code: Value(code.code, TEXT),
}
