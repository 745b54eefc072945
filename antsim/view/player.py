"""Plays one world, or two in step, and keeps what goes wrong. It draws nothing."""

import time
from collections.abc import Callable, Sequence
from contextlib import nullcontext, redirect_stderr, redirect_stdout
from functools import partial

from antsim.engine.errors import explain
from antsim.engine.printing import Tail
from antsim.engine.simulation import Simulation
from antsim.engine.swapping import Changes, with_changes
from antsim.engine.timeline import Edit, Timeline
from antsim.engine.watch import PATH_TICKS, Watch
from antsim.view.stop_button import StopButton

TICKING_TIME = 0.04  # seconds a frame; after that the picture and the controls get their turn
SEEKING_TIME = 0.15
STUCK_TIME = 1.0  # seconds; work that is stopped after this long was probably in an endless loop
COMPILING = "Compiling…"
STOPPED = "Paused by the stop button."


class Player:
    """Worlds that are playing or paused. `notice` and `error` say why they have paused."""

    def __init__(self, worlds: Sequence[Simulation], stop_button: StopButton) -> None:
        self.speed = 1.0  # ticks a frame
        self.printed = Tail()
        self.timelines: list[Timeline] = []
        self.watch: Watch | None = None
        self.goals: dict[Simulation, int] = {}  # where a rewind has yet to arrive
        self._first_worlds = list(worlds)
        self._stop_button = stop_button
        self.take(worlds)
        self.play()

    def take(self, worlds: Sequence[Simulation]) -> None:
        """Play these worlds from now on."""
        before, self.timelines = self.timelines, [Timeline.hold(world) for world in worlds]
        for timeline in before:
            timeline.let_go()
        self.worlds, self.goals = list(worlds), {}
        if self.watch and self.watch.world not in worlds:
            self.watch = None

    @property
    def world(self) -> Simulation:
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

    # Playing

    def play(self) -> None:
        self.playing = True
        self.notice = self.error = ""
        self._ticks_due = 0.0

    def pause(self, notice: str = "") -> None:
        self.playing = False
        self.notice = notice

    def fail(self, error: str) -> None:
        self.pause()
        self.goals.clear()
        self.error = error

    def play_frame(self) -> bool:
        """Run one frame's ticks. In slow motion there may be none: then return False."""
        if self.goals:
            self.attempt(lambda: self._replay(SEEKING_TIME))
            return True
        if not self.playing:
            return False
        if any([world._awaits_compiler() for world in self.worlds]):  # noqa: C419
            is_news, self.notice = self.notice != COMPILING, COMPILING
            return is_news
        self.notice = self.notice.removeprefix(COMPILING)
        ticks, self._ticks_due = divmod(self._ticks_due + self.speed, 1)
        self.attempt(lambda: self._run(int(ticks)))
        return ticks > 0 or not self.playing

    def step(self) -> None:
        """Pause, and run a single tick."""
        self.pause()
        self.error = ""
        if self.attempt(self._replay):
            self.attempt(lambda: self._run(1))

    def _run(self, ticks: int) -> None:
        deadline = time.monotonic() + TICKING_TIME
        for _ in range(ticks):
            for timeline in self.timelines:
                timeline.before_ticks()
            going = [world for world in self.worlds if not world.over]
            earliest = min((world.tick for world in going), default=0)
            for world in going:
                if world.tick == earliest:  # the other waits, if this one has fallen behind
                    self._step(world)
            if not going or time.monotonic() > deadline:
                break
        if self.over:
            self.pause()

    def _step(self, world: Simulation) -> None:
        with self.watch.tracing() if self.watch and self.watch.world is world else nullcontext():
            world.step(wait=False)

    # Rewinding and looking

    def seek(self, tick: int) -> None:
        """Set out for a tick. Frames then take the worlds there."""
        self.pause()
        self.error = ""
        self.attempt(lambda: self._aim(tick))
        if reason := next(filter(None, (line.only_looking for line in self.timelines)), ""):
            way_on = f"Start goes on from tick {self.span[1]:,}."
            self.notice = f"Rewinding is for looking only: {reason}. {way_on}"

    def _aim(self, tick: int) -> None:
        for timeline in self.timelines:
            is_watched = self.watch and self.watch.world is timeline.world
            self.goals[timeline.world] = timeline.jump(tick, PATH_TICKS if is_watched else 0)

    def _replay(self, seconds: float = float("inf")) -> None:
        deadline, printed_before = time.monotonic() + seconds, Tail()
        with redirect_stdout(printed_before), redirect_stderr(printed_before):
            for world, goal in list(self.goals.items()):
                while world.tick < goal and not world.over:
                    self._step(world) if goal - world.tick <= PATH_TICKS else world.step(wait=False)
                    if time.monotonic() > deadline:
                        return
                del self.goals[world]

    def select(self, watch: Watch | None) -> None:
        """In a paused world, play the last ticks again, to see the agent's path and lines."""
        self.watch = watch
        if watch and not (self.playing or self.error or self.goals):
            world, timeline = watch.world, self.timelines[self.worlds.index(watch.world)]
            self.goals[world] = timeline.jump(world.tick, PATH_TICKS)
            self.attempt(self._replay)

    # Changing

    def edit(self, edit: Edit) -> None:
        """Change every world, in a way that a rewind repeats."""
        self.goals.clear()
        for timeline in self.timelines:
            self.attempt(partial(timeline.edit, edit))

    def restart(self, scenario: str) -> None:
        """Put new worlds in place of these. If one cannot be made, keep them."""

        def restarted(world: Simulation, first: Simulation) -> Simulation:
            # Only the first world is sure to remember all of the student's parameters.
            return world.restarted() if scenario == world.name else first.restarted(scenario)

        self.notice = self.error = ""
        self.printed = Tail()
        self.attempt(lambda: self.take(list(map(restarted, self.worlds, self._first_worlds))))

    def swap(self, changes: Changes) -> None:
        """Use new code from now on. If one world has to start again for it, both do."""

        def swap_all() -> None:
            worlds = [with_changes(world, changes) for world in self.worlds]
            if worlds != self.worlds:
                worlds = [one.restarted() if one in self.worlds else one for one in worlds]
            self._first_worlds = [
                new if first.name == new.name else with_changes(first, changes)
                for first, new in zip(self._first_worlds, worlds, strict=True)
            ]
            self.take(worlds)

        self.attempt(swap_all)

    def attempt(self, work: Callable[[], object]) -> bool:
        """Do work that may run a student's code, and say whether it went well."""
        started = time.monotonic()
        with redirect_stdout(self.printed), redirect_stderr(self.printed):
            error = self._stop_button.attempt(work)
        if error is None:
            return True
        if not isinstance(error, KeyboardInterrupt):
            self.fail(explain(error))
        elif time.monotonic() - started > STUCK_TIME:
            self.fail(f"{explain(error)}\nThis was taking long. Is there a loop that never ends?")
        else:
            self.goals.clear()
            self.pause(STOPPED)
        return False
