"""The long statistical runs of the ant world: `python -m benchmarks.ant_world`."""

import statistics
from typing import Any

import antsim
from tests.helpers.examples import Unmarked, forager
from tests.helpers.phenomena import crumbs_unaccounted_for, delivered_on_street


def long_run(seed: int, ticks: int = 20_000) -> dict[str, Any]:
    world = antsim.scenario("standard", seed=seed)
    worst_gap = 0
    for _ in range(ticks // 500):
        world.run(500)
        worst_gap = max(worst_gap, abs(crumbs_unaccounted_for(world)))
    history, last = world.history, world.latest
    empty = history.ants == 0
    row = {"seed": seed, "most ants": history.ants.max(), "most beetles": history.beetles.max()}
    row["% without beetles"] = round(100 * (history.beetles == 0).mean(), 1)
    row["longest empty"] = empty.groupby((~empty).cumsum()).sum().max()
    row["crumbs missing"] = worst_gap
    row |= {name: last[name] for name in ("immigrations", "beetles_killed", "hauls")}
    for colony, economy in enumerate(("capitalist", "communist")):
        ants = history[f"ants_{colony}"]
        row[f"{economy} ants"] = round(ants.mean())
        row[f"{economy} starved"] = last[f"starved_{colony}"]
        row[f"{economy} inequality"] = round(history[f"inequality_{colony}"].mean(), 2)
    return row


def main() -> None:
    for name, ant in ("with mark", forager), ("without", Unmarked):
        runs = [delivered_on_street(ant, seed) for seed in range(20)]
        print(f"street, {name}: median {statistics.median(runs)}, {min(runs)} to {max(runs)}")
    for seed in range(10):
        row = long_run(seed)
        if seed == 0:
            print("\n|", " | ".join(row), "|\n" + "|---" * len(row) + "|")
        print("|", " | ".join(map(str, row.values())), "|", flush=True)


if __name__ == "__main__":
    main()
