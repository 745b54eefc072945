"""Reads an entry's text, and objects to whatever is not known to be harmless.

What passes runs no code of the team's when it is defined, and can name nothing but its own things,
the ant's senses and verbs, and a part of Python. counting.py adds the limits of a running entry.
"""

import ast
import builtins

from antsim.compiler.source import parse
from antsim.engine.errors import closest
from antsim.tournament import rules
from antsim.tournament.entries import Entry, RuleViolation

STATEMENTS = (ast.Assign, ast.AnnAssign, ast.AugAssign, ast.Delete, ast.Expr, ast.Return, ast.Pass)
CONTROL = (ast.If, ast.While, ast.For, ast.Break, ast.Continue, ast.Raise, ast.Assert)
PARTS = (ast.operator, ast.unaryop, ast.boolop, ast.cmpop, ast.expr_context, ast.keyword)
FUNCTIONS = (ast.FunctionDef, ast.Lambda, ast.arguments, ast.arg)
VALUES = (ast.Constant, ast.Name, ast.Attribute, ast.Subscript, ast.Slice, ast.Starred)
COLLECTIONS = (ast.List, ast.Tuple, ast.Dict, ast.Set, ast.JoinedStr, ast.FormattedValue)
LOOPS = (ast.ListComp, ast.DictComp, ast.SetComp, ast.GeneratorExp, ast.comprehension)
OPERATIONS = (ast.Call, ast.BinOp, ast.BoolOp, ast.UnaryOp, ast.Compare, ast.IfExp)
ALLOWED = (*STATEMENTS, *CONTROL, *PARTS, *FUNCTIONS, *VALUES, *COLLECTIONS, *LOOPS, *OPERATIONS)
CHANGING = {"add", "append", "clear", "extend", "insert", "pop", "remove", "reverse", "sort"}
NOT_SHARED = "each ant has only its own memory. Keep it in an attribute that `__init__` makes"


def vetted(entry: Entry, needs_name: bool = False) -> ast.Module:
    """Its syntax tree, or else a `RuleViolation` with one line for each objection."""
    if len(entry.source) > rules.MAX_SOURCE_CHARACTERS:
        raise RuleViolation(
            f"It has more than {rules.MAX_SOURCE_CHARACTERS:,} characters of code and constants."
        )
    tree = parse(entry.source)
    vetter = Vetter(entry, tree)
    vetter.module(tree)
    if objections := vetter.objections + name_objections(tree, needs_name):
        raise RuleViolation("\n".join(dict.fromkeys(objections)))
    return tree


def lineage(tree: ast.Module) -> list[ast.ClassDef]:
    """The entry's last class, and those of its own that it builds on."""
    found: list[ast.ClassDef] = []
    for node in reversed(tree.body):
        wanted = [ast.unparse(base) for base in found[-1].bases] if found else None
        if isinstance(node, ast.ClassDef) and (wanted is None or node.name in wanted):
            found.append(node)
    return found


def members(classes: list[ast.ClassDef]) -> dict[str, ast.stmt]:
    """By name. The first class hides the members of the later ones."""
    bodies = (node for cls in reversed(classes) for node in cls.body)
    return {name: node for node in bodies for name in names_bound_by(node)}


def name_objections(tree: ast.Module, needs_name: bool) -> list[str]:
    objections, own = [], members(lineage(tree))
    for name, longest in rules.MAX_NAME_CHARACTERS.items():
        given = getattr(own.get(name), "value", None)
        text = getattr(given, "value", None) if name in own else ""
        if not (isinstance(text, str) and text.isprintable() and len(text) <= longest):
            objections.append(
                f"`{name}` must be one line of text, of at most {longest} characters."
            )
        elif name == "team" and needs_name and not text.strip():
            objections.append('It has no name yet. Give its class a line like `team = "Our name"`.')
    return objections


def names_bound_by(node: ast.AST) -> list[str]:
    match node:
        case (
            ast.FunctionDef(name) | ast.ClassDef(name) | ast.arg(name) | ast.Name(name, ast.Store())
        ):
            return [name]
        case ast.Assign([ast.Name(name)]) | ast.AnnAssign(ast.Name(name)):
            return [name]
        case ast.Import(aliases) | ast.ImportFrom(names=aliases):
            return [alias.asname or alias.name for alias in aliases]
    return []


def own_attributes(classes: list[ast.ClassDef]) -> set[str]:
    """What these classes define, or assign to a variable such as `self`."""
    nodes = (node for cls in classes for node in ast.walk(cls))
    stores = [one for one in nodes if isinstance(one, ast.Attribute) and type(one.ctx) is ast.Store]
    return {one.attr for one in stores if isinstance(one.value, ast.Name)} | set(members(classes))


def is_constant(node: ast.AST | None) -> bool:
    match node:
        case None | ast.Constant() | ast.UnaryOp(ast.USub(), ast.Constant()):
            return True
        case ast.Tuple(items) | ast.List(items) | ast.Set(items):
            return all(map(is_constant, items))
        case ast.Call(ast.Name("Place"), items, []) | ast.Call(ast.Name("set"), [] as items, []):
            return all(map(is_constant, items))
        case ast.Dict(keys, values):
            return all(keys) and all(map(is_constant, [*keys, *values]))
    return False


class Vetter:
    def __init__(self, entry: Entry, tree: ast.Module) -> None:
        self.entry, self.line = entry, 1
        self.objections: list[str] = []
        self.ant_classes, self.plain_classes = {"Ant"}, set[str]()
        classes = [node for node in tree.body if isinstance(node, ast.ClassDef)]
        for cls in classes:
            is_ant = any(ast.unparse(base) in self.ant_classes for base in cls.bases)
            (self.ant_classes if is_ant else self.plain_classes).add(cls.name)
        plain = own_attributes([cls for cls in classes if cls.name in self.plain_classes])
        self.own = plain | (own_attributes(classes) - rules.TAKEN)
        self.bound = {name for node in ast.walk(tree) for name in names_bound_by(node)}
        assignments = (node for node in tree.body if isinstance(node, ast.Assign))
        self.constants = {name for node in assignments for name in names_bound_by(node)}
        self.locals: set[str] = set()  # of the function that is being read

    def refuse(self, reason: str) -> None:
        self.objections.append(f"{self.entry.place(self.line)}: {reason}.")

    def module(self, tree: ast.Module) -> None:
        taken = rules.RESERVED | {"set"}
        for node in tree.body:
            self.line = node.lineno
            for name in names_bound_by(node):
                if name in taken or name.startswith("__"):
                    self.refuse(f"`{name}` is taken, so choose another name")
                taken = taken | {name}
            self.definition(node)
        classes = lineage(tree)
        is_last = classes and classes[0] is tree.body[-1] and classes[0].name in self.ant_classes
        if not (is_last and isinstance(members(classes).get("step"), ast.FunctionDef)):
            self.objections.append("An entry ends with its class, which has a `step`.")

    def definition(self, node: ast.stmt) -> None:
        match node:
            case ast.Import([ast.alias("antsim" | "math" | "random")]):
                pass
            case ast.ImportFrom(str(module), [ast.alias(name)], 0) if module in rules.MODULES:
                if name not in rules.public_names(rules.MODULES[module]):
                    self.refuse(f"an entry cannot import `{name}`")
            case ast.Assign([ast.Name()], value) if is_constant(value):
                pass
            case ast.FunctionDef(decorator_list=[]):
                self.function(node)
            case ast.ClassDef(name, [] | [ast.Name()] as bases, [], body, []) if {
                ast.unparse(base) for base in bases
            } <= self.ant_classes | self.plain_classes:
                self.plain_head(node)
                for member in body:
                    self.member(member, name in self.ant_classes)
            case _:
                self.refuse("an entry holds only plain functions, classes and constants")

    def member(self, node: ast.stmt, is_of_ant: bool) -> None:
        self.line = node.lineno
        for name in names_bound_by(node):
            if name in ("__init__", "__str__", "__repr__") and isinstance(node, ast.FunctionDef):
                continue
            if name.startswith("_"):
                self.refuse(f"names that start with `_` are the engine's, so rename `{name}`")
            elif name in rules.RESERVED or (is_of_ant and name in rules.TAKEN):
                self.refuse(f"every ant has `{name}` already, and an entry cannot change it")
        match node:
            case ast.Pass():
                pass
            case ast.Assign([ast.Name()], value) if is_constant(value):
                pass
            case ast.AnnAssign(ast.Name(), hint, default) if is_constant(default):
                if ast.unparse(hint) not in (*rules.ATTRIBUTE_TYPES.values(), *rules.COLLECTIONS):
                    self.refuse("an attribute cannot have this type")
            case ast.FunctionDef(decorator_list=[] | [ast.Name("property")]):
                self.function(node)
            case _:
                self.refuse("a class holds only attributes, constants and plain methods")

    def plain_head(self, node: ast.stmt) -> None:
        if getattr(node, "type_params", None) or getattr(node, "returns", None):
            self.refuse("Python would run this while it defines the entry")

    def function(self, node: ast.FunctionDef) -> None:
        self.plain_head(node)
        self.locals = {name for part in ast.walk(node) for name in names_bound_by(part)}
        if not all(map(is_constant, [*node.args.defaults, *node.args.kw_defaults])):
            self.refuse("a default must be a plain constant")
        if any(getattr(part, "annotation", None) for part in ast.walk(node.args)):
            self.refuse("Python would run this annotation")
        for part in node.args, *node.body:
            self.code(part)

    def code(self, node: ast.AST) -> None:
        if isinstance(node, ast.stmt):
            self.line = node.lineno
        match node:
            case ast.Attribute(ast.Attribute(agent, "world"), fact, ast.Load()) if (
                fact in rules.WORLD_FACTS
            ):
                self.code(agent)
            case ast.Attribute(ast.Attribute(attr="world")):
                self.refuse(rules.REFUSED["world"])
            case ast.Attribute(ast.Call(ast.Name("super"), [], []), name, ast.Load()):
                if name != "__init__" and (reason := self.fault_of_attribute(name)):
                    self.refuse(reason)
            case _:
                if reason := self.fault_of(node):
                    self.refuse(reason)
                for part in ast.iter_child_nodes(node):
                    self.code(part)

    def fault_of(self, node: ast.AST) -> str:
        match node:
            case ast.Attribute(ast.Name(name), method) if method in CHANGING:
                return self.fault_of_changing(name)
            case ast.Subscript(ast.Name(name), _, ast.Store() | ast.Del()):
                return self.fault_of_changing(name)
            case ast.Attribute(_, name, ast.Store()) if name in rules.READ_ONLY - self.own:
                return f"`{name}` cannot be assigned, because the world's rules decide it"
            case ast.Attribute(ctx=ast.Del()):
                return "an attribute cannot be deleted. Set it to `None`"
            case ast.Attribute(attr=name):
                return self.fault_of_attribute(name)
            case ast.Name(name) | ast.arg(name) | ast.FunctionDef(name) if name.startswith("__"):
                return f"`{name}` is private"
            case ast.Name("super"):
                return "`super` is for calls such as `super().step()`"
            case ast.Name(name) if name in vars(builtins).keys() - {*rules.BUILT_INS, *self.bound}:
                return f"an entry cannot use `{name}`"
            case ast.Name(name, ast.Store()) | ast.arg(name) if name in rules.RESERVED:
                return f"`{name}` is taken, so choose another name"
            case ast.AugAssign(ast.Attribute() | ast.Subscript(), ast.Pow()):
                return "write this `**=` out, as in `a = a ** b`"
            case ast.Global() | ast.Nonlocal():
                return f"the ants cannot share a variable, since {NOT_SHARED}"
            case ast.Import() | ast.ImportFrom():
                return "put each `import` above your class, and not inside a function"
            case ast.stmt() if not isinstance(node, ALLOWED):
                return f"an entry cannot use `{ast.unparse(node).split()[0].rstrip(':')}` here"
            case ast.expr() if not isinstance(node, ALLOWED):
                return f"an entry cannot use `{ast.unparse(node)[:60]}`"
        return ""

    def fault_of_changing(self, name: str) -> str:
        is_shared = name in self.constants - self.locals
        return f"`{name}` cannot be changed, since {NOT_SHARED}" if is_shared else ""

    def fault_of_attribute(self, name: str) -> str:
        if name.startswith("_"):
            return f"`{name}` is private"
        if name != "world" and name in (known := rules.ATTRIBUTES | self.own):
            return ""
        match = closest(name, sorted(known if name != "world" else ()), 0.8)
        advice = f" (did you mean `{match}`?)" if match else ""
        return rules.REFUSED.get(name, f"`{name}` is no sense, verb or attribute of yours{advice}")
