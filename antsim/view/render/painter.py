"""The one painter. The live view, the minimap, `world.picture()` and GIFs all come from here."""

import math
from collections.abc import Sequence

import numpy as np
from PIL import Image

from antsim.engine.world import BaseWorld, simulation_of
from antsim.view.render.bubbles import paint_bubbles
from antsim.view.render.camera import Camera
from antsim.view.render.darkness import paint_darkness
from antsim.view.render.defaults import looks_of, sprites_of, under_tiles
from antsim.view.render.glows import colour_ramp, paint_glows
from antsim.view.render.grids import Window
from antsim.view.render.ground import paint_ground
from antsim.view.render.keys import key_height, with_key
from antsim.view.render.links import LinkPainter
from antsim.view.render.overlays.pictures import Overlay, with_overlays
from antsim.view.render.pixel_loops import Pixels
from antsim.view.render.scales import KeyRow, scale_for
from antsim.view.render.sprites import KindPainter
from antsim.view.render.tiles import cells_of, paint_field, paint_past, paint_tiles, past_of
from antsim.view.render.tints import Tints

MARGIN_COLOUR = "#2b2723"
LARGEST_SIDE_PIXELS = 8000
KEPT_GROUNDS = 3  # a playing view's, a paused one's and the minimap's
LEAST_PICTURE_TICKS = 500  # a picture of one row shows this many, or twice the row's length


class Painter:
    """Paints one world as it is now, through any camera. Keep it: it reuses its earlier work."""

    def __init__(self, world: BaseWorld) -> None:
        self.world, looks = world, looks_of(world)
        sprites = list(sprites_of(world, looks))
        self._tints = [Tints(world, *pair) for pair in sprites if pair[1].shapes or pair[1].tile]
        self.kinds = [KindPainter(tints) for tints in self._tints if not tints.sprite.tile]
        self._lights = [(kind, sprite.light) for kind, sprite in sprites if sprite.light]
        self._links = LinkPainter(world, looks.links)
        self._ramps = [
            (glow, colour_ramp(glow, len(cells_of(world, glow.field)))) for glow in looks.glows
        ]
        name = looks.colour_by
        self._field_scale = scale_for(world, name.replace("_", " "), looks) if name else None
        scales = [*(tints.scale for tints in self._tints), self._field_scale]
        self._scales = [scale for scale in scales if scale]
        self._has_past = bool(simulation_of(world).space_time)
        self.is_tiled = bool(name or self._has_past or len(self.kinds) < len(self._tints))
        self.looks = under_tiles(looks) if self.is_tiled else looks
        self._chequers = world.cells and not self.is_tiled
        self._grounds: dict[tuple[int, int], tuple[Window, int, Pixels]] = {}

    def paint(self, camera: Camera, bubbles: bool = True, glows: bool = True) -> Image.Image:
        """What the camera sees, as an RGB image. Speech bubbles and fields can be left out."""
        return simulation_of(self.world).lock.call(self._paint, camera, bubbles, glows)

    def keys(self, camera: Camera) -> list[list[KeyRow]]:
        """What the colours that have been painted mean, and which ticks are shown."""
        keys, now = [scale.key() for scale in self._scales], self.world.tick
        if self._has_past:
            first = now - max(past_of(self.world, camera.world_height), default=0)
            keys.append([("", f"tick {first:,} at the top, {now:,} at the bottom")])
        return keys

    def key_height(self, width: int) -> int:
        return key_height(len(self._scales) + self._has_past, width)

    def with_key(self, camera: Camera, glows: bool = True) -> Image.Image:
        """What the camera sees, with the key in a strip below it."""
        return with_key(self.paint(camera, glows=glows), self.keys(camera))

    def _paint(self, camera: Camera, bubbles: bool, glows: bool) -> Image.Image:
        world, window, name = self.world, Window.of(camera), self.looks.colour_by
        size, past = (camera.width, camera.height), past_of(world, camera.world_height)
        pixels = self._ground(size, window).copy()
        if glows and name and self._field_scale:
            paint_field(pixels, world, name, self._field_scale, past, window)
        if glows and self._ramps:
            paint_glows(pixels, world, self._ramps, past, window)
        for tints in self._tints:
            paint_past(pixels, tints, past, window)
        self._paint_agents(pixels, window, luminous=False)
        paint_darkness(pixels, world, self.looks, self._lights, window)
        self._paint_agents(pixels, window, luminous=True)
        scene = Image.frombytes("RGB", (window.width, window.height), pixels.data, "raw", "RGBX")
        if bubbles:
            paint_bubbles(scene, world, window)
        if scene.size == size:
            return scene
        framed = Image.new("RGB", size, MARGIN_COLOUR)
        framed.paste(scene, (window.left, window.top))
        return framed

    def _paint_agents(self, pixels: Pixels, window: Window, luminous: bool) -> None:
        for tints in self._tints:
            if tints.sprite.tile and tints.sprite.luminous == luminous:
                paint_tiles(pixels, tints, window)
        if not luminous:
            self._links.paint(pixels, window)
        kinds = [kind for kind in self.kinds if kind.sprite.luminous == luminous]
        layers = [stamps for kind in kinds if (stamps := kind.stamps(window))]
        # Dots go underneath, or from afar a swarm would bury every landmark.
        for stamps in sorted(layers, key=lambda stamps: not stamps.dots):
            stamps.apply(pixels)

    def _ground(self, size: tuple[int, int], window: Window) -> Pixels:
        """The ground is painted again only when the camera has moved or a wall has changed."""
        kept = self._grounds.pop(size, None)
        wall_edits = simulation_of(self.world).state.walls.edits
        if kept is None or kept[:2] != (window, wall_edits):
            kept = window, wall_edits, paint_ground(self.world, self.looks, window, self._chequers)
        self._grounds[size] = kept
        if len(self._grounds) > KEPT_GROUNDS:
            del self._grounds[next(iter(self._grounds))]
        return kept[2]


def picture(
    world: BaseWorld, width: int = 900, height: int | None = None, overlays: Sequence[Overlay] = ()
) -> Image.Image:
    """The whole world as an image, with its key. A height that is given includes the key."""
    painter, camera = Painter(world), whole_view(world, width, height)
    strip = painter.key_height(width)
    if height is not None and strip > height / 2:
        return with_overlays(painter.paint(camera), camera, world, overlays)
    if height is not None:
        camera = whole_view(world, width, height - strip)
    return with_overlays(painter.with_key(camera), camera, world, overlays)


def whole_view(
    world: BaseWorld, width: int = 900, height: int | None = None, ticks_to_come: int = 0
) -> Camera:
    """A camera that sees the whole world. Without a height it takes the world's shape."""
    _check_side("width", width)
    rows = world.height
    if space_time := simulation_of(world).space_time:
        earlier = world.tick - min([world.tick, *space_time.rows])
        rows = min(earlier + 1 + ticks_to_come, max(LEAST_PICTURE_TICKS, 2 * world.width))
    if height is None:
        height = min(max(1, round(width * rows / world.width)), 2 * width, LARGEST_SIDE_PIXELS)
    _check_side("height", height)
    return Camera(world.width, rows, int(width), int(height))


def filling_view(world: BaseWorld, width: int, height: int) -> Camera:
    """A camera for a picture of a fixed size, which a world of one row fills with its past."""
    has_past = simulation_of(world).space_time
    rows = math.ceil(world.width * height / width) if has_past else world.height
    return Camera(world.width, rows, width, height)


def _check_side(name: str, pixels: object) -> None:
    if not isinstance(pixels, int | np.integer) or not 1 <= pixels <= LARGEST_SIDE_PIXELS:
        raise ValueError(
            f"A picture's {name} is a whole number of pixels from 1 to {LARGEST_SIDE_PIXELS}, "
            f"not {pixels!r}."
        )
