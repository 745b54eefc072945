"""What agents say. A row holds only a number for the text, so `say` compiles."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from antsim.compiler.primitives import code_of, compiled_as, digest_of, text_of

if TYPE_CHECKING:
    from antsim.engine.storage.agent_store import AgentStore

Box = tuple[float, float, float, float]  # left, bottom, right, top
Saying = tuple[float, float, str]

BUBBLE_TICKS = 12
LONGEST = 200  # characters
MOST_KEPT = 200_000

# Texts made on the fly are soon stale, so they stay out of the compiler's lasting table.
_recent: dict[int, str] = {}


def constant_code(text: str) -> int:
    return code_of(text)


@compiled_as(constant_code)
def code_for(text: object) -> int:
    if len(_recent) > MOST_KEPT:
        _recent.clear()
    words = str(text)
    code = digest_of(words)
    _recent[code] = words[:LONGEST]
    return code


def words_of(code: int) -> str:
    try:
        return _recent.get(code) or text_of(code)[:LONGEST]
    except KeyError:  # said long ago
        return ""


def sayings(stores: Sequence["AgentStore"], box: Box, most: int) -> list[Saying]:
    """The oldest speakers come first, so the same bubbles stay up from tick to tick."""
    found: list[tuple[int, float, float, int]] = []
    for store in stores:
        speaking = store.column("_saying") > 0
        if speaking.any():
            rows = store.oldest_in(box, most, speaking)
            columns = (store.column(name)[rows].tolist() for name in ("id", "x", "y", "_said"))
            found += zip(*columns, strict=True)
    return [(x, y, words) for _, x, y, code in sorted(found)[:most] if (words := words_of(code))]
