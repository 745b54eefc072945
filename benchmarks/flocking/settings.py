"""The numbers that every implementation of flocking shares.

Birds start anywhere on a torus, flying in any direction. Each tick a bird adds three pulls to
its velocity, each averaged over the birds in sight: towards them, away from those that are
too close, and along their velocities. It rescales the velocity to length 1 and flies.

The measure is `polarisation`, the length of the mean velocity: 1 when all fly the same way.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class FlockSettings:
    birds: int
    side: int
    vision: float
    ticks: int = 100
    speed: float = 1.0
    separation: float = 1.0  # a bird nearer than this is too close
    cohere: float = 0.03
    separate: float = 0.015
    match: float = 0.05


SMALL = FlockSettings(birds=200, side=100, vision=5.0)
LARGE = FlockSettings(birds=400, side=150, vision=15.0)
HUGE = FlockSettings(birds=10_000, side=750, vision=15.0)
