"""A sweep of the ants workload on one core, on two, and in Mesa's batch runner on two.

    python -m benchmarks.sweep    # about three minutes; needs the `benchmark` extra

Each figure is the wall-clock time of a whole new Python process, with its imports and workers.
Compiled code is on disk already, as it is from a student's second run on.
"""

import json
import os
import subprocess
import sys
import time
from dataclasses import dataclass
from typing import Any

import typer

from benchmarks.ants.settings import SMALL

CORES = 2


def with_antsim(runs: int, workers: int | None) -> list[int]:
    from antsim.experiments import sweep
    from benchmarks.ants.with_antsim import build

    world = build(SMALL, 0, True, 1)
    table = sweep(type(world), seeds=runs, ticks=SMALL.ticks, workers=workers, size=SMALL.side)
    assert (table["ticks"] == SMALL.ticks).all()
    return [int(count) for count in table["delivered"]]


def with_mesa(runs: int, workers: int) -> list[int]:
    import mesa

    from benchmarks.sweep_mesa import CollectingColony

    rows = mesa.batch_run(
        CollectingColony,
        {},
        workers,
        max_steps=SMALL.ticks,
        rng=range(runs),
        display_progress=False,
    )
    assert all(row["agent_steps"] == SMALL.ticks * (SMALL.ants + SMALL.beetles) for row in rows)
    return [row["delivered"] for row in rows]


@dataclass(frozen=True)
class Timed:
    seconds: float
    delivered: list[int]

    @property
    def runs_a_minute(self) -> float:
        return 60 * len(self.delivered) / self.seconds

    def __str__(self) -> str:
        runs = len(self.delivered)
        mean = sum(self.delivered) / runs
        return f"{runs:,} | {self.seconds:.1f} | {self.runs_a_minute:,.1f} | {mean:.0f}"


def in_new_process(function: Any, runs: int, workers: int | None) -> Timed:
    name = function.__name__
    code = f"from benchmarks.sweep import {name}; print({name}({runs}, {workers}))"
    environment = os.environ | {"LOKY_MAX_CPU_COUNT": str(CORES)}  # for a sweep's own choice
    start = time.perf_counter()
    output = subprocess.check_output([sys.executable, "-c", code], env=environment)
    return Timed(time.perf_counter() - start, json.loads(output))


def runs_for(seconds: float, function: Any, few: int) -> int:
    """About how many runs take this long on one core."""
    function(1, 1)  # imports and compiles
    start = time.perf_counter()
    function(few, 1)
    return max(1, round(seconds * few / (time.perf_counter() - start)))


def main(seconds: float = 60) -> None:
    runs, mesa_runs = runs_for(seconds, with_antsim, 100), runs_for(seconds, with_mesa, 1)
    one = in_new_process(with_antsim, runs, 1)
    two = in_new_process(with_antsim, runs, None)
    mesa = in_new_process(with_mesa, CORES * mesa_runs, CORES)
    assert one.delivered == two.delivered
    print(f"{SMALL.ants:,} ants for {SMALL.ticks} ticks, on Python {sys.version.split()[0]}\n")
    print("| | Runs | Seconds | Runs a minute | Mean delivered |\n|---|---|---|---|---|")
    print(f"| antsim, one core | {one} |\n| antsim, two cores | {two} |")
    print(f"| Mesa's `batch_run`, two cores | {mesa} |\n")
    print(f"Two cores are {one.seconds / two.seconds:.2f} times as fast as one (target: 1.7).")
    print(
        f"antsim does {two.runs_a_minute / mesa.runs_a_minute:.1f} times Mesa's runs (target: 40)."
    )


if __name__ == "__main__":
    typer.run(main)
