"""The runs that a view has left, kept so that Undo can bring them back."""

from collections.abc import Sequence

from antsim.debugging.checkpoint_store import MOST_BYTES
from antsim.debugging.checkpoints import size_of
from antsim.debugging.timeline import Recording, Timeline
from antsim.engine.world import BaseWorld

MOST_RUNS = 5


class KeptRun:
    """Holds on to some worlds and their timelines, until `let_go`.

    If these worlds have since taken another course, the run itself is in `recordings`.
    """

    def __init__(
        self,
        worlds: Sequence[BaseWorld],
        first_worlds: Sequence[BaseWorld],
        recordings: Sequence[Recording] = (),
    ) -> None:
        self.worlds, self.first_worlds = list(worlds), list(first_worlds)
        self.timelines, self.recordings = list(map(Timeline.hold, worlds)), recordings

    @property
    def end(self) -> int:
        ends = [one.present.checkpoint.tick for one in self.recordings]
        return max(ends or [one.end for one in self.timelines])

    @property
    def size(self) -> int:
        stores = [one.checkpoints for one in self.recordings or self.timelines]
        return sum(store.size() for store in stores) + sum(map(size_of, self.worlds))

    def __str__(self) -> str:
        return f"{self.worlds[0].name}, seed {self.worlds[0].seed}, at tick {self.end:,}"

    def can_replace(self, worlds: Sequence[BaseWorld]) -> bool:
        """Whether it is a run of these scenarios that is under way, while these have not begun."""
        is_same = [one.name for one in worlds] == [one.name for one in self.worlds]
        is_unplayed = not any(world.tick for world in worlds)
        return is_same and is_unplayed and self.end > 0 and not self.worlds[0].over

    def let_go(self) -> None:
        for timeline in self.timelines:
            timeline.let_go()


class EarlierRuns(list[KeptRun]):
    """The newest is last. That one is always kept, and the others as far as there is room."""

    def add(self, run: KeptRun) -> None:
        self.append(run)
        self._make_room()

    def exchange(self, current: KeptRun) -> KeptRun:
        """Take out the newest. The current run goes in as the oldest, so Undo loses nothing."""
        run = self.pop()
        self.insert(0, current)
        if run.recordings:
            for other in self:
                if other.worlds == run.worlds and not other.recordings:
                    other.recordings = [one.recording() for one in other.timelines]
            for timeline, recording in zip(run.timelines, run.recordings, strict=True):
                timeline.bring_back(recording)
        return run

    def _make_room(self) -> None:
        while len(self) > MOST_RUNS or sum(run.size for run in self[:-1]) > MOST_BYTES / 2:
            self.pop(0).let_go()
