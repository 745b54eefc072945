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
# # Lecture 08: Flocks without a leader
#
# Which of these birds is in charge? Pick one, click on it, and follow it.

# %%
import antsim
from antsim import Boid

antsim.scenario("boids", attraction=5, seed=2).show()

# %% [markdown]
# - All run the same few lines, and each sees only its nearest neighbours.
# - Craig Reynolds (1987) needed three rules: keep together, keep pace, keep apart.
# - The rules disagree all the time. An ant's `if` would obey one of them. A boid obeys **all at
#   once**, and for that it needs wishes that can be added up.
#
# ## Vectors
#
# A vector is a pair of numbers, and also an arrow. A boat heads north at 4, and the river flows
# east at 3.
#
# **Ask the room:** where does the boat go, and how fast?

# %%
import math

import matplotlib.pyplot as plt

boat, river = (0, 4), (3, 0)
both = (boat[0] + river[0], boat[1] + river[1])

plt.figure(figsize=(4, 3))
for start, (dx, dy), colour in [((0, 0), boat, "blue"), (boat, river, "red"), ((0, 0), both, "k")]:
    plt.arrow(start[0], start[1], dx, dy, width=0.06, length_includes_head=True, color=colour)
plt.axis("equal")
plt.title(f"{both}, with the length {math.sqrt(both[0] ** 2 + both[1] ** 2)}")
plt.show()

# %% [markdown]
# **Ask the room:** why not use angles, as for the ants? What is the mean of the headings 350 and
# 10?
#
# <details><summary>Answer</summary>
#
# The mean of the numbers is 180, which is due west, although both birds fly nearly east. The mean
# of their vectors points east.
#
# </details>

# %%
east = (math.cos(math.radians(350)) + math.cos(math.radians(10))) / 2
north = (math.sin(math.radians(350)) + math.sin(math.radians(10))) / 2
print(f"{east:.2f} to the east, and {abs(north):.2f} to the north")

# %% [markdown]
# ## Steering changes the velocity
#
# In each tick, a steering vector is added to the velocity, and the velocity to the position.
#
# **Ask the room:** these birds are always pulled towards one point. What paths will they fly? Then
# take out the `#`, which adds a brake.


# %%
def planet(boid):
    boid.steer_towards((120, 80), 0.015)
    # boid.airspeed *= 0.98
    boid.fly()


antsim.scenario("boids", boid=planet, boids=80, seed=1).show()

# %% [markdown]
# <details><summary>Answer</summary>
#
# They orbit, because a pull bends a path and does not end it. With the brake they spiral in.
#
# </details>
#
# ## One rule can make order
#
# Each bird copies a little of its nearest neighbour's velocity. Nobody is attracted to anybody.
#
# **Ask the room:** will they agree on a direction? Who chooses it? Raise the **Speed**, as it
# takes a thousand ticks or more. Then try other seeds, and more `NOISE`.

# %%
NOISE = 3


def copycat(boid):
    other = boid.nearest(Boid)
    if other:
        boid.match(other, 0.3)
    boid.airspeed = 0.8
    boid.turn(boid.random(-NOISE, NOISE))
    boid.fly()


antsim.scenario("boids", boid=copycat, boids=400, seed=2).show()

# %% [markdown]
# ## Gas, liquid, solid
#
# Dutot, Olivier and Savin compare flocks to the states of matter. Under **Change**, raise
# `attraction` from 1 to 4, and then to 9. Drag the **dye** across a flock each time.

# %%
antsim.scenario("boids", attraction=1, seed=1).show()

# %% [markdown]
# **Ask the room:** a photograph can tell a gas from a liquid. What would you measure to tell a
# liquid from a solid?
#
# <details><summary>Answer</summary>
#
# Whether neighbours *stay* neighbours, which takes two photographs. That is the measure `kept`.
#
# </details>
#
# ## Which state is safest?
#
# **Take a vote.** On the left is a liquid, and on the right a solid. Four hawks arrive in tick 400.

# %%
liquid = antsim.scenario("boids", attraction=4, predators=4, truce=400, seed=1)
liquid.show(beside=liquid.restarted(attraction=9))

# %% [markdown]
# <details><summary>Answer</summary>
#
# The paper expects the liquid, and does not test it. In this model, 52% of a gas, 60% of a liquid
# and 67% of a solid outlive 1,000 ticks with four hawks (20 seeds, after 1,000 ticks of truce).
# One run can go either way. With slow hawks, liquid and solid cannot be told apart.
#
# </details>
#
# **In the lab** you write the three rules yourself, and a move that saves more boids than any
# change of state.
