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
# # Lab 04b: Classes
#
# Run the cell, press **Pause**, and click on one ant after another. They all follow the same rules,
# and yet each has a name, a place and an energy of its own.

# %%
import antsim
from antsim import Ant

antsim.scenario("first-ant", ants=12, ecosystem=True, seed=3).show()

# %% [markdown]
# You have used such things since lab 01: `ant.x` is a value that belongs to one ant, and
# `ant.turn(10)` changes that ant and no other. Today you make your own. This lab has four new
# ideas:
#
# 1. A **class** describes a sort of thing, and an **object** is one such thing.
# 2. **`__init__`** gives each new object its attributes, by way of `self`.
# 3. **Methods** are an object's own functions.
# 4. A class can **build on** another one.
#
# There are five exercises, worth 10 points in all.

# %%
# CHECK HELPERS


def _make(trial, cls, *arguments):
    """A new object, and the code that makes it."""
    call = f"{cls.__name__}({', '.join(map(repr, arguments))})"
    try:
        return cls(*arguments), call
    except TypeError as error:
        trial.expect(
            False,
            f"`{call}` makes an object.",
            f"A `TypeError`: {error}",
            "`__init__` has two underscores on each side. After `self`, it needs one parameter for "
            "each argument.",
        )


def _expect_attribute(trial, thing, name, wanted, story, hint):
    found = getattr(thing, name, None)
    if not hasattr(thing, name):
        hint = f"Assign it in `__init__`, with `self.` in front: `self.{name} = ...`."
    trial.expect(
        found == wanted,
        f"After `{story}`, its `{name}` is `{wanted!r}`.",
        f"It is `{found!r:.200}`." if hasattr(thing, name) else f"It has no `{name}`.",
        hint,
    )


def _expect_result(trial, found, wanted, story, hint):
    if found is None and wanted is not None:
        hint = "Hand the answer back with `return`."
    trial.expect(
        found is wanted if isinstance(wanted, bool) else found == wanted,
        f"`{story}` returns `{wanted!r}`.",
        f"It returned `{found!r:.200}`.",
        hint,
    )


# %% [markdown]
# ## 1. Classes and objects
#
# A **class** is a plan. Calling it makes a new **object** from that plan, as often as you like. By
# custom, the name of a class starts with a capital. Guess the three lines, then run:


# %%
class Seed:
    def __init__(self, plant, weight):
        self.plant = plant
        self.weight = weight
        self.cracked = False


small = Seed("poppy", 1)
large = Seed("sunflower", 50)
print(small.plant, large.plant)

large.cracked = True
print(small.cracked, large.cracked)
print(small.weight + large.weight)

# %% [markdown]
# ![The class Seed, and two objects made from it. The variables small and large each lead to an
# object with its own plant, weight and cracked.](figures/classes/objects.png)
#
# This is what happens in `Seed("poppy", 1)`:
#
# 1. Python makes a new, empty object.
# 2. It calls `__init__`, which is short for *initialise* and has two underscores on each side. The
#    new object becomes the parameter **`self`**, and your arguments fill the other parameters.
# 3. `self.weight = weight` stores a value in the object, as an **attribute**. The parameter
#    `weight` is gone when the function ends, but `self.weight` stays.
#
# **Break it.** Make one of these slips at a time. Run the cell, read the message, and repair it.
#
# | Do this | You get | It means |
# |---|---|---|
# | Write `cracked` for `self.cracked` | `AttributeError` | That was only a variable. |
# | Write `_init_` for `__init__` | `TypeError` | Python does not find it. |
# | Write `Seed("poppy")` | `TypeError` | An argument is missing. |
#
# ### Exercise 1: a nest (1 point)
#
# Write the class `Nest`. `Nest("Oak Hill", 40)` makes an object with three attributes: its `name`
# is `"Oak Hill"`, its `workers` are `40`, and its `store` of crumbs starts at `0`.
#
# <details><summary>Hint 1</summary>
#
# Start from `Seed`. Two attributes come from parameters. The third always starts the same, so it
# needs no parameter.
#
# </details>


# %%
class Nest:
    # BEGIN SOLUTION
    def __init__(self, name, workers):
        self.name = name
        self.workers = workers
        self.store = 0

    # END SOLUTION


# %%
nest = Nest("Oak Hill", 40)
print(nest.name, nest.workers, nest.store)


# %%
@antsim.check("Nest", points=1)
def _(Nest, trial):
    plans = [("Elm Hill", trial.integer(1, 39)), ("Stone End", trial.integer(41, 99))]
    # BEGIN HIDDEN
    plans += [(f"Hill {trial.integer(1, 99)}", 0)]
    # END HIDDEN
    nests = [_make(trial, Nest, *plan) for plan in plans]
    for (nest, call), (name, workers) in zip(nests, plans, strict=True):
        hint = "Store the parameter in `self`, so that each nest keeps its own."
        _expect_attribute(trial, nest, "name", name, call, hint)
        _expect_attribute(trial, nest, "workers", workers, call, hint)
        _expect_attribute(trial, nest, "store", 0, call, "A new nest has no crumbs.")


# %% [markdown]
# ## 2. Methods
#
# A function inside a class is a **method**. You call it with a dot, and the object in front of the
# dot becomes its `self`. Some methods change their object, and others answer a question about it.
# Guess the two lines:


# %%
class Timer:
    def __init__(self, ticks):
        self.left = ticks

    def tick(self):
        self.left = max(0, self.left - 1)

    def is_up(self):
        return self.left == 0


egg = Timer(2)
nap = Timer(5)
egg.tick()
egg.tick()
nap.tick()
print(egg.left, nap.left)
print(egg.is_up(), nap.is_up())

# %% [markdown]
# ![In the call nap.tick(), the object nap becomes the parameter self of the method
# tick.](figures/classes/self_is.png)
#
# Something new has happened here: `egg.tick()` **remembers** the calls before it. A function's
# variables vanish when it ends, but attributes last as long as their object.
#
# **Break it.** Write `def tick():` without `self`, and run the cell. Python says that one argument
# was given, although the call seems to have none. Which one was it?
#
# ### Exercise 2: a stomach (2 points)
#
# Finish the class `Stomach`. Its attribute `food` starts at 0.
#
# - **Eating (1 point).** `eat(amount)` adds that amount to `food`, but `food` never goes above the
#   stomach's `size`.
# - **Hunger (1 point).** `is_hungry()` returns `True` if `food` is **less than half** of `size`,
#   and `False` otherwise.
#
# <details><summary>Hint 1</summary>
#
# Both methods go inside the class, indented like `__init__`. The first parameter of each is `self`,
# and `eat` has a second one.
#
# </details>
# <details><summary>Hint 2</summary>
#
# Inside a method, write `self.food` and `self.size`. "Never above" is a job for `min`.
#
# </details>


# %%
class Stomach:
    def __init__(self, size):
        self.size = size
        self.food = 0

    # BEGIN SOLUTION
    def eat(self, amount):
        self.food = min(self.food + amount, self.size)

    def is_hungry(self):
        return self.food < self.size / 2

    # END SOLUTION


# %%
stomach = Stomach(10)
stomach.eat(4)
print(stomach.food, stomach.is_hungry())  # should be 4 True
stomach.eat(9)
print(stomach.food, stomach.is_hungry())  # should be 10 False


# %%
@antsim.check("Stomach", parts={"eating": 1, "hunger": 1})
def _(Stomach, trial):
    half = trial.integer(6, 30)
    with trial.part("eating"):
        stomach, story = _make(trial, Stomach, 2 * half)
        meals = [
            (3, 3, "Store the new amount in `self.food`."),
            (half, half + 3, "Add the meal to the food that is there already."),
            (half, 2 * half, "It cannot hold more than `self.size`, but it does fill up."),
        ]
        # BEGIN HIDDEN
        meals += [(trial.integer(70, 99), 2 * half, "A full stomach stays full.")]
        # END HIDDEN
        for amount, wanted, hint in meals:
            stomach.eat(amount)
            story += f", eat({amount})"
            _expect_attribute(trial, stomach, "food", wanted, story, hint)
    with trial.part("hunger"):
        cases = [
            (2 * half, 0, True, "An empty stomach is hungry."),
            (2 * half, half - 1, True, "Compare `self.food` with half of `self.size`."),
            (2 * half, half + 1, False, "Compare `self.food` with half of `self.size`."),
            (2 * half, half, False, "Exactly half is not less than half."),
            (2 * half + 1, half, True, "Half of an odd size is not a whole number: use `/`."),
        ]
        for size, food, wanted, hint in cases:
            stomach, story = _make(trial, Stomach, size)
            stomach.food = food
            story += f", food = {food}, is_hungry()"
            _expect_result(trial, stomach.is_hungry(), wanted, story, hint)


# %% [markdown]
# ## 3. Objects that hold lists
#
# An attribute can be a list, and a list can hold objects. Each `__init__` makes a new list, so each
# object gets its own. A method can also call another one, with `self.` in front.


# %%
class Sack:
    def __init__(self):
        self.seeds = []

    def put(self, seed):
        self.seeds.append(seed)

    def weight(self):
        total = 0
        for seed in self.seeds:
            total += seed.weight
        return total

    def is_heavy(self):
        return self.weight() > 40


left = Sack()
right = Sack()
same = left
left.put(Seed("poppy", 1))
same.put(Seed("sunflower", 50))
print(left.weight(), right.weight(), left.is_heavy())

# %% [markdown]
# Did you guess 51? `same = left` makes no new sack. It gives the same sack a second name. Only
# calling the class makes a new object.
#
# ### Exercise 3: a logbook (2 points)
#
# Write the class `Logbook`, in which an ant notes how long each of its trips took.
#
# - **Notes (1 point).** `Logbook()` starts with an empty list `trips`, and `note(ticks)` adds a
#   number at its end.
# - **Average (1 point).** `average()` returns the average of the trips so far: their total, divided
#   by how many there are. With no trips it returns `None`. Do not round.
#
# <details><summary>Hint 1</summary>
#
# Start from `Sack`. Your list holds plain numbers, and not seeds.
#
# </details>
# <details><summary>Hint 2</summary>
#
# You cannot divide by 0. So begin `average` by asking whether `len(self.trips)` is 0.
#
# </details>


# %%
class Logbook:
    # BEGIN SOLUTION
    def __init__(self):
        self.trips = []

    def note(self, ticks):
        self.trips.append(ticks)

    def average(self):
        if len(self.trips) == 0:
            return None
        total = 0
        for ticks in self.trips:
            total += ticks
        return total / len(self.trips)

    # END SOLUTION


# %%
logbook = Logbook()
logbook.note(40)
logbook.note(55)
print(logbook.trips, logbook.average())  # should be [40, 55] 47.5


# %%
@antsim.check("Logbook", parts={"notes": 1, "average": 1})
def _(Logbook, trial):
    first = trial.integer(20, 90)
    trips = [first, first + 7, first, first - 10]
    # BEGIN HIDDEN
    trips += [trial.integer(1, 200) for _ in range(4)]
    # END HIDDEN
    with trial.part("notes"):
        for _ in range(2):
            logbook, story = _make(trial, Logbook)
            hint = "Each logbook needs a list of its own, so make it in `__init__`."
            _expect_attribute(trial, logbook, "trips", [], story, hint)
            for count, ticks in enumerate(trips, 1):
                logbook.note(ticks)
                story += f", note({ticks})"
                hint = "`append` the number to `self.trips`."
                _expect_attribute(trial, logbook, "trips", trips[:count], story, hint)
    with trial.part("average"):
        logbook, story = _make(trial, Logbook)
        hint = "With no trips there is no average. Test for that first."
        try:
            _expect_result(trial, logbook.average(), None, f"{story}, average()", hint)
        except ZeroDivisionError:
            trial.expect(False, "With no trips it returns `None`.", "It divided by 0.", hint)
        for count, ticks in enumerate(trips, 1):
            logbook.note(ticks)
            story += f", note({ticks})"
            found, wanted = logbook.average(), round(sum(trips[:count]) / count, 6)
            found = round(found, 6) if isinstance(found, float) else found
            hint = "Add up all the trips afresh, and then divide by their number with `/`."
            _expect_result(trial, found, wanted, f"{story}, average()", hint)


# %% [markdown]
# ### Exercise 4: a berry bush (3 points)
#
# In your world, food runs out and never comes back. Plant something! This time there is no example
# to start from. Write the class `Bush`:
#
# - **A new bush (1 point).** `Bush(x, y, most)` has the attributes `x` and `y`, and its attribute
#   `berries` starts at 0.
# - **Growing (1 point).** `grow()` adds one berry, unless the bush has `most` already.
# - **Picking (1 point).** `pick(wanted)` takes that many berries off the bush, or all of them if
#   it has fewer. It **returns** how many it took.
#
# <details><summary>Hint 1</summary>
#
# `grow` needs to know `most`, long after `__init__` has ended. Where can you keep it?
#
# </details>
# <details><summary>Hint 2</summary>
#
# `pick` does three things, in this order: it works out how many it can take and keeps that in a
# variable, it takes them off `self.berries`, and it returns the variable.
#
# </details>


# %%
class Bush:
    # BEGIN SOLUTION
    def __init__(self, x, y, most):
        self.x = x
        self.y = y
        self.most = most
        self.berries = 0

    def grow(self):
        if self.berries < self.most:
            self.berries += 1

    def pick(self, wanted):
        taken = min(wanted, self.berries)
        self.berries -= taken
        return taken

    # END SOLUTION


# %% [markdown]
# A bird comes in every fourth tick, and wants 3 berries. **Predict** how the bush fares. Then let
# it want 5.

# %%
bush = Bush(10, 20, 6)
for tick in range(1, 21):
    bush.grow()
    if tick % 4 == 0:
        print("The bird gets", bush.pick(3), "and leaves", bush.berries)


# %%
@antsim.check("Bush", parts={"a new bush": 1, "growing": 1, "picking": 1})
def _(Bush, trial):
    x, y, most = trial.integer(20, 40), trial.integer(50, 70), trial.integer(7, 15)
    # BEGIN HIDDEN
    x, most = x + 0.5, most * trial.integer(2, 9)
    # END HIDDEN
    with trial.part("a new bush"):
        bush, story = _make(trial, Bush, x, y, most)
        for name, wanted in ("x", x), ("y", y), ("berries", 0):
            hint = "`x` and `y` come from the parameters, and there are no berries yet."
            _expect_attribute(trial, bush, name, wanted, story, hint)
    with trial.part("growing"):
        bush, story = _make(trial, Bush, x, y, most)
        _make(trial, Bush, x, y, 2)  # another bush must make no difference
        for count in range(1, most + 3):
            bush.grow()
            hint = "Add 1 to `self.berries`." if count == 1 else "It grows until it has `most`."
            times = "grow()" if count == 1 else f"grow() {count} times"
            _expect_attribute(trial, bush, "berries", min(count, most), f"{story}, {times}", hint)
    with trial.part("picking"):
        bush, story = _make(trial, Bush, x, y, most)
        bush.berries = most
        story += f", berries = {most}"
        for wanted, taken, left in (2, 2, most - 2), (most, most - 2, 0), (1, 0, 0):
            story += f", pick({wanted})"
            hint = "Return how many were taken. Work that out before you change `self.berries`."
            _expect_result(trial, bush.pick(wanted), taken, story, hint)
            hint = "Take off what was picked, and do it before the `return`."
            _expect_attribute(trial, bush, "berries", left, story, hint)


# %% [markdown]
# ## 4. Building on a class
#
# Often you want a class that is like another one, with one difference. Name the old class in
# parentheses, and write only what differs. The new class **inherits** all the other methods.


# %%
class Walker:
    def __init__(self, speed):
        self.speed = speed
        self.distance = 0

    def walk(self):
        self.distance += self.speed

    def report(self):
        print("I have walked", self.distance)


class Hopper(Walker):
    def __init__(self, speed, hop):
        super().__init__(speed)  # let Walker set up its attributes
        self.hop = hop

    def walk(self):
        super().walk()  # do what a Walker does, and then some more
        self.distance += self.hop


for animal in [Walker(2), Hopper(2, 5)]:
    animal.walk()
    animal.walk()
    animal.report()

# %% [markdown]
# ![A Hopper has its own __init__ and walk, and each calls that of Walker through super. It has no
# report, so it uses that of Walker.](figures/classes/building_on.png)
#
# Python looks for a method in the object's own class first, and then in the class that it builds
# on. So `Hopper`'s `walk` replaces `Walker`'s, and **`super()`** is how it can still call the old
# one.
#
# **Try it.** Take out the line with `super().walk()`, and guess the result. Put it back, and take
# out the other line with `super()`. Why is that an error? Put it back too.
#
# ### Exercise 5: out of breath (2 points)
#
# Write `TiredWalker`, which builds on `Walker`. `TiredWalker(speed, energy)` has an attribute
# `energy` as well.
#
# - **Walking (1 point).** While it has energy, `walk()` works as for any `Walker`, and costs 1
#   energy. With none left, `walk()` does nothing.
# - **Resting (1 point).** A new method `rest()` sets `energy` back to what it was at the start.
#
# <details><summary>Hint 1</summary>
#
# Start from `Hopper`. Here, `super().walk()` belongs under an `if`.
#
# </details>
# <details><summary>Hint 2</summary>
#
# `self.energy` keeps changing, so `rest` needs a second attribute that remembers the first value.
#
# </details>


# %%
class TiredWalker(Walker):
    # BEGIN SOLUTION
    def __init__(self, speed, energy):
        super().__init__(speed)
        self.energy = energy
        self.full = energy

    def walk(self):
        if self.energy > 0:
            super().walk()
            self.energy -= 1

    def rest(self):
        self.energy = self.full

    # END SOLUTION


# %%
walker = TiredWalker(2, 3)
for _ in range(0, 5):
    walker.walk()
walker.report()  # should be 6


# %%
@antsim.check("TiredWalker", parts={"walking": 1, "resting": 1})
def _(TiredWalker, trial):
    speed, energy = trial.integer(7, 12), trial.integer(2, 6)
    # BEGIN HIDDEN
    speed, energy = speed + 0.5, energy + trial.integer(0, 9)
    # END HIDDEN
    with trial.part("walking"):
        walker, story = _make(trial, TiredWalker, speed, energy)
        trial.expect(
            hasattr(walker, "distance") and hasattr(walker, "report"),
            "It has all that a `Walker` has.",
            "It has no `distance`, or no `report`.",
            "Build on `Walker`, and call `super().__init__(speed)` in your `__init__`.",
        )
        for count in range(1, energy + 3):
            walker.walk()
            done = min(count, energy)
            walks = f"{story}, walk()" + (f" {count} times" if count > 1 else "")
            hint = "Call `super().walk()` once, but only while `self.energy` is above 0."
            _expect_attribute(trial, walker, "distance", done * speed, walks, hint)
            hint = "A step costs 1 energy, and standing still costs none."
            _expect_attribute(trial, walker, "energy", energy - done, walks, hint)
    with trial.part("resting"):
        walker, story = _make(trial, TiredWalker, speed, energy)
        for left in 0, energy - 1:
            walker.energy, walker.distance = left, 30
            walker.rest()
            rested = f"{story}, energy = {left}, distance = 30, rest()"
            hint = "Keep the first energy in a second attribute, and go back to that."
            _expect_attribute(trial, walker, "energy", energy, rested, hint)
            _expect_attribute(trial, walker, "distance", 30, rested, "Resting changes only energy.")


# %% [markdown]
# ## 5. An ant is an object too
#
# `Ant` is a class, and `forward` and `turn` are its methods. So you can build on it! The world
# makes the objects, and calls their method `step` in every tick. What you used to call `ant` is now
# `self`. **Predict** the paths of these ants.


# %%
class Spiraller(Ant):
    def __init__(self):
        self.bend = self.random(20, 40)

    def step(self):
        self.mark()
        self.turn(self.bend)
        self.bend = self.bend * 0.98
        self.forward()


world = antsim.scenario("first-ant", ant=Spiraller, ants=0, piles=0, diffusion=0.005, seed=1)
world.add(Ant, 2, x=[14, 46], y=20)
world.show()

# %% [markdown]
# Click on an ant, and watch its `bend`. For the first time, an ant of yours has a **memory**.
#
# ## Things to try
#
# - Let a `Spiraller` start afresh when its `bend` falls below 5.
# - Give each ant a `Timer(15)` in its `__init__`. When that is up, it turns and gets a new one.
# - Write `WinterBush`, which builds on `Bush` and grows only at every third call of `grow`.
# - Put last week's buckets into a class, with the methods `add(ant)` and `seen_by(looker)`. Which
#   arguments do you no longer have to pass around?
#
# ## Your own world
#
# On the right, the world makes three objects of your class `Bush`, and calls their `grow` in every
# tick. The bushes are not drawn: only their piles show. When a pile is gone and its bush is full,
# the world calls `pick`, and the berries become a new pile. What becomes of the streets on the
# left, once the first piles are eaten?

# %%
from antsim.mine import my_world

world = my_world("04", Bush, pile_size=20)
world.without(Bush).show(beside=world)

# %% [markdown]
# ## Handing in
#
# Save the notebook with Ctrl+S, and run the next cell. It shows what the saved file earns. Then
# upload that file.
#
# **Next:** in lab 05, *Beetles*, your ants need their new memory to survive.

# %%
import antsim

antsim.hand_in()
