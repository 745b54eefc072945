"""A tick is all or nothing, and nothing that is kept from it can do harm."""

import collections
import copy
import functools
import gc
import weakref

import pytest

import antsim
from antsim import Agent, Ant, Food, Ruled, World, request
from antsim.engine.storage.agent_store import AgentStore
from antsim.engine.world import simulation_of
from tests.helpers.examples import forager
from tests.helpers.stops import interrupted
from tests.helpers.worlds import Dot, Post, Sandbox, staged, state_of


@pytest.mark.parametrize("failure", [ZeroDivisionError, KeyboardInterrupt, SystemExit])
def test_a_failed_tick_leaves_no_trace(failure):
    fuse = []

    class Diarist(Ant):
        diary: list = []  # noqa: RUF012 (each ant gets its own)
        last = None

        def step(self):
            self.diary.append(self.random())
            self.last = self.age
            forager(self)
            if fuse and self.id > 150:
                raise fuse.pop()

    failing, calm = (antsim.scenario("standard", ant=Diarist, seed=2, size=90) for _ in range(2))
    calm.run(60)
    failing.run(30)
    before = state_of(failing)
    fuse.append(failure)
    with pytest.raises(failure):
        failing.run(30)
    assert state_of(failing) == before
    failing.run(30)
    assert state_of(failing) == state_of(calm)


def test_a_failure_at_the_very_end_undoes_the_rules_too():
    class Fragile(type(antsim.scenario("standard"))):
        fails = False

        def update(self):
            super().update()
            if self.fails:
                self.add(Food, 3)
                self.fill("trail", 1)
                self.agents(Ant)[0].die()
                raise RuntimeError

    failing, calm = Fragile(seed=2, size=90), Fragile(seed=2, size=90)
    for _ in range(80):
        failing.fails = True
        with pytest.raises(RuntimeError):
            failing.step()
        failing.fails = False
        failing.step()
    calm.run(80)
    assert calm.latest["delivered"]
    assert state_of(failing) == state_of(calm)


def spins(dot):
    while True:
        dot.turn(1)


def counts_for_ages(dot):
    for i in range(1000):
        for j in range(1000):
            dot.number += i / (j + dot.x + 1)


def swallows_everything(dot):
    while True:
        try:  # noqa: SIM105
            sum(range(100_000))
        except:  # noqa: E722
            pass


def crowds_in(dot):
    dot.whole = len(dot.nearby(Dot, within=0))  # it looks at everyone, and finds nobody


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize("step", [spins, counts_for_ages, swallows_everything, crowds_in])
def test_the_stop_button_works(step, threads):
    world = Sandbox(1, threads=threads, dot=step, dots=200_000, size=4)
    assert world.engine.all_compiled
    before = state_of(world)
    interrupted(world, 1)
    assert state_of(world) == before


def test_interrupts_at_any_moment_do_not_change_the_future():
    stopped, calm = (antsim.scenario("standard", seed=5, threads=2) for _ in range(2))
    stopped.compile()
    for attempt in range(60):
        interrupted(stopped, 10**9, after=0.002 + attempt * 1e-4)
    calm.run(stopped.tick)
    assert state_of(stopped) == state_of(calm)


def test_a_remembered_agent_stays_the_same_agent():
    class Loyal(Ant):
        target: Food | None = None
        matches: int = 0

        def step(self):
            self.target = self.target or self.nearest(Food)
            self.matches += self.target == self.nearest(Food)
            self.take(self.target)

    world = staged(Loyal)
    world.add(Ant, x=10, y=10)
    first = world.add(Food, x=11, y=10, amount=1)
    world.run(2)
    world.add(Food, 500, x=10, y=11)  # these take over its row, and move all rows
    world.run(3)
    (ant,) = world.agents(Ant)
    assert (ant.target, ant.target.x, ant.matches) == (first, 11, 1)
    assert ant.alive and not ant.target.alive
    assert world.column(Food, "amount").min() == 300


def test_kept_agents_outlive_their_world_and_cannot_act():
    kept = []

    def keeps(ant):
        kept.extend([ant, ant.forward, copy.deepcopy(ant)])

    world = staged(keeps, ants=3)
    world.step()
    place = kept[0].place
    world.add(Ant, 5000)
    del world
    gc.collect()
    ant, forward, twin = kept[:3]
    assert (ant.place, ant.home.x, ant) == (place, 50, twin)
    assert ant.distance(ant.home) < 5
    forward()  # it moves only the copy
    with pytest.raises(TypeError, match="in its own turn"):
        ant.nearest(Ant)


def test_a_world_that_nobody_uses_is_freed():
    world = antsim.scenario("street", ant=forager)
    world.compile()
    world.run(3)
    memory = weakref.ref(simulation_of(world).state.field("trail").now.values.base)
    del world
    gc.collect()
    gc.collect()
    assert memory() is None


def test_a_behaviour_cannot_run_or_change_its_own_world():
    for meddle in (lambda w: w.step(), lambda w: w.add(Post), lambda w: w.fill("ink", 1)):
        world = Sandbox(1, dot=lambda dot: meddle(world))  # noqa: B023
        with pytest.raises(RuntimeError, match="in the middle of a tick"):
            world.step()


def test_senses_show_the_start_of_the_tick():
    def step(dot):
        dot.forward()
        dot.number = dot.nearest(Dot).x

    world = Sandbox(1, dot=step, dots=0)
    world.add(Dot, 2, x=[5, 8], y=5, heading=0)
    world.step()
    assert world.table(Dot)[["x", "number"]].to_numpy().tolist() == [[6, 8], [9, 5]]


def test_two_ants_never_get_the_same_crumb_and_no_colony_is_favoured():
    def grabs(ant):
        ant.take(ant.nearest(Food))

    winners = collections.Counter()
    for seed in range(40):
        world = staged(grabs, colonies=2, seed=seed)
        for colony in 0, 1:
            world.add(Ant, 20, colony=colony, x=9 + 2 * colony, y=10)
        world.add(Food, x=10, y=10, amount=15)
        world.step()
        lucky = world.table(Ant).query("carrying")
        assert len(lucky) == 15
        winners.update(lucky.colony)
    assert 260 < winners[0] < 340


def test_births_deaths_and_the_end():
    class Mayfly(Agent):
        generation: Ruled[int] = 0

        def step(self):
            self.breed()

        @request
        def breed(self):
            for _ in range(3):
                self.clone().generation += 1
            self.die()

    class River(World):
        kinds = (Mayfly,)

        def setup(self):
            self.add(Mayfly)

        def finished(self):
            return self.count(Mayfly) > 700

    world = River(seed=1)
    world.run(100)
    table = world.table(Mayfly)
    assert world.over
    assert world.history.mayfly.tolist() == [1, 3, 9, 27, 81, 243, 729]
    assert (set(table.generation), set(table.age), table.id.nunique()) == ({6}, {0}, 729)


def test_random_numbers_are_even_and_differ_between_agents():
    def step(dot):
        dot.whole += dot.random() < 0.25
        dot.number = dot.random(-2, 6)

    world = Sandbox(1, dot=step, dots=2000)
    world.run(100)
    table = world.table(Dot)
    assert table.whole.mean() == pytest.approx(25, abs=0.4)
    assert table.whole.var() == pytest.approx(100 * 0.25 * 0.75, rel=0.1)
    assert table.number.nunique() == 2000
    assert -2 <= table.number.min() < -1.9 and 5.9 < table.number.max() < 6


def test_a_drawn_seed_repeats_the_run():
    first = antsim.scenario("street", ants=5)
    second = antsim.scenario("street", ants=5, seed=first.seed)
    assert state_of(first) == state_of(second)
    assert len({antsim.scenario("first-ant").seed for _ in range(3)}) == 3


def test_a_table_has_the_fields_of_every_behaviour():
    class Counter(Ant):
        steps: int = 0

        def step(self):
            self.steps += len(self.nearby(Counter))

    world = staged([forager, Counter], colonies=2)
    world.add(Ant, 2, colony=0, x=5, y=5)
    world.add(Ant, 3, colony=1, x=5, y=5)
    world.step()
    table = world.table(Ant)
    assert {"id", "x", "y", "heading", "age", "name", "energy", "carrying"} <= set(table)
    assert table.steps.isna().tolist() == [True, True, False, False, False]
    assert world.table(Counter).steps.tolist() == [2, 2, 2]
    assert world.count(Counter) == len(world.column(Counter, "x")) == 3


def test_a_saying_lasts_a_few_ticks_and_compiles():
    def greet(dot):
        if dot.age == 1:
            dot.say("hello")

    for compiled in False, True:
        world = Sandbox(1, compiled, dot=greet, dots=2)
        assert world.engine.all_compiled == compiled
        heard = []
        for _ in range(20):
            world.step()
            heard.append([text for _, _, text in simulation_of(world).sayings()])
        assert heard == [[]] + [["hello", "hello"]] * 11 + [[]] * 8


def test_a_cached_property_belongs_to_one_agent():
    class Thrifty(Dot):
        @functools.cached_property
        def twice_its_id(self):
            return 2 * self.id

        def step(self):
            self.number = self.twice_its_id

    world = Sandbox(1, dot=Thrifty, dots=5)
    world.step()
    dots = world.table(Dot)
    assert list(dots.number) == list(2 * dots.id)


class Booming(Sandbox):
    def update(self):
        self.add(Post, 500)
        self.add(Dot, 500)


@pytest.mark.parametrize("change", [Booming.step, lambda world: world.add(Dot, 500)])
def test_a_world_stays_whole_when_the_stack_runs_out(change):
    def dive():
        try:
            return dive()
        except RecursionError:
            return change(world)  # it fails again, with ever more room, until it works

    world, calm = Booming(1, False), Booming(1, False)
    dive()
    change(calm)
    assert state_of(world) == state_of(calm)


@pytest.mark.parametrize("change", [Booming.step, lambda world: world.add(Dot, 500)])
def test_a_world_stays_whole_when_the_memory_runs_out(change, monkeypatch):
    def new_arrays(store, capacity):
        if store.layout.kind is Dot:
            raise MemoryError
        return usual(store, capacity)

    world, calm, usual = Booming(1, False), Booming(1, False), AgentStore.new_arrays
    with monkeypatch.context() as patch, pytest.raises(MemoryError):
        patch.setattr(AgentStore, "new_arrays", new_arrays)
        change(world)
    assert state_of(world) == state_of(calm)
    for one in world, calm:
        change(one)
    assert state_of(world) == state_of(calm)


@pytest.mark.parametrize(("verb", "argument"), [("nearby", Post), ("deposit", "ink")])
def test_a_kept_method_cannot_reach_into_the_world(verb, argument):
    kept = []
    Sandbox(1, False, dot=lambda dot: kept.append(getattr(dot, verb))).step()
    with pytest.raises(TypeError, match="in its own turn"):
        kept[0](argument)
