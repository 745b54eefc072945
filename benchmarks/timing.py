"""Time the ticks of a world, leaving out its set-up and compilation."""

import gc
import statistics
import time
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from tqdm import tqdm

from antsim import World
from antsim.engine.world import simulation_of
from antsim.support.progress import SILENT
from benchmarks.ants.settings import AntSettings
from benchmarks.cases import Case
from benchmarks.implementations import Implementation, build

SHORT_RUNS = 5  # a compiled run takes milliseconds, so any hiccup would spoil a single one


@dataclass(frozen=True)
class Result:
    ticks: int
    agent_steps: float
    microseconds: float  # per agent-step
    measures: dict[str, float]


Results = dict[Case, dict[Implementation, Result]]


def ticks_to_run(case: Case, implementation: Implementation) -> int:
    if case.uncompiled_ticks and not implementation.compiled:
        return case.uncompiled_ticks
    return case.settings.ticks


def turns_of(world: Any) -> int:
    return simulation_of(world).tick.turns if isinstance(world, World) else world.agent_steps


def time_once(case: Case, implementation: Implementation, seed: int) -> Result:
    world = build(case, implementation, seed)
    ticks = ticks_to_run(case, implementation)
    gc.collect()  # so that this run does not pay for the last one's rubbish
    start = time.perf_counter()
    world.run(ticks)
    seconds = time.perf_counter() - start
    # The beetles and the field are counted as part of what an ant costs.
    settings = case.settings
    steps = settings.ants * ticks if isinstance(settings, AntSettings) else turns_of(world)
    return Result(ticks, steps, 1e6 * seconds / steps, dict(world.latest))


def median(runs: list[Result]) -> Result:
    return Result(
        ticks=runs[0].ticks,
        agent_steps=statistics.median(run.agent_steps for run in runs),
        microseconds=statistics.median(run.microseconds for run in runs),
        measures={
            name: statistics.median(run.measures[name] for run in runs) for name in runs[0].measures
        },
    )


def time_all(plan: Mapping[Case, Sequence[Implementation]], repeats: int) -> Results:
    """Let the implementations take turns, because a machine's speed drifts."""
    SILENT.set(True)  # one bar for all runs
    runs: dict[tuple[Case, Implementation], list[Result]] = defaultdict(list)
    turns = [(case, seed, each) for case in plan for seed in range(repeats) for each in plan[case]]
    with tqdm(turns, unit="run", leave=False, disable=None) as progress:
        for case, seed, implementation in progress:
            progress.set_description(f"{case.name}, {implementation}")
            for _ in range(SHORT_RUNS if implementation.compiled else 1):
                runs[case, implementation].append(time_once(case, implementation, seed))
    return {case: {each: median(runs[case, each]) for each in plan[case]} for case in plan}
