"""A formation's behaviour (sections III-C and IV-D of the paper): the stages of its task."""

from typing import Any

from antsim.minds import GIVE_UP, Outcome, Task
from antsim.models.sandkings.agents import Enemy, Formation, Maw
from antsim.models.sandkings.food import Morsel


def lead(formation: Formation) -> None:
    """Retreat if beaten, stand while there is fighting, and otherwise get on with the task."""
    if formation.age == 0:
        formation.plan(Task(formation.purpose, STAGES[formation.purpose], formation.target))
    if formation.retreating:
        if walk_to(formation, formation.maw):
            formation.break_up()
    elif not formation.fighters and not formation.work():
        formation.break_up()


def walk_to(formation: Formation, thing: Any) -> bool:
    """Say whether it is there."""
    if formation.distance(thing) <= 1:
        return True
    formation.face(thing)
    formation.forward()
    return False


def sighting(formation: Formation, kind: Any, task: Task) -> Any:
    """The target as it is now, or None if it is not in sight."""
    return formation.nearest(kind, where=lambda other: other == task.about)


def assemble(formation: Formation, task: Task) -> Outcome:
    return formation.assembled


def approach(formation: Formation, task: Task) -> Outcome:
    return formation.is_at_meeting_point or walk_to(formation, formation.goal)


def wait_for_allies(formation: Formation, task: Task) -> Outcome:
    alliance = formation.alliance
    return alliance is None or alliance.all_there


def attack(formation: Formation, task: Task) -> Outcome:
    """Its mobiles do the fighting. It ends where the target was, if that is dead or gone."""
    target = sighting(formation, Enemy if task.name == "hunt" else Maw, task)
    if target:
        formation.learn(target)
    fact = formation.recall(task.about)
    return walk_to(formation, fact.place if fact else formation.goal) and target is None


def pick_up(formation: Formation, task: Task) -> Outcome:
    if formation.carrying or not walk_to(formation, formation.goal):
        return formation.carrying
    food = sighting(formation, Morsel, task)
    if food is None or food.carried:
        return GIVE_UP
    formation.take(food)
    return False


def bring_home(formation: Formation, task: Task) -> Outcome:
    if formation.carrying and walk_to(formation, formation.maw):
        formation.deliver(formation.maw)
    return not formation.carrying


def guard(formation: Formation, task: Task) -> Outcome:
    """Like any formation, it breaks up when it has neither moved nor fought for a while."""
    return False


CAMPAIGN = (assemble, approach, wait_for_allies, attack)
STAGES = {
    "fetch": (assemble, pick_up, bring_home),
    "defend": (guard,),
    "hunt": CAMPAIGN,
    "raid": CAMPAIGN,
    "war": CAMPAIGN,
}
