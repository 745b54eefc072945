"""The built-in and `math` functions that compile."""

import ast
import math
from collections.abc import Callable
from functools import partial
from typing import Any

from antsim.compiler import budgets
from antsim.compiler.backend.intrinsics import define_c_function
from antsim.compiler.library import built_ins, lists, sequences, texts
from antsim.compiler.library.arithmetic import as_int, calculate, compare, is_whole
from antsim.compiler.primitives import Place
from antsim.compiler.values import (
    BOOL,
    FLOAT,
    INT,
    NONE,
    NUMBERS,
    PLACE,
    TEXT,
    EnumMember,
    Known,
    List,
    NotCompilable,
    Struct,
    Tuple,
    Type,
    Value,
    after,
    constant,
    convert,
    empty,
    join,
    options_of,
    parts,
    place_of,
    provided,
    reuse,
    truth,
    tuple_of,
)

Translation = Callable[..., Value]

BUDGET = f"meter, {vars(budgets.BudgetedLog)['budget'].offset}"


def on_floats(template: str, result: Type = FLOAT) -> Translation:
    def translate(*numbers: Value) -> Value:
        if len(numbers) != template.count("{}"):
            raise NotCompilable("this number of arguments needs plain Python")
        return Value(template.format(*(convert(x, FLOAT).code for x in numbers)), result)

    return translate


def rounding(name: str) -> Translation:
    def translate(number: Value) -> Value:
        if is_whole(number):
            return convert(number, INT)
        return on_floats(f"{name}(fits_int({{}}))", INT)(number)

    return translate


def to_float(value: Value) -> Value:
    if value.literal in ("inf", "-inf", "nan"):
        return constant(float(value.literal))
    return convert(value, FLOAT)


def absolute(number: Value) -> Value:
    if not is_whole(number):
        return Value(f"abs({convert(number, FLOAT).code})", number.type)
    first, again = reuse(as_int(number))
    return Value(f"(subtract(0, {again.code}) if {first.code} < 0 else {again.code})", INT)


def extreme(beats: ast.cmpop, best: Value, second: Value, *others: Value) -> Value:
    """`min` and `max`. Like Python's, they keep the first of equals, which settles nan and -0."""
    for other in (second, *others):
        kind = join(best.type, other.type)
        (a, a_again), (b, b_again) = reuse(best), reuse(other)
        test = after(tuple_of([a, b]), compare(beats, b_again, a_again))
        chosen, kept = convert(b_again, kind), convert(a_again, kind)
        best = Value(f"({chosen.code} if {test.code} else {kept.code})", kind)
    return best


def classes_in(kind: Type) -> list[type]:
    if isinstance(kind, Tuple):
        return [cls for item in kind.items for cls in classes_in(item)]
    if isinstance(kind, Known) and isinstance(kind.thing, type):
        return [kind.thing]
    raise NotCompilable("`isinstance` compiles only with a class")


def is_instance(value: Value, classes: Value) -> Value:
    kind, wanted = value.type, tuple(classes_in(classes.type))
    if object in wanted or type(None) in wanted:
        raise NotCompilable("this `isinstance` needs plain Python")
    if isinstance(kind, Struct):
        answers = {issubclass(cls, wanted) for cls in getattr(kind.cls, "_variants_", [kind.cls])}
    elif isinstance(kind, Tuple):  # a list that never changes is held as a tuple
        answers = {issubclass(cls, wanted) for cls in ([kind.cls] if kind.cls else [tuple, list])}
    elif isinstance(kind, List | EnumMember):
        return after(value, constant(issubclass(kind.cls, wanted)))
    elif kind == TEXT:
        return after(value, constant(issubclass(str, wanted)))
    elif kind in (PLACE, NONE):
        answers = {kind == PLACE and issubclass(Place, wanted)}
    elif kind in NUMBERS and not any(issubclass(cls, wanted) for cls in (bool, float)):
        answers = {False}
    else:
        answers = set()
    if len(answers) != 1:
        raise NotCompilable("this `isinstance` needs plain Python")
    if answers == {True} and not isinstance(kind, Tuple):
        return truth(value)  # it may still be None
    return after(value, constant(answers.pop()))


def surely(value: Value, cls: Value) -> Value:
    assert isinstance(cls.type, Known)
    kinds = {int: (BOOL, INT), float: (FLOAT,), type(...): (Known(...),)}
    return constant(all(one in kinds[cls.type.thing] for one in options_of(value.type)))


def set_budget(code: str) -> Value:
    return Value(f"(store_int64({code}, {BUDGET}), 0)[1]", NONE)


def use_budget() -> Value:
    left = f"load_int64({BUDGET})"
    return provided(f"{left} > 0", set_budget(f"{left} - 1"))


FOR_EVERYONE: dict[Any, Translation] = {
    abs: absolute,
    bool: truth,
    float: to_float,
    int: rounding("int"),
    isinstance: is_instance,
    len: sequences.length,
    list: lambda: empty(list),
    tuple: lambda items: tuple_of(parts(items)),
    set: lambda: empty(set),
    dict: lambda: empty(dict),
    str: lambda value: texts.formatted(value, "!s"),
    built_ins.keep_only: lists.keep_only,
    built_ins.listed: lists.as_plain_list,
    max: partial(extreme, ast.Gt()),
    min: partial(extreme, ast.Lt()),
    pow: lambda a, b: calculate(ast.Pow(), a, b, checked=True),
    range: sequences.range_of,
    round: rounding("round"),
    math.ceil: rounding("math.ceil"),
    math.floor: rounding("math.floor"),
    math.trunc: rounding("int"),
    math.copysign: on_floats("math.copysign({}, {})"),
    math.degrees: on_floats(f"({{}} * {180 / math.pi})"),
    math.radians: on_floats(f"({{}} * {math.pi / 180})"),
    math.fabs: on_floats("abs({})"),
    math.sqrt: on_floats("finite(math.sqrt({}))"),
    math.isfinite: on_floats("math.isfinite({})", BOOL),
    math.isinf: on_floats("math.isinf({})", BOOL),
    math.isnan: on_floats("math.isnan({})", BOOL),
    Place: place_of,
    budgets.allow: lambda counts: set_budget(f"({convert(counts, INT).code} + 1)"),
    budgets.count: use_budget,
    budgets.small: lambda number: number,  # native code has bailed before it grows
    budgets.changeable: lambda owner: owner,  # only agents' attributes can be assigned natively
    budgets.small_power: lambda a, b: calculate(ast.Pow(), a, b, checked=True),
}
# Those of `math` for which Python calls the C library, with the number of their arguments.
C_FUNCTIONS = dict.fromkeys(["sin", "cos", "tan", "asin", "acos", "atan", "tanh"], 1)
C_FUNCTIONS |= {"exp": 1, "log": 1, "log10": 1, "log2": 1, "atan2": 2, "pow": 2}
for _name, _count in C_FUNCTIONS.items():
    define_c_function(_name, _count)
    FOR_EVERYONE[getattr(math, _name)] = on_floats(f"finite(c_{_name}({'{}, ' * _count}))")
