"""A world at the end of a trial, with the paths that led there."""

import base64
import contextlib
import io
import math
from itertools import pairwise

from PIL import Image, ImageDraw

from antsim.checks.trials import Path, Trial
from antsim.view.render.painter import whole_view
from antsim.world import World

WIDTH_PIXELS = 360
LINE, EDGE = "#1747c9", "white"
OVERSAMPLING = 2  # Pillow's lines are jagged, so they are drawn large and then shrunk


def picture_of(trial: Trial | None) -> str:
    """A PNG in base64, or "" if the trial had no world."""
    file = io.BytesIO()
    with contextlib.suppress(Exception):  # a student's own world may have faulty looks
        world, paths = trial.failed_scene if trial else (None, [])
        if world:
            with_paths(world, paths, WIDTH_PIXELS).save(file, "png")
    return base64.b64encode(file.getvalue()).decode()


def with_paths(world: World, paths: list[Path], width: int) -> Image.Image:
    """Each path starts at a white dot."""
    camera, image = whole_view(world, OVERSAMPLING * width), world.picture(OVERSAMPLING * width)
    pen = ImageDraw.Draw(image)
    for path in paths:
        points = [camera.to_screen(agent.x, agent.y) for agent in path]
        # A long step is a jump across the edge of a wrapped plane.
        steps = [step for step in pairwise(points) if math.dist(*step) < min(image.size) / 2]
        for colour, thickness in (EDGE, 3 * OVERSAMPLING), (LINE, 2 * OVERSAMPLING):
            for step in steps:
                pen.line(step, colour, thickness)
    for path in {path[0].id: path for path in reversed(paths)}.values():
        pen.circle(
            camera.to_screen(path[0].x, path[0].y), 4 * OVERSAMPLING, EDGE, LINE, OVERSAMPLING
        )
    return image.reduce(OVERSAMPLING)
