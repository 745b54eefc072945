"""Which way colonies choose, over 200 seeds: `python -m benchmarks.bridge [WORKERS]`."""

import sys
from typing import Any

import antsim
from antsim import Ant
from antsim.models.ants import bridge, two_sources
from antsim.models.ants.commuters import commute

SEEDS = range(2000, 2200)  # none of them was used to choose the model's numbers
TICKS = 1000  # with both ways open and scent being laid
LATE = 1000
SPREAD_OUT = 600  # by this tick, ants arrive from both branches equally often


def late_marker(ant: Ant) -> None:
    """It takes away the short branch's head start, and leaves the shape of the branches."""
    commute(ant, 1 if ant.world.tick >= SPREAD_OUT else 0)


def homeward_marker(ant: Ant) -> None:
    commute(ant, 2 if ant.carrying else 0)


BRIDGE = {
    "Ratio 1": {"ratio": 1},
    "Ratio 1.4": {"ratio": 1.4},
    "Ratio 2": {},
    "Opened late": {"opens_at": LATE, "ticks": LATE + TICKS},
    "Mirrored": {"mirrored": True},
    "No marking": {"marking": 0},
    "No head start": {"ant": late_marker, "ticks": SPREAD_OUT + TICKS},
    "Marking only homewards": {"ant": homeward_marker},
}
SOURCES = {
    "Three times as sweet": {},
    "Mirrored": {"mirrored": True},
    "Equally sweet": {"ratio": 1},
    "Opened late": {"opens_at": LATE, "ticks": LATE + TICKS},
    "No marking": {"marking": 0},
}


def percent(runs: Any, measure: str) -> str:
    found = antsim.summarise(runs, measure).iloc[0]
    return f"{found['mean']:.1%} ({100 * found['low']:.1f} to {100 * found['high']:.1f})"


def report(world: Any, settings: dict[str, dict[str, Any]], workers: int | None) -> None:
    better = world.ways[0]
    print(f"\n| {world.name} | {better} wins | lopsided | mean share |\n|---|---|---|---|")
    for label, setting in settings.items():
        runs = antsim.sweep(world, seeds=SEEDS, workers=workers, **{"ticks": TICKS} | setting)
        assert runs.error.isna().all(), runs.error.dropna().iloc[0]
        share = runs[f"{better}_share"]
        runs["wins"], runs["lopsided"] = share > 0.5, (share - 0.5).abs() > 0.3
        cells = [percent(runs, measure) for measure in ("wins", "lopsided", share.name)]
        print("|", " | ".join([label, *cells]), "|", flush=True)


def main() -> None:
    workers = int(sys.argv[1]) if sys.argv[1:] else None
    report(bridge.DoubleBridge, BRIDGE, workers)
    report(two_sources.TwoSources, SOURCES, workers)


if __name__ == "__main__":
    main()
