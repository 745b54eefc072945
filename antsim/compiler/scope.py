"""The names that one function can use while it is being translated."""

from __future__ import annotations

import inspect
from collections.abc import Callable
from typing import Any, Protocol

from antsim.compiler.values import NotCompilable, Type, Value, constant, join

# This code is checked by its tests. It may use raw memory, and its arithmetic is not checked.
TRUSTED_MODULES = ("antsim.engine.", "antsim.compiler.")
MISSING = object()

Assumption = Callable[[], bool]


class Caller(Protocol):
    assumptions: dict[Any, Assumption]

    def call(self, scope: Scope, callee: Any, args: list[Value], named: dict[str, Value]) -> Value:
        """Translate a function for these arguments, and give the code that calls it."""


def is_trusted(function: Any) -> bool:
    return str(function.__globals__.get("__name__")).startswith(TRUSTED_MODULES)


class Scope:
    def __init__(self, program: Caller, function: Any, local_names: set[str], logged: bool):
        self.program = program
        self.function = function
        self.local_names = local_names
        self.logged = logged  # whether stores go into the undo log
        self.trusted = is_trusted(function)
        self.types: dict[str, Type] = {}  # one type for each variable, and for "return"
        self.loops: dict[Any, int] = {}
        self.loop_variables: dict[str, str] = {}
        self.assigned: set[str] = set()  # the variables that have a value on every path to here

    def widen(self, name: str, kind: Type) -> Type:
        self.types[name] = join(self.types.get(name, kind), kind)
        return self.types[name]

    def variable(self, name: str) -> str:
        """The name in the translation. Loops have their own, so they can reuse one for any type."""
        return self.loop_variables.get(name, f"v_{name}")

    def read(self, name: str) -> Value:
        if name in self.local_names:
            if name not in self.assigned:
                raise NotCompilable(f"`{name}` may have no value yet")
            return Value(self.variable(name), self.types[self.variable(name)])
        return self.outside((id(self.function), name), lambda: self.look_up(name), name)

    def look_up(self, name: str) -> Any:
        function = self.function
        if name in function.__code__.co_freevars:
            try:
                return function.__closure__[function.__code__.co_freevars.index(name)].cell_contents
            except ValueError:
                return MISSING
        thing = function.__globals__.get(name, MISSING)
        return function.__builtins__.get(name, MISSING) if thing is MISSING else thing

    def attribute(self, owner: Any, name: str) -> Value:
        """A constant of a module or class."""
        if self.trusted:
            return constant(getattr(owner, name))
        if not inspect.ismodule(owner) and not inspect.isclass(owner):
            raise NotCompilable(f"`.{name}` of a `{type(owner).__name__}` needs plain Python")
        return self.outside((id(owner), name), lambda: getattr(owner, name, MISSING), name)

    def outside(self, key: Any, fetch: Callable[[], Any], name: str) -> Value:
        """Build in something from outside the function, for as long as it stays the same."""
        thing = fetch()
        if thing is MISSING:
            self.program.assumptions[key] = lambda: fetch() is MISSING
            raise NotCompilable(f"`{name}` is not defined")
        if not self.trusted:
            self.program.assumptions[key] = unchanged(fetch, thing)
        return constant(thing)


def unchanged(fetch: Callable[[], Any], thing: Any) -> Assumption:
    if inspect.ismethod(thing):  # a class method is made anew each time
        return lambda: fetch() == thing
    if not is_table(thing):
        return lambda: fetch() is thing
    contents = repr(thing)  # repr tells 1 from 1.0, and == does not
    return lambda: fetch() is thing and repr(thing) == contents


def is_table(thing: Any) -> bool:
    return type(thing) in (list, tuple, dict) and len(thing) <= 64
