"""What a live view shows of a world."""

import math

from PIL import Image, ImageDraw

from antsim.engine.space.plane import Box
from antsim.engine.world import BaseWorld
from antsim.view.render.camera import Camera
from antsim.view.render.painter import Painter, filling_view

Size = tuple[int, int]

# The usual room for a picture. In a larger or a denser one, letters and lines grow in proportion.
PICTURE_SIZE = 630, 420
PAIR_SIZE = 480, 320  # for each of two
LECTURE_SIZE = 960, 640
MINIMAP_SIZE = 198, 132
TALLEST_SHAPE, WIDEST_SHAPE = 0.5, 4  # a thinner world gets margins, to leave room for zooming in


class Scene:
    """One world through two cameras: the picture's, and the minimap's, which never moves."""

    def __init__(self, world: BaseWorld, room: Size, camera: Camera | None = None) -> None:
        self.world, self.painter = world, Painter(world)
        plane = world.width, filling_view(world, *room).world_height
        self.shape = min(max(plane[0] / plane[1], TALLEST_SHAPE), WIDEST_SHAPE)
        self.camera = camera or Camera(*plane, *self._size(min(room[0], room[1] * self.shape)))
        width, height = MINIMAP_SIZE
        self.overview = Camera(*plane, *self._size(min(width, height * self.shape)))
        self.middle = 0.5 * world.cells  # an agent is drawn in the middle of its cell

    def _size(self, width: float) -> Size:
        """At least this wide. The longer side follows the shorter, so that no margin is left."""
        if self.shape < 1:
            return math.ceil(width - 1e-6), round(math.ceil(width - 1e-6) / self.shape)
        height = math.ceil(width / self.shape - 1e-6)
        return round(height * self.shape), height

    def camera_at(self, density: float) -> Camera:
        return self.camera.resized(*self._size(self.camera.width * density))

    def picture(self, glows: bool = True) -> Image.Image:
        return self.painter.paint(self.camera, glows=glows)

    @property
    def is_flat(self) -> bool:
        """Whether it is all tiles, which JPEG would blur and PNG keeps small."""
        return self.painter.is_tiled and not self.painter.kinds

    @property
    def label(self) -> str:
        zoom = f", zoomed in {self.camera.zoom:.1f} times" if self.camera.zoom > 1 else ""
        return f"The world {self.world.name} at tick {self.world.tick:,}{zoom}"

    def minimap(self, width: float) -> Image.Image:
        """The whole world, with a frame round the part that is in view."""
        camera = self.overview.resized(*self._size(width))
        image = self.painter.paint(camera, bubbles=False)
        west, south, east, north = self.box()
        frame = *camera.to_screen(west, north), *camera.to_screen(east, south)
        for colour, pixels in ("black", 3), ("white", 2):  # visible on any ground
            ImageDraw.Draw(image).rectangle(frame, None, colour, math.ceil(pixels * camera.density))
        return image

    def box(self) -> Box:
        """The part of the plane that the picture shows."""
        left, top = self.camera.to_world(0, 0)
        right, bottom = self.camera.to_world(self.camera.width, self.camera.height)
        return left, bottom, right, top
