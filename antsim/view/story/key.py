"""Says what is what in a world's picture: its agents, fields, walls and links."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from antsim.engine.errors import suggestion
from antsim.engine.looks import PALETTE, Glow, Looks, Names, Sprite
from antsim.engine.world import BaseWorld, simulation_of
from antsim.view.render.defaults import looks_of, sprites_of, under_tiles
from antsim.view.render.scales import ColourScale, scale_for
from antsim.view.render.tiles import cells_of
from antsim.view.render.tints import Tints
from antsim.view.story.docstrings import in_words
from antsim.view.story.icons import colour_icon, glow_icon, sprite_icon

MOST_ICONS = len(PALETTE)  # in one entry
MOST_KEPT_ICONS = 200  # for each kind
MOST_CHARACTERS = 60
BOOLEANS = {"True": "yes", "False": "no"}


class KeyEntry(NamedTuple):
    icons: tuple[str, ...]  # data URLs; a heading or a remark has none
    text: str


@dataclass
class KindIcons:
    """The icons of a kind that has appeared. It stays in the key, or that would flicker."""

    sprite: Sprite
    ground: str
    tints: list[str]  # those that it had then
    drawn: dict[tuple[str, tuple[str, ...]], str] = field(default_factory=dict)

    def icon(self, tint: str, when: tuple[str, ...] = ()) -> str:
        if len(self.drawn) > MOST_KEPT_ICONS:
            self.drawn.clear()
        if (tint, when) not in self.drawn:
            self.drawn[tint, when] = sprite_icon(self.sprite, tint, when, self.ground)
        return self.drawn[tint, when]


_APPEARED: WeakKeyDictionary[BaseWorld, dict[str, KindIcons]] = WeakKeyDictionary()


def key_of(world: BaseWorld) -> list[list[KeyEntry]]:
    """The entries for each kind, field and so on. Colour scales are as they were last painted."""
    groups = simulation_of(world).lock.call(lambda: list(_groups(world)))
    return [
        [KeyEntry(icons, str(text)[:MOST_CHARACTERS]) for icons, text in group]
        for group in groups
        if group
    ]


def _groups(world: BaseWorld) -> Iterator[list[KeyEntry]]:
    looks, simulation = looks_of(world), simulation_of(world)
    sprites = {kind: one for kind, one in sprites_of(world, looks) if one.shapes or one.tile}
    is_tiled = looks.colour_by or any(sprite.tile for sprite in sprites.values())
    ground = (under_tiles(looks) if is_tiled else looks).ground
    for kind in filter(sprites.__contains__, world.kinds):
        yield _kind_entries(Tints(world, kind, sprites[kind]), ground)
    if looks.colour_by:
        yield _field_entries(world, looks, looks.colour_by, ground)
    elif is_tiled and world.cells and sum(map(world.count, sprites)) < world.width * world.height:
        yield [KeyEntry((colour_icon(ground, ground),), "Empty")]
    for glow in looks.glows:
        yield _glow_entries(world, glow, ground)
    if looks.walls_key and len(simulation.state.walls.cells):
        yield [KeyEntry((colour_icon(looks.walls, ground),), looks.walls_key)]
    if simulation.state.network.table.used:
        yield [KeyEntry((colour_icon(looks.links, ground, is_line=True),), "Link")]
    if simulation.space_time:
        yield [KeyEntry((), "Time runs downwards: the bottom row is now.")]


def _kind_entries(tints: Tints, ground: str) -> list[KeyEntry]:
    sprite, kind = tints.sprite, tints.query.cls.__name__
    names = _names(tints.world, sprite, kind)
    icons = _icons_of(tints, ground) if names else None
    if not icons:
        return []
    conditions = sorted({shape.when for shape in sprite.shapes if shape.when})
    if isinstance(names, Mapping):
        return [
            KeyEntry((_icon_of(look, tints, icons, conditions),), text)
            for look, text in names.items()
        ]
    if tints.scale:
        by = "" if sprite.key else f" by {in_words(str(sprite.colour_by)).lower()}"
        entries = _scale_entries(names + by, tints.scale, icons.icon)
    else:
        entries = [KeyEntry(tuple(map(icons.icon, icons.tints)), names)]
    return entries + [
        KeyEntry((icons.icon(icons.tints[0], (when,)),), f"{names}, {in_words(when).lower()}")
        for when in (conditions if sprite.key is None else [])
    ]


def _icons_of(tints: Tints, ground: str) -> KindIcons | None:
    """None until the first agent of the kind has appeared."""
    appeared, name = _APPEARED.setdefault(tints.world, {}), tints.query.cls.__name__
    icons = appeared.get(name)
    is_current = icons and (icons.sprite, icons.ground) == (tints.sprite, ground)
    if not is_current and tints.query.store.living():
        indices, colours = tints.now()
        used = list(dict.fromkeys(colours[index] for index in np.unique(indices)))
        icons = appeared[name] = KindIcons(tints.sprite, ground, used[:MOST_ICONS])
    return icons


def _icon_of(look: Any, tints: Tints, icons: KindIcons, conditions: list[str]) -> str:
    """A look is a value that chooses the colour, a shape's `when`, or a tuple of those."""
    parts = look if isinstance(look, tuple) else (look,)
    chosen = [_tint_of(tints, part, conditions) for part in parts if part not in conditions]
    return icons.icon([*chosen, *icons.tints][0], tuple(filter(conditions.__contains__, parts)))


def _tint_of(tints: Tints, look: Any, conditions: list[str]) -> str:
    if not (tints.scale or isinstance(look, int | np.integer)):
        raise ValueError(
            f"The `key` of `{tints.query.cls.__name__}` names {look!r}, which is neither the "
            f"number of a tint nor the `when` of a shape{suggestion(str(look), conditions)}"
        )
    indices, colours = tints.of(np.array([look], object))
    return colours[int(indices[0])]


def _field_entries(world: BaseWorld, looks: Looks, name: str, ground: str) -> list[KeyEntry]:
    scale = scale_for(world, name.replace("_", " "), looks)
    if not scale.key()[1:]:  # nothing has been painted yet
        scale.colours_of(cells_of(world, name)[0].ravel())
    return _scale_entries(in_words(name), scale, lambda colour: colour_icon(colour, ground))


def _scale_entries(title: str, scale: ColourScale, icon: Callable[[str], str]) -> list[KeyEntry]:
    return [KeyEntry((), f"{title}:")] + [
        KeyEntry((icon(colour),) if colour else (), BOOLEANS.get(text, text))
        for colour, text in scale.key()[1:]
    ]


def _glow_entries(world: BaseWorld, glow: Glow, ground: str) -> list[KeyEntry]:
    names, layers = _names(world, glow, glow.field), range(len(cells_of(world, glow.field)))
    if isinstance(names, Mapping):
        return [KeyEntry((glow_icon(glow, n, ground),), names[n]) for n in layers if n in names]
    icons = dict.fromkeys(glow_icon(glow, layer, ground) for layer in layers[:MOST_ICONS])
    return [KeyEntry(tuple(icons), names)] if names else []


def _names(world: BaseWorld, declared: Sprite | Glow, name: str) -> Names:
    key = declared.key
    names = simulation_of(world).ask(lambda: key(world)) if callable(key) else key
    if not isinstance(names, str | Mapping | None):
        raise TypeError(
            f'The `key` of `{name}` is a text or a dict like {{0: "Blue team"}}, not {names!r}.'
        )
    return in_words(name) if names is None else names
