"""A recording without a network, and a notebook's own world on the lecture page."""

import nbformat
import pytest
from playwright.sync_api import expect

import antsim
from tests.helpers.driver import View
from tests.helpers.server import TIMEOUT_SECONDS, demo_server

TOWN = '''from antsim import Agent, World

class Person(Agent):
    def step(self):
        self.turn(5)
        self.forward()

class Town(World):
    """People walk in </script><b id="injected">circles</b>."""

    kinds = (Person,)
    size = 30

    def setup(self):
        self.add(Person, 12)
'''


def test_a_recording_plays_offline_with_its_key_and_plots(browser, tmp_path):
    path = tmp_path / "run.html"
    antsim.scenario("street", seed=3, compiled=False, ants=20).record(path, ticks=20, width=300)
    with browser.new_context(offline=True) as context:
        page, requests, errors = context.new_page(), [], []
        page.on("request", lambda request: requests.append(request.url))
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(path.as_uri())
        expect(page.get_by_role("button", name="Play")).to_be_visible(timeout=20_000)
        expect(page.locator("#player")).to_contain_text("tick 20seed 3")
        expect(page.locator("#key")).to_contain_text("Food")
        picture, plots = page.locator("#picture"), page.locator("#plots")
        at_the_end = picture.get_attribute("src"), plots.inner_html()
        page.get_by_role("slider", name="Time").press("Home")
        expect(page.locator("#tick")).to_have_text("tick 0")
        assert picture.get_attribute("src") != at_the_end[0]
        assert plots.inner_html() != at_the_end[1]
        assert picture.evaluate("image => image.decode().then(() => image.naturalWidth)") == 300
        page.get_by_role("button", name="Play").press("Enter")
        expect(page.locator("#tick")).to_have_text("tick 20", timeout=20_000)
    assert (requests, errors) == ([path.as_uri()], [])


@pytest.mark.slow
def test_a_notebooks_world_is_shown_and_offered_first(browser, tmp_path):
    cells = [TOWN, "1 / 0", "Town(seed=5, compiled=False).show()"]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
    nbformat.write(notebook, tmp_path / "town.ipynb")
    with demo_server(tmp_path, "town.ipynb", "--no-browser") as demo, browser.new_page() as page:
        page.goto(demo.printed_url)
        box = page.locator(".antsim-view")
        expect(box).to_contain_text("</script><b", timeout=1000 * TIMEOUT_SECONDS)
        View(box).wait_for_movement()
        groups = box.locator("optgroup")
        expect(groups.first).to_have_attribute("label", "Your worlds")
        expect(groups.first).to_contain_text("Town")
        assert groups.count() > 3
        assert not page.locator("#injected").count()
