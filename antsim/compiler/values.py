"""What the compiler knows about a value: its type, and the code that computes it."""

from __future__ import annotations

import ast
import itertools
import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from antsim.compiler.primitives import Place, code_of

_temporaries = itertools.count()


class NotCompilable(Exception):
    """Why a function runs as plain Python. It is a report, and never reaches a student."""

    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.reason = reason
        self.filename = ""
        self.line_number = 0
        self.line = ""


class Type:
    native = "int64"  # how Numba holds it
    label = "this value"  # how a report names it


@dataclass(frozen=True)
class Plain(Type):
    label: str
    native: str


BOOL = Plain("True or False", "boolean")
INT = Plain("a whole number", "int64")
FLOAT = Plain("a number", "float64")
# An int on some paths and a float on others, such as `total = 0` before `total += other.x`.
EITHER = Plain("a number that may not be whole", "float64")
TEXT = Plain("a text", "int64")
NONE = Plain("None", "int64")
PLACE = Plain("a place", "UniTuple(float64, 2)")  # (nan, nan) is None
NUMBERS = (BOOL, INT, FLOAT, EITHER)


@dataclass(frozen=True)
class Struct(Type):
    """The address of a record. 0 is None."""

    cls: Any

    @property
    def label(self) -> str:  # type: ignore[override]
        return f"`{self.cls.__name__}`"


@dataclass(frozen=True)
class Pointer(Type):
    ctype: Any


@dataclass(frozen=True)
class Group(Type):
    """A list of records that cannot change: base, stride, address of row numbers, count."""

    cls: Any
    native = "UniTuple(int64, 4)"
    label = "a list"


@dataclass(frozen=True)
class Tuple(Type):
    items: tuple[Type, ...]
    label = "a tuple or list"

    @property
    def native(self) -> str:  # type: ignore[override]
        return f"Tuple(({''.join(item.native + ', ' for item in self.items)}))"


class Known(Type):
    """An object that is settled before the code runs, such as a class, function or module."""

    def __init__(self, thing: Any) -> None:
        self.thing = thing
        self.label = f"`{getattr(thing, '__name__', type(thing).__name__)}`"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Known) and other.thing is self.thing

    def __hash__(self) -> int:
        return id(self.thing)


@dataclass(frozen=True)
class Closure(Type):
    """A lambda that is written inside `owner`, with the variables that it takes along."""

    owner: Any
    node: ast.Lambda
    names: tuple[str, ...]
    captured: Tuple
    label = "a lambda"

    @property
    def native(self) -> str:  # type: ignore[override]
        return self.captured.native


@dataclass(frozen=True)
class Value:
    code: str
    type: Type
    literal: Any = None  # the number, bool or text itself, if it is known already


def constant(thing: Any) -> Value:
    # Exact types only: NumPy's numbers and enums follow rules of their own.
    kind = type(thing)
    if thing is None:
        return Value("0", NONE)
    if kind is bool:
        return Value(repr(thing), BOOL, thing)
    if kind is int:
        if abs(thing) >= 2**63:
            raise NotCompilable("this number needs more than 64 bits")
        return Value(f"({thing})", INT, thing)
    if kind is float:
        code = repr(thing) if math.isfinite(thing) else repr(thing).replace("inf", "math.inf")
        return Value("math.nan" if math.isnan(thing) else f"({code})", FLOAT, thing)
    if kind is str:
        return Value(str(code_of(thing)), TEXT, thing)
    if kind is Place:
        return place_of(*map(constant, thing))
    if kind in (tuple, list) and 0 < len(thing) <= 64:
        return tuple_of(map(constant, thing))
    return Value("0", Known(thing))


def tuple_of(values: Iterable[Value]) -> Value:
    items = list(values)
    code = "".join(item.code + ", " for item in items)
    return Value(f"({code})", Tuple(tuple(item.type for item in items)))


def place_of(x: Value, y: Value) -> Value:
    return Value(f"(finite({convert(x, EITHER).code}), finite({convert(y, EITHER).code}))", PLACE)


def after(value: Value, result: Value) -> Value:
    """`result`, although `value` is still computed: it may be a call that acts."""
    if value.code.isidentifier() or value.code == "0" or value.literal is not None:
        return result
    return Value(f"({value.code}, {result.code})[1]", result.type)


def join(a: Type, b: Type) -> Type:
    """The type of something that is `a` on one path and `b` on another."""
    if a == b:
        return a
    if a in NUMBERS and b in NUMBERS:
        return INT if {a, b} == {BOOL, INT} else EITHER
    for one, other in (a, b), (b, a):
        if one == NONE and (other == PLACE or isinstance(other, Struct)):
            return other
    if isinstance(a, Tuple) and isinstance(b, Tuple) and len(a.items) == len(b.items):
        return Tuple(tuple(map(join, a.items, b.items)))
    if a.label == b.label:
        raise NotCompilable(f"this is sometimes the {a.label} itself and sometimes another one")
    advice = "; only agents and places can be None" if NONE in (a, b) else ""
    raise NotCompilable(f"this is sometimes {a.label} and sometimes {b.label}{advice}")


def convert(value: Value, wanted: Type) -> Value:
    """The same value, held as a wider type."""
    code, given = value.code, value.type
    if given == wanted:
        return value
    if given == BOOL and wanted in NUMBERS:
        return convert(Value(f"(1 if {code} else 0)", INT), wanted)
    if given == INT and wanted == EITHER:
        small = value.literal is not None and abs(value.literal) < 2**53
        return Value(f"float({code})" if small else f"int_safe(float({code}))", EITHER)
    if given in NUMBERS and wanted in (FLOAT, EITHER):
        return Value(f"float({code})" if given == INT else code, wanted)
    if given == NONE and isinstance(wanted, Struct):
        return Value(after(value, constant(0)).code, wanted)
    if given == NONE and wanted == PLACE:
        return after(value, Value("(math.nan, math.nan)", PLACE))
    if isinstance(given, Tuple) and isinstance(wanted, Tuple):
        return tuple_of(map(convert, parts(value), wanted.items))
    raise NotCompilable(f"{wanted.label} is needed here, not {given.label}")


def reuse(value: Value) -> tuple[Value, Value]:
    """A value where it is first needed, and again later without computing it twice."""
    if value.code.isidentifier() or value.literal is not None:
        return value, value
    name = temporary()
    return Value(f"({name} := {value.code})", value.type), Value(name, value.type)


def temporary() -> str:
    """A name that no other code uses. Each finished function numbers its own from 0."""
    return f"tmp_{next(_temporaries)}"


def parts(value: Value) -> list[Value]:
    """The items of a tuple or place. Their code must run in this order."""
    first, again = reuse(value)
    if value.type == PLACE:
        return [Value(f"finite({first.code}[0])", EITHER), Value(f"{again.code}[1]", EITHER)]
    if not isinstance(value.type, Tuple):
        raise NotCompilable(f"taking {value.type.label} apart needs plain Python")
    items = enumerate(value.type.items)
    return [Value(f"{(again if i else first).code}[{i}]", item) for i, item in items]


def truth(value: Value) -> Value:
    """What `if value:` tests."""
    code, kind = value.code, value.type
    if value.literal is not None:
        return constant(bool(value.literal))
    if kind == BOOL:
        return value
    if kind == NONE:
        return after(value, constant(False))
    if kind == PLACE:
        return Value(f"(not math.isnan({code}[0]))", BOOL)
    if isinstance(kind, Group):
        return Value(f"({code}[3] != 0)", BOOL)
    if isinstance(kind, Struct) and {"__bool__", "__len__"} & set(dir(kind.cls)):
        raise NotCompilable(f"{kind.label} has a truth of its own")
    if kind in (*NUMBERS, TEXT) or isinstance(kind, Struct):
        return Value(f"({code} != 0)", BOOL)
    raise NotCompilable(f"testing {kind.label} needs plain Python")


def negate(test: Value) -> Value:
    return Value(f"(not {test.code})", BOOL) if test.literal is None else constant(not test.literal)
