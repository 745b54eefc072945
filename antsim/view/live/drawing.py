"""The pictures of a live view: draws them with their overlays, and listens to their canvases."""

import time
from collections.abc import Callable, Sequence
from functools import partial

from PIL import Image

from antsim.debugging.timeline import Timeline
from antsim.engine.world import BaseWorld, simulation_of
from antsim.view.live import overlays
from antsim.view.live.layout.panels import OverlaysPanel
from antsim.view.live.loop import FrameLoop
from antsim.view.live.screen import LAB_BYTES, LECTURE_BYTES, Screen
from antsim.view.live.surface import Surface
from antsim.view.playback.inputs import InputHandler
from antsim.view.playback.scene import LECTURE_SIZE, PAIR_SIZE, PICTURE_SIZE, Scene
from antsim.view.render.camera import Camera
from antsim.view.render.overlays.pen import pen_for
from antsim.view.render.overlays.pictures import Overlay
from antsim.view.render.scales import share_scales

WIDEST_PIXELS = 5120
PANS = {"ArrowLeft": (1, 0), "ArrowRight": (-1, 0), "ArrowUp": (0, 1), "ArrowDown": (0, -1)}
PAN_PIXELS = 40


class Drawing:
    """A scene and a canvas for each of the player's worlds."""

    def __init__(
        self, inputs: InputHandler, own_overlays: Sequence[Overlay], lecture: bool
    ) -> None:
        self.inputs, self.player, self.own_overlays = inputs, inputs.player, list(own_overlays)
        worlds = self.player.worlds
        self.room = LECTURE_SIZE if lecture else PICTURE_SIZE if len(worlds) == 1 else PAIR_SIZE
        self.is_following = False  # the inspected agent
        self.extra_keys: list[str] = []  # for `on_key`, beyond those of the world's own buttons
        self.scenes: list[Scene] = []
        self.make_scenes(worlds)
        self.pictures()  # if painting fails, no widget is left behind
        self.screen = Screen(len(worlds), LECTURE_BYTES if lecture else LAB_BYTES)

    def make_scenes(self, worlds: Sequence[BaseWorld]) -> None:
        """All pictures look through one camera, which stays as long as the scenario does."""
        old = self.scenes[0] if self.scenes else None
        is_same = old and plane_of(old.world) == plane_of(worlds[0])
        for world in worlds[1:]:
            share_scales(worlds[0], world)
        first = Scene(worlds[0], self.room)
        if old and is_same and old.camera.world_height == first.camera.world_height:
            first.camera = old.camera
        self.scenes = [first, *(Scene(world, self.room, first.camera) for world in worlds[1:])]
        self.camera = first.camera

    def pictures(self) -> list[Image.Image]:
        return [scene.picture() for scene in self.scenes]

    def draw(self, chosen: OverlaysPanel, is_still: bool, with_minimap: bool) -> None:
        if inspection := self.player.lockstep.inspection:
            inspection.look()
            if self.is_following and inspection.agent:
                self.camera.look_at(inspection.agent.x, inspection.agent.y)
        screen, first = self.screen, self.scenes[0]
        camera = first.camera_at(self._density(is_still))
        parts = zip(self.scenes, screen.pictures, self.player.lockstep.timelines, strict=True)
        for scene, surface, timeline in parts:
            picture = scene.painter.paint(camera, glows=chosen.fields.value)
            self._draw_overlays(scene, camera, surface, timeline, chosen)
            screen.show(surface, picture, scene.label, is_still, scene.is_flat)
        for surface in *screen.pictures, screen.minimap:
            surface.shape = first.shape
        if with_minimap and (width := min(screen.minimap.pixels[0], self.camera.width)):
            screen.show(screen.minimap, first.minimap(width), "Minimap", is_still, first.is_flat)
        self.player.attempt(self._offer_inputs)

    def _density(self, is_still: bool) -> float:
        resolution, width = self.screen.resolution, self.screen.pictures[0].pixels[0]
        if width:  # a hidden picture keeps its size
            resolution.screen_density = min(width, WIDEST_PIXELS) / self.camera.width
        return resolution.screen_density if is_still else resolution.playing_density

    def _offer_inputs(self) -> None:
        """The browser keeps all keys and moves of the pointer that the worlds have no use for."""
        inputs, game_keys = self.inputs, [*self.inputs.keys, *self.extra_keys]
        for surface in self.screen.pictures:
            surface.taken_keys, surface.is_game = game_keys or [*PANS, "Enter"], bool(game_keys)
            surface.takes_hover = bool(inputs.offered("move"))
            surface.takes_strokes = bool((tool := inputs.tool) and tool.on == "drag")

    def _draw_overlays(
        self,
        scene: Scene,
        camera: Camera,
        surface: Surface,
        timeline: Timeline,
        chosen: OverlaysPanel,
    ) -> None:
        def draw(overlay: Callable[..., object], *arguments: object) -> bool:
            timeline.is_locked = True
            with pen_for(self.screen.layer(surface, camera.width, camera.height), camera) as pen:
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
        for index, surface in enumerate(screen.pictures):
            for event, action in ("down", inputs.down), ("move", inputs.move), ("up", inputs.up):
                surface.on(event, on(partial(self._point, action, index)))
            surface.on("cancel", on(inputs.let_go))
            surface.on("key", on(partial(self._press, on_key, index)))
        for event in "down", "move":
            screen.minimap.on(event, on(self._look_at, only_latest=True))
        screen.minimap.taken_keys = list(PANS)
        screen.minimap.on("key", on(self._pan))
        for surface in screen.pictures[0], screen.minimap:
            surface.on("size", partial(loop.post, self._resize, loop, surface))
        screen.pictures[0].on("left", partial(loop.post, loop.pause))
        screen.pictures[0].on("ready", on(screen.connect))
        screen.pictures[0].on(
            "receipt", lambda *values: loop.post(screen.take_receipt, time.monotonic(), *values)
        )

    def _resize(self, loop: FrameLoop, surface: Surface, *pixels: float) -> None:
        surface.pixels = pixels
        if pixels[0]:
            loop.redraw()

    def _point(
        self, action: Callable[[Scene, float, float], None], index: int, across: float, down: float
    ) -> None:
        action(self.scenes[index], across * self.camera.width, down * self.camera.height)
        if self.inputs.has_panned:
            self.is_following = self.inputs.has_panned = False

    def _press(self, on_key: Callable[[str], None], index: int, key: str) -> None:
        """Outside a game, the arrows move the picture, and Enter is a click on its middle."""
        if self.screen.pictures[index].is_game:
            on_key(key)
        elif key in PANS:
            self._pan(key)
        elif key == "Enter":
            for action in self.inputs.down, self.inputs.up:
                self._point(action, index, 0.5, 0.5)

    def _pan(self, key: str) -> None:
        self.camera.pan(*(PAN_PIXELS * way for way in PANS[key]))
        self.is_following = False

    def _look_at(self, across: float, down: float) -> None:
        overview = self.scenes[0].overview
        self.camera.look_at(*overview.to_world(across * overview.width, down * overview.height))
        self.is_following = False


def plane_of(world: BaseWorld) -> tuple[str, int, int]:
    return world.name, world.width, world.height
