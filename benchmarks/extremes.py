"""Worlds far from the usual ones, each at two sizes, to show how the cost grows.

python -m benchmarks.extremes
"""

import math
import time
from collections.abc import Callable

import numpy as np

import antsim
from antsim import Agent, Ant, Ruled, World
from benchmarks.report import hardware, number, table


def follower(ant: Ant) -> None:
    if other := ant.nearest(Ant):
        ant.face(other)


def counter(ant: Ant) -> None:
    ant.turn(len(ant.nearby(Ant)))


def marker(ant: Ant) -> None:
    ant.mark()
    ant.turn(ant.random(-20, 20))
    ant.forward()


def double_marker(ant: Ant) -> None:
    ant.mark()
    ant.forward()
    ant.mark()


class Mayfly(Agent):
    def step(self) -> None:
        self.forward()

    def update(self) -> None:
        self.clone()
        self.die()


class Dancer(Agent):
    partner: Ruled["Dancer | None"] = None

    def step(self) -> None:
        if self.partner:
            self.face(self.partner)
        self.forward()

    def update(self) -> None:
        if not self.partner:
            self.partner = self.nearest(Dancer)


def world_of(kind: type[Agent], count: int, *others: type[Agent]) -> World:
    class Plain(World):
        kinds = (kind, *others)

        def setup(self) -> None:
            self.add(kind, count)

    return Plain(seed=1, threads=1, size=round(math.sqrt(20 * count)))


def ants(ant: Callable[[Ant], None], count: int, size: int) -> World:
    return antsim.scenario("street", seed=1, threads=1, ant=ant, ants=count, size=size)


class Looker(Agent):
    sight = 2

    def step(self) -> None:
        self.turn(len(self.nearby(Looker, 2)))
        self.forward()


class Hawk(Agent):
    sight = 400

    def step(self) -> None:
        self.nearest(Looker)


class Watcher(Agent):
    """All could see far, and only the first one looks."""

    sight = 400

    def step(self) -> None:
        self.turn(len(self.nearby(Watcher, 2 if self.id else 400)))
        self.forward()


def with_a_hawk(count: int) -> World:
    world = world_of(Looker, count, Hawk)
    world.add(Hawk)
    return world


def crowd(count: int, spread: float) -> World:
    """On a large map, so that no choice of buckets would help."""
    world = ants(follower, 0, 600)
    xs, ys = 301 + spread * np.random.default_rng(1).random((2, count))
    world.add(Ant, count, x=xs, y=ys)
    return world


class Jostler(Agent):
    def step(self) -> None:
        if other := self.nearest(Jostler):
            self.face(other)
        self.forward(0.001)


def ordered_crowd(count: int, spread: float) -> World:
    class Square(World):
        kinds, size, order = (Jostler,), 600, "random"

    world = Square(seed=1, threads=1)
    xs, ys = 301 + spread * np.random.default_rng(1).random((2, count))
    world.add(Jostler, count, x=xs, y=ys)
    return world


def microseconds_to_add(count: int) -> float:
    world, began = ants(marker, 0, 600), time.process_time()
    for _ in range(count):
        world.add(Ant)
    world.network(Ant, 0)  # sorts them in
    return 1e6 * (time.process_time() - began) / count


def scattered(size: int) -> World:
    world = ants(marker, 0, size)
    world.add(Ant, 20)
    return world


# What it is, a world for a size, the two sizes, and the ticks.
CASES: list[tuple[str, Callable[[int], World], tuple[int, int], int]] = [
    ("Agents of sight 2", lambda n: world_of(Looker, n), (5000, 50_000), 3),
    ("The same, and one of another kind with sight 400", with_a_hawk, (5000, 50_000), 3),
    ("The same, in a kind with sight 400", lambda n: world_of(Watcher, n), (5000, 50_000), 3),
    ("Ants in one bucket, `nearest`", lambda n: crowd(n, 0.5), (2000, 20_000), 2),
    ("Ants on one spot, `nearest`", lambda n: crowd(n, 0), (2000, 20_000), 2),
    ("In one bucket, in ordered turns", lambda n: ordered_crowd(n, 0.5), (2000, 20_000), 2),
    ("On one spot, in ordered turns", lambda n: ordered_crowd(n, 0), (2000, 20_000), 2),
    ("Ants that all see each other, `nearby`", lambda n: ants(counter, n, 8), (2000, 20_000), 3),
    ("20 ants all over a map of this side", scattered, (1000, 10_000), 300),
    ("All are born and die in each tick", lambda n: world_of(Mayfly, n), (10_000, 100_000), 50),
    ("Each follows a link to another", lambda n: world_of(Dancer, n), (10_000, 100_000), 10),
    ("Each marks one cell in a turn", lambda n: ants(marker, n, 600), (2000, 20_000), 20),
    ("Each marks two cells in a turn", lambda n: ants(double_marker, n, 600), (2000, 20_000), 20),
]


def seconds(world: World, ticks: int) -> float:
    world.compile()
    began = time.process_time()
    world.run(ticks)
    return time.process_time() - began


def main() -> None:
    print(f"{hardware()}. CPU time on one thread.\n\n{table(['Case', 'Sizes', 'ms a tick'], [])}")
    for title, make, sizes, ticks in CASES:
        times = [number(1000 * seconds(make(size), ticks) / ticks) for size in sizes]
        print(f"| {title} | {sizes[0]:,} and {sizes[1]:,} | {' and '.join(times)} |", flush=True)
    times = [number(microseconds_to_add(count) / 1000) for count in (5000, 50_000)]
    print(f"| One `add` among so many | 5,000 and 50,000 | {' and '.join(times)} |", flush=True)
    lengths = 100_000, 1_000_000
    worlds = [antsim.scenario("street", seed=1, threads=1, ants=20) for _ in lengths]
    times = [number(1000 * seconds(*run) / run[1]) for run in zip(worlds, lengths, strict=True)]
    print(f"| 20 ants for this many ticks | 100,000 and 1,000,000 | {' and '.join(times)} |")


if __name__ == "__main__":
    main()
