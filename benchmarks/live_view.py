"""The live view in real JupyterLab and on the lecture page, by the frames that Chromium paints.

    python -m benchmarks.live_view speed
    python -m benchmarks.live_view speed --quick
    python -m benchmarks.live_view worlds "boids boids=5000" "boids compiled=False"
    python -m benchmarks.live_view memory

`speed` and `memory` exit with 1 if a goal is missed.
"""

import math
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import typer
from playwright.sync_api import Browser

from antsim.engine.world import scenario_class
from benchmarks import live_view_memory
from benchmarks.live_view_browser import unwatched_chromium
from benchmarks.live_view_link import behind_a_link
from benchmarks.live_view_probe import (
    inspect_an_ant,
    play,
    probed_lecture,
    probed_notebook,
    rates,
    slider_delay,
)
from benchmarks.report import hardware, number, table
from tests.helpers.driver import Notebook, View, find_chromium
from tests.helpers.server import Server, demo_server, lab_server

app = typer.Typer(help=__doc__, add_completion=False, pretty_exceptions_enable=False)
Seconds = Annotated[float, typer.Option(min=1, help="How long to count frames in each case.")]

HEADER = ["Case", "Frames/s", "Ticks/s", "MB/s", "Pixels", "CPU ms/frame", "Slider, ms", "Goal"]
SLIDER_MOVES = 30
ANTS_500 = '"standard", seed=1, ants=500, size=(252, 180)'
ANTS_5_000 = '"large-map", seed=1, ants=5_000, size=(840, 600)'
ANTS_100_000 = '"large-map", seed=1, ants=100_000, size=(840, 600)'
BOOM = '"silverfish-boom", seed=1'  # 60,000 to 81,000 live from tick 346 to 498
FLOOD = '"silverfish-boom", seed=1, silverfish=60_000'  # they multiply to about 300,000
SLOW_LINKS = [(10, 0.05), (2, 0.1)]  # megabits a second, and seconds there and back


@dataclass(frozen=True)
class Goal:
    rate: float = 0  # the fewest frames, and the fewest ticks, a second
    megabytes: float = math.inf
    delay: float = math.inf


NO_GOAL = Goal()


class Results:
    """Measures a view that is playing, and prints a row of the table."""

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds
        self.all_met = True
        print(table(HEADER, []), flush=True)

    def add(self, case: str, view: View, goal: Goal = NO_GOAL, moves: int = 0) -> None:
        view.page.wait_for_timeout(250 * self.seconds)  # past the first frames
        seen = rates(view, self.seconds)
        delay = slider_delay(view, moves) if moves else 0
        is_met = (
            min(seen.frames, seen.ticks) >= goal.rate
            and seen.megabytes < goal.megabytes
            and delay <= goal.delay
        )
        self.all_met &= is_met
        figures = [number(figure) for figure in (seen.frames, seen.ticks, seen.megabytes)]
        verdict = "" if goal is NO_GOAL else "met" if is_met else "MISSED"
        pixels = view.picture.evaluate("canvas => `${canvas.width} by ${canvas.height}`")
        cpu = f"{1000 * seen.cpu_seconds / max(seen.frames, 1e-9):.0f}"
        row = [case, *figures, pixels, cpu, f"{delay:.0f}" if moves else "", verdict]
        print(f"| {' | '.join(row)} |", flush=True)


@contextmanager
def jupyterlab() -> Iterator[tuple[Browser, Server]]:
    if not find_chromium():
        raise SystemExit("This benchmark needs Chromium or Chrome on the PATH.")
    with (
        tempfile.TemporaryDirectory() as home,
        lab_server(Path(home)) as server,
        unwatched_chromium() as browser,
    ):
        print(f"{hardware()}. Chromium {browser.version}.\n")
        yield browser, server


def stores(notebook: Notebook, results: Results) -> None:
    for case, world, rate in (
        ("500 ants", ANTS_500, 24),
        ("5,000 ants", ANTS_5_000, 24),
        ("100,000 ants", ANTS_100_000, 24),
    ):
        view = play(notebook, world)
        results.add(case, view, Goal(rate, delay=100), SLIDER_MOVES)
        view.open("Plots")
        results.add(f"{case}, plots open", view, Goal(rate))
        inspect_an_ant(view)
        results.add(f"{case}, inspector open", view)


def crowds(notebook: Notebook, results: Results) -> None:
    for case, world, first_tick in (
        ("5,000 ants", ANTS_5_000, 0),
        ("100,000 ants", ANTS_100_000, 0),
        ("60,000 to 81,000 silverfish", BOOM, 310),  # the counting begins a little later
        ("60,000 silverfish that multiply to 300,000", FLOOD, 0),
    ):
        view = play(notebook, world, first_tick=first_tick)
        results.add(f"A lab's view, {case}", view, NO_GOAL if world is FLOOD else Goal(24, 4))


def lecture(browser: Browser, results: Results) -> None:
    with tempfile.TemporaryDirectory() as home:
        file = Path(home, "ants.py")
        file.write_text(f"import antsim\nantsim.scenario({ANTS_5_000}).show()")
        with (
            demo_server(Path(home), str(file), "--no-browser") as server,
            probed_lecture(browser, server) as view,
        ):
            results.add("The lecture page at 1920 by 1080, 5,000 ants", view, Goal(24))


def lab_views(notebook: Notebook, results: Results) -> None:
    # Few bytes prove nothing unless the frames come too. A tiny world starts at half speed.
    for name, rate in ("first-ant", 12), ("street", 24), ("standard", 24):
        view = play(notebook, f'"{name}", seed=1')
        results.add(f"`{name}` as it comes", view, Goal(rate, megabytes=4))


def five_views(notebook: Notebook, results: Results) -> None:
    views = [play(notebook, ANTS_500, cell) for cell in range(5)]
    results.add("500 ants, the newest of five views", views[-1], Goal(24))


def slow_links(browser: Browser, server: Server, results: Results) -> None:
    with behind_a_link(server) as (distant, link), probed_notebook(browser, distant) as notebook:
        view = play(notebook, '"street", seed=1')
        for link.megabits, link.round_trip in SLOW_LINKS:
            limits = f"{link.megabits / 8:g} MB/s and {1000 * link.round_trip:g} ms"
            results.add(f"`street` on a link of {limits}", view, moves=4)
        link.megabits = math.inf


@app.command()
def speed(
    seconds: Seconds = 5,
    quick: Annotated[bool, typer.Option(help="Only the crowds and the lecture page.")] = False,
) -> None:
    """Frames, ticks, bytes and the slider's delay. The CPU time is that of all processes."""
    with jupyterlab() as (browser, server):
        results = Results(seconds)
        with probed_notebook(browser, server) as notebook:
            for cases in [crowds] if quick else [crowds, lab_views, stores, five_views]:
                cases(notebook, results)
        lecture(browser, results)
        if not quick:
            slow_links(browser, server, results)
    raise typer.Exit(0 if results.all_met else 1)


@app.command()
def worlds(
    cases: Annotated[list[str], typer.Argument(help='Each like "street ants=900 size=(90,60)".')],
    seconds: Seconds = 5,
    pace: Annotated[float, typer.Option(min=0, help="Ticks a second; 0 for a world's own.")] = 30,
) -> None:
    """Frames, ticks and bytes for any scenarios. The values are Python, and the seed is 1."""
    calls = [as_arguments(case) for case in cases]
    with jupyterlab() as (browser, server), probed_notebook(browser, server) as notebook:
        results = Results(seconds)
        for case, arguments in zip(cases, calls, strict=True):
            results.add(f"`{case}`", play(notebook, arguments, pace=pace))


def as_arguments(case: str) -> str:
    name, *settings = case.split() or [""]
    try:
        scenario_class(name)
    except ValueError as error:
        raise typer.BadParameter(str(error)) from None
    if not any(setting.startswith("seed=") for setting in settings):
        settings.append("seed=1")
    return ", ".join([repr(name), *settings])


@app.command()
def memory(
    minutes: Annotated[float, typer.Option(min=0.2, help="How long to play.")] = 10,
    reruns: Annotated[int, typer.Option(min=2, help="How often to run the cell again.")] = 20,
) -> None:
    """Memory, loops and widgets, while a view plays and then while its cell is run again."""
    with jupyterlab() as (browser, server), probed_notebook(browser, server) as notebook:
        is_flat = live_view_memory.watch(notebook, server, minutes, reruns)
    raise typer.Exit(0 if is_flat else 1)


if __name__ == "__main__":
    app()
