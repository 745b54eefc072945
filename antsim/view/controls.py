"""The widgets of a live view, and how they are laid out. They do nothing by themselves."""

import math
from collections.abc import Iterable
from html import escape
from pathlib import Path

import ipywidgets
from PIL import Image

from antsim.engine.simulation import SCENARIOS, Simulation
from antsim.view.camera import Camera
from antsim.view.player import Player
from antsim.view.screen import Screen, data_url

SPEEDS = (0.05, 0.1, 0.25, 0.5, 1, 2, 5, 10, 25, 100)  # ticks a frame
MOST_MEASURES = 4  # in the status line of a world that names no headline
LONGEST_ERROR = 4000  # characters
STYLE = Path(__file__).with_name("live.css").read_text(encoding="utf-8")
HINT = "Zoom in to drag the picture.<br>Frozen? Press ■ in the toolbar."


class Controls:
    """The picture on the left, and everything that steers it on the right."""

    def __init__(self, screen: Screen, player: Player, camera: Camera) -> None:
        self.play = _button("Pause", "pause", "Start or pause the world")
        self.step = _button("Step", "step-forward", "Run one tick")
        self.reset = _button("Reset", "undo", "Go back to tick 0, with the same seed")
        self.quit = _button("Quit", "times", "Close this view and keep its picture")
        self.play.button_style = "primary"
        self.speed = ipywidgets.SelectionSlider(
            description="Speed",
            options=[(f"{speed}x", speed) for speed in SPEEDS],
            value=player.speed,
            tooltip="Ticks in each frame",
        )
        self.zoom = ipywidgets.FloatLogSlider(
            1, description="Zoom", base=2, min=0, step=0.05, readout_format=".1f"
        )
        self.scenario = ipywidgets.Dropdown(
            description="Scenario",
            options=list(dict.fromkeys([*SCENARIOS, player.world.name])),
            value=player.world.name,
        )
        self.status = _styled(ipywidgets.HTML(status_line(player.world)), "status")
        self.message = _styled(ipywidgets.HTML(), "message")
        self.printed = ipywidgets.HTML()
        self.box = _box("view", *self._columns(screen))
        self.fit_zoom(camera)

    def _columns(self, screen: Screen) -> tuple[ipywidgets.Box, ipywidgets.Box]:
        stage = _box("stage", _box("holder", _styled(screen.picture, "picture")), self.message)
        side = _box(
            "side",
            _box("buttons", self.play, self.step, self.reset, self.quit),
            self.speed,
            self.zoom,
            self.scenario,
            _box("holder", _styled(screen.minimap, "minimap")),
            ipywidgets.HTML(f"<style>{STYLE}</style><div class='antsim-hint'>{HINT}</div>"),
        )
        return _box("main", self.status, stage, self.printed), side

    def fit_zoom(self, camera: Camera) -> None:
        """Start the zoom slider afresh: a larger world has further to zoom."""
        self.zoom.value = 1
        self.zoom.max = math.log2(camera.max_zoom)

    def update(self, player: Player, camera: Camera) -> None:
        """Show the player's state. Only what has changed is sent to the browser."""
        self.show_if_playing(player)
        self.status.value = status_line(player.world)
        printed = escape(player.printed.last_lines())
        self.printed.value = printed and f"<pre class='antsim-printed'>{printed}</pre>"
        (self.box.add_class if camera.zoom > 1 else self.box.remove_class)("antsim-zoomed")

    def show_if_playing(self, player: Player) -> None:
        self.play.description = "Pause" if player.playing else "Start"
        self.play.icon = "pause" if player.playing else "play"
        self.message.value = _message(player)

    def leave_picture(self, image: Image.Image, tick: int) -> None:
        """Put a still picture in place of all the controls."""
        picture = f"<img src='{data_url(image, lossless=True)}' style='max-width: 100%' alt=''>"
        caption = f"<div>Closed at tick {tick:,}. Run the cell again for a new view.</div>"
        self.box.children = [ipywidgets.HTML(picture + caption)]


def status_line(world: Simulation) -> str:
    latest = world.latest
    names = world.headline or list(latest)[:MOST_MEASURES]
    measures = {"tick": world.tick} | {name: latest[name] for name in names}
    return "".join(
        f"<span>{escape(name.replace('_', ' '))} <b>{_number(value)}</b></span> "
        for name, value in measures.items()
    )


def _message(player: Player) -> str:
    if player.error:
        advice = "Fix the code, then run its cell again."
        text = escape(player.error[:LONGEST_ERROR])
        return f"<div class='antsim-error' role='alert'><pre>{text}</pre>{advice}</div>"
    return player.notice and f"<div class='antsim-notice'>{escape(player.notice)}</div>"


def family(widget: ipywidgets.Widget) -> list[ipywidgets.Widget]:
    """A widget with its layout, its style and its children, none of which `close` reaches."""
    parts = [getattr(widget, name) for name in ("layout", "style") if widget.has_trait(name)]
    children = getattr(widget, "children", ())
    return [widget, *parts, *(member for child in children for member in family(child))]


def close_all(widgets: Iterable[ipywidgets.Widget]) -> None:
    for widget in widgets:
        widget.close()


def _number(value: float) -> str:
    return f"{value:,.0f}" if value % 1 == 0 or abs(value) >= 100 else f"{value:.3g}"


def _button(label: str, icon: str, tooltip: str) -> ipywidgets.Button:
    return ipywidgets.Button(description=label, icon=icon, tooltip=tooltip)


def _box(style: str, *children: ipywidgets.Widget) -> ipywidgets.Box:
    return _styled(ipywidgets.VBox(children), style)


def _styled(widget: ipywidgets.DOMWidget, style: str) -> ipywidgets.DOMWidget:
    return widget.add_class(f"antsim-{style}")
