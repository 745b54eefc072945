"""Paints all the agents of one kind: picks each one's pose, draws new poses, and stamps them."""

import math
from collections.abc import Sequence
from functools import lru_cache, partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from antsim.engine.looks import Line
from antsim.engine.recording.readings import read_numbers
from antsim.view.render.grids import Window
from antsim.view.render.pixel_loops import Integers, Pixels, place, stamp
from antsim.view.render.poses import Figure, Pose, dot
from antsim.view.render.tints import Tints

HEADINGS = 48
STRIDES: Integers = np.array([0, 1, 0, -1])  # how far the legs are swung, for each unit walked
SIZES_PER_DOUBLING = 16
SIZES = 40 * SIZES_PER_DOUBLING
LEAST_RADIUS_PIXELS = 0.7
DOT_RADIUS_PIXELS = 1.7  # anything smaller is a dot
MOST_SPRITES = 20_000  # with more agents of a kind in view, each is a dot
ENLARGED_SHARE = 0.02  # a kind is drawn larger than life only up to this share of the picture
USUAL_WIDTH_PIXELS = (
    900  # in a narrower picture, such as the minimap, `Sprite.smallest` counts for less
)
CACHE_BYTES = 32_000_000  # for each kind
MOST_DOTS = 256  # of different colours, which are kept from frame to frame


class Stamps(NamedTuple):
    """Where to put which pose."""

    poses: list[Pose]
    placed: Integers  # rows of x, y and an index into the poses
    dots: bool

    def apply(self, picture: Pixels) -> None:
        sheet = np.concatenate([pose.pixels for pose in self.poses])
        layouts = np.array([pose.layout for pose in self.poses], np.int64)
        sizes = layouts[:, 0] * layouts[:, 1]
        stamp(picture, sheet, np.cumsum(sizes) - sizes, layouts, self.placed)


class KindPainter:
    """The painter of one kind. It keeps the poses it has drawn, up to `CACHE_BYTES`."""

    def __init__(self, tints: Tints) -> None:
        self.world, self.sprite, self.tints = tints.world, tints.sprite, tints
        self.cached_bytes, shapes = 0, self.sprite.shapes
        self._conditions = sorted({shape.when for shape in shapes if shape.when})
        for name in self._conditions:
            self._column(name)  # a misspelling is reported now, not when an agent is in view
        self._walks = any(isinstance(shape, Line) and shape.swing for shape in shapes)
        self._reach = Figure(shapes, tints.colours[0], 0, self.sprite.shadow).reach
        # A pose is known by its tint and one number, whose "digits" run up to these limits.
        self._digits = SIZES, HEADINGS, 3, 2 ** len(self._conditions)
        self._figures: dict[tuple[str, int, int], Figure] = {}
        self._poses: dict[tuple[int, str], Pose] = {}
        self._dot = lru_cache(MOST_DOTS)(partial(dot, self.sprite))

    def stamps(self, window: Window) -> Stamps | None:
        """The agents in the window, or None if there are none."""
        count = self.tints.query.store.living()
        if not count:
            return None
        tints, colours = self.tints.now()
        x, y = window.pixels_of(self._column("x"), self._column("y"), self.world.cells)
        radius = self._column("radius") * (self.sprite.size * window.scale)
        np.maximum(radius, self._least_radius(window, count), out=radius)
        largest = float(radius.max())
        placed = place(x, y, window.width, window.height, largest * self._reach + 2)
        if not len(placed):
            return None
        dots = len(placed) > MOST_SPRITES or largest < DOT_RADIUS_PIXELS
        if dots:
            # Dots that could cover the whole picture would only hide each other.
            room = math.sqrt(window.width * window.height / len(placed) / math.pi)
            size = min(float(radius.mean()), room)
            poses, placed[:, 2] = self._as_dots(tints[placed[:, 2]], colours, size)
        else:
            # Rows change their order every tick, and overlapping agents would flicker.
            placed = placed[np.argsort(self._column("id")[placed[:, 2]])]
            seen = placed[:, 2]
            poses, placed[:, 2] = self._as_sprites(seen, radius[seen], tints[seen], colours)
        return Stamps(poses, placed, dots)

    def _column(self, name: str) -> NDArray[Any]:
        return read_numbers(self.tints.query.store, name)

    def _least_radius(self, window: Window, count: int) -> float:
        share = min(1, math.sqrt(window.width / window.density / USUAL_WIDTH_PIXELS))
        wanted = self.sprite.smallest * share * window.density
        area = self.world.width * self.world.height * window.scale**2
        allowed = math.sqrt(ENLARGED_SHARE * area / count / math.pi)
        return max(LEAST_RADIUS_PIXELS * max(window.density, 1), min(wanted, allowed))

    def _as_dots(
        self, tints: Integers, colours: Sequence[str], radius: float
    ) -> tuple[list[Pose], Integers]:
        radius = max(LEAST_RADIUS_PIXELS, 0.8 * radius)
        return [self._dot(tint).pose(radius, 0) for tint in colours[: int(tints.max()) + 1]], tints

    def _as_sprites(
        self, seen: Integers, radius: NDArray[Any], tints: Integers, colours: Sequence[str]
    ) -> tuple[list[Pose], Integers]:
        size = np.rint(np.log2(radius / LEAST_RADIUS_PIXELS) * SIZES_PER_DOUBLING).astype(np.int64)
        heading = self._column("heading")[seen] if self.sprite.turns else np.zeros(len(seen))
        turn = np.rint(heading * (HEADINGS / 360)).astype(np.int64) % HEADINGS
        digits = size, turn, self._strides(seen) + 1, self._variants(seen)
        keys = np.ravel_multi_index(digits, self._digits, mode="clip") * len(colours) + tints
        needed, chosen = np.unique(keys, return_inverse=True)
        numbers, tints = np.divmod(needed, len(colours))
        names = zip(numbers.tolist(), map(colours.__getitem__, tints.tolist()), strict=True)
        return [self._poses.get(name) or self._draw(*name) for name in names], chosen

    def _strides(self, seen: Integers) -> Integers:
        """Legs follow the agent's progress along its heading, so they rest when it does."""
        if not self._walks:
            return np.zeros_like(seen)
        x, y, dx, dy = (self._column(name)[seen] for name in ("x", "y", "heading_x", "heading_y"))
        walked: Integers = np.rint(x * dx + y * dy).astype(np.int64)
        return STRIDES[walked % len(STRIDES)]

    def _variants(self, seen: Integers) -> Integers:
        """One bit for each attribute that a shape's `when` names."""
        variants = np.zeros_like(seen)
        for bit, name in enumerate(self._conditions):
            variants += (self._column(name)[seen] != 0) * 2**bit
        return variants

    def _draw(self, key: int, tint: str) -> Pose:
        if self.cached_bytes > CACHE_BYTES:
            self._poses.clear()
            self._figures.clear()
            self.cached_bytes = 0
        size, turn, stride, variant = map(int, np.unravel_index(key, self._digits))
        radius = LEAST_RADIUS_PIXELS * 2 ** (size / SIZES_PER_DOUBLING)
        pose = self._figure(tint, stride - 1, variant).pose(radius, turn * 360 / HEADINGS)
        self._poses[key, tint] = pose
        self.cached_bytes += pose.pixels.nbytes + 300  # with the Python objects around it
        return pose

    def _figure(self, tint: str, stride: int, variant: int) -> Figure:
        if (tint, stride, variant) not in self._figures:
            true = [name for bit, name in enumerate(self._conditions) if variant >> bit & 1]
            shapes = [shape for shape in self.sprite.shapes if shape.when in (None, *true)]
            figure = Figure(shapes, tint, stride, self.sprite.shadow)
            self._figures[tint, stride, variant] = figure
        return self._figures[tint, stride, variant]
