"""What a timeline has saved, kept within a bounded memory."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from antsim.debugging.checkpoints import Checkpoint
from antsim.debugging.code_versions import CodeVersion

Edit = Callable[[Any], object]  # of a world

MOST_CHECKPOINTS = 120
LEAST_BYTES, MOST_BYTES = 24e6, 256e6  # in between, there is room for FEW_CHECKPOINTS
FEW_CHECKPOINTS = 10
EDIT_BYTES = 400


@dataclass
class StoredCheckpoint:
    """The world as it arrived at a tick, before that tick's edits."""

    checkpoint: Checkpoint
    code: CodeVersion  # that ran from here on
    pinned: bool  # it holds a change that no replay would make


class CheckpointStore(dict[int, StoredCheckpoint]):
    """The checkpoints by tick, with the edits that were made at and between them."""

    def __init__(self) -> None:
        self.edits: dict[int, list[Edit]] = {}

    def copy(self) -> "CheckpointStore":
        other = CheckpointStore()
        other.update(self)
        other.edits = {tick: list(edits) for tick, edits in self.edits.items()}
        return other

    def at_or_before(self, tick: int) -> StoredCheckpoint:
        """The last entry up to a tick, or the first of all if there is none that early."""
        return self[max((saved for saved in self if saved <= tick), default=min(self))]

    def add(self, entry: StoredCheckpoint) -> None:
        now, size = entry.checkpoint.tick, entry.checkpoint.size
        self[now] = entry
        room = min(max(FEW_CHECKPOINTS * size, LEAST_BYTES), MOST_BYTES)
        while len(self) > 1 and self.is_over(room) and self.drop_one(now, room):
            pass

    def is_over(self, room: float) -> bool:
        return len(self) > MOST_CHECKPOINTS or self.size() > room

    def size(self) -> int:
        return sum(entry.checkpoint.size for entry in self.values()) + self.edit_bytes()

    def edit_bytes(self) -> int:
        return EDIT_BYTES * sum(map(len, self.edits.values()))

    def drop_one(self, now: int, room: float) -> bool:
        """Keep checkpoints close together near `now`, and ever sparser away from it."""
        ticks = sorted(self)
        gaps = {
            tick: (after - before) / (abs(tick - now) + 1)
            for before, tick, after in zip(ticks, ticks[1:], ticks[2:], strict=False)
            if not self[tick].pinned
        }
        is_full_of_changes = len(gaps) < len(ticks) / 3 or self.edit_bytes() > room / 2
        if is_full_of_changes and ticks[1] <= now:
            self.keep_only(lambda tick: tick >= ticks[1])
        elif gaps:
            del self[min(gaps, key=gaps.__getitem__)]
        return len(self) < len(ticks)

    def keep_only(self, wanted: Callable[[int], bool]) -> None:
        for saved in self, self.edits:
            for tick in [tick for tick in saved if not wanted(tick)]:
                del saved[tick]
