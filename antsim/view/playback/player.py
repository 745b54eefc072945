"""Plays and pauses one world, or two in step, and catches their errors. It draws nothing."""

import time
from collections.abc import Callable, Sequence
from contextlib import redirect_stderr, redirect_stdout
from typing import Any

from antsim.debugging.checkpoint_store import Edit
from antsim.debugging.code_versions import CodeVersion
from antsim.debugging.hot_reload import Changes, with_changes
from antsim.debugging.inspection import Inspection
from antsim.engine.errors import explain
from antsim.engine.runtime.watchdog import Watchdog
from antsim.engine.world import BaseWorld, scenario_class, simulation_of
from antsim.support.interrupts import protected
from antsim.support.output_limits import LimitedOutput
from antsim.view.playback.lockstep import Lockstep, differences
from antsim.view.playback.runs import EarlierRuns, KeptRun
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
        self.earlier_runs = EarlierRuns()
        self._code_at_error: list[CodeVersion] = []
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

    @property
    def undo_label(self) -> str:
        return f"Back to {self.earlier_runs[-1]}" if self.earlier_runs else ""

    def close(self) -> None:
        self.lockstep.load([])
        while self.earlier_runs:
            self.earlier_runs.pop().let_go()

    # Playing

    def play(self) -> None:
        if self._dismiss_error():
            self.playing, self.notice, self._ticks_due = True, "", 0.0
            self._say_if_earlier_code()

    def pause(self, notice: str = "") -> None:
        self.playing = False
        self.notice = notice

    def fail(self, error: str) -> None:
        self.pause()
        self.lockstep.target_tick = None
        self.error, self._code_at_error = error, list(map(CodeVersion, self.worlds))

    def has_new_globals(self) -> bool:
        """Whether a cell has changed a helper or a constant. Ask once after each cell."""
        settled = [timeline.settle() for timeline in self.lockstep.timelines]
        # A timeline misses changes to code that changes globals itself, and tells only one view.
        since_error = self.error and any(one.is_outdated() for one in self._code_at_error)
        return any(settled) or bool(since_error)

    def _dismiss_error(self) -> bool:
        """Say whether the worlds may go on."""
        if not self.keeps_error:
            self.error = ""
        return not self.error

    def play_frame(self) -> bool:
        """Run one frame's ticks. In slow motion there may be none: then return False."""
        if self.lockstep.target_tick is not None:
            self.attempt(lambda: self.lockstep.replay(SEEKING_SECONDS))
            self._say_if_earlier_code()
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
            self._say_if_earlier_code()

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

    def _say_if_earlier_code(self) -> None:
        if until := max(one.earlier_code_until or 0 for one in self.lockstep.timelines):
            self.notice = (
                f"Up to tick {until:,}, this run repeats the earlier code. Reset uses the new code."
            )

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

    def restart(self, scenario: str, seed: int | None = None) -> None:
        """Put new worlds in place of these. If one cannot be made, keep them."""

        def restart_all() -> None:
            is_other = scenario != self.world.name
            sources = self.first_worlds if is_other else self.worlds
            changes = self._differences_for(scenario) if is_other else [{} for _ in sources]
            for world, own in zip(self.worlds, changes, strict=True):
                # Worlds that are compared by their seeds keep different ones.
                gap = abs(world.seed - self.world.seed)
                own["seed"] = world.seed if seed is None else seed + gap
            name = scenario if is_other else None
            pairs = zip(sources, changes, strict=True)
            self._replace([world.restarted(name, **own) for world, own in pairs])

        self._dismiss_error()
        self.notice, self.printed = "", LimitedOutput()
        self.attempt(restart_all)

    def _differences_for(self, scenario: str) -> list[dict[str, Any]]:
        """What each world needs to differ from the other as before. Says what has to be dropped."""
        known = scenario_class(scenario).parameters
        earlier = differences(self.first_worlds).items()  # a scenario on the way may lack these
        found = {name: some for name, some in earlier if name not in self.world.parameters}
        found |= differences(self.worlds)
        if dropped := [name for name in differences(self.worlds) if name not in known]:
            names = " and ".join(f"`{name}`" for name in dropped)
            self.notice = f"The two worlds differed in {names}, which {scenario} cannot keep."
        return [
            {name: values[side] for name, values in found.items() if name in known}
            for side in range(len(self.worlds))
        ]

    def swap(self, changes: Changes, may_restart: bool = True) -> None:
        """Use new code from now on. If one world has to start again for it, both do."""

        def swap_all() -> None:
            worlds = [with_changes(world, changes) for world in self.worlds]
            if worlds != self.worlds and not may_restart:
                self.notice += " The new code does not fit this run. Reset starts again with it."
                return
            if worlds != self.worlds:
                worlds = [one.restarted() if one in self.worlds else one for one in worlds]
            first_worlds = [
                new if first.name == new.name else with_changes(first, changes)
                for first, new in zip(self.first_worlds, worlds, strict=True)
            ]
            if worlds != self.worlds:
                self._replace(worlds)
            self.first_worlds = first_worlds

        self.attempt(swap_all)

    def _replace(self, worlds: list[BaseWorld]) -> None:
        self.keep_discarded()
        for timeline in self.lockstep.timelines:
            timeline.return_to_present()  # whoever has kept the world finds its whole history
        is_repeated = (self.world.name, self.world.seed) == (worlds[0].name, worlds[0].seed)
        if self.tick or not is_repeated:
            self.earlier_runs.add(self.run())
        self.lockstep.load(worlds)

    # Undoing

    def run(self) -> KeptRun:
        """The caller must let go of it."""
        return KeptRun(self.worlds, self.first_worlds)

    def resume(self, run: KeptRun) -> None:
        self.lockstep.load(run.worlds)
        self.first_worlds = run.first_worlds
        run.let_go()

    def undo(self) -> None:
        """Go to the end of the run before this one."""
        if self.earlier_runs and self._dismiss_error():
            self.pause(f"{self.undo_label}.")
            self.lockstep.inspection = None
            for timeline in self.lockstep.timelines:
                timeline.return_to_present()
            self.attempt(lambda: self.resume(self.earlier_runs.exchange(self.run())))

    def keep_discarded(self) -> None:
        """If a change in the past has ended the run there, keep the whole of it, and say so."""
        if recordings := self.lockstep.take_discarded():
            self.earlier_runs.add(run := KeptRun(self.worlds, self.first_worlds, recordings))
            kept = f"Undo brings back the earlier one, up to tick {run.end:,}."
            self.notice = f"The run takes a new course from here. {kept}"

    def attempt(self, work: Callable[[], object]) -> bool:
        """Do work that may run a student's code, and say whether it went well."""
        started, watchdog = time.monotonic(), Watchdog(LONGEST_TURN_SECONDS, self._current_turn)
        with redirect_stdout(self.printed), redirect_stderr(self.printed):
            error = self._stop_button.attempt(lambda: watchdog.call(protected(work)))
        self.keep_discarded()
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
