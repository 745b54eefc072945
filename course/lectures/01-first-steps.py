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
# # Lecture 01: Telling an ant what to do
#
# One turn and one step, again and again. By the end you can read every line of this.

# %%
import antsim


def doodler(ant):
    ant.mark()
    ant.turn(ant.random(-10, 22))
    ant.forward()


antsim.scenario("first-ant", ant=doodler, ants=3, piles=0, diffusion=0, seed=1).show()

# %% [markdown]
# ## Be the ant
#
# A volunteer obeys only two orders: `forward()`, and `turn(degrees)`, where positive is left. The
# room steers them to the door. The volunteer does what is *said*, and never what is meant.
#
# - A **call** is a name and brackets. The brackets mean "do it now".
# - An **argument** in the brackets says how much.
# - Python works from top to bottom, one line at a time.
#
# ## Values and names

# %%
crumbs = 12
ants = 4
share = crumbs / ants
ants = 6
print(share)

# %% [markdown]
# **Ask the room.** Before running it: 2 or 3?
#
# <details><summary>Answer</summary>
#
# 3.0. The line with `share` ran when `ants` was 4. `=` is an order that is carried out once, and
# not an equation that stays true. And `/` always gives a decimal number.
#
# </details>

# %% [markdown]
# ## Functions
#
# `def` writes down a recipe, and a call cooks it. Follow this cell with a finger, and write the
# variables on the board as they appear.


# %%
def legs(ants, spiders):
    print("counting")
    return 6 * ants + 8 * spiders


print("start")
total = legs(2, 1)
print(total + legs(0, 1))

# %% [markdown]
# **Ask the room.** Which lines are printed, and in which order?
#
# <details><summary>Answer</summary>
#
# `start`, `counting`, `counting`, `28`. The `def` itself prints nothing. Each call jumps into the
# function, gives the **parameters** their values, and comes back with what stands after `return`.
#
# </details>


# %%
def noisy_double(number):
    print(2 * number)


result = noisy_double(21)
print(result)

# %% [markdown]
# **Ask the room.** Why is the second line `None`?
#
# <details><summary>Answer</summary>
#
# `print` shows a value to people, and gives nothing to the program. Without `return`, a function
# gives `None`. This is the most common slip in the lab.
#
# </details>

# %% [markdown]
# ## A behaviour is a function that the world calls
#
# You never call it yourself, so it is handed over *without* brackets: `ant=triangle`. One call is
# one tick. Slow the **Speed** right down, and zoom in.


# %%
def triangle(ant):
    ant.forward()
    ant.turn(120)


antsim.scenario("first-ant", ant=triangle, piles=0, seed=1).show()

# %% [markdown]
# **Ask the room.** Would `ant.forward(10)` make the triangle larger?
#
# <details><summary>Answer</summary>
#
# No. You decide, but the world has rules: an ant walks at most 1 in a tick. A larger shape takes
# more ticks, and so smaller turns.
#
# </details>

# %% [markdown]
# ## Errors are messages
#
# Break `triangle` live, in one way at a time. Let the room find the last line of the message, and
# then the line that it points to.
#
# | Slip | Message |
# |---|---|
# | `ant.foward()` | did you mean `forward`? |
# | No colon after `def triangle(ant)` | `SyntaxError` |
# | `ant.turn(angle)` | `NameError` |
# | `ant.turn()` | `TypeError`: an argument is missing |
# | `ant.forward` | None at all, and the ant only spins. Silent mistakes are the hard ones. |
#
# ## Luck
#
# Each ant draws its own random numbers. Both colonies walk at full speed. Vote: which gets away
# from home sooner?


# %%
def calm(ant):
    ant.turn(ant.random(-10, 10))
    ant.forward()


def frantic(ant):
    ant.turn(ant.random(-180, 180))
    ant.forward()


world = antsim.scenario("street", ant=calm, piles=0, seed=1)
world.show(beside=world.restarted(ant=frantic))

# %% [markdown]
# **Ask the room.** Why do the frantic ants get nowhere? And why do the calm ones collect at the
# edge?
#
# <details><summary>Answer</summary>
#
# A frantic ant's steps mostly undo each other: after 100 steps it is typically about 10 from its
# start. A calm ant soon reaches the edge, and nothing in its program tells it to turn back.
#
# </details>

# %% [markdown]
# ## A first decision
#
# `if` asks a question. Indentation says which lines depend on the answer. Pause, click on an ant,
# and **Step** until the other branch turns yellow.


# %%
def rebounder(ant):
    if ant.blocked():
        ant.turn(ant.random(120, 240))
    else:
        ant.turn(ant.random(-10, 10))
    ant.forward()


antsim.scenario("street", ant=rebounder, piles=0, seed=1).show()

# %% [markdown]
# **Ask the room.** What changes if `ant.forward()` moves four spaces to the right? And four to the
# left?
#
# <details><summary>Answer</summary>
#
# To the right, it belongs to `else`, so a blocked ant turns without walking. To the left, it is
# outside the function, where there is no `ant`: a `NameError`.
#
# </details>

# %% [markdown]
# ## In the lab
#
# You steer an ant through six exercises. Show one check cell now: run it unanswered, then wrong,
# and read **Expected**, **Happened** and **Hint** aloud. Checking is free, and failing a check is
# how the work goes.
