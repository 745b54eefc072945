"""Lists, remembered agents and other objects in attributes are the same at both speeds."""

import math
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import antsim
from antsim import Agent, World
from antsim.compiler.library import shapes
from antsim.debugging.inspection import Inspection
from antsim.debugging.timeline import Timeline
from antsim.engine.recording.tables import sayings
from antsim.engine.world import simulation_of
from tests.helpers.kept_objects import Mood, items, repeats
from tests.helpers.worlds import Dot, Post, Sandbox, both_ways, outcome, state_of


@settings(max_examples=60)
@given(st.lists(items, max_size=4))
def test_a_packed_list_comes_back_with_the_same_types(values):
    kind = shapes.shape_of(values).item
    assert repr(shapes.from_bytes(kind, shapes.to_bytes(kind, values))) == repr(values)


class Walker(Dot):
    """It changes its list in a random way each turn, and reads that of another."""

    path: list = []  # noqa: RUF012
    mood = Mood.CALM

    def __init__(self):
        self.recent, self.post = [0], None

    def step(self):
        dice, path = self.random(), self.path
        if dice < 0.1 and path:
            self.face(path.pop())
        elif dice < 0.2 and path:
            self.path.pop(0)
        elif dice < 0.3 and path:
            path[len(path) // 2] = (self.id, self.x)
        if dice < 0.05 or dice > 0.3:
            path.append(self.place)
        self.recent += [dice]
        self.recent = self.recent[-3:]
        if (other := self.nearest(Walker)) and other.path:
            self.number += other.path[-1][0] + (self.place in other.path)
            if dice > 0.97:
                self.path = other.path
        if self.post is None or self.mood is Mood.ANGRY:
            self.post = self.nearest(Post)
        elif self.post.alive:
            self.face(self.post)
        self.mood = Mood.ANGRY if dice > 0.8 else Mood.CALM
        self.forward()
        self.number /= self.whole - 1  # a test can make this fail


def walkers(compiled=True, threads=1, dots=20):
    world = Sandbox(1, compiled, threads, dot=Walker, dots=dots, size=20)
    world.compile()
    return world


@pytest.mark.slow
def test_lists_enums_and_remembered_agents_need_no_python_on_any_number_of_threads():
    plain, *fast = (walkers(*way, dots=130) for way in [(False, 1), (True, 1), (True, 2)])
    expected = outcome(plain, 40)
    for world in fast:
        assert world.engine.all_compiled, world.engine
        assert outcome(world, 40) == expected
        assert not repeats(world), world.engine


@pytest.mark.slow
def test_a_failed_tick_leaves_the_lists_as_they_were():
    plain, fast = walkers(False), walkers()
    for world in plain, fast:
        for _ in range(8):
            world.run(3)
            world.assign(Dot, "whole", [0] * 19 + [1])
            before = state_of(world)
            assert outcome(world, 1)[:2] == (before, ZeroDivisionError)
            world.assign(Dot, "whole", 0)
    assert state_of(fast) == state_of(plain)


@pytest.mark.slow
def test_copies_and_files_have_the_same_future(tmp_path):
    plain, fast = walkers(False), walkers()
    plain.run(20)
    fast.run(10)
    copy = fast.copy()
    fast.run(2)
    fast.save(tmp_path / "walkers.antsim")
    loaded = antsim.load(tmp_path / "walkers.antsim")
    for world in fast, copy, loaded:
        world.compile()
        world.run(20 - world.tick)
        assert state_of(world) == state_of(plain)
        assert not repeats(world)


class Counter(Dot):
    ages: list = []  # noqa: RUF012

    def step(self):
        self.ages.append(self.age)


class Gambler(Counter):
    def step(self):
        self.ages.append(random.randint(1, 99))


@pytest.mark.parametrize("behaviour", [Counter, Gambler])
def test_rewinding_and_the_inspector_leave_the_run_as_it_is(behaviour):
    plain, world = (Sandbox(1, compiled, dot=behaviour) for compiled in (False, True))
    assert world.engine.all_compiled, world.engine
    timeline, states = Timeline(world), []
    inspection = Inspection(world, simulation_of(world).state.stores[1], 7)
    for _ in range(6):
        states.append(state_of(plain))
        with inspection.tracing():
            world.step()
        plain.step()
    assert state_of(world) == state_of(plain) and not repeats(world)
    assert behaviour.step.__code__ in inspection.turn.lines
    assert inspection.facts()["ages"] == plain.table(Dot).ages[1]
    for tick in 4, 0, 5:
        world.run(timeline.jump(tick) - world.tick)
        assert state_of(world) == states[tick]


class Editor(Dot):
    """Each digit of `whole` is one change to its list."""

    items: list = [0, 1, 2]  # noqa: RUF012

    def step(self):
        items, digits = self.items, self.whole
        while digits:
            digits, edit = divmod(digits, 10)
            if edit < 3 or not items:
                items.append(self.age + digits)
            elif edit == 3:
                items.pop()
            elif edit == 4:
                items.pop(0)
            elif edit == 5:
                items[0] += 1
            elif edit == 6:
                self.items = items = items[-2:]
            elif edit == 7:
                self.items = items = self.nearest(Editor).items
            else:
                self.number += sum(self.nearest(Editor).items)
        self.number /= self.flag - 1


@pytest.mark.slow
@settings(max_examples=25, deadline=None)
@given(st.lists(st.tuples(st.lists(st.integers(0, 99999), min_size=3, max_size=3), st.booleans())))
def test_any_changes_and_failed_ticks_give_the_lists_of_plain_python(ticks):
    plain, fast = (Sandbox(1, compiled, dot=Editor, dots=3, size=4) for compiled in (False, True))
    assert fast.engine.all_compiled, fast.engine
    for edits, fails in ticks:
        for world in plain, fast:
            world.assign(Dot, "whole", edits)
            world.assign(Dot, "flag", [False, False, fails])
        assert outcome(fast, 1) == outcome(plain, 1)


class Collector(Dot):
    known: list = []  # noqa: RUF012

    def step(self):
        self.known += [other for other in self.nearby(Collector) if other not in self.known]
        self.known = self.known[-4:]
        self.number += sum(other.x for other in self.known if other.alive)
        self.forward()


@pytest.mark.slow
def test_agents_in_a_list_keep_the_values_that_they_were_seen_with():
    world, _ = both_ways(Collector, ticks=60, dots=60, size=20)
    assert not repeats(world)
    assert outcome(world.copy(), 3) == outcome(world, 3)


class Logger(Dot):
    log: list = []  # noqa: RUF012

    def step(self):
        for n in range(1000):
            self.log.append((self.age, n))
        self.whole = len(self.log) + self.log[self.age][1]


def test_a_list_may_outgrow_the_stack_and_the_arena():
    world, _ = both_ways(Logger, ticks=30, dots=2)
    assert repeats(world) <= 2


ROUTE = [(1, 2), (3, 4)]


def test_a_list_that_two_hold_stays_one_list():
    class Sharer(Dot):
        one: list = []  # noqa: RUF012
        two: list = []  # noqa: RUF012

        def step(self):
            self.one, self.two = self.two, self.one
            if self.id == 7 and self.age == 1:
                self.two = self.one
            self.one.append(self.age)

    class Follower(Dot):
        def __init__(self):
            self.route = ROUTE

        def step(self):
            self.face(self.route[0])

    world, _ = both_ways(Sharer, ticks=5, dots=10)
    assert world.table(Dot).one[1] == world.table(Dot).two[1]
    assert repeats(world) == 4
    assert "something else refers to" in str(both_ways(Follower, compiles=False)[0].engine)


@pytest.mark.parametrize(("members", "reads"), [((7, 9), False), ((7,), True)])
def test_a_list_that_a_few_share_with_each_other_or_a_constant_needs_plain_python(members, reads):
    class Member(Dot):
        def __init__(self):
            self.log = team if self.id in members else [0]

        def step(self):
            self.log[0] += 1
            self.whole = constant[0]

    outcomes = []
    for compiled in False, True:
        team = [0]
        constant = team if reads else [0]
        world = Sandbox(1, compiled, dot=Member, dots=40)
        assert world.engine.all_compiled == compiled
        outcomes.append(outcome(world, 1))
    assert outcomes[0] == outcomes[1] and not repeats(world)


@pytest.mark.parametrize("start", [math.nan, 0.5])
def test_a_nan_in_a_kept_list_is_found_by_its_identity(start):
    class Measurer(Dot):
        def __init__(self):
            self.values = [start]

        def step(self):
            self.values.append(math.nan)
            if self.age == 2:
                self.whole = self.values.count(math.nan)

    world, _ = both_ways(Measurer, compiles=start == 0.5)
    assert "has held a nan" in str(world.engine)


def test_changing_the_list_of_another_is_refused_as_in_plain_python():
    class Meddler(Dot):
        notes: list = [1]  # noqa: RUF012

        def step(self):
            self.nearby(Meddler)[0].notes.append(2)

    assert both_ways(Meddler, size=5)[1] is TypeError


def test_a_set_in_an_attribute_stays_with_plain_python_which_alone_knows_its_order():
    class Keeper(Agent):
        def __init__(self):
            self.seen = set()

        def step(self):
            self.seen.add(8 * self.age)

    class Maker(Agent):
        def __init__(self):
            self.seen = None

        def step(self):
            self.seen = {8 * self.age, 0}

    for kind in Keeper, Maker:
        world = type("Sets", (World,), {"kinds": (kind,)})(seed=1)
        world.add(kind)
        assert "holds a set" in str(world.engine)


class Hunter(Agent):
    sight = 6
    meals: list = []  # noqa: RUF012

    def __init__(self):
        self.prey, self.counts = None, {}

    def step(self):
        if self.prey is None or not self.prey.alive:
            self.prey = self.nearest(Hunter)
        elif self.random() < 0.2:
            self.prey.meals.append(self.id)
            self.meals += self.prey.meals
            self.prey.die()
            self.clone()
        self.counts[self.age % 2] = self.counts.get(self.age % 2, 0) + random.randint(1, 6)


@pytest.mark.slow
def test_ordered_turns_keep_links_and_change_the_lists_of_others():
    def setup(world):
        world.add(Hunter, 30)

    names = {"kinds": (Hunter,), "size": 12, "order": "random", "setup": setup}
    plain, fast = (type("Hunt", (World,), names)(1, compiled) for compiled in (False, True))
    assert fast.engine.all_compiled, fast.engine
    assert outcome(fast, 25) == outcome(plain, 25)
    assert repeats(fast) < 25 * 30 / 2


@pytest.mark.slow
def test_the_lists_of_the_dead_are_forgotten_in_the_same_tick():
    class Mourner(Agent):
        ages: list = []  # noqa: RUF012
        friend = None
        known: int = 0

        def step(self):
            self.ages.append(self.age)
            self.friend = self.friend or self.nearest(Mourner)
            self.known = len(self.friend.ages) if self.friend else -1

        def update(self):
            if self.random() < 0.3:
                self.clone()
                self.die()

    names = {"kinds": (Mourner,), "size": 9, "setup": lambda world: world.add(Mourner, 300)}
    plain, fast = (type("Town", (World,), names)(1, compiled) for compiled in (False, True))
    assert fast.engine.all_compiled, fast.engine
    for _ in range(5):
        assert outcome(fast, 2) == outcome(plain, 2)


def test_texts_are_said_and_printed_as_in_plain_python(capsys):
    def step(dot):
        dot.say(
            f"{{{dot.id}}} at {dot.x:.1f}, {dot.flag}" + str(dot.place) if dot.id % 2 else dot.age
        )
        if dot.id % 4 == 0:
            print(dot.id, dot.age)

    def shown(compiled):
        world = Sandbox(1, compiled, dot=step)
        assert world.engine.all_compiled == compiled, world.engine
        world.run(2)
        said = sayings(simulation_of(world).state.stores, (0, 0, 40, 40), 9)
        return said, capsys.readouterr().out, str(world.engine)

    plain, fast = shown(False), shown(True)
    assert fast[:2] == plain[:2] and len(plain[0]) == 8
    assert "4 at line" in fast[2] and "print(dot.id, dot.age)" in fast[2]


@pytest.mark.slow
def test_an_ant_says_names_and_texts_made_in_steps_as_in_plain_python():
    def step(ant):
        words, best = ant.name.upper(), None
        words += " a" + "h" * (ant.id % 3)
        for letter in "LR":
            if letter == "LRL"[ant.id % len("LRL")]:
                best = ant.x if ant.id % 2 else ant.id
        if best is not None:
            words = f"{words:>30} {best:.1f}"
        ant.say(words)

    def said(compiled):
        world = antsim.scenario("standard", ant=step, ants=9, seed=1, compiled=compiled)
        world.compile()
        world.run(2)
        assert world.engine.all_compiled == compiled and not repeats(world), world.engine
        return sayings(simulation_of(world).state.stores, (0, 0, 999, 999), 9)

    assert said(True) == (expected := said(False)) and len(expected) == 9


def test_native_code_that_mostly_bails_is_put_aside():
    def step(dot):
        dot.number = 2 ** (dot.id * 0 + 70)

    world = Sandbox(1, dot=step, dots=250)
    world.compile()
    world.run(40)
    assert simulation_of(world).tick.jobs[0].bails < 250 * 30
