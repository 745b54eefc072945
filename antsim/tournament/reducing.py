"""Writes a class down as an entry, with the functions and constants that it uses as they are now.

Whatever computed them stays behind. vetting.py trusts nothing that comes from here.
"""

import ast
import copy
import dis
import inspect
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from types import FunctionType
from typing import Any

from antsim import Ant, Place
from antsim.compiler.annotations import annotations_of, is_annotation_machinery
from antsim.compiler.source import codes_in, parse, syntax_of
from antsim.compiler.values import NotCompilable
from antsim.engine.declarations.kinds import attributes_of
from antsim.support.authors import is_built_in
from antsim.tournament.entries import Entry, RuleViolation, statements_in, written
from antsim.tournament.rules import ATTRIBUTE_TYPES, COLLECTIONS, KINDS, MODULES, public_names
from antsim.tournament.vetting import vetted

PLAIN = "numbers, texts, places, and tuples, lists, sets and dicts of those"


def entry_of(colony: Any, needs_name: bool = False) -> Entry:
    if not (inspect.isclass(colony) and issubclass(colony, Ant)):
        raise RuleViolation(
            "An entry is a class that builds on `Ant`, given by its name without brackets."
        )
    if not isinstance(getattr(colony, "step", None), FunctionType):
        raise RuleViolation(f"`{colony.__name__}` needs a `def step(self):`.")
    writer = EntryWriter(colony)
    try:
        writer.statements.append(writer.definition(colony.__name__, colony))
        entry = Entry(*written(ast.Module(writer.statements, [])))
    except RecursionError:
        raise RuleViolation("It is nested too deeply.") from None
    if writer.objections:
        with writer.noting_objection():  # so that the team hears of all the others at once
            vetted(entry, needs_name)
        raise RuleViolation("\n".join(writer.objections))
    return entry


class EntryWriter:
    def __init__(self, colony: Any) -> None:
        self.colony = colony
        self.things: dict[str, Any] = {"Ant": Ant, "Place": Place, colony.__name__: colony}
        self.statements: list[ast.stmt] = []
        self.objections: list[str] = []

    @contextmanager
    def noting_objection(self) -> Iterator[None]:
        try:
            yield
        except RuleViolation as violation:
            self.objections.append(str(violation))

    def define(self, name: str, thing: Any) -> None:
        """Add the statement that makes a global, after those that it needs."""
        with self.noting_objection():
            if name not in self.things:
                self.things[name] = thing
                self.statements.append(self.definition(name, thing))
            elif self.things[name] is not thing:
                raise RuleViolation(
                    f"Two different things are called `{name}`. Run all cells from the top."
                )

    def definition(self, name: str, thing: Any) -> ast.stmt:
        if line := import_of(name, thing):
            return statement(line)
        if inspect.isclass(thing) and thing.__module__ == self.colony.__module__:
            return self.class_of(name, thing)
        if isinstance(thing, FunctionType):
            return self.function_of(name, thing)
        return statement(f"{name} = {text_of(name, thing)}")

    def class_of(self, name: str, cls: Any) -> ast.stmt:
        if is_built_in(cls):
            raise RuleViolation(foreign(name))
        if name != cls.__name__ or len(cls.__bases__) > 1:
            raise RuleViolation(f"`{cls.__name__}` must go by one name, and build on one class.")
        bases = [base for base in cls.__bases__ if base is not object]
        for base in bases:
            self.define(base.__name__, base)
        attributes = attribute_lines(cls) if issubclass(cls, Ant) else {}
        body = [statement(line) for line in attributes.values()]
        for key, value in vars(cls).items():
            is_written = not key.startswith("__") or callable(value)
            if is_written and key not in attributes and not is_annotation_machinery(key):
                with self.noting_objection():
                    body.append(self.member(key, value))
        node: Any = statement(f"class {name}({''.join(one.__name__ for one in bases)}): pass")
        node.body = body or node.body
        return node  # type: ignore[no-any-return]

    def member(self, name: str, value: Any) -> ast.stmt:
        if isinstance(value, FunctionType):
            return self.function_of(name, value)
        if type(value) is property and isinstance(value.fget, FunctionType) and not value.fset:
            getter = self.function_of(name, value.fget)
            getter.decorator_list = [ast.Name("property", ast.Load())]
            return getter
        return statement(f"{name} = {text_of(name, value)}")

    def function_of(self, name: str, function: FunctionType) -> ast.FunctionDef:
        if is_built_in(function) or function.__module__ != self.colony.__module__:
            raise RuleViolation(foreign(name))
        if set(function.__code__.co_freevars) - {"__class__"}:  # which `super()` uses
            raise RuleViolation(
                f"`{name}` is made by another function. Write it with a plain `def`."
            )
        for used in globals_in(function):
            self.define(used, function.__globals__[used])
        return plain_definition(name, function)


def import_of(name: str, thing: Any) -> str:
    for module, allowed in MODULES.items():
        if thing is sys.modules[module] and "." not in module:
            return f"import {module} as {name}"
        for original in sorted(public_names(allowed)):
            if callable(thing) and thing is getattr(allowed, original):
                return f"from {module} import {original} as {name}"
    return ""


def attribute_lines(cls: type) -> dict[str, str]:
    """The declarations of a class's annotated attributes."""
    try:
        attributes = attributes_of(cls, KINDS, beyond=Ant)
    except TypeError as error:
        raise RuleViolation(str(error)) from None
    lines = {}
    for one in (one for one in attributes if one.name in annotations_of(cls)):
        hint = ATTRIBUTE_TYPES.get(one.holds) or type(one.default).__name__
        if one.ruled:
            raise RuleViolation(f"`{one.name}` cannot be `Ruled`, since an entry has no rules.")
        if hint in (*ATTRIBUTE_TYPES.values(), *COLLECTIONS):
            lines[one.name] = f"{one.name}: {hint} = {text_of(one.name, one.default)}"
    return lines


def globals_in(function: FunctionType) -> list[str]:
    codes = [function.__code__, *codes_in(function.__code__)]
    steps = (step for code in codes for step in dis.get_instructions(code))
    names = (step.argval for step in steps if step.opname == "LOAD_GLOBAL")
    return [name for name in names if name in function.__globals__]


def plain_definition(name: str, function: FunctionType) -> ast.FunctionDef:
    """Without decorators, annotations and docstring, and with its defaults as constants."""
    try:
        found = copy.deepcopy(syntax_of(function))
    except NotCompilable as problem:
        raise RuleViolation(f"`{name}` cannot be read: {problem.reason}.") from None
    node: Any = statement(f"def {name}(): pass")
    node.args, node.lineno = found.args, found.lineno
    if isinstance(found, ast.Lambda):
        node.body = [ast.copy_location(ast.Return(found.body), found)]
    else:
        node.body = found.body[ast.get_docstring(found) is not None :] or node.body
    named = function.__kwdefaults__ or {}
    node.args.defaults = [constant(name, value) for value in function.__defaults__ or ()]
    node.args.kw_defaults = [
        constant(name, named[one.arg]) if one.arg in named else None for one in node.args.kwonlyargs
    ]
    for part in ast.walk(node.args):
        if isinstance(part, ast.arg):
            part.annotation = None
    return node  # type: ignore[no-any-return]


def text_of(name: str, value: Any) -> str:
    """A constant as Python. Exact types only, as in the compiler."""
    kind = type(value)
    if value is None or kind in (bool, int, float, str):
        if value != value or (kind is int and abs(value) >= 2**63):
            raise RuleViolation(f"`{name}` holds nan, or a whole number of more than 64 bits.")
        return ast.unparse(ast.Constant(value))
    if kind is dict:
        pairs = (f"{text_of(name, key)}: {text_of(name, item)}" for key, item in value.items())
        return f"{{{', '.join(pairs)}}}"
    if kind is set:
        return f"{{{', '.join(sorted(text_of(name, one) for one in value))}}}" if value else "set()"
    if brackets := {tuple: "({})", list: "[{}]", Place: "Place({})"}.get(kind):
        return brackets.format("".join(f"{text_of(name, item)}, " for item in value))
    if inspect.ismodule(value):
        raise RuleViolation(f"It uses the module `{name}`. An entry has `math` and `random`.")
    if callable(value):
        raise RuleViolation(foreign(name))
    raise RuleViolation(f"`{name}` is a `{kind.__name__}`. An entry's constants are {PLAIN}.")


def foreign(name: str) -> str:
    return (
        f"`{name}` is not a plain function or class from your own notebook. An entry may import "
        "only `math`, `random`, `Place`, and the ant world's kinds and helper functions."
    )


def statement(text: str) -> ast.stmt:
    """A statement that belongs to no line of the team's notebook."""
    [node] = parse(text).body
    for inner in statements_in(node):
        inner.lineno = 0
    return node


def constant(name: str, value: Any) -> ast.expr:
    return ast.parse(text_of(name, value), mode="eval").body
