"""Translates a function, and all that it calls, for the types that it is given."""

import ast
import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import copy_context
from copy import copy
from inspect import Parameter
from types import FunctionType
from typing import Any, cast

from antsim.compiler.annotations import annotations_of, signature_of
from antsim.compiler.assumptions import Assumptions
from antsim.compiler.backend.units import Unit
from antsim.compiler.dynamic import Feedback
from antsim.compiler.frontend import names
from antsim.compiler.frontend.scope import Scope, is_from_built_ins, is_trusted
from antsim.compiler.frontend.statements import StatementWriter
from antsim.compiler.primitives import digest_of
from antsim.compiler.records import Record
from antsim.compiler.source import FunctionNode, syntax_of
from antsim.compiler.values import (
    BOOL,
    EXACT_NUMBERS,
    FLOAT,
    INT,
    NONE,
    NOTHING,
    Closure,
    ModeNeeded,
    NotCompilable,
    Struct,
    Table,
    Type,
    Value,
    blank,
    constant,
    convert,
    not_none,
    packed,
    temporary,
    unpacked,
)

Parameters = tuple[tuple[str, Type], ...]
NUMBER_TYPES: dict[Any, Type] = {bool: BOOL, int: INT, float: FLOAT}
INLINE_LINES = 16  # copying larger functions into their callers gains little and compiles slowly
CAPTURED = "captured variables"
EXTRA = "**"  # marks a keyword that goes into the dict of a `**` parameter

# Native functions are the same in every world, so they are translated once.
_native_function_units: dict[Any, Unit] = {}


class Program:
    """One translation. It holds for as long as its assumptions about globals do."""

    def __init__(self) -> None:
        self.start()

    def start(self) -> None:
        self.feedback: dict[Feedback, frozenset[Any]] = {}  # as it was when it was first used
        self.assumptions = Assumptions()
        self.constants_read: list[tuple[Any, str]] = []  # (owner, name), by the engine's code too
        self.units: dict[Any, Unit] = {}
        self.unfinished: list[Any] = []
        self.with_heap: set[str] = set()  # the units that make lists, or call one that does
        self.has_budget = False
        self.is_serial = False  # whether the order of the calls shows, as it does with `random`
        self.after_call: Any = None  # an engine function that gets the heap when a call has ended
        self.lines: dict[int, tuple[str, int]] = {}  # the file and the line of each mark

    def finished(self) -> "Program":
        """A copy without what only translating needs."""
        other = copy(self)
        other.units, other.constants_read, other.assumptions = {}, [], self.assumptions.copy()
        return other

    def mark_of(self, function: Any, line_number: int) -> int:
        """It stays the same if the function is moved, so that its code is found in the cache."""
        code = function.__code__
        mark = digest_of(f"{code.co_qualname} {line_number - code.co_firstlineno}")
        where = code.co_filename, line_number
        while self.lines.setdefault(mark, where) != where:
            mark += 1
        return mark

    def call(self, scope: Scope, callee: Any, args: list[Value], named: dict[str, Value]) -> Value:
        if isinstance(callee, Closure):
            values = inner_arguments(callee, args, named)
        elif not named and (translate := getattr(callee, "translated_by", None)):
            return cast(Value, translate(scope, *args))
        else:
            callee = self.definition(callee)
            values = self.arguments(callee, args, named)
        parameters = tuple((name, value.type) for name, value in values.items())
        unit = self.unit_for(callee, parameters, scope.logged)
        codes = [value.code for value in values.values()]

        def call_with(*heap: str) -> Value:
            return Value(f"{unit.name}(meter, {', '.join([*codes, *heap])})", unit.result)

        if unit.name not in self.with_heap:
            return call_with()
        if not all(is_trusted(getattr(one, "owner", one)) for one in self.unfinished):
            return call_with("heap")
        if not self.after_call:  # each call that the engine's loop makes gets a fresh heap
            return call_with("new_heap(meter)")
        heap = temporary()
        result = call_with(f"({heap} := new_heap(meter))")
        ending = self.call(scope, self.after_call, [Value(heap, INT)], {})
        return Value(f"({result.code}, {ending.code})[0]", result.type)

    def definition(self, function: Any) -> FunctionType:
        if not isinstance(function, FunctionType):
            raise NotCompilable("this call needs plain Python")
        if reason := vars(function).get("needs_python"):
            raise NotCompilable(reason)
        if is_trusted(function):
            substitute: FunctionType = vars(function).get("compiled_as", function)
            return substitute
        if not is_from_built_ins(function):
            # Reloading a module replaces these.
            for name in "__code__", "__defaults__", "__kwdefaults__":
                self.assumptions.attribute(function, name)
        return function

    def arguments(
        self, function: Any, args: list[Value], named: dict[str, Value]
    ) -> dict[str, Value]:
        """The value of each parameter, in the order in which Python computes them."""
        signature = signature_of(function, follow_wrapped=False)
        kinds = {parameter.kind for parameter in signature.parameters.values()}
        takes_dict = Parameter.VAR_KEYWORD in kinds and not is_trusted(function)
        if Parameter.VAR_POSITIONAL in kinds or takes_dict:
            raise NotCompilable(f"`{function.__name__}` takes `*` arguments")
        try:
            signature.bind(*args, **named)
        except TypeError as error:
            raise NotCompilable(f"`{function.__name__}`: {error}") from None
        own = {name: p for name, p in signature.parameters.items() if p.kind != p.VAR_KEYWORD}
        values = dict(zip(own, args, strict=False))
        values |= {name if name in own else EXTRA + name: one for name, one in named.items()}
        for name, parameter in own.items():
            if name not in values:
                if isinstance(parameter.default, list | dict):
                    raise NotCompilable(f"the default of `{name}` can change")
                values[name] = constant(parameter.default)
            if is_trusted(function):
                values[name] = as_declared(values[name], parameter.annotation)
        return values

    def translate(self, function: Any, parameters: Parameters, logged: bool) -> Unit:
        return copy_context().run(self.translate_until_settled, function, parameters, logged)

    def translate_until_settled(self, function: Any, parameters: Parameters, logged: bool) -> Unit:
        """Code that uses dynamic attributes is translated until their types no longer widen."""
        while True:
            mode = EXACT_NUMBERS
            try:
                unit = self.unit_for(function, parameters, logged)
                if self.is_settled(EXACT_NUMBERS.get()):
                    return unit
            except ModeNeeded as needed:
                [mode] = needed.args
            except NotCompilable:
                if self.is_settled(EXACT_NUMBERS.get()):
                    raise
            self.start()
            mode.set(True)

    def is_settled(self, is_exact: bool) -> bool:
        for feedback, tags in self.feedback.items():
            if not is_exact or self.assumptions.attribute(feedback, "tags") is not tags:
                return False
        return True

    def unit_for(self, callee: Any, parameters: Parameters, logged: bool) -> Unit:
        logged = logged and not getattr(callee, "unlogged", False)
        is_native = getattr(callee, "is_native_function", False)
        is_exact = EXACT_NUMBERS.get() and not is_native
        key = (callee, parameters, logged, is_exact)
        units = _native_function_units if is_native else self.units
        if key not in units:
            # `nearest` may come up again inside its own `where`, but with another lambda.
            if callee in self.unfinished and (
                isinstance(callee, Closure) or not (is_trusted(callee) or is_from_built_ins(callee))
            ):
                raise NotCompilable("a function that calls itself needs plain Python")
            self.unfinished.append(callee)
            try:
                with exact_numbers(is_exact):
                    units[key] = translate_function(self, callee, parameters, logged)
            finally:
                self.unfinished.pop()
        return units[key]


@contextmanager
def exact_numbers(is_exact: bool) -> Iterator[None]:
    token = EXACT_NUMBERS.set(is_exact)
    try:
        yield
    finally:
        EXACT_NUMBERS.reset(token)


def inner_arguments(
    callee: Closure, args: list[Value], named: dict[str, Value]
) -> dict[str, Value]:
    declared = callee.node.args
    own = [CAPTURED, *(parameter.arg for parameter in declared.args)]
    values = dict(zip(own, args, strict=False)) | named
    is_plain = len(names.parameters_of(callee.node)) == len(declared.args)
    fits = len(values) == len(args) + len(named)
    for name, default in zip(reversed(own), reversed(declared.defaults), strict=False):
        if isinstance(default, ast.Constant):
            values.setdefault(name, constant(default.value))
        else:
            is_plain = False
    if not (is_plain and fits and values.keys() == set(own)):
        raise NotCompilable("this call of an inner function needs plain Python")
    return values


def declared_type(annotation: Any) -> Type | None:
    if isinstance(annotation, type) and issubclass(annotation, Record):
        return Struct(annotation)
    return NUMBER_TYPES.get(annotation)


def declared_parameters(function: Any) -> Parameters:
    """For a function whose parameters are all annotated as records, ints or floats."""
    hints = annotations_of(function)
    return tuple((name, declared_type(hints[name]) or NONE) for name in hints if name != "return")


def as_declared(value: Value, annotation: Any) -> Value:
    """Engine functions take the types that they declare, so each compiles only once."""
    wanted, value = declared_type(annotation), not_none(value)
    if isinstance(wanted, Struct) and isinstance(value.type, Struct):
        if issubclass(value.type.cls, wanted.cls):
            return Value(value.code, wanted)
    elif wanted is None:
        return value
    assert wanted
    return convert(value, wanted)


def translate_function(program: Program, callee: Any, parameters: Parameters, logged: bool) -> Unit:
    function = callee.owner if isinstance(callee, Closure) else callee
    node = callee.node if isinstance(callee, Closure) else syntax_of(function)
    scope = Scope(program, function, names.locals_of(node), logged)
    if not scope.trusted and (mangled := names.mangled_in(node)):
        raise NotCompilable(f"`{mangled[0]}` needs plain Python; a single underscore compiles")
    scope.walrus_targets, scope.changed_lists = (
        names.walrus_targets_in(node),
        names.changed_lists_in(node),
    )
    scope.maybe_unbound |= scope.walrus_targets
    if isinstance(callee, Closure):
        scope.local_names |= set(callee.names)
        scope.marks_lines = False  # the line that calls it is blamed
    elif node.args.args:
        scope.first_parameter = node.args.args[0].arg
    while True:  # until no type widens any more
        before = dict(scope.types), set(scope.maybe_unbound)
        writer = write_function(scope, node, parameters)
        is_simple = not (scope.has_widened or scope.maybe_unbound or writer.problem)
        if is_simple or (scope.types, scope.maybe_unbound) == before:
            break
    if writer.problem:
        raise writer.problem
    types, lines = [kind for _, kind in parameters], writer.lines
    if needs_heap := any(re.search(r"\bheap\b", line) for line in lines):
        types, lines = [*types, INT], [f"    heap = a{len(types)}", *lines]
    is_small = scope.trusted or sum("mark_line" not in x for x in writer.lines) <= INLINE_LINES
    inline = is_small and not getattr(function, "out_of_line", False)
    if scope.trusted and not inline:
        lines.insert(0, "    never_inline(meter)")
    result = scope.types.get("return", NOTHING)  # or else it always raises
    unit = Unit.of(function.__name__, types, lines, result, inline)
    if needs_heap:
        program.with_heap.add(unit.name)
    return unit


def write_function(scope: Scope, node: FunctionNode, parameters: Parameters) -> StatementWriter:
    writer = StatementWriter(scope)
    scope.assigned, extras = {}, {}
    if scope.marks_lines:
        writer.write("callers_line = mark_line(meter, 0)")
    for name in sorted(scope.maybe_unbound):
        if kind := scope.types.get(variable := scope.variable(name)):
            writer.write(f"{variable} = {blank(kind).code}")
            writer.write(f"has_{name} = False")
    for index, (name, kind) in enumerate(parameters):
        if name == CAPTURED:
            assert isinstance(kind, Closure)
            captured = unpacked(Value(f"a{index}", kind))
            for variable, value in zip(kind.names, captured, strict=False):
                writer.set_variable(variable, value)
        elif name.startswith(EXTRA):
            extras[constant(name.removeprefix(EXTRA))] = Value(f"a{index}", kind)
        else:
            writer.set_variable(name, Value(f"a{index}", kind))
    if node.args.kwarg:
        held = [*extras.values(), constant(0)]  # never empty
        writer.set_variable(node.args.kwarg.arg, packed(Table, held, tuple(extras)))
    if isinstance(node, ast.Lambda):
        writer.statement(ast.copy_location(ast.Return(node.body), node.body))
    else:
        writer.block([*node.body, ast.copy_location(ast.Return(None), node)])
    return writer
