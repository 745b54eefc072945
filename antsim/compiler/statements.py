"""Translates the statements of one function into lines for Numba."""

import ast
import linecache
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from antsim.compiler import memory
from antsim.compiler.arithmetic import calculate
from antsim.compiler.expressions import attribute_of, condition, expression, member_of, uniform
from antsim.compiler.scope import Scope
from antsim.compiler.values import (
    INT,
    Closure,
    Group,
    Known,
    NotCompilable,
    Pointer,
    Struct,
    Value,
    constant,
    convert,
    parts,
    temporary,
)

PACKAGE = f"{Path(__file__).parents[1]}{os.sep}"


def assigned_in(node: ast.AST) -> set[str]:
    names = (inner for inner in ast.walk(node) if isinstance(inner, ast.Name))
    return {name.id for name in names if not isinstance(name.ctx, ast.Load)}


class Writer:
    """One pass over a function. Its methods say whether the code after a statement is reached."""

    def __init__(self, scope: Scope) -> None:
        self.scope = scope
        self.lines: list[str] = []
        self.depth = 1
        self.at_breaks: list[set[str]] = []  # what is assigned at each `break` of this loop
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

    def set_variable(self, name: str, value: Value) -> None:
        variable = self.scope.variable(name)
        self.write(f"{variable} = {convert(value, self.scope.widen(variable, value.type)).code}")
        self.scope.assigned.add(name)

    def set_field(self, owner: Value, name: str, value: Value) -> None:
        if not isinstance(owner.type, Struct):
            raise NotCompilable(f"changing {owner.type.label} needs plain Python")
        self.write(memory.write_field(self.scope, owner, owner.type.cls, name, value))

    def assign(self, target: ast.expr, value: Value) -> None:
        if isinstance(value.type, Closure):
            raise NotCompilable("keeping a lambda needs plain Python")
        if isinstance(target, ast.Name):
            self.set_variable(target.id, value)
        elif isinstance(target, ast.Attribute):
            kept = self.keep(value)  # Python computes the right-hand side first
            self.set_field(expression(self.scope, target.value), target.attr, kept)
        elif isinstance(target, ast.Tuple | ast.List):
            items = parts(self.keep(value))
            if len(items) != len(target.elts):
                raise NotCompilable("the two sides differ in length")
            for inner, item in zip(target.elts, items, strict=True):
                self.assign(inner, item)
        elif isinstance(target, ast.Subscript):
            self.set_element(target, value)
        else:
            raise NotCompilable("this assignment needs plain Python")

    def set_element(self, target: ast.Subscript, value: Value) -> None:
        array = expression(self.scope, target.value)
        if not isinstance(array.type, Pointer):
            raise NotCompilable("changing a list or dict needs plain Python")
        ctype, offset = memory.element(array.type, expression(self.scope, target.slice))
        self.write(memory.store(self.scope, ctype, array.code, offset, value))

    def on_assign(self, node: ast.Assign) -> None:
        value = expression(self.scope, node.value)
        if len(node.targets) > 1:
            value = self.keep(value)
        for target in node.targets:
            self.assign(target, value)

    def on_annassign(self, node: ast.AnnAssign) -> None:
        if node.value:
            self.assign(node.target, expression(self.scope, node.value))

    def on_augassign(self, node: ast.AugAssign) -> None:
        scope, target = self.scope, node.target
        if isinstance(target, ast.Attribute):
            owner = self.keep(expression(scope, target.value))
            old = attribute_of(scope, owner, target.attr)
            new = calculate(node.op, old, expression(scope, node.value), not scope.trusted)
            self.set_field(owner, target.attr, self.keep(new))
        else:
            self.assign(target, expression(scope, ast.BinOp(target, node.op, node.value)))

    def on_expr(self, node: ast.Expr) -> None:
        match node.value:
            case ast.Constant():
                pass  # a docstring
            case ast.Call(ast.Name("setattr"), arguments) if self.scope.trusted:
                owner, name, value = (expression(self.scope, item) for item in arguments)
                self.set_field(owner, name.literal, value)
            case _:
                self.write(expression(self.scope, node.value).code)

    def on_if(self, node: ast.If) -> bool:
        scope, test = self.scope, condition(self.scope, node.test)
        if test.literal is not None:
            return self.block(node.body if test.literal else node.orelse)
        before, outcomes = scope.assigned, []
        for header, body in (f"if {test.code}:", node.body), ("else:", node.orelse):
            scope.assigned = set(before)
            with self.indented(header):
                if self.block(body):
                    outcomes.append(scope.assigned)
        scope.assigned = set.intersection(*outcomes) if outcomes else before
        return bool(outcomes)

    def loop(
        self, header: str, node: ast.For | ast.While, item: Value | None = None
    ) -> list[set[str]]:
        """Gives the variables that have a value at each of its breaks."""
        if node.orelse:
            raise NotCompilable("`else` after a loop needs plain Python")
        before, outer_breaks, self.at_breaks = set(self.scope.assigned), self.at_breaks, []
        try:
            with self.indented(header):
                if not self.scope.trusted:
                    self.write("count_round(meter)")
                if isinstance(node, ast.For) and item:
                    self.assign(node.target, item)
                self.block(node.body)
            return self.at_breaks
        finally:
            self.scope.assigned, self.at_breaks = before, outer_breaks  # it may run no round

    def on_while(self, node: ast.While) -> bool:
        test = condition(self.scope, node.test)
        at_breaks = self.loop(f"while {test.code}:", node)
        if test.literal and at_breaks:  # `while True` ends only at a break
            self.scope.assigned = set.intersection(*at_breaks)
        return not test.literal or bool(at_breaks)

    def on_for(self, node: ast.For) -> None:
        scope, name = self.scope, temporary()
        items, item = self.items_of(node.iter, name)
        outer, own = scope.loop_variables, assigned_in(node) - scope.assigned
        number = scope.loops.setdefault(node, len(scope.loops))
        scope.loop_variables = outer | {variable: f"v{number}_{variable}" for variable in own}
        try:
            self.loop(f"for {name} in {items}:", node, item)
        finally:
            scope.loop_variables = outer

    def items_of(self, node: ast.expr, name: str) -> tuple[str, Value]:
        """What a loop with the variable `name` runs over, and the item of each round."""
        match node:
            case ast.Call(ast.Name("range") as callee, arguments, []) if 0 < len(arguments) < 4:
                if expression(self.scope, callee).type == Known(range):
                    limits = [convert(expression(self.scope, x), INT).code for x in arguments]
                    if not self.scope.trusted:  # the range's length has to fit in an int too
                        limits = [f"whole(int_safe(float({limit})))" for limit in limits]
                    return f"range({', '.join(limits)})", Value(name, INT)
        value = self.keep(expression(self.scope, node))
        if isinstance(value.type, Group):
            return f"range({value.code}[3])", member_of(value.code, name, value.type)
        items, kind = uniform(value)
        return items, Value(name, kind)

    def on_return(self, node: ast.Return) -> bool:
        value = expression(self.scope, node.value) if node.value else constant(None)
        if isinstance(value.type, Closure):
            raise NotCompilable("returning a lambda needs plain Python")
        self.write(f"return {convert(value, self.scope.widen('return', value.type)).code}")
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
        self.write("break")
        self.at_breaks.append(set(self.scope.assigned))
        return False

    def on_continue(self, node: ast.Continue) -> bool:
        self.write("continue")
        return False
