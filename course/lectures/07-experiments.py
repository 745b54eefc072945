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
# # Lecture 07: How do you know?
#
# The same colony twice, with the same seed. On one side the ants lay scent, and on the other they
# do not. The lower branch is half as long as the upper one.

# %%
import random

import matplotlib.pyplot as plt

import antsim

world = antsim.scenario("double-bridge", seed=1)
world.show(beside=world.restarted(marking=0))

# %% [markdown]
# **For the room:** no ant measures a length. How can the colony pick the short branch?
#
# <details><summary>Answer</summary>
#
# Ants on the short branch reach the food first. When they turn back, only their own branch smells,
# so they take it and mark it again. Feedback makes a small head start grow.
#
# </details>
#
# - Goss, Aron, Deneubourg and Pasteels did this with real ants in 1989.
# - The world without scent is a **control**: all is the same but the supposed cause.
# - Have the room call out seeds, try them above, and keep a tally on the board.
#
# ## A sweep keeps the tally
#
# Here is another question, so that the bridge is left for the lab. Two piles are equally far away,
# and one is `ratio` times as sweet. Ants mark more for sweeter food. In the room, use 30 seeds.

# %%
runs = antsim.sweep("two-sources", vary={"ratio": [1, 3]}, seeds=3, ticks=1000)
runs[["ratio", "seed", "rich_share"]]

# %% [markdown]
# - A **table** has a row for each run, and a **column** for each number.
# - A comparison gives a **mask**, and a mask picks rows.
# - Every row can be watched: give its seed and its parameters to `scenario`.

# %%
runs[runs["rich_share"] < 0.5]

# %% [markdown]
# ## What luck looks like
#
# **For the room:** everybody toss a coin ten times. Who has 8 heads or more? Is that coin special?
#
# <details><summary>Answer</summary>
#
# About one person in 18 does, with a fair coin. Whoever tries many things and reports the best one
# will always have something to report.
#
# </details>
#
# A **list comprehension** builds a list in one line. Here are twenty honest studies of one die,
# whose true mean is 3.5, each with its **95% confidence interval**.

# %%
import pandas

random.seed(1)
ROLLS = 10
rolls = pandas.DataFrame(
    {
        "study": [number // ROLLS for number in range(20 * ROLLS)],
        "pips": [random.randint(1, 6) for _ in range(20 * ROLLS)],
    }
)
antsim.plot(rolls, "pips", by="study")
plt.axhline(3.5, color="grey", linestyle="--")
plt.show()

# %% [markdown]
# **For the room:** how many bars should miss the line? What changes with `ROLLS = 40`?
#
# <details><summary>Answer</summary>
#
# One in twenty, on average. With four times the rolls the bars are about half as long, and still
# one in twenty misses.
#
# </details>
#
# ## A claim

# %%
runs["rich_wins"] = runs["rich_share"] > 0.5
antsim.summarise(runs, "rich_wins")

# %% [markdown]
# - Choose the measure, the ticks and the number of seeds **before** you look.
# - Say what was compared, in how many runs, and with what interval.
# - Name the controls, and what the result does not show.
# - If you tuned your ant on some seeds, test it on others.
#
# **For the room:** the rich pile always lies below the poor one. What else could explain a win, and
# how would you rule that out?
#
# <details><summary>Answer</summary>
#
# The ants, or the layout, might lean to one side. Turn the layout upside down: the result should
# stay. More seeds cannot find such a fault, since all of them share it.
#
# </details>
