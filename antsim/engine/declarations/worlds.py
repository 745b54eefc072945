"""Reads what a world declares, and refuses the mistakes that it may hold."""

from collections.abc import Container, Mapping
from typing import Any, NamedTuple

from antsim.compiler.annotations import annotations_of
from antsim.engine.agent import Agent
from antsim.engine.controls import Chart, controls_of
from antsim.engine.errors import closest, suggestion
from antsim.engine.lowlevel.randomness import seeded_modules
from antsim.engine.model import Model
from antsim.engine.parameters import Parameter
from antsim.engine.slips.silent import check_world
from antsim.engine.space.fields import Field
from antsim.support.authors import is_built_in
from antsim.support.validation import check_number

HOOKS = ("behaviours", "fields", "setup", "update", "measures", "finished", "ending", "legend")
DECLARATIONS: tuple[str, ...] = ("name", "kinds", "size", "wrapped", "cells", "capacity", "order")
DECLARATIONS += ("looks", "headline", "charts", "pace")
ORDERS = ("together", "random", "by id")
INSTEAD = {
    "__init__": "Use `setup`.",
    "step": "Its rule for each tick is `update`.",
    "width": "Write `size = (width, height)`.",
    "height": "Write `size = (width, height)`.",
}


def declared_by(model: Any, hook: Any) -> Any:
    """A hook that is asked again must get the same numbers from `random`, as for a random map."""
    if is_built_in(getattr(hook, "__func__", hook)):
        return hook()
    with seeded_modules(model.seed, -1, 0):
        return hook()


class Space(NamedTuple):
    wrapped: bool
    cells: bool
    capacity: int  # 0 for any number
    order: str


def space_of(model: Model) -> Space:
    wrapped, cells = (
        check_number(name, getattr(model, name), bool) for name in ("wrapped", "cells")
    )
    capacity = 0
    if model.capacity is not None:
        if not cells:
            raise ValueError(
                "`capacity` is the most agents in one cell, so it needs `cells = True`. "
                "If you mean something else by it, choose another name."
            )
        capacity = check_number("capacity", model.capacity, int, 1, 2**31 - 1)
    if not isinstance(model.order, str) or model.order not in ORDERS:
        raise ValueError(f'`order` is "together", "random" or "by id", not {model.order!r}.')
    return Space(wrapped, cells, capacity, model.order)


def fields_of(model: Model) -> Mapping[str, Field]:
    fields = declared_by(model, model.fields)
    if not isinstance(fields, dict) or not all(isinstance(x, Field) for x in fields.values()):
        raise TypeError(f'`fields` must give a dict like {{"grass": Field()}}, not {fields!r}.')
    return fields


def check_declarations(model: Model, measures: Mapping[str, float]) -> None:
    if model.pace is not None:
        check_number("pace", model.pace, float, 0.1, 10_000)
    for control in controls_of(type(model)):
        if control.when and not hasattr(model, control.when):
            hint = suggestion(control.when, model.parameters)
            raise ValueError(f"`{control.name}` waits for `{control.when}`, which is unknown{hint}")
    is_tuple = isinstance(model.charts, tuple | list)
    if not (is_tuple and all(isinstance(chart, Chart) for chart in model.charts)):
        raise TypeError('`charts` is a tuple: write (Chart("sheep"),), with the comma.')
    if isinstance(model.headline, str):
        raise TypeError(f'`headline` is a tuple: write ("{model.headline}",), with the comma.')
    charted = {name for chart in model.charts for name in (chart.x, *chart.measures)} - {"tick"}
    controls = {name for name, one in model.parameters.items() if one.has_slider}
    controls |= {control.name for control in controls_of(type(model))}
    for name in set(model.headline) - {*measures, *controls}:
        hint = suggestion(name, [*measures, *controls])
        raise ValueError(f"`headline` names no measure, slider or tool with `{name}`{hint}")
    for name in charted - set(measures):
        raise ValueError(f"`charts` names no measure with `{name}`{suggestion(name, measures)}")


def behaviours_of(model: Model) -> dict[type[Agent], list[Any]]:
    """For each kind, its behaviours. A kind that keeps its own `step` stands for itself."""
    check_world(type(model))
    kinds = model.kinds if isinstance(model.kinds, tuple | list) else [model.kinds]
    chosen = declared_by(model, model.behaviours)
    for kind in [*kinds, *chosen]:
        if isinstance(kind, tuple):
            raise TypeError("`kinds` needs a star before other kinds: `(*Street.kinds, Mine)`.")
        if not (isinstance(kind, type) and issubclass(kind, Agent) and kind in kinds):
            raise TypeError(f"{kind!r} must build on `Agent`, and be listed in `kinds`.")
    for name, declared in model.parameters.items():
        if callable(declared.default) and getattr(model, name) is not declared.default:
            check_behaviour(name, getattr(model, name), chosen)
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


def check_names(cls: type, reserved: Container[str]) -> None:
    for name in list(vars(cls)):  # reading annotations may add to it
        check_name(cls, name, reserved)


def check_name(cls: type, name: str, reserved: Container[str]) -> None:
    """A name in a user's world must not hide one of the engine's, nor misspell one."""
    value, world = vars(cls)[name], cls.__name__
    if name in HOOKS and not callable(value):
        raise TypeError(f"`{world}.{name}` must be a method: write `def {name}(self):`.")
    if name in (*HOOKS, *DECLARATIONS, "add") or (name.startswith("_") and name not in INSTEAD):
        return
    if name in reserved:
        advice = INSTEAD.get(name, "Choose another name.")
        raise TypeError(
            f"Every world has `{name}` already, so `{world}` cannot define it. {advice}"
        )
    is_declared = isinstance(value, Parameter) or name in annotations_of(cls)
    if not is_declared and not any(hasattr(base, name) for base in cls.__bases__):
        match = closest(name, HOOKS if callable(value) else DECLARATIONS, likeness=0.85)
        if match and match not in vars(cls):
            raise TypeError(f"`{world}` has `{name}`: did you mean `{match}`?")
