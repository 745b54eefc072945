"""Writes the budget into an entry, so that it is counted the same whether it is compiled or not."""

import ast
from typing import Any

from antsim.compiler import budgets
from antsim.tournament.rules import BUDGET
from antsim.tournament.vetting import is_step

# An entry cannot spell these names, so it can neither call nor hide them.
NAMES = {
    "__allow__": budgets.allow,
    "__count__": budgets.count,
    "__small__": budgets.small,
    "__power__": budgets.small_power,
}


def counted(tree: ast.Module) -> ast.Module:
    """Each turn starts with a full budget. The compiler refuses any further call of `step`."""
    colony: Any = BudgetInserter().visit(tree).body[-1]
    for step in filter(is_step, colony.body):
        step.body[0].value = call("__allow__", ast.Constant(BUDGET))
    return tree


def call(name: str, *arguments: ast.expr) -> ast.expr:
    return ast.Call(ast.Name(name, ast.Load()), list(arguments), [])


class BudgetInserter(ast.NodeTransformer):
    """Calls count too: ten functions that each call the next ten times need no loop."""

    def count_body(self, node: ast.FunctionDef | ast.For | ast.While) -> ast.stmt:
        self.generic_visit(node)
        node.body.insert(0, ast.copy_location(ast.Expr(call("__count__")), node))
        return node

    visit_FunctionDef = visit_For = visit_While = count_body

    def visit_Lambda(self, node: ast.Lambda) -> ast.expr:
        both = ast.Tuple([call("__count__"), self.visit(node.body)], ast.Load())
        node.body = ast.Subscript(both, ast.Constant(1), ast.Load())
        return node

    def visit_BinOp(self, node: ast.BinOp) -> ast.expr:
        self.generic_visit(node)
        if isinstance(node.op, ast.Pow):
            return call("__power__", node.left, node.right)
        return call("__small__", node) if isinstance(node.op, ast.Mult) else node

    def visit_AugAssign(self, node: ast.AugAssign) -> ast.AST:
        if not (isinstance(node.target, ast.Name) and isinstance(node.op, ast.Mult | ast.Pow)):
            return self.generic_visit(node)  # an attribute refuses a huge number by itself
        value = ast.BinOp(ast.Name(node.target.id, ast.Load()), node.op, node.value)
        return ast.copy_location(ast.Assign([node.target], self.visit(value)), node)
