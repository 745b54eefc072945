"""The pictures of a clip."""

from PIL import Image

from antsim.engine.world import BaseWorld
from antsim.view.render.overlays.pictures import checked_overlays, with_overlays
from antsim.view.render.painter import Painter, whole_view


class Frames:
    """Paints a world as it is now, always through the same camera."""

    def __init__(
        self, world: BaseWorld, width: int, ticks: int, seconds: float, overlay: object
    ) -> None:
        self.world, self.seconds = world, seconds  # for which each frame is shown
        self._overlays = checked_overlays(overlay)
        self._painter, self._camera = Painter(world), whole_view(world, width, ticks_to_come=ticks)

    def paint(self, with_key: bool = True) -> Image.Image:
        paint = self._painter.with_key if with_key else self._painter.paint
        return with_overlays(paint(self._camera), self._camera, self.world, self._overlays)
