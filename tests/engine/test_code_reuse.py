"""When a world gets compiled code: from another world if it fits, and else when it pays."""

import gc
import threading
import weakref

import pytest

from antsim import Agent, Field, World, parameter
from antsim.compiler.backend import background
from antsim.engine.runtime import warm_up
from antsim.engine.runtime.code_reuse import history_of
from antsim.engine.space.plane import separation_from
from antsim.engine.world import simulation_of


class Bug(Agent):
    sight = 20


class Slow(Bug):
    pace = 0.25

    def step(self):
        self.forward(self.pace)


class Quick(Slow):
    pace = 0.5


class Still(Bug):
    pace = 0.0

    def step(self):
        pass


class Follower(Bug):
    pace = 0.25

    def step(self):
        if leader := self.nearest(Slow):
            self.face(leader)
        self.forward(self.world.stride + self.sense("a"))


class Mimic(Bug):
    pace = 0.25

    def step(self):
        if other := self.nearest(Bug):
            self.forward(other.pace)


class Jar(World):
    kinds, size = (Bug,), 20
    bugs = parameter(())
    scents = parameter("ab")
    stride: float = parameter(0.25)

    def behaviours(self):
        return {Bug: list(self.bugs)}

    def fields(self):
        return {name: Field() for name in self.scents}

    def setup(self):
        self.fill("a", 0.5)
        self.add(Bug, 6)


class Wider(World):
    kinds, size = (Bug,), 20
    first: float = parameter(0.125)
    bugs, scents = parameter(()), parameter("ab")
    stride: float = parameter(0.25)
    behaviours, fields, setup = Jar.behaviours, Jar.fields, Jar.setup


@pytest.mark.parametrize(
    ("before", "world", "changes", "reused"),
    [
        ((Slow, Follower), Jar, {"stride": 0.125}, {Slow, Follower}),
        ((Slow, Follower), Jar, {"bugs": (Follower, Slow)}, {Slow}),
        ((Slow, Follower), Jar, {"bugs": (Slow, Follower, Still)}, {Slow, Follower}),
        ((Slow, Still), Jar, {"bugs": (Quick, Still)}, {Still}),
        ((Slow, Mimic), Jar, {"bugs": (Mimic, Slow)}, {Slow, Mimic}),
        ((Slow, Mimic), Jar, {"bugs": (Still, Mimic)}, set()),
        ((Slow, Follower), Jar, {"scents": "ba"}, set()),
        ((Slow, Follower), Wider, {}, set()),
    ],
)
def test_code_is_reused_exactly_where_it_still_fits(before, world, changes, reused):
    history_of.cache_clear()
    old = Jar(0, threads=1, bugs=before)
    old.compile()
    assert all(job.native for job in simulation_of(old).tick.jobs)
    new, plain = (world(1, way, 1, **{"bugs": before} | changes) for way in (True, False))
    new.step()
    plain.step()
    assert {job.variant.cls for job in simulation_of(new).tick.jobs if job.native} == reused
    assert not any(job.native for job in simulation_of(plain).tick.jobs)
    new.run(5)
    plain.run(5)
    assert new.table(Bug).equals(plain.table(Bug))


def compiled_jar(*bugs):
    world = Jar(0, threads=1, bugs=bugs)
    world.compile()
    return world


def is_native(world):
    return all(job.native for job in simulation_of(world).tick.jobs)


def runs_as_plain_python_does(bug, prepare=lambda world: None):
    worlds = [Jar(1, way, 1, bugs=(bug,)) for way in (True, False)]
    for world in worlds:
        world.step()
        prepare(world)
        world.run(3)
    return worlds[0].table(bug).equals(worlds[1].table(bug))


def test_saved_code_does_not_keep_its_world_alive():
    history_of.cache_clear()
    state = weakref.ref(simulation_of(compiled_jar(Slow, Follower)).state)
    gc.collect()
    assert state() is None
    new = Jar(1, threads=1, bugs=(Slow, Follower))
    new.step()
    assert is_native(new)


def test_a_constant_that_changes_before_or_after_the_new_world_is_made(monkeypatch):
    compiled_jar(Slow)

    def hurry(world):
        assert is_native(world) == simulation_of(world).given["compiled"]
        type(world.agents(Slow)[0]).pace = 0.5
        simulation_of(world).tick.deciding[0].variant.deciding.pace = 0.5  # `type(self)` in a turn

    assert runs_as_plain_python_does(Slow, hurry)
    monkeypatch.setattr(Slow, "pace", 0.5)
    assert runs_as_plain_python_does(Slow)


def test_a_keyword_default_that_changes_between_two_worlds():
    def stroll(bug, *, pace=0.25):
        bug.forward(pace)

    class Stroller(Bug):
        def step(self):
            stroll(self)

    compiled_jar(Stroller)
    stroll.__kwdefaults__ = {"pace": 0.5}  # as reloading its module does
    assert runs_as_plain_python_does(Stroller)


def test_a_class_that_gets_another_attribute_between_two_worlds():
    class Counting(Bug):
        steps: int = 0

        def step(self):
            self.steps += 1

    compiled_jar(Counting)
    Counting.__annotations__["steps"] = float
    assert runs_as_plain_python_does(Counting)


def unknown_walker():
    """A behaviour that this process has no code for."""
    pace = next(PACES)
    return lambda bug: bug.forward(pace)


PACES = iter([0.03125, 0.0625, 0.09375])


def test_a_short_run_goes_on_while_the_compiler_is_busy():
    world, done = Jar(1, threads=1, bugs=(unknown_walker(),)), threading.Event()
    world.add(Bug, 2000)
    busy = background.submit(done.wait, 60)
    try:
        world.run(50)
        assert not busy.done()
    finally:
        done.set()
    [job] = simulation_of(world).tick.jobs
    background.wait_for(job.future)
    world.step()
    assert job.native


def test_the_engines_own_code_never_waits_behind_a_job(monkeypatch):
    submitted, submit = [], background.submit
    monkeypatch.setattr(separation_from.__self__, "future", None)
    monkeypatch.setattr(
        background, "submit", lambda work, *more: submitted.append(work) or submit(work, *more)
    )
    [job] = simulation_of(Jar(1, threads=1, bugs=(unknown_walker(),))).tick.jobs
    job.start_compiling()
    *engines, jobs = (work.__name__ for work in submitted)
    assert jobs == "build_loop" and "build_extension_function" in engines


def test_a_run_waits_if_that_is_sooner(monkeypatch):
    monkeypatch.setattr(warm_up, "COMPILING_SECONDS", 1e-9)
    world = Jar(1, threads=1, bugs=(unknown_walker(),))
    world.step()
    assert is_native(world)
