"""A comparison is only fair if Mesa and the hand-written Python really do the job."""

import math
from dataclasses import replace
from importlib.util import find_spec

import pytest

from benchmarks.ants import by_hand as ants
from benchmarks.ants.scent import Scent
from benchmarks.ants.settings import AntSettings
from benchmarks.cases import SMALL_ANTS, Case, Workload, choose_cases
from benchmarks.flocking import by_hand as flocking
from benchmarks.flocking.settings import FlockSettings
from benchmarks.implementations import Implementation, exists
from benchmarks.report import speed_table, target_table
from benchmarks.scaling import time_with_memory
from benchmarks.timing import Result, time_once

needs_mesa = pytest.mark.skipif(not find_spec("mesa"), reason="needs the benchmark extra")
PEERS = [Implementation.BY_HAND, pytest.param(Implementation.MESA, marks=needs_mesa)]
ANTS = AntSettings(ants=400, ticks=100)


@pytest.mark.parametrize(
    ("case", "peer"),
    [
        pytest.param(case, peer, id=f"{case.name}-{peer}", marks=marks)
        for case in choose_cases(list(Workload), quick=True)
        for peer, marks in [(Implementation.BY_HAND, ()), (Implementation.MESA, needs_mesa)]
        if exists(case, peer)
    ],
)
def test_a_seed_repeats_a_run(case: Case, peer: Implementation) -> None:
    first, again, other = (time_once(case, peer, seed).measures for seed in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize("peer", PEERS)
def test_ants_bring_food_home(peer: Implementation) -> None:
    result = time_once(replace(SMALL_ANTS, settings=ANTS), peer, seed=1)
    assert result.measures["delivered"] > 20
    assert result.agent_steps == ANTS.ants * ANTS.ticks


@pytest.mark.parametrize("kind", [ants.Buckets, ants.WideBuckets])
def test_buckets_find_what_a_full_search_finds(kind: type) -> None:
    colony = ants.build(ANTS, seed=1)
    things = colony.scatter(100)
    buckets = kind(things, ANTS.sight)
    for ant in colony.ants:
        assert buckets.nearest(ant.x, ant.y) is ants.closest(things, ant.x, ant.y, ANTS.sight)


def test_a_mark_spreads_and_fades_to_nothing() -> None:
    scent = Scent(ANTS)
    scent.mark(10.5, 10.5)
    scent.diffuse_and_evaporate()
    assert scent.cells[10, 9:12] == pytest.approx([0.05 * 0.95, 0.8 * 0.95, 0.05 * 0.95])
    for _ in range(100):
        scent.diffuse_and_evaporate()
    assert not scent.cells.any()


@needs_mesa
def test_a_hand_written_bird_steers_like_one_of_mesas() -> None:
    from benchmarks.flocking import with_mesa

    settings = FlockSettings(birds=200, side=20, vision=5.0)
    ours, theirs = flocking.build(settings, seed=1), with_mesa.build(settings, seed=1)
    pairs = list(zip(ours.birds, theirs.agents, strict=True))
    for bird, boid in pairs:
        boid.position = bird.x, bird.y
        boid.direction[:] = bird.vx, bird.vy
    ours.run(1)
    theirs.agents.do("step")
    for bird, boid in pairs:
        assert math.dist((bird.x, bird.y), boid.position) < 1e-9


def test_the_table_gives_ratios_to_mesa() -> None:
    row = {
        Implementation.MESA: Result(ticks=1, agent_steps=1, microseconds=9.0, measures={}),
        Implementation.BY_HAND: Result(ticks=1, agent_steps=1, microseconds=2.0, measures={}),
    }
    assert speed_table({SMALL_ANTS: row}, list(row)).endswith("| Ants 2,000 | 9 | 2 (4.5x) |")


def test_the_worst_run_decides_whether_a_target_is_met() -> None:
    ours = Result(ticks=1, agent_steps=1, microseconds=1.0, measures={})
    runs = [
        {
            SMALL_ANTS: {
                Implementation.MESA: replace(ours, microseconds=slow),
                Implementation.ALL_CORES: ours,
            }
        }
        for slow in (250, 120, 300)
    ]
    assert target_table(runs).endswith("| 250, 120, 300 | 120 | 100x: met | 200x: missed |")


def test_peak_memory_grows_with_the_world() -> None:
    small, large = (replace(SMALL_ANTS, settings=AntSettings(n, ticks=1)) for n in (400, 100_000))
    _, small_peak = time_with_memory(small, Implementation.BY_HAND, seed=0)
    _, large_peak = time_with_memory(large, Implementation.BY_HAND, seed=0)
    assert large_peak - small_peak > Scent(large.settings).cells.nbytes
