"""Instruments in the page. They run there, so that the remote control's delays do not count."""

import statistics
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass

from playwright.sync_api import Browser, TimeoutError

from tests.helpers.driver import Notebook, View, open_notebook
from tests.helpers.server import Server

# Pictures that are drawn between two refreshes of the screen count as one painted frame.
PROBE = """
window.probe = {frames: [], bytes: 0, watchEdge: false};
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
    const margin = probe.watchEdge && hasMargin(drawn);
    probe.frames.push({at: performance.now(), margin});
    drawn = null;
}

function hasMargin(canvas) {
    edge.drawImage(canvas, 2, 0, 1, canvas.height, 0, 0, 1, 16);
    return edge.getImageData(0, 0, 1, 16).data.every((value, at) => at % 4 == 3 || value < 80);
}
"""
COUNTS = """status => ({
    time: performance.now() / 1000,
    frames: probe.frames.length,
    ticks: Number(status.querySelector("span b").textContent.replaceAll(",", "")),
    megabytes: probe.bytes / 1e6,
})"""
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


def play(notebook: Notebook, scenario: str, cell: int = 0, pace: float = 0) -> View:
    """Show `antsim.scenario(<scenario>)`, with the compiler's work done beforehand."""
    lines = ["import antsim", f"world = antsim.scenario({scenario})", "world.compile()"]
    lines += [f"type(world).pace = {pace}"] if pace else []
    notebook.run(cell, "\n".join([*lines, "world.show()"]))
    view, output = notebook.view(cell), notebook.output(cell)
    view.picture.or_(output.get_by_text("Traceback")).first.wait_for()
    if not view.picture.count():
        raise SystemExit(output.inner_text())
    if view.button("Start").count():  # a game waits for its player
        view.button("Start").click()
    view.wait_for_movement()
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


def rates(view: View, seconds: float) -> Rates:
    """The status line is renewed every 0.2 s, so over 5 s the ticks may be off by 4%."""
    before = view.status.evaluate(COUNTS)
    view.page.wait_for_timeout(1000 * seconds)
    after = view.status.evaluate(COUNTS)
    time = after.pop("time") - before["time"]
    return Rates(**{name: (count - before[name]) / time for name, count in after.items()})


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
