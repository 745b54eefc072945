"""Works out what the expressions in a function stand for, without running it.

It answers UNKNOWN whenever it is not sure, so that no correct program is refused.
"""

from __future__ import annotations

import ast
import builtins
import contextlib
import functools
import inspect
import linecache
from collections import ChainMap
from collections.abc import Mapping
from dataclasses import dataclass
from types import CodeType, FunctionType, ModuleType
from typing import Any

from antsim.compiler.source import find
from antsim.compiler.values import NotCompilable
from antsim.engine.slips.failure import UNKNOWN
from antsim.engine.slips.frames import is_kind, is_user_function
from antsim.engine.slips.outline import Outline

MOST_HOPS = 8  # from one variable to the next; without a limit, `a = b; b = a` would never end


@dataclass(frozen=True)
class InstanceOf:
    """Some object of a class. For `super()`, the search for a method skips the first class."""

    cls: type
    skipped: int = 0


@dataclass(frozen=True)
class Method:
    """A function that was looked up on an instance."""

    function: Any
    owner: InstanceOf


class Inference:
    def __init__(
        self, outline: Outline, names: Mapping[str, Any], parameters: Mapping[ast.arg, Any]
    ) -> None:
        self.outline, self.names, self.parameters = outline, names, parameters

    def value(self, node: ast.AST, hops: int = 0) -> Any:
        """A function, class, module, Method or InstanceOf, or else UNKNOWN."""
        if hops > MOST_HOPS:
            return UNKNOWN
        match node:
            case ast.Name():
                return self.variable(node, hops + 1)
            case ast.Attribute(owner, name):
                return member(self.value(owner, hops + 1), name)
            case ast.Constant(constant):
                return InstanceOf(type(constant))
            case ast.Call(ast.Name("super"), []):
                method = self.outline.scopes(node)[0]
                parameters = method.args.args if isinstance(method, ast.FunctionDef) else []
                own = self.parameters.get(parameters[0]) if parameters else None
                return InstanceOf(own.cls, 1) if isinstance(own, InstanceOf) else UNKNOWN
            case ast.Call():
                return self.found_by(node, ("nearest", "anyone", "spawn"), hops)
        return UNKNOWN

    def variable(self, name: ast.Name, hops: int) -> Any:
        bindings = self.outline.bindings(name)
        if not bindings or self.outline.is_global(bindings[0]):
            return abstracted(self.names.get(name.id, UNKNOWN))
        if len(bindings) > 1:
            return UNKNOWN
        [binding] = bindings
        parent = self.outline.parents[binding]
        if isinstance(binding, ast.arg):
            return self.parameters.get(binding) or self.tested_agent(binding, hops)
        if isinstance(parent, ast.For | ast.comprehension):
            return self.found_by(parent.iter, ("nearby", "agents"), hops)
        value = self.outline.assigned(binding)
        return self.value(value, hops) if value else UNKNOWN

    def found_by(self, call: ast.AST, methods: tuple[str, ...], hops: int = 0) -> Any:
        """One agent of the kind that a call such as `ant.nearest(Food)` asks for."""
        match call:
            case ast.Call(ast.Attribute(attr=name) as method, [first, *_]) if name in methods:
                kind = self.value(first, hops + 1)
                is_known = isinstance(self.value(method, hops + 1), Method)
                if is_known and is_kind(kind):
                    return InstanceOf(kind)
        return UNKNOWN

    def tested_agent(self, parameter: ast.arg, hops: int) -> Any:
        """What `other` stands for in `nearest(Food, where=lambda other: ...)`."""
        match list(self.outline.ancestors(parameter)):
            case [_, ast.Lambda(), ast.keyword("where"), call, *_]:
                return self.found_by(call, ("nearest",), hops)
        return UNKNOWN

    def callee(self, call: ast.Call) -> tuple[FunctionType, list[Any]] | None:
        """The function of the student's that a call runs, and its positional arguments."""
        function, first = self.value(call.func), []
        if isinstance(function, Method):
            function, first = function.function, [InstanceOf(function.owner.cls)]
        if not is_user_function(function):
            return None
        is_starred = any(isinstance(one, ast.Starred) for one in call.args)
        return function, first + ([] if is_starred else [self.value(one) for one in call.args])


def abstracted(value: Any) -> Any:
    """Data may change before the code runs, so only its type is kept."""
    if value is UNKNOWN or isinstance(value, type | ModuleType) or inspect.isroutine(value):
        return value
    return InstanceOf(type(value))


def member(owner: Any, name: str) -> Any:
    if isinstance(owner, ModuleType):
        return abstracted(vars(owner).get(name, UNKNOWN))
    if isinstance(owner, InstanceOf):
        for cls in owner.cls.__mro__[owner.skipped :]:
            if name in vars(cls):
                found = vars(cls)[name]
                is_function = isinstance(found, FunctionType | type(str.upper))
                return Method(found, owner) if is_function and found.__name__ == name else UNKNOWN
    return UNKNOWN


def inference_for(function: FunctionType, arguments: list[Any]) -> Inference | None:
    """None if the function's source is not available."""
    outline = outline_of(function.__code__, function.__code__.co_filename)
    if not outline:
        return None
    root: Any = outline.root
    parameters = dict(zip(root.args.posonlyargs + root.args.args, arguments, strict=False))
    names = ChainMap(closure_of(function), function.__globals__, vars(builtins))
    return Inference(outline, names, parameters)


def closure_of(function: FunctionType) -> dict[str, Any]:
    closure = dict.fromkeys(function.__code__.co_freevars, UNKNOWN)
    for name, cell in zip(list(closure), function.__closure__ or (), strict=True):
        with contextlib.suppress(ValueError):  # It has no value yet.
            closure[name] = cell.cell_contents
    return closure


@functools.lru_cache(maxsize=1024)
def outline_of(code: CodeType, filename: str) -> Outline | None:
    """Equal code may stand in two cells, so the filename is a part of the key."""
    try:
        return Outline(find(code, "".join(linecache.getlines(filename))))
    except NotCompilable:
        return None
