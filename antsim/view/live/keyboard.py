"""What a key does while the picture has the focus. A world adds keys with `@button(key=...)`."""

from antsim.view.live.layout.controls import Controls
from antsim.view.live.loop import FrameLoop

EXIT_KEYS = ("Escape", "Tab", "Enter")


def press_key(controls: Controls, loop: FrameLoop, key: str, *_modifiers: bool) -> None:
    """A canvas that has the focus swallows every key, so some keys must give the focus back."""
    keys = controls.inputs.keys
    if key in keys:
        controls.inputs.press(keys[key])
    elif key in EXIT_KEYS or not keys:
        if keys:
            loop.pause()
            loop.view.show_play_state()
        controls.play.focus()
