"""Detects code that raises no error but is surely a slip. A world refuses to run it."""

import ast
import inspect
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from antsim.compiler.annotations import signature_of
from antsim.engine.agent import Agent
from antsim.engine.slips.frames import is_kind, is_user_function, methods_of
from antsim.engine.slips.inference import Inference, InstanceOf, Method, inference_for
from antsim.engine.slips.outline import FUNCTIONS, reads, returned_by
from antsim.engine.slips.wording import text
from antsim.support.authors import is_built_in

ARITHMETIC = (ast.Add, ast.Sub, ast.Mult, ast.Div, ast.FloorDiv, ast.Pow)
VARIABLES = (ast.Name, ast.Attribute, ast.Subscript)
ABOUT_REACH = {"touches", "distance", "radius", "sight", "move_to", "link", "linked"}


class Slip(NamedTuple):
    node: Any
    advice: str

    def __str__(self) -> str:
        return f"Line {self.node.lineno}: {self.advice}"


# Advice on the node that a detector was shown, or a whole slip if the fault lies at another node.
Finding = str | Slip | None
Detectors = dict[type, list[Callable[[Inference, Any], Finding]]]  # by the type of the node


def is_tested(code: Inference, node: ast.AST) -> bool:
    """Whether only the truth of an expression matters."""
    match parent := code.outline.parents.get(node):
        case ast.If(test) | ast.While(test) | ast.IfExp(test) | ast.UnaryOp(ast.Not(), test):
            return test is node
        case ast.comprehension(ifs=tests):
            return node in tests
        case ast.BoolOp():
            return is_tested(code, parent)
        case ast.Lambda():
            return getattr(code.outline.parents.get(parent), "arg", None) == "where"
    return False


def needs_result(code: Inference, node: ast.AST) -> bool:
    """Whether this place needs the result of a function, and never the function itself."""
    match code.outline.parents.get(node):
        case ast.Expr() | ast.AugAssign() | ast.UnaryOp():
            return True
        case ast.BinOp(left, operator):
            return isinstance(operator, ARITHMETIC) or (
                isinstance(operator, ast.Mod) and left is node
            )
        case ast.Compare(left, [ast.Eq() | ast.NotEq() | ast.Is() | ast.IsNot()], [right]):
            other = right if left is node else left
            return isinstance(other, ast.Constant) and other.value is not None
        case ast.Compare(ops=operators):
            return all(isinstance(one, ast.Lt | ast.LtE | ast.Gt | ast.GtE) for one in operators)
        case ast.Call(ast.Attribute(attr=name) as method, arguments) if node in arguments:
            # Of an agent's own methods, only `nearest` takes a function.
            found = code.value(method)
            is_basic = isinstance(found, Method) and found.function is vars(Agent).get(name)
            return is_basic and name != "nearest"
    return is_tested(code, node)


def uncalled(code: Inference, node: ast.AST, depth: int = 0) -> ast.AST | None:
    """The name of a function that an expression gives, perhaps by way of variables."""
    if isinstance(node, ast.BoolOp) and depth:
        return next(filter(None, (uncalled(code, one, depth) for one in node.values)), None)
    if not isinstance(node, ast.Name | ast.Attribute):
        return None
    if isinstance(node, ast.Name) and len(bindings := code.outline.bindings(node)) == 1:
        if isinstance(bindings[0], ast.arg):
            return None
        value = code.outline.assigned(bindings[0])
        if value and not code.outline.is_global(bindings[0]):
            return uncalled(code, value, depth + 1) if depth < 3 else None
    found = code.value(node)
    name = node.id if isinstance(node, ast.Name) else node.attr
    is_function = inspect.isroutine(found) and found.__name__ == name
    return node if is_function or isinstance(found, Method) else None


def is_guard(code: Inference, node: ast.AST) -> bool:
    """`if hook: hook()` asks whether there is a function, unless that is one of antsim's."""
    function = getattr(code.value(node), "function", None)
    if isinstance(node, ast.Attribute) and function and not is_user_function(function):
        return False
    statement = next(one for one in code.outline.ancestors(node) if not isinstance(one, ast.BoolOp))
    region = code.outline.root if isinstance(statement, ast.UnaryOp) else statement
    parts = [part for part in ast.walk(region) if isinstance(part, ast.Call)]
    used = [text(one) for call in parts for one in (call.func, *call.args)]
    return is_tested(code, node) and text(node) in used


def brackets_slip(code: Inference, node: ast.AST) -> Slip:
    found = code.value(node)
    function = getattr(found, "function", found)
    try:
        signature_of(function).bind(*[None] * isinstance(found, Method))
        brackets = "()"
    except (TypeError, ValueError):
        brackets = "(...)"
    return Slip(
        node,
        f"`{text(node)}` needs brackets: write `{text(node)}{brackets}`. "
        "Without them, it only names the function and does not call it.",
    )


def missing_brackets(code: Inference, node: ast.AST) -> Finding:
    name = needs_result(code, node) and uncalled(code, node)
    return brackets_slip(code, name) if name and not is_guard(code, node) else None


def returned_without_brackets(code: Inference) -> Slip | None:
    """`return ant.blocked` in a helper whose caller needs a result."""
    results = returned_by(code.outline.root)
    name = uncalled(code, results[0], depth=1) if len(results) == 1 else None
    return brackets_slip(code, name) if name else None


def is_shown(code: Inference, statement: ast.AST) -> bool:
    """Outside a function, a notebook may show the value of a statement."""
    return isinstance(code.outline.parents[statement], ast.Module)


def without_effect(code: Inference, node: ast.Expr) -> Finding:
    if is_shown(code, node):
        return None
    match node.value:
        case ast.Compare(left, [ast.Eq()], [right]) if isinstance(left, VARIABLES):
            fixed = f"{text(left)} = {text(right)}"
            return f"`==` only compares. To assign, write `=`, as in `{fixed}`."
        case ast.BinOp(left, ast.Add() | ast.Sub() as sign, right) if isinstance(left, VARIABLES):
            if uncalled(code, left):  # `ant.turn -90` lacks brackets.
                return None
            fixed = f"{text(left)} {'+' if isinstance(sign, ast.Add) else '-'}= {text(right)}"
            return f"this result is thrown away. To keep it, write `{fixed}`, or `return` it."
    return None


def or_constant(code: Inference, node: ast.AST) -> Finding:
    match node:
        case ast.BoolOp(
            ast.Or(), [ast.Compare(left, [ast.Eq()]) as first, ast.Constant(other), *_]
        ):
            if other and other is not True and is_tested(code, node):
                fixed = f"{text(first)} or {text(left)} == {other!r}"
                return (
                    f"this is always true. Each side of `or` needs its own comparison: `{fixed}`."
                )
    return None


def missing_self(code: Inference, node: ast.AST) -> Finding:
    """`state = "back"` in a method, where the class declares `state` and nothing reads it."""
    parameter, own = next(iter(code.parameters.items()), (None, None))
    match node:
        case ast.Assign([ast.Name(name)], value) if parameter and isinstance(own, InstanceOf):
            classes = [cls for cls in own.cls.__mro__ if not is_built_in(cls)]
            if not any(name in vars(cls) and not callable(vars(cls)[name]) for cls in classes):
                return None
            nodes, attribute = code.outline.nodes, f"{parameter.arg}.{name}"
            is_read = reads(code.outline.root, name)
            is_shared = any(isinstance(one, ast.Global | ast.Nonlocal) for one in nodes)
            is_method = isinstance(code.outline.root, FUNCTIONS)
            if is_method and not (is_read or is_shared or text(value) == attribute):
                return (
                    "this makes a variable that is gone after the call. To change the "
                    f"attribute, write `{attribute}`."
                )
    return None


def kind_tested(code: Inference, node: ast.Name | ast.Attribute) -> Finding:
    """`if Ant.carrying:` reads the default of the whole kind, and `if Food:` is always true."""
    if not is_tested(code, node):
        return None
    owner = node.value if isinstance(node, ast.Attribute) else node
    kind = code.value(owner)
    if not (is_kind(kind) and text(owner) == kind.__name__):
        return None
    one = kind.__name__.lower()
    if isinstance(node, ast.Name):
        return (
            f"`{node.id}` is a whole kind, so this is always true. Test one of them, as in "
            f"`{one} = ant.nearest({node.id})` and `if {one}:`."
        )
    if is_built_in(kind):
        return (
            f"`{kind.__name__}` is the whole kind. To ask one of them, write `{one}.{node.attr}`."
        )
    return None


def is_agent(found: Any) -> bool:
    return isinstance(found, InstanceOf) and issubclass(found.cls, Agent)


def assignments_to(cls: type, name: str) -> Iterator[tuple[Inference, ast.expr]]:
    """Each `value` of `self.name = value` in the methods of a class."""
    own = InstanceOf(cls)
    for code in filter(None, (inference_for(method, [own]) for method in methods_of(cls))):
        for node in code.outline.nodes:
            match node:
                case ast.Attribute(owner, attr, ast.Store()) if attr == name:
                    if code.value(owner) == own and (value := code.outline.assigned(node)):
                        yield code, value


def may_be_agent(code: Inference, node: ast.AST, depth: int = 0) -> bool:
    """Whether it is an agent, or an attribute to which its class assigns one."""
    match node := origin(code, node):
        case ast.BoolOp(values=values) if depth < 3:
            return any(may_be_agent(code, one, depth + 1) for one in values)
        case ast.Attribute(owner, name) if depth < 3 and is_agent(found := code.value(owner)):
            return any(may_be_agent(*one, depth + 1) for one in assignments_to(found.cls, name))
    return is_agent(code.value(node))


def agents_compared_by_is(code: Inference, node: ast.Compare) -> Finding:
    """A stored agent is another Python object than the same agent in a later turn."""
    sides = node.left, node.comparators[0]
    if not isinstance(node.ops[0], ast.Is | ast.IsNot):
        return None
    for one, other in sides, sides[::-1]:
        is_stored = isinstance(other, ast.Attribute | ast.Subscript)
        # An attribute may hold a marker at other times, so `self.target is Goal.HOME` is correct.
        if is_stored and (
            is_agent(code.value(one)) or all(may_be_agent(code, side) for side in sides)
        ):
            sign = "==" if isinstance(node.ops[0], ast.Is) else "!="
            return (
                f"`is` does not work on agents. Write `{text(sides[0])} {sign} {text(sides[1])}`."
            )
    return None


def origin(code: Inference, node: ast.AST) -> ast.AST:
    """An expression, or what a variable is given in its only assignment."""
    if isinstance(node, ast.Name) and len(bindings := code.outline.bindings(node)) == 1:
        return code.outline.assigned(bindings[0]) or node
    return node


def drawn_from_afar(code: Inference, node: ast.AST) -> Any:
    """The kind in `anyone(Kind)` or in `choice(nearby(Kind))`, if an agent's own verbs are used."""
    match origin(code, node):
        case ast.Call(ast.Attribute(attr="anyone"), [kind]):
            return code.value(kind)
        case ast.Call(ast.Attribute(attr="choice") as verb, [items]):
            match origin(code, items):
                case ast.Call(ast.Attribute(attr="nearby"), [kind], []):
                    return code.value(kind) if isinstance(code.value(verb), Method) else None
    return None


def request_out_of_reach(code: Inference, node: ast.Call) -> Finding:
    """A request of the user's own for a random agent, which will seldom happen to be in reach."""
    match node:
        case ast.Call(ast.Attribute(owner) as method, [target]):
            rule = getattr(getattr(code.value(method), "function", None), "rule", None)
            asker, kind = code.value(owner), drawn_from_afar(code, target)
            if not (is_user_function(rule) and isinstance(asker, InstanceOf) and is_kind(kind)):
                return None
            own: Any = asker.cls
            used = {one.attr for one in code.outline.nodes if isinstance(one, ast.Attribute)}
            for start in filter(is_user_function, (own.__init__, kind.__init__)):
                used |= set(start.__code__.co_names)
            if own.sight > own.radius + kind.radius and not used & ABOUT_REACH:
                return (
                    f"`{text(method)}` is a request, so it does nothing unless its target touches "
                    "this agent, and this one is picked from afar. Pick from `nearby` with "
                    "`within=`, or ask `touches` first. To act at any distance, remove `@request` "
                    'and call the method in `update`, or in a world with `order = "random"`.'
                )
    return None


DETECTORS: Detectors = {
    ast.Call: [request_out_of_reach],
    ast.Compare: [agents_compared_by_is],
    ast.Name: [missing_brackets, kind_tested],
    ast.Attribute: [missing_brackets, kind_tested],
    ast.Expr: [without_effect],
    ast.BoolOp: [or_constant],
    ast.Assign: [missing_self],
}
