"""Keeps the worlds of one view, and their timelines, at the same tick. Often there is only one."""

import math
import time
from collections.abc import Sequence
from contextlib import nullcontext, redirect_stderr, redirect_stdout
from typing import Any

from antsim.debugging.checkpoint_store import Edit
from antsim.debugging.inspection import PATH_TICKS, Inspection
from antsim.debugging.timeline import Recording, Timeline, nearest_reachable
from antsim.engine.world import BaseWorld, simulation_of
from antsim.support.output_limits import LimitedOutput


class Lockstep:
    """The worlds, their timelines, and the agent that is inspected. Its errors go to `Player`."""

    def __init__(self, worlds: Sequence[BaseWorld]) -> None:
        self.timelines: list[Timeline] = []
        self.inspection: Inspection | None = None
        self.target_tick: int | None = None  # of a rewind that has not arrived yet
        self.load(worlds)

    def load(self, worlds: Sequence[BaseWorld]) -> None:
        """Play these worlds from now on."""
        before, self.timelines = self.timelines, [Timeline.hold(world) for world in worlds]
        for timeline in before:
            timeline.let_go()
        self.worlds, self.target_tick = list(worlds), None
        if self.inspection and self.inspection.world not in worlds:
            self.inspection = None

    @property
    def tick(self) -> int:
        return max(world.tick for world in self.worlds)

    @property
    def span(self) -> tuple[int, int]:
        """The first and last tick that can be reached."""
        return max(one.start for one in self.timelines), max(one.end for one in self.timelines)

    @property
    def over(self) -> bool:
        return all(not one.present and one.world.over for one in self.timelines)

    @property
    def tick_seconds(self) -> float:
        return sum(one.tick_seconds for one in self.timelines)

    @property
    def only_looking(self) -> str:
        return next(filter(None, (one.only_looking for one in self.timelines)), "")

    def advance(self) -> None:
        """Play one tick. If one world has fallen behind, the other waits."""
        self._get_ready()
        going = [one for one in self.timelines if one.present or not one.world.over]
        earliest = min((one.world.tick for one in going), default=0)
        for timeline in going:
            if timeline.world.tick == earliest:
                self._step(timeline)
        lacking = [one for one in self.timelines if earliest + 1 not in one.checkpoints]
        for timeline in lacking if len(lacking) < len(self.timelines) else ():
            if timeline.world.tick == timeline.end == earliest + 1:
                timeline.save(pinned=False)  # so that there are ticks which both have saved

    def apply(self, edit: Edit) -> None:
        self.target_tick = None
        self._get_ready()
        for timeline in self.timelines:
            timeline.edit(edit)

    def take_discarded(self) -> list[Recording]:
        """The run as it was, if a change in the past has ended it. That ends it for every world."""
        if not any(one.discarded for one in self.timelines):
            return []
        recordings = []
        for timeline in self.timelines:
            timeline.cut_off_future()
            recordings.append(timeline.discarded or timeline.recording())
            timeline.discarded = None
        return recordings

    def _get_ready(self) -> None:
        for timeline in self.timelines:
            timeline.settle()
        for timeline in self.timelines if self.only_looking else ():
            timeline.return_to_present()

    def _step(self, timeline: Timeline, is_traced: bool = True) -> None:
        world, inspection = timeline.world, self.inspection if is_traced else None
        with (
            inspection.tracing() if inspection and inspection.world is world else nullcontext(),
            timeline.code_of_the_time(),
        ):
            world.step(wait=False)

    def start_seek(self, tick: int) -> None:
        """Jump to a checkpoint before the tick, early enough to trace an inspected agent's path."""
        self.target_tick = nearest_reachable(self.timelines, tick)
        for timeline in self.timelines:
            is_inspected = self.inspection and self.inspection.world is timeline.world
            timeline.jump(self.target_tick, PATH_TICKS if is_inspected else 0)

    def replay(self, seconds: float = math.inf) -> None:
        """Replay towards the target tick, and discard what is printed, as it was shown before."""
        deadline, discarded = time.monotonic() + seconds, LimitedOutput()
        with redirect_stdout(discarded), redirect_stderr(discarded):
            while self.target_tick is not None and time.monotonic() < deadline:
                target = self.target_tick
                behind = [one for one in self.timelines if one.world.tick < min(target, one.end)]
                if not behind:
                    self.target_tick = None
                elif behind[0].only_looking:  # as the replay has just found out
                    self.start_seek(target)
                else:
                    self._step(behind[0], target - behind[0].world.tick <= PATH_TICKS)


def differences(worlds: Sequence[BaseWorld]) -> dict[str, list[Any]]:
    """Each world's value of whatever was chosen differently for them, apart from the seed."""
    if len({(world.name, *world.parameters) for world in worlds}) > 1:
        return {"scenario": [world.name for world in worlds]}
    chosen = [simulation_of(world).chosen | simulation_of(world).changed for world in worlds]
    values = {name: [one[name] for one in chosen] for name in chosen[0]}
    return {name: some for name, some in values.items() if repr(some[0]) != repr(some[-1])}
