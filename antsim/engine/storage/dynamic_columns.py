"""Reads and writes an attribute without a declared type for many agents at once."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from antsim.compiler import dynamic
from antsim.compiler.primitives import text_of


def read(store: Any, name: str, rows: NDArray[np.uint8], record: Any = None) -> Any:
    """The type is the one that pandas would choose. An agent that has no value yet has None."""
    tags, ints, floats = (store.column(slot, rows, record) for slot, _ in dynamic.slots_of(name))
    held = tags.tobytes()
    found = {tag for tag in range(dynamic.OBJECT + 1) if tag in held}
    if found == {dynamic.BOOL}:
        return ints != 0
    if found == {dynamic.INT}:
        return ints.copy()
    if found <= {dynamic.INT, dynamic.FLOAT}:
        return np.where(tags == dynamic.INT, ints, floats)
    if found == {dynamic.TEXT}:
        codes, _ = np.unique(ints, return_counts=True)  # this sorts, which beats hashing here
        return np.array([text_of(code) for code in codes.tolist()], object)[
            codes.searchsorted(ints)
        ]
    values = (getattr(store.copy_of(row), name, None) for row in rows)
    return np.fromiter(values, object, len(rows))


def one_each(name: str, value: Any, count: int) -> list[Any]:
    """A list, range or array has a value for each agent. Anything else is one value for all."""
    is_array = hasattr(value, "tolist") and np.ndim(value) > 0
    if not (is_array or isinstance(value, list | range)) or (isinstance(value, list) and not value):
        return [value] * count
    if len(value) != count:
        raise ValueError(
            f"`{name}` needs one value, or a list with one for each of the {count} agents, but it "
            f"has {len(value)}. To give each agent a list, write `[that_list] * {count}`."
        )
    return list(value.tolist() if is_array else value)


def write(store: Any, name: str, values: list[Any]) -> None:
    """The values are those of the living agents, by id."""
    parts = list(map(dynamic.encoded, values))
    tags = {tag for tag, _, _ in parts}
    if dynamic.OBJECT in tags:
        raise TypeError(
            f"`assign` can give `{name}` numbers, booleans, short texts, places and None. "
            "For anything else, go through the agents in a `for` loop."
        )
    for tag in tags:
        getattr(store.layout.record, name).feedback.note(tag)
    for at, (slot, _) in enumerate(dynamic.slots_of(name)):
        store.column(slot)[store.rows_by_id()] = [part[at] for part in parts]
