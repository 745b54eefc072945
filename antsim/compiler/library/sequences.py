"""Lengths and items of tuples, lists, ranges, dicts, `enumerate`, `zip` and `reversed`."""

import ast
from collections.abc import Callable
from enum import Enum
from functools import reduce
from typing import Any

from antsim.compiler.assumptions import is_table
from antsim.compiler.library import built_ins, lists
from antsim.compiler.library.arithmetic import as_int, calculate, compare, is_whole
from antsim.compiler.values import (
    INT,
    NOTHING,
    PLACE,
    IteratorType,
    Known,
    List,
    NotCompilable,
    OneOf,
    Range,
    RecordList,
    Struct,
    Table,
    Tuple,
    Type,
    Value,
    after,
    choose,
    constant,
    convert,
    for_each_type,
    join,
    not_none,
    packed,
    parts,
    provided,
    reuse,
    tuple_of,
    unpacked,
)

# Marks an iterator that holds its source and the functions that make and test each item.
GENERATOR = object()
VIEWS = ("keys", "values", "items")


def is_list(value: Value) -> bool:
    return isinstance(value.type, RecordList) or getattr(value.type, "cls", None) is list


def is_changing(value: Value, cls: type) -> bool:
    """Whether it is a list, set or dict on the heap."""
    return isinstance(value.type, List) and value.type.cls is cls


def letters_if_text(value: Value) -> Value:
    """A constant text, to loop over or to index."""
    return constant(tuple(value.literal)) if type(value.literal) is str else value


def length(value: Value) -> Value:
    kind = value.type
    if type(value.literal) is str:
        return constant(len(value.literal))
    if isinstance(kind, RecordList):
        return Value(f"{value.code}[3]", INT)
    if isinstance(kind, List):
        return lists.length(value)
    if isinstance(kind, Range):
        return Value(f"{value.code}[2]", INT)
    if isinstance(kind, Tuple):
        return after(value, constant(len(kind.items)))
    if kind == PLACE:
        return Value(f"(finite({value.code}[0]), 2)[1]", INT)
    if is_dict(value):
        return length(keys_if_dict(value))
    raise NotCompilable(f"the length or the items of {kind.label} need plain Python")


def rounds(items: Value) -> Value:
    """How many items a loop meets, as far as can be told now."""
    if not isinstance(items.type, IteratorType):
        return for_each_type(length, items)
    held = unpacked(items)
    if items.type.how in VIEWS:  # once its keys change, only Python knows how a loop goes on
        table, count, removals = held
        now = f"({length(table).code}, {lists.removals(table).code})"
        return provided(f"{now} == ({count.code}, {removals.code})", count)
    if items.type.how is zip:
        return Value(f"min({', '.join(rounds(one).code for one in held)})", INT)
    return held[1] if items.type.how is reversed else rounds(held[0])


def may_grow(kind: Type) -> bool:
    """Whether a loop has to look at the length again in each round."""
    return isinstance(kind, List) or (
        isinstance(kind, IteratorType | OneOf) and any(map(may_grow, kind.inner))
    )


def item_at(items: Value, index: Value) -> Value:
    """Give an item. Both values must be computed already, and the index must be in range."""
    kind = items.type
    if isinstance(kind, OneOf):
        return for_each_type(item_at, items, index)
    if isinstance(kind, RecordList):
        row = f"load_int32({items.code}[2], 4 * {index.code})"
        return Value(f"({items.code}[0] + {items.code}[1] * {row})", Struct(kind.cls))
    if isinstance(kind, List):
        if kind.cls is not list:
            raise NotCompilable(f"going through {kind.label} like this needs plain Python")
        return lists.get(items, index)
    if isinstance(kind, Range):
        return Value(f"({items.code}[0] + {items.code}[1] * {index.code})", INT)
    if not isinstance(kind, IteratorType):
        common = reduce(join, (item.type for item in parts(items)))
        uniform = tuple_of(convert(item, common) for item in parts(items))
        return Value(f"{uniform.code}[{index.code}]", common)
    held = unpacked(items)
    if kind.how in VIEWS:
        pair = lists.get(held[0], index)
        return pair if kind.how == "items" else indexed(pair, constant(VIEWS.index(kind.how)))
    if kind.how is zip:
        return tuple_of(item_at(one, index) for one in held)
    if kind.how is enumerate:
        return tuple_of([calculate(ast.Add(), held[1], index, True), item_at(held[0], index)])
    return indexed(held[0], Value(f"({held[1].code} - 1 - {index.code})", INT))


def checked_index(items: Value, index: Value) -> Value:
    """The index counted from the start, or a bail. The items must be computed already."""
    index = not_none(index)
    if not is_whole(index):
        raise NotCompilable("this index needs plain Python")
    (first, again), count = reuse(as_int(index)), length(items).code
    from_start = Value(f"({again.code} + {count} if {again.code} < 0 else {again.code})", INT)
    return after(first, provided(f"-{count} <= {again.code} < {count}", from_start))


def indexed(items: Value, index: Value) -> Value:
    items = letters_if_text(items)
    is_fixed = isinstance(items.type, Tuple) or items.type == PLACE
    if is_fixed and is_whole(index) and index.literal is not None:
        each = parts(items)
        if not -len(each) <= index.literal < len(each):
            raise NotCompilable("this index is out of range")
        at = index.literal % len(each)
        return Value(f"{tuple_of(each).code}[{at}]", each[at].type)
    if is_dict(items):
        raise NotCompilable("this dict needs plain Python")
    first, again = reuse(items)
    checked, place = reuse(checked_index(again, index))
    return after(tuple_of([first, checked]), item_at(again, place))


def exactly(count: int, items: Value) -> Value:
    """The tuple that `a, b = items` takes apart."""

    def of_one(items: Value) -> Value:
        if items.type == NOTHING:
            return tuple_of([items] * count)
        if isinstance(items.type, RecordList | List | Range):
            each = (item_at(items, constant(index)) for index in range(count))
            return provided(f"{length(items).code} == {count}", tuple_of(each))
        if len(parts(items)) != count:
            raise NotCompilable("the two sides differ in length")
        return tuple_of(parts(items)) if items.type == PLACE else items

    first, again = reuse(not_none(items))
    return after(first, for_each_type(of_one, again))


def limit_of(number: Value, checked: bool = True) -> Value:
    """An argument of `range`, whose length has to fit in an int too."""
    limit = as_int(number)
    return Value(f"whole(int_safe(float({limit.code})))", INT) if checked else limit


def range_of(a: Value, b: Value | None = None, c: Value | None = None, /) -> Value:
    limits = [constant(0), a, constant(1)] if b is None else [a, b, c or constant(1)]
    first, again = reuse(tuple_of(map(limit_of, limits)))
    start, stop, step = parts(again)
    count = Value(f"len(range({start.code}, {stop.code}, {step.code}))", INT)
    return after(first, packed(Range, [start, step, count]))


def enumerated(iterable: Value, start: Value | None = None) -> Value:
    return packed(IteratorType, [iterable, convert(start or constant(0), INT)], enumerate)


def zipped(one: Value, other: Value, /, *more: Value) -> Value:
    return packed(IteratorType, [one, other, *more], zip)


def backwards(items: Value, /) -> Value:
    first, again = reuse(items)
    return packed(IteratorType, [first, length(again)], reversed)


ITERATORS: dict[int, Callable[..., Value]] = {
    id(enumerate): enumerated,
    id(zip): zipped,
    id(reversed): backwards,
}


# Dicts


def is_dict(value: Value) -> bool:
    kind = value.type
    is_constant = isinstance(kind, Known) and isinstance(kind.thing, dict)
    return is_constant or isinstance(kind, Table) or is_changing(value, dict)


def entries(table: Value, trusted: bool = False) -> list[tuple[Value, Value]]:
    """The keys and values of a dict that is computed already."""
    kind = table.type
    if isinstance(kind, Table):
        return list(zip(kind.keys, unpacked(table), strict=True))
    if not (isinstance(kind, Known) and is_dict(table) and (trusted or is_table(kind.thing))):
        raise NotCompilable(f"this use of {kind.label} needs plain Python")
    if not kind.thing:
        raise NotCompilable("there is nothing to choose from")
    return [(constant(key), constant(value)) for key, value in kind.thing.items()]


def view_of(table: Value, view: str) -> Value:
    """`table.keys()`, `.values()` or `.items()`."""
    first, again = reuse(table)
    if is_changing(table, dict):
        return packed(IteratorType, [first, length(again), lists.removals(again)], view)
    pairs = entries(again)
    each = map(tuple_of, pairs) if view == "items" else (pair[view == "values"] for pair in pairs)
    return after(first, tuple_of(each))


def keys_if_dict(value: Value) -> Value:
    return view_of(value, "keys") if is_dict(value) else value


def look_up(table: Value, key: Value, trusted: bool) -> Value:
    if isinstance(table.type, Known) and (isinstance(key.type, Known) or key.literal is not None):
        fixed, choices = getattr(key.type, "thing", key.literal), table.type.thing
        if not (trusted or is_table(choices)):
            raise NotCompilable("this dict needs plain Python")
        if not isinstance(fixed, type | str | int | float | Enum) or fixed not in choices:
            raise NotCompilable(f"{key.type.label} is not one of the choices here")
        return after(table, after(key, constant(choices[fixed])))
    (table, kept), (key, again) = reuse(table), reuse(key)
    result = None
    for candidate, value in entries(kept, trusted):
        test = compare(ast.Eq(), again, candidate)
        result = choose(test, value, result) if result else provided(test.code, value)
    assert result
    return after(tuple_of([table, key]), result)


def method_of(owner: Value, name: str) -> Any:
    """What compiles in place of a method of a list, tuple or dict, or None."""
    kind = owner.type
    if isinstance(kind, List) and name in CHANGING_METHODS[kind.cls]:
        return CHANGING_METHODS[kind.cls][name]
    if is_dict(owner):
        return built_ins.get if name == "get" else None
    if is_list(owner) and name == "copy":
        return built_ins.as_list
    if is_list(owner) or (isinstance(kind, Tuple) and kind.cls in (tuple, None)):
        return {"count": built_ins.count, "index": built_ins.index}.get(name)
    return None


# Those that add items are statements, since they may widen a type: see frontend/containers.py.
CHANGING_METHODS: dict[type, dict[str, Any]] = {
    list: {
        "clear": built_ins.clear,
        "pop": built_ins.pop,
        "remove": built_ins.remove,
        "reverse": built_ins.reverse,
        "sort": built_ins.sort,
    },
    set: {"clear": built_ins.clear, "discard": built_ins.discard, "remove": built_ins.remove},
    dict: {"clear": built_ins.clear, "pop": built_ins.pop_key},
}
