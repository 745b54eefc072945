"""Whole runs of the Sandkings: what happens in them, and that they repeat."""

import itertools
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import antsim
from antsim import Enemy, Formation, Maw, Mobile, Morsel
from antsim.debugging import checkpoint_store
from antsim.debugging.inspection import Inspection
from antsim.debugging.timeline import Timeline
from antsim.engine.world import simulation_of
from antsim.models.sandkings.maws import reign
from antsim.models.sandkings.mobiles import LOOK_TICKS, flee, serve
from antsim.view.live.inspector import inspector_html
from tests.helpers.sandkings import compiled_jobs, maw_of, run_until, set_maws, stage, terrarium
from tests.helpers.worlds import state_of

ROOT = Path(__file__).parents[2]
BUSY = {"food_chance": 1, "enemy_chance": 0.4}  # so that a short run has everything in it


def happenings(world):
    for maw in world.agents(Maw):
        yield from (message.topic for message in maw._log)
        yield from (maw.relation(other.tribe) for other in maw.others)
        yield from ["stronger"] * (maw.strength > 0) + ["starving"] * maw.starving
    for formation in world.agents(Formation):
        yield formation.purpose
        yield from ["retreating"] * formation.retreating + ["hauling"] * formation.carrying
        yield from ["waiting"] * bool(formation.alliance and formation.is_at_meeting_point)
    for mobile in world.agents(Mobile):
        yield from (f"mobile {task.name}" for task in mobile.tasks)
        yield from ["interrupted"] * any(task.stage for task in mobile.tasks[1:])
        yield from ["useless"] * any(fact.useless for fact in mobile._facts.values())
        yield from ["refused"] * mobile.refusals + ["fleeing"] * is_fleeing(mobile)
    yield from (food.name for food in world.agents(Morsel))
    yield from (enemy.name for enemy in world.agents(Enemy))


def is_fleeing(mobile):
    return mobile.outmatched and mobile.foe_distance <= 1 and not mobile.in_formation


def seen_in(world, ticks):
    """Whatever is seen in a run, and the measures that are above 0 at its end."""
    seen = set()
    while not world.over and world.tick < ticks:
        world.run(15)
        seen.update(happenings(world))
    return seen | {f"measure {name}" for name, value in world.latest.items() if value > 0}


def test_every_common_mechanism_occurs_in_ordinary_runs():
    missing = {
        *("inform", "ask for food", "ask for alliance", "accept", "reject"),
        *("friendly", "neutral", "hostile", "stronger", "fleeing"),
        *("fetch", "hunt", "defend", "raid", "war", "retreating", "hauling", "waiting"),
        *("mobile fetch", "mobile inform", "mobile eat", "interrupted", "useless"),
        *("cabbage", "grape", "doughnut", "pizza", "meat", "steak", "spider", "scorpion", "snake"),
        *(f"measure {name}" for name in ("maws_mauled", "maws_slain", "maws_eaten", "alliances")),
    }
    for seed, setting in itertools.product(range(10), ("deadly", "friendly")):
        if missing:
            missing -= seen_in(terrarium(f"sandkings-{setting}", seed), 5000)
    assert missing == set()


def test_in_a_famine_mobiles_are_refused_and_maws_waste_away():
    """Hunger is too rare to wait for in ordinary runs."""
    world = stage(raids=False)
    world.run(200)
    set_maws(world, "store", 0)
    set_maws(world, "_reserve", 0)
    seen = seen_in(world, 2000)
    assert {"starving", "refused", "measure wasting", "measure maws_starved"} <= seen


def test_the_rules_that_run_in_every_tick_compile():
    plain = [job.function.__name__ for job in compiled_jobs() if not job.native]
    assert sorted(plain) == ["_muster", "_serve", "lead", "reign", "serve"]


def test_another_process_plays_the_same_run_in_plain_python():
    script = (
        "import antsim, tests.helpers.worlds\n"
        f"world = antsim.scenario('sandkings-friendly', 1, compiled=False, **{BUSY})\n"
        "world.run(400)\n"
        "print(tests.helpers.worlds.state_of(world))"
    )
    environment = os.environ | {"PYTHONHASHSEED": "123"}
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, env=environment)
    world = terrarium(**BUSY)
    world.run(400)
    assert world.hunt and world.fetch
    assert printed.decode().splitlines()[-1] == str(state_of(world))


def my_maw(maw):
    reign(maw)


def my_mobile(mobile):
    if mobile.hungry and mobile.has_foe:
        flee(mobile)
    else:
        serve(mobile)


@pytest.mark.parametrize("behaviours", [{}, {"maw": my_maw, "mobile": my_mobile}])
def test_rewinding_gives_the_same_bits(behaviours, monkeypatch):
    monkeypatch.setattr(checkpoint_store, "MOST_CHECKPOINTS", 8)
    world, straight = (terrarium(**BUSY, **behaviours) for _ in range(2))
    timeline = Timeline.hold(world)
    world.run(200)
    timeline.edit(lambda world: world.drop_spider(12, 12))
    world.run(200)
    for tick in 330, 150, 290:
        world.run(timeline.jump(tick) - world.tick)
    timeline.edit(lambda world: world.lightning(10, 10))
    world.run(150)
    straight.run(200)
    straight.drop_spider(12, 12)
    straight.run(90)
    straight.lightning(10, 10)
    straight.run(150)
    assert timeline.only_looking == ""
    assert state_of(world) == state_of(straight)


def clumsy(behaviour, every):
    """It fails after its turn, once in each of some ticks."""
    failed = set()

    def step(agent):
        behaviour(agent)
        tick = agent.world.tick
        if tick % every == 0 and agent.id % 3 == tick % 3 and tick not in failed:
            failed.add(tick)
            raise ZeroDivisionError

    return step


@settings(max_examples=3, phases=["generate"])
@given(st.integers(0, 1000), st.integers(1, 5))
def test_failed_ticks_lose_and_double_no_message_or_task(seed, every):
    world = terrarium(seed=seed, maw=clumsy(reign, every), mobile=clumsy(serve, 7), **BUSY)
    failures = 0
    while world.tick < 350 and not world.over:
        try:
            world.step()
        except ZeroDivisionError:
            failures += 1
    straight = terrarium(seed=seed, **BUSY)
    straight.run(350)
    assert failures > 50
    assert state_of(world) == state_of(straight)


def test_the_inspector_shows_knowledge_task_and_messages():
    world = terrarium(**BUSY)
    world.run(400)
    maw = maw_of(world, 0)
    page = inspector_html(Inspection(world, simulation_of(world).state.kinds[Maw].store, maw.id))
    for lines in maw.knowledge, maw.schedule, maw.messages, [maw.relations]:
        assert lines[0] in page


def test_the_inspector_lists_the_stage_of_a_task():
    def about_to_work():
        workers = [one for one in world.agents(Mobile) if one.busy and not one.in_formation]
        return [one for one in workers if not one.has_foe and one.age % LOOK_TICKS]

    world = terrarium(**BUSY)
    run_until(world, about_to_work, 1000)
    mobile = about_to_work()[0]
    watch = Inspection(world, simulation_of(world).state.kinds[Mobile].store, mobile.id)
    with watch.tracing():
        task = mobile.tasks[0]
        world.step()
    assert f"def {task.stages[task.stage].__name__}(" in inspector_html(watch)
    assert "not available" not in inspector_html(watch)


def test_the_policy_in_the_manual_rules_one_tribe():
    page = (ROOT / "docs/worlds/sandkings.md").read_text(encoding="utf-8")
    code = "\n".join(re.findall(r"```python\n(.*?)```", page, re.DOTALL))
    names = {"__name__": __name__, "terrarium": terrarium}
    exec(code.replace("antsim.scenario", "terrarium").replace(".show()", ".run(600)"), names)
    world = names["world"]
    assert (maw_of(world, 0).strength, maw_of(world, 0)._sent.count("hunt")) == (0, 0)
    assert "fetch" in maw_of(world, 0)._sent


@pytest.mark.parametrize(
    ("parameters", "words"),
    [
        ({"maw": [reign, reign]}, "a list of 4"),
        ({"size": 20}, "35 cells or more"),
        ({"maw": lambda maw: maw.send_formation("hunnt", maw, 1)}, "did you mean `hunt`"),
        ({"maw": lambda maw: maw.send_formation("hunt", None, 1)}, "needs one `Enemy`"),
        ({"maw": lambda maw: maw.send_formation("raid", maw, 0.5)}, "whole number"),
        ({"maw": lambda maw: maw.feed(None)}, "One `Mobile` is needed"),
    ],
)
def test_mistakes_are_explained(parameters, words):
    with pytest.raises((TypeError, ValueError), match=words):
        antsim.scenario("sandkings-deadly", compiled=False, **parameters).step()
