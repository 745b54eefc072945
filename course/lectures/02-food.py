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
# # Lecture 02: Decisions
#
# Watch one ant. In how many different situations does it find itself?

# %%
import antsim
from antsim import Food

antsim.scenario("first-ant", ants=3, seed=7).show()

# %% [markdown]
# Collect the situations on the board, each with what the ant does. That table is today's program.
#
# ## Questions have values
#
# Everyone stands. Sit down if the line is false for you: *I had breakfast and I came by bike.*
# Again with *or*. Who had both, and was unsure? In Python, `or` includes both.

# %%
legs = 6
wings = 0
print(legs == 6)
print(legs == 6 and wings > 0)
print(legs == 8 or not wings > 0)

# %% [markdown]
# **Ask the room.** What is the difference between `legs = 8` and `legs == 8`?
#
# <details><summary>Answer</summary>
#
# The first is an order, and changes `legs`. The second is a question, and changes nothing.
#
# </details>

# %%
spider_legs = 8
if legs == 4 or spider_legs:
    print("Not an insect!")

# %% [markdown]
# **Ask the room.** `legs` is 6. Why does this print?
#
# <details><summary>Answer</summary>
#
# Python reads `(legs == 4) or spider_legs`, and any number but 0 counts as true. Each side of
# `or` must be a whole question: `legs == 4 or legs == spider_legs`.
#
# </details>

# %% [markdown]
# ## Attributes, and the first true case
#
# `ant.x` is something that an ant *has*, so it takes no brackets. `ant.turn(5)` is something that
# it *does*. Of an `if` and its `elif`s, only the first true case runs. `abs` drops a number's sign.


# %%
def fenced(ant):
    if ant.blocked():
        ant.turn(150)
    elif abs(ant.y - ant.home.y) > 15:
        ant.face(ant.home)
    else:
        ant.turn(ant.random(-20, 20))
    ant.forward()


antsim.scenario("street", ant=fenced, piles=0, seed=1).show()

# %% [markdown]
# **Ask the room.** Which shape will the colony fill? And without `abs`?
#
# <details><summary>Answer</summary>
#
# A band from left to right, 15 above and 15 below the hill. Without `abs`, the difference is
# negative below the hill, so only the upper fence is left.
#
# </details>

# %% [markdown]
# ## Keeping a beat
#
# `%` is the remainder, as on a clock: 5 hours after 10 it is `15 % 12`, or 3. `min` and `max` pick
# the smaller and the larger number.


# %%
def slalom(ant):
    ant.mark()
    if ant.blocked():
        ant.turn(150)
    elif ant.age % 20 < 10:
        ant.turn(15)
    else:
        ant.turn(-15)
    ant.forward(min(1, ant.age / 30))


antsim.scenario("first-ant", ant=slalom, piles=0, diffusion=0, seed=1).show()

# %% [markdown]
# **Ask the room.** How long is one whole wiggle? And what does the `min` do?
#
# <details><summary>Answer</summary>
#
# 20 ticks: ten to the left and ten to the right. The step grows with age, and `min` caps it at 1,
# which it reaches at the age of 30.
#
# </details>

# %% [markdown]
# ## Nothing is a value too
#
# `ant.nearest(Food)` returns a pile, or `None`. In an `if`, `None` counts as false. This ant has
# two faults. Run it, and let the room diagnose them. Pause and click on an ant for evidence.


# %%
def muddled(ant):
    food = ant.nearest(Food)
    if food:
        ant.face(food)
        ant.take(food)
    elif ant.carrying:
        ant.face(ant.home)
    elif ant.blocked():
        ant.turn(150)
    else:
        ant.turn(ant.random(-20, 20))
    ant.forward()


antsim.scenario("first-ant", ant=muddled, ants=8, seed=1).show()

# %% [markdown]
# **Ask the room.** Why does nothing get delivered?
#
# <details><summary>Answer</summary>
#
# First, an ant with a crumb still sees the pile, so it never gets to the second case. The order of
# the cases is the ant's list of priorities. Swap them live, and the second fault shows: it never
# calls `ant.drop()`.
#
# </details>

# %% [markdown]
# Now move `ant.face(food)` above the `if`, and read the error. Whatever may be `None` has to be
# tested before it is used.

# %% [markdown]
# **Ask the room.** The repaired ant has just delivered a crumb. What does it know about the pile?
#
# <details><summary>Answer</summary>
#
# It has no note of it: `food` is worked out afresh in every tick, and the pile is out of sight. The
# lab's last exercise asks whether an ant without a memory can find its way back all the same. Leave
# that open.
#
# </details>

# %% [markdown]
# ## In the lab
#
# - Write the table of cases first, most urgent on top, and then the code.
# - Try the borders: is 30 below 30?
# - When an ant surprises you, pause and click on it.
