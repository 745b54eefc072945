"""A progress bar that appears only when the work takes long."""

import sys
from collections.abc import Iterable, Iterator, Sized
from time import monotonic
from typing import TypeVar

Item = TypeVar("Item")

PATIENCE = 1.0  # seconds


def progress(items: Iterable[Item], label: str) -> Iterator[Item]:
    # Making a bar takes longer than most ticks do, so tqdm's own `delay` would not do.
    total = len(items) if isinstance(items, Sized) else None
    remaining, start = iter(items), monotonic()
    for done, item in enumerate(remaining, 1):
        yield item
        if monotonic() - start > PATIENCE and done != total:
            from tqdm import tqdm

            # A notebook paints stderr red, as if something had gone wrong.
            file = sys.stdout if "ipykernel" in sys.modules else sys.stderr
            yield from tqdm(remaining, label, total, False, file, mininterval=0.5, initial=done)
