"""Rewrites branches and `:=` inside expressions as statements. Numba mishandles them there."""

import ast
import itertools

from antsim.compiler.source import parse

BRANCHING = (ast.IfExp, ast.BoolOp, ast.NamedExpr)
Block = list[ast.stmt]


def flatten(text: str) -> ast.Module:
    module = parse(text)
    function = module.body[0]
    assert isinstance(function, ast.FunctionDef)
    function.body = Flattener().block(function.body)
    return ast.fix_missing_locations(module)


def is_flat(node: ast.AST) -> bool:
    return not any(isinstance(inner, BRANCHING) for inner in ast.walk(node))


def assignment(name: str, value: ast.expr) -> ast.stmt:
    return ast.Assign([ast.Name(name, ast.Store())], value)


class Flattener:
    def __init__(self) -> None:
        self.names = (f"f{number}" for number in itertools.count())

    def block(self, statements: Block) -> Block:
        out: Block = []
        for node in statements:
            match node:
                case ast.While(test, body):
                    leave = ast.If(ast.UnaryOp(ast.Not(), test), [ast.Break()], [])
                    node = ast.While(ast.Constant(True), self.block([leave, *body]), [])
                case ast.If(test, body, orelse):
                    node = ast.If(self.value(test, out), self.block(body), self.block(orelse))
                case ast.For():
                    node.iter, node.body = self.value(node.iter, out), self.block(node.body)
                case ast.Assign(value=value) | ast.Expr(value) | ast.Return(ast.expr() as value):
                    node.value = self.value(value, out)
            out.append(node)
        return out

    def value(self, node: ast.expr, out: Block) -> ast.expr:
        """Give the expression without branches, and add to `out` what must run before it."""
        match node:
            case ast.Subscript(ast.Tuple(items), ast.Constant(int(index))):
                return [self.named(item, out) for item in items][index]
            case _ if is_flat(node):
                return node
            case ast.NamedExpr(ast.Name(name), value):
                out.append(assignment(name, self.value(value, out)))
                return ast.Name(name, ast.Load())
            case ast.IfExp(test, yes, no):
                name = next(self.names)
                branch = ast.If(test, [assignment(name, yes)], [assignment(name, no)])
                out += self.block([branch])
                return ast.Name(name, ast.Load())
            case ast.BoolOp(op, [first, *others]):  # translated code has only bools here
                rest = ast.BoolOp(op, others) if len(others) > 1 else others[0]
                if isinstance(op, ast.And):
                    return self.value(ast.IfExp(first, rest, ast.Constant(False)), out)
                return self.value(ast.IfExp(first, ast.Constant(True), rest), out)
        for field, child in ast.iter_fields(node):  # the parts, in the order that Python runs them
            if isinstance(child, list):
                parts = [self.named(x, out) if isinstance(x, ast.expr) else x for x in child]
                setattr(node, field, parts)
            elif isinstance(child, ast.expr):
                setattr(node, field, self.named(child, out))
        return node

    def named(self, node: ast.expr, out: Block) -> ast.expr:
        flat = self.value(node, out)
        if isinstance(flat, ast.Name | ast.Constant | ast.Attribute):
            return flat
        name = next(self.names)
        out.append(assignment(name, flat))
        return ast.Name(name, ast.Load())
