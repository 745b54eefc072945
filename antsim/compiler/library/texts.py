"""Texts that are put together. Native code only gathers their parts, for Python to format later."""

import ast
import operator
import string
from typing import Any

from antsim.compiler.primitives import FunctionT, translated_by
from antsim.compiler.values import (
    BOOL,
    EXACT_NUMBERS,
    FLOAT,
    INT,
    MOST_ITEMS,
    NONE,
    TEXT,
    Formatted,
    NotCompilable,
    Type,
    Value,
    after,
    constant,
    demand,
    only,
    options_of,
    packed,
    provided,
    reuse,
    unpacked,
)

SAMPLES: dict[Type, object] = {NONE: None, BOOL: True, INT: -1, FLOAT: 0.5, TEXT: ""}
METHODS = ("capitalize", "lower", "strip", "title", "upper")
MOST_REPEATS = 1000


def is_text(value: Value) -> bool:
    return all(one == TEXT or isinstance(one, Formatted) for one in options_of(value.type))


def deferred(function: Any, *args: Value) -> Value:
    """The text that a pure function gives. It must not fail for these arguments."""
    if all(one.literal is not None for one in args):
        return constant(function(*(one.literal for one in args)))
    return packed(Formatted, args, function.__qualname__, function)


def makes_text(function: FunctionT) -> FunctionT:
    """Mark a pure function from whole numbers to a text, which Python calls when it is read."""
    return translated_by(lambda scope, *args: deferred(function, *args))(function)


def fits(template: str, kind: Type) -> bool:
    try:
        template.format("" if isinstance(kind, Formatted) else SAMPLES[kind])
    except (LookupError, TypeError, ValueError):
        return False
    return not template.endswith(("c}", "n}"))  # these depend on the value, or on the locale


def formatted(value: Value, how: str) -> Value:
    """`how` is what follows the expression in the braces of an f-string, such as ":.1f"."""
    if is_text(value) and how in ("", "!s"):
        return value
    demand(EXACT_NUMBERS)
    template = f"{{{how}}}"
    if how.startswith(":"):
        if not any(fits(template, kind) for kind in options_of(value.type)):
            raise NotCompilable(f"the format `{how}` needs plain Python here")
        value = only(value, lambda kind: fits(template, kind))
    return packed(Formatted, [value], template)


def calculated(op: ast.operator, left: Value, right: Value) -> Value | None:
    """`text + text` or `text * count`. None for anything else."""
    if isinstance(op, ast.Add) and is_text(left) and is_text(right):
        return joined([left, right])
    if not (isinstance(op, ast.Mult) and is_text(left) and right.type == INT):
        return None
    if right.literal is None or abs(right.literal) > MOST_REPEATS:
        first, again = reuse(right)
        right = after(first, provided(f"-{MOST_REPEATS} <= {again.code} <= {MOST_REPEATS}", again))
    return deferred(operator.mul, left, right)


def filled_in(template: Value, /, *arguments: Value) -> Value:
    """`template.format(*arguments)`, where the braces hold no names or numbers."""
    try:
        fields = list(string.Formatter().parse(template.literal))
    except (TypeError, ValueError):
        raise NotCompilable("this `format` needs plain Python") from None
    pieces, waiting = [], list(arguments)
    for words, name, spec, conversion in fields:
        pieces.append(constant(words))
        if name == "" and waiting and not conversion:
            pieces.append(formatted(waiting.pop(0), f":{spec}" if spec else ""))
        elif name is not None:
            raise NotCompilable("this `format` needs plain Python")
    if waiting:
        raise NotCompilable("this `format` needs plain Python")
    return joined(pieces)


def joined(texts: list[Value]) -> Value:
    if all(text.literal is not None for text in texts):
        return constant("".join(text.literal for text in texts))
    template, arguments = "", []
    for text in texts:
        if isinstance(text.type, Formatted) and not text.type.function:
            template += text.type.template
            arguments += unpacked(text)
        elif text.literal is None:
            template += "{}"
            arguments.append(text)
        else:
            template += text.literal.replace("{", "{{").replace("}", "}}")
    if len(arguments) > MOST_ITEMS:
        raise NotCompilable("a text of so many parts needs plain Python")
    return packed(Formatted, arguments, template)
