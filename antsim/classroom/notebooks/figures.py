"""Embeds the figures that a text cell names, so that a notebook needs no other file."""

import base64
import hashlib
import html
import io
import re
from dataclasses import replace
from pathlib import Path

from PIL import Image

from antsim.classroom import Refusal
from antsim.classroom.notebooks.labs import FIGURE_PREFIX, Cell

FIGURE = re.compile(r"!\[((?:[^\[\]]|\[[^\[\]]*\])*)\]\(((?:\.\./)*figures/[^)]*)\)")
OVERSAMPLING = 2  # a figure is shown at half its size, so that it is sharp on a dense screen


def with_figures(cell: Cell, folder: Path) -> Cell:
    """Turns each `![alt text](figures/name.png)` into an attachment. Paths start at `folder`."""
    figures = {}

    def embed(match: re.Match[str]) -> str:
        alt, path = " ".join(match[1].split()), folder / match[2]
        if not alt:
            raise Refusal(f"{match[2]} needs alt text: `![What it shows]({match[2]})`.")
        try:
            content = path.read_bytes()
            width = Image.open(io.BytesIO(content), formats=["png"]).width // OVERSAMPLING
        except OSError:
            raise Refusal(f"There is no PNG file at {path}. Has it been drawn?") from None
        # With the hash, a redrawn figure changes its cell's text, and so counts as a correction.
        name = f"{FIGURE_PREFIX}{hashlib.sha256(content).hexdigest()[:12]}.png"
        figures[name] = base64.b64encode(content).decode()
        return f'<img src="attachment:{name}" width="{width}" alt="{html.escape(alt)}">'

    source = FIGURE.sub(embed, cell.source) if cell.kind == "markdown" else cell.source
    return replace(cell, source=source, figures=tuple(figures.items()))
