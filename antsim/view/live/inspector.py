"""The inspector's page: what an agent has just done and why, its lines, and how it is now."""

import ast
import functools
import inspect
import textwrap
from collections import Counter
from collections.abc import Mapping
from html import escape
from types import CodeType
from typing import NamedTuple

from antsim.debugging.inspection import Inspection, name_of
from antsim.debugging.tracing import TurnTrace, brief
from antsim.view.live.widgets import label_of

NOBODY = "<p class='antsim-hint'>Click an agent in the picture to see why it does what it does.</p>"
PRESS_STEP = "Press Step to see what it does"
NO_LINES = "This tick cannot be played again, so its turn cannot be shown"
MOST_FUNCTIONS = MOST_LINES = 8
MOST_ACTIONS, MOST_REASONS = 8, 5
SHORT_TEXT_CHARACTERS, LONGEST_REASON_CHARACTERS = 25, 90


class Reason(NamedTuple):
    """The condition of an `if` that a turn has tested."""

    text: str
    held: bool
    answers: list[str]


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
    turn = inspection.turn if inspection.behaviour else None
    page = title + (summary(turn) if turn else "")
    if inspection.behaviour and not turn:
        page += f"<h5>{PRESS_STEP if inspection.can_step else NO_LINES}</h5>"
    page += "".join(block(name, lines) for name, lines in texts.items())
    rest = {name: brief(fact) for name, fact in facts.items() if name not in texts}
    page += values(rest, "Attributes now")
    if inspection.behaviour:
        page += values(inspection.senses(), "Senses now") + source_html(inspection)
    return page


def summary(turn: TurnTrace) -> str:
    """Short enough to be in sight, however long the behaviour is."""
    counted = Counter(turn.actions).items()
    actions = [one if n == 1 else f"{n} \N{MULTIPLICATION SIGN} {one}" for one, n in counted]
    if len(actions) > MOST_ACTIONS:
        actions[MOST_ACTIONS - 2 : -1] = ["…"]
    did = " ".join(f"<code>{escape(action)}</code>" for action in actions) or "nothing"
    page = f"<h5>What it did in tick {turn.tick + 1:,}</h5><div class='antsim-did'>{did}</div>"
    reasons = reasons_of(turn)
    # Those that held say most, and then the latest.
    kept = sorted(range(len(reasons)), key=lambda place: reasons[place].held)[-MOST_REASONS:]
    rows = "".join(reason_html(reasons[place]) for place in sorted(kept))
    more = f" <small>{len(kept)} of {len(reasons)} conditions</small>" * (len(kept) < len(reasons))
    return page + (rows and f"<h5>Why{more}</h5><div class='antsim-why'>{rows}</div>")


def reasons_of(turn: TurnTrace) -> list[Reason]:
    reasons = []
    for code, ran in turn.lines.items():
        for text, test, body in conditions_in(code, code.co_filename):
            if any(line in ran for line in test):
                answers = [answer for line in test for answer in ran.get(line, ())]
                reasons.append(Reason(text, any(line in ran for line in body), answers))
    return reasons


@functools.lru_cache(maxsize=64)
def conditions_in(code: CodeType, file: str) -> list[tuple[str, range, range]]:
    """The text and the lines of each `if`, and the lines of its body if it has lines of its own."""
    source = source_of(code, file)
    try:
        tree = ast.increment_lineno(ast.parse("\n".join(source.values())), min(source) - 1)
    except SyntaxError:  # a lambda's line need not be a whole statement
        return []
    found = []
    for node in sorted(
        (one for one in ast.walk(tree) if isinstance(one, ast.If)), key=lambda one: one.lineno
    ):
        test = range(node.lineno, (node.test.end_lineno or 0) + 1)
        body = range(node.body[0].lineno, (node.body[-1].end_lineno or 0) + 1)
        if body.start not in test:
            found.append((ast.unparse(node.test), test, body))
    return found


def reason_html(reason: Reason) -> str:
    text = textwrap.shorten(reason.text, LONGEST_REASON_CHARACTERS, placeholder=" …")
    verdict = "<b>yes</b>" if reason.held else "<span>no</span>"
    return f"{verdict}<div><code>{escape(text)}</code>{notes(reason.answers)}</div>"


def notes(answers: list[str]) -> str:
    return "".join(f" <i>{escape(answer)}</i>" for answer in answers)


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


def values(facts: Mapping[str, str], heading: str) -> str:
    cells = [f"<span>{escape(name)} <b>{escape(value)}</b></span>" for name, value in facts.items()]
    return f"<h5>{heading}</h5><div class='antsim-facts'>{' '.join(cells)}</div>"


def source_html(inspection: Inspection) -> str:
    turn = inspection.turn
    if turn:
        heading = f"Lines run in tick {turn.tick + 1:,}"
    else:
        code = getattr(inspection.behaviour, "__code__", None)
        heading = "Its behaviour"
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
    style = "" if answers is None else " class='antsim-ran'"
    return (
        f"<div{style} style='--indent:{indent}'>{escape(text.strip())}{notes(answers or [])}</div>"
    )


@functools.lru_cache(maxsize=64)
def source_of(code: CodeType, _file: str) -> dict[int, str]:
    """The lines by number. `_file` is in the cache's key, as equal code may differ in comments."""
    try:
        lines, first = inspect.getsourcelines(code)
    except (OSError, SyntaxError):
        return {0: f"# The source of {code.co_name} is not available."}
    text = textwrap.dedent("".join(lines)).expandtabs(4)
    return dict(enumerate(text.rstrip("\n").split("\n"), first))
