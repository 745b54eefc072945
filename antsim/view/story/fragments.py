"""A world's story as pieces of HTML, which need only `STYLE`. Every text in them is escaped.

A piece with nothing to say is "". Sizes follow the font, and colours suit light and dark pages.
"""

import re
from html import escape
from itertools import groupby

from antsim.engine.controls import controls_of
from antsim.engine.world import BaseWorld, simulation_of
from antsim.view.story.docstrings import story_of
from antsim.view.story.key import KeyEntry, key_of
from antsim.view.story.readout import ReadoutRow, readout_of

MOST_ENDING_CHARACTERS = 4000
KEY_NAMES = {"ArrowUp": "↑", "ArrowDown": "↓", "ArrowLeft": "←", "ArrowRight": "→", " ": "Space"}
STYLE = """
.antsim-story { line-height: 1.35; overflow-wrap: anywhere; }
.antsim-story :is(p, ul) { margin: 0.2em 0 0.6em; }
.antsim-story ul { padding-left: 1.2em; }
.antsim-story i { display: inline-block; width: 0.8em; height: 0.8em; margin: 0 0.4em 0 0.1em;
  border-radius: 0.2em; box-shadow: 0 0 0 max(1px, 0.07em) #777; }
.antsim-story-title > b { font-size: 1.2em; margin-right: 0.4em; }
.antsim-story-goal kbd { padding: 0 0.4em; margin-right: 0.2em; border: 1px solid #888;
  border-radius: 0.25em; font: inherit; }
.antsim-story-readout table { width: 100%; margin: 0.2em 0; border-collapse: collapse;
  font: inherit; color: inherit; font-variant-numeric: tabular-nums; overflow-wrap: normal; }
.antsim-story-readout :is(td, th) { padding: 0.1em 0 0.1em 0.6em; text-align: right; }
.antsim-story-readout td { font-weight: bold; }
.antsim-story-readout th { font-weight: normal; }
.antsim-story-readout th[scope=row] { padding-left: 0; text-align: left; }
.antsim-story-readout th[scope=col] { font-size: 0.85em; vertical-align: bottom; }
.antsim-story-key { display: flex; flex-wrap: wrap; gap: 0.2em 0.7em; }
.antsim-story-key > div { display: contents; }
.antsim-story-key span:last-child { margin-right: 0.5em; }
.antsim-story-key span { display: inline-flex; align-items: center; gap: 0.25em; }
.antsim-story.antsim-story-key img { flex: none; width: 1.8em; height: 1.8em; margin: 0;
  border-radius: 0.25em; box-shadow: 0 0 0 1px #8886; }
"""


def title_html(world: BaseWorld) -> str:
    story = story_of(type(world))
    return _piece("title", f"<b>{escape(story.title)}</b> <span>{_prose(story.sentence)}</span>")


def notes_html(world: BaseWorld) -> str:
    story = story_of(type(world))
    lists = {"Things to notice": story.to_notice, "Things to try": story.to_try}
    parts = [
        f"<b>{heading}</b><ul>{''.join(f'<li>{_prose(item)}</li>' for item in items)}</ul>"
        for heading, items in lists.items()
        if items
    ]
    return _piece("notes", "".join(parts))


def goal_html(world: BaseWorld) -> str:
    """A game's goal, and what its keys do. Keys with the same description share a line."""
    goal = story_of(type(world)).goal
    keys: dict[str, str] = {}
    for control in controls_of(type(world)):
        if control.key and control.is_offered(world):
            about = control.about.partition("\n\n")[0] or control.name.replace("_", " ")
            keys[about] = keys.get(about, "") + f"<kbd>{KEY_NAMES[control.key]}</kbd>"
    lines = "".join(f"<div>{names} {_prose(about)}</div>" for about, names in keys.items())
    return _piece("goal", (goal and f"<p><b>Goal:</b> {_prose(goal)}</p>") + lines)


def readout_html(world: BaseWorld) -> str:
    """Rows that follow each other with equally many values form a table."""
    parts = []
    for count, rows in groupby(readout_of(world), lambda row: len(row.values)):
        if count:
            parts.append(f"<table>{''.join(map(_table_row, rows))}</table>")
        else:
            parts += [f"<div>{_label(row)}</div>" for row in rows]
    return _piece("readout", "".join(parts))


def key_html(world: BaseWorld) -> str:
    """Ask for it after painting, so that it has the colours of that picture."""
    groups = ["".join(map(_key_entry, group)) for group in key_of(world)]
    return _piece("key", "".join(f"<div>{group}</div>" for group in groups))


def ending_html(world: BaseWorld) -> str:
    text = str(simulation_of(world).ask(world.ending)) if world.over else ""
    return _piece("ending", escape(text[:MOST_ENDING_CHARACTERS]).replace("\n", "<br>"))


def _piece(name: str, html: str) -> str:
    return html and f"<div class='antsim-story antsim-story-{name}'>{html}</div>"


def _prose(text: str) -> str:
    return re.sub(r"`([^`]+)`", r"<code>\1</code>", escape(text))


def _key_entry(entry: KeyEntry) -> str:
    icons = "".join(f"<img src='{icon}' alt=''>" for icon in entry.icons)
    return f"<span>{icons}{escape(entry.text)}</span>"


def _label(row: ReadoutRow) -> str:
    return (row.colour and f"<i style='background:{row.colour}'></i>") + escape(row.label)


def _table_row(row: ReadoutRow) -> str:
    if not (row.label or row.colour):
        cells = "".join(f"<th scope='col'>{escape(value)}</th>" for value in row.values)
        return f"<tr><td></td>{cells}</tr>"
    cells = "".join(f"<td>{escape(value)}</td>" for value in row.values)
    return f"<tr><th scope='row'>{_label(row)}</th>{cells}</tr>"
