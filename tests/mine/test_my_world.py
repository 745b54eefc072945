"""A student solves labs 01 to 06, and their answers run one world."""

import functools
import json
import re
import time

import numpy as np
import pytest

import antsim
from antsim import Ant, Beetle, mine
from antsim.classroom.notebooks import building
from antsim.mine import ant_from, my_world, saved
from antsim.mine.source import ant_source
from tests.helpers import course

LABS = ["01", "02", "03", "03b", "04", "04b", "05", "06"]
ALL_PARTS = (
    "MyAnt, scent_after, spread, is_open, fill_buckets, seen_in_nine, Bush, Highwayman, Refuge"
)
SLIPS = {
    "edges": ("03b", "is_open", "x < 0 or x >= width or y < 0 or y >= height", "False"),
    "walls": ("03b", "is_open", "(int(x), int(y)) not in walls", "True"),
    "buckets": (
        "04",
        "fill_buckets",
        "bucket_of(ant.x, ant.y, size)",
        "bucket_of(ant.y, ant.x, size)",
    ),
    "spreading": ("03b", "spread", "(column - 1, row), leaving", "(column + 1, row), leaving"),
    "fading": ("03", "scent_after", "(1 - evaporation) ** ticks", "evaporation**ticks"),
    "beetles": ("05", "Highwayman", "where=lambda ant: ant.carrying)", "where=lambda ant: True)"),
    "immigration": (
        "06",
        "Refuge",
        "self.count(Ant) < self.fewest",
        "self.count(Ant) <= self.fewest",
    ),
}


@functools.cache
def built(solved):
    return building.notebooks(list(map(course.master_of_lab, LABS)), solved=solved)


class Folder:
    def __init__(self, path):
        self.path = path
        building.write(built(True), path)

    def file(self, lab):
        return next(self.path.glob(f"{lab}-*.ipynb"))

    def replace(self, lab, old, new):
        text = self.file(lab).read_text("utf-8")
        assert old in text
        self.file(lab).write_text(text.replace(old, new), "utf-8")

    def add(self, lab, *cells):
        notebook = json.loads(self.file(lab).read_bytes())
        notebook["cells"] += [{"cell_type": "code", "source": cell} for cell in cells]
        self.file(lab).write_text(json.dumps(notebook), "utf-8")


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Folder(tmp_path)


def outcome(world, ticks=100):
    world.run(ticks)
    return world.column(Ant, "x").tolist(), float(world.field("trail").sum())


def final_world(**options):
    return outcome(my_world("06", ants=20, size=(48, 32), **options))


@pytest.mark.slow
def test_breaking_each_of_the_five_parts_changes_the_final_world(folder, capsys):
    right = final_world()
    assert capsys.readouterr().out == f"Your own parts: {ALL_PARTS}.\n"
    assert final_world(checked=False) == right
    for part, (lab, name, old, new) in SLIPS.items():
        folder.replace(lab, old, new)
        capsys.readouterr()
        replaced = final_world()
        said = f"`{name}` in lab {lab} does not pass its check yet, so you get antsim's"
        assert said in capsys.readouterr().out, part
        assert final_world(checked=False) not in (right, replaced), part
        # Right buckets find what antsim's do. Its other parts work in ways of their own.
        assert (replaced == right) == (part == "buckets"), part
        building.write(built(True), folder.path)


@pytest.mark.slow
def test_a_flaw_that_the_check_misses_shows_in_the_world(folder, capsys):
    right = outcome(my_world("03b", ants=10), 40)
    folder.replace(
        "03b", "(int(x), int(y)) not in walls", "len(walls) > 9 or (x // 1, y // 1) not in walls"
    )
    assert outcome(my_world("03b", ants=10), 40) != right
    assert "so you get" not in capsys.readouterr().out


def test_nothing_but_the_students_function_keeps_ants_out_of_walls(folder):
    def ants_in_walls(world):
        world.draw_walls(22, 14)
        world.add(Ant, 5, x=19.5, y=14.5, heading=0)
        walls, count = world.field("walls")[0], 0
        for _ in range(3):
            world.step()
            count += sum(walls[int(ant.y), int(ant.x)] for ant in world.agents(Ant))
        return count

    def my_ant(ant):
        ant.forward()

    def is_open(x, y, width, height, walls):
        return True

    assert ants_in_walls(my_world("03b", my_ant, ants=0)) == 0
    assert ants_in_walls(my_world("03b", my_ant, is_open, ants=0, checked=False)) > 0


def test_naive_sight_crawls_and_buckets_run_to_the_same_end(folder):
    def my_ant(ant):
        if other := ant.nearest(Ant, within=6, where=lambda one: one.id % 2):
            ant.face(other)
        ant.forward(len(ant.nearby(Ant)) / 4)

    def timed(*sight):
        world = my_world("00", my_ant, *sight, ants=400, size=(270, 180))
        world.step()
        start = time.process_time()
        return outcome(world, 1), time.process_time() - start

    naive, slow = timed(mine.seen_naively)
    bucketed, fast = timed(mine.fill_buckets, mine.seen_in_nine)
    assert naive == bucketed == timed()[0]
    assert slow > 2 * fast


def test_each_part_makes_a_difference_when_it_is_plugged_in(folder):
    world = my_world("05", mine.Refuge, ants=20)
    assert world.count(Beetle) == 4 and world.without(mine.Highwayman).count(Beetle) == 0
    assert world.field("walls").any() and not world.without(mine.is_open).field("walls").any()
    assert "arrivals" in world.latest and "arrivals" not in world.without(mine.Refuge).latest
    for part, total, cells in (mine.scent_after, 100, 5), (mine.spread, 99, 1):
        other = world.without(part)
        other.fill("trail", np.pad([[100.0]], [(5, 54), (5, 84)]))
        other.step()
        assert other.field("trail").sum() == pytest.approx(total)
        assert np.count_nonzero(other.field("trail")) == cells
    orchard = my_world("00", mine.Bush, ants=0, pile_size=5)
    for one, piles in (orchard, 3), (orchard.without(mine.Bush), 0):
        one.assign(antsim.Food, "amount", 0)
        one.run(6)
        assert one.count(antsim.Food) == piles


@pytest.mark.slow
def test_a_world_keeps_its_parts_when_it_is_restarted_or_copied(folder):
    world = my_world("06", ants=10)
    world.run(5)
    copy, again = world.copy(), world.restarted()
    assert outcome(world, 10) == outcome(copy, 10) == outcome(again, 15)


def cut_off(folder):
    folder.file("03").write_bytes(folder.file("03").read_bytes()[:5000])


def untouched(folder):
    folder.file("03").write_bytes(built(False)[folder.file("03").name])


def answered(source):
    return lambda folder: folder.add("03", source)


HEAD = "def scent_after(amount, evaporation, ticks):\n    "
MISHAPS = {
    "is not in this folder": lambda folder: folder.file("03").unlink(),
    "cannot be read": cut_off,
    "has no saved work": untouched,
    "does not pass its check yet": answered(HEAD + "return 0"),
    "raises an error": answered(HEAD + "raise SystemExit"),
    "does not come to an end": answered("while True:\n    scent_after = 1"),
    "has no saved answer": lambda folder: folder.replace("03", "def scent_after", "def scent"),
}


@pytest.mark.parametrize("reason", MISHAPS)
def test_a_part_falls_back_and_says_why(folder, capsys, monkeypatch, reason):
    monkeypatch.setattr(saved, "DEFINING_SECONDS", 0.3)
    ant_from("02")
    MISHAPS[reason](folder)
    world = my_world("03", ants=0)
    assert re.search(f"{reason}, so you get .*antsim's fading", capsys.readouterr().out)
    world.fill("trail", 1)
    world.step()
    assert world.field("trail").max() == pytest.approx(0.99)
    with pytest.raises(ImportError, match=reason):
        from antsim.mine import scent_after  # noqa: F401


def test_an_ant_that_never_ends_its_turn_gives_way_to_the_one_before(folder, capsys, monkeypatch):
    before = ant_from("02")
    monkeypatch.setattr(saved, "DEFAULT_SECONDS", 0.3)
    folder.add("03", "def my_ant(ant):\n    while True:\n        pass")
    assert ant_from("03") is before
    assert "does not come to an end, so you get your ant of lab 02" in capsys.readouterr().out


def test_without_any_notebook_the_whole_world_is_antsims(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    world = my_world()
    world.run(100)
    assert world.delivered and world.walls.any() and world.count(Beetle)
    assert "Your own parts" not in capsys.readouterr().out
    assert issubclass(ant_from("05"), Ant)


def test_renamed_work_is_found_beside_a_fresh_copy_and_a_new_save_is_seen(folder):
    usual = folder.file("03")
    usual.rename(folder.path / "03-mine.ipynb")
    usual.write_bytes(built(False)[usual.name])
    assert mine.scent_after(8, 0.25, 2) == 4.5
    usual.unlink()
    folder.add("03", HEAD + "'New.'\n    return amount * (1 - evaporation) ** ticks")
    assert mine.scent_after.__doc__ == "New."


def test_only_the_definitions_that_an_answer_needs_are_run(folder, capsys):
    cell = """
open("demo", "w")
POWERS = []
for power in range(20):
    POWERS.append(power)
def scent_after(amount, evaporation, ticks):
    return amount * stays(evaporation) ** POWERS[ticks]
print(scent_after(8, 0.25, 2))
"""
    folder.add("03", cell, "def stays(share):\n    return 1 - share", "POWERS = None")
    assert mine.scent_after(8, 0.25, 2) == 4.5
    assert not (folder.path / "demo").exists() and not capsys.readouterr().out


def test_mistaken_calls_name_their_cause(folder):
    with pytest.raises(ValueError, match="Name a lab first"):
        my_world(mine.spread)
    with pytest.raises(ValueError, match="'wall_row' is not a part of your world"):
        my_world("03", mine.wall_row)
    with pytest.raises(ImportError):
        from antsim.mine import sprad  # noqa: F401


LAYER = """
from antsim.mine import ant_from
old_ant = ant_from("{}")
BEND = {}
def my_ant(ant):
    ant.turn(BEND)  # a habit
    old_ant(ant)
"""
GROWN = """
from antsim.mine import ant_from, limit_turn as limited
OldAnt = ant_from("05")
class MyAnt(OldAnt):
    def step(self):
        self.turn(limited(self.age, 4))
        super().step()
"""


@pytest.mark.parametrize("lost", [None, "02", "05"])
def test_the_grown_ants_source_stands_alone_and_does_the_same(folder, lost):
    folder.add("03", LAYER.format("02", 3))
    folder.add("04", LAYER.format("03", -7))
    as_class = "class MyAnt(Ant):\n    def step(self):\n        old_ant(self)"
    as_class += "\n        self.turn(len(self.nearby(MyAnt)))"
    folder.add("05", "from antsim import mine\nold_ant = mine.ant_from(4)\n" + as_class)
    folder.add("06", GROWN if lost != "02" else GROWN.replace("limited(self.age, 4)", "1"))
    if lost:
        folder.file(lost).unlink()
    if lost == "02":
        folder.replace("06", ", limit_turn as limited", "")
    source, names = ant_source(), {}
    assert "mine" not in source and "# a habit" in source
    exec(source, names)
    worlds = [
        antsim.scenario("first-ant", ant=ant, ants=5, seed=1, compiled=False)
        for ant in (names["MyAnt"], ant_from("06"))
    ]
    assert outcome(worlds[0], 50) == outcome(worlds[1], 50)


def test_an_ant_that_builds_on_itself_gets_the_one_before(folder):
    folder.add("03", LAYER.format("03", 3), LAYER.format("04", 3))
    assert "BEND" in ant_from("03").__code__.co_names
    assert "class MyAnt" in ant_source()


@pytest.mark.slow
def test_a_saved_world_never_opens_with_other_parts(folder):
    world = my_world("00", mine.scent_after, mine.Highwayman, mine.is_open, ants=5)
    world.run(3)
    world.save("mine.antsim")
    assert outcome(antsim.load("mine.antsim"), 20) == outcome(world, 20)


@pytest.mark.slow
def test_more_ants_than_the_refuge_can_ask_for(folder):
    world = my_world("06", ants=400, checked=False)
    assert (world.count(Ant), world.fewest) == (400, 200)
    assert my_world("06", checked=False).fewest == 40
