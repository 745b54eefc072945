"""The canvases in the browser, and the traffic to them."""

import base64
import io
import math

import ipywidgets
from ipycanvas import Canvas
from PIL import Image

from antsim.view.live.ipycanvas_adapter import CanvasGroup
from antsim.view.live.widgets import close_all, widget_tree

RECEIPT_INTERVAL_FRAMES = 3
RECEIPT_TIMEOUT_SECONDS = 3.0
MOST_FRAMES_IN_FLIGHT, LEAST_FRAMES_IN_FLIGHT = 8, 3
CONGESTED_SECONDS, UNCONGESTED_SECONDS = 0.3, 0.15  # a receipt's delay beyond the shortest one
LEAST_BYTES_PER_PIXEL, MOST_BYTES_PER_PIXEL = 0.22, 0.48  # the most makes 3.8 MB a second
LOSSLESS, GOOD, POOR = 100, 80, 35  # the qualities of a picture


class Screen:
    """Pictures and a minimap, with a count of the frames that the browser has yet to paint."""

    def __init__(self, sizes: list[tuple[int, int]], minimap_size: tuple[int, int]) -> None:
        self._group = CanvasGroup()
        self.pictures = [self._group.new_canvas(*size) for size in sizes]
        self.minimap = self._group.new_canvas(*minimap_size)
        # The browser sends this hidden canvas back after drawing on it, which confirms a frame.
        self.receipt = self._group.new_canvas(1, 1, sync_image_data=True)
        # Frames go as data URLs, since the browser never frees binary images or put_image_data.
        canvases = [*self.pictures, self.minimap]
        # A page that is still loading may miss a new value, and waits for ever on an empty one.
        blank = data_url(Image.new("RGBA", (1, 1)), LOSSLESS).encode()
        self.sources = {canvas: ipywidgets.Image(value=blank, format="url") for canvas in canvases}
        self.connected = False
        self.congestion = 0.0  # up to 1 on a slow link, which gets fewer and smaller frames
        self._detail = 0.0  # up to 1 for a picture so full of detail that it would be too large
        self._sent = self._asked = self._painted = 0
        self._asked_at, self._best_delay = 0.0, math.inf

    def close(self) -> None:
        canvases = [*self.sources, self.receipt]
        for canvas in canvases:
            canvas.width = canvas.height = 1  # or else the browser would keep its pixels
        for widget in *canvases, *self.sources.values(), self._group.manager:
            close_all(widget_tree(widget))

    def connect(self) -> None:
        """A page has loaded. Whatever was on its way to the previous one is lost."""
        self.connected = True
        self._painted = self._asked = self._sent

    def take_receipt(self, now: float) -> None:
        if self._painted == self._asked:  # it was not asked for
            return
        delay, self._painted = now - self._asked_at, self._asked
        self._best_delay = min(self._best_delay, delay, CONGESTED_SECONDS)
        if delay - self._best_delay > CONGESTED_SECONDS:
            self.congestion = min(1.0, self.congestion + 0.35)
        elif delay - self._best_delay < UNCONGESTED_SECONDS:
            self.congestion = max(0.0, self.congestion - 0.04)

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
            self._sent += 1
            self._ask(now)
            self._group.flush()

    def draw(self, canvas: Canvas, image: Image.Image, is_still: bool) -> None:
        """The image covers the canvas. Clearing it first would flicker."""
        best = LOSSLESS if self.congestion < 0.5 else GOOD
        quality = (
            best if is_still else round(GOOD - max(self.congestion, self._detail) * (GOOD - POOR))
        )
        self.sources[canvas].value = url = data_url(image, quality).encode()
        if canvas is self.pictures[0] and not is_still:
            size = len(url) / (image.width * image.height)
            change = (
                0.2 if size > MOST_BYTES_PER_PIXEL else -0.05 if size < LEAST_BYTES_PER_PIXEL else 0
            )
            self._detail = min(max(self._detail + change, 0), 1)
        canvas.draw_image(self.sources[canvas])
        # While the image loads, the browser starts on the next frame, and may switch canvas.
        self._group.forget_current_canvas()

    def draw_minimap(self, image: Image.Image, box: tuple[float, float, float, float]) -> None:
        """Draw the whole world, and a box (left, top, width, height) around the part in view."""
        self.draw(self.minimap, image, is_still=False)
        for colour, width in ("#0009", 3.5), ("white", 1.5):  # visible on any ground
            self.minimap.stroke_style = colour
            self.minimap.line_width = width
            self.minimap.stroke_rect(*box)

    def send(self, now: float) -> None:
        """Send what has been drawn, as one frame."""
        self._sent += 1
        every = 1 if self.congestion > 0.5 else RECEIPT_INTERVAL_FRAMES
        if self._asked == self._painted and self._sent - self._asked >= every:
            self._ask(now)
        self._group.flush()

    def _ask(self, now: float) -> None:
        self._asked, self._asked_at = self._sent, now
        self.receipt.fill_style = f"#{self._sent % 0x1000000:06x}"  # only a change is reported
        self.receipt.fill_rect(0, 0, 1, 1)


def encoded(image: Image.Image, quality: int) -> str:
    """The image as base64 text: PNG if lossless, or else JPEG, which is much quicker."""
    file = io.BytesIO()
    if quality == LOSSLESS:
        image.save(file, "png", compress_level=1)
    else:  # without subsampling, small ants keep their colour
        image.save(file, "jpeg", quality=quality, subsampling=0 if quality > 65 else 2)
    return base64.b64encode(file.getvalue()).decode()


def data_url(image: Image.Image, quality: int) -> str:
    return f"data:image/{'png' if quality == LOSSLESS else 'jpeg'};base64,{encoded(image, quality)}"
