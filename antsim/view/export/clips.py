"""Runs a world without a browser, and records it as a GIF, a video or a page."""

import math
import os
from contextlib import closing
from dataclasses import dataclass
from html import escape
from pathlib import Path
from typing import BinaryIO, Protocol
from urllib.parse import quote

from antsim.engine.world import BaseWorld
from antsim.support.files import check_writable, whole_file
from antsim.support.progress import progress
from antsim.support.validation import check_number
from antsim.view.export.frames import Frames
from antsim.view.export.gif import GifWriter
from antsim.view.export.page import PageWriter
from antsim.view.export.video import VideoWriter

USUAL_FRAMES = 200
FRAME_SECONDS = 0.06
USUAL_PACE = 2 / FRAME_SECONDS  # ticks a second, for a world that declares none


class ClipWriter(Protocol):
    """Writes each frame at once, so that memory does not grow with their number."""

    tag: str  # the HTML that shows the file at `{source}`

    def __init__(self, file: BinaryIO, frames: Frames) -> None: ...

    def add_frame(self) -> None: ...

    def close(self) -> None: ...


WRITERS: dict[str, type[ClipWriter]] = {".html": PageWriter, ".gif": GifWriter, ".mp4": VideoWriter}


@dataclass(frozen=True, repr=False)
class Clip:
    """A recorded file. As a cell's last line, it plays in the notebook."""

    path: Path
    frames: int
    size: int  # bytes

    def __repr__(self) -> str:
        return f"Wrote {self.path}: {self.frames:,} frames, {self.size / 1e6:,.1f} MB."

    def _repr_html_(self) -> str | None:
        # A link, since the clip itself would add megabytes to the notebook.
        path, folder = self.path.resolve(), Path.cwd().resolve()
        if not path.is_relative_to(folder):
            return None  # Jupyter may not serve it
        source = quote(path.relative_to(folder).as_posix())
        return f"{writer_for(self.path).tag.format(source=source)}<pre>{escape(repr(self))}</pre>"


def record(
    world: BaseWorld,
    path: str | os.PathLike[str],
    ticks: int | None = None,
    width: int = 900,
    every: int | None = None,
    overlay: object = (),
) -> Clip:
    """Play the world on, and write a frame now and one after each `every` ticks.

    Without `ticks`, the clip is 12 seconds of the world at its own pace.
    If the run fails or is stopped, the file is still a whole clip of what came before.
    """
    writer_class, path = writer_for(path), Path(path).expanduser()
    ticks, every, frame_seconds = timing(world.pace or USUAL_PACE, ticks, every)
    check_writable(path)
    frames = Frames(world, width, ticks, frame_seconds, overlay)
    count, failure = 1, None
    with whole_file(path) as file, closing(writer_class(file, frames)) as writer:
        writer.add_frame()
        try:
            for played in progress(range(0, ticks, every), "Recording"):
                if world.over:
                    break
                world.run(min(every, ticks - played))
                writer.add_frame()
                count += 1
        except BaseException as error:
            if isinstance(error, OSError):  # a frame may be half written
                raise
            failure = error
    if failure:
        raise failure
    return Clip(path, count, path.stat().st_size)


def writer_for(path: str | os.PathLike[str]) -> type[ClipWriter]:
    if not isinstance(path, str | os.PathLike):
        raise TypeError(f'A clip needs a file name first, like "run.html", not {path!r}.')
    if Path(path).suffix.lower() not in WRITERS:
        raise ValueError(f'A clip\'s name must end in .gif, .html or .mp4, unlike "{path}".')
    return WRITERS[Path(path).suffix.lower()]


def timing(pace: float, ticks: int | None, every: int | None) -> tuple[int, int, float]:
    """The ticks in all, the ticks in a frame, and the seconds that a frame lasts."""
    usual_ticks = round(USUAL_FRAMES * FRAME_SECONDS * pace)
    in_all = check_number("ticks", usual_ticks if ticks is None else ticks, int, 0)
    usual_step = max(1, math.ceil(in_all / USUAL_FRAMES))
    step = check_number("every", usual_step if every is None else every, int, 1)
    return in_all, step, max(FRAME_SECONDS, 1 / pace) if step == 1 else FRAME_SECONDS


def summary(world: BaseWorld) -> str:
    """The tick that the world has reached, and its measures, one on each line."""
    measures = world.latest
    column = max(map(len, measures), default=0)
    lines = [f"  {name:<{column}}  {round(value, 3):,}" for name, value in measures.items()]
    ending = ", and the world is over" if world.over else ""
    return "\n".join([f"At tick {world.tick:,}{ending}:", *lines])
