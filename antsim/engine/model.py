"""What a world declares. See docs/own-world.md."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from antsim.compiler.annotations import annotations_of
from antsim.engine.agent import Agent
from antsim.engine.controls import Chart, controls_of
from antsim.engine.errors import closest, suggestion
from antsim.engine.looks import Looks
from antsim.engine.parameters import Parameter, collect, parameter
from antsim.engine.runtime.jobs import is_built_in
from antsim.engine.slips.silent import check_world
from antsim.engine.space.fields import Field
from antsim.engine.validation import check_number

HOOKS = ("behaviours", "fields", "setup", "update", "measures", "finished", "ending", "legend")
DECLARATIONS = ("name", "kinds", "size", "wrapped", "cells", "looks", "headline", "charts", "pace")
INSTEAD = {
    "__init__": "Use `setup`.",
    "step": "Its rule for each tick is `update`.",
    "width": "Write `size = (width, height)`.",
    "height": "Write `size = (width, height)`.",
}


class Model:
    name: ClassVar[str] = ""
    kinds: ClassVar[tuple[type[Agent], ...]] = ()
    size = parameter(100, "one side, or (width, height)")
    wrapped: ClassVar[bool] = False  # whether leaving at one edge leads in at the other
    cells: ClassVar[bool] = False  # whether agents step from cell to cell
    looks: ClassVar[Looks | None] = None
    headline: ClassVar[tuple[str, ...]] = ()  # the measures that the live view shows
    charts: ClassVar[tuple[Chart, ...]] = ()  # without any, one for each headline measure
    pace: ClassVar[float | None] = None  # the ticks in a second at which the live view starts
    parameters: ClassVar[dict[str, Parameter]]

    def __init_subclass__(cls) -> None:
        if not is_built_in(cls):
            for name in list(vars(cls)):  # reading annotations may add to it
                check_name(cls, name)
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

    def legend(self) -> Sequence[tuple[str, str]]:
        """Rows of (colour or "", text), which the live view lists beside the picture."""
        return ()

    def _all_fields(self) -> Mapping[str, Field]:
        fields = self.fields()
        if not isinstance(fields, dict) or not all(isinstance(x, Field) for x in fields.values()):
            raise TypeError(f'`fields` must give a dict like {{"grass": Field()}}, not {fields!r}.')
        return fields

    def _check_declarations(self, measures: Mapping[str, float]) -> None:
        if self.pace is not None:
            check_number("pace", self.pace, float, 0.1, 10_000)
        for control in controls_of(type(self)):
            if control.when and not hasattr(self, control.when):
                hint = suggestion(control.when, self.parameters)
                raise ValueError(
                    f"`{control.name}` waits for `{control.when}`, which is unknown{hint}"
                )
        is_tuple = isinstance(self.charts, tuple | list)
        if not (is_tuple and all(isinstance(chart, Chart) for chart in self.charts)):
            raise TypeError('`charts` is a tuple: write (Chart("sheep"),), with the comma.')
        if isinstance(self.headline, str):
            raise TypeError(f'`headline` is a tuple: write ("{self.headline}",), with the comma.')
        charted = {name for chart in self.charts for name in (chart.x, *chart.measures)} - {"tick"}
        for what, names in ("headline", set(self.headline)), ("charts", charted):
            for name in names - set(measures):
                raise ValueError(
                    f"`{what}` names no measure with `{name}`{suggestion(name, measures)}"
                )

    def _all_behaviours(self) -> dict[type[Agent], list[Any]]:
        """For each kind, its behaviours. A kind that keeps its own `step` stands for itself."""
        check_world(type(self))
        kinds = self.kinds if isinstance(self.kinds, tuple | list) else [self.kinds]
        chosen = self.behaviours()
        for kind in [*kinds, *chosen]:
            if isinstance(kind, tuple):
                raise TypeError("`kinds` needs a star before other kinds: `(*Street.kinds, Mine)`.")
            if not (isinstance(kind, type) and issubclass(kind, Agent) and kind in kinds):
                raise TypeError(f"{kind!r} must build on `Agent`, and be listed in `kinds`.")
        for name, declared in self.parameters.items():
            if callable(declared.default) and getattr(self, name) is not declared.default:
                check_behaviour(name, getattr(self, name), chosen)
        given = {kind: chosen.get(kind, kind) for kind in kinds}
        return {
            kind: list(x) if x and isinstance(x, list | tuple) else [x] for kind, x in given.items()
        }


def check_behaviour(name: str, value: Any, chosen: Mapping[type[Agent], Any]) -> None:
    """These two mistakes in a parameter would give a world that runs, but not as meant."""
    if isinstance(value, list | tuple) and any(value is one for one in chosen.values()):
        raise TypeError(  # the world expects one, so only the first would ever run
            f"`{name}` takes one behaviour. To compare several, give a sweep "
            f'`vary={{"{name}": [...]}}`.'
        )
    for one in value if isinstance(value, list | tuple) else [value]:
        if any(one is kind for kind in chosen) and not hasattr(one, "step"):
            raise TypeError(
                f"`{one.__name__}` has no `step`. Give `{name}` a function, "
                f"or write `class Mine({one.__name__}):` with a `step`."
            )


def check_name(cls: type, name: str) -> None:
    """A name in a user's world must not hide one of the engine's, nor misspell one."""
    value, world = vars(cls)[name], cls.__name__
    if name in HOOKS and not callable(value):
        raise TypeError(f"`{world}.{name}` must be a method: write `def {name}(self):`.")
    if name in (*HOOKS, *DECLARATIONS, "add") or (name.startswith("_") and name not in INSTEAD):
        return
    engines = [
        base for base in cls.__mro__ if is_built_in(base) and "models" not in base.__module__
    ]
    if any(name in vars(base) for base in engines):
        advice = INSTEAD.get(name, "Choose another name.")
        raise TypeError(
            f"Every world has `{name}` already, so `{world}` cannot define it. {advice}"
        )
    is_declared = isinstance(value, Parameter) or name in annotations_of(cls)
    if not is_declared and not any(hasattr(base, name) for base in cls.__bases__):
        match = closest(name, HOOKS if callable(value) else DECLARATIONS, likeness=0.85)
        if match and match not in vars(cls):
            raise TypeError(f"`{world}` has `{name}`: did you mean `{match}`?")


Model.parameters = collect(Model)
