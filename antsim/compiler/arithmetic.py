"""Operators. Each gives Python's own result, or bails."""

import ast
import contextlib
import operator
from typing import Any

from antsim.compiler import wide
from antsim.compiler.values import (
    BOOL,
    EITHER,
    FLOAT,
    INT,
    NONE,
    NUMBERS,
    PLACE,
    TEXT,
    NotCompilable,
    Struct,
    Value,
    after,
    constant,
    convert,
    negate,
    parts,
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


def calculate(op: ast.operator, a: Value, b: Value, checked: bool) -> Value:
    """`a op b`. Unchecked code is the engine's own, whose ints stay small."""
    symbol, function = OPERATORS[type(op)]
    if wide.WIDE in (a.type, b.type):
        return wide.operate(symbol, a, b)
    if a.type not in NUMBERS or b.type not in NUMBERS:
        raise NotCompilable(f"`{symbol}` compiles only for numbers")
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
    held_as = EITHER if checked and FLOAT not in (a.type, b.type) else FLOAT
    x, y = convert(a, held_as).code, convert(b, held_as).code
    code = f"finite(c_pow({x}, {y}))" if symbol == "**" else f"({x} {symbol} {y})"
    if held_as == FLOAT or symbol == "/":
        return Value(code, FLOAT)
    return Value(f"int_safe({code})", EITHER)


def minus(value: Value, checked: bool) -> Value:
    if value.type in NUMBERS and value.literal is not None:
        return constant(-value.literal)
    if is_whole(value):
        return calculate(ast.Sub(), constant(0), value, checked)
    if value.type == EITHER:
        return Value(f"int_safe(-{value.code})", EITHER)
    return Value(f"(-{convert(value, FLOAT).code})", FLOAT)


def compare(op: ast.cmpop, a: Value, b: Value, checked: bool = True) -> Value:
    if isinstance(op, ast.In | ast.NotIn):
        found = contains(a, b)
        return found if isinstance(op, ast.In) else negate(found)
    if NONE in (a.type, b.type) and isinstance(op, ast.Is | ast.IsNot | ast.Eq | ast.NotEq):
        same = after(a, is_none(b)) if a.type == NONE else is_none(a, b)
        return same if isinstance(op, ast.Is | ast.Eq) else negate(same)
    if isinstance(op, ast.Is | ast.IsNot):
        raise NotCompilable("`is` compiles only with None; use `==`")
    symbol, function = COMPARISONS[type(op)]
    if wide.WIDE in (a.type, b.type):
        return wide.operate(symbol, a, b)
    if a.type in NUMBERS and b.type in NUMBERS:
        if a.literal is not None and b.literal is not None:
            return constant(function(a.literal, b.literal))
        held_as = INT if is_whole(a, b) else EITHER if checked else FLOAT
        return Value(f"({convert(a, held_as).code} {symbol} {convert(b, held_as).code})", BOOL)
    if symbol in ("==", "!="):
        if a.type == b.type == TEXT:
            return Value(f"({a.code} {symbol} {b.code})", BOOL)
        if isinstance(a.type, Struct) and isinstance(b.type, Struct):
            return Value(f"({identity(a, a.type)} {symbol} {identity(b, b.type)})", BOOL)
    raise NotCompilable(f"comparing {a.type.label} with {b.type.label} needs plain Python")


def is_none(value: Value, none: Value | None = None) -> Value:
    if none and none.code != "0":
        raise NotCompilable("this comparison with None needs plain Python")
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
    first, again = reuse(item)
    listed, known = reuse(collection)
    tests = [compare(ast.Eq(), again, candidate).code for candidate in parts(known)]
    if item.type in (FLOAT, EITHER):  # `in` finds a nan by identity, which native code lacks
        first = Value(f"finite({first.code})", item.type)
    return after(tuple_of([first, listed]), Value(f"({' or '.join(tests)})", BOOL))
