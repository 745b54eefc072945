"""The built-in worlds and the minds use only what a student's own world can use."""

import ast
from pathlib import Path

import pytest

import antsim

PACKAGE = Path(antsim.__file__).parent
FOLDERS = [PACKAGE / "minds", *sorted(path.parent for path in PACKAGE.glob("models/*/__init__.py"))]
PUBLIC = {"antsim", "antsim.minds", "antsim.modelling"}


def imported_modules(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom):
            yield node.module
        elif isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)
def test_only_public_modules_and_the_own_folder_are_imported(folder):
    own = ".".join(folder.relative_to(PACKAGE.parent).parts)
    modules = {module for path in folder.glob("*.py") for module in imported_modules(path)}
    ours = {module for module in modules if module.partition(".")[0] == "antsim"}
    assert {module for module in ours - PUBLIC if not f"{module}.".startswith(f"{own}.")} == set()
