"""What the last release's docs and course show still works. What is unchanged runs elsewhere."""

import io
import subprocess
import sys
import zipfile

import pytest
from matplotlib import pyplot
from pandas import DataFrame

from antsim import World
from antsim.classroom.notebooks import building
from antsim.classroom.notebooks.masters import read_course
from antsim.classroom.notebooks.reading import code_of, is_untouched, lab_in, read_notebook
from tests.helpers import course
from tests.helpers.docs import PAGES, SHORTER, blocks, run_examples, run_source

RELEASE = "166d48b"


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    command = ["git", "archive", "--format=zip", RELEASE, "README.md", "docs", "course", "labs"]
    archive = subprocess.run(command, cwd=course.ROOT, capture_output=True)
    if archive.returncode:
        pytest.skip("The last release is not in the git history.")
    folder = tmp_path_factory.mktemp("released")
    zipfile.ZipFile(io.BytesIO(archive.stdout)).extractall(folder)
    return folder


def code_in(path):
    return code_of(read_notebook(path.read_bytes()))


def test_its_examples_run(released, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(World, "show", lambda world, beside=None, overlay=(): world.step())
    todays = [blocks(page, "python") for page in PAGES]
    for page in [released / "README.md", *released.glob("docs/**/*.md")]:
        if blocks(page, "python") not in todays:
            names = run_examples(page, tmp_path, SHORTER)
            assert any(isinstance(one, World | DataFrame) for one in names.values()), page.name


@pytest.mark.slow
def test_its_lectures_run(released, tmp_path, monkeypatch):
    """In this process, since a kernel and live views for each would take twice as long."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(World, "show", lambda world, beside=None, overlay=(): None)
    monkeypatch.setattr(pyplot, "show", pyplot.close)
    lectures = sorted(released.glob("course/lectures/*.ipynb"))
    assert len(lectures) == 13
    for path in lectures:
        folder = tmp_path / path.stem  # of its own, since Python caches source code by its path
        folder.mkdir()
        assert "antsim" in run_source("\n".join(code_in(path)), folder, SHORTER), path.name


@pytest.mark.slow
def test_its_solved_labs_pass_under_nbval(released, tmp_path):
    solved = building.notebooks(read_course(released / "course"), solved=True)
    building.write(solved, tmp_path)
    todays = [code_of(course.master_at(path).solved) for path in course.MASTERS]
    changed = [
        path
        for path in tmp_path.iterdir()
        if not any(set(code_in(path)) <= set(code) for code in todays)
    ]
    assert len(solved) == 13
    if changed:
        command = [sys.executable, "-m", "pytest", "--nbval-lax", "--tb=short", *changed]
        result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        assert result.returncode == 0, result.stdout[-20_000:]


def test_its_labs_keep_their_exercises_and_count_as_untouched(released):
    for old in map(lab_in, released.glob("labs/*.ipynb")):
        new = lab_in(course.ROOT / f"labs/{old.name}.ipynb")
        points = [{one.name: one.points for one in lab.exercises} for lab in (old, new)]
        assert points[0] == points[1]
        assert is_untouched(old.cells, new)
