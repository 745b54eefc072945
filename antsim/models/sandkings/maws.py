"""A Maw's policy (sections III-A1, IV-B and IV-D of the paper)."""

import math
from typing import Any

from antsim.minds import GIVE_UP, START_OVER, Outcome, Task
from antsim.models.sandkings import alliances
from antsim.models.sandkings.agents import (
    ASK_FOR_FOOD,
    INFORM,
    Enemy,
    Formation,
    Maw,
    Mobile,
    mobile_danger,
)
from antsim.models.sandkings.food import Morsel
from antsim.models.sandkings.life import BIRTH

PEACE = 150  # ticks before the first war; from the authors' program, like the next
HUNTERS = 0.3  # for each mobile's worth of an enemy's danger
RAIDERS = 3  # for the Maw herself, beyond those for her mobiles; ours, like the next
FRESH = 60  # ticks for which the news of an attack is worth acting on


def reign(maw: Maw) -> None:
    """She answers and defends at once. All else waits for her turn."""
    answer_messages(maw)
    if maw.has_foe:
        watch_out(maw)
    if maw.has_turn:
        maw.give_birth()
        maw.grow_stronger()
        schedule(maw)
        work(maw)


# Message exchange


def answer_messages(maw: Maw) -> None:
    for message in maw.receive():
        if message.topic == ASK_FOR_FOOD:
            ration(maw, message.sender)
        elif message.topic == INFORM:
            hear(maw, message.content)
        else:
            alliances.answer(maw, message)


def ration(maw: Maw, mobile: Mobile) -> None:
    """She keeps back the price of one birth. Without that, she would die with her last mobile."""
    if maw.store - maw.meal >= BIRTH:
        maw.feed(mobile)
    else:
        maw.refuse(mobile)


def hear(maw: Maw, news: Any) -> None:
    maw.learn(news)
    fact = maw.recall(getattr(news, "thing", news))
    if fact and isinstance(fact.thing, Formation) and not fact.useless:
        if maw.world.tick - fact.tick <= FRESH:
            defend(maw, fact.thing)
        maw.mark_useless(fact.thing)


def watch_out(maw: Maw) -> None:
    """She senses only those who are upon her."""
    attacker = maw.nearest(Enemy, within=1) or maw.nearest(
        Formation, where=lambda formation: formation.against == maw.tribe
    )
    if attacker:
        defend(maw, attacker)


def defend(maw: Maw, attacker: Enemy | Formation) -> None:
    if maw.mobiles and all(task.name != "defend" for task in maw.tasks):
        task = Task("defend", (call_everyone, wait_for_formation), attacker, profit=math.inf)
        maw.plan(task)
        maw.work(task)


# Scheduler


def schedule(maw: Maw) -> None:
    """Turn what she knows into tasks, and rank those that have not begun by the latest news."""
    maw.forget(older_than=maw.world.memory)
    for task in maw.tasks:
        if task.stage == 0:
            maw.cancel(task)
    for fact in maw.facts:
        thing = fact.thing
        if isinstance(thing, Morsel):
            maw.plan(Task("fetch", ALONE, thing, thing.profit))
        elif isinstance(thing, Enemy):
            maw.plan(Task("hunt", WITH_HELP, thing, thing.profit, thing.danger))
    for other in maw.others:
        known = maw.recall(other)
        if known and known.useless:
            continue
        if is_too_mighty(other, maw):
            maw.learn(other)
            maw.plan(Task("war", WITH_HELP, other, other.profit, other.danger))
        elif known and maw.world.raids:
            maw.learn(other)  # once a scout has found her, telepathy keeps the fact fresh
            maw.plan(Task("raid", ALONE, other, other.profit, other.danger))


def is_too_mighty(other: Maw, maw: Maw) -> bool:
    """A war needs an ally, and so a third tribe."""
    rest = maw.mobiles + sum(one.mobiles for one in maw.others if one != other)
    return maw.world.tick > PEACE and len(maw.others) > 1 and other.mobiles >= rest


def work(maw: Maw) -> None:
    """The best task has the first pick of the mobiles, and one formation is sent in a turn."""
    for task in maw.tasks:
        is_under_way = task.stages[task.stage] is wait_for_formation
        if is_under_way or not (maw.defending or maw.is_mustering):
            maw.work(task)


def party_size(maw: Maw, task: Task) -> int:
    """How many of her mobiles a task needs."""
    if task.name == "fetch":
        return int(task.about.weight)
    ratio = task.danger / mobile_danger(maw.strength)
    if task.name == "hunt":
        return max(1, math.ceil(HUNTERS * ratio))
    equals = math.sqrt(ratio * task.about.mobiles)  # the mobiles of hers that would just match
    return RAIDERS + math.ceil(equals * (maw.world.caution if task.name == "raid" else 0.4))


# The stages of her tasks


def send_alone(maw: Maw, task: Task) -> Outcome:
    size = party_size(maw, task)
    if maw.idle < size or (task.name == "raid" and maw.alliance):
        return False
    maw.send_formation(task.name, task.about, size)
    return True


def send_or_ask(maw: Maw, task: Task) -> Outcome:
    if task.name != "war" and send_alone(maw, task):
        return True
    return alliances.ask(maw, task, party_size(maw, task))


def send_with_allies(maw: Maw, task: Task) -> Outcome:
    if formation_for(maw, task) or alliances.found(maw, task, party_size(maw, task)):
        return True
    return START_OVER


def call_everyone(maw: Maw, task: Task) -> Outcome:
    maw.send_formation("defend", task.about, maw.mobiles)
    return True


def wait_for_formation(maw: Maw, task: Task) -> Outcome:
    if formation_for(maw, task):
        return False
    return START_OVER if maw.defending and task.name != "defend" else GIVE_UP


def formation_for(maw: Maw, task: Task) -> bool:
    return any(formation.target == task.about for formation in maw.formations)


ALONE = (send_alone, wait_for_formation)
WITH_HELP = (send_or_ask, send_with_allies, wait_for_formation)
