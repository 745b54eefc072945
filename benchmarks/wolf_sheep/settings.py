"""The numbers that every implementation of wolf-sheep shares.

Animals start anywhere on a bounded grid, with a random energy of up to two meals. Each tick
an animal steps to a random one of the eight cells round it, spends 1 energy, and eats what it
finds there. Below 0 energy it dies. Otherwise it may breed, giving half its energy to a copy.
Half the grass starts grown, and the rest is part of the way there.

The measures are `sheep` and `wolves`.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class PastureSettings:
    side: int
    sheep: int
    wolves: int
    sheep_breeding: float  # chance per tick
    wolf_breeding: float
    regrowth: int  # ticks until eaten grass is back
    ticks: int = 100
    sheep_gain: float = 5.0  # energy that a sheep gets from grass
    wolf_gain: float = 13.0  # energy that a wolf gets from a sheep


SMALL = PastureSettings(
    side=25, sheep=60, wolves=40, sheep_breeding=0.2, wolf_breeding=0.1, regrowth=20
)
LARGE = PastureSettings(
    side=100, sheep=1_000, wolves=500, sheep_breeding=0.4, wolf_breeding=0.2, regrowth=10
)
