"""Which part of the world is on the screen."""

CLOSEST_SCALE = 24.0  # pixels per unit: close enough to count the legs of an ant
LEAST_MAX_ZOOM = 2.0  # even a tiny world leaves the zoom slider something to do


class Camera:
    """A window of `width` by `height` pixels onto a world. It never leaves the world.

    In the world, y grows upwards. On the screen, (0, 0) is the top left corner.
    """

    def __init__(self, world_width: float, world_height: float, width: int, height: int) -> None:
        if width < 1 or height < 1:
            raise ValueError(f"A picture needs at least 1 by 1 pixels, not {width} by {height}.")
        self.world_width = world_width
        self.world_height = world_height
        self.width = width
        self.height = height
        self._fitting_scale = min(width / world_width, height / world_height)
        self.max_zoom = max(LEAST_MAX_ZOOM, CLOSEST_SCALE / self._fitting_scale)
        self.density = 1.0  # the size of letters, lines and the smallest sprites, in proportion
        self.zoom = 1.0  # the whole world fits
        self.x = world_width / 2
        self.y = world_height / 2

    @property
    def scale(self) -> float:
        """Pixels per world unit."""
        return self._fitting_scale * self.zoom

    def resized(self, width: int, height: int) -> "Camera":
        """A camera that shows the same picture with another number of pixels."""
        other = Camera(self.world_width, self.world_height, width, height)
        other.zoom, other.x, other.y = self.zoom, self.x, self.y
        other.density = self.density * width / self.width
        return other

    def look_at(self, x: float, y: float) -> None:
        """Centre the view on a point, or as near to it as the world's edges allow."""
        self.x = _keep_inside(x, self.width / self.scale, self.world_width)
        self.y = _keep_inside(y, self.height / self.scale, self.world_height)

    def pan(self, dx_pixels: float, dy_pixels: float) -> None:
        """Drag the world along with a pointer that moved this far right and down."""
        self.look_at(self.x - dx_pixels / self.scale, self.y + dy_pixels / self.scale)

    def zoom_to(self, zoom: float, about: tuple[float, float] | None = None) -> None:
        """Set the zoom, keeping whatever is at the pixel `about` (or the centre) in its place."""
        px, py = about or (self.width / 2, self.height / 2)
        x, y = self.to_world(px, py)
        self.zoom = min(max(1.0, zoom), self.max_zoom)
        drifted_x, drifted_y = self.to_world(px, py)
        self.look_at(self.x + x - drifted_x, self.y + y - drifted_y)

    def to_world(self, px: float, py: float) -> tuple[float, float]:
        """The point of the world that a pixel position shows."""
        return (
            self.x + (px - self.width / 2) / self.scale,
            self.y - (py - self.height / 2) / self.scale,
        )

    def to_screen(self, x: float, y: float) -> tuple[float, float]:
        """The pixel position of a point of the world. It may be off the screen."""
        return (
            self.width / 2 + (x - self.x) * self.scale,
            self.height / 2 - (y - self.y) * self.scale,
        )


def _keep_inside(centre: float, visible: float, side: float) -> float:
    """The nearest centre that shows nothing beyond the world, or the middle if all of it fits."""
    if visible >= side:
        return side / 2
    return min(max(visible / 2, centre), side - visible / 2)
