"""Buckets against brute force, and movement against walls."""

import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from antsim import Agent, World
from antsim.debugging.inspection import search_of
from antsim.engine.world import simulation_of
from tests.helpers.worlds import state_of

sides = st.integers(1, 60)
# Whole numbers put agents on edges, on bucket borders, on each other and exactly at the radius.
shares = st.integers(0, 20).map(lambda n: n / 20) | st.floats(0, 1)
radii = st.integers(0, 12) | st.floats(0, 100) | st.just(math.inf)


def make(size, wrapped, cells, step, **traits):
    one = type("One", (Agent,), {"step": step, **traits})
    other = type("Other", (Agent,), {})
    declared = {"kinds": (one, other), "wrapped": wrapped, "cells": cells}
    return type("Plane", (World,), declared)(seed=1, compiled=False, size=size), one, other


def brute_distance(world, a, b):
    dx, dy = abs(a.x - b.x), abs(a.y - b.y)
    if world.wrapped:
        dx, dy = min(dx, world.width - dx), min(dy, world.height - dy)
    return max(dx, dy) if world.cells else math.sqrt(dx * dx + dy * dy)


def add_walls(world, seed):
    world.build_wall(0, 0, np.random.default_rng(seed).random((world.height, world.width)) < 0.25)


@settings(max_examples=300)
@given(
    size=st.tuples(sides, sides),
    wrapped=st.booleans(),
    cells=st.booleans(),
    walled=st.booleans(),
    spots=st.lists(st.tuples(shares, shares, st.booleans()), min_size=1, max_size=40),
    usual_sight=st.integers(0, 9),
    sight=radii.filter(math.isfinite),
    within=radii,
)
def test_searches_agree_with_brute_force(
    size, wrapped, cells, walled, spots, usual_sight, sight, within
):
    found = {}

    def look(agent):
        for kind in one, other:
            everyone = agent.nearest(kind, within, where=lambda _: True)
            found[agent, kind] = agent.nearby(kind, within), agent.nearest(kind, within), everyone

    # The buckets are cut for the usual sight, but this one may be far larger.
    world, one, other = make(size, wrapped, cells, look, sight=usual_sight)
    if walled:
        add_walls(world, len(spots))
    for x, y, looks in spots:
        world.add(one if looks else other, x=x * size[0], y=y * size[1], sight=sight)
    world.step()
    assert len(found) == 2 * world.count(one)
    for (agent, kind), (nearby, nearest, filtered) in found.items():
        distances = {b: brute_distance(world, agent, b) for b in world.agents(kind) if b != agent}
        expected = [b for b, distance in distances.items() if distance <= min(sight, within)]
        assert sorted(b.id for b in nearby) == [b.id for b in expected]
        assert nearest == filtered == min(expected, key=distances.get, default=None)


@settings(max_examples=60)
@given(
    size=st.tuples(st.integers(2, 12), st.integers(2, 12)),
    wrapped=st.booleans(),
    capacity=st.sampled_from([None, 1]),
    order=st.sampled_from(["together", "random"]),
    within=st.sampled_from([0, 1, 1.5, 2, 4]),
    deaths=st.sampled_from([0, 0.2]),
    seed=st.integers(0, 99),
)
def test_searches_of_single_cells_agree_with_brute_force(
    size, wrapped, capacity, order, within, deaths, seed
):
    def look(agent):
        for diagonal in True, False:
            expected = []
            for other in world.agents(One):
                dx, dy = map(abs, agent.offset(other))
                if other != agent and (max(dx, dy) if diagonal else dx + dy) <= within:
                    expected.append(other.id)
            assert sorted(one.id for one in agent.nearby(One, within, diagonal)) == expected

    class One(Agent):
        sight = 1
        step = look

        def update(self):
            self.move_to(self.free_cell() or self)
            look(self)
            if self.random() < deaths:
                self.die()

    declared = {"kinds": (One,), "wrapped": wrapped, "cells": True, "order": order}
    world = type("Grid", (World,), declared | {"capacity": capacity})(seed, False, size=size)
    world.add(One, min(15, size[0] * size[1] // 2), sight=4)
    world.run(2)


def test_the_worlds_stream_goes_on_alike_whether_or_not_anyone_has_walked():
    def stream_after(step):
        one = type("One", (Agent,), {"step": step})
        declared = {"kinds": (one,), "cells": True, "capacity": 1}
        world = type("Grid", (World,), declared)(1, False, size=9)
        world.add(one, 20)
        world.run(3)
        return simulation_of(world).numbers._stream

    assert stream_after(lambda agent: agent.turn(1)) == stream_after(lambda agent: agent.forward())


@given(
    size=st.tuples(sides, sides),
    wrapped=st.booleans(),
    cells=st.booleans(),
    speed=st.sampled_from([0.3, 1, 2.5]),
    seed=st.integers(0, 99),
)
def test_walkers_keep_to_the_plane_their_speed_and_out_of_walls(size, wrapped, cells, speed, seed):
    def walk(agent):
        start = agent.place
        agent.turn(agent.random(-90, 90))
        was_blocked = agent.blocked()
        agent.forward(100)
        agent.forward(-100)
        walked = brute_distance(world, start, agent)
        assert walked <= speed + 1e-9
        if not (was_blocked or wrapped or cells):
            assert math.isclose(walked, speed)

    world, one, _ = make(size, wrapped, cells, walk, speed=speed)
    add_walls(world, seed)
    world.add(one, 20)
    for _ in range(10):
        world.step()
        xs, ys = world.column(one, "x"), world.column(one, "y")
        assert (xs >= 0).all() and (xs < size[0]).all() and (ys >= 0).all() and (ys < size[1]).all()
        assert world.walls.all() or not world.walls[ys.astype(int), xs.astype(int)].any()
        assert not cells or not (xs % 1).any()


@given(speed=st.floats(0.1, 30), cells=st.booleans())
def test_nobody_gets_through_a_thin_diagonal_wall(speed, cells):
    def charge(agent):
        agent.heading = agent.random(-135, 45)
        agent.forward()

    world, one, _ = make(20, False, cells, charge, speed=speed)
    world.build_wall(0, 0, np.eye(20))
    world.add(one, 30, x=5.5, y=8.5)
    world.run(15)
    assert (world.column(one, "y") // 1 > world.column(one, "x") // 1).all()


@given(
    angles=st.lists(st.floats(-1e7, 1e7) | st.integers(-720, 720), max_size=8), faces=st.booleans()
)
def test_turns_add_up_as_on_a_compass(angles, faces):
    def turn(agent):
        if faces:
            agent.face((agent.x + 1, agent.y))
        for angle in angles:
            agent.turn(angle)

    world, one, _ = make(10, False, False, turn)
    world.add(one, x=5, y=5, heading=0)
    world.step()
    (agent,) = world.agents(one)
    total = math.radians(sum(angle % 360 for angle in angles))
    assert 0 <= agent.heading < 360
    assert agent.heading == world.table(one).heading[0]
    for angle in total, math.radians(agent.heading):
        assert (
            math.dist((math.cos(angle), math.sin(angle)), (agent.heading_x, agent.heading_y)) < 1e-9
        )


def test_a_square_closes_exactly():
    def side(agent):
        agent.forward()
        agent.turn(45)
        agent.turn(45)

    world, one, _ = make(10, False, False, side)
    world.add(one, x=0, y=0, heading=0)
    world.run(2)
    assert world.agents(one)[0].place == (1, 1)  # left is towards larger y
    world.run(402)
    assert world.table(one).loc[0, ["x", "y", "heading"]].tolist() == [0, 0, 0]


@settings(max_examples=25)
@given(
    wrapped=st.booleans(),
    cells=st.booleans(),
    corner=st.sampled_from([-2, 0, 11]),
    steps=st.sampled_from([1, 3, 40, 10**6]),  # few make agents share places and distances
    within=radii,
    diagonal=st.booleans(),
)
def test_the_nearest_in_a_crowd_is_that_of_brute_force(
    wrapped, cells, corner, steps, within, diagonal
):
    found = {}

    def look(agent):
        if agent.id % 25 == 0:
            for kind in one, other:
                expected = agent.nearest(kind, within, lambda _: True, diagonal)
                found[agent, kind] = agent.nearest(kind, within, diagonal=diagonal) == expected

    world, one, other = make(60, wrapped, cells, look, sight=9)
    for seed, kind in enumerate((one, other)):
        xs, ys = corner + 3 * np.random.default_rng(seed).integers(0, steps, (2, 600)) / steps
        world.add(kind, 600, x=xs, y=ys)
    world.step()
    assert len(found) == 48 and all(found.values())


@pytest.mark.parametrize("heading", range(0, 360, 45))
def test_the_nearest_to_a_crowd_may_stand_alone_in_the_next_bucket(heading):
    found = set()

    def step(agent):
        found.add(agent.nearest(other).id)

    world, one, other = make(60, False, False, step, sight=9)
    x, y = 30 + 0.1 * math.cos(math.radians(heading)), 30 + 0.1 * math.sin(math.radians(heading))
    loner = world.add(other, x=60 - x, y=60 - y)
    world.add(other, 300, x=30 + 9 * (x - 30), y=30 + 9 * (y - 30))
    world.add(one, 300, x=x, y=y)
    world.step()
    assert found == {loner.id}


class Jostler(Agent):
    """It moves, breeds and kills in a crowd, and checks `nearest` before and after."""

    sight = 9
    steps: int = 1
    within: float = 9
    wrong: int = 0

    def step(self):
        self.check()
        dice = self.random()
        if dice < 0.5:
            x, y = [int(self.random(0, self.steps)) * 3 / self.steps for _ in "xy"]
            self.move_to((x - 1, y))
        elif dice < 0.6:
            self.clone()
        elif dice < 0.7 and (other := self.nearest(Jostler)):
            other.die()
        self.check()
        if dice > 0.45 and self.id % 40 == 0:
            print(end="")  # a compiled turn is undone here

    def check(self):
        diagonal = self.id % 3 > 0
        found = self.nearest(Jostler, self.within, diagonal=diagonal)
        if self.id % 10 == 0:
            self.wrong += found != self.nearest(Jostler, self.within, lambda _: True, diagonal)


def jostlers(compiled, wrapped, cells, order, steps, within):
    declared = {"kinds": (Jostler,), "wrapped": wrapped, "cells": cells, "order": order}
    world = type("Square", (World,), declared)(1, compiled, size=300)
    world.add(Jostler, 400, x=0, y=0, steps=steps, within=within)
    assert world.engine.all_compiled == compiled
    world.run(2)
    return world


@settings(max_examples=12)
@given(
    wrapped=st.booleans(),
    cells=st.booleans(),
    order=st.sampled_from(["random", "by id"]),
    steps=st.sampled_from([1, 3, 40, 10**6]),
    within=st.sampled_from([0, 0.1, 1, 9]),
)
def test_the_nearest_in_a_crowd_follows_moves_births_and_deaths(
    wrapped, cells, order, steps, within
):
    plain, fast = (jostlers(way, wrapped, cells, order, steps, within) for way in (False, True))
    assert not plain.column(Jostler, "wrong").any()
    assert state_of(plain) == state_of(fast)


def test_a_rule_in_a_crowd_stops_testing_everyone():
    tested = []

    def update(self):
        tested.append(simulation_of(self).state.stores[0].agent_array.crowd_tests)

    one = type("One", (Agent,), {"update": lambda agent: agent.nearest(one)})
    world = type("Square", (World,), {"kinds": (one,), "update": update})(1, False)
    world.add(one, 2000, x=5, y=5)
    world.step()
    assert 2000 < tested[0] < 2000**2 / 20


def test_a_far_sighted_kind_does_not_put_everyone_into_one_bucket():
    world, one, _ = make(200, False, False, lambda agent: None, sight=400)
    world.add(one, 5000)
    search = search_of(world, one, None)
    assert search.columns * search.rows > 5000 / 32
