"""Every solved lab and every lecture runs from top to bottom under plain nbval."""

import shutil
import subprocess
import sys

from antsim.classroom import building
from tests import course


def run_nbval(folder):
    command = [sys.executable, "-m", "pytest", "--nbval-lax", "--tb=short", "--maxfail=3"]
    result = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout
    assert result.stdout.count(".ipynb .") == len(course.MASTERS)


def test_the_solved_labs_pass(tmp_path):
    masters = list(map(course.master_at, course.MASTERS))
    building.write(building.notebooks(masters, solved=True), tmp_path)
    run_nbval(tmp_path)


def test_the_lectures_run(tmp_path):
    for path in course.MASTERS:
        shutil.copy(course.lecture_for(path), tmp_path)
    run_nbval(tmp_path)
