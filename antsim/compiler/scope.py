"""The names that one function can use while it is being translated."""

from __future__ import annotations

import inspect
from typing import Any, Protocol

from antsim.compiler.assumptions import MISSING, Assumptions
from antsim.compiler.values import NotCompilable, Type, Value, constant, join

# This code is checked by its tests. It may use raw memory, and its arithmetic is not checked.
TRUSTED_MODULES = ("antsim.engine.", "antsim.compiler.")


class Caller(Protocol):
    assumptions: Assumptions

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
        # What the engine's own code looks up never changes, so those notes are thrown away.
        self.assumptions = Assumptions() if self.trusted else program.assumptions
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
        return found(self.look_up(name), name)

    def look_up(self, name: str) -> Any:
        function = self.function
        if name in function.__code__.co_freevars:
            cell = function.__closure__[function.__code__.co_freevars.index(name)]
            try:
                return self.assumptions.attribute(cell, "cell_contents")
            except ValueError:  # it has no value yet
                return MISSING
        thing = self.assumptions.entry(function.__globals__, name)
        return function.__builtins__.get(name, MISSING) if thing is MISSING else thing

    def attribute(self, owner: Any, name: str) -> Value:
        """A constant of a module or class."""
        if not (self.trusted or inspect.ismodule(owner) or inspect.isclass(owner)):
            raise NotCompilable(f"`.{name}` of a `{type(owner).__name__}` needs plain Python")
        return found(self.assumptions.attribute(owner, name), name)


def found(thing: Any, name: str) -> Value:
    if thing is MISSING:
        raise NotCompilable(f"`{name}` is not defined")
    return constant(thing)
