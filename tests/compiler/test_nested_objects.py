"""Objects of a student's own classes, and lists inside others, are the same at both speeds."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import antsim
from antsim.compiler.library import shapes
from antsim.debugging.timeline import Timeline
from tests.helpers.kept_objects import items, repeats
from tests.helpers.worlds import Dot, Sandbox, both_ways, outcome, state_of, world_of

rows = st.lists(items, max_size=2)


@settings(max_examples=25, deadline=None)
@given(st.lists(st.none() | rows | st.dictionaries(st.integers(0, 9), rows), max_size=3))
def test_a_nested_value_comes_back_with_the_same_types(value):
    shape, nodes = shapes.shape_of(value), bytearray()
    shapes.add_node(shape, value, nodes)
    assert repr(shapes.from_node(shape, bytes(nodes))) == repr(value)


class Shown:
    def __repr__(self):
        return f"{type(self).__name__}({vars(self)})"


class Timer(Shown):
    STEP = 1

    def __init__(self, ticks):
        self.left = ticks

    def tick(self):
        self.left = max(0, self.left - self.STEP)

    @property
    def is_up(self):
        return self.left == 0


class Alarm(Timer):
    def __init__(self, ticks):
        super().__init__(ticks)
        self.rung = 0

    def tick(self):
        super().tick()
        self.rung += self.is_up


class Logbook(Shown):
    def __init__(self):
        self.trips = []
        self.timer = None

    def note(self, place):
        self.trips.append([place.x, round(place.y)])
        if len(self.trips) > 3:
            self.trips.pop(0)


class Keeper(Dot):
    def __init__(self):
        self.timer, self.book, self.timers = Timer(2), Logbook(), []
        self.notes = {"seen": [], "turns": 0}
        self.grid = [[0, 0], [0, 0]]

    def step(self):
        timer, dice = self.timer, self.random()
        timer.tick()
        if self.timer.is_up:
            self.timers.append(timer)
            self.timer = Timer(3 if dice < 0.5 else 2.5)
            self.book.note(self.place)
            self.book.timer = Alarm(1)
        if self.book.timer:
            self.book.timer.tick()
        timer.left += 1 if dice < 0.2 else 0
        if len(self.timers) > 2:
            self.timers.remove(min(self.timers, key=lambda one: one.left))
        self.notes["turns"] += 1
        self.grid[self.age % 2][self.id % 2] += dice
        if (other := self.nearest(Keeper)) and other.book.trips:
            self.face(other.book.trips[-1])
            self.notes["seen"].append(other.timer.left + other.grid[0][1])
        if dice > 0.95:
            self.book = Logbook()
        self.forward()
        self.number /= self.whole - 1  # a test can make this fail


def keepers(compiled=True, threads=1):
    world = Sandbox(1, compiled, threads, dot=Keeper, dots=130, size=20)
    world.compile()
    return world


@pytest.mark.slow
def test_they_need_no_python_and_survive_failed_ticks_copies_files_and_rewinding(tmp_path):
    plain, *fast = keepers(False), keepers(), keepers(threads=2)
    expected = outcome(plain, 15)
    for world in fast:
        assert world.engine.all_compiled, world.engine
        assert outcome(world, 15) == expected
        assert not repeats(world), world.engine
    world = fast[0]
    world.assign(Dot, "whole", [0] * 129 + [1])
    assert outcome(world, 1)[1] is ZeroDivisionError
    world.assign(Dot, "whole", 0)
    world.save(tmp_path / "keepers.antsim")
    timeline, later = Timeline(world), outcome(plain, 3)
    for one in world.copy(), antsim.load(tmp_path / "keepers.antsim"), world:
        assert one.engine.all_compiled, one.engine
        assert outcome(one, 3) == later
    timeline.jump(16)
    world.run(18 - world.tick)
    assert state_of(world) == later[0]


@pytest.mark.slow
def test_what_two_places_hold_stays_one_object():
    class Sharer(Dot):
        def __init__(self):
            self.timer, self.timers, self.rows = Timer(50), [Timer(9)], [[1], [2]]
            if self.id == 6:
                self.rows = [[0]] * 2

        def step(self):
            if self.age == 1 and self.id == 7:
                self.timers.append(self.timer)
            if self.age == 1 and self.id == 8:
                self.rows.append(self.rows[0])
            self.timer.tick()
            self.rows[0].append(self.age)

    world, _ = both_ways(Sharer, ticks=4, dots=40)
    assert repeats(world) == 4 + 3 + 3


@pytest.mark.slow
def test_a_list_that_plain_python_has_replaced_does_not_make_its_items_shared():
    class Trailer(Dot):
        def __init__(self):
            self.trail = []

        def step(self):
            self.trail = [*self.trail[-3:]]
            self.trail.append([self.x, self.age])
            if self.age in (2, 3):
                print(end="")

    world, _ = both_ways(Trailer, ticks=8)
    assert world.engine.all_compiled and repeats(world) == 2 * 8, world.engine


def test_changing_the_object_of_another_is_refused_as_in_plain_python():
    class Meddler(Dot):
        def __init__(self):
            self.timer = Timer(5)

        def step(self):
            self.nearby(Meddler)[0].timer.tick()

    assert both_ways(Meddler, size=5)[1] is TypeError


class Hasty(Shown):
    def __init__(self):
        self.look()
        self.left = 1

    def look(self):
        return self.left


class Empty(Timer):
    def __len__(self):
        return 0


class Secretive(Shown):
    def __init__(self):
        self.__left = 1


class Dice(Shown):
    def __init__(self):
        self.left = 0

    def tick(self):
        self.left = random.random()


def test_the_methods_of_an_object_that_a_cell_holds_draw_from_the_seeded_random():
    class Waiter(Dot):
        def __init__(self):
            self.timer = dice if self.world.tick else Timer(5)

        def step(self):
            self.timer.tick()

    outcomes = []
    for compiled in False, True:
        world, dice = Sandbox(1, compiled, dot=Waiter, dots=20), Dice()
        assert world.engine.all_compiled == compiled
        world.step()
        world.add(Dot)
        outcomes.append(outcome(world, 1))
    assert outcomes[0] == outcomes[1] and dice.left


def test_so_do_those_of_an_object_that_a_rule_meets_in_the_tick_that_made_it():
    class Changer(antsim.Agent):
        def __init__(self):
            self.timer = Timer(5)

        def step(self):
            self.timer = globals()["Dice"]()  # hides the class from the compiler

        def update(self):
            self.timer.tick()

    plain, fast = (world_of(Changer, compiled=compiled) for compiled in (False, True))
    for world in plain, fast:
        world.add(Changer, 3)
        world.compile()
    assert outcome(fast, 1) == outcome(plain, 1) and repeats(fast) == 3


def test_an_object_that_does_more_than_hold_attributes_needs_plain_python():
    def hasty(dot):
        dot.number = Hasty().left

    def empty(dot):
        dot.flag = bool(Empty(1))

    def secretive(dot):
        dot.whole = Secretive().__left

    class Collector(Dot):
        sets: list = [set()]  # noqa: RUF012

        def step(self):
            self.sets[0].add(self.age)

    assert "holds a set" in str(both_ways(Collector, compiles=False)[0].engine)
    assert both_ways(hasty, compiles=False)[1] is AttributeError
    assert both_ways(secretive, compiles=False)[1] is AttributeError
    assert both_ways(empty, compiles=False)[1] is None


def test_a_behaviour_that_would_always_share_a_list_does_not_count_as_compiled():
    class Patrol(Dot):
        def __init__(self):
            self.corners = [[1, 2], [3, 4]]
            self.goal = None

        def step(self):
            self.goal = self.corners[self.age % 2]

    assert "would share" in str(both_ways(Patrol, compiles=False)[0].engine)
