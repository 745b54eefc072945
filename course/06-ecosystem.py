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
# Until now you played by the rules. Today you write them. You will learn to
#
# - cut and join texts, and use chance, for a name generator,
# - build a **world** of your own on one that exists, with an immigration rule,
# - add a new **kind** of creature, which eats, breeds and dies,
# - compare two economies, and reform one.
#
# ## 1. Names
#
# A text is also called a **string**. It works much like a list of letters. A **slice** such as
# `[1:4]` cuts out a piece: from position 1 up to but not including 4. Predict each line.

# %%
word = "beetle"
print(len(word), word[0], word[-1])  # a negative position counts from the end
print(word[1:4])
print(word[:3], word[3:])  # from the start; to the end
print(word[:4] + "root")  # + joins
print(word.upper(), "ANT".lower(), word.capitalize())

# %% [markdown]
# With an `f` before the quotes, a string fills in whatever stands in curly brackets. That is an
# **f-string**.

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
# A position must be a whole number, so halve a length with `//`. Each name has its own middle.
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

    for lengths in (3, 3, 3, 3), (2, 2, 4, 4), (4, 4, 2, 2), (3, 4, 2, 3), (1, 2, 5, 6):
        start, rest, other, end = map(letters, lengths)
        mother, father = start.capitalize() + rest, other.capitalize() + end
        expected = f'`child_name("{mother}", "{father}")` is `"{start.capitalize()}{end}"`.'
        try:
            found = child_name(mother, father)
        except TypeError as error:
            trial.expect(False, expected, error, "Positions are whole numbers: halve with `//`.")
        happened = f"It gave {found!r}."
        trial.expect(isinstance(found, str), expected, happened, "`return` one string.")
        hint = "Halve each name by its own length. `[:3]` is a start, and `[3:]` is the rest."
        trial.expect(found == start.capitalize() + end, expected, happened, hint)


# %% [markdown]
# Only an agent has `ant.random`. Everywhere else, there is the module `random`. Run this several
# times.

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
# Return a new random name at each call. So that it can be spoken:
#
# - It has 4 to 9 letters from a to z, and not always the same number.
# - Vowels (a, e, i, o, u) and other letters take turns. Either may come first.
# - The first letter is a capital, and the others are small.
# - Among 200 names, at least 150 are different.
#
# <details><summary>Hint 1</summary>
#
# Build it from syllables such as "ka" and "lo": one consonant and one vowel, both by chance.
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
@antsim.check("invent_name", points=2)
def _(invent_name, trial):
    names = [invent_name() for _ in range(200)]
    for name in names:
        happened = f"It gave {name!r}."
        trial.expect(
            isinstance(name, str) and name.isascii() and name.isalpha() and 4 <= len(name) <= 9,
            "A string of 4 to 9 letters.",
            happened,
            "Count the letters in your shortest and your longest name, and `return` the name.",
        )
        hint = "`name.capitalize()` gives a new string. Keep it, or return it."
        trial.expect(name.istitle(), "One capital, and then small letters.", happened, hint)
        pattern = "".join("v" if letter in "aeiou" else "c" for letter in name.lower())
        trial.expect(
            "vv" not in pattern and "cc" not in pattern,
            "Vowels and other letters take turns.",
            happened,
            "Choose from two strings in turn: one of consonants, and one of vowels.",
        )
    trial.expect(
        len(set(names)) >= 150,
        "At least 150 different names among 200.",
        f"There were {len(set(names))}, such as {names[0]} and {names[1]}.",
        "Choose each letter afresh, inside the loop, and from enough letters.",
    )
    trial.expect(
        len({len(name) for name in names}) > 1,
        "Names of different lengths.",
        f"All have {len(names[0])} letters.",
        "Let `random.randint` choose the length.",
    )


# %% [markdown]
# ## 2. A world of your own
#
# Last week you built on `Ant`. A world is a class too, so you can build on that. The scenario
# `"street"` is the class `Street`. Here is one in which crumbs fall from a picnic table.


# %%
class Picnic(Street):
    size = (90, 60)  # other defaults than those of Street
    ants = 30

    pause: int = parameter(50, "ticks from one spill to the next", low=1, high=200)
    spills: int = 0

    def setup(self):
        super().setup()
        self.add(Food, x=70, y=30, amount=100)

    def update(self):
        super().update()
        if self.tick % self.pause == 0:
            self.add(Food, x=self.random(60, 85), y=self.random(5, 55), amount=5)
            self.spills += 1

    def measures(self):
        numbers = super().measures()
        numbers["spills"] = self.spills
        return numbers


world = Picnic(piles=0, pause=30, seed=1)
world.show()

# %% [markdown]
# Open **Change**: your parameter has a slider. Here `self` is the world.
#
# | Part | Meaning |
# |---|---|
# | `pause: int = parameter(...)` | A **parameter**: a number that the user chooses. |
# | `spills: int = 0` | A **total**: a number that the world keeps. |
# | `setup` | Runs once, at the start. |
# | `update` | The world's **rule**. It runs at the end of every tick. |
# | `measures` | Gives a dict of the numbers for `world.latest` and `world.plot`. |
# | `super().setup()` | Your method replaces that of `Street`. This line runs theirs too. |
#
# **Predict** what goes missing without `super().setup()`. Try it, and put it back. Then plot what
# has happened so far.

# %%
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
# `self.count(Ant)` counts the ants. What you do not tell `add`, such as `y`, is left to chance.
#
# <details><summary>Hint 1</summary>
#
# You need a total, an `update` and a `measures`, as in `Picnic`. You need no `setup`, and no loop:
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
@antsim.check("Refuge", points=2)
def _(Refuge, trial):
    ants, missing = trial.integer(2, 6), trial.integer(4, 9)
    fewest = ants + missing
    keep = "Start from the dict that `super().measures()` gives, and return it."
    try:
        world = trial.world(Refuge, ants=ants, fewest=fewest, piles=0, size=(60, 40), ant=_still)
    except ValueError as error:
        if "headline" not in str(error):
            raise
        trial.expect(False, "The old measures stay.", "They are gone.", keep)

    def expect_ants(count, hint):
        expected = f"From {ants} ants, with `fewest={world.fewest}`: {count} at tick {world.tick}."
        trial.expect(world.count(Ant) == count, expected, f"There are {world.count(Ant)}.", hint)

    trial.run(world, 3)
    expect_ants(ants + 3, "In `update`, add one ant in a tick, if there are too few.")
    trial.run(world, 12)
    expect_ants(fewest, "Add one only while the count is below `self.fewest`, and not at it.")
    world.fewest += 2
    trial.run(world, 5)
    expect_ants(fewest + 2, "The slider was moved. Read `self.fewest` in every tick.")
    x = max(ant.x for ant in world.agents(Ant)[ants:])
    trial.expect(x < 1, "They arrive at x = 0.", f"One came at x = {x:.0f}.", "Give `add` an `x`.")
    trial.expect(
        world.latest.get("arrivals") == missing + 2,
        f'The measure `"arrivals"` is {missing + 2}.',
        f"It is {world.latest.get('arrivals', 'missing')}.",
        "Count each newcomer in a total, and put that into the dict that `measures` returns.",
    )
    trial.expect("births" in world.latest, "The old measures stay.", "Some are gone.", keep)
    world.piles, world.pile_wait = 2, 1
    trial.run(world, 3)
    hint = "That is done by the rule of `Street`, so call `super().update()` in every tick."
    trial.expect(world.count(Food), "Missing piles of food are replaced.", "None came.", hint)


# %% [markdown]
# ## 3. A new kind of creature
#
# Your classes of last week were still ants and beetles. A new **kind** builds on `Agent`, and
# brings its own rules. That makes two sorts of code:
#
# | | Written in | May |
# |---|---|---|
# | A **behaviour** is what it wants. | `step` | sense, turn, walk, ask |
# | A **rule** is what happens to it. | `update` | also set `Ruled` attributes, `spawn` and `die` |
#
# This aphid sucks sap, and leaves drops of honeydew for the ants. `self.spawn(Kind)` makes a new
# agent on the spot. A world must list its `kinds`, in a tuple: `*Street.kinds` stands for all the
# old ones. A kind without a picture of its own is drawn as a pink bug.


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


class Orchard(Street):
    kinds = (*Street.kinds, Aphid)

    def setup(self):
        super().setup()
        self.add(Aphid, 5)


Orchard(ants=20, piles=0, size=(90, 60), seed=1).show()

# %% [markdown]
# Let the aphid cheat: put `self.sap += 10` into its `step`, and read the message. Then take it out.
#
# What if a creature wants to change **another** one? It has to ask. A method marked `@request` is a
# rule that a behaviour can ask for. The world grants it after everybody's turn, one request at a
# time, and only if the target was in reach. `take` and `attack` are requests too.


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
# - A weevil dies at the `age` of 300.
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
@antsim.check("Weevil", points=2, trials=1)
def _(Weevil, trial):
    from antsim.checks.trials import Sand

    class Plate(Sand):
        kinds = (*Sand.kinds, Weevil)

    def meal(weevils, amount, ticks):
        world = trial.world(Plate, size=30)
        world.add(Food, x=15, y=15, amount=amount)
        world.add(Weevil, weevils, x=15.5, y=15)
        trial.run(world, ticks)
        return world, [weevil.crumbs for weevil in world.agents(Weevil)]

    ticks = trial.integer(4, 9)
    world, crumbs = meal(1, 100, ticks)
    left = sum(food.amount for food in world.agents(Food))
    trial.expect(
        (crumbs, left) == ([ticks], 100 - ticks),
        f"After {ticks} ticks, one weevil has {ticks} crumbs, and {100 - ticks} of 100 are left.",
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
    for amount, wanted in (19, [19]), (20, [0, 0]):
        world, crumbs = meal(1, amount, 24)
        trial.expect(
            crumbs == wanted,
            f"After a meal of {amount}, the list of the weevils' crumbs is {wanted}.",
            f"It is {crumbs}.",
            "At exactly 20 crumbs, and no sooner, it must pay them and `spawn` one weevil.",
        )
    for age, count in (297, 1), (303, 0):
        trial.run(world, age - world.tick)
        trial.expect(
            world.count(Weevil) == count + 1,
            f"At tick {age}, the child lives, and its parent {'too' if count else 'is dead'}.",
            f"There are {world.count(Weevil)} weevils.",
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
# everything.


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
# A world's `update` is a rule, so it may change any agent that `self.agents(...)` gives it. For
# your reform you need one more pattern: finding the best in a list. Keep the **best so far**, and
# replace it whenever you meet a better one.


# %%
def longest(words):
    best = None
    for word in words:
        if best is None or len(word) > len(best):
            best = word
    return best


print(longest(["ant", "weevil", "aphid"]), longest([]))

# %% [markdown]
# ### Exercise 5: `Welfare` (3 points)
#
# Give the capitalists a tax. **In every tenth tick**, the ant of colony 0 with the largest
# `account` gives **one** crumb to the ant of colony 0 with the smallest, but only if it has at
# least 2 more than that one.
#
# Among equals, any will do. The communists get nothing. The rule must also work when colony 0 has
# died out, and all that `Economies` does goes on.
#
# <details><summary>Hint 1</summary>
#
# `Picnic` shows how to act in every tenth tick. Then loop over `self.agents(Ant)`, skip those whose
# `colony` is not 0, and keep two ants: the richest so far and the poorest so far.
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
        if self.tick % 10 == 0:
            richest = None
            poorest = None
            for ant in self.agents(Ant):
                if ant.colony == 0:
                    if richest is None or ant.account > richest.account:
                        richest = ant
                    if poorest is None or ant.account < poorest.account:
                        poorest = ant
            if richest and richest.account >= poorest.account + 2:
                richest.account -= 1
                poorest.account += 1
        # END SOLUTION


# %% [markdown]
# Here is the same world twice: without your tax, and with it. In the plots, yours is dashed.

# %%
Economies(seed=0).show(beside=Welfare(seed=0))


# %%
@antsim.check("Welfare", points=3, trials=2)
def _(Welfare, trial):
    def stage(accounts):
        world = trial.world(Welfare, ants=0, piles=0, size=(60, 40), ecosystem=False, ant=_still)
        world.add(Ant, colony=1)
        for account in accounts:
            world.add(Ant, colony=0, account=account)
        return world

    poor, rich = trial.integer(1, 3), trial.integer(12, 20)
    cases = [
        ([6, rich, 5, poor, 7], 10, [6, rich - 1, 5, poor + 1, 7]),
        ([poor, 8, 9, rich], 30, [poor + 3, 8, 9, rich - 3]),
        ([rich + 2, rich], 10, [rich + 1, rich + 1]),
        ([poor + 1, poor], 10, [poor + 1, poor]),
    ]
    for before, ticks, after in cases:
        world = stage(before)
        trial.run(world, ticks)
        communist, *now = [ant.account for ant in world.agents(Ant)]
        expected = f"In {ticks} ticks, the accounts {before} become {after}."
        happened = f"They became {now}, and a communist has {communist}."
        trial.expect(communist == 0, expected, happened, "Look only at the ants of colony 0.")
        hint = "The poorest must gain exactly what the richest loses."
        trial.expect(sum(now) == sum(before), expected, happened, hint)
        if max(before) - min(before) > 2:
            hint = "Move one crumb from the richest to the poorest, once in every tenth tick."
        else:
            hint = "A crumb moves if the gap is at least 2, and not if it is 1."
        trial.expect(now == after, expected, happened, hint)
    world = stage([])
    try:
        trial.run(world, 10)
    except (AttributeError, IndexError, ValueError) as error:
        hint = "With no capitalist there is no richest one. Test for that first."
        trial.expect(False, "It works when colony 0 has died out.", error, hint)
    world.piles, world.pile_wait = 2, 1
    trial.run(world, 3)
    hint = "Keep `super().update()`, and let it run in every tick."
    trial.expect(world.count(Food), "Missing piles of food are replaced.", "None came.", hint)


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
# Paste last week's `MyAnt` over this one, or start from here. It now has to survive: `self.energy`
# falls from 100 to 0, and it eats by itself at its hill if `self.can_eat`. Yours are the
# capitalists, and the built-in `worker` runs the other colony.

# %%
from antsim import Beetle, Carcass, Place  # in case your ant needs them
from antsim.models.ants.behaviours import worker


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


antsim.scenario("standard", ant=[MyAnt, worker], seed=1).show()

# %% [markdown]
# ## Handing in
#
# Save the notebook with Ctrl+S, and run the next cell. It shows what the saved file earns. Then
# upload that file.

# %%
import antsim

antsim.hand_in()
