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
# # Lecture 10: Evolution under a foot
#
# Press **Take the foot**, and hand the mouse to a volunteer. Can they get rid of the silverfish?

# %%
import antsim
from antsim import Silverfish

antsim.scenario("silverfish", seed=2).show()

# %% [markdown]
# **Ask the room:** which ones get away? What will their children be like?
#
# Until now, *we* improved our agents. Today nobody does. Three things are enough:
#
# 1. **Variation.** They differ in six numbers, their genes. Click one to see them.
# 2. **Inheritance.** A child gets its parent's numbers, now and then with a **mutation**.
# 3. **Selection.** Some numbers lead to more children than others.
#
# No silverfish learns anything, and none changes its genes. Only the *population* changes.
#
# ## Blind changes, and keeping what works
#
# **Ask the room:** there are 27 to the power of 15 texts of this length. How many blind changes
# will it take to find this one?

# %%
import random

GOAL, LETTERS = "run from lights", "abcdefghijklmnopqrstuvwxyz "


def matches(text):
    return len([i for i in range(len(GOAL)) if text[i] == GOAL[i]])


text, tries = "a" * len(GOAL), 0
while text != GOAL:
    i = random.randrange(len(GOAL))
    child = text[:i] + random.choice(LETTERS) + text[i + 1 :]
    tries += 1
    if matches(child) > matches(text):
        text = child
        print(f"{tries:5}  {text}")

# %% [markdown]
# **Ask the room:** in what way is this *unlike* evolution?
#
# <details><summary>Answer</summary>
#
# It has a goal. The dark room has none, and no line of it works out a fitness. Silverfish just eat,
# breed and die, and fitness is our word for how that went.
#
# </details>
#
# ## What wins when nobody stomps?
#
# **Take a vote:** in a peaceful room, do they get faster or slower?

# %%
import matplotlib.pyplot as plt

figure, axes = plt.subplots(1, 2, figsize=(9, 3), sharey=True, layout="constrained")
for side, stomping in zip(axes, [0, 0.5], strict=True):
    for seed in range(3):
        room = antsim.scenario("silverfish", stomping=stomping, seed=seed)
        room.run(1000)
        side.plot(room.history["speed %"])
    side.set(title=f"stomping = {stomping}", xlabel="tick")
axes[0].set_ylabel("mean speed, in % of its range")
plt.show()

# %% [markdown]
# <details><summary>Answer</summary>
#
# Slower, because speed costs energy. With the foot they slow down too, but less: after 10,000 ticks
# the means are 2% and 21% of the range (30 seeds). Had we run only the hunted room, we might have
# said that the foot makes them slow. An effect is a *difference from a control*.
#
# </details>
#
# ## Change without selection
#
# With the flashlight off, `fear` does nothing at all.
#
# **Ask the room:** so will its mean stay at 50%?

# %%
plt.figure(figsize=(6, 3))
for seed in range(4):
    room = antsim.scenario("silverfish", flashlight=False, stomping=0, seed=seed)
    room.run(1000)
    plt.plot(room.history["fear %"])
plt.xlabel("tick")
plt.ylabel("mean fear, in %")
plt.show()

# %% [markdown]
# <details><summary>Answer</summary>
#
# No. It wanders, and differently in each room. Some families are lucky, which is **drift**, and a
# useless gene also rides along with the useful genes of its owner. One run cannot tell these from
# selection.
#
# </details>
#
# ## A boom
#
# Sixteen slow silverfish find a hall full of food. Watch the colour of each colony's rim: who gets
# to the fresh crumbs first?

# %%
antsim.scenario("silverfish-boom", seed=1).show()

# %% [markdown]
# **In the lab** you write mutation, selection and drift, breed silverfish with your own foot, and
# test Dennis Johansson's claim that the foot changes their evolution.
