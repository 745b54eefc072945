"""The inspector's page: who an agent is, what it senses, and the lines that it has just run."""

import functools
import inspect
import textwrap
from collections.abc import Mapping
from html import escape
from types import CodeType

from antsim.debugging.inspection import Inspection, name_of
from antsim.debugging.tracing import TurnTrace, brief
from antsim.view.live.widgets import label_of

NOBODY = "<p class='antsim-hint'>Click an agent in the picture to see why it does what it does.</p>"
MOST_FUNCTIONS = MOST_LINES = 8
SHORT_TEXT_CHARACTERS = 25


def inspector_html(inspection: Inspection | None) -> str:
    if inspection is None:
        return NOBODY
    if inspection.agent is None:
        label = escape(f"{inspection.kind.__name__} {inspection.id}")
        return f"<h4>{label}</h4><p class='antsim-hint'>It has died, or is not born yet.</p>"
    name, label = name_of(inspection.agent), f"{type(inspection.agent).__name__} {inspection.id}"
    title = f"<h4>{escape(name)} <small>{escape(label) if label != name else ''}</small></h4>"
    facts = inspection.facts()
    texts = {name: lines for name in inspection.shown if (lines := lines_of(facts.get(name)))}
    page = title + "".join(block(name, lines) for name, lines in texts.items())
    rest = {name: brief(fact) for name, fact in facts.items() if name not in texts}
    page += values(rest, heading="Attributes" if texts else "")
    if inspection.behaviour:
        page += values(inspection.senses(), heading="Senses now") + source_html(inspection)
    return page


def lines_of(fact: object) -> list[str]:
    """A list of texts, or a long text, gets a block of its own."""
    if isinstance(fact, str) and (len(fact) > SHORT_TEXT_CHARACTERS or "\n" in fact):
        return fact.splitlines()
    if isinstance(fact, list) and all(isinstance(line, str) for line in fact):
        return fact or ["none"]
    return []


def block(name: str, lines: list[str]) -> str:
    if len(lines) > MOST_LINES:
        lines = [*lines[:MOST_LINES], f"and {len(lines) - MOST_LINES:,} more"]
    rows = "<br>".join(escape(line[:200]) for line in lines)
    return f"<h5>{escape(label_of(name))}</h5><div class='antsim-lines'>{rows}</div>"


def values(facts: Mapping[str, str], heading: str = "") -> str:
    cells = [f"<span>{escape(name)} <b>{escape(value)}</b></span>" for name, value in facts.items()]
    return f"{heading and f'<h5>{heading}</h5>'}<div class='antsim-facts'>{' '.join(cells)}</div>"


def source_html(inspection: Inspection) -> str:
    turn = inspection.turn
    if turn:
        heading = f"Lines run in tick {turn.tick + 1:,}"
    else:
        code = getattr(inspection.behaviour, "__code__", None)
        heading = "Press Step to see which lines it runs"
        turn = TurnTrace(0, {code: {}} if code else {})
    return f"<h5>{heading}</h5>{''.join(listings(turn))}"


def listings(turn: TurnTrace) -> list[str]:
    """The source of each function that ran. A lambda or inner function is shown in its parent."""
    ran: dict[tuple[str, int], list[str]] = {}
    for code, lines in turn.lines.items():
        for number, answers in lines.items():
            ran.setdefault((code.co_filename, number), []).extend(answers)
    listed: set[tuple[str, int]] = set()
    pages: list[str] = []
    for code in turn.lines:
        file = code.co_filename
        if (file, code.co_firstlineno) not in listed and len(pages) < MOST_FUNCTIONS:
            source = source_of(code, file)
            listed.update((file, number) for number in source)
            rows = [row(text, ran.get((file, number))) for number, text in source.items()]
            pages.append(f"<div class='antsim-source'>{''.join(rows)}</div>")
    return pages


def row(text: str, answers: list[str] | None) -> str:
    """`answers` is None for a line that did not run. A long line wraps, under its own indent."""
    indent = len(text) - len(text.lstrip())
    notes = "".join(f" <i>{escape(answer)}</i>" for answer in answers or ())
    style = "" if answers is None else " class='antsim-ran'"
    return f"<div{style} style='--indent:{indent}'>{escape(text.strip())}{notes}</div>"


@functools.lru_cache(maxsize=64)
def source_of(code: CodeType, _file: str) -> dict[int, str]:
    """The lines by number. `_file` is in the cache's key, as equal code may differ in comments."""
    try:
        lines, first = inspect.getsourcelines(code)
    except (OSError, SyntaxError):
        return {0: f"# The source of {code.co_name} is not available."}
    text = textwrap.dedent("".join(lines)).expandtabs(4)
    return dict(enumerate(text.rstrip("\n").split("\n"), first))
