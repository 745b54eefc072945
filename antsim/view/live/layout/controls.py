"""The widgets of a live view, and how they are laid out."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import ipywidgets
from PIL import Image

from antsim.view.live.layout import captions
from antsim.view.live.layout.panels import Panel
from antsim.view.live.screen import LOSSLESS, data_url
from antsim.view.live.widgets import Listener, WidgetBinding, box, mark, push_button, styled
from antsim.view.playback.inputs import InputHandler

SPEEDS = (0.05, 0.1, 0.25, 0.5, 1, 2, 5, 10, 25, 100)  # ticks a frame
NOTCHES = 1000  # the timeline slider has a fixed range, since changing it would end a drag
STYLE_SHEETS = sorted(Path(__file__).parents[1].glob("styles/*.css"), reverse=True)
STYLE = "".join(sheet.read_text(encoding="utf-8") for sheet in STYLE_SHEETS)


class PictureBox:
    """One world's picture, with its status line above and its ending on top."""

    def __init__(self, canvas: Any) -> None:
        self.status = styled(ipywidgets.HTML(), "status")
        self.ending = styled(ipywidgets.HTML(), "ending")
        holder = box("holder", styled(canvas, "picture"))
        self.box = box("stage", self.status, holder, self.ending)


class Controls:
    """A toolbar, the pictures with one panel beside them, and the timeline."""

    def __init__(
        self,
        inputs: InputHandler,
        on: Listener,
        canvases: list[Any],
        panels: Mapping[str, Panel | None],
        actions: Mapping[str, Callable[..., None]],
    ) -> None:
        self.inputs, self.player, self.panels = inputs, inputs.player, panels
        # These are two buttons, since two clicks on a toggle during a long tick would cancel out.
        self.start = push_button("Start", "play", "Play on", on(lambda: self._press(True)))
        self.pause = push_button("Pause", "pause", "Hold still", on(lambda: self._press(False)))
        self.step = push_button("Step", "step-forward", "Run one tick", on(self.player.step))
        self.back = push_button("Back", "step-backward", "Go back one tick", on(self._go_back))
        self.reset = push_button(
            "Reset", "undo", "Tick 0, with the same seed", on(actions["reset"])
        )
        self.quit = push_button("Quit", "times", "Close, and keep the picture", on(actions["quit"]))
        self.start.button_style = self.pause.button_style = "primary"
        self.tabs = styled(ipywidgets.ToggleButtons(options=list(panels)), "tabs")
        self.tabs.observe(on(lambda _: actions["open"]()), "value")
        self.speed = styled(
            ipywidgets.SelectionSlider(options=SPEEDS, description="Speed"), "speed"
        )
        self.speed.tooltip = "Ticks in each frame"
        self.speed.observe(on(lambda _: setattr(self.player, "speed", self.speed.value)), "value")
        timeline = ipywidgets.IntSlider(NOTCHES, max=NOTCHES, description="Rewind", readout=False)
        self.timeline = WidgetBinding(
            styled(timeline, "timeline"), on(self._seek, only_latest=True)
        )
        self.picture_boxes = [PictureBox(canvas) for canvas in canvases]
        self.message = styled(ipywidgets.HTML(), "message")
        self.printed = ipywidgets.HTML()
        self.box = self._laid_out()

    def _laid_out(self) -> ipywidgets.Box:
        quit = styled(self.quit, "quit")
        buttons = box("buttons", self.start, self.pause, self.back, self.step, self.reset, quit)
        main = box("main", *(picture_box.box for picture_box in self.picture_boxes), self.message)
        self.side = box("side", *(panel.box for panel in self.panels.values() if panel))
        view = box(
            "view",
            box("toolbar", buttons, self.tabs),
            box("middle", main, self.side),
            box("time", self.timeline.widget, self.speed),
            self.printed,
            styled(ipywidgets.HTML(f"<style>{STYLE}</style>"), "hidden"),
        )
        mark(view, "pair", len(self.picture_boxes) > 1)
        return view

    @property
    def play(self) -> Any:
        """Start or Pause, whichever is showing."""
        return self.pause if self.player.playing else self.start

    @property
    def panel(self) -> Panel | None:
        return self.panels[self.tabs.value]

    def set_speed(self, speed: float) -> None:
        self.player.speed = speed
        self.speed.options = [(f"{one:.3g}x", one) for one in sorted({*SPEEDS, speed})]
        self.speed.value = speed

    def open_panel(self) -> None:
        for panel in filter(None, self.panels.values()):
            mark(panel.box, "hidden", panel is not self.panel)
        mark(self.side, "hidden", not self.panel)
        mark(self.side, "wide", self.tabs.value not in ("Map", "Overlays"))

    def update(self, is_zoomed: bool) -> None:
        """Show the player's state. Only what has changed is sent to the browser."""
        worlds = self.player.worlds
        for picture_box, world, title in zip(
            self.picture_boxes, worlds, captions.titles(worlds), strict=True
        ):
            picture_box.status.value = captions.status_line(world, title)
            picture_box.ending.value = captions.ending(world)
        self._show_timeline()
        mark(self.box, "zoomed", is_zoomed)
        mark(self.box, "aiming", self.inputs.tool)
        mark(self.box, "live", self.inputs.is_live)
        mark(self.box, "keyed", self.inputs.keys and not self.player.lockstep.over)
        if self.panel:
            self.panel.update()

    def show_play_state(self) -> None:
        for button in self.start, self.pause:
            mark(button, "hidden", button is not self.play)
        self.message.value = captions.message(self.player)
        self.printed.value = captions.printed(self.player)

    def _press(self, is_start: bool) -> None:
        """The other button takes over the focus, so that the space bar goes on working."""
        if is_start != self.player.playing:
            self.player.play() if is_start else self.player.pause()
            self.show_play_state()
            self.play.focus()

    def _show_timeline(self) -> None:
        (start, end), tick = self.player.lockstep.span, self.player.tick
        if self.player.lockstep.target_tick is None and (
            tick == end or self._tick_at(self.timeline.widget.value) != tick
        ):
            self.timeline.show(
                round(NOTCHES * (tick - start) / (end - start)) if end > start else NOTCHES
            )

    def _tick_at(self, notch: int) -> int:
        start, end = self.player.lockstep.span
        return start + round((end - start) * notch / NOTCHES)

    def _seek(self, notch: int) -> None:
        self.timeline.accept(notch)
        self.player.seek(self._tick_at(notch))

    def _go_back(self) -> None:
        target = self.player.lockstep.target_tick
        self.player.seek((self.player.tick if target is None else target) - 1)

    def leave_pictures(self, images: list[Image.Image]) -> None:
        """Put still pictures in place of all the controls."""
        style = f"max-width: {100 // len(images)}%"
        pictures = [
            f"<img src='{data_url(image, LOSSLESS)}' style='{style}' alt=''>" for image in images
        ]
        caption = f"Closed at tick {self.player.tick:,}. Run the cell again for a new view."
        self.box.children = [ipywidgets.HTML(f"{''.join(pictures)}<div>{caption}</div>")]
