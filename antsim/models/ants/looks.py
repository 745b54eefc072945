"""The art of the ant world. Every creature faces east, and one unit is its radius."""

import math
import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from antsim import TINT, Agent, Glow, Line, Looks, Oval, Polygon, Sprite, World
from antsim.modelling import Point, Shape, both, mirrored
from antsim.models.ants.kinds import Ant, Beetle, Carcass, Food, Hill, Prey
from antsim.models.ants.names import COLONIES

SAND = "#c6a673"
EARTH = "#a87a48"
CRUMB = "#fff3c4"
CRUST = "#f0bd55"
LEAF = "#3d8a2e"
SHELL = "#9a1fe0"  # unlike any rock or colony
CHITIN = "#1d1722"
APHID = "#b9e36c"
BONE = "#e4dccb"
GOLD = "#ffd91f"
ALARM = "#ff14c8"  # unlike any street
# For each colony. Ants are dark and streets light, so that ants show on both sand and street.
TINTS = ("#1259c3", "#d1380a", "#0a6b24", "#2f3340", "#63350a", "#8a1f55", "#066a70", "#4d5200")
STREETS = ("#4aa3ff", "#ff7a45", "#8cf26b", "#e6e9f5", "#ffd23f", "#b9a0ff", "#4cf0e0", "#e4f56a")
GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))


def moved(
    points: Sequence[Point], x: float, y: float, angle: float, size: float = 1
) -> list[Point]:
    """The points, scaled and turned about the origin, which then goes to (x, y)."""
    cos, sin = size * math.cos(math.radians(angle)), size * math.sin(math.radians(angle))
    return [(x + u * cos - v * sin, y + u * sin + v * cos) for u, v in points]


def six_legs(width: float, colour: str, shade: float) -> list[Shape]:
    """An insect walks on two tripods: the middle leg swings against the two others on its side."""
    leg = partial(Line, width=width, colour=colour, shade=shade)
    return [
        *both(leg([(0.25, 0.1), (0.55, 0.58), (1.0, 0.85)], swing=16)),
        *both(leg([(0.1, 0.1), (0.1, 0.7), (-0.1, 1.12)], swing=-20)),
        *both(leg([(-0.05, 0.1), (-0.5, 0.66), (-1.15, 1.02)], swing=14)),
    ]


def crumb(
    x: float, y: float, size: float, angle: float = 0, shade: float = 0, when: str | None = None
) -> list[Polygon]:
    """A golden chunk with a pale top."""
    corners = [
        (1.1, 0.2),
        (0.7, 0.7),
        (-0.2, 0.9),
        (-1, 0.45),
        (-0.9, -0.5),
        (-0.4, -0.9),
        (0.8, -0.6),
    ]
    top = moved(corners, x - 0.16 * size, y + 0.16 * size, angle, 0.7 * size)
    return [
        Polygon(moved(corners, x, y, angle, size), CRUST, shade=shade, outline=size / 9, when=when),
        Polygon(top, CRUMB, shade=shade, when=when),
    ]


def scattered(count: int, radius: float) -> list[Point]:
    """Points spread evenly over a disc, like the seeds of a sunflower, from the rim inwards."""
    return [
        (distance * math.cos(n * GOLDEN_ANGLE), distance * math.sin(n * GOLDEN_ANGLE))
        for n in reversed(range(count))
        for distance in [radius * math.sqrt(n / count)]
    ]


def grains(count: int, radius: float) -> Iterator[Oval]:
    """Loose earth on a mound, lighter on the side of the sun."""
    uniform = random.Random(0).uniform
    for x, y in scattered(count, radius):
        x, y, size = x + uniform(-0.06, 0.06), y + uniform(-0.06, 0.06), uniform(0.04, 0.11)
        shade = uniform(-0.2, 0.2) + (y - x) / 9
        yield Oval(x, y, size, 0.75 * size, EARTH, angle=uniform(0, 180), shade=shade)


ANT = Sprite(
    [
        *six_legs(0.12, TINT, shade=-0.72),
        *both(Line([(0.95, 0.12), (1.2, 0.48), (1.7, 0.55)], 0.08, shade=-0.72)),
        Oval(-0.88, 0, 1.2, 0.86, gloss=0.6, outline=0.07),
        Oval(0.1, 0, 0.82, 0.42, gloss=0.3, outline=0.07, shade=-0.15),
        Oval(0.82, 0, 0.66, 0.6, gloss=0.5, outline=0.07),
        Oval(0.95, 0.21, 0.17, 0.13, CHITIN),
        Oval(0.95, -0.21, 0.17, 0.13, CHITIN),
        *crumb(1.55, 0, 0.52, shade=0.25, when="carrying"),
    ],
    size=1.15,
    tint_by="colony",
    tints=TINTS,
    shadow=0.12,
    key="Ant",
)

BEETLE = Sprite(
    [
        *six_legs(0.1, CHITIN, shade=0),
        *both(Line([(0.9, 0.15), (1.2, 0.3), (1.42, 0.22), (1.52, 0.07)], 0.1, "#6b2d16")),
        Oval(0.85, 0, 0.5, 0.56, CHITIN, gloss=0.5),
        Oval(0.95, 0.2, 0.13, 0.11, "#ffb000", bulge=0),
        Oval(0.95, -0.2, 0.13, 0.11, "#ffb000", bulge=0),
        Oval(-0.3, 0, 1.6, 1.3, SHELL, bulge=1.6, gloss=0.75, outline=0.04),
        Line([(0.4, 0), (-1.08, 0)], 0.04, CHITIN),
        *both(Line([(0.25, 0.3), (-0.3, 0.36), (-0.88, 0.2)], 0.07, "#ffe14d")),
        *both(Line([(0.15, 0.48), (-0.3, 0.54), (-0.7, 0.43)], 0.05, "#ffe14da0")),
        Oval(0.48, 0, 0.56, 0.98, SHELL, shade=-0.25, bulge=1.4, gloss=0.6, outline=0.04),
    ],
    size=1.2,
    smallest=6,
)

PREY = Sprite(
    [
        *six_legs(0.11, APHID, shade=-0.6),
        *both(Line([(0.9, 0.1), (1.35, 0.35), (1.45, 0.75)], 0.07, APHID, shade=-0.6)),
        Oval(0.75, 0, 0.6, 0.62, APHID, outline=0.08),
        Oval(-0.2, 0, 1.75, 1.35, APHID, gloss=0.5, outline=0.08),
        *[Oval(x, 0, 0.13, 0.8, "#5c8f2a90", bulge=0) for x in (-0.6, -0.25, 0.1)],
        Oval(0.88, 0.2, 0.16, 0.16, CHITIN),
        Oval(0.88, -0.2, 0.16, 0.16, CHITIN),
    ],
    size=1.3,
    key="Prey of ants",
)

BUG = Sprite(  # for a student's own kinds, in a colour that no colony has
    [
        *six_legs(0.11, CHITIN, shade=0),
        *both(Line([(0.9, 0.1), (1.3, 0.25), (1.45, 0.55)], 0.07, CHITIN)),
        Oval(0.75, 0, 0.7, 0.85, CHITIN, gloss=0.5),
        Oval(-0.15, 0, 1.8, 1.6, "#ff5fb0", bulge=1.4, gloss=0.7, outline=0.07),
        Line([(0.7, 0), (-1.02, 0)], 0.06, CHITIN),
        *[Oval(x, y, 0.32, 0.32, CHITIN, bulge=0) for x in (-0.5, 0.15) for y in (-0.38, 0.38)],
    ],
    size=1.3,
    smallest=3,
)

CARCASS = Sprite(  # on its back, with its legs drawn in
    [
        Oval(0.8, 0.08, 0.5, 0.55, BONE, shade=-0.45, outline=0.05),
        Oval(-0.15, 0, 1.8, 1.3, BONE, shade=-0.55, outline=0.05),
        Oval(-0.15, 0, 1.5, 0.95, BONE),
        *[Line([(x, 0.33), (x, -0.33)], 0.04, BONE, shade=-0.4) for x in (-0.65, -0.45, -0.25)],
        *both(Line([(0.4, 0.15), (0.7, 0.62), (0.88, 0.42)], 0.09, CHITIN)),
        *both(Line([(0.2, 0.15), (0.25, 0.82), (0.0, 0.6)], 0.09, CHITIN)),
        *both(Line([(0.0, 0.15), (-0.45, 0.8), (-0.62, 0.5)], 0.09, CHITIN)),
    ],
    size=1.15,
    key="Dead beetle or prey",
)

LEAF_EDGE = [
    (1.45 * math.cos(t), 0.98 * math.sin(t) ** 2) for t in (n * math.pi / 20 for n in range(21))
]

FOOD = Sprite(  # crumbs heaped on a leaf
    [
        Line(moved([(-1.3, 0), (-1.7, -0.1)], 0, 0, 25), 0.08, LEAF, shade=-0.5),
        Polygon(moved(LEAF_EDGE + mirrored(LEAF_EDGE), 0, 0, 25), LEAF, outline=0.03),
        Polygon(moved(LEAF_EDGE, 0, 0, 25), LEAF, shade=0.18),
        Oval(0.05, -0.06, 1.6, 1.5, "#14280a90", blur=0.25),
        *[
            shape
            for n, (x, y) in enumerate(scattered(22, 0.72))
            for shape in crumb(x, y, 0.2, angle=67 * n, shade=(n - 12) / 70)
        ],
    ],
    size=1.2,
    turns=False,
    shadow=0.07,
    smallest=4,
)

FLAG = [(0.39, 1.85), (0.85, 1.78), (1.5, 1.45), (0.85, 1.3), (0.39, 1.12)]

HILL = Sprite(
    [
        Oval(0.12, -0.12, 2.4, 2.4, "#3a220f60", blur=0.5),
        Oval(0, 0, 2.2, 2.2, EARTH, bulge=0.9, blur=0.3),
        Oval(0, 0, 1.5, 1.5, EARTH, bulge=1.1, blur=0.25, shade=0.08),
        *grains(300, 1.18),
        Oval(0, 0, 0.9, 0.9, EARTH, bulge=-1.4, shade=-0.2, blur=0.08),
        Oval(0, 0, 0.5, 0.5, "#170d06", blur=0.12),
        Line([(0.35, 0.55), (0.35, 1.85)], 0.06, "#3a2412"),
        Polygon(FLAG, outline=0.03),
        Polygon([*FLAG[:3], (0.39, 1.5)], shade=0.2),
    ],
    size=1.15,
    tint_by="colony",
    tints=TINTS,
    turns=False,
    shadow=0,
    smallest=12,
    key="Ant hill",
)


def alarm_key(world: World) -> str:
    """Without beetles nobody raises the alarm, so the key leaves it out."""
    return "Alarm scent" if Beetle in world.kinds and world.count(Beetle) else ""


LOOKS: Looks = Looks(
    ground=SAND,
    ripples=1,
    walls_key="Rock or wall",
    glows=[
        Glow("trail", colours=STREETS, faint=0.01, full=5, shine=0.5, key="Street of scent"),
        Glow("alarm", colours=[ALARM], faint=0.05, full=4, opacity=0.55, shine=0, key=alarm_key),
    ],
    sprites={
        Hill: HILL,
        Food: FOOD,
        Carcass: CARCASS,
        Prey: PREY,
        Ant: ANT,
        Beetle: BEETLE,
        Agent: BUG,
    },
)


def ant_names(world: Any) -> dict[Any, str]:
    names = {colony: f"{COLONIES[colony]} ant" for colony in range(world.colonies)}
    states = {"carrying": "With a crumb", "account": "Owns food (gold)"}
    return {**names, **states} if world.colonies > 1 else {0: "Ant"}


def with_economy(enlarged: float = 1) -> Looks:
    """An ant that owns food wears a coin. On a large map, true sizes would be only specks."""
    coin = Oval(-0.88, 0, 0.8, 0.66, GOLD, bulge=0.3, when="account")
    sprites = {**LOOKS.sprites, Ant: replace(ANT, shapes=[*ANT.shapes, coin], key=ant_names)}
    sprites |= {kind: replace(sprites[kind], smallest=6) for kind in (Prey, Carcass)}
    return replace(
        LOOKS,
        sprites={kind: replace(one, size=enlarged * one.size) for kind, one in sprites.items()},
    )
