"""Instruments in the page. They run there, so that the remote control's delays do not count."""

import statistics
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass

import psutil
from playwright.sync_api import Browser, TimeoutError

from tests.helpers.driver import Notebook, View, open_notebook
from tests.helpers.server import TIMEOUT_SECONDS, Server

# Pictures that are drawn between two refreshes of the screen count as one painted frame.
PROBE = """
window.probe = {frames: [], bytes: 0};
window.WebSocket = class extends WebSocket {
    constructor(...options) {
        super(...options);
        this.addEventListener("message", ({data}) => {
            probe.bytes += data.byteLength ?? data.length;
        });
    }
};
addEventListener("mousemove", event => { probe.movedAt = event.timeStamp; }, true);

const plainDrawImage = CanvasRenderingContext2D.prototype.drawImage;
let drawn = null;
CanvasRenderingContext2D.prototype.drawImage = function (source, ...place) {
    plainDrawImage.call(this, source, ...place);
    if (!(source instanceof ImageBitmap && this.canvas.matches(".antsim-picture"))) return;
    if (!drawn) requestAnimationFrame(noteFrame);
    drawn = this.canvas;
};

function noteFrame() {
    probe.frames.push({at: performance.now(), zoomed: drawn.ariaLabel.includes("zoomed in")});
    drawn = null;
}
"""
COUNTS = """canvas => ({
    time: performance.now() / 1000,
    frames: probe.frames.length,
    ticks: Number(canvas.ariaLabel.match(/at tick ([0-9,]+)/)[1].replaceAll(",", "")),
    megabytes: probe.bytes / 1e6,
})"""
DELAY = """zoomed => {
    const frame = probe.frames.find(frame => frame.at > probe.movedAt && frame.zoomed == zoomed);
    return frame && frame.at - probe.movedAt;
}"""


@dataclass(frozen=True)
class Rates:
    """Each for one second."""

    frames: float
    ticks: float
    megabytes: float
    cpu_seconds: float


@contextmanager
def probed_notebook(browser: Browser, server: Server) -> Iterator[Notebook]:
    with open_notebook(browser, server) as notebook:
        notebook.page.add_init_script(PROBE)
        notebook.page.reload()
        notebook.wait_for_kernel()
        yield notebook


@contextmanager
def probed_lecture(browser: Browser, server: Server) -> Iterator[View]:
    with browser.new_context(viewport={"width": 1920, "height": 1080}) as context:
        context.set_default_timeout(TIMEOUT_SECONDS * 1000)
        context.add_init_script(PROBE)
        page = context.new_page()
        page.goto(server.printed_url)
        view = View(page.locator(".antsim-view"))
        view.wait_until(lambda: view.tick() > 100)
        yield view


def play(
    notebook: Notebook, scenario: str, cell: int = 0, pace: float = 0, first_tick: int = 0
) -> View:
    """Show `antsim.scenario(<scenario>)`, with the compiler's work done beforehand."""
    lines = ["import antsim", f"world = antsim.scenario({scenario})", "world.compile()"]
    lines += [f"type(world).pace = {pace}"] if pace else []
    notebook.run(cell, "\n".join([*lines, f"world.run({first_tick})", "world.show()"]))
    view, output = notebook.view(cell), notebook.output(cell)
    view.picture.or_(output.get_by_text("Traceback")).first.wait_for()
    if not view.picture.count():
        raise SystemExit(output.inner_text())
    if view.button("Start").count():  # a game waits for its player
        view.button("Start").click()
    view.wait_until(lambda: view.tick() > first_tick + 2)
    view.picture.scroll_into_view_if_needed()
    return view


def inspect_an_ant(view: View) -> None:
    """Click along the middle of the picture, where the hills are, until an ant is hit."""
    source = view.box.locator(".antsim-source", has_text="def worker")
    for step in range(40):
        view.drag(view.picture, (0.19 + 0.004 * step, 0.5))
        with suppress(TimeoutError):
            return source.wait_for(timeout=2000)
    raise SystemExit("No click hit an ant.")


def cpu_seconds() -> float:
    """Of the browser, the server and the kernels together."""
    total = 0.0
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            total += sum(process.cpu_times()[:2])
    return total


def rates(view: View, seconds: float) -> Rates:
    before = view.picture.evaluate(COUNTS) | {"cpu_seconds": cpu_seconds()}
    view.page.wait_for_timeout(1000 * seconds)
    after = view.picture.evaluate(COUNTS) | {"cpu_seconds": cpu_seconds()}
    time = after.pop("time") - before["time"]
    return Rates(**{name: (count - before[name]) / time for name, count in after.items()})


def slider_delay(view: View, moves: int) -> float:
    """The median milliseconds from a move of the zoom slider to the first frame that shows it."""
    page, track = view.page, view.slider("Zoom").bounding_box()
    assert track, "The zoom slider is not visible."
    page.mouse.move(track["x"] + 2, track["y"] + track["height"] / 2)
    page.mouse.down()
    delays = []
    for move in range(moves):
        is_out = move % 2 == 1
        page.wait_for_timeout(200 + 7 * move)  # at changing moments between two frames
        page.mouse.move(track["x"] + (-5 if is_out else track["width"] / 3), track["y"])
        delays.append(page.wait_for_function(DELAY, arg=not is_out, polling=50).json_value())
    page.mouse.up()
    return float(statistics.median(delays))
