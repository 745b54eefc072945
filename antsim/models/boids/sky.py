"""What all the boid worlds share: a wrapped plane, and the numbers that make a flock."""

import math
from typing import Any

import numpy as np

from antsim import Agent, World, parameter
from antsim.models.boids.flight import STRONGEST

LEAST_ROOM = 10  # square units for each flyer; in a crystal it has about 14
USUAL_ROOM = 160


class Sky(World):
    size = (240, 160)
    wrapped = True
    pace = 30

    # The paper has the attraction, without a scale. All values here are ours.
    attraction: float = parameter(4, "how strongly neighbours pull together", 0, STRONGEST)
    alignment: float = parameter(0.22, "velocity matching, at the strongest attraction", 0, 1)
    jitter: float = parameter(0.12, "random steering: the flock's heat", 0, 1, slider=(0, 0.4))

    def _check_density(self, count: int) -> None:
        """In a crush everyone sees hundreds of others, and a tick takes very long."""
        most = self.width * self.height // LEAST_ROOM
        if count > most:
            raise ValueError(
                f"{count:,} are too many for a sky of {self.width:,} by {self.height:,}: the limit "
                f"is {most:,}. Try `size={math.isqrt(count * USUAL_ROOM)}`."
            )

    def _near(self, kind: type[Agent], x: float, y: float, radius: float) -> Any:
        """For each agent, as in `column`, whether it is under a brush."""
        return np.hypot(self.column(kind, "x") - x, self.column(kind, "y") - y) < radius
