"""A progress bar that appears only when the work takes long."""

import sys
from collections.abc import Iterable, Iterator, Sized
from contextvars import ContextVar
from time import monotonic
from typing import Any, TypeVar

Item = TypeVar("Item")

PATIENCE = 1.0  # seconds
SILENT = ContextVar("silent", default=False)  # a sweep has one bar for all its runs


def progress(items: Iterable[Item], label: str) -> Iterator[Item]:
    # Making a bar takes longer than most ticks do, so tqdm's own `delay` would not do.
    total = len(items) if isinstance(items, Sized) else None
    remaining, start = iter(items), monotonic()
    for done, item in enumerate(remaining, 1):
        yield item
        if monotonic() - start > PATIENCE and done != total and not SILENT.get():
            yield from bar(label, total, iterable=remaining, initial=done)


def bar(label: str, total: int | None, **options: Any) -> Any:
    from tqdm import tqdm

    # A notebook paints stderr red, as if something had gone wrong.
    file = sys.stdout if "ipykernel" in sys.modules else sys.stderr
    return tqdm(desc=label, total=total, leave=False, file=file, mininterval=0.5, **options)
