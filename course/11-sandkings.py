# ---
# jupyter:
#   jupytext:
#     text_representation:
#       extension: .py
#       format_name: percent
#   kernelspec:
#     display_name: Python 3 (ipykernel)
#     language: python
#     name: python3
# ---

# %% [markdown]
# # Lab 11: Sandkings
#
# Four hive minds share a terrarium, until only one is left. Run the cell, and pick your favourite.

# %%
import antsim
from antsim import Enemy, Maw, Mobile, Morsel

antsim.scenario("sandkings-friendly", seed=1).show()

# %% [markdown]
# The mouth in each corner is a **Maw**. She never moves. Her **mobiles** explore, fetch and fight,
# and can eat only what she gives them. The creatures come from a story by George R. R. Martin, and
# the model from a paper by Ciecierski, Mai, Słupczyński and Zyskowski.
#
# Your ants merely reacted. These agents *know* things, *talk*, and *plan*. This lab has four new
# ideas:
#
# 1. **Utility** is a number for each choice, by which you sort and choose.
# 2. **Messages** carry news and requests from one agent to another.
# 3. **Tasks** are plans that go on from stage to stage.
# 4. **Rates** make runs of different lengths comparable, so that you can test the paper's claims.
#
# There are six exercises, worth 10 points in all.
#
# First, play God. Under **Change**, pick **Drop pizza** and click near a Maw. When a mobile has
# found it, press **Pause**. Open **Inspect**, which puts the pizza tool away, and click on the Maw.
# Find the pizza under *Schedule*, *Knowledge* and *Messages*. There, "useless" means "dealt with".
#
# ## 1. Sorting things out
#
# An agent's knowledge is a jumble of food, enemies and other Maws. `isinstance(thing, Kind)` says
# whether a thing is of that kind. Predict, then run.

# %%
terrarium = antsim.scenario("sandkings-friendly", seed=1)
for name in ["grape", "pizza", "cabbage", "doughnut"]:
    terrarium.put_food(name)
terrarium.put_enemy("spider", 25, 25)
jumble = terrarium.agents(Enemy) + terrarium.agents(Morsel) + terrarium.agents(Maw)[:1]

for thing in jumble:
    if isinstance(thing, Morsel):
        print(f"{thing.name}: {thing.calories} calories, and takes {thing.weight} to carry")
    else:
        print(f"{thing.name}: not food")

# %% [markdown]
# `sorted` makes a new list in rising order, and `max` and `min` pick one item. With `key=`, you
# give them a function that says *what to compare*. They still hand you the items themselves.
# Predict all four lines.

# %%
beasts = ["snake", "scorpion", "ant", "spider"]
print(sorted(beasts))
print(sorted(beasts, key=lambda beast: len(beast)))
print(sorted(beasts, key=lambda beast: len(beast), reverse=True))
print(max(beasts, key=lambda beast: len(beast)))

# %% [markdown]
# ### Exercise 1: `menu` (1 point)
#
# Return a list of only the `Morsel`s among `things`, with the most `calories` first.
#
# <details><summary>Hint 1</summary>
#
# Filter first, and then sort: a spider has no `calories`.
#
# </details>


# %%
def menu(things):
    # BEGIN SOLUTION
    # STARTER: return things
    foods = [thing for thing in things if isinstance(thing, Morsel)]
    return sorted(foods, key=lambda food: food.calories, reverse=True)
    # END SOLUTION


print([thing.name for thing in menu(jumble)])


# %%
# CHECK HELPERS
# HIDDEN SEED: 493377
def _stand(agent):
    pass


def _terrarium(trial, blue=None, mobile=None):
    """Four Maws and no God. Only the blue one, at (5, 29), does anything."""
    calm = {"food_chance": 0, "enemy_chance": 0, "size": 35}
    maws = [blue or _stand, _stand, _stand, _stand]
    return trial.world("sandkings-friendly", maw=maws, mobile=mobile or _stand, **calm)


def _add_mobiles(world, tribe, count, dx=1, **fields):
    """Beside their Maw."""
    maw = world.agents(Maw)[tribe]
    place = {"home": maw.place, "x": maw.x + dx, "y": maw.y}
    world.add(Mobile, count, tribe, tribe=tribe, maw=maw, **place | fields)


def _names(things):
    if not isinstance(things, list | tuple):
        return f"`{things!r}`"
    return ", ".join(str(getattr(thing, "name", thing)) for thing in things) or "an empty list"


# %%
@antsim.check("menu", points=1, trials=1)
def _(menu, trial):
    world = _terrarium(trial)
    names = ["pizza", "doughnut", "grape", "steak", "cabbage", "meat"]
    names.remove(trial.choice(names[:3]))
    for number in 2, 4, 0, 3, 1:
        world.put_food(names[number])
    world.put_enemy(trial.choice(["spider", "snake"]), 17, 17)
    foods, others = world.agents(Morsel), world.agents(Enemy) + world.agents(Maw)[:1]
    cases = [(foods[:2] + others + foods[2:], names), (others, [])]
    # BEGIN HIDDEN
    world = _terrarium(trial)  # with food whose calories do not go by its name or its weight
    for name, calories in ("grape", 12), ("pizza", 2), ("meat", 90), ("grape", 12):
        world.put_food(name, calories=calories)
    cases += [(world.agents(Morsel), ["meat", "grape", "grape", "pizza"]), ([], [])]
    # END HIDDEN
    for things, wanted in cases:
        found = menu(list(things))
        if not (isinstance(found, list) and all(isinstance(one, Morsel) for one in found)):
            hint = "Return a list of the things for which `isinstance(thing, Morsel)` is true."
        elif _names(found[::-1]) == _names(wanted):
            hint = "`sorted` puts the smallest first, unless you add `reverse=True`."
        else:
            hint = "Sort all the morsels, with a `key=` that gives their `calories`."
        trial.expect(
            isinstance(found, list)
            and [one.name for one in found if isinstance(one, Morsel)] == wanted
            and len(found) == len(wanted),
            f"Of {_names(things)}, it makes: {_names(wanted)}.",
            f"It returned {_names(found)}.",
            hint,
        )


# %% [markdown]
# ## 2. Utility
#
# The richest food is not always the best: it may be far away, and keep many mobiles busy. To choose
# between such different things, give each a single number, its **utility**, and take the highest.
# Which job wins here?


# %%
def hourly(job):
    return job["pay"] / job["hours"]


jobs = [{"pay": 90, "hours": 9}, {"pay": 40, "hours": 2}, {"pay": 15, "hours": 1}]
max(jobs, key=hourly)

# %% [markdown]
# A Maw sees next to nothing. What her mobiles have told her is in `maw.facts`. Each **fact** has a
# `thing`, its `place`, and the `tick` in which it was seen. It may be out of date. What she has
# dealt with is left out.

# %%
terrarium = antsim.scenario("sandkings-friendly", seed=1)
terrarium.run(300)
for maw in terrarium.agents(Maw):
    print(f"The {maw.name} has {maw.idle} idle mobiles, and knows {len(maw.facts)} facts.")
    for fact in maw.facts:
        print(f"    {fact.thing.name}, {maw.distance(fact.thing):.0f} away, in tick {fact.tick}")

# %% [markdown]
# ### Exercise 2: `best_errand` (2 points)
#
# Return the `Morsel` in `maw.facts` that has the highest utility:
#
# ```
# utility = calories / (weight * (1 + distance from the Maw))
# ```
#
# Leave out what she cannot lift: a morsel whose `weight` is more than `maw.idle`. If nothing is
# left, return `None`.
#
# <details><summary>Hint 1</summary>
#
# Make a list of the candidates first. The morsel is `fact.thing`, and not the fact itself.
#
# </details>
# <details><summary>Hint 2</summary>
#
# `max` of an empty list is an error, so test for that. A `lambda` inside your function may use
# `maw`.
#
# </details>


# %%
def best_errand(maw):
    # BEGIN SOLUTION
    things = [fact.thing for fact in maw.facts]
    foods = [one for one in things if isinstance(one, Morsel) and one.weight <= maw.idle]
    if len(foods) == 0:
        return None
    return max(foods, key=lambda food: food.calories / (food.weight * (1 + maw.distance(food))))
    # END SOLUTION


# %%
@antsim.check("best_errand", parts={"utility": 0.7, "weight": 0.7, "no food": 0.6}, trials=1)
def _(best_errand, trial):
    def expect(idle, foods, wanted, hint):
        found, known = [], []

        def blue(maw):
            for thing in known:
                maw.learn(thing)
            if maw.age == 1:
                found.append(best_errand(maw))

        world = _terrarium(trial, blue)
        _add_mobiles(world, 0, idle)
        _add_mobiles(world, 0, 2, fullness=20, hungry=True)  # these are not idle
        world.put_enemy("spider", 17, 17)
        for name, distance in foods:
            world.put_food(name, x=5 + distance, y=29 - trial.integer(0, distance))
        known += world.agents(Enemy) + world.agents(Morsel)
        scene = ", ".join(f"{name} at {far} cells" for name, far in foods) or "only a spider"
        expected = f"With {idle} idle mobiles and {scene}, it picks {wanted or '`None`'}."
        try:
            trial.run(world, 2)
        except ValueError as error:
            if "empty" not in str(error):
                raise
            trial.expect(False, expected, "It took `max` of an empty list.", hint)
        trial.expect(
            found[0] is None or isinstance(found[0], Morsel),
            "It returns a `Morsel`, or `None`.",
            f"It returned `{found[0]}`.",
            "Return the morsel itself: not its fact, and not its utility.",
        )
        name = found[0] and found[0].name
        trial.expect(name == wanted, expected, f"It picked {name or '`None`'}.", hint)

    near = trial.integer(4, 7)
    with trial.part("utility"):
        hint = "Compare by the whole formula. Mind the brackets, and the `1 +`."
        expect(8, [("pizza", 3 * near), ("grape", near), ("doughnut", near + 2)], "grape", hint)
        expect(8, [("meat", 1), ("cabbage", 4)], "cabbage", hint)
        expect(8, [("cabbage", 7), ("steak", 13), ("pizza", 2 * near + 2)], "steak", hint)
        # BEGIN HIDDEN
        expect(8, [("meat", 1), ("cabbage", 7)], "meat", hint)
        expect(8, [("steak", near + 3), ("meat", 0)], "meat", hint)
        # END HIDDEN
    heavy = "Leave out what weighs more than `maw.idle`. A weight that equals it is fine."
    with trial.part("weight"):
        expect(5, [("pizza", 2), ("doughnut", near), ("pizza", 3)], "doughnut", heavy)
    with trial.part("no food"):
        expect(2, [], None, "If she knows of nothing to fetch, return `None` before `max`.")
    with trial.part("weight"):
        if trial.held("no food"):
            expect(2, [("grape", near)], None, f"{heavy} Then test for an empty list.")
    trial.require_any("utility", "weight")


# %% [markdown]
# ## 3. Messages
#
# `mobile.send(mobile.maw, "ask for food")` puts a **message** in her queue. From the next tick on,
# `maw.receive()` gives her a list of all that wait, and **empties the queue**. Each has a `sender`,
# a `topic` and perhaps a `content`.
#
# ![A mobile sends messages into the Maw's queue, and she takes them all out at
# once.](figures/sandkings/messages.png)
#
# The built-in Maw, `reign`, reads her messages by herself. This one only prints them.
# What does she forget to do, and what will come of it?

# %%
from antsim.models.sandkings.maws import reign


def gossip(maw):
    maw.give_birth()
    for message in maw.receive():
        print(f"Tick {message.tick}, from {message.sender.name}: {message.topic}")


terrarium = antsim.scenario("sandkings-friendly", maw=[gossip, reign, reign, reign], seed=1)
terrarium.run(310)

# %% [markdown]
# She never answers. A mobile that asks for food needs `maw.feed(mobile)` or `maw.refuse(mobile)`.
# A meal costs `maw.meal` calories out of `maw.store`. A mobile counts its `refusals`, and dies when
# it is refused twice in a row.
#
# Like an ant's `take`, `feed` is a request: **`maw.store` does not change until the tick is over.**
#
# ### Exercise 3: `triage` (2 points)
#
# Food is short. Answer every message with the topic `"ask for food"`, and ignore the others. Feed
# as many as you can while **at least 10 calories stay** in the store, and refuse the rest. Those
# with the **most `refusals`** come first.
#
# <details><summary>Hint 1</summary>
#
# Call `receive` once, and collect the senders who ask for food. Sort them. Then answer in a loop.
#
# </details>
# <details><summary>Hint 2</summary>
#
# Do your own bookkeeping: start with `left = maw.store`, and subtract `maw.meal` for each mobile
# that you feed.
#
# </details>


# %%
def triage(maw):
    # BEGIN SOLUTION
    askers = [message.sender for message in maw.receive() if message.topic == "ask for food"]
    left = maw.store
    for mobile in sorted(askers, key=lambda mobile: mobile.refusals, reverse=True):
        if left - maw.meal >= 10:
            maw.feed(mobile)
            left -= maw.meal
        else:
            maw.refuse(mobile)
    # END SOLUTION


# %%
@antsim.check("triage", parts={"answers": 0.6, "how many": 0.7, "who first": 0.7}, trials=1)
def _(triage, trial):
    def expect(store, strength, meals, refusals=(0, 0, 1, 0, 1, 0), news="inform"):
        answers = {}

        def ask(mobile):
            if mobile.age == 0:
                mobile.send(mobile.maw, news if mobile.id == scout.id else "ask for food", "news")
            for message in mobile.receive():
                answers[mobile.id] = message.topic

        world = _terrarium(trial, triage, ask)
        world.assign(Maw, "store", store)
        world.assign(Maw, "strength", strength)
        _add_mobiles(world, 0, 7, fullness=40, hungry=True, refusals=[0, *refusals])
        scout, *askers = world.agents(Mobile)
        desperate = {mobile.id for mobile in askers if mobile.refusals}
        trial.run(world, 3)
        fed = {number for number, topic in answers.items() if topic == "accept"} - {scout.id}
        # One that is refused for the second time dies before it reads the answer.
        waiting = {mobile.id for mobile in world.agents(Mobile)} - set(answers) - {scout.id}
        with trial.part("answers"):
            trial.expect(
                scout.id not in answers,
                "A mobile that only brings news gets no answer.",
                "It was fed or refused.",
                "Look at each message's `topic`.",
            )
            trial.expect(
                not waiting,
                "All who ask get an answer, even those who will die of it.",
                f"Still waiting: {len(waiting)} of the 6.",
                "Call `maw.refuse(mobile)` for all those that you do not feed.",
            )
        with trial.part("how many"):
            trial.expect(
                len(fed) == meals or (scout.id in answers and len(fed) == meals - 1),
                f"With {store} calories and meals of {2 + 2 * strength}, she feeds {meals} of 6.",
                f"She fed {len(fed)}.",
                "`maw.store` does not change in this tick, so count what is left in a variable. "
                "Feed only if 10 or more are left after paying `maw.meal`.",
            )
        with trial.part("who first"):
            trial.expect(
                (fed <= desperate or desperate <= fed) and (fed or meals < 2),
                "Those that were refused before are fed first.",
                "One of them went hungry, while another mobile could be fed.",
                "Sort the senders by `refusals`, with the most first.",
            )

    meals = trial.integer(3, 4)
    expect(10 + 2 * meals, 0, meals)
    expect(17, 1, 1)
    expect(trial.integer(30, 90), 0, 6)
    # BEGIN HIDDEN
    expect(trial.integer(6, 11), 0, 0, refusals=(1, 0, 0, 1, 0, 1))
    expect(trial.integer(18, 21), 1, 2, refusals=(0, 1, 0, 0, 0, 1), news="ask for alliance")
    # END HIDDEN
    trial.require_any("how many", "who first")


# %% [markdown]
# ## 4. Tasks
#
# A **task** is a plan in **stages**. Each stage is a function, which is called in every tick until
# it says how things stand:
#
# | A stage returns | Meaning |
# |---|---|
# | `False` | Not yet: call me again. |
# | `True` | Done: go on to the next stage. |
# | `GIVE_UP` | Drop the whole task. |
#
# ![A task with the stages walk_there and cheer. False repeats a stage, True leads to the next, and
# GIVE_UP drops the task.](figures/sandkings/stages.png)
#
# `plan` adds a task, and `work` calls the current stage of the best one. The best is the one with
# the highest `profit / (1 + danger)`, which is a utility again. `task.about` is what it concerns.
#
# Each blue mobile here gets two tasks at birth. Which does it do first? Lower the **Speed**, click
# on one, and watch its *Schedule*.

# %%
from antsim import Place
from antsim.minds import GIVE_UP, Task
from antsim.models.sandkings.mobiles import serve


def walk_there(mobile, task):
    mobile.face(task.about)
    mobile.forward()
    return mobile.distance(task.about) == 0


def cheer(mobile, task):
    mobile.say(task.name)
    return True


def tourist(mobile):
    if mobile.age == 0:
        mobile.plan(Task("middle", (walk_there, cheer), Place(25, 25), profit=50, danger=9))
        mobile.plan(Task("north", (walk_there, cheer), Place(25, 44), profit=10, danger=0))
    mobile.work()


antsim.scenario("sandkings-friendly", mobile=[tourist, serve, serve, serve], seed=1).show()

# %% [markdown]
# ### Exercise 4: `creep_up` (1 point)
#
# Write a stage for a spy. `task.about` is a place. In this order:
#
# 1. If an `Enemy` is at most 3 cells from the mobile, give up, without a step.
# 2. If the place is at most 4 cells away, the stage is done, without a step.
# 3. Otherwise take one step towards the place. The stage is not done yet.
#
# `mobile.nearest(Enemy, within=3)` looks no further than 3 cells.
#
# ![The spy gives up if an enemy is in the square of 3 cells round it. It is done in the square of
# 4 cells round the place.](figures/sandkings/creeping.png)
#
# <details><summary>Hint 1</summary>
#
# Three cases, and each ends with its own `return`. `GIVE_UP` is a name, so it has no quotes.
#
# </details>


# %%
def creep_up(mobile, task):
    # BEGIN SOLUTION
    if mobile.nearest(Enemy, within=3):
        return GIVE_UP
    if mobile.distance(task.about) <= 4:
        return True
    mobile.face(task.about)
    mobile.forward()
    # ALLOW drop line: A task takes None for False, as any `if` does.
    return False
    # END SOLUTION


# %%
@antsim.check("creep_up", points=1, trials=1)
def _(creep_up, trial):
    from antsim.minds import GIVE_UP, Task

    def expect(far, enemy, wanted, hint):
        found, task = [], Task("spy", (creep_up,), Place(17 + side * far, 17))
        world = _terrarium(trial, mobile=lambda mobile: found.append(creep_up(mobile, task)))
        _add_mobiles(world, 0, 1, x=17, y=17, heading=90)
        world.put_enemy("spider", 17, 17 - enemy)
        end = trial.run(world, 1, follow=Mobile)[-1]
        words = {GIVE_UP: "GIVE_UP", None: "False"}
        scene = f"With the place {far} cells away and a spider {enemy} away, it"
        trial.expect(
            (found[0] or False) is wanted,
            f"{scene} returns `{words.get(wanted, wanted)}`.",
            f"It returned `{'GIVE_UP' if found[0] is GIVE_UP else repr(found[0])}`.",
            hint,
        )
        trial.expect(
            (end.x, end.y) == (17 + side * (wanted is False), 17),
            f"{scene} {'stays where it is' if wanted else 'steps towards the place'}.",
            f"It went from (17, 17) to ({end.x:.0f}, {end.y:.0f}).",
            "Face the place and walk in the third case only, before its `return`.",
        )

    side = trial.choice([-1, 1])
    expect(trial.integer(6, 12), 9, False, "While it is on its way, return `False`.")
    expect(4, 9, True, "At 4 cells or less, return `True`.")
    expect(5, 4, False, "It walks on at 5 cells from the place. Only an enemy `within=3` counts.")
    expect(trial.integer(6, 12), 3, GIVE_UP, "With an enemy so near, return `GIVE_UP`, unquoted.")
    expect(2, 3, GIVE_UP, "Look for an enemy first.")
    # BEGIN HIDDEN
    side = -side
    expect(trial.integer(0, 3), 4, True, "At 4 cells or less, return `True`.")
    expect(trial.integer(6, 12), -2, GIVE_UP, "An enemy in any direction counts.")
    expect(trial.integer(6, 12), -9, False, "While it is on its way, return `False`.")
    # END HIDDEN


# %% [markdown]
# These blue mobiles spy on the red Maw, and then go about their usual work.


# %%
def spy(mobile):
    if mobile.age == 0:
        mobile.plan(Task("I see her!", (creep_up, cheer), Place(44, 44), profit=500))
    serve(mobile)


antsim.scenario("sandkings-friendly", mobile=[spy, serve, serve, serve], seed=1).show()

# %% [markdown]
# ## 5. A Maw's policy
#
# A **policy** is a rule for what to do in every situation. A Maw acts by sending out a
# **formation**, which is a group of mobiles with one purpose.
#
# | A Maw has | Meaning |
# |---|---|
# | `mobiles`, `idle` | How many she has; how many of those she could call up now. |
# | `others` | A list of the other living Maws. She knows them by telepathy. |
# | `formations` | A list of her formations that are out. |
# | `send_formation("fetch", food, 3)` | Sends 3. To attack a Maw, the purpose is `"raid"`. |
#
# ### Exercise 5: `pounce` (2 points)
#
# The built-in Maw raids only those whom her scouts have found. Yours uses telepathy. Her victim is
# the other Maw with the **fewest `mobiles`**, and a raid needs **twice the victim's mobiles, plus
# 3**. Send exactly that many, if she has at least that many idle and **no formation is out**.
# Otherwise do nothing. `maw.others` may be empty.
#
# <details><summary>Hint 1</summary>
#
# First test that `maw.others` is not empty, and that `maw.formations` is. Then use `min` with a
# `key=`.
#
# </details>


# %%
def pounce(maw):
    # BEGIN SOLUTION
    if len(maw.others) > 0 and len(maw.formations) == 0:
        victim = min(maw.others, key=lambda other: other.mobiles)
        needed = 2 * victim.mobiles + 3
        if maw.idle >= needed:
            maw.send_formation("raid", victim, needed)
    # END SOLUTION


# %%
@antsim.check("pounce", parts={"the victim": 0.7, "the size": 0.6, "when": 0.7}, trials=1)
def _(pounce, trial):
    weakest, few = trial.integer(1, 3), trial.integer(1, 2)

    def raids(idle, few, rivals=(1, 2, 3)):
        """The formations that she sends in 4 ticks."""
        world = _terrarium(trial, pounce)
        _add_mobiles(world, 0, idle)
        _add_mobiles(world, 0, 2, fullness=20, hungry=True)  # these are not idle
        for tribe in rivals:
            _add_mobiles(world, tribe, few if tribe == weakest else few + trial.integer(1, 2))
        living = [tribe in (0, *rivals) for tribe in range(4)]
        world.assign(Maw, "health", world.column(Maw, "health") * living)
        run(world, 4)
        return world.agents(Formation)

    def run(world, ticks):
        try:
            trial.run(world, ticks)
        except ValueError as error:
            if "empty" not in str(error):
                raise
            hint = "Test whether `maw.others` is empty before you use `min`."
            trial.expect(False, "It works with no other Maw.", "It took `min` of nothing.", hint)

    def expect_count(sent, wanted, idle, few):
        if len(sent) > 1:
            hint = "Send nothing while `maw.formations` holds anything."
        else:
            hint = "Find the weakest with `min`. Raid if `maw.idle` is at least what that needs."
        trial.expect(
            len(sent) == wanted,
            f"The weakest Maw has {few} mobiles. With {idle} idle, yours sends "
            f"{'one formation' if wanted else 'nobody'}.",
            f"Formations sent in 4 ticks: {len(sent)}.",
            hint,
        )

    def expect_raid(sent, idle, few):
        expect_count(sent[:1], 1, idle, few)
        raid = sent[0]
        happened = f"She sent {raid.size} to {raid.purpose} the {raid.target.name}."
        with trial.part("the victim"):
            trial.expect(
                (raid.purpose, raid.target.tribe) == ("raid", weakest),
                f"She raids the weakest Maw, who has {few} mobiles.",
                happened,
                'Pick the victim with `min`, by her `mobiles`. The purpose is "raid".',
            )
        with trial.part("the size"):
            trial.expect(
                raid.size == 2 * raid.target.mobiles + 3,
                f"A raid on a Maw with {raid.target.mobiles} mobiles needs twice that, plus 3.",
                happened,
                "Send just as many as the raid needs.",
            )

    expect_raid(raids(15, 3 - few), 15, 3 - few)
    weakest, party = weakest % 3 + 1, 2 * few + 3  # so that no guess is right twice
    sent = raids(3 * party, few)
    expect_raid(sent, 3 * party, few)
    with trial.part("when"):
        expect_count(sent, 1, 3 * party, few)
        if trial.held("the victim") and trial.held("the size"):
            expect_count(raids(party - 1, few), 0, party - 1, few)
            expect_count(raids(party, few), 1, party, few)
        alone = trial.empty("sandkings-friendly", maw=pounce, size=35)
        alone.add(Maw, x=17, y=17)
        run(alone, 1)
    # BEGIN HIDDEN
    with trial.part("when"):
        more = few + trial.integer(2, 3)
        expect_raid(raids(4 * party, more, rivals=[weakest]), 4 * party, more)
    # END HIDDEN


# %% [markdown]
# Blue now pounces when she can, and also does all that `reign` does. Raise the **Speed**, and
# drop a snake on a rival to give her an opening.


# %%
def opportunist(maw):
    pounce(maw)
    reign(maw)


antsim.scenario("sandkings-deadly", maw=[opportunist, reign, reign, reign], seed=1).show()

# %% [markdown]
# ## 6. A claim, tested
#
# The paper compares a friendly terrarium with a deadly one, which has less food and stronger
# enemies. From ten runs of each, it concludes that
#
# 1. hardship brings **cooperation**: alliances are about three times as frequent in the deadly one,
# 2. plenty brings **cannibalism**: Maws eat each other in the friendly one.
#
# None of its tables measures the second claim. A whole run takes some seconds, so here are the
# results of 100 for each terrarium, with the seeds 1000 to 1099. You need not read the numbers.
# `maws_eaten` counts the Maws that another tribe has killed and fed on.

# %%
import pandas as pd

MEASURED = {
    "ticks": """
        6400 1874 3732 3170 5924 12663 4386 4116 12523 6465 6566 4336 3582 6174 3796 5849 2752
        4948 8435 2683 13387 7889 10036 7950 2933 6042 14198 3601 6225 7281 7587 4744 10156 10379
        25000 4069 1611 7171 9467 11094 9129 11340 4129 8250 4763 9108 2816 8588 2951 4444 6663
        3871 3010 4583 13014 2872 3707 3743 11200 5179 15105 4325 7823 2951 7018 9843 4678 3622
        4111 14779 6134 9574 4209 3393 2234 3806 4537 5119 5112 3288 7862 5293 6175 8328 7509 2326
        5535 7556 2566 3869 6588 13424 11487 5219 2632 13033 4112 11763 9565 8100 7473 12924 3666
        8282 6035 4624 2206 13361 3452 2810 9662 2287 3597 3127 2690 2245 3359 2789 2708 3205 4808
        2965 2792 2311 3067 1888 6756 4352 4043 5006 3668 6615 2970 1578 6913 4307 6663 1388 2785
        3725 4546 3007 4847 1532 6885 2792 4570 1555 1911 4334 4636 3311 2211 5582 2369 1986 1472
        5165 1637 2372 1834 5398 4891 3160 3635 3742 6958 4571 1501 2237 3095 5172 4417 2866 3221
        2822 2004 8961 3646 3111 6575 5620 1748 5607 4535 5819 2042 1711 2141 2393 2928 6897 7686
        2611 5535 2664 3035 1906 1369 4976
    """,
    "alliances": """
        6 3 9 5 11 7 6 5 4 10 7 11 5 5 4 8 9 13 8 7 7 13 3 5 4 6 4 4 7 8 2 6 9 7 12 2 5 4 6 5 15
        11 3 10 5 4 6 10 4 9 11 5 9 9 7 7 2 11 8 7 9 4 4 3 7 7 2 2 9 12 7 1 5 2 7 3 4 5 13 7 8 10
        3 11 6 9 6 2 0 10 10 7 6 3 7 8 6 9 14 7 19 18 9 13 8 6 1 20 14 11 17 7 19 8 6 8 10 6 8 11
        4 6 11 4 4 3 9 5 9 9 16 25 11 1 16 18 14 1 2 18 17 10 11 0 5 10 12 3 4 17 24 3 4 12 6 7 3
        8 7 8 3 12 22 7 11 13 14 13 6 6 11 4 12 10 9 4 1 14 12 16 14 18 5 20 13 14 2 3 8 14 7 18 9
        2 16 8 12 5 2 12
    """,
    "maws_eaten": """
        2 1 2 1 2 2 2 1 2 2 1 1 2 2 1 2 2 1 1 1 2 2 2 2 0 2 2 2 2 2 2 1 2 2 2 2 0 2 2 2 2 2 2 2 2
        2 2 2 2 2 1 2 1 1 2 2 2 2 2 1 2 2 2 2 1 2 2 2 2 2 2 2 2 2 2 1 1 2 2 2 2 1 2 0 2 1 2 2 2 2
        1 2 2 1 2 2 2 2 2 1 2 2 1 2 2 0 0 2 1 2 1 0 0 1 0 0 2 2 0 0 2 1 1 2 0 2 2 1 1 2 1 2 0 1 1
        2 1 1 1 0 1 2 0 1 2 1 2 1 0 0 1 1 2 1 0 1 0 1 0 1 0 1 1 1 1 1 0 2 1 1 2 2 0 0 0 1 0 0 1 1
        2 1 1 0 2 2 1 1 1 0 2 2 2 1 0 0 0 2 1 2
    """,
}
runs = pd.DataFrame({"setting": ["friendly"] * 100 + ["deadly"] * 100})
for column in MEASURED:
    runs[column] = [int(number) for number in MEASURED[column].split()]
antsim.summarise(runs, "maws_eaten", by="setting")

# %% [markdown]
# More Maws are eaten in a friendly run, and the intervals are far apart. Is the second claim
# proved? Look at one more column before you answer.

# %%
antsim.summarise(runs, "ticks", by="setting")

# %% [markdown]
# Friendly runs last longer, so there is more time for *everything*. A fair comparison needs a
# **rate**: how often it happens in a tick.
#
# ### Exercise 6: `rate_ratio` (2 points)
#
# The rate of a setting is the **sum** of `column` over its runs, divided by the **sum** of their
# `ticks`. Return the rate of `"deadly"` divided by the rate of `"friendly"`. The table is like
# `runs`, but its rows may be in any order and number.
#
# <details><summary>Hint 1</summary>
#
# `table[table["setting"] == "deadly"]` picks the rows of one setting. A column has `.sum()`, just
# as it has `.mean()`.
#
# </details>


# %%
def rate_ratio(table, column):
    # BEGIN SOLUTION
    # STARTER: return 0
    deadly = table[table["setting"] == "deadly"]
    friendly = table[table["setting"] == "friendly"]
    deadly_rate = deadly[column].sum() / deadly["ticks"].sum()
    friendly_rate = friendly[column].sum() / friendly["ticks"].sum()
    return deadly_rate / friendly_rate
    # END SOLUTION


# %%
@antsim.check("rate_ratio", parts={"per tick": 0.7, "the sums": 0.7, "way round": 0.6}, trials=1)
def _(rate_ratio, trial):
    import numbers

    import pandas as pd

    def expect(deadly, friendly):
        """Each run is a pair of its ticks and its count."""
        column = trial.choice(["wars", "raids"])
        rows = [("friendly", *run) for run in friendly]
        rows[1:1] = [("deadly", *run) for run in deadly]
        (ticks, count), (other_ticks, other_count) = (
            map(sum, zip(*runs, strict=True)) for runs in (deadly, friendly)
        )
        wanted = count / ticks / (other_count / other_ticks)
        expected = (
            f"Deadly runs with {count} {column} in {ticks:,} ticks in all, and friendly ones with "
            f"{other_count} in {other_ticks:,}, give {wanted:g}."
        )
        found = rate_ratio(pd.DataFrame(rows, columns=["setting", "ticks", column]), column)
        happened = f"It gave `{found}`."
        trial.expect(isinstance(found, numbers.Real), expected, happened, "Return one number.")
        is_inverse = abs(found * wanted - 1) < 0.001
        with trial.part("way round"):
            hint = "It is upside down. Divide the deadly rate by the friendly one."
            trial.expect(not is_inverse, expected, happened, hint)
        hint = "For each setting, add up the column and add up the `ticks`. Only then divide."
        trial.expect(abs(found - wanted) < 0.01 or is_inverse, expected, happened, hint)

    n = trial.integer(3, 20)
    with trial.part("per tick"):
        expect([(500, n), (500, 2 * n)], [(5000, 7), (5000, 13)])
    with trial.part("the sums"):
        expect([(200, n), (800, 2 * n)], [(1000, 7), (6000, 1), (3000, 12)])
        # BEGIN HIDDEN
        expect([(900, 0), (100, n), (100, n), (2900, 1)], [(100, 3)])
        # END HIDDEN
    trial.require_any("per tick", "the sums")


# %% [markdown]
# A ratio of 1 means no difference. How sure is yours? Draw 200 runs from the 200 at random, with
# repeats, and work it out again. Do that many times, and keep the middle 95% of the results. This
# trick is called the **bootstrap**.

# %%
for column in ["alliances", "maws_eaten"]:
    ratios = sorted([rate_ratio(runs.sample(200, replace=True), column) for _ in range(200)])
    print(f"{column}: {rate_ratio(runs, column):.2f}, from {ratios[5]:.2f} to {ratios[-6]:.2f}")

# %% [markdown]
# Write your verdict on each claim in one sentence. Then compare.
#
# <details><summary>Our verdict</summary>
#
# The first claim holds: alliances are 2.4 times as frequent in the deadly terrarium (2.1 to 2.9),
# which is a little less than the paper's 3. The second finds no support: in a tick, Maws are eaten
# 0.98 times as often there (0.8 to 1.2). More are eaten in a friendly *run*, which lasts longer.
#
# The measure matters, though. A run ends after three deaths, and other tribes cause 91% of them in
# the friendly terrarium, against 55% in the deadly one, where the enemies often get there first.
#
# This is a rebuilt model, with some rules of our own where the paper gives none. So it tests the
# paper's description, and not what its authors saw in their own program.
#
# </details>
#
# ## Things to try
#
# - Check a row of the table: run `sandkings-friendly` with `seed=1001` until it is `over`, and look
#   at `tick` and `latest`.
# - The deadly terrarium differs in two ways. Which one makes the alliances? Sweep the friendly one
#   with `vary={"food_chance": [0.1, 0.33]}` and `ticks=25000`. Allow some seconds for each run.
# - Repeat the bootstrap with only ten runs of each setting, as the paper had.
# - Read the whole built-in policy: run `antsim.models.sandkings.maws??` in a cell.
#
# ## A baseline to beat
#
# Your Maw is blue. After 800 ticks in the friendly terrarium, `reign` has 10.6 ± 1.2 mobiles,
# and the simple policy below has 12.9 ± 1.2 (40 seeds, with 95% intervals). Raise a larger tribe.
# You might try your `best_errand`, or `send_formation("hunt", enemy, size)`. Does the larger tribe
# also *win* more often? That takes whole runs to find out. The cell below tries so few seeds
# that its interval is absurdly wide, so raise their number once it works.


# %%
def my_maw(maw):
    for message in maw.receive():
        if message.topic == "ask for food":
            maw.feed(message.sender)
        elif message.topic == "inform":
            maw.learn(message.content)
    maw.give_birth()
    for fact in maw.facts:
        food = fact.thing
        if isinstance(food, Morsel) and maw.idle >= food.weight and not maw.is_mustering:
            maw.send_formation("fetch", food, food.weight)
            maw.mark_useless(food)  # so that she does not send for it again


maws = [my_maw, reign, reign, reign]
tribes = antsim.sweep("sandkings-friendly", maw=maws, seeds=2, ticks=800, workers=1)
antsim.summarise(tribes, "blue")

# %% [markdown]
# Two seeds only show that it runs. To compare, use 20 or more, and take out `workers=1`, so that
# all of your computer's cores help.
#
# ## Handing in
#
# Save the notebook with Ctrl+S, and run the next cell. It shows what the saved file earns. Then
# upload that file.
#
# **Next:** you take two of labs 08 to 11. If this was your first, choose one of
# 08 (*Boids*), 09 (*The hunt*) and 10 (*Silverfish*).
# After your second comes lab 12, *The final project*.

# %%
import antsim

antsim.hand_in()
