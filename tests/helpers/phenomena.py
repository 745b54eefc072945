"""Measures of the built-in worlds' phenomena, for their tests and for the longer benchmarks."""

from typing import Any

import numpy as np
import pandas

import antsim
from antsim import Ant, Boid, Carcass, Food, Hill, World, parameter
from antsim.models.boids.states import LINK
from antsim.models.boids.world import Flock
from antsim.models.silverfish.genes import GENES, Gene, Genome
from antsim.models.silverfish.world import mean_genes

STATES = {"gas": 1, "liquid": 4, "solid": 9}  # an attraction for each
MEANS = [f"{name} %" for name in GENES]


def delivered_on_street(ant: Any, seed: int) -> int:
    world = antsim.scenario("street", ant=ant, seed=seed)
    world.run(2000)
    return int(world.latest["delivered"])


def crumbs_unaccounted_for(world: World) -> int:
    """All food that was ever made is lying about, carried, stored, eaten or lost."""
    places = [(Food, "amount"), (Carcass, "amount"), (Ant, "carrying"), (Ant, "account")]
    present = sum(world.column(kind, name).sum() for kind, name in [*places, (Hill, "store")])
    books = world.latest
    return int(books["food_made"] - books["food_eaten"] - books["food_lost"] - present)


def lattice_order(world: Flock) -> float:
    """1 if the links of each group lie at multiples of 60°, and near 0 if they point anywhere."""
    links, group = world.network(Boid, LINK)
    dx, dy = (
        (np.diff(world.column(Boid, name)[links])[:, 0] + side / 2) % side - side / 2
        for name, side in (("x", world.width), ("y", world.height))
    )
    sums = np.zeros(len(group), complex)
    np.add.at(sums, group[links[:, 0]], np.exp(6j * np.arctan2(dy, dx)))
    in_groups = np.bincount(group, minlength=len(group)) >= 20  # a lone pair is always in order
    return float(abs(sums[in_groups]).sum() / max(1, in_groups[group[links[:, 0]]].sum()))


def stand_still(hunter):
    pass


def correlations(first, second):
    """By delay in ticks: how well `second`, that much later, goes with `first`."""
    first, second = (np.asarray((one - one.mean()) / one.std()) for one in (first, second))
    delays = range(1 - len(first), len(first))
    return pandas.Series(np.correlate(second, first, "full") / len(first), delays)


def swing(history):
    """The period and the wolves' lag, from where the correlations peak."""
    own = correlations(history.hares, history.hares).loc[0:]
    peaks = own[(own > own.shift(1)) & (own > own.shift(-1))]
    period = peaks.index[0]  # the highest one may be two periods on
    crossed = correlations(history.hares, history.wolves).loc[-period // 2 : period // 2]
    return {
        "period": period,
        "correlation a period later": own[period],
        "lag": crossed.idxmax(),
        "lag / period": crossed.idxmax() / period,
        "correlation at the lag": crossed.max(),
        "hares, most / fewest": history.hares.max() / history.hares.min(),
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
