"""Helpers for those who declare a world. The built-in worlds and `antsim.minds` use these too."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from antsim.compiler.library.texts import makes_text
from antsim.engine.agent import what_it_is
from antsim.engine.errors import suggestion
from antsim.engine.looks import Line, Oval, Point, Polygon
from antsim.engine.storage.agent_store import MOST_AGENTS
from antsim.engine.verbs.handles import append_to, as_it_is_now
from antsim.engine.world import BaseWorld, check_room

__all__ = [
    "MOST_AGENTS",
    "Point",
    "Shape",
    "append_to",
    "as_it_is_now",
    "both",
    "check_room",
    "makes_text",
    "mirrored",
    "one_for_each",
    "star",
    "suggestion",
    "what_it_is",
]

Shape = Oval | Line | Polygon


def one_for_each(world: BaseWorld, name: str, groups: str) -> list[Any]:
    """A list with one behaviour for each group, as in `one_for_each(self, "ant", "colonies")`.

    The world's parameter `name` holds one behaviour for all groups, or a list of them. Its
    attribute or parameter `groups` says how many groups there are.
    """
    given, count = getattr(world, name), getattr(world, groups)
    behaviours = list(given) if isinstance(given, list | tuple) else [given] * count
    if len(behaviours) != count:
        raise ValueError(
            f"`{name}` lists {len(behaviours)} behaviours, but `{groups}` is {count}. "
            f"Give one behaviour for all {groups}, or a list of {count}. To compare them in a "
            f'sweep, put them in one pair of brackets: `vary={{"{name}": [first, second]}}`.'
        )
    return behaviours


def mirrored(points: Sequence[Point]) -> list[Point]:
    """The points on the other side of a creature that faces east."""
    return [(x, -y) for x, y in points]


def both(shape: Shape) -> list[Shape]:
    """A shape on the left, and its mirror image on the right."""
    if isinstance(shape, Oval):
        return [shape, replace(shape, y=-shape.y, angle=-shape.angle)]
    return [shape, replace(shape, points=mirrored(shape.points))]


def star(points: int, inner: float, outer: float) -> list[Point]:
    """The corners of a star for a `Polygon`, with its tips at the radius `outer`."""
    return [
        (reach * math.cos(n * math.pi / points), reach * math.sin(n * math.pi / points))
        for n, reach in enumerate([outer, inner] * points)
    ]
