"""Making, reading and changing objects of a user's own small classes.

All objects of a class have the same attributes, each of one type. Assigning another type widens the
class's shape, and the translation then starts again.
"""

import ast
import inspect
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from types import FunctionType
from typing import Any

from antsim.compiler.assumptions import MISSING
from antsim.compiler.frontend.scope import Scope
from antsim.compiler.library import lists, shapes
from antsim.compiler.source import syntax_of
from antsim.compiler.values import (
    EMPTY_LIST,
    EXACT_NUMBERS,
    NONE,
    NOTHING,
    BoundMethod,
    Instance,
    List,
    NotCompilable,
    Tuple,
    Type,
    Value,
    after,
    blank,
    constant,
    demand,
    packed,
    parts,
    refuse_with_numpy,
    reuse,
    tuple_of,
)


def widened(scope: Scope, kind: Instance) -> Type:
    demand(EXACT_NUMBERS)
    refuse_with_numpy(f"changing {kind.label}")
    feedback = shapes.feedback_of(kind.cls)
    scope.program.feedback.setdefault(feedback, feedback.tags)
    try:
        return shapes.widest(kind)
    except NotCompilable:
        raise NotCompilable(f"what {kind.label} holds here needs plain Python") from None


def widen_attribute(scope: Scope, kind: Instance, name: str, new: Type) -> None:
    pairs = zip(kind.names, kind.item.items, strict=True)
    widened(scope, replace(kind, item=Tuple(tuple(new if n == name else old for n, old in pairs))))


def as_list(thing: Value) -> Value:
    assert isinstance(thing.type, Instance)
    return Value(thing.code, List(thing.type.item))


def steps_of(classes: tuple[type, ...]) -> Iterator[tuple[str, ast.AST, str]]:
    """What the first `__init__` of these classes does, with those that it calls by `super()`.

    Each step has the name of `self`, some code, and the attribute that gets its result, or "".
    """
    owner = next(one for one in classes if "__init__" in vars(one))
    init = vars(owner)["__init__"]
    node = syntax_of(init) if isinstance(init, FunctionType) else None
    if not (isinstance(node, ast.FunctionDef) and node.args.args):
        return
    own = node.args.args[0].arg
    for statement in node.body:
        match statement:
            case ast.Assign([target], value) | ast.AnnAssign(target, _, ast.expr() as value) if (
                isinstance(target, ast.Attribute) and ast.unparse(target.value) == own
            ):
                yield own, value, target.attr
            case ast.Expr(ast.Call(callee, args, [])) if ast.unparse(callee) == "super().__init__":
                yield own, ast.Tuple(args), ""
                yield from steps_of(classes[classes.index(owner) + 1 :])
            case _:
                yield own, statement, ""


def names_set_by(cls: type) -> tuple[str, ...]:
    """The attributes in their order, if `__init__` surely assigns each before anything reads it."""
    assigned: list[str] = []
    is_in_use = False
    for own, code, name in steps_of(cls.__mro__):
        is_in_use = is_in_use or goes_beyond(code, own, assigned)
        if name and name not in assigned:
            if is_in_use:
                return ()
            assigned.append(name)
    return tuple(assigned)


def goes_beyond(node: ast.AST, own: str, assigned: Any) -> bool:
    """Whether it may return, or use more of the object than these attributes."""
    match node:
        case ast.Attribute(ast.Name(name), attribute) if name == own:
            return attribute not in assigned
        case ast.Name(name):
            return name in (own, "super")
    inner = (goes_beyond(part, own, assigned) for part in ast.iter_child_nodes(node))
    return isinstance(node, ast.Return) or any(inner)


def construct(scope: Scope, cls: Any, args: list[Value], named: dict[str, Value]) -> Value:
    init = scope.assumptions.attribute(cls, "__init__")
    names = names_set_by(cls)
    if not names or scope.program.has_budget:
        raise NotCompilable(f"making a `{cls.__name__}` needs plain Python")
    kind = widened(scope, Instance(cls, names, Tuple((NOTHING,) * len(names))))
    first, thing = reuse(Value(EMPTY_LIST.code, kind))
    filled = lists.append(as_list(thing), blank(kind.inner[0]))
    result = scope.program.call(scope, init, [thing, *args], named)
    if result.type != NONE:
        raise NotCompilable("`__init__` must return None")
    return after(tuple_of([first, filled, result]), thing)


def member(scope: Scope, kind: Instance, name: str) -> Any:
    scope.assumptions.attribute(kind.cls, name)  # a later cell may change the class
    return inspect.getattr_static(kind.cls, name, MISSING)


def read(scope: Scope, thing: Value, kind: Instance, name: str) -> Value:
    found = member(scope, kind, name)
    if type(found) is property:
        return scope.program.call(scope, found.fget, [thing], {})
    if isinstance(found, FunctionType) and name not in kind.names:
        return packed(BoundMethod, [thing], found)
    if hasattr(found, "__get__") or (found is MISSING and name not in kind.names):
        raise NotCompilable(f"`.{name}` of {kind.label} needs plain Python")
    if name not in kind.names:
        return after(thing, constant(found))
    first, again = reuse(lists.get(as_list(thing), constant(0)))
    value = after(first, parts(again)[kind.names.index(name)])
    widen = partial(widen_attribute, scope, kind, name)
    return Value(value.code, shapes.with_origins(value.type, widen))


def write(scope: Scope, thing: Value, kind: Instance, name: str, value: Value) -> Value:
    """Both values must be computed already."""
    if name not in kind.names or hasattr(member(scope, kind, name), "__get__"):
        raise NotCompilable(f"assigning `{name}` needs plain Python, unless `__init__` does it too")
    widen_attribute(scope, kind, name, value.type)
    first, again = reuse(lists.get(as_list(thing), constant(0)))
    items = parts(again)
    items[kind.names.index(name)] = value
    return after(first, lists.put(as_list(thing), constant(0), tuple_of(items)))
