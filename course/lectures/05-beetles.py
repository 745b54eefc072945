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
# # Lecture 05: Memory and states
#
# Under **Change**, drop a beetle next to a lone ant, and then into a crowd.

# %%
import antsim
from antsim import Ant, Food, Place

antsim.scenario("street", ants=60, size=(120, 80), seed=1).show()

# %% [markdown]
# **For the room:** a beetle heals 2.5 in a tick, and a bite takes 1. It has 90 health. How long do
# two ants need to kill it? Three? Seven?
#
# <details><summary>Answer</summary>
#
# Two never do. Three need about 180 ticks, in which it would eat them all. Seven need about 20.
# Some things only a group can do, and only if its members stick to a plan.
#
# </details>
#
# ## An ant without a plan
#
# This one is meant to patrol: out to 15 from the hill, and then back to it.
#
# **For the room:** what will it really do?


# %%
def ditherer(ant):
    if ant.distance(ant.home) < 15:
        ant.face_away(ant.home)
    else:
        ant.face(ant.home)
    ant.forward()


antsim.scenario("first-ant", ant=ditherer, ants=12, seed=1).show()

# %% [markdown]
# <details><summary>Answer</summary>
#
# It trembles at 15 for ever. At a distance of 10 the right move is sometimes out and sometimes in,
# and nothing that it can sense says which. It has to remember.
#
# </details>
#
# ## A class gives it memory
#
# - A **class** describes a sort of ant. Its **fields** last from tick to tick.
# - There is one class, but each ant has its own fields. `self` is the ant whose turn it is.
# - A **state machine** has a field that says what it is busy with. Draw two circles, "out" and
#   "in", and an arrow for each reason to switch.


# %%
class Patrol(Ant):
    state: str = "out"
    rounds: int = 0

    def step(self):
        if self.state == "out":
            self.face_away(self.home)
            if self.distance(self.home) > 15:
                self.state = "in"
        elif self.state == "in":
            self.face(self.home)
            if self.touches(self.home):
                self.state = "out"
                self.rounds += 1
        self.forward(0.4)


antsim.scenario("first-ant", ant=Patrol, ants=12, seed=1).show()

# %% [markdown]
# Click an ant, pause, and press **Step**: the inspector shows its fields, and the lines that ran.
#
# **For the room:** what happens if you write `state = "in"`, without `self.`? Try it.
#
# <details><summary>Answer</summary>
#
# That makes a variable, which vanishes at the end of the step. The field stays `"out"`, and there
# is no error. When a state machine is stuck, look for this first.
#
# </details>
#
# **For the room:** name a machine at home that switches on at one value, and off at another.
#
# <details><summary>Answer</summary>
#
# A fridge or a heater. With a single threshold it would tremble like the ditherer.
#
# </details>
#
# ## Places and tests
#
# - A field of type `Place | None` remembers a spot. It stays put when the ant walks on.
# - `where=` takes a test, and `lambda` writes one on the spot.
#
# This ant keeps the last spot where it saw a friend with a crumb, and waits there.


# %%
class Gossip(Ant):
    tip: Place | None = None

    def step(self):
        friend = self.nearest(Ant, where=lambda other: other.carrying)
        food = self.nearest(Food)
        if friend:
            self.tip = friend.place
        if self.carrying:
            self.face(self.home)
            self.drop()
        elif food:
            self.face(food)
            self.take(food)
        elif self.tip:
            self.face(self.tip)
        elif self.blocked():
            self.turn(150)
        else:
            self.turn(self.random(-20, 20))
        self.forward()


antsim.scenario("street", ant=Gossip, ants=40, size=(90, 60), seed=2).show()

# %% [markdown]
# **For the room:** why do so many end up idle? What is missing?
#
# <details><summary>Answer</summary>
#
# They follow the carriers away from the food, and no line ever sets `tip` back to `None`. For each
# thing that an ant remembers, decide when it forgets. For each state, decide how it ends.
#
# </details>
