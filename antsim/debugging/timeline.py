"""Going back and forth through a run.

A run is kept as a few checkpoints, and as the edits that were made in between. To reach any other
tick, the world is put back to the checkpoint before it and played on.
"""

from __future__ import annotations

from array import array
from collections.abc import Callable, Sequence
from time import perf_counter
from typing import TYPE_CHECKING

from antsim.debugging.checkpoint_store import MOST_BYTES, Edit, Stop, Stops
from antsim.debugging.checkpoints import Checkpoint, size_of
from antsim.debugging.purity import Outside
from antsim.engine.observer import Observer, Result
from antsim.engine.world import simulation_of
from antsim.support.interrupts import protected

if TYPE_CHECKING:
    from antsim.engine.world import BaseWorld

QUICK, BEARABLE = 0.1, 1.0  # seconds of replaying
SAVING_SHARE = 0.08  # of the time spent on ticks


class Timeline(Observer):
    def __init__(self, world: BaseWorld) -> None:
        self.world, self.simulation = world, simulation_of(world)
        self.viewers = 0
        self.stops = Stops()
        self.era = 0
        self.only_looking = ""  # why the past cannot be played from
        self.present: Stop | None = None  # the end of the run, while the world is in the past
        self.future = array("d")  # the whole history, likewise
        self.tick_seconds = 0.0
        self.is_locked = False
        self._changed = self._editing = False
        self._era_shown = 0
        self._seconds_to_next_stop = 0.0
        self.begin_era()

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
            self.return_to_present()  # or the rest of the run would be lost
            self.stops.clear()
            self.simulation.state.observer = Observer()

    @property
    def start(self) -> int:
        return min(self.stops, default=self.world.tick)

    @property
    def end(self) -> int:
        return self.present.checkpoint.tick if self.present else self.world.tick

    # Travelling

    def can_reach(self, tick: int) -> bool:
        if tick >= self.end or tick in self.stops:
            return True
        return tick > self.start and self.can_replay(self.stops.at_or_before(tick))

    def can_replay(self, stop: Stop) -> bool:
        return stop.era == self.era and not self.only_looking

    def jump(self, tick: int, run_up: int = 0) -> int:
        """Go towards a tick, and give the tick that the caller is to `step` on to from there.

        With a `run_up`, start that many ticks before it, or at least one, if that is quick.
        """
        tick, now = min(nearest_reachable([self], tick), self.end), self.world.tick
        if run_up and (stop := self.stop_for_run_up(tick, run_up)):
            self.travel_to(stop)
        elif tick == self.end:
            self.return_to_present()
        elif not (stop := self.stops.at_or_before(tick)).checkpoint.tick <= now <= tick:
            self.travel_to(stop)
        return tick

    def stop_for_run_up(self, goal: int, ticks: int) -> Stop | None:
        for latest, seconds in ((goal - ticks, QUICK), (goal - 1, BEARABLE)) if self.stops else ():
            stop = self.stops.at_or_before(latest)
            gap = goal - stop.checkpoint.tick
            if gap > 0 and gap * self.tick_seconds <= seconds and self.can_replay(stop):
                return stop
        return None

    def travel_to(self, stop: Stop) -> None:
        if self.present is None:
            self.present = Stop(Checkpoint(self.world), self.era, pinned=True)
            self.future = self.simulation.history.values[:]
        self.restore(stop)
        self.replay_edits()

    @protected
    def restore(self, stop: Stop) -> None:
        checkpoint, history = stop.checkpoint, self.simulation.history
        history.go_to(checkpoint.tick, self.future)
        history.record(checkpoint.tick, checkpoint.measures)
        self._era_shown = stop.era
        checkpoint.restore(self.world)

    def return_to_present(self) -> None:
        if self.present:
            self.restore(self.present)
            self.present, self.future = None, array("d")

    # What the world calls

    def before_ticks(self) -> None:
        self.refuse_if_locked()
        self.settle()
        if self.only_looking:
            self.return_to_present()
        elif self._era_shown != self.era:  # the new code makes a new future
            self.before_change()
            self.settle()

    def after_tick(self, seconds: float) -> None:
        self.tick_seconds += (seconds - self.tick_seconds) / 4
        self._seconds_to_next_stop -= seconds
        self.watch_outside()
        if stop := self.stops.get(self.world.tick):
            if stop.pinned or not self.agrees_with(stop):
                self.restore(stop)
        elif self._seconds_to_next_stop <= 0:
            self.save(pinned=False)
        self.replay_edits()
        if self.present and self.world.tick == self.end:
            if not self.only_looking:
                self.agrees_with(self.present)
            self.return_to_present()

    def agrees_with(self, stop: Stop) -> bool:
        if not stop.checkpoint.matches(self.world):
            self.only_looking = "the code does something else when it is played again"
        return not self.only_looking

    def watch_outside(self) -> None:
        if not self.only_looking and (name := self.outside.changed()):
            self.only_looking = f"the code changes `{name}`, which is outside the world"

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
        self.stops.edits.setdefault(self.world.tick, []).append(edit)
        self.watch_outside()

    def apply(self, edit: Edit) -> None:
        self.call_hook(lambda: edit(self.world))
        self.simulation.record()

    def call_hook(self, hook: Callable[[], Result]) -> Result:
        """Changes in here are ones that a replay makes too."""
        before, self._editing = self._editing, True
        try:
            return hook()
        finally:
            self._editing = before

    def replay_edits(self) -> None:
        if self.present and not self.only_looking:
            for edit in self.stops.edits.get(self.world.tick, ()):
                self.apply(edit)

    def cut_off_future(self) -> None:
        if self.only_looking:
            self.return_to_present()
        elif self.present:
            self.stops.keep_only(lambda tick: tick <= self.world.tick)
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
        self.outside = Outside(
            world, [(world.name, type(world)), *simulation_of(world).chosen.items()]
        )
        self.only_looking = self.outside.unknown and (
            f"the code uses `{self.outside.unknown}`, which cannot be put back"
        )
        self.save(pinned=True)

    def save(self, pinned: bool) -> None:
        began = perf_counter()
        if pinned:
            self._changed, self._era_shown = False, self.era
            self.stops.edits.pop(self.world.tick, None)
        if size_of(self.world) > MOST_BYTES / 2:
            if self.present is None:  # in the past, the stops that there are must stay
                self.stops.keep_only(lambda _: False)
            return
        checkpoint = Checkpoint(self.world)
        if problem := checkpoint.freeze(self.outside.reached):
            self.only_looking = problem
        self.stops.add(Stop(checkpoint, self.era, pinned))
        self._seconds_to_next_stop = (perf_counter() - began) / SAVING_SHARE


def nearest_reachable(timelines: Sequence[Timeline], tick: int) -> int:
    """The tick itself, or else the nearest in its direction that all of the worlds can show."""
    for timeline in timelines:
        timeline.settle()
    now, end = max(line.world.tick for line in timelines), max(line.end for line in timelines)
    tick = min(max(tick, *(line.start for line in timelines)), end)
    saved = {stop for line in timelines for stop in line.stops} | {end}
    that_way = [tick, *(stop for stop in saved if (stop - now) * (tick - now) > 0)]
    that_way.sort(key=lambda stop: abs(stop - tick))
    return next((one for one in that_way if all(line.can_reach(one) for line in timelines)), now)
