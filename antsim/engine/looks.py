"""How a world looks, as plain data. The view paints whatever is declared here.

    looks = Looks(
        ground="darkseagreen",
        glows=[Glow("grass", colours=["green"], full=1, shine=0)],
        sprites={
            Sheep: Sprite([Oval(0, 0, 2, 1.4, "white"), Oval(1, 0, 0.8, 0.6, "black")]),
            Wolf: Sprite([Polygon([(1, 0), (-1, 0.6), (-1, -0.6)], "dimgrey")]),
        },
    )

A sprite is drawn facing east, with the agent at (0, 0) and the agent's radius as the unit.
A colour is a web colour: "tomato", "#ff6347", or "#ff634780" to let half of the ground through.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any

from antsim.support.validation import check_number

Point = tuple[float, float]
Span = tuple[float, float]  # the lowest and the highest value
Names = str | Mapping[Any, str]  # what the key calls a thing, or each of its looks
Colours = Sequence[str] | Mapping[Any, str]  # those of a scale, or one for each value

TINT = "tint"
"""In place of a colour: the agent's own colour, which `Sprite.colour_by` or `tint_by` chooses."""

PALETTE = ("#1259c3", "#d1380a", "#f7f7f2", "#23202b", "#ffe119", "#4cc9ff", "#742060", "#0b8f7d")
"""Eight colours that stay apart from each other, and from sand, for colour-blind viewers too."""


@dataclass(frozen=True)
class Shape:
    """What all shapes have in common."""

    _: KW_ONLY
    shade: float = 0  # from -1 (black) through 0 (the colour itself) to 1 (white)
    outline: float = 0  # the width of a dark rim
    when: str | None = None  # drawn only while this attribute of the agent is true


@dataclass(frozen=True)
class Oval(Shape):
    """An ellipse around (x, y), lit like a dome unless `bulge` is 0. Below 0 it is a hollow."""

    x: float
    y: float
    length: float
    width: float
    colour: str = TINT
    _: KW_ONLY
    angle: float = 0
    bulge: float = 1
    gloss: float = 0  # from 0 (matt) to 1 (polished)
    blur: float = 0  # the width over which its edge fades out

    def __post_init__(self) -> None:
        if not (self.length > 0 and self.width > 0):
            raise ValueError(f"An Oval needs a size above 0, not {self.length} by {self.width}.")


@dataclass(frozen=True)
class Line(Shape):
    """A stroke through the points. A leg swings about its first point as the agent walks."""

    points: Sequence[Point]
    width: float = 0.1
    colour: str = TINT
    _: KW_ONLY
    swing: float = 0  # degrees; legs with opposite signs take turns

    def __post_init__(self) -> None:
        if len(self.points) < 2:
            raise ValueError(f"A Line needs at least 2 points, not {self.points}.")


@dataclass(frozen=True)
class Polygon(Shape):
    """A flat, filled shape with these corners."""

    points: Sequence[Point]
    colour: str = TINT

    def __post_init__(self) -> None:
        if len(self.points) < 3:
            raise ValueError(f"A Polygon needs at least 3 points, not {self.points}.")


@dataclass(frozen=True)
class Light:
    """Lifts `Looks.darkness` round an agent: in a circle, or in a square in a world of cells."""

    reach: float | str = "sight"  # in the world's units, or the attribute that holds it
    colour: str = "#ffe9a818"  # laid over what it lights, so keep it faint
    _: KW_ONLY
    blur: float = 0.2  # the share of its reach over which it fades out

    def __post_init__(self) -> None:
        if not (isinstance(self.reach, str) or self.reach > 0):
            raise ValueError(f"A Light needs a reach above 0, not {self.reach}.")
        if not 0 <= self.blur <= 1:
            raise ValueError(f"A Light needs a blur from 0 to 1, not {self.blur}.")


BEAD = (
    Polygon([(1.45, 0), (0.45, 0.62), (0.45, -0.62)], shade=-0.3, outline=0.08),
    Oval(0, 0, 1.8, 1.8, gloss=0.5, outline=0.08),
)
"""The shapes of a sprite that names none: a ball, with a nose that shows its heading."""


@dataclass(frozen=True)
class Sprite:
    """The picture of one kind of agent: shapes from the bottom up, scaled by the agent's radius.

    `colour_by` colours it by a number, text or boolean. `tint_by` picks one of the `tints` by an
    int attribute, or by a function of the world, which gives one whole number for each agent,
    in the order of `world.column`.

    `key` is its name in the key, or "" to leave it out. A dict names each look: by the value of
    `colour_by`, by the number of a tint, by a shape's `when`, or by a tuple of those. A function
    of the world may give the name or the dict.
    """

    shapes: Sequence[Oval | Line | Polygon] = BEAD
    _: KW_ONLY
    colour: str | None = None  # one for all agents
    colour_by: str | None = None  # an attribute or property
    colours: Colours = ()
    range: Span | None = None  # the ends of the scale; by default they grow with the values
    tile: bool | None = None  # whether it fills its cell; by default where that hides no field
    size: float = 1  # draws it this many times larger than its radius
    tint_by: str | Callable[[Any], Any] | None = None  # an int attribute that picks a tint
    tints: Sequence[str] = PALETTE
    turns: bool = True  # with the agent's heading
    shadow: float = 0.15  # how far its shadow falls; 0 for none
    smallest: float = 2  # its least radius in pixels from afar, as long as there is room
    light: Light | None = None  # what it lights up round itself
    luminous: bool = False  # whether it shows in the dark too
    key: Names | Callable[[Any], Names] | None = None  # by default the name of its kind

    def __post_init__(self) -> None:
        if isinstance(self.shapes, Shape) or not all(isinstance(s, Shape) for s in self.shapes):
            raise TypeError("A Sprite takes a list of shapes: write Sprite([Oval(...)]).")
        if not self.size > 0:
            raise ValueError(f"A Sprite needs a size above 0, not {self.size}.")
        if isinstance(self.tints, str) or not self.tints:
            raise ValueError(f'`tints` is a list of colours like ["red"], not {self.tints!r}.')
        if not isinstance(self.light, Light | None):
            raise TypeError(f"Write `light=Light(5)` or the like, not {self.light!r}.")
        if sum(one is not None for one in (self.colour, self.colour_by, self.tint_by)) > 1:
            raise TypeError("A Sprite takes only one of `colour`, `colour_by` and `tint_by`.")
        if self.colour_by and self.tints is not PALETTE:
            raise TypeError("`colour_by` goes with `colours`, and `tint_by` with `tints`.")
        check_scale(self.colour_by, self.colours, self.range)
        has_tint = self.tile or any(shape.colour == TINT for shape in self.shapes)
        if (self.colour or self.colour_by) and not has_tint:
            raise ValueError(
                "Each shape of this Sprite has its own colour, so there is none left to colour. "
                "Leave out the colour of one, as in Oval(0, 0, 2, 2)."
            )


@dataclass(frozen=True)
class Glow:
    """A field shown on the ground, with one colour for each of its layers.

    Negative values glow in the opposite colour.
    """

    field: str
    _: KW_ONLY
    colours: Sequence[str] = PALETTE
    faint: float = 0.01  # less than this is invisible
    full: float = 5  # more than this looks no stronger
    opacity: float = 0.85
    shine: float = 0.6  # how white it turns where it is strongest
    key: Names | Callable[[Any], Names] | None = None  # as for a Sprite; a dict names each layer

    def __post_init__(self) -> None:
        if isinstance(self.colours, str) or not self.colours:
            raise ValueError(f'`colours` is a list of colours like ["red"], not {self.colours!r}.')
        if not 0 <= self.faint < self.full:
            raise ValueError(f"A Glow needs 0 <= faint < full, not {self.faint} and {self.full}.")


@dataclass(frozen=True, kw_only=True)
class Looks:
    """Everything the painter needs to know about a world.

    Sprites are painted in the order given, and a kind's sprite serves its subclasses too. Kinds
    that are left out get a plain one, on top. `Sprite([])` hides a kind.
    """

    ground: str = "#c9ab78"
    grain: float = 1  # how rough the ground is; 0 for a flat colour
    ripples: float = 0  # 1 for wind-blown sand
    tiles: float = 0  # the side of a floor tile; 0 for none
    walls: str = "#8a8580"
    walls_key: str = "Wall"  # what the key calls them, or "" to leave them out
    darkness: float | str = 0  # up to 1, which hides all that is unlit; or a parameter's name
    night: str = "#080b18"  # the colour of the darkness
    links: str = "#3a3632"  # the colour of a network's links
    colour_by: str | None = None  # a field that colours the ground, cell by cell
    colours: Colours = ()
    range: Span | None = None
    glows: Sequence[Glow] = ()
    sprites: Mapping[type, Sprite] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if isinstance(self.glows, Glow) or not all(isinstance(glow, Glow) for glow in self.glows):
            raise TypeError(f'`glows` is a list like [Glow("grass")], not {self.glows!r}.')
        if not (isinstance(self.darkness, str) or 0 <= self.darkness <= 1):
            raise ValueError(f"`darkness` goes from 0 to 1, so it cannot be {self.darkness}.")
        check_scale(self.colour_by, self.colours, self.range)
        if not self.tiles >= 0:
            raise ValueError(f"`tiles` is the side of a tile, so it cannot be {self.tiles}.")
        for kind, sprite in self.sprites.items():
            if not (isinstance(kind, type) and isinstance(sprite, Sprite)):
                raise TypeError(
                    "`sprites` gives each kind a Sprite, as in {Sheep: Sprite([...])}, "
                    f"but it has {kind!r}: {sprite!r}."
                )

    def sprite_of(self, kind: type) -> Sprite | None:
        """The sprite of a kind, or else that of its nearest base class."""
        return next((self.sprites[base] for base in kind.__mro__ if base in self.sprites), None)


def check_scale(colour_by: object, colours: object, span: Any) -> None:
    if not isinstance(colour_by, str | None):
        raise TypeError(f'`colour_by` takes a name in quotes, like "wealth", not {colour_by!r}.')
    if isinstance(colours, str) or not isinstance(colours, Sequence | Mapping):
        raise TypeError(
            '`colours` is a list like ["white", "red"] or a dict like {"sick": "red"}, '
            f"not {colours!r}."
        )
    if not colour_by and (colours or span is not None):
        raise TypeError('`colours` and `range` need a name to go by, as in colour_by="wealth".')
    if isinstance(colours, Mapping) and span is not None:
        raise TypeError('With a `range`, `colours` is a list from low to high: ["white", "red"].')
    check_range(span)


def check_range(span: Any) -> None:
    if span is None:
        return
    if not (isinstance(span, tuple | list) and len(span) == 2):
        raise TypeError(f"`range` is the lowest and the highest value, like (0, 10), not {span!r}.")
    low, high = (check_number("range", end, float) for end in span)
    if not low < high:
        raise ValueError(f"`range` goes from low to high, so it cannot be {span!r}.")
