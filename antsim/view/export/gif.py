"""Writes a GIF that loops."""

from typing import BinaryIO

import numpy as np
from numpy.typing import NDArray
from PIL import GifImagePlugin, Image

from antsim.view.export.frames import Frames

COLOURS = 40  # twice for each frame; more of them make the file larger
UNCHANGED = 255  # the transparent entry of each frame's palette
TOLERANCE = 12  # out of 255; leaving smaller changes for later makes the file far smaller


class GifWriter:
    """Each frame holds only the pixels that have changed, with a palette of their own."""

    tag = '<img src="{source}" alt="A clip of the run">'

    def __init__(self, file: BinaryIO, frames: Frames) -> None:
        width, height = frames.paint().size
        self._file, self._frames = file, frames
        self._written = np.full((height, width, 3), -256, np.int16)  # unlike any first frame
        header, _ = GifImagePlugin.getheader(Image.new("P", (width, height)), info={"loop": 0})
        file.writelines(header)

    def add_frame(self) -> None:
        pixels = np.asarray(self._frames.paint())
        changed = _differ(pixels, self._written)
        changed[0, 0] = True  # a frame cannot be empty
        self._written[changed] = pixels[changed]
        chunks = GifImagePlugin.getdata(
            _changes(pixels, changed),
            duration=round(1000 * self._frames.seconds),
            transparency=UNCHANGED,
            disposal=1,  # the next frame is drawn over this one
            include_color_table=True,
        )
        self._file.writelines(chunks)
        chunks.clear()  # Pillow would hold on to them until the next garbage collection

    def close(self) -> None:
        self._file.write(b";")  # the end of a GIF


def _changes(pixels: NDArray[np.uint8], changed: NDArray[np.bool_]) -> Image.Image:
    """The changed pixels as a palette image, in which the others are transparent."""
    # The first frame stays visible to the end, so it gets the most colours.
    count = UNCHANGED // 2 if changed.all() else COLOURS
    colours = pixels[changed]
    # One method is true to common colours such as the sand's, and the other to the rare ones.
    palette, chosen = _quantized(colours, count, Image.Quantize.MEDIANCUT)
    missed = _differ(colours, palette[chosen].astype(np.int16))
    if missed.any():
        rare, again = _quantized(colours[missed], count, Image.Quantize.MAXCOVERAGE)
        chosen[missed] = again + len(palette)
        palette = np.concatenate([palette, rare])
    indices = np.full(changed.shape, UNCHANGED, np.uint8)
    indices[changed] = chosen
    frame = Image.fromarray(indices)
    frame.putpalette(palette.tobytes().ljust(3 * 256, b"\0"))
    return frame


def _quantized(
    colours: NDArray[np.uint8], count: int, method: Image.Quantize
) -> tuple[NDArray[np.uint8], NDArray[np.uint8]]:
    """A palette of at most `count` entries, and the entry for each colour."""
    strip = Image.fromarray(colours[None]).quantize(count, method)
    return np.array(strip.getpalette(), np.uint8).reshape(-1, 3)[:count], np.array(strip)[0]


def _differ(colours: NDArray[np.uint8], others: NDArray[np.int16]) -> NDArray[np.bool_]:
    far = abs(colours - others) > TOLERANCE
    return far[..., 0] | far[..., 1] | far[..., 2]
