"""The text around the picture, as HTML. Whatever comes from a user is escaped."""

from collections.abc import Sequence
from html import escape
from typing import Any

from antsim.debugging.tracing import brief
from antsim.engine.world import BaseWorld, simulation_of
from antsim.view.playback.player import Player
from antsim.view.render.charts import headlines_of, label, short_number
from antsim.view.render.colours import parse, rgb_bytes

MOST_ERROR_CHARACTERS = 4000
MOST_LEGEND_ROWS = 30


def status_line(world: BaseWorld, title: str = "") -> str:
    latest = world.latest
    measures = {"tick": world.tick} | {name: latest[name] for name in headlines_of(world)}
    return (title and f"<div class='antsim-title'>{escape(title)}</div>") + "".join(
        f"<span>{escape(label(name))} <b>{short_number(value)}</b></span> "
        for name, value in measures.items()
    )


def titles(worlds: Sequence[BaseWorld]) -> list[str]:
    """For each of two worlds, what sets it apart from the other."""
    if len(worlds) == 1:
        return [""]
    choices = [choices_of(world) for world in worlds]
    return [
        ", ".join(
            f"{name} = {value}"
            for name, value in own.items()
            if any(other.get(name) != value for other in choices)
        )
        for own in choices
    ]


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


def ending(world: BaseWorld) -> str:
    if not world.over:
        return ""
    text = escape(str(simulation_of(world).ask(world.ending))[:MOST_ERROR_CHARACTERS])
    return f"<div role='status'>{text}<small>Rewind, or press Reset to start again.</small></div>"


def legend(world: BaseWorld) -> str:
    rows = list(simulation_of(world).ask(world.legend))[:MOST_LEGEND_ROWS]
    if not all(isinstance(row, tuple | list) and len(row) == 2 for row in rows):
        raise TypeError(f'`legend` must give rows like ("red", "wolves"), not {rows!r}.')
    return "".join(f"<div>{swatch(colour)}{escape(str(text))}</div>" for colour, text in rows)


def swatch(colour: str) -> str:
    if not colour:
        return ""
    red, green, blue = rgb_bytes(parse(colour))
    return f"<i style='background: rgb({red}, {green}, {blue})'></i>"


def printed(player: Player) -> str:
    lines = escape(player.printed.last_lines())
    return lines and f"<pre class='antsim-printed'>{lines}</pre>"
