"""Instruments in the page. They run there, so that the remote control's delays do not count."""

import statistics
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import pairwise

from playwright.sync_api import Browser

from tests.browser.driver import Notebook, View, open_notebook
from tests.browser.server import Server

# Pictures that are drawn between two refreshes of the screen count as one painted frame.
PROBE = """
window.probe = {frames: [], bytes: 0, view: null, watchEdge: false};
window.WebSocket = class extends WebSocket {
    constructor(...options) {
        super(...options);
        this.addEventListener("message", ({data}) => {
            probe.bytes += data.byteLength ?? data.length;
        });
    }
};
addEventListener("mousemove", event => { probe.movedAt = event.timeStamp; }, true);

const edge = new OffscreenCanvas(1, 16).getContext("2d", {willReadFrequently: true});
const plainDrawImage = CanvasRenderingContext2D.prototype.drawImage;
let drawn = null;
CanvasRenderingContext2D.prototype.drawImage = function (source, ...place) {
    plainDrawImage.call(this, source, ...place);
    if (!(source instanceof HTMLImageElement && this.canvas.width > 400)) return;
    if (!drawn) requestAnimationFrame(noteFrame);
    drawn = this.canvas;
};

function noteFrame() {
    const tick = probe.view?.querySelector(".antsim-status b")?.textContent.replaceAll(",", "");
    const margin = probe.watchEdge && hasMargin(drawn);
    probe.frames.push({at: performance.now(), tick: Number(tick), margin});
    drawn = null;
}

function hasMargin(canvas) {
    edge.drawImage(canvas, 2, 0, 1, canvas.height, 0, 0, 1, 16);
    return edge.getImageData(0, 0, 1, 16).data.every((value, at) => at % 4 == 3 || value < 80);
}
"""
START = """box => {
    Object.assign(probe, {frames: [], bytes: 0, view: box, since: performance.now()});
}"""
READ = "({frames: probe.frames, bytes: probe.bytes, time: performance.now() - probe.since})"
DELAY = """margin => {
    const frame = probe.frames.find(frame => frame.at > probe.movedAt && frame.margin == margin);
    return frame && frame.at - probe.movedAt;
}"""


@dataclass(frozen=True)
class Rates:
    """Each for one second."""

    frames: float
    ticks: float
    megabytes: float


@contextmanager
def probed_notebook(browser: Browser, server: Server) -> Iterator[Notebook]:
    with open_notebook(browser, server) as notebook:
        notebook.page.add_init_script(PROBE)
        notebook.page.reload()
        notebook.wait_for_kernel()
        yield notebook


def play(notebook: Notebook, scenario: str, cell: int = 0) -> View:
    """Show `antsim.scenario(<scenario>)`, with the compiler's work done beforehand."""
    source = f"import antsim\nworld = antsim.scenario({scenario})\nworld.compile()\nworld.show()"
    notebook.run(cell, source)
    view = notebook.view(cell)
    view.wait_for_movement()
    view.picture.scroll_into_view_if_needed()
    return view


def rates(view: View, seconds: float) -> Rates:
    view.box.evaluate(START)
    view.page.wait_for_timeout(1000 * seconds)
    seen = view.page.evaluate(READ)
    seconds = seen["time"] / 1000
    frames = seen["frames"]
    return Rates(len(frames) / seconds, _tick_rate(frames), seen["bytes"] / 1e6 / seconds)


def _tick_rate(frames: list[dict[str, float]]) -> float:
    """The status line lags behind the picture, so count between the moments when it changed."""
    changes = [now for before, now in pairwise(frames) if now["tick"] != before["tick"]]
    if len(frames) < 2:
        return 0
    first, *_, last = changes if len(changes) > 1 else frames
    return (last["tick"] - first["tick"]) / (last["at"] - first["at"]) * 1000


def slider_delay(view: View, moves: int) -> float:
    """The median milliseconds from a move of the zoom slider to the first frame that shows it.

    The world must be narrower than the picture. Then only frames at zoom 1 have a dark margin.
    """
    page = view.page
    slider = view.box.locator(".widget-slider", has_text="Zoom")
    slider.locator(".noUi-handle").hover()
    track = slider.locator(".noUi-base").bounding_box()
    assert track, "The zoom slider is not visible."
    page.evaluate("probe.watchEdge = true")
    page.wait_for_function("probe.frames.at(-1)?.margin")
    page.mouse.down()
    delays = []
    for move in range(moves):
        is_out = move % 2 == 1
        page.wait_for_timeout(200 + 7 * move)  # at changing moments between two frames
        page.mouse.move(track["x"] + (-5 if is_out else track["width"] / 3), track["y"])
        delays.append(page.wait_for_function(DELAY, arg=is_out, polling=50).json_value())
    page.mouse.up()
    page.evaluate("probe.watchEdge = false")
    return float(statistics.median(delays))
