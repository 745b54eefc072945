"""The small changes that can be made to one node of a syntax tree, each with a short label."""

import ast
import copy
from collections.abc import Iterator
from typing import Any

Change = tuple[str, ast.AST]  # its label, and what takes the node's place

OPERATORS: dict[str, Any] = {
    "+": ast.Add, "-": ast.Sub, "*": ast.Mult, "/": ast.Div, "//": ast.FloorDiv, "%": ast.Mod,
    "**": ast.Pow, "and": ast.And, "or": ast.Or, "<": ast.Lt, "<=": ast.LtE, ">": ast.Gt,
    ">=": ast.GtE, "==": ast.Eq, "!=": ast.NotEq, "is": ast.Is, "is not": ast.IsNot,
    "in": ast.In, "not in": ast.NotIn,
}  # fmt: skip
SYMBOLS = {kind: symbol for symbol, kind in OPERATORS.items()}
SWAPS = {
    "+": ["-"], "-": ["+"], "*": ["/"], "/": ["*", "//"], "//": ["/"], "%": ["//"], "**": ["*"],
    "and": ["or"], "or": ["and"], "<": ["<=", ">"], "<=": ["<", ">="], ">": [">=", "<"],
    ">=": [">", "<="], "==": ["!="], "!=": ["=="], "is": ["is not"], "is not": ["is"],
    "in": ["not in"], "not in": ["in"],
}  # fmt: skip
OPPOSITES = {"min": "max", "max": "min", "any": "all", "all": "any"}


def changes_of(node: ast.AST) -> Iterator[Change]:
    yield from altered(node)
    yield from dropped(node)


def altered(node: ast.AST) -> Iterator[Change]:
    match node:
        case ast.Constant(bool(value)):
            yield f"{value} -> {not value}", ast.Constant(not value)
        case ast.Constant(int(number) | float(number)):
            for other in neighbours(number):
                yield f"{number} -> {other}", ast.parse(str(other), mode="eval").body
        case ast.BinOp() | ast.AugAssign() | ast.BoolOp():
            for label, operator in swaps(node.op):
                yield label, replaced(node, op=operator)
        case ast.Compare(ops=ops):
            for at, old in enumerate(ops):
                for label, operator in swaps(old):
                    yield label, replaced(node, ops=[*ops[:at], operator, *ops[at + 1 :]])
        case ast.Call(ast.Name(name)) if name in OPPOSITES:
            yield f"{name} -> {OPPOSITES[name]}", replaced(node, func=ast.Name(OPPOSITES[name]))
        case ast.If() | ast.IfExp():
            for truth in True, False:
                yield f"if -> {truth}", replaced(node, test=ast.Constant(truth))


def dropped(node: ast.AST) -> Iterator[Change]:
    match node:
        case ast.Expr(ast.Constant()):  # a docstring
            pass
        case ast.Expr() | ast.Assign() | ast.AnnAssign() | ast.AugAssign() | ast.Delete():
            yield "drop line", ast.Pass()
        case ast.Return() | ast.Break() | ast.Continue() | ast.Raise():
            yield "drop line", ast.Pass()
        case ast.For() | ast.While():
            yield "drop loop", ast.Pass()
        case ast.UnaryOp(ast.Not(), operand):
            yield "drop not", operand
        case ast.UnaryOp(ast.USub(), operand):
            yield "drop minus", operand
        case ast.Call(ast.Name("abs"), [argument]):
            yield "drop abs", argument
        case ast.BoolOp(values=values):
            for at in range(len(values)):
                yield "drop operand", replaced(node, values=values[:at] + values[at + 1 :])
        case ast.comprehension(ifs=[_, *_]):
            yield "drop filter", replaced(node, ifs=[])


def neighbours(number: float) -> list[float]:
    if isinstance(number, int) or not number:
        return [number + 1, number - 1]
    return [float(f"{number * factor:.6g}") for factor in (1.1, 0.9)]


def swaps(operator: ast.AST) -> list[tuple[str, ast.AST]]:
    old = SYMBOLS.get(type(operator), "")
    return [(f"{old} -> {new}", OPERATORS[new]()) for new in SWAPS.get(old, [])]


def replaced(node: ast.AST, **fields: object) -> ast.AST:
    other = copy.copy(node)
    vars(other).update(fields)
    return other
