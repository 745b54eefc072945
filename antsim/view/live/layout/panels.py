"""The panels beside the picture, of which one shows at a time."""

import math
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import ipywidgets

from antsim.engine.controls import Control, controls_of
from antsim.engine.world import SCENARIOS, BaseWorld, simulation_of
from antsim.view.live.inspector import inspector_html
from antsim.view.live.layout import captions
from antsim.view.live.layout.native import GroupedSelect, RangeInput
from antsim.view.live.layout.sliders import Slider, sliders_for
from antsim.view.live.layout.summary import is_waiting
from antsim.view.live.widgets import (
    Listener,
    WidgetBinding,
    box,
    explained,
    html,
    label_of,
    mark,
    push_button,
    refill,
    styled,
)
from antsim.view.playback.inputs import InputHandler
from antsim.view.render.camera import Camera
from antsim.view.render.charts import charts_html
from antsim.view.story import fragments
from antsim.view.story.docstrings import scenario_groups, story_of
from antsim.view.story.readout import main_controls

CHARTS_INTERVAL_SECONDS = 0.5
ZOOM_STOPS_PER_DOUBLING = 8
HINT = "Click an agent to inspect it.<br>Zoom in to drag the picture."
NO_NOTES = "Write <code>Notice:</code> or <code>Try:</code> in the world's docstring to fill this."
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
    """The default panel: the scenario, the zoom with its minimap, and a game's goal."""

    def __init__(
        self,
        inputs: InputHandler,
        on: Listener,
        minimap: Any,
        zoom: Callable[..., None],
        pick: Callable[..., None],
    ) -> None:
        super().__init__(inputs, on)
        slider = RangeInput(value=1, description="Zoom")
        picker = GroupedSelect(value=self.player.world.name, description="Scenario")
        self.zoom, self.scenario = WidgetBinding(slider, zoom), WidgetBinding(picker, pick)
        self.goal, hint = html("goal"), styled(ipywidgets.HTML(HINT + FROZEN), "hint")
        self.box = box("map", picker, self.goal, slider, box("overview", minimap), hint)

    def fit(self) -> None:
        self.scenario.widget.groups = list(picker_groups(self.player.world).items())
        self.scenario.show(self.player.world.name)

    def fit_zoom(self, camera: Camera) -> None:
        """Set the slider's range, which is wider in a larger world."""
        count = math.floor(ZOOM_STOPS_PER_DOUBLING * math.log2(camera.max_zoom))
        zooms = [2 ** (stop / ZOOM_STOPS_PER_DOUBLING) for stop in range(count + 1)]
        self.zoom.widget.stops = [(f"{zoom:.0%}", zoom) for zoom in zooms]
        self.zoom.show(camera.zoom)

    def update(self) -> None:
        is_on_the_picture = is_waiting(self.inputs)
        self.goal.value = "" if is_on_the_picture else fragments.goal_html(self.player.world)


def picker_groups(world: BaseWorld) -> dict[str, list[str]]:
    """The scenarios, and this world. Groups that hold a user's own worlds come first."""
    groups, classes = scenario_groups(), SCENARIOS | {world.name: type(world)}
    if world.name not in SCENARIOS:
        groups.setdefault(story_of(type(world)).group, []).append(world.name)

    def is_built_in(group: str) -> bool:
        return all(classes[name].__module__.startswith("antsim.") for name in groups[group])

    return {group: groups[group] for group in sorted(groups, key=is_built_in)}


class AboutPanel(Panel):
    def __init__(self, inputs: InputHandler, on: Listener) -> None:
        super().__init__(inputs, on)
        self.notes = ipywidgets.HTML()
        self.box = box("about", self.notes)

    def fit(self) -> None:
        self.notes.value = fragments.notes_html(self.player.world) or NO_NOTES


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
    """The world's own controls. Its buttons and main controls are in `main`, always in sight."""

    def __init__(
        self, inputs: InputHandler, on: Listener, press: Callable[[Control], None]
    ) -> None:
        super().__init__(inputs, on)
        self.tools = styled(ipywidgets.ToggleButtons(), "tools")
        self.tools.observe(on(lambda _: setattr(inputs, "chosen", self.tools.value)), "value")
        self.sliders: list[Slider] = []
        self.buttons, self._press = box("keys"), press
        self._main_sliders, self._other_sliders = box("sliders"), box("sliders")
        self._offered: list[Control] | None = None
        self._offered_buttons: list[Control] = []
        self.main, self.box = box("chosen"), box("change")

    def fit(self) -> None:
        main = main_controls(self.player.world)
        self.sliders = sliders_for(self.player, self.on)
        others = [one.box for one in self.sliders if one.name not in main]
        none = f"This world has no {'other ' * bool(self.sliders)}<code>parameter</code> to change."
        refill(self._main_sliders, [one.box for one in self.sliders if one.name in main])
        refill(self._other_sliders, others or [ipywidgets.HTML(none)])
        controls = controls_of(type(self.player.world))
        is_main = any(one.name in main for one in controls if one.on != "press")
        self.main.children = [self.buttons, *[self.tools] * is_main, self._main_sliders]
        self.box.children = [*[self.tools] * (not is_main), self._other_sliders]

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
        if self._offered_buttons != (buttons := self.inputs.offered("press")):
            self._offered_buttons = buttons
            refill(self.buttons, map(self._button, buttons))
        for slider in self.sliders:
            slider.update()

    def _button(self, control: Control) -> Any:
        on_click = self.on(partial(self._press, control))
        button = push_button(label_of(control.name), "", control.about, on_click)
        return button if control.key else explained(button, control.about)  # the goal lists keys


class PlotsPanel(Panel):
    def __init__(self, inputs: InputHandler, on: Listener) -> None:
        super().__init__(inputs, on)
        self.sides, self.charts = html("sides"), html("plotted")
        self.box = box("plots", self.sides, self.charts)
        self._drawn_at = 0.0

    def update(self) -> None:
        if not self.player.playing or time.monotonic() - self._drawn_at > CHARTS_INTERVAL_SECONDS:
            self.sides.value = captions.line_styles(self.player.worlds)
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

    def start_afresh(self) -> None:
        """What was chosen for one scenario, such as no scent, would mislead in the next."""
        self.fields.value, self.sight.value, self.names.value = True, False, False
        self.buckets.value = "off"

    def _checkbox(self, label: str, is_on: bool) -> Any:
        checkbox = ipywidgets.Checkbox(is_on, description=label, indent=False)
        checkbox.observe(self.on(lambda _: None), "value")  # only the picture changes
        return checkbox
