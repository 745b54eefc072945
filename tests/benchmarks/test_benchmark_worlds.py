"""The benchmark's three workloads are written from public names, and all of them compile."""

from dataclasses import replace

import pytest

from benchmarks.ants import settings as ants
from benchmarks.ants import with_antsim as ant_world
from benchmarks.flocking import settings as flocking
from benchmarks.flocking import with_antsim as flock
from benchmarks.wolf_sheep import settings as wolf_sheep
from benchmarks.wolf_sheep import with_antsim as pasture
from tests.helpers.worlds import state_of


@pytest.mark.parametrize(
    ("module", "settings"),
    [
        (ant_world, replace(ants.SMALL, ants=300)),
        (flock, flocking.SMALL),
        (pasture, wolf_sheep.SMALL),
    ],
    ids=["ants", "flocking", "wolf-sheep"],
)
def test_a_workload_compiles_and_keeps_its_bits(module, settings):
    plain, fast = module.build(settings, 1, False, 1), module.build(settings, 1, True, 2)
    assert fast.engine.all_compiled
    start = plain.latest
    plain.run(100)
    fast.run(100)
    assert state_of(fast) == state_of(plain)
    assert all(plain.latest[name] != start[name] for name in start)
