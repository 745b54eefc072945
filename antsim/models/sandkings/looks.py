"""The art of the terrarium. Every creature faces east, and one unit is its radius."""

import math
from dataclasses import replace

from antsim import PALETTE, Agent, Line, Looks, Oval, Polygon, Sprite
from antsim.modelling import Point, Shape, both, star
from antsim.models.sandkings.agents import Enemy, Formation, Gravestone, Maw, Mobile
from antsim.models.sandkings.fighting import Alliance
from antsim.models.sandkings.food import Morsel

COLOURS = PALETTE[:4]  # blue, red, white and black
LINES: list[str] = [*COLOURS[:2], "#a9a9a2", COLOURS[3]]  # white would not show in a chart
DARK, BONE, GOLD, STEEL = "#241c1a", "#fff6e0", "#ffd21f", "#e3ecf5"
FLASH_TICKS = 10


class Rock(Agent):
    """Scenery. As in the paper, it hinders nobody."""

    speed = sight = 0


class Flash(Agent):
    """Shows for a moment where lightning has struck."""

    speed = sight = 0

    def update(self) -> None:
        if self.age >= FLASH_TICKS:
            self.die()


def only(when: str, shapes: list[Shape]) -> list[Shape]:
    return [replace(shape, when=when) for shape in shapes]


def icon(when: str, x: float, y: float, shapes: list[Shape]) -> list[Shape]:
    """Shapes round (0, 0), moved beside their agent."""
    return [
        replace(shape, x=shape.x + x, y=shape.y + y)
        if isinstance(shape, Oval)
        else replace(shape, points=[(a + x, b + y) for a, b in shape.points])
        for shape in only(when, shapes)
    ]


def ring(count: int, radius: float, start: float = 0) -> list[Point]:
    angles = [start + 2 * math.pi * n / count for n in range(count)]
    return [(radius * math.cos(angle), radius * math.sin(angle)) for angle in angles]


# Icons

SHIELD: list[Shape] = [
    Polygon(
        [(0, 0.5), (0.42, 0.36), (0.38, -0.15), (0, -0.55), (-0.38, -0.15), (-0.42, 0.36)],
        STEEL,
        outline=0.06,
    ),
    Polygon([(0, 0.38), (0.31, 0.28), (0.28, -0.11), (0, -0.4)]),
    Polygon([(0, 0.38), (-0.31, 0.28), (-0.28, -0.11), (0, -0.4)], GOLD),
]
HANDSHAKE: list[Shape] = [
    Oval(0, 0, 1.15, 1.15, "#1f9d55", bulge=0, outline=0.06),
    Line([(0.36, 0.1), (0.02, -0.1)], 0.25, "#e0a070", outline=0.03),
    Line([(-0.36, 0.1), (-0.04, -0.04)], 0.25, "#ffe0bd", outline=0.03),
    *(
        Line([(x, 0.04 + x), (x + 0.17, x - 0.15)], 0.07, "#ffe0bd", outline=0.02)
        for x in (-0.16, -0.08, 0)
    ),
    Line([(0.14, 0.15), (-0.08, 0.15)], 0.09, "#e0a070", outline=0.025),
    *(Line([(0.36 * s, 0.27), (0.46 * s, 0)], 0.12, "white", outline=0.02) for s in (-1, 1)),
]
WARNING: list[Shape] = [
    Polygon([(0, 0.52), (0.55, -0.42), (-0.55, -0.42)], GOLD, outline=0.06),
    Line([(0, 0.2), (0, -0.1)], 0.11, DARK),
    Oval(0, -0.28, 0.13, 0.13, DARK, bulge=0),
]
SWORD: list[Shape] = [
    Polygon(
        [(-0.3, 0.14), (0.9, 0.14), (1.25, 0), (0.9, -0.14), (-0.3, -0.14)], STEEL, outline=0.07
    ),
    Line([(-0.35, 0), (-0.75, 0)], 0.18, "#7a4b22", outline=0.04),
    Line([(-0.3, 0.33), (-0.3, -0.33)], 0.15, GOLD, outline=0.05),
]

# The tribes

MAW = Sprite(
    [
        Oval(0, 0, 3, 3, "#a5854f", bulge=-0.8, blur=0.5),
        *(Oval(x, y, 0.62, 0.62, shade=-0.15, gloss=0.4, outline=0.04) for x, y in ring(10, 0.88)),
        Oval(0, 0, 1.8, 1.8, gloss=0.5, outline=0.04),
        Oval(0, 0, 1.15, 1.15, "#c8506a", bulge=0, outline=0.03),
        Polygon(star(10, 0.5, 0.52), BONE),
        Polygon(star(10, 0.2, 0.52), "#3a0d18"),
        *icon("_shielded", -1.45, 1.3, SHIELD),
        *icon("allied", 1.45, 1.3, HANDSHAKE),
        *icon("starving", 1.45, -1.3, WARNING),
    ],
    size=1.45,
    tint_by="tribe",
    turns=False,
    shadow=0.06,
    key={
        (): "Maw: a tribe's queen",
        "_shielded": "Maw in danger",
        "allied": "Maw with an ally",
        "starving": "Starving Maw",
    },
)
GRAVESTONE = Sprite(
    [
        Oval(0, -0.85, 2.2, 0.7, "#8f7446"),
        Oval(0, 0.45, 1.4, 1.3, "#a7a9ad", bulge=0, outline=0.06),
        Polygon([(-0.7, 0.45), (-0.7, -0.9), (0.7, -0.9), (0.7, 0.45)], "#a7a9ad", outline=0.06),
        Oval(0, 0.45, 1.38, 1.28, "#a7a9ad", bulge=0),
        Line([(0, 0.75), (0, -0.2)], 0.15, "#4a4c52"),
        Line([(-0.3, 0.45), (0.3, 0.45)], 0.15, "#4a4c52"),
        Line([(-0.45, -0.6), (0.45, -0.6)], 0.24, outline=0.03),
    ],
    size=1.45,
    tint_by="tribe",
    turns=False,
    key="Dead Maw",
)
MOBILE = Sprite(
    [
        *(
            Line(
                [(x, 0), (1.9 * x, 0.6 * side), (2.6 * x, 0.85 * side)],
                0.12,
                DARK,
                swing=swing * side,
            )
            for x, swing in ((0.25, 18), (0, -18), (-0.25, 18))
            for side in (-1, 1)
        ),
        *both(Line([(0.7, 0.18), (1.05, 0.3), (1.25, 0.08)], 0.13, DARK)),
        Oval(-0.5, 0, 1.15, 0.9, gloss=0.6, outline=0.07),
        Oval(0.1, 0, 0.65, 0.68, gloss=0.6, outline=0.07),
        Oval(0.58, 0, 0.62, 0.66, gloss=0.6, outline=0.07),
        *icon("fighting", 0.55, -0.95, SWORD),
    ],
    size=1.3,
    tint_by="tribe",
    shadow=0.1,
    key={(): "Mobile: a worker", "fighting": "Fighting mobile"},
)
FORMATION = Sprite(
    [
        Oval(0, 0, 5, 5, "#ffffff30", bulge=0, blur=0.3),
        Line([*ring(28, 2.5), (2.5, 0)], 0.2, outline=0.03),
    ],
    size=2,
    tint_by="tribe",
    turns=False,
    shadow=0,
    key={0: "A team: it gathers at its Maw, then sets out"},
)
ALLIANCE = Sprite(  # cross hairs on the common target
    only(
        "sealed",
        [
            Line([*ring(24, 1), (1, 0)], 0.07, "#1f9d55"),
            *(
                Line([(0.8 * x, 0.8 * y), (1.25 * x, 1.25 * y)], 0.07, "#1f9d55")
                for x, y in ring(4, 1)
            ),
        ],
    ),
    size=5,
    key={"sealed": "Target of allies"},
    turns=False,
    shadow=0,
)

# Enemies


def legs(reach: float, colour: str) -> list[Shape]:
    pairs = [
        both(
            Line([(0.15, 0), (0.15 + x, 0.6 * reach), (0.15 + 2 * x, reach - abs(x))], 0.11, colour)
        )
        for x in (0.45, 0.17, -0.17, -0.5)
    ]
    return [leg for pair in pairs for leg in pair]


SPIDER = [
    *legs(1.4, "#2c1740"),
    Oval(-0.45, 0, 1.15, 1, "#5b2a86", gloss=0.5, outline=0.05),
    Polygon([(-0.15, 0), (-0.45, 0.2), (-0.8, 0), (-0.45, -0.2)], GOLD),
    Oval(0.3, 0, 0.65, 0.6, "#5b2a86", gloss=0.5, outline=0.05),
    *both(Oval(0.5, 0.12, 0.14, 0.14, "#ff5a4a")),
]
TAIL = [(-0.6, 0), (-0.87, 0.05), (-1.1, 0.2), (-1.2, 0.45), (-1.1, 0.7), (-0.85, 0.8)]
SCORPION = [
    *legs(0.95, "#5a2a08"),
    *both(Line([(0.45, 0.1), (0.65, 0.55), (0.95, 0.5)], 0.15, "#b85c10", outline=0.04)),
    *both(Line([(1.35, 0.6), (1, 0.5), (1.3, 0.3)], 0.17, "#e07b18", outline=0.04)),
    Polygon([(-0.8, 0.92), (-0.35, 0.68), (-0.8, 0.68)], DARK),
    *(Oval(x, y, 0.35, 0.35, "#e07b18", gloss=0.4, outline=0.04) for x, y in TAIL),
    *(Oval(x, 0, 0.5, 0.62, "#b85c10", gloss=0.4, outline=0.04) for x in (-0.35, -0.1, 0.12, 0.38)),
]
COILS = [(0.9 - n / 10, 0.42 * math.sin(n / 2.6) * min(1, n / 4)) for n in range(25)]
SNAKE: list[Shape] = [
    *both(Line([(1.2, 0), (1.45, 0), (1.6, 0.09)], 0.04, "#e5301d")),
    Line(COILS[16:], 0.14, "#2f8f3c", outline=0.04),
    Line(COILS[:20], 0.28, "#2f8f3c", outline=0.04),
    *(Oval(x, y, 0.13, 0.13, GOLD, bulge=0) for x, y in COILS[3:20:2]),
    Oval(1, 0, 0.58, 0.44, "#2f8f3c", gloss=0.4, outline=0.04),
    *both(Oval(1.1, 0.11, 0.1, 0.08, GOLD, bulge=0)),
]
ENEMY = Sprite(
    [*only("_spider", SPIDER), *only("_scorpion", SCORPION), *only("_snake", SNAKE)],
    size=1.8,
    key={f"_{name}": f"Enemy: {name}" for name in ("spider", "scorpion", "snake")},
    shadow=0.08,
)

# Food

BERRIES = [(-0.55, 0.5), (0, 0.55), (0.55, 0.5), (-0.3, 0), (0.3, 0), (0, -0.55)]
FOODS: dict[str, list[Shape]] = {
    "_cabbage": [
        *(Oval(x, y, 0.85, 0.85, "#4c9f38", outline=0.05) for x, y in ring(5, 0.42)),
        Oval(0, 0, 0.95, 0.95, "#b5e27a", outline=0.04),
        Line([(-0.2, -0.35), (0.05, 0), (0, 0.38)], 0.07, "#4c9f38"),
    ],
    "_grape": [
        Oval(0.3, 1, 0.8, 0.4, "#4c9f38", angle=20, outline=0.05),
        *(Oval(x, y, 0.7, 0.7, "#9440b8", gloss=0.8, outline=0.05) for x, y in BERRIES),
    ],
    "_doughnut": [
        Oval(0, 0, 2.3, 2.3, "#d99a4e", outline=0.06),
        Oval(0, 0, 1.9, 1.9, "#ff7eb6", gloss=0.5),
        *(Oval(x, y, 0.24, 0.1, "white", angle=200 * x, bulge=0) for x, y in ring(8, 0.65)),
        Oval(0, 0, 0.65, 0.65, "#cdb27f", bulge=0, outline=0.06),
    ],
    "_pizza": [
        Oval(0, 0, 3, 3, "#d08a3c", bulge=0.3, outline=0.06),
        Oval(0, 0, 2.45, 2.45, "#ffd75e", bulge=0, outline=0.03),
        *(Oval(x, y, 0.46, 0.46, "#c9301c", bulge=0) for x, y in ring(6, 0.78, start=0.52)),
        *(Line([(x, y), (-x, -y)], 0.04, "#a8681f") for x, y in ring(6, 1.2)[:3]),
    ],
    "_meat": [
        Line([(0, 0), (0.5, -0.4)], 0.2, BONE, outline=0.05),
        Oval(-0.12, 0.1, 0.8, 0.58, "#a8502a", angle=-40, outline=0.05),
    ],
    "_steak": [
        Oval(0, 0, 1.5, 1.1, BONE, angle=20, bulge=0, outline=0.05),
        Oval(0, 0, 1.25, 0.85, "#c9283c", angle=20, bulge=0.4),
        Oval(0.22, 0.1, 0.26, 0.26, BONE, bulge=0),
    ],
}
MORSEL = Sprite(
    [shape for when, shapes in FOODS.items() for shape in only(when, shapes)],
    size=1.6,
    turns=False,
    key={when: f"Food: {when[1:]}" for when in FOODS},
)

CRAG = [(1, 0.1), (0.6, 0.7), (-0.2, 0.85), (-0.9, 0.45), (-1, -0.3), (-0.3, -0.75), (0.65, -0.6)]
ROCK = Sprite(
    [Polygon(CRAG, shade=-0.1), Polygon([(0.75 * x - 0.05, 0.75 * y + 0.05) for x, y in CRAG])],
    tint_by="id",
    tints=["#b3aa9a", "#a8a296", "#bbb09a"],
    shadow=0.05,
    key={0: "Stone: they walk over it"},
)

BOLT = [(0, 0), (1.1, 1.5), (0.55, 1.5), (1.3, 3), (0.2, 3), (-0.35, 1.1), (0.25, 1.1)]
FLASH = Sprite(
    [
        Oval(0, 0, 3, 3, "#fffbe0d0", bulge=0, blur=1),
        Polygon(star(9, 0.45, 1), "white"),
        Polygon(BOLT, GOLD, outline=0.05),
    ],
    turns=False,
    shadow=0,
    key="Lightning",
)

LOOKS: Looks = Looks(
    ground="#dcc28e",
    grain=0.7,
    ripples=0.6,
    sprites={
        Rock: ROCK,
        Formation: FORMATION,
        Alliance: ALLIANCE,
        Maw: MAW,
        Morsel: MORSEL,
        Gravestone: GRAVESTONE,
        Enemy: ENEMY,
        Mobile: MOBILE,
        Flash: FLASH,
    },
)
