"""Detects code that is likely to be a slip. A notebook mentions it, and runs it all the same."""

import ast
import inspect
import re
from types import FunctionType

from antsim.compiler.annotations import annotations_of
from antsim.engine.agent import Agent
from antsim.engine.slips import sure
from antsim.engine.slips.failure import UNKNOWN
from antsim.engine.slips.frames import is_kind, public_names
from antsim.engine.slips.inference import Inference, InstanceOf, Method
from antsim.engine.slips.outline import reads, returned_by
from antsim.engine.slips.sure import Detectors, Finding, Slip
from antsim.engine.slips.wording import closest, text
from antsim.support.authors import is_built_in

QUESTIONS = ("blocked", "nearest", "nearby", "smell", "sense", "random", "distance", "touches")
CALCULATIONS = ("abs", "min", "max", "round", "sorted", "len", "int", "float", "str", "sum")
TEXT_METHODS = ("upper", "lower", "capitalize", "strip")


def result_dropped(code: Inference, node: ast.Expr) -> Finding:
    if sure.is_shown(code, node):
        return None
    match node.value:
        case ast.Call(ast.Attribute(attr=name) as function) if name in QUESTIONS:
            is_lost = isinstance(code.value(function), Method)
        case ast.Call(ast.Attribute(attr=name)):
            is_lost = name in TEXT_METHODS
        case ast.Call(ast.Name(name)):
            is_lost = name in CALCULATIONS
        case ast.Attribute():
            return f"`{text(node.value)}` alone does nothing. To call it, add brackets."
        case other:
            calls = any(isinstance(one, ast.Call) for one in ast.walk(other))
            is_lost = isinstance(other, ast.BinOp | ast.Compare | ast.Name) and not calls
    if is_lost:
        return (
            f"the result of `{text(node.value)}` is thrown away. Keep it with `=`, use it, or "
            "`return` it."
        )
    return None


def function_kept(code: Inference, node: ast.AST) -> Finding:
    """Brackets are missing in `print(helper)`, or in `name = name.capitalize` of unknown type."""
    match code.outline.parents[node]:
        case ast.Call(ast.Name("print"), arguments) if node in arguments:
            if name := sure.uncalled(code, node):
                return sure.brackets_slip(code, name)
        case ast.Assign(value=value) | ast.Return(value) if value is node:
            pass
        case _:
            return None
    if isinstance(node, ast.Attribute) and node.attr in (*TEXT_METHODS, "mean", "sum"):
        is_data = (
            code.value(node.value) in (UNKNOWN, InstanceOf(str)) and text(node.value) != "self"
        )
        if is_data:
            return f"`{text(node)}` needs brackets: write `{text(node)}()`."
    return None


def return_type_of(code: Inference, node: ast.AST) -> str:
    """The type that a call of one of antsim's methods gives, as its annotation names it."""
    method = code.value(node.func) if isinstance(node, ast.Call) else None
    if isinstance(method, Method) and isinstance(method.function, FunctionType):
        return str(annotations_of(method.function).get("return", ""))
    return ""


def action_tested(code: Inference, node: ast.AST) -> Finding:
    """An action is used as a test, as in `if ant.forward():`."""
    parent = code.outline.parents[node]
    is_before_and = (
        isinstance(parent, ast.BoolOp)
        and isinstance(parent.op, ast.And)
        and parent.values[0] is node
    )
    if (is_before_and or sure.is_tested(code, node)) and return_type_of(code, node) == "None":
        return (
            f"`{text(node)}` gives no answer, so it counts as False. Put each action on a line "
            "of its own."
        )
    return None


def never_used(code: Inference, node: ast.AST) -> Finding:
    """A `def` that is indented too far, or a result in the last line that lacks its `return`."""
    outer = code.outline.parents[node]
    if not isinstance(outer, ast.FunctionDef):
        return None
    match node:
        case ast.FunctionDef(name, decorator_list=[]) if not reads(outer, name):
            if name == "step" and outer.name.istitle():
                return Slip(
                    outer, f"a class starts with `class`: write `class {outer.name}(Ant):`."
                )
            return f"`{name}` is inside `{outer.name}`, and is never called. Indent it less."
        case ast.Assign([ast.Name(name)]) if node is outer.body[-1] and not returned_by(outer):
            is_shared = any(isinstance(one, ast.Global | ast.Nonlocal) for one in outer.body)
            acts = any(one.arg in ("ant", "self", "canvas") for one in outer.args.args)
            if not (is_shared or acts):
                return f"`{name}` is gone after this line. To hand it back, add `return {name}`."
    return None


def kind_compared(code: Inference, node: ast.AST) -> Finding:
    """`Food.amount > 5` reads the default of the whole kind, and no pile's own value."""
    match node:
        case ast.Compare(ast.Attribute(ast.Name(name) as owner, attribute), _, [ast.Constant()]):
            kind = code.value(owner)
            if is_kind(kind) and attribute in annotations_of(kind):
                fixed = f"{name.lower()}.{attribute}"
                return f"`{name}` is the whole kind. To ask one of them, write `{fixed}`."
    return None


def none_kept(code: Inference, node: ast.AST) -> Finding:
    match node, code.outline.parents[node]:
        case ast.Call(ast.Attribute(owner, "append" | "sort" as name)), ast.Assign() | ast.Return():
            if not inspect.ismodule(code.value(owner)):
                advice = f"Write `{text(node)}` on a line of its own."
                return f"`{name}` changes the list itself, and gives None. {advice}"
    return None


def swapped_signs(code: Inference, node: ast.AST) -> Finding:
    match node:
        case ast.Assign([target], ast.UnaryOp(ast.UAdd() | ast.USub() as sign, amount) as value):
            is_spaced = amount.col_offset > value.col_offset + 1
            if is_spaced and isinstance(target, sure.VARIABLES):
                signs = "+=" if isinstance(sign, ast.UAdd) else "-="
                return (
                    f"`={signs[0]}` only assigns. To change the value, write `{text(target)} "
                    f"{signs} {text(amount)}`."
                )
    return None


def early_return(code: Inference, node: ast.Return) -> Finding:
    parent = code.outline.parents[node]
    body = getattr(parent, "body", [])
    if isinstance(parent, ast.For) and node in body:
        if not any(isinstance(one, ast.Continue) for one in ast.walk(parent)):
            return (
                "this `return` ends the loop in its first round. Indent it less, so that it "
                "comes after the loop."
            )
    elif node in body[:-1] and text(body[body.index(node) + 1]) != "...":
        return "`return` ends the function, so the lines below it never run. Move it down."
    return None


def never_equal(code: Inference, node: ast.Compare) -> Finding:
    if not isinstance(node.ops[0], ast.Eq | ast.NotEq):
        return None
    left, right = text(node.left), node.comparators[0]
    found, other = code.value(node.left), code.value(right)
    is_agent = isinstance(found, InstanceOf) and issubclass(found.cls, Agent)
    is_answer = return_type_of(code, node.left) == "bool" or left.endswith(".carrying")
    if isinstance(right, ast.Constant) and right.value in ("True", "False", "None"):
        return f"quotes make {right.value!r} a text. Write it without them."
    if ((is_agent or is_answer) and (isinstance(other, type) or other == InstanceOf(str))) or (
        is_agent and other == InstanceOf(bool)
    ):
        return (
            f"`{left}` never equals `{text(right)}`. Write just `if {left}:` or `if not {left}:`."
        )
    if left in ("ant", "self", "ant.place", "self.place") and text(right).endswith(".home"):
        fixed = f"{left.partition('.')[0]}.touches({text(right)})"
        return f"`{left}` never equals a hill. To ask whether it is there, write `{fixed}`."
    return None


def misspelt_state(code: Inference, node: ast.AST) -> Finding:
    """An attribute is compared with a text that it never gets, while it does get a similar one."""
    match node:
        case ast.Compare(ast.Attribute(attr=name), [ast.Eq()], [ast.Constant(str(word))]):
            given = texts_given(code, name)
            if word not in given and (match := closest(word, given, 0.75)):
                return (
                    f"`{name}` is compared with {word!r}, but is set to {match!r}. Spell both "
                    "the same."
                )
        case ast.Assign([ast.Attribute(attr=name)], ast.Constant(str(word))):
            texts = texts_in(code.outline.root)
            others = [one for one in texts if one != word and texts.count(one) > 1]
            if word.isalpha() and texts.count(word) == 1 and (match := closest(word, others, 0.8)):
                return (
                    f"`{name}` is set to {word!r} here, but the other lines have {match!r}. "
                    "Spell both the same."
                )
    return None


def texts_given(code: Inference, name: str) -> list[str]:
    """All the texts that an attribute is set to, or none if some are not written out."""
    given = []
    for node in code.outline.nodes:
        match node:
            case ast.Assign([target], value) | ast.AnnAssign(target, _, value) if value:
                if text(target).rpartition(".")[2] == name:
                    given.append(texts_in(value))
    return [word for words in given for word in words] if all(given) else []


def texts_in(root: ast.AST) -> list[str]:
    constants = [node.value for node in ast.walk(root) if isinstance(node, ast.Constant)]
    return [one for one in constants if isinstance(one, str)]


def missing_f(code: Inference, node: ast.AST) -> Finding:
    match node, code.outline.parents[node]:
        case ast.Constant(str(words)), ast.Call(function) if re.search(
            "(print|say|text)$", text(function)
        ):
            if found := re.search(r"\{[a-z_][\w.]*\}", words):
                return f'to fill in `{found[0]}`, put an `f` before the quotes: `f"..."`.'
    return None


def comma_for_point(code: Inference, node: ast.AST) -> Finding:
    match node:
        case ast.Assign([ast.Name()], ast.Tuple([ast.Constant(int()) as whole, part]) as pair):
            is_bare = pair.col_offset == whole.col_offset
            if is_bare and part.col_offset - 1 == whole.end_col_offset and text(part)[0].isdigit():
                fixed = f"{text(whole)}.{text(part)}"
                return f"a comma makes a tuple. For a decimal, write `{fixed}`."
    return None


def missing_super(code: Inference, node: ast.FunctionDef) -> Finding:
    """A world's `update` replaces the rule of the built-in world that it builds on."""
    if not (node.name == "update" and node.args.args):
        return None
    own = code.parameters.get(node.args.args[0])
    if not own or is_kind(own.cls) or ".update" in text(node):
        return None
    base = next((cls for cls in own.cls.__mro__[1:] if "update" in vars(cls)), object)
    world = public_names()["World"]
    if is_built_in(base) and issubclass(base, world) and base is not world:
        replaced = f"this replaces all that `{own.cls.__mro__[1].__name__}` does in a tick."
        return f"{replaced} To keep that, start with `super().update()`."
    return None


DETECTORS: Detectors = {
    ast.Name: [function_kept],
    ast.Attribute: [function_kept],
    ast.Constant: [missing_f],
    ast.Call: [action_tested, none_kept],
    ast.Compare: [kind_compared, never_equal, misspelt_state],
    ast.Expr: [result_dropped],
    ast.Assign: [never_used, swapped_signs, misspelt_state, comma_for_point],
    ast.Return: [early_return],
    ast.FunctionDef: [never_used, missing_super],
}
