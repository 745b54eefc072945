"""What a world declares. See docs/modellers/own-world.md."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from antsim.engine.agent import Agent
from antsim.engine.controls import Chart
from antsim.engine.looks import Looks
from antsim.engine.parameters import Parameter, collect, parameter
from antsim.engine.space.fields import Field


class Model:
    """What a world of your own may set or write for itself. It holds no state."""

    name: ClassVar[str] = ""
    kinds: ClassVar[tuple[type[Agent], ...]] = ()
    size = parameter(100, "one side, or (width, height)")
    wrapped: ClassVar[bool] = False  # whether leaving at one edge leads in at the other
    cells: ClassVar[bool] = False  # whether agents step from cell to cell
    capacity: ClassVar[int | None] = None  # the most agents in one cell
    order: ClassVar[str] = "together"  # or one turn after the other: "random" or "by id"
    looks: ClassVar[Looks | None] = None
    headline: ClassVar[tuple[str, ...]] = ()  # the measures and controls that are always in sight
    charts: ClassVar[tuple[Chart, ...]] = ()  # without any, one for each headline measure
    pace: ClassVar[float | None] = None  # the ticks in a second at which the live view starts
    parameters: ClassVar[dict[str, Parameter]]

    def __init_subclass__(cls) -> None:
        cls.parameters = collect(cls)

    def behaviours(self) -> Mapping[type[Agent], Any]:
        """For some kinds a function or class, or a list of them, in place of the kind's `step`."""
        return {}

    def fields(self) -> Mapping[str, Field]:
        """The fields by name. It is asked again whenever a parameter changes."""
        return {}

    def setup(self) -> None:
        """Build walls, fill fields and add the first agents."""

    def update(self) -> None:
        """The world's own rule, in plain Python, at the end of each tick."""

    def measures(self) -> Mapping[str, float]:
        """The numbers that `history` records after each tick."""
        return {}

    def finished(self) -> bool:
        """Whether the world is over."""
        return False

    def ending(self) -> str:
        """What the live view says once the world is over."""
        return "This world is over."

    def legend(self) -> Sequence[tuple[Any, ...]]:
        """What matters now, beside the picture: rows of (colour or "", text, any values)."""
        return ()


Model.parameters = collect(Model)
