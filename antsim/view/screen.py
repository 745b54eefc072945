"""The canvases in the browser, and the traffic to them.

This is the only file that uses private names of ipycanvas: `_CanvasManager`, `_canvas_manager`,
`_caching` and `_current_canvas`. They are why pyproject.toml holds it to one minor version.
"""

import base64
import io

import ipywidgets
from ipycanvas.canvas import Canvas, _CanvasManager
from PIL import Image

ASK_EVERY = 3  # frames
MOST_IN_FLIGHT = 8  # frames
ASK_AGAIN_AFTER = 3.0  # seconds


class Screen:
    """A picture and a minimap, with a count of the frames that the browser has yet to paint."""

    def __init__(self, size: tuple[int, int], minimap_size: tuple[int, int]) -> None:
        # The usual manager is shared, so one bad drawing call would freeze every view.
        self._manager = _CanvasManager()
        self._manager._caching = True  # hold all commands until flush()
        self.picture = self._canvas(*size)
        self.minimap = self._canvas(*minimap_size)
        # Never shown. The browser sends it back whenever it has been drawn on: our receipt.
        self.receipt = self._canvas(1, 1, sync_image_data=True)
        # With binary images, or put_image_data, the browser never frees a frame.
        self._picture_source = ipywidgets.Image(format="url")
        self._minimap_source = ipywidgets.Image(format="url")
        self.connected = False
        self._sent = self._asked = self._painted = 0
        self._asked_at = 0.0

    def widgets(self) -> list[ipywidgets.Widget]:
        canvases = [self.picture, self.minimap, self.receipt]
        return [*canvases, self._picture_source, self._minimap_source, self._manager]

    def connect(self) -> None:
        """A page has loaded. Whatever was on its way to the previous one is lost."""
        self.connected = True
        self._painted = self._asked = self._sent

    def take_receipt(self) -> None:
        self._painted = self._asked

    def ready(self) -> bool:
        """Is a browser keeping up? Without this, frames pile up for a slow or closed one."""
        return self.connected and self._sent - self._painted < MOST_IN_FLIGHT

    def remind(self, now: float) -> None:
        """Ask for the receipt again, since a dropped connection may have lost it."""
        if self.connected and now - self._asked_at > ASK_AGAIN_AFTER:
            self._sent += 1
            self._ask(now)
            self._flush()

    def draw_picture(self, image: Image.Image, lossless: bool) -> None:
        # The image covers the canvas. Clearing it first would flicker.
        self._picture_source.value = data_url(image, lossless).encode()
        self.picture.draw_image(self._picture_source)

    def draw_minimap(self, image: Image.Image, box: tuple[float, float, float, float]) -> None:
        """Draw the whole world, and a box (left, top, width, height) around the part in view."""
        self._minimap_source.value = data_url(image, lossless=False).encode()
        self.minimap.draw_image(self._minimap_source)
        for colour, width in ("#0009", 3.5), ("white", 1.5):  # visible on any ground
            self.minimap.stroke_style = colour
            self.minimap.line_width = width
            self.minimap.stroke_rect(*box)

    def send(self, now: float) -> None:
        """Send what has been drawn, as one frame."""
        self._sent += 1
        if self._asked == self._painted and self._sent - self._asked >= ASK_EVERY:
            self._ask(now)
        self._flush()

    def _ask(self, now: float) -> None:
        self._asked, self._asked_at = self._sent, now
        self.receipt.fill_style = f"#{self._sent % 0x1000000:06x}"  # only a change is reported
        self.receipt.fill_rect(0, 0, 1, 1)

    def _flush(self) -> None:
        self._manager.flush()
        self._manager._current_canvas = None  # a reloaded page has forgotten which one it was

    def _canvas(self, width: int, height: int, sync_image_data: bool = False) -> Canvas:
        return Canvas(
            width=width,
            height=height,
            sync_image_data=sync_image_data,
            _canvas_manager=self._manager,
        )


def encoded(image: Image.Image, lossless: bool) -> str:
    """The image as base64 text: PNG if lossless, or else JPEG, which is much quicker."""
    file = io.BytesIO()
    if lossless:
        image.save(file, "png", compress_level=1)
    else:
        image.save(file, "jpeg", quality=80, subsampling=0)  # small ants keep their colour
    return base64.b64encode(file.getvalue()).decode()


def data_url(image: Image.Image, lossless: bool) -> str:
    return f"data:image/{'png' if lossless else 'jpeg'};base64,{encoded(image, lossless)}"
