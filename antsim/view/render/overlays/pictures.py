"""Overlays on the images of pictures and clips."""

from collections.abc import Callable, Sequence
from typing import Any

from PIL import Image

from antsim.compiler.annotations import signature_of
from antsim.engine.world import BaseWorld
from antsim.view.render.camera import Camera

Overlay = Callable[[Any, Any], object]  # of a canvas and a world


def checked_overlays(overlay: Any) -> list[Overlay]:
    """What a user gave as `overlay=`, which is one function or a list of them."""
    overlays = list(overlay) if isinstance(overlay, list | tuple) else [overlay]
    for one in overlays:
        try:
            signature_of(one).bind("canvas", "world")
        except TypeError:
            raise TypeError(
                f"An overlay is a function like `def draw(canvas, world):`, but this is {one!r}."
            ) from None
    return overlays


def with_overlays(
    image: Image.Image, camera: Camera, world: BaseWorld, overlays: Sequence[Overlay]
) -> Image.Image:
    """Draw on what the camera has painted. A key below that is left as it is."""
    if not overlays:
        return image
    # matplotlib and ipycanvas are slow to import, and most pictures need neither.
    from antsim.view.render.overlays.image_canvas import ImageCanvas
    from antsim.view.render.overlays.pen import pen_for

    canvas = ImageCanvas(image.crop((0, 0, camera.width, camera.height)))
    for overlay in overlays:
        with pen_for(canvas, camera) as pen:
            overlay(pen, world)
    result = image.copy()
    result.paste(canvas.image())
    return result
