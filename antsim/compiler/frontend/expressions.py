"""Translates expressions. Anything that is not listed here runs as plain Python."""

import ast
from collections.abc import Callable
from dataclasses import dataclass
from types import FunctionType
from typing import Any

from antsim.compiler.assumptions import is_table
from antsim.compiler.frontend import calls, closures, instances, names, record_access
from antsim.compiler.frontend.scope import Scope
from antsim.compiler.library import built_ins, lists, sequences, texts
from antsim.compiler.library.arithmetic import as_int, calculate, compare, is_whole, minus
from antsim.compiler.primitives import Place
from antsim.compiler.values import (
    BOOL,
    EMPTY_LIST,
    MOST_ITEMS,
    NONE,
    NOTHING,
    NUMBERS,
    PLACE,
    BoundMethod,
    EnumMember,
    Instance,
    IteratorType,
    Known,
    List,
    NotCompilable,
    Pointer,
    Range,
    RecordList,
    Struct,
    Table,
    Tuple,
    Value,
    after,
    choose,
    constant,
    empty,
    for_each_member,
    for_each_type,
    negate,
    not_none,
    only,
    options_of,
    packed,
    parts,
    reuse,
    truth,
    tuple_of,
)

# For the reasons here, and those of a tournament, which allows less.
NAMES = {
    ast.JoinedStr: "an f-string",
    ast.ListComp: "a list comprehension",
    ast.GeneratorExp: "a generator",
    ast.Dict: "a dict",
    ast.Set: "a set",
    ast.Slice: "a slice",
    ast.Lambda: "a lambda that is not an argument",
}


@dataclass
class Computed(ast.expr):
    """Stands in rewritten syntax for a part that has been computed already."""

    value: Value
    source: ast.expr | None = None


def expression(scope: Scope, node: ast.expr) -> Value:
    translate = TRANSLATIONS.get(type(node))
    if translate is None:
        raise NotCompilable(f"{NAMES.get(type(node), 'this expression')} needs plain Python")
    return translate(scope, node)


def condition(scope: Scope, node: ast.expr) -> Value:
    """An expression of which only the truth matters, so `food and ant.energy` has one type."""
    if not isinstance(node, ast.BoolOp):
        return truth(expression(scope, node))
    decisive = isinstance(node.op, ast.Or)
    tests = []
    for operand in node.values:
        test = condition(scope, operand)
        if test.literal is None or test.literal == decisive:
            tests.append(test)
        if test.literal == decisive:
            break  # the rest never runs, and may make no sense for these types
    if len(tests) < 2:
        return tests[0] if tests else constant(not decisive)
    return Value(f"({(' or ' if decisive else ' and ').join(test.code for test in tests)})", BOOL)


def conditional(scope: Scope, node: ast.IfExp) -> Value:
    test = condition(scope, node.test)
    if test.literal is not None:
        return expression(scope, node.body if test.literal else node.orelse)
    return choose(test, expression(scope, node.body), expression(scope, node.orelse))


def and_or(scope: Scope, node: ast.BoolOp) -> Value:
    values = [expression(scope, operand) for operand in node.values]
    result = values.pop()
    for value in reversed(values):
        first, again = reuse(value)
        pair = (again, result) if isinstance(node.op, ast.Or) else (result, again)
        result = choose(truth(first), *pair)
    return result


def unary(scope: Scope, node: ast.UnaryOp) -> Value:
    if isinstance(node.op, ast.Not):
        return negate(condition(scope, node.operand))
    value = expression(scope, node.operand)
    if isinstance(node.op, ast.USub):
        return minus(value, not scope.trusted)
    if isinstance(node.op, ast.UAdd) and value.type in NUMBERS and value.type != BOOL:
        return value
    raise NotCompilable("this operator needs plain Python")


def binary(scope: Scope, node: ast.BinOp) -> Value:
    left, right = expression(scope, node.left), expression(scope, node.right)
    if isinstance(node.op, ast.Add) and sequences.is_list(left) and sequences.is_list(right):
        return calls.call_built_in(scope, built_ins.joined, left, right)
    if isinstance(node.op, ast.Mult) and is_whole(right):
        kind, times = left.type, right.literal or 0
        is_fixed = isinstance(kind, Tuple) and kind.cls in (tuple, list)
        if is_fixed and 0 < times * len(kind.inner) <= MOST_ITEMS:
            first, again = reuse(left)
            return after(first, tuple_of(parts(again) * times, getattr(kind, "cls", None)))
        if sequences.is_list(left):
            return calls.call_built_in(scope, built_ins.repeated, left, right)
    return operation(scope, node.op, left, right)


def operation(scope: Scope, op: ast.operator, left: Value, right: Value) -> Value:
    """For numbers and texts."""
    text = None if scope.program.has_budget else texts.calculated(op, left, right)
    return text or calculate(op, left, right, not scope.trusted)


def comparison(scope: Scope, node: ast.Compare) -> Value:
    left = expression(scope, node.left)
    match node.ops, node.comparators:
        case [ast.In() | ast.NotIn() as op], [ast.Set(items)] if is_hashable(left):
            return compared(scope, op, left, tuple_of(expression(scope, item) for item in items))
        case [op], [operand]:
            return compared(scope, op, left, expression(scope, operand))
    tests = []
    for op, operand in zip(node.ops, node.comparators, strict=True):
        right, again = reuse(expression(scope, operand))
        tests.append(compared(scope, op, left, right).code)
        left = again
    return Value(f"({' and '.join(tests)})", BOOL)


def compared(scope: Scope, op: ast.cmpop, left: Value, right: Value) -> Value:
    if isinstance(op, ast.In | ast.NotIn):
        if isinstance(right.type, List) and right.type.item == NOTHING and is_hashable(left):
            return after(left, after(right, constant(isinstance(op, ast.NotIn))))
        right = searched(left, not_none(right))
        if isinstance(right.type, RecordList | List | Range | IteratorType):
            found = calls.call_built_in(scope, built_ins.is_among, left, right)
            return found if isinstance(op, ast.In) else negate(found)
    if isinstance(op, ast.Eq | ast.NotEq) and need_a_loop(left, right):
        same = calls.call_built_in(scope, built_ins.are_equal, left, right)
        return same if isinstance(op, ast.Eq) else negate(same)
    return compare(op, left, right, not scope.trusted)


def need_a_loop(*compared: Value) -> bool:
    are_lists = all(sequences.is_list(one) and one != EMPTY_LIST for one in compared)
    return are_lists and any(isinstance(one.type, List) for one in compared)


def is_hashable(value: Value) -> bool:
    kinds = [value.type]
    for kind in kinds:
        kinds += kind.inner
    return not any(
        isinstance(kind, RecordList | List | Instance | Table | Known)
        or (isinstance(kind, Tuple) and not issubclass(kind.cls or list, tuple))
        for kind in kinds
    )


def searched(item: Value, collection: Value) -> Value:
    """What `item in collection` goes through."""
    if is_hashable(item):
        thing = getattr(collection.type, "thing", None)
        if isinstance(thing, set | frozenset) and is_table(thing) and thing:
            return after(collection, tuple_of(map(constant, sorted(thing, key=repr))))
        if sequences.is_changing(collection, set):
            return lists.as_plain_list(collection)
        return sequences.keys_if_dict(collection)
    return collection


def sequence(scope: Scope, node: ast.Tuple | ast.List) -> Value:
    cls = list if isinstance(node, ast.List) else tuple
    if cls is list and any(isinstance(item, ast.Starred) for item in node.elts):
        return with_unpacked(scope, node.elts)
    if node.elts:
        return tuple_of((expression(scope, item) for item in node.elts), cls)
    if cls is tuple:
        raise NotCompilable("an empty tuple needs plain Python")
    return EMPTY_LIST


def with_unpacked(scope: Scope, items: list[ast.expr]) -> Value:
    """A list such as `[first, *others]`. Each part is used up before the next is computed."""
    result = None
    for item in items:
        if isinstance(item, ast.Starred):
            part = consumed_at_once(scope, item.value)
        else:
            part = tuple_of([expression(scope, item)], list)
        so_far = (built_ins.joined, result) if result else (built_ins.as_list,)
        result = calls.call_built_in(scope, *so_far, part)
    assert result
    return result


def table(scope: Scope, node: ast.Dict) -> Value:
    if not node.keys:
        return empty(dict)
    keys = tuple(expression(scope, key) for key in node.keys if key)
    if len(node.keys) != len({key.literal for key in keys} - {None}):
        if len(keys) < len(node.keys):
            raise NotCompilable("`**` in a dict needs plain Python")
        pairs = (
            tuple_of([key, expression(scope, value)])
            for key, value in zip(keys, node.values, strict=True)
        )
        return calls.call_built_in(scope, built_ins.as_dict, tuple_of(pairs))
    return packed(Table, (expression(scope, value) for value in node.values), keys)


def set_display(scope: Scope, node: ast.Set) -> Value:
    items = tuple_of(expression(scope, item) for item in node.elts)
    return calls.call_built_in(scope, built_ins.as_set, items)


def f_string(scope: Scope, node: ast.JoinedStr) -> Value:
    def piece(part: ast.expr) -> Value:
        match part:
            case ast.FormattedValue(value, -1, None | ast.JoinedStr([])):
                return texts.formatted(expression(scope, value), "")
            case ast.FormattedValue(value, -1, ast.JoinedStr([ast.Constant(str(spec))])):
                return texts.formatted(expression(scope, value), f":{spec}")
        return expression(scope, part)

    return texts.joined(list(map(piece, node.values)))


def comprehension(scope: Scope, node: ast.ListComp | ast.SetComp | ast.DictComp) -> Value:
    makers = {ast.SetComp: built_ins.as_set, ast.DictComp: built_ins.as_dict}
    make = makers.get(type(node), built_ins.as_list)
    return calls.call_built_in(scope, make, generator(scope, node))


def generator(scope: Scope, node: closures.Comprehension) -> Value:
    functions = [closures.closure(scope, function) for function in closures.functions_of(node)]
    source = consumed_at_once(scope, node.generators[0].iter)
    items = packed(IteratorType, [source, *functions], sequences.GENERATOR)
    if len(node.generators) == 1:
        return items
    if isinstance(node, ast.GeneratorExp):  # its user may stop early
        raise NotCompilable("a generator with a second `for` needs plain Python; a list compiles")
    return calls.call_built_in(scope, built_ins.flattened, items)


def consumed_at_once(scope: Scope, node: ast.expr) -> Value:
    """An iterable that is consumed before any variable can change, so it may be a generator."""
    match node:
        case ast.GeneratorExp():
            return generator(scope, node)
        case ast.Call(ast.Name("map" | "filter" as name), [first, items], []):
            if (kind := scope.read(name).type) in (Known(map), Known(filter)):
                function, again = reuse(argument(scope, first))
                held = [again] if kind == Known(map) else [constant(built_ins.itself), again]
                source = consumed_at_once(scope, items)
                return after(function, packed(IteratorType, [source, *held], sequences.GENERATOR))
    return iterable(scope, node)


def iterable(scope: Scope, node: ast.expr) -> Value:
    """What a loop runs over. Only here can an iterator compile, since it is surely used once."""
    match node:
        case ast.Call(ast.Attribute(owner, "keys" | "values" | "items" as view), [], []):
            if sequences.is_dict(value := expression(scope, owner)):
                return sequences.view_of(value, view)
        case ast.Call(ast.Name(name), arguments, keywords):
            kind = scope.read(name).type
            if isinstance(kind, Known) and (iterator := sequences.ITERATORS.get(id(kind.thing))):
                args = [iterable(scope, item) for item in arguments]
                return calls.by_signature(name, iterator, args, keywords_of(scope, keywords))
    return not_none(sequences.keys_if_dict(sequences.letters_if_text(expression(scope, node))))


def named_expression(scope: Scope, node: ast.NamedExpr) -> Value:
    first, again = reuse(expression(scope, node.value))
    closures.check_can_be_kept(first.type)
    pairs = scope.assignments(node.target.id, again)
    stores = [Value(f"({name} := {code})", BOOL) for name, code in pairs]
    return after(tuple_of([first, *stores]), again)


def attribute(scope: Scope, node: ast.Attribute) -> Value:
    value = attribute_or_method(scope, node)
    if any(isinstance(kind, BoundMethod) for kind in options_of(value.type)):
        raise NotCompilable(f"`{node.attr}` is used without being called")
    return value


def attribute_or_method(scope: Scope, node: ast.Attribute) -> Value:
    match node.value:
        case ast.Call(ast.Name("super"), [], []) if scope.read("super").type == Known(super):
            if not (scope.first_parameter and "__class__" in scope.function.__code__.co_freevars):
                raise NotCompilable("this `super()` needs plain Python")
            record, below = scope.read(scope.first_parameter), scope.look_up("__class__")
            return record_access.inherited(scope, record, below, node.attr)
    # Beginners also write `best = False` or `0` for no agent yet.
    owner = only(expression(scope, node.value), lambda kind: kind not in (NONE, *NUMBERS))
    return for_each_type(lambda one: attribute_of(scope, one, node.attr), owner)


def attribute_of(scope: Scope, owner: Value, name: str) -> Value:
    if isinstance(owner.type, Struct):
        return record_access.read_field(scope, owner, owner.type.cls, name)
    if isinstance(owner.type, Instance):
        return instances.read(scope, owner, owner.type, name)
    if texts.is_text(owner) and name in texts.METHODS and not scope.program.has_budget:
        return packed(BoundMethod, [owner], getattr(str, name))
    if method := sequences.method_of(owner, name):
        return packed(BoundMethod, [owner], method)
    if isinstance(owner.type, Known):
        return after(owner, scope.attribute(owner.type.thing, name))
    if isinstance(owner.type, EnumMember):
        if isinstance(method := scope.assumptions.attribute(owner.type.cls, name), FunctionType):
            if vars(owner.type.cls).get(name) is method:
                return packed(BoundMethod, [owner], method)
        elif name in ("name", "value"):
            return for_each_member(owner, lambda member: getattr(member, name))
    if (owner.type == PLACE or getattr(owner.type, "cls", None) is Place) and name in ("x", "y"):
        return sequences.indexed(owner, constant("xy".index(name)))
    raise NotCompilable(f"`.{name}` of {owner.type.label} needs plain Python")


def slice_limit(scope: Scope, node: ast.expr | None) -> Value:
    limit = expression(scope, node or ast.Constant(None))
    return as_int(limit) if limit.type == BOOL else limit


def subscript(scope: Scope, node: ast.Subscript) -> Value:
    owner = not_none(expression(scope, node.value))
    match node.slice:
        case ast.Slice(start, stop, None) if sequences.is_list(owner):
            limits = slice_limit(scope, start), slice_limit(scope, stop)
            return calls.call_built_in(scope, built_ins.sliced, owner, *limits)
        case ast.Slice(None, None, ast.expr() as step) if sequences.is_list(owner):
            return calls.call_built_in(scope, built_ins.stepped, owner, slice_limit(scope, step))
    index = expression(scope, node.slice)
    if sequences.is_changing(owner, dict) and is_hashable(index):
        return calls.call_built_in(scope, built_ins.value_of, owner, index)
    if isinstance(owner.type, Pointer):
        ctype, offset = record_access.element(owner.type, index)
        return record_access.load(ctype, owner.code, offset)
    if sequences.is_dict(owner):
        return for_each_type(lambda key: sequences.look_up(owner, key, scope.trusted), index)
    return for_each_type(sequences.indexed, owner, not_none(index))


def argument(scope: Scope, node: ast.expr) -> Value:
    """An argument or a callee. Only these may be functions, since a function cannot be kept."""
    if isinstance(node, ast.Lambda):
        return closures.closure(scope, node)
    if isinstance(node, ast.Attribute):
        return attribute_or_method(scope, node)
    return expression(scope, node)


def keywords_of(scope: Scope, keywords: list[ast.keyword]) -> dict[str, Value]:
    if any(keyword.arg is None for keyword in keywords):
        raise NotCompilable("`**` in a call needs plain Python")
    return {str(keyword.arg): argument(scope, keyword.value) for keyword in keywords}


def call(scope: Scope, node: ast.Call) -> Value:
    match node:
        case ast.Call(ast.Attribute(ast.Constant(str(template)), "format"), items, []) if (
            not scope.program.has_budget
        ):
            return texts.filled_in(constant(template), *(expression(scope, one) for one in items))
    callee, args = argument(scope, node.func), []
    for item in node.args:
        if isinstance(item, ast.Starred) and not node.keywords:
            args += parts(expression(scope, item.value))
        elif len(node.args) == 1 and calls.loops_once(callee):
            args.append(consumed_at_once(scope, item))
        elif isinstance(item, ast.GeneratorExp) and callee.type == Known(next) and not args:
            args.append(generator(scope, item))
        else:
            args.append(argument(scope, item))
    named = keywords_of(scope, node.keywords)
    if scope.trusted and callee.type == Known(getattr):
        return attribute_of(scope, args[0], args[1].literal)
    kinds = (value.type for value in [callee, *args, *named.values()])
    if (
        scope.walrus_targets
        and names.walrus_targets_in(node)
        and any(map(closures.holds_closure, kinds))
    ):
        raise NotCompilable("`:=` beside an inner function needs plain Python")
    return calls.apply(scope, callee, args, named, ast.unparse(node.func))


TRANSLATIONS: dict[type, Callable[[Scope, Any], Value]] = {
    ast.Attribute: attribute,
    ast.BinOp: binary,
    ast.BoolOp: and_or,
    ast.Call: call,
    ast.Compare: comparison,
    ast.Constant: lambda scope, node: constant(node.value),
    ast.IfExp: conditional,
    ast.List: sequence,
    ast.Name: lambda scope, node: closures.read(scope, node.id),
    ast.Subscript: subscript,
    ast.Tuple: sequence,
    ast.UnaryOp: unary,
    ast.Dict: table,
    ast.ListComp: comprehension,
    ast.SetComp: comprehension,
    ast.DictComp: comprehension,
    ast.Set: set_display,
    ast.JoinedStr: f_string,
    ast.NamedExpr: named_expression,
    Computed: lambda scope, node: node.value,
}
