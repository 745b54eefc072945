"""Reads a lecture: a Jupytext file whose text cells say, by how they start, what they are."""

import re
from pathlib import Path
from typing import Any

import nbformat
from ipykernel.ipkernel import IPythonKernel

from antsim.classroom import Refusal
from antsim.classroom.notebooks.building import KERNEL, cell_json
from antsim.classroom.notebooks.figures import with_figures
from antsim.classroom.notebooks.labs import Cell, as_saved
from antsim.classroom.notebooks.masters import filled, read_cells

# Loosely, so that a slip in the marker cannot put the speaker's notes on the projector.
NOTES = re.compile(r"[#*_ ]*notes[*_ ]*:[*_]*\s*", re.I)
STARTS = {"notes": NOTES, "slide": re.compile(r"##? "), "fragment": re.compile(r"\*\*Answer\b")}
STILL = re.compile(r" *# still at tick (\d+) *$", re.M)
STILL_TICK = 300


def read_lecture(path: Path) -> nbformat.NotebookNode:
    """The lecture as a notebook, with Jupyter's usual metadata for slides."""
    if path.suffix != ".py" or not path.is_file():
        raise Refusal(f"{path} is no lecture. One is a file like course/lectures/03-streets.py.")
    try:
        cells = [
            slide_cell(with_figures(cell, path.parent), number)
            for number, cell in enumerate(filled(read_cells(path)), 1)
        ]
        if not cells or role_of(cells[0]) != "slide":
            raise Refusal("Its first cell must be text that starts with a heading.")
    except Refusal as error:
        raise Refusal(f"{path.name}: {error}") from None
    # RISE does not start if the kernel has had to correct these before the page is ready.
    about = {"kernelspec": KERNEL, "language_info": IPythonKernel.language_info}
    notebook = {"cells": cells, "metadata": about, "nbformat": 4, "nbformat_minor": 5}
    return nbformat.reads(as_saved(notebook).decode(), 4)  # type: ignore[no-any-return,no-untyped-call]


def slide_cell(cell: Cell, number: int) -> dict[str, Any]:
    saved = cell_json(cell, number, is_check=False)
    role = "-"
    if cell.kind == "code":
        still = STILL.search(cell.source)
        saved["source"] = STILL.sub("", cell.source)
        saved["metadata"]["still_tick"] = int(still[1]) if still else STILL_TICK
    else:
        role = next((name for name, start in STARTS.items() if start.match(cell.source)), role)
        if role == "notes":
            saved["source"] = NOTES.sub("", cell.source, count=1)
        elif line := next(filter(NOTES.match, cell.source.splitlines()), None):
            raise Refusal(f"`{line}` must start a cell of its own, or students would see it.")
    saved["metadata"]["slideshow"] = {"slide_type": role}
    return saved


def role_of(cell: dict[str, Any]) -> str:
    return str(cell["metadata"]["slideshow"]["slide_type"])
