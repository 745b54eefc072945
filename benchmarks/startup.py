"""How long a student waits, measured in real JupyterLab: `uv run python benchmarks/startup.py`.

Each time runs from Shift+Enter to a frame painted in the browser. The kernel is already up.
"""

import os
import platform
import statistics
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

import typer

from tests.helpers.driver import Notebook, chromium, find_chromium, open_notebook
from tests.helpers.server import lab_server

READING_SECONDS = 10  # from the command `antsim lab` to the first Shift+Enter
LAB_CELL = """import antsim
antsim.scenario("first-ant", seed=7).show()"""

FIRST_CELL = """import antsim
antsim.scenario("standard", seed=1).show()"""

EDITED_CELL = """def walker(ant):
    ant.turn(ant.random(-{angle}, {angle}))
    ant.forward()
antsim.scenario("standard", ant=walker, seed=1).show()"""

# Runs in the page, so that the time which the remote control takes is not counted.
WATCH = """() => addEventListener("keydown", () => { window.pressedAt = Date.now(); }, true)"""


def seconds_to_frame(notebook: Notebook, source: str, frame: int) -> float:
    """Run the first cell with this code, and time the painting of its view's nth frame."""
    page = notebook.page
    page.evaluate("paintedAt.length = 0")
    notebook.run(0, source)
    notebook.view(0).wait_for_movement()
    notebook.view(0).pause()  # so that its frames are not mistaken for the next view's
    return float(page.evaluate(f"paintedAt[{frame - 1}] - pressedAt")) / 1000


def report(label: str, seconds: list[float], goal: float) -> bool:
    median = statistics.median(seconds)
    runs = ", ".join(f"{each:.2f}" for each in seconds)
    print(f"{label:<32}{median:6.2f} s   goal {goal:g} s   runs: {runs}", flush=True)
    return median <= goal


def cold_start(notebook: Notebook, started: float) -> bool:
    notebook.page.evaluate(WATCH)
    time.sleep(max(0, started + READING_SECONDS - time.monotonic()))
    label = f"Empty cache, after {time.monotonic() - started:.0f} s"
    return report(label, [seconds_to_frame(notebook, LAB_CELL, 1)], goal=3)


def warm_start(notebook: Notebook, angle: int) -> tuple[float, float]:
    notebook.page.evaluate(WATCH)
    first_picture = seconds_to_frame(notebook, FIRST_CELL, 1)
    return first_picture, seconds_to_frame(notebook, EDITED_CELL.format(angle=angle), 2)


def main(runs: Annotated[int, typer.Option(min=1, help="Warm starts to time.")] = 5) -> None:
    """Time the very first start and then warm ones. Exits with 1 if a goal is missed."""
    if not find_chromium():
        raise SystemExit("This benchmark needs Chromium or Chrome on the PATH.")
    print(f"Python {platform.python_version()}, {os.cpu_count()} cores, {platform.machine()}")
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder)
        caches = {"ANTSIM_CACHE": str(home / "antsim"), "NUMBA_CACHE_DIR": str(home / "numba")}
        with chromium() as browser, ExitStack() as stack:
            started = time.monotonic()
            server = stack.enter_context(lab_server(home, None, **caches))
            with open_notebook(browser, server) as notebook:
                met = [cold_start(notebook, started)]
            times = []
            for run in range(runs):
                with open_notebook(browser, server) as notebook:
                    # A new angle each time, so that no cache has seen this behaviour.
                    times.append(warm_start(notebook, angle=10 + run))
    met.append(report("import antsim to first picture", [first for first, _ in times], goal=2))
    met.append(report("Edited behaviour to movement", [edited for _, edited in times], goal=1))
    raise typer.Exit(0 if all(met) else 1)


if __name__ == "__main__":
    typer.run(main)
