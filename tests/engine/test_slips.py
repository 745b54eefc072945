"""Beginners' slips: each must show the student's line, a plain sentence and the fix."""

import contextlib
import io
import re
from pathlib import Path

import pytest
from ipycanvas import Canvas
from IPython.core.interactiveshell import InteractiveShell

import antsim
from antsim.checks.verdicts import judge
from antsim.classroom.notebooks.masters import read_cells
from antsim.classroom.notebooks.reading import code_of
from antsim.engine.errors import explain
from antsim.engine.slips import inference
from antsim.engine.slips.silent import check_behaviour, check_methods, slips_in_cell
from antsim.notebook import add_hints
from antsim.view.playback.player import Player
from antsim.view.playback.stop_button import StopButton
from antsim.view.render.overlays.pen import Pen
from tests.helpers import course

START = """
import antsim
from antsim import Agent, Ant, Food, Ruled, World, parameter, request
from antsim.models.ants.scenarios import Street

def watch(behaviour, piles=0):
    antsim.scenario("first-ant", ant=behaviour, piles=piles, seed=1, compiled=False).run(3)
"""
CELLS = Path(__file__).with_name("slips.txt").read_text("utf-8").split("\n# %% ")[1:]
SLIPS = [cell.split("\n", 1) for cell in CELLS]


@pytest.fixture(scope="module")
def shell():
    yield new_shell()
    InteractiveShell.clear_instance()


def new_shell():
    shell = InteractiveShell.instance(colors="nocolor")
    add_hints()
    return shell


def output_of(shell, cell):
    """What a cell shows in a notebook that has run only `START`."""
    for name in [name for name in shell.user_ns if name not in shell.user_ns_hidden]:
        del shell.user_ns[name]
    shell.run_cell(START, store_history=True)
    with contextlib.redirect_stdout(io.StringIO()) as shown, contextlib.redirect_stderr(shown):
        result = shell.run_cell(cell.replace("  # !", ""), store_history=True)
    return re.sub(r"\x1b\[[\d;]*m", "", shown.getvalue()), result


@pytest.mark.parametrize(("words", "cell"), SLIPS, ids=[words for words, _ in SLIPS])
@pytest.mark.filterwarnings("ignore::SyntaxWarning")
def test_a_slip_gets_its_line_and_its_fix(words, cell, shell):
    shown, result = output_of(shell, cell)
    [line] = [number for number, text in enumerate(cell.splitlines(), 1) if "# !" in text]
    error = result.error_before_exec or result.error_in_exec
    assert re.search(rf"-> +{line} |line {line}\n|Line {line}:", shown), shown
    assert words in shown.rpartition(f"{type(error).__name__}:")[2], shown
    assert not re.search(r"File .*(antsim.engine|site-packages)", shown), shown
    if error:  # The live view, sweeps and checks show this text.
        assert words in explain(error)
        assert re.search(rf"[Ll]ine {line}\b", explain(error))


CORRECT = [
    "other = ant.nearest(Ant, where=is_hungry)",
    "other = ant.nearest(Ant, 5, ant.is_friend)",
    "others = sorted(ant.nearby(Ant), key=ant.distance)",
    "go = ant.forward\n    go()",
    "go = ant.forward\n    if go:\n        go()",
    "go = ant.blocked\n    go = go()\n    if go:\n        pass",
    "go = ant.carrying and ant.drop or ant.forward\n    go()",
    "go = ant.drop if ant.carrying else ant.forward\n    if go == ant.drop:\n        go()",
    "for action in ant.mark, ant.forward:\n        action()",
    "is_hungry = ant.energy < 5\n    if is_hungry:\n        pass",
    "if is_hungry:\n        is_hungry(ant)",
    "if is_hungry is not None and callable(ant.forward):\n        pass",
    "if hook:\n        pass",
    "ant = ant.place\n    if ant.count:\n        pass",
    "ones = [1 for ant in [Stone] if ant.blocked]",
    "(lambda ant: not ant.blocked)(Stone)",
    "try:\n        ant.smell\n    except AttributeError:\n        pass",
    "ant.say('%s' % is_hungry)",
    "min = 3\n    ant.turn(min + 1)",
    "if chosen(ant):\n        chosen(ant)()",
    "ant.carrying and ant.drop()",
    "if ant.age == 0 or True:\n        pass",
    "ant.turn(Food.amount / 2)",
    "one = other = 1\n    one, other = other, one",
]
HELPERS = """
def is_hungry(ant):
    return ant.energy < 5

def chosen(ant):
    if ant.age:
        return None
    return ant.forward

class Stone:
    blocked = False

hook = is_hungry
"""


@pytest.mark.parametrize("lines", CORRECT)
def test_correct_code_gets_no_remark(lines, shell):
    assert output_of(shell, f"{HELPERS}\ndef mine(ant):\n    {lines}\nwatch(mine)")[0] == ""


def test_a_correct_class_gets_no_remark(shell):
    cell = """
class Mine(Ant):
    steps: int = 0
    plan: object = None

    @property
    def is_tired(self):
        return self.steps > 3

    def is_hungry(self, other):
        return other.energy < 5

    def step(self):
        steps = self.steps + 1
        self.steps = steps
        self.plan = self.is_hungry
        if self.is_tired or self.plan == self.is_hungry:
            self.nearest(Ant, where=self.is_hungry) or self.forward()

watch(Mine)
"""
    assert output_of(shell, cell)[0] == ""


def test_is_may_compare_attributes_with_other_objects_than_agents(shell):
    cell = """
class Mine(Ant):
    HOME = "home"
    target = path = old_path = None

    def step(self):
        self.target = self.nearest(Ant) or self.HOME
        self.old_path = self.path
        self.path = self.old_path or []
        if self.target is self.HOME or self.target is None or self.path is self.old_path:
            self.forward()

watch(Mine)
"""
    assert output_of(shell, cell)[0] == ""


def test_a_behaviour_without_source_runs():
    names = {}
    exec("def mine(ant):\n    ant.forward()", names)
    world = antsim.scenario("first-ant", ant=names["mine"], compiled=False)
    world.run(2)
    assert world.tick == 2


def test_no_example_in_the_docs_is_refused():
    examples = [one for one in course.public_examples() if one]
    assert len(examples) > 100
    for example in examples:
        if isinstance(example, type):
            check_methods(example)
        else:
            check_behaviour(example, antsim.Ant)


@pytest.mark.parametrize("path", course.MASTERS, ids=lambda path: path.stem)
def test_the_labs_and_their_right_answers_get_no_remark(path):
    rights = [attempt.source for attempt in course.attempts(path) if attempt.is_right]
    names = {name: getattr(antsim, name) for name in antsim.__all__}
    for cell in [*code_of(read_cells(path)), *rights]:
        assert not list(map(str, slips_in_cell(cell, names))), cell


def test_a_check_finds_the_slip_behind_its_own_wrapper(shell):
    output_of(shell, "def walker(ant):\n    if ant.blocked:\n        ant.turn(90)")

    def check(walker, trial):
        def watched(ant):
            walker(ant)

        trial.sand(ant=watched)

    verdict, _ = judge(check, "walker", shell.user_ns, [0])
    assert verdict.happened.startswith("Line 2, in walker:\n    if ant.blocked:\n")
    assert "Line 2: `ant.blocked` needs brackets" in verdict.happened


def test_a_helper_that_is_defined_again_is_read_again(shell):
    cell = "def helper(ant):\n    ant.forward()\ndef mine(ant):\n    helper(ant)\nwatch(mine)\n"
    shown, _ = output_of(shell, f"{cell}def helper(ant):\n    ant.mark\nwatch(mine)")
    assert "Line 7: `ant.mark` needs brackets" in shown


def test_the_source_is_read_once_for_many_worlds():
    def mine(ant):
        ant.forward()

    antsim.scenario("first-ant", ant=mine)
    misses = inference.outline_of.cache_info().misses
    antsim.scenario("first-ant", ant=mine)
    assert inference.outline_of.cache_info().misses == misses


def test_a_view_names_a_slip_in_new_code_and_takes_the_fix():
    def old(ant):
        ant.forward()

    def new(ant):
        if ant.blocked:
            ant.turn(90)

    def fixed(ant):
        ant.turn(90)

    player = Player([antsim.scenario("first-ant", ant=old, seed=1)], StopButton(lambda: None))
    player.swap({old: new})
    assert "in new:\n    if ant.blocked:\n" in player.error
    assert "`ant.blocked` needs brackets" in player.error
    player.swap({old: fixed})
    assert player.world.ant is fixed


def test_a_bad_colour_shows_only_the_students_line():
    def overlay(canvas):
        canvas.fill_style = "rde"

    with pytest.raises(Exception, match="rde") as caught:
        overlay(Pen(Canvas(), 1))
    text = explain(caught.value)
    assert 'in overlay:\n    canvas.fill_style = "rde"\n' in text
    assert text.count("Line ") == 2  # The other line is this test's.
    assert 'That is no colour. Write a name such as "red"' in text


def test_an_error_keeps_its_type_and_gets_one_hint(shell):
    shown, result = output_of(shell, "def mine(ant):\n    prnt(1)\nwatch(mine)")
    error = result.error_in_exec
    assert type(error) is NameError and error.name == "prnt"
    assert "NameError: name 'prnt' is not defined\n" in shown
    assert explain(error).lower().count("did you mean") == 1


def test_an_error_of_the_students_own_gets_no_hint(shell):
    _, result = output_of(shell, "raise KeyError('mine')")
    assert not hasattr(result.error_in_exec, "__notes__")
