"""What a live view shows of a world, and how dragging moves it."""

from PIL import Image

from antsim.engine.simulation import Simulation
from antsim.view.camera import Camera
from antsim.view.painter import Painter

PICTURE_SIZE = 630, 420  # with the controls beside it, this fits a 1366 by 768 laptop
MINIMAP_SIZE = 198, 132


class Scene:
    """One world through two cameras: the picture's, and the minimap's, which never moves."""

    def __init__(self, world: Simulation) -> None:
        self.camera = Camera(world.width, world.height, *PICTURE_SIZE)
        self._overview = Camera(world.width, world.height, *MINIMAP_SIZE)
        self._painter = Painter(world)
        self.pointer: tuple[float, float] | None = None  # where it is during a drag

    def picture(self) -> Image.Image:
        return self._painter.paint(self.camera)

    def minimap(self) -> Image.Image:
        return self._painter.paint(self._overview)

    def box_in_view(self) -> tuple[float, float, float, float]:
        """The part of the minimap that the picture shows: left, top, width and height."""
        left, top = self._overview.to_screen(*self.camera.to_world(0, 0))
        right, bottom = self._overview.to_screen(*self.camera.to_world(*PICTURE_SIZE))
        return left, top, right - left, bottom - top

    def drag_picture(self, px: float, py: float) -> None:
        if self.pointer:
            self.camera.pan(px - self.pointer[0], py - self.pointer[1])
        self.pointer = px, py

    def drag_minimap(self, px: float, py: float) -> None:
        self.camera.look_at(*self._overview.to_world(px, py))
        self.pointer = px, py

    def release(self) -> None:
        self.pointer = None
