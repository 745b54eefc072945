"""Finds the student's code in tracebacks, and raises errors at its lines."""

import ast
import sys
from types import FunctionType, TracebackType
from typing import Any, NoReturn, TypeGuard

from antsim.engine.agent import Agent
from antsim.support.authors import author, is_built_in


def is_user_function(function: Any) -> TypeGuard[FunctionType]:
    """Whether it is a function of the student's, or of a check that may call one."""
    return isinstance(function, FunctionType) and (
        author(function.__code__.co_filename, function.__globals__) in ("student", "check")
    )


def methods_of(cls: type) -> list[FunctionType]:
    own = [base for base in cls.__mro__[:-1] if not is_built_in(base)]
    functions = [function_of(member) for base in own for member in vars(base).values()]
    return [function for function in functions if is_user_function(function)]


def function_of(member: Any) -> Any:
    """A request keeps its function as `rule`, and a property as `fget`."""
    if isinstance(member, FunctionType):
        return vars(member).get("rule", member)
    return member.fget if isinstance(member, property) else None


def entries_of(entry: TracebackType | None) -> list[TracebackType]:
    """The entries of a traceback, outermost first."""
    entries = []
    while entry:
        entries.append(entry)
        entry = entry.tb_next
    return entries


def raise_at(error: Exception, node: ast.AST, filename: str, name: str) -> NoReturn:
    """Raise an error as if a line of the student's had, so that every traceback shows that line."""
    cause = ast.Constant(None)
    statement = ast.copy_location(ast.Raise(ast.Name("error", ast.Load()), cause), node)
    if statement.end_lineno != statement.lineno:  # Of a whole `def`, show only the first line.
        statement.end_lineno, statement.end_col_offset = statement.lineno, statement.col_offset
    module = ast.fix_missing_locations(ast.Module([statement], []))
    exec(compile(module, filename, "exec").replace(co_name=name), {"error": error})
    raise error


def public_names() -> dict[str, Any]:
    """What `from antsim import *` gives. The engine lies below that, so it cannot import it."""
    antsim = sys.modules["antsim"]
    return {name: getattr(antsim, name) for name in antsim.__all__}


def is_kind(value: Any) -> TypeGuard[type[Agent]]:
    return isinstance(value, type) and issubclass(value, Agent)
