"""Every exercise, quickly. `python -m benchmarks.course` tries more seeds and all examples."""

import io

import pytest
from PIL import Image

from antsim.checks.trials import Trial
from antsim.checks.verdicts import judge
from antsim.classroom.notebooks import building
from antsim.classroom.notebooks.masters import read_course
from antsim.engine.world import SCENARIOS
from course.figures import __main__ as figures
from tests.helpers import course

GRADED = [path for path in course.MASTERS if not path.name.startswith("00-")]


def test_the_labs_are_built_from_their_masters():
    stale = building.stale(building.notebooks(read_course(course.COURSE)), course.ROOT / "labs")
    assert not stale, "Run `antsim build course`."


@pytest.mark.parametrize("path", GRADED, ids=lambda path: path.stem)
def test_right_answers_pass_and_wrong_ones_get_their_hints(path):
    master, tried = course.master_at(path), course.attempts(path)
    assert master.lab.exercises
    for exercise in master.lab.exercises:
        assert not list(course.faults_of_solutions(master, exercise, 1)), exercise.name
        assert not list(course.faults_of_attempts(master, exercise, tried, 1)), exercise.name


@pytest.mark.parametrize("name", list(SCENARIOS))
def test_an_empty_scenario_plays(name):
    trial = Trial(0)
    world = trial.empty(name)
    assert not any(map(world.count, world.kinds))
    trial.run(world, 2)
    assert world.tick == 2


def test_a_verdict_shows_the_first_miss_and_an_easy_part_needs_a_hard_one():
    def check(needed, trial):
        with trial.part("hard"):
            trial.sand(size=30)
            trial.expect(False, "", "", "first")
        with trial.part("easy"):
            trial.sand(size=40)
        trial.require_any(needed)

    for needed, earned in ("easy", 1), ("hard", 0), ("misspelt", 0):
        verdict, trial = judge(check, "x", {"x": needed}, [0], [("hard", 2), ("easy", 1)])
        assert (verdict.earned(3), verdict.hint) == (earned, "first")
        assert trial.failed_scene[0].width == 30


def test_each_figure_has_its_function_and_each_function_its_figure():
    wanted = {(topic, name) for topic in figures.TOPICS for name in figures.figures_of(topic)}
    assert {(path.parent.name, path.stem) for path in figures.FOLDER.glob("*/*.png")} == wanted
    drawn = figures.png_of(figures.figures_of("senses")["feelers"])
    assert len(drawn) < 30_000 and Image.open(io.BytesIO(drawn)).width > 800
