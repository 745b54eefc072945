"""The small pictures in a key, as data URLs. Each lies on the world's own ground."""

import base64
import io
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from antsim.engine.looks import Glow, Sprite
from antsim.view.render.colours import parse
from antsim.view.render.glows import LEVELS, colour_ramp
from antsim.view.render.poses import Figure

SIDE_PIXELS = 72  # twice the usual size on a page, for high-density screens
MARGIN_PIXELS = 3
HEADING = 45  # along the diagonal, a long creature has the most room


def sprite_icon(sprite: Sprite, tint: str, when: tuple[str, ...], ground: str) -> str:
    """One agent, with the shapes that wait for `when`."""
    if sprite.tile:
        return colour_icon(tint, ground)
    shapes = [shape for shape in sprite.shapes if shape.when in (None, *when)] or sprite.shapes
    figure, heading = Figure(shapes, tint, stride=0, shadow=0), HEADING * sprite.turns
    radius = SIDE_PIXELS / max(figure.reach, 1e-9)
    side = max(1, *figure.pose(radius, heading).layout[:2])
    radius *= min(4, (SIDE_PIXELS - 2 * MARGIN_PIXELS) / side)
    pose = figure.pose(radius, heading)
    width, height = pose.layout[:2]
    pixels = pose.pixels.view(np.uint8).reshape(height, width, 4)[:SIDE_PIXELS, :SIDE_PIXELS]
    gaps = [(gap // 2, gap - gap // 2) for gap in SIDE_PIXELS - np.array(pixels.shape[:2])]
    return _on_ground(np.pad(pixels, [*gaps, (0, 0)]) / 255, ground)


@lru_cache(maxsize=256)
def colour_icon(colour: str, ground: str, is_line: bool = False) -> str:
    *levels, opacity = parse(colour)
    distances = abs(np.arange(SIDE_PIXELS) - SIDE_PIXELS / 2)[:, None, None]
    covered = distances < (MARGIN_PIXELS if is_line else SIDE_PIXELS)
    return _on_ground(covered * np.array([*levels, 1]) * opacity, ground)


def glow_icon(glow: Glow, layer: int, ground: str) -> str:
    """From faint on the left to strong on the right."""
    colour = glow.colours[layer % len(glow.colours)]
    return _glow_icon(colour, glow.opacity, glow.shine, ground)


@lru_cache(maxsize=256)
def _glow_icon(colour: str, opacity: float, shine: float, ground: str) -> str:
    ramp = colour_ramp(Glow("", colours=[colour], faint=0, opacity=opacity, shine=shine), 1)[0]
    return _on_ground(ramp[np.linspace(LEVELS / 4, LEVELS - 1, SIDE_PIXELS).astype(int)], ground)


def _on_ground(pixels: NDArray[Any], ground: str) -> str:
    """The colours of the pixels go from 0 to 1, and are already multiplied by their opacity."""
    mixed = pixels[..., :3] + (1 - pixels[..., 3:]) * parse(ground)[:3]
    levels = np.rint(255 * np.broadcast_to(mixed.clip(0, 1), (SIDE_PIXELS, SIDE_PIXELS, 3)))
    file = io.BytesIO()
    Image.fromarray(levels.astype(np.uint8)).save(file, "png")
    return "data:image/png;base64," + base64.b64encode(file.getvalue()).decode()
