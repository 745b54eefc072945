"""Each mechanism of the Sandkings, staged so that it decides the outcome."""

import numpy as np
import pytest

from antsim import Enemy, Formation, Maw, Mobile, Morsel
from antsim.models.sandkings import Alliance
from antsim.models.sandkings.agents import Gravestone
from antsim.models.sandkings.maws import answer_messages
from antsim.models.sandkings.mobiles import look_around, serve
from tests.helpers.sandkings import (
    BLACK,
    BLUE,
    RED,
    WHITE,
    add_mobiles,
    maw_of,
    mobiles_of,
    run_until,
    set_maws,
    stage,
    stand,
    tell,
)

# The blue Maw is at (5, 44), the red at (44, 44), the white at (44, 5) and the black at (5, 5).


POOR = [4, 100, 100, 100]  # the blue Maw can give no birth


def grave_of(world, tribe):
    [grave] = [grave for grave in world.agents(Gravestone) if grave.tribe == tribe]
    return grave


def steaks(world):
    return sum(food.name == "steak" for food in world.agents(Morsel))


def brawl(mobile):
    mobile.fight()


# God and enemies


def test_god_drops_at_the_published_odds_and_keeps_enemies_from_the_maws():
    world = stage(food_chance=1, enemy_chance=1)
    for _ in range(2500):
        world._play_god()
    foods = world.table(Morsel)["name"].value_counts(normalize=True)
    enemies = world.table(Enemy)["name"].value_counts(normalize=True)
    assert foods.to_dict() == pytest.approx(
        {"cabbage": 10 / 33, "grape": 10 / 33, "doughnut": 10 / 33, "pizza": 1 / 11}, abs=0.05
    )
    assert enemies.to_dict() == pytest.approx(
        {"spider": 1 / 2, "scorpion": 1 / 3, "snake": 1 / 6}, abs=0.05
    )
    assert min(world._distances(Enemy, maw.x, maw.y).min() for maw in world.agents(Maw)) == 11


def test_later_enemies_are_stronger_and_hurt_ones_shrink_and_leave_steaks():
    world = stage(maw=stand, mobile=brawl)
    world.run(256)
    world.drop_scorpion(25, 25)
    [fresh] = world.agents(Enemy)
    assert (fresh.health, fresh.attack) == (round(300 * 2**0.5), round(20 * 2**0.25))
    add_mobiles(world, BLUE, 8, 25, 26)
    world.run(6)
    assert world.agents(Enemy)[0].radius < 0.9 * fresh.radius
    world.run(10)
    assert (world.count(Enemy), steaks(world)) == (0, 4)


def test_gods_tools():
    world = stage(maw=stand, mobile=stand)
    add_mobiles(world, BLUE, 2, [20, 30], 20)
    world.drop_snake(22.5, 22.5)
    world.drop_pizza(10.2, 30.9)
    world.lightning(21, 21)
    world.step()
    assert [mobile.x for mobile in world.agents(Mobile)] == [30]
    assert (world.count(Enemy), steaks(world)) == (0, 20)
    assert world.agents(Morsel)[0].place == (10, 30)


# Life


def test_births_need_a_store_and_a_rest():
    world = stage(mobile=stand, stores=[100, 30, 4, 1000])
    world.run(205)
    assert [len(mobiles_of(world, tribe)) for tribe in range(4)] == [6, 3, 0, 5]
    assert maw_of(world, BLUE).store == 70
    assert grave_of(world, WHITE).died < 5  # without mobiles or the calories for one


def test_strength_follows_the_store():
    world = stage(mobile=stand, stores=[1000, 100, 100, 100])
    world.run(270)
    assert maw_of(world, BLUE).strength == 0.2
    set_maws(world, "store", [20, 100, 100, 100])
    world.run(125)
    assert maw_of(world, BLUE).strength == 0


@pytest.mark.parametrize(("strength", "survivors"), [(0, []), (0.1, [RED])])
def test_strength_decides_a_duel(strength, survivors):
    world = stage(maw=stand, mobile=brawl)
    set_maws(world, "strength", [0, strength, 0, 0])
    add_mobiles(world, BLUE, 1, 25, 25)
    add_mobiles(world, RED, 1, 26, 25)
    world.run(25)
    assert [mobile.tribe for mobile in world.agents(Mobile)] == survivors
    assert [food.name for food in world.agents(Morsel)] == ["meat"] * (2 - len(survivors))


def test_a_mobile_eats_only_through_its_maw_and_dies_at_the_second_refusal():
    world = stage(maw=answer_messages, stores=[10, 1, 10, 10])
    add_mobiles(world, BLUE, 1, 10, 40, fullness=51)
    add_mobiles(world, RED, 1, 40, 40, fullness=51)
    world.run(20)
    blue, red = world.agents(Mobile)
    assert (blue.fullness > 280, maw_of(world, BLUE).store) == (True, 8)
    assert [line.split(", ")[1] for line in blue.messages] == ["ask for food", "accept"]
    assert (red.refusals, red.messages[-1][-6:], maw_of(world, RED).starving) == (1, "reject", True)
    world.run(110)
    assert world.agents(Mobile) == [blue]


def test_a_mobile_that_stays_away_starves_beside_food():
    world = stage(maw=stand, mobile=stand)
    add_mobiles(world, BLUE, 1, 25, 25, fullness=0)
    world.drop_cabbage(25, 25)
    assert run_until(world, lambda: not world.count(Mobile), 200) == 151


def test_a_maw_starves_leaves_steaks_and_takes_her_tribe_with_her():
    world = stage(maw=stand, mobile=stand, stores=[0, 100, 100, 100])
    set_maws(world, "_reserve", 10)
    set_maws(world, "health", [500, 5000, 5000, 5000])
    add_mobiles(world, BLUE, 3, 25, 25)
    world.run(120)
    grave = grave_of(world, BLUE)
    assert (grave.cause, grave.died, grave.place) == ("starved", 109, (5, 44))
    assert (world.count(Mobile), steaks(world), world.count(Morsel)) == (0, 50, 53)
    assert maw_of(world, RED).store == 96


# Knowledge and the scheduler


def test_a_mobile_fetches_light_food_and_resumes_after_a_meal():
    world = stage(maw=answer_messages)
    add_mobiles(world, BLUE, 1, 15, 44, fullness=55, heading=0)
    world.drop_cabbage(25, 44)
    world.assign(Mobile, "sight", 12)
    world.run(9)
    assert [task.name for task in world.agents(Mobile)[0].tasks] == ["eat", "fetch"]
    world.run(70)
    assert (maw_of(world, BLUE).store, world.count(Morsel)) == (100 + 10 - 2, 0)


def test_a_fetch_is_given_up_when_another_was_quicker():
    def wait_for_a_task(mobile):
        """Exploring at random could take either of them out of the race."""
        mobile.work() if mobile.busy else look_around(mobile)

    world = stage(maw=stand, mobile=wait_for_a_task)
    add_mobiles(world, BLUE, 2, [22, 25], 30)
    world.drop_cabbage(20, 30)
    world.run(9)
    quick, slow = world.agents(Mobile)
    assert quick.carrying
    assert (slow.tasks, slow.knowledge[0][-7:]) == ((), "useless")


@pytest.mark.parametrize("survives", [True, False])
def test_news_reaches_the_maw_only_with_the_mobile(survives):
    world = stage(maw=answer_messages)
    add_mobiles(world, BLUE, 1, 25, 30)
    world.drop_pizza(26, 30)
    world.run(12)
    [scout] = world.agents(Mobile)
    assert (len(scout.facts), maw_of(world, BLUE).facts) == (1, [])
    if not survives:
        world.lightning(scout.x, scout.y)
    world.run(20)
    assert [fact.place for fact in maw_of(world, BLUE).facts] == [(26, 30)] * survives


def test_a_maw_ranks_by_profit_and_danger():
    world = stage(mobile=stand)
    for name in "spider", "snake":
        world.put_enemy(name, 25, 25)
    for name in "grape", "pizza":
        world.put_food(name, x=30, y=30)
    tell(world, BLUE, *world.agents(Enemy), *world.agents(Morsel))
    world.run(21)
    ranking = [task.about.name for task in maw_of(world, BLUE).tasks]
    assert ranking == ["pizza", "grape", "snake", "spider"]


# Fighting


@pytest.mark.parametrize(("health", "enemies_left"), [(150, 1), (20, 0)])
def test_a_mobile_flees_from_a_strong_enemy_and_kills_a_weak_one(health, enemies_left):
    world = stage(maw=stand)
    add_mobiles(world, BLUE, 1, 25, 25, heading=0)
    world.add(Enemy, x=27, y=25, attack=10, health=health)
    world.run(12)
    assert world.count(Enemy) == enemies_left
    assert world.agents(Mobile)[0].health >= (90 if enemies_left else 40)


def test_biting_a_maw_turns_her_tribe_hostile_for_a_while():
    world = stage(maw=stand, mobile=brawl)
    assert maw_of(world, BLUE).relation(RED) == "neutral"
    add_mobiles(world, RED, 1, 6, 44)
    world.run(5)
    maw = maw_of(world, BLUE)
    assert [maw.relation(tribe) for tribe in range(3)] == ["friendly", "hostile", "neutral"]
    assert maw.in_danger
    world.lightning(6, 44)
    world.run(310)
    assert maw_of(world, BLUE).relation(RED) == "neutral"


def test_a_fight_goes_for_the_hostile_before_the_neutral():
    world = stage(maw=stand, mobile=[brawl, stand, stand, stand])
    add_mobiles(world, BLUE, 1, 25, 25)
    add_mobiles(world, RED, 1, 25, 25, health=10)
    world.add(Enemy, x=26, y=25, health=100)
    world.run(5)
    assert (mobiles_of(world, RED)[0].health, world.agents(Enemy)[0].health) == (10, 80)


# Formations


@pytest.mark.parametrize(("mobiles", "store"), [(7, 104), (6, 4)])
def test_a_pizza_takes_a_formation_of_seven(mobiles, store):
    world = stage(mobile=stand, stores=POOR)
    add_mobiles(world, BLUE, mobiles, 12, 36)
    world.drop_pizza(25, 30)
    tell(world, BLUE, *world.agents(Morsel))
    run_until(world, lambda: not world.count(Morsel), 100)
    assert maw_of(world, BLUE).store == store
    world.run(3)
    assert not any(mobile.in_formation for mobile in world.agents(Mobile))


def test_a_formation_hunts_what_no_mobile_could():
    world = stage(mobile=stand, stores=POOR)
    add_mobiles(world, BLUE, 18, 12, 36)
    world.drop_snake(25, 30)
    world.assign(Enemy, "speed", 0)  # or it might wander out of the hunters' sight
    tell(world, BLUE, *world.agents(Enemy))
    run_until(world, lambda: world.count(Formation), 30)
    assert world.agents(Formation)[0].size == 15  # 0.3 x 40 x 600 / 500, rounded up
    world.run(90)
    assert (world.count(Enemy), steaks(world), world.count(Formation)) == (0, 20, 0)


def test_a_formation_retreats_below_half_its_size():
    world = stage(mobile=stand, stores=POOR)
    add_mobiles(world, BLUE, 6, 8, 40)
    world.add(Enemy, x=25, y=30, attack=30, health=300)
    tell(world, BLUE, *world.agents(Enemy))
    world.assign(Enemy, "health", 3000)  # worse than she was told
    run_until(world, lambda: any(party.retreating for party in world.agents(Formation)), 120)
    assert len(mobiles_of(world, BLUE)) == 2
    run_until(world, lambda: not world.count(Formation), 40)
    assert max(mobile.distance(mobile.home) for mobile in mobiles_of(world, BLUE)) <= 5


def order_too_many(maw):
    if maw.age == 0 and maw.tribe == BLUE:
        maw.send_formation("fetch", maw.nearest(Morsel), 5)


def test_a_formation_that_cannot_assemble_breaks_up():
    world = stage(maw=order_too_many, mobile=stand)
    world.drop_pizza(8, 44)
    add_mobiles(world, BLUE, 2, 8, 40)
    world.run(40)
    assert world.agents(Formation)[0].members == 2
    world.run(10)
    assert not world.count(Formation)


# Alliances, raids and wars


def snake_for_two(**parameters):
    """Neither tribe has the 15 mobiles that it takes. Blue is much nearer than red."""
    world = stage(mobile=stand, stores=[4, 4, 100, 100], raids=False, **parameters)
    add_mobiles(world, BLUE, 9, 6, 42)
    add_mobiles(world, RED, 9, 43, 42)
    world.drop_snake(12, 28)
    world.assign(Enemy, "speed", 0)
    tell(world, BLUE, *world.agents(Enemy))
    return world


def test_allies_are_friendly_arrive_together_and_part():
    world = snake_for_two(wage=0.1)
    run_until(world, lambda: world.alliances, 60)
    run_until(world, lambda: world.agents(Enemy)[0].fighting, 100)
    [snake] = world.agents(Enemy)
    assert [party.distance(snake) <= 4 for party in world.agents(Formation)] == [True, True]
    assert (maw_of(world, RED).relation(BLUE), maw_of(world, RED).allied) == ("friendly", True)
    run_until(world, lambda: all(party.retreating for party in world.agents(Formation)), 60)
    assert not world.count(Enemy)
    ended = world.tick
    assert run_until(world, lambda: not world.count(Alliance), 40) - ended == 25
    world.step()
    assert maw_of(world, RED).relation(BLUE) == "neutral"


def test_an_alliance_that_does_not_pay_is_rejected():
    world = snake_for_two(wage=1)
    world.run(100)
    assert (world.alliances, world.hunt) == (0, 0)
    assert any("red Maw to blue Maw, reject" in line for line in maw_of(world, BLUE).messages)


@pytest.mark.parametrize(("defenders", "slain"), [(2, 1), (30, 0)])
def test_a_maw_raids_and_eats_only_a_weaker_one(defenders, slain):
    world = stage(mobile=[serve, stand, stand, stand], stores=[4, 100, 100, 40], caution=1)
    add_mobiles(world, BLUE, 14, 6, 42, fullness=1000)
    add_mobiles(world, BLACK, defenders, 5, 6, fullness=1000)
    add_mobiles(world, RED, 20, 44, 43, fullness=1000)
    tell(world, BLUE, maw_of(world, BLACK))
    world.run(25)
    assert sum(party.tribe == BLUE for party in world.agents(Formation)) == slain
    if slain:
        run_until(world, lambda: world.latest["maws_eaten"], 300)
        assert grave_of(world, BLACK).cause == "slain"
        assert any(row[1].startswith("Black was slain by Blue") for row in world.legend())


def test_an_attack_interrupts_her_tasks_and_she_resumes_them():
    world = stage(mobile=stand, stores=POOR)
    add_mobiles(world, BLUE, 12, np.arange(12) + 8, 36)
    world.drop_pizza(40, 25)
    tell(world, BLUE, *world.agents(Morsel))
    world.run(40)
    world.drop_spider(6, 44)
    world.run(4)
    assert [(party.purpose, party.members) for party in world.agents(Formation)] == [("defend", 12)]
    run_until(world, lambda: maw_of(world, BLUE).store > 100, 220)
    assert (world.count(Enemy), world.defend, world.fetch) == (0, 1, 2)


@pytest.mark.parametrize(("giant", "wars"), [(18, True), (17, False)])
def test_the_weak_make_war_on_a_tribe_as_large_as_all_of_them(giant, wars):
    world = stage(mobile=stand, stores=4, raids=False)
    for tribe, count in enumerate([6, 6, 6, giant]):
        maw = maw_of(world, tribe)
        add_mobiles(world, tribe, count, maw.x, maw.y, fullness=1000)
    world.run(150)
    assert world.war == 0
    run_until(world, lambda: world.defend, 130)
    assert (world.war >= 2, world.alliances >= 1, world.defend == 1) == (wars,) * 3


def test_the_last_maw_alive_ends_the_run():
    world = stage(stores=[0, 100, 0, 0])
    world.run(10)
    assert world.over
    assert world.ending().startswith("The red Maw is the last one alive\n")
    assert [row[1][:12] for row in world.legend()[1:3]] == ["Red", "Blue starved"]
