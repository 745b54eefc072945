"""The pictures of a live view: draws them with their overlays, and listens to their canvases."""

import time
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from PIL import Image

from antsim.debugging.timeline import Timeline
from antsim.engine.world import BaseWorld, simulation_of
from antsim.view.live import overlays
from antsim.view.live.layout.panels import (
    OverlaysPanel,
)
from antsim.view.live.loop import FrameLoop
from antsim.view.live.screen import Screen
from antsim.view.playback.inputs import InputHandler
from antsim.view.playback.scene import LECTURE_SIZE, MINIMAP_SIZE, PAIR_SIZE, PICTURE_SIZE, Scene
from antsim.view.render.overlays.pen import pen_for
from antsim.view.render.scales import share_scales

Overlay = Callable[[Any, Any], object]  # of a canvas and a world


class Drawing:
    """A scene and a canvas for each of the player's worlds."""

    def __init__(
        self, inputs: InputHandler, own_overlays: Sequence[Overlay], lecture: bool
    ) -> None:
        self.inputs, self.player, self.own_overlays = inputs, inputs.player, list(own_overlays)
        worlds = self.player.worlds
        self.size = LECTURE_SIZE if lecture else PICTURE_SIZE if len(worlds) == 1 else PAIR_SIZE
        self.is_following = False  # the inspected agent
        self.scenes: list[Scene] = []
        self.make_scenes(worlds)
        self.pictures()  # if painting fails, no widget is left behind
        self.screen = Screen([self.size] * len(worlds), MINIMAP_SIZE)

    def make_scenes(self, worlds: Sequence[BaseWorld]) -> None:
        """All pictures look through one camera, which stays as long as the scenario does."""
        old = self.scenes[0] if self.scenes else None
        is_same = old and plane_of(old.world) == plane_of(worlds[0])
        for world in worlds[1:]:
            share_scales(worlds[0], world)
        first = Scene(worlds[0], self.size)
        if old and is_same and old.camera.height == first.camera.height:  # a key takes some of it
            first.camera = old.camera
        self.scenes = [first, *(Scene(world, self.size, first.camera) for world in worlds[1:])]
        self.camera = first.camera

    def pictures(self) -> list[Image.Image]:
        return [scene.picture() for scene in self.scenes]

    def draw(self, chosen: OverlaysPanel, is_still: bool, with_minimap: bool) -> None:
        if inspection := self.player.lockstep.inspection:
            inspection.look()
            if self.is_following and inspection.agent:
                self.camera.look_at(inspection.agent.x, inspection.agent.y)
        parts = zip(self.scenes, self.screen.pictures, self.player.lockstep.timelines, strict=True)
        for scene, canvas, timeline in parts:
            picture = scene.picture(glows=chosen.fields.value)
            self.screen.draw(canvas, picture, is_still or scene.is_flat)
            self._draw_overlays(scene, canvas, timeline, chosen)
            if with_minimap and scene is self.scenes[0]:
                self.screen.draw_minimap(scene.minimap(picture), scene.box_in_view())

    def _draw_overlays(
        self, scene: Scene, canvas: Any, timeline: Timeline, chosen: OverlaysPanel
    ) -> None:
        def draw(overlay: Callable[..., object], *arguments: object) -> bool:
            timeline.is_locked = True
            with pen_for(canvas, self.camera) as pen:
                went_well = self.player.attempt(lambda: overlay(pen, *arguments))
            timeline.is_locked = False
            return went_well

        inspection = self.player.lockstep.inspection
        if not (inspection and inspection.world is scene.world and inspection.agent):
            inspection = None
        if chosen.sight.value:
            draw(overlays.draw_sight, scene)
        if chosen.names.value:
            draw(overlays.draw_names, scene)
        for kind in simulation_of(scene.world).state.kinds:
            if kind.__name__ == chosen.buckets.value:
                draw(overlays.draw_buckets, scene, kind, inspection)
        if inspection:
            draw(overlays.draw_selection, scene, inspection)
        for overlay, checkbox in zip(self.own_overlays, chosen.own, strict=True):
            if checkbox.value and not draw(overlay, scene.world):
                checkbox.value = False  # so that the world can go on without it

    def listen(self, loop: FrameLoop, on_key: Callable[..., None]) -> None:
        screen, inputs, on = self.screen, self.inputs, loop.on
        for index, canvas in enumerate(screen.pictures):
            canvas.on_mouse_down(on(partial(self._point, inputs.down, index)))
            canvas.on_mouse_move(on(partial(self._point, inputs.move, index)))
            canvas.on_mouse_up(on(partial(self._point, inputs.up, index)))
            canvas.on_mouse_out(on(lambda *_: inputs.let_go()))
            canvas.on_key_down(on(on_key))
        screen.minimap.on_mouse_move(on(self._look_at, only_latest=True))
        screen.minimap.on_mouse_up(on(self._look_at))
        screen.minimap.on_key_down(on(lambda *_: on_key("Escape")))
        screen.pictures[0].on_client_ready(on(screen.connect))
        screen.receipt.observe(
            lambda _: loop.post(screen.take_receipt, time.monotonic()), "image_data"
        )

    def _point(
        self, action: Callable[[Scene, float, float], None], index: int, x: float, y: float
    ) -> None:
        action(self.scenes[index], x, y)
        if self.inputs.has_panned:
            self.is_following = self.inputs.has_panned = False

    def _look_at(self, px: float, py: float) -> None:
        self.camera.look_at(*self.scenes[0].overview.to_world(px, py))
        self.is_following = self.inputs.has_panned = False


def plane_of(world: BaseWorld) -> tuple[str, int, int]:
    return world.name, world.width, world.height
