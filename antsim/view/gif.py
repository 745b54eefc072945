"""Writes an animated GIF frame by frame, so that memory does not grow with its length."""

from typing import BinaryIO

import numpy as np
from numpy.typing import NDArray
from PIL import GifImagePlugin, Image

FRAME_MILLISECONDS = 50
UNCHANGED = 255  # the transparent entry of each frame's palette
TOLERANCE = 12  # out of 255; leaving smaller changes for later makes the file far smaller


class GifWriter:
    """Each frame holds only the pixels that have changed, with a palette of their own."""

    def __init__(self, file: BinaryIO, width: int, height: int) -> None:
        self._file = file
        self._written = np.full((height, width, 3), -256, np.int16)  # unlike any first frame
        header, _ = GifImagePlugin.getheader(Image.new("P", (width, height)), info={"loop": 0})
        file.writelines(header)

    def add(self, picture: Image.Image) -> None:
        pixels = np.asarray(picture)
        changed = (abs(pixels - self._written) > TOLERANCE).any(axis=2)
        changed[0, 0] = True  # a frame cannot be empty
        self._written[changed] = pixels[changed]
        chunks = GifImagePlugin.getdata(
            _changes(pixels, changed),
            duration=FRAME_MILLISECONDS,
            transparency=UNCHANGED,
            disposal=1,  # the next frame is drawn over this one
            include_color_table=True,
        )
        self._file.writelines(chunks)
        chunks.clear()  # Pillow would hold on to them until the next garbage collection

    def close(self) -> None:
        self._file.write(b";")  # the end of a GIF


def _changes(pixels: NDArray[np.uint8], changed: NDArray[np.bool_]) -> Image.Image:
    strip = Image.fromarray(pixels[changed][None]).quantize(UNCHANGED, Image.Quantize.MAXCOVERAGE)
    indices = np.full(changed.shape, UNCHANGED, np.uint8)
    indices[changed] = np.asarray(strip)[0]
    frame = Image.fromarray(indices)
    frame.putpalette(bytes(strip.getpalette() or []).ljust(3 * 256, b"\0"))
    return frame
