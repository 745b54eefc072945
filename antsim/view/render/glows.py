"""Fields, painted as light on the ground."""

import numpy as np

from antsim.engine.looks import Glow
from antsim.engine.world import BaseWorld
from antsim.view.render.colours import parse
from antsim.view.render.grids import Grid, Window
from antsim.view.render.pixel_loops import Floats, Pixels, add_glow
from antsim.view.render.tiles import Past, cells_of, sampled

LEVELS = 256


def colour_ramp(glow: Glow, layers: int) -> Floats:
    """The colour of each layer at each level, as `[layer, level, channel]`.

    The layers then come again in the opposite colours, for negative values.
    """
    start = (glow.faint / glow.full) ** 0.25
    strength = ((np.linspace(0, 1, LEVELS) - start) / (1 - start)).clip(0, 1)[:, None]
    opacity = np.clip(glow.opacity, 0, 1) * (1 - (1 - strength) ** 2)
    whiteness = np.clip(glow.shine, 0, 1) * strength**1.7
    colours = np.array([parse(glow.colours[layer % len(glow.colours)]) for layer in range(layers)])
    colours = np.concatenate([colours, np.column_stack([1 - colours[:, :3], colours[:, 3]])])
    shining = colours[:, None] + (1 - colours[:, None]) * whiteness
    shining[..., 3] = 1
    return np.asarray(shining * opacity * colours[:, None, 3:], np.float32)


def paint_glows(
    picture: Pixels, world: BaseWorld, ramps: list[tuple[Glow, Floats]], past: Past, window: Window
) -> None:
    grid = Grid(window, window.step, smooth=not (world.cells or past))
    rows, columns, shown = sampled(world, past, grid, window.step)
    colours = grid.blank()
    for glow, ramp in ramps:
        field = cells_of(world, glow.field, past)
        add_glow(colours, field, rows, columns, ramp, float(glow.faint), float(glow.full))
    if not shown.all():
        hidden = np.flatnonzero(~np.broadcast_to(shown, colours.shape[1:]))
        colours.reshape(4, -1)[:, hidden] = 0
    grid.lay(picture, colours)
