"""A student's two days with lab 01, in real JupyterLab on a small laptop."""

import json
import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from antsim.classroom.notebooks.building import notebook_bytes
from antsim.classroom.notebooks.labs import Cell
from antsim.classroom.notebooks.reading import lab_in
from antsim.support.paths import LABS_FOLDER, PACKAGE_FOLDER
from tests.helpers.driver import STILL, expect_only_stills, open_notebook
from tests.helpers.server import lab_server

LAB = "01-first-steps.ipynb"
LAP_RUNNER = "def lap_runner(ant):\n    ant.turn({})\n    ant.forward()"
RADIUS = "def turn_for_radius(radius):\n    return 360 / (6.28 * radius)  # my own words"


@pytest.fixture
def handout(tmp_path):
    """A copy of antsim with one lab, which the instructor can correct."""
    shutil.copytree(PACKAGE_FOLDER, tmp_path / "handout/antsim")
    (tmp_path / "handout/labs").mkdir()
    shutil.copy(LABS_FOLDER / LAB, tmp_path / "handout/labs")
    return tmp_path / "handout"


@pytest.fixture
def day(browser, tmp_path, handout):
    @contextmanager
    def day():
        with (
            lab_server(tmp_path, PYTHONPATH=str(handout)) as server,
            open_notebook(browser, server, LAB) as notebook,
        ):
            yield notebook

    return day


def correct(path):
    lab = lab_in(path)
    changes = {"no programming": "no Python", "do not round": "never round"}
    cells = lab.cells
    for old, new in changes.items():
        cells = tuple(Cell(cell.kind, cell.source.replace(old, new)) for cell in cells)
    path.write_bytes(notebook_bytes(type(lab)(lab.name, cells, lab.exercises), cells))


def answer(notebook, name, source):
    """Write the answer, and go on down to its check with Shift+Enter."""
    cell, check = notebook.find(f"def {name}"), notebook.find(f"Check `{name}`")
    notebook.run(cell, source)
    for _ in range(check - cell):
        notebook.page.keyboard.press("Shift+Enter")
    return notebook.output(check)


@pytest.mark.slow
def test_two_days(day, handout, tmp_path):
    with day() as notebook:
        first_day(notebook)
    with day() as notebook:
        expect(notebook.page.get_by_text("Error displaying widget").first).to_be_attached()
        expect_only_stills(notebook)
    yesterday = (tmp_path / "work" / LAB).read_bytes()
    correct(handout / "labs" / LAB)
    with day() as notebook:
        assert f"{LAB} has been corrected" in (tmp_path / "server.log").read_text()
        second_day(notebook)
    [copy] = (tmp_path / "work/earlier-versions").iterdir()
    assert copy.read_bytes() == yesterday
    cells = json.loads((tmp_path / "work" / LAB).read_bytes())["cells"]
    sources = [Cell.of(cell).source for cell in cells]
    assert RADIUS in sources
    assert any("never round" in source for source in sources)


def first_day(notebook):
    """Exercise 1 is skipped, and 2 and 3 are solved."""
    notebook.run(0)
    notebook.view(0).wait_for_movement()
    expect(notebook.output(0).locator(STILL)).to_have_count(0)
    notebook.run(notebook.find("def circler"))
    notebook.run(notebook.find("def watch"))

    verdict = answer(notebook, "lap_runner", LAP_RUNNER.format(7.5))
    for words in "is not right yet", "Expected:", "Happened:", "Hint:", "0 of 10 points":
        expect(verdict.get_by_text(words)).to_be_in_viewport(ratio=1)
    expect(answer(notebook, "lap_runner", LAP_RUNNER.format(-7.5))).to_contain_text("1 of 10")
    expect(answer(notebook, "turn_for_radius", RADIUS)).to_contain_text("3 of 10 points")

    last = notebook.find("hand_in")
    notebook.run(last)
    expect(notebook.output(last)).to_contain_text("does not hold lap_runner, turn_for_radius")
    notebook.restart()
    expect_only_stills(notebook)
    notebook.save()


def second_day(notebook):
    page = notebook.page
    expect(page.locator("strong", has_text="Corrected on")).to_be_in_viewport()
    expect(page.locator("p", has_text="You need no Python")).to_be_attached()
    expect_only_stills(notebook)

    cell = notebook.find("watch(racer)")
    notebook.run(cell)
    expect(notebook.output(cell).get_by_text("Run the lab from the top")).to_be_in_viewport()

    last = notebook.find("hand_in")
    notebook.choose("Run", "runmenu:run-all")
    expect(notebook.output(last)).to_contain_text("earns 3 of 10 points")
    expect(notebook.output(notebook.find("Check `creeper`"))).to_contain_text("not answered yet")
    expect(notebook.output(notebook.find("Check `racer`"))).to_contain_text("3 of 10 points")

    # The steps under "How to hand in", after one more exercise.
    notebook.run(notebook.find("def creeper"), "def creeper(ant):\n    ant.forward(0.25)")
    notebook.save()
    notebook.run(last)
    for words in "earns 4 of 10 points", f"upload {LAB}":
        expect(notebook.output(last).get_by_text(words)).to_be_in_viewport()
    notebook.save()
    check_in_the_terminal(notebook)


def check_in_the_terminal(notebook):
    notebook.page.get_by_role("menuitem", name="File", exact=True).click()
    notebook.page.locator(".lm-Menu").get_by_text("New", exact=True).click()
    notebook.page.locator(".lm-Menu [data-command='terminal:create-new']").click()
    notebook.page.locator(".xterm").click()
    notebook.page.keyboard.type(f"antsim check {LAB} > draft 2>&1; mv draft said\n")
    said = notebook.folder / "said"
    notebook.view(0).wait_until(said.exists)
    assert "4 of 10 points" in said.read_text()
