"""The numbers that every implementation of Schelling's model shares.

Two equal groups live on a bounded grid, one agent in a cell. In random order, each counts those of
its own group within a radius, where a diagonal step is 1. If they are too few, it moves to a random
empty cell. The measure is `content`: how many stayed in the last tick.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class TownSettings:
    side: int
    people: int
    radius: int
    wanted: int
    ticks: int = 20


SMALL = TownSettings(side=40, people=1_000, radius=1, wanted=3)
LARGE = TownSettings(side=100, people=8_000, radius=2, wanted=8)
