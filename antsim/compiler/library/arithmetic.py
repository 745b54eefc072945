"""Operators. Each gives Python's own result, or bails."""

import ast
import contextlib
import operator
from typing import Any

import numpy as np

from antsim.compiler.backend import simd
from antsim.compiler.primitives import Place
from antsim.compiler.values import (
    BOOL,
    FLOAT,
    INT,
    INT_OR_FLOAT,
    NONE,
    NOTHING,
    NUMBERS,
    PLACE,
    TEXT,
    EnumMember,
    Instance,
    List,
    NotCompilable,
    RecordList,
    Struct,
    Tuple,
    Value,
    after,
    choose,
    constant,
    convert,
    empty,
    for_each_member,
    for_each_type,
    negate,
    not_none,
    only,
    options_of,
    parts,
    provided,
    refuse_with_numpy,
    reuse,
    truth,
    tuple_of,
)

OPERATORS: dict[type, tuple[str, Any]] = {
    ast.Add: ("+", operator.add),
    ast.Sub: ("-", operator.sub),
    ast.Mult: ("*", operator.mul),
    ast.Div: ("/", operator.truediv),
    ast.FloorDiv: ("//", operator.floordiv),
    ast.Mod: ("%", operator.mod),
    ast.Pow: ("**", operator.pow),
    ast.BitAnd: ("&", operator.and_),
    ast.BitOr: ("|", operator.or_),
    ast.BitXor: ("^", operator.xor),
    ast.LShift: ("<<", operator.lshift),
    ast.RShift: (">>", operator.rshift),
    ast.MatMult: ("@", operator.matmul),
}
CHECKED_INTS = {
    "+": "add({}, {})",
    "-": "subtract({}, {})",
    "*": "multiply({}, {})",
    "**": "power({}, {})",
    "//": "(subtract(0, subtract(0, {})) // {})",  # -2**63 // -1 does not fit
    "%": "({} % {})",
    "&": "({} & {})",
    "|": "({} | {})",
    "^": "({} ^ {})",
}
COMPARISONS: dict[type, tuple[str, Any]] = {
    ast.Eq: ("==", operator.eq),
    ast.NotEq: ("!=", operator.ne),
    ast.Lt: ("<", operator.lt),
    ast.LtE: ("<=", operator.le),
    ast.Gt: (">", operator.gt),
    ast.GtE: (">=", operator.ge),
}


def is_whole(*values: Value) -> bool:
    return all(value.type in (BOOL, INT) for value in values)


def as_int(value: Value) -> Value:
    """Python's True and False are ints, but NumPy's are not."""
    if value.type == BOOL:
        refuse_with_numpy("True or False as a whole number")
    return convert(value, INT)


def is_mixed(value: Value) -> bool:
    """Whether it is a union of several types of numbers."""
    options = options_of(value.type)
    return len(options) > 1 and all(option in NUMBERS for option in options)


def as_mixed_in(value: Value) -> Value:
    """The member of an `IntEnum` or a `StrEnum` acts as its value."""
    if isinstance(value.type, EnumMember) and issubclass(value.type.cls, int | str):
        return for_each_member(value, lambda member: member.value)
    return value


def as_number(value: Value) -> Value:
    """Where it may be a number or something else, bail unless it is the number."""
    return as_mixed_in(only(not_none(value), lambda option: option in NUMBERS))


def calculate(op: ast.operator, a: Value, b: Value, checked: bool) -> Value:
    """`a op b`. Unchecked code is the engine's own, whose ints stay small."""
    symbol, function = OPERATORS[type(op)]
    a, b = as_number(a), as_number(b)
    if NOTHING in (a.type, b.type):
        return after(tuple_of([a, b]), Value("0", NOTHING))
    if is_mixed(a) or is_mixed(b):
        return for_each_type(lambda a, b: calculate(op, a, b, checked), a, b)
    if simd.VECTOR in (a.type, b.type):
        return simd.operate(symbol, a, b)
    if a.type not in NUMBERS or b.type not in NUMBERS:
        raise NotCompilable(f"`{symbol}` compiles only for numbers")
    if a.type == b.type == BOOL and symbol not in "&|^":
        refuse_with_numpy("calculating with True and False")
    if symbol == "**" and (is_mixed_power(a, b) or is_mixed_power(b, a)):
        refuse_with_numpy("a power of a whole number and a float")
    if a.literal is not None and b.literal is not None and abs(b.literal) < 1000:
        with contextlib.suppress(ArithmeticError, TypeError, ValueError):
            return constant(function(a.literal, b.literal))
    if a.type == b.type == BOOL and symbol in "&|^":
        return Value(f"({a.code} {symbol} {b.code})", BOOL)
    if is_whole(a, b) and symbol != "/":
        template = CHECKED_INTS.get(symbol) if checked else f"({{}} {symbol} {{}})"
        if template:
            return Value(template.format(convert(a, INT).code, convert(b, INT).code), INT)
    if symbol not in ("+", "-", "*", "/", "//", "%", "**"):
        raise NotCompilable(f"this use of `{symbol}` needs plain Python")
    # Python turns an int into a float only where it meets a float. Elsewhere it stays exact.
    held_as = INT_OR_FLOAT if checked and FLOAT not in (a.type, b.type) else FLOAT
    x, y = convert(a, held_as).code, convert(b, held_as).code
    code = f"finite(c_pow({x}, {y}))" if symbol == "**" else f"({x} {symbol} {y})"
    if held_as == FLOAT or symbol == "/":
        return Value(code, FLOAT)
    return Value(f"int_safe({code})", INT_OR_FLOAT)


def is_mixed_power(one: Value, other: Value) -> bool:
    """Whether it may be of NumPy's int and a float, for which NumPy gives another last bit."""
    return one.type != FLOAT and one.literal is None and not is_whole(other)


def minus(value: Value, checked: bool) -> Value:
    value = not_none(value)
    if is_mixed(value):
        return for_each_type(lambda one: minus(one, checked), value)
    if value.type == BOOL:
        refuse_with_numpy("calculating with True and False")
    if value.type in NUMBERS and value.literal is not None:
        return constant(-value.literal)
    if is_whole(value):
        return calculate(ast.Sub(), constant(0), value, checked)
    if value.type == INT_OR_FLOAT:
        return Value(f"int_safe(-{value.code})", INT_OR_FLOAT)
    return Value(f"(-{convert(value, FLOAT).code})", FLOAT)


def compare(op: ast.cmpop, a: Value, b: Value, checked: bool = True) -> Value:
    if isinstance(op, ast.In | ast.NotIn):
        found = contains(a, b)
        return found if isinstance(op, ast.In) else negate(found)
    if isinstance(op, ast.Is | ast.IsNot):
        same = for_each_type(is_same, a, b)
        return same if isinstance(op, ast.Is) else negate(same)
    if isinstance(op, ast.Eq | ast.NotEq):
        same = for_each_type(lambda a, b: equals(a, b, checked), a, b)
        return same if isinstance(op, ast.Eq) else negate(same)
    return ordered(op, as_number(a), as_number(b), checked)


def ordered(op: ast.cmpop, a: Value, b: Value, checked: bool) -> Value:
    symbol, function = COMPARISONS[type(op)]
    if is_mixed(a) or is_mixed(b):
        return for_each_type(lambda a, b: ordered(op, a, b, checked), a, b)
    if simd.VECTOR in (a.type, b.type):
        return simd.operate(symbol, a, b)
    if a.type in NUMBERS and b.type in NUMBERS:
        if a.literal is not None and b.literal is not None:
            return constant(function(a.literal, b.literal))
        held_as = INT if is_whole(a, b) else INT_OR_FLOAT if checked else FLOAT
        return Value(f"({convert(a, held_as).code} {symbol} {convert(b, held_as).code})", BOOL)
    if class_of(a) and class_of(a) is class_of(b):
        (a, a_again), (b, b_again) = reuse(a), reuse(b)
        return after(tuple_of([a, b]), item_by_item(op, parts(a_again), parts(b_again)))
    raise NotCompilable(f"comparing {a.type.label} with {b.type.label} needs plain Python")


def class_of(value: Value) -> type | None:
    """`tuple` or `list`, for what is held as a tuple."""
    if isinstance(value.type, Tuple) and value.type.cls is not np.ndarray:
        return tuple if value.type.cls is Place else value.type.cls
    return tuple if value.type == PLACE else None


def item_by_item(op: ast.cmpop, left: list[Value], right: list[Value]) -> Value:
    """The first pair that differs decides, and without one the lengths do."""
    result = constant(COMPARISONS[type(op)][1](len(left), len(right)))
    for a, b in reversed(list(zip(left, right, strict=False))):
        if isinstance(op, ast.Eq):
            decided = constant(False)
        elif isinstance(a.type, Struct) or isinstance(b.type, Struct):
            decided = provided("False", constant(False))  # agents have no order
        else:
            decided = compare(op, a, b)
        result = choose(compare(ast.Eq(), not_nan(a), b), result, decided)
    return result


def not_nan(value: Value) -> Value:
    """Bail on a nan. In a tuple or list it equals itself by identity, which native code lacks."""
    if not {FLOAT, INT_OR_FLOAT} & set(options_of(value.type)):
        return value
    first, again = reuse(value)
    return after(first, provided(compare(ast.Eq(), again, again).code, again))


def equals(a: Value, b: Value, checked: bool) -> Value:
    if NONE in (a.type, b.type) or isinstance(a.type, Instance) or isinstance(b.type, Instance):
        return is_same(a, b)
    if a.type != b.type:
        a, b = as_mixed_in(a), as_mixed_in(b)
    if a.type == b.type and (a.type == TEXT or isinstance(a.type, EnumMember)):
        return Value(f"({a.code} == {b.code})", BOOL)
    are_unlike = family_of(a) and family_of(b) and family_of(a) != family_of(b)
    if are_unlike or NOTHING in (a.type, b.type):
        return after(tuple_of([a, b]), constant(False))
    if isinstance(a.type, Struct) and isinstance(b.type, Struct):
        return Value(f"({identity(a, a.type)} == {identity(b, b.type)})", BOOL)
    if isinstance(a.type, RecordList | List) and b == empty(
        a.type.cls if isinstance(a.type, List) else list
    ):
        return negate(truth(a))
    if PLACE not in (a.type, b.type):
        return ordered(ast.Eq(), a, b, checked)
    (a, a_again), (b, b_again) = reuse(a), reuse(b)
    no_a, no_b = is_none(a_again).code, is_none(b_again).code
    if isinstance(a.type, Struct) or isinstance(b.type, Struct):
        same = constant(False)
    else:
        same = ordered(ast.Eq(), a_again, b_again, checked)
    either, both = Value(f"({no_a} or {no_b})", BOOL), Value(f"({no_a} and {no_b})", BOOL)
    return after(tuple_of([a, b]), choose(either, both, same))


def family_of(value: Value) -> Any:
    """Values of different families are never equal. None for what has no family."""
    kind = value.type
    if isinstance(kind, Struct):
        return Struct
    return (
        INT if kind in NUMBERS else kind if kind == TEXT or isinstance(kind, EnumMember) else None
    )


def is_same(a: Value, b: Value) -> Value:
    if a.type == NONE:
        return after(a, is_none(b))
    if b.type == NONE:
        first, again = reuse(a)
        return after(first, after(b, is_none(again)))
    if isinstance(a.type, Instance) and isinstance(b.type, Instance):
        return Value(f"({a.code} == {b.code})", BOOL)
    if isinstance(a.type, EnumMember) or isinstance(b.type, EnumMember):
        return equals(a, b, True) if a.type == b.type else after(tuple_of([a, b]), constant(False))
    refuse_with_numpy("`is`")
    if a.type == b.type == BOOL:
        return ordered(ast.Eq(), a, b, checked=True)
    if b.type != BOOL or b.literal is None:
        raise NotCompilable("`is` compiles only with None, True, False and enums; use `==`")
    if a.type in (INT, INT_OR_FLOAT):  # it may have been True or False before it met a number
        return provided(compare(ast.NotEq(), a, b).code, constant(False))
    return after(a, constant(False))


def is_none(value: Value) -> Value:
    if value.type == PLACE or isinstance(value.type, Struct):
        return negate(truth(value))
    return after(value, constant(value.type == NONE))


def identity(value: Value, kind: Struct) -> str:
    """Records are equal when their `id` fields are."""
    if not hasattr(kind.cls, "id"):
        raise NotCompilable(f"comparing {kind.label} needs plain Python")
    first, again = reuse(value)
    return f"(load_int64({again.code}, {kind.cls.id.offset}) if {first.code} != 0 else -1)"


def contains(item: Value, collection: Value) -> Value:
    first, again = reuse(not_nan(item))
    listed, known = reuse(collection)
    tests = [compare(ast.Eq(), again, candidate).code for candidate in parts(known)]
    return after(tuple_of([first, listed]), Value(f"({' or '.join(tests)})", BOOL))
