"""Gives a new agent its first values: from keywords and `__init__`, or from its parent."""

import copy
from ctypes import addressof, c_int64
from typing import Any

from antsim.compiler.dynamic import OBJECT
from antsim.compiler.frontend.record_access import write_field
from antsim.compiler.frontend.scope import Scope
from antsim.compiler.primitives import translated_by
from antsim.compiler.records import change_class
from antsim.compiler.values import (
    NONE,
    NotCompilable,
    Struct,
    Table,
    Value,
    constant,
    unpacked,
)


def one_after_another(codes: list[str]) -> Value:
    return Value(f"({', '.join(codes)}, 0)[{len(codes)}]", NONE) if codes else constant(None)


def translate_initialise(scope: Scope, child: Value, values: Value) -> Value:
    """Native code has no dicts, so the compiler goes through the keywords."""
    assert isinstance(child.type, Struct)
    assert isinstance(values.type, Table)
    cls, overrides = child.type.cls, []
    given = {key.literal: one for key, one in zip(values.type.keys, unpacked(values), strict=False)}
    arguments = {name: given.pop(name) for name in cls._constructor.parameters_among(given)}
    for name, value in given.items():
        if name not in cls._writable_:
            raise NotCompilable(f"`{name}` cannot be assigned here")
        overrides.append(write_field(scope, child, cls, name, value))
    codes = [*overrides]
    if init := cls._constructor.function:
        codes += [scope.program.call(scope, init, [child], arguments).code, *overrides]
    for number, proxy in cls._starting.items():
        call = scope.program.call(scope, proxy.__init__, [Value(child.code, Struct(proxy))], {})
        is_mine = f"load_byte({child.code}, {cls._variant.offset}) == {number}"
        codes.append(f"({one_after_another([call.code, *overrides]).code} if {is_mine} else 0)")
    return one_after_another(codes)


@translated_by(translate_initialise)
def initialise(child: Any, values: dict[str, Any]) -> None:
    """Attributes are set before `__init__`, which may read them, and again to override it."""
    constructor = child._constructor
    arguments = {name: values.pop(name) for name in constructor.parameters_among(values)}
    try:
        set_all(child, values)
        if constructor.function:
            constructor.function(child, **arguments)
            set_all(child, values)
        if child._variant in child._starting:
            start_as(child._starting[child._variant], child)
            set_all(child, values)
    except BaseException:
        child.die()  # in case that the rule catches the error
        raise


def set_all(agent: Any, values: dict[str, Any]) -> None:
    for name, value in values.items():
        setattr(agent, name, value)


def start_as(proxy: Any, child: Any) -> None:
    usual = type(child)
    change_class(child, proxy)
    try:
        proxy.__init__(child)
    finally:
        change_class(child, usual)


def translate_copy_objects(scope: Scope, child: Value, parent: Value) -> Value:
    """Bail if there are any to copy."""
    assert isinstance(parent.type, Struct)
    cls = parent.type.cls
    variant = f"load_byte({parent.code}, {cls._variant.offset})"
    return one_after_another(
        [
            f"require({variant} != {number} or load_byte({parent.code}, {tag}) != {OBJECT})"
            for number, _, tag in cls._dynamic
        ]
        + [
            f"((store_int64(0, {child.code}, {word}), 0)[1] if {variant} == {number} else 0)"
            for number, word in cls._object_words
        ]
    )


@translated_by(translate_copy_objects)
def copy_objects(child: Any, parent: Any) -> None:
    """Give a clone its own copies of the Python objects in attributes without a declared type.

    Its other objects start afresh.
    """
    for number, word in parent._object_words:
        if number == parent._variant:
            c_int64.from_buffer(child, word).value = 0
    for number, name, tag in parent._dynamic:
        if number == parent._variant and bytes(parent)[tag] == OBJECT:
            proxy = parent._own_kind.store.variant_of(parent).ruled  # it has all the attributes
            value = getattr(proxy, name).objects.fget(proxy.from_address(addressof(parent)))
            getattr(proxy, name).objects.fset(child, copy.deepcopy(value))
