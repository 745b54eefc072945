"""Writes notebooks from masters, and the tree that students install."""

import json
import shutil
from collections.abc import Sequence
from importlib import metadata
from pathlib import Path
from typing import Any

from antsim.classroom import Refusal
from antsim.classroom.notebooks.labs import FORMAT, Cell, Lab, as_saved
from antsim.classroom.notebooks.masters import Master
from antsim.support.files import write_whole
from antsim.support.paths import LABS_FOLDER, PACKAGE_FOLDER

KERNEL = {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"}
MARK = "Made by `antsim build --handout`."
PROJECT = """\
# {mark}
[project]
name = "antsim"
version = {version}
requires-python = {python}
dependencies = {dependencies}

[project.scripts]
antsim = "antsim.cli:app"

[tool.uv]
compile-bytecode = true

[build-system]
requires = ["hatchling>=1.27,<2"]
build-backend = "hatchling.build"

[tool.hatch.build.targets.wheel]
only-include = ["antsim", "labs"]
sources = {{ "labs" = "antsim/labs" }}
dev-mode-dirs = ["."]
"""
README = """\
# antsim: the labs

With [uv](https://docs.astral.sh/uv/), in this folder:

```
uv run antsim lab      # opens your copies of the labs, in my-labs
uv run antsim check    # lists the points that each of your labs earns
uv run antsim doctor   # if something fails: says what to type
```

Without uv, run `pip install .` once, and leave out `uv run`.
"""


def notebook_bytes(lab: Lab, cells: Sequence[Cell]) -> bytes:
    """The same bytes each time."""
    checks = {exercise.visible for exercise in lab.exercises}
    about = {
        "format": FORMAT,
        "lab": lab.name,
        "exercises": [one.name for one in lab.exercises],
        "cells": [cell.fingerprint for cell in lab.cells],  # for corrections.py
    }
    if lab.questions:
        about["questions"] = [[one.name, one.points] for one in lab.questions]
    notebook = {
        "cells": [
            cell_json(cell, number, cell.source in checks) for number, cell in enumerate(cells, 1)
        ],
        "metadata": {"antsim": about, "kernelspec": KERNEL, "language_info": {"name": "python"}},
        "nbformat": 4,
        "nbformat_minor": 5,
    }
    return as_saved(notebook)


def cell_json(cell: Cell, number: int, is_check: bool) -> dict[str, Any]:
    folded = {"editable": False, "jupyter": {"source_hidden": True}}
    saved: dict[str, Any] = {
        "cell_type": cell.kind,
        "id": f"cell-{number}",
        "metadata": folded if is_check else {},
        "source": cell.source.splitlines(keepends=True),
    }
    if cell.figures:
        saved["attachments"] = {name: {"image/png": data} for name, data in cell.figures}
    return saved | ({"execution_count": None, "outputs": []} if cell.kind == "code" else {})


def notebooks(masters: list[Master], solved: bool = False) -> dict[str, bytes]:
    return {
        f"{master.lab.name}.ipynb": notebook_bytes(
            master.lab, master.solved if solved else master.lab.cells
        )
        for master in masters
    }


def stale(files: dict[str, bytes], folder: Path) -> list[str]:
    """The notebooks that are missing from the folder, differ, or have no master."""
    found = {path.name: path.read_bytes() for path in folder.glob("*.ipynb")}
    return sorted(name for name in files | found if files.get(name) != found.get(name))


def write(files: dict[str, bytes], folder: Path) -> None:
    """Refuses to replace a notebook in which somebody has run a cell."""
    for name in files:
        if (folder / name).is_file() and was_run(folder / name):
            raise Refusal(
                f"{folder / name} has been run, so it may hold somebody's work. "
                "Move or delete it, and build again."
            )
    for name, content in files.items():
        write_whole(folder / name, content)


def was_run(path: Path) -> bool:
    content = path.read_bytes()
    return content.count(b'"execution_count"') > content.count(b'"execution_count": null')


def write_handout(masters: list[Master], folder: Path) -> None:
    """antsim itself with these labs. It is put together from what is installed."""
    project = folder / "pyproject.toml"
    is_ours = project.is_file() and MARK.encode() in project.read_bytes()
    if folder.exists() and any(folder.iterdir()) and not is_ours:
        raise Refusal(f"{folder} is not empty. A handout needs a folder of its own.")
    if PACKAGE_FOLDER.is_relative_to(folder.resolve()) or folder.resolve().is_relative_to(
        PACKAGE_FOLDER
    ):
        raise Refusal(f"{folder} overlaps the antsim that is running. Choose another folder.")
    # This comes first, so that a build that was cut short can be repeated in the same folder.
    installed = metadata.distribution("antsim")
    write_whole(project, project_for(installed).encode())
    write(notebooks(masters), folder / "labs")
    copy_folder(PACKAGE_FOLDER, folder / "antsim")
    manual = PACKAGE_FOLDER.with_name("docs")
    if LABS_FOLDER.parent != PACKAGE_FOLDER and manual.is_dir():  # in a checkout
        copy_folder(manual, folder / "docs")
    write_whole(folder / "README.md", README.encode())
    write_whole(folder / "LICENSE", (installed.read_text("licenses/LICENSE") or "").encode())
    for path in (folder / "antsim").rglob("*"):
        if path.is_file() and not (PACKAGE_FOLDER / path.relative_to(folder / "antsim")).exists():
            path.unlink()  # it is left from an earlier version


def project_for(installed: metadata.Distribution) -> str:
    facts = {
        "version": installed.version,
        "python": installed.metadata["Requires-Python"],
        "dependencies": [one for one in installed.requires or [] if "extra ==" not in one],
    }
    values = {name: json.dumps(value, indent=4) for name, value in facts.items()}
    return PROJECT.format(mark=MARK, **values)


def copy_folder(source: Path, target: Path) -> None:
    def copy(old: str, new: str) -> None:
        write_whole(Path(new), Path(old).read_bytes())

    clutter = shutil.ignore_patterns("__pycache__", "labs", ".*")
    shutil.copytree(source, target, ignore=clutter, copy_function=copy, dirs_exist_ok=True)
