"""Tells an edit of a behaviour from an edit of its world, where both are in one cell."""

import ast
import inspect
from collections.abc import Collection, Mapping
from typing import Any, Self

from antsim.debugging.purity import PLAIN
from antsim.engine.storage.proxies import Proxy

DEFINITIONS = ast.FunctionDef, ast.ClassDef


class CellCode:
    """A cell that has shown a world. `behaviours` names the code that hot reload can replace.

    Its `setup` is all that makes the world: the statements that do something, the definitions
    that those lead to, and the values of the variables that they mention.
    """

    def __init__(self, source: str, behaviours: Collection[str], variables: Mapping[str, Any]):
        tree = ast.parse(source)
        body = [one for one in tree.body if not isinstance(one, ast.Import | ast.ImportFrom)]
        needed = [one for one in body if not defined_by(one)]
        names: set[str] = set()
        for statement in needed:  # this list grows
            mentioned = {one.id for one in ast.walk(statement) if isinstance(one, ast.Name)}
            new = mentioned - names - set(behaviours)
            names |= new
            needed += [one for one in body if defined_by(one) & new]
        own = {name for one in body for name in defined_by(one)}
        values = {name: comparable(variables.get(name)) for name in names - own}
        self.whole = ast.dump(tree)
        self.setup = [ast.dump(one) for one in body if one in needed], values

    def only_edits_behaviour_of(self, earlier: Self) -> bool:
        return self.whole != earlier.whole and self.setup == earlier.setup


def defined_by(statement: ast.stmt) -> set[str]:
    """The names of a statement that only defines a function, a class or a constant."""
    if isinstance(statement, DEFINITIONS):
        return {statement.name}
    parts = list(ast.walk(statement))
    stored = [one for one in parts if isinstance(getattr(one, "ctx", None), ast.Store)]
    names = [one.id for one in stored if isinstance(one, ast.Name)]
    is_simple = not any(isinstance(one, ast.Call | ast.Attribute | ast.Subscript) for one in parts)
    return set(names) if isinstance(statement, ast.Assign | ast.AnnAssign) and is_simple else set()


def comparable(value: Any) -> object:
    if isinstance(value, Proxy):
        return object()  # it belongs to one world, so no other can take that world's place
    if isinstance(value, dict):
        value = list(value.items())
    if isinstance(value, list | tuple):
        return list(map(comparable, value))
    is_code = inspect.isfunction(value) or inspect.isclass(value)
    return value if is_code or isinstance(value, PLAIN) else type(value).__name__
