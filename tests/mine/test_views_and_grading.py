"""The student's own world in a live view, and what the grader makes of `antsim.mine`."""

import pytest

from antsim import Ant, mine
from antsim.classroom.notebooks import building
from antsim.classroom.sandbox.bubblewrap import Isolation
from antsim.classroom.studying.saved_work import mark_all, read_work
from antsim.view.live.layout.captions import titles
from tests.helpers import course
from tests.helpers.notebooks import MASTER, RIGHT, SPINNER
from tests.helpers.views import connected


@pytest.fixture
def solved(tmp_path, monkeypatch):
    masters = [course.master_of_lab(lab) for lab in ("02", "03b", "04", "04b")]
    building.write(building.notebooks(masters, solved=True), tmp_path)
    monkeypatch.chdir(tmp_path)


def test_two_pictures_say_which_part_is_missing(solved):
    world = mine.my_world("00", mine.spread, ants=0)
    left, right = titles([world.without(mine.spread), world])
    assert "spread" in left and "nothing" in right


@pytest.mark.slow
def test_a_view_rewinds_the_world_and_it_plays_on_as_before(solved, open_view, unhurried):
    world = mine.my_world("04b", ants=6, pile_size=3, size=(30, 20))
    player = connected(open_view(world)).player

    def after(ticks):
        for _ in range(ticks):
            player.step()
        return world.column(Ant, "x").tolist(), world.latest, [vars(one) for one in world._bushes]

    first = repr(after(20))
    player.seek(2)
    assert repr(after(18)) == first


@pytest.mark.slow
def test_the_grader_runs_no_other_notebook_and_its_import_costs_other_answers_nothing(
    solved, tmp_path
):
    borrowing = "from antsim.mine import ant_from\nold_ant = ant_from('02')\n"
    path = tmp_path / "01-small.ipynb"
    notebook = RIGHT.spinner(f"{borrowing}{SPINNER}\n    assert old_ant")
    path.write_bytes(bytes(notebook.edit("def ticks_for", lambda text: borrowing + text)))
    work = read_work(path, [MASTER.lab])
    mark_all([work], Isolation(is_on=False))
    assert [one.points for one in work.marks.values()] == [0, 1, 1]
    assert "antsim.mine" in work.marks["spinner"].shown.happened
