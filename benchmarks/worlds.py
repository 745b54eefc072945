"""The time for a tick in the built-in worlds: small and large, compiled and as plain Python.

python -m benchmarks.worlds
"""

import statistics
import time
from typing import Any

import antsim
from benchmarks.report import hardware, number, table

SEEDS = 3
PLAIN_TURNS = 100_000  # plain Python is timed for about this many, and at least for one tick

# The scenario, its parameters, the ticks to play first, and the ticks to time.
CASES: list[tuple[str, dict[str, Any], int, int]] = [
    ("boids", {}, 300, 300),
    ("boids", {"boids": 100_000, "size": 4000}, 30, 30),
    ("boids-food-chain", {}, 300, 300),
    ("hunting", {}, 0, 200),
    ("large-forest", {}, 0, 300),
    ("large-forest", {"size": (525, 350), "hares": 30_000, "wolves": 5000}, 0, 30),
    ("silverfish", {}, 200, 300),
    ("silverfish-boom", {"silverfish": 60_000}, 0, 10),
]


def timed(world: antsim.World, ticks: int) -> tuple[float, float]:
    """The agents that take a turn in each tick, and the microseconds for each turn."""
    turns, first, start = world.agent_steps, world.tick, time.perf_counter()
    world.run(ticks)
    seconds, turns = time.perf_counter() - start, world.agent_steps - turns
    return turns / (world.tick - first), 1e6 * seconds / turns


def both_speeds(
    name: str, given: dict[str, Any], before: int, ticks: int, seed: int
) -> list[float]:
    world = antsim.scenario(name, seed=seed, **given)
    world.compile()
    world.run(before)
    agents, compiled = timed(world, ticks)
    plain = world.restarted(compiled=False)
    affordable = max(1, int(PLAIN_TURNS / agents))
    plain.run(before if before <= affordable else 0)
    return [agents, agents * compiled / 1000, compiled, timed(plain, min(ticks, affordable))[1]]


def main() -> None:
    rows = []
    for name, given, before, ticks in CASES:
        runs = [both_speeds(name, given, before, ticks, seed) for seed in range(SEEDS)]
        medians = [number(statistics.median(column)) for column in zip(*runs, strict=True)]
        rows.append([f"`{name}`{', enlarged' if given else ''}", *medians])
    header = ["World", "Agents", "ms a tick", "µs a turn", "µs a turn, `compiled=False`"]
    print(f"{hardware()}.\n\n{table(header, rows)}")


if __name__ == "__main__":
    main()
