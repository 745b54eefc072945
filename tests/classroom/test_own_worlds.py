"""Which world `antsim demo` finds in a file. tests/browser/test_sharing.py opens its page."""

import sys

import nbformat
import pytest

from antsim.classroom import Refusal
from antsim.classroom.own_worlds import world_in
from antsim.engine.world import SCENARIOS

TOWN = """import antsim
from antsim import Agent, World

class Person(Agent):
    def step(self):
        self.forward()

class Town(World):
    kinds = (Person,)
    size = 20

    def setup(self):
        self.add(Person, 3)
"""
VILLAGE = "class Village(Town):\n    size = 10\n"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [*sys.path])
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])
    before = dict(SCENARIOS)
    yield tmp_path
    SCENARIOS.clear()
    SCENARIOS.update(before)


def notebook(folder, *cells):
    path = folder / "My town.ipynb"
    cells = list(map(nbformat.v4.new_code_cell, cells))
    nbformat.write(nbformat.v4.new_notebook(cells=cells), path)
    return path


def test_a_script_gives_its_last_class_and_offers_all(folder):
    path = folder / "town.py"
    text = f"# Ein Städtchen\n{TOWN}\n{VILLAGE}\nTown().run(-1)\n"
    path.write_text(text, "utf-8-sig", newline="\r\n")
    world = world_in(path, seed=4)["world"]
    assert (world.name, world.seed, world.tick) == ("Village", 4, 0)
    assert world.restarted("Town").width == 20


def test_a_notebook_gives_its_last_view_and_runs_only_what_that_needs(folder):
    (folder / "town.antsim").write_text("yesterday")
    (folder / "numbers_of_mine.py").write_text("MORE = 4")
    path = notebook(
        folder,
        "%matplotlib inline\n" + TOWN,
        "Town().show()",
        "table = 1 / 0",
        "this is no Python",
        "from numbers_of_mine import MORE\nworld = Town(seed=7, compiled=False)",
        "world.add(Person, MORE)\nworld.save('town.antsim')",
        "def draw(canvas, world): ...\nworld.show(\n    overlay=draw)\nworld.run(-1)",
        "import matplotlib.pyplot as plt\nplt.show()",
    )
    shown = world_in(path, seed=None)
    world = shown["world"]
    assert (world.seed, world.tick, world.count(world.kinds[0])) == (7, 0, 7)
    assert shown["overlay"].__name__ == "draw"
    assert (folder / "town.antsim").read_text() == "yesterday"


def test_a_scenario_keeps_the_notebooks_ant(folder):
    ant = "import antsim\ndef spinner(ant):\n    ant.turn(5)"
    path = notebook(folder, ant, 'antsim.scenario("first-ant", ant=spinner).show()')
    assert world_in(path, seed=1)["world"].ant.__name__ == "spinner"


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        (["x = 1"], "It has no world"),
        ([TOWN, "world = Town()\nworld.add(Persn)\nworld.show()"], "(?s)Line 2.*Persn"),
        ([TOWN, "Town().show()", "Town(.show()"], "SyntaxError"),
        ([TOWN.replace("Person, 3", "Person, -3")], "Line 13"),
    ],
)
def test_a_file_that_cannot_be_shown_names_the_cause(folder, cells, cause):
    with pytest.raises(Refusal, match=cause) as refusal:
        world_in(notebook(folder, *cells), seed=None)
    assert str(refusal.value).startswith("My town.ipynb cannot be shown.")


def test_a_missing_file_is_named(folder):
    with pytest.raises(Refusal, match=r"town.py cannot be shown.*No such file"):
        world_in(folder / "town.py", seed=None)
