"""Limits what is kept of printed text, since a thousand agents can print without end."""

import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from typing import TextIO

from antsim.support.interrupts import is_main_thread

MAX_CELL_LINES = 200
MAX_CELL_CHARACTERS = 20_000
LAST_LINES = 6
LAST_CHARACTERS = 2000


class LimitedOutput(io.TextIOBase):
    """A stream that keeps as much of the start as the limits allow, and the end of the rest."""

    def __init__(self, max_characters: int = 0, max_lines: int = sys.maxsize) -> None:
        self.max_characters, self.max_lines = max_characters, max_lines
        self.clear()

    def clear(self) -> None:
        self.start = self._end = ""
        self._lines_left, self.further_lines = self.max_lines, 0

    def write(self, text: str) -> int:
        self.add(text)
        return len(text)

    def add(self, text: str) -> str:
        """Take some text, and give the part of it that is within the limits."""
        kept, characters_left = "", self.max_characters - len(self.start)
        if characters_left > 0 and self._lines_left > 0:
            kept = "".join(text[:characters_left].splitlines(keepends=True)[: self._lines_left])
            self.start += kept
            self._lines_left -= kept.count("\n")
        if rest := text[len(kept) :]:
            self.further_lines += rest.count("\n")
            self._end = (self._end + rest)[-LAST_CHARACTERS:]
        return kept

    def last_lines(self) -> str:
        """The end of what went beyond the limits."""
        return "\n".join(self._end.splitlines()[-LAST_LINES:])


# What agents have printed below the running cell, on both of its streams.
_cell_output = LimitedOutput(MAX_CELL_CHARACTERS, MAX_CELL_LINES)


class CellStream(io.TextIOBase):
    """Passes text on to a notebook's stream until the cell's limit is reached."""

    def __init__(self, stream: TextIO) -> None:
        self.stream = stream

    def write(self, text: str) -> int:
        if shown := _cell_output.add(text):
            self.stream.write(shown)
        return len(text)


@contextmanager
def limited_in_notebook() -> Iterator[None]:
    """Only a notebook's own output is limited. A terminal or a file gets everything.

    All threads share `sys.stdout`. If two replaced it, they could put it back in the wrong order.
    """
    if not (type(sys.stdout).__module__.startswith("ipykernel") and is_main_thread()):
        yield
        return
    with redirect_stdout(CellStream(sys.stdout)), redirect_stderr(CellStream(sys.stderr)):
        yield


def finish_cell_output() -> None:
    """Say what was held back, and give the next cell a new limit."""
    lines = _cell_output.further_lines
    if lines > LAST_LINES or len(_cell_output.start) >= MAX_CELL_CHARACTERS:
        print(f"\n... and {lines:,} more lines from the agents, which end with:")
    if last_lines := _cell_output.last_lines():
        print(last_lines)
    _cell_output.clear()
