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
# # Lecture 03: Feedback
#
# There are two ways to the food, and no ant can see which is shorter. Which will they take?

# %%
import antsim
from antsim import Food

antsim.scenario("double-bridge", seed=1).show()

# %% [markdown]
# **Ask the room.** No ant compares the two ways. How can the colony come to prefer the short one?
#
# <details><summary>Answer</summary>
#
# Ants on the short way get through sooner, so it gets its scent sooner. More scent draws more ants,
# and they lay more scent. Lab 07 measures how often this works.
#
# </details>

# %% [markdown]
# ## The sand is the memory
#
# - `ant.mark()` adds scent where the ant is. `ant.smell(30)` reads it, 3 steps away and 30 degrees
#   to the left.
# - In every tick, some scent spreads to the neighbouring sand, and some evaporates.
# - Ants never talk. Each changes the surroundings, and others react to the change. This is called
#   **stigmergy**.
#
# ## Name the parts
#
# Build this from the bottom up: write `worker` first, as a wish list, and then the **helpers** that
# it needs. `STEER` is a **constant**. `wobble=20` is a **default**, which a **keyword argument**
# can replace.

# %%
STEER = 15


def wander(ant, wobble=20):
    ant.turn(ant.random(-wobble, wobble))


def search(ant):
    if ant.blocked():
        ant.turn(150)
    elif ant.smell(30) > ant.smell(-30):
        ant.turn(STEER)
    elif ant.smell(-30) > ant.smell(30):
        ant.turn(-STEER)
    else:
        wander(ant)


def worker(ant, scent=1):
    food = ant.nearest(Food)
    if ant.carrying:
        ant.mark(scent)
        ant.face(ant.home)
        ant.drop()
    elif food:
        ant.face(food)
        ant.take(food)
    else:
        search(ant)
    ant.forward()


# %% [markdown]
# **Ask the room.** Why does `search` need `ant` as a parameter?
#
# <details><summary>Answer</summary>
#
# A function sees its own variables and the notebook's, but not those of its caller. `ant` belongs
# to `worker`, which has to pass it on.
#
# </details>

# %% [markdown]
# ## Change one thing
#
# The same seed, the same piles and the same code. But on the left, the ants lay no scent.


# %%
def silent(ant):
    worker(ant, scent=0)


def marking(ant):
    worker(ant, scent=1)


world = antsim.scenario("street", ant=silent, seed=1)
world.show(beside=world.restarted(ant=marking))

# %% [markdown]
# **Ask the room.** Would `scent=10` make better streets?
#
# <details><summary>Answer</summary>
#
# Only a little. These ants only ask which side smells *stronger*, and ten times both sides gives
# the same answer. Faint scent just takes longer to vanish. By tick 600, the seeds 1 to 3 deliver
# 325 crumbs in all with no scent, 997 with 1, and 1,071 with 10.
#
# </details>

# %% [markdown]
# ## Count, do not guess
#
# `run` plays without drawing. Ask the room to sketch the curve of delivered crumbs first.

# %%
world = antsim.scenario("street", ant=marking, seed=1, compiled=False)
world.run(600)
print(world.latest["delivered"])
world.plot("delivered")

# %% [markdown]
# **Ask the room.** Why does the curve get steeper? And why can it not do so for ever?
#
# <details><summary>Answer</summary>
#
# Success breeds success: that is **positive feedback**. But there are only 150 ants, and each trip
# takes time. Once all who can are on a street, the curve is a straight line, until a pile runs out.
#
# </details>

# %% [markdown]
# ## Two kinds of feedback
#
# | | Positive | Negative |
# |---|---|---|
# | More of it causes | still more | less |
# | A small difference | grows | dies away |
# | Elsewhere | a howling microphone; a bestseller list | a thermostat; picking the shortest queue |
# | For ants | scent draws ants that lay scent | the more scent there is, the more evaporates |
#
# ## Is forgetting useful?
#
# These piles are small, and soon empty. On the left, scent never evaporates. Take a vote, raise the
# **Speed**, and look again at about tick 2,000.

# %%
world = antsim.scenario("street", ant=marking, pile_size=150, evaporation=0, seed=1)
world.show(beside=world.restarted(evaporation=0.01))

# %% [markdown]
# **Ask the room.** What are the ants on the left doing?
#
# <details><summary>Answer</summary>
#
# Walking up and down old streets to piles that are gone. With the seeds 1 to 3, they deliver 327 to
# 383 crumbs in 2,000 ticks. The colony that forgets delivers 875 to 1,051.
#
# </details>

# %% [markdown]
# **Ask the room.** Is one run enough to say which is better?
#
# <details><summary>Answer</summary>
#
# No. The first find is luck, and positive feedback makes luck large. Change the seed and see. A
# claim needs several seeds.
#
# </details>

# %% [markdown]
# ## In the lab
#
# You write helpers, measure a colony, turn the feedback round, and solve a problem that you can see
# in every view today: a street does not say which end has the food.
