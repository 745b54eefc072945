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
# So far your ants have lived in the moment: each tick began with a blank mind. Today they get a
# memory. You will learn to
#
# - write a **class**, whose **attributes** remember from tick to tick,
# - pick whom to look at, with `where=` and `lambda`,
# - plan a behaviour as a **state machine**,
# - flee, fight together and haul, and then change sides and write a beetle.
#
# | The rules | |
# |---|---|
# | A beetle | walks at 1.1 and sees 12 far. An ant walks at 1 and sees 8 far. |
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
# A function's variables vanish when it ends, so it counts to 1 for ever. To keep a value, describe
# your own sort of ant with a **class**.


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
# | Line | Meaning |
# |---|---|
# | `class Pacer(Ant):` | A `Pacer` is an `Ant`, and can do all that an ant can. |
# | `steps: int = 0` | An **attribute**: its name, type and first value. Each ant has its own. |
# | `def step(self):` | A **method**: a function in a class. The world calls `step` in every tick. |
# | `self` | The ant whose turn it is. Until now you called it `ant`. |
#
# An `int` attribute holds whole numbers, a `float` any number, and a `bool` `True` or `False`.
# Click an ant in the picture to watch its attributes change. Some programmers call them fields:
# where a cell below says "Your field goes here", write an attribute.
#
# ### Exercise 1: `Bolter` (2 points)
#
# An ant that stops as soon as the beetle is out of its sight is still in the beetle's sight. Write
# one that knows better:
#
# - It stands still until it sees a beetle.
# - While it sees one, it runs straight away from it at full speed.
# - After that it runs straight on for **20 more ticks**, give or take one. Then it stands still
#   again, until the next beetle comes.
#
# <details><summary>Hint 1</summary>
#
# Use an attribute as a countdown: how many ticks of running are left? `self.face_away(beetle)`
# turns.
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
    panic: int = 0
    # END SOLUTION

    def step(self):
        beetle = self.nearest(Beetle)
        # BEGIN SOLUTION
        if beetle:
            self.face_away(beetle)
            self.panic = 20
            self.forward()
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
@antsim.check("Bolter", points=2, trials=2)
def _(Bolter, trial):
    world = trial.sand((8, 8), size=130, ant=Bolter, beetle=_still)
    ant = world.add(Ant, x=65, y=65)
    bystander = world.add(Ant, x=5, y=125)
    path = trial.run(world, trial.integer(3, 9), follow=Ant)
    hint = "Walk only while there is a reason to. Does the countdown start at 0?"
    trial.expect(_walked(path) == 0, "With no beetle, it stands still.", "It walked.", hint)
    angle = trial.random(0, 360)
    for scare in "first", "second":
        angle += trial.choice([-90, 90])
        beetle = world.add(Beetle, **_at(ant, angle, trial.random(3.2, 4.5)))
        path = trial.run(world, 36, follow=Ant)
        ant = path[-1]
        gap = ant.distance(beetle)
        expected = f"It runs out of the {scare} beetle's way, and stops about 28 units from it."
        happened = f"After 36 ticks it is {gap:.0f} units from it."
        hint = "Whenever it sees a beetle, it must face away and walk."
        trial.expect(path[4].distance(beetle) > 6, expected, happened, hint)
        hint = "It must remember its fright in an attribute, and run on with no beetle in sight."
        trial.expect(gap > 11, expected, happened, hint)
        hint = "It must stop after 20 ticks. Does the countdown go down, and is it tested?"
        trial.expect(gap < 31.1 and path[-1].place == path[-2].place, expected, happened, hint)
        hint = "Run straight, and start the 20 ticks afresh in every tick with a beetle in sight."
        trial.expect(gap > 25.9, expected, happened, hint)
        trial.expect(
            world.agents(Ant)[1].place == bystander.place,
            "An ant that saw no beetle stands still.",
            "It ran too.",
            "Each ant needs its own memory: use an attribute, with `self.` in front.",
        )


# %% [markdown]
# ## 2. The nearest one that...
#
# `nearest` can pick among those in sight. Give it a test as `where=`: a function that gets one
# agent, and returns `True` or `False`. For a test of one line, **`lambda`** makes a function on the
# spot, with no name and no `return`. The last two lines do the same:


# %%
def is_large(number):
    return number > 100


def try_out(test):
    print(test(5), test(250))


try_out(is_large)
try_out(lambda number: number > 100)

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
# - Or else, if it sees a chewing beetle, it walks up to it and calls `ant.attack(beetle)`. Like
#   `take`, that works only in reach.
# - Or else it stands still.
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
    ant, angle = world.add(Ant, x=22, y=22), trial.random(0, 360)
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
    for chewers in 0, 1:
        world = trial.sand((6, 6), size=40, ant=opportunist, beetle=_still)
        ant = world.add(Ant, x=22, y=22)
        world.add(Beetle, chewers, **_at(ant, angle + trial.choice([-90, 90]), 4), chewing=20)
        danger = world.add(Beetle, **_at(ant, angle, trial.random(5, 5.9)))
        gain = trial.run(world, 2, follow=Ant)[-1].distance(danger) - ant.distance(danger)
        trial.expect(
            gain > 1.9,
            "In 2 ticks it gets 2 units further from the beetle that is not chewing.",
            f"Its distance changed by {gain:+.1f}.",
            "The nearest beetle is not always the dangerous one. Use `where=`, and flee first."
            if chewers
            else "If `chewing` is 0, face away and walk.",
        )


# %% [markdown]
# ## 3. State machines
#
# An attribute can hold a text, of type `str`. A text such as `"out"` can name what the ant is busy
# with: its **state**. In each state the ant does one simple thing, and watches for a reason to
# switch. Such a plan is a **state machine**. Write it as a table before you write any code:
#
# | State | What it does | Switches when | To |
# |---|---|---|---|
# | `"out"` | wanders | it is 18 from home | `"back"` |
# | `"back"` | walks home | it touches the hill | `"out"` |
#
# Each row becomes a method of your own. You call it with `self.` in front, and `step` only chooses.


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
# Two strollers can stand on the same spot, see the same things, and do the opposite. No function
# of last week could do that. Mind the two signs: `==` asks for the state, and `=` switches it.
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
@antsim.check("Soldier", points=2, trials=2)
def _(Soldier, trial):
    def stage(friends, foes, beetles):
        empty = {"ants": 0, "piles": 0, "size": 50, "colonies": 2}
        world = trial.world("street", **empty, ant=[Soldier, _still], beetle=_still)
        ant, angle = world.add(Ant, x=25, y=25), trial.random(0, 360)
        for number in range(friends + foes):  # these stay behind
            behind = _at(ant, angle + 150 + 20 * number, 7.5)
            world.add(Ant, **behind, speed=0, sight=0, colony=int(number >= friends))
        world.add(Beetle, beetles, **_at(ant, angle, 7.5), health=10)
        return world, angle, trial.run(world, 12, follow=Ant)

    for friends, foes, beetles, hint in [
        (3, 0, 0, "It switches only if it sees a beetle as well."),
        (2, 0, 1, "It needs at least 3 friends, and it is not one of them itself."),
        (2, 2, 1, "Count only those for which `self.is_friend(other)` is true."),
    ]:
        expected = f"It waits. In sight: friends {friends}, foes {foes}, beetles {beetles}."
        trial.expect(_walked(stage(friends, foes, beetles)[2]) == 0, expected, "It walked.", hint)
    world, angle, path = stage(3, 0, 1)
    expected = "With 3 friends it charges, and bites the beetle although they stay behind."
    hint = 'Exactly 3 friends are enough. Switch with `self.state = "fight"`, and then walk.'
    trial.expect(_walked(path) > 0, expected, "It stood still.", hint)
    hint = "Once it fights, it must not count its friends again. Let the state decide."
    trial.expect(_walked(path) > 4, expected, "It stopped on the way.", hint)
    is_bitten = world.count(Beetle) == 0 or world.agents(Beetle)[0].health < 40
    hint = "Face the beetle, and call `self.attack(beetle)` in every tick of the fight."
    trial.expect(is_bitten, expected, "The beetle was not bitten.", hint)
    world.assign(Beetle, "health", -50)  # the next bite kills it
    ant = trial.run(world, 8, follow=Ant)[-1]
    world.add(Beetle, **_at(ant, angle, 6))
    trial.expect(
        _walked(trial.run(world, 5, follow=Ant)) == 0,
        "After the fight it is alone, so it waits when the next beetle comes.",
        "It walked.",
        'When no beetle is in sight, switch back to `"wait"`, and stand still.',
    )


# %% [markdown]
# ## 4. Remembering a place
#
# Every agent has a `place`: where it is now. An attribute can keep one. Its type is `Place | None`,
# which reads "a place, or nothing yet". You can `face` a place, ask whether you are there with
# `touches`, and compare two with `==`.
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
    stuck: int = 0
    # END SOLUTION

    def step(self):
        carcass = self.nearest(Carcass)
        # BEGIN SOLUTION
        if self.state == "quit":
            if not self.touches(self.home):
                self.face(self.home)
                self.forward()
        elif carcass:
            self.face(carcass)
            self.take(carcass)
            self.forward(max(0, self.distance(carcass) - 2))
            if self.last and carcass.distance(self.last) == 0:
                self.stuck += 1
            else:
                self.stuck = 0
            self.last = carcass.place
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
@antsim.check("Porter", points=2, trials=1)
def _(Porter, trial):
    def stage(ants, carcasses=1):
        world = trial.sand(size=84, ant=Porter)
        hill, angle = world.agents(Hill)[0], trial.random(0, 360)
        spot = Place(**_at(hill, angle, 30))
        world.add(Carcass, carcasses, x=spot.x, y=spot.y, heading=angle + 180)
        for _ in range(ants):
            world.add(Ant, **_at(spot, trial.random(0, 360), trial.random(4, 5)))
        return world, hill, spot

    path = trial.run(stage(1, carcasses=0)[0], 35, follow=Ant)
    hint = "Walk, and count ticks, only while it sees a carcass."
    trial.expect(_walked(path) == 0, "With no carcass, it stands still.", "It walked.", hint)

    world, hill, spot = stage(4)
    trial.run(world, 200, follow=Ant, until=lambda: world.hauls)
    moved = max([one.distance(spot) for one in world.agents(Carcass)], default=30)
    expected, happened = "Four porters bring it home.", f"It moved {moved:.0f} units of 23."
    hint = "In every tick: face the carcass, `take` it, and walk to keep up."
    trial.expect(moved > 8, expected, happened, hint)
    hint = "Do they give up although it moves? Compare its place before you remember the new one."
    trial.expect(world.hauls, expected, happened, hint)

    world, hill, spot = stage(trial.integer(1, 3))
    path = trial.run(world, 80, follow=Ant)
    expected = "Too few porters pull for 30 ticks, and then walk home."
    hint = "Keep pulling until it has been stuck for 30 ticks. Help may come."
    trial.expect(path[26].distance(spot) < 4.5, expected, "It was not there at tick 26.", hint)
    hint = "Count the ticks in which the carcass has the same place as in the tick before."
    trial.expect(path[48].distance(spot) > 5, expected, "It was still there at tick 48.", hint)
    hint = "Giving up is a state: it walks on to the hill when the carcass is out of sight."
    trial.expect(path[80].distance(hill) < 8, expected, "It was not home at tick 80.", hint)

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


# %% [markdown]
# ## 5. A beetle of your own
#
# A beetle's behaviour is written just like an ant's. It has `nearest`, `face`, `forward`, `attack`
# and `chewing`, but no home and no scent. Hand it over as `beetle=`.
#
# ### Exercise 5: `Highwayman` (3 points)
#
# This beetle robs only ants that are `carrying`, and never harms the others. Its **lair** is the
# place where it stands in its first tick.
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
# An attack is settled after the tick. So do not switch when you call `attack`, which may be out of
# reach. Switch when `self.chewing > 0`.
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
@antsim.check("Highwayman", points=3, trials=2)
def _(Highwayman, trial):
    def stage():
        world = trial.sand((6, 6), ant=_still, beetle=Highwayman)
        lair = world.add(Beetle, x=trial.random(25, 35), y=trial.random(25, 35))
        return world, lair, trial.random(0, 360)

    world, lair, angle = stage()
    world.add(Ant, **_at(lair, angle + 90, 2.8))
    path = trial.run(world, 5, follow=Beetle)
    trial.expect(
        _walked(path) == 0 and world.ants_killed == 0,
        "It lurks, and leaves an ant with no crumb alone.",
        "It went for the ant, or walked off.",
        "Stand still until `nearest`, with a `where=`, finds an ant that is carrying.",
    )
    world.add(Ant, **_at(lair, angle, 16.5), carrying=True)  # out of sight of the lair
    for kills, turn in (1, 0), (2, 180):
        victim = world.add(Ant, **_at(lair, angle + turn, 9), carrying=True)
        path = trial.run(world, 50, follow=Beetle)
        trial.expect(
            victim not in world.agents(Ant),
            f"It eats carrier number {kills}, although an ant with no crumb is nearer.",
            "The carrier is alive.",
            "Look with `where=`. Then face, walk and attack until it is chewing."
            if kills == 1
            else 'Back in its lair, it must switch to `"lurk"` again.',
        )
        expected = "After one ant it goes back to its lair, and lurks."
        hint = "As soon as it is chewing, it must hide, even with another carrier in sight."
        trial.expect(world.ants_killed == kills, expected, "It ate another ant.", hint)
        gap = path[-1].distance(lair)
        hint = "Remember the lair once only, in the first tick, and walk until it touches it."
        trial.expect(gap < 3.2, expected, f"It is {gap:.0f} units from the lair.", hint)
        hint = 'When it touches the lair, switch to `"lurk"` and stand still.'
        trial.expect(_walked(path[-5:]) == 0, expected, "It keeps walking about.", hint)

    world, lair, angle = stage()
    world.add(Ant, **_at(lair, angle, 11.9), carrying=True)
    trial.run(world, 20, follow=Beetle, until=lambda: world.agents(Beetle)[0].distance(lair) > 7)
    world.assign(Ant, "carrying", False)
    trial.run(world, 2, follow=Beetle)
    world.add(Ant, **_at(lair, angle, 15.5), carrying=True)
    trial.expect(
        trial.run(world, 20, follow=Beetle)[-1].distance(lair) < 3.2 and world.ants_killed == 0,
        "When its ant no longer carries, it goes all the way back, even if another one appears.",
        "It stayed out, or ate an ant.",
        'With no carrier in sight, switch to `"hide"`. Only the lair ends that state.',
    )


# %% [markdown]
# ## Things to try
#
# - Let soldiers charge with 1 friend, or wait for 8. Which loses fewer ants?
# - Let a porter call for help with `self.mark(3, "alarm")`. Others can smell that with
#   `self.smell(30, "alarm")`.
# - Misspell a state, as in `self.state = "bakc"`. Python does not complain. How would you find it?
# - Put your classes against each other: `antsim.scenario("standard", ant=[Bolter, Soldier])`.
#
# ## A baseline to beat
#
# `MyBeetle` is as simple as can be. Three of them eat **25** built-in ants in the four worlds
# below, taken together, and all of them pay with their lives. The built-in beetle manages only 20,
# but 40 is possible. A beetle can read its own `health`, and count the ants `nearby`. Where should
# it be while it chews?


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
for seed in range(4):
    world = antsim.scenario(
        "street", beetle=MyBeetle, ants=40, beetles=3, size=(90, 60), seed=seed, compiled=False
    )
    world.run(300)
    print("seed", seed, "ants eaten:", world.ants_killed, "beetles left:", world.count(Beetle))
    eaten += world.ants_killed
print("In all:", eaten)

# %% [markdown]
# ## Your own ant
#
# From now on your ant is a class. Paste the body of last week's `my_ant` into `step`, indent it,
# and change each `ant` to `self`. Or start from here. Then give it a memory: where was the food?
# And what will it do about beetles?


# %%
class MyAnt(Ant):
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
        elif self.smell(30) > self.smell(-30):
            self.turn(15)
        elif self.smell(-30) > self.smell(30):
            self.turn(-15)
        else:
            self.turn(self.random(-20, 20))
        self.forward()


antsim.scenario("street", ant=MyAnt, beetles=3, seed=1).show()

# %% [markdown]
# ## Handing in
#
# Save the notebook with Ctrl+S, and run the next cell. It shows what the saved file earns. Then
# upload that file.

# %%
import antsim

antsim.hand_in()
