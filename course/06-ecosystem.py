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
# # Lab 06: An ecosystem
#
# These ants get hungry, raise children, grow old and die, and each has a name. Run the cell and
# click an ant. Then open **Plots**, and raise the **Speed**.

# %%
import antsim
from antsim import Agent, Ant, Food, Ruled, parameter, request
from antsim.models.ants.scenarios import Standard, Street

antsim.scenario("standard", seed=1).show()


# %%
# CHECK HELPERS
# HIDDEN SEED: 775203916
def _still(agent):
    pass


# %% [markdown]
# Until now you played by the rules. Today you write them. This lab has four new ideas:
#
# 1. **Strings** can be cut and joined.
# 2. The **`random` module** gives chance to any code.
# 3. A **world's rules** say what happens in every tick.
# 4. A new **kind** of creature brings rules of its own.
#
# There are five exercises, worth 10 points in all.
#
# ## 1. Names
#
# A text is also called a **string**. It works much like a list of letters. A **slice** such as
# `[1:4]` cuts out a piece: from index 1 up to but not including 4, just like a `range`.
#
# ![The letters of beetle in six boxes, with the indexes 0 to 5. The slice from 1 to 4 covers e, e
# and t.](figures/ecosystem/slices.png)
#
# Guess each line, then run:

# %%
word = "beetle"
print(len(word), word[0], word[-1])  # a negative index counts from the end
print(word[1:4])
print(word[:3], word[3:])  # from the start; to the end
print(word[:4] + "root")  # + joins
print(word.upper(), "ANT".lower(), word.capitalize())

# %% [markdown]
# Put an `f` before the quotes, and Python replaces each pair of braces with the value inside it.
# That is an **f-string**.

# %%
ant = antsim.scenario("standard", seed=1).agents(Ant)[0]
print(f"{ant.name} has {len(ant.name)} characters in its name, and {ant.energy} energy.")

# %% [markdown]
# ### Exercise 1: `child_name` (1 point)
#
# Return a name made of the first half of the `mother`'s name and the second half of the `father`'s.
# If a name has an odd length, its middle letter belongs to the second half. So
# `child_name("Belinda", "Gustav")` is `"Beltav"`, and `child_name("Nora", "Bruno")` is `"Nouno"`.
#
# <details><summary>Hint 1</summary>
#
# An index must be a whole number, so halve a length with `//`. Each name has its own middle.
#
# </details>


# %%
def child_name(mother, father):
    # BEGIN SOLUTION
    return mother[: len(mother) // 2] + father[len(father) // 2 :]
    # END SOLUTION


print(child_name("Belinda", "Gustav"))


# %%
@antsim.check("child_name", points=1)
def _(child_name, trial):
    def letters(count):
        return "".join(trial.choice("aeiou" if n % 2 else "bdglmnrst") for n in range(count))

    cases = [(3, 3, 3, 3), (2, 2, 4, 4), (4, 4, 2, 2), (3, 4, 2, 3), (1, 2, 5, 6)]
    # BEGIN HIDDEN
    cases += [(1, 1, 1, 1), (7, 8, 6, 6), (5, 5, 1, 2)]
    # END HIDDEN
    for lengths in cases:
        start, rest, other, end = map(letters, lengths)
        mother, father = start.capitalize() + rest, other.capitalize() + end
        expected = f'`child_name("{mother}", "{father}")` is `"{start.capitalize()}{end}"`.'
        try:
            found = child_name(mother, father)
        except TypeError as error:
            trial.expect(False, expected, error, "Indexes are whole numbers: halve with `//`.")
        happened = f"It gave {found!r}."
        trial.expect(isinstance(found, str), expected, happened, "`return` one string.")
        hint = "Halve each name by its own length. `[:3]` is a start, and `[3:]` is the rest."
        trial.expect(found == start.capitalize() + end, expected, happened, hint)


# %% [markdown]
# `ant.random` needs an ant. For chance anywhere else, import `random`. It is a **module**, like
# `math` and `time`: a collection of functions that comes with Python. Run this several times.

# %%
import random

print(random.choice("aeiou"))  # one letter of a string, or one item of a list
print(random.randint(1, 6))  # a whole number from 1 to 6, both included

cry = ""
for _ in range(3):  # _ is the usual name for a variable that is not used
    cry += random.choice(["ha", "ho", "hi"])
print(cry)

# %% [markdown]
# ### Exercise 2: `invent_name` (2 points)
#
# Return a new random name at each call. It must be easy to say:
#
# - It has 4 to 9 letters from a to z, and not always the same number.
# - Vowels (a, e, i, o, u) and other letters take turns. Either may come first.
# - The first letter is a capital, and the others are small.
# - Among 200 names, at least 150 are different.
#
# <details><summary>Hint 1</summary>
#
# Build it from syllables such as "ka" and "lo": one consonant and one vowel, both picked at random.
#
# </details>
# <details><summary>Hint 2</summary>
#
# Let `random.randint` choose how many syllables. `capitalize` does not change a string: it gives a
# new one, which you must return.
#
# </details>


# %%
def invent_name():
    name = ""
    # BEGIN SOLUTION
    # ALLOW 2 -> 3, 4 -> 3: The names still have 4 to 9 letters, and vary in length.
    for _ in range(random.randint(2, 4)):
        name += random.choice("bdfgklmnprstvz") + random.choice("aeiou")
    name = name.capitalize()
    # END SOLUTION
    return name


# %% [markdown]
# Meet your ants.

# %%
names = []
for _ in range(100):
    names.append(invent_name())


def name_tags(canvas, world):
    for ant in world.agents(Ant):
        canvas.fill_text(names[ant.id % 100], ant.x + 1.5, ant.y + 1.5)


antsim.scenario("first-ant", ants=8, seed=1).show(overlay=name_tags)


# %%
@antsim.check("invent_name", parts={"length": 0.7, "spelling": 0.7, "variety": 0.6}, trials=1)
def _(invent_name, trial):
    rounds = 10
    # BEGIN HIDDEN
    rounds = 20
    # END HIDDEN
    names = [invent_name() for _ in range(200 * rounds)]
    for name in names:
        is_word = isinstance(name, str) and name.isascii() and name.isalpha()
        hint = "Join letters from a to z, and `return` the name."
        trial.expect(is_word, "A string of letters.", f"It gave {name!r}.", hint)
    with trial.part("length"):
        shortest, longest = min(names, key=len), max(names, key=len)
        happened = f"Its names go from {shortest!r} to {longest!r}."
        hint = "Count the letters in your shortest and your longest name."
        trial.expect(len(shortest) >= 4 and len(longest) <= 9, "4 to 9 letters.", happened, hint)
        hint = "Let `random.randint` choose the length."
        trial.expect(len(shortest) < len(longest), "Different lengths.", happened, hint)
    with trial.part("spelling"):
        for name in names:
            happened = f"It gave {name!r}."
            hint = "`name.capitalize()` gives a new string. Keep it, or return it."
            trial.expect(name.istitle(), "One capital, and then small letters.", happened, hint)
            pattern = "".join("v" if letter in "aeiou" else "c" for letter in name.lower())
            trial.expect(
                "vv" not in pattern and "cc" not in pattern,
                "Vowels and other letters take turns.",
                happened,
                "Choose from two strings in turn: one of consonants, and one of vowels.",
            )
    with trial.part("variety"):
        different = sum(len(set(names[start::rounds])) for start in range(rounds)) / rounds
        trial.expect(
            different >= 150,
            "At least 150 different names among 200.",
            f"On average there were {int(different)}, such as {names[0]} and {names[1]}.",
            "Choose each letter afresh, inside the loop, and from enough letters.",
        )
    trial.require_any("length", "variety")


# %% [markdown]
# ## 2. A world's rules
#
# Last week you built on `Ant`. A world is a class too, so you can build on that. The scenario
# `"street"` is the class `Street`. We make a picnic out of it, in three small steps.
#
# **First, a rule.** A world's method `update` runs at the end of every tick. Here `self` is the
# world, and `super().update()` keeps all that `Street` does. When will crumbs fall?


# %%
class Picnic(Street):
    def update(self):
        super().update()
        if self.tick % 50 == 0:
            self.add(Food, x=self.random(60, 85), y=self.random(5, 55), amount=5)


Picnic(ants=30, piles=0, size=(90, 60), seed=1).show()

# %% [markdown]
# **Second, a parameter:** a number that the user chooses. It is an attribute whose first value is
# wrapped in `parameter`, with a description and a range. Run the cell, and open **Change**: your
# parameter has a slider.


# %%
class Picnic(Street):
    pause: int = parameter(50, "ticks from one spill to the next", low=1, high=200)

    def update(self):
        super().update()
        if self.tick % self.pause == 0:
            self.add(Food, x=self.random(60, 85), y=self.random(5, 55), amount=5)


Picnic(pause=30, ants=30, piles=0, size=(90, 60), seed=1).show()

# %% [markdown]
# **Third, a measure:** a number that the world reports. The attribute `spills` is a **total**,
# which the rule counts up. The method `measures` returns the dict that you know as `world.latest`,
# so we add one key to it.


# %%
class Picnic(Street):
    pause: int = parameter(50, "ticks from one spill to the next", low=1, high=200)
    spills: int = 0

    def update(self):
        super().update()
        if self.tick % self.pause == 0:
            self.add(Food, x=self.random(60, 85), y=self.random(5, 55), amount=5)
            self.spills += 1

    def measures(self):
        numbers = super().measures()
        numbers["spills"] = self.spills
        return numbers


world = Picnic(ants=30, piles=0, size=(90, 60), seed=1)
world.run(500)
world.plot("spills", "delivered")

# %% [markdown]
# ### Exercise 3: `Refuge` (2 points)
#
# With enough beetles, a colony dies out. Write an immigration rule:
#
# - In every tick in which there are fewer ants than the parameter `fewest`, **one** ant walks in
#   at the western edge, where x is 0.
# - The measure `"arrivals"` says how many have come so far.
# - All that `Street` does and measures goes on.
#
# `self.count(Ant)` counts the ants. If you give `add` no `y`, it picks one at random.
#
# <details><summary>Hint 1</summary>
#
# You need a total, an `update` and a `measures`, as in `Picnic`. You need no loop:
# the world calls `update` again and again.
#
# </details>
# <details><summary>Hint 2</summary>
#
# Read the parameter as `self.fewest`, and add an ant with `self.add(Ant, x=0)`.
#
# </details>


# %%
class Refuge(Street):
    fewest: int = parameter(20, "with fewer ants, one walks in", low=0, high=200)
    # BEGIN SOLUTION
    arrivals: int = 0

    def update(self):
        super().update()
        if self.count(Ant) < self.fewest:
            # ALLOW 0 -> -1: `add` moves it onto the plane, to x = 0.
            self.add(Ant, x=0)
            self.arrivals += 1

    def measures(self):
        numbers = super().measures()
        numbers["arrivals"] = self.arrivals
        return numbers

    # END SOLUTION


# %%
Refuge(ants=5, beetles=6, size=(90, 60), seed=1).show()


# %%
@antsim.check("Refuge", parts={"immigration": 0.7, "arrivals": 0.7, "still a street": 0.6})
def _(Refuge, trial):
    class Plain(Refuge):
        headline = charts = ()  # so that it runs even without the old measures

    def expect_ants(ticks, count, hint):
        trial.run(world, ticks)
        expected = f"From {ants} ants, with `fewest={world.fewest}`: {count} at tick {world.tick}."
        trial.expect(world.count(Ant) == count, expected, f"There are {world.count(Ant)}.", hint)

    ants, missing = trial.integer(2, 6), trial.integer(4, 9)
    # BEGIN HIDDEN
    ants = 0
    # END HIDDEN
    fewest = ants + missing
    world = trial.world(Plain, ants=ants, fewest=fewest, piles=0, size=(60, 40), ant=_still)
    with trial.part("immigration"):
        expect_ants(3, ants + 3, "In `update`, add one ant in each tick, if there are too few.")
        expect_ants(12, fewest, "Add one only if the count is below `self.fewest`, and not at it.")
        world.fewest += 2
        expect_ants(5, fewest + 2, "The slider was moved. Read `self.fewest` in every tick.")
        x = max(ant.x for ant in world.agents(Ant)[ants:])
        hint = "Give `add` an `x`."
        trial.expect(x < 1, "They arrive at x = 0.", f"One came at x = {x:.0f}.", hint)
    with trial.part("arrivals"):
        came = world.count(Ant) - ants
        trial.expect(
            world.latest.get("arrivals") == came > 0,
            f'The measure `"arrivals"` is {came}.',
            f"It is {world.latest.get('arrivals', 'missing')}.",
            "Count each newcomer in a total, and put that into the dict that `measures` returns.",
        )
    with trial.part("still a street"):
        hint = "Start from the dict that `super().measures()` gives, and return it."
        trial.expect("births" in world.latest, "The old measures stay.", "Some are gone.", hint)
        world.piles, world.pile_wait, world.fewest = 2, 1, 0
        trial.run(world, 3)
        hint = "That is done by the rule of `Street`, so call `super().update()` in every tick."
        trial.expect(world.count(Food), "Missing piles of food are replaced.", "None came.", hint)
    trial.require_any("immigration", "arrivals")


# %% [markdown]
# ## 3. A new kind of creature
#
# Last week's classes were still ants and beetles. A new **kind** builds on `Agent`, and brings its
# own rules. So it has two sorts of code:
#
# | | Written in | May |
# |---|---|---|
# | A **behaviour** is what it chooses to do. | `step` | sense, turn and walk |
# | A **rule** is what happens to it. | `update` | also `spawn`, `die`, and set `Ruled` attributes |
#
# This aphid sucks sap, and leaves drops of honeydew for the ants. `sap` is marked `Ruled`, so only
# a rule may change it. `self.spawn(Food)` makes a new agent on the spot. How many drops does an
# aphid leave in its life?


# %%
class Aphid(Agent):
    sap: Ruled[int] = 0
    speed = 0.3
    radius = 1.2

    def step(self):
        self.turn(self.random(-20, 20))
        self.forward()

    def update(self):
        self.sap += 1
        if self.sap == 60:
            self.sap = 0
            honeydew = self.spawn(Food)
            honeydew.amount = 3
        if self.age == 1000:
            self.die()


# %% [markdown]
# Now it needs a world. That takes two things, which look the same for every new kind: `kinds` lists
# who may live there, and `setup` runs once, at the start. A kind without a picture of its own is
# drawn as a pink bug.


# %%
class Orchard(Street):
    kinds = (*Street.kinds, Aphid)  # all the kinds of Street, and Aphid

    def setup(self):
        super().setup()
        self.add(Aphid, 5)


Orchard(ants=20, piles=0, size=(90, 60), seed=1).show()

# %% [markdown]
# **Break it.** Let the aphid cheat: put `self.sap += 10` into its `step`, run both cells, and read
# the message. Then take the line out.
#
# What if a creature wants to change **another** one? It has to ask. A method with `@request` above
# it is a rule that a behaviour can ask for. The world grants it after everybody's turn, one request
# at a time, and only if the target was in reach. You have made requests all along, with `take` and
# `attack`.
#
# ![One tick in four stages. First comes every agent's step, which is behaviour. The rules follow:
# the requests, every agent's update, and the world's update.](figures/ecosystem/one_tick.png)


# %%
class Pickpocket(Agent):
    loot: Ruled[int] = 0
    radius = 1.2

    def step(self):
        ant = self.nearest(Ant, where=lambda other: other.carrying)
        if ant:
            self.face(ant)
            self.rob(ant)  # only asks
        self.turn(self.random(-20, 20))
        self.forward()
        self.say(self.loot)

    @request
    def rob(self, ant: Ant):  # a request names the kind of its target
        if ant.carrying:
            ant.carrying = False
            self.loot += 1


class Alley(Street):
    kinds = (*Street.kinds, Pickpocket)

    def setup(self):
        super().setup()
        self.add(Pickpocket, 4, x=45, y=30)


Alley(ants=30, size=(90, 60), seed=1).show()

# %% [markdown]
# The behaviour chose an ant that was carrying. Why does `rob` test that again? Think of two
# pickpockets and one ant.
#
# ### Exercise 4: `Weevil` (2 points)
#
# Weevils compete with the ants for food. The behaviour is written, and the rules are yours:
#
# - `nibble` moves **one** crumb from the pile's `amount` to the weevil's `crumbs`, if the pile
#   still has one.
# - A weevil with 20 crumbs pays those 20 for one newborn `Weevil`, which starts with none.
# - A weevil dies at the `age` of 300, give or take a tick.
#
# <details><summary>Hint 1</summary>
#
# `nibble` is much like `rob`. Several weevils may ask for a pile's last crumb in the same tick.
#
# </details>
# <details><summary>Hint 2</summary>
#
# Birth and death go into `update`, as for the aphid, each under an `if` of its own.
#
# </details>


# %%
class Weevil(Agent):
    crumbs: Ruled[int] = 0
    speed = 0.7
    radius = 0.8

    def step(self):
        food = self.nearest(Food)
        if food and self.touches(food):
            self.nibble(food)
        elif food:
            self.face(food)
            self.forward()
        else:
            self.turn(self.random(-20, 20))
            if self.blocked():
                self.turn(150)
            self.forward()

    @request
    def nibble(self, food: Food):
        # BEGIN SOLUTION
        if food.amount > 0:
            food.amount -= 1
            self.crumbs += 1
        # END SOLUTION

    def update(self):
        # BEGIN SOLUTION
        if self.crumbs >= 20:
            self.crumbs -= 20
            self.spawn(Weevil)
        # ALLOW 300 -> any, >= -> >: The text says give or take a tick.
        if self.age >= 300:
            self.die()
        # END SOLUTION


# %% [markdown]
# **Predict** the curve of the weevils' numbers, and then open **Plots**.


# %%
class Pantry(Street):
    kinds = (*Street.kinds, Weevil)
    headline = ("weevils", "delivered")  # the measures that the live view shows

    def setup(self):
        super().setup()
        self.add(Weevil, 6)

    def measures(self):
        numbers = super().measures()
        numbers["weevils"] = self.count(Weevil)
        return numbers


Pantry(ants=30, pile_size=400, size=(90, 60), seed=1).show()


# %%
@antsim.check("Weevil", parts={"nibbles": 0.7, "breeds": 0.7, "dies": 0.6}, trials=1)
def _(Weevil, trial):
    from antsim.checks.trials import Sand

    class Plate(Sand):
        kinds = (*Sand.kinds, Weevil)

    def meal(weevils, amount, ticks, crumbs=0):
        world = trial.world(Plate, size=30)
        world.add(Food, int(amount > 0), x=15, y=15, amount=amount)
        world.add(Weevil, weevils, x=15.5, y=15, crumbs=crumbs)
        trial.run(world, ticks)
        return world, [weevil.crumbs for weevil in world.agents(Weevil)]

    with trial.part("nibbles"):
        ticks = trial.integer(4, 9)
        world, crumbs = meal(1, 100, ticks)
        left = sum(food.amount for food in world.agents(Food))
        trial.expect(
            (crumbs, left) == ([ticks], 100 - ticks),
            f"After {ticks} ticks, a weevil has {ticks} crumbs, and {100 - ticks} of 100 are left.",
            f"The weevils have {crumbs}, and {left} are left.",
            "`nibble` changes two numbers: the pile loses what the weevil gains.",
        )
        amount = 4 * trial.integer(1, 3) + 1
        world, crumbs = meal(4, amount, 6)
        trial.expect(
            sum(crumbs) == amount,
            f"Four weevils get {amount} crumbs in all from a pile of {amount}.",
            f"They have {crumbs}.",
            "Another weevil may just have taken the last crumb. Test `food.amount` in `nibble`.",
        )
    with trial.part("breeds"):
        for amount, wanted in (19, [19]), (20, [0, 0]):
            # A weevil that cannot nibble is given its crumbs, so that one slip counts once.
            world, crumbs = meal(1, amount, 24) if trial.held("nibbles") else meal(1, 0, 3, amount)
            trial.expect(
                crumbs == wanted,
                f"After a meal of {amount}, the list of the weevils' crumbs is {wanted}.",
                f"It is {crumbs}.",
                "At exactly 20 crumbs, and no sooner, it must pay them and `spawn` one weevil.",
            )
        # BEGIN HIDDEN
        if trial.held("nibbles"):
            world, crumbs = meal(1, 45, 50)
            hint = "Each child costs 20 crumbs, and a parent can have several."
            is_paid = sum(crumbs) + 20 * (len(crumbs) - 1) == 45 and max(crumbs) < 20
            trial.expect(is_paid, "All of 45 crumbs are kept or paid.", f"Left: {crumbs}.", hint)
        # END HIDDEN
    with trial.part("dies"):
        world, _ = meal(1, 0, 20)
        world.add(Weevil)
        for age, count in (297, 2), (303, 1):
            trial.run(world, age - world.tick)
            trial.expect(
                world.count(Weevil) == count,
                f"Of two weevils aged {age} and {age - 20}, {count} should be alive.",
                f"There are {world.count(Weevil)}.",
                "Call `self.die()` when `self.age` has reached 300.",
            )


# %% [markdown]
# ## 4. Two economies
#
# The two colonies of `Standard` have the same behaviour. They differ only in who owns the food.
#
# | | Colony 0: capitalists, on the left | Colony 1: communists, on the right |
# |---|---|---|
# | A delivered crumb goes | into that ant's own `account` | into the hill's store |
# | A hungry ant eats | from its account | from the store |
# | A child's 6 crumbs are paid | by an ant that has saved 8 | by the store, if there is plenty |
#
# **Predict:** in which colony will more ants starve? These start hungry, and have 500 ticks
# to get a meal. Open **Plots**. Inequality is 0 if all own the same, and near 1 if one ant owns
# everything. The class below only sets the scene.


# %%
class Economies(Standard):
    size = (150, 100)
    ants = 60
    beetles = prey = rocks = 0
    pile_size = 300
    charts = (
        antsim.Chart("ants_0", "ants_1"),
        antsim.Chart("starved_0", "starved_1"),
        antsim.Chart("inequality_0", "inequality_1"),
    )

    def setup(self):
        super().setup()
        self.assign(Ant, "energy", 25)  # a hard spring: enough for 500 ticks


Economies(seed=0).show()

# %% [markdown]
# We ran this world for 800 ticks with each of the seeds 0 to 9. In all, 15 capitalists starved, and
# no communist. The communists also grew faster, from 30 ants to 55 on average, against 33. But that
# is one spring in one world: in long runs of `"standard"`, either side can end up larger.
#
# These are two rules that we made up for ants. They say nothing about people.
#
# ### Exercise 5: `Welfare` (3 points)
#
# Give the capitalists a tax. **In every tenth tick**, the ant of colony 0 with the largest
# `account` gives **one** crumb to the ant of colony 0 with the smallest, but only if it has at
# least 2 more than that one.
#
# A world's `update` is a rule, so it may change the `account` of any ant in `self.agents(Ant)`. If
# several are equally rich or poor, any of them will do. The communists get nothing. The rule must
# also work when colony 0 has died out, and all that `Economies` does goes on.
#
# <details><summary>Hint 1</summary>
#
# `Picnic` shows how to act in every tenth tick. Then loop over `self.agents(Ant)`, skip those whose
# `colony` is not 0, and keep the best so far, as in lab 03b. Here you keep two ants: the richest
# and the poorest.
#
# </details>
# <details><summary>Hint 2</summary>
#
# Move the crumb after the loop, and not in it. If there was no capitalist, your two variables are
# still `None`.
#
# </details>


# %%
class Welfare(Economies):
    def update(self):
        super().update()
        # BEGIN SOLUTION
        # ALLOW 0 -> 1: That is every tenth tick too.
        if self.tick % 10 == 0:
            richest = None
            poorest = None
            for ant in self.agents(Ant):
                if ant.colony == 0:
                    # ALLOW > -> >=: Among equals, any will do.
                    if richest is None or ant.account > richest.account:
                        richest = ant
                    # ALLOW < -> <=: Among equals, any will do.
                    if poorest is None or ant.account < poorest.account:
                        poorest = ant
            if richest and richest.account >= poorest.account + 2:
                richest.account -= 1
                poorest.account += 1
        # END SOLUTION


# %% [markdown]
# Here is the same world twice: without your tax on the left, and with it on the right. In the
# plots, yours is dashed.

# %%
Economies(seed=0).show(beside=Welfare(seed=0))


# %%
@antsim.check("Welfare", parts={"the tax": 1, "a gap of 2": 1, "all else goes on": 1}, trials=1)
def _(Welfare, trial):
    def stage(accounts, communists=()):
        world = trial.world(Welfare, ants=0, piles=0, size=(60, 40), ecosystem=False, ant=_still)
        for colony, group in (1, communists), (0, accounts):
            for account in group:
                world.add(Ant, colony=colony, account=account)
        return world

    def expect_accounts(before, ticks, after, hint):
        world = stage(before)
        trial.run(world, ticks)
        now = [ant.account for ant in world.agents(Ant)]
        if sum(now) != sum(before):
            hint = "The poorest must gain exactly what the richest loses."
        expected = f"In {ticks} ticks, the accounts {before} become {after}."
        trial.expect(now == after, expected, f"They became {now}.", hint)

    poor, rich = trial.integer(1, 3), trial.integer(12, 20)
    with trial.part("the tax"):
        hint = "Move one crumb from the richest to the poorest, once in every tenth tick."
        expect_accounts([6, rich, 5, poor, 7], 10, [6, rich - 1, 5, poor + 1, 7], hint)
        expect_accounts([poor, 8, 9, rich], 30, [poor + 3, 8, 9, rich - 3], hint)
        # BEGIN HIDDEN
        expect_accounts([rich + 30, 0], 120, [rich + 18, 12], hint)
        # END HIDDEN
    with trial.part("a gap of 2"):
        hint = "A crumb moves if the gap is at least 2, and not if it is 1."
        expect_accounts([rich + 2, rich], 10, [rich + 1, rich + 1], hint)
        expect_accounts([poor + 1, poor], 10, [poor + 1, poor], hint)
    with trial.part("all else goes on"):
        world = stage([poor, rich], communists=[0])
        trial.run(world, 10)
        has, hint = world.agents(Ant)[0].account, "Look only at the ants of colony 0."
        trial.expect(has == 0, "A communist gets nothing.", f"It has {has}.", hint)
        world = stage([], communists=[0])
        try:
            trial.run(world, 10)
        except (AttributeError, IndexError, ValueError) as error:
            hint = "With no capitalist there is no richest one. Test for that first."
            trial.expect(False, "It works when colony 0 has died out.", error, hint)
        world.piles, world.pile_wait = 2, 1
        trial.run(world, 3)
        hint = "Keep `super().update()`, and let it run in every tick."
        trial.expect(world.count(Food), "Missing piles of food are replaced.", "None came.", hint)
    trial.require_any("the tax", "a gap of 2")


# %% [markdown]
# ## Things to try
#
# - Do the weevils last? Give `Pantry` an immigration rule for them, and watch the plot again.
# - Let a weevil's child be a little faster or slower than its parent: `spawn` gives you the child,
#   and a rule may set its `speed`. Which speed takes over?
# - Paint your aphids. Put these lines into `Orchard`, and add more ovals:
#   ```python
#   green = antsim.Sprite([antsim.Oval(0, 0, 2.4, 1.6, "lime")])
#   looks = antsim.Looks(glows=Street.looks.glows, sprites=Street.looks.sprites | {Aphid: green})
#   ```
# - Give `Picnic` seasons: no spills in the second half of every 1,000 ticks.
# - Read the real rules of the ants. Run `Ant??` in a cell, and find `_visit`.
#
# ## A baseline to beat
#
# In the four worlds below, 6 capitalists starve without a tax, and **5** with that of exercise 5.
# It cuts inequality a lot, but hunger hardly at all. Write a better rule in `Reform`, which only
# moves crumbs between capitalists. It is possible to get down to 1. Who needs a crumb most? And
# what does your reform cost in children?


# %%
class Reform(Economies):
    def update(self):
        super().update()
        # Your rule goes here.


starved = 0
alive = 0
for seed in range(4):
    world = Reform(seed=seed)
    world.run(800)
    starved += world.latest["starved_0"]
    alive += world.latest["ants_0"]
print(f"Capitalists: {starved} starved, and {alive} are alive.")

# %% [markdown]
# ## Your own ant
#
# `OldAnt` is the class that you saved in lab 05, and `super().step()` lets it take the turn. Your
# ant now has to survive: `self.energy` falls from 100 to 0, and it eats by itself at its hill if
# `self.can_eat`. Yours are the capitalists, and the built-in `worker` runs the other colony.

# %%
from antsim import Beetle, Carcass, Place  # in case your ant needs them
from antsim.mine import ant_from, my_world
from antsim.models.ants.behaviours import worker

OldAnt = ant_from("05")


class MyAnt(OldAnt):
    def step(self):
        # What is new goes here.
        super().step()


antsim.scenario("standard", ant=[MyAnt, worker], seed=1).show()

# %% [markdown]
# ## Your own world
#
# On the left, your beetles all but wipe out the colony. On the right, your `Refuge` lets newcomers
# in. Raise the **Speed**, and compare **Ants** on the two sides. The edges and walls, the buckets,
# the streets, the beetles and the immigration are now all your own code.

# %%
world = my_world("05", MyAnt, Refuge)
world.without(Refuge).show(beside=world)

# %% [markdown]
# ## Handing in
#
# Save the notebook with Ctrl+S, and run the next cell. It shows what the saved file earns. Then
# upload that file.
#
# **Next:** in lab 07, *Experiments*, you find out whether a result is real or just luck.

# %%
import antsim

antsim.hand_in()
