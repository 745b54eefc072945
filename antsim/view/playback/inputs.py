"""What the mouse and a world's own buttons do to the worlds. Keys are in live/keyboard.py."""

import math
from collections.abc import Callable

from antsim.debugging.inspection import Inspection
from antsim.engine.controls import Control, controls_of
from antsim.engine.looks import Point
from antsim.engine.world import simulation_of
from antsim.view.playback.player import Player
from antsim.view.playback.scene import Scene

CLICK_PIXELS = 5  # a press that moves further is a drag
PICKING_PIXELS = 14  # an ant has walked on by the time that the click arrives
MOST_STROKE_POINTS = 2000  # of a tool, between two points of a drag


class InputHandler:
    """Turns mouse and key events into a use of a tool or button, a pan, or an inspection."""

    def __init__(self, player: Player, on_select: Callable[[], None]) -> None:
        self.player, self._on_select = player, on_select
        self.chosen: Control | None = None  # the tool that was picked in the panel
        self.has_panned = self.is_inspecting = False
        self._start: Point | None = None  # of the press, in pixels
        self._last: Point = 0, 0
        self._is_drag = False
        self._hovered: list[Point] = []

    def offered(self, *gestures: str) -> list[Control]:
        world = self.player.world
        controls = controls_of(type(world))
        return [one for one in controls if one.on in gestures and one.is_offered(world)]

    @property
    def tool(self) -> Control | None:
        """The chosen tool. Without one, a tool that has a `when` is active while it is offered."""
        tools = [] if self.is_inspecting else self.offered("click", "drag")
        return self.chosen if self.chosen in tools else next((t for t in tools if t.when), None)

    @property
    def keys(self) -> dict[str, Control]:
        return {button.key: button for button in self.offered("press") if button.key}

    def use(self, control: Control, *places: tuple[float, ...]) -> None:
        if places:
            self.player.edit(lambda world: simulation_of(world).use(control, places))

    def press(self, button: Control) -> None:
        """Use a button. If it has a key, as in a game, a paused world starts to play."""
        if not self.player.lockstep.over:
            if button.key and not self.player.playing:
                self.player.play()
            self.use(button, ())

    def down(self, scene: Scene, px: float, py: float) -> None:
        self._start = self._last = px, py
        self._is_drag = False
        # In a game the mouse keeps moving, so a click counts as soon as the button goes down.
        if (tool := self.tool) and (tool.on == "drag" or tool.when):
            self.use(tool, *on_plane(scene, [scene.camera.to_world(px, py)]))

    def move(self, scene: Scene, px: float, py: float) -> None:
        if self._start:
            self._is_drag |= math.dist(self._start, (px, py)) > CLICK_PIXELS
            self._drag(scene, px, py)
        self._hovered = on_plane(scene, [scene.camera.to_world(px, py)])

    def hover(self) -> None:
        """Once in a frame, tell the worlds where the pointer has got to."""
        places, self._hovered = self._hovered, []
        # In a rewound world, a stray move of the mouse must not discard the later ticks.
        if places and self.player.tick == self.player.lockstep.span[1]:
            for tool in self.offered("move"):
                self.use(tool, *places)

    def _drag(self, scene: Scene, px: float, py: float) -> None:
        camera, (last_x, last_y), self._last = scene.camera, self._last, (px, py)
        if (tool := self.tool) and tool.on == "drag":
            stroke = between(camera.to_world(last_x, last_y), camera.to_world(px, py))
            self.use(tool, *on_plane(scene, stroke))
        else:
            camera.pan(px - last_x, py - last_y)
            self.has_panned |= self._is_drag

    def up(self, scene: Scene, px: float, py: float) -> None:
        if self._start and (px, py) != self._last:
            self.move(scene, px, py)
        if self._start and not self._is_drag:
            self._click(scene, scene.camera.to_world(px, py))
        self.let_go()

    def _click(self, scene: Scene, point: Point) -> None:
        if tool := self.tool:
            if tool.on == "click" and not tool.when:
                self.use(tool, *on_plane(scene, [point]))
        elif self.keys and not (self.is_inspecting or self.player.lockstep.over):
            self.player.play()
        else:
            x, y = point[0] - scene.middle, point[1] - scene.middle
            self.player.select(
                Inspection.at(scene.world, x, y, PICKING_PIXELS / scene.camera.scale)
            )
            self._on_select()

    def let_go(self) -> None:
        self._start = None


def between(start: Point, end: Point) -> list[Point]:
    """Points at most one unit apart, so that a quick drag leaves no gaps."""
    count = min(math.ceil(math.dist(start, end)), MOST_STROKE_POINTS)
    dx, dy = end[0] - start[0], end[1] - start[1]
    return [(start[0] + dx * n / count, start[1] + dy * n / count) for n in range(1, count + 1)]


def on_plane(scene: Scene, points: list[Point]) -> list[Point]:
    """The points that are in the world and in sight. A drag goes on outside the picture."""
    left, bottom, right, top = scene.box()
    right, top = min(right, scene.world.width), min(top, scene.world.height)
    return [(x, y) for x, y in points if max(left, 0) <= x < right and max(bottom, 0) <= y < top]
