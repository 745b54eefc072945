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
# # Lecture 11: Agents that know, talk and plan
#
# Give each quarter of the room a tribe: blue, red, white or black. The last one alive wins.

# %%
import antsim
from antsim import Enemy, Maw, Morsel

antsim.scenario("sandkings-friendly", seed=1001).show()

# %% [markdown]
# Under **Change**, drop a **pizza** near a Maw. One mobile cannot lift it.
#
# **Ask the room:** what must happen before seven come for it? Then pause, click the Maw, and use
# **Rewind** to check each step.
#
# <details><summary>Answer</summary>
#
# A mobile sees it and remembers it (**knowledge**). It walks home and tells her (a **message**).
# She finds it worth more than her other plans (**utility**), and sends a formation, which
# assembles, marches, lifts and returns (a **task** in stages).
#
# </details>
#
# ## Knowledge is not truth
#
# An ant acts on what it sees now. A Maw acts on what somebody saw some time ago.

# %%
terrarium = antsim.scenario("sandkings-friendly", seed=1, compiled=False)
terrarium.run(300)
for maw in terrarium.agents(Maw):
    print(maw.name)
    for line in maw.knowledge + maw.messages[-2:]:
        print("   ", line)

# %% [markdown]
# **Ask the room:** she sends five mobiles for a doughnut. What can have gone wrong by the time
# they arrive? And why does she keep a fact that is marked `useless`?
#
# <details><summary>Answer</summary>
#
# Another tribe may have taken it, so every task needs a way to give up. If she dropped the fact,
# the next scout's report would be news again, and she would send a second party.
#
# </details>
#
# ## Choosing by utility
#
# Give every option one number, and let `sorted` or `max` do the rest. `key=` is the function that
# makes the number, and it is the agent's whole character.
#
# **Take a vote** on what each of these Maws does first.

# %%
options = [
    {"task": "fetch a cabbage", "profit": 10, "danger": 0},
    {"task": "fetch a pizza", "profit": 100, "danger": 0},
    {"task": "hunt a snake", "profit": 400, "danger": 24_000},
    {"task": "raid a Maw", "profit": 1200, "danger": 10_000},
]


def greedy(option):
    return option["profit"]


def timid(option):
    return -option["danger"]


def prudent(option):
    return option["profit"] / (1 + option["danger"])


for character in [greedy, timid, prudent]:
    ranked = sorted(options, key=character, reverse=True)
    print(f"{character.__name__}:", ", ".join([option["task"] for option in ranked]))

# %% [markdown]
# **Ask the room:** why `1 +`? And why is there no `()` after `character`?
#
# <details><summary>Answer</summary>
#
# Safe tasks would divide by 0. And `sorted` needs the function itself, which it calls for each
# option, just as a world calls your ant.
#
# </details>
#
# ## Alliances are only messages
#
# A Maw who is too weak for a task asks the others. Each accepts if her share is worth the walk.
# Drop a **scorpion** in the middle, and wait for the green cross hairs. Then read an ally's
# `messages`.

# %%
antsim.scenario("sandkings-deadly", seed=1).show()

# %% [markdown]
# ## How to read a claim
#
# Ciecierski, Mai, Słupczyński and Zyskowski expected hardship to make the Sandkings eat each other.
# They concluded the opposite: hardship makes allies, and plenty makes cannibals. These are their
# means of ten runs each.
#
# | | Friendly | Deadly |
# |---|---|---|
# | Ticks | 7,972 | 3,599 |
# | Alliances | 3.2 | 4.5 |
# | Enemies dropped | 39.9 | 18 |
#
# **Ask the room:** is the *friendly* terrarium the one with more enemies? What else would you want
# to see before you believe the conclusion?
#
# <details><summary>Answer</summary>
#
# No: both get one enemy in 200 ticks, and friendly runs just last longer. We would want the spread
# between runs, a measure of cannibalism, and one change at a time: the deadly terrarium has both
# less food and stronger enemies.
#
# </details>
#
# **Take a vote** on both claims, and keep the count. **In the lab** you test them on 200 runs.
