"""The art of the forest. Every creature faces east, and one unit is its radius."""

import math
from dataclasses import replace
from typing import Any

from antsim import Glow, Light, Line, Looks, Oval, Polygon, Sprite
from antsim.modelling import Shape, both, star
from antsim.models.hunting.kinds import HUNGER, Bullet, Fern, Hare, Hunter, Wolf

EARTH = "#5b4a2f"
GRASS = "#47823a"
FUR = "#f6efe0"
PINK = "#e9a0a0"
DARK = "#1d1722"
SATED = "#8793a3"
PECKISH = "#e8a33d"
HUNGRY = "#e5301d"
COAT = "#1e63c9"
HAT = "#ffd23c"
COLOURS = ["#3f8f4a", HUNGRY]  # of hares and wolves in charts
RING = star(12, 1.3, 1.3)
NOTICE = 4  # ticks for which a wolf shows that it is about to turn hungry


def hunger(world: Any) -> Any:
    """For each wolf: 0 if sated, 1 if about to turn hungry, 2 if hungry."""
    peckish = world.column(Wolf, "energy") <= world.wolf_energy * HUNGER + NOTICE
    return peckish * ~world.column(Wolf, "hungry") + 2 * world.column(Wolf, "hungry")


HARE = Sprite(
    [
        *both(Oval(-0.45, 0.42, 0.75, 0.26, angle=12, shade=-0.15, outline=0.05)),
        Oval(-0.92, 0, 0.42, 0.42, "white", outline=0.05),
        Oval(-0.2, 0, 1.35, 0.95, outline=0.06),
        *both(Line([(0.9, 0), (1.25, 0.3)], 0.12, "#a6f04a", when="hungry")),  # a mouthful
        Oval(0.6, 0, 0.78, 0.6, outline=0.06),
        *both(Oval(0.08, 0.33, 0.95, 0.3, angle=-27, outline=0.06)),
        *both(Oval(0.05, 0.35, 0.62, 0.13, PINK, angle=-27, bulge=0)),
        *both(Oval(0.72, 0.17, 0.14, 0.13, DARK)),
        Oval(0.97, 0, 0.13, 0.16, PINK),
    ],
    size=1.05,
    tint_by="hungry",
    tints=[FUR, "#e6cfa0"],
    shadow=0.08,
    key={0: "Hare"},
)

WOLF = Sprite(
    [
        # Red on green alone would be lost on colour-blind players.
        Oval(0, 0, 2.7, 1.35, "#ffd23cb0", bulge=0, blur=0.5, when="hungry"),
        *both(Line([(0.25, 0.2), (0.55, 0.45)], 0.17, shade=-0.5, swing=25)),
        *both(Line([(-0.5, 0.2), (-0.8, 0.45)], 0.18, shade=-0.5, swing=-25)),
        Oval(-1.05, 0.05, 0.85, 0.3, angle=-10, shade=-0.2, outline=0.05),
        Oval(-1.33, 0.1, 0.28, 0.18, "white", angle=-10),
        Oval(-0.15, 0, 1.5, 0.66, outline=0.05),
        Oval(0.25, 0, 0.75, 0.8, shade=0.08, outline=0.04),
        Oval(-0.2, 0, 1.1, 0.26, shade=-0.4, bulge=0, blur=0.15),
        Polygon([(0.9, 0), (1.75, 0.5), (1.55, 0), (1.75, -0.5)], "white", when="growling"),
        *both(Polygon([(0.75, 0.2), (0.42, 0.55), (0.42, 0.12)], shade=-0.45, outline=0.04)),
        Oval(1.08, 0, 0.55, 0.27, shade=0.45, outline=0.04),
        Oval(0.75, 0, 0.6, 0.56, shade=0.12, outline=0.04),
        Oval(1.33, 0, 0.15, 0.17, DARK),
        *both(Oval(0.88, 0.15, 0.13, 0.1, DARK, bulge=0)),
        *both(Oval(0.88, 0.15, 0.2, 0.14, "#fff36b", bulge=0, angle=-25, when="hungry")),
        Line([*RING, RING[0]], 0.14, "white", outline=0.05, when="in_crosshairs"),
    ],
    size=1.25,
    tint_by=hunger,
    tints=[SATED, PECKISH, HUNGRY],
    key={
        0: "Sated wolf: cannot be shot",
        1: "Hungry soon",
        (2, "hungry"): "Hungry wolf",
        (2, "hungry", "in_crosshairs"): "In range: shoot!",
        (2, "hungry", "growling"): "Growling: step away!",
    },
)

HUNTER = Sprite(
    [
        Polygon(star(9, 1.05, 1.6), "#ff2a2ad0", when="hurt"),
        *both(Line([(0, 0.25), (0.45, 0.25)], 0.26, DARK, swing=20)),
        Oval(-0.45, 0, 0.6, 0.9, "#7a4b22", outline=0.05),
        Oval(-0.05, 0, 0.8, 1.6, COAT, outline=0.06),
        Line([(0, 0.62), (0.55, 0.5), (0.95, -0.05)], 0.27, COAT, outline=0.05),
        Line([(0, -0.62), (0.35, -0.55), (0.55, -0.2)], 0.27, COAT, outline=0.05),
        Line([(0.8, -0.13), (1.75, 0)], 0.12, "#c9d1d9", outline=0.05),
        Line([(0.1, -0.24), (1.05, -0.1)], 0.2, "#8a4f1d", outline=0.04),
        Oval(0, 0, 1, 0.95, HAT, bulge=0.4, shade=-0.12, outline=0.05),
        Oval(0, 0, 0.64, 0.58, HAT, outline=0.05),
        Oval(-0.3, 0.3, 0.55, 0.15, HUNGRY, angle=-35),
    ],
    size=1.3,
    smallest=6,
    light=Light("sight", "#fff2b010", blur=0.06),
    key="Hunter",
)

BULLET = Sprite(
    [
        Polygon([(2.2, 0.2), (0.9, 0), (2.2, -0.2)], "#ffd860d0", when="cells_left"),
        Oval(2.25, 0, 0.6, 0.36, "#fff7d0", outline=0.04, when="cells_left"),
        Polygon(star(8, 0.5, 1.15), "#ff9a1f", outline=0.04, when="struck"),
        Polygon(star(8, 0.3, 0.7), "#fff7d0", when="struck"),
    ],
    shadow=0,
    luminous=True,
    key="",
)


def frond(angle: float, length: float) -> list[Shape]:
    """A stalk with pairs of leaves that shrink towards its tip."""
    x, y = length * math.cos(math.radians(angle)), length * math.sin(math.radians(angle))
    return [
        Oval(x * n / 6, y * n / 6, 0.62 - 0.08 * n, 0.13, angle=angle + 90, shade=n / 25 - 0.1)
        for n in range(2, 7)
    ] + [Line([(0, 0), (1.1 * x, 1.1 * y)], 0.04, shade=-0.4)]


FERN = Sprite(
    [shape for n in range(6) for shape in frond(61 * n, 0.8 + 0.1 * (n % 3))],
    size=1.1,
    tint_by="id",
    tints=["#2c6a35", "#3b7a2c", "#24603f"],
    shadow=0.08,
    key={0: "Fern: no obstacle"},
)

GAME = Looks(
    ground=EARTH,
    grain=0.7,
    darkness=0.42,
    night="#0a1424",
    glows=[Glow("grass", colours=[GRASS], faint=0.03, full=1, opacity=0.9, shine=0)],
    sprites={Fern: FERN, Hare: HARE, Wolf: WOLF, Hunter: HUNTER, Bullet: BULLET},
)

# Among thousands of hares, dark rims are only noise, and a wolf of true size is lost.
PALE_HARE = replace(HARE, shapes=[replace(one, outline=0) for one in HARE.shapes], shadow=0)
BIG_WOLF = replace(
    WOLF, size=1.8, key={0: "Sated wolf", 1: "Hungry soon", (2, "hungry"): "Hungry wolf"}
)
LARGE_FOREST = replace(GAME, darkness=0, sprites={**GAME.sprites, Hare: PALE_HARE, Wolf: BIG_WOLF})
