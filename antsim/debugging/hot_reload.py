"""Puts code that was defined again into a world that is already running."""

import dataclasses
import inspect
import re
from collections.abc import Mapping
from typing import Any, cast

from antsim.debugging.code_versions import CodeVersion, meaning_of
from antsim.debugging.timeline import Timeline
from antsim.engine.declarations.assignments import initialisers_of
from antsim.engine.declarations.worlds import behaviours_of, check_declarations, fields_of
from antsim.engine.parameters import PLANE
from antsim.engine.runtime.jobs import Job
from antsim.engine.storage.layout import Layout
from antsim.engine.world import BaseWorld, draft_of, simulation_of, tracking_like
from antsim.support.authors import is_built_in

Changes = Mapping[Any, Any]  # from old functions and classes to new ones


def definitions(world: BaseWorld) -> list[Any]:
    """The user's own functions and classes that make up a world."""
    layouts = [store.layout for store in simulation_of(world).state.stores]
    parts = [part for layout in layouts for part in (layout.kind, *layout.behaviours)]
    things = [*namesakes(type(world)), *parts]
    return [
        thing
        for thing in things
        if (inspect.isfunction(thing) or inspect.isclass(thing)) and not is_built_in(thing)
    ]


def outdated(world: BaseWorld, fresh: Mapping[str, Any]) -> str:
    """A class goes on building on the old version of a class that was defined again."""
    for cls in filter(inspect.isclass, definitions(world)):
        for base in cls.__mro__:
            is_old = fresh.get(base.__qualname__, base) is not base and not is_built_in(base)
            if is_old and base not in namesakes(cls):
                return f"`{cls.__name__}` builds on the old `{base.__name__}`. Run its cell too."
    return ""


def with_changes(world: BaseWorld, changes: Changes) -> BaseWorld:
    """The same world with the new code. If that does not fit, a new world at tick 0."""
    cls, simulation = new_class(type(world), changes), simulation_of(world)
    defaults = {name: one.default for name, one in cls.parameters.items()}
    given = all_replaced(simulation.given, changes)
    given |= {
        name: new
        for name, old in defaults.items()
        if name not in given and (new := replaced(old, changes)) is not old
    }
    if shape_of(cls) == shape_of(type(world)):
        chosen = {name: given.get(name, default) for name, default in defaults.items()}
        draft = draft_of(world, cls, chosen)
        layouts = simulation.state.layouts_for(all_replaced(behaviours_of(draft), changes))
        if fits(world, draft, layouts):
            before = CodeVersion(world)
            install(world, draft, layouts)
            try:
                fits_history = simulation.ask(world.measures).keys() == {*simulation.history.names}
            except BaseException:
                before.install()
                raise
            if fits_history:
                simulation.given, simulation.history.is_stale = given, True
                if isinstance(simulation.state.observer, Timeline):
                    simulation.state.observer.begin_code_version()
                return world
            before.install()
    kept = {name: value for name, value in simulation.changed.items() if name in cls.parameters}
    return tracking_like(world, cls(**given | kept))


def fits(world: BaseWorld, draft: BaseWorld, layouts: list[Layout]) -> bool:
    try:
        check_declarations(draft, world.latest)
    except ValueError:  # it may name a new measure; a new world will tell
        return False
    same_rows = list(map(rows_of, layouts)) == [
        rows_of(one.layout) for one in simulation_of(world).state.stores
    ]
    return same_rows and fields_of(draft).keys() == fields_of(world).keys()


def all_replaced(things: Mapping[Any, Any], changes: Changes) -> dict[Any, Any]:
    return {key: replaced(thing, changes) for key, thing in things.items()}


def replaced(thing: Any, changes: Changes) -> Any:
    if type(thing) in (list, tuple) and any(item is old for item in thing for old in changes):
        return type(thing)(replaced(item, changes) for item in thing)
    return next((new for old, new in changes.items() if old is thing), thing)


def new_class(cls: type[BaseWorld], changes: Changes) -> type[BaseWorld]:
    """The world's class, or if only its kinds are new, a subclass of it that lists those."""
    cls = next((changes[old] for old in namesakes(cls) if old in changes), cls)
    kinds = replaced(cls.kinds, changes)
    if kinds == cls.kinds:
        return cls
    names = {"kinds": kinds, "__module__": cls.__module__}
    if cls.looks:
        sprites = {replaced(kind, changes): sprite for kind, sprite in cls.looks.sprites.items()}
        names["looks"] = dataclasses.replace(cls.looks, sprites=sprites)
    subclass = cast(type[BaseWorld], type(cls.__name__, (cls,), names))
    subclass.name = cls.name
    return subclass


def namesakes(cls: type) -> list[type]:
    return [base for base in cls.__mro__ if base.__name__ == cls.__name__]


def shape_of(cls: type[BaseWorld]) -> Any:
    """A behaviour's text holds its address, which is no part of the shape."""
    declared = [(one.name, one.holds, one.default) for one in cls.parameters.values()]
    return re.sub(r" at 0x\w+", "", repr(declared)), [repr(getattr(cls, name)) for name in PLANE]


def rows_of(layout: Layout) -> Any:
    """All that decides what the bytes of an agent mean, and what it starts with."""
    attributes = [layout.attributes, *(variant.attributes for variant in layout.variants)]
    return (
        layout.kind.__name__,
        [
            [(one.name, one.holds.__name__, repr(one.default)) for one in some]
            for some in attributes
        ],
        [(name, bool(request.target)) for name, request in layout.requests.items()],
        [layout.template(variant, 0) for variant in layout.variant_numbers],
        [list(map(meaning_of, initialisers_of(one.cls.__mro__))) for one in layout.variants],
    )


def install(world: BaseWorld, draft: BaseWorld, layouts: list[Layout]) -> None:
    simulation = simulation_of(world)
    simulation.state.follow(fields_of(draft))
    object.__setattr__(world, "__class__", type(draft))  # new code is no change of its state
    simulation.chosen = simulation_of(draft).chosen
    old_tick = simulation.tick
    simulation.state.use_layouts(layouts)
    simulation.make_tick()
    simulation.tick.turns = old_tick.turns
    were_compiled = {place_of(job) for job in old_tick.jobs if job.program}
    for job in simulation.tick.jobs:
        if place_of(job) in were_compiled:
            job.start_compiling()


def place_of(job: Job) -> Any:
    return type(job), job.store, job.function.__name__ if job.is_rule else job.detail
