"""The machine-level steps with which threads share work."""

from typing import Any

from llvmlite import ir
from numba import types

from antsim.compiler.backend.bridge import c_api
from antsim.compiler.backend.intrinsics import BOOL, I8, I32, I64, INT, Emit, pointer, step


def word(builder: Any, address: Any) -> Any:
    return pointer(builder, address, I64(0), I64)


@step(INT(INT))
def read_shared(builder: Any, require: Emit, address: Any) -> Any:
    return builder.load_atomic(word(builder, address), "acquire", 8)


@step(types.none(INT, INT))
def write_shared(builder: Any, require: Emit, address: Any, value: Any) -> None:
    builder.store_atomic(value, word(builder, address), "release", 8)


@step(BOOL(INT, INT, INT))
def exchange(builder: Any, require: Emit, address: Any, old: Any, new: Any) -> Any:
    outcome = builder.cmpxchg(word(builder, address), old, new, "acq_rel", "acquire")
    return builder.extract_value(outcome, 1)


@step(types.none(INT))
def nap(builder: Any, require: Emit, microseconds: Any) -> None:
    """Waiting for a lock that we hold ourselves is the one way to sleep on every platform."""
    lock = c_api(builder, "PyThread_allocate_lock", I8.as_pointer(), [])
    for _ in range(2):
        c_api(builder, "PyThread_acquire_lock_timed", I32, [lock, microseconds, I32(0)])
    for name in "PyThread_release_lock", "PyThread_free_lock":
        c_api(builder, name, ir.VoidType(), [lock])


@step(INT(INT, types.UniTuple(INT, 6)))
def call_loop(builder: Any, require: Emit, address: Any, arguments: Any) -> Any:
    """Numba's functions give a status, and take places for the result and for an exception."""
    with builder.goto_entry_block():
        result, exception = builder.alloca(I64), builder.alloca(I64)
    values = [result, exception, *(builder.extract_value(arguments, i) for i in range(6))]
    shape = ir.FunctionType(I32, [value.type for value in values])
    status = builder.call(builder.inttoptr(address, shape.as_pointer()), values)
    return builder.select(builder.icmp_signed("==", status, I32(0)), builder.load(result), I64(-1))
