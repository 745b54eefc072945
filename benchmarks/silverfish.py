"""The statistical runs of the silverfish: `python -m benchmarks.silverfish [WORKERS]`.

The defaults were chosen on seeds 0 to 3, so these runs use others.
"""

import sys
from collections.abc import Sequence
from typing import Any

import pandas

from antsim import World
from antsim.experiments import summarise, sweep
from antsim.models.silverfish.world import Boom, DarkRoom
from tests.helpers.phenomena import MEANS, Lineages

SEEDS = range(100, 130)
TICKS = 10_000
ROOMS: dict[str, dict[str, Any]] = {
    "foot": {},
    "light only": {"stomping": 0},
    "neither": {"stomping": 0, "flashlight": False},
}


def runs(world: type[World], ticks: int, seeds: range = SEEDS, **options: Any) -> pandas.DataFrame:
    workers = int(sys.argv[1]) if sys.argv[1:] else None
    table = sweep(world, seeds=seeds, ticks=ticks, workers=workers, **options)
    assert table.error.isna().all(), table.error.dropna()
    return table


def print_row(label: str, table: pandas.DataFrame, measures: Sequence[str]) -> None:
    """Each mean, with half the width of its 95% interval."""
    found = [summarise(table, measure, by=[]).iloc[0] for measure in measures]
    cells = [f"{one['mean']:,.1f} ± {one['high'] - one['mean']:,.1f}" for one in found]
    print("|", " | ".join([label, *cells]), "|", flush=True)


def evolution(genes: str) -> None:
    measures = [*MEANS, "silverfish"]
    print(f"\nFrom {genes} genes, after {TICKS:,} ticks:", measures)
    tables = {name: runs(DarkRoom, TICKS, genes=genes, **room) for name, room in ROOMS.items()}
    for name, table in tables.items():
        print_row(name, table, measures)
    print_row(
        "foot - light only", tables["foot"][measures] - tables["light only"][measures], measures
    )
    print("Died out:", sum((table.silverfish == 0).sum() for table in tables.values()))


def drift() -> None:
    print("\nMutation alone:", MEANS)
    for start in "spread", "middle":
        print_row(f"{start}, 200 generations", runs(Lineages, 200, start=start), MEANS)
    for literal in False, True:
        table = runs(Lineages, 1, start="middle", literal=literal)
        print_row(f"middle, 1 generation, {literal=}", table, MEANS)


def more_food() -> None:
    print("\nHow many times as many silverfish live on five times the food, after 5,000 ticks:")
    for name in "foot", "light only":
        few, many = (runs(DarkRoom, 5000, SEEDS[:10], food=food, **ROOMS[name]) for food in (3, 15))
        print_row(name, many[["silverfish"]] / few[["silverfish"]], ["silverfish"])


def boom() -> None:
    history = runs(Boom, 900, SEEDS[10:], history=True)
    peaks = history.loc[history.groupby("seed").silverfish.idxmax()]
    crashes = history[history.tick > 500].groupby("seed").silverfish.min().to_frame()
    print(f"\nThe boom peaks at {peaks.silverfish.min():,} to {peaks.silverfish.max():,}:")
    print_row("silverfish, tick", peaks.rename(columns={"tick": "when"}), ["silverfish", "when"])
    print_row("the fewest after it", crashes, ["silverfish"])


def main() -> None:
    drift()
    evolution("random")
    evolution("minimum")
    more_food()
    boom()


if __name__ == "__main__":
    main()
