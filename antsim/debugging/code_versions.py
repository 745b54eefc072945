"""The code that a world ran for a part of its run, kept so that this part can be played again."""

import inspect
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from antsim.compiler.assumptions import MISSING
from antsim.compiler.source import codes_in
from antsim.debugging.purity import PLAIN, PurityGuard, contents_of
from antsim.engine.declarations.worlds import fields_of
from antsim.engine.world import BaseWorld, simulation_of


class CodeVersion:
    """A world's classes and behaviours as they are now, with the globals that they use."""

    def __init__(self, world: BaseWorld) -> None:
        simulation, state = simulation_of(world), simulation_of(world).state
        self.world, self.cls = world, type(world)
        self.chosen, self.tick = simulation.chosen, simulation.tick
        self.kinds, self.queries = state.kinds, state.queries
        self.layouts = [store.layout for store in state.stores]
        self.purity = PurityGuard(world, [(world.name, self.cls), *self.chosen.items()])
        self.meaning = meaning_of_all(self.purity)
        # The reason why its ticks cannot be played again, if there is one.
        self.only_looking = self.purity.unknown and (
            f"the code uses `{self.purity.unknown}`, which cannot be put back"
        )

    def install(self) -> None:
        """Give the world these classes and behaviours again, with their compiled code."""
        simulation, state = simulation_of(self.world), simulation_of(self.world).state
        self.tick.turns = simulation.tick.turns
        object.__setattr__(self.world, "__class__", self.cls)
        simulation.chosen, simulation.tick = self.chosen, self.tick
        state.kinds, state.queries = self.kinds, self.queries
        for store, layout in zip(state.stores, self.layouts, strict=True):
            store.use(layout)
        state.follow(fields_of(self.world))

    @contextmanager
    def own_globals(self) -> Iterator[None]:
        """For a moment, give the globals that it uses the values that they had then."""
        noted = self.purity.assumptions
        places = list(zip(noted.namespaces, noted.keys, strict=True))
        newest = [namespace.get(key, MISSING) for namespace, key in places]
        try:
            assign(places, noted.entries)
            yield
        finally:
            assign(places, newest)

    def is_outdated(self) -> bool:
        return self.tick is not simulation_of(self.world).tick or bool(self.purity.changed())

    def check(self, complaint: str) -> None:
        if not self.only_looking and (name := self.purity.changed()):
            self.only_looking = complaint.format(name)


def assign(places: list[tuple[dict[str, Any], str]], values: list[Any]) -> None:
    for (namespace, key), value in zip(places, values, strict=True):
        if value is MISSING:
            namespace.pop(key, None)
        else:
            namespace[key] = value


def meaning_of_all(purity: PurityGuard) -> Any:
    """What stays equal when cells are only run again."""
    noted = purity.assumptions
    tables = [contents_of(table) for _, table, _ in purity.tables]
    values = [repr(one) if isinstance(one, PLAIN) else type(one).__name__ for one in noted.entries]
    values += [repr(one) for one in noted.attributes if isinstance(one, PLAIN)]
    functions = [meaning_of(one) for one in purity.reached.values() if inspect.isfunction(one)]
    return functions, noted.names, values, tables


def meaning_of(function: Any) -> Any:
    """What a function does, whichever lines it stands on."""
    codes = function.__code__, *codes_in(function.__code__)
    constants = [one for code in codes for one in code.co_consts if not inspect.iscode(one)]
    defaults = function.__defaults__, function.__kwdefaults__
    return [(code.co_code, code.co_names) for code in codes], repr((constants, defaults))
