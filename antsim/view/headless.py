"""Runs a world without a browser, and records it as a GIF."""

import math
from contextlib import closing
from pathlib import Path

from antsim.engine.progress import progress
from antsim.engine.simulation import Simulation
from antsim.view.gif import GifWriter
from antsim.view.painter import Painter, whole_view

USUAL_FRAMES = 200


def record_gif(
    world: Simulation, ticks: int, path: Path, width: int = 900, every: int | None = None
) -> None:
    """Play the world, with a frame now and one after each `every` ticks.

    If the run fails or is stopped, the file is still a whole GIF of what came before.
    """
    every = every or max(1, math.ceil(ticks / USUAL_FRAMES))
    painter, camera = Painter(world), whole_view(world, width)
    with path.open("wb") as file, closing(GifWriter(file, camera.width, camera.height)) as gif:
        gif.add(painter.paint(camera))
        for played in progress(range(0, ticks, every), "Recording"):
            if world.over:
                break
            world.run(min(every, ticks - played))
            gif.add(painter.paint(camera))


def check_writable(path: Path) -> None:
    """Raise now the OSError that writing there would raise after a long run. Changes no file."""
    if path.exists():
        path.open("ab").close()
    else:
        path.touch()
        path.resolve().unlink()  # the new file, even if `path` is a link to it


def summary(world: Simulation) -> str:
    """The tick that the world has reached, and its measures, one on each line."""
    measures = world.latest
    column = max(map(len, measures), default=0)
    lines = [f"  {name:<{column}}  {round(value, 3):,}" for name, value in measures.items()]
    ending = ", and the world is over" if world.over else ""
    return "\n".join([f"At tick {world.tick:,}{ending}:", *lines])
