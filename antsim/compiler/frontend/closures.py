"""Functions inside functions: lambdas, inner `def`s, and the parts of a comprehension.

Each gets copies of the variables that it uses, made when it is called or handed over. That is what
Python does as long as the variables cannot change meanwhile, so such a function cannot be kept.
"""

import ast
import functools
from dataclasses import dataclass

from antsim.compiler.frontend import names
from antsim.compiler.frontend.scope import Scope
from antsim.compiler.source import FunctionNode
from antsim.compiler.values import (
    Closure,
    Known,
    NotCompilable,
    Type,
    Value,
    after,
    constant,
    packed,
)

Comprehension = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp

ITEM = "0"  # no variable can have this name
UNSUPPORTED = (ast.Nonlocal, ast.Global, ast.Yield, ast.YieldFrom)


@dataclass(frozen=True)
class Defined(Type):
    """What a variable holds after an inner `def`."""

    node: FunctionNode
    label = "an inner function"


def defined(scope: Scope, node: FunctionNode) -> Value:
    """Python runs decorators, defaults and annotations at once, so they must be harmless."""
    hints = [getattr(node, "returns", None), *(one.annotation for one in node.args.args)]
    is_plain = all(isinstance(default, ast.Constant) for default in node.args.defaults) and all(
        isinstance(hint, ast.Name) and isinstance(scope.read(hint.id).type, Known)
        for hint in filter(None, hints)
    )
    if getattr(node, "decorator_list", []) or node.args.kwonlyargs or not is_plain:
        raise NotCompilable("this inner function needs plain Python")
    return Value("0", Defined(node))


def read(scope: Scope, name: str, within: tuple[FunctionNode, ...] = ()) -> Value:
    value = scope.read(name)
    if isinstance(value.type, Defined):
        return after(value, closure(scope, value.type.node, within))
    if any(isinstance(kind, Defined) for kind in value.type.inner):
        raise NotCompilable(f"`{name}` is not always the same inner function")
    return value


def closure(scope: Scope, node: FunctionNode, within: tuple[FunctionNode, ...] = ()) -> Value:
    if node in within:
        raise NotCompilable("a function that calls itself needs plain Python")
    if any(isinstance(part, UNSUPPORTED) for part in ast.walk(node)):
        raise NotCompilable("`nonlocal`, `global` and `yield` need plain Python here")
    used = tuple(sorted(names.free_in(node) & scope.local_names))
    captured = [read(scope, name, (*within, node)) for name in used]
    return packed(Closure, [*captured, constant(0)], scope.function, node, used)  # never empty


def holds_closure(kind: Type) -> bool:
    return isinstance(kind, Closure) or any(map(holds_closure, kind.inner))


def check_can_be_kept(kind: Type) -> None:
    if holds_closure(kind):
        raise NotCompilable("keeping a lambda or an inner function needs plain Python")


@functools.lru_cache(maxsize=1024)  # each pass must get the same nodes, to translate them once
def functions_of(node: Comprehension) -> list[ast.FunctionDef]:
    """A comprehension's element and then its tests, each as a function of one item.

    With a second `for`, the element is the list of what the inner loops give.
    """
    clause = node.generators[0]
    if any(isinstance(part, ast.NamedExpr) for part in ast.walk(node)):
        raise NotCompilable("a comprehension with `:=` needs plain Python")

    def function(result: ast.expr) -> ast.FunctionDef:
        body = [ast.Assign([clause.target], ast.Name(ITEM, ast.Load())), ast.Return(result)]
        return ast.FunctionDef(
            name="item",
            args=ast.arguments([], [ast.arg(ITEM)], None, [], [], None, []),
            body=[ast.copy_location(statement, result) for statement in body],
            decorator_list=[],
        )

    # Only a test's truth matters, which `not not` tells the compiler.
    tests = (ast.UnaryOp(ast.Not(), ast.UnaryOp(ast.Not(), test)) for test in clause.ifs)
    element = (
        ast.copy_location(ast.Tuple([*filter(None, [node.key, node.value])], ast.Load()), node)
        if isinstance(node, ast.DictComp)
        else node.elt
    )
    if inner := node.generators[1:]:
        element = ast.copy_location(ast.ListComp(element, inner), node)
    return [function(element), *(function(ast.copy_location(test, node)) for test in tests)]
