"""Every exercise, quickly. `python -m benchmarks.course` tries more seeds and all examples."""

import pytest

from antsim.checks.trials import Trial
from antsim.classroom.notebooks import building
from antsim.classroom.notebooks.masters import read_course
from antsim.engine.world import SCENARIOS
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
