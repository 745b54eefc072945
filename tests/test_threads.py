import multiprocessing
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

import antsim
from antsim.engine.threads import Sharer
from tests.worlds import state_of


@given(count=st.integers(0, 500), parts=st.integers(1, 5), share=st.floats(1, 4))
def test_every_row_is_done_exactly_once_however_the_work_is_cut(count, parts, share):
    done = []
    sharer = Sharer(threads=5, always=False)
    sharer.parts, sharer.share = parts, share
    sharer.run(lambda part: done.extend(range(part.start, part.stop)), count, may_share=True)
    assert sorted(done) == list(range(count))


@pytest.mark.parametrize(("name", "ticks"), [("standard", 5000), ("large-map", 300)])
def test_long_runs_are_the_same_on_any_number_of_threads(name, ticks):
    worlds = [antsim.scenario(name, seed=1, threads=threads) for threads in (1, 4, None)]
    for world in worlds:
        world.run(ticks)
    assert state_of(worlds[0]) == state_of(worlds[1]) == state_of(worlds[2])


def spiral(ant):
    ant.turn(100 / (ant.age + 7))
    ant.forward()


def last_x(ant):
    world = antsim.scenario("street", seed=1, threads=2, ants=1000, **ant)
    world.run(20)
    return world.column(antsim.Ant, "x")[-1]


@pytest.mark.skipif(sys.platform != "linux", reason="forking is the custom only on Linux")
@pytest.mark.filterwarnings("ignore:.*multi-threaded.*:DeprecationWarning")
def test_a_forked_process_can_compile_and_use_threads():
    last_x({})
    with multiprocessing.get_context("fork").Pool(1) as pool:
        forked = pool.apply_async(last_x, [{"ant": spiral}]).get(timeout=120)
    assert forked == last_x({"ant": spiral})
