"""Reads the student's source for slips that would raise no error."""

import ast
import builtins
import contextlib
import functools
import linecache
import re
from collections import ChainMap
from collections.abc import Iterator, Mapping
from operator import attrgetter
from types import FunctionType
from typing import Any, NoReturn

from antsim.compiler.annotations import signature_of
from antsim.engine.slips import likely, sure
from antsim.engine.slips.frames import is_user_function, methods_of, public_names, raise_at
from antsim.engine.slips.inference import Inference, InstanceOf, closure_of, inference_for
from antsim.engine.slips.outline import Outline, names_bound_by, outline_of_text, returned_by
from antsim.engine.slips.sure import Slip
from antsim.support.authors import author

MUST_RETURN = ("measures", "fields", "behaviours")
HOOKS = (*MUST_RETURN, "setup", "update", "finished")


def check_methods(cls: type) -> None:
    """Refuse a class of agents or of worlds that has a sure slip in a method."""
    seen: set[Any] = set()
    for function in methods_of(cls):
        if function.__name__ in HOOKS and not signature_of(function).parameters:
            with located_in(function):
                raise TypeError(f"A method needs `self`: write `def {function.__name__}(self):`.")
        check_function(function, [InstanceOf(cls)], seen)


def check_behaviour(function: Any, kind: type) -> None:
    if is_user_function(function):
        check_function(function, [InstanceOf(kind)], set())


def check_world(cls: type) -> None:
    """Also refuse a world whose `measures` or the like has no `return`."""
    check_methods(cls)
    for name in MUST_RETURN:
        function = getattr(cls, name)
        if is_user_function(function) and (code := inference_for(function, [])):
            root = code.outline.root
            is_raising = any(isinstance(node, ast.Raise) for node in code.outline.nodes)
            if not (is_raising or returned_by(root)):
                advice = f"`{name}` must hand its dict back: end it with `return`."
                refuse(function, Slip(root, advice))


def check_function(function: FunctionType, arguments: list[Any], seen: set[Any]) -> None:
    """Check a function, and the student's other functions that it calls."""
    key = function, *(one for one in arguments if isinstance(one, InstanceOf))
    if key in seen:
        return
    seen.add(key)
    code = inference_for(function, arguments)
    if not code:
        for answer in wrapped_answers(function):
            check_function(answer, arguments, seen)
        return
    for slip in detected(code, candidates(code.outline), sure.DETECTORS):
        refuse(function, slip)
    for call in code.outline.nodes:
        if isinstance(call, ast.Call) and (callee := code.callee(call)):
            check_function(*callee, seen)
            is_statement = isinstance(code.outline.parents[call], ast.Expr)
            if not is_statement and sure.needs_result(code, call):
                check_result(*callee)


def check_result(helper: FunctionType, arguments: list[Any]) -> None:
    code = inference_for(helper, arguments)
    if code and (slip := sure.returned_without_brackets(code)):
        refuse(helper, slip)


def wrapped_answers(function: FunctionType) -> list[FunctionType]:
    """The student's functions that a check's behaviour wraps. The check itself has no source."""
    is_check = author(function.__code__.co_filename, function.__globals__) == "check"
    return list(filter(is_user_function, closure_of(function).values())) if is_check else []


def detected(code: Inference, nodes: list[Any], detectors: sure.Detectors) -> Iterator[Slip]:
    for node in nodes:
        for detect in detectors.get(type(node), ()):
            if found := detect(code, node):
                yield found if isinstance(found, Slip) else Slip(node, found)


@functools.lru_cache(maxsize=1024)
def candidates(outline: Outline) -> list[ast.AST]:
    """The nodes that sure.py must look at. Names that are called or assigned are skipped."""

    def is_plain(node: ast.AST) -> bool:
        parent = outline.parents.get(node)
        is_stored = isinstance(getattr(node, "ctx", None), ast.Store)
        return is_stored or isinstance(parent, ast.Attribute) or getattr(parent, "func", 0) is node

    nodes = [node for node in outline.nodes if type(node) in sure.DETECTORS and not is_plain(node)]
    return sorted((node for node in nodes if not is_tried(outline, node)), key=attrgetter("lineno"))


def is_tried(outline: Outline, node: ast.AST) -> bool:
    """Under `try`, a statement may be there only to see whether it fails."""
    return any(isinstance(one, ast.Try) for one in outline.ancestors(node))


def refuse(function: FunctionType, slip: Slip) -> NoReturn:
    raise_at(TypeError(str(slip)), slip.node, function.__code__.co_filename, function.__name__)


@contextlib.contextmanager
def located_in(definition: Any) -> Iterator[None]:
    """Give an error about a class or function the line of the member that its message quotes."""
    try:
        yield
    except (TypeError, ValueError) as error:
        functions = methods_of(definition) if isinstance(definition, type) else [definition]
        for function in filter(is_user_function, functions[:1]):
            filename, line = function.__code__.co_filename, function.__code__.co_firstlineno
            for node in outline_of_text("".join(linecache.getlines(filename))).nodes:
                is_around = node.lineno <= line <= node.end_lineno
                if is_around and definition.__name__ in names_bound_by(node):
                    # `contextmanager` would give the same error its old traceback back.
                    again, member = type(error)(*error.args), quoted_member(node, str(error))
                    raise_at(again, member, filename, definition.__name__)
        raise


def quoted_member(definition: Any, message: str) -> ast.AST:
    members: dict[str, ast.AST] = {}
    for statement in definition.body if isinstance(definition, ast.ClassDef) else ():
        for node in statement, *ast.iter_child_nodes(statement):
            members |= dict.fromkeys(names_bound_by(node), statement)
    quoted = re.findall(r"`(?:\w+\.)?(\w+)`", message)
    return next((members[name] for name in quoted if name in members), definition)


def slips_in_cell(source: str, names: dict[str, Any]) -> list[Slip]:
    """The sure and the likely slips in a cell that has just run, at most one in each line."""
    outline = outline_of_text(source)
    parameters = {
        node: guess_from_name(outline, node, names)
        for node in outline.nodes
        if isinstance(node, ast.arg)
    }
    code = Inference(outline, ChainMap(names, vars(builtins)), parameters)
    nodes = [node for node in outline.nodes if not is_tried(outline, node)]
    slips = [*detected(code, candidates(outline), sure.DETECTORS)]
    slips += detected(code, nodes, likely.DETECTORS)
    by_line = {slip.node.lineno: slip for slip in reversed(slips)}
    return [by_line[line] for line in sorted(by_line)]


def guess_from_name(
    outline: Outline, parameter: ast.arg, names: Mapping[str, Any]
) -> InstanceOf | None:
    """Nobody has called the function yet, so a parameter's name must tell what it is for."""
    cls = public_names().get(parameter.arg.title())
    match list(outline.ancestors(parameter)):
        case [_, ast.FunctionDef(), ast.ClassDef(name), *_] if parameter.arg == "self":
            cls = names.get(name)
        case [_, ast.Lambda(), *_]:
            return None
    return InstanceOf(cls) if isinstance(cls, type) else None
