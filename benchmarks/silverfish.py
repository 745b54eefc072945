"""The statistical runs of the silverfish: `python -m benchmarks.silverfish [WORKERS]`.

The defaults were chosen on seeds 0 to 3, so these runs use others.
"""

import sys
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas

from antsim import World, parameter
from antsim.experiments import summarise, sweep
from antsim.models.silverfish.genes import GENES, Gene, Genome
from antsim.models.silverfish.world import Boom, DarkRoom, mean_genes

SEEDS = range(100, 130)
TICKS = 10_000
MEANS = [f"{name} %" for name in GENES]
ROOMS: dict[str, dict[str, Any]] = {
    "foot": {},
    "light only": {"stomping": 0},
    "neither": {"stomping": 0, "flashlight": False},
}


class Lineage(Genome):
    """One line of descent with no selection at all. A tick is a generation."""

    def update(self) -> None:
        self.mutate()

    def mutated(self, value: int, gene: Gene) -> int:
        if not self.world.literal:
            return Genome.mutated(self, value, gene)
        low, high, largest = gene  # the paper's rand(a, b) lies between a - b and a + b
        return round(self.random(value - 3 * largest, value + largest)) % (high - low) + low


class Lineages(World):
    kinds = (Lineage,)
    lineages: int = parameter(2000, fixed=True)
    start: str = parameter("spread", '"spread" evenly over each range, or in its "middle"')
    literal: bool = parameter(False, "use the paper's formula as it is written")
    mutation: float = parameter(1)

    def setup(self) -> None:
        numbers, genes = np.arange(self.lineages), {}
        for name, (low, high, _) in GENES.items():
            spread = low + numbers * (high - low + 1) // self.lineages
            genes[name] = spread if self.start == "spread" else (low + high + numbers % 2) // 2
        self.add(Lineage, self.lineages, **genes)

    def measures(self) -> dict[str, float]:
        return mean_genes(self, Lineage)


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
