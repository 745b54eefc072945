"""What a key does while the picture has the focus. A world adds keys with `@button(key=...)`."""

import math
import time
from collections.abc import Callable

from antsim.view.playback.inputs import InputHandler

ENDING_SECONDS = 1.0  # a player who is still shooting must not skip the ending


class Keyboard:
    """Passes keys to a game, pauses it when they leave, and has Space start another round."""

    def __init__(self, inputs: InputHandler, again: Callable[[], None]) -> None:
        self.inputs, self.player, self._again = inputs, inputs.player, again
        self._running_at = -math.inf  # when the game was last seen before its end

    def before_frame(self) -> None:
        if not self.player.lockstep.over:
            self._running_at = time.monotonic()

    def press(self, key: str) -> None:
        keys = self.inputs.keys
        if keys and self.player.lockstep.over:
            if key == " " and time.monotonic() - self._running_at > ENDING_SECONDS:
                self._again()
        elif key in keys:
            self.inputs.press(keys[key])
        elif key == "Escape":
            self.player.pause()
