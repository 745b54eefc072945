"""The student's own world in JupyterLab."""

import pytest
from playwright.sync_api import expect

from antsim.classroom.notebooks import building
from tests.helpers import course

pytestmark = pytest.mark.slow

SHOW = 'from antsim.mine import my_world\nmy_world("03", ants=10).show()'


def test_newly_saved_work_runs_the_world_and_its_ant_comes_into_a_cell(notebook):
    notebook.run(0, SHOW)
    expect(notebook.output(0)).to_contain_text("03-streets.ipynb has no saved work, so you get")
    [solved] = building.notebooks([course.master_of_lab("03")], solved=True).values()
    renamed = notebook.folder / "my-streets.ipynb"
    renamed.write_bytes(solved)
    try:
        notebook.run(0)
        expect(notebook.output(0)).to_contain_text("Your own parts: my_ant, scent_after.")
        notebook.view(0).wait_for_movement()
        notebook.view(0).pause()
        notebook.run(1, "from antsim.mine import bring_my_ant\nbring_my_ant()")
    finally:
        renamed.unlink()
    expect(notebook.editor(1)).to_contain_text("has put your ant here")
    notebook.run(1)
    notebook.run(
        2, "import antsim\nantsim.scenario('first-ant', ant=MyAnt).run(9)\nprint('It ran.')"
    )
    expect(notebook.output(2)).to_contain_text("It ran.")
