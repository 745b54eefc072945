"""The `random` modules repeat with the world's seed, wherever a user's code gets to run."""

import functools
import random

import numpy as np
import pytest

import antsim
from antsim import Agent, Ant, Field, World
from antsim.compiler.library.twister import Twister
from antsim.engine.lowlevel.randomness import LOAN, continuing, seeded_modules
from antsim.engine.world import scenario_class, simulation_of
from antsim.models.ants import behaviours
from antsim.models.ants import world as ant_world

Street = scenario_class("street")
DRAWS = []


def draw(*_):
    DRAWS.append((random.random(), np.random.random()))
    return 0


def street(world=Street, **given):
    return lambda seed: world(seed, compiled=False, ants=2, **given)


def with_hook(name, result=None, **members):
    hook = {name: lambda self: draw() or result}
    return type("Sample", (World,), {"size": 10, "kinds": (Agent,)} | hook | members)


class Drawer:
    __call__ = draw


class Turner(Ant):
    step = behaviours.worker

    def turn(self, degrees):
        draw()


class Pretender(Street):
    __module__ = Street.__module__
    _chance = draw


def disguised(thing):
    return functools.update_wrapper(thing, behaviours.worker)


WORLDS = {
    "wrapper": street(ant=disguised(lambda ant: draw())),
    "partial": street(ant=disguised(functools.partial(draw, 1))),
    "object": street(ant=disguised(Drawer())),
    "method": street(ant=Turner),
    "subclass": street(Pretender),
    "measures": with_hook("measures", {}),
    "helper": with_hook("mean", 1, measures=lambda self: {"x": self.mean()}),
    "fields": with_hook("fields", {"heat": Field()}),
    "behaviours": with_hook("behaviours", {}),
}


def assert_repeats(make):
    def draws(seed):
        DRAWS.clear()
        make(seed).run(3)
        return list(DRAWS)

    before = random.getstate()
    assert draws(1) == draws(1) != draws(2)
    assert random.getstate() == before


@pytest.mark.parametrize("name", WORLDS)
def test_random_repeats_however_the_code_is_reached(name):
    assert_repeats(WORLDS[name])


@pytest.mark.parametrize(
    ("owner", "name"),
    [(behaviours, "avoid_walls"), (ant_world.AntWorld, "_chance"), (Ant, "update")],
)
def test_random_repeats_in_a_function_that_was_put_into_a_built_in_model(owner, name, monkeypatch):
    monkeypatch.setattr(owner, name, functools.wraps(getattr(owner, name))(lambda *_: draw()))
    assert_repeats(street())


def test_a_run_inside_a_hook_and_a_failed_run_hand_the_modules_back():
    def draws_round(call):
        random.seed(1), np.random.seed(1)
        np.random.normal()  # NumPy keeps a second one in reserve
        call()
        return random.random(), np.random.normal(), np.random.normal()

    def update(world):
        assert draws_round(lambda: street(ant=Turner)(1).run(2)) == draws_round(int)
        return 1 / (2 - world.tick)

    def fail():
        with pytest.raises(ZeroDivisionError):
            with_hook("setup", update=update)(1, False).run(100)

    assert draws_round(fail) == draws_round(int)


def test_a_seeding_inside_a_repeated_call_leaves_its_stream_alone():
    twister, before = Twister(), random.getstate()
    twister.take_over(random.Random(5))
    with LOAN.for_a_run(), continuing(twister, 0):
        with seeded_modules(1, 2, 3):
            draw()
        assert random.random() == random.Random(5).random()
    assert random.getstate() == before


def test_worlds_that_cannot_use_random_do_not_pay_for_seeding():
    def measures(self):
        return {"agents": self.count(Agent), "x": float(self.column(Agent, "x").sum())}

    assert not simulation_of(with_hook("setup", measures=measures)()).seeds_measures
    assert not simulation_of(antsim.scenario("first-ant")).is_users


LIMIT = 0


def test_measures_that_change_a_global_reach_compiled_code(monkeypatch):
    monkeypatch.setitem(globals(), "LIMIT", 0)

    class Reader(Agent):
        limit: int = 0

        def step(self):
            self.limit = LIMIT

    def measures(self):
        global LIMIT
        LIMIT = self.tick
        return {}

    world = type("Sample", (World,), {"kinds": (Reader,), "measures": measures})(1)
    world.add(Reader)
    assert world.engine.all_compiled
    world.run(4)
    assert world.column(Reader, "limit").tolist() == [3]
