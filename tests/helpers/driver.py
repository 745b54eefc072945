"""Work a notebook in real JupyterLab, with the mouse and the keyboard."""

import json
import re
import shutil
import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Browser, Locator, Page, expect, sync_playwright

from tests.helpers.server import TIMEOUT_SECONDS, Server

LAPTOP_WIDTH, LAPTOP_HEIGHT = 1366, 768
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
STILL = ".antsim-still:visible"
EMPTY_CELL = {"source": "", "metadata": {}, "outputs": [], "execution_count": None}
KERNEL = {"name": "python3", "display_name": "Python 3"}
EMPTY_NOTEBOOK = {"nbformat": 4, "nbformat_minor": 5, "metadata": {"kernelspec": KERNEL}}
# Notes the time whenever a view's picture is painted on the page.
WATCH_PAINTING = """
window.paintedAt = [];
const drawImage = CanvasRenderingContext2D.prototype.drawImage;
CanvasRenderingContext2D.prototype.drawImage = function (source, ...place) {
    drawImage.call(this, source, ...place);
    const isPicture = source instanceof ImageBitmap && this.canvas.matches(".antsim-picture");
    if (isPicture) paintedAt.push(Date.now());
};
"""
CENSUS = """import asyncio, ipywidgets
loops = [task for task in asyncio.all_tasks() if task.get_coro().__qualname__ == "FrameLoop.run"]
print(len(loops), "loops and", len(ipywidgets.widgets.widget._instances), "widgets")"""
expect.set_options(timeout=TIMEOUT_SECONDS * 1000)


def find_chromium() -> str | None:
    names = "chromium", "chromium-browser", "google-chrome", "chrome"
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def chromium() -> Iterator[Browser]:
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=find_chromium(), args=QUIET) as browser,
    ):
        yield browser


class View:
    """A live view on the page."""

    def __init__(self, box: Locator) -> None:
        self.box = box
        self.page = box.page
        self.picture = box.locator(".antsim-picture").first
        self.minimap = box.locator(".antsim-minimap")
        self.status = box.locator(".antsim-status")
        self.readout = box.locator(".antsim-story-readout")
        self.card = box.locator(".antsim-card")
        self.error = box.locator(".antsim-error")
        self.notice = box.locator(".antsim-notice")
        self.printed = box.locator(".antsim-printed")

    def button(self, label: str) -> Locator:
        return self.box.locator("button:visible", has_text=label)

    def open(self, panel: str) -> None:
        self.box.locator(".antsim-tabs button", has_text=panel).click()
        expect(self.box.locator(".antsim-tabs .mod-active")).to_have_text(panel)

    def pick(self, scenario: str) -> None:
        self.box.get_by_role("combobox", name="Scenario").select_option(scenario)

    def expect_reading(self, label: str, value: int) -> None:
        reading = re.compile(rf"{label}\W*{value:,}(?![\d,])", re.IGNORECASE)
        expect(self.readout).to_contain_text(reading, use_inner_text=True)

    def tick(self) -> int:
        return int(self.status.locator("span b").first.inner_text().replace(",", ""))

    def pixels(self, canvas: Locator | None = None) -> int:
        """A fingerprint of what the picture, or another canvas, shows."""
        return hash((canvas or self.picture).evaluate("canvas => canvas.toDataURL()"))

    def frames_painted(self) -> int:
        return len(self.page.evaluate("paintedAt"))

    def wait_until(self, condition: Callable[[], bool]) -> None:
        deadline = time.monotonic() + TIMEOUT_SECONDS
        while not condition():
            assert time.monotonic() < deadline, f"Gave up. The view says: {self.box.inner_text()}"
            self.page.wait_for_timeout(50)

    def wait_for_movement(self) -> None:
        """Both the tick and the picture change, twice over: one change may be the first paint."""
        self._wait_for_change()
        self._wait_for_change()

    def _wait_for_change(self) -> None:
        tick, pixels = self.tick(), self.pixels()
        self.wait_until(lambda: self.tick() > tick and self.pixels() != pixels)

    def settled_pixels(self) -> int:
        """The fingerprint, once the picture has stopped changing."""
        seen: list[int] = []

        def unchanged() -> bool:
            seen.append(self.pixels())
            return seen[-10:] == [seen[-1]] * 10

        self.wait_until(unchanged)
        return seen[-1]

    def pause(self) -> int:
        self.button("Pause").click()
        expect(self.button("Start")).to_be_visible()
        return self.settled_pixels()

    def slide(self, label: str, fraction: float) -> None:
        """Drag a slider's handle to this fraction of its track."""
        self.drag(self.slider(label), (0.5, 0.5), (min(max(fraction, 0.01), 0.99), 0.5))

    def slider(self, label: str) -> Locator:
        return self.box.get_by_role("slider", name=label, exact=True)

    def drag(self, canvas: Locator, *path: tuple[float, float]) -> None:
        """Press, move and release, at fractions of the canvas. A single point is a click."""
        canvas.scroll_into_view_if_needed()
        self.page.mouse.move(*_point(canvas, *path[0]))
        self.page.mouse.down()
        for point in path[1:]:
            self.page.mouse.move(*_point(canvas, *point), steps=5)
        self.page.mouse.up()


class Notebook:
    """An open notebook with a kernel of its own."""

    def __init__(self, page: Page, folder: Path, name: str = "") -> None:
        self.page = page
        self.folder = folder
        self.name = name
        self.cells = page.locator(".jp-Notebook .jp-CodeCell")

    def wait_for_kernel(self) -> None:
        expect(self.page.locator("#jp-main-statusbar")).to_contain_text("| Idle")

    def editor(self, cell: int) -> Locator:
        return self.cells.nth(cell).locator(".cm-content")

    def edit(self, cell: int) -> None:
        """Put the cursor in a cell. A click may miss, if the notebook scrolls at that moment."""
        editing = self.page.locator(".jp-Notebook.jp-mod-editMode .jp-mod-active .cm-focused")
        for _ in range(10):
            self.editor(cell).click()
            if self.cells.nth(cell).locator(".cm-focused").and_(editing).count():
                return
        raise AssertionError(f"Cell {cell} does not take the cursor.")

    def run(self, cell: int, source: str | None = None) -> None:
        """Run a cell, with new code if there is any, and wait for it to end."""
        self.edit(cell)
        if source is not None:
            self.editor(cell).fill(source)
        prompt = self.cells.nth(cell).locator(".jp-InputPrompt")
        before = prompt.inner_text()
        self.editor(cell).press("Shift+Enter")
        expect(prompt).not_to_have_text(before)
        expect(prompt).not_to_contain_text("*")

    def view(self, cell: int) -> View:
        return View(self.cells.nth(cell).locator(".antsim-view"))

    def output(self, cell: int) -> Locator:
        return self.cells.nth(cell).locator(".jp-OutputArea")

    def save(self) -> None:
        with self.page.expect_response(
            lambda reply: reply.request.method == "PUT" and "/api/contents/" in reply.url
        ):
            self.page.keyboard.press("ControlOrMeta+s")

    def find(self, words: str) -> int:
        """The first code cell of the saved file that holds these words."""
        cells = json.loads((self.folder / self.name).read_bytes())["cells"]
        code = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
        return next(number for number, source in enumerate(code) if words in source)

    def choose(self, menu: str, command: str) -> None:
        self.page.get_by_role("menuitem", name=menu, exact=True).click()
        self.page.locator(f".lm-Menu [data-command='{command}']").click()

    def restart(self, command: str = "kernelmenu:restart") -> None:
        self.choose("Kernel", command)
        with self.page.expect_response(lambda reply: "/restart" in reply.url):
            self.page.locator(".jp-Dialog .jp-mod-accept").click()

    def start_afresh(self) -> None:
        """Restart the kernel and clear the outputs, as a student would."""
        self.restart("kernelmenu:restart-and-clear")
        expect(self.page.locator(".jp-OutputArea-child")).to_have_count(0)
        self.wait_for_kernel()

    def press_stop(self) -> None:
        self.page.locator(".jp-Toolbar [data-command='notebook:interrupt-kernel']").click()


@contextmanager
def open_notebook(browser: Browser, server: Server, name: str | None = None) -> Iterator[Notebook]:
    """Open a notebook of the work folder, or a new one with four empty cells."""
    workspace = uuid.uuid4().hex  # or JupyterLab would reopen the notebooks before it
    if name is None:
        name = f"{workspace}.ipynb"
        cells = [{"cell_type": "code", "id": f"cell-{number}"} | EMPTY_CELL for number in range(4)]
        (server.folder / name).write_text(json.dumps(EMPTY_NOTEBOOK | {"cells": cells}))
    with browser.new_context(viewport={"width": LAPTOP_WIDTH, "height": LAPTOP_HEIGHT}) as context:
        context.set_default_timeout(TIMEOUT_SECONDS * 1000)
        context.add_init_script(WATCH_PAINTING)
        notebook = Notebook(context.new_page(), server.folder, name)
        try:
            notebook.page.goto(server.url(f"lab/workspaces/{workspace}/tree/{name}"))
            notebook.wait_for_kernel()
            yield notebook
        finally:
            for session in context.request.get(server.url("api/sessions")).json():
                if session["path"] == name:
                    context.request.delete(server.url(f"api/sessions/{session['id']}"))


def expect_only_stills(notebook: Notebook) -> None:
    first = notebook.output(0)
    first.scroll_into_view_if_needed()
    expect(first.locator(f"{STILL} img")).to_be_visible()
    expect(first.get_by_text("Run this cell")).to_be_visible()
    expect(first.locator(".jupyter-widgets:visible")).to_have_count(0)


def _point(element: Locator, across: float, down: float) -> tuple[float, float]:
    box = element.bounding_box()
    assert box, "The element is not visible."
    return box["x"] + across * box["width"], box["y"] + down * box["height"]
