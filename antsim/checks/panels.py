"""A verdict for people to read: below a check cell, on a feedback page or in a terminal."""

import html
import re
from collections.abc import Sequence

from antsim.checks.verdicts import Verdict

TITLES = {
    "passed": "passed",
    "unanswered": "is not answered yet",
    "waiting": "cannot be checked yet",
    "wrong": "is not right yet",
    "error": "stopped with an error",
    "limit": "was stopped",
    "hidden": "works only in the notebook's own check",
}
PASSED, OPEN, MISSED = "#2e9e4f", "#8a8a8a", "#d9822b"
COLOURS = {"✓": PASSED, "○": OPEN, "✗": MISSED}


def sign(verdict: Verdict) -> str:
    return "✓" if verdict.passed else "○" if verdict.outcome in ("unanswered", "waiting") else "✗"


def rows(verdict: Verdict) -> list[tuple[str, str]]:
    labels = ("Expected", "Happened", "Hint", "Printed")
    texts = (verdict.expected, verdict.happened, verdict.hint, verdict.printed)
    return [(label, text) for label, text in zip(labels, texts, strict=True) if text]


def as_text(name: str, verdict: Verdict, notes: Sequence[str] = ()) -> str:
    lines = [f"  {label}: {text}".replace("\n", "\n    ") for label, text in rows(verdict)]
    return printable("\n".join([f"`{name}` {TITLES[verdict.outcome]}.", *lines, *notes]))


def printable(text: str) -> str:
    """Without the codes that a terminal would obey."""
    return "".join(letter for letter in text if letter.isprintable() or letter == "\n")


def as_html(name: str, verdict: Verdict, notes: Sequence[str] = ()) -> str:
    mark = sign(verdict)
    lines = [f"<b>{mark} <code>{html.escape(name)}</code> {TITLES[verdict.outcome]}.</b>"]
    for label, text in rows(verdict):
        is_code = label == "Printed" or (label == "Happened" and verdict.outcome == "error")
        body = f'<pre style="margin:2px 0;white-space:pre-wrap">{html.escape(text)}</pre>'
        lines.append(f"<b>{label}:</b> {body if is_code else with_code(text)}")
    lines += [f'<span style="opacity:0.7">{with_code(note)}</span>' for note in notes]
    picture = verdict.picture and (
        f'<img alt="The end of the trial. A path starts at its white dot." style="max-width:100%" '
        f'src="data:image/png;base64,{html.escape(verdict.picture)}">'
    )
    return framed(lines, COLOURS[mark], picture)


def framed(lines: Sequence[str], colour: str, picture: str = "") -> str:
    """It takes HTML. It sets no text colour, so that it suits the dark theme too."""
    words = "".join(f'<div style="margin:4px 0">{line}</div>' for line in lines)
    return (
        f'<div class="tex2jax_ignore mathjax_ignore" style="display:flex;flex-wrap:wrap;gap:12px;'
        f"align-items:start;padding:4px 12px;max-width:900px;"
        f'border-left:5px solid {colour}">'
        f'<div style="flex:1 1 280px;min-width:0">{words}</div>{picture}</div>'
    )


def with_code(text: str) -> str:
    return re.sub(r"`([^`]+)`", r"<code>\1</code>", html.escape(text))
