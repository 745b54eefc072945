"""Writes a run as one HTML file, which plays without antsim and without a network."""

import base64
import io
from pathlib import Path
from typing import BinaryIO

import jinja2
from jinja2.utils import htmlsafe_json_dumps

from antsim.view.export.frames import Frames
from antsim.view.render.charts import charts_html
from antsim.view.story import fragments
from antsim.view.story.docstrings import story_of

TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).parent.parent), autoescape=True
)


class PageWriter:
    """The player comes first. Each frame is then a script with the parts that have changed."""

    tag = '<iframe src="{source}" title="A recording" width="100%" height="520"></iframe>'

    def __init__(self, file: BinaryIO, frames: Frames) -> None:
        self._file, self._frames, world = file, frames, frames.world
        self._previous: dict[str, str] = {}
        page = TEMPLATES.get_template("export/page.html").render(
            world=world, story=story_of(type(world)), fragments=fragments, seconds=frames.seconds
        )
        file.write(page.encode())

    def add_frame(self) -> None:
        world, picture = self._frames.world, io.BytesIO()
        self._frames.paint(with_key=False).save(picture, "webp", quality=75, method=1)
        parts = {
            "picture": "data:image/webp;base64," + base64.b64encode(picture.getvalue()).decode(),
            "tick": f"tick {world.tick:,}",
            "readout": fragments.readout_html(world) + fragments.ending_html(world),
            "key": fragments.key_html(world),
            "plots": charts_html([world]),
        }
        changes = {name: part for name, part in parts.items() if part != self._previous.get(name)}
        self._file.write(f"\n<script>addFrame({htmlsafe_json_dumps(changes)})</script>".encode())
        self._previous = parts

    def close(self) -> None:
        self._file.write(b"\n</body></html>\n")
