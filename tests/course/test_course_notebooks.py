"""Every solved lab and every lecture runs from top to bottom under plain nbval."""

import os
import subprocess
import sys

import pytest

from antsim.classroom.lectures.slides import read_lecture
from antsim.classroom.notebooks import building
from antsim.classroom.notebooks.labs import as_saved
from tests.helpers import course

pytestmark = pytest.mark.slow

# As on a computer with one core. Or else each worker of a sweep would compile the same world.
ONE_CORE = {"LOKY_MAX_CPU_COUNT": "1", "NUMBA_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    """One pytest for them all, since starting it takes seconds."""
    folder = tmp_path_factory.mktemp("course")
    masters = list(map(course.master_at, course.MASTERS))
    building.write(building.notebooks(masters, solved=True), folder / "labs")
    lectures = course.COURSE.glob("lectures/*.py")
    files = {f"{path.stem}.ipynb": as_saved(read_lecture(path)) for path in lectures}
    building.write(files, folder / "lectures")
    command = [sys.executable, "-m", "pytest", "--nbval-lax", "--tb=short", "-rA"]
    environment = os.environ | ONE_CORE
    return subprocess.run(
        command, cwd=folder, env=environment, capture_output=True, text=True
    ).stdout


@pytest.mark.parametrize("kind", ["labs", "lectures"])
@pytest.mark.parametrize("name", [path.stem for path in course.MASTERS])
def test_every_cell_passes(report, kind, name):
    lines = [line for line in report.splitlines() if f" {kind}/{name}.ipynb::Cell" in line]
    assert {line.split()[0] for line in lines if line[0] != "_"} == {"PASSED"}, report[-20_000:]
