import ctypes
import gc
import multiprocessing
import sys
import time
import weakref

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import antsim
from antsim.engine.scheduling.threads import ThreadPool, ThreadTuner
from antsim.engine.world import simulation_of
from tests.helpers.worlds import state_of


@settings(max_examples=15, deadline=None)
@given(ants=st.integers(0, 3000), threads=st.integers(2, 5))
def test_every_agent_has_one_turn_however_the_work_is_cut(ants, threads):
    worlds = [antsim.scenario("street", seed=1, ants=ants, threads=n) for n in (1, threads)]
    for world in worlds:
        world.compile()
        world.run(10)
    assert state_of(worlds[0]) == state_of(worlds[1])


class Unlucky(antsim.Ant):
    turns: int = 0

    def step(self):
        if self.random() < 0.02:
            self.turn(2**-self.id)  # a negative exponent makes native code bail
        for _ in range(40_000 if self.id % 7 == 0 else 1):  # and this uses up its fuel
            self.turns += 1
        self.forward()


def test_threads_go_on_after_bails_and_refuelling():
    worlds = [antsim.scenario("street", ant=Unlucky, seed=1, ants=3000, threads=n) for n in (1, 3)]
    for world in worlds:
        world.compile()
        world.run(5)
        assert "calls were repeated" in str(world.engine)
    assert state_of(worlds[0]) == state_of(worlds[1])
    assert set(worlds[1].table(Unlucky).turns) == {5, 200_000}


def on_a_helper(world, kind):
    """Whether some agent took its last turn on another thread. A busy machine may prevent that."""
    store = simulation_of(world).state.kinds[kind].store
    contexts = store.snapshot[: store.agent_array.count, :8].view("u8")
    return (contexts != ctypes.addressof(simulation_of(world).state.context)).any()


def test_a_rule_in_plain_python_finds_the_neighbours_of_an_agent_that_a_helper_moved():
    strangers = []

    class Walker(antsim.Agent):
        def step(self):
            for _ in range(200):
                self.turn(self.random(-1, 1))

        def update(self):
            strangers.extend(one for one in self.nearby(Walker) if self.distance(one) > self.sight)

    world = type("Park", (antsim.World,), {"kinds": (Walker,)})(1, threads=2, size=200)
    world.add(Walker, 600)
    world.compile()
    while world.tick < 300 and not on_a_helper(world, Walker):
        world.step()
    assert strangers == []


def test_a_bail_in_a_behaviour_undoes_no_rule():
    class Counted(antsim.Agent):
        def step(self):
            self.turn(2**-self.id)

        def update(self):
            self.world.total += 1

    class Count(antsim.World):
        kinds = (Counted,)
        total: int = 0

    world = Count(1, threads=2)
    world.add(Counted, 10)
    world.compile()
    world.step()
    simulation_of(world).tick.deciding[0].after_bail(
        0
    )  # as when a helper has taken all turns so far
    assert world.total == 10


def test_helpers_sleep_between_runs_and_hold_no_world():
    world = antsim.scenario("street", seed=1, ants=3000, threads=3)
    world.compile()
    world.run(5)
    pool = weakref.ref(simulation_of(world).state.pool)
    del world
    deadline = time.monotonic() + 30
    while pool() and time.monotonic() < deadline:
        gc.collect()
    assert pool() is None


@pytest.mark.parametrize(("shared", "alone", "threads"), [(1e-4, 2e-4, 2), (2e-4, 1e-4, 1)])
def test_the_referee_keeps_to_the_faster_way(shared, alone, threads):
    pool, used = ThreadPool(2), []
    tuner = ThreadTuner(pool)
    for _ in range(3000):
        used.append(pool.work_queue.threads)
        tuner.note(shared if pool.work_queue.threads > 1 else alone)
    assert used.count(threads) > 0.85 * len(used)


@pytest.mark.parametrize(("name", "ticks"), [("standard", 5000), ("large-map", 300)])
def test_long_runs_are_the_same_on_any_number_of_threads(name, ticks):
    worlds = [antsim.scenario(name, seed=1, threads=threads) for threads in (1, 4, None)]
    for world in worlds:
        world.compile()
        world.run(ticks)
    assert state_of(worlds[0]) == state_of(worlds[1]) == state_of(worlds[2])


def spiral(ant):
    ant.turn(100 / (ant.age + 7))
    ant.forward()


def last_x(ant):
    world = antsim.scenario("street", seed=1, threads=2, ants=1000, **ant)
    world.compile()
    world.run(20)
    return world.column(antsim.Ant, "x")[-1]


@pytest.mark.skipif(sys.platform != "linux", reason="forking is the custom only on Linux")
@pytest.mark.filterwarnings("ignore:.*multi-threaded.*:DeprecationWarning")
def test_a_forked_process_can_compile_and_use_threads():
    last_x({})
    with multiprocessing.get_context("fork").Pool(1) as pool:
        forked = pool.apply_async(last_x, [{"ant": spiral}]).get(timeout=120)
    assert forked == last_x({"ant": spiral})
