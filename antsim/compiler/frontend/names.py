"""Which names a piece of syntax binds and uses, by Python's rules of scope."""

import ast
import functools

FUNCTIONS = (ast.FunctionDef, ast.Lambda)
COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
CHANGING = {"append", "clear", "extend", "insert", "pop", "remove", "reverse", "sort"}
CHANGING |= {"add", "discard"}
NOT_ENTERED = (ast.Name, ast.Constant, *FUNCTIONS, *COMPREHENSIONS)


@functools.lru_cache(maxsize=1024)
def own_parts(node: ast.AST) -> list[ast.AST]:
    """The statements and expressions in it, but not those in inner functions or comprehensions."""
    parts = list(ast.iter_child_nodes(node))
    for part in parts:
        if not isinstance(part, NOT_ENTERED):
            parts += ast.iter_child_nodes(part)
    return parts


def bound_in(node: ast.AST) -> set[str]:
    names = set()
    for part in own_parts(node):
        match part:
            case ast.Name(name, ast.Store() | ast.Del()) | ast.FunctionDef(name):
                names.add(name)
            case ast.alias(name, other):
                names.add(other or name)
    return names


def parameters_of(node: ast.FunctionDef | ast.Lambda) -> set[str]:
    return {part.arg for part in ast.iter_child_nodes(node.args) if isinstance(part, ast.arg)}


def locals_of(node: ast.FunctionDef | ast.Lambda) -> set[str]:
    return parameters_of(node) | bound_in(node)


def free_in(node: ast.AST) -> set[str]:
    """The names that it takes from its surroundings."""
    if isinstance(node, ast.Name):
        return {node.id}
    used = set().union(*map(free_in, ast.iter_child_nodes(node)))
    if isinstance(node, FUNCTIONS):
        return used - locals_of(node)
    if isinstance(node, COMPREHENSIONS):
        return used - bound_in(node) | free_in(node.generators[0].iter)
    return used


def walrus_targets_in(node: ast.AST) -> set[str]:
    """The names that `:=` assigns."""
    return {part.target.id for part in own_parts(node) if isinstance(part, ast.NamedExpr)}


def changed_lists_in(node: ast.AST) -> set[str]:
    """The names of the lists, sets and dicts that it may change, or keeps in an attribute."""
    names = set()
    for part in own_parts(node):
        match part:
            case ast.Attribute(ast.Name(name), method) if method in CHANGING:
                names.add(name)
            case (
                ast.Subscript(ast.Name(name), _, ast.Store() | ast.Del())
                | ast.AugAssign(ast.Name(name))
                | ast.Assign([ast.Attribute() | ast.Subscript(ast.Attribute())], ast.Name(name))
                | ast.Call(ast.Attribute(ast.Attribute(), "append"), [ast.Name(name)])
                | ast.Call(ast.Attribute(_, "shuffle") | ast.Name("shuffle"), [ast.Name(name)])
            ):
                names.add(name)
    return names


def mangled_in(node: ast.AST) -> list[str]:
    """The names such as `__count`, which Python changes inside a class."""
    used = (getattr(part, "attr", getattr(part, "id", "")) for part in ast.walk(node))
    return [name for name in used if name.startswith("__") and not name.endswith("__")]
