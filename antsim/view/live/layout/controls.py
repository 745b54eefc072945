"""The widgets of a live view, and how they are laid out."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, cast

import ipywidgets
from PIL import Image

from antsim.view.live.layout import captions
from antsim.view.live.layout.native import RangeInput, Shortcuts
from antsim.view.live.layout.panels import ChangePanel, Panel, PlotsPanel
from antsim.view.live.layout.summary import Summary
from antsim.view.live.screen import LOSSLESS, data_url
from antsim.view.live.widgets import Listener, WidgetBinding, box, html, mark, push_button, styled
from antsim.view.playback.inputs import InputHandler
from antsim.view.story import fragments

SPEED_FACTORS = (0.05, 0.1, 0.25, 0.5, 1, 2, 5, 10, 25, 100, 250, 1000)  # of the normal speed
MOST_TICKS_PER_FRAME = 150
NARROW_SHAPE = 1.2  # width to height; a narrower picture leaves room for the key beside it
PICTURE_ONLY = "Picture only"
NOTCHES = 1000  # the timeline slider has a fixed range, since changing it would end a drag
STYLE_SHEETS = sorted(Path(__file__).parents[1].glob("styles/*.css"), reverse=True)
STYLE = fragments.STYLE + "".join(sheet.read_text(encoding="utf-8") for sheet in STYLE_SHEETS)


class Controls:
    """A toolbar, the summary with one panel beside it, and the timeline."""

    def __init__(
        self,
        inputs: InputHandler,
        on: Listener,
        pictures: list[Any],
        panels: Mapping[str, Panel | None],
        actions: Mapping[str, Callable[..., None]],
    ) -> None:
        self.inputs, self.player, self.panels = inputs, inputs.player, panels
        self._picture, self._change = pictures[0], cast(ChangePanel, panels["Change"])
        self._make_buttons(on, actions)
        self.tabs = styled(ipywidgets.ToggleButtons(options=list(panels)), "tabs")
        self.tabs.observe(on(lambda _: actions["open"]()), "value")
        self.speed = styled(RangeInput(description="Speed"), "speed")
        self.speed.observe(on(lambda _: setattr(self.player, "speed", self.speed.value)), "value")
        timeline = RangeInput(value=NOTCHES, max=NOTCHES, description="Rewind")
        self.timeline = WidgetBinding(
            styled(timeline, "timeline"), on(self._seek, only_latest=True)
        )
        self.summary = Summary(inputs, pictures, on(actions["again"]))
        self.status, self.seed = html("status"), html("seed")
        self.message, self.printed = html("message"), html("output")
        self.box = self._laid_out()

    def _make_buttons(self, on: Listener, actions: Mapping[str, Callable[..., None]]) -> None:
        def button(label: str, icon: str, tooltip: str, action: Callable[[], None]) -> Any:
            return push_button(label, icon, tooltip, on(action))

        # These are two buttons, since two clicks on a toggle during a long tick would cancel out.
        self.start = button("Start", "play", "Play on", lambda: self._press(True))
        self.pause = button("Pause", "pause", "Hold still", lambda: self._press(False))
        self.start.button_style = self.pause.button_style = "primary"
        self.step = button("Step", "step-forward", "Run one tick", self.player.step)
        self.back = button("Back", "step-backward", "Go back one tick", self._go_back)
        self.reset = button("Reset", "refresh", "Tick 0, with the same seed", actions["reset"])
        self.undo = button("Undo", "undo", "", actions["undo"])
        self.new_seed = button("New seed", "", "Tick 0, with the next seed", actions["new_seed"])
        self.quit = button("Quit", "times", "Close, and keep the picture", actions["quit"])
        self.mode = button(PICTURE_ONLY, "", "Escape brings the controls back", self._switch_mode)

    def _laid_out(self) -> ipywidgets.Box:
        """The parts come in the order in which Tab visits them. A grid in the CSS places them."""
        summary, quit, mode = self.summary, styled(self.quit, "quit"), styled(self.mode, "mode")
        main = box("main", *(one.box for one in summary.picture_boxes), self.message)
        panels = box("panels", *(panel.box for panel in self.panels.values() if panel))
        view = box(
            "view",
            summary.heading,
            box("buttons", self.start, self.pause, self.back, self.step, self.reset, quit, mode),
            box("run", self.seed, self.new_seed, self.undo),
            self.tabs,
            box("scene", main, summary.key),
            box("side", box("summary", *summary.beside, self._change.main), panels),
            box("time", self.timeline.widget, self.status),
            self.speed,
            self.printed,
            box("hidden", ipywidgets.HTML(f"<style>{STYLE}</style>"), Shortcuts()),
        )
        mark(view, "pair", len(summary.picture_boxes) > 1)
        return view

    @property
    def play(self) -> Any:
        """Start or Pause, whichever is showing."""
        return self.pause if self.player.playing else self.start

    @property
    def panel(self) -> Panel | None:
        return self.panels[self.tabs.value]

    def set_speed(self, normal: float) -> None:
        """Play at this many ticks a frame, and offer speeds relative to that."""
        factors = [one for one in SPEED_FACTORS if one <= max(1, MOST_TICKS_PER_FRAME / normal)]
        self.speed.stops = [(captions.speed(factor), factor * normal) for factor in factors]
        self.player.speed = self.speed.value = normal

    def open_panel(self) -> None:
        for panel in filter(None, self.panels.values()):
            mark(panel.box, "hidden", panel is not self.panel)
        mark(self.box, "stacked", not self.panel or isinstance(self.panel, PlotsPanel))

    def update(self, is_zoomed: bool) -> None:
        """Show the player's state. Only what has changed is sent to the browser."""
        self.status.value = f"<span>tick <b>{self.player.tick:,}</b></span>"
        self.seed.value = captions.seeds(self.player.worlds)
        self.undo.tooltip, self.undo.disabled = self.player.undo_label, not self.player.undo_label
        self._show_timeline()
        is_alone, shape = len(self.player.worlds) == 1, self._picture.shape
        mark(self.box, "narrow", is_alone and shape < NARROW_SHAPE)
        mark(self.box, "zoomed", is_zoomed)
        mark(self.box, "aiming", self.inputs.tool)
        mark(self.box, "keyed", self.inputs.keys and self.player.playing)
        for part in self.summary, self._change, self.panel:
            if part:
                part.update()

    def show_play_state(self) -> None:
        for button in self.start, self.pause:
            mark(button, "hidden", button is not self.play)
        self.message.value = captions.message(self.player)
        self.printed.value = captions.printed(self.player)

    def give_keys_to_game(self) -> None:
        if self.inputs.keys:
            self._picture.focus()

    def _press(self, is_start: bool) -> None:
        """The game or the other button takes over the focus, so that the keys go on working."""
        if is_start != self.player.playing:
            self.player.play() if is_start else self.player.pause()
            self.show_play_state()
            (self._picture if is_start and self.inputs.keys else self.play).focus()

    def _switch_mode(self) -> None:
        is_picture_only = self.mode.description == PICTURE_ONLY
        self.mode.description = "Show controls (Esc)" if is_picture_only else PICTURE_ONLY
        mark(self.box, "picture-only", is_picture_only)
        self.play.focus()  # so that the space bar pauses
        if is_picture_only:
            self.give_keys_to_game()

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
