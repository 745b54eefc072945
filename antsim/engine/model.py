"""What a world declares. See docs/own-world.md."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, ClassVar

from antsim.engine.agent import Agent
from antsim.engine.errors import closest
from antsim.engine.fields import Field
from antsim.engine.jobs import is_built_in
from antsim.engine.looks import Looks
from antsim.engine.parameters import Parameter, collect, parameter

HOOKS = ("behaviours", "fields", "setup", "update", "measures", "finished")


class Model:
    name: ClassVar[str] = ""
    kinds: ClassVar[tuple[type[Agent], ...]] = ()
    size = parameter(100, "one side, or (width, height)")
    wrapped: ClassVar[bool] = False  # whether leaving at one edge leads in at the other
    cells: ClassVar[bool] = False  # whether agents step from cell to cell
    looks: ClassVar[Looks | None] = None
    headline: ClassVar[tuple[str, ...]] = ()  # the measures that the live view shows
    parameters: ClassVar[dict[str, Parameter]]

    def __init_subclass__(cls) -> None:
        cls.parameters = collect(cls)
        for method, value in vars(cls).items():
            is_new = not any(hasattr(base, method) for base in cls.__bases__)
            hook = closest(method, HOOKS, likeness=0.8) if callable(value) and is_new else None
            if hook and is_built_in(getattr(cls, hook)) and not is_built_in(cls):
                raise TypeError(f"`{cls.__name__}` has `{method}`: did you mean `{hook}`?")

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

    def _all_behaviours(self) -> dict[type[Agent], list[Any]]:
        """For each kind, its behaviours. A kind that keeps its own `step` stands for itself."""
        kinds = self.kinds if isinstance(self.kinds, tuple | list) else [self.kinds]
        chosen = self.behaviours()
        for kind in [*kinds, *chosen]:
            if not (isinstance(kind, type) and issubclass(kind, Agent) and kind in kinds):
                raise TypeError(f"{kind!r} must build on `Agent`, and be listed in `kinds`.")
        given = {kind: chosen.get(kind, kind) for kind in kinds}
        return {
            kind: list(x) if x and isinstance(x, list | tuple) else [x] for kind, x in given.items()
        }


Model.parameters = collect(Model)
