"""New worlds and new code in a live view: Reset, another scenario, Undo, and hot reload."""

from collections.abc import Callable, Mapping
from typing import Any

from antsim.debugging.hot_reload import Changes, definitions, outdated, replaced
from antsim.engine.world import BaseWorld
from antsim.view.live.drawing import Drawing
from antsim.view.live.layout.panels import OverlaysPanel
from antsim.view.live.loop import FrameLoop
from antsim.view.playback.runs import KeptRun

Definitions = Mapping[str, Any]  # a notebook's functions and classes, by name


class Replacer:
    """Replaces the worlds or their code. `on_replaced` is told whether the scenario is new."""

    def __init__(
        self,
        drawing: Drawing,
        loop: FrameLoop,
        overlays: OverlaysPanel,
        on_replaced: Callable[[bool], None],
        on_new_world: Callable[[BaseWorld, BaseWorld], list[str]],
    ) -> None:
        self.player, self.drawing = drawing.player, drawing
        self.loop, self.overlays = loop, overlays
        self._on_replaced, self._on_new_world = on_replaced, on_new_world
        self._defined: dict[str, Any] = {}  # since the view began; an earlier run may lack them

    def reset(self, seed: int | None = None) -> None:
        self._restart(self.player.world.name, seed)

    def pick(self, scenario: str) -> None:
        if scenario != self.player.world.name:
            self._restart(scenario)

    def _restart(self, scenario: str, seed: int | None = None) -> None:
        self._replace_worlds(lambda: self.player.restart(scenario, seed))
        self._swap(self._changes(self._defined))

    def undo(self) -> None:
        self._replace_worlds(self.player.undo, is_new=False)
        self._swap(self._changes(self._defined), may_restart=False)

    def go_on(self, run: KeptRun, fresh: Definitions) -> None:
        """Take over the run that this view's cell showed before its behaviour was edited."""
        self._replace_worlds(lambda: self.player.resume(run), is_new=False)
        worlds, self.player.notice = self.player.worlds, ""
        self.after_cell(fresh)
        if self.player.worlds == worlds and not self.player.error:
            going_on = f"It goes on from tick {self.player.tick:,}. Reset starts again."
            self.player.notice = f"{self.player.notice} {going_on}".strip()

    def after_cell(self, fresh: Definitions, may_play: bool = True) -> None:
        """A cell may have changed the worlds or a global, or defined these names again."""
        player, changes = self.player, self._changes(fresh)
        self._defined |= fresh
        player.lockstep.target_tick = None
        self.loop.redraw()
        if player.has_new_globals() or changes:
            self.loop.touch()
            if player.error and may_play:
                player.play()
            player.error = player.notice = ""
            self._swap(changes)
            player.keep_discarded()
            if not player.error:
                names = ", ".join(f"`{new.__name__}`" for new in changes.values())
                player.notice = f"Now running the new {names or 'code'}. {player.notice}".strip()
        player.keep_discarded()
        for world in player.worlds:
            player.notice = outdated(world, fresh) or player.notice

    def _changes(self, fresh: Definitions) -> Changes:
        worlds = *self.player.worlds, *self.player.first_worlds
        things = [
            *self.drawing.own_overlays,
            *(one for world in worlds for one in definitions(world)),
        ]
        names = {old: getattr(old, "__qualname__", "") for old in things}
        return {old: fresh[name] for old, name in names.items() if fresh.get(name, old) is not old}

    def _swap(self, changes: Changes, may_restart: bool = True) -> None:
        before = self.drawing.own_overlays
        for overlay, checkbox in zip(before, self.overlays.own, strict=True):
            checkbox.value |= overlay in changes
        self.drawing.own_overlays = replaced(before, changes)
        if any(old not in before for old in changes):
            why = " It starts again, because its attributes, parameters or measures have changed."
            self._replace_worlds(lambda: self.player.swap(changes, may_restart), why)

    def _replace_worlds(
        self, replace: Callable[[], None], why: str = "", is_new: bool = True
    ) -> None:
        before, camera = self.player.worlds, self.drawing.camera
        replace()
        worlds = self.player.worlds
        self.drawing.make_scenes(worlds)
        self._on_replaced(self.drawing.camera is not camera)
        if worlds == before:
            return
        notice = self.player.notice + why
        for old, new in zip(before, worlds, strict=True):
            if names := self._on_new_world(old, new):
                notice += f" The variable “{names[0]}” now holds this {'new ' * is_new}world."
        self.player.notice = notice.strip()
        for timeline in self.player.lockstep.timelines if is_new else ():
            timeline.begin_code_version()  # a behaviour may use that variable
