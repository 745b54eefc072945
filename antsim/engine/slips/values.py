"""Hints for a value of the wrong type, and for lists, dicts and tables."""

import ast
import inspect
import reprlib
from typing import Any

from antsim.compiler.source import syntax_of
from antsim.engine.agent import Agent
from antsim.engine.slips.failure import UNKNOWN, Failure
from antsim.engine.slips.frames import entries_of, is_user_function
from antsim.engine.slips.outline import returned_by
from antsim.engine.slips.wording import (
    DICT_COLON,
    KEEP_MEASURES,
    NOTHING_IN_SIGHT,
    closest,
    counted,
    described,
    text,
)

IN_PLACE = ("append", "extend", "insert", "remove", "sort", "reverse", "shuffle", "clear")
NUMBERS = {"int", "float", "bool", "float64", "int64"}
MOST_KEYS = 12
FRACTION = (
    "A whole number is needed here. `/` always gives a fraction: divide with `//`, or "
    "use `int(...)`."
)


def source_of(failure: Failure, node: ast.expr) -> ast.expr:
    """The expression that a variable was last given above this line, or else the node itself."""
    if not isinstance(node, ast.Name):
        return node
    values = filter(None, map(failure.outline.assigned, failure.outline.bindings(node)))
    # An assignment further down may have run in an earlier round of a loop.
    ranked = sorted(
        values, key=lambda one: (isinstance(one, ast.Call), one.lineno < node.lineno, one.lineno)
    )
    return ranked[-1] if ranked else node


def why_none(failure: Failure, node: ast.expr) -> str | None:
    """Explain why an expression is None, unless it probably is not."""
    value, source = failure.value(node), source_of(failure, node)
    if value is not None and value is not UNKNOWN:
        return None
    if not isinstance(source, ast.Call):
        if value is None and not isinstance(node, ast.Constant):
            return (
                f"`{text(node)}` is None here. Give it a value first, or test it with `if "
                f"{text(node)}:`."
            )
        return None
    function, name = failure.value(source.func), text(source.func).rpartition(".")[2]
    if is_user_function(function := getattr(function, "__func__", function)):
        if returned_by(syntax_of(function)):
            return (
                f"`{name}` gave None. Let each of its branches end in `return` with a value, or "
                "test its result with `if`."
            )
        return (
            f"`{name}` has no `return`, so it gives None. Hand its result back with `return`: "
            "`print` only shows it."
        )
    if name in IN_PLACE:
        return (
            f"`{name}` changes the list itself, and gives None. Write `{text(source)}` on a line "
            "of its own, without `=`."
        )
    if name == "nearest":
        return NOTHING_IN_SIGHT
    gives = getattr(function, "__annotations__", {}).get("return", UNKNOWN)
    if gives in (None, "None") or name in ("print", "show", "run"):
        return (
            f"`{name}` does its work and gives None. Call it on a line of its own, and keep what "
            "you need in a variable first."
        )
    return f"`{name}` gave None. Test its result with `if` first." if value is None else None


def none_used(failure: Failure) -> str:
    if "iterable" in str(failure.error) and ".nearest(" in failure.written.partition("\n")[0]:
        return "`nearest` gives one agent or None. For a list to loop over, use `nearby`."
    operands = [*failure.operands, failure.node]
    hints = (why_none(failure, node) for node in operands if isinstance(node, ast.expr))
    otherwise = "A value here is None. A function without `return` gives that."
    return next(filter(None, hints), otherwise)


def function_used(failure: Failure) -> str | None:
    node = failure.node
    if isinstance(node, ast.Subscript) and source_of(failure, node.value) is node.value:
        name = text(node.value)
        return (
            f"`{name}` is a function, so it takes round brackets: "
            f"`{name}({text(node.slice).strip('()')})`."
        )
    for operand in [*failure.operands, node]:
        value = failure.value(operand)
        may_be_method = value is UNKNOWN and isinstance(operand, ast.Attribute)
        if (inspect.isroutine(value) or may_be_method) and isinstance(operand, ast.expr):
            name = text(source_of(failure, operand))
            return (
                f"`{name}` needs brackets, since it is a function: write `{name}(...)` to get "
                "its result."
            )
    return "A function is used here in place of its result. Call it with brackets."


def operand_of(failure: Failure, type_name: str) -> str:
    """The text of the operand that has this type."""
    type_names = {node: type(failure.value(node)).__name__ for node in failure.operands}
    known = [node for node in type_names if type_names[node] == type_name]
    unknown = [node for node in type_names if failure.value(node) is UNKNOWN]
    return text((known or unknown)[0]) if known or len(unknown) == 1 else "..."


def mismatch(failure: Failure, operator: str, left: str, right: str) -> str:
    """An operator between two types that it cannot combine."""
    type_names = {left, right}
    start = f"`{operator}` cannot combine {described(left)} with {described(right)}."
    if operator == "^":
        return "For a power, write `**`. In Python, `^` means something else."
    if operator in "&|":
        return (
            f"{start} Write `and` or `or`. For a table's columns, put brackets round each "
            "comparison."
        )
    if left == "str" and operator in ("/", "//"):
        return (
            f"{start} For its length, write `len({operand_of(failure, 'str')})`. For the number "
            "that it spells, use `float(...)`."
        )
    if "str" in type_names and type_names & NUMBERS:
        return (
            f"{start} Leave out the quotes round a number, or convert with `float(...)` or "
            "`str(...)`."
        )
    if "list" in type_names and type_names & NUMBERS:
        items = operand_of(failure, "list")
        return (
            f"{start} For the number of items, write `len({items})`. For each item, use a `for` "
            "loop."
        )
    if "tuple" in type_names and type_names & NUMBERS:
        return (
            f"{start} A comma makes a tuple, so write decimals with a point. Or pick one item, "
            "as in `[0]`."
        )
    agents = [text(node) for node in failure.operands if isinstance(failure.value(node), Agent)]
    if agents:
        return (
            f"{start} Use one of its numbers, such as `{agents[0]}.x`, or measure with "
            f"`distance({agents[0]})`."
        )
    if left == right and isinstance(failure.node, ast.Call):
        return f"{start} Say what to compare, as in `key=lambda one: one.energy`."
    return f"{start} Pick the number that you mean out of it first, with a dot or square brackets."


def joined(failure: Failure, sequence: str, other: str) -> str:
    operand = operand_of(failure, other)
    if sequence == "str":
        return f"`+` joins a text only to another text. Write `str({operand})`, or use an f-string."
    if sequence == "list":
        return f"`+` joins a list only to another list. To add one item, use `.append({operand})`."
    return (
        "`+` only joins tuples. To calculate, take it apart with `x, y = ...`, and write "
        "decimals with a point."
    )


def not_iterable(failure: Failure, type_name: str) -> str:
    node = failure.node.iter if isinstance(failure.node, ast.For) else failure.node
    if isinstance(node, ast.ListComp | ast.GeneratorExp):  # Python 3.11 blames all of it.
        node = node.generators[0].iter
    value = failure.value(node)
    if isinstance(node, ast.AugAssign):
        return f"To add one item to a list, write `{text(node.target)}.append({text(node.value)})`."
    if isinstance(value, type):
        return (
            f"`{text(node)}` is a whole kind. For a list of them, write `nearby({text(node)})` "
            f"or `world.agents({text(node)})`."
        )
    if hasattr(value, "kinds") or text(node).startswith(("world.", "self.ants")):
        world = text(node).partition(".")[0]
        return f"This is no list. For a list of a world's agents, write `{world}.agents(Ant)`."
    if isinstance(node, ast.Call) and text(node.func) in ("min", "max"):
        return (
            f"`{text(node.func)}` needs two values or a list, as in `{text(node.func)}(value, "
            "3)`. Look where its bracket closes."
        )
    is_loop = isinstance(failure.outline.parents.get(node), ast.For | ast.comprehension)
    if type_name in NUMBERS and is_loop:
        return f"A `for` loop cannot go through a number. To count, write `range({text(node)})`."
    nearby = "" if type_name in NUMBERS else " `nearest` gives one agent, and `nearby` a list."
    return (
        f"A list is needed here, but this is {described(type_name)}. Put several values in square "
        f"brackets.{nearby}"
    )


def not_unpacked(failure: Failure) -> str:
    statement = failure.parent
    if isinstance(statement, ast.Assign) and isinstance(failure.value(statement.value), Agent):
        return (
            "An agent cannot be taken apart. For its x and y, write "
            f"`{text(statement.value)}.place`."
        )
    if isinstance(statement, ast.Assign) and "non-iterable" in str(failure.error):
        return f"`{text(statement.value)}` is just one value, so put one name on the left of `=`."
    if isinstance(statement, ast.For) and isinstance(failure.value(statement.iter), dict):
        return (
            "A loop over a dict gives only its keys. For pairs, write "
            f"`{text(statement.iter)}.items()`."
        )
    return (
        "There must be as many names as values here. Print what they are taken from, "
        "and give one name to each of its parts."
    )


def not_a_container(failure: Failure, type_name: str) -> str:
    node = failure.node
    if isinstance(node, ast.Subscript):
        name, key = text(node.value), failure.value(node.slice)
        if isinstance(key, str) and hasattr(failure.value(node.value), key):
            return f"`{name}` is no dict. Its attributes come after a dot: `{name}.{key}`."
        return (
            f"`{name}` is {described(type_name)}, and no list or dict. Leave out "
            f"`[{text(node.slice)}]`, or give it a list."
        )
    return (
        f"`len` counts the items of a list or text, but this is {described(type_name)}. Use it "
        "as it is, or give `len` a list."
    )


def bad_index(failure: Failure) -> str:
    index = failure.node.slice if isinstance(failure.node, ast.Subscript) else failure.node
    value = failure.value(index)
    if value is UNKNOWN or isinstance(value, float):
        return FRACTION
    match failure.node:
        case ast.Subscript(owner, ast.Tuple()) if isinstance(failure.value(owner), str):
            return "A part of a text is picked with a colon, as in `[0:3]`."
    if isinstance(value, str | tuple):
        return (
            "A list or text takes positions such as `[0]`. For other keys, use a dict, which "
            "starts as `{}`."
        )
    return (
        f"`{text(index)}` is no position. A `for` loop gives the items themselves, so use "
        f"`{text(index)}` as it is."
    )


def not_whole(failure: Failure, type_name: str) -> str:
    if type_name == "float":
        return FRACTION
    if type_name == "str":
        return "A whole number is needed here. Leave out the quotes, or convert with `int(...)`."
    return (
        f"A whole number is needed here, but this is {described(type_name)}. Loop over it without "
        "`range`, or count it with `len(...)`."
    )


def not_a_key(failure: Failure) -> str:
    if isinstance(failure.node, ast.Set):
        return DICT_COLON
    return "A list cannot be a key. Use a tuple, with round brackets: `(column, row)`."


def dropped_measure(failure: Failure) -> str | None:
    """An inherited method reads a measure that the student's `measures` leaves out."""
    code = entries_of(failure.error.__traceback__)[-1].tb_frame.f_code
    if failure.origin == "call" and "latest" in code.co_names:
        return f"`{code.co_qualname}` needs the measure {failure.error}. {KEEP_MEASURES}"
    return None


def missing_key(failure: Failure) -> str | None:
    if not (isinstance(node := failure.node, ast.Subscript) and failure.error.args):
        return None
    owner, name, key = failure.value(node.value), text(node.value), failure.error.args[0]
    is_table = hasattr(owner, "columns")
    keys: list[Any] = list(owner) if is_table or isinstance(owner, dict) else []
    words = [one for one in keys if isinstance(one, str)]
    start = f"`{name}` has no {'column' if is_table else 'key'} {reprlib.repr(key)}"
    if isinstance(key, str) and (match := closest(key, words, 0.7)):
        return f"{start}: did you mean {match!r}?"
    choices = f" It has {', '.join(map(repr, words[:MOST_KEYS]))}." if words else ""
    if is_table and isinstance(key, bool | int | float):
        return (
            f"{start}. Rows are picked with a mask, as in "
            f"`{name}[{name}[{(words or ['a'])[0]!r}] == 1]`, or with `.iloc[0]`."
        )
    if not isinstance(owner, dict) and not isinstance(key, str):
        return (
            f"{start}. To pick by position, use `.iloc[0]`. Several columns go in a list.{choices}"
        )
    if is_table:
        return f"{start}.{choices}"
    return (
        f"{start}. Give a new key its first value, as in "
        f"`if {text(node.slice)} not in {name}: {text(node)} = []` (or `= 0` for a count). "
        f"To only look, use `{name}.get({text(node.slice)})`.{choices}"
    )


def out_of_range(failure: Failure) -> str | None:
    if not isinstance(node := failure.node, ast.Subscript):
        return None
    items, name = failure.value(node.value), text(node.value)
    if not isinstance(items, list | tuple | str):
        return f"`{name}` has no item at that position, and may be empty. Test its `len` first."
    if not items:
        return f"`{name}` is empty. Test it with `if {name}:` first, or add items with `append`."
    return (
        f"`{name}` has {counted(len(items), 'item')}. Positions start at 0, so the last is "
        f"{len(items) - 1}."
    )


def zero_divisor(failure: Failure) -> str:
    match failure.node:
        case ast.BinOp(op=ast.Pow()):
            pass
        case ast.BinOp(right=divisor) | ast.AugAssign(value=divisor):
            return (
                f"`{text(divisor)}` is 0 here, and nothing can be divided by 0. Test it with "
                "`if` first."
            )
    return "Nothing can be divided by 0. Test for that with `if` first."
