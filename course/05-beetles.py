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
# # Lab 05: Beetles
#
# One ant is a beetle's lunch. A crowd of ants is its end, and then they carry it home. Run the cell
# and watch the fights. The pink cloud is the ants' alarm scent.

# %%
import antsim
from antsim import Ant, Beetle, Carcass, Food, Place

antsim.scenario("street", ants=25, beetles=6, size=(120, 80), seed=4).show()


# %%
# CHECK HELPERS
# HIDDEN SEED: 318840527
def _still(agent):
    pass


def _at(centre, angle, distance):
    """The x and y that lie so far from the centre, in that direction."""
    turn = math.radians(angle)
    return {"x": centre.x + distance * math.cos(turn), "y": centre.y + distance * math.sin(turn)}


def _walked(path):
    return sum(math.dist(path[n - 1].place, path[n].place) for n in range(1, len(path)))


# %% [markdown]
# To survive, an ant must remember: that it has just had a fright, or that it has joined a fight.
# This lab has four new ideas:
#
# 1. **Agents remember** numbers and places in their attributes.
# 2. **`where=` and `lambda`** pick whom to look at.
# 3. A **state machine** plans a behaviour as a few states, and the switches between them.
# 4. **A beetle's behaviour** is written just like an ant's.
#
# There are five exercises, worth 10 points in all.
#
# | The rules | |
# |---|---|
# | A beetle | has a speed of 1.1 and a sight of 12. An ant has 1 and 8. |
# | Its bite | kills an ant in reach. Then it is `chewing` for 30 ticks, and cannot bite. |
# | Its `health` | is 90, and heals by 2.5 in a tick. An ant's `attack` takes 1. |
# | Its carcass | is worth 40 crumbs, and moves only while four ants pull. |
#
# **Predict:** what is the smallest number of ants that can kill a beetle?
#
# <details><summary>Answer</summary>
#
# Three bite faster than it heals, but it eats them long before it is dead. Seven need about 20
# ticks, which is less than it takes to chew one.
#
# </details>
#
# ## 1. An ant that remembers
#
# This ant is meant to turn after every 15 steps. Why will it not?


# %%
def forgetful(ant):
    steps = 0
    steps += 1
    if steps == 15:
        ant.turn(90)
    ant.say(steps)  # shows a bubble
    ant.forward()


antsim.scenario("first-ant", ant=forgetful, seed=1).show()

# %% [markdown]
# A function's variables vanish when it ends, so it never gets past 1. As you saw last week, an
# attribute lasts. So build a class on `Ant`, and the world will call its `step` in every tick.


# %%
class Pacer(Ant):
    steps: int = 0

    def step(self):
        self.steps += 1
        if self.steps == 15:
            self.turn(90)
            self.steps = 0
        self.say(self.steps)
        self.forward()


antsim.scenario("first-ant", ant=Pacer, ants=3, seed=1).show()

# %% [markdown]
# Only the line `steps: int = 0` is new. It is a short way to give every ant an attribute: its name,
# its **type** and its first value. It does the job of an `__init__` with `self.steps = 0`, and you
# can use either.
#
# | Type | Holds | Example |
# |---|---|---|
# | `int` | a whole number | `steps: int = 0` |
# | `float` | any number | `bend: float = 2.5` |
# | `bool` | `True` or `False` | `scared: bool = False` |
# | `str` | a text | `mood: str = "calm"` |
#
# Click an ant to watch its attributes change. Some programmers call them *fields*: where a cell
# below says "Your field goes here", write an attribute.
#
# ### Exercise 1: `Bolter` (2 points)
#
# A beetle sees further than an ant. So an ant that stops running as soon as it sees no beetle is
# not safe yet. Write one that knows better:
#
# - It stands still until it sees a beetle.
# - While it sees one, it runs straight away from it at full speed.
# - After that it runs straight on for **20 more ticks**, give or take one. Then it stands still
#   again, until the next beetle comes.
#
# <details><summary>Hint 1</summary>
#
# Use an attribute as a countdown: how many ticks of running are left? `self.face_away(beetle)`
# turns its back on the beetle.
#
# </details>
# <details><summary>Hint 2</summary>
#
# Whenever it sees a beetle, set the countdown to 20. Whenever the countdown is above 0, walk and
# take 1 off.
#
# </details>


# %%
class Bolter(Ant):
    # BEGIN SOLUTION
    # STARTER: # Your field goes here.
    # ALLOW 0 -> -1: It is not above 0 either, so the ant does the same.
    panic: int = 0
    # END SOLUTION

    def step(self):
        beetle = self.nearest(Beetle)
        # BEGIN SOLUTION
        if beetle:
            self.face_away(beetle)
            # ALLOW 20 -> any: The text says give or take one.
            self.panic = 20
            self.forward()
        # ALLOW 0 -> 1: That makes 19 ticks.
        elif self.panic > 0:
            self.panic -= 1
            self.forward()
        # END SOLUTION


# %% [markdown]
# These beetles are slow, to give your ants a chance. Under **Change**, you can drop more of them.

# %%
world = antsim.scenario("street", ant=Bolter, ants=30, beetles=3, size=(90, 60), seed=1)
world.beetle_speed = 0.6
world.show()


# %%
@antsim.check("Bolter", parts={"rests": 0.6, "runs on": 0.7, "for 20 ticks": 0.7}, trials=1)
def _(Bolter, trial):
    world = trial.sand((8, 8), size=130, ant=Bolter, beetle=_still)
    angle = trial.random(0, 360)
    ant = world.add(Ant, x=65, y=65, heading=angle)
    bystander = world.add(Ant, x=5, y=125)
    path = trial.run(world, trial.integer(3, 9), follow=Ant)
    with trial.part("rests"):
        hint = "Walk only while there is a reason to. Does the countdown start at 0?"
        trial.expect(_walked(path) == 0, "With no beetle, it stands still.", "It walked.", hint)
    scares = ["first", "second"]
    # BEGIN HIDDEN
    scares.append("third")
    # END HIDDEN
    for scare in scares:
        ant = path[-1]
        angle = ant.heading + trial.choice([-90, 90])
        beetle = world.add(Beetle, **_at(ant, angle, trial.random(3.2, 3.8)))
        path = trial.run(world, 36, follow=Ant)
        gap = path[-1].distance(beetle)
        expected = f"It runs from the {scare} beetle, and stops about 28 units from it."
        happened = f"After 36 ticks it is {gap:.0f} units from it."
        with trial.part("runs on"):
            hint = "Whenever it sees a beetle, it must face away and walk."
            trial.expect(path[4].distance(beetle) > 6, expected, happened, hint)
            hint = "It must remember its fright in an attribute, and run on out of sight."
            trial.expect(gap > 11, expected, happened, hint)
        with trial.part("for 20 ticks"):
            hint = "It must stop after 20 ticks. Does the countdown go down, and is it tested?"
            trial.expect(gap < 31 and path[-1].place == path[-2].place, expected, happened, hint)
            hint = "Run straight, and restart the countdown in every tick with a beetle in sight."
            trial.expect(gap > 26, expected, happened, hint)
        if not trial.held("for 20 ticks"):
            break  # it may be anywhere by now
    with trial.part("rests"):
        trial.expect(
            world.agents(Ant)[1].place == bystander.place,
            "An ant that saw no beetle stands still.",
            "It ran too.",
            "Each ant needs its own memory: use an attribute, with `self.` in front.",
        )
    trial.require_any("runs on")


# %% [markdown]
# ## 2. The nearest one that...
#
# Often an ant wants not the nearest of all, but the nearest that passes a test. Write the test as a
# function that gets one agent and returns `True` or `False`, and give it to `nearest` as `where=`.
#
# ![An ant with three others in sight. Plain nearest finds the closest, which has no crumb. With
# where=has_crumb, it finds the closer of the two that carry one.](figures/beetles/picking.png)
#
# For a test of one line, **`lambda`** makes a function on the spot, with no name and no `return`.
# Below, three ants stand in a row, and only the last has a crumb. Whom will the first one find, in
# each of its three looks?


# %%
def has_crumb(other):
    return other.carrying


def lookout(ant):
    if ant.x == 20:
        print(ant.nearest(Ant))
        print(ant.nearest(Ant, where=has_crumb))  # no parentheses: `nearest` calls it
        print(ant.nearest(Ant, where=lambda other: other.carrying))  # the same test


world = antsim.scenario("first-ant", ant=lookout, ants=0, seed=1)
world.add(Ant, 3, x=[20, 22, 25], y=20, carrying=[False, False, True])
world.step()

# %% [markdown]
# Every agent has a number, its `id`. Each ant below follows the nearest one with a lower number.
# **Predict** what the crowd will look like.


# %%
def duckling(ant):
    leader = ant.nearest(Ant, where=lambda other: other.id < ant.id)
    if leader:
        ant.face(leader)
        ant.forward(max(0, ant.distance(leader) - 3))
    else:
        ant.turn(ant.random(-20, 20))
        if ant.blocked():
            ant.turn(120)
        ant.forward(0.6)


antsim.scenario("first-ant", ant=duckling, ants=12, seed=1).show()

# %% [markdown]
# ### Exercise 2: `opportunist` (1 point)
#
# A beetle with its mouth full is harmless. `beetle.chewing` is the number of ticks until it can
# bite again, so 0 means danger. This ant needs no memory, so write a function:
#
# - If it sees a dangerous beetle, it runs straight away from the nearest such one, **even if a
#   chewing beetle is nearer**.
# - Otherwise, if it sees a chewing beetle, it walks up to it and calls `ant.attack(beetle)`. Like
#   `take`, that works only in reach.
# - If it sees no beetle, it stands still.
#
# <details><summary>Hint 1</summary>
#
# Look twice, and keep the answers in two variables. The first look needs a `where=`.
#
# </details>
# <details><summary>Hint 2</summary>
#
# The test is `lambda beetle: beetle.chewing == 0`. Deal with danger first.
#
# </details>


# %%
def opportunist(ant):
    # BEGIN SOLUTION
    danger = ant.nearest(Beetle, where=lambda beetle: beetle.chewing == 0)
    victim = ant.nearest(Beetle)
    if danger:
        ant.face_away(danger)
        ant.forward()
    elif victim:
        ant.face(victim)
        ant.attack(victim)
        ant.forward()
    # END SOLUTION


# %%
antsim.scenario("first-ant", ant=opportunist, ants=30, beetles=2, seed=1).show()


# %%
@antsim.check("opportunist", points=1)
def _(opportunist, trial):
    world = trial.sand((6, 6), size=40, ant=opportunist, beetle=_still)
    angle = trial.random(0, 360)
    ant = world.add(Ant, x=22, y=22, heading=angle + 180)
    path = trial.run(world, 3, follow=Ant)
    hint = "Walk only in the two cases with a beetle."
    trial.expect(_walked(path) == 0, "With no beetle, it stands still.", "It walked.", hint)
    world.add(Beetle, **_at(ant, angle, 6.5), chewing=trial.integer(15, 30), health=10)
    trial.run(world, 10, follow=Ant)
    trial.expect(
        world.count(Beetle) == 0 or world.agents(Beetle)[0].health < 35,
        "It bites a chewing beetle within 10 ticks.",
        "The beetle was not bitten.",
        "A beetle is harmless while `chewing` is above 0. Face it, walk, and `attack` it.",
    )
    cases = [(0, 20), (1, 20)]
    # BEGIN HIDDEN
    cases.append((1, 1))  # still harmless in the first tick
    # END HIDDEN
    for chewers, left in cases:
        world = trial.sand((6, 6), size=40, ant=opportunist, beetle=_still)
        ant = world.add(Ant, x=22, y=22, heading=angle)
        world.add(Beetle, chewers, **_at(ant, angle + trial.choice([-90, 90]), 4), chewing=left)
        danger, ticks = world.add(Beetle, **_at(ant, angle, trial.random(5, 5.9))), min(2, left)
        gain = trial.run(world, ticks, follow=Ant)[-1].distance(danger) - ant.distance(danger)
        trial.expect(
            gain > 0.95 * ticks,
            "In each tick it gets 1 unit further from the beetle that is not chewing.",
            f"Its distance changed by {gain:+.1f}.",
            "The nearest beetle is not always the dangerous one. Use `where=`, and flee first."
            if chewers
            else "If `chewing` is 0, face away and walk.",
        )


# %% [markdown]
# ## 3. State machines
#
# A text such as `"out"` can name what the ant is busy with: its **state**. In each state the ant
# does one simple thing, and watches for a reason to switch. Such a plan is a **state machine**.
# Draw it before you write any code, with a box for each state and an arrow for each switch:
#
# ![Two states. It starts in out, where it wanders. At 18 from home it switches to back, where it
# walks home. When it touches the hill, it switches to out.](figures/beetles/stroller.png)
#
# A table says the same:
#
# | State | What it does | Switches when | To |
# |---|---|---|---|
# | `"out"` | wanders | it is 18 from home | `"back"` |
# | `"back"` | walks home | it touches the hill | `"out"` |
#
# Each row becomes a method, and `step` only chooses among them.


# %%
class Stroller(Ant):
    state: str = "out"

    def step(self):
        self.say(self.state)
        if self.state == "out":
            self.wander()
        elif self.state == "back":
            self.go_back()

    def wander(self):
        self.turn(self.random(-20, 20))
        self.forward()
        if self.distance(self.home) >= 18:
            self.state = "back"

    def go_back(self):
        self.face(self.home)
        self.forward()
        if self.touches(self.home):
            self.state = "out"


antsim.scenario("first-ant", ant=Stroller, ants=5, seed=1).show()

# %% [markdown]
# Two strollers can stand on the same spot, see the same things, and do the opposite. An ant with
# no memory could not. Remember that `==` tests the state, and `=` switches it.
#
# ### Exercise 3: `Soldier` (2 points)
#
# An attack fails if the ants lose heart halfway. A soldier waits for company, but once it has
# charged, it does not count again.
#
# | State | What it does | Switches when | To |
# |---|---|---|---|
# | `"wait"` | stands still | it sees a beetle **and** at least 3 friends | `"fight"` |
# | `"fight"` | walks up to the nearest beetle and attacks | it sees no beetle | `"wait"` |
#
# `self.nearby(Ant)` is a list of the other ants in sight, and `self.is_friend(other)` tells whether
# one is of the same colony. Foes do not count.
#
# <details><summary>Hint 1</summary>
#
# Write a method `count_friends(self)` that loops over `self.nearby(Ant)` and returns a number.
#
# </details>
# <details><summary>Hint 2</summary>
#
# In the state `"fight"`, first test whether there still is a beetle. `self.face(None)` is an error.
#
# </details>


# %%
class Soldier(Ant):
    state: str = "wait"

    def step(self):
        beetle = self.nearest(Beetle)
        # BEGIN SOLUTION
        if self.state == "wait":
            if beetle and self.count_friends() >= 3:
                self.state = "fight"
        elif beetle:
            self.face(beetle)
            self.attack(beetle)
            self.forward()
        else:
            self.state = "wait"

    def count_friends(self):
        friends = 0
        for other in self.nearby(Ant):
            if self.is_friend(other):
                friends += 1
        return friends
        # END SOLUTION


# %%
antsim.scenario("first-ant", ant=Soldier, ants=20, beetles=3, seed=1).show()


# %%
@antsim.check("Soldier", parts={"counts": 0.7, "fights on": 0.7, "waits again": 0.6}, trials=1)
def _(Soldier, trial):
    def stage(friends, foes, beetles, ticks=5):
        empty = {"ants": 0, "piles": 0, "size": 50, "colonies": 2}
        world = trial.world("street", **empty, ant=[Soldier, _still], beetle=_still)
        angle = trial.random(0, 360)
        ant = world.add(Ant, x=25, y=25, heading=angle + 90)
        for number in range(friends + foes):  # these stay behind
            behind = _at(ant, angle + 150 + 15 * number, 7.5)
            world.add(Ant, **behind, speed=0, sight=0, colony=int(number >= friends))
        world.add(Beetle, beetles, **_at(ant, angle, 7.5), health=10)
        return world, angle, trial.run(world, ticks, follow=Ant)

    with trial.part("counts"):
        for friends, foes, beetles, hint in [
            (3, 0, 0, "It switches only if it sees a beetle as well."),
            (2, 0, 1, "It needs at least 3 friends, and it is not one of them itself."),
            (2, 2, 1, "Count only those for which `self.is_friend(other)` is true."),
        ]:
            expected = f"It waits. In sight: friends {friends}, foes {foes}, beetles {beetles}."
            path = stage(friends, foes, beetles)[2]
            trial.expect(_walked(path) == 0, expected, "It walked.", hint)
        expected = "With 3 friends and a beetle in sight, it charges."
        hint = 'Exactly 3 friends are enough. Switch with `self.state = "fight"`, and then walk.'
        trial.expect(_walked(stage(3, 0, 1)[2]) > 0, expected, "It stood still.", hint)
        # BEGIN HIDDEN
        trial.expect(_walked(stage(3, 2, 1)[2]) > 0, expected, "It stood still.", hint)
        for ticks in 1, 2:  # friends alone must not start a fight
            world, angle, path = stage(3, 0, 0, ticks)
            world.assign(Ant, "colony", [0, 1, 1, 1])
            world.add(Beetle, **_at(path[0], angle, 7.5))
            path, hint = trial.run(world, 3, follow=Ant), "Switch only with a beetle in sight."
            trial.expect(_walked(path) == 0, "Its friends are gone: it waits.", "It walked.", hint)
        # END HIDDEN
    with trial.part("fights on"):
        world, angle, path = stage(4, 0, 1, ticks=12)
        expected = "With 4 friends it charges, and bites the beetle although they stay behind."
        hint = 'Switch with `self.state = "fight"`, and then walk.'
        trial.expect(_walked(path) > 0, expected, "It stood still.", hint)
        hint = "Once it fights, it must not count its friends again. Let the state decide."
        trial.expect(_walked(path) > 4, expected, "It stopped on the way.", hint)
        is_bitten = world.count(Beetle) == 0 or world.agents(Beetle)[0].health < 40
        hint = "Face the beetle, and call `self.attack(beetle)` in every tick of the fight."
        trial.expect(is_bitten, expected, "The beetle was not bitten.", hint)
    trial.require_any("counts", "fights on")
    if not trial.held("fights on"):
        return  # there is no fight to end, and one slip counts once
    with trial.part("waits again"):
        world.assign(Beetle, "health", -50)  # the next bite kills it
        ant = trial.run(world, 8, follow=Ant)[-1]
        world.assign(Ant, "colony", [0, 1, 1, 1, 1])
        world.add(Beetle, **_at(ant, angle, 6))
        trial.expect(
            _walked(trial.run(world, 5, follow=Ant)) == 0,
            "After the fight it has no friends, so it waits when the next beetle comes.",
            "It walked.",
            'When no beetle is in sight, switch back to `"wait"`, and stand still.',
        )


# %% [markdown]
# ## 4. Remembering a place
#
# Every agent has a `place`: where it is now. An attribute can keep one. Its type is `Place | None`,
# which reads "a place, or nothing yet". You can `face` a place, ask with `touches` whether you are
# there, and compare two places with `==`.
#
# This ant notes where it was born, and later finds that spot again. What would happen without the
# first `if`?


# %%
class Homesick(Ant):
    cradle: Place | None = None

    def step(self):
        if self.cradle is None:  # it holds nothing yet, so this is the first tick
            self.cradle = self.place
        if self.age % 60 < 20:
            self.turn(self.random(-40, 40))
            self.forward()
        elif not self.touches(self.cradle):
            self.face(self.cradle)
            self.forward()
        else:
            self.say("Born here!")


world = antsim.scenario("first-ant", ant=Homesick, ants=0, seed=1)
world.add(Ant, 5)  # at random places
world.show()

# %% [markdown]
# ### Exercise 4: `Porter` (2 points)
#
# `self.take(carcass)` pulls at a carcass in reach, **for one tick**. If enough ants pull, it slides
# towards their hill by itself, and they have to keep up. The built-in ants pull until it rots, even
# if no help ever comes. Yours has more sense:
#
# - With no carcass in sight, it stands still.
# - If it sees one, it walks up to it, pulls, and stays with it.
# - Once the carcass has not moved for **30 ticks in a row**, give or take three, it gives up for
#   good: it walks to its hill and stays there.
#
# <details><summary>Hint 1</summary>
#
# Get the hauling to work first: face, take, forward. Then add three attributes: a state, where the
# carcass was in the last tick, and for how many ticks it has been stuck.
#
# </details>
# <details><summary>Hint 2</summary>
#
# If `carcass.place` equals the remembered place, count up. Otherwise go back to 0. Only **after**
# that, remember the new place.
#
# </details>


# %%
class Porter(Ant):
    # BEGIN SOLUTION
    # STARTER: # Your fields go here.
    state: str = "haul"
    last: Place | None = None
    # ALLOW 0 -> any: The first sight of a carcass sets it to 0.
    stuck: int = 0
    # END SOLUTION

    def step(self):
        carcass = self.nearest(Carcass)
        # BEGIN SOLUTION
        if self.state == "quit":
            # ALLOW if -> True: Walking on the spot at the hill's centre is staying there too.
            if not self.touches(self.home):
                self.face(self.home)
                self.forward()
        elif carcass:
            self.face(carcass)
            self.take(carcass)
            self.forward()
            if carcass.place == self.last:
                self.stuck += 1
            else:
                # ALLOW 0 -> any: The text says give or take three.
                self.stuck = 0
            self.last = carcass.place
            # ALLOW 30 -> any, >= -> >: The text says give or take three.
            if self.stuck >= 30:
                self.state = "quit"
        # END SOLUTION


# %% [markdown]
# This cell sets a scene. The team of four on the left should succeed, and the pair on the right
# should give up. To see it again, use **Rewind**: **Reset** forgets what `add` has put in.

# %%
world = antsim.scenario("first-ant", ant=Porter, ants=0, piles=0, size=(90, 60), seed=1)
world.add(Carcass, 2, x=[10, 80], y=[48, 12])
world.add(Ant, 6, x=[5, 15, 10, 10, 75, 85], y=[48, 48, 43, 53, 12, 12])
world.show()


# %%
@antsim.check("Porter", parts={"hauls": 0.7, "30 in a row": 0.7, "goes home": 0.6}, trials=1)
def _(Porter, trial):
    def stage(ants, carcasses=1):
        world = trial.sand(size=84, ant=Porter)
        hill, angle = world.agents(Hill)[0], trial.random(0, 360)
        spot = Place(**_at(hill, angle, 30))
        world.add(Carcass, carcasses, x=spot.x, y=spot.y, heading=angle + 180)
        for _ in range(ants):
            side = angle + trial.choice([-1, 1]) * trial.random(60, 120)  # never facing the hill
            world.add(Ant, **_at(spot, side, trial.random(4, 5)), heading=side)
        return world, hill, spot

    with trial.part("hauls"):
        path = trial.run(stage(1, carcasses=0)[0], 35, follow=Ant)
        hint = "Walk, and count ticks, only while it sees a carcass."
        trial.expect(_walked(path) == 0, "With no carcass, it stands still.", "It walked.", hint)
    team, hill, spot = stage(4)
    with trial.part("hauls"):
        trial.run(team, 200, follow=Ant, until=lambda: team.hauls)
        moved = max([one.distance(spot) for one in team.agents(Carcass)], default=30)
        expected, happened = "Four porters bring it home.", f"It moved {moved:.0f} units of 23."
        hint = "In every tick: face the carcass, `take` it, and walk to keep up."
        trial.expect(moved > 8, expected, happened, hint)
    with trial.part("30 in a row"):
        hint = "Do they give up while it moves? Compare its place before you remember the new one."
        trial.expect(team.hauls or not trial.held("hauls"), expected, happened, hint)

    world, hill, spot = stage(trial.integer(1, 3))
    expected = "Too few porters pull for 30 ticks, and then walk home."
    with trial.part("30 in a row"):
        path = trial.run(world, 48, follow=Ant)
        hint = "Keep pulling until it has been stuck for 30 ticks. Help may come."
        trial.expect(path[26].distance(spot) < 4.5, expected, "It was not there at tick 26.", hint)
        hint = "Count the ticks in which the carcass has the same place as in the tick before."
        trial.expect(path[48].distance(spot) > 5, expected, "It was still there at tick 48.", hint)
    with trial.part("goes home"):
        ant = trial.run(world, 80 - world.tick, follow=Ant)[-1]
        hint = "Giving up is a state: it walks on to the hill when the carcass is out of sight."
        trial.expect(ant.distance(hill) < 8, expected, "It was not home at tick 80.", hint)
        # BEGIN HIDDEN
        gap = max(ant.distance(hill) for ant in trial.run(world, 20, follow=Ant))
        hint = "At the hill, stand still."
        trial.expect(gap < 8, "Once it is home, it stays there.", "It walked on.", hint)
        # END HIDDEN

    with trial.part("30 in a row"):
        if trial.held("hauls") and trial.held("30 in a row"):
            world, hill, spot = stage(1)
            for weight, ticks in (4, 20), (1, 8), (4, 20), (1, 150):
                world.assign(Carcass, "weight", weight)
                trial.run(world, ticks, follow=Ant, until=lambda: world.delivered)
            trial.expect(
                world.delivered,
                "A carcass that gets stuck twice, for 20 ticks each time, still comes home.",
                "The porter gave up.",
                "Only ticks in a row count. Go back to 0 whenever the carcass moves.",
            )
    trial.require_any("hauls", "30 in a row")


# %% [markdown]
# ## 5. A beetle of your own
#
# A beetle's behaviour is written just like an ant's. It has `nearest`, `face`, `forward`, `attack`
# and `chewing`, but no home and no scent. Pass it to the world as `beetle=`.
#
# ### Exercise 5: `Highwayman` (3 points)
#
# This beetle robs only ants that are `carrying`, and never harms the others. Its **lair** is the
# place where it stands in its first tick.
#
# ![Three states in a ring: lurk, chase and hide. The table below has the same states and
# switches.](figures/beetles/highwayman.png)
#
# | State | What it does | Switches when | To |
# |---|---|---|---|
# | `"lurk"` | stands still | it sees a carrier | `"chase"` |
# | `"chase"` | runs at the nearest carrier and attacks | it is chewing, or sees none | `"hide"` |
# | `"hide"` | walks to its lair, whatever it sees | it touches the lair | `"lurk"` |
#
# <details><summary>Hint 1</summary>
#
# You have all the parts: `Stroller` has the states, `Homesick` the lair, and `duckling` the
# `where=`. Write one row at a time, and watch it with `self.say(self.state)`.
#
# </details>
# <details><summary>Hint 2</summary>
#
# An attack is settled after the turn, and misses if the ant is out of reach. So do not switch when
# you call `attack`. Switch when `self.chewing > 0`.
#
# </details>


# %%
class Highwayman(Beetle):
    # BEGIN SOLUTION
    # STARTER: # Your fields go here.
    state: str = "lurk"
    lair: Place | None = None
    # END SOLUTION

    def step(self):
        # BEGIN SOLUTION
        if self.lair is None:
            self.lair = self.place
        carrier = self.nearest(Ant, where=lambda ant: ant.carrying)
        if self.state == "lurk":
            if carrier:
                self.state = "chase"
        elif self.state == "chase":
            if carrier and self.chewing == 0:
                self.face(carrier)
                self.forward()
                self.attack(carrier)
            else:
                self.state = "hide"
        elif self.touches(self.lair):
            self.state = "lurk"
        else:
            self.face(self.lair)
            self.forward()
        # END SOLUTION


# %% [markdown]
# Here four of them prey on ants that never fight back. Whose lair is in a good spot?


# %%
class Peaceful(Ant):
    def step(self):
        food = self.nearest(Food)
        if self.carrying:
            self.mark()
            self.face(self.home)
            self.drop()
        elif food:
            self.face(food)
            self.take(food)
        elif self.blocked():
            self.turn(150)
        else:
            self.turn(self.random(-20, 20))
        self.forward()


world = antsim.scenario("street", ant=Peaceful, beetle=Highwayman, ants=30, size=(90, 60), seed=1)
world.add(Beetle, 4)
world.show()


# %%
@antsim.check("Highwayman", parts={"only carriers": 1, "chases": 1, "hides": 1}, trials=1)
def _(Highwayman, trial):
    def stage():
        world, angle = trial.sand((6, 6), ant=_still, beetle=Highwayman), trial.random(0, 360)
        x, y = trial.random(25, 35), trial.random(25, 35)
        return world, world.add(Beetle, x=x, y=y, heading=angle - 90), angle

    def play(ticks):
        return trial.run(world, ticks, follow=Beetle)

    with trial.part("only carriers"):
        world, lair, angle = stage()
        world.add(Ant, **_at(lair, angle + 90, 2.8))
        trial.expect(
            _walked(play(5)) == 0 and world.ants_killed == 0,
            "It lurks, and leaves an ant with no crumb alone.",
            "It went for the ant, or walked off.",
            "Stand still until `nearest`, with a `where=`, finds an ant that is carrying.",
        )
        world.add(Ant, **_at(lair, angle, 9), carrying=True)
        play(25)
        trial.expect(
            [ant.carrying for ant in world.agents(Ant)] == [False],
            "It eats a carrier, although an ant with no crumb is nearer.",
            "It did not eat just the carrier.",
            "Look with `where=`. Then face, walk and attack until it is chewing.",
        )

    with trial.part("chases"):
        world, lair, angle = stage()
        for kills in 1, 2:
            world.add(Ant, **_at(play(1)[-1], angle + 180 * kills, 9), carrying=True)
            play(50)
            hint = "Face the carrier, walk and attack until it is chewing."
            if kills == 2:
                hint = 'Back in its lair, it must switch to `"lurk"` again.'
            expected = f"It eats carrier number {kills}."
            trial.expect(world.ants_killed == kills, expected, "The carrier is alive.", hint)
        # BEGIN HIDDEN
        for ticks in 3, 4, 5:
            world, lair, angle = stage()
            play(ticks)
            world.add(Ant, **_at(lair, angle, 9), carrying=True)
            hint = 'Stay in `"lurk"` until it sees a carrier, and switch then.'
            trial.expect(_walked(play(2)), "It sets off within 2 ticks.", "It stood still.", hint)
        # END HIDDEN

    with trial.part("hides"):
        world, lair, angle = stage()
        world.add(Ant, **_at(lair, angle, 16.5), carrying=True)  # out of sight of the lair
        world.add(Ant, **_at(lair, angle, 9), carrying=True)
        path = play(50)
        expected = "After one ant it goes back to its lair, and lurks."
        hint = "As soon as it is chewing, it must hide, even with another carrier in sight."
        trial.expect(world.ants_killed <= 1, expected, "It ate another ant.", hint)
        gap = path[-1].distance(lair)
        hint = "Remember the lair only once, in the first tick, and walk until it touches it."
        trial.expect(gap < 3.2, expected, f"It is {gap:.0f} units from the lair.", hint)
        hint = 'When it touches the lair, switch to `"lurk"` and stand still.'
        trial.expect(_walked(path[-5:]) == 0, expected, "It keeps walking about.", hint)

        world, lair, angle = stage()
        world.add(Ant, **_at(lair, angle, 11.9), carrying=True)
        trial.run(world, 20, Beetle, until=lambda: world.agents(Beetle)[0].distance(lair) > 7)
        world.assign(Ant, "carrying", False)
        play(2)
        world.add(Ant, **_at(lair, angle, 15.5), carrying=True)
        trial.expect(
            play(20)[-1].distance(lair) < 3.2 and world.ants_killed == 0,
            "When its ant no longer carries, it goes all the way back, even if another appears.",
            "It stayed out, or ate an ant.",
            'With no carrier in sight, switch to `"hide"`. Only the lair ends that state.',
        )
    trial.require_any("only carriers", "chases")


# %% [markdown]
# ## Things to try
#
# - Let soldiers charge with 1 friend, or wait for 8. Which loses fewer ants?
# - Let a porter call for help with `self.mark(3, "alarm")`. Others can smell that with
#   `self.smell(30, "alarm")`.
# - Misspell a state, as in `self.state = "bakc"`. Python does not complain. How would you find it?
# - Pit your classes against each other: `antsim.scenario("standard", ant=[Bolter, Soldier])`.
#
# ## A baseline to beat
#
# `MyBeetle` is as simple as can be. Across the four worlds below, these beetles eat **25** ants,
# and every beetle dies. The built-in beetle manages only 20, but 40 is possible. A beetle can read
# its own `health`, and count the ants `nearby`. Where should it be while it chews?


# %%
class MyBeetle(Beetle):
    def step(self):
        ant = self.nearest(Ant)
        if ant:
            self.face(ant)
            self.attack(ant)
        elif self.blocked():
            self.turn(120)
        self.forward()


eaten = 0
for seed in range(4):  # short for range(0, 4), so it counts 0, 1, 2, 3
    world = antsim.scenario("street", beetle=MyBeetle, ants=40, beetles=3, size=(90, 60), seed=seed)
    world.run(300)
    print("seed", seed, "ants eaten:", world.ants_killed, "beetles left:", world.count(Beetle))
    eaten += world.ants_killed
print("In all:", eaten)

# %% [markdown]
# ## Your own ant
#
# From now on your ant is a class. `old_ant` is the function that you saved in lab 04, and
# `old_ant(self)` lets it take the turn. Give your ant a memory: where was the food? And what will
# it do about beetles?

# %%
from antsim.mine import ant_from, my_world

old_ant = ant_from("04")


class MyAnt(Ant):
    def step(self):
        # What is new goes here.
        old_ant(self)


antsim.scenario("street", ant=MyAnt, beetles=3, seed=1).show()

# %% [markdown]
# ## Your own world
#
# On the right, four of your highwaymen move in, and lurk between the hill and the piles. Raise the
# **Speed**, and compare **Ants** on the two sides.

# %%
world = my_world("04b", MyAnt, Highwayman)
world.without(Highwayman).show(beside=world)

# %% [markdown]
# ## Handing in
#
# Save the notebook with Ctrl+S, and run the next cell. It shows what the saved file earns. Then
# upload that file.
#
# **Next:** in lab 06, *An ecosystem*, you write a world's rules, and save your colony from the
# beetles.

# %%
import antsim

antsim.hand_in()
