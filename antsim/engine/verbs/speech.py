"""What agents say. A row holds only a number for the text, so `say` compiles."""

from antsim.compiler.primitives import code_of, compiled_as, digest_of, text_of

BUBBLE_TICKS = 12
MOST_CHARACTERS = 200
MOST_TEXTS = 200_000

# Texts made on the fly are soon stale, so they stay out of the compiler's lasting table.
_recent: dict[int, str] = {}


def constant_code(text: str) -> int:
    return code_of(text)


@compiled_as(constant_code)
def code_for(text: object) -> int:
    if len(_recent) > MOST_TEXTS:
        _recent.clear()
    words = str(text)
    code = digest_of(words)
    _recent[code] = words[:MOST_CHARACTERS]
    return code


def words_of(code: int) -> str:
    try:
        return _recent.get(code) or text_of(code)[:MOST_CHARACTERS]
    except KeyError:  # said long ago
        return ""
