"""Statements that make or change a list, set or dict.

All items of one have the same type. So adding an item widens the type of the variable or attribute
that holds it, and the next pass makes it with the wider type from the start.
"""

import ast
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple, Protocol

from antsim.compiler.frontend import calls, closures, names
from antsim.compiler.frontend.expressions import (
    Computed,
    condition,
    consumed_at_once,
    expression,
    is_hashable,
    slice_limit,
)
from antsim.compiler.frontend.scope import Scope
from antsim.compiler.library import built_ins, lists, sequences
from antsim.compiler.values import (
    BOOL,
    EMPTY_LIST,
    NOTHING,
    Instance,
    IteratorType,
    Known,
    List,
    NotCompilable,
    Plain,
    RecordList,
    Struct,
    Table,
    Tuple,
    Type,
    Value,
    choose,
    constant,
    merged,
    not_none,
    only,
    options_of,
    parts,
    refuse_with_numpy,
    tuple_of,
)

MAKERS = (Known(list), Known(set), Known(sorted))
DISPLAYS = (ast.List, ast.Set, ast.Dict, ast.ListComp, ast.SetComp, ast.DictComp)


class Writer(Protocol):
    scope: Scope

    def write(self, line: str) -> None: ...

    def keep(self, value: Value) -> Value: ...


# Making


def to_assign(scope: Scope, target: ast.expr, node: ast.expr) -> Value:
    """The right-hand side of an assignment. What is new and may change later goes on the heap."""
    if is_kept(scope, target):
        return on_heap(scope, node, type_held_by(scope, target), to_keep=True)
    if isinstance(target, ast.Name) and target.id in scope.changed_lists:
        return on_heap(scope, node, type_held_by(scope, target), to_keep=False)
    value = expression(scope, node)
    is_empty = value.code == EMPTY_LIST.code
    return fitted(scope, type_held_by(scope, target), value) if is_empty else value


def on_heap(scope: Scope, node: ast.expr, held: Type, to_keep: bool) -> Value:
    """A value for a place of type `held`. If it is to be kept, inner lists may change too."""
    match node:
        case ast.IfExp(test, yes, no) if (passes := condition(scope, test)).literal is None:
            return choose(passes, *(on_heap(scope, one, held, to_keep) for one in (yes, no)))
        case ast.List(items) if to_keep and any(isinstance(item, DISPLAYS) for item in items):
            inner = next((one.item for one in options_of(held) if isinstance(one, List)), NOTHING)
            value = tuple_of((on_heap(scope, item, inner, to_keep) for item in items), list)
        case ast.Call(ast.Attribute(_, "pop")):  # it is no longer a part of another value
            value = expression(scope, node)
            if isinstance(value.type, List | Instance):
                value = Value(value.code, replace(value.type, origin=None))
        case _:
            value = expression(scope, node)
    if isinstance(node, ast.Name) and isinstance(value.type, List) and to_keep:
        scope.widen(scope.variable(node.id), widened_for(held, value.type))
    if not (value.code == EMPTY_LIST.code or is_new(scope, node, value)):
        return value
    if isinstance(value.type, Table):
        value = calls.call_built_in(scope, built_ins.as_dict, sequences.view_of(value, "items"))
    elif sequences.is_list(value) and not isinstance(value.type, List):
        value = calls.call_built_in(scope, built_ins.as_list, value)
    return fitted(scope, held, value)


def is_new(scope: Scope, node: ast.expr, value: Value) -> bool:
    """Whether nothing else can refer to the result."""
    match node:
        case ast.Subscript(_, ast.Slice()):
            return True
        case ast.Call(ast.Attribute(owner, "copy")) if sequences.is_list(expression(scope, owner)):
            return True
        case ast.Call(ast.Name(name)) if scope.read(name).type in MAKERS:
            return True
        case ast.Call() if isinstance(value.type, RecordList):  # such as `ant.nearby(Food)`
            kinds = (scope.read(name).type for name in names.free_in(node) & scope.local_names)
            is_simple = all(isinstance(kind, Plain | Struct) for kind in kinds)
            return is_simple and not names.walrus_targets_in(node)
    return isinstance(node, (*DISPLAYS, ast.BinOp))


def type_held_by(scope: Scope, target: ast.expr) -> Type:
    """As far as it is known in this pass."""
    if isinstance(target, ast.Name):
        return scope.types.get(scope.variable(target.id), NOTHING)
    with suppress(NotCompilable):
        return expression(scope, target).type
    return NOTHING


def is_kept(scope: Scope, target: ast.expr) -> bool:
    """Whether what is assigned to it may outlast the turn."""
    if scope.trusted or not isinstance(target, ast.Attribute | ast.Subscript):
        return False
    owner = not_none(expression(scope, target.value)).type
    if isinstance(target, ast.Subscript):
        return isinstance(owner, List) and owner.origin is not None
    writable = getattr(getattr(owner, "cls", None), "_writable_", {})
    return isinstance(owner, Instance) or writable.get(target.attr) is object


def widened_for(place: Type, kind: Type) -> Type:
    for held in options_of(place):
        if isinstance(held, List):
            kind = merged(held, kind) or kind
    return kind


def fitted(scope: Scope, held: Type, new: Value) -> Value:
    """A new list, set or dict, with items of the type that those of `held` have."""
    if not isinstance(new.type, List) or (kind := widened_for(held, new.type)) == new.type:
        return new
    blank = Value(EMPTY_LIST.code, kind)
    if new.code == blank.code:
        return blank
    return calls.call_built_in(scope, built_ins.filled, blank, new)


# Changing


def container(scope: Scope, node: ast.expr) -> Value:
    """Bails where it is something else at times, as the values of a dict may be."""
    return only(expression(scope, node), lambda kind: isinstance(kind, List))


def new_item(scope: Scope, owner: ast.expr, node: ast.expr) -> Value:
    kind = container(scope, owner).type
    if isinstance(kind, List) and kind.origin:
        return on_heap(scope, node, kind.item, to_keep=True)
    return expression(scope, node)


def with_room_for(writer: Writer, node: ast.expr, item: Type) -> Value:
    """The list, set or dict of an expression, after widening its type to take such an item."""
    scope = writer.scope
    closures.check_can_be_kept(item)
    kind, name = container(scope, node).type, getattr(getattr(node, "source", node), "id", None)
    if not isinstance(kind, List) or name in scope.walrus_targets:
        raise NotCompilable("changing this list or dict needs plain Python")
    if kind.origin:
        refuse_with_numpy("adding to a list in an attribute")
        kind.origin(replace(kind, item=item))
    widen_variable(scope, node, replace(kind, item=item))
    return writer.keep(container(scope, node))


def widen_variable(scope: Scope, node: ast.expr, kind: List) -> None:
    """For a list that is a variable, or an item of one."""
    if isinstance(node, Computed) and node.source:
        widen_variable(scope, node.source, kind)
    elif isinstance(node, ast.Name):
        scope.widen(scope.variable(node.id), kind)
    elif isinstance(node, ast.Subscript) and not isinstance(node.slice, ast.Slice):
        outer = container(scope, node.value).type
        if isinstance(outer, List):
            item = Tuple((NOTHING, kind)) if outer.cls is dict else kind
            widen_variable(scope, node.value, replace(outer, item=item))


def append(writer: Writer, owner: ast.expr, node: ast.expr) -> None:
    item = new_item(writer.scope, owner, node)
    items = with_room_for(writer, owner, item.type)
    writer.write(lists.append(items, writer.keep(item)).code)


def insert(writer: Writer, owner: ast.expr, place: ast.expr, node: ast.expr) -> None:
    at, item = expression(writer.scope, place), new_item(writer.scope, owner, node)
    items, at = with_room_for(writer, owner, item.type), writer.keep(at)
    writer.write(lists.append(items, writer.keep(item)).code)
    writer.write(calls.call_built_in(writer.scope, built_ins.move_last, items, at).code)


def extend(writer: Writer, owner: ast.expr, node: ast.expr) -> Value:
    """Gives the list. A generator sees it grow, but a list is copied, since it may be the same."""
    scope = writer.scope
    more = consumed_at_once(scope, node)
    copy = calls.call_built_in(scope, built_ins.as_list, more)
    items = with_room_for(writer, owner, lists.item_type(copy))
    more = more if isinstance(more.type, IteratorType) else copy
    writer.write(calls.call_built_in(scope, built_ins.extend, items, more).code)
    return items


def add(writer: Writer, owner: ast.expr, node: ast.expr) -> None:
    item = hashable(expression(writer.scope, node))
    items = lists.as_plain_list(with_room_for(writer, owner, item.type))
    item = writer.keep(item)
    is_there = calls.call_built_in(writer.scope, built_ins.is_among, item, items)
    writer.write(choose(is_there, constant(None), lists.append(items, item)).code)


class Adding(NamedTuple):
    cls: type
    arguments: int
    write: Callable[..., object]


ADDING = {
    "append": Adding(list, 1, append),
    "extend": Adding(list, 1, extend),
    "insert": Adding(list, 2, insert),
    "add": Adding(set, 1, add),
}


def adds(scope: Scope, owner: ast.expr, method: str, args: list[ast.expr]) -> bool:
    """Whether a call is one of `ADDING`."""
    if method not in ADDING or len(args) != ADDING[method].arguments:
        return False
    return sequences.is_changing(container(scope, owner), ADDING[method].cls)


def hashable(key: Value) -> Value:
    if not is_hashable(key):
        raise NotCompilable(f"{key.type.label} cannot be a key")
    return key


def set_item(writer: Writer, target: ast.Subscript, item: Value) -> None:
    """The item must be computed already."""
    scope = writer.scope
    owner, key = not_none(expression(scope, target.value)), expression(scope, target.slice)
    if sequences.is_changing(owner, dict):
        table = with_room_for(writer, target.value, Tuple((hashable(key).type, item.type)))
        key, pairs = writer.keep(key), lists.as_plain_list(table)
        at = writer.keep(calls.call_built_in(scope, built_ins.place_of_key, table, key))
        old_key = parts(lists.get(pairs, at))[0]  # it stays, and may be 1 where the new one is 1.0
        replaced = lists.put(pairs, at, tuple_of([old_key, item]))
        added = lists.append(pairs, tuple_of([key, item]))
        writer.write(choose(Value(f"({at.code} < 0)", BOOL), added, replaced).code)
    elif sequences.is_changing(owner, list):
        items = with_room_for(writer, target.value, item.type)
        writer.write(lists.put(items, writer.keep(sequences.checked_index(items, key)), item).code)
    else:
        raise NotCompilable("changing this list or dict needs plain Python")


def deletion(scope: Scope, target: ast.expr) -> Value:
    if isinstance(target, ast.Subscript):
        owner = not_none(expression(scope, target.value))
        match target.slice:
            case ast.Slice(start, stop, None) if sequences.is_changing(owner, list):
                limits = slice_limit(scope, start), slice_limit(scope, stop)
                return calls.call_built_in(scope, built_ins.delete, owner, *limits)
        if isinstance(owner.type, List) and (pop := sequences.method_of(owner, "pop")):
            return calls.call_built_in(scope, pop, owner, expression(scope, target.slice))
    raise NotCompilable("this `del` needs plain Python")
