"""Finds the world in a notebook or a Python file, for `antsim demo`."""

import ast
import importlib.util
import os
import re
import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any
from unittest import mock

from antsim.classroom import Refusal
from antsim.classroom.grading.answers import Answers
from antsim.classroom.grading.programs import needed
from antsim.classroom.grading.statements import Statement, as_python, is_a_view, statements_of
from antsim.classroom.notebooks.reading import code_of, read_notebook
from antsim.engine.errors import explain
from antsim.engine.world import SCENARIOS
from antsim.world import World

SHOWN = "_shown"  # the variable that gets the arguments of the file's last `show`
CLASS = re.compile(r"^class (\w+)", re.M)
NO_WORLD = "It has no world. Define a class such as `Town(World)`, or end with `world.show()`."


def world_in(path: Path, seed: int | None) -> dict[str, Any]:
    """The arguments of the file's last `show`, or else a world of its last class.

    Only the code that they need is run, so sweeps and checks cost no time. Each of the file's
    worlds becomes a scenario, for the picker.
    """
    try:
        names = run(needed_in(cells_in(path)), path.resolve().parent)
        classes = [one for one in names.values() if is_own_world(one)]
        if not (classes or SHOWN in names):
            raise Refusal(NO_WORLD)
        SCENARIOS.update({one.name: one for one in classes if one.name not in SCENARIOS})
        shown: dict[str, Any] = names.get(SHOWN) or {"world": classes[-1]()}
        worlds = {name: one for name, one in shown.items() if isinstance(one, World)}
        if seed is not None:
            shown |= {name: one.restarted(seed=seed) for name, one in worlds.items()}
    except Exception as error:
        cause = error if isinstance(error, Refusal | OSError) else explain(error)
        raise Refusal(f"{path.name} cannot be shown. {cause}") from None
    return shown


def cells_in(path: Path) -> list[str]:
    if path.suffix.lower() == ".ipynb":
        return code_of(read_notebook(path.read_bytes()))
    source = importlib.util.decode_source(path.read_bytes())
    ast.parse(source, path.name)  # or a syntax error would look like a file without a world
    return [source]


def needed_in(cells: Sequence[str]) -> Sequence[Statement]:
    """What the last `show` and the classes above it depend on."""
    statements = statements_of(up_to_last_view(cells))
    classes = [name for one in statements for name in CLASS.findall(one.source)]
    # Running a world leaves its class as it is, so `Town().run(5000)` is not needed for `Town`.
    statements = [replace(one, data=one.data.difference(classes)) for one in statements]
    root = Statement("", cell=len(cells), binds=frozenset({""}), uses=frozenset({*classes, SHOWN}))
    return needed("", [*statements, root])


def up_to_last_view(cells: Sequence[str]) -> Sequence[str]:
    """The cells, cut off after the last `world.show()`, which becomes an assignment."""
    for number in reversed(range(len(cells))):
        source = as_python(cells[number]) if ".show(" in cells[number] else ""
        for node in reversed(ast.parse(source).body):
            if is_a_view(node) and not re.match(r"(plt|fig\w*)\.", ast.unparse(node)):
                lines = source.split("\n")[: node.lineno - 1]
                return [*cells[:number], "\n".join([*lines, f"{SHOWN} = {ast.unparse(node)}"])]
    return cells


def run(statements: Sequence[Statement], folder: Path) -> dict[str, Any]:
    """Run them in the file's folder, where its modules and its data are."""
    os.chdir(folder)
    sys.path.insert(0, str(folder))
    answers = Answers()
    # Showing a file must not replace the clips and the saved worlds that it once wrote.
    with mock.patch.multiple(World, show=arguments_of_show, record=mock.Mock(), save=mock.Mock()):
        for one in statements:
            if failure := answers.attempt(one.source, one.cell):
                raise Refusal(failure)
    return answers.names


def arguments_of_show(world: World, beside: Any = None, overlay: Any = ()) -> dict[str, Any]:
    return {"world": world, "beside": beside, "overlay": overlay}


def is_own_world(value: object) -> bool:
    is_world = isinstance(value, type) and issubclass(value, World)
    return is_world and not value.__module__.startswith("antsim.")
