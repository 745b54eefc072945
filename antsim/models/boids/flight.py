"""Flying with a velocity, and the attraction within a species.

The paper gives the shape of the attraction and no numbers, so all of these are ours.
"""

from __future__ import annotations

import math
from typing import Self

from antsim import Agent, Place, Ruled

DELTA = 4.0  # the paper's δ: any nearer, and flockmates repel
CLOSEST = 1.5  # any nearer, and the repulsion grows no more
PEAK = 6.5  # the distance at which flockmates attract most
WIDTH = 2.0  # of the Gaussian round that peak
PULL = 0.0025  # at the peak, for each unit of `attraction`
PUSH = 0.125  # at half of δ, for each unit of `attraction`
LEAST_PUSH = 0.075  # even without any attraction
STRONGEST = 10  # the most `attraction`; much stiffer flocks would shake themselves apart


class Flyer(Agent):
    """An agent with a velocity: its heading times its `airspeed`. So `turn` and `face` work too."""

    species: Ruled[int] = 0  # only flockmates, which are of one species, match velocities
    airspeed: float = 0.6  # the length of its velocity
    attraction: float = 0  # to its own species: the paper's rho
    speed = 1.2
    sight = 9
    radius = 1

    @property
    def vx(self) -> float:
        """The eastward part of its velocity."""
        return self.airspeed * self.heading_x

    @property
    def vy(self) -> float:
        """The northward part of its velocity."""
        return self.airspeed * self.heading_y

    def steer(self, dx: float, dy: float) -> None:
        """Add a vector to the velocity."""
        vx, vy = self.vx + dx, self.vy + dy
        self.face_along(vx, vy)
        self.airspeed = math.sqrt(vx * vx + vy * vy)

    def steer_towards(self, thing: Agent | Place, strength: float) -> None:
        """Add a vector of this length that points at an agent or place."""
        dx, dy = self.offset(thing)
        distance = math.sqrt(dx * dx + dy * dy)
        if distance > 0:
            self.steer(strength * dx / distance, strength * dy / distance)

    def steer_away(self, thing: Agent | Place, strength: float) -> None:
        """Add a vector of length `strength` that points away from an agent or place."""
        self.steer_towards(thing, -strength)

    def match(self, other: Flyer, share: float) -> None:
        """Close this share of the gap between the two velocities."""
        self.steer(share * (other.vx - self.vx), share * (other.vy - self.vy))

    def fly(self) -> None:
        """Slow down to `speed` if need be, and move by the velocity."""
        if abs(self.airspeed) > self.speed:
            self.airspeed = math.copysign(self.speed, self.airspeed)
        self.forward(self.airspeed)

    def gamma(self, other: Self, distance: float) -> float:
        """The paper's Γ: how hard to steer towards another. Below 0, it is away."""
        return flockmate_gamma(self.attraction, distance)


def flockmate_gamma(attraction: float, distance: float) -> float:
    """Collision avoidance below δ, and flock centring beyond it."""
    if distance < DELTA:
        return (LEAST_PUSH + PUSH * attraction) * (1 - DELTA / max(distance, CLOSEST))
    off_peak = (distance - PEAK) / WIDTH
    return PULL * attraction * math.exp(-off_peak * off_peak)
