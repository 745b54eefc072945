"""Plain Python is the definition. Each test is a place where Numba alone would differ."""

import math
import random

import numpy as np
import pytest

import antsim
from antsim import Agent, Ant, Place, Ruled, World, request
from antsim.engine.world import simulation_of
from tests.helpers.examples import Scout, forager
from tests.helpers.worlds import Dot, Post, Sandbox, both_ways, outcome, state_of

TURN = 10
ANGLES = [-30, 0, 30]


def wiggle(dot):
    return dot.random(-TURN, TURN)


def numbers_of(world):
    return world.table(Dot).number.tolist()


def test_large_powers_are_exact():
    def step(dot):
        dot.whole = (dot.age + 7) ** 40 % 1000

    world, _ = both_ways(step)
    assert set(world.table(Dot).whole) == {9**40 % 1000}


def test_a_counter_that_is_multiplied_never_wraps_round():
    def step(dot):
        dot.whole = dot.whole * 1000 + 1

    world, error = both_ways(step, ticks=10)
    assert error is OverflowError
    assert set(world.table(Dot).whole) == {1001001001001001001}


def test_negative_powers_are_fractions():
    def step(dot):
        dot.number = 2**-1 + 2 ** (-dot.age - 1)

    assert set(numbers_of(both_ways(step)[0])) == {0.625}


def test_powers_keep_their_last_bit():
    def step(dot):
        x = dot.random(0, 100)
        dot.number = x**3 if dot.id % 4 == 0 else x**2
        dot.whole += x**2 != x * x  # LLVM would make these two the same

    world, _ = both_ways(step, ticks=20, dots=999)
    assert "repeated" not in str(world.engine)


def test_hypot_keeps_its_last_bit():
    def step(dot):
        dot.number = math.hypot(dot.random(), dot.random())

    world, _ = both_ways(step, ticks=1, dots=5000)
    assert "repeated" not in str(world.engine)


@pytest.mark.parametrize(
    ("function", "argument", "expected"),
    [
        (math.sqrt, -1, ValueError),
        (math.log, 0, ValueError),
        (math.acos, 1.0000001, ValueError),
        (math.exp, 1000, OverflowError),
        (int, math.nan, ValueError),
        (round, math.inf, OverflowError),
    ],
)
def test_maths_raises_as_in_python(function, argument, expected):
    def step(dot):
        dot.number = function(argument if dot.age else 1)

    world, error = both_ways(step)
    assert (error, world.tick) == (expected, 1)


def test_rounding_and_sums_are_pythons():
    def step(dot):
        rounded = round(2.675 + dot.whole, 2)
        dot.number = rounded if dot.id % 2 else sum([0.1 + dot.whole, 0.1, 0.1, 1e16, -1e16])

    assert set(numbers_of(both_ways(step)[0])) == {2.67, sum([0.1, 0.1, 0.1, 1e16, -1e16])}


def test_a_local_assigned_in_one_branch_raises():
    def step(dot):
        if dot.age == 0:
            angle = 5
        dot.turn(angle)

    world, error = both_ways(step)
    assert (error, world.tick) == (UnboundLocalError, 1)


def test_the_report_names_the_line_that_needs_plain_python():
    def step(dot):
        dot.number = sum(len(str(other.id)) for other in dot.nearby(Dot))

    report = str(both_ways(step, compiles=False)[0].engine)
    assert "put together need plain Python\n    line" in report
    assert "dot.number = sum(" in report


def test_changed_globals_helpers_and_constants_take_effect(monkeypatch):
    class Walker(Dot):
        BONUS = 0

        def step(self):
            self.number = wiggle(self) + ANGLES[1] + self.BONUS

    def helper(dot):
        return 7

    world = Sandbox(1, dot=Walker)
    monkeypatch.setitem(globals(), "ANGLES", list(ANGLES))
    changes = [
        (lambda: monkeypatch.setitem(globals(), "TURN", 0), 0),
        (lambda: monkeypatch.setitem(globals(), "wiggle", helper), 7),
        (lambda: ANGLES.__setitem__(1, 100), 107),
        (lambda: setattr(Walker, "BONUS", 1000), 1107),
    ]
    for change, expected in changes:
        assert world.engine.all_compiled
        change()
        world.step()
        assert set(numbers_of(world)) == {expected}


def test_a_global_that_another_behaviour_changes_is_seen_in_the_same_tick():
    total = 0

    def writer(ant):
        nonlocal total
        total += 1

    def reader(ant):
        ant.heading = total

    world = antsim.scenario("street", ant=[writer, reader], colonies=2, ants=4, seed=1)
    world.compile()
    world.run(3)
    assert set(world.table(Ant).query("colony == 1").heading) == {6}


def test_the_random_modules_repeat_with_the_seed_and_are_left_untouched():
    def step(dot):
        dot.number += random.random() + np.random.rand()

    before = random.getstate(), np.random.get_state()[1].tolist()
    world, _ = both_ways(step, compiles=False)
    assert (random.getstate(), np.random.get_state()[1].tolist()) == before
    other_seed = Sandbox(2, dot=step)
    other_seed.run(3)
    assert len({*numbers_of(world), *numbers_of(other_seed)}) == 16


def test_a_sensed_agent_cannot_be_changed_or_made_to_act():
    def moves(dot):
        for other in dot.nearby(Dot):
            other.x = 0

    def writes(dot):
        for other in dot.nearby(Dot):
            other.whole += 1

    def pushes(dot):
        for other in dot.nearby(Dot):
            other.forward()

    for step, expected in (moves, AttributeError), (writes, AttributeError), (pushes, TypeError):
        world, error = both_ways(step, compiles=False, dots=50)
        assert (error, world.tick) == (expected, 0)


def test_stores_into_attributes_are_checked():
    def fraction(dot):
        dot.whole = dot.age / 2

    def huge(dot):
        dot.whole = (dot.age * 7) ** 40

    def not_a_truth(dot):
        dot.flag = dot.age * 2

    for step, expected in (fraction, ValueError), (huge, OverflowError), (not_a_truth, ValueError):
        world, error = both_ways(step)
        assert (error, world.tick) == (expected, 1)


def test_a_number_that_is_sometimes_whole_stays_exact():
    def step(dot):
        big = 0.5 if dot.id % 2 else 2**40 + 1
        dot.number = big * big % 1000

    assert set(numbers_of(both_ways(step)[0])) == {0.25, (2**40 + 1) ** 2 % 1000}


class Busy(Dot):
    """Many things that beginners write, all of which compile."""

    spot: Place | None = None
    LIMIT = 3

    def crowded(self, factor=1):
        return len(self.nearby(Dot)) > self.LIMIT * factor

    def step(self):
        post = self.nearest(Post) or self.nearest(Post, within=2)
        if post is not None and self.spot is None:
            self.spot = post.place
        total, best = 0, None
        for other in self.nearby(Dot):
            dx, dy = self.offset(other)
            total += (dx**2 + dy**2) ** 0.5
            if best is None or other.number > best.number:
                best = other
        odd = self.nearest(Dot, where=lambda other: other.id % 2 != self.id % 2)
        self.flag = odd == best
        self.number = total + max(self.sense("ink", 30, 2), 0.1, self.x // 3)
        if self.word in ("", "rest") and not self.crowded(factor=2):
            self.word = "go"
        elif self.spot and 1 < self.distance(self.spot) <= 30:
            self.face(self.spot)
            self.word = "rest"
        for angle in ANGLES:
            if self.blocked(angle):
                self.heading = round(self.heading) + [90, 180][self.id % 2]
                break
        while self.whole < self.age * 2:
            self.whole += 1
        self.deposit("ink", abs(wiggle(self)))
        self.forward(min(self.speed, 0.7))


def test_ordinary_python_compiles():
    world, error = both_ways(Busy, ticks=30, dots=60)
    table = world.table(Dot)
    assert error is None
    assert "repeated" not in str(world.engine)
    assert set(table.word) >= {"go", "rest"}
    assert set(table.flag) == {True, False}
    assert table.spot.notna().any()


def test_many_searches_in_one_turn_keep_their_results():
    def step(dot):
        first = dot.nearby(Dot)
        for _ in range(100):
            dot.whole += len(dot.nearby(Dot, 7))
        for other in first:
            dot.number += other.id

    world, _ = both_ways(step, ticks=1, dots=200, size=5)
    assert "repeated" in str(world.engine)


def test_plain_python_runs_once_for_each_agent_in_id_order():
    calls = []
    world = Sandbox(1, dot=lambda dot: calls.append(dot.id), dots=200)
    world.run(2)
    assert calls == world.table(Dot).id.tolist() * 2


def test_a_function_whose_file_has_changed_is_not_compiled_from_the_new_text(tmp_path):
    path = tmp_path / "mine.py"
    names = {}
    exec(compile("def step(dot):\n    dot.whole += 1\n", str(path), "exec"), names)
    path.write_text("def step(dot):\n    dot.whole -= 1\n")
    world, _ = both_ways(names["step"], compiles=False)
    assert set(world.table(Dot).whole) == {3}


def test_a_rule_that_bails_half_way_is_undone_and_repeated():
    class Cell(Agent):
        size: Ruled[int] = 0

        def step(self):
            other = self.nearest(Cell)
            if other:
                self.feed(other)

        @request
        def feed(self, other: "Cell"):
            other.size += 1
            self.world.feeds += 1
            self.clone()
            self.size += (self.age + 7) ** 40 % 10

    class Dish(World):
        kinds = (Cell,)
        size = 2
        feeds: int = 0

        def setup(self):
            self.add(Cell, 6)

        def measures(self):
            return {"feeds": self.feeds}

    plain, fast = Dish(1, compiled=False), Dish(1)
    assert fast.engine.all_compiled
    assert outcome(fast, 4) == outcome(plain, 4)
    assert fast.feeds > 20
    assert "repeated" in str(fast.engine)


@pytest.mark.parametrize(
    "parameters", [{}, {"ant": [forager, Scout]}], ids=["built-in", "examples"]
)
def test_the_same_seed_gives_the_same_world_at_any_speed(parameters):
    ways = [{"compiled": False}, {"threads": 1}, {"threads": 3}, {}]
    worlds = [antsim.scenario("standard", seed=3, size=160, **way, **parameters) for way in ways]
    assert worlds[1].engine.all_compiled and worlds[2].engine.all_compiled
    for world in worlds:
        world.run(400)  # the last one changes over to native code on the way
    assert worlds[0].latest["deaths"] and worlds[0].latest["delivered"]
    assert all(state_of(world) == state_of(worlds[0]) for world in worlds)
    assert state_of(worlds[0].restarted()) != state_of(antsim.scenario("standard", 4, size=160))


def test_names_can_be_used_again_and_loops_left_by_a_break():
    def step(dot):
        least = float("inf")
        for other in dot.nearby(Post):
            least = min(least, dot.distance(other))
        for other in dot.nearby(Dot):
            dot.whole += other.alive
        while True:
            angle = dot.random(0, 360)
            if angle > 180:
                break
        dot.number = min(least, angle)
        pair = dot.nearest(Dot, where=lambda a: dot.nearest(Post, where=lambda b: a.touches(b)))
        dot.flag = pair is None

    world, error = both_ways(step, dots=80)
    assert error is None and world.table(Dot).whole.sum() > 0


def test_both_ways_blame_the_same_agent_for_the_same_error():
    def step(dot):
        dot.number = 1 / dot.whole if dot.id == 6 else math.sqrt(-dot.x)

    assert both_ways(step, dots=50)[1] is ZeroDivisionError


def test_behaviour_classes_that_differ_are_told_apart():
    class Near(Dot):
        BONUS = 1

        def step(self):
            for other in self.nearby(Dot):
                self.whole += other.touches(self) + other.BONUS

    class Far(Near):
        pass

    def totals(compiled):
        world = Sandbox(1, compiled, dot=[Near, Far], dots=9, size=3)
        world.add(Dot, 9, behaviour=1)
        for name, value in ("unused", 0), ("BONUS", 10), ("distance", lambda self, thing: 0):
            assert world.engine.all_compiled == (compiled and name != "distance")
            setattr(Far, name, value)
            world.step()
            yield world.table(Dot).whole.sum()
        del Far.BONUS, Far.distance

    assert list(totals(compiled=True)) == list(totals(compiled=False))


def test_deposits_in_several_cells_each_land_where_they_were_made():
    def step(dot):
        for _ in range(3):
            dot.deposit("ink", 1)
            dot.forward(0.5)

    world = both_ways(step, dots=30)[0]
    assert simulation_of(world).tick.deciding[0].bails <= 3  # only to make room
    world = Sandbox(1, dot=step, dots=0)
    world.add(Dot, x=4.75, y=2, heading=0)
    world.step()
    assert world.field("ink")[0, 2, 3:7].tolist() == [0, 1, 2, 0]


def test_a_linked_agent_can_search_whichever_thread_it_decided_on():
    class Hive(Agent):
        def step(self):
            self.forward()

    class Bee(Agent):
        home: Ruled[Hive]
        neighbours: Ruled[int] = 0

        def update(self):
            self.neighbours = len(self.home.nearby(Bee))

    class Meadow(World):
        kinds, size = (Hive, Bee), 4

        def setup(self):
            self.add(Bee, 400, home=self.add(Hive))

    world = Meadow(1, threads=2)
    assert world.engine.all_compiled
    world.run(2)
    assert set(world.table(Bee).neighbours) == {400}
