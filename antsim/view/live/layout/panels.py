"""The panels beside the picture, of which one shows at a time."""

import math
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import ipywidgets

from antsim.engine.controls import Control
from antsim.engine.world import SCENARIOS, simulation_of
from antsim.view.live.inspector import inspector_html
from antsim.view.live.layout import captions
from antsim.view.live.layout.sliders import Slider, sliders_for
from antsim.view.live.widgets import (
    Listener,
    WidgetBinding,
    box,
    label_of,
    mark,
    push_button,
    refill,
    styled,
)
from antsim.view.playback.inputs import InputHandler
from antsim.view.render.camera import Camera
from antsim.view.render.charts import charts_html

CHARTS_INTERVAL_SECONDS = 0.5
KEY_NAMES = {"ArrowUp": "↑", "ArrowDown": "↓", "ArrowLeft": "←", "ArrowRight": "→", " ": "␣"}
HINT = "Click an agent to inspect it.<br>Zoom in to drag the picture."
FROZEN = "<span class='antsim-frozen'><br>Frozen? Press ■ in the toolbar.</span>"


class Panel:
    box: ipywidgets.Box

    def __init__(self, inputs: InputHandler, on: Listener) -> None:
        self.inputs, self.player, self.on = inputs, inputs.player, on

    def fit(self) -> None:
        """Adapt the widgets to worlds that have replaced the previous ones."""

    def update(self) -> None:
        """Show the worlds as they are now."""


class MapPanel(Panel):
    """The default panel: the world's buttons and legend, the zoom, the scenario and the minimap."""

    def __init__(
        self,
        inputs: InputHandler,
        on: Listener,
        minimap: Any,
        zoom: Callable[..., None],
        pick: Callable[..., None],
    ) -> None:
        super().__init__(inputs, on)
        slider = ipywidgets.FloatLogSlider(
            1, description="Zoom", base=2, min=0, step=0.05, readout_format=".1f"
        )
        name = self.player.world.name
        picker = ipywidgets.Dropdown(
            description="Scenario", options=list(dict.fromkeys([*SCENARIOS, name])), value=name
        )
        self.zoom, self.scenario = WidgetBinding(slider, zoom), WidgetBinding(picker, pick)
        self.buttons, self.legend = box("keys"), styled(ipywidgets.HTML(), "legend")
        self._offered: list[Control] = []
        hint = styled(ipywidgets.HTML(HINT + FROZEN), "hint")
        holder = box("holder", styled(minimap, "minimap"))
        self.box = box("map", self.buttons, self.legend, slider, picker, holder, hint)

    def fit_zoom(self, camera: Camera) -> None:
        """Set the slider's range, which is wider in a larger world."""
        self.zoom.show(camera.zoom)
        self.zoom.widget.max = math.log2(camera.max_zoom)

    def update(self) -> None:
        self.legend.value = captions.legend(self.player.world)
        if self._offered != (offered := self.inputs.offered("press")):
            self._offered = offered
            refill(self.buttons, map(self._button, offered))
        mark(self.buttons, "hidden", not offered)
        mark(self.legend, "hidden", not self.legend.value)

    def _button(self, control: Control) -> Any:
        label = f"{KEY_NAMES.get(control.key, '')} {label_of(control.name)}".strip()
        return push_button(label, "", control.about, self.on(partial(self.inputs.press, control)))


class InspectPanel(Panel):
    def __init__(self, inputs: InputHandler, on: Listener, follow: Callable[..., None]) -> None:
        super().__init__(inputs, on)
        checkbox = ipywidgets.Checkbox(description="Follow", indent=False)
        self.follow = WidgetBinding(styled(checkbox, "follow"), follow)
        self.page = ipywidgets.HTML()
        self.box = box("inspector", checkbox, self.page)

    def update(self) -> None:
        self.page.value = inspector_html(self.player.lockstep.inspection)
        mark(self.follow.widget, "hidden", not self.player.lockstep.inspection)


class ChangePanel(Panel):
    def __init__(self, inputs: InputHandler, on: Listener) -> None:
        super().__init__(inputs, on)
        self.tools = styled(ipywidgets.ToggleButtons(), "tools")
        self.tools.observe(on(lambda _: setattr(inputs, "chosen", self.tools.value)), "value")
        self.sliders: list[Slider] = []
        self._slider_box = box("sliders")
        self._offered: list[Control] | None = None
        self.box = box("change", self.tools, self._slider_box)

    def fit(self) -> None:
        self.sliders = sliders_for(self.player, self.on)
        none = "This world declares no <code>parameter</code> that can change."
        refill(self._slider_box, [one.widget for one in self.sliders] or [ipywidgets.HTML(none)])

    def put_tool_away(self) -> None:
        self.inputs.chosen = None
        if self.tools.options:
            self.tools.index = 0

    def update(self) -> None:
        offered = [tool for tool in self.inputs.offered("click", "drag") if not tool.when]
        if offered != self._offered:
            self._offered = offered
            self.tools.options = [("No tool", None), *((label_of(t.name), t) for t in offered)]
            self.tools.tooltips = ["", *(tool.about for tool in offered)]
            self.put_tool_away()
            mark(self.tools, "hidden", not offered)
        for slider in self.sliders:
            slider.update()


class PlotsPanel(Panel):
    def __init__(self, inputs: InputHandler, on: Listener) -> None:
        super().__init__(inputs, on)
        self.charts = ipywidgets.HTML()
        self.box = box("plots", self.charts)
        self._drawn_at = 0.0

    def update(self) -> None:
        if not self.player.playing or time.monotonic() - self._drawn_at > CHARTS_INTERVAL_SECONDS:
            self.charts.value = charts_html(self.player.worlds)
            self._drawn_at = time.monotonic()


class OverlaysPanel(Panel):
    def __init__(self, inputs: InputHandler, on: Listener, own: list[str]) -> None:
        super().__init__(inputs, on)
        self.fields = self._checkbox("Fields", True)
        self.sight, self.names = self._checkbox("Sight", False), self._checkbox("Names", False)
        self.own = [self._checkbox(label_of(name), True) for name in own]
        self.buckets = ipywidgets.Dropdown(description="Buckets")
        self.buckets.observe(on(lambda _: None), "value")
        self.box = box("overlays", self.fields, self.sight, self.names, *self.own, self.buckets)

    def fit(self) -> None:
        fields = simulation_of(self.player.world).state.field_numbers
        self.fields.description = label_of(", ".join(fields))
        self.fields.layout.display = None if fields else "none"
        options = ("off", *(kind.__name__ for kind in simulation_of(self.player.world).state.kinds))
        if options != self.buckets.options:
            self.buckets.options = options
            self.buckets.value = "off"

    def _checkbox(self, label: str, is_on: bool) -> Any:
        checkbox = ipywidgets.Checkbox(is_on, description=label, indent=False)
        checkbox.observe(self.on(lambda _: None), "value")  # only the picture changes
        return checkbox
