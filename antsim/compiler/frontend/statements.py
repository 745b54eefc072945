"""Translates the statements of one function into lines for Numba."""

import ast
import linecache
import math
import random
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import reduce

from antsim.compiler.frontend import calls, closures, containers, instances, names, record_access
from antsim.compiler.frontend.expressions import (
    Computed,
    condition,
    expression,
    iterable,
    operation,
)
from antsim.compiler.frontend.scope import Scope, is_from_built_ins
from antsim.compiler.library import sequences
from antsim.compiler.values import (
    BOOL,
    INT,
    Instance,
    IteratorType,
    Known,
    NotCompilable,
    Pointer,
    Struct,
    Type,
    Value,
    constant,
    convert,
    join,
    negate,
    not_none,
    parts,
    temporary,
    truth,
    unpacked,
)
from antsim.support.authors import PACKAGE

Assigned = dict[str, Type]

MODULES = {"math": math, "random": random}  # those that a function may import


def common(paths: list[Assigned]) -> Assigned:
    """The variables that have a value on each of several paths."""
    shared = (name for name in paths[0] if all(name in path for path in paths))
    return {name: reduce(join, (path[name] for path in paths)) for name in shared}


def test_for(subject: ast.expr, pattern: ast.pattern) -> ast.expr:
    """A `case` as the test of an `if`."""
    match pattern:
        case ast.MatchValue(value):
            return ast.Compare(subject, [ast.Eq()], [value])
        case ast.MatchSingleton(single):
            return ast.Compare(subject, [ast.Is()], [ast.Constant(single)])
        case ast.MatchOr(patterns):
            return ast.BoolOp(ast.Or(), [test_for(subject, one) for one in patterns])
        case ast.MatchAs(None, None):
            return ast.Constant(True)
    raise NotCompilable(f"`case {ast.unparse(pattern)}` needs plain Python")


class StatementWriter:
    """One pass over a function. Its methods say whether the code after a statement is reached."""

    def __init__(self, scope: Scope) -> None:
        self.scope = scope
        self.lines: list[str] = []
        self.depth = 1
        self.at_breaks: list[Assigned] = []  # what is assigned at each `break` of this loop
        self.broke = ""  # the flag that a `break` sets, if this loop has an `else`
        self.conditions = 0  # how many `if`s this line is in
        self.problem: NotCompilable | None = None

    def write(self, line: str) -> None:
        self.lines.append("    " * self.depth + line)

    @contextmanager
    def indented(self, header: str) -> Iterator[None]:
        self.write(header)
        self.depth += 1
        self.write("pass")
        try:
            yield
        finally:
            self.depth -= 1

    def block(self, nodes: list[ast.stmt]) -> bool:
        return all(self.statement(node) for node in nodes)

    def statement(self, node: ast.stmt) -> bool:
        if self.scope.marks_lines:
            mark = self.scope.program.mark_of(self.scope.function, node.lineno)
            self.write(f"mark_line(meter, {mark})")
        try:
            translate = getattr(self, f"on_{type(node).__name__.lower()}", None)
            if translate is None:
                word = ast.unparse(node).split()[0].rstrip(":")
                raise NotCompilable(f"`{word}` needs plain Python")
            return translate(node) is not False
        except NotCompilable as problem:
            # Carry on: a later line may widen a type, and then the next pass succeeds.
            self.problem = self.problem or self.locate(problem, node)
            return True

    def locate(self, problem: NotCompilable, node: ast.stmt) -> NotCompilable:
        """Blame the innermost line that the student wrote."""
        if not self.scope.trusted and (
            not problem.filename or problem.filename.startswith(PACKAGE)
        ):
            problem.filename = self.scope.function.__code__.co_filename
            problem.line_number = node.lineno
            problem.line = linecache.getline(problem.filename, node.lineno).strip()
        return problem

    def keep(self, value: Value) -> Value:
        """Compute a value now, and give its name."""
        if value.literal is not None:
            return value
        name = temporary()
        self.write(f"{name} = {value.code}")
        return Value(name, value.type)

    def once(self, node: ast.expr) -> Computed:
        """Compute a part now, for syntax that is translated more than once."""
        return Computed(self.keep(expression(self.scope, node)), node)

    def set_variable(self, name: str, value: Value) -> None:
        for variable, code in self.scope.assignments(name, value):
            self.write(f"{variable} = {code}")
        self.scope.assigned[name] = value.type

    def set_field(self, owner: Value, name: str, value: Value) -> None:
        kind = (owner := not_none(owner)).type
        if isinstance(kind, Instance):
            self.write(instances.write(self.scope, self.keep(owner), kind, name, value).code)
        elif isinstance(kind, Struct):
            self.write(record_access.write_field(self.scope, owner, kind.cls, name, value))
        else:
            raise NotCompilable(f"changing {kind.label} needs plain Python")

    def assign(self, target: ast.expr, value: Value) -> None:
        closures.check_can_be_kept(value.type)
        if isinstance(target, ast.Name):
            self.set_variable(target.id, value)
        elif isinstance(target, ast.Attribute):
            kept = self.keep(value)  # Python computes the right-hand side first
            self.set_field(expression(self.scope, target.value), target.attr, kept)
        elif isinstance(target, ast.Tuple | ast.List):
            items = self.keep(sequences.exactly(len(target.elts), self.keep(value)))
            for inner, item in zip(target.elts, parts(items), strict=True):
                self.assign(inner, item)
        elif isinstance(target, ast.Subscript):
            self.set_element(target, value)
        else:
            raise NotCompilable("this assignment needs plain Python")

    def set_element(self, target: ast.Subscript, value: Value) -> None:
        array = expression(self.scope, target.value)
        if isinstance(array.type, Pointer):
            ctype, offset = record_access.element(array.type, expression(self.scope, target.slice))
            self.write(record_access.store(self.scope, ctype, array.code, offset, value))
        else:
            containers.set_item(self, target, self.keep(value))

    def on_assign(self, node: ast.Assign) -> None:
        match node.targets, node.value:
            case [target], value:
                self.bind(target, value)
            case targets, value:
                kept = self.keep(expression(self.scope, value))
                for target in targets:
                    self.assign(target, kept)

    def on_annassign(self, node: ast.AnnAssign) -> None:
        if node.value:
            self.bind(node.target, node.value)

    def bind(self, target: ast.expr, node: ast.expr) -> None:
        match target, node:
            case ast.Name(name), ast.Lambda() as function:
                self.set_variable(name, closures.defined(self.scope, function))
            case ast.Tuple(targets), ast.Tuple(items) if len(targets) == len(items) and any(
                isinstance(item, containers.DISPLAYS) for item in items
            ):
                pairs = zip(targets, items, strict=True)
                values = [self.keep(containers.to_assign(self.scope, *pair)) for pair in pairs]
                for inner, value in zip(targets, values, strict=True):
                    self.assign(inner, value)
            case _:
                self.assign(target, containers.to_assign(self.scope, target, node))

    def on_augassign(self, node: ast.AugAssign) -> None:
        scope, target = self.scope, node.target
        if isinstance(target, ast.Attribute):
            target = ast.Attribute(self.once(target.value), target.attr, ast.Store())
        if isinstance(target, ast.Subscript) and not scope.trusted:
            target = ast.Subscript(self.once(target.value), self.once(target.slice), ast.Store())
        old = expression(scope, target)
        if isinstance(node.op, ast.Add) and sequences.is_changing(not_none(old), list):
            self.assign(target, containers.extend(self, target, node.value))
        else:
            change = expression(scope, node.value)
            self.assign(target, operation(scope, node.op, old, change))

    def on_delete(self, node: ast.Delete) -> None:
        for target in node.targets:
            self.write(containers.deletion(self.scope, target).code)

    def on_expr(self, node: ast.Expr) -> None:
        scope = self.scope
        match node.value:
            case ast.Constant():
                pass  # a docstring
            case ast.Call(ast.Name("setattr"), arguments) if self.scope.trusted:
                owner, name, value = (expression(self.scope, item) for item in arguments)
                self.set_field(owner, name.literal, value)
            case ast.Call(ast.Name("print"), args, named) if scope.read("print").type == Known(
                print
            ):
                if not self.conditions or scope.program.has_budget:
                    raise NotCompilable("`print` needs plain Python")
                for item in [*args, *(one.value for one in named)]:  # as harmless as compiled code
                    expression(scope, item)
                scope.program.is_serial = True
                self.write("require(False)")  # plain Python plays the few turns that get here
            case ast.Call(ast.Attribute(owner, name), args, []) if containers.adds(
                scope, owner, name, args
            ):
                containers.ADDING[name].write(self, owner, *args)
            case _:
                self.write(expression(scope, node.value).code)

    def on_try(self, node: ast.Try) -> bool:
        """Any error is a bail, so only plain Python gets to the handlers."""
        if node.finalbody or self.scope.program.has_budget:
            raise NotCompilable("this `try` needs plain Python")
        never: list[ast.stmt] = []  # they must be as harmless as any compiled code
        for handler in node.handlers:
            choice = ast.If(Computed(Value("True", BOOL)), handler.body, never)
            never = [ast.copy_location(choice, handler)]
        return self.branch(Value("True", BOOL), [*node.body, *node.orelse], never)

    def on_functiondef(self, node: ast.FunctionDef) -> None:
        self.set_variable(node.name, closures.defined(self.scope, node))

    def on_import(self, node: ast.Import) -> None:
        for alias in node.names:
            if alias.name not in MODULES:
                raise NotCompilable(f"importing `{alias.name}` needs plain Python")
            self.set_variable(alias.asname or alias.name, constant(MODULES[alias.name]))

    def on_global(self, node: ast.Global) -> None:
        if self.scope.local_names & set(node.names):
            raise NotCompilable("changing a global needs plain Python; an attribute compiles")

    def on_if(self, node: ast.If) -> bool:
        try:
            test = condition(self.scope, node.test)
        except NotCompilable as problem:  # the body may assign what the test reads
            self.problem, test = self.problem or self.locate(problem, node), Value("True", BOOL)
        self.conditions += 1
        is_reached = self.branch(test, node.body, node.orelse)
        self.conditions -= 1
        return is_reached

    def branch(self, test: Value, yes: list[ast.stmt], no: list[ast.stmt]) -> bool:
        if test.literal is not None:
            return self.block(yes if test.literal else no)
        scope = self.scope
        before, outcomes = scope.assigned, []
        for header, body in (f"if {test.code}:", yes), ("else:", no):
            scope.assigned = dict(before)
            with self.indented(header):
                if self.block(body):
                    outcomes.append(scope.assigned)
        scope.assigned = common(outcomes) if outcomes else before
        return bool(outcomes)

    def on_match(self, node: ast.Match) -> bool:
        subject = self.once(node.subject)
        rest: list[ast.stmt] = []
        for case in reversed(node.cases):
            tests = [test_for(subject, case.pattern), *filter(None, [case.guard])]
            choice = ast.If(ast.BoolOp(ast.And(), tests), case.body, rest)
            rest = [ast.copy_location(choice, case.pattern)]
        return self.block(rest)

    def before_loop(self, node: ast.For | ast.While) -> None:
        """What a loop assigns may have any of its types when a round starts."""
        scope = self.scope
        if is_from_built_ins(scope.function) and scope.program.has_budget:
            raise NotCompilable("the budget cannot count the loop in this; write it with `for`")
        for name in names.bound_in(node) & scope.assigned.keys():
            scope.assigned[name] = scope.types[scope.variable(name)]

    def loop(
        self, header: str, node: ast.For | ast.While, item: Callable[[], Value] | None = None
    ) -> tuple[list[Assigned], Value]:
        """Write a loop. Give what is assigned at each `break`, and the test for its `else`."""
        before, outer = dict(self.scope.assigned), (self.at_breaks, self.broke)
        self.at_breaks, self.broke = [], temporary() if node.orelse else ""
        if self.broke:
            self.write(f"{self.broke} = False")
        try:
            with self.indented(header):
                if not self.scope.trusted:
                    self.write("count_round(meter)")
                if isinstance(node, ast.For) and item:
                    self.assign(node.target, item())
                self.block(node.body)
            ended = negate(Value(self.broke, BOOL)) if self.broke else constant(False)
            return self.at_breaks, ended
        finally:
            self.scope.assigned = before  # it may run no round
            self.at_breaks, self.broke = outer

    def on_while(self, node: ast.While) -> bool:
        self.before_loop(node)
        test = condition(self.scope, node.test)
        at_breaks, ended = self.loop(f"while {test.code}:", node)
        if not test.literal:
            return self.branch(ended, node.orelse, [])
        if at_breaks:  # `while True` ends only at a break
            self.scope.assigned = common(at_breaks)
        return bool(at_breaks)

    def on_for(self, node: ast.For) -> bool:
        scope = self.scope
        header, item = self.rounds_of(node, temporary())
        self.before_loop(node)
        own = names.bound_in(node) - scope.assigned.keys() - scope.maybe_unbound
        outer, number = scope.loop_variables, scope.loops.setdefault(node, len(scope.loops))
        scope.loop_variables = outer | {variable: f"v{number}_{variable}" for variable in own}
        try:
            _, ended = self.loop(header, node, item)
        finally:
            scope.loop_variables = outer
        return self.branch(ended, node.orelse, [])

    def rounds_of(self, loop: ast.For, index: str) -> tuple[str, Callable[[], Value]]:
        """The header of a loop that counts in `index`, and a function that writes its item."""
        match loop.iter:
            case ast.Call(ast.Name("range") as callee, arguments, []) if 0 < len(arguments) < 4:
                if expression(self.scope, callee).type == Known(range):
                    limits = [expression(self.scope, limit) for limit in arguments]
                    codes = [sequences.limit_of(x, not self.scope.trusted).code for x in limits]
                    return f"for {index} in range({', '.join(codes)}):", lambda: Value(index, INT)
        items = self.keep(iterable(self.scope, loop.iter))
        count = sequences.rounds(items).code
        if sequences.may_grow(items.type):
            self.write(f"{index} = -1")
            header = f"while ({index} := {index} + 1) < {count}:"
        else:
            header = f"for {index} in range({count}):"
        return header, lambda: self.item_of(items, Value(index, INT))

    def item_of(self, items: Value, index: Value) -> Value:
        if not (isinstance(items.type, IteratorType) and items.type.how is sequences.GENERATOR):
            return sequences.item_at(items, index)
        source, element, *tests = unpacked(items)
        item = self.keep(self.item_of(source, index))
        for test in tests:
            passes = truth(calls.apply(self.scope, test, [item], {}))
            with self.indented(f"if {negate(passes).code}:"):
                self.write("continue")
        return calls.apply(self.scope, element, [item], {})

    def on_return(self, node: ast.Return) -> bool:
        value = expression(self.scope, node.value) if node.value else constant(None)
        closures.check_can_be_kept(value.type)
        result = convert(value, self.scope.widen("return", value.type))
        if self.scope.marks_lines:
            result = self.keep(result)
            self.write("mark_line(meter, callers_line)")
        self.write(f"return {result.code}")
        return False

    def on_raise(self, node: ast.Raise) -> bool:
        self.write("raise Bail")  # plain Python repeats the call, and raises the real error
        return False

    def on_assert(self, node: ast.Assert) -> None:
        if __debug__:
            self.write(f"require({condition(self.scope, node.test).code})")

    def on_pass(self, node: ast.Pass) -> None:
        pass

    def on_break(self, node: ast.Break) -> bool:
        if self.broke:
            self.write(f"{self.broke} = True")
        self.write("break")
        self.at_breaks.append(dict(self.scope.assigned))
        return False

    def on_continue(self, node: ast.Continue) -> bool:
        self.write("continue")
        return False
