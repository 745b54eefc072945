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

from antsim.debugging.tracing import Tracer, Turn, brief
from antsim.engine.agent import Agent
from antsim.engine.simulation import Simulation
from antsim.engine.space import buckets, fields, plane
from antsim.engine.storage.agent_store import Crowd
from antsim.engine.storage.speech import Box

PATH_TICKS = 60
MOST_LAYERS = 8
LONGEST_NAME = 40


class Watch:
    def __init__(self, world: Simulation, crowd: Crowd, id: int) -> None:
        self.world, self.crowd, self.id = world, crowd, id
        self.tracer = Tracer(crowd.layout.kind, id)
        self.path: deque[tuple[float, float]] = deque(maxlen=PATH_TICKS)
        self.path_tick = -1
        self.agent: Any = None  # a copy of it, or None while it is not in the world
        self.look()

    @classmethod
    def at(cls, world: Simulation, x: float, y: float, slack: float) -> Watch | None:
        """The agent at a point. One that acts is preferred to the scenery that it stands on."""
        found = []
        for crowd in world._stage.crowds:
            if crowd.shelf.count:
                distances = np.hypot(crowd.column("x") - x, crowd.column("y") - y)
                row = int(distances.argmin())
                radius, acts = crowd.column("radius")[row], crowd in world._tick.settling
                if distances[row] <= radius + slack:
                    rank = distances[row] - slack / 2 * acts
                    found.append((rank, int(crowd.column("id")[row]), crowd))
        if not found:
            return None
        _, id, crowd = min(found)
        return cls(world, crowd, id)

    def look(self) -> None:
        """Find the agent again, after anything has happened to the world."""
        rows = np.flatnonzero(self.crowd.column("id") == self.id)
        self.agent = self.crowd.copy_of(self.crowd.snapshot[rows[0]]) if len(rows) else None
        if self.world.tick - self.path_tick not in (0, 1):
            self.path.clear()
        if self.agent and self.world.tick != self.path_tick:
            self.path.append((self.agent.x, self.agent.y))
        self.path_tick = self.world.tick

    @contextmanager
    def tracing(self) -> Iterator[None]:
        self.world._stage.tracer = self.tracer
        try:
            yield
        finally:
            self.world._stage.tracer = None
            self.look()

    @property
    def kind(self) -> type[Agent]:
        return self.crowd.layout.kind

    @property
    def behaviour(self) -> Any:
        return self.crowd.layout.breeds[self.agent._breed].step

    @property
    def turn(self) -> Turn | None:
        """Its last turn, or the one that has just failed."""
        turn = self.tracer.turn
        return turn if turn.lines and turn.tick in (self.world.tick - 1, self.world.tick) else None

    @property
    def shown(self) -> list[str]:
        """The properties that any of its classes asks to have listed."""
        classes = reversed(type(self.agent).__mro__)
        return [name for cls in classes for name in vars(cls).get("shown", ())]

    def facts(self) -> dict[str, Any]:
        agent, layout = self.agent, self.crowd.layout
        declared = layout.fields + layout.breeds[agent._breed].fields
        names = [*self.shown, *(field.name for field in declared)]
        names = [name for name in names if name != "name" and not name.startswith("_")]
        return {name: getattr(agent, name) for name in [*names, "age", "place", "heading"]}

    def senses(self) -> dict[str, str]:
        """Who is in sight, what the fields hold underfoot, and whether the way is free."""
        agent, stage, senses = self.agent, self.world._stage, {}
        for crowd in stage.crowds:
            sought = agent, crowd.number, buckets.ALL_BREEDS, math.inf
            if count := buckets.gather(*sought):
                nearest = crowd.seen[buckets.nearest_row(*sought)]
                distance = brief(plane.distance_to(agent, nearest.x, nearest.y))
                senses[crowd.layout.kind.__name__] = f"{count:,}, nearest at {distance}"
        for name, number in stage.field_numbers.items():
            layers = range(min(stage.fields[number].shape[0], MOST_LAYERS))
            senses[name] = " | ".join(brief(fields.sense(agent, number, 0, 0, n)) for n in layers)
        return senses | {"blocked": str(plane.is_blocked(agent, 0, 0))}


@dataclass
class Search:
    """The buckets of one kind, and the work of one agent's search among them."""

    columns: int
    rows: int
    stretches: list[tuple[int, int, int, int]]  # left, bottom, width and height, in buckets
    checks: int
    naive_checks: int


def search_of(world: Simulation, kind: type[Agent], agent: Any) -> Search:
    crowd = world._stage.kinds[kind].crowd
    shelf, stretches, checks, itself = crowd.shelf, [], 0, 0
    if agent:
        reach, columns = buckets.reach_of(agent, math.inf), shelf.columns
        left, right = buckets.span(agent.x, reach, shelf.columns_per_unit, columns, world.wrapped)
        bottom, top = buckets.span(agent.y, reach, shelf.rows_per_unit, shelf.rows, world.wrapped)
        for row, shift in itertools.product(range(bottom, top + 1), (-columns, 0, columns)):
            first, last = max(left + shift, 0), min(right + shift, columns - 1)
            if first <= last:
                stretches.append((first, row % shelf.rows, last - first + 1, 1))
                checks += buckets.in_stretch(shelf, row % shelf.rows, first, last)
        itself = agent._kind == crowd.number
    return Search(shelf.columns, shelf.rows, stretches, checks - itself, shelf.count - itself)


def actors_in(world: Simulation, box: Box, most: int) -> list[Any]:
    """The oldest agents with a behaviour inside a box, of each kind."""
    return [
        crowd.copy_of(crowd.snapshot[row])
        for crowd in world._tick.settling
        for row in crowd.oldest_in(box, most)
    ]


def name_of(agent: Any) -> str:
    return str(getattr(agent, "name", "") or brief(agent))[:LONGEST_NAME]
