"""What is always in sight: what the worlds are, and how they stand."""

from collections.abc import Callable, Sequence
from typing import Any

import ipywidgets

from antsim.engine.world import BaseWorld
from antsim.view.live.layout import captions
from antsim.view.live.widgets import box, html, mark, push_button, styled
from antsim.view.playback.inputs import InputHandler
from antsim.view.story import fragments


class PictureBox:
    """One world's picture and read-out. A game's goal, or an ending, lies on top of it."""

    def __init__(self, picture: ipywidgets.Widget, again: Callable[..., None]) -> None:
        self.title, self.readout, self.ending = html("title"), html("readout"), html("ending")
        self.again = push_button("Play again", "", "Another round, with a new seed", again)
        self.again.button_style = "primary"
        self.card = styled(box("card", self.ending, self.again), "hidden")
        self.box = box("stage", self.title, box("frame", picture, self.card))

    def update(self, world: BaseWorld, title: str, has_keys: bool, is_waiting: bool) -> None:
        self.title.value = title
        self.readout.value = fragments.readout_html(world)
        self.ending.value = captions.card(world, has_keys, is_waiting)
        mark(self.card, "hidden", not self.ending.value)
        mark(self.again, "hidden", not (world.over and fragments.goal_html(world)))


class Summary:
    """The title, the pictures, the key and the read-outs."""

    def __init__(
        self, inputs: InputHandler, pictures: Sequence[Any], again: Callable[..., None]
    ) -> None:
        self.inputs, self.player = inputs, inputs.player
        self.heading, self.key = html("heading"), html("key")
        self.picture_boxes = [PictureBox(picture, again) for picture in pictures]
        self.beside = [one.readout for one in self.picture_boxes]  # what goes above the panel
        if len(pictures) > 1:  # each read-out goes below its own picture
            for one in self.picture_boxes:
                one.box.children += (self.beside.pop(0),)

    def update(self) -> None:
        worlds, has_keys = self.player.worlds, bool(self.inputs.keys)
        self.heading.value = "".join(dict.fromkeys(map(fragments.title_html, worlds)))
        for one, world, title in zip(
            self.picture_boxes, worlds, captions.titles(worlds), strict=True
        ):
            one.update(world, title, has_keys, is_waiting(self.inputs))
        self.key.value = "".join(map(fragments.key_html, {w.name: w for w in worlds}.values()))


def is_waiting(inputs: InputHandler) -> bool:
    """Whether a game is waiting for its player to begin."""
    return bool(inputs.keys) and not (inputs.player.playing or inputs.player.tick)
