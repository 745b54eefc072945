"""Every solved lab and every lecture runs from top to bottom under plain nbval."""

import shutil
import subprocess
import sys

import pytest

from antsim.classroom.building import notebook_bytes
from tests import course


def run_nbval(notebook):
    command = [sys.executable, "-m", "pytest", "--nbval-lax", "-x", notebook.name]
    result = subprocess.run(command, cwd=notebook.parent, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout


@pytest.mark.parametrize("path", course.MASTERS, ids=lambda path: path.stem)
def test_a_solved_lab_passes(path, tmp_path):
    master, notebook = course.master_at(path), tmp_path / "lab.ipynb"
    notebook.write_bytes(notebook_bytes(master.lab, master.solved))
    run_nbval(notebook)


@pytest.mark.parametrize("path", course.MASTERS, ids=lambda path: path.stem)
def test_its_lecture_runs(path, tmp_path):
    run_nbval(shutil.copy(course.lecture_for(path), tmp_path / "lecture.ipynb"))
