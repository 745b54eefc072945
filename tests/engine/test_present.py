"""What rules and users read, what stays a link, and which requests and limits count."""

import copy

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import antsim
from antsim import Agent, Ant, Field, Food, Ruled, request, tool
from antsim.engine.controls import controls_of
from antsim.engine.world import simulation_of
from tests.helpers.worlds import Dot, Post, state_of, world_of


class Breeder(Agent):
    mark: int = 0

    def step(self):
        self.turn(self.random(-90, 90))
        self.forward()
        self.mark += 1

    def update(self):
        if self.random() < 0.2:
            self.clone()
        if self.random() < 0.2:
            self.die()


@settings(max_examples=15)
@given(st.integers(0, 10**6), st.sampled_from([0, 600, 2**20, 2**33]))
def test_all_that_a_user_reads_is_in_the_order_of_ids(seed, first_id):
    def check(world):
        ids = [agent.id for agent in world.agents(Breeder)]
        assert ids == sorted(ids) == world.column(Breeder, "id").tolist()
        assert (world.count(Breeder), world.table(Breeder).id.tolist()) == (len(ids), ids)
        world.assign(Breeder, "mark", ids)
        assert [agent.mark for agent in world.agents(Breeder)] == ids
        xs = world.column(Breeder, "x")
        assert xs.tolist() == [agent.x for agent in world.agents(Breeder)]
        close = np.hypot(*(v[:, None] - v for v in (xs, world.column(Breeder, "y")))) <= 3
        links = world.network(Breeder, 3).links
        assert sorted(links.tolist()) == np.argwhere(np.triu(close, 1)).tolist()

    def update(self):
        assert all(one.mark == one.id + 1 for one in self.agents(Breeder) if one.age)
        self.add(Breeder)
        self.add(Breeder).die()
        check(self)

    world = world_of(Breeder, seed=seed, update=update)
    simulation_of(world).tick.numbers._next_id = first_id
    world.add(Breeder, 30)
    for _ in range(4):
        check(world)
        world.step()


def test_what_was_read_never_changes():
    world = world_of(Breeder, fields=lambda self: {"moss": Field(growth=1)})
    world.add(Breeder, 20)
    world.build_wall(0, 0, [[1]])
    kept = [world.column(Breeder, "x"), world.field("moss"), world.walls]
    copies = copy.deepcopy(kept)
    world.build_wall(3, 3, [[1]])
    world.run(3)
    assert all(map(np.array_equal, kept, copies))
    with pytest.raises(ValueError, match="read-only"):
        world.field("moss")[0, 0, 0] = 5


class Node(Agent):
    level: int = 0
    friends: list = []  # noqa: RUF012

    def step(self):
        self.level = max([self.level, *(friend.level for friend in self.friends if friend.alive)])


def test_an_agent_that_setup_stores_is_a_link():
    def setup(self):
        self.first, middle, self.last = (self.add(Node) for _ in range(3))
        self.first.level = 7
        middle.friends, self.last.friends = [self.first], [middle]

    def update(self):
        self.first.level += 1

    world = world_of(Node, setup=setup, update=update)
    world.run(2)
    assert [world.first.level, world.last.friends[0].level, world.last.level] == [9, 8, 7]
    assert world.first == world.agents(Node)[0]
    with pytest.raises(AttributeError, match="cannot change another agent"):
        world.first.level = 0


def test_the_offset_to_a_link_leads_to_where_its_agent_is_now():
    class Runner(Agent):
        def step(self):
            self.forward()

    class Track(antsim.World):
        kinds = (Runner,)

        def setup(self):
            self.first = self.add(Runner, x=10, y=10, heading=0)
            self.add(Runner, x=10, y=10, heading=90)

    world = Track(seed=1)
    world.run(3)
    assert world.agents(Runner)[1].offset(world.first) == (3, -3)


def test_a_link_knows_of_a_death_at_once_and_refuses_a_later_write():
    seen = []

    def setup(self):
        self.pet = self.add(Dot)

    def update(self):
        seen.append(self.pet.alive)
        self.pet.whole = 3
        self.agents(Dot)[0].die()
        seen.append(self.pet.alive)

    world = world_of(Dot, setup=setup, update=update)
    world.step()
    with pytest.raises(AttributeError, match="has died"):
        world.step()
    assert seen == [True, False, False]


def test_in_a_cell_agents_stay_snapshots():
    world = world_of(Breeder)
    added, [listed] = world.add(Breeder), world.agents(Breeder)
    world.step()
    assert (added.mark, listed.mark) == (0, 0)
    with pytest.raises(AttributeError):
        added.mark = 1


def test_a_tool_is_a_rule_and_one_that_fails_changes_no_agent():
    @tool
    def poke(self, x, y):
        self.add(Dot)
        for dot in self.agents(Dot):
            dot.number += 1 / x

    world = world_of(Dot, poke=poke)
    [control] = controls_of(type(world))
    simulation_of(world).use(control, [(2, 0)])
    with pytest.raises(ZeroDivisionError):
        simulation_of(world).use(control, [(1, 0), (0, 0)])
    assert world.table(Dot).number.tolist() == [0.5]


def test_a_behaviours_init_finds_what_setup_has_added():
    class Scout(Ant):
        def __init__(self):
            self.nest, self.company = self.home.place, len(self.nearby(Ant))

        def step(self):
            pass

    world = antsim.scenario("street", ant=Scout, ants=3, seed=1, compiled=False)
    [hill] = world.agents(antsim.Hill)
    assert {(ant.nest, ant.company) for ant in world.agents(Ant)} == {(hill.place, 2)}
    assert world.count(Food)


class Builder(Agent):
    post: Ruled[Post]
    built: Ruled[int] = 0

    def update(self):
        for _ in range(4):
            if self.post is None:
                self.post = self.spawn(Post)
                self.built += 1
            elif self.built == 1:
                self.post.die()


@pytest.mark.parametrize("compiled", [False, True])
def test_a_declared_link_follows_births_and_deaths_within_a_tick(compiled):
    world = world_of(Builder, Post, compiled=compiled)
    world.add(Builder, 40)
    world.compile()
    world.run(2)
    assert (set(world.column(Builder, "built")), world.count(Post)) == ({2}, 40)


class Greeter(Agent):
    sight = radius = 3
    greeted: Ruled[int] = 0
    waved: Ruled[int] = 0

    def step(self):
        for other in self.nearby(Greeter):
            self.greet(other)
            self.wave(other)
        for other in self.nearby(Greeter):
            self.greet(other)

    @request
    def greet(self, other: "Greeter"):
        other.greeted += 1

    @request(once=True)
    def wave(self, other: "Greeter"):
        self.waved += 1


@pytest.mark.parametrize(("compiled", "threads"), [(False, 1), (True, 1), (True, 2)])
def test_a_request_counts_once_for_each_target_unless_it_says_once(compiled, threads):
    world = type(world_of(Greeter))(1, compiled, threads)
    world.add(Greeter, 300)
    assert world.engine.all_compiled == compiled
    world.run(2)
    neighbours = np.bincount(world.network(Greeter, 3).links.ravel())
    assert world.column(Greeter, "greeted").tolist() == (2 * neighbours).tolist()
    assert set(world.column(Greeter, "waved")) == {2}


ASKING_TOO_MUCH = {
    "speed = 3": [lambda me: me.forward(-2.5), lambda me: [me.forward(0.5), me.forward(2)]],
    "speed = 2": [lambda me: [me.forward(), me.forward()]],
    "sight = 9": [
        lambda me: me.nearest(Post, 9),
        lambda me: me.nearby(Post, within=8.5),
        lambda me: me.blocked(0, 9),
        lambda me: me.sense("moss", 0, 9),
        lambda me: me.cells(9),
    ],
}


@pytest.mark.parametrize(
    ("line", "step"), [(line, step) for line, steps in ASKING_TOO_MUCH.items() for step in steps]
)
def test_only_a_declared_limit_cuts_silently(line, step):
    def run(**limits):
        kind = type("Post", (Agent,), {"step": step, **limits})
        world = world_of(kind, Post, cells=True, fields=lambda self: {"moss": Field()})
        world.add(kind, x=10, y=10, heading=0)
        world.step()
        return world.agents(kind)[0]

    with pytest.raises(ValueError, match=f"Add the line `{line}` to `class Post`"):
        run()
    assert abs(run(speed=1, sight=8).x - 10) <= 1


def test_a_speed_given_to_add_is_declared_and_a_place_out_of_sight_is_refused():
    class Hare(Agent):
        sight = 2

        def step(self):
            self.forward(5)
            self.sense("moss", at=(self.x + self.age * 3, self.y))

    world = world_of(Hare, fields=lambda self: {"moss": Field()})
    world.add(Hare, x=1, heading=0, speed=2)
    with pytest.raises(ValueError, match="3 away, but `sight` is 2"):
        world.run(2)
    assert world.column(Hare, "x")[0] == 3


def test_choice_is_fair_repeats_and_compiles():
    def step(dot):
        dot.word = dot.choice(["a", "b", "c"])
        dot.whole = dot.choice(range(4))

    worlds = [
        world_of(Dot, compiled=compiled, behaviours=lambda self: {Dot: step})
        for compiled in (False, True)
    ]
    for world in worlds:
        world.add(Dot, 3000)
        world.compile()
        world.step()
    assert worlds[1].engine.all_compiled
    assert state_of(worlds[0]) == state_of(worlds[1])
    shares = worlds[0].table(Dot).word.value_counts(normalize=True).tolist()
    assert shares == pytest.approx([1 / 3] * 3, abs=0.04)
    assert {worlds[0].choice({"x": 1, "y": 2}) for _ in range(40)} == {"x", "y"}
    for items, words in ([], "nothing to choose from"), ({1, 2}, "A set has no order"):
        with pytest.raises((ValueError, TypeError), match=words):
            worlds[0].choice(items)


@pytest.mark.parametrize(
    "change", [lambda other: other.die(), lambda other: setattr(other, "whole", 1)]
)
def test_a_turn_that_changes_another_is_told_of_the_order_that_allows_it(change):
    def run(order):
        behaviours = {"behaviours": lambda self: {Dot: lambda dot: change(dot.nearest(Dot) or dot)}}
        world = world_of(Dot, order=order, **behaviours)
        world.add(Dot, 2, x=1, y=1)
        world.step()

    with pytest.raises((TypeError, AttributeError), match='`order = "random"`'):
        run("together")
    run("random")


class Caller(Agent):
    sight = 1000
    called: int = -1

    def step(self):
        other = self.anyone(Caller)
        self.called = other.id if other else -1


@pytest.mark.parametrize("order", ["together", "random"])
def test_anyone_picks_any_other_agent_equally_often_at_both_speeds(order):
    calls = []
    for compiled in False, True:
        world = world_of(Caller, size=500, order=order, compiled=compiled)
        world.add(Caller)
        assert world.engine.all_compiled == compiled
        world.step()
        assert world.column(Caller, "called").tolist() == [-1]
        world.add(Caller, 3)
        calls.append([(world.step(), world.column(Caller, "called")[0])[1] for _ in range(600)])
    assert calls[0] == calls[1]
    assert np.bincount(calls[0]).tolist() == pytest.approx([0, 200, 200, 200], abs=45)


def test_anyone_finds_the_last_survivors_and_the_newborn():
    def update(self):
        asker, last, *others = self.agents(Caller)
        for other in others:
            other.die()
        child = asker.clone()
        assert {asker.anyone(Caller) for _ in range(40)} == {last, child}
        asker.called = 1000

    world = world_of(Caller, update=update)
    world.add(Caller, 500)
    world.step()
    assert world.column(Caller, "called")[0] == 1000


def test_a_request_for_anyone_is_refused_unless_the_distance_is_tested():
    class Careless(Agent):
        def step(self):
            self.hit(self.anyone(Careless))

        @request
        def hit(self, other: "Careless"):
            other.die()

    class Careful(Agent):
        def step(self):
            if self.touches(other := self.anyone(Careful)):
                self.hit(other)

        @request
        def hit(self, other: "Careful"):
            other.die()

    with pytest.raises(TypeError, match="does nothing unless its target touches"):
        world_of(Careless)
    assert world_of(Careful).count(Careful) == 0
