"""What agents say. A row holds only a number for the text, so `say` compiles."""

import numpy as np

from antsim.compiler.frontend.scope import Scope
from antsim.compiler.library import lists, shapes, texts
from antsim.compiler.primitives import (
    digest_of,
    exchange,
    read_shared,
    text_of,
    this_meter,
    translated_by,
    unlogged,
    write_shared,
)
from antsim.compiler.values import (
    INT,
    TEXT,
    Formatted,
    NotCompilable,
    OneOf,
    Tuple,
    Type,
    Value,
    after,
    constant,
    for_each_type,
    refuse_with_numpy,
    reuse,
    tuple_of,
)

BUBBLE_TICKS = 12
MOST_CHARACTERS = 200
MOST_TEXTS = 200_000

# Texts made on the fly are soon stale, so they stay out of the compiler's lasting table.
_recent: dict[int, str] = {}


# Native code builds no text. It notes the parts in a ring, whose entries start with their number
# and their shape, and the row holds minus that number. The ring's first word counts the entries.
ENTRIES, ENTRY_WORDS = 2**18, 18
RING = np.zeros((1 + ENTRIES, ENTRY_WORDS), np.int64)


@unlogged
def new_entry(shape: int) -> int:
    """Gives its address."""
    ring = this_meter().sayings
    number = read_shared(ring) + 1
    while not exchange(ring, number - 1, number):
        number = read_shared(ring) + 1
    entry = ring + 8 * ENTRY_WORDS * (1 + number % ENTRIES)
    write_shared(entry, number)
    write_shared(entry + 8, shape)
    return entry


def can_be_said(kind: Type) -> bool:
    if isinstance(kind, Formatted | OneOf):
        return all(map(can_be_said, kind.inner))
    if isinstance(kind, Tuple):
        refuse_with_numpy("saying a tuple")
    return shapes.is_simple(kind)


def translate_code_for(scope: Scope, said: Value) -> Value:
    def of_one(value: Value) -> Value:
        text = texts.formatted(value, "!s")
        if text.type == TEXT:
            return Value(text.code, INT)
        if not can_be_said(text.type) or lists.size_of(text.type) > 8 * (ENTRY_WORDS - 2):
            raise NotCompilable("saying this needs plain Python")
        shape = constant(shapes.number_of(text.type))
        first, entry = reuse(scope.program.call(scope, new_entry, [shape], {}))
        stored = tuple_of([first, lists.store(text, entry.code, 16)])
        return after(stored, Value(f"(-load_int64({entry.code}, 0))", INT))

    return for_each_type(of_one, said)


@translated_by(translate_code_for)
def code_for(text: object) -> int:
    if len(_recent) > MOST_TEXTS:
        _recent.clear()
    words = str(text)
    code = digest_of(words)
    _recent[code] = words[:MOST_CHARACTERS]
    return code


def words_of(code: int) -> str:
    if code < 0:
        entry = RING[1 + -code % ENTRIES].copy()
        if entry[0] != -code:  # said long ago
            return ""
        shape = shapes.shape_with(int(entry[1]))
        [text] = shapes.from_bytes(shape, entry[2:].tobytes()[: lists.size_of(shape)])
        return str(text)[:MOST_CHARACTERS]
    try:
        return _recent.get(code) or text_of(code)[:MOST_CHARACTERS]
    except KeyError:  # said long ago
        return ""
