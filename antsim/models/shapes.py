"""Helpers for the sprites of several worlds."""

import math
from collections.abc import Sequence
from dataclasses import replace

from antsim import Line, Oval, Polygon

Point = tuple[float, float]
Shape = Oval | Line | Polygon


def mirrored(points: Sequence[Point]) -> list[Point]:
    return [(x, -y) for x, y in points]


def both(shape: Shape) -> list[Shape]:
    """A shape on the left, and its mirror image on the right."""
    if isinstance(shape, Oval):
        return [shape, replace(shape, y=-shape.y, angle=-shape.angle)]
    return [shape, replace(shape, points=mirrored(shape.points))]


def star(points: int, inner: float, outer: float) -> list[Point]:
    return [
        (reach * math.cos(n * math.pi / points), reach * math.sin(n * math.pi / points))
        for n, reach in enumerate([outer, inner] * points)
    ]
