"""Translates calls, both of built-ins and of functions that are translated in their turn."""

import functools
import math
import random
from collections.abc import Callable
from types import BuiltinFunctionType, FunctionType
from typing import Any

import numpy as np

from antsim.compiler import budgets
from antsim.compiler.annotations import signature_of
from antsim.compiler.frontend import instances
from antsim.compiler.frontend.scope import Scope, is_from_built_ins, is_trusted
from antsim.compiler.library import built_ins, functions, random_module, sequences, shapes, texts
from antsim.compiler.library.trusted import FOR_THE_ENGINE
from antsim.compiler.values import (
    BOOL,
    INT,
    NONE,
    NUMBERS,
    WITH_NUMPY,
    BoundMethod,
    Closure,
    IteratorType,
    Known,
    NotCompilable,
    Tuple,
    Value,
    after,
    constant,
    demand,
    for_each_type,
    not_none,
    options_of,
    refuse_with_numpy,
    tuple_of,
    unpacked,
)

Named = dict[str, Value]

LOOPING: dict[Any, Any] = {
    all: built_ins.all_of,
    any: built_ins.any_of,
    list: built_ins.as_list,
    set: built_ins.as_set,
    max: built_ins.extreme,
    min: built_ins.extreme,
    sorted: built_ins.in_order,
    sum: built_ins.total,
}
BUILT_INS = LOOPING | {
    divmod: built_ins.quotient_and_rest,
    next: built_ins.first,
    round: built_ins.rounded,
    math.dist: built_ins.dist,
    math.hypot: built_ins.hypot,
    math.log: built_ins.log,
}
# NumPy's functions that give the same number, though as one of NumPy's.
OF_NUMPY: dict[Any, Any] = {
    Known(np.sqrt): math.sqrt,
    Known(np.argmax): built_ins.place_of_max,
    Known(np.argmin): built_ins.place_of_min,
}
MOST_DIGITS = 15  # up to here, a power of ten is exact

cached_signature = functools.cache(signature_of)  # only of the compiler's own functions


def loops_once(callee: Value) -> bool:
    """Whether it consumes its argument at once, so that a generator is safe there."""
    return any(callee.type == Known(function) for function in LOOPING)


def call_built_in(scope: Scope, function: Any, /, *args: Value, **named: Value) -> Value:
    """Call a function of library/built_ins.py."""
    if scope.trusted:  # their loops use fuel, and a call from Python has no meter
        raise NotCompilable(f"the engine cannot use `built_ins.{function.__name__}`")
    return scope.program.call(scope, function, [*args], named)


def fits(function: Callable[..., Any], args: list[Value], named: Named) -> bool:
    try:
        cached_signature(function).bind(*args, **named)
    except TypeError:
        return False
    return True


def by_signature(name: str, translate: Any, args: list[Value], named: Named) -> Value:
    if not fits(translate, args, named):
        raise NotCompilable(f"`{name}` with these arguments needs plain Python")
    result: Value = translate(*args, **named)
    return result


def is_of_several_types(value: Value) -> bool:
    """None does not count, and all numbers count as one type."""
    return len({INT if one in NUMBERS else one for one in options_of(value.type)} - {NONE}) > 1


def apply(scope: Scope, callee: Value, args: list[Value], named: Named, name: str = "") -> Value:
    """Translate a call for each type that an argument may have. Optional values stay whole."""
    if callee.type == Known(built_ins.surely):
        return functions.surely(*args)
    values = [callee, *args, *named.values()]
    if not any(map(is_of_several_types, values)):
        return apply_one(scope, not_none(callee), args, named, name)

    def apply_each(callee: Value, *given: Value) -> Value:
        by_name = dict(zip(named, given[len(args) :], strict=True))
        return apply_one(scope, callee, [*given[: len(args)]], by_name, name)

    return for_each_type(apply_each, *values)


def apply_one(scope: Scope, callee: Value, args: list[Value], named: Named, name: str) -> Value:
    kind = callee.type
    if isinstance(kind, Closure):
        return scope.program.call(scope, kind, [callee, *args], named)
    if isinstance(kind, BoundMethod):
        args = [*unpacked(callee), *args]
        if texts.is_text(args[0]) and len(args) == 1 and not named:
            return texts.deferred(kind.function, *args)
        return scope.program.call(scope, kind.function, args, named)
    if kind in OF_NUMPY and len(args) == 1 and not named and is_for_numpy(args[0], kind):
        demand(WITH_NUMPY)
        return after(callee, apply_known(scope, OF_NUMPY[kind], args, named, name))
    thing = kind.thing if isinstance(kind, Known) else None
    if isinstance(getattr(thing, "__self__", None), random.Random):
        return after(callee, call_random(scope, thing, args, named, name))
    if not isinstance(thing, FunctionType | BuiltinFunctionType | type):
        raise NotCompilable(f"calling `{name}` needs plain Python")
    return after(callee, apply_known(scope, thing, args, named, name))


def is_for_numpy(value: Value, function: Any) -> bool:
    """NumPy makes a short float of True or False, and takes a dict for one object."""
    if function == Known(np.sqrt):
        return BOOL not in options_of(value.type)
    return sequences.is_list(value) or isinstance(value.type, Tuple)


def is_for_random(function: Any, *args: Value) -> bool:
    """`sample` takes no dict and no array, although both have a length and items."""
    return function is not random_module.sample or not any(
        sequences.is_dict(one) or getattr(one.type, "cls", None) is np.ndarray for one in args
    )


def call_random(scope: Scope, method: Any, args: list[Value], named: Named, name: str) -> Value:
    """The functions of `random` are the methods of one hidden generator."""
    substitute = random_module.FUNCTIONS.get(method.__name__)
    is_of_module = method.__self__ is random_module.HIDDEN_GENERATOR
    if scope.program.has_budget or not (substitute and is_of_module):
        raise NotCompilable(f"`{name}` needs plain Python; the agent's own `random` compiles")
    if not (fits(substitute, args, named) and is_for_random(substitute, *args, *named.values())):
        raise NotCompilable(f"`{name}` with these arguments needs plain Python")
    scope.program.is_serial = True
    return call_built_in(scope, substitute, *args, **named)


def apply_known(scope: Scope, callee: Any, args: list[Value], named: Named, name: str) -> Value:
    if scope.trusted and hasattr(getattr(callee, "__self__", None), "compiled_as"):
        callee = callee.__self__.compiled_as  # a native function
    scope.program.has_budget |= callee is budgets.allow
    translate = (FOR_THE_ENGINE if scope.trusted else functions.FOR_EVERYONE).get(callee)
    if translate and not named and fits(translate, args, {}):
        takes_none = callee in (bool, isinstance)
        if callee is not math.log or len(args) == 1:
            return for_each_type(translate, *(args if takes_none else map(not_none, args)))
    if callee in BUILT_INS:
        args, named = built_in_arguments(callee, args, named)
        if fits(BUILT_INS[callee], args, named):
            return call_built_in(scope, BUILT_INS[callee], *args, **named)
    if translate or callee in BUILT_INS:
        raise NotCompilable(f"`{name}` with these arguments needs plain Python")
    if isinstance(callee, type) and shapes.is_plain_class(callee) and not scope.trusted:
        return instances.construct(scope, callee, args, named)
    is_own = scope.trusted or is_from_built_ins(scope.function)
    if not isinstance(callee, FunctionType) or (is_trusted(callee) and not is_own):
        raise NotCompilable(f"`{name}` needs plain Python")
    return scope.program.call(scope, callee, args, named)


def built_in_arguments(callee: Any, args: list[Value], named: Named) -> tuple[list[Value], Named]:
    """The arguments as the function in library/built_ins.py takes them."""
    if callee in (min, max):
        items = [tuple_of(args)] if len(args) > 1 and "default" not in named else args
        return [*items, constant(callee is max)], named
    if callee is next and not (args and isinstance(args[0].type, IteratorType)):
        raise NotCompilable("`next` compiles only with a generator")
    if callee in (round, sum):
        refuse_with_numpy(f"`{callee.__name__}`")
    if callee is round:
        digits = named.get("ndigits", args[1] if len(args) > 1 else constant(None))
        if digits.type != INT or digits.literal not in range(MOST_DIGITS + 1):
            raise NotCompilable(f"`round` compiles with a constant of 0 to {MOST_DIGITS} digits")
    return args, named
