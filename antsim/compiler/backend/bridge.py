"""Makes a unit into a function that Python calls as it calls those of a C extension.

A behaviour in plain Python calls about ten native functions in each turn. Through Numba's own
wrapper, those calls would take longer than all the rest of the turn.
"""

import ctypes
from collections.abc import Sequence
from typing import Any

from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from antsim.compiler.backend.intrinsics import I32, I64, c_api
from antsim.compiler.backend.numba_internals import InlinedFunction
from antsim.compiler.values import BOOL, FLOAT, INT, NONE, Tuple, Type

FASTCALL_WITH_KEYWORDS = 0x80 | 0x02
SIGNATURE = types.int64(types.int64, types.int64, types.int64, types.int64)


def address_word() -> int:
    """Which word of a ctypes object holds its address. Asking through the C API takes longer."""
    sample = ctypes.c_int64()
    words = (ctypes.c_int64 * (type(sample).__basicsize__ // 8)).from_address(id(sample))
    return list(words).index(ctypes.addressof(sample))


class MethodDef(ctypes.Structure):
    """CPython's PyMethodDef."""

    _fields_ = (
        ("name", ctypes.c_char_p),
        ("address", ctypes.c_void_p),
        ("flags", ctypes.c_int),
        ("doc", ctypes.c_char_p),
    )


def extension_function(name: str, fallback: Any) -> tuple[Any, MethodDef]:
    """A function that calls `fallback`, until its definition gets the address of native code."""
    call = ctypes.cast(ctypes.pythonapi.PyObject_Vectorcall, ctypes.c_void_p)
    definition = MethodDef(name.encode(), call, FASTCALL_WITH_KEYWORDS)
    ctypes.pythonapi.Py_IncRef(ctypes.py_object(definition))  # it must outlive the function
    shape = ctypes.PYFUNCTYPE(ctypes.py_object, ctypes.c_void_p, ctypes.py_object, ctypes.c_void_p)
    create = shape(("PyCFunction_NewEx", ctypes.pythonapi))
    return create(ctypes.addressof(definition), fallback, None), definition


def call_from_python(unit: InlinedFunction, kinds: Sequence[Type], result: Type) -> Any:
    """The body of an extension function. After a bail or a wrong type, it calls the fallback.

    The fallback is also a tuple, which holds the class of each parameter that is a record.
    """

    def generate(context: Any, builder: Any, _: Any, words: Any) -> Any:
        api = context.get_python_api(builder)
        fallback, array = (builder.inttoptr(word, api.pyobj) for word in words[:2])
        objects = builder.bitcast(array, api.pyobj.as_pointer())
        answer = cgutils.alloca_once_value(builder, api.get_null_object())
        values = [
            unbox(api, builder, builder.load(builder.gep(objects, [I64(i)])), kind, fallback, i)
            for i, kind in enumerate(kinds)
        ]
        with builder.if_then(cgutils.is_null(builder, api.err_occurred()), likely=True):
            has_returned, value = unit.emit_try_call(context, builder, [I64(0), *values])
            with builder.if_then(has_returned, likely=True):
                builder.store(box(api, builder, value, result), answer)
        with builder.if_then(cgutils.is_null(builder, builder.load(answer)), likely=False):
            api.err_clear()
            arguments = [fallback, array, words[2], api.get_null_object()]
            builder.store(c_api(builder, "PyObject_Vectorcall", api.pyobj, arguments), answer)
        return builder.ptrtoint(builder.load(answer), I64)

    return intrinsic(lambda _, fallback, array, count, keywords: (SIGNATURE, generate))


def unbox(api: Any, builder: Any, thing: Any, kind: Type, classes: Any, index: int) -> Any:
    """A number, or the address of a record. Anything else leaves a Python error set."""
    if kind == FLOAT:
        return api.float_as_double(thing)
    if kind == INT:
        return api.long_as_longlong(thing)
    address = cgutils.alloca_once_value(builder, I64(0))
    pair = [api.get_type(thing), api.tuple_getitem(classes, index)]
    is_record = cgutils.is_not_null(builder, c_api(builder, "PyType_IsSubtype", I32, pair))
    with builder.if_else(is_record, likely=True) as (then, otherwise):
        with then:
            words = builder.bitcast(thing, I64.as_pointer())
            builder.store(builder.load(builder.gep(words, [I64(address_word())])), address)
        with otherwise:
            api.err_set_none("PyExc_TypeError")
    return builder.load(address)


def box(api: Any, builder: Any, value: Any, kind: Type) -> Any:
    if isinstance(kind, Tuple):
        pack = api.tuple_new(len(kind.items))
        for index, item in enumerate(kind.items):
            api.tuple_setitem(
                pack, index, box(api, builder, builder.extract_value(value, index), item)
            )
        return pack
    if kind == NONE:
        return api.make_none()
    if kind == BOOL:
        return api.bool_from_bool(value)
    return api.long_from_longlong(value) if kind == INT else api.float_from_double(value)
