"""The final project's way to start from a classic."""

import re

import pytest
from playwright.sync_api import expect

from tests.helpers import course

pytestmark = pytest.mark.slow


def test_the_lines_in_the_lab_bring_a_classic_into_a_cell(notebook):
    text = "\n".join(cell.source for cell in course.master_of_lab("12").lab.cells)
    notebook.run(0, re.search(r"from antsim.models.classics import .*\n%load .*", text)[0])
    expect(notebook.editor(0)).to_contain_text("from antsim import")
    notebook.run(0)
    notebook.run(1, "print(Schelling(seed=1).tick, Schelling.__module__)")
    expect(notebook.output(1)).to_contain_text("0 __main__")
