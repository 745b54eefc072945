"""The intrinsics that translated code calls. Each is written as a few LLVM instructions.

Addresses are plain integers. An intrinsic that cannot give Python's own result bails, which
raises `Bail` in the caller.
"""

import math
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import extending, types
from numba.core import cgutils

from antsim.compiler.backend.numba_internals import emit_raise
from antsim.compiler.primitives import FUEL_PER_CALL, LOG_ENTRIES, Log

Bail = ArithmeticError
BOOL, INT, FLOAT = types.boolean, types.int64, types.float64
I8, I32, I64 = ir.IntType(8), ir.IntType(32), ir.IntType(64)
F32, F64 = ir.FloatType(), ir.DoubleType()
Emit = Callable[..., Any]

# The globals of translated code. heap.py and simd.py add theirs.
NAMES: dict[str, Any] = {"__name__": __name__, "math": math, "Bail": Bail}


def define(name: str, signature: Any, emit: Emit) -> Any:
    """Make an intrinsic from `emit(builder, require, *arguments)`, which writes its LLVM code."""

    def generate(context: Any, builder: Any, _: Any, arguments: Any) -> Any:
        def require(condition: Any) -> None:
            with builder.if_then(builder.not_(condition), likely=False):
                emit_raise(context, builder, Bail)

        result = emit(builder, require, *arguments)
        return context.get_dummy_value() if result is None else result

    typers = {
        1: lambda _, a: (signature, generate),
        2: lambda _, a, b: (signature, generate),
        3: lambda _, a, b, c: (signature, generate),
        4: lambda _, a, b, c, d: (signature, generate),
    }
    NAMES[name] = extending.intrinsic(typers[len(signature.args)])
    return NAMES[name]


def intrinsic(signature: Any) -> Callable[[Emit], Any]:
    return lambda emit: define(emit.__name__, signature, emit)


def c_api(builder: Any, name: str, result: Any, arguments: list[Any]) -> Any:
    shape = ir.FunctionType(result, [argument.type for argument in arguments])
    return builder.call(cgutils.get_or_insert_function(builder.module, shape, name), arguments)


# Checks


def smaller_than(builder: Any, number: Any, limit: float) -> Any:
    size = builder.call(builder.module.declare_intrinsic("llvm.fabs", [F64]), [number])
    return builder.fcmp_ordered("<", size, F64(limit))


@intrinsic(types.none(BOOL))
def require(builder: Any, require: Emit, condition: Any) -> None:
    require(condition)


@intrinsic(INT(INT))
def present(builder: Any, require: Emit, address: Any) -> Any:
    require(builder.icmp_signed("!=", address, I64(0)))
    return address


@intrinsic(FLOAT(FLOAT))
def finite(builder: Any, require: Emit, number: Any) -> Any:
    """Bail on nan and inf, since Python mostly raises where C gives those."""
    require(smaller_than(builder, number, math.inf))
    return number


@intrinsic(FLOAT(FLOAT))
def fits_int(builder: Any, require: Emit, number: Any) -> Any:
    require(smaller_than(builder, number, 2.0**63))
    return number


@intrinsic(FLOAT(FLOAT))
def int_safe(builder: Any, require: Emit, number: Any) -> Any:
    """Check a float that may stand for an int: it must be exact, and ints have no -0."""
    require(smaller_than(builder, number, 2.0**53))
    require(builder.icmp_signed("!=", builder.bitcast(number, I64), I64(-(2**63))))
    return number


@intrinsic(INT(FLOAT))
def whole(builder: Any, require: Emit, number: Any) -> Any:
    require(smaller_than(builder, number, 2.0**63))
    result = builder.fptosi(number, I64)
    require(builder.fcmp_ordered("==", builder.sitofp(result, F64), number))
    return result


# Arithmetic


def overflow_checked(operation: str) -> Emit:
    def emit(builder: Any, require: Emit, a: Any, b: Any) -> Any:
        result = getattr(builder, f"{operation}_with_overflow")(a, b)
        require(builder.not_(builder.extract_value(result, 1)))
        return builder.extract_value(result, 0)

    return emit


define("add", INT(INT, INT), overflow_checked("sadd"))
define("subtract", INT(INT, INT), overflow_checked("ssub"))
multiply = define("multiply", INT(INT, INT), overflow_checked("smul"))


@intrinsic(INT(INT, INT, INT))
def multiply_add(builder: Any, require: Emit, a: Any, b: Any, c: Any) -> Any:
    return builder.and_(builder.add(builder.mul(a, b), c), I64(2**63 - 1))


@intrinsic(FLOAT(FLOAT, FLOAT, FLOAT))
def fused(builder: Any, require: Emit, a: Any, b: Any, c: Any) -> Any:
    return builder.fma(a, b, c)


@intrinsic(FLOAT(BOOL, FLOAT, FLOAT))
def pick(builder: Any, require: Emit, test: Any, yes: Any, no: Any) -> Any:
    return builder.select(test, yes, no)


@intrinsic(FLOAT(FLOAT))
def floored(builder: Any, require: Emit, number: Any) -> Any:
    return builder.call(builder.module.declare_intrinsic("llvm.floor", [F64]), [number])


def _power(base: int, exponent: int) -> int:
    require(0 <= exponent <= 64)
    result = 1
    for _ in range(exponent):
        result = multiply(result, base)
    return result


NAMES["power"] = extending.register_jitable(_power)


def c_function(name: str) -> Emit:
    """Call the C library as Python does. LLVM's own short cuts can change the last bit."""

    def emit(builder: Any, require: Emit, *numbers: Any) -> Any:
        shape = ir.FunctionType(F64, [F64] * len(numbers))
        function = cgutils.get_or_insert_function(builder.module, shape, name)
        function.attributes.add("nobuiltin")
        return builder.call(function, numbers)

    return emit


def define_c_function(name: str, arguments: int) -> None:
    """Let translated code call a function of floats in the C library, as `c_name`."""
    define(f"c_{name}", FLOAT(*[FLOAT] * arguments), c_function(name))


# Memory


def pointer(builder: Any, address: Any, offset: Any, element: Any) -> Any:
    start = builder.inttoptr(address, I8.as_pointer())
    return builder.bitcast(builder.gep(start, [offset]), element.as_pointer())


def meter_field(builder: Any, meter: Any, name: str) -> Any:
    return pointer(builder, meter, I64(getattr(Log, name).offset), I64)


def define_access(
    name: str, element: Any, size: int, held_as: Any, widen: str, narrow: str
) -> None:
    """Define `load_<name>`, `store_<name>` and `logged_store_<name>`."""
    wide = F64 if held_as is FLOAT else I64

    def load(builder: Any, require: Emit, address: Any, offset: Any) -> Any:
        value = builder.load(pointer(builder, address, offset, element))
        return getattr(builder, widen)(value, wide)

    def store(builder: Any, require: Emit, value: Any, address: Any, offset: Any) -> None:
        narrowed = getattr(builder, narrow)(value, element)
        builder.store(narrowed, pointer(builder, address, offset, element))

    def logged_store(builder: Any, require: Emit, meter: Any, *arguments: Any) -> None:
        _, address, offset = arguments
        logged = builder.load(meter_field(builder, meter, "logged"))
        require(builder.icmp_signed("<", logged, I64(LOG_ENTRIES)))
        entry = builder.gep(meter_field(builder, meter, "entries"), [builder.mul(logged, I64(3))])
        old = builder.load(pointer(builder, address, offset, element))
        builder.store(builder.add(address, offset), entry)
        builder.store(I64(size), builder.gep(entry, [I64(1)]))
        builder.store(old, builder.bitcast(builder.gep(entry, [I64(2)]), element.as_pointer()))
        builder.store(builder.add(logged, I64(1)), meter_field(builder, meter, "logged"))
        store(builder, require, *arguments)

    define(f"load_{name}", held_as(INT, INT), load)
    define(f"store_{name}", types.none(held_as, INT, INT), store)
    define(f"logged_store_{name}", types.none(INT, held_as, INT, INT), logged_store)


define_access("byte", I8, 1, INT, "zext", "trunc")
define_access("int32", I32, 4, INT, "sext", "trunc")
define_access("int64", I64, 8, INT, "sext", "trunc")
define_access("float32", F32, 4, FLOAT, "fpext", "fptrunc")
define_access("float64", F64, 8, FLOAT, "fpext", "fptrunc")


@intrinsic(types.none(INT, INT, INT))
def copy_bytes(builder: Any, require: Emit, target: Any, source: Any, size: Any) -> None:
    target, source = (pointer(builder, address, I64(0), I8) for address in (target, source))
    cgutils.raw_memcpy(builder, target, source, size, 1)


@intrinsic(types.none(INT))
def prefetch(builder: Any, require: Emit, address: Any) -> None:
    target = builder.inttoptr(address, I8.as_pointer())
    options = [I32(0), I32(2), I32(1)]  # to read, soon, as data
    c_api(builder, "llvm.prefetch.p0", ir.VoidType(), [target, *options])


@intrinsic(types.none(INT))
def never_inline(builder: Any, require: Emit, meter: Any) -> None:
    """Keep LLVM from copying this function into its callers."""
    builder.function.attributes.add("noinline")


# Fuel


def use_fuel(builder: Any, meter: Any, amount: Any) -> Any:
    fuel = meter_field(builder, meter, "fuel")
    left = builder.sub(builder.load(fuel), amount)
    builder.store(left, fuel)
    return left


@intrinsic(types.none(INT))
def count_round(builder: Any, require: Emit, meter: Any) -> None:
    require(builder.icmp_signed(">", use_fuel(builder, meter, I64(1)), I64(0)))


@intrinsic(types.none(INT, INT))
def spend(builder: Any, require: Emit, meter: Any, amount: Any) -> None:
    with builder.if_then(
        builder.icmp_signed("!=", meter, I64(0))
    ):  # a call from Python has no meter
        use_fuel(builder, meter, amount)


@intrinsic(BOOL(INT, INT))
def begin_call(builder: Any, require: Emit, meter: Any, position: Any) -> Any:
    builder.store(position, meter_field(builder, meter, "position"))
    builder.store(I64(0), meter_field(builder, meter, "logged"))
    return builder.icmp_signed(">", use_fuel(builder, meter, I64(8)), I64(FUEL_PER_CALL))


@intrinsic(INT(INT, INT))
def mark_line(builder: Any, require: Emit, meter: Any, mark: Any) -> Any:
    """Note which line runs next, and give the mark of the one before."""
    line = meter_field(builder, meter, "line")
    before = builder.load(line)
    builder.store(mark, line)
    return before


# Threads


def word_at(builder: Any, address: Any) -> Any:
    return pointer(builder, address, I64(0), I64)


@intrinsic(INT(INT))
def read_shared(builder: Any, require: Emit, address: Any) -> Any:
    return builder.load_atomic(word_at(builder, address), "acquire", 8)


@intrinsic(types.none(INT, INT))
def write_shared(builder: Any, require: Emit, address: Any, value: Any) -> None:
    builder.store_atomic(value, word_at(builder, address), "release", 8)


@intrinsic(BOOL(INT, INT, INT))
def exchange(builder: Any, require: Emit, address: Any, old: Any, new: Any) -> Any:
    outcome = builder.cmpxchg(word_at(builder, address), old, new, "acq_rel", "acquire")
    return builder.extract_value(outcome, 1)


@intrinsic(types.none(INT))
def nap(builder: Any, require: Emit, microseconds: Any) -> None:
    """Waiting for a lock that we hold ourselves is the one way to sleep on every platform."""
    lock = c_api(builder, "PyThread_allocate_lock", I8.as_pointer(), [])
    for _ in range(2):
        c_api(builder, "PyThread_acquire_lock_timed", I32, [lock, microseconds, I32(0)])
    for name in "PyThread_release_lock", "PyThread_free_lock":
        c_api(builder, name, ir.VoidType(), [lock])


@intrinsic(INT(INT, types.UniTuple(INT, 6)))
def call_loop(builder: Any, require: Emit, address: Any, arguments: Any) -> Any:
    """`numba_internals.address_of` describes the calling convention."""
    with builder.goto_entry_block():
        result, exception = builder.alloca(I64), builder.alloca(I64)
    values = [result, exception, *(builder.extract_value(arguments, i) for i in range(6))]
    shape = ir.FunctionType(I32, [value.type for value in values])
    status = builder.call(builder.inttoptr(address, shape.as_pointer()), values)
    return builder.select(builder.icmp_signed("==", status, I32(0)), builder.load(result), I64(-1))
