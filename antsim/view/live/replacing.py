"""New worlds and new code in a live view: Reset, another scenario, and hot reload."""

from collections.abc import Callable, Mapping
from typing import Any

from antsim.debugging.hot_reload import Changes, definitions, outdated, replaced
from antsim.engine.world import BaseWorld
from antsim.view.live.drawing import Drawing
from antsim.view.live.layout.panels import (
    OverlaysPanel,
)
from antsim.view.live.loop import FrameLoop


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
        self.player, self.drawing, self.loop, self.overlays = (
            drawing.player,
            drawing,
            loop,
            overlays,
        )
        self._on_replaced, self._on_new_world = on_replaced, on_new_world

    def reset(self) -> None:
        self._replace_worlds(lambda: self.player.restart(self.player.world.name))

    def pick(self, scenario: str) -> None:
        if scenario != self.player.world.name:
            self._replace_worlds(lambda: self.player.restart(scenario))

    def after_cell(self, fresh: Mapping[str, Any]) -> None:
        """A cell may have changed the worlds or a global, or defined these names again."""
        player, changes = self.player, self._changes(fresh)
        player.lockstep.target_tick = None
        self.loop.redraw()
        has_new_globals = [timeline.settle() for timeline in player.lockstep.timelines]
        if changes or any(has_new_globals):
            self.loop.touch()
            if player.error:
                player.play()
            names = ", ".join(f"`{new.__name__}`" for new in changes.values())
            player.notice = f"Now running the new {names or 'code'}."
            self._swap(changes)
        for world in player.worlds:
            player.notice = outdated(world, fresh) or player.notice

    def _changes(self, fresh: Mapping[str, Any]) -> Changes:
        worlds = *self.player.worlds, *self.player.first_worlds
        things = [
            *self.drawing.own_overlays,
            *(one for world in worlds for one in definitions(world)),
        ]
        names = {old: getattr(old, "__qualname__", "") for old in things}
        return {old: fresh[name] for old, name in names.items() if fresh.get(name, old) is not old}

    def _swap(self, changes: Changes) -> None:
        for overlay, checkbox in zip(self.drawing.own_overlays, self.overlays.own, strict=True):
            checkbox.value |= overlay in changes
        before, self.drawing.own_overlays = (
            self.drawing.own_overlays,
            replaced(self.drawing.own_overlays, changes),
        )
        if any(old not in before for old in changes):
            why = " It starts again, because its attributes, parameters or measures have changed."
            self._replace_worlds(lambda: self.player.swap(changes), why)

    def _replace_worlds(self, replace: Callable[[], None], why: str = "") -> None:
        before, camera = self.player.worlds, self.drawing.camera
        replace()
        worlds = self.player.worlds
        self.drawing.make_scenes(worlds)
        self._on_replaced(self.drawing.camera is not camera)
        if worlds == before:
            return
        self.player.notice += why
        for old, new in zip(before, worlds, strict=True):
            if names := self._on_new_world(old, new):
                self.player.notice += f" The variable “{names[0]}” now holds this new world."
        for timeline in self.player.lockstep.timelines:
            timeline.begin_code_version()  # a behaviour may use that variable
