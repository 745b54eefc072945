"""The pictures in the browser, and the traffic to them."""

import base64
import io
import math

from ipycanvas import Canvas
from PIL import Image

from antsim.view.live.ipycanvas_adapter import CanvasGroup
from antsim.view.live.resolution import Progress, Resolution
from antsim.view.live.surface import Surface
from antsim.view.live.widgets import close_all, widget_tree

RECEIPT_INTERVAL_FRAMES = 3
RECEIPT_TIMEOUT_SECONDS = 3.0
MOST_FRAMES_IN_FLIGHT, LEAST_FRAMES_IN_FLIGHT = 8, 3
CONGESTED_SECONDS, UNCONGESTED_SECONDS = 0.3, 0.15  # a receipt's delay beyond the shortest one
# For a frame. A lab may be on a distant hub, and this makes 3.5 MB a second. A lecture is local.
LAB_BYTES, LECTURE_BYTES = 115_000, 400_000
LOSSLESS, FINE, GOOD, POOR = 100, 95, 80, 35  # the qualities of a picture
MANY_PIXELS = 900_000
MOST_LOSSLESS_PIXELS = 2_200_000  # a larger PNG would hold up the controls


class Screen:
    """Pictures and a minimap, with a count of the frames that the browser has yet to paint."""

    def __init__(self, pictures: int, frame_bytes: int) -> None:
        self.pictures = [Surface("picture") for _ in range(pictures)]
        self.minimap = Surface("minimap")
        # Overlays are drawn on canvases that are not on the page, and laid over their frame.
        self._group = CanvasGroup()
        self._layers = {surface: self._group.new_canvas() for surface in self.pictures}
        self._layered: set[Surface] = set()  # in this frame
        self.resolution = Resolution()
        self.connected = False
        self.congestion = 0.0  # up to 1 on a slow link, which gets fewer and smaller frames
        self._detail = 0.0  # up to 1 for a picture so full of detail that it would be too large
        self._most_bytes = frame_bytes / pictures
        self._sent = self._asked = self._painted = 0
        self._asked_at, self._best_delay = 0.0, math.inf
        self._wanted_rate = self._drawing_seconds = 0.0

    def close(self) -> None:
        for layer in self._layers.values():
            layer.width = layer.height = 1  # or else the browser would keep its pixels
        for widget in *self.pictures, self.minimap, *self._layers.values(), self._group.manager:
            close_all(widget_tree(widget))

    def connect(self) -> None:
        """A page has loaded. Whatever was on its way to the previous one is lost."""
        self.connected = True
        self._painted = self._asked = self._sent
        self.resolution.interrupt()

    def take_receipt(self, now: float, number: int, shown: int, browser_time: float) -> None:
        if not self._painted < number == self._asked:  # it is late, or from a second page
            return
        delay, self._painted = now - self._asked_at, number
        self._best_delay = min(self._best_delay, delay, CONGESTED_SECONDS)
        if delay - self._best_delay > CONGESTED_SECONDS:
            self.congestion = min(1.0, self.congestion + 0.35)
        elif delay - self._best_delay < UNCONGESTED_SECONDS:
            self.congestion = max(0.0, self.congestion - 0.04)
        if self._wanted_rate:
            progress = Progress(browser_time, number, shown, self._drawing_seconds)
            self.resolution.review(progress, self._wanted_rate, self._strain)

    @property
    def _strain(self) -> float:
        return max(self.congestion, self._detail)

    def ready(self) -> bool:
        """Whether a browser is keeping up. Frames must not pile up for a slow or closed one."""
        most = round(
            MOST_FRAMES_IN_FLIGHT
            - self.congestion * (MOST_FRAMES_IN_FLIGHT - LEAST_FRAMES_IN_FLIGHT)
        )
        return self.connected and self._sent - self._painted < most

    def remind(self, now: float) -> None:
        """Ask for the receipt again, since a dropped connection may have lost it."""
        if self.connected and now - self._asked_at > RECEIPT_TIMEOUT_SECONDS:
            self._ask(now)

    def layer(self, surface: Surface, width: int, height: int) -> Canvas:
        """The canvas for the overlays of the next frame. A frame without any costs nothing."""
        layer = self._layers[surface]
        if surface not in self._layered:
            self._layered.add(surface)
            layer.width, layer.height = width, height
            layer.clear()
        return layer

    def show(
        self, surface: Surface, image: Image.Image, label: str, is_still: bool, is_flat: bool
    ) -> None:
        """Send an image and its overlays. A flat one is all tiles, which PNG keeps small."""
        if is_flat:
            quality = LOSSLESS
        elif not is_still:
            quality = round(GOOD - self._strain * (GOOD - POOR))
        elif self.congestion > 0.5:
            quality = GOOD
        else:
            quality = LOSSLESS if image.width * image.height < MOST_LOSSLESS_PIXELS else FINE
        data = compressed(image, quality)
        if surface is self.pictures[0] and not is_still:
            share = len(data) / self._most_bytes
            change = 0.1 if share > 1 else -0.03 if share < 0.85 else 0
            self._detail = min(max(self._detail + change, 0), 1)
        layer = self._layers[surface].model_id if surface in self._layered else None
        self._layered.discard(surface)
        self._group.flush()
        surface.frame = {"number": self._sent, "image": data, "label": label, "layer": layer}

    def end_frame(self, now: float, drawing_seconds: float, wanted_rate: float) -> None:
        """Count what has been shown as one frame. The rate is 0 unless the worlds are playing."""
        self._sent += 1
        self._drawing_seconds += drawing_seconds
        if wanted_rate != self._wanted_rate:
            self._wanted_rate = wanted_rate
            self.resolution.interrupt()
        every = 1 if self.congestion > 0.5 else RECEIPT_INTERVAL_FRAMES
        if self._asked == self._painted and self._sent - self._asked >= every:
            self._ask(now)

    def _ask(self, now: float) -> None:
        self._asked, self._asked_at = self._sent, now
        self.pictures[0].send({"receipt": self._sent})


def compressed(image: Image.Image, quality: int) -> bytes:
    """The image as a file: PNG if lossless, or else JPEG, which is much quicker."""
    file = io.BytesIO()
    if quality == LOSSLESS:
        image.save(file, "png", compress_level=1)
    else:  # Subsampling saves a third of the time and bytes, but small ants lose their colour.
        is_large = image.width * image.height > MANY_PIXELS and quality < FINE
        image.save(file, "jpeg", quality=quality, subsampling=2 if is_large or quality < 66 else 0)
    return file.getvalue()


def encoded(image: Image.Image, quality: int) -> str:
    return base64.b64encode(compressed(image, quality)).decode()


def data_url(image: Image.Image, quality: int) -> str:
    return f"data:image/{'png' if quality == LOSSLESS else 'jpeg'};base64,{encoded(image, quality)}"
