"""Eight floats at once, in the processor's vector units. Only the engine's searches use them.

Comparing them gives an int with one bit for each of the eight.
"""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import models, register_model

from antsim.compiler.backend import intrinsics
from antsim.compiler.backend.intrinsics import (
    F64,
    I8,
    I32,
    I64,
    Emit,
    c_api,
    define,
    intrinsic,
    pointer,
)
from antsim.compiler.values import FLOAT, INT, Plain, Value, convert


class EightFloats(types.Type):  # type: ignore[misc]
    """A type of its own, since LLVM would take a tuple of eight apart at each `if`."""


EIGHT, WORD = EightFloats("eight_floats"), intrinsics.INT
VECTOR = Plain("eight numbers", EIGHT.name)
FLOATS, INTS, BYTES, BITS = (ir.VectorType(one, 8) for one in (F64, I32, I8, ir.IntType(1)))
OPERATIONS = {"+": "fadd", "-": "fsub", "*": "fmul"}
COMPARISONS = {"<": "below", "<=": "at_most", ">": "above"}
register_model(EightFloats)(lambda manager, kind: models.PrimitiveModel(manager, kind, FLOATS))

# For each pattern of eight bits, the positions of those that are set.
PLACES = b"".join(
    bytes(place for place in range(8) if bits >> place & 1).ljust(8, b"\0") for bits in range(256)
)


def as_vector(value: Value) -> str:
    return value.code if value.type == VECTOR else f"eight_times({convert(value, FLOAT).code})"


def operate(symbol: str, a: Value, b: Value) -> Value:
    name = (OPERATIONS | COMPARISONS)[symbol]
    return Value(
        f"vector_{name}({as_vector(a)}, {as_vector(b)})", VECTOR if symbol in OPERATIONS else INT
    )


def pick(test: Value, yes: Value, no: Value) -> Value:
    if VECTOR in (yes.type, no.type):
        return Value(f"vector_pick({test.code}, {as_vector(yes)}, {as_vector(no)})", VECTOR)
    return Value(f"pick({test.code}, {convert(yes, FLOAT).code}, {convert(no, FLOAT).code})", FLOAT)


def or_vector(usual: Callable[..., Value], name: str) -> Callable[..., Value]:
    """Extend the translation of a function of numbers to vectors."""

    def translate(*values: Value) -> Value:
        if all(value.type != VECTOR for value in values):
            return usual(*values)
        return Value(f"vector_{name}({', '.join(map(as_vector, values))})", VECTOR)

    return translate


def eight_of(builder: Any, item: Any) -> Any:
    result = ir.Constant(ir.VectorType(item.type, 8), ir.Undefined)
    for place in range(8):
        result = builder.insert_element(result, item, I32(place))
    return result


def operation(name: str) -> Emit:
    return lambda builder, require, a, b: getattr(builder, name)(a, b)


def comparison(symbol: str) -> Emit:
    def emit(builder: Any, require: Emit, a: Any, b: Any) -> Any:
        return builder.zext(builder.bitcast(builder.fcmp_ordered(symbol, a, b), I8), I64)

    return emit


def function(name: str) -> Emit:
    return lambda builder, require, *vectors: c_api(
        builder, f"llvm.{name}.v8f64", FLOATS, [*vectors]
    )


for _symbol, _name in OPERATIONS.items():
    define(f"vector_{_name}", EIGHT(EIGHT, EIGHT), operation(_name))
for _symbol, _name in COMPARISONS.items():
    define(f"vector_{_name}", WORD(EIGHT, EIGHT), comparison(_symbol))
define("vector_abs", EIGHT(EIGHT), function("fabs"))
define("vector_copysign", EIGHT(EIGHT, EIGHT), function("copysign"))
define("vector_sqrt", EIGHT(EIGHT), function("sqrt"))


@intrinsic(EIGHT(EIGHT, EIGHT))
def vector_max(builder: Any, require: Emit, a: Any, b: Any) -> Any:
    return builder.select(builder.fcmp_ordered(">", b, a), b, a)


@intrinsic(EIGHT(WORD, EIGHT, EIGHT))
def vector_pick(builder: Any, require: Emit, bits: Any, yes: Any, no: Any) -> Any:
    return builder.select(builder.bitcast(builder.trunc(bits, I8), BITS), yes, no)


@intrinsic(EIGHT(WORD))
def eight_at(builder: Any, require: Emit, address: Any) -> Any:
    return builder.load(pointer(builder, address, I64(0), FLOATS), align=8)


@intrinsic(EIGHT(types.float64))
def eight_times(builder: Any, require: Emit, number: Any) -> Any:
    return eight_of(builder, number)


@intrinsic(WORD(WORD, WORD, WORD))
def list_bits(builder: Any, require: Emit, address: Any, first: Any, bits: Any) -> Any:
    table = builder.module.globals.get("places_of_bits") or cgutils.global_constant(
        builder, "places_of_bits", cgutils.make_bytearray(PLACES)
    )
    entry = builder.gep(builder.bitcast(table, BYTES.as_pointer()), [bits])
    places = builder.zext(builder.load(entry, align=1), INTS)
    rows = builder.add(places, eight_of(builder, builder.trunc(first, I32)))
    builder.store(rows, pointer(builder, address, I64(0), INTS), align=4)
    return builder.ctpop(bits)
