"""A progress bar that appears only when the work takes long."""

import io
import sys
from collections.abc import Iterable, Iterator, Sized
from contextlib import AbstractContextManager, nullcontext, redirect_stdout
from contextvars import ContextVar
from dataclasses import dataclass
from time import monotonic
from typing import Any, TextIO, TypeVar

from antsim.support.interrupts import is_main_thread

Item = TypeVar("Item")

BAR_DELAY_SECONDS = 1.0
SILENT = ContextVar("silent", default=False)  # a sweep has one bar for all its runs


def progress(items: Iterable[Item], label: str) -> Iterator[Item]:
    # Making a bar takes longer than most ticks do, so tqdm's own `delay` would not do.
    total = len(items) if isinstance(items, Sized) else None
    remaining, start = iter(items), monotonic()
    for done, item in enumerate(remaining, 1):
        yield item
        if monotonic() - start > BAR_DELAY_SECONDS and done != total and not SILENT.get():
            with bar(label, total, iterable=remaining, initial=done) as rest, closed_by_print(rest):
                yield from rest


def bar(label: str, total: int | None, **options: Any) -> Any:
    from tqdm import tqdm

    if is_in_notebook():
        options |= {"file": NotebookLine(), "position": 0, "ascii": False}
    return tqdm(desc=label, total=total, leave=False, mininterval=0.5, **options)


def is_in_notebook() -> bool:
    return "IPython" in sys.modules and hasattr(sys.modules["IPython"].get_ipython(), "kernel")


def closed_by_print(shown: Any) -> AbstractContextManager[object]:
    """In a terminal, printed text would continue the bar's line, so printing closes the bar."""
    stream: Any = BarClosingStream(shown, sys.stdout)
    return redirect_stdout(stream) if sys.stdout.isatty() and is_main_thread() else nullcontext()


@dataclass
class BarClosingStream:
    """A stream that closes a bar before it writes."""

    shown: Any
    stream: TextIO

    def write(self, text: str) -> int:
        self.shown.close()
        return self.stream.write(text)

    def __getattr__(self, name: str) -> Any:
        return getattr(self.stream, name)


class NotebookLine(io.TextIOBase):
    """Shows the last line that it was given below a cell, apart from what the cell prints."""

    handle: Any = None

    def write(self, text: str) -> int:
        shown = {"text/plain": text.strip()} if text.strip() else {}
        if self.handle and text:
            self.handle.update(shown, raw=True)
        elif shown:
            self.handle = sys.modules["IPython"].display.display(shown, raw=True, display_id=True)
        return len(text)
