"""What a user's code can reach outside its world, and whether any of that has changed.

A tick can be played again only if it depends on nothing but the world and on things that stay.
"""

import dis
import enum
import functools
import inspect
import random
import sys
from collections.abc import Iterable, Iterator
from types import BuiltinFunctionType, FunctionType, ModuleType
from typing import Any

import numpy as np

from antsim.compiler.annotations import annotations_of, is_annotation_machinery
from antsim.compiler.assumptions import MISSING, Assumptions
from antsim.compiler.source import codes_in
from antsim.engine.agent import Agent
from antsim.engine.parameters import Parameter
from antsim.engine.storage.proxies import Proxy
from antsim.engine.world import BaseWorld
from antsim.support.authors import is_built_in

MOST_TABLE_ITEMS = 2000  # checking more would slow every tick
PLAIN = (type(None), bool, int, float, complex, str, bytes, range, np.generic, enum.Enum, Proxy)
TABLES = (list, tuple, set, frozenset, dict, np.ndarray)
# These keep no state, except for the random streams, which the engine seeds in every tick.
STATELESS = {
    *("builtins", "numpy", "random", "math", "cmath", "statistics", "string"),
    *("bisect", "collections", "copy", "dataclasses", "enum", "fractions", "functools", "heapq"),
    *("abc", "itertools", "operator", "typing"),
}
IMPURE_BUILT_INS = {"open", "input", "eval", "exec", "globals", "vars", "__import__"}


class PurityGuard:
    """Visits all that some roots can reach, and remembers its state in order to notice changes."""

    def __init__(self, world: Any, roots: Iterable[tuple[str, Any]]) -> None:
        self.unknown = ""  # the name of something that cannot be checked
        self.reached: dict[int, Any] = {id(world): world, id(MISSING): MISSING}
        self.assumptions = Assumptions()
        self.tables: list[tuple[str, Any, Any]] = []  # name, table, and what it held
        for name, root in roots:
            self.visit(name, root)

    def changed(self) -> str:
        """The name of something that has changed since the start, or ""."""
        for name, table, contents in self.tables:
            if len(table) > MOST_TABLE_ITEMS or contents_of(table) != contents:
                return name
        return self.assumptions.broken()

    def visit(self, name: str, thing: Any) -> None:
        if isinstance(thing, PLAIN) or id(thing) in self.reached:
            return
        self.reached[id(thing)] = thing
        if isinstance(thing, TABLES):
            self.visit_table(name, thing)
        elif is_stateless(thing):
            return
        elif isinstance(thing, FunctionType):
            self.visit_function(thing)
        elif isinstance(thing, type):
            self.visit_class(thing)
        elif parts := parts_of(thing):
            for part in parts:
                self.visit(name, part)
        else:
            self.unknown = name

    def visit_table(self, name: str, table: Any) -> None:
        is_array = isinstance(table, np.ndarray)
        is_odd = is_array and (table.dtype.hasobject or not table.ndim)
        if is_odd or (table.size if is_array else len(table)) > MOST_TABLE_ITEMS:
            self.unknown = name
        else:
            self.tables.append((name, table, contents_of(table)))
            for item in () if is_array else items_of(table):
                self.visit(name, item)

    def visit_function(self, function: FunctionType) -> None:
        code, name = function.__code__, function.__name__
        for part in function.__defaults__, function.__kwdefaults__, vars(function):
            self.visit(name, part)
        for variable, cell in zip(code.co_freevars, function.__closure__ or (), strict=True):
            try:
                self.visit(variable, self.assumptions.attribute(cell, "cell_contents"))
            except ValueError:  # it has no value yet
                self.unknown = variable
        for inner in code, *codes_in(code):
            for step in dis.get_instructions(inner):
                self.visit_step(step, function.__globals__)

    def visit_step(self, step: dis.Instruction, namespace: dict[str, Any]) -> None:
        name = step.argval
        if step.opname == "IMPORT_NAME" and not is_stateless_import(name):
            self.unknown = name
        elif step.opname.endswith("_GLOBAL"):
            if name in IMPURE_BUILT_INS and name not in namespace:
                self.unknown = name
            self.visit(name, self.assumptions.entry(namespace, name))

    def visit_class(self, cls: type) -> None:
        attributes = annotations_of(cls) if issubclass(cls, Agent) else {}
        for base in cls.__bases__:
            self.visit(base.__name__, base)
        for name, member in vars(cls).items():
            if is_written_by_hand(name, member):
                self.assumptions.attribute(cls, name)
                # Each agent gets its own copy of an attribute's first value.
                is_copied = name in attributes and not isinstance(
                    member, (*TABLES, type, FunctionType)
                )
                self.visit(f"{cls.__name__}.{name}", type(member) if is_copied else member)


def is_written_by_hand(name: str, member: Any) -> bool:
    """Python, `dataclass` and `NamedTuple` add members of their own to a class."""
    if is_annotation_machinery(name):
        return False
    if inspect.isfunction(member):
        is_generated = inspect.unwrap(member).__code__.co_filename == "<string>"
        return not (is_generated and name.startswith("__"))
    is_slot = inspect.isdatadescriptor(member) and not isinstance(member, property)
    return not (is_slot or name.startswith("__") or name in ("parameters", "_abc_impl"))


def is_stateless_import(name: str) -> bool:
    package = name.split(".")[0]
    return package in STATELESS or is_built_in(sys.modules.get(package))


def is_stateless(thing: Any) -> bool:
    owner = getattr(thing, "__self__", None)
    if owner is not None and not isinstance(owner, ModuleType):  # a bound method
        return owner is vars(random)["_inst"] or owner is vars(np.random.mtrand)["_rand"]
    if isinstance(thing, ModuleType):
        return is_built_in(thing) or thing.__name__.split(".")[0].lstrip("_") in STATELESS
    if isinstance(thing, enum.EnumType):
        return True
    if isinstance(thing, FunctionType) and vars(thing).keys() & {"rule", "__wrapped__"}:
        return False  # a request or a decorator of ours, around a user's function
    if isinstance(thing, FunctionType | BuiltinFunctionType | type | np.ufunc):
        module = sys.modules.get(getattr(thing, "__module__", None) or "numpy")
        return module is not None and is_stateless(module)
    # Declarations, such as `Looks`, and NumPy's wrapped functions.
    is_declaration = is_built_in(type(thing)) and not isinstance(thing, BaseWorld)
    return is_declaration or isinstance(thing, Parameter | type(np.sum))


def parts_of(thing: Any) -> list[Any]:
    """What is inside one of Python's wrappers around a function."""
    if isinstance(thing, property):
        return [thing.fget, thing.fset]
    if isinstance(thing, staticmethod | classmethod):
        return [thing.__func__]
    if isinstance(thing, functools.partial):
        return [thing.func, thing.args, thing.keywords]
    return []


def items_of(table: Any) -> Iterator[Any]:
    yield from table
    if isinstance(table, dict):
        yield from table.values()


def contents_of(table: Any) -> Any:
    if isinstance(table, np.ndarray):
        return table.tobytes()
    return [item if isinstance(item, PLAIN) else id(item) for item in items_of(table)]
