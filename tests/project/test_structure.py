"""The package stays easy to find one's way in. import-linter holds its layers."""

import ast
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).parents[2]
SOURCES = sorted(ROOT.glob("antsim/**/*.py"))
MOST_FILES = 22


def nodes_in(path):
    return list(ast.walk(ast.parse(path.read_bytes())))


def imports_of(path):
    for node in nodes_in(path):
        if isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)
        elif isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)


def test_no_folder_is_crowded():
    paths = [*SOURCES, *ROOT.glob("tests/**/*.py"), *ROOT.glob("docs/**/*.*")]
    counts = Counter(path.parent for path in paths if path.name != "__init__.py")
    assert {folder: count for folder, count in counts.items() if count > MOST_FILES} == {}


def test_a_class_name_has_one_meaning_outside_the_models():
    nodes = [node for path in SOURCES if "models" not in path.parts for node in nodes_in(path)]
    counts = Counter(node.name for node in nodes if isinstance(node, ast.ClassDef))
    assert [name for name, count in counts.items() if count > 1] == []


def test_tests_share_only_helpers():
    for path in ROOT.glob("tests/**/*.py"):
        for name in imports_of(path):
            top, *rest = name.split(".")
            assert not (top == "tests" and any(part.startswith("test_") for part in rest)), path
            assert top != "benchmarks" or path.parent.name == "benchmarks", path
