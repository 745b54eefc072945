"""What an entry may do, and what happens in a match when it does more."""

import inspect
import linecache

import numpy as np
import pytest

import antsim
from antsim import Ant, Beetle, Food, Hill, Prey
from antsim.compiler.backend import units
from antsim.engine.runtime import warm_up
from antsim.engine.runtime.jobs import Job
from antsim.models.ants.arena import MOST_SCENT
from antsim.models.ants.sparring import RIVALS
from antsim.tournament import objection, spar
from antsim.tournament.entries import Entry, RuleViolation
from antsim.tournament.loading import admitted
from antsim.tournament.matches import arena_for, played
from antsim.tournament.reducing import entry_of
from tests.helpers import course
from tests.helpers.entries import class_from, colony_code, sparring_code

SHORT = {"maps": 1, "time_limit": 5, "ants": 8, "beetles": 0, "prey": 0}


@pytest.fixture
def eager(monkeypatch):
    """Even a short match waits for native code."""
    monkeypatch.setattr(warm_up, "compile_if_it_pays", lambda jobs, *_: warm_up.compile_all(jobs))


def colony(*arguments, **named):
    return class_from(colony_code(*arguments, **named))


@pytest.mark.parametrize("seed", range(3))
def test_the_arena_looks_the_same_from_both_hills(seed):
    world = antsim.scenario("arena", seed=seed, compiled=False)
    assert world.walls.any() and (world.walls == world.walls[::-1, ::-1]).all()
    for kind in Hill, Food, Beetle, Prey, Ant:
        places = world.table(kind)[["x", "y"]].to_numpy()
        turned = [world.width, world.height] - places
        assert np.abs(places[:, None] - turned).sum(axis=2).min(axis=1).max() < 1e-9
    assert not world.table(Hill).capitalist.any()
    assert list(world.table(Ant).colony.value_counts()) == [40, 40]


def test_a_huge_mark_is_worth_no_more_than_a_full_one():
    def trail_of(amount):
        world = antsim.scenario("arena", ant=lambda ant: ant.mark(amount), seed=1, compiled=False)
        world.run(3)
        return world.field("trail").copy()

    assert (trail_of(1e30) == trail_of(MOST_SCENT)).all()


def test_a_misspelt_rival_is_named():
    with pytest.raises(ValueError, match="did you mean `raiders`"):
        antsim.scenario("arena", rival="raider")


@pytest.mark.parametrize("rival", RIVALS)
def test_a_sparring_colony_keeps_the_rules_but_is_no_entry(rival):
    assert objection(class_from([sparring_code(rival, "Copies")])) == ""
    assert "your own notebook" in objection(RIVALS[rival])


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("self.sense('trail', 0, 3, 1)", "uses `smell`"),
        ("self.deposit('trail', 1, 1)", "uses `mark`"),
        ("self._deliver(self.home)", "`_deliver` is private"),
        ("self.turn(self._stream)", "`_stream` is private"),
        ("self.turn(self.world.seed)", "`.world.tick`"),
        ("world = self.world", "`.world.tick`"),
        ("self.move_to(self.home)", "for the world's rules"),
        ("self.speed = 5", "cannot be assigned"),
        ("self.home.store = 5", "cannot be assigned"),
        ("self.face(self.anyone(Food))", "for the world's rules"),
        ("open('x')", "cannot use `open`"),
        ("super(Ant, self).forward()", "`super().step()`"),
        ("super().__setattr__('speed', 5)", "is private"),
        ("self.say('{0.world.seed}'.format(self))", "f-string"),
        ("global ants", "only its own memory"),
        ("PILES.append(1)", "only its own memory"),
        ("self.foward()", "did you mean `forward`"),
        ("self.turn(self.random * 9)", "`self.random` needs brackets"),
        ("import os", "above your class"),
        ("self.turn(antsim.engine)", "`engine` is no sense"),
    ],
)
def test_a_foul_is_named_with_its_line(line, words):
    found = objection(colony(f"self.forward()\n{line}", before="PILES = []"))
    assert found.startswith("Line 5, `") and words in found


@pytest.mark.parametrize(
    ("members", "words"),
    [
        ("speed = 5", "`speed` already"),
        ("sight: float = 50", "`sight` already"),
        ("energy: float = 500", "`energy` already"),
        ("def forward(self): pass", "`forward` already"),
        ("def update(self): pass", "`update` already"),
        ("def from_buffer_copy(self): pass", "`from_buffer_copy` already"),
        ("def __bool__(self): return False", "rename `__bool__`"),
        ("_is_ruled = True", "rename `_is_ruled`"),
        ("@request\ndef feast(self): pass", "not a plain function"),
        ("def __init__(self): self.speed = 9", "cannot be assigned"),
        ("def __init__(self): self.forward()", "not move or act"),
        ("team = ' '", "no name yet"),
        ("motto = 'x' * 121", "at most 120"),
    ],
)
def test_a_class_cannot_change_what_an_ant_is(members, words):
    assert words in objection(colony("self.forward()", members))


@pytest.mark.parametrize(
    ("before", "words"),
    [
        ("from antsim.engine.space.plane import walk as helper", "not a plain function"),
        ("import os\ndef helper(ant): os.getpid()", "the module `os`"),
        ("import random\ndef helper(ant): random.seed(1)", "leave out `seed`"),
        ("def make(n): return lambda ant: ant.turn(n)\nhelper = make(3)", "another function"),
    ],
)
def test_helpers_are_the_teams_own(before, words):
    assert words in objection(colony("helper(self)", before=before))


@pytest.mark.parametrize(
    "start",
    [
        "import os",
        "from math import __loader__",
        "X = abs(1)",
        "__name__ = 'antsim.engine.x'",
        "def f(x=abs(1)): pass",
        "def f(x: abs(1)): pass",
        "def f(x): pass\n@f\ndef g(): pass",
        "def property(f): pass",
        "class Base(dict): pass",
        "class Base(Ant, metaclass=abs): pass",
        "class Base(Ant):\n    n: abs(1) = 0",
        "class Base(Ant):\n    abs(1)",
    ],
)
def test_no_text_runs_code_while_it_is_defined(start):
    """The text comes from a process in which a notebook has run, so it may be anything."""
    good = "class Ours(Ant):\n    team = 'Us'\n    def step(self): pass\n"
    assert admitted(Entry(good, ()))
    with pytest.raises(RuleViolation):
        admitted(Entry(f"{start}\n{good}", ()))


def test_an_entry_holds_values_and_not_what_computed_them():
    before = "TURN = sum([1, 2])\nHOME = Place(1, -2)\ndef bend(a, by=TURN * 2): return a + by"
    source = entry_of(colony("self.turn(bend(TURN))\nself.face(HOME)", before=before)).source
    assert "TURN = 3" in source and "by=6" in source and "sum" not in source


@pytest.mark.parametrize("compiled", [False, True])
def test_the_budget_is_exact_at_both_speeds(compiled, eager):
    """A round counts 1, and so does a call: 1,000 in tick 4, and 1,001 in tick 5."""
    step = "for _ in range(499):\n    self.think()\nfor _ in range(self.age - 1):\n    pass"
    table = spar(colony(step, "def think(self): pass"), "drifters", compiled=compiled, **SHORT)
    assert list(table.points) == [0, 0]
    assert all(one.startswith("In tick 5. Line 6, `for") for one in table.forfeit)
    assert "more than 1,000 loop rounds" in table.forfeit[0]


@pytest.mark.parametrize(
    ("step", "words"),
    [
        ("self.face(self.nearest(Food))", "Line 4, `self.face(self.nearest(Food))`: TypeError"),
        ("n = 3\nfor _ in range(99):\n    n *= n", "beyond 64 bits"),
        ("self.turn((self.id + 2) ** 10**15)", "beyond 64 bits"),
        ("for _ in range(999):\n    self.nearest(Ant, where=lambda other: False)", "1,000 loop"),
        ("[0 for _ in range(1001)]", "1,000 loop"),
        ("sum(range(10**12))", "10,000 items"),
        ("[0] * 10**6", "10,000 items"),
        ("for _ in range(2):\n    self.step()", "1,000 loop"),
        ("kind = Ant\nkind.heading = 1", "cannot be changed"),
        ("kind, kind.heading = Ant, 1", "cannot be changed"),
        ("shared = PATH\nshared.append(1)", "`PATH` was changed"),
        ("self.home.smell()", "smell"),
        ("(x for x in ()).gi_frame\nself.gi_frame = 0", "'generator' object has no attribute"),
    ],
)
def test_a_fault_is_a_forfeit_for_its_own_side(step, words):
    table = spar(
        colony("pass"), colony(step, before="PATH = []"), compiled=False, **SHORT | {"ants": 20}
    )
    assert list(table.points) == [1, 1]
    for one in table.forfeit:
        assert one.startswith("The rival: In tick 1.") and words in one


TAUGHT = """
import random
from antsim.models.ants.behaviours import carry_home

class Logbook:
    def __init__(self):
        self.amount, self.places = 0, {}

    def update(self, place):
        self.amount += 1
        self.places[f"{place.x:.0f}"] = place

class Base(Ant):
    seen: list = []

    def __init__(self):
        self.log = Logbook()
        self.side = random.choice([-1, 1])

    def step(self):
        self.turn(self.side * random.uniform(-9, 9))
        self.forward()
"""
TAUGHT_STEP = """found = []
for ant in self.nearby(Ant):
    found.append(ant)
piles = [pile for pile in self.nearby(Food) if not self.carrying]
if piles:
    self.take(max(piles, key=lambda pile: pile.amount))
self.seen += sorted({ant.colony for ant in found})[:1]
self.log.update(self.place)
self.say(f"{self.log.amount} {'a b'.split()[0].upper()}")
if self.carrying:
    carry_home(self)
    self.forward()
elif not piles:
    super().step()
else:
    self.face(piles[0])
    self.forward()"""


def test_all_that_the_labs_teach_plays_the_same_compiled_or_not(eager):
    cells = colony_code(TAUGHT_STEP, before=TAUGHT)
    ours = class_from([cell.replace("Ours(Ant)", "Ours(Base)") for cell in cells])
    assert objection(ours) == ""
    settings = SHORT | {"time_limit": 200, "ants": 20, "piles": 30}
    table = spar(ours, "drifters", compiled=False, **settings)
    assert list(table.forfeit) == ["", ""] and table.crumbs.all()
    assert table.equals(spar(ours, "drifters", **settings))


def test_all_objections_come_at_once():
    ours = colony("self.foward()\nos.getpid()\nself.speed = 3", "sight = 9", "import os", team="")
    found = objection(ours).splitlines()
    for words in "module `os`", "`forward`", "`speed` cannot", "`sight` already", "no name yet":
        assert sum(words in line for line in found) == 1, words


def test_a_foes_attributes_are_out_of_reach_even_under_the_same_name():
    spy = colony("for one in self.nearby(Ant):\n    one.plan", "plan: int = 0\nmotto = 'Spy'")
    table = spar(
        spy, colony("pass", "plan: int = 0"), compiled=False, **SHORT | {"size": 12, "rocks": 0}
    )
    assert all("AttributeError" in one and "plan_" not in one for one in table.forfeit)


def test_a_newborns_error_is_its_own_sides_forfeit():
    late = colony("pass", "def __init__(self):\n    assert self.world.tick == 0")
    pair = admitted(entry_of(late)), admitted(entry_of(colony("pass")))
    world = arena_for(pair, 0, False, compiled=False, ants=2)
    match = played(world, pair, lambda *_: (world.step(), world.add(Ant, colony=0)))
    assert "AssertionError" in match.forfeits[0] and match.points == 0


def ant_solutions():
    """Each exercise that a behaviour or a class of ants answers, with its notebook's names."""
    for master in map(course.master_at, course.MASTERS):
        for exercise in master.lab.exercises:
            names = course.answer_in(master.solved, exercise)
            answer = names[exercise.name]
            if inspect.isclass(answer) and issubclass(answer, Ant):
                yield names, f"class Wrapped({answer.__name__}):\n    team = 'Us'"
            elif inspect.isfunction(answer) and list(inspect.signature(answer).parameters) == [
                "ant"
            ]:
                step = f"def step(self):\n        {exercise.name}(self)"
                yield names, f"class Wrapped(antsim.Ant):\n    team = 'Us'\n    {step}"


def test_every_solution_for_an_ant_is_admitted():
    objections = []
    for number, (names, source) in enumerate(ant_solutions()):
        name = f"<wrapped-{number}>"
        linecache.cache[name] = (0, None, source.splitlines(True), name)
        names["antsim"] = antsim
        exec(compile(source, name, "exec"), names)
        objections.append((source, objection(names["Wrapped"])))
    assert len(objections) >= 15
    assert [one for one in objections if one[1]] == []


def test_a_match_is_the_same_counted_or_not_and_compiled_or_not(eager):
    copy, settings = class_from([sparring_code("raiders", "A")]), {"time_limit": 150, "ants": 20}
    fast = spar(copy, "drifters", maps=1, **settings)
    assert fast.equals(spar(copy, "drifters", maps=1, compiled=False, **settings))
    for row in fast.itertuples():
        given = {"ant": "raiders", "rival": "drifters", "swapped": row.swapped} | settings
        world = antsim.scenario("arena", row.seed, compiled=False, **given)
        world.run(150)
        assert world.latest["red" if row.swapped else "blue"] == row.crumbs
    assert fast.crumbs.any()


def test_a_short_match_does_not_wait_for_the_compiler(monkeypatch):
    monkeypatch.setattr(Job, "finish_compiling", lambda _: pytest.fail("It has waited."))
    assert len(spar(colony("self.turn(17.25)"), "drifters", **SHORT)) == 2


def test_another_opponent_needs_no_new_code(eager):
    ours = class_from([sparring_code("raiders", "A")])
    wide = class_from([sparring_code("drifters", "B") + "Ours.__annotations__ = {'n': int}"])
    spar(ours, "drifters", **SHORT)
    spar(wide, "drifters", **SHORT)
    known = set(units._codes)
    spar(wide, ours, **SHORT)
    assert set(units._codes) == known
