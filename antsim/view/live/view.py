"""One live view: joins the player, the pictures and the controls."""

import asyncio
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import ipywidgets

from antsim.engine.controls import Control
from antsim.engine.world import BaseWorld
from antsim.view.live.drawing import Drawing
from antsim.view.live.keyboard import Keyboard
from antsim.view.live.layout.controls import Controls
from antsim.view.live.layout.panels import (
    AboutPanel,
    ChangePanel,
    InspectPanel,
    MapPanel,
    OverlaysPanel,
    Panel,
    PlotsPanel,
)
from antsim.view.live.loop import FRAME_SECONDS, FrameLoop
from antsim.view.live.replacing import Replacer
from antsim.view.live.widgets import close_all, mark, widget_tree
from antsim.view.playback.inputs import InputHandler
from antsim.view.playback.player import Player
from antsim.view.playback.stop_button import StopButton
from antsim.view.render.camera import Camera
from antsim.view.render.overlays.pictures import Overlay

CLOSE_UP_SCALE = 6  # pixels per unit; from here on, a tick every frame is too fast to follow
FOLLOWING_SCALE = 8  # pixels per unit, at least, when the camera starts to follow


@dataclass
class Host:
    """What a view needs from the notebook that it is in."""

    event_loop: asyncio.AbstractEventLoop
    stop_button: StopButton
    on_play: Callable[["LiveView"], None]
    on_new_world: Callable[[BaseWorld, BaseWorld], list[str]]


class LiveView:
    """Puts the parts of a view together, and reacts to its controls."""

    def __init__(
        self,
        worlds: Sequence[BaseWorld],
        host: Host,
        own_overlays: Sequence[Overlay] = (),
        lecture: bool = False,
    ) -> None:
        self.host, self.player = host, Player(worlds, host.stop_button)
        self.inputs = InputHandler(self.player, self._show_selection)
        self.drawing = Drawing(self.inputs, own_overlays, lecture)
        self.screen = self.drawing.screen
        self.loop = FrameLoop(self, self.player, self.screen, host.event_loop, may_idle=not lecture)
        self.keyboard = Keyboard(self.inputs, self._play_again)
        self._was_playing = False
        self._wants_keys = lecture  # in a notebook, the keys stay with the cells until a click
        self._make_controls()
        mark(self.controls.box, "lecture", lecture)
        self._fit(is_new_scenario=True)
        self.drawing.listen(self.loop, self.keyboard.press)
        self.loop.send(time.monotonic(), is_still=False)  # the loop starts only after the cell

    @property
    def camera(self) -> Camera:
        return self.drawing.camera

    # Putting it together

    def _make_controls(self) -> None:
        inputs, on = self.inputs, self.loop.on
        self.map = MapPanel(inputs, on, self.screen.minimap, on(self._zoom), on(self.pick))
        self.inspector = InspectPanel(inputs, on, on(self._follow))
        self.change = ChangePanel(inputs, on, self._press)
        names = [
            getattr(overlay, "__name__", "my overlay") for overlay in self.drawing.own_overlays
        ]
        self.overlays = OverlaysPanel(inputs, on, names)
        self.replacer = Replacer(
            self.drawing, self.loop, self.overlays, self._fit, self.host.on_new_world
        )
        panels: dict[str, Panel | None] = {"Pictures": None} if len(self.player.worlds) > 1 else {}
        panels |= {"Map": self.map, "Inspect": self.inspector, "Change": self.change}
        panels |= {"Plots": PlotsPanel(inputs, on), "Overlays": self.overlays}
        panels |= {"About": AboutPanel(inputs, on)}
        actions = {"reset": self.reset, "undo": self.replacer.undo, "new_seed": self.new_seed}
        actions |= {"again": self._play_again, "quit": self.quit, "open": self._open}
        self.controls = Controls(inputs, on, self.screen.pictures, panels, actions)
        self._open()

    def _fit(self, is_new_scenario: bool) -> None:
        """Adapt the controls to worlds that have replaced the previous ones."""
        for panel in filter(None, self.controls.panels.values()):
            panel.fit()
        if is_new_scenario:
            pace = self.player.world.pace
            usual = 0.5 if self.camera.scale >= CLOSE_UP_SCALE else 1
            self.controls.set_speed(pace * FRAME_SECONDS if pace else usual)
            self.map.fit_zoom(self.camera)
            self.overlays.start_afresh()
        if self.inputs.keys and not self.player.world.tick:  # a game waits for its player
            self.player.pause(self.player.notice)

    # Drawing

    def before_frame(self) -> None:
        self.inputs.hover()
        self.keyboard.before_frame()

    def draw(self, is_still: bool, with_details: bool) -> None:
        self.drawing.extra_keys = [" "] if self.inputs.keys else []  # for another round
        is_zoomed = self.camera.zoom > 1
        with_minimap = with_details and is_zoomed and self.controls.panel is self.map
        self.drawing.draw(self.overlays, is_still, with_minimap)
        if with_details:
            self.inspector.follow.show(self.drawing.is_following)
            self.player.attempt(lambda: self.controls.update(is_zoomed))
        if self._wants_keys and self.screen.connected:
            self._wants_keys = False
            self.controls.give_keys_to_game()

    def show_play_state(self) -> None:
        self.controls.show_play_state()
        if self.player.playing and not self._was_playing:
            self.host.on_play(self)
        self._was_playing = self.player.playing

    # What a user does

    def _open(self) -> None:
        self.change.put_tool_away()
        self.controls.open_panel()
        self.inputs.is_inspecting = self.controls.panel is self.inspector

    def pick(self, scenario: str) -> None:
        """The new world plays, whatever the old one did, unless it is a game."""
        before = self.player.world
        self.map.scenario.accept(scenario)
        self.replacer.pick(scenario)
        self.map.scenario.show(self.player.world.name)
        if self.player.world is not before:
            self.player.playing, self._wants_keys = (
                not (self.inputs.keys or self.player.error),
                True,
            )

    def reset(self, seed: int | None = None) -> None:
        """A world that had stopped only because it was over plays again, unless it is a game."""
        was_over = self.player.lockstep.over
        self.replacer.reset(seed)
        self.player.playing |= was_over and not (self.inputs.keys or self.player.error)
        self._wants_keys = True

    def new_seed(self) -> None:
        self.reset(self.player.world.seed + 1)

    def _play_again(self) -> None:
        if self.player.lockstep.over:  # a double click starts only one round
            self.new_seed()
            self.player.playing = not self.player.error

    def _press(self, button: Control) -> None:
        self.inputs.press(button)
        self._wants_keys = True
        if not button.is_offered(self.player.world):  # it vanishes, and the focus would go with it
            self.controls.play.focus()

    def _zoom(self, zoom: float) -> None:
        self.camera.zoom_to(zoom)
        self.map.zoom.accept(zoom)

    def _show_selection(self) -> None:
        if self.player.lockstep.inspection and self.controls.panel is not self.overlays:
            self.controls.tabs.value = "Inspect"

    def _follow(self, is_on: bool) -> None:
        self.drawing.is_following = is_on
        self.inspector.follow.accept(is_on)
        if is_on and self.camera.zoom == 1:
            self.camera.zoom_to(max(2, FOLLOWING_SCALE / self.camera.scale))
            self.map.zoom.show(self.camera.zoom)

    # Closing

    def quit(self) -> None:
        """End the view. Its box stays in the notebook, with the last picture in it."""
        widgets, box = widget_tree(self.controls.box), self.controls.box
        for timeline in self.player.lockstep.timelines:
            timeline.return_to_present()
        self.controls.leave_pictures(self.drawing.pictures())
        self._end([widget for widget in widgets if widget not in (box, box.layout)])

    def close(self) -> None:
        """End the view, and leave nothing behind."""
        self._end(widget_tree(self.controls.box))

    def _end(self, widgets: list[ipywidgets.Widget]) -> None:
        self.screen.close()
        close_all(widgets)
        self.player.close()
        self.loop.closed = True
