"""The ants in Mesa. Headings are in radians.

A search looks at every agent in a Mesa space, so each kind has a space of its own. Mesa has
two continuous spaces, and each is used where it is the faster one: the classic space for the
many ants, which it moves cheaply, and the newer one for what the ants search for.
"""

import math

import mesa
import numpy as np
from mesa.experimental.continuous_space import ContinuousSpace, ContinuousSpaceAgent

from benchmarks.ants.scent import Scent
from benchmarks.ants.settings import AntSettings

Point = tuple[float, float]


def nearest(space: ContinuousSpace, point: Point, radius: float) -> ContinuousSpaceAgent | None:
    distances, agents = space.calculate_distances(point)
    index = distances.argmin()
    return agents[index] if distances[index] <= radius else None


def bearing(start: Point, end: Point) -> float:
    return math.atan2(end[1] - start[1], end[0] - start[0])


class Walker(mesa.Agent):
    heading: float

    def wiggle(self) -> None:
        wiggle = self.model.settings.wiggle
        self.heading += math.radians(self.random.uniform(-wiggle, wiggle))

    def stride(self, start: Point, distance: float) -> Point:
        """Where a step ends. At the edge the walker turns round instead."""
        x = start[0] + distance * math.cos(self.heading)
        y = start[1] + distance * math.sin(self.heading)
        if self.model.ant_space.out_of_bounds((x, y)):
            self.heading += math.pi
            return start
        return x, y


class Ant(Walker):
    def __init__(self, model: "Colony") -> None:
        super().__init__(model)
        model.ant_space.place_agent(self, model.anywhere())
        self.heading = self.random.uniform(0, math.tau)
        self.carrying = False

    def step(self) -> None:
        model = self.model
        if beetle := nearest(model.beetle_space, self.pos, model.settings.sight):
            self.heading = bearing(beetle.position, self.pos)
        elif self.carrying:
            self.carry_home()
        elif model.has_food(self.pos):
            self.carrying = True
        else:
            self.heading = model.scent.best_heading(*self.pos, self.heading)
        self.wiggle()
        model.ant_space.move_agent(self, self.stride(self.pos, model.settings.ant_speed))

    def carry_home(self) -> None:
        model = self.model
        model.scent.mark(*self.pos)
        self.heading = bearing(self.pos, model.nest)
        if math.dist(self.pos, model.nest) <= model.settings.nest_radius:
            self.carrying = False
            model.delivered += 1


class Beetle(Walker, ContinuousSpaceAgent):
    def __init__(self, model: "Colony") -> None:
        super().__init__(model.beetle_space, model)
        self.position = model.anywhere()
        self.heading = self.random.uniform(0, math.tau)

    def step(self) -> None:
        settings, here = self.model.settings, tuple(self.position)
        if ants := self.model.ant_space.get_neighbors(here, settings.sight):
            prey = min(ants, key=lambda ant: math.dist(here, ant.pos))
            self.heading = bearing(here, prey.pos)
        else:
            self.wiggle()
        self.position = self.stride(here, settings.beetle_speed)


class Colony(mesa.Model):
    def __init__(self, settings: AntSettings, seed: int) -> None:
        super().__init__(rng=seed)
        self.settings = settings
        side = settings.side
        self.nest = side / 2, side / 2
        self.ant_space = mesa.space.ContinuousSpace(side, side, torus=False)
        self.beetle_space = ContinuousSpace([[0, side], [0, side]], random=self.random)
        self.food_space = ContinuousSpace([[0, side], [0, side]], random=self.random)
        self.scent = Scent(settings)
        self.near_food = np.zeros(self.scent.cells.shape, bool)
        self.ants = Ant.create_agents(self, settings.ants)
        self.beetles = Beetle.create_agents(self, settings.beetles)
        for _ in range(settings.food_discs):
            self.add_food()
        self.delivered = 0
        self.agent_steps = 0

    def anywhere(self) -> Point:
        return self.random.random() * self.settings.side, self.random.random() * self.settings.side

    def add_food(self) -> None:
        disc = ContinuousSpaceAgent(self.food_space, self)
        disc.position = self.anywhere()
        left, bottom = (disc.position - self.settings.food_radius).clip(min=0).astype(int)
        right, top = (disc.position + self.settings.food_radius).astype(int)
        self.near_food[left : right + 1, bottom : top + 1] = True

    def has_food(self, point: Point) -> bool:
        # Food never moves, so a map of its surroundings saves nearly every search.
        if not self.near_food[int(point[0]), int(point[1])]:
            return False
        return nearest(self.food_space, point, self.settings.food_radius) is not None

    @property
    def latest(self) -> dict[str, float]:
        return {"delivered": self.delivered, "carrying": self.ants.agg("carrying", sum)}

    def run(self, ticks: int) -> None:
        self.run_for(ticks)

    def step(self) -> None:
        self.ants.do("step")
        self.beetles.do("step")
        self.scent.diffuse_and_evaporate()
        self.agent_steps += len(self.ants) + len(self.beetles)


def build(settings: AntSettings, seed: int) -> Colony:
    return Colony(settings, seed)
