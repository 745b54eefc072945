# %% [markdown]
# # Lecture 02: Decisions
#
# Comparisons, attributes, `elif` and `None`: all that an ant needs to fetch food.

# %% [markdown]
# Notes: Minute 0. Start with the exercise of lab 01 that most students failed, if you have graded
# it. Then recall `if` and `else`: one question, and two ways. Today there are many questions.

# %% [markdown]
# ## Watch one ant

# %%
import antsim

antsim.scenario("first-ant", ants=3, seed=7).show()  # still at tick 150

# %% [markdown]
# Notes: Minute 2. Everybody picks one ant. In how many different situations does it find itself?
# Lower the **Speed** a little, and let it play until a crumb has been delivered.

# %% [markdown]
# ## Situations
#
# **Ask the room.** Which situations did you see, and what did the ant do in each?

# %% [markdown]
# **Answer.** There are four, and this table is today's program.
#
# | When the ant | It |
# |---|---|
# | carries a crumb | heads home, and drops it there |
# | sees food | heads for it, and takes a crumb |
# | is blocked | turns round |
# | has none of these | wanders |

# %% [markdown]
# Notes: Minute 4. Collect them on the board before you show the table, and leave them there. "It
# is hungry" and "it wants to go home" will come up. Ask how we could tell from the outside: a
# program can only ask about things that it can measure.

# %% [markdown]
# ## Questions have values

# %%
legs = 6
print(legs == 6)  # equal?
print(legs != 6)  # not equal?
print(legs < 6, legs <= 6)  # less? less or equal?

# %% [markdown]
# A **comparison** is worked out like a sum. Its value is `True` or `False`.
#
# **Ask the room.** What is the difference between `legs = 8` and `legs == 8`?

# %% [markdown]
# **Answer.** The first is an order, and changes `legs`. The second is a question, and changes
# nothing.

# %% [markdown]
# Notes: Minute 6. Let the room call out the four values first. Dwell on the last line: 6 is not
# less than 6. Many wrong answers in the lab are wrong only at such a border.

# %% [markdown]
# ## And, or, not
#
# ![Two overlapping circles, for breakfast and for bike. And is only the overlap. Or is both
# circles. Not breakfast is everything outside the first.](../figures/lectures_early/logic.png)
#
# Everybody stands. Sit down if this is false for you: *I had breakfast **and** I came by bike.*

# %% [markdown]
# Notes: Minute 8. Do it again with *or*. Then ask who had both, and was unsure whether to stand.
# In everyday speech "or" often means one of the two. In Python it includes both.

# %% [markdown]
# ## Joining questions

# %%
wings = 0
print(legs == 6 and wings > 0)
print(legs == 6 or wings > 0)
print(legs == 8 or not wings > 0)

# %% [markdown]
# **Ask the room.** `legs` is still 6. What are the three values?

# %% [markdown]
# **Answer.** `False`, `True` and `True`. Work out each comparison first, and then join them. The
# last is `False or not False`.

# %% [markdown]
# Notes: Minute 11. Write `True` or `False` under each comparison on the board. That method always
# works, however long the line is.

# %% [markdown]
# ## A trap

# %%
spider_legs = 8
if legs == 4 or spider_legs:
    print("Not an insect!")

# %% [markdown]
# **Ask the room.** `legs` is 6. Why does this print?

# %% [markdown]
# **Answer.** Python reads `(legs == 4) or spider_legs`, and any number but 0 counts as true. Each
# side of `or` must be a whole question: `legs == 4 or legs == spider_legs`.

# %% [markdown]
# Notes: Minute 13. Read the line aloud as English, where it sounds right, and then run it. There
# is no error message, which makes this slip hard to find. Repair it live.

# %% [markdown]
# ## What an ant knows
#
# An **attribute** is a variable that belongs to something. It takes a dot, and no brackets.
#
# | The ant *has* | The ant *does* |
# |---|---|
# | `ant.x` and `ant.y`: its position | `ant.forward()` |
# | `ant.age`: the ticks that it has lived | `ant.turn(5)` |
# | `ant.carrying`: `True` or `False` | `ant.face(ant.home)` |
# | `ant.home`: its hill | `ant.drop()` |
#
# The hill has attributes too. Read `ant.home.y` as "the ant's home's y".

# %% [markdown]
# Notes: Minute 15. `x` grows to the right, and `y` upwards, as in mathematics. Ask what `ant.y -
# ant.home.y` means: how far the ant is above its hill. Below the hill it is negative. We need that
# in a moment.

# %% [markdown]
# ## More than two cases
#
# ![Three questions in a row. A yes leads to that question's action. A no leads on to the next
# question, and the last no to wandering.](../figures/lectures_early/cases.png)
#
# `elif` means "else, if". Only the **first** true case runs, and Python skips the rest.

# %% [markdown]
# Notes: Minute 17. This is the table on the board, as a chart. Trace an ant that carries a crumb
# and sees food. It is never even asked the second question.

# %% [markdown]
# ## A fence


# %%
def fenced(ant):
    if ant.blocked():
        ant.turn(150)
    elif abs(ant.y - ant.home.y) > 15:  # abs drops a number's sign
        ant.face(ant.home)
    else:
        ant.turn(ant.random(-20, 20))
    ant.forward()


# %% [markdown]
# **Ask the room.** Which shape will the colony fill? And without `abs`?

# %% [markdown]
# Notes: Minute 19. Let pairs sketch it. Most draw a circle or a square round the hill. Do not
# correct them yet.

# %% [markdown]
# ## The fenced colony

# %%
antsim.scenario("street", ant=fenced, piles=0, seed=1).show()

# %% [markdown]
# Notes: Minute 21. Once the shape is clear, press Page Up, delete the word `abs`, and run that
# cell. Come back and press **Start**: the ants leak out at the bottom.

# %% [markdown]
# ## Why a band?
#
# The question mentions only `y`, so nothing stops an ant from going left or right.
#
# | The ant is | `ant.y - ant.home.y` | Above 15? | With `abs`? |
# |---|---|---|---|
# | 20 above the hill | 20 | `True` | `True` |
# | 5 below it | -5 | `False` | `False` |
# | 20 below it | -20 | `False` | `True` |
#
# Without `abs`, the difference is negative below the hill, so only the upper fence is left.

# %% [markdown]
# Notes: Minute 23. Recommend the method: when a condition puzzles you, try three numbers by hand.
# Ask what would make it a circle. The answer is `ant.distance(ant.home) > 15`.

# %% [markdown]
# ## Keeping a beat
#
# ![The age only grows, but its remainder after dividing by 20 climbs from 0 to 19 and starts
# again. It is below 10 for half of the time.](../figures/lectures_early/beat.png)
#
# `%` is the **remainder**, as on a clock: 5 hours after 10 it is `15 % 12`, or 3.

# %% [markdown]
# Notes: Minute 25. Ask for `7 % 20`, `20 % 20` and `45 % 20`: they are 7, 0 and 5. The sign has
# nothing to do with per cent. It lets an ant without a memory do something regularly.

# %% [markdown]
# ## A slalom


# %%
def slalom(ant):
    ant.mark()
    if ant.blocked():
        ant.turn(150)
    elif ant.age % 20 < 10:
        ant.turn(15)
    else:
        ant.turn(-15)
    ant.forward(min(1, ant.age / 30))  # min picks the smaller number


# %% [markdown]
# **Ask the room.** How long is one whole wiggle? And what does the `min` do?

# %% [markdown]
# **Answer.** 20 ticks: ten to the left and ten to the right. The step grows with age, and `min`
# caps it at 1, which it reaches at the age of 30.

# %% [markdown]
# Notes: Minute 27. For the `min`, try the ages 0, 15 and 60. It feels backwards that "at most"
# needs `min`, so say it twice. `max` picks the larger number, and means "at least".

# %% [markdown]
# ## The slalom, live

# %%
world = antsim.scenario("first-ant", ant=slalom, piles=0, diffusion=0, seed=1)
world.show()  # still at tick 70

# %% [markdown]
# Notes: Minute 29. Point out the slow start. Pause, click on the ant, and **Step** until the
# yellow line changes from one branch to the other.

# %% [markdown]
# ## Nothing is a value too
#
# ![Two ants, each in a circle of radius 8. The first gets the nearer of two piles. The second has
# no pile in its circle, and gets None.](../figures/senses/sight.png)
#
# `ant.nearest(Food)` returns a pile, or `None`. In an `if`, a pile counts as true and `None` as
# false. So `if food:` means "if I see food".

# %% [markdown]
# Notes: Minute 31. We met `None` last week, from a function without `return`. Here it is an honest
# answer: there is no nearest pile. Ants see all round, but only 8 steps far.

# %% [markdown]
# ## This ant has two faults

# %%
from antsim import Food


def muddled(ant):
    food = ant.nearest(Food)
    if food:
        ant.face(food)
        ant.take(food)  # works once the food is in reach
    elif ant.carrying:
        ant.face(ant.home)
    elif ant.blocked():
        ant.turn(150)
    else:
        ant.turn(ant.random(-20, 20))
    ant.forward()


# %% [markdown]
# **Ask the room.** It will never deliver a crumb. Why not?

# %% [markdown]
# Notes: Minute 33. Read it aloud, and run it. Those who spot a fault keep it to themselves for
# now: we want evidence first.

# %% [markdown]
# ## Gather evidence

# %%
antsim.scenario("first-ant", ant=muddled, ants=8, seed=1).show()

# %% [markdown]
# Notes: Minute 35. The ants stick to the piles. Pause, and click on one: it is carrying, and yet
# the first case is yellow. Press Page Up, swap the first two cases, and run the cell. After
# **Start**, the ants stick to the hill. Add `ant.drop()` below `ant.face(ant.home)`, and crumbs
# arrive.

# %% [markdown]
# ## The diagnosis
#
# 1. An ant with a crumb still sees the pile, so it never gets to the second case. **The order of
#    the cases is the ant's list of priorities.**
# 2. It never calls `ant.drop()`. The first fault hid this one.
#
# **Ask the room.** What happens if `ant.face(food)` moves above the `if`?

# %% [markdown]
# **Answer.** An error, as soon as an ant sees no food: it cannot face `None`. Whatever may be
# `None` has to be tested before it is used.

# %% [markdown]
# Notes: Minute 39. Try the last change live if there is time, and read the message together.
# Students will meet it often.

# %% [markdown]
# ## What does the ant remember?
#
# **Ask the room.** The repaired ant has just delivered a crumb. What does it know about the pile?

# %% [markdown]
# **Answer.** It has no note of it. `food` is worked out afresh in every tick, and the pile is out
# of sight.
#
# Can an ant without a memory find its way back all the same? That is the lab's last exercise.

# %% [markdown]
# Notes: Minute 41. Many think that `food` still holds the pile. A function's variables are gone
# when it ends. Leave the last question open, even if somebody has the idea.

# %% [markdown]
# ## In the lab
#
# - **Comparisons** give `True` or `False`, and `and`, `or` and `not` join them.
# - **Attributes** say what an ant knows.
# - With **`elif`**, the first true case wins. Test for **`None`** before you use a thing.
#
# Three habits will help:
#
# 1. Write the table of cases first, most urgent on top, and then the code.
# 2. Try the borders: is 30 below 30?
# 3. When an ant surprises you, pause and click on it.

# %% [markdown]
# Notes: Minute 43. From this lab on, students have an ant of their own, which they improve from
# week to week. Remind them to save the notebook, so that the next lab finds it.
