"""Reads an entry's text, and refuses whatever is not known to be harmless.

What passes runs no code of the team's when it is defined, and can name nothing but the ant's senses
and verbs. The compiler has the last word on the rest: see loading.py.
"""

import ast
import builtins
from typing import NoReturn

from antsim.compiler.frontend import expressions
from antsim.compiler.source import parse
from antsim.engine.errors import closest
from antsim.tournament import rules
from antsim.tournament.entries import Entry, RuleViolation

STATEMENTS = (ast.Assign, ast.AnnAssign, ast.AugAssign, ast.Expr, ast.Return, ast.Pass)
CONTROL = (ast.If, ast.While, ast.For, ast.Break, ast.Continue, ast.Raise, ast.Assert)
PARTS = (ast.operator, ast.unaryop, ast.boolop, ast.cmpop, ast.expr_context, ast.keyword)
FUNCTION_PARTS = (ast.Lambda, ast.arguments, ast.arg)
# Fewer than the compiler knows, since the budget must see every loop.
VALUES = (ast.Constant, ast.Name, ast.Attribute, ast.Subscript, ast.List, ast.Tuple)
OPERATIONS = (ast.Call, ast.BinOp, ast.BoolOp, ast.UnaryOp, ast.Compare, ast.IfExp)
ALLOWED = (*STATEMENTS, *CONTROL, *PARTS, *FUNCTION_PARTS, *VALUES, *OPERATIONS)


def vetted(entry: Entry) -> ast.Module:
    if len(entry.source) > rules.MAX_SOURCE_CHARACTERS:
        raise RuleViolation(
            f"It has more than {rules.MAX_SOURCE_CHARACTERS:,} characters of code and constants."
        )
    tree = parse(entry.source)
    Vetter(entry, tree).module(tree)
    return tree


def names_bound_by(node: ast.AST) -> list[str]:
    match node:
        case (
            ast.FunctionDef(name) | ast.ClassDef(name) | ast.arg(name) | ast.Name(name, ast.Store())
        ):
            return [name]
        case ast.Assign([ast.Name(name)]) | ast.AnnAssign(ast.Name(name)):
            return [name]
        case ast.Import(aliases) | ast.ImportFrom(names=aliases):
            return [alias.asname or alias.name for alias in aliases]
    return []


def is_constant(node: ast.AST | None) -> bool:
    match node:
        case None | ast.Constant() | ast.UnaryOp(ast.USub(), ast.Constant()):
            return True
        case ast.Tuple(items) | ast.List(items) | ast.Call(ast.Name("Place"), items, []):
            return all(map(is_constant, items))
        case ast.Dict(keys, values):
            return all(keys) and all(map(is_constant, [*keys, *values]))
    return False


class Vetter:
    def __init__(self, entry: Entry, tree: ast.Module) -> None:
        self.entry, self.line = entry, 1
        members = [one for cls in tree.body if isinstance(cls, ast.ClassDef) for one in cls.body]
        own = {name for member in members for name in names_bound_by(member)}
        self.attributes = rules.ATTRIBUTES | own
        self.bound = {name for node in ast.walk(tree) for name in names_bound_by(node)}
        self.globals: set[str] = set()
        self.classes = {"Ant"}

    def refuse(self, reason: str) -> NoReturn:
        raise RuleViolation(f"{self.entry.place(self.line)}: {reason}.")

    def module(self, tree: ast.Module) -> None:
        for node in tree.body:
            self.line = node.lineno
            for name in names_bound_by(node):
                if name in rules.RESERVED | self.globals or name.startswith("__"):
                    self.refuse(f"`{name}` is taken, so choose another name")
                self.globals.add(name)
            self.definition(node)
        match tree.body[-1:]:
            case [ast.ClassDef(body=body)] if any(map(is_step, body)):
                return
        raise RuleViolation("An entry ends with its class, which has a `step`.")

    def definition(self, node: ast.stmt) -> None:
        match node:
            case ast.Import([ast.alias("antsim" | "math")]):
                pass
            case ast.ImportFrom(str(module), [ast.alias(name)], 0) if module in rules.MODULES:
                if name not in rules.public_names(rules.MODULES[module]):
                    self.refuse(f"an entry cannot import `{name}`")
            case ast.Assign([ast.Name()], value) if is_constant(value):
                pass
            case ast.FunctionDef(decorator_list=[]):
                self.function(node)
            case ast.ClassDef(name, [ast.Name(base)], [], body, []) if base in self.classes:
                self.plain_head(node)
                for member in body:
                    self.member(member)
                self.classes.add(name)
            case _:
                self.refuse("an entry holds only plain functions, ant classes and constants")

    def member(self, node: ast.stmt) -> None:
        self.line = node.lineno
        for name in names_bound_by(node):
            if name.startswith("_"):
                self.refuse(f"names that start with `_` are the engine's, so rename `{name}`")
            if name in rules.TAKEN | rules.RESERVED:
                self.refuse(f"every ant has `{name}` already, and an entry cannot change it")
        match node:
            case ast.Pass():
                pass
            case ast.Assign([ast.Name()], value) if is_constant(value):
                pass
            case ast.AnnAssign(ast.Name(), hint, default) if is_constant(default):
                if ast.unparse(hint) not in rules.ATTRIBUTE_TYPES.values():
                    self.refuse("an attribute of this type does not compile")
            case ast.FunctionDef(decorator_list=[] | [ast.Name("property")]):
                self.function(node)
            case _:
                self.refuse("a class holds only attributes, constants and plain methods")

    def plain_head(self, node: ast.stmt) -> None:
        if getattr(node, "type_params", None) or getattr(node, "returns", None):
            self.refuse("Python would run this while it defines the entry")

    def function(self, node: ast.FunctionDef) -> None:
        self.plain_head(node)
        for part in node.args, *node.body:
            self.code(part)

    def code(self, node: ast.AST) -> None:
        """Vet even what the compiler skips, such as a `raise` or a branch that is never taken."""
        if isinstance(node, ast.stmt):
            self.line = node.lineno
        if reason := self.fault_of(node):
            self.refuse(reason)
        match node:
            case ast.Attribute(ast.Attribute(agent, "world"), fact) if fact in rules.WORLD_FACTS:
                self.code(agent)
            case _:
                for part in ast.iter_child_nodes(node):
                    self.code(part)

    def fault_of(self, node: ast.AST) -> str:
        match node:
            case ast.Attribute(ast.Attribute(attr="world"), fact):
                return "" if fact in rules.WORLD_FACTS else rules.REFUSED["world"]
            case ast.Attribute(attr=name) if name not in self.attributes:
                return self.unknown(name)
            case ast.Name(name) | ast.arg(name) if name.startswith("__"):
                return f"`{name}` is private"
            case ast.Name(name) if name in vars(builtins).keys() - {*rules.BUILT_INS, *self.bound}:
                return f"an entry cannot use `{name}`"
            case ast.Name(name, ast.Store()) | ast.arg(name) if name in rules.RESERVED:
                return f"`{name}` is taken, so choose another name"
            case ast.arg(annotation=hint) if hint:
                return "Python would run this annotation"
            case ast.arguments() if not all(map(is_constant, [*node.defaults, *node.kw_defaults])):
                return "a default must be a plain constant"
            case ast.AugAssign(ast.Attribute() | ast.Subscript(), ast.Pow()):
                return "write this `**=` out, as in `a = a ** b`"
            case ast.Raise() | ast.Assert() if not has_plain_message(node):
                return "an error's message must be a plain text"
            case ast.stmt() if not isinstance(node, ALLOWED):
                return f"an entry cannot use `{ast.unparse(node).split()[0].rstrip(':')}` here"
            case _ if not isinstance(node, ALLOWED):
                return f"an entry cannot use {expressions.NAMES.get(type(node), 'this expression')}"
        return ""

    def unknown(self, name: str) -> str:
        if name.startswith("_"):
            return f"`{name}` is private"
        match = closest(name, sorted(self.attributes), 0.8)
        advice = f" (did you mean `{match}`?)" if match else ""
        return rules.REFUSED.get(name, f"`{name}` is no sense, verb or declared attribute{advice}")


def is_step(node: ast.stmt) -> bool:
    return isinstance(node, ast.FunctionDef) and node.name == "step" and not node.decorator_list


def has_plain_message(node: ast.Raise | ast.Assert) -> bool:
    match node:
        case ast.Assert(msg=message):
            return is_constant(message)
        case ast.Raise(ast.Name(error), None):
            return error in rules.ERRORS
        case ast.Raise(ast.Call(ast.Name(error), arguments, []), None):
            return error in rules.ERRORS and all(map(is_constant, arguments))
    return False
