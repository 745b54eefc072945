"""Translates expressions. Anything that is not listed here runs as plain Python."""

import ast
import inspect
import random
from collections.abc import Callable
from functools import reduce
from types import BuiltinFunctionType, FunctionType
from typing import Any

from antsim.compiler import library, memory
from antsim.compiler.arithmetic import calculate, compare, is_whole, minus
from antsim.compiler.assumptions import is_table
from antsim.compiler.engine_library import FOR_THE_ENGINE
from antsim.compiler.scope import Scope, is_trusted
from antsim.compiler.values import (
    BOOL,
    INT,
    NUMBERS,
    PLACE,
    Closure,
    Group,
    Known,
    NotCompilable,
    Pointer,
    Struct,
    Tuple,
    Value,
    after,
    constant,
    convert,
    join,
    negate,
    parts,
    reuse,
    truth,
    tuple_of,
)

NAMES = {
    ast.JoinedStr: "an f-string",
    ast.ListComp: "a list comprehension",
    ast.GeneratorExp: "a generator",
    ast.Dict: "a dict",
    ast.Set: "a set",
    ast.Slice: "a slice",
    ast.Lambda: "a lambda that is not an argument",
}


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


def choose(test: Value, if_true: Value, if_false: Value) -> Value:
    kind = join(if_true.type, if_false.type)
    yes, no = convert(if_true, kind), convert(if_false, kind)
    return Value(f"({yes.code} if {test.code} else {no.code})", kind)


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
    if isinstance(node.op, ast.UAdd) and value.type in NUMBERS:
        return value
    raise NotCompilable("this operator needs plain Python")


def binary(scope: Scope, node: ast.BinOp) -> Value:
    left, right = expression(scope, node.left), expression(scope, node.right)
    return calculate(node.op, left, right, not scope.trusted)


def comparison(scope: Scope, node: ast.Compare) -> Value:
    left, checked = expression(scope, node.left), not scope.trusted
    if len(node.ops) == 1:
        return compare(node.ops[0], left, expression(scope, node.comparators[0]), checked)
    tests = []
    for op, operand in zip(node.ops, node.comparators, strict=True):
        right, again = reuse(expression(scope, operand))
        tests.append(compare(op, left, right, checked).code)
        left = again
    return Value(f"({' and '.join(tests)})", BOOL)


def sequence(scope: Scope, node: ast.Tuple | ast.List) -> Value:
    if not node.elts:
        raise NotCompilable("a list that grows needs plain Python")
    return tuple_of(expression(scope, item) for item in node.elts)


def attribute(scope: Scope, node: ast.Attribute) -> Value:
    return attribute_of(scope, expression(scope, node.value), node.attr)


def attribute_of(scope: Scope, owner: Value, name: str) -> Value:
    if isinstance(owner.type, Struct):
        return memory.read_field(scope, owner, owner.type.cls, name)
    if isinstance(owner.type, Known):
        return after(owner, scope.attribute(owner.type.thing, name))
    if owner.type == PLACE and name in ("x", "y"):
        return item_of(owner, "xy".index(name))
    raise NotCompilable(f"`.{name}` of {owner.type.label} needs plain Python")


def item_of(value: Value, index: int) -> Value:
    items = parts(value)
    if not -len(items) <= index < len(items):
        raise NotCompilable("this index is out of range")
    return Value(f"{tuple_of(items).code}[{index % len(items)}]", items[index].type)


def uniform(value: Value) -> tuple[str, Any]:
    """A tuple whose items all have one type, as a loop or a computed index needs, and that type."""
    items = parts(value)
    kind = reduce(join, (item.type for item in items))
    return tuple_of(convert(item, kind) for item in items).code, kind


def member_of(group: str, index: str, kind: Group) -> Value:
    row = f"load_int32({group}[2], 4 * {index})"
    return Value(f"({group}[0] + {group}[1] * {row})", Struct(kind.cls))


def subscript(scope: Scope, node: ast.Subscript) -> Value:
    owner, index = expression(scope, node.value), expression(scope, node.slice)
    kind = owner.type
    if isinstance(kind, Pointer):
        ctype, offset = memory.element(kind, index)
        return memory.load(ctype, owner.code, offset)
    if isinstance(kind, Known) and isinstance(kind.thing, dict):
        if not scope.trusted and not is_table(kind.thing):
            raise NotCompilable("this dict needs plain Python")
        return after(owner, look_up(kind.thing, index))
    if not is_whole(index):
        raise NotCompilable("this index needs plain Python")
    if isinstance(kind, Group):
        (group, again), (first, i) = reuse(owner), reuse(convert(index, INT))
        check = f"require(-{group.code}[3] <= {first.code} < {again.code}[3])"
        found = member_of(again.code, f"({i.code} % {again.code}[3])", kind)
        return after(Value(check, BOOL), found)
    if index.literal is not None:
        return item_of(owner, index.literal)
    items, item_type = uniform(owner)
    return Value(f"{items}[{convert(index, INT).code}]", item_type)


def look_up(table: dict[Any, Any], key: Value) -> Value:
    if isinstance(key.type, Known) or key.literal is not None:
        fixed = key.type.thing if isinstance(key.type, Known) else key.literal
        if not isinstance(fixed, type | str | int) or fixed not in table:
            raise NotCompilable(f"{key.type.label} is not one of the choices here")
        return after(key, constant(table[fixed]))
    if not table:
        raise NotCompilable("there is nothing to choose from")
    first, again = reuse(key)
    result = None
    for candidate, entry in table.items():
        test, value = compare(ast.Eq(), again, constant(candidate)), constant(entry)
        missing = after(Value(f"require({test.code})", BOOL), value)
        result = missing if result is None else choose(test, value, result)
    assert result
    return after(first, result)


def argument(scope: Scope, node: ast.expr) -> Value:
    if not isinstance(node, ast.Lambda):
        return expression(scope, node)
    own = {parameter.arg for parameter in node.args.args}
    used = {name.id for name in ast.walk(node.body) if isinstance(name, ast.Name)}
    names = tuple(sorted(used & scope.local_names - own))
    captured = tuple_of([*map(scope.read, names), constant(0)])  # never empty
    assert isinstance(captured.type, Tuple)
    return Value(captured.code, Closure(scope.function, node, names, captured.type))


def call(scope: Scope, node: ast.Call) -> Value:
    if any(keyword.arg is None for keyword in node.keywords):
        raise NotCompilable("`**` in a call needs plain Python")
    callee, receiver = callee_of(scope, node.func)
    args = receiver + [argument(scope, item) for item in node.args]
    named = {str(keyword.arg): argument(scope, keyword.value) for keyword in node.keywords}
    if isinstance(callee, Closure) or receiver:
        return scope.program.call(scope, callee, args, named)
    if scope.trusted and callee is getattr:
        return attribute_of(scope, args[0], args[1].literal)
    if scope.trusted and hasattr(getattr(callee, "__self__", None), "compiled_as"):
        callee = callee.__self__.compiled_as  # a kernel
    table = FOR_THE_ENGINE if scope.trusted else library.FOR_EVERYONE
    if callee in table and not named:
        try:
            inspect.signature(table[callee]).bind(*args)
        except TypeError:
            raise NotCompilable(
                f"`{callee.__name__}` with these arguments needs plain Python"
            ) from None
        return table[callee](*args)
    if not isinstance(callee, FunctionType) or (is_trusted(callee) and not scope.trusted):
        reason = f"`{ast.unparse(node.func)}` needs plain Python"
        raise NotCompilable(library.ADVICE.get(callee, reason))
    return scope.program.call(scope, callee, args, named)


def callee_of(scope: Scope, node: ast.expr) -> tuple[Any, list[Value]]:
    """What is called, and the record or captured variables that it is called on."""
    if isinstance(node, ast.Attribute):
        owner = expression(scope, node.value)
        if isinstance(owner.type, Struct):
            method = memory.member(scope, owner.type.cls, node.attr)
            return method, [Value(memory.address(scope, owner), owner.type)]
        value = attribute_of(scope, owner, node.attr)
    else:
        value = expression(scope, node)
    if isinstance(value.type, Closure):
        return value.type, [value]
    settled = value.code == "0" or value.code.isidentifier()
    thing = value.type.thing if isinstance(value.type, Known) else None
    if settled and isinstance(thing, FunctionType | BuiltinFunctionType | type):
        return thing, []
    if isinstance(getattr(thing, "__self__", None), random.Random):
        raise NotCompilable(library.ADVICE[random.random])
    raise NotCompilable(f"calling `{ast.unparse(node)}` needs plain Python")


TRANSLATIONS: dict[type, Callable[[Scope, Any], Value]] = {
    ast.Attribute: attribute,
    ast.BinOp: binary,
    ast.BoolOp: and_or,
    ast.Call: call,
    ast.Compare: comparison,
    ast.Constant: lambda scope, node: constant(node.value),
    ast.IfExp: conditional,
    ast.List: sequence,
    ast.Name: lambda scope, node: scope.read(node.id),
    ast.Subscript: subscript,
    ast.Tuple: sequence,
    ast.UnaryOp: unary,
}
