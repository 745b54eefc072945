"""What later Pythons do differently must not change what a student's code does."""

import importlib.util
import sys
import textwrap

import pytest

import antsim
from antsim.classroom.grading.statements import statements_of
from antsim.debugging.purity import PurityGuard
from antsim.engine.declarations.kinds import attributes_of
from tests.helpers.worlds import Sandbox, both_ways, state_of

IMPORTS = "import dataclasses, math, typing\nimport antsim\n"
IMPORTS += "from tests.helpers.worlds import Dot, Sandbox\n"


def since(minor):
    return pytest.mark.skipif(sys.version_info < (3, minor), reason=f"needs Python 3.{minor}")


@pytest.fixture
def load(tmp_path, monkeypatch):
    """The code is given as text, since older Pythons could not import this file otherwise."""

    def load(source):
        path = tmp_path / "student.py"
        path.write_text(IMPORTS + textwrap.dedent(source), encoding="utf-8")
        spec = importlib.util.spec_from_file_location("student", path)
        module = importlib.util.module_from_spec(spec)
        monkeypatch.setitem(sys.modules, "student", module)
        spec.loader.exec_module(module)
        return module

    return load


def test_a_world_declares_a_total():
    class Counting(Sandbox):
        score: int = 0

        def update(self):
            self.score += 2

    world = Counting(seed=1, compiled=False)
    world.run(3)
    assert world.score == 6
    assert Counting.parameters["score"].is_total


UNDEFINED_NAMES = """
    def turn_of(dot: NeverImported) -> antsim.Misspelt:
        return dot.id * 2

    def walk(dot: NeverImported):
        dot.turn(turn_of(dot))
        dot.forward()

    class Walker(Dot):
        steps: int = 0
        friend: NeverImported | None = None

        def step(self) -> Nothing:
            self.steps += 1
            walk(self)

    class Meadow(Sandbox):
        score: int = 0
        note: NeverImported = None

        def update(self):
            self.score += 1

        def measures(self) -> Measures:
            return {"score": self.score, "east": float(self.table(Dot).x.sum())}
"""


@since(14)
@pytest.mark.parametrize("name", ["walk", "Walker"])
def test_annotations_with_undefined_names_do_no_harm(load, name):
    student = load(UNDEFINED_NAMES)
    behaviour = getattr(student, name)
    assert both_ways(behaviour)[1] is None
    world = student.Meadow(seed=1, dot=behaviour)
    world.run(3)
    table = antsim.sweep(student.Meadow, vary={"dot": [behaviour]}, seeds=[1], ticks=3, workers=1)
    assert (table.score[0], table.east[0]) == (3, world.measures()["east"])


@since(14)
def test_a_kind_names_a_later_one_without_quotes(load):
    source = """
        class Hunter(antsim.Agent):
            prey: antsim.Ruled[Hare | None] = None

        class Hare(antsim.Agent):
            pass

        class Chase(antsim.World):
            kinds = (Hunter, Hare)
    """
    student = load(source)
    [prey] = attributes_of(student.Hunter, student.Chase.kinds)
    assert (prey.holds, prey.ruled) == (student.Hare, True)


@pytest.mark.parametrize(
    "thing",
    [
        "@dataclasses.dataclass\nclass Thing:\n    size: int = 0",
        "@dataclasses.dataclass(frozen=True, slots=True, order=True)\nclass Thing:\n    size: int",
        "class Thing(typing.NamedTuple):\n    size: int = 0",
        "class Thing(Dot):\n    size: int = 0",
        "Thing = [x for x in vars(math).values() if callable(x)]",
    ],
)
def test_what_python_adds_to_a_definition_does_not_prevent_rewinding(load, thing):
    assert PurityGuard(None, [("Thing", load(thing).Thing)]).unknown == ""


@pytest.mark.parametrize(
    "line",
    [
        pytest.param("type Angle = float", marks=since(12)),
        pytest.param("def same[T](x: T): return x", marks=since(12)),
        pytest.param("dot.word = t'{dot.id}'.strings[0]", marks=since(14)),
        pytest.param("dot.whole = len([*pair for pair in ((1, 2), (3, 4))])", marks=since(15)),
        pytest.param("dot.whole = sum(*pair for pair in ((1, 2), (3, 4)))", marks=since(15)),
    ],
)
def test_new_syntax_runs_as_plain_python(load, line):
    student = load(f"def walk(dot):\n    {line}\n    dot.forward()")
    assert both_ways(student.walk, compiles=False)[1] is None


@since(15)
def test_a_lazy_import_works_in_a_behaviour(load):
    student = load("lazy from math import tau\ndef walk(dot):\n    dot.turn(tau)")
    lazy = Sandbox(seed=1, dot=student.walk)
    lazy.run(3)
    assert state_of(lazy) == state_of(both_ways(student.walk)[0])


def test_sum_of_ints_and_floats_gives_pythons_bits():
    """Python 3.12 and 3.14 each changed how `sum` rounds."""

    def add_up(dot):
        small, large = dot.random(-1, 1) / 1e9, dot.random(-1, 1) * 1e9
        dot.number += sum([small, large, small, -large])
        dot.number += sum([dot.id, small, -dot.id, large]) + sum((large, dot.id, small, 1, -large))

    both_ways(add_up, ticks=200)


def test_grading_sees_the_names_in_annotations():
    [scout] = statements_of(["class Scout(Ant):\n    goal: Place = None"])
    assert {"Ant", "Place"} <= scout.uses


def test_grading_does_not_tie_annotated_assignments_together():
    left, right = statements_of(["left: int = 15\nright: int = -15"])
    assert (left.binds, right.binds) == ({"left"}, {"right"})
