"""The shapes of the bridges. A path is an array of points (x, y), close together.

All numbers are ours.
"""

import math

import numpy as np
from numpy.typing import NDArray

Path = NDArray[np.float64]
Cells = NDArray[np.bool_]

POINTS = 60  # along one line or arc
FORK = math.radians(30)  # between each branch and the way straight on
SPAN = 36  # from the middle of the double bridge to either fork
MOUTH = 18  # this much of both branches is alike, so that a fork gives nothing away
BEND = 8  # the radius with which a long branch swings out


def line(x: float, y: float, angle: float, distance: float) -> Path:
    return np.linspace(
        (x, y), (x + distance * math.cos(angle), y + distance * math.sin(angle)), POINTS
    )


def arc(x: float, y: float, radius: float, start: float, end: float) -> Path:
    """From (x, y), while the heading goes from `start` to `end`. A negative radius bends right."""
    angles = np.linspace(start, end, POINTS)
    along, across = np.sin(angles) - math.sin(start), math.cos(start) - np.cos(angles)
    return np.column_stack([x + radius * along, y + radius * across])


def length(path: Path) -> float:
    return float(np.hypot(*np.diff(path, axis=0).T).sum())


def half_branch(swing: float) -> Path:
    """From the left fork to the middle: straight on, left to the heading `swing`, then right."""
    mouth = line(-SPAN, 0, FORK, MOUTH)
    bend = arc(mouth[-1, 0], mouth[-1, 1], BEND, FORK, swing)
    x, y = bend[-1]
    return np.vstack([mouth, bend, arc(x, y, x / math.sin(swing), swing, 0)])


def branch(ratio: float) -> Path:
    """From fork to fork, `ratio` times as long as the shortest branch."""
    swings = np.linspace(FORK, math.radians(140), POINTS)
    lengths = np.array([length(half_branch(swing)) for swing in swings])
    half = half_branch(float(np.interp(ratio, lengths / lengths[0], swings)))
    return np.vstack([half, half[::-1] * (-1, 1)])


def cells_near(path: Path, reach: float | Path, width: int, height: int) -> Cells:
    """For each cell [y, x], whether it is within reach of the path, or of each point's own."""
    cells = np.zeros((height, width), bool)
    across, up = np.arange(width) + 0.5, np.arange(height)[:, None] + 0.5
    for (x, y), radius in zip(path, np.broadcast_to(reach, len(path)), strict=True):
        rows = slice(max(0, int(y - radius)), int(y + radius) + 1)
        cells[rows] |= (across - x) ** 2 + (up[rows] - y) ** 2 < radius**2
    return cells
