"""A mobile's behaviour (sections III-A2, IV-C and IV-D of the paper). The numbers are ours."""

from antsim.minds import GIVE_UP, START_OVER, Outcome, Task
from antsim.models.sandkings.agents import ASK_FOR_FOOD, INFORM, Enemy, Formation, Maw, Mobile
from antsim.models.sandkings.fighting import REACH
from antsim.models.sandkings.food import Morsel

LOOK_TICKS = 4  # ticks from one look at its surroundings to the next
MOST_TASKS = 3  # with so many, it takes no notice of more light food
URGENT = 10_000  # the profit of a task that cannot wait


def serve(mobile: Mobile) -> None:
    """Live, eat, work and explore, in that order."""
    if mobile.in_formation or (mobile.has_foe and fight_or_flee(mobile)):
        return
    if mobile.age % LOOK_TICKS == 0:
        if mobile.hungry:
            mobile.plan(EAT)
        if mobile.sees_something:
            look_around(mobile)
    if mobile.busy:
        mobile.work()
    else:
        explore(mobile)


def explore(mobile: Mobile) -> None:
    """The further from home it is, the likelier it turns back."""
    if mobile.age % LOOK_TICKS == 0:
        if mobile.distance(mobile.home) > mobile.world.roaming * mobile.random(1, 2):
            mobile.face(mobile.home)
        mobile.turn(mobile.random(90, 270) if mobile.blocked() else mobile.random(-60, 60))
    mobile.forward()


# Fighting


def fight_or_flee(mobile: Mobile) -> bool:
    """Say whether the foe has taken up this turn."""
    is_in_reach = mobile.foe_distance <= REACH
    if not (is_in_reach or mobile.foe_is_hostile):
        return False
    if mobile.outmatched or is_bringing_news(mobile):
        if is_in_reach:
            flee(mobile)
        return is_in_reach
    mobile.face(mobile.foe)
    if not is_in_reach:
        mobile.forward()
    mobile.fight()
    return True


def flee(mobile: Mobile) -> None:
    mobile.face_away(mobile.foe)
    mobile.turn(mobile.random(-70, 70))  # so that it gets round a foe that is in its way
    mobile.forward()


def is_bringing_news(mobile: Mobile) -> bool:
    return bool(mobile.tasks) and mobile.tasks[0].name == "inform"


# Knowledge base


def look_around(mobile: Mobile) -> None:
    look_for_food(mobile)
    for enemy in mobile.unknown(mobile.nearby(Enemy)):
        report(mobile, enemy, enemy.profit)
    for formation in mobile.nearby(Formation):
        if formation.against == mobile.tribe and formation.purpose != "defend":
            report(mobile, formation, 2 * URGENT)
    for maw in mobile.nearby(Maw):
        if maw.tribe != mobile.tribe:
            mobile.learn(maw)  # this news can wait until it is home anyway


def look_for_food(mobile: Mobile) -> None:
    if not mobile.carrying and len(mobile.tasks) < MOST_TASKS:
        loose = mobile.unknown([food for food in mobile.nearby(Morsel) if not food.carried])
        if loose:
            food = min(loose, key=lambda food: mobile.distance(food) - food.calories)
            if food.weight > 1:
                report(mobile, food, food.profit)
            elif mobile.learn(food):
                mobile.plan(Task("fetch", (go_to_food, pick_up, bring_home), food, food.profit))


def report(mobile: Mobile, thing: Morsel | Enemy | Formation, profit: float) -> None:
    if mobile.learn(thing):
        mobile.plan(Task("inform", (go_home,), thing, profit))


def tell_news(mobile: Mobile) -> None:
    mobile.forget(older_than=mobile.world.memory)
    for fact in mobile.facts:
        is_own_business = isinstance(fact.thing, Morsel) and fact.thing.weight == 1
        if not is_own_business and mobile.send(mobile.maw, INFORM, fact):
            mobile.mark_useless(fact.thing)


# Scheduler: the stages of its tasks


def go_home(mobile: Mobile, task: Task) -> Outcome:
    """Whatever it has come for, it hands over its food and its news."""
    home = mobile.home
    if mobile.distance(home) > REACH:
        mobile.face(home)
        mobile.forward()
        return False
    if mobile.carrying:
        mobile.deliver(mobile.maw)
    tell_news(mobile)
    return True


def go_to_food(mobile: Mobile, task: Task) -> Outcome:
    food = task.about
    if mobile.carrying:
        go_home(mobile, task)
        return False
    distance = mobile.distance(food)
    if distance <= mobile.sight and food not in mobile.nearby(Morsel, distance):
        return GIVE_UP  # another was quicker
    if distance > 1:
        mobile.face(food)
        mobile.forward()
    mobile.take(food)
    return distance <= 2


def pick_up(mobile: Mobile, task: Task) -> Outcome:
    if mobile.carrying:
        return True
    return GIVE_UP if mobile.touches(task.about) else START_OVER


def bring_home(mobile: Mobile, task: Task) -> Outcome:
    return not mobile.carrying or go_home(mobile, task)


def ask_for_food(mobile: Mobile, task: Task) -> Outcome:
    mobile.receive()  # an answer that is still there is not to this question
    return mobile.send(mobile.maw, ASK_FOR_FOOD) or START_OVER


def wait_for_answer(mobile: Mobile, task: Task) -> Outcome:
    if mobile.receive() or not mobile.hungry:
        return True
    return START_OVER if mobile.distance(mobile.home) > 1 else False


EAT = Task("eat", (go_home, ask_for_food, wait_for_answer), profit=URGENT)
