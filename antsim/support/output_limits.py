"""Keeps a thousand printing agents from flooding a notebook."""

import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from typing import TextIO

from antsim.support.interrupts import is_main_thread

MOST_LINES = 200  # for each run of a cell
MOST_CHARACTERS = 20_000
LAST_LINES = 6
LAST_CHARACTERS = 2000


class LimitedOutput(io.TextIOBase):
    """Takes any amount of text, and keeps the end of it."""

    def __init__(self) -> None:
        self.lines = 0
        self._text = ""

    def write(self, text: str) -> int:
        self.lines += text.count("\n")
        self._text = (self._text + text)[-LAST_CHARACTERS:]
        return len(text)

    def last_lines(self) -> str:
        return "\n".join(self._text.splitlines()[-LAST_LINES:])


class Ration:
    """How much agents may still print below the running cell."""

    def __init__(self) -> None:
        self.renew()

    def renew(self) -> None:
        self.lines, self.characters, self.rest = MOST_LINES, MOST_CHARACTERS, LimitedOutput()

    def write(self, stream: TextIO, text: str) -> None:
        shown = ""
        if self.lines > 0 and self.characters > 0:
            shown = "".join(text[: self.characters].splitlines(keepends=True)[: self.lines])
            self.lines -= shown.count("\n")
            self.characters -= len(shown)
            stream.write(shown)
        self.rest.write(text[len(shown) :])

    def finish(self) -> None:
        """At the end of a cell, say what was held back."""
        if self.rest.lines > LAST_LINES or self.characters <= 0:
            print(f"\n... and {self.rest.lines:,} more lines from the agents, which end with:")
        if last_lines := self.rest.last_lines():
            print(last_lines)
        self.renew()


CELL_OUTPUT = Ration()


class Rationed(io.TextIOBase):
    def __init__(self, stream: TextIO) -> None:
        self.stream = stream

    def write(self, text: str) -> int:
        CELL_OUTPUT.write(self.stream, text)
        return len(text)


@contextmanager
def limited_in_notebook() -> Iterator[None]:
    """Only a notebook's own output is limited. A terminal or a file gets everything.

    All threads share `sys.stdout`. If two replaced it, they could put it back in the wrong order.
    """
    if not (type(sys.stdout).__module__.startswith("ipykernel") and is_main_thread()):
        yield
        return
    with redirect_stdout(Rationed(sys.stdout)), redirect_stderr(Rationed(sys.stderr)):
        yield
