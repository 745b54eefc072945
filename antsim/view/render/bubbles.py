"""Speech bubbles. Each lies in one of four corners round its speaker, wherever there is room."""

import itertools
import math
import textwrap
import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw, ImageFont, ImageOps

from antsim.engine.world import BaseWorld, simulation_of
from antsim.view.render.grids import Window

MOST_BUBBLES = 20
MOST_SPEAKERS = 60
COVERED_SHARE = 0.2  # of the picture; then no more bubbles are added
LINE_LETTERS, MOST_LINES = 24, 4
LEAST_FONT_PIXELS, LARGEST_FONT_PIXELS = 12, 48  # in between, the font grows with the picture
FONTS_TO_A_WIDTH = 55
GAP_PIXELS = 3  # between a bubble and its speaker, or the next bubble
SUPERSAMPLING = 3  # an outline is drawn this many times too large, and shrunk to make it smooth
PAPER, INK = "#fffdf6", "#23202b"


class Bubble(NamedTuple):
    """Measured in pixels, with its tail, whose tip is in one corner."""

    text: str
    left: int
    top: int
    width: int
    height: int
    leftwards: bool  # from its speaker
    downwards: bool

    def overlaps(self, other: "Bubble") -> bool:
        across = -self.width - GAP_PIXELS < self.left - other.left < other.width + GAP_PIXELS
        return (
            across and -self.height - GAP_PIXELS < self.top - other.top < other.height + GAP_PIXELS
        )

    def fits(self, window: Window) -> bool:
        across = 0 <= self.left <= window.width - self.width
        return across and 0 <= self.top <= window.height - self.height


def paint_bubbles(scene: Image.Image, world: BaseWorld, window: Window) -> None:
    for bubble in lay_out(world, window):
        picture = _picture(bubble.text, _font_size(window), bubble.leftwards, bubble.downwards)
        scene.paste(picture, (bubble.left, bubble.top), picture)


def lay_out(world: BaseWorld, window: Window) -> list[Bubble]:
    """The oldest speakers choose first. Whoever finds no room is left out."""
    placed: list[Bubble] = []
    room = COVERED_SHARE * window.width * window.height
    for x, y, text in _speakers(world, window):
        for bubble in _choices(x, y, _wrapped(text), _font_size(window)):
            if bubble.fits(window) and not any(map(bubble.overlaps, placed)):
                placed.append(bubble)
                room -= bubble.width * bubble.height
                break
        if len(placed) == MOST_BUBBLES or room <= 0:
            break
    return placed


def _speakers(world: BaseWorld, window: Window) -> Iterator[tuple[int, int, str]]:
    left, top = window.x - 0.5 * world.cells, window.y - 0.5 * world.cells
    box = left, top - window.height / window.scale, left + window.width / window.scale, top
    for x, y, text in simulation_of(world).sayings(box, MOST_SPEAKERS):
        across, down = window.pixels_of(np.array(x), np.array(y), world.cells)
        yield int(across), int(down), text


def _choices(x: int, y: int, text: str, size: int) -> Iterator[Bubble]:
    if text:
        width, height = _extent(text, size)
        for downwards, leftwards in itertools.product((False, True), repeat=2):
            left = x - GAP_PIXELS - width if leftwards else x + GAP_PIXELS
            top = y + GAP_PIXELS if downwards else y - GAP_PIXELS - height
            yield Bubble(text, left, top, width, height, leftwards, downwards)


@lru_cache(maxsize=1024)
def _wrapped(text: str) -> str:
    """A few short lines. NFC joins a letter with its accent, so that no line ends in between."""
    lines = []
    for line in unicodedata.normalize("NFC", text).splitlines():
        printable = "".join(letter if letter.isprintable() else " " for letter in line)
        lines += textwrap.wrap(printable, LINE_LETTERS)
    return "\n".join(lines[:MOST_LINES]) + "…" * (len(lines) > MOST_LINES)


def _font_size(window: Window) -> int:
    size = window.width / window.density // FONTS_TO_A_WIDTH
    return math.ceil(min(max(LEAST_FONT_PIXELS, size), LARGEST_FONT_PIXELS) * window.density)


@cache
def font(size: int) -> ImageFont.FreeTypeFont:
    """Pillow's own font lacks most accents. matplotlib has one, but is slow to import."""
    matplotlib = find_spec("matplotlib")
    assert matplotlib and matplotlib.origin
    fonts = Path(matplotlib.origin).parent / "mpl-data" / "fonts" / "ttf"
    return ImageFont.truetype(fonts / "DejaVuSans.ttf", size)


def _spacing(size: int) -> tuple[int, int]:
    """The height of a line, and the margin beside the text, which is the tail's height too."""
    return round(1.25 * size), size // 2


@lru_cache(maxsize=1024)
def _extent(text: str, size: int) -> tuple[int, int]:
    lines, (line_height, margin) = text.split("\n"), _spacing(size)
    width = max(size, *(round(font(size).getlength(line)) for line in lines))
    return width + 2 * margin, len(lines) * line_height + 2 * margin


@lru_cache(maxsize=64)
def _picture(text: str, size: int, leftwards: bool, downwards: bool) -> Image.Image:
    line_height, margin = _spacing(size)
    picture = _outline(*_extent(text, size), margin)
    picture = ImageOps.mirror(picture) if leftwards else picture.copy()
    picture = ImageOps.flip(picture) if downwards else picture
    pen, top = ImageDraw.Draw(picture), margin // 2 + margin * downwards
    for number, line in enumerate(text.split("\n")):
        pen.text((margin, top + number * line_height), line, INK, font(size))
    return picture


@lru_cache(maxsize=64)
def _outline(width: int, height: int, tail: int) -> Image.Image:
    """An empty bubble, whose tail points to the bottom left."""
    picture = Image.new("RGBA", (SUPERSAMPLING * width, SUPERSAMPLING * height))
    pen, tail, rim = (
        ImageDraw.Draw(picture),
        SUPERSAMPLING * tail,
        SUPERSAMPLING * max(1, tail // 8),
    )
    right, tip = picture.width - 1, picture.height - 1
    bottom = tip - tail
    pen.rounded_rectangle((0, 0, right, bottom), tail, PAPER, INK, rim)
    corners = [(tail, bottom - rim), (rim, tip), (2.2 * tail, bottom - rim)]
    pen.polygon(corners, PAPER)
    pen.line(corners, INK, rim)
    return picture.reduce(SUPERSAMPLING)
