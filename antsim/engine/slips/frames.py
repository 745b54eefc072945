"""Tells the student's code from antsim's and from that of libraries."""

import ast
import site
import sysconfig
from collections.abc import Mapping
from pathlib import Path
from types import FrameType, FunctionType, TracebackType
from typing import Any, NoReturn, TypeGuard

from antsim.compiler.statements import PACKAGE

LIBRARIES = (
    "<frozen",
    *(str(Path(folder, "_"))[:-1] for folder in site.getsitepackages()),
    *(
        str(Path(folder, "_"))[:-1]
        for folder in (sysconfig.get_path("stdlib"), site.USER_SITE)
        if folder
    ),
)


def author(filename: str, names: Mapping[str, Any]) -> str:
    """Who wrote the code with this file and these globals: antsim, library, check or student."""
    if filename.startswith(PACKAGE) or filename.endswith("contextlib.py"):
        return "antsim"
    if filename.startswith(LIBRARIES) or filename.endswith((".pyx", ".pxi", ".pxd")):
        return "library"
    return "check" if "_is_check" in names else "student"


def author_of(frame: FrameType) -> str:
    return author(frame.f_code.co_filename, frame.f_globals)


def is_in_notebook(function: Any) -> TypeGuard[FunctionType]:
    """Whether it is a function of the student's, or of a check that may call one."""
    return isinstance(function, FunctionType) and (
        author(function.__code__.co_filename, function.__globals__) in ("student", "check")
    )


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
