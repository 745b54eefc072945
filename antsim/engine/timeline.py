"""Going back and forth through a run.

A run is kept as a few checkpoints, and as the edits that were made in between. To reach any other
tick, the world is put back to the checkpoint before it and played on.
"""

from __future__ import annotations

import math
from array import array
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from time import perf_counter
from typing import TYPE_CHECKING

from antsim.engine.checkpoints import Checkpoint, size_of
from antsim.engine.interrupts import Interrupts
from antsim.engine.outside import Outside

if TYPE_CHECKING:
    from antsim.engine.simulation import Simulation

Edit = Callable[["Simulation"], object]

MOST_STOPS = 120
LEAST_BYTES, MOST_BYTES = 24e6, 256e6  # in between, there is room for FEW_STOPS
FEW_STOPS = 10
EDIT_BYTES = 400
QUICK, BEARABLE = 0.1, 1.0  # seconds of replaying
SAVING_SHARE = 0.08  # of the time spent on ticks


@dataclass
class Stop:
    """The world as it arrived at a tick, before that tick's edits."""

    checkpoint: Checkpoint
    era: int  # goes up when code or a global changes; today's code cannot replay an earlier era
    pinned: bool  # it holds a change that no replay would make


class Timeline:
    def __init__(self, world: Simulation) -> None:
        self.world = world
        self.viewers = 0
        self.stops: dict[int, Stop] = {}
        self.edits: dict[int, list[Edit]] = {}
        self.era = 0
        self.only_looking = ""  # why the past cannot be played from
        self.present: Stop | None = None  # the end of the run, while the world is in the past
        self.future = array("d")  # the whole history, likewise
        self.tick_seconds = 0.0
        self._changed = self._editing = False
        self._era_shown = 0
        self._seconds_to_next_stop = 0.0
        self.begin_era()

    @classmethod
    def hold(cls, world: Simulation) -> Timeline:
        """Record a world until each holder has let go."""
        timeline = world._timeline = world._timeline or cls(world)
        timeline.viewers += 1
        return timeline

    def let_go(self) -> None:
        self.viewers -= 1
        if not self.viewers:
            self.before_change()
            self.stops.clear()
            self.world._timeline = None

    @property
    def start(self) -> int:
        return min(self.stops, default=self.world.tick)

    @property
    def end(self) -> int:
        return self.present.checkpoint.tick if self.present else self.world.tick

    # Travelling

    def jump(self, tick: int, run_up: int = 0) -> int:
        """Go towards a tick, and give the tick that the caller is to `step` on to from there.

        With a `run_up`, start that many ticks before it, or at least one, if that is quick.
        """
        self.settle()
        now = self.world.tick
        tick = min(max(tick, self.start), self.end)
        base = self.stop_before(tick - run_up, tick, QUICK) if run_up else None
        base = base or (self.stop_before(tick - 1, tick, BEARABLE) if run_up else None)
        if base is None:
            if tick == now:
                return tick
            base = self.stop_before(tick, tick, math.inf) if tick < self.end else self.present
            if (
                base
                and base.checkpoint.tick <= now <= tick < self.end
                and self._era_shown == self.era
            ):
                return tick
        if base is None:  # only what was saved can be shown, so go to the nearest that way
            ticks = [stop for stop in (*self.stops, self.end) if (stop - now) * (tick - now) > 0]
            tick = min(ticks, key=lambda stop: abs(stop - tick))
            base = self.present if tick == self.end else self.stops[tick]
        assert base
        self.travel_to(base)
        return tick

    def stop_before(self, latest: int, goal: int, seconds: float) -> Stop | None:
        """The stop from which to replay, if the goal is then at most `seconds` away."""
        tick = max((stop for stop in self.stops if stop <= latest), default=self.start)
        stop = self.stops.get(tick)
        is_near = (goal - tick) * self.tick_seconds <= seconds and (tick < goal or latest == goal)
        return stop if stop and is_near and self.can_replay(stop.era) else None

    def travel_to(self, stop: Stop) -> None:
        if stop is self.present:
            self.return_to_present()
            return
        if self.present is None:
            self.present = Stop(Checkpoint(self.world), self.era, pinned=True)
            self.future = self.world._history.values[:]
        self.restore(stop)
        self.replay_edits()

    def can_replay(self, era: int) -> bool:
        return era == self.era and not self.only_looking

    def restore(self, stop: Stop) -> None:
        checkpoint, history = stop.checkpoint, self.world._history
        with Interrupts() as interrupts:
            interrupts.held = True
            checkpoint.restore(self.world)
            history.go_to(checkpoint.tick, self.future)
            history.record(checkpoint.tick, checkpoint.measures)
            self._era_shown = stop.era

    def return_to_present(self) -> None:
        if self.present:
            self.restore(self.present)
            self.present, self.future = None, array("d")

    # What the world calls

    def before_ticks(self) -> None:
        self.settle()
        if self.only_looking:
            self.return_to_present()
        elif self._era_shown != self.era:  # the new code makes a new future
            self.before_change()
            self.settle()

    def after_tick(self, seconds: float) -> None:
        self.tick_seconds += (seconds - self.tick_seconds) / 4
        self._seconds_to_next_stop -= seconds
        if not self.only_looking and (name := self.outside.changed()):
            self.only_looking = f"the code changes `{name}`, which is outside the world"
        tick = self.world.tick
        if stop := self.stops.get(tick):
            if not (stop.pinned or stop.checkpoint.matches(self.world)):
                self.only_looking = "the code does something else when it is played again"
            if stop.pinned or self.only_looking:
                self.restore(stop)
        elif self._seconds_to_next_stop <= 0:
            self.save(pinned=False)
        self.replay_edits()
        if self.present and tick == self.end:
            self.return_to_present()

    def before_change(self) -> None:
        """Something is about to change the world, in a way that a replay would not repeat."""
        if not self._editing:
            self.cut_off_future()
            self._changed = True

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
        self.edits.setdefault(self.world.tick, []).append(edit)
        if not self.only_looking and (name := self.outside.changed()):
            self.only_looking = f"a tool changes `{name}`, which is outside the world"

    def apply(self, edit: Edit) -> None:
        with self.own_doing():
            edit(self.world)
            self.world._record()

    @contextmanager
    def own_doing(self) -> Iterator[None]:
        """Changes in here are ones that a replay makes too."""
        before, self._editing = self._editing, True
        try:
            yield
        finally:
            self._editing = before

    def replay_edits(self) -> None:
        if self.present and not self.only_looking:
            for edit in self.edits.get(self.world.tick, ()):
                self.apply(edit)

    def cut_off_future(self) -> None:
        if self.only_looking:
            self.return_to_present()
        elif self.present:
            self.keep_only(lambda tick: tick <= self.world.tick)
            self.present, self.future = None, array("d")

    def settle(self) -> bool:
        """Take note of what cells have done since the last tick. True if they changed code."""
        is_new_era = not self.only_looking and bool(self.outside.changed())
        if is_new_era:
            self.begin_era()
        elif self._changed:
            self.save(pinned=True)
        return is_new_era

    def begin_era(self) -> None:
        self.cut_off_future()
        world = self.world
        self.era += 1
        self.outside = Outside(world, [(world.name, type(world)), *world._chosen.items()])
        self.only_looking = self.outside.unknown and (
            f"the code uses `{self.outside.unknown}`, which cannot be put back"
        )
        self.save(pinned=True)

    # Bounded memory

    def save(self, pinned: bool) -> None:
        began, tick = perf_counter(), self.world.tick
        if pinned:
            self._changed, self._era_shown = False, self.era
            self.edits.pop(tick, None)
        if size_of(self.world) > MOST_BYTES / 2:
            self.give_up()
            return
        checkpoint = Checkpoint(self.world)
        if not checkpoint.freeze(self.outside.reached):
            self.only_looking = "a field holds something that cannot be copied"
        self.stops[tick] = Stop(checkpoint, self.era, pinned)
        self.thin_out(min(max(FEW_STOPS * checkpoint.size, LEAST_BYTES), MOST_BYTES))
        self._seconds_to_next_stop = (perf_counter() - began) / SAVING_SHARE

    def give_up(self) -> None:
        """The world is too large to save. In the past, the stops that there are must stay."""
        if self.present is None:
            self.keep_only(lambda tick: False)

    def thin_out(self, room: float) -> None:
        """Keep stops close together near the world's tick, and ever sparser away from it."""
        while len(ticks := sorted(self.stops)) > 1:
            edits = EDIT_BYTES * sum(map(len, self.edits.values()))
            sizes = {tick: stop.checkpoint.size for tick, stop in self.stops.items()}
            if len(ticks) <= MOST_STOPS and edits + sum(sizes.values()) <= room:
                return
            gaps = {
                tick: (after - before) / (abs(tick - self.world.tick) + 1)
                for before, tick, after in zip(ticks, ticks[1:], ticks[2:], strict=False)
                if not self.stops[tick].pinned
            }
            is_crowded = len(gaps) < len(ticks) / 3 or edits > room / 2
            if is_crowded and ticks[1] <= self.world.tick:
                self.keep_only(lambda tick: tick >= ticks[1])
            elif gaps:
                del self.stops[min(gaps, key=gaps.__getitem__)]
            else:
                return

    def keep_only(self, wanted: Callable[[int], bool]) -> None:
        self.stops = {tick: stop for tick, stop in self.stops.items() if wanted(tick)}
        self.edits = {tick: edits for tick, edits in self.edits.items() if wanted(tick)}
