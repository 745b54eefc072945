"""A student's first minutes with `antsim lab`, in Firefox and in WebKit."""

import nbformat
import pytest
from selenium.webdriver import ActionChains
from selenium.webdriver.common.actions.wheel_input import ScrollOrigin

from tests.elsewhere.browsers import firefox, webkit
from tests.elsewhere.selenium_driver import View, open_notebook
from tests.helpers.server import lab_server

PLOTS_END_AT_THEIR_AXES = """const plots = document.querySelectorAll(".antsim-chart svg");
return [...plots].map(plot => {
    const labels = plot.parentElement.querySelector(".antsim-chart-x");
    return Math.abs(labels.getBoundingClientRect().top - plot.getBoundingClientRect().bottom) < 5;
})"""


@pytest.fixture(scope="module", params=[firefox, webkit])
def browser(request, tmp_path_factory):
    with request.param(tmp_path_factory.mktemp("browser")) as browser:
        yield browser


@pytest.fixture
def server(browser, tmp_path):
    with lab_server(tmp_path) as server:
        yield server
        browser.save_screenshot(tmp_path / "last.png")


def play_first_cell(notebook):
    notebook.run_from_the_top(cells=2)
    view = View(notebook.find(".antsim-view"))
    view.wait_for_movement()
    return view


def test_the_view_plays_and_obeys_the_mouse(browser, server):
    notebook = open_notebook(browser, server, "00-welcome.ipynb")
    view = play_first_cell(notebook)
    view.press("Pause")
    view.find("button", "Start")
    seen, tick = [view.settled_pixels()], view.tick()

    def expect_a_new_picture():
        view.wait_until(lambda: view.pixels() not in seen)
        seen.append(view.settled_pixels())

    view.press("Step")
    expect_a_new_picture()
    assert view.tick() == tick + 1

    view.slide("Zoom", 0.5)
    expect_a_new_picture()
    view.drag(".antsim-picture", (0.3, 0.3), (0.6, 0.6))
    expect_a_new_picture()
    view.drag(".antsim-minimap", (0.5, 0.5), (0.7, 0.3))
    expect_a_new_picture()
    view.slide("Zoom", 0)

    # At tick 0, the ant stands in the middle.
    view.press("Reset")
    view.wait_until(lambda: view.tick() == 0)
    holder = view.find(".antsim-picture")
    view.mouse_at(holder).click().perform()
    view.find(".antsim-inspector h4", "Ant 1")
    view.press("Step")
    assert "ant." in view.text(".antsim-ran")

    # After a click, the picture holds on to neither the keys nor the wheel.
    view.mouse_at(holder).click().perform()
    assert browser.switch_to.active_element.tag_name != "canvas"
    top = holder.location["y"]
    ActionChains(browser).scroll_from_origin(ScrollOrigin.from_element(holder), 0, 100).perform()
    view.wait_until(lambda: holder.location["y"] < top)

    view.press("Plots")
    view.find(".antsim-chart")
    assert set(browser.execute_script(PLOTS_END_AT_THEIR_AXES)) == {True}


def test_a_check_shows_its_verdict_and_a_reopened_lab_its_pictures(browser, tmp_path):
    path = tmp_path / "work/01-first-steps.ipynb"
    with lab_server(tmp_path) as server:
        check = answer_wrongly(path)
        notebook = open_notebook(browser, server, path.name)
        notebook.run_from_the_top(cells=check + 1)
        for words in "is not right yet", "Expected:", "Hint:":
            notebook.wait_until_in_sight(".jp-OutputArea b", words)
        assert not notebook.matches(".antsim-still")
        browser.save_screenshot(tmp_path / "verdict.png")
        notebook.save()
        notebook.wait_until(lambda: b"is not right yet" in path.read_bytes())
        browser.get("about:blank")

    with lab_server(tmp_path) as server:
        notebook = open_notebook(browser, server, path.name)
        notebook.find(".antsim-still figcaption", "Run this cell")
        notebook.wait_until_in_sight(".antsim-still img")
        assert not notebook.matches(".jp-OutputArea", "Error displaying widget")
        browser.save_screenshot(tmp_path / "reopened.png")
        play_first_cell(notebook)
        browser.get("about:blank")


def answer_wrongly(path):
    """Put a wrong answer to the first exercise into the file, and return its check's place."""
    lab = nbformat.read(path, as_version=4)
    answer = next(cell for cell in lab.cells if cell.source.startswith("def creeper"))
    answer.source = "def creeper(ant):\n    ant.forward(0.5)"
    nbformat.write(lab, path)
    return next(n for n, cell in enumerate(lab.cells) if 'check("creeper"' in cell.source)
