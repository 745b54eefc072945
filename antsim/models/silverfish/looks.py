"""The art of the dark room. Every creature faces east, and one unit is its radius."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from antsim import Light, Line, Looks, Oval, Polygon, Sprite
from antsim.modelling import Point
from antsim.models.silverfish.census import COLOURS, OTHERS
from antsim.models.silverfish.kinds import SOLE_WIDTH, Crumb, Foot, Silverfish, Splat

FLOOR = "#4d627a"  # dark, so that even unlit silverfish stand out
RUBBER = "#f6f1e4"
CANVAS = "#b3263a"
LINING = "#4a3a3a"
BREAD = "#d9a451"
GOO = "#9fb04f"


def limbs() -> Iterator[Line]:
    """Two long feelers, six short legs, and the three bristles of the tail."""
    hair = partial(Line, width=0.06, shade=-0.1)
    yield hair([(-1.35, 0), (-2.3, 0)])
    for side in -1, 1:
        yield hair([(1.1, 0.1 * side), (1.6, 0.35 * side), (2.1, 0.8 * side)], swing=7)
        yield hair([(-1.35, 0), (-2.05, 0.5 * side)], swing=-6)
        for x, swing in (0.7, 25), (0.35, -25), (0, 25):
            leg = [(x, 0.2 * side), (x, 0.58 * side), (x - 0.25, 0.75 * side)]
            yield hair(leg, width=0.09, swing=swing)


def scales() -> Iterator[Oval]:
    """A body like a carrot, in overlapping plates from the tail to the head."""
    yield Oval(-0.1, 0, 2.6, 0.62, outline=0.07)
    for x, width in (-1.15, 0.32), (-0.85, 0.48), (-0.52, 0.62), (-0.17, 0.74), (0.2, 0.84):
        yield Oval(x, 0, 0.6, width, gloss=0.4, bulge=0.8, outline=0.025)
    yield Oval(1.02, 0, 0.5, 0.56, shade=-0.15, gloss=0.5, outline=0.04)
    yield Oval(0.6, 0, 0.66, 0.88, gloss=0.7, outline=0.03)
    for y in -0.19, 0.19:
        yield Oval(1.12, y, 0.11, 0.11, "#15151c")


def eggs() -> list[Oval]:
    spots = (-0.75, 0.62), (-1.1, 0.5), (-0.9, -0.58)
    return [Oval(x, y, 0.42, 0.34, "#fffbe8", outline=0.04, when="brooding") for x, y in spots]


def outline_of_sole() -> Iterator[Point]:
    """Nearly the oval that kills, but wider at the toes, and with a waist."""
    for degrees in range(0, 360, 10):
        x, y = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
        yield SOLE_WIDTH * x * (0.88 + 0.13 * y + 0.36 * y * y), y


def shoe() -> Iterator[Oval | Line | Polygon]:
    """A shadow shows where it will land. The shoe itself is seen from above, toes up."""
    yield Oval(0, 0, 2 * SOLE_WIDTH, 2, "#00000040", bulge=0, blur=0.08)
    sole = list(outline_of_sole())
    yield Polygon(sole, RUBBER, shade=-0.12, outline=0.02, when="down")
    yield Oval(0, 0.5, 0.74, 0.88, RUBBER, bulge=0.6, outline=0.01, when="down")
    canvas = [(0.88 * x, min(0.94 * y, 0.55 - 0.4 * x * x)) for x, y in sole]
    yield Polygon(canvas, CANVAS, outline=0.01, when="down")
    yield Oval(0, 0.1, 0.3, 0.8, CANVAS, shade=-0.35, bulge=0.3, when="down")
    yield Oval(0, -0.52, 0.5, 0.66, LINING, bulge=-1, outline=0.03, when="down")
    for y in -0.13, 0.03, 0.19, 0.35:
        for side in -1, 1:
            yield Line([(-0.17 * side, y), (0.17 * side, y + 0.11)], 0.035, RUBBER, when="down")


def flake() -> list[Polygon]:
    corners = [(1, 0.1), (0.4, 0.9), (-0.7, 0.7), (-1, -0.3), (0.1, -0.9)]
    top = [(0.6 * x - 0.1, 0.6 * y + 0.1) for x, y in corners]
    return [Polygon(corners, BREAD, outline=0.1), Polygon(top, BREAD, shade=0.5)]


def splat() -> list[Oval]:
    drops = (0, 0, 2.1), (0.9, 0.5, 1), (-0.8, 0.7, 0.8), (-1.6, -0.5, 0.4), (1.3, -1, 0.45)
    return [Oval(x, y, size, 0.8 * size, GOO, bulge=0.3) for x, y, size in drops]


def species_tints(world: Any) -> Any:
    return world._census.tints(world.column(Silverfish, "species"))


LOOKS = Looks(
    ground=FLOOR,
    grain=0.4,
    tiles=10,
    darkness="darkness",
    sprites={
        Splat: Sprite(splat(), shadow=0, smallest=1, key="Squashed"),
        Crumb: Sprite(flake(), size=0.8, smallest=1, key="Food"),
        Silverfish: Sprite(
            [*eggs(), *limbs(), *scales()],
            size=1.7,
            tint_by=species_tints,
            tints=COLOURS,
            smallest=12,
            key={OTHERS: "Silverfish", (OTHERS, "brooding"): "With eggs"},
        ),
        Foot: Sprite(
            list(shoe()),
            turns=False,
            shadow=0,
            light=Light("beam", "#ffe9a848", blur=0.3),
            key={"down": "Foot", (): "Raised foot, with a flashlight"},
        ),
    },
)

# In the large hall, crumbs of true size would not show where the floor has been eaten bare.
HALL = replace(
    LOOKS,
    sprites={
        **LOOKS.sprites,
        Crumb: replace(LOOKS.sprites[Crumb], size=1.8),
        Silverfish: replace(
            LOOKS.sprites[Silverfish], key={OTHERS: "Silverfish: a dot in a crowd"}
        ),
    },
)
