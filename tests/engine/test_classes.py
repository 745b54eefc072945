"""Ordinary classes: `__init__`, and attributes without annotations."""

import random
from dataclasses import dataclass

import numpy as np
import pytest

import antsim
from antsim import Agent, Ant, Field, Place, Ruled, World, request
from antsim.debugging.hot_reload import with_changes
from antsim.debugging.inspection import Inspection
from antsim.engine.errors import explain
from tests.helpers.worlds import Dot, Sandbox, staged, state_of


def world_of(*kinds, compiled=False, **declared):
    return type("Own", (World,), {"kinds": kinds, "size": 30, **declared})(1, compiled)


def exactly(world, kind, *names):
    """`repr` tells 1 from 1.0 and from True."""
    return [repr([getattr(agent, name) for name in names]) for agent in world.agents(kind)]


class Saver(Agent):
    interest = 0
    RATE = 0.5
    rank: Ruled[int] = 0

    def __init__(self, wealth=10):
        super().__init__()
        self.wealth = wealth
        self.rank, self.speed = 3, 2
        self.settle()

    def settle(self):
        self.home, self._visits = self.place, 0

    def step(self):
        self._visits += 1
        if self.id == 0:
            self.interest += self.RATE


def test_init_runs_for_each_agent_and_numbers_keep_their_types():
    world = world_of(Saver)
    world.add(Saver, 2, x=[3, 4], y=5)
    world.run(2)
    assert exactly(world, Saver, "wealth", "interest", "_visits", "rank", "speed", "home") == [
        "[10, 1.0, 2, 3, 2.0, Place(x=3.0, y=5.0)]",
        "[10, 0, 2, 3, 2.0, Place(x=4.0, y=5.0)]",
    ]
    table = world.table(Saver)
    assert (table.wealth.dtype, table.interest.dtype) == (np.int64, np.float64)
    assert not {"RATE", "_visits"} & set(table)


def test_keywords_go_to_init_or_override_it():
    world = world_of(Saver)
    world.add(Saver, 2, wealth=np.array([1, 2]), rank=7, home=None, interest=[0.5, "no"], speed=4)
    assert exactly(world, Saver, "wealth", "rank", "home", "interest", "speed") == [
        "[1, 7, None, 0.5, 4.0]",
        "[2, 7, None, 'no', 4.0]",
    ]
    with pytest.raises(ValueError, match="one for each of the 3 agents"):
        world.add(Saver, 3, wealth=[1, 2])
    with pytest.raises(TypeError, match="did you mean `wealth`"):
        world.add(Saver, welth=1)
    assert world.count(Saver) == 2


def test_column_assign_help_and_the_inspector_know_them():
    world = world_of(Saver)
    world.add(Saver, 3, wealth=range(3), x=[1, 2, 3], y=1)
    world.assign(Saver, "wealth", world.column(Saver, "wealth") / 2)
    assert exactly(world, Saver, "wealth") == ["[0.0]", "[0.5]", "[1.0]"]
    assert Inspection.at(world, 2, 1, 0).facts()["wealth"] == 0.5
    assert "wealth" in Saver.__doc__.split()
    with pytest.raises(TypeError, match="`for` loop"):
        world.assign(Saver, "wealth", {})


def test_an_attribute_gives_back_whatever_it_was_given():
    pool = [0, -1, 2**63, 0.0, -0.0, 2.5, True, None, "", "a", "a" * 500, (1, 2), Place(1.5, -2.0)]
    chance = random.Random(1)
    script = [[chance.choice([*pool, [1], {"a": 1}]) for _ in range(20)] for _ in range(10)]

    class Box(Agent):
        def __init__(self):
            self.content = None

        def step(self):
            self.content = script[self.age][self.id]
            assert self.age < 9 or self.id < 19

    world = world_of(Box)
    world.add(Box, 20)
    for values in script[:9]:
        world.step()
        assert exactly(world, Box, "content") == [repr([value]) for value in values]
    with pytest.raises(AssertionError):
        world.step()
    assert exactly(world, Box, "content") == [repr([value]) for value in script[8]]


def test_a_failed_init_leaves_the_world_as_it_was():
    class Seed(Agent):
        def __init__(self, size=1):
            self.world.sown += 1
            self.notes = [size]
            self.deposit("soil")
            self.share = 1 / size

    def make():
        declared = {"__annotations__": {"sown": int}, "sown": 0}
        world = world_of(Seed, fields=lambda self: {"soil": Field()}, **declared)
        world.add(Seed)
        return world

    world, untouched = make(), make()
    with pytest.raises(ZeroDivisionError):
        world.add(Seed, 3, size=[1, 2, 0])
    for one in world, untouched:
        one.add(Seed, 2)
        one.step()
    assert (world.sown, state_of(world)) == (3, state_of(untouched))


def test_the_random_module_is_seeded_in_init():
    class Die(Agent):
        def __init__(self):
            self.roll = random.random()

    def rolls():
        world = world_of(Die)
        world.add(Die)
        world.add(Die)
        return world.table(Die).roll.tolist()

    first = rolls()
    assert first == rolls()
    assert first[0] != first[1]


class Cell(Agent):
    def __init__(self, generation=0):
        super().__init__()
        self.generation, self.luck = generation, self.random()
        self.food, self.mood, self.nest = 0, "calm", None

    def step(self):
        self.food = min(2, max(0, self.food + self.random(-1, 2)))
        for _ in range(self.generation):
            self.turn(10)
        if self.nest:
            self.face(self.nest)
        self.forward()

    def update(self):
        if self.age == 1 and self.generation < 2:
            self.spawn(Cell, generation=self.generation + 1, mood=self.food > 1)
            self.nest = self.place
        if self.age == 2 and self.id == 0:
            self.clone().mood = "copy"


def test_spawn_runs_init_and_clone_does_not_and_both_compile():
    names = "generation", "luck", "food", "mood", "nest", "place"
    plain, fast = world_of(Cell), world_of(Cell, compiled=True)
    fast.add(Cell, 5)
    plain.add(Cell, 5)
    assert fast.engine.all_compiled, fast.engine
    fast.run(6)
    plain.run(6)
    assert exactly(fast, Cell, *names) == exactly(plain, Cell, *names)
    assert sum(status.repeated for status in fast.engine.shown) <= 1  # to make room for births
    table = fast.table(Cell)
    assert set(map(type, (cell.food for cell in fast.agents(Cell)))) == {int, float}
    assert table.generation.max() == 2
    assert table.luck[table.luck.duplicated()].tolist() == [table.luck[0]]

    for world in plain, fast:  # a type that the compiled code has never met
        world.assign(Cell, "food", True)
        world.run(2)
    assert exactly(fast, Cell, *names) == exactly(plain, Cell, *names)


def test_a_clone_has_its_own_copy_of_an_object():
    class Amoeba(Agent):
        def __init__(self):
            self.genes = [self.id]

        def update(self):
            self.clone().genes.append("child")

    world = world_of(Amoeba)
    world.add(Amoeba)
    world.step()
    assert world.table(Amoeba).genes.tolist() == [[0], [0, "child"]]


def test_a_class_value_stays_shared_unless_an_agent_is_assigned_it():
    class Prey(Agent):
        bitten = False
        made = 0

        def __init__(self):
            Prey.made += 1
            self.number = self.made

    class Biter(Agent):
        def step(self):
            self.bite(self.nearest(Prey))

        @request
        def bite(self, prey: Prey):
            prey.bitten = True

    world = world_of(Prey, Biter)
    world.add(Prey, 2, x=[1, 20], y=1)
    world.add(Biter, x=1, y=1)
    world.step()
    assert exactly(world, Prey, "number", "bitten") == ["[1, True]", "[2, False]"]


def test_a_behaviours_init_comes_after_the_kinds_and_after_the_rule_that_spawns_it():
    class Bee(Agent):
        hive: Ruled[int] = 0

        def __init__(self):
            self.hive += 1
            self.job = "none"

        def update(self):
            if self.id == 0:
                self.spawn(Bee).hive += 10
                self.clone()

    class Scout(Bee):
        def __init__(self):
            super().__init__()
            self.first = self.hive, self.id
            self.job += " yet"

        def step(self):
            pass

    world = world_of(Bee, behaviours=lambda self: {Bee: Scout})
    world.add(Bee)
    world.step()
    assert world.table(Scout)["first"].tolist() == [(1, 0), (11, 1), (1, 0)]
    assert set(world.column(Bee, "job")) == {"none yet"}


@pytest.mark.parametrize(
    "cheat",
    [
        lambda ant: setattr(ant, "energy", 1e9),
        lambda ant: setattr(ant, "speed", 9),
        lambda ant: ant.move_to((1, 1)),
        lambda ant: ant.spawn(Ant),
        lambda ant: ant.forward(),
        lambda ant: ant.deposit("trail"),
    ],
)
def test_a_behaviours_init_gains_nothing(cheat):
    class Cheat(Ant):
        def __init__(self):
            cheat(self)

        def step(self):
            pass

    world = staged(Cheat)
    with pytest.raises((AttributeError, TypeError), match=r"only|Only|not move or act"):
        world.add(Ant)
    assert world.count(Ant) == 0


def test_a_behaviours_init_cannot_change_others():
    kept = []

    class Thief(Ant):
        def __init__(self):
            kept.append(self)
            for victim in (self.home, *kept[:-1], *self.nearby(Ant)):
                with pytest.raises(AttributeError, match="cannot change another agent"):
                    victim.heading = 5

        def step(self):
            pass

    staged(Thief, ants=3)
    assert len(kept) == 3


@pytest.mark.parametrize(("order", "compiled"), [("together", 0), ("by id", 0), ("by id", 1)])
def test_what_a_rule_gives_a_newborn_overrides_its_behaviours_init(order, compiled):
    class Bee(Agent):
        def __init__(self, size=1):
            self.size, self.job = size, "none"

        def update(self):
            if self.id == 0:
                self.spawn(Bee, size=3).range = 7
                self.spawn(Bee)

    class Scout(Bee):
        def __init__(self):
            super().__init__()
            self.job, self.range = "scout", 2 * self.size

        def step(self):
            pass

    def setup(self):
        assert self.add(Bee, size=2).range == 4
        self.add(Bee, job="queen", range=0)
        self.add(Bee).range += 0.5

    declared = {"order": order, "setup": setup, "behaviours": lambda self: {Bee: Scout}}
    world = world_of(Bee, compiled=compiled, **declared)
    assert world.engine.all_compiled == compiled, world.engine
    world.step()
    assert exactly(world, Bee, "size", "job", "range") == [
        "[2, 'scout', 4]",
        "[1, 'queen', 0]",
        "[1, 'scout', 2.5]",
        "[3, 'scout', 7]",
        "[1, 'scout', 2]",
    ]


def test_a_rule_that_catches_a_failed_init_has_added_nobody():
    class Fussy(Agent):
        def __init__(self, size):
            self.share = 1 / size

    def setup(self):
        with pytest.raises(ZeroDivisionError):
            self.add(Fussy, 3, size=[1, 0, 1])
        with pytest.raises(ZeroDivisionError):
            self.add(Fussy, size=2).spawn(Fussy, size=0)

    assert world_of(Fussy, setup=setup).table(Fussy).share.tolist() == [0.5]


class Misspelt(Dot):
    def __init__(self):
        self.panic = 0

    def step(self):
        self.panik = 1


class Sometimes(Dot):
    def __init__(self):
        if self.id < 0:
            self.panic = 0

    def step(self):
        self.turn(self.panic)


class OneUnderscore(Dot):
    def _init_(self):
        self.panic = 0

    def step(self):
        pass


class WithArgument(Dot):
    def __init__(self, panic):
        self.panic = panic

    def step(self):
        pass


class Ageing(Dot):
    def __init__(self):
        self.age = 0

    def step(self):
        pass


class Counting(Dot):
    def __init__(self):
        self._requests = []

    def step(self):
        pass


@pytest.mark.parametrize(
    ("behaviour", "message"),
    [
        (Misspelt, "did you mean `panic`"),
        (Sometimes, "no `panic` yet"),
        (OneUnderscore, "did you mean `__init__`"),
        (WithArgument, "`self` and nothing else"),
        (Counting, "`_requests`.*another name"),
        (Ageing, "`age`.*another name"),
    ],
)
def test_slips_are_caught(behaviour, message):
    with pytest.raises((AttributeError, TypeError), match=message) as caught:
        Sandbox(1, False, dot=behaviour).step()
    assert "Line" in explain(caught.value)


def test_hot_reload_keeps_the_world_unless_init_has_changed():
    class Old(Dot):
        def __init__(self):
            self.count = 0

        def step(self):
            self.count += 1

    class Faster(Dot):
        def __init__(self):
            self.count = 0

        def step(self):
            self.count += 0.25

    class Later(Faster):
        def __init__(self):
            self.count = 5

    world = Sandbox(1, False, dot=Old, dots=1)
    world.step()
    assert with_changes(world, {Old: Faster}) is world
    world.step()
    assert world.table(Dot)["count"].tolist() == [1.25]
    new = with_changes(world, {Faster: Later})
    assert (new.tick, new.table(Dot)["count"].tolist()) == (0, [5])


def test_a_sweep_runs_init():
    class Bank(World):
        kinds = (Saver,)

        def setup(self):
            self.add(Saver, 3)

        def measures(self):
            return {"wealth": self.column(Saver, "wealth").sum()}

    assert antsim.sweep(Bank, seeds=2, ticks=1, workers=1).wealth.tolist() == [30, 30]


def test_inheritance_and_dataclasses_work_as_usual():
    class Animal(Agent):
        def __init__(self, legs=4):
            self.legs = legs

    class Bird(Animal):
        def __init__(self, song, **rest):
            super().__init__(**rest)
            self.song = song

        def step(self):
            self.__init__("again")

    @dataclass
    class Stone(Agent):
        weight: float = 2

    world = world_of(Bird, Stone)
    world.add(Bird, song="la", legs=2, x=3)
    world.add(Stone, 2, weight=[1, 3])
    assert exactly(world, Bird, "song", "legs", "x") == ["['la', 2, 3.0]"]
    world.step()
    assert exactly(world, Bird, "song", "legs") == ["['again', 4]"]
    assert world.table(Stone).weight.tolist() == [1, 3]
    with pytest.raises(TypeError, match="missing 1 required positional argument: 'song'"):
        world.add(Bird)


def test_a_behaviour_finds_the_classes_that_build_on_the_one_it_asks_for():
    class Caller(antsim.Ant):
        heard: int = 0

        def step(self):
            self.heard = len(self.nearby(Caller))

    class Louder(Caller):
        pass

    def idle(ant):
        pass

    world = antsim.scenario("first-ant", ant=[Louder, idle], colonies=2, ants=0, compiled=False)
    for colony in 0, 1:
        world.add(antsim.Ant, 3, x=30, y=20, colony=colony)
    world.step()
    assert [ant.heard for ant in world.agents(Caller)] == [2, 2, 2]


def test_an_attribute_named_like_a_verb_is_told_to_take_another_name():
    class Learner(antsim.Ant):
        def __init__(self):
            self.choice = 3

        def step(self):
            self.heading = self.choice * 45

    with pytest.raises(TypeError, match="has `choice` already, so `Learner` needs another name"):
        antsim.scenario("first-ant", ant=Learner, compiled=False)
