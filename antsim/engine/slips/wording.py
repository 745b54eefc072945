"""Parts of messages: shared sentences, the likely spelling of a word, and lists of choices."""

import ast
import difflib
import inspect
from collections.abc import Iterable

ANGLES = "A direction is a number of degrees: `turn(90)` is to the left, and `turn(-90)` right."
KEEP_MEASURES = (
    "To keep the measures of the world that yours builds on, start `measures` with "
    "`numbers = super().measures()`."
)
DICT_COLON = 'A dict has a colon after each key, as in `{"ants": [10, 20]}`.'
NOTHING_IN_SIGHT = (
    "`nearest` gives None when nothing is in sight: test what it gives with `if` first."
)


def closest(word: str, options: Iterable[str], likeness: float = 0.6) -> str | None:
    spellings = {option.lower(): option for option in options}
    matches = difflib.get_close_matches(str(word).lower(), spellings, n=1, cutoff=likeness)
    return spellings[matches[0]] if matches else None


def suggestion(word: str, options: Iterable[str]) -> str:
    """The end of a sentence about an unknown word: the likely spelling, or else the choices."""
    options = list(options)
    if match := closest(word, options):
        return f": did you mean `{match}`?"
    return f". The choices are {listed(options)}." if options else "."


def listed(names: Iterable[str]) -> str:
    return ", ".join(f"`{name}`" for name in names)


def counted(number: int, noun: str) -> str:
    return f"{number or 'no'} {noun}{'' if number == 1 else 's'}"


def text(node: ast.AST) -> str:
    """A piece of the student's code, to quote in a message."""
    return ast.unparse(node)


def summary_of(function: object) -> str:
    """The first line of a function's documentation, if that ends a sentence."""
    line = (inspect.getdoc(function) or "").partition("\n")[0] if callable(function) else ""
    return line if line.endswith(".") else ""


def described(type_name: str) -> str:
    """The name of a type, in the words of the course."""
    plain = {
        "int": "a whole number",
        "float": "a number",
        "bool": "True or False",
        "str": "a text",
        "NoneType": "None",
        "method": "a function",
        "builtin_function_or_method": "a function",
        "type": "a class",
        "DataFrame": "a table",
        "Series": "a column",
    }
    return plain.get(type_name) or f"{'an' if type_name[0] in 'AEIOUaeiou' else 'a'} {type_name}"
