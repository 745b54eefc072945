"""Plays and pauses one world, or two in step, and catches their errors. It draws nothing."""

import time
from collections.abc import Callable, Sequence
from contextlib import redirect_stderr, redirect_stdout

from antsim.debugging.checkpoint_store import Edit
from antsim.debugging.hot_reload import Changes, with_changes
from antsim.debugging.inspection import Inspection
from antsim.engine.errors import explain
from antsim.engine.runtime.watchdog import Watchdog
from antsim.engine.world import BaseWorld, simulation_of
from antsim.support.interrupts import protected
from antsim.support.output_limits import LimitedOutput
from antsim.view.playback.lockstep import Lockstep
from antsim.view.playback.stop_button import StopButton

TICKING_SECONDS = 0.04  # in each frame; after that the picture and the controls get their turn
SEEKING_SECONDS = 0.15
STUCK_SECONDS = 1.0  # work that is stopped after this long was probably in an endless loop
LONGEST_TURN_SECONDS = 5.0  # of one agent; a tick of many may take any time
COMPILING = "Compiling…"
STOPPED = "Paused by the stop button."


class Player:
    """Worlds that are playing or paused. `notice` and `error` say why they have paused."""

    def __init__(self, worlds: Sequence[BaseWorld], stop_button: StopButton) -> None:
        self.lockstep = Lockstep(worlds)
        self.playing, self.notice, self.error = True, "", ""
        self.speed = 1.0  # ticks a frame
        self.printed = LimitedOutput()
        self.got_stuck = False  # during this frame
        self.keeps_error = False  # while it handles clicks that were made before the error showed
        self.first_worlds = list(worlds)  # only these are sure to remember all of the parameters
        self._stop_button = stop_button
        self._ticks_due = 0.0  # in slow motion, the part of a tick that has built up

    @property
    def worlds(self) -> list[BaseWorld]:
        return self.lockstep.worlds

    @property
    def world(self) -> BaseWorld:
        return self.lockstep.worlds[0]

    @property
    def tick(self) -> int:
        return self.lockstep.tick

    # Playing

    def play(self) -> None:
        if self._dismiss_error():
            self.playing, self.notice, self._ticks_due = True, "", 0.0

    def pause(self, notice: str = "") -> None:
        self.playing = False
        self.notice = notice

    def fail(self, error: str) -> None:
        self.pause()
        self.lockstep.target_tick = None
        self.error = error

    def _dismiss_error(self) -> bool:
        """Say whether the worlds may go on."""
        if not self.keeps_error:
            self.error = ""
        return not self.error

    def play_frame(self) -> bool:
        """Run one frame's ticks. In slow motion there may be none: then return False."""
        if self.lockstep.target_tick is not None:
            self.attempt(lambda: self.lockstep.replay(SEEKING_SECONDS))
            self._say_if_only_looking()
            return True
        if not self.playing:
            return False
        if any([simulation_of(world).awaits_compiler() for world in self.worlds]):  # noqa: C419
            has_changed, self.notice = self.notice != COMPILING, COMPILING
            return has_changed
        self.notice = self.notice.removeprefix(COMPILING)
        ticks, self._ticks_due = divmod(self._ticks_due + self.speed, 1)
        self.attempt(lambda: self._run(int(ticks)))
        return ticks > 0 or not self.playing

    def step(self) -> None:
        """Pause, and run a single tick."""
        self.pause()
        if self._dismiss_error() and self.attempt(self.lockstep.replay):
            self.attempt(lambda: self._run(1))

    def _run(self, ticks: int) -> None:
        deadline = time.monotonic() + TICKING_SECONDS
        for _ in range(ticks):
            self.lockstep.advance()
            if time.monotonic() > deadline:
                break
        if self.lockstep.over:
            self.pause()

    # Rewinding and looking

    def seek(self, tick: int) -> None:
        """Start a rewind to a tick. The next frames replay the worlds up to it."""
        self.pause()
        self._dismiss_error()
        self.attempt(lambda: self.lockstep.start_seek(tick))

    def _say_if_only_looking(self) -> None:
        if self.lockstep.only_looking:
            way_on = f"Start goes on from tick {self.lockstep.span[1]:,}."
            self.notice = f"Rewinding is for looking only: {self.lockstep.only_looking}. {way_on}"

    def select(self, inspection: Inspection | None) -> None:
        """In a paused world, play the last ticks again, to see the agent's path and lines."""
        self.lockstep.inspection = inspection
        is_at_rest = not (self.playing or self.error) and self.lockstep.target_tick is None
        if inspection and is_at_rest and self.attempt(lambda: self.lockstep.start_seek(self.tick)):
            self.attempt(self.lockstep.replay)

    # Changing

    def edit(self, edit: Edit) -> None:
        """Change every world, in a way that a rewind repeats."""
        self.attempt(lambda: self.lockstep.apply(edit))

    def restart(self, scenario: str) -> None:
        """Put new worlds in place of these. If one cannot be made, keep them."""

        def restarted(world: BaseWorld, first: BaseWorld) -> BaseWorld:
            return world.restarted() if scenario == world.name else first.restarted(scenario)

        self._dismiss_error()
        self.notice, self.printed = "", LimitedOutput()
        self.attempt(
            lambda: self.lockstep.load(list(map(restarted, self.worlds, self.first_worlds)))
        )

    def swap(self, changes: Changes) -> None:
        """Use new code from now on. If one world has to start again for it, both do."""

        def swap_all() -> None:
            worlds = [with_changes(world, changes) for world in self.worlds]
            if worlds != self.worlds:
                worlds = [one.restarted() if one in self.worlds else one for one in worlds]
            self.first_worlds = [
                new if first.name == new.name else with_changes(first, changes)
                for first, new in zip(self.first_worlds, worlds, strict=True)
            ]
            self.lockstep.load(worlds)

        self.attempt(swap_all)

    def attempt(self, work: Callable[[], object]) -> bool:
        """Do work that may run a student's code, and say whether it went well."""
        started, watchdog = time.monotonic(), Watchdog(LONGEST_TURN_SECONDS, self._current_turn)
        with redirect_stdout(self.printed), redirect_stderr(self.printed):
            error = self._stop_button.attempt(lambda: watchdog.call(protected(work)))
        if error is None:
            return True
        if watchdog.expired:
            self._fail_stuck(error, f"One agent's turn took over {LONGEST_TURN_SECONDS:g} seconds.")
        elif not isinstance(error, KeyboardInterrupt):
            self.fail(explain(error))
        elif time.monotonic() - started > STUCK_SECONDS:
            self._fail_stuck(error, "This was taking long.")
        else:
            self.lockstep.target_tick = None
            self.pause(STOPPED)
        return False

    def _current_turn(self) -> object:
        turns = (simulation_of(world).tick.current_turn() for world in self.worlds)
        return next(filter(None, turns), None)

    def _fail_stuck(self, stop: BaseException, reason: str) -> None:
        where = explain(TimeoutError(reason).with_traceback(stop.__traceback__))
        self.fail(f"{where} Is there a loop that never ends?")
        self.got_stuck = True
