"""The measures that tell gas, liquid and solid apart. All numbers are ours."""

import math
from typing import Any

import numpy as np

from antsim import World
from antsim.models.boids.flight import DELTA
from antsim.models.boids.kinds import Boid

LINK = 1.5 * DELTA  # flockmates this near are neighbours; in a crystal, those are the six nearest
SMALLEST_GROUP = 5
SURVEY = 10  # ticks from one survey to the next, since finding groups takes a while
MEMORY = 100  # ticks after which neighbours count as kept
SAMPLE = 2000  # about this many boids' neighbours are remembered
CONDENSED = 0.5  # with less `grouped`, it is a gas
FROZEN = 0.8  # with less `kept`, it is a liquid
MEANINGS = {
    "gas": "Most boids fly alone.",
    "liquid": "They flock, and keep changing places.",
    "solid": "They flock, and each keeps its place.",
}


def state_of(grouped: float, kept: float) -> str:
    if grouped < CONDENSED:
        return "gas"
    return "liquid" if kept < FROZEN else "solid"


class Surveyor:
    """Measures the boids at the bottom of the food chain, and remembers who was beside whom."""

    def __init__(self, boids: int) -> None:
        self.sampled = 1 + boids // SAMPLE  # every so many ids
        self.past = [np.zeros(0, np.int64)] * (MEMORY // SURVEY + 1)  # a ring of surveys

    def survey(self, world: World) -> dict[str, float]:
        links, group = world.network(Boid, LINK, same="species")
        prey = world.column(Boid, "rank") == 0
        count = max(1, int(prey.sum()))
        sizes = np.bincount(group[prey])
        sizes = sizes[sizes >= SMALLEST_GROUP]
        east, north, attraction = (
            float(world.column(Boid, name)[prey].sum()) / count
            for name in ("heading_x", "heading_y", "attraction")
        )
        return {
            "grouped": int(sizes.sum()) / count,
            "groups": len(sizes),
            "kept": self.kept(world.tick, self.pairs(world.column(Boid, "id"), prey, links)),
            "polarisation": math.hypot(east, north),
            "mean_attraction": attraction,
        }

    def pairs(self, ids: Any, prey: Any, links: Any) -> Any:
        """One number for each pair of neighbours of which one is in the sample."""
        first, second = links.T
        sample = prey & (ids % self.sampled == 0)
        chosen = np.flatnonzero(sample[first] | sample[second])
        one, other = ids[first[chosen]], ids[second[chosen]]
        return np.minimum(one, other) << 32 | np.maximum(one, other)

    def kept(self, tick: int, pairs: Any) -> float:
        """The share of the pairs of `MEMORY` ticks ago that are pairs now."""
        now = tick // SURVEY
        self.past[now % len(self.past)] = pairs
        before = self.past[(now + 1) % len(self.past)]
        return len(np.intersect1d(before, pairs, assume_unique=True)) / max(1, len(before))
