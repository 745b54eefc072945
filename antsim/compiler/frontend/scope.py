"""The names that one function can use while it is being translated."""

from __future__ import annotations

import inspect
import os
from typing import Any, Protocol

from antsim.compiler.assumptions import MISSING, Assumptions
from antsim.compiler.dynamic import Feedback
from antsim.compiler.library import built_ins, random_module
from antsim.compiler.values import (
    Instance,
    Known,
    NotCompilable,
    Type,
    Value,
    constant,
    convert,
    join,
    narrowed,
    provided,
    reuse,
)
from antsim.support.authors import PACKAGE

# Code in these folders may use raw memory, and its arithmetic is not checked.
TRUSTED_FOLDERS = (f"{PACKAGE}engine{os.sep}", f"{PACKAGE}compiler{os.sep}")
MOST_NESTING_LEVELS = 6  # `a = [a]` in a loop has no type


class Caller(Protocol):
    assumptions: Assumptions
    constants_read: list[tuple[Any, str]]
    has_budget: bool
    is_serial: bool
    after_call: Any
    feedback: dict[Feedback, frozenset[Any]]

    def mark_of(self, function: Any, line_number: int) -> int:
        """The number that stands for a line in native code."""

    def call(self, scope: Scope, callee: Any, args: list[Value], named: dict[str, Value]) -> Value:
        """Translate a function for these arguments, and give the code that calls it."""


def is_from_built_ins(function: Any) -> bool:
    return function.__globals__ is vars(built_ins) or function.__globals__ is vars(random_module)


def is_trusted(function: Any) -> bool:
    filename: str = function.__code__.co_filename
    return filename.startswith(TRUSTED_FOLDERS) and not is_from_built_ins(function)


def depth_of(kind: Type) -> int:
    return 1 if isinstance(kind, Instance) else 1 + max(map(depth_of, kind.inner), default=0)


class Scope:
    def __init__(self, program: Caller, function: Any, local_names: set[str], logged: bool):
        self.program = program
        self.function = function
        self.local_names = local_names
        self.logged = logged  # whether stores go into the undo log
        self.trusted = is_trusted(function)
        # What the engine's own code looks up never changes, so those assumptions are dropped.
        is_own = self.trusted or is_from_built_ins(function)
        self.assumptions = Assumptions() if is_own else program.assumptions
        self.types: dict[str, Type] = {}  # one type for each variable, and for "return"
        # A user's lines are marked, so that a bail can be blamed on one.
        self.marks_lines = not function.__code__.co_filename.startswith(PACKAGE)
        self.has_widened = False  # if not, one pass can be enough
        self.loops: dict[Any, int] = {}
        self.loop_variables: dict[str, str] = {}
        self.assigned: dict[str, Type] = {}  # the variables that every path to here has assigned
        self.maybe_unbound: set[str] = set()  # each gets a flag, which is tested when it is read
        self.walrus_targets: set[str] = set()  # these may change in the middle of a line
        self.changed_lists: set[str] = set()
        self.first_parameter = ""  # of a method, for `super()`

    def widen(self, name: str, kind: Type) -> Type:
        wider = join(self.types.get(name, kind), kind)
        if depth_of(wider) > MOST_NESTING_LEVELS:
            raise NotCompilable("this is nested too deeply")
        self.has_widened |= wider != self.types.get(name, wider)
        self.types[name] = wider
        return wider

    def variable(self, name: str) -> str:
        """The name in the translation. Loops have their own, so they can reuse one for any type."""
        return self.loop_variables.get(name, f"v_{name}")

    def read(self, name: str) -> Value:
        if name not in self.local_names:
            return found(self.look_up(name), name, self.trusted)
        if name not in self.assigned:
            self.maybe_unbound.add(name)
        variable = self.variable(name)
        if variable not in self.types:
            raise NotCompilable(f"`{name}` has no value yet")
        value = Value(variable, self.types[variable])
        if name in self.walrus_targets:  # a copy, which a later `:=` in this line leaves alone
            return provided(f"has_{name}", reuse(Value(f"({variable})", value.type))[0])
        if name not in self.assigned:
            return provided(f"has_{name}", value)
        return narrowed(value, self.assigned[name])

    def assignments(self, name: str, value: Value) -> list[tuple[str, str]]:
        """The assignments that set a variable and its flag, as pairs of a name and code."""
        variable = self.variable(name)
        code = convert(value, self.widen(variable, value.type)).code
        return [(variable, code), *[(f"has_{name}", "True")] * (name in self.maybe_unbound)]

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
        self.program.constants_read.append((owner, name))
        return found(self.assumptions.attribute(owner, name), name, self.trusted)


def found(thing: Any, name: str, trusted: bool) -> Value:
    if thing is MISSING:
        raise NotCompilable(f"`{name}` is not defined")
    value = constant(thing)
    if type(thing) is list and isinstance(value.type, Known) and not trusted:
        raise NotCompilable(f"the shared list `{name}` compiles only with 1 to 64 constant items")
    return value
