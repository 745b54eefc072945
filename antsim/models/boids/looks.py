"""The art of the boid worlds. Every bird faces east, and one unit is its radius."""

from typing import Any

import numpy as np

from antsim import Looks, Oval, Polygon, Sprite, World
from antsim.modelling import both
from antsim.models.boids.kinds import Boid

DUSK = "#1b3358"
PLUMAGE = ("#f4f7ff", "#5fd3ff", "#9be564", "#c9a2ff", "#2fd0b0", "#8fa9c9")  # for each species
HUNTERS = ("#ff7a2e", "#ff3d7f", "#c98b4e")  # for each rank
HUNTER_NAMES = {1: "Hawk", 2: "Eagle"}
DYE = "#ffd60a"
BEAK = "#ffc145"

# The left half of each outline, from the front to the back
WING = [(0.42, 0.1), (0.55, 0.5), (0.3, 0.95), (-0.55, 1.4), (-0.15, 0.8), (-0.2, 0.1)]
FLIGHT_FEATHERS = [(0.2, 0.1), (0.22, 0.6), (0.05, 0.98), *WING[3:]]
TAIL = [(-0.3, 0.16), (-1.35, 0.42), (-0.9, 0), (-0.3, 0)]
FINGERS = [(0.3, 1.85), (0.2, 1.5), (0, 1.9), (-0.02, 1.48), (-0.3, 1.75), (-0.25, 1.35)]
BROAD_WING = [(0.4, 0.1), (0.68, 0.8), *FINGERS, (-0.58, 1.42), (-0.42, 0.7), (-0.25, 0.1)]
SHOULDER = [*BROAD_WING[:2], (0.42, 1.4), (0.12, 0.8), (0.02, 0.1)]
FAN = [(-0.3, 0.14), (-1.35, 0.46), (-1.55, 0), (-0.3, 0)]


SWALLOW = [
    *both(Polygon(TAIL, shade=-0.15)),
    *both(Polygon(WING)),
    *both(Polygon(FLIGHT_FEATHERS, shade=-0.18)),
    Polygon([(1.2, 0), (0.8, 0.13), (0.8, -0.13)], BEAK),
    Oval(0.15, 0, 1.6, 0.52, bulge=0.6),
]
HAWK = [  # drawn over the swallow
    *both(Polygon(FAN, shade=-0.25, when="rank")),
    *both(Polygon(BROAD_WING, shade=-0.25, when="rank")),
    *both(Polygon(SHOULDER, shade=0.1, when="rank")),
    Oval(0.1, 0, 1.6, 0.62, when="rank"),
    Oval(0.72, 0, 0.5, 0.44, "#fff4e0", when="rank"),
]


def tint_numbers(world: World) -> Any:
    species, rank, dyed = (world.column(Boid, name) for name in ("species", "rank", "dyed"))
    natural = np.where(rank, len(PLUMAGE) + (rank - 1) % len(HUNTERS), species % len(PLUMAGE))
    return np.where(dyed, len(PLUMAGE) + len(HUNTERS), natural)


def hunter_name(rank: int) -> str:
    return HUNTER_NAMES.get(rank, f"Level-{rank} hunter")


def key_names(world: Any) -> dict[Any, str]:
    species = range(min(world.species, len(PLUMAGE)))
    names: dict[Any, str] = (
        {n: f"Species {n}" for n in species} if len(species) > 1 else {0: "Boid"}
    )
    for rank in world._hunters():
        names.setdefault((len(PLUMAGE) + (rank - 1) % len(HUNTERS), "rank"), hunter_name(rank))
    if world._has_dye:
        names[len(PLUMAGE) + len(HUNTERS)] = "Dyed boid"
    return names


def evening_sky(kind: type, shapes: list[Any], **tinting: Any) -> Looks:
    sprite = Sprite(shapes, size=1.4, shadow=0, smallest=3, **tinting)
    return Looks(ground=DUSK, grain=0.4, sprites={kind: sprite})


LOOKS = evening_sky(
    Boid, SWALLOW + HAWK, tint_by=tint_numbers, tints=(*PLUMAGE, *HUNTERS, DYE), key=key_names
)
