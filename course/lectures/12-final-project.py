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
# # Lecture 12: Design
#
# How to get from a wish to a program that works, and how to know that it does.

# %%
import antsim
from antsim import Agent, Ant, Ruled, World, parameter
from antsim.tournament import objection, spar

antsim.scenario("arena", ant="homers", rival="trailers", seed=2).show()

# %% [markdown]
# **Ask the room:** these two colonies differ in one idea. Watch them: what is it?
#
# <details><summary>Answer</summary>
#
# Both remember their pile. Red also lays a trail, so one ant's luck serves the whole colony.
#
# </details>
#
# ## 1. One idea at a time
#
# - Start with the smallest program that does anything at all, and keep it running.
# - Watch it, and find the **largest** waste. Click on an ant that looks silly.
# - Change one thing, and measure the new version against the old one.
# - Keep the change only if it wins. Write down the losers too: they go into the report.
#
# The five sparring colonies grew like that. Each is the one before, with one method changed or two.

# %%
import inspect

from antsim.models.ants.sparring import Homer

print(inspect.getsource(Homer))

# %% [markdown]
# **Ask the room:** the raiders bite. Will they deliver more than the racers that they are built on?

# %%
antsim.scenario("arena", ant="raiders", rival="racers", seed=1).show()

# %% [markdown]
# <details><summary>Answer</summary>
#
# Yes, but they gain nothing by it. Over 30 maps, racers that met racers delivered 572 crumbs on
# average. Raiders that met racers delivered 571, and held the racers down to 481. That won them 83%
# of the matches. Design for the score that counts: here it is the difference.
#
# </details>
#
# ## 2. Was it luck?
#
# Here a colony plays against itself, on six maps. **Ask the room:** how far apart will the two
# scores be?

# %%
twins = antsim.sweep("arena", ant="trailers", rival="trailers", seeds=6, workers=1)
twins[["seed", "blue", "red"]]

# %% [markdown]
# The map is fair and the code is the same, yet someone wins. So how many matches are enough? Let a
# coin play a colony that really wins 60% of its matches, and count how often it comes out ahead.

# %%
import random

luck = random.Random(1)
for matches in [1, 5, 25, 101]:
    ahead = 0
    for _ in range(2000):
        wins = sum([luck.random() < 0.6 for _ in range(matches)])
        ahead += wins > matches / 2
    print(f"{matches:3} matches: the better colony is ahead in {ahead / 2000:.0%} of the series")

# %% [markdown]
# - The tournament plays every map from both sides, and at least 20 matches for each team.
# - In **Swiss rounds**, nobody drops out. Winners meet winners, so few rounds sort many teams.
# - The leaderboard has error bars. Neighbours on it are rarely told apart.
#
# ## 3. Rules are design too
#
# **Ask the room:** how would you cheat? Collect ideas, and try them here.


# %%
class Sprinter(Ant):
    speed = 5

    def step(self):
        self.forward()


class Forger(Ant):
    def step(self):
        self.deposit("trail", 50, 1 - self.colony)
        self.forward()


print(objection(Sprinter))
print(objection(Forger))

# %% [markdown]
# **Ask the room:** could `objection` also find every loop that never ends?
#
# <details><summary>Answer</summary>
#
# No program can decide that for all programs: it is the *halting problem*. So the tournament does
# not try. It counts, and stops at 1,000. It counts rounds and not seconds, so that a slow computer
# gives the same result as a fast one.
#
# </details>


# %%
class Ponderer(Ant):
    def step(self):
        number = self.id + 1
        while number != 1:
            number = number // 2 if number % 2 == 0 else 5 * number + 1
        self.forward()


print(spar(Ponderer, "drifters", maps=1, compiled=False)["forfeit"][0])

# %% [markdown]
# ## 4. A world from nothing
#
# Four questions make a world. Let the room answer them for "a rumour", then show the cell.
#
# 1. **Who** is there? Those are the kinds.
# 2. What does each one **know**? Those are the fields.
# 3. What does it **decide**, and what just **happens** to it? Those are `step` and `update`.
# 4. What do **we** want to know? Those are the parameters and the measures.

# %%
from antsim import Looks, Oval, Sprite


class Person(Agent):
    knows: Ruled[bool] = False
    speed, sight, radius = 0.4, 2, 0.8

    def step(self):
        self.turn(self.random(-30, 30))
        self.forward()

    def update(self):
        teller = self.nearest(Person, where=lambda other: other.knows)
        if teller and self.random() < self.world.chattiness:
            self.knows = True


class Schoolyard(World):
    kinds = (Person,)
    size, wrapped = (75, 50), True
    chattiness: float = parameter(0.2, "the chance to tell, in a tick", 0, 1)
    looks = Looks(sprites={Person: Sprite([Oval(0, 0, 2, 2)], tint_by="knows")})

    def setup(self):
        self.add(Person, 150)
        self.add(Person, knows=True)

    def measures(self):
        return {"know": self.column(Person, "knows").sum()}


Schoolyard(seed=1).show()

# %% [markdown]
# **Ask the room,** before you open **Plots**: what shape will the curve have? What has this model
# left out, and would that change the answer?
#
# <details><summary>Answer</summary>
#
# An S: slow while few can tell, and slow again when few are left to hear. Nobody forgets, doubts or
# has friends. A model is finished when it answers its question, and not when nothing is left to
# add.
#
# </details>
#
# ## For the lab
#
# Form teams, and choose a colony or a world. Leave the lab with a plan, and with a first version
# that passes the entry check. Marks are for design, code, evidence and the report, and not for the
# place in the tournament.
