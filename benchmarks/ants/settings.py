"""The numbers that every implementation of the ants shares.

Ants, beetles and food discs start anywhere on a bounded square, with a nest in the middle.
An ant does the first of these that applies, then wiggles and walks:

1. A beetle is in sight: face away from the nearest one.
2. It is carrying: mark, face the nest, and deliver if it is inside the nest.
3. It is inside a food disc: take food, which never runs out.
4. Smell ahead, left and right, and turn towards the strongest.

A beetle chases the nearest ant in sight or else wiggles, and kills nothing. A walker that
would leave the square turns round instead. The measures are `delivered` and `carrying`.
"""

import math
from dataclasses import dataclass


@dataclass(frozen=True)
class AntSettings:
    ants: int
    ticks: int
    sight: float = 8.0
    nest_radius: float = 5.0
    food_radius: float = 2.0
    ant_speed: float = 1.0
    beetle_speed: float = 0.8
    wiggle: float = 20.0  # degrees either way
    smell_angle: float = 45.0
    smell_distance: float = 3.0
    mark: float = 1.0
    diffusion: float = 0.2  # the share that a cell gives to its four neighbours each tick
    evaporation: float = 0.05
    faintest: float = 0.001  # weaker scent becomes 0, because tiny floats are slow

    @property
    def side(self) -> float:
        return math.sqrt(50 * self.ants)

    @property
    def food_discs(self) -> int:
        return self.ants // 40

    @property
    def beetles(self) -> int:
        return self.ants // 100


SMALL = AntSettings(ants=2_000, ticks=200)
LARGE = AntSettings(ants=20_000, ticks=50)
MILLION = AntSettings(ants=1_000_000, ticks=20)
