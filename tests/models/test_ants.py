"""The ant world: each rule in a staged scene, and the phenomena over several seeds."""

import statistics

import numpy as np
import pytest
from PIL import ImageColor

import antsim
from antsim import Ant, Beetle, Carcass, Food, Hill, Prey
from antsim.models.ants.looks import SAND, STREETS, TINTS
from tests.helpers.examples import Unmarked, forager
from tests.helpers.phenomena import crumbs_unaccounted_for, delivered_on_street
from tests.helpers.worlds import staged


def idle(agent):
    pass


def test_marking_at_least_doubles_the_harvest():
    marked, unmarked = (
        statistics.median(delivered_on_street(ant, seed) for seed in range(20))
        for ant in (forager, Unmarked)
    )
    assert marked >= 2 * unmarked > 0


def test_take_and_drop_work_only_in_reach():
    world = staged(forager)
    world.add(Ant, x=30, y=50, heading=0)
    world.add(Food, x=22.5, y=50, amount=1)
    carrying = []
    while not world.latest["delivered"] and world.tick < 100:
        world.step()
        carrying.append(world.agents(Ant)[0].carrying)
    assert carrying == [False] * 6 + [True] * 22 + [False]  # in reach at x = 24, and at 44
    assert (world.count(Food), world.agents(Hill)[0].store) == (0, 1)


def test_each_colony_smells_only_its_own_scents():
    smelt = {}

    def step(ant):
        if ant.colony == 0:
            ant.mark(5)
        smelt[ant.colony] = ant.smell(0), ant.smell(180), ant.smell(0, "alarm")

    world = staged(step, colonies=2)
    for colony in 0, 1:
        world.add(Ant, 2, colony=colony, x=[13.5, 10.5], y=10.5, heading=0)
    world.run(2)
    assert smelt == {0: (5, 0, 0), 1: (0, 0, 0)}


@pytest.mark.parametrize(("ants", "wins"), [(1, False), (2, False), (4, True)])
def test_it_takes_several_ants_to_kill_a_beetle(ants, wins):
    def bites(ant):
        if beetle := ant.nearest(Beetle):
            ant.attack(beetle)

    world = staged(bites, beetle=idle)
    world.add(Ant, ants, x=10, y=10)
    world.add(Beetle, x=12, y=10)
    world.run(300)
    assert (world.count(Beetle), world.count(Carcass)) == (not wins, wins)


def test_beetles_hunt_ants_and_ants_hunt_prey():
    world = staged(idle)
    world.add(Ant, x=10, y=10)
    world.add(Beetle, x=20, y=10)
    world.run(15)
    assert (world.count(Ant), world.latest["ants_killed"]) == (0, 1)
    world = antsim.scenario("street", size=100, ants=0, piles=0, seed=1)
    world.add(Ant, x=30, y=30)
    world.add(Prey, x=33, y=30)
    world.run(200)
    assert (world.latest["prey_killed"], world.latest["delivered"]) == (1, 5)


@pytest.mark.parametrize(("friends", "foes", "hauls"), [(3, 0, 0), (4, 0, 1), (4, 1, 0), (6, 2, 1)])
def test_it_takes_a_team_to_haul_a_beetle(friends, foes, hauls):
    def pulls(ant):
        if carcass := ant.nearest(Carcass):
            ant.take(carcass)
            ant.face(carcass)
            ant.forward()

    world = staged(pulls, colonies=2)
    world.add(Ant, friends, colony=1, x=50, y=20)
    world.add(Ant, foes, colony=0, x=50, y=20)
    world.add(Carcass, x=50, y=20)
    world.run(200)
    assert (world.latest["hauls"], world.latest["delivered_1"]) == (hauls, 40 * hauls)


def test_ants_can_kill_foes_but_not_friends():
    def stings(ant):
        if ant.colony == 0:
            for other in ant.nearby(Ant):
                ant.attack(other)

    world = staged(stings, colonies=2)
    world.add(Ant, 3, colony=0, x=[10, 40, 40], y=10)
    world.add(Ant, colony=1, x=10, y=10)
    world.run(30)
    assert world.table(Ant)[["colony", "energy"]].to_numpy().tolist() == [[0, 100]] * 3


def test_communists_share_a_meal_and_capitalists_do_not():
    def delivers(ant):
        ant.drop()

    world = staged(delivers, colonies=2, ecosystem=True)
    for hill in world.agents(Hill):
        at_home = {"colony": hill.colony, "x": hill.x, "y": hill.y}
        world.add(Ant, 2, carrying=[True, False], energy=[100, 1], **at_home)
    world.run(50)
    assert [hill.capitalist for hill in world.agents(Hill)] == [True, False]
    assert [world.latest[name] for name in ("starved_0", "wealth_0")] == [1, 1]
    assert [world.latest[name] for name in ("starved_1", "wealth_1")] == [0, 0]


def test_a_new_people_settles_an_empty_hill():
    world = staged(idle, ecosystem=True)
    old = world.add(Ant, energy=1).name
    world.run(100)
    assert world.count(Ant) == 0
    world.run(150)
    names = world.table(Ant).name
    assert (world.latest["immigrations"], names.nunique()) == (1, 20)
    assert names[0].split()[1] != old.split()[1]


@pytest.mark.parametrize("seed", range(3))
def test_the_standard_ecosystem_lives_and_keeps_its_books(seed):
    world = antsim.scenario("standard", seed=seed)
    for _ in range(40):
        world.run(250)
        assert crumbs_unaccounted_for(world) == 0
        xs, ys = (world.column(Ant, name).astype(int) for name in "xy")
        assert not world.walls[ys, xs].any()
    history = world.history
    assert history.ants.min() > 0 and history.ants.max() < 1000
    for happening in "births", "deaths", "ants_killed", "beetles_killed", "prey_killed", "hauls":
        assert world.latest[happening] > 0
    assert (np.diff(history.food_made) >= world.pile_size).any()  # a pile appeared
    assert history.inequality_0.mean() > 0.15 > history.inequality_1.max()


def test_standard_keeps_its_beetles_and_they_spare_the_colonies():
    minutes = []
    for seed in range(10):
        world = antsim.scenario("standard", seed=seed)
        world.run(60 * world.pace)
        minutes.append(world.history)
    assert sum(minute.beetles.min() > 0 for minute in minutes) >= 9
    assert min(minute.ants_killed.max() for minute in minutes) >= 5
    assert min(minute.ants.min() for minute in minutes) >= 100


def test_beetles_stop_breeding_when_there_are_plenty():
    world = antsim.scenario("standard", seed=1, ants=0, beetles=2, compiled=False)
    world.add(Beetle)
    world.assign(Beetle, "energy", 190)
    world.step()
    assert world.column(Beetle, "energy").max() == 150


def test_every_colony_is_much_darker_than_its_street_and_the_sand():
    for ant, street in zip(TINTS, STREETS, strict=True):
        grey, *grounds = (ImageColor.getcolor(colour, "L") for colour in (ant, street, SAND))
        assert grey + 50 < min(grounds)


def test_the_read_out_names_each_economy_and_the_leader():
    world = staged(lambda ant: ant.drop(), colonies=2)
    assert world.legend()[-1] == ("", "Nobody leads.")
    hill = world.agents(Hill)[1]
    world.add(Ant, 3, colony=1, x=hill.x, y=hill.y, carrying=[True, True, False])
    world.step()
    assert [row[1:] for row in world.legend()] == [
        ("", "Ants", "Fetched"),
        ("Blue capitalists", 0, 0),
        ("Red communists", 3, 2),
        ("Red leads by 2 crumbs.",),
    ]


def test_the_read_out_of_standard_says_who_owns_the_food():
    world = antsim.scenario("standard", seed=1, ants=8, compiled=False)
    world.add(Ant, 2, colony=0, account=[3, 4])
    world.assign(Hill, "store", [0, 9])
    assert [row[1:] for row in world.legend()[4:7]] == [
        ("Communists share", "9 crumbs"),
        ("Capitalists own", "7 crumbs"),
        ("4 of 6 capitalists own none.",),
    ]


def test_the_arena_names_its_winner_when_the_time_is_up():
    world = antsim.scenario("arena", seed=1, ants=2, time_limit=1, compiled=False)
    world.assign(Hill, "delivered", [2, 5])
    world.step()
    assert ("", "Red won by 3 crumbs.") in world.legend()
    assert world.ending() == "Red (trailers) won, with 5 crumbs to 2."


@pytest.mark.parametrize("name", ["first-ant", "street", "standard", "large-map"])
@pytest.mark.parametrize("size", [1, 3, (200, 2), 100.5])
def test_every_scenario_runs_at_any_size(name, size):
    world = antsim.scenario(name, seed=1, size=size, ants=31, beetles=2)
    assert (world.count(Ant), world.count(Beetle)) == (31, 2)
    world.run(10)
    assert world.history.tick.tolist() == list(range(11))
    assert crumbs_unaccounted_for(world) == 0
