"""What compiling costs: `python -m benchmarks.waits new-world`, `edits` or `labs [03 07 ...]`.

Each exits with 1 if its goal is missed.
"""

import ast
import gc
import linecache
import os
import statistics
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import psutil
import typer
from jupyter_client.manager import KernelManager

import antsim
from antsim.classroom.compiling_ahead import compile_ahead
from antsim.classroom.jupyter import OwnKernelOnly
from antsim.classroom.notebooks.reading import code_of
from antsim.cli.studying import FIRST_WORLDS
from tests.helpers import course

app = typer.Typer(help=__doc__, add_completion=False)

EDITED = """def forager(ant):
    if food := ant.nearest(antsim.Food):
        ant.face(food)
    ant.turn(ant.random(-{angle}, {angle}))
    ant.forward()
"""

# Runs in the kernel. It adds up the time for which the main thread waits for the compiler's.
STOPWATCH = """
import collections, time, traceback
from antsim.compiler.backend import background

def _timed_wait(*args, wait=background.wait, now=time.perf_counter, stack=traceback.extract_stack,
                **named):
    began, names = now(), {frame.name for frame in stack()}
    wait(*args, **named)
    reasons = {"compile_all": "asked for", "compile_if_it_pays": "a long run",
               "load_engine": "the engine"}
    _waits[next((reasons[one] for one in names & set(reasons)), "first use")] += now() - began

_waits, background.wait = collections.Counter(), _timed_wait
"""
NOTICED_SECONDS = 0.5


def processor_seconds(work: Callable[[], Any]) -> float:
    began = time.process_time()
    work()
    return time.process_time() - began


@app.command()
def new_world(name: str = "street", ticks: int = 100, runs: int = 30) -> None:
    """Time a new world's first ticks against the same ticks of one that was compiled first."""
    make = partial(antsim.scenario, name, seed=1, threads=1)
    make().compile()
    rows = []
    for _ in range(runs):
        new, ready = make(), make()
        ready.compile()
        ready._simulation.tick.invalidator.refresh()
        works = make, partial(new.run, ticks), partial(ready.run, ticks)
        rows.append([processor_seconds(work) * 1000 for work in works])
    making, first, native = map(statistics.median, zip(*rows, strict=True))
    print(f"Making {name}: {making:.1f} ms. Its first {ticks} ticks: {first:.1f} ms.")
    print(f"Native ticks alone: {native:.1f} ms. Ratio {first / native:.2f}, goal 1.5.")
    raise typer.Exit(first > 1.5 * native)


def compile_an_edit() -> None:
    """The angle is new each time, so no cache has seen the behaviour."""
    angle = time.time_ns() % 10**9 / 10**8
    source, file, names = EDITED.format(angle=angle), f"<edit {angle}>", {"antsim": antsim}
    linecache.cache[file] = len(source), None, source.splitlines(keepends=True), file
    exec(compile(source, file, "exec"), names)
    assert antsim.scenario("first-ant", ant=names["forager"]).engine.all_compiled


def megabytes_after(edits: int) -> float:
    for _ in range(edits):
        compile_an_edit()
        gc.collect()
    return float(psutil.Process().memory_info().rss / 1e6)


@app.command()
def edits(count: int = 30) -> None:
    """Measure the memory that stays for each edit of a behaviour that is compiled."""
    before = megabytes_after(5)
    each = (megabytes_after(count) - before) / count
    print(f"Each compiled edit keeps {each:.2f} MB, goal 0.5.")
    raise typer.Exit(each > 0.5)


def waits_in(cells: list[str], folder: str) -> Iterator[tuple[str, str, float]]:
    """Run the cells in a new kernel, and give the cell, the reason and the seconds of each wait."""
    manager = KernelManager(kernel_spec_manager=OwnKernelOnly(), transport="ipc", ip=f"{folder}/k")
    manager.start_kernel(cwd=folder)
    client = manager.client()
    client.start_channels()
    run = partial(client.execute_interactive, output_hook=lambda _: None, stop_on_error=False)
    try:
        client.wait_for_ready(timeout=600)
        run(STOPWATCH)
        for cell in cells:
            run(cell)
            asked = {"waits": "[dict(_waits), _waits.clear()][0]"}
            answer = run("", user_expressions=asked)["content"]["user_expressions"]["waits"]
            for reason, seconds in ast.literal_eval(answer["data"]["text/plain"]).items():
                yield cell, reason, seconds
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)


@app.command()
def labs(only: Annotated[list[str] | None, typer.Argument()] = None, warm: bool = True) -> None:
    """List the waits in the solved labs. The first round has only what `antsim lab` compiles.

    `world.engine` and `compile()` ask for their wait. The workers of a sweep are not watched.
    """
    masters = [course.master_of_lab(one) for one in only or ()]
    missed = False
    with tempfile.TemporaryDirectory() as folder:
        os.environ["ANTSIM_CACHE"] = str(Path(folder, "cache"))
        for worker in compile_ahead(*FIRST_WORLDS):
            worker.wait()
        for cache in ["Empty", "Warm"][: 1 + warm]:
            for master in masters or map(course.master_at, course.MASTERS):
                print(f"{cache} cache, {master.lab.name}", flush=True)
                for cell, reason, seconds in waits_in(code_of(master.solved), folder):
                    if seconds > NOTICED_SECONDS:
                        print(f"  {seconds:.1f} s, {reason}: {cell.splitlines()[-1][:60]}")
                        missed |= reason != "asked for"
    raise typer.Exit(missed)


if __name__ == "__main__":
    app()
