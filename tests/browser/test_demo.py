"""`antsim demo` in Chromium. One server and one page serve all the tests, to save time."""

import json
import os
import re
import signal
import sys
from pathlib import Path

import psutil
import pytest
from playwright.sync_api import expect

from tests.helpers.driver import View
from tests.helpers.server import TIMEOUT_SECONDS, demo_server

# Stands in for the lecturer's browser, and notes what it is told to open.
BROWSER = "import pathlib, sys; pathlib.Path(sys.argv[0] + '.opened').write_text(sys.argv[1])"
CARELESS_CONFIG = {"Voila": {"ip": "127.0.0.2", "token": ""}}
OTHER_KERNEL = {"argv": ["another-python"], "display_name": "Other", "language": "python"}


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    """A lecturer with a careless configuration, and a kernel from somewhere else."""
    home = tmp_path_factory.mktemp("lecturer")
    (home / "voila.json").write_text(json.dumps(CARELESS_CONFIG))
    (home / "browser.py").write_text(BROWSER)
    (home / "temp").mkdir()
    kernel = home / "extra" / "kernels" / "python3"
    kernel.mkdir(parents=True)
    (kernel / "kernel.json").write_text(json.dumps(OTHER_KERNEL))
    return home


@pytest.fixture(scope="module")
def demo(browser, home):
    environment = {
        "BROWSER": f"'{sys.executable}' '{home / 'browser.py'}' %s",
        "JUPYTER_PATH": str(home / "extra"),
        "TMPDIR": str(home / "temp"),
    }
    with demo_server(home, "street", "--seed", "1", **environment) as demo:
        yield demo


@pytest.fixture(scope="module")
def requests():
    return []


@pytest.fixture(scope="module")
def view(browser, demo, home, requests):
    """The page that the command opens. It notes all requests, and lets none out."""
    with browser.new_context() as context:
        context.set_default_timeout(TIMEOUT_SECONDS * 1000)
        context.on("request", lambda request: requests.append(request.url))
        context.route(lambda url: not is_local(url, demo), lambda route: route.abort())
        page = context.new_page()
        page.on("websocket", lambda socket: requests.append(socket.url))
        view = View(page.locator(".antsim-view"))
        opened = home / "browser.py.opened"
        view.wait_until(lambda: opened.exists() and opened.read_text())
        assert demo.token not in opened.read_text()
        page.goto(opened.read_text())
        view.wait_for_movement()
        yield view


def is_local(url, demo):
    return re.sub("^ws:", "http:", url).startswith((f"{demo.address}/", "file:", "blob:", "data:"))


def test_the_page_shows_the_world_and_neither_code_nor_token(view, demo):
    view.expect_reading("ants", 150)
    assert "antsim.scenario" not in view.page.content()
    assert view.page.url == f"{demo.address}/"


def test_the_server_is_private(view, demo, browser):
    assert demo.listens_on() == {"127.0.0.1"}
    with browser.new_context() as stranger:
        assert "/login" in stranger.request.get(demo.address).url
    assert len(demo.kernels()) == 1


ALWAYS = ["heading", "picture", "key", "summary", "buttons", "run", "time", "speed", "tabs"]


@pytest.mark.parametrize(("width", "height"), [(1920, 1080), (1024, 768), (1280, 720)])
def test_the_view_fills_the_window_with_large_type(view, width, height):
    view.page.set_viewport_size({"width": width, "height": height})
    for panel, content in ("Plots", "charts"), ("Map", "map"):
        view.open(panel)
        for part in content, *ALWAYS:
            expect(view.box.locator(f".antsim-{part}")).to_be_in_viewport(ratio=0.98)
    picture = view.picture.bounding_box()
    assert picture["width"] > 0.63 * width
    assert picture["width"] / picture["height"] == pytest.approx(1.5, abs=0.01)
    readout = view.box.locator(".antsim-readout")
    type_size = readout.evaluate("it => parseFloat(getComputedStyle(it).fontSize)")
    assert type_size > height / 48


@pytest.mark.slow
def test_picture_only_and_back_by_keyboard(view):
    keyboard = view.page.keyboard
    view.button("Picture only").press("Enter")
    expect(view.readout).to_be_hidden()
    assert view.picture.bounding_box()["height"] == view.page.viewport_size["height"]
    expect(view.button("Pause")).to_be_focused()
    keyboard.press("Space")
    expect(view.button("Start")).to_be_focused()
    keyboard.press("Escape")
    expect(view.readout).to_be_visible()


@pytest.mark.slow
def test_a_picked_game_takes_the_keys_and_the_next_world_plays(view):
    picker = view.box.get_by_role("combobox", name="Scenario")
    expect(picker.locator("optgroup[label=Classics] option[value=life]")).to_have_count(1)
    picker.focus()
    view.pick("hunting")
    expect(view.card).to_contain_text("Goal")
    expect(view.readout).to_contain_text("The autopilot")
    expect(view.picture).to_be_focused()
    view.page.keyboard.press("ArrowDown")
    expect(view.readout).not_to_contain_text("autopilot")
    expect(view.card).to_be_hidden()
    expect(picker).to_have_value("hunting")

    view.page.keyboard.press("Escape")
    expect(view.button("Start")).to_be_visible()
    view.pick("first-ant")
    view.expect_reading("ants", 1)
    view.wait_for_movement()


def test_a_reload_starts_afresh_and_ends_the_old_kernel(view, demo):
    (old,) = demo.kernels()
    assert "_xsrf" in view.page.evaluate("document.cookie")  # or the page cannot end its kernel
    view.page.reload()
    view.expect_reading("ants", 150)
    view.wait_for_movement()
    view.wait_until(lambda: old not in demo.kernels())
    assert len(demo.kernels()) == 1


def test_the_page_asks_no_other_host(view, demo, requests):
    assert any(url.startswith("ws:") for url in requests)
    assert any(url.endswith(".woff2") for url in requests)  # the icons
    assert [url for url in requests if not is_local(url, demo)] == []


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot send Ctrl+C to one process")
def test_ctrl_c_leaves_nothing_behind(view, demo, home):
    processes = [psutil.Process(demo.pid), *demo.kernels()]
    assert len(processes) == 2
    processes[0].send_signal(signal.SIGINT)
    assert psutil.wait_procs(processes, TIMEOUT_SECONDS)[1] == []
    assert list(Path(home, "temp").iterdir()) == []
    assert "Traceback" not in (home / "server.log").read_text()
