"""The picture itself: its pixels, the pointer, the keys, and a kernel or server that goes away."""

import base64
import io

import numpy as np
import psutil
import pytest
from PIL import Image
from playwright.sync_api import expect

from antsim.view.render.painter import picture
from tests.helpers.driver import View
from tests.helpers.server import TIMEOUT_SECONDS, demo_server

pytestmark = pytest.mark.slow

BOARD = """import antsim
class Stone(antsim.Agent): pass
class Board(antsim.World):
    kinds, size, pen_at = (Stone,), (40, 40), []
    @antsim.tool(on="drag")
    def scribble(self, x, y): Board.pen_at.append(x)
def sampler(c, world):
    c.fill_style, c.stroke_style, c.line_width = "rgba(255, 0, 0, 0.8)", "blue", 9
    c.fill_rects([1, 7], 1, 4); c.stroke_arc(16, 4, 3, 0, 2, True); c.fill_arc(24, 4, 3, 1, 5)
    c.fill_styled_polygons([[(30, 1), (38, 1), (34, 8)]], [(0, 0, 255)], 0.9)
    c.stroke_polygon([(2, 10), (9, 10), (5, 16)]); c.stroke_lines([(12, 10), (15, 16), (18, 10)])
    c.begin_path(); c.move_to(22, 10); c.arc_to(30, 10, 30, 18, 5)
    c.bezier_curve_to(34, 22, 38, 8, 38, 18)
    c.stroke(); c.begin_path(); c.ellipse(8, 24, 6, 3, 0.5, 0, 5); c.close_path(); c.fill()
    c.set_line_dash([30, 20]); c.stroke_line(2, 37, 38, 37)
    c.translate(26, 22); c.rotate(0.4); c.scale(2); c.fill_rect(0, 0, 4, 3)
world = Board(seed=1)"""
# While `isCut`, new sockets go to an address on the same server that refuses them.
CUTTABLE = """
window.sockets = [];
window.WebSocket = class extends WebSocket {
    constructor(address, ...options) {
        super(window.isCut ? address.replace("/channels", "/nothing") : address, ...options);
        sockets.push(this);
    }
};
"""
IS_SHARP = """canvas => {
    const {width, height} = canvas.getBoundingClientRect();
    const extra = [canvas.width / width, canvas.height / height].map(n => n / devicePixelRatio);
    return extra.every(share => 0.999 < share && share < 1.01);
}"""
IS_SWALLOWED = """(canvas, key) =>
    !canvas.dispatchEvent(new KeyboardEvent("keydown", {key, bubbles: true, cancelable: true}))"""


def wait_until_sharp(view):
    view.wait_until(lambda: view.picture.evaluate(IS_SHARP))
    return view.picture.bounding_box()


def shown_image(view):
    text = view.picture.evaluate("canvas => canvas.toDataURL()").split(",")[1]
    return Image.open(io.BytesIO(base64.b64decode(text))).convert("RGB")


def test_a_labs_picture(notebook):
    page = notebook.page
    notebook.run(0, f"{BOARD}\nworld.show(overlay=sampler)")
    view = notebook.view(0)
    view.pause()
    box = wait_until_sharp(view)
    assert box["width"] == pytest.approx(box["height"], abs=1)
    expect(view.box.get_by_role("img", name=f"at tick {view.tick():,}")).to_be_visible()

    # Without a browser, the overlay comes out the same. Lines grow with a view's picture.
    names = {}
    exec(BOARD, names)
    expected = picture(names["world"], 420, overlays=[names["sampler"]])
    seen = shown_image(view).resize(expected.size, Image.Resampling.BOX)
    assert (abs(np.asarray(seen, int) - expected).max(axis=2) > 100).mean() < 0.002

    # A stroke comes in one jump from outside the picture, and ends outside it too.
    view.open("Change")
    view.button("Scribble").click()
    expect(view.picture).to_have_css("touch-action", "none")
    view.picture.scroll_into_view_if_needed()
    box = wait_until_sharp(view)
    page.mouse.move(box["x"] - 20, box["y"] + 200)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] + 20, box["y"] + 200)
    page.mouse.up()
    view.picture.click()
    expect(view.picture).not_to_be_focused()
    notebook.run(1, "import asyncio; await asyncio.sleep(0.3)")
    notebook.run(1, "print('columns:', len({int(x) for x in Board.pen_at}))")
    expect(notebook.output(1)).to_contain_text("columns: 40")

    # A game takes its keys and stray letters, but leaves the browser's and the notebook's.
    notebook.run(0, 'antsim.scenario("hunting", seed=1, compiled=False).show()')
    expect(view.button("Start")).to_be_visible()
    view.picture.focus()
    swallowed = {"ArrowUp": True, "d": True, "F5": False, "F11": False, "Tab": False}
    assert {key: view.picture.evaluate(IS_SWALLOWED, key) for key in swallowed} == swallowed
    for key in "Tab", "Escape", "Shift+Enter":
        view.picture.focus()
        prompt = notebook.cells.first.locator(".jp-InputPrompt")
        before = prompt.inner_text()
        page.keyboard.press(key)
        expect(view.picture).not_to_be_focused()
    expect(prompt).not_to_have_text(before)


def test_a_lab_says_that_its_kernel_has_died(notebook):
    notebook.run(0, 'import antsim\nantsim.scenario("first-ant").show()')
    notebook.view(0).wait_for_movement()
    notebook.editor(1).fill("import os; os._exit(1)")
    notebook.editor(1).press("Shift+Enter")
    notebook.page.locator(".jp-Dialog .jp-mod-accept").click()
    output = notebook.output(0)
    words = output.get_by_text("The kernel has stopped").or_(output.get_by_text("Run this cell"))
    expect(words.locator("visible=true")).to_have_count(1)
    notebook.wait_for_kernel()


def test_the_lecture_page_stays_sharp_and_notices_its_server(browser, tmp_path):
    with (
        demo_server(tmp_path, "first-ant", "--no-browser") as demo,
        browser.new_context(viewport={"width": 1920, "height": 1080}) as context,
    ):
        context.set_default_timeout(TIMEOUT_SECONDS * 1000)
        context.add_init_script(CUTTABLE)
        page = context.new_page()
        page.goto(demo.printed_url)
        view = View(page.locator(".antsim-view"))
        lost = view.box.locator(".antsim-lost")
        view.button("Pause").click()
        assert wait_until_sharp(view)["width"] > 1200

        smaller = {"width": 1000, "height": 600, "deviceScaleFactor": 1, "mobile": False}
        screen = context.new_cdp_session(page)
        for density in 1, 2:
            screen.send(
                "Emulation.setDeviceMetricsOverride", smaller | {"deviceScaleFactor": density}
            )
            page.wait_for_function(f"devicePixelRatio == {density} && innerWidth == 1000")
            assert 500 < wait_until_sharp(view)["width"] < 1000

        view.button("Start").click()
        page.evaluate("isCut = true; sockets.forEach(socket => socket.close(4000))")
        expect(lost).to_contain_text("No connection")
        page.evaluate("isCut = false")
        expect(lost).to_be_empty()
        view.wait_for_movement()
        view.button("Pause").click()

        (kernel,) = demo.kernels()
        kernel.kill()
        expect(lost).to_have_text("The kernel has stopped. Load the page again.")
        page.reload()
        view.wait_for_movement()
        psutil.Process(demo.pid).terminate()
        expect(lost).not_to_be_empty()
