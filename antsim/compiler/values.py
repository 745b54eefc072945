"""What the compiler knows about a value: its type, and the code that computes it."""

from __future__ import annotations

import ast
import itertools
import math
import re
from collections.abc import Callable, Iterable
from contextvars import ContextVar
from dataclasses import dataclass, field, replace
from enum import Enum
from functools import reduce
from typing import Any

import numpy as np

from antsim.compiler.primitives import Place, code_of

_temporaries = itertools.count()
# Whether bools, ints and floats are kept apart in unions, since the code stores a value's type too.
EXACT_NUMBERS = ContextVar("EXACT_NUMBERS", default=False)
# Whether any number may be one of NumPy's. Those follow rules of their own in a few places.
WITH_NUMPY = ContextVar("WITH_NUMPY", default=False)


class ModeNeeded(Exception):
    """Has the translation start again, with one of the two variables above set."""


def demand(mode: ContextVar[bool]) -> None:
    if not mode.get():
        raise ModeNeeded(mode)


def refuse_with_numpy(what: str) -> None:
    if WITH_NUMPY.get():
        raise NotCompilable(f"{what} needs plain Python where NumPy's numbers are used")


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

    @property
    def inner(self) -> tuple[Type, ...]:
        """The types that it is made of."""
        return ()


@dataclass(frozen=True)
class Plain(Type):
    label: str
    native: str


BOOL = Plain("True or False", "boolean")
INT = Plain("a whole number", "int64")
FLOAT = Plain("a number", "float64")
# An int on some paths and a float on others, such as `total = 0` before `total += other.x`.
INT_OR_FLOAT = Plain("a number that may not be whole", "float64")
TEXT = Plain("a text", "int64")
NONE = Plain("None", "int64")
PLACE = Plain("a place", "UniTuple(float64, 2)")  # (nan, nan) is None
NOTHING = Plain("an item of an empty list", "int64")
NUMBERS = (BOOL, INT, FLOAT, INT_OR_FLOAT)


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
class RecordList(Type):
    """A list of records that cannot change: base, stride, address of row numbers, count."""

    cls: Any
    native = "UniTuple(int64, 4)"
    label = "a list"


@dataclass(frozen=True)
class List(Type):
    """The address of a list: see backend/heap.py. A set is held as one too, and a dict as pairs."""

    item: Type
    cls: type = list
    origin: Any = field(default=None, compare=False, repr=False)  # widens the attribute it is from

    @property
    def label(self) -> str:  # type: ignore[override]
        return f"a {self.cls.__name__}"

    @property
    def inner(self) -> tuple[Type, ...]:
        return (self.item,)


@dataclass(frozen=True)
class Tuple(Type):
    """A tuple, or a list that never changes."""

    items: tuple[Type, ...]
    cls: type | None = tuple  # None if it is sometimes the one and sometimes the other
    label = "a tuple or list"

    @property
    def inner(self) -> tuple[Type, ...]:
        return self.items

    @property
    def native(self) -> str:  # type: ignore[override]
        return f"Tuple(({''.join(item.native + ', ' for item in self.items)}))"


@dataclass(frozen=True)
class Instance(Type):
    """An object of a user's own class. It is held like a list of one item, its attributes."""

    cls: Any
    names: tuple[str, ...]
    item: Tuple
    origin: Any = field(default=None, compare=False, repr=False)  # as for a list

    @property
    def label(self) -> str:  # type: ignore[override]
        return f"a `{self.cls.__name__}`"

    @property
    def inner(self) -> tuple[Type, ...]:
        return (self.item,)


@dataclass(frozen=True)
class EnumMember(Type):
    """A member of an enum, held as its position."""

    cls: Any

    @property
    def label(self) -> str:  # type: ignore[override]
        return f"a `{self.cls.__name__}`"


class Known(Type):
    """An object that is known before the code runs, such as a class, function or module."""

    def __init__(self, thing: Any) -> None:
        self.thing = thing
        self.label = f"`{getattr(thing, '__name__', type(thing).__name__)}`"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Known) and other.thing is self.thing

    def __hash__(self) -> int:
        return id(self.thing)


@dataclass(frozen=True)
class Packed(Type):
    """Something that native code holds as a tuple."""

    held: Tuple

    @property
    def native(self) -> str:  # type: ignore[override]
        return self.held.native

    @property
    def inner(self) -> tuple[Type, ...]:
        return self.held.items


class OneOf(Packed):
    """A tagged union. It holds the number of the slot that is in use, and a slot for each type."""

    @property
    def label(self) -> str:  # type: ignore[override]
        return " or ".join(option.label for option in options_of(self))


class Range(Packed):
    """A `range`, held as its start, step and length."""

    label = "a range"


@dataclass(frozen=True)
class Table(Packed):
    """A dict that never changes, and whose keys are constants. It holds its values."""

    keys: tuple[Value, ...]
    label = "a dict"


@dataclass(frozen=True)
class Formatted(Packed):
    """A text that is not built yet. It holds the arguments of `function`, or `template.format`."""

    template: str  # or the function's name
    function: Any = field(default=None, repr=False)
    label = "a text that is put together"


@dataclass(frozen=True)
class IteratorType(Packed):
    """Something that can be looped over only once. See library/sequences.py."""

    how: Any
    label = "an iterator"


@dataclass(frozen=True)
class BoundMethod(Packed):
    """A function together with its first argument, which is all that native code holds."""

    function: Any
    label = "a method without its brackets"


@dataclass(frozen=True)
class Closure(Packed):
    """A function that is written inside `owner`. It holds the variables that it captures."""

    owner: Any
    node: ast.Lambda | ast.FunctionDef
    names: tuple[str, ...]
    label = "an inner function"


@dataclass(frozen=True)
class Value:
    code: str
    type: Type
    literal: Any = None  # the number, bool or text itself, if it is known already


EMPTY_LIST = Value("new_list(heap)", List(NOTHING))
MOST_ITEMS = 64


def constant(thing: Any) -> Value:
    kind: Any = type(thing)  # a subclass may follow rules of its own
    if kind in (np.bool_, np.int64, np.float64):
        demand(WITH_NUMPY)
        return replace(constant(thing.item()), literal=None)  # NumPy may calculate otherwise
    if is_member(thing):
        return Value(str(list(kind).index(thing)), EnumMember(kind), thing)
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
    is_array = kind is np.ndarray and thing.ndim > 0 and thing.size <= MOST_ITEMS
    is_array = is_array and thing.dtype in (bool, np.int64, np.float64)
    if (is_array or kind in (tuple, list)) and 0 < len(thing) <= MOST_ITEMS:
        return tuple_of(map(constant, thing), kind)
    if kind is range and max(abs(thing.start), abs(thing.stop)) < 2**53:
        return packed(Range, map(constant, (thing.start, thing.step, len(thing))))
    return Value("0", Known(thing))


def is_member(thing: Any) -> bool:
    """Whether it is of an enum that compares as usual, and no combination of flags."""
    cls: Any = type(thing)
    is_usual = isinstance(thing, Enum) and cls.__eq__ in (object.__eq__, int.__eq__, str.__eq__)
    return is_usual and thing in list(cls)


def for_each_member(member: Value, function: Callable[[Any], Any]) -> Value:
    """What a function gives for a member of an enum."""
    assert isinstance(member.type, EnumMember)
    first, again = reuse(member)
    *results, result = (constant(function(one)) for one in member.type.cls)
    for number, other in enumerate(results):
        result = choose(Value(f"({again.code} == {number})", BOOL), other, result)
    return after(first, result)


def empty(cls: type) -> Value:
    return Value(EMPTY_LIST.code, List(NOTHING, cls))


def tuple_of(values: Iterable[Value], cls: type | None = tuple) -> Value:
    items = list(values)
    code = "".join(item.code + ", " for item in items)
    return Value(f"({code})", Tuple(tuple(item.type for item in items), cls))


def packed(kind: Callable[..., Packed], values: Iterable[Value], *details: Any) -> Value:
    held = tuple_of(values)
    return Value(held.code, kind(held.type, *details))


def unpacked(value: Value) -> list[Value]:
    assert isinstance(value.type, Packed)
    return parts(Value(value.code, value.type.held))


def place_of(x: Value, y: Value) -> Value:
    if EXACT_NUMBERS.get() and not x.type == y.type == FLOAT:
        return tuple_of([x, y], Place)  # its whole numbers stay whole
    return place_of_floats(x, y)


def place_of_floats(x: Value, y: Value) -> Value:
    return Value(
        f"(finite({convert(x, INT_OR_FLOAT).code}), finite({convert(y, INT_OR_FLOAT).code}))", PLACE
    )


def is_atom(value: Value) -> bool:
    """Whether its code only names it, and so may run twice or not at all."""
    return value.literal is not None or bool(re.fullmatch(r"\w+(\[\d+\])*", value.code))


def after(value: Value, result: Value) -> Value:
    """Compute `value` for its side effects, and then give `result`."""
    if is_atom(value):
        return result
    return Value(f"({value.code}, {result.code})[1]", result.type)


def provided(test: str, result: Value) -> Value:
    """Give `result` if the test passes, and bail otherwise."""
    return after(Value(f"require({test})", BOOL), result)


def choose(test: Value, if_true: Value, if_false: Value) -> Value:
    kind = join(if_true.type, if_false.type)
    yes, no = convert(if_true, kind), convert(if_false, kind)
    return Value(f"({yes.code} if {test.code} else {no.code})", kind)


def is_among_records(kind: Type, wider: Type) -> bool:
    """Whether each class that a record may have is one that the other may have too."""
    if not (isinstance(kind, Struct) and isinstance(wider, Struct)):
        return False
    return set(getattr(kind.cls, "_variants_", [kind.cls])) <= set(
        getattr(wider.cls, "_variants_", [])
    )


def are_same_records(a: Type, b: Type) -> bool:
    return is_among_records(a, b) and is_among_records(b, a)


def merged(a: Type, b: Type) -> Type | None:
    """A single type that holds both, if there is one."""
    if a == b or NOTHING in (a, b):
        return b if a == NOTHING else a
    if are_same_records(a, b):
        return a
    if a in NUMBERS and b in NUMBERS and not EXACT_NUMBERS.get():
        return INT if {a, b} == {BOOL, INT} else INT_OR_FLOAT
    for one, other in (a, b), (b, a):
        if one == NONE and (other == PLACE or isinstance(other, Struct)):
            return other
    if isinstance(a, Tuple) and isinstance(b, Tuple) and len(a.items) == len(b.items):
        if a.cls is not b.cls and {a.cls, b.cls} & {Place, np.ndarray}:
            return None
        return Tuple(tuple(map(join, a.items, b.items)), a.cls if a.cls is b.cls else None)
    if isinstance(a, List) and isinstance(b, List) and a.cls is b.cls:
        return List(join(a.item, b.item), a.cls, a.origin or b.origin)
    if isinstance(a, Instance) and isinstance(b, Instance) and (a.cls, a.names) == (b.cls, b.names):
        return Instance(a.cls, a.names, Tuple(tuple(map(join, a.item.items, b.item.items))))
    return None


def join(a: Type, b: Type) -> Type:
    """The type of something that is `a` on one path and `b` on another."""
    options = list(options_of(a))
    for new in options_of(b):
        for index, old in enumerate(options):
            if both := merged(old, new):
                options[index] = both
                break
        else:
            options.append(new)
    return OneOf(Tuple((INT, *options))) if len(options) > 1 else options[0]


def options_of(kind: Type) -> tuple[Type, ...]:
    return kind.inner[1:] if isinstance(kind, OneOf) else (kind,)


def slot_for(kind: Type, among: OneOf) -> int:
    for slot, option in enumerate(options_of(among), 1):
        if merged(option, kind) == option:
            return slot
    raise NotCompilable(f"{among.label} is needed here, not {kind.label}")


def blank(kind: Type) -> Value:
    """A filler for an unused slot. For a record or a `Place` it is None."""
    if isinstance(kind, Tuple | Packed):
        return Value(tuple_of(map(blank, kind.inner)).code, kind)
    codes = {"boolean": "False", "float64": "0.0", "int64": "0", RecordList.native: "(0, 0, 0, 0)"}
    return Value("(math.nan, math.nan)" if kind == PLACE else codes[kind.native], kind)


def for_each_type(translate: Callable[..., Value], *values: Value) -> Value:
    """Translate once for each type that the values may have, and choose among those at run time."""
    at = next((at for at, value in enumerate(values) if isinstance(value.type, OneOf)), None)
    if at is None:
        return translate(*values)
    firsts, agains = zip(*map(reuse, values), strict=True)
    slot, *options = unpacked(agains[at])
    *results, result = (
        for_each_type(translate, *agains[:at], one, *agains[at + 1 :]) for one in options
    )
    for number, other in enumerate(results, 1):
        result = choose(Value(f"({slot.code} == {number})", BOOL), other, result)
    return after(tuple_of(firsts), result)


def narrowed(variable: Value, now: Type) -> Value:
    """A variable of several types, at a line where only those of `now` are possible."""
    kind = variable.type
    if not isinstance(kind, OneOf) or now == kind:
        return variable
    # None may be in any slot that can hold it, so such a type comes first and gets no test.
    usual, *others = sorted(options_of(now), key=lambda option: merged(option, NONE) != option)
    held = unpacked(variable)
    result = constant(None) if usual == NONE else held[slot_for(usual, kind)]
    for slot in (slot_for(option, kind) for option in others):
        result = choose(Value(f"({held[0].code} == {slot})", BOOL), held[slot], result)
    return result


def not_none(value: Value) -> Value:
    """Narrow an optional value to its other types, and bail if it is None."""
    return only(value, lambda option: option != NONE)


def only(value: Value, is_wanted: Callable[[Type], bool]) -> Value:
    """Narrow a value to those of its types that are wanted, if any are. Any other bails."""
    options = options_of(value.type)
    rest = list(filter(is_wanted, options))
    if len(rest) in (0, len(options)):
        return value
    first, again = reuse(value)
    others = [slot for slot, option in enumerate(options, 1) if option not in rest]
    test = " and ".join(f"{again.code}[0] != {slot}" for slot in others)
    return after(first, provided(test, narrowed(again, reduce(join, rest))))


def convert(value: Value, wanted: Type) -> Value:
    """The same value, held as a wider type."""
    code, given = value.code, value.type
    if given == wanted:
        return value
    if isinstance(given, OneOf):
        return for_each_type(
            lambda one: convert(one, wanted),
            value if isinstance(wanted, OneOf) else not_none(value),
        )
    if isinstance(wanted, OneOf):
        slot, held = slot_for(given, wanted), [blank(kind) for kind in wanted.inner]
        held[0], held[slot] = constant(slot), convert(value, wanted.inner[slot])
        return Value(tuple_of(held).code, wanted)
    if given == NOTHING:  # reading it has bailed
        return after(value, blank(wanted))
    if is_among_records(given, wanted):
        return Value(code, wanted)
    if code == EMPTY_LIST.code and isinstance(wanted, List):  # nothing else refers to it yet
        return Value(code, wanted)
    if given == BOOL and wanted in NUMBERS:
        return convert(Value(f"(1 if {code} else 0)", INT), wanted)
    if given == INT and wanted == INT_OR_FLOAT:
        small = value.literal is not None and abs(value.literal) < 2**53
        return Value(f"float({code})" if small else f"int_safe(float({code}))", INT_OR_FLOAT)
    if given in NUMBERS and wanted in (FLOAT, INT_OR_FLOAT):
        return Value(f"float({code})" if given == INT else code, wanted)
    if given == NONE and isinstance(wanted, Struct):
        return Value(after(value, constant(0)).code, wanted)
    if given == NONE and wanted == PLACE:
        return after(value, blank(PLACE))
    if isinstance(given, Tuple) and isinstance(wanted, Tuple):
        return tuple_of(map(convert, parts(value), wanted.items), wanted.cls)
    if isinstance(given, List) and isinstance(wanted, List):
        if are_same_records(given.item, wanted.item):
            return Value(code, wanted)
        raise NotCompilable("this list gets items of another type than it was made with")
    raise NotCompilable(f"{wanted.label} is needed here, not {given.label}")


def reuse(value: Value) -> tuple[Value, Value]:
    """Code for the first use of a value, and code for later uses that does not compute it again."""
    if is_atom(value):
        return value, value
    name = temporary()
    return Value(f"({name} := {value.code})", value.type), Value(name, value.type)


def temporary() -> str:
    """A name that no other code uses. Each finished function numbers its own from 0."""
    return f"tmp_{next(_temporaries)}"


def parts(value: Value) -> list[Value]:
    """The items of a tuple or place. Their code must run in this order."""
    value = not_none(value)
    first, again = reuse(value)
    if value.type == PLACE:
        kind = FLOAT if EXACT_NUMBERS.get() else INT_OR_FLOAT
        return [Value(f"finite({first.code}[0])", kind), Value(f"{again.code}[1]", kind)]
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
    if isinstance(kind, OneOf):
        return for_each_type(truth, value)
    if isinstance(kind, EnumMember):
        return for_each_member(value, bool)
    if kind == NONE or (isinstance(kind, Tuple) and kind.cls is not np.ndarray):
        return after(value, constant(kind != NONE))
    if isinstance(kind, List | Instance):
        return Value(f"(load_int64({code}, 0) != 0)", BOOL)
    if kind == PLACE:
        return Value(f"(not math.isnan({code}[0]))", BOOL)
    if isinstance(kind, RecordList):
        return Value(f"({code}[3] != 0)", BOOL)
    if isinstance(kind, Struct) and {"__bool__", "__len__"} & set(dir(kind.cls)):
        raise NotCompilable(f"{kind.label} has a truth of its own")
    if kind in (*NUMBERS, TEXT) or isinstance(kind, Struct):
        return Value(f"({code} != 0)", BOOL)
    raise NotCompilable(f"testing {kind.label} needs plain Python")


def negate(test: Value) -> Value:
    return Value(f"(not {test.code})", BOOL) if test.literal is None else constant(not test.literal)
