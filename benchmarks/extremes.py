"""Worlds far from the usual ones, each at two sizes, to show how the cost grows.

python -m benchmarks.extremes
"""

import math
import time
from collections.abc import Callable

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


def world_of(kind: type[Agent], count: int) -> World:
    class Plain(World):
        kinds = (kind,)

        def setup(self) -> None:
            self.add(kind, count)

    return Plain(seed=1, size=round(math.sqrt(20 * count)))


def ants(ant: Callable[[Ant], None], count: int, size: int) -> World:
    return antsim.scenario("street", seed=1, ant=ant, ants=count, size=size)


def scattered(size: int) -> World:
    world = ants(marker, 0, size)
    world.add(Ant, 20)
    return world


# What it is, a world for a size, the two sizes, and the ticks.
CASES: list[tuple[str, Callable[[int], World], tuple[int, int], int]] = [
    ("Ants in one bucket, `nearest`", lambda n: ants(follower, n, 8), (2000, 20_000), 10),
    ("Ants in one bucket, `nearby`", lambda n: ants(counter, n, 8), (2000, 20_000), 10),
    ("20 ants all over a map of this side", scattered, (1000, 10_000), 300),
    ("All are born and die in each tick", lambda n: world_of(Mayfly, n), (10_000, 100_000), 50),
    ("Each follows a link to another", lambda n: world_of(Dancer, n), (10_000, 100_000), 10),
    ("Each marks two cells in a turn", lambda n: ants(double_marker, n, 600), (2000, 20_000), 20),
]


def seconds(world: World, ticks: int) -> float:
    world.compile()
    began = time.perf_counter()
    world.run(ticks)
    return time.perf_counter() - began


def main() -> None:
    print(f"{hardware()}.\n\n{table(['Case', 'Sizes', 'ms a tick'], [])}")
    for title, make, sizes, ticks in CASES:
        times = [number(1000 * seconds(make(size), ticks) / ticks) for size in sizes]
        print(f"| {title} | {sizes[0]:,} and {sizes[1]:,} | {' and '.join(times)} |", flush=True)
    lengths = 100_000, 1_000_000
    worlds = [antsim.scenario("street", seed=1, ants=20) for _ in lengths]
    times = [number(1000 * seconds(*run) / run[1]) for run in zip(worlds, lengths, strict=True)]
    print(f"| 20 ants for this many ticks | 100,000 and 1,000,000 | {' and '.join(times)} |")


if __name__ == "__main__":
    main()
