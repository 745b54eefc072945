"""Texts that are put together. Native code only gathers their parts, for Python to format later."""

import string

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
    constant,
    demand,
    options_of,
    packed,
    unpacked,
)

SAMPLES: dict[Type, object] = {NONE: None, BOOL: True, INT: -1, FLOAT: 0.5, TEXT: ""}


def is_text(value: Value) -> bool:
    return value.type == TEXT or isinstance(value.type, Formatted)


def formatted(value: Value, how: str) -> Value:
    """`how` is what follows the expression in the braces of an f-string, such as ":.1f"."""
    if is_text(value) and how in ("", "!s"):
        return value
    demand(EXACT_NUMBERS)
    template = f"{{{how}}}"
    try:
        for option in options_of(value.type) if how.startswith(":") else ():
            template.format(SAMPLES[option])
        if how.endswith(("c", "n")):  # these depend on the value, or on the locale
            raise ValueError
    except (LookupError, TypeError, ValueError):
        raise NotCompilable(f"the format `{how}` needs plain Python here") from None
    return packed(Formatted, [value], template)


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
        if isinstance(text.type, Formatted):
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
