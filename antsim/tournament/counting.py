"""Writes the limits into a vetted entry, so that they are the same at both speeds."""

import ast
import copy

from antsim.compiler import budgets
from antsim.compiler.source import parse
from antsim.tournament.entries import statements_in
from antsim.tournament.rules import ATTRIBUTES, BUDGET, WORLD_FACTS
from antsim.tournament.vetting import lineage, members

# An entry cannot spell these names, so it can neither call nor hide them.
NAMES = {
    "__allow__": budgets.allow,
    "__count__": budgets.count,
    "__small__": budgets.small,
    "__power__": budgets.small_power,
    "__changeable__": budgets.changeable,
}
GROWING = (ast.Mult, ast.Pow, ast.LShift)


def counted(tree: ast.Module, suffix: str) -> ast.Module:
    """Each turn and each `__init__` starts with a full budget. Own attributes get the suffix."""
    classes = lineage(tree)
    colony, has_init = classes[0], "__init__" in members(classes)
    Renamer(suffix).visit(BudgetInserter().visit(tree))
    # The entry's own `step` has been renamed, so it cannot call this one for a new budget.
    added = f"def step(self): __allow__({BUDGET}); self.step{suffix}()"
    if init := members([colony]).get("__init__"):
        assert isinstance(init, ast.FunctionDef)
        allow = ast.Expr(call("__allow__", ast.Constant(BUDGET)))
        init.body.insert(0, ast.copy_location(allow, init))
    elif has_init:
        added += f"\ndef __init__(self): __allow__({BUDGET}); super().__init__()"
    for node in statements_in(methods := parse(added)):
        node.lineno = colony.lineno
    colony.body += methods.body
    return tree


def call(name: str, *arguments: ast.expr) -> ast.expr:
    return ast.Call(ast.Name(name, ast.Load()), list(arguments), [])


def after_count(value: ast.expr) -> ast.expr:
    both = ast.Tuple([call("__count__"), value], ast.Load())
    return ast.Subscript(both, ast.Constant(1), ast.Load())


class Renamer(ast.NodeTransformer):
    """With a suffix, an entry's own attributes are never those of its rival, or of the engine."""

    def __init__(self, suffix: str) -> None:
        self.suffix = suffix

    def renamed(self, name: str) -> str:
        return name if name in ATTRIBUTES or name.startswith("__") else name + self.suffix

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        match node:
            case ast.Attribute(ast.Attribute(agent, "world"), fact) if fact in WORLD_FACTS:
                self.visit(agent)
                return node
        node.attr = self.renamed(node.attr)
        return self.generic_visit(node)

    def visit_ClassDef(self, node: ast.ClassDef) -> ast.AST:
        for member in node.body:
            match member:
                case ast.FunctionDef():
                    member.name = self.renamed(member.name)
                case ast.Assign([ast.Name() as target]) | ast.AnnAssign(ast.Name() as target):
                    target.id = self.renamed(target.id)
        return self.generic_visit(node)


class BudgetInserter(ast.NodeTransformer):
    """Calls count too: ten functions that each call the next ten times need no loop."""

    def __init__(self) -> None:
        self.safe: list[ast.AST] = []  # what needs no check of its own

    def count_body(self, node: ast.FunctionDef | ast.For | ast.While) -> ast.stmt:
        self.safe.append(getattr(node, "iter", node))
        self.generic_visit(node)
        node.body.insert(0, ast.copy_location(ast.Expr(call("__count__")), node))
        return node

    visit_FunctionDef = visit_For = visit_While = count_body

    def visit_comprehension(self, node: ast.comprehension) -> ast.AST:
        self.safe.append(node.iter)
        self.generic_visit(node)
        node.ifs.insert(0, after_count(ast.Constant(True)))
        return node

    def visit_Lambda(self, node: ast.Lambda) -> ast.expr:
        self.generic_visit(node)
        node.body = after_count(node.body)
        return node

    def visit_Call(self, node: ast.Call) -> ast.expr:
        self.generic_visit(node)
        is_range = isinstance(node.func, ast.Name) and node.func.id == "range"
        return call("__small__", node) if is_range and node not in self.safe else node

    def visit_BinOp(self, node: ast.BinOp) -> ast.expr:
        self.generic_visit(node)
        if isinstance(node.op, ast.Pow):
            return call("__power__", node.left, node.right)
        return call("__small__", node) if isinstance(node.op, GROWING) else node

    def visit_Attribute(self, node: ast.Attribute) -> ast.expr:
        self.generic_visit(node)
        if isinstance(node.ctx, ast.Store) and node not in self.safe:
            node.value = call("__changeable__", node.value)
        return node

    def visit_Assign(self, node: ast.Assign | ast.AugAssign | ast.AnnAssign) -> list[ast.AST]:
        """The engine finds attributes by `self.name = `, so that is checked on a line before."""
        targets = node.targets if isinstance(node, ast.Assign) else [node.target]
        parts = [part for target in targets for part in ast.walk(target)]
        bound = {
            one.id for one in parts if isinstance(one, ast.Name) and type(one.ctx) is ast.Store
        }
        checks: list[ast.AST] = []
        for part in parts:
            match part:
                case ast.Attribute(ast.Name(name) as owner, _, ast.Store()) if name not in bound:
                    self.safe.append(part)
                    checks.append(ast.copy_location(ast.Expr(call("__changeable__", owner)), node))
        return [*checks, self.generic_visit(node)]

    visit_AnnAssign = visit_Assign

    def visit_AugAssign(self, node: ast.AugAssign) -> list[ast.AST]:
        has_call = any(isinstance(part, ast.Call) for part in ast.walk(node.target))
        if has_call or not isinstance(node.op, GROWING):
            return self.visit_Assign(node)
        before = copy.deepcopy(node.target)
        before.ctx = ast.Load()
        value = ast.BinOp(before, node.op, node.value)
        return self.visit_Assign(ast.copy_location(ast.Assign([node.target], value), node))
