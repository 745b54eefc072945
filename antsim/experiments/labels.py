"""How the values of a varied parameter appear in a table."""

import functools
import inspect
import numbers
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from antsim.compiler.annotations import signature_of

PLAIN = (numbers.Real, np.bool_, str)


def labels_for(values: Sequence[Any]) -> list[Any]:
    """Numbers and texts stand for themselves. All else gets a name that no other value has."""
    labels = [label_of(value) for value in values]
    counts = Counter(labels)
    return numbered(
        [
            with_captured(value, label) if counts[label] > 1 else label
            for value, label in zip(values, labels, strict=True)
        ]
    )


def label_of(value: Any) -> Any:
    if isinstance(value, PLAIN):
        return value
    if isinstance(value, functools.partial):
        return as_call(label_of(value.func), value.args, value.keywords)
    if isinstance(value, list | tuple):
        return f"({', '.join(str(label_of(part)) for part in value)})"
    if hasattr(value, "__name__"):
        return str(value.__name__).strip("<>")
    text = repr(value)
    return type(value).__name__ if " at 0x" in text or "\n" in text or len(text) > 80 else text


def with_captured(value: Any, label: Any) -> Any:
    """Functions from one factory differ in the numbers that they hold: `turner(angle=30)`."""
    if not inspect.isfunction(value):
        return label
    parameters = signature_of(value).parameters.values()
    held = {one.name: one.default for one in parameters} | dict(
        inspect.getclosurevars(value).nonlocals
    )
    plain = {name: one for name, one in held.items() if isinstance(one, PLAIN)}
    return as_call(label, (), plain) if plain else label


def as_call(name: str, arguments: Sequence[Any], named: Mapping[str, Any]) -> str:
    parts = [str(label_of(one)) for one in arguments]
    parts += [f"{key}={label_of(one)}" for key, one in named.items()]
    return f"{name}({', '.join(parts)})"


def numbered(labels: list[Any]) -> list[Any]:
    counts = Counter(labels)
    return [
        f"{label} #{place}" if counts[label] > 1 else label for place, label in enumerate(labels, 1)
    ]
