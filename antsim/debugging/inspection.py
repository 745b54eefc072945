"""Looking at one agent. Everything here reads copies, so looking never changes the run."""

from __future__ import annotations

import itertools
import math
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import numpy as np

from antsim.debugging.timeline import Timeline
from antsim.debugging.tracing import Tracer, TurnTrace, brief
from antsim.engine.agent import Agent
from antsim.engine.space import buckets, fields, plane
from antsim.engine.space.plane import Box
from antsim.engine.storage.agent_store import AgentStore
from antsim.engine.world import BaseWorld, simulation_of

PATH_TICKS = 60
MOST_LAYERS = 8
MOST_NAME_CHARACTERS = 40


class Inspection:
    """Follows one agent from tick to tick: its path, its attributes and its last turn."""

    def __init__(self, world: BaseWorld, store: AgentStore, id: int) -> None:
        self.world, self.store, self.id = world, store, id
        self.tracer = Tracer(store.layout.kind, id)
        self.path: deque[tuple[float, float]] = deque(maxlen=PATH_TICKS)
        self.path_tick = -1
        self.agent: Any = None  # a copy of it, or None while it is not in the world
        self.look()

    @classmethod
    def at(cls, world: BaseWorld, x: float, y: float, slack: float) -> Inspection | None:
        """The agent at a point. One that acts is preferred to the scenery that it stands on."""
        found = []
        for store in simulation_of(world).state.stores:
            if store.agent_array.count:
                distances = np.hypot(store.column("x") - x, store.column("y") - y)
                row = int(distances.argmin())
                radius = store.column("radius")[row]
                acts = store in simulation_of(world).tick.actors
                if distances[row] <= radius + slack:
                    rank = distances[row] - slack / 2 * acts
                    found.append((rank, int(store.column("id")[row]), store))
        if not found:
            return None
        _, id, store = min(found)
        return cls(world, store, id)

    def look(self) -> None:
        """Find the agent again, after anything has happened to the world."""
        rows = np.flatnonzero(self.store.column("id") == self.id)
        self.agent = self.store.copy_of(self.store.snapshot[rows[0]]) if len(rows) else None
        if self.world.tick - self.path_tick not in (0, 1):
            self.path.clear()
        if self.agent and self.world.tick != self.path_tick:
            self.path.append((self.agent.x, self.agent.y))
        self.path_tick = self.world.tick

    @contextmanager
    def tracing(self) -> Iterator[None]:
        simulation_of(self.world).state.observer.tracer = self.tracer
        try:
            yield
        finally:
            simulation_of(self.world).state.observer.tracer = None
            self.look()

    @property
    def kind(self) -> type[Agent]:
        return self.store.layout.kind

    @property
    def behaviour(self) -> Any:
        return self.store.variant_of(self.agent).step

    @property
    def turn(self) -> TurnTrace | None:
        """Its last turn, or the one that has just failed."""
        turn = self.tracer.turn
        return turn if turn.lines and turn.tick in (self.world.tick - 1, self.world.tick) else None

    @property
    def can_step(self) -> bool:
        """Whether Step would play the next tick. It would not in a past for looking only."""
        timeline = simulation_of(self.world).state.observer
        return not (isinstance(timeline, Timeline) and timeline.present and timeline.only_looking)

    @property
    def shown(self) -> list[str]:
        """The properties that any of its classes asks to have listed."""
        classes = reversed(type(self.agent).__mro__)
        return [name for cls in classes for name in vars(cls).get("shown", ())]

    def facts(self) -> dict[str, Any]:
        agent, layout = self.agent, self.store.layout
        declared = layout.attributes + self.store.variant_of(agent).attributes
        names = [*self.shown, *(one.name for one in declared)]
        names = [name for name in names if name != "name" and not name.startswith("_")]
        unset = {one.name for one in declared if not hasattr(agent, one.name)}
        names = [name for name in names if name not in unset]
        return {name: getattr(agent, name) for name in [*names, "age", "place", "heading"]}

    def senses(self) -> dict[str, str]:
        """Who is in sight, what the fields hold underfoot, and whether the way is free."""
        agent, state, senses = self.agent, simulation_of(self.world).state, {}
        for store in state.stores:
            search = agent, store.number, buckets.ALL_VARIANTS, math.inf, True
            if count := buckets.gather(*search):
                nearest = store.seen[buckets.nearest_row(*search)]
                distance = brief(plane.distance_to(agent, nearest.x, nearest.y))
                senses[store.layout.kind.__name__] = f"{count:,}, nearest at {distance}"
        for name, number in state.field_numbers.items():
            layers = range(min(state.fields[number].shape[0], MOST_LAYERS))
            senses[name] = " | ".join(brief(fields.sense(agent, number, 0, 0, n)) for n in layers)
        return senses | {"blocked": str(plane.is_blocked(agent, 0, 0))}


@dataclass
class BucketSearch:
    """The buckets of one kind, and the work of one agent's search among them."""

    columns: int
    rows: int
    stretches: list[tuple[int, int, int, int]]  # left, bottom, width and height, in buckets
    checks: int
    naive_checks: int


def search_of(world: BaseWorld, kind: type[Agent], agent: Any) -> BucketSearch:
    store = simulation_of(world).state.kinds[kind].store
    agent_array, stretches, checks, itself = store.agent_array, [], 0, 0
    if agent:
        reach, columns = buckets.reach_of(agent, math.inf), agent_array.columns
        left, right = buckets.span(
            agent.x, reach, agent_array.columns_per_unit, columns, world.wrapped
        )
        bottom, top = buckets.span(
            agent.y, reach, agent_array.rows_per_unit, agent_array.rows, world.wrapped
        )
        for row, shift in itertools.product(range(bottom, top + 1), (-columns, 0, columns)):
            first, last = max(left + shift, 0), min(right + shift, columns - 1)
            if first <= last:
                stretches.append((first, row % agent_array.rows, last - first + 1, 1))
                checks += buckets.in_stretch(agent_array, row % agent_array.rows, first, last)
        itself = isinstance(agent, store.layout.kind)
    return BucketSearch(
        agent_array.columns,
        agent_array.rows,
        stretches,
        checks - itself,
        agent_array.count - itself,
    )


def actors_in(world: BaseWorld, box: Box, most: int) -> list[Any]:
    """The oldest agents with a behaviour inside a box, of each kind."""
    return [
        store.copy_of(store.snapshot[row])
        for store in simulation_of(world).tick.actors
        for row in store.oldest_in(box, most)
    ]


def name_of(agent: Any) -> str:
    return str(getattr(agent, "name", "") or brief(agent))[:MOST_NAME_CHARACTERS]
