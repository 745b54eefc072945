"""Going back and forth through a run.

A run is kept as a few checkpoints, and as the edits that were made in between. To reach any other
tick, the world is put back to the checkpoint before it and played on, with the code of that time.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from time import perf_counter
from typing import NamedTuple

from antsim.debugging.checkpoint_store import MOST_BYTES, CheckpointStore, Edit, StoredCheckpoint
from antsim.debugging.checkpoints import Checkpoint, size_of
from antsim.debugging.code_versions import CodeVersion
from antsim.engine.observer import Observer, Result
from antsim.engine.recording.history import History
from antsim.engine.world import BaseWorld, simulation_of
from antsim.support.interrupts import protected

QUICK_REPLAY_SECONDS, BEARABLE_REPLAY_SECONDS = 0.1, 1.0
SAVING_SHARE = 0.08  # of the time spent on ticks


class Recording(NamedTuple):
    """A whole run, apart from its world."""

    checkpoints: CheckpointStore
    present: StoredCheckpoint
    history: History


class Timeline(Observer):
    """The observer that records a world while a live view shows it."""

    def __init__(self, world: BaseWorld) -> None:
        self.world, self.simulation = world, simulation_of(world)
        self.viewers = 0
        self.checkpoints = CheckpointStore()
        # The newest code, that of the tick that is shown, and that which the world has just now.
        self.code = self.code_shown = self._code_installed = CodeVersion(world)
        self.discarded: Recording | None = None  # by a change in the past; the view collects it
        # While the world is in the past, these hold the end of the run and its whole history.
        self.present: StoredCheckpoint | None = None
        self.future = History()
        self.tick_seconds = 0.0
        self.is_locked = False
        self._changed = self._editing = False
        self._seconds_to_next_save = 0.0
        self.save(pinned=True)

    @classmethod
    def hold(cls, world: BaseWorld) -> Timeline:
        """Record a world until each holder has let go."""
        state = simulation_of(world).state
        timeline = state.observer if isinstance(state.observer, Timeline) else cls(world)
        state.observer = timeline
        timeline.viewers += 1
        return timeline

    def let_go(self) -> None:
        self.viewers -= 1
        if not self.viewers:
            self.return_to_present()  # so that the rest of the run is not lost
            self.checkpoints.clear()
            self.simulation.state.observer = Observer()

    @property
    def start(self) -> int:
        return min(self.checkpoints, default=self.world.tick)

    @property
    def end(self) -> int:
        return self.present.checkpoint.tick if self.present else self.world.tick

    @property
    def only_looking(self) -> str:
        """The reason why the run cannot be played again from here, if there is one."""
        return self.code_shown.only_looking

    @property
    def earlier_code_until(self) -> int | None:
        """In a part of the run that had other code than the newest, the tick at which that ends."""
        if self.code_shown.meaning == self.code.meaning:
            return None
        later = {tick: one for tick, one in self.checkpoints.items() if tick > self.world.tick}
        newest = (tick for tick, one in later.items() if one.code.meaning == self.code.meaning)
        return min(newest, default=self.end)

    # Travelling

    def can_reach(self, tick: int) -> bool:
        if tick >= self.end or tick in self.checkpoints:
            return True
        return tick > self.start and self.can_replay(self.checkpoints.at_or_before(tick), tick)

    def can_replay(self, entry: StoredCheckpoint, goal: int) -> bool:
        passed = range(entry.checkpoint.tick, goal)
        return not any(
            one.code.only_looking for at, one in self.checkpoints.items() if at in passed
        )

    @contextmanager
    def code_of_the_time(self) -> Iterator[None]:
        """Use the code that ran at this tick. Outside this block, cells always find the newest."""
        code, before = self.code_shown, self._code_installed
        if code is before:
            yield
            return
        try:
            with code.own_globals():
                self._install(code)
                yield
        finally:
            self._install(before)

    def _install(self, code: CodeVersion) -> None:
        self._code_installed = code
        self.simulation.state.python_runs += 1  # so that compiled code checks its globals
        code.install()

    def jump(self, tick: int, run_up: int = 0) -> int:
        """Go towards a tick, and give the tick that the caller is to `step` on to from there.

        With a `run_up`, start that many ticks before it, or at least one, if that is quick.
        """
        tick, now = min(nearest_reachable([self], tick), self.end), self.world.tick
        if run_up and (entry := self.entry_for_run_up(tick, run_up)):
            self.travel_to(entry)
        elif tick == self.end:
            self.return_to_present()
        elif not (entry := self.checkpoints.at_or_before(tick)).checkpoint.tick <= now <= tick:
            self.travel_to(entry)
        return tick

    def entry_for_run_up(self, goal: int, ticks: int) -> StoredCheckpoint | None:
        choices = (goal - ticks, QUICK_REPLAY_SECONDS), (goal - 1, BEARABLE_REPLAY_SECONDS)
        for latest, seconds in choices if self.checkpoints else ():
            entry = self.checkpoints.at_or_before(latest)
            gap = goal - entry.checkpoint.tick
            if gap > 0 and gap * self.tick_seconds <= seconds and self.can_replay(entry, goal):
                return entry
        return None

    def travel_to(self, entry: StoredCheckpoint) -> None:
        if self.present is None:
            self.present = StoredCheckpoint(Checkpoint(self.world), self.code_shown, pinned=True)
            self.future = self.simulation.history.copy()
        self.restore(entry)
        self.replay_edits()

    @protected
    def restore(self, entry: StoredCheckpoint) -> None:
        checkpoint, history = entry.checkpoint, self.simulation.history
        history.go_to(checkpoint.tick, self.future if self.present else history)
        history.record(checkpoint.tick, checkpoint.measures)
        self.code_shown = entry.code
        checkpoint.restore(self.world)
        history.record_tracks(checkpoint.tick, self.simulation.state.queries)

    def return_to_present(self) -> None:
        if self.present:
            self.restore(self.present)
            self.present, self.future = None, History()
            if self.code_shown is not self.code:
                self.save(pinned=True)

    def recording(self) -> Recording:
        if self.present:
            return Recording(self.checkpoints.copy(), self.present, self.future)
        self.settle()
        checkpoint = Checkpoint(self.world)
        checkpoint.freeze(self.code.purity.reached)
        present = StoredCheckpoint(checkpoint, self.code, pinned=True)
        return Recording(self.checkpoints.copy(), present, self.simulation.history.copy())

    def bring_back(self, recording: Recording) -> None:
        """Go to the end of another run of this world."""
        self.checkpoints, self.present, self.future = recording
        self.simulation.history, self._changed = self.future.copy(), False
        self.return_to_present()

    # What the world calls

    def before_ticks(self) -> None:
        self.refuse_if_locked()
        if self._code_installed is not self.code:  # a view is replaying earlier code
            return
        self.settle()
        if self.only_looking:
            self.return_to_present()
        elif self.code_shown is not self.code:  # a cell or a tool goes on with the newest code
            self.cut_off_future()
            self.settle()

    def after_tick(self, seconds: float) -> None:
        self.tick_seconds += (seconds - self.tick_seconds) / 4
        self._seconds_to_next_save -= seconds
        self.check_purity()
        if entry := self.checkpoints.get(self.world.tick):
            if entry.pinned or not self.agrees_with(entry):
                self.restore(entry)
        elif self._seconds_to_next_save <= 0:
            self.save(pinned=False)
        self.replay_edits()
        if self.present and self.world.tick == self.end:
            if not self.only_looking:
                self.agrees_with(self.present)
            self.return_to_present()

    def agrees_with(self, entry: StoredCheckpoint) -> bool:
        if not entry.checkpoint.matches(self.world):
            self.code_shown.only_looking = "the code does something else when it is played again"
        return not self.only_looking

    def check_purity(self) -> None:
        self.code_shown.check("the code changes `{}`, which is outside the world")

    @protected
    def before_change(self) -> None:
        """Something is about to change the world, in a way that a replay would not repeat."""
        if not self._editing:
            self.refuse_if_locked()
            self.cut_off_future()
            self._changed = True

    def refuse_if_locked(self) -> None:
        if self.is_locked:
            raise RuntimeError("An overlay may only look. Even `world.random` changes the world.")

    # Changes

    def edit(self, edit: Edit) -> None:
        """Change the world in a way that can be repeated."""
        self.before_ticks()
        self.cut_off_future()
        try:
            self.apply(edit)
        except BaseException:
            self._changed = True  # it may be half done
            raise
        self.checkpoints.edits.setdefault(self.world.tick, []).append(edit)
        self.check_purity()

    def apply(self, edit: Edit) -> None:
        self.call_hook(lambda: edit(self.world))
        self.simulation.record()

    def call_hook(self, hook: Callable[[], Result]) -> Result:
        """Call a hook whose changes need no checkpoint, since a replay makes them too."""
        before, self._editing = self._editing, True
        try:
            return hook()
        finally:
            self._editing = before

    def replay_edits(self) -> None:
        edits = self.checkpoints.edits.get(self.world.tick)
        if edits and self.present and not self.only_looking:
            with self.code_of_the_time():
                for edit in edits:
                    self.apply(edit)

    def cut_off_future(self) -> None:
        if self.only_looking:
            self.return_to_present()
        elif self.present:
            self.discarded = self.recording()
            self.checkpoints.keep_only(lambda tick: tick <= self.world.tick)
            self.present, self.future = None, History()
            self._changed |= self.code_shown is not self.code

    def settle(self) -> bool:
        """Take note of what cells have done since the last tick. True if they changed code."""
        has_new_code = not self.code.only_looking and bool(self.code.purity.changed())
        if has_new_code:
            self.begin_code_version()
        elif self._changed:
            self.save(pinned=True)
        return has_new_code

    def begin_code_version(self) -> None:
        """New code takes over here. Code that was only defined again leaves the future alone."""
        before, code = self.code, CodeVersion(self.world)
        self.code = self._code_installed = code
        if not (self.present and code.meaning == before.meaning == self.code_shown.meaning):
            self.cut_off_future()
            self.save(pinned=True)
        for earlier in {before, *(one.code for one in self.checkpoints.values())} - {code}:
            with earlier.own_globals():
                earlier.check("`{}` has been changed since, and cannot be put back")

    def save(self, pinned: bool) -> None:
        began = perf_counter()
        if pinned:
            self._changed, self.code_shown = False, self.code
            self.checkpoints.edits.pop(self.world.tick, None)
        if size_of(self.world) > MOST_BYTES / 2:
            if self.present is None:  # in the past, the checkpoints that there are must stay
                self.checkpoints.keep_only(lambda _: False)
            return
        checkpoint = Checkpoint(self.world)
        if problem := checkpoint.freeze(self.code_shown.purity.reached):
            self.code_shown.only_looking = problem
        self.checkpoints.add(StoredCheckpoint(checkpoint, self.code_shown, pinned))
        self._seconds_to_next_save = (perf_counter() - began) / SAVING_SHARE


def nearest_reachable(timelines: Sequence[Timeline], tick: int) -> int:
    """The tick itself, or else the nearest in its direction that all of the worlds can show."""
    for timeline in timelines:
        timeline.settle()
    now, end = max(line.world.tick for line in timelines), max(line.end for line in timelines)
    tick = min(max(tick, *(line.start for line in timelines)), end)
    saved = {one for line in timelines for one in line.checkpoints} | {end}
    that_way = [tick, *(one for one in saved if (one - now) * (tick - now) > 0)]
    that_way.sort(key=lambda one: abs(one - tick))
    return next((one for one in that_way if all(line.can_reach(one) for line in timelines)), now)
