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
# # Welcome to the anthill
#
# Click in the grey box below. Then hold **Shift** and press **Enter**.

# %%
import antsim

antsim.scenario("first-ant", seed=7).show()

# %% [markdown]
# That is an ant, and you have just run a program. The grey box is a **cell**, and Shift+Enter
# **runs** it. Try **Pause** and **Step** above the picture, and the **Speed** slider below it. You
# cannot break anything.

# %% [markdown]
# In the next five minutes you will steer this ant, teach it to fetch food, and watch a whole colony
# build a street. This lab has three new ideas:
#
# 1. **Running a cell** carries out the code in it.
# 2. A **behaviour** is a few lines that an ant follows, again and again.
# 3. The **live view** shows your ants, and lets you pause and look closer.
#
# Run each cell as you come to it, from top to bottom.
#
# ## 1. Steer the ant
#
# Time passes in small steps called **ticks**. In every tick, the ant follows the indented lines
# under `def`. Here it turns 6 degrees to the left and takes a step. What shape will it walk? Guess,
# then run the cell.


# %%
def walker(ant):
    ant.turn(6)
    ant.forward()


antsim.scenario("first-ant", ant=walker, seed=1).show()

# %% [markdown]
# **Your turn.** Make each change in the cell above, and press Shift+Enter again.
#
# 1. Change `6` to `20`. Is the circle larger or smaller?
# 2. Change it to `-20`.
# 3. Change it to `ant.random(-30, 30)`, so that the ant picks a new number in every tick.
# 4. Make a mistake on purpose: write `foward` for `forward`. Read the message, then repair the
#    line.

# %% [markdown]
# ## 2. Fetch food
#
# An ant can decide. Read this cell aloud: *if* I am carrying something, I head home. *Or else, if*
# I see food, I go for it. *Or else, if* my way is blocked, I turn round. *Or else* I wander. Words
# after a `#` are notes for you, and the ant ignores them.


# %%
def fetcher(ant):
    food = ant.nearest(antsim.Food)
    if ant.carrying:
        ant.face(ant.home)
        ant.drop()  # works once the hill is in reach
    elif food:
        ant.face(food)
        ant.take(food)  # works once the food is in reach
    elif ant.blocked():  # the edge of the world
        ant.turn(150)
    else:
        ant.turn(ant.random(-20, 20))
    ant.forward()


antsim.scenario("first-ant", ant=fetcher, seed=7).show()

# %% [markdown]
# The ant sees only what is close by, so it finds food by luck. Now give the same lines to a whole
# colony, with the food far away.

# %%
antsim.scenario("street", ant=fetcher, seed=1).show()

# %% [markdown]
# Watch an ant that finds food. Do the others learn anything from it?

# %% [markdown]
# ## 3. Build a street
#
# So far, each ant searches alone. Real ants leave a scent on the way home, and others follow it.
# That takes five new lines.


# %%
def forager(ant):
    food = ant.nearest(antsim.Food)
    if ant.carrying:
        ant.mark()  # new: leave a scent
        ant.face(ant.home)
        ant.drop()
    elif food:
        ant.face(food)
        ant.take(food)
    elif ant.blocked():
        ant.turn(150)
    elif ant.smell(30) > ant.smell(-30):  # new: more scent on the left?
        ant.turn(15)
    elif ant.smell(-30) > ant.smell(30):  # new: more scent on the right?
        ant.turn(-15)
    else:
        ant.turn(ant.random(-20, 20))
    ant.forward()


# %% [markdown]
# Nothing moved, because that cell only told Python what a `forager` is. The next one lets 150 of
# them loose.

# %%
antsim.scenario("street", ant=forager, seed=1).show()

# %% [markdown]
# Wait for the first ant to find food, and watch what follows. Then use **Zoom**, in the **Map**
# panel beside the picture, and drag the picture to the street.

# %% [markdown]
# ## What just happened?
#
# Look at your program again: no line says "build a street", and no ant is in charge. The street
# comes from many ants that follow the same small rules. This is called **emergence**, and the whole
# course is about it.
#
# ## Things to try
#
# - Note how much food is **delivered** by tick 1,000. Put a `#` in front of `ant.mark()`, run both
#   cells again, and compare.
# - What happens to a street when its food runs out? Raise the **Speed** to find out.
# - `seed=1` fixes the world's random numbers, so the same seed gives the same story.
#   Try another number.
# - In the **Map** panel, set **Scenario** to `standard`. Your ants now have rivals, and there are
#   beetles.
# - Press **Pause** and click on an ant. The lines that it has just followed are yellow.
#
# If the picture ever freezes, press the stop button ■ at the top of the notebook. If Python says
# that a name `is not defined`, run the cells again from the top.
#
# **Next:** in lab 01, *First steps*, you write your own ants from scratch.
