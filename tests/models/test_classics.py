"""Each classic shows its known result. benchmarks/classics.py has the long runs."""

import inspect
import runpy
from unittest import mock

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from antsim.engine.world import SCENARIOS
from antsim.view.story.docstrings import story_of
from antsim.view.story.readout import main_controls, readout_of
from tests.helpers import classics
from tests.helpers.classics import grid_of, played

CLASSICS = [name for name, cls in SCENARIOS.items() if ".classics." in cls.__module__]
SMALL = {
    "wealth": {"size": 6, "traders": 40},
    "sugarscape": {"size": 15, "foragers": 30},
    "epidemic": {"size": 15, "people": 60},
    "network-epidemic": {"people": 40},
    "termites": {"size": 12, "termites": 10},
    "traffic": {},
    "evacuation": {"size": 12, "people": 40},
}
SEEDS, SIZES = st.integers(0, 10**6), st.tuples(st.integers(3, 9), st.integers(3, 9))
few = settings(max_examples=10)


def small(name, ticks, **options):
    return played(name, ticks, 1, **SMALL.get(name, {"size": 12}), **options)


def test_there_are_eleven():
    assert len(CLASSICS) == 11


@pytest.mark.parametrize("name", CLASSICS)
def test_it_compiles_and_gives_the_run_of_plain_python(name):
    compiled, plain = small(name, 0), small(name, 8, compiled=False)
    assert compiled.engine.all_compiled, compiled.engine
    compiled.run(8)
    assert compiled.tick > 1
    assert compiled.history.equals(plain.history)
    assert all(compiled.table(kind).equals(plain.table(kind)) for kind in plain.kinds)


@pytest.mark.parametrize("name", CLASSICS)
def test_a_copy_of_its_file_runs_alone(name):
    original = small(name, 2, compiled=False)
    source = inspect.getsource(inspect.getmodule(type(original)))
    assert "antsim." not in source
    with mock.patch.dict(SCENARIOS):
        runpy.run_path(inspect.getfile(type(original)))
        copied = small(name, 2, compiled=False)
    assert type(copied) is not type(original)
    assert copied.latest == original.latest


@pytest.mark.parametrize("name", CLASSICS)
def test_it_has_a_picture_that_changes_and_measures_to_show(name):
    world = small(name, 0, compiled=False)
    start = world.picture(200).tobytes()
    world.run(2)
    assert world.picture(200).tobytes() != start
    charted = {measure for chart in world.charts for measure in chart.measures}
    assert charted <= set(world.latest)
    story = story_of(type(world))
    assert story.sentence and story.to_notice and story.to_try
    assert readout_of(world)[0].values
    assert set(main_controls(world)) <= set(world.headline)
    assert any(one.has_slider for one in world.parameters.values())


@few
@given(SEEDS, SIZES)
def test_life_equals_numpy(seed, size):
    world = played("life", 0, seed, size=size, density=0.4, compiled=False)
    grid = grid_of(world, "living")
    for _ in range(4):
        world.step()
        grid = classics.next_life(grid)
        assert np.array_equal(grid_of(world, "living"), grid)


def test_a_drawn_glider_travels():
    world = played("life", 0, 1, size=8, density=0, compiled=False)
    for x, y in (1, 0), (2, 1), (0, 2), (1, 2), (2, 2):
        world.draw(x + 0.2, y + 0.8)
    glider = grid_of(world, "living")
    world.run(4)
    assert glider.sum() == 5
    assert np.array_equal(grid_of(world, "living"), np.roll(glider, (1, 1), (0, 1)))


@few
@given(SEEDS, SIZES, st.sampled_from([1.13, 1.55, 1.85, 2.1]))
def test_the_dilemma_equals_numpy(seed, size, temptation):
    world = played("prisoners-dilemma", 0, seed, size=size, temptation=temptation, compiled=False)
    grid = grid_of(world, "cooperates")
    for _ in range(3):
        world.step()
        grid = classics.next_dilemma(grid, temptation)
        assert np.array_equal(grid_of(world, "cooperates"), grid)


def test_about_a_third_cooperate():
    history = played("prisoners-dilemma", 150, 1).history
    assert history.cooperating[50:].mean() == pytest.approx(0.318, abs=0.03)


@few
@given(SEEDS, SIZES, st.floats(0.3, 0.9))
def test_fire_burns_exactly_the_trees_joined_to_the_left_edge(seed, size, density):
    world = played("forest-fire", 100, seed, size=size, density=density, compiled=False)
    states = grid_of(world, "state", empty="")
    reached = classics.joined_to_left_edge(states != "")
    assert world.over
    assert np.array_equal(states == "burnt", reached)
    assert world.latest["crossed"] == reached[:, -1].any()


@pytest.mark.parametrize(("density", "crosses"), [(0.48, False), (0.7, True)])
def test_fire_has_a_threshold(density, crosses):
    for seed in range(3):
        world = played("forest-fire", 1000, seed, size=50, density=density)
        assert world.latest["crossed"] == crosses
        assert ("crossed" in world.ending()) == crosses


def test_mild_wishes_segregate_a_town():
    world = played("schelling", 40, 1, size=30)
    assert world.history.alike[0] == pytest.approx(0.5, abs=0.05)
    assert world.latest["alike"] > 0.75
    assert world.latest["content"] > 0.98
    assert (grid_of(world, "group", empty="") != "").sum() == 720


def test_nobody_moves_in_a_full_town():
    world = played("schelling", 2, 1, size=5, density=1, wanted=1, compiled=False)
    assert world.history.alike.nunique() == 1


def test_wealth_tends_to_the_geometric_distribution():
    world = played("wealth", 400, 1, traders=1000, coins=2)
    coins = world.column(world.kinds[0], "coins")
    assert coins.sum() == 2000
    assert classics.distance_from_geometric(coins) < 0.06
    assert world.latest["gini"] == pytest.approx(abs(coins - coins[:, None]).mean() / 4)


def test_the_hills_select_frugal_foragers():
    history = played("sugarscape", 100, 1).history
    assert 170 < history.foragers[100] < 290
    assert history.foragers[100] > 0.9 * history.foragers[60]
    assert history.appetite[100] < history.appetite[0] - 0.3


@pytest.mark.filterwarnings("error")
def test_without_sugar_all_starve():
    world = small("sugarscape", 100, peak=0, compiled=False)
    assert world.over
    assert world.tick <= 25


@pytest.mark.parametrize("outbreak", [classics.mixed_outbreak, classics.network_outbreak])
def test_an_epidemic_has_its_threshold_and_final_size(outbreak):
    assert outbreak(0.5, seed=1) < 0.05
    assert outbreak(2.5, seed=1) == pytest.approx(classics.final_size(2.5), abs=0.06)


def test_without_immunity_a_disease_stays():
    world = played("network-epidemic", 100, 1, people=60, cases=10, infection=0.2, immunity=0)
    assert world.latest["infected"] > 30
    assert world.latest["immune"] == 0


def test_termites_keep_every_chip_and_make_fewer_piles():
    world = played("termites", 0, 1, size=30, termites=25)
    chip = world.kinds[0]
    chips = world.count(chip)
    world.run(1000)
    assert world.count(chip) + world.latest["carried"] == chips
    assert grid_of(world, "radius").astype(bool).sum() == world.count(chip)
    assert world.latest["piles"] < 0.6 * world.history.piles[0]


@few
@given(SEEDS, st.integers(0, 30), st.integers(1, 9))
def test_traffic_without_dawdling_has_the_theoretical_flow(seed, cars, limit):
    road = {"size": (30, 1), "density": cars / 30, "limit": limit, "dawdling": 0}
    flow = played("traffic", 60, seed, **road).latest["flow"]
    assert flow == pytest.approx(classics.flow_without_dawdling(cars / 30, limit))


def test_traffic_at_limit_one_has_the_theoretical_flow():
    flow = played("traffic", 500, 1, density=0.5, limit=1).history.flow[200:].mean()
    assert flow == pytest.approx(classics.flow_at_limit_one(0.5, 0.3), abs=0.015)


def test_the_door_sets_how_long_an_evacuation_takes():
    rooms = [
        played("evacuation", 5000, 1, people=n, door=d) for n, d in [(300, 2), (600, 2), (600, 5)]
    ]
    usual, crowded, wide = (room.tick for room in rooms)
    assert all(room.over for room in rooms)
    assert crowded / usual == pytest.approx(2, abs=0.3)
    assert usual > 300 / 2
    assert wide < 0.7 * crowded
    assert str(usual) in rooms[0].ending()
