"""The ants in plain Python, with dicts of buckets. Headings are in radians."""

import math
import random
from collections import defaultdict
from collections.abc import Iterable

from benchmarks.ants.scent import Scent
from benchmarks.ants.settings import AntSettings

Square = tuple[int, int]


class Thing:
    __slots__ = ("carrying", "heading", "x", "y")

    def __init__(self, x: float, y: float, heading: float) -> None:
        self.x = x
        self.y = y
        self.heading = heading
        self.carrying = False


def closest(things: Iterable[Thing], x: float, y: float, radius: float) -> Thing | None:
    nearest, shortest = None, radius
    for thing in things:
        distance = math.hypot(thing.x - x, thing.y - y)
        if distance <= shortest:
            nearest, shortest = thing, distance
    return nearest


def nine_squares(x: float, y: float, width: float) -> list[Square]:
    column, row = int(x / width), int(y / width)
    return [(i, j) for i in (column - 1, column, column + 1) for j in (row - 1, row, row + 1)]


class Buckets:
    """For many things and few searches: a thing is in one square, and a search reads nine."""

    def __init__(self, things: list[Thing], radius: float) -> None:
        self.radius = radius
        self.squares: dict[Square, list[Thing]] = defaultdict(list)
        for thing in things:
            self.squares[int(thing.x / radius), int(thing.y / radius)].append(thing)

    def nearest(self, x: float, y: float) -> Thing | None:
        squares = nine_squares(x, y, self.radius)
        things = [thing for square in squares for thing in self.squares.get(square, ())]
        return closest(things, x, y, self.radius)


class WideBuckets:
    """For few things and many searches: a thing is in nine squares, and a search reads one."""

    def __init__(self, things: list[Thing], radius: float) -> None:
        self.radius = radius
        self.squares: dict[Square, list[Thing]] = defaultdict(list)
        for thing in things:
            for square in nine_squares(thing.x, thing.y, radius):
                self.squares[square].append(thing)

    def nearest(self, x: float, y: float) -> Thing | None:
        things = self.squares.get((int(x / self.radius), int(y / self.radius)))
        return closest(things, x, y, self.radius) if things else None


class Colony:
    def __init__(self, settings: AntSettings, seed: int) -> None:
        self.settings = settings
        self.side = settings.side
        self.random = random.Random(seed).random
        self.ants = self.scatter(settings.ants)
        self.beetles = self.scatter(settings.beetles)
        self.food = WideBuckets(self.scatter(settings.food_discs), settings.food_radius)
        self.scent = Scent(settings)
        self.delivered = 0
        self.agent_steps = 0

    def scatter(self, count: int) -> list[Thing]:
        return [
            Thing(self.random() * self.side, self.random() * self.side, self.random() * math.tau)
            for _ in range(count)
        ]

    @property
    def latest(self) -> dict[str, float]:
        return {"delivered": self.delivered, "carrying": sum(ant.carrying for ant in self.ants)}

    def run(self, ticks: int) -> None:
        for _ in range(ticks):
            self.step()

    def step(self) -> None:
        beetles = WideBuckets(self.beetles, self.settings.sight)
        for ant in self.ants:
            self.step_ant(ant, beetles)
        ants = Buckets(self.ants, self.settings.sight)
        for beetle in self.beetles:
            self.step_beetle(beetle, ants)
        self.scent.diffuse_and_evaporate()
        self.agent_steps += len(self.ants) + len(self.beetles)

    def step_ant(self, ant: Thing, beetles: WideBuckets) -> None:
        x, y = ant.x, ant.y
        if beetle := beetles.nearest(x, y):
            ant.heading = math.atan2(y - beetle.y, x - beetle.x)
        elif ant.carrying:
            self.carry_home(ant)
        elif self.food.nearest(x, y):
            ant.carrying = True
        else:
            ant.heading = self.scent.best_heading(x, y, ant.heading)
        self.wiggle(ant)
        self.walk(ant, self.settings.ant_speed)

    def carry_home(self, ant: Thing) -> None:
        self.scent.mark(ant.x, ant.y)
        dx, dy = self.side / 2 - ant.x, self.side / 2 - ant.y
        ant.heading = math.atan2(dy, dx)
        if math.hypot(dx, dy) <= self.settings.nest_radius:
            ant.carrying = False
            self.delivered += 1

    def step_beetle(self, beetle: Thing, ants: Buckets) -> None:
        if ant := ants.nearest(beetle.x, beetle.y):
            beetle.heading = math.atan2(ant.y - beetle.y, ant.x - beetle.x)
        else:
            self.wiggle(beetle)
        self.walk(beetle, self.settings.beetle_speed)

    def wiggle(self, walker: Thing) -> None:
        walker.heading += math.radians(self.settings.wiggle) * (2 * self.random() - 1)

    def walk(self, walker: Thing, distance: float) -> None:
        x = walker.x + distance * math.cos(walker.heading)
        y = walker.y + distance * math.sin(walker.heading)
        if 0 <= x < self.side and 0 <= y < self.side:
            walker.x, walker.y = x, y
        else:
            walker.heading += math.pi


def build(settings: AntSettings, seed: int) -> Colony:
    return Colony(settings, seed)
