"""Runs a world without a browser, and records it as a GIF."""

import math
import os
from contextlib import closing
from dataclasses import dataclass
from html import escape
from pathlib import Path
from urllib.parse import quote

from antsim.engine.checks import check_number
from antsim.engine.progress import progress
from antsim.engine.simulation import Simulation
from antsim.view.gif import GifWriter
from antsim.view.painter import Painter, whole_view

USUAL_FRAMES = 200


@dataclass(frozen=True, repr=False)
class Clip:
    """A GIF file. As a cell's last line, it plays in the notebook."""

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
        return f'<img src="{source}" alt="A clip of the run"><pre>{escape(repr(self))}</pre>'


def record(
    world: Simulation,
    path: str | os.PathLike[str],
    ticks: int = 400,
    width: int = 900,
    every: int | None = None,
) -> Clip:
    """Play the world on, and write a GIF with a frame now and one after each `every` ticks.

    If the run fails or is stopped, the file is still a whole GIF of what came before.
    """
    path = check_gif_name(path)
    ticks = check_number("ticks", ticks, int, 0)
    usual = max(1, math.ceil(ticks / USUAL_FRAMES))
    every = usual if every is None else check_number("every", every, int, 1)
    check_writable(path)
    painter, camera = Painter(world), whole_view(world, width)
    first = painter.paint(camera)  # if this fails, an earlier clip is still there
    with path.open("wb") as file, closing(GifWriter(file, first)) as gif:
        for played in progress(range(0, ticks, every), "Recording"):
            if world.over:
                break
            world.run(min(every, ticks - played))
            gif.add(painter.paint(camera))
    return Clip(path, gif.frames, path.stat().st_size)


def check_gif_name(path: str | os.PathLike[str]) -> Path:
    if not isinstance(path, str | os.PathLike):
        raise TypeError(f'A clip needs a file name first, like "run.gif", not {path!r}.')
    if Path(path).suffix.lower() != ".gif":
        raise ValueError(f'A clip is a GIF, so its name must end in .gif, unlike "{path}".')
    return Path(path).expanduser()


def check_writable(path: Path) -> None:
    """Raise now the OSError that writing there would raise after a long run. Changes no file."""
    try:
        if path.exists():
            path.open("ab").close()
        else:
            path.touch()
            path.resolve().unlink()  # the new file, even if `path` is a link to it
    except OSError as error:
        raise type(error)(f"{path} cannot be written: {error.strerror}.") from None


def summary(world: Simulation) -> str:
    """The tick that the world has reached, and its measures, one on each line."""
    measures = world.latest
    column = max(map(len, measures), default=0)
    lines = [f"  {name:<{column}}  {round(value, 3):,}" for name, value in measures.items()]
    ending = ", and the world is over" if world.over else ""
    return "\n".join([f"At tick {world.tick:,}{ending}:", *lines])
