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
# # Lecture 00: Who is in charge?
#
# Two colonies, some beetles, and no script. Just watch for a minute.

# %%
import antsim

antsim.scenario("standard", seed=1).show()

# %% [markdown]
# **Ask the room.** Which ant decides where the streets go?
#
# <details><summary>Answer</summary>
#
# None. There is no queen in this program, no map and no plan. Each ant sees 8 steps far, on sand
# that is 270 steps wide, and all of them follow the same short list of rules.
#
# </details>

# %% [markdown]
# ## One ant, close up
#
# Press **Pause** above and click on an ant. The panel shows what it senses, and the lines that it
# has just run. Press **Step** a few times.
#
# - An **agent** is a thing that senses its surroundings, decides, and acts.
# - A **world** holds the agents and enforces the rules: nobody walks through a rock.
# - Time passes in **ticks**. In each tick, every agent gets one turn.
# - An **agent-based simulation** describes only the individuals, and lets the whole happen.
#
# ## A program is a list of orders
#
# Here is the smallest ant that does anything. Take a number from the room, put it in place of the
# `6`, and run the cell again while it plays.


# %%
def dancer(ant):
    ant.mark()
    ant.turn(6)
    ant.forward()


antsim.scenario("first-ant", ant=dancer, piles=0, seed=1).show()

# %% [markdown]
# **Ask the room.** The program has no word for a circle. Where does the circle come from?
#
# <details><summary>Answer</summary>
#
# From repeating. A small turn and a small step, 60 times over, add up to a ring. The world does the
# repeating: it calls `dancer` once in every tick.
#
# </details>

# %% [markdown]
# Now misspell `forward`, and read the message aloud together. Errors are the normal state of a
# program that is being written, and nothing breaks.
#
# ## The same orders, many times
#
# Guess the picture first. Then twelve ants get the very same three lines.

# %%
antsim.scenario("first-ant", ant=dancer, ants=12, piles=0, diffusion=0, seed=1).show()

# %% [markdown]
# ## More is different
#
# Those ants ignore each other, so twelve of them are just one ant twelve times. It gets interesting
# when agents *react* to each other. These birds see only their neighbours.

# %%
antsim.scenario("boids", seed=1).show()

# %% [markdown]
# **Ask the room.** Which bird leads? And which rules would you give a bird, to get this?
#
# <details><summary>Answer</summary>
#
# None leads. Three rules do most of it: do not bump into your neighbours, fly the way that they
# fly, and stay near them. You write those rules in lab 08.
#
# </details>

# %% [markdown]
# A pattern of the whole that is in none of the single rules is called **emergent**.
#
# **Try it without a computer.** Everyone claps at their own pace, and then tries to clap together
# with their two neighbours. Nobody conducts. How long does the room take to find one beat?

# %% [markdown]
# **Ask the room.** Where else does order, or trouble, appear without anyone planning it?
#
# <details><summary>Answer</summary>
#
# A traffic jam with no accident at its front. A path worn across a lawn. A rumour, an epidemic, a
# price.
#
# </details>

# %% [markdown]
# ## Why simulate?
#
# In a simulation you can change one thing and keep all the rest, luck included. Here the scent on
# the right fades 30 times as fast. Take a vote first: which colony delivers more?

# %%
world = antsim.scenario("street", seed=1)
world.show(beside=world.restarted(evaporation=0.3))

# %% [markdown]
# **Ask the room.** Does this prove anything about real ants?
#
# <details><summary>Answer</summary>
#
# No. It shows what *these rules* lead to, and so far in just one run. A model can show that simple
# rules are enough to make a street. Whether real ants use them is a question for real ants.
#
# </details>

# %% [markdown]
# ## The course
#
# | Labs | You build | You learn |
# |---|---|---|
# | 01 to 03 | An ant that walks, fetches food and builds streets | Functions and decisions |
# | 04 to 06 | Fast senses, beetles, an ecosystem | Lists, loops and classes |
# | 07 | An experiment | How to measure a claim |
# | 08 to 11 | Flocks, a hunt, evolution, warring colonies | New worlds, with the same tools |
# | 12 | A tournament colony, or a world of your own | Design |
#
# You need no programming to start. **Now:** run `antsim lab`, and do lab 00. It takes five minutes.
