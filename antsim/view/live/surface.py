"""A widget that shows frames, and reports what happens to it. surface.js is its other half."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import anywidget
import traitlets


class Surface(anywidget.AnyWidget):  # type: ignore[misc]
    """The events, with their values:

    ready                 a page has loaded, or is connected again
    size                  width and height in the screen's own pixels, or 0 while it is hidden
    left                  the lecturer has left the slide that it is on
    down, move, up        the pointer, as shares of the width and height from the top left
    cancel                the browser has taken the pointer, for example to scroll
    key                   one of `taken_keys`, or "Escape" when the player leaves a game
    receipt               the number that was asked for, the frames shown so far, and the time
    """

    _esm = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")

    role = traitlets.Unicode().tag(sync=True)  # "picture" or "minimap"
    shape = traitlets.Float(1.5).tag(sync=True)  # the width divided by the height
    # It is state and not a message, so that a page that loads later has a picture at once.
    frame: Any = traitlets.Dict().tag(sync=True)
    taken_keys: Any = traitlets.List().tag(sync=True)
    is_game = traitlets.Bool().tag(sync=True)
    takes_hover = traitlets.Bool().tag(sync=True)
    takes_strokes = traitlets.Bool().tag(sync=True)

    def __init__(self, role: str) -> None:
        super().__init__(role=role)
        self.pixels: tuple[float, ...] = 0, 0  # on the screen

    def on(self, event: str, action: Callable[..., None]) -> None:
        def receive(_widget: object, message: dict[str, Any], _buffers: object) -> None:
            if message.get("event") == event:
                action(*message["values"])

        self.on_msg(receive)
