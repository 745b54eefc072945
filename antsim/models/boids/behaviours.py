"""What boids do unless you give them a behaviour of your own. All numbers are ours."""

import math
from typing import TypeVar

from antsim.models.boids.flight import STRONGEST, Flyer
from antsim.models.boids.kinds import Boid

FlyerT = TypeVar("FlyerT", bound=Flyer)

CRUISE = 0.5  # the share of its top speed at which a boid likes to fly
THRUST = 0.05  # the share of the gap to that speed which it closes in a tick
CALMING = 0.02  # the same for its attraction, after a fright
MUTATION = 1.0  # the most by which a child's attraction differs from its parent's


def flock(boid: Boid) -> None:
    boid.attraction = boid.world.attraction
    fly_among(boid, boid.nearby(Boid))


def fly_among(boid: FlyerT, others: list[FlyerT]) -> None:
    """Reynolds' rules. Γ avoids collisions and centres the flock; then velocities are matched."""
    pull_x = pull_y = flow_x = flow_y = 0.0
    mates = 0
    for other in others:
        dx, dy = boid.offset(other)
        distance = math.sqrt(dx * dx + dy * dy)
        if distance > 0:
            pull = boid.gamma(other, distance) / distance
            pull_x, pull_y = pull_x + pull * dx, pull_y + pull * dy
        if other.species == boid.species:
            flow_x, flow_y, mates = flow_x + other.vx, flow_y + other.vy, mates + 1
    if mates:
        share = boid.world.alignment * boid.attraction / STRONGEST
        pull_x += share * (flow_x / mates - boid.vx)
        pull_y += share * (flow_y / mates - boid.vy)
    cruise(boid, pull_x, pull_y)


def cruise(boid: Flyer, pull_x: float, pull_y: float) -> None:
    """Fly on, with a pull and some jitter. The jitter is to a flock what heat is to matter."""
    jitter, thrust = boid.world.jitter, THRUST * (CRUISE * boid.speed - boid.airspeed)
    boid.steer(
        pull_x + thrust * boid.heading_x + boid.random(-jitter, jitter),
        pull_y + thrust * boid.heading_y + boid.random(-jitter, jitter),
    )
    boid.fly()


def hunt(boid: Boid) -> None:
    """Γ draws it to its prey. Predators have no attraction to each other."""
    fly_among(boid, boid.nearby(Boid))
    prey = boid.nearest(Boid, 2 * boid.radius, where=lambda other: boid.preys_on(other))
    if prey:
        boid.eat(prey)


# Three ways to adapt the attraction


def scatter(boid: Boid) -> None:
    """Let go of the flock at the sight of a predator."""
    adapt(boid, 0)


def huddle(boid: Boid) -> None:
    """Close ranks at the sight of a predator."""
    adapt(boid, STRONGEST)


def adapt(boid: Boid, when_frightened: float) -> None:
    if boid.nearest(Boid, where=lambda other: other.preys_on(boid)):
        boid.attraction = when_frightened
    else:
        boid.attraction += CALMING * (boid.world.attraction - boid.attraction)
    fly_among(boid, boid.nearby(Boid))


def evolve(boid: Boid) -> None:
    """Keep the parent's attraction for life, but for a mutation. Predators do the selecting."""
    if boid.age == 0:
        mutated = abs(boid.attraction + boid.random(-MUTATION, MUTATION))
        boid.attraction = min(mutated, 2 * STRONGEST - mutated)  # it bounces off both limits
    fly_among(boid, boid.nearby(Boid))
