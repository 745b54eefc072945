"""The text around the picture, as HTML. Whatever comes from a user is escaped."""

from collections.abc import Sequence
from html import escape
from typing import Any

from antsim.debugging.tracing import brief
from antsim.engine.world import BaseWorld
from antsim.view.playback.player import Player
from antsim.view.story import fragments

MOST_ERROR_CHARACTERS = 4000
SIDES = ("Left", "Right")
CAPTION = "caption"


def titles(worlds: Sequence[BaseWorld]) -> list[str]:
    """For each of two worlds, its side and what sets it apart from the other."""
    if len(worlds) == 1:
        return [""]
    return [
        f"<b>{side}:</b> {escape(difference or 'the same settings')}"
        for side, difference in zip(SIDES, differences(worlds), strict=True)
    ]


def differences(worlds: Sequence[BaseWorld]) -> list[str]:
    """Worlds that differ in a parameter named `caption` say it in their own words."""
    choices = [choices_of(world) for world in worlds]
    captions = [str(getattr(one, CAPTION)) for one in worlds if CAPTION in one.parameters]
    if len(set(captions)) == len(worlds):
        return captions
    return [
        ", ".join(
            f"{name} = {value}"
            for name, value in own.items()
            if any(other.get(name) != value for other in choices)
        )
        for own in choices
    ]


def line_styles(worlds: Sequence[BaseWorld]) -> str:
    """Which of two worlds has the solid lines in the plots, and which the dashed ones."""
    return "".join(
        f"<span><i style='border-top-style: {style}'></i>{title}</span>"
        for style, title in zip(("solid", "dashed"), titles(worlds), strict=False)
        if title
    )


def seeds(worlds: Sequence[BaseWorld]) -> str:
    return f"Seed <b>{' and '.join(dict.fromkeys(str(world.seed) for world in worlds))}</b>"


def speed(factor: float) -> str:
    if factor == 1:
        return "normal"
    times = f"{max(factor, 1 / factor):g}\N{MULTIPLICATION SIGN}"
    return f"{times} {'faster' if factor > 1 else 'slower'}"


def choices_of(world: BaseWorld) -> dict[str, str]:
    names = ["name", "seed", *(name for name, one in world.parameters.items() if not one.is_total)]
    return {name: described(getattr(world, name)) for name in names}


def described(value: Any) -> str:
    if isinstance(value, list | tuple):
        return " and ".join(map(described, value[:8]))
    return getattr(value, "__name__", None) or brief(value)


def message(player: Player) -> str:
    if player.error:
        advice = "Fix the code, then run its cell again."
        text = escape(player.error[:MOST_ERROR_CHARACTERS])
        return f"<div class='antsim-error' role='alert'><pre>{text}</pre>{advice}</div>"
    return player.notice and f"<div class='antsim-notice'>{escape(player.notice)}</div>"


def card(world: BaseWorld, has_keys: bool, is_waiting: bool) -> str:
    """What lies on top of a picture: a game's goal before it begins, or the ending."""
    if world.over:
        advice = "Space starts another round." if has_keys else "Rewind, or press Reset."
        return f"<div role='status'>{fragments.ending_html(world)}<small>{advice}</small></div>"
    advice = "<small>Press Start, or click the picture.</small>"
    return fragments.goal_html(world) + advice if is_waiting else ""


def printed(player: Player) -> str:
    lines = escape(player.printed.last_lines())
    return lines and f"<pre class='antsim-printed'>{lines}</pre>"
