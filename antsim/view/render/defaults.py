"""Fills in what a world's looks leave open."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from antsim.engine.agent import Agent
from antsim.engine.looks import BEAD, PALETTE, Glow, Looks, Sprite
from antsim.engine.recording.readings import TEXT, stored_values
from antsim.engine.world import BaseWorld, simulation_of

TILE_GROUND = "#cfcac0"
FIELD_COLOURS = ("#f4eedc", "#4f9150")  # from light to dark, so that agents show on both


def looks_of(world: BaseWorld) -> Looks:
    """Without declared looks, a field colours the cells of a cell world, and all others glow."""
    looks = world.looks
    if looks is None:
        fields = world.fields()
        flat = [name for name, field in fields.items() if field.layers == 1 and world.cells]
        others = [name for name in fields if name not in flat[:1]]
        glows = [_glow(world, name, number) for number, name in enumerate(others)]
        looks = Looks(glows=glows, colour_by=next(iter(flat), None))
    if looks.colour_by and not looks.colours:
        return replace(looks, colours=FIELD_COLOURS)
    return looks


def under_tiles(looks: Looks) -> Looks:
    """Beside flat tiles, rough sand would look like more of them."""
    ground = TILE_GROUND if looks.ground == Looks.ground else looks.ground
    return replace(looks, ground=ground, grain=0)


def sprites_of(world: BaseWorld, looks: Looks) -> Iterator[tuple[type[Agent], Sprite]]:
    """Each kind with its sprite, from the bottom up."""
    bases = {
        kind: next((base for base in kind.__mro__ if base in looks.sprites), None)
        for kind in world.kinds
    }
    for base, sprite in looks.sprites.items():
        kinds = (kind for kind in world.kinds if bases[kind] is base)
        yield from ((kind, _completed(world, looks, sprite)) for kind in kinds)
    for number, kind in enumerate(kind for kind in world.kinds if bases[kind] is None):
        name = _state_of(world, kind) if len(world.kinds) == 1 else None
        colour = None if name else PALETTE[number % len(PALETTE)]
        yield kind, _completed(world, looks, Sprite(colour=colour, colour_by=name))


def _state_of(world: BaseWorld, kind: type[Agent]) -> str | None:
    """The first text or boolean, which most likely tells the agents of a lone kind apart."""
    store = simulation_of(world).state.kinds[kind].store
    for attribute in store.layout.attributes:
        values = stored_values(store, attribute.name)
        if values is not None and values.dtype in (bool, TEXT) and attribute.name[0] != "_":
            return str(attribute.name)
    return None


def _completed(world: BaseWorld, looks: Looks, sprite: Sprite) -> Sprite:
    """A sprite without shapes is a tile, unless that would hide a field or links."""
    if sprite.shapes is not BEAD:
        return sprite
    simulation = simulation_of(world)
    has_links = bool(simulation.state.network.table.used)
    is_bare = not (looks.glows or looks.colour_by or has_links)
    fits = bool(simulation.space_time or (world.cells and is_bare))
    return replace(
        sprite,
        shapes=BEAD if sprite.turns and not has_links else BEAD[1:],
        turns=sprite.turns and not has_links,
        tile=fits if sprite.tile is None else sprite.tile,
        smallest=3 if sprite.smallest == Sprite.smallest else sprite.smallest,
    )


def _glow(world: BaseWorld, name: str, number: int) -> Glow:
    """In colours that the kinds take last."""
    field = world.fields()[name]
    colours = [PALETTE[(-1 - number - layer) % len(PALETTE)] for layer in range(field.layers)]
    most = _largest_finite(field.most)
    _, used_rows = simulation_of(world).state.field(name).saved()
    full = most or _largest_finite(abs(used_rows)) or Glow.full
    faint = (most or min(full, Glow.full)) / 500  # a peak must stay visible as it spreads
    return Glow(name, colours=colours, faint=faint, full=full, opacity=0.6, shine=0)


def _largest_finite(values: NDArray[np.floating]) -> float:
    return float(np.max(values, initial=0, where=np.isfinite(values)))
