"""Makes a behaviour see and walk by the student's code, in place of antsim's."""

import functools
import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from antsim import Agent, Beetle
from antsim.engine.storage.world_state import WorldState

BUCKET_SIZE = Beetle.sight  # nobody sees further


class Surroundings:
    """What the student's functions get to see of a world in one tick."""

    def __init__(self, state: WorldState) -> None:
        self.state = state
        self.buckets: Any = None

    @functools.cached_property
    def agents(self) -> list[Agent]:
        queries = self.state.kinds.values()
        return [one.store.agent_at(row) for one in queries for row in one.rows().tolist()]

    @functools.cached_property
    def plane(self) -> tuple[int, int, list[tuple[int, int]]]:
        """Its width, its height and the cells of its walls."""
        layers = self.state.field("walls")
        [walls] = layers.now.values.reshape(layers.shape)
        return walls.shape[1], walls.shape[0], list(as_cells(walls))


@functools.lru_cache(maxsize=1)
def surroundings(state: WorldState, _tick: int) -> Surroundings:
    return Surroundings(state)


def around(animal: Any) -> Surroundings:
    """By way of the animal, since copies of a world share their behaviours."""
    return surroundings(animal._world_state, animal.world.tick)


def as_cells(values: Any) -> dict[tuple[int, int], float]:
    """A map as the labs have it: a dict from (column, row) to each value that is not 0."""
    rows, columns = np.nonzero(values)
    cells = zip(columns.tolist(), rows.tolist(), strict=True)
    return dict(zip(cells, values[rows, columns].tolist(), strict=True))


def with_parts(behaviour: Any, kind: type[Agent], parts: Mapping[str, Any]) -> Any:
    if parts.get("seen_naively") or (parts.get("fill_buckets") and parts.get("seen_in_nine")):
        behaviour = with_sight(as_class(behaviour, kind), parts)
    if parts.get("is_open"):
        behaviour = with_walls(as_class(behaviour, kind), parts["is_open"])
    return behaviour


def as_class(behaviour: Any, kind: type[Agent]) -> type:
    if isinstance(behaviour, type):
        return behaviour
    return type(
        behaviour.__name__, (kind,), {"step": behaviour, "__module__": behaviour.__module__}
    )


def with_sight(behaviour: Any, parts: Mapping[str, Any]) -> type:
    """The student's functions search among the agents of all kinds at once."""

    def seen_by(looker: Agent) -> Any:
        here = around(looker)
        if parts.get("seen_naively"):
            return parts["seen_naively"](looker, here.agents)
        if here.buckets is None:
            here.buckets = parts["fill_buckets"](here.agents, BUCKET_SIZE)
        return parts["seen_in_nine"](looker, here.buckets, BUCKET_SIZE)

    def nearby(self: Any, kind: type, within: float = math.inf) -> list[Any]:
        # In the order of their ids, every way of finding them leads to the same run.
        found = [one for one in seen_by(self) if isinstance(one, kind) and one != self]
        return sorted((one for one in found if self.distance(one) <= within), key=lambda a: a.id)

    def nearest(self: Any, kind: type, within: float = math.inf, where: Any = None) -> Any:
        found = [one for one in nearby(self, kind, within) if where is None or where(one)]
        return min(found, key=self.distance, default=None)

    return type(behaviour.__name__, (behaviour,), {"nearby": nearby, "nearest": nearest})


def with_walls(behaviour: Any, is_open: Any) -> type:
    def blocked(self: Any, angle: float = 0, distance: float = 0) -> bool:
        way, reach = math.radians(self.heading + angle), min(distance, self.sight) or self.speed
        points = [min(step + 1, reach) for step in range(math.ceil(reach))]
        dx, dy, plane = math.cos(way), math.sin(way), around(self).plane
        return not all(is_open(self.x + far * dx, self.y + far * dy, *plane) for far in points)

    def forward(self: Any, distance: float = math.inf) -> None:
        step = max(-self.speed, min(distance, self.speed))
        dx, dy, heading = step * self.heading_x, step * self.heading_y, self.heading
        plane = around(self).plane
        # Whoever a wall was built on may walk out.
        if is_open(self.x + dx, self.y + dy, *plane) or not is_open(self.x, self.y, *plane):
            behaviour.forward(self, step)
            return
        for x, y in (dx, 0), (0, dy):  # slide along the wall
            if (x or y) and is_open(self.x + x, self.y + y, *plane):
                self.face_along(x, y)
                behaviour.forward(self, abs(x + y))
                self.heading = heading
                return

    return type(behaviour.__name__, (behaviour,), {"blocked": blocked, "forward": forward})
