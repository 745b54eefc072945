"""Keeps the worlds of one view, and their timelines, at the same tick. Often there is only one."""

import math
import time
from collections.abc import Sequence
from contextlib import nullcontext, redirect_stderr, redirect_stdout

from antsim.debugging.checkpoint_store import Edit
from antsim.debugging.inspection import PATH_TICKS, Inspection
from antsim.debugging.timeline import Timeline, nearest_reachable
from antsim.engine.world import BaseWorld
from antsim.support.output_limits import LimitedOutput


class Twins:
    def __init__(self) -> None:
        self.timelines: list[Timeline] = []
        self.watch: Inspection | None = None
        self.goal: int | None = None  # where a rewind has yet to arrive

    def take(self, worlds: Sequence[BaseWorld]) -> None:
        """Play these worlds from now on."""
        before, self.timelines = self.timelines, [Timeline.hold(world) for world in worlds]
        for timeline in before:
            timeline.let_go()
        self.worlds, self.goal = list(worlds), None
        if self.watch and self.watch.world not in worlds:
            self.watch = None

    @property
    def world(self) -> BaseWorld:
        return self.worlds[0]

    @property
    def tick(self) -> int:
        return max(world.tick for world in self.worlds)

    @property
    def span(self) -> tuple[int, int]:
        """The first and last tick that can be reached."""
        return max(line.start for line in self.timelines), max(line.end for line in self.timelines)

    @property
    def over(self) -> bool:
        return all(world.over for world in self.worlds)

    @property
    def tick_seconds(self) -> float:
        return sum(line.tick_seconds for line in self.timelines)

    @property
    def only_looking(self) -> str:
        return next(filter(None, (line.only_looking for line in self.timelines)), "")

    def advance(self) -> None:
        """Play one tick. If one world has fallen behind, the other waits."""
        self._get_ready()
        going = [world for world in self.worlds if not world.over]
        earliest = min((world.tick for world in going), default=0)
        for world in going:
            if world.tick == earliest:
                self._step(world)
        lacking = [line for line in self.timelines if earliest + 1 not in line.checkpoints]
        for timeline in lacking if len(lacking) < len(self.timelines) else ():
            if timeline.world.tick == timeline.end == earliest + 1:
                timeline.save(pinned=False)  # so that there are ticks which both have saved

    def apply(self, edit: Edit) -> None:
        self.goal = None
        self._get_ready()
        for timeline in self.timelines:
            timeline.edit(edit)

    def _get_ready(self) -> None:
        for timeline in self.timelines:
            if self.only_looking:
                timeline.return_to_present()
            timeline.before_ticks()

    def _step(self, world: BaseWorld, is_traced: bool = True) -> None:
        watch = self.watch if is_traced else None
        with watch.tracing() if watch and watch.world is world else nullcontext():
            world.step(wait=False)

    def set_out(self, tick: int) -> None:
        """A watched world starts early, so that its agent has a path and lines on arrival."""
        self.goal = nearest_reachable(self.timelines, tick)
        for timeline in self.timelines:
            is_watched = self.watch and self.watch.world is timeline.world
            timeline.jump(self.goal, PATH_TICKS if is_watched else 0)

    def travel(self, seconds: float = math.inf) -> None:
        """Replay towards the goal. What the behaviours print has been seen before."""
        deadline, unheard = time.monotonic() + seconds, LimitedOutput()
        with redirect_stdout(unheard), redirect_stderr(unheard):
            while self.goal is not None and time.monotonic() < deadline:
                goal = self.goal
                behind = [line for line in self.timelines if line.world.tick < min(goal, line.end)]
                if not behind:
                    self.goal = None
                elif behind[0].only_looking:  # as the replay has just found out
                    self.set_out(goal)
                else:
                    self._step(behind[0].world, goal - behind[0].world.tick <= PATH_TICKS)
