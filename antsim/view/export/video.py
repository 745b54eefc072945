"""Writes an MP4 file in the format that slide programs play: H.264 with 4:2:0 colour."""

from fractions import Fraction
from typing import BinaryIO

from antsim.view.export.frames import Frames

NO_LIBRARY = (
    "An .mp4 needs the library PyAV. Add it with `uv sync --extra video` or `pip install av`, "
    "or record an .html or a .gif, which need nothing more."
)
QUALITY = {"crf": "20", "preset": "veryfast"}  # a larger crf makes the file smaller and blurrier


class VideoWriter:
    tag = '<video src="{source}" controls loop style="max-width: 100%"></video>'

    def __init__(self, file: BinaryIO, frames: Frames) -> None:
        try:
            import av
        except ImportError:
            raise ImportError(NO_LIBRARY) from None
        self._frames, self._from_image = frames, av.VideoFrame.from_image
        self._container = av.open(file, "w", format="mp4")
        rate = 1 / Fraction(frames.seconds).limit_denominator(1000)
        self._stream = self._container.add_stream("libx264", rate, QUALITY, pix_fmt="yuv420p")
        # Two by two pixels share a colour, so each side is even.
        self._size = [max(2, side - side % 2) for side in frames.paint().size]
        self._stream.codec_context.width, self._stream.codec_context.height = self._size

    def add_frame(self) -> None:
        picture = self._frames.paint().crop((0, 0, self._size[0], self._size[1]))
        self._container.mux(self._stream.encode(self._from_image(picture)))

    def close(self) -> None:
        self._container.mux(self._stream.encode(None))  # the frames that the encoder held back
        self._container.close()
