"""A slider for each parameter that a world lets people change."""

import math
from typing import Any

import ipywidgets

from antsim.engine.parameters import Parameter
from antsim.engine.world import BaseWorld
from antsim.view.live.layout.native import RangeInput
from antsim.view.live.widgets import Listener, WidgetBinding, explained, label_of
from antsim.view.playback.player import Player

WIDEST_RANGE_FACTOR = 1000  # a limit this many times the value is no useful end for a slider


class Slider:
    """The slider for one parameter of the player's worlds at `indices`."""

    def __init__(self, player: Player, name: str, indices: list[int], side: str, on: Listener):
        self.player, self.name, self.indices = player, name, indices
        declared = player.worlds[indices[0]].parameters[name]
        self.widget = widget_for(declared, self.value())
        self.widget.description, self.widget.tooltip = label_of(name) + side, declared.about
        self.box = explained(self.widget, declared.about)
        self.binding = WidgetBinding(self.widget, on(self.set_value, only_latest=True))

    def value(self) -> Any:
        return getattr(self.player.worlds[self.indices[0]], self.name)

    def set_value(self, value: Any) -> None:
        name, value = self.name, round(value, 12) if isinstance(value, float) else value
        worlds = [self.player.worlds[index] for index in self.indices]
        self.binding.accept(value)
        self.player.edit(lambda world: setattr(world, name, value) if world in worlds else None)

    def update(self) -> None:
        value = self.value()
        if not isinstance(value, bool):
            self.widget.min = min(self.widget.min, value)
            self.widget.max = max(self.widget.max, value)
        self.binding.show(value)


def sliders_for(player: Player, on: Listener) -> list[Slider]:
    """Two worlds share a slider, except where they differ."""
    sliders = []
    for name in dict.fromkeys(name for world in player.worlds for name in adjustable(world)):
        indices = [index for index, world in enumerate(player.worlds) if name in adjustable(world)]
        values = {getattr(player.worlds[index], name) for index in indices}
        if len(values) == 1 and len(indices) == len(player.worlds):
            sliders.append(Slider(player, name, indices, "", on))
        else:
            sides = ", left", ", right"
            sliders += [Slider(player, name, [index], sides[index], on) for index in indices]
    return sliders


def adjustable(world: BaseWorld) -> list[str]:
    return [name for name, declared in world.parameters.items() if declared.has_slider]


def widget_for(declared: Parameter, value: Any) -> Any:
    if declared.holds is bool:
        return ipywidgets.Checkbox(value, indent=False)
    low, high = ends_of(declared, value)
    if declared.holds is int:
        return RangeInput(value=value, min=math.ceil(low), max=math.floor(high), is_whole=True)
    # The slider stops only at whole steps from its low end, and must be able to show the value.
    least = max(0, -math.floor(math.log10((high - low or 1) / 50)))
    fitting = (
        n for n in range(least, least + 3) if (round(low, n), round(value, n)) == (low, value)
    )
    return RangeInput(value=value, min=low, max=high, step=10.0 ** -next(fitting, least + 1))


def ends_of(declared: Parameter, value: float) -> tuple[float, float]:
    """The declared ends, or the limits, or else a few times the value."""
    if isinstance(declared.slider, tuple):
        return min(declared.slider[0], value), max(declared.slider[1], value)
    size = abs(value) or (10 if declared.holds is int else 1)
    low = declared.low if declared.low >= -WIDEST_RANGE_FACTOR * size else min(0, 4 * value)
    high = declared.high if declared.high <= WIDEST_RANGE_FACTOR * size else 4 * size
    return max(low, declared.low), min(high, declared.high)
