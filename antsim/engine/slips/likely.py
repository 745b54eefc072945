"""Rules for code that is likely to be a slip. A notebook mentions it, and runs it all the same."""

import ast
import inspect
import re
from collections.abc import Iterator

from antsim.compiler.annotations import annotations_of
from antsim.engine.agent import Agent
from antsim.engine.slips.failure import UNKNOWN
from antsim.engine.slips.inference import Inference, Instance, Method
from antsim.engine.slips.names import is_kind
from antsim.engine.slips.sure import VARIABLES, Rule, Slip, is_shown
from antsim.engine.slips.wording import closest, text

QUESTIONS = ("blocked", "nearest", "nearby", "smell", "sense", "random", "distance", "touches")
CALCULATIONS = ("abs", "min", "max", "round", "sorted", "len", "int", "float", "str", "sum")
TEXT_METHODS = ("upper", "lower", "capitalize", "strip")


def result_dropped(code: Inference, node: ast.AST) -> Slip | None:
    if not isinstance(node, ast.Expr) or is_shown(code, node):
        return None
    match node.value:
        case ast.Call(ast.Attribute(attr=name) as function) if name in QUESTIONS:
            is_lost = isinstance(code.value(function), Method)
        case ast.Call(ast.Attribute(attr=name)):
            is_lost = name in TEXT_METHODS
        case ast.Call(ast.Name(name)):
            is_lost = name in CALCULATIONS
        case ast.Attribute():
            return Slip(node, f"`{text(node.value)}` alone does nothing. To call it, add brackets.")
        case other:
            is_lost = isinstance(
                other, ast.BinOp | ast.Compare | ast.Name | ast.ListComp
            ) and not any(isinstance(one, ast.Call) for one in ast.walk(other))
    if is_lost:
        return Slip(
            node,
            f"the result of `{text(node.value)}` is thrown away. Keep it with `=`, use it, or "
            "`return` it.",
        )
    return None


def method_kept(code: Inference, node: ast.AST) -> Slip | None:
    """`name = name.capitalize`, where the type of `name` is not known."""
    if not (isinstance(node, ast.Attribute) and node.attr in (*TEXT_METHODS, "mean", "sum")):
        return None
    parent, owner = code.outline.parents[node], code.value(node.value)
    is_called = isinstance(parent, ast.Call) and (
        parent.func is node or text(parent.func) != "print"
    )
    is_kept = isinstance(parent, ast.Assign | ast.Return | ast.Call) and isinstance(
        node.ctx, ast.Load
    )
    is_data = owner in (UNKNOWN, Instance(str)) and text(node.value) != "self"
    if is_kept and is_data and not is_called:
        return Slip(node, f"`{text(node)}` needs brackets: write `{text(node)}()`.")
    return None


def kind_compared(code: Inference, node: ast.AST) -> Slip | None:
    """`Food.amount > 5` reads the first value of all piles."""
    match node:
        case ast.Compare(ast.Attribute(ast.Name(name) as owner, attribute), _, [ast.Constant()]):
            kind = code.value(owner)
            if is_kind(kind) and attribute in annotations_of(kind):
                fixed = f"{name.lower()}.{attribute}"
                return Slip(
                    node, f"`{name}` is the whole kind. To ask one of them, write `{fixed}`."
                )
    return None


def none_kept(code: Inference, node: ast.AST) -> Slip | None:
    match node:
        case ast.Assign(value=ast.Call(ast.Attribute(owner, name)) as call) | ast.Return(
            ast.Call(ast.Attribute(owner, name)) as call
        ):
            if name in ("append", "sort") and not inspect.ismodule(code.value(owner)):
                return Slip(
                    node,
                    f"`{name}` changes the list itself, and gives None. Write `{text(call)}` on "
                    "a line of its own.",
                )
    return None


def swapped_signs(code: Inference, node: ast.AST) -> Slip | None:
    match node:
        case ast.Assign([target], ast.UnaryOp(ast.UAdd() | ast.USub() as sign, amount) as value):
            is_spaced = amount.col_offset > value.col_offset + 1
            if is_spaced and isinstance(target, VARIABLES):
                signs = "+=" if isinstance(sign, ast.UAdd) else "-="
                return Slip(
                    node,
                    f"`={signs[0]}` only assigns. To change the value, write `{text(target)} "
                    f"{signs} {text(amount)}`.",
                )
    return None


def early_return(code: Inference, node: ast.AST) -> Slip | None:
    if not isinstance(node, ast.Return):
        return None
    parent = code.outline.parents[node]
    body = getattr(parent, "body", [])
    if isinstance(parent, ast.For) and node in body:
        if not any(isinstance(one, ast.Continue) for one in ast.walk(parent)):
            return Slip(
                node,
                "this `return` ends the loop in its first round. Indent it less, so that it "
                "comes after the loop.",
            )
    elif node in body[:-1] and text(body[body.index(node) + 1]) != "...":
        return Slip(
            node, "`return` ends the function, so the lines below it never run. Move it down."
        )
    return None


def never_equal(code: Inference, node: ast.AST) -> Slip | None:
    match node:
        case ast.Compare(
            _, [ast.Eq() | ast.NotEq()], [ast.Constant("True" | "False" | "None" as word)]
        ):
            return Slip(node, f"quotes make {word!r} a text. Write `{word}` without them.")
        case ast.Compare(left, [ast.Eq() | ast.NotEq()], [right]):
            found, other = code.value(left), code.value(right)
            is_agent = isinstance(found, Instance) and issubclass(found.cls, Agent)
            if is_agent and (isinstance(other, type) or other in (Instance(bool), Instance(str))):
                return Slip(
                    node,
                    f"`{text(left)}` is an agent or None, so it never equals `{text(right)}`. "
                    f"Write just `if {text(left)}:` or `if not {text(left)}:`.",
                )
    return None


def misspelt_state(code: Inference, node: ast.AST) -> Slip | None:
    """An attribute is compared with a text that it never gets, while it does get a similar one."""
    match node:
        case ast.Compare(ast.Attribute(attr=name), [ast.Eq()], [ast.Constant(str(word))]):
            given = list(texts_given(code, name))
            if word not in given and (match := closest(word, given, 0.75)):
                return Slip(
                    node,
                    f"`{name}` is compared with {word!r}, but is set to {match!r}. Spell both "
                    "the same.",
                )
        case ast.Assign([ast.Attribute(attr=name)], ast.Constant(str(word))):
            texts = texts_in(code.outline.root)
            others = [one for one in texts if one != word and texts.count(one) > 1]
            if word.isalpha() and texts.count(word) == 1 and (match := closest(word, others, 0.8)):
                return Slip(
                    node,
                    f"`{name}` is set to {word!r} here, but the other lines have {match!r}. "
                    "Spell both the same.",
                )
    return None


def texts_given(code: Inference, name: str) -> Iterator[str]:
    for node in code.outline.nodes:
        match node:
            case ast.Assign([target], value) | ast.AnnAssign(target, _, value) if value:
                if text(target).rpartition(".")[2] == name:
                    yield from texts_in(value)


def texts_in(root: ast.AST) -> list[str]:
    constants = [node.value for node in ast.walk(root) if isinstance(node, ast.Constant)]
    return [one for one in constants if isinstance(one, str)]


def missing_f(code: Inference, node: ast.AST) -> Slip | None:
    match node, code.outline.parents[node]:
        case ast.Constant(str(words)), ast.Call(function) if re.search(
            "(print|say|text)$", text(function)
        ):
            if found := re.search(r"\{[a-z_][\w.]*\}", words):
                return Slip(
                    node, f'to fill in `{found[0]}`, put an `f` before the quotes: `f"..."`.'
                )
    return None


def decimal_comma(code: Inference, node: ast.AST) -> Slip | None:
    match node:
        case ast.Assign(
            [ast.Name() | ast.Attribute()],
            ast.Tuple(
                [ast.Constant(int(whole)) as first, ast.Constant(int(part)) as second]
            ) as pair,
        ):
            if (
                pair.col_offset == first.col_offset
                and second.col_offset - 1 == first.end_col_offset
            ):
                return Slip(node, f"a comma makes a tuple. For a decimal, write `{whole}.{part}`.")
    return None


def missing_super(code: Inference, node: ast.AST) -> Slip | None:
    """A world's `update` replaces the rule of the built-in world that it builds on."""
    if not (isinstance(node, ast.FunctionDef) and node.name == "update" and node.args.args):
        return None
    own = code.parameters.get(node.args.args[0])
    if (
        isinstance(own, Instance)
        and not issubclass(own.cls, Agent)
        and "update(" not in text(ast.Module(node.body, []))
    ):
        base = next((cls for cls in own.cls.__mro__[1:] if "update" in vars(cls)), object)
        if base.__module__.startswith("antsim.models"):
            return Slip(
                node,
                f"this replaces all that `{own.cls.__mro__[1].__name__}` does in a tick. To keep "
                "that, start with `super().update()`.",
            )
    return None


RULES: list[Rule] = [
    result_dropped,
    method_kept,
    kind_compared,
    none_kept,
    swapped_signs,
    early_return,
    never_equal,
    misspelt_state,
    missing_f,
    decimal_comma,
    missing_super,
]
