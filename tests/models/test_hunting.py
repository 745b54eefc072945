"""The rules of the hunt, the game by keys, and the swings of the large forest."""

import itertools
import math
import re
import runpy
from pathlib import Path

import matplotlib.pyplot as plt
import pandas
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import antsim
from antsim import Bullet, Hare, Hunter, Wolf
from antsim.models.hunting.behaviours import WARNING
from antsim.models.hunting.equations import Rates, fit
from antsim.models.hunting.kinds import RECOVERY
from tests.helpers.phenomena import stand_still, swing

KEYS = ["left", "right", "up", "down", "shoot", "reload"]
HUNGRY = {"hungry": True, "energy": 19}


def game(seed=1, **parameters):
    return antsim.scenario("hunting", seed=seed, threads=1, **{"compiled": False} | parameters)


def clearing(**parameters):
    """The hunter at (7, 7), and one hare that sits in a corner so that the game goes on."""
    quiet = {"hares": 0, "wolves": 0, "wolf_wait": 1000, "hare": stand_still, "by_hand": True}
    world = game(**quiet | parameters)
    world.add(Hare, x=0, y=0, energy=500)
    return world


def hunter_in(world):
    (hunter,) = world.agents(Hunter)
    return hunter


def play(world, *ticks):
    """Each tick is a text with the buttons that are pressed before it."""
    for keys in ticks:
        for key in keys.split():
            getattr(world, key)()
        world.step()


def test_a_hungry_hare_stays_and_grazes_until_it_is_full():
    world = game(hares=0, wolves=0, hunter=stand_still)
    world.fill("grass", 1)
    world.add(Hare, x=3, y=3, energy=10, hungry=True)
    world.run(4)
    (hare,) = world.agents(Hare)
    assert (hare.place, hare.hungry, hare.energy) == ((3, 3), False, pytest.approx(22))
    assert world.field("grass")[0, 3, 3] < 0.3
    world.step()
    assert world.agents(Hare)[0].distance((3, 3)) == 1


@pytest.mark.parametrize("kind", [Hare, Wolf])
def test_two_sated_animals_in_one_cell_breed_at_half_their_energy(kind):
    world = game(hares=0, wolves=0, hunter=stand_still)
    world.add(Hare, x=14, y=14)
    world.add(kind, 2, x=2, y=2, energy=40)
    world.step()
    family = world.table(kind).query("x == 2 and y == 2")
    assert list(family.energy) == [19, 19, 20]  # the parents have lived a tick since


@pytest.mark.parametrize("second", [{"x": 2} | HUNGRY, {"x": 4, "energy": 40}])
def test_no_young_with_a_hungry_mate_or_in_another_cell(second):
    def eager(wolf):
        wolf.breed(wolf.nearest(Wolf))

    world = clearing(wolf=eager)
    world.add(Wolf, x=2, y=2, energy=40)
    world.add(Wolf, y=2, **second)
    world.step()
    assert world.count(Wolf) == 2


@pytest.mark.parametrize(
    ("wolf", "hare_x", "is_eaten"), [(HUNGRY, 3, True), (HUNGRY, 4, False), ({}, 3, False)]
)
def test_only_a_hungry_wolf_hunts_and_only_next_door(wolf, hare_x, is_eaten):
    world = clearing()
    world.add(Wolf, x=2, y=12, **wolf)
    world.add(Hare, x=hare_x, y=13)
    world.step()
    assert world.count(Hare) == 2 - is_eaten


def test_a_wolf_without_prey_starves():
    world = clearing(wolf=stand_still)
    world.add(Wolf, energy=3)
    world.run(3)
    assert list(world.history.wolves) == [1, 1, 1, 0]


@pytest.mark.parametrize(
    ("last_ticks", "lives"), [(["", ""], 2), (["", "left"], 3), (["shoot", ""], 3)]
)
def test_a_wolf_growls_first_and_leaves_time_to_dodge_or_shoot(last_ticks, lives):
    world = clearing()
    world.add(Wolf, x=8, y=7, **HUNGRY)
    play(world, *[""] * (WARNING - 1))
    assert world.agents(Wolf)[0].growling
    play(world, *last_ticks)
    assert world.lives == lives


def test_a_pack_takes_one_life_at_a_time_and_three_bites_lose_the_game():
    world = clearing()
    world.add(Wolf, 3, x=8, y=7, **HUNGRY)
    world.run(WARNING + 1 + RECOVERY)
    assert world.lives == 2
    world.add(Wolf, 3, x=6, y=7, **HUNGRY)
    world.run(100)
    assert world.over
    assert (world.latest["lives"], world.latest["score"], world.latest["won"]) == (0, 0, 0)
    assert "bit three times" in world.ending()


def test_the_game_is_lost_with_the_last_hare():
    world = clearing()
    world.add(Wolf, x=1, y=1, **HUNGRY)
    world.run(100)
    assert (world.tick, world.score) == (1, 0)
    assert "last hare" in world.ending()


@pytest.mark.parametrize(
    ("x", "y", "hungry", "is_hit"),
    [
        (7, 7, True, True),
        (7, 12, True, True),  # next to the last cell of the flight
        (8, 9, True, True),
        (7, 13, True, False),
        (8, 12, True, False),  # only diagonally next to it
        (7, 9, False, False),
    ],
)
def test_a_bullet_kills_hungry_wolves_beside_its_path(x, y, hungry, is_hit):
    world = clearing(
        wolf=stand_still, hunter_sight=0, bullet_range=4
    )  # blind, so the shot goes north
    world.add(Wolf, x=x, y=y, energy=19 if hungry else 40, hungry=hungry)
    play(world, "shoot", "", "", "")
    assert (world.wolves_shot, world.count(Wolf)) == (is_hit, 1 - is_hit)
    assert world.count(Bullet) == 0


def test_a_bullet_kills_one_wolf_and_does_not_slide_along_the_edge():
    world = clearing(wolf=stand_still, hunter_sight=0, bullet_range=30)
    world.add(Wolf, 2, x=7, y=9, **HUNGRY)
    world.add(Wolf, x=14, y=14, **HUNGRY)
    play(world, "shoot", "up", "up", "up", "up", "up", "up right shoot", *[""] * 6)
    assert (world.wolves_shot, world.count(Bullet)) == (1, 0)


def test_the_rifle_runs_empty_and_is_loaded_again():
    world = clearing(cartridges=2, reload_time=3)
    rifle = []
    for keys in ["shoot"] * 6 + ["reload", "shoot", "", ""]:
        play(world, keys)
        rifle.append((hunter_in(world).cartridges, hunter_in(world).reloading))
    assert rifle[:6] == [(1, 0), (0, 3), (0, 2), (0, 1), (2, 0), (1, 0)]
    assert rifle[6:] == [(1, 3), (1, 2), (1, 1), (2, 0)]


def test_the_score_is_three_a_wolf_five_a_hare_and_ten_a_life():
    world = clearing(time_limit=5)
    world.add(Hare, x=14, y=0)
    world.add(Wolf, x=8, y=6, **HUNGRY)
    play(world, "shoot")
    world.run(100)
    assert (world.tick, world.latest["won"], world.latest["score"]) == (5, 1, 3 + 10 + 30)
    assert world.ending().startswith("You win! Score: 43")


def test_a_key_takes_over_from_the_autopilot_which_can_take_over_again():
    world = game(seed=2)
    world.run(30)
    play(world, "left up")
    before = hunter_in(world)
    world.run(3)
    assert before.offset(hunter_in(world)) == (-1, 1)
    world.by_hand = False
    world.run(20)
    assert not hunter_in(world).by_hand
    assert hunter_in(world).distance(before) > 1


def test_the_readout_and_the_ending_say_who_plays():
    world = game(time_limit=9)
    assert world.legend()[:2] == [("", "Playing", "The autopilot"), ("", "Time left", "3 seconds")]
    world.run(9)
    assert world.ending().startswith("The autopilot wins!")
    assert game(hunter=stand_still).legend()[0][2] == "Your hunter"
    world = game()
    play(world, "left")
    assert "autopilot" not in str(world.legend())


def test_the_wolf_in_range_has_a_ring_and_a_shot_kills_it():
    for x, y in itertools.combinations_with_replacement(range(11, 6, -1), 2):
        world = clearing(wolf=stand_still)
        world.add(Wolf, x=x, y=y, **HUNGRY)
        world.add(Wolf, x=6, y=7, energy=40)
        world.step()
        assert [*world.column(Wolf, "in_crosshairs")] == [x <= 7 + world.bullet_range, False]
        play(world, "shoot", "")
        assert world.wolves_shot or x > 7 + world.bullet_range


def test_a_students_hunter_remembers_and_is_offered_no_keys():
    class Counter(Hunter):
        turns: int = 0

        def step(self):
            self.turns += 1

    world = game(hunter=Counter)
    world.run(5)
    assert hunter_in(world).turns == 5
    assert not world.playable
    assert game().playable


@settings(max_examples=12)
@given(st.integers(0, 1000), st.lists(st.sets(st.sampled_from(KEYS)).map(" ".join), max_size=40))
def test_no_keys_break_the_rules(seed, ticks):
    world = game(seed, wolves=10)
    for keys in ticks:
        before = hunter_in(world)
        play(world, keys)
        hunter = hunter_in(world)
        assert hunter.distance(before) <= 1
        assert 0 <= hunter.cartridges <= world.cartridges
        assert max(0, before.lives - 1) <= hunter.lives <= before.lives
        assert world.legend()


def test_the_autopilot_clearly_beats_standing_still():
    def wins(**parameters):
        worlds = [game(seed, **parameters) for seed in range(100, 108)]
        for world in worlds:
            world.run(1000)
        return sum(world.latest["won"] for world in worlds)

    assert wins() >= 6
    assert wins(hunter=stand_still) <= 1


def test_a_game_is_the_same_compiled_and_not():
    fast, slow = game(compiled=True), game()
    assert fast.engine.all_compiled
    for world in fast, slow:
        world.run(100)
        play(world, *KEYS * 5)
    assert fast.wolves_shot > 0
    assert fast.history.equals(slow.history)
    for kind in Hunter, Wolf, Hare:
        assert fast.table(kind).equals(slow.table(kind))
    assert fast.picture(200) == slow.picture(200)


@pytest.mark.parametrize("seed", [101, 102])
def test_the_large_forest_swings_with_the_wolves_behind(seed):
    world = antsim.scenario("large-forest", seed=seed, threads=1)
    world.run(900)
    found = swing(world.history)
    assert world.engine.all_compiled
    assert found["hares, most / fewest"] > 3
    assert found["correlation at the lag"] > 0.4
    assert 15 < found["lag"] < 70
    assert 110 < fit(world.history).period < 230


@settings(max_examples=10)
@given(birth=st.floats(0.02, 0.06), death=st.floats(0.02, 0.06), start=st.floats(1.2, 2))
def test_the_fit_finds_the_rates_of_the_equations_own_orbit(birth, death, start):
    rates = Rates(birth, birth / 500, death / 4000, death)
    orbit = pandas.DataFrame(rates.solve(4000 * start, 500, 1000), columns=["hares", "wolves"])
    assert fit(orbit) == pytest.approx(rates, rel=0.02)
    assert orbit.hares[-400:].max() == pytest.approx(4000 * start, rel=0.01)


def test_the_equations_stay_finite_without_wolves():
    hares, wolves = Rates(1, 1, 1, 1).solve(1, 0, 1000)[-1]
    assert math.isfinite(hares)
    assert wolves == 0


@pytest.mark.parametrize(("ticks", "wolves"), [(3, 5), (60, 0)])
def test_a_fit_needs_a_run_with_both_kinds(ticks, wolves):
    world = antsim.scenario("large-forest", seed=1, size=8, hares=20, wolves=wolves)
    world.run(ticks)
    with pytest.raises(ValueError, match="A fit needs 50 ticks"):
        world.plot_fit()


def test_the_examples_in_the_docs_run(tmp_path):
    page = (Path(__file__).parents[2] / "docs/worlds/hunting.md").read_text(encoding="utf-8")
    script = tmp_path / "example.py"
    code = "\n".join(re.findall(r"```python\n(.*?)```", page, re.DOTALL))
    script.write_text(code.replace("world.show()", "world.run(1000)"))
    plt.switch_backend("agg")
    names = runpy.run_path(str(script))
    assert names["world"].over
    assert [len(axes.lines) for axes in plt.gcf().axes] == [2, 2, 2]
    plt.close("all")


def test_the_kind_itself_is_no_behaviour():
    with pytest.raises(TypeError, match="Give `hare` a function"):
        antsim.scenario("hunting", hare=Hare)
