# %% [markdown]
# # Lecture 01: Telling an ant what to do
#
# Calls, variables, functions and a first decision.

# %% [markdown]
# Notes: Minute 0. Assume that nobody has programmed before. Ask those who have to hold back their
# answers for a moment. Before every cell, let the room guess, and only then press Shift+Enter.

# %% [markdown]
# ## By the end, you can read every line

# %%
import antsim


def doodler(ant):
    ant.mark()
    ant.turn(ant.random(-10, 22))
    ant.forward()


# %% [markdown]
# One turn and one step, again and again.

# %% [markdown]
# Notes: Minute 1. Run it, and do not explain it. Ask which words people can guess already. We come
# back to this program at the end.

# %% [markdown]
# ## Three doodlers

# %%
antsim.scenario("first-ant", ant=doodler, ants=3, piles=0, diffusion=0, seed=1).show()

# %% [markdown]
# Notes: Minute 2. Let it play for a few seconds. All three ants follow the same lines, and yet
# their paths differ. Leave the reason open.

# %% [markdown]
# ## Be the ant
#
# ![Positive angles turn an ant to its own left, and negative ones to its own
# right.](../figures/senses/angles.png)
#
# A volunteer obeys only two orders: `forward()` and `turn(degrees)`. Steer them to the door.

# %% [markdown]
# Notes: Minute 3. Tell the volunteer to do what is said, and never what is meant: "turn left" is
# no order, and nor is "keep going". Write each order on the board, one below the other. After
# three minutes, point at the board: that is a program.

# %% [markdown]
# ## Calls

# %%
print("Hello, ant!")
print("An ant has", 6, "legs.")  # Python ignores everything after this sign

# %% [markdown]
# - A **call** is a name and brackets. The brackets mean "do it now".
# - An **argument** in the brackets says what, or how much. Commas separate arguments.
# - Text goes in quotation marks, and numbers do not.
# - Python works from top to bottom, one line at a time.

# %% [markdown]
# Notes: Minute 6. Run it. Then click into the cell, swap in a student's name, and run it again.
# `forward()` on the board has brackets too, although it needs no argument.

# %% [markdown]
# ## Python calculates

# %%
print(2 + 3 * 4)
print((2 + 3) * 4)
print(7 / 2)

# %% [markdown]
# **Ask the room.** Which three numbers will it print?

# %% [markdown]
# **Answer.** 14, 20 and 3.5. As at school, `*` and `/` come before `+` and `-`, and brackets come
# first. Decimals have a point, never a comma.

# %% [markdown]
# Notes: Minute 8. Those who say 20 for the first line have read from left to right. A comma in
# place of a point is a nasty slip, because `3,5` means two arguments.

# %% [markdown]
# ## A variable is a name for a value
#
# ![After ants = 4, the box called ants holds 4. After ants = ants + 1 it holds 5, and the 4 is
# gone.](../figures/lectures_early/variable.png)
#
# Read `=` as "becomes". Python works out the right side, and then gives it the name on the left.

# %% [markdown]
# Notes: Minute 10. As an equation, `ants = ants + 1` is nonsense. As an order it is easy: look up
# 4, add 1, store 5. Say "becomes" aloud for every `=` today.

# %% [markdown]
# ## Values and names

# %%
crumbs = 12
ants = 4
share = crumbs / ants
ants = 6
print(share)

# %% [markdown]
# **Ask the room.** 2 or 3?

# %% [markdown]
# **Answer.** 3.0. The line with `share` ran when `ants` was 4. `=` is an order that is carried out
# once, and not an equation that stays true. And `/` always gives a decimal number.

# %% [markdown]
# Notes: Minute 12. Take a vote. Those who say 2 are thinking of a spreadsheet, which would update
# `share`. Draw three boxes on the board, and fill them line by line.

# %% [markdown]
# ## A function is a recipe with a name
#
# ![The call legs(2, 1) puts 2 into the parameter ants and 1 into spiders. The function returns 20,
# which takes the place of the call.](../figures/lectures_early/call.png)
#
# **Arguments** go in, and fill the **parameters**. `return` hands the result back.

# %% [markdown]
# Notes: Minute 14. `def` writes a recipe down, and a call cooks it. Follow the arrows. The
# indented line belongs to the function. The result takes the place of the call, so `total` becomes
# 20.

# %% [markdown]
# ## Follow it with a finger


# %%
def legs(ants, spiders):
    print("counting")
    return 6 * ants + 8 * spiders


print("start")
total = legs(2, 1)
print(total + legs(0, 1))

# %% [markdown]
# **Ask the room.** Which lines are printed, and in which order?

# %% [markdown]
# **Answer.** `start`, `counting`, `counting`, `28`. The `def` itself prints nothing. Each call
# jumps into the function, and comes back with the value after `return`.

# %% [markdown]
# Notes: Minute 16. Give pairs a minute to write it down. The usual wrong answer starts with
# `counting`, because that line is higher up. Trace it with the pointer, and write the variables on
# the board as they appear.

# %% [markdown]
# ## Print, or return?


# %%
def noisy_double(number):
    print(2 * number)


result = noisy_double(21)
print(result)

# %% [markdown]
# **Ask the room.** Why is the second line of the output `None`?

# %% [markdown]
# **Answer.** `print` shows a value to people, and gives nothing to the program. Without `return`,
# a function gives `None`, which is Python's word for nothing.

# %% [markdown]
# Notes: Minute 19. Run this one first, and then ask. It is the most common slip in the lab. Let
# the room repair it: `return 2 * number`. Now 42 appears only once.

# %% [markdown]
# ## A behaviour is a function that the world calls


# %%
def triangle(ant):
    ant.forward()
    ant.turn(120)


# %% [markdown]
# You never call it yourself. The world calls it once in every **tick**, with an ant as the
# argument. So you hand it over *without* brackets: `ant=triangle`.
#
# **Ask the room.** Would `ant.forward(10)` make the triangle larger?

# %% [markdown]
# **Answer.** No. You decide, but the world has rules: an ant walks at most 1 in a tick. A larger
# shape takes more ticks, and so smaller turns.

# %% [markdown]
# Notes: Minute 21. Nearly everybody says yes. Compare `ant=triangle` with handing somebody the
# recipe, and not the meal.

# %% [markdown]
# ## One call is one tick

# %%
antsim.scenario("first-ant", ant=triangle, piles=0, seed=1).show()  # still at tick 20

# %% [markdown]
# Notes: Minute 23. The ant seems to shiver on its hill. Press **Pause**, raise the **Zoom**, and
# press **Step** three times, counting aloud. It is back where it began.

# %% [markdown]
# ## Errors are messages
#
# Read the last line first: it says **what** is wrong. Then look for **where**.
#
# | Slip | Message |
# |---|---|
# | `ant.foward()` | Did you mean `forward`? |
# | No colon after `def triangle(ant)` | `SyntaxError`: Python cannot read the line. |
# | `ant.turn(angle)` | `NameError`: nothing is called `angle`. |
# | `ant.turn()` | `TypeError`: an argument is missing. |
# | `ant.turn(12)` for `ant.turn(120)` | None at all. Silent mistakes are the hard ones. |

# %% [markdown]
# Notes: Minute 24. Go back two slides, and break `triangle` in two or three of these ways, one at
# a time. Run the cell. The missing colon is reported at once, and the others when you press
# **Start** in the view. Let the room read the message and name the cure.

# %% [markdown]
# ## Luck
#
# `ant.random(-10, 10)` returns a number between -10 and 10, and a new one at every call.


# %%
def calm(ant):
    ant.turn(ant.random(-10, 10))
    ant.forward()


def frantic(ant):
    ant.turn(ant.random(-180, 180))
    ant.forward()


# %% [markdown]
# **Ask the room.** Both walk at full speed. Which gets away from home sooner?

# %% [markdown]
# Notes: Minute 28. One call stands inside another, and the inner one runs first. If that is too
# quick, rewrite `calm` with a variable: `angle = ant.random(-10, 10)`, and then `ant.turn(angle)`.
# Take a vote.

# %% [markdown]
# ## Calm on the left, frantic on the right

# %%
world = antsim.scenario("street", ant=calm, piles=0, seed=1)
world.show(beside=world.restarted(ant=frantic))  # still at tick 150

# %% [markdown]
# Notes: Minute 30. Let it play until most of the calm ants have reached the edge. Press **Reset**
# to show that the same seed gives the same luck again.

# %% [markdown]
# ## What happened?
#
# **Ask the room.** Why do the frantic ants get nowhere? And why do the calm ones collect at the
# edge?

# %% [markdown]
# **Answer.** A frantic ant's steps mostly undo each other: after 100 steps it is typically about
# 10 from its start. A calm ant soon reaches the edge, and nothing in its program tells it to turn
# back.

# %% [markdown]
# Notes: Minute 32. Somebody will say that the frantic ants are slower. They take exactly as many
# steps. Ask what a calm ant would need in order to get away from the edge: it has to notice the
# edge, and to decide.

# %% [markdown]
# ## A first decision
#
# ![A flow chart. If the way is blocked, turn round. If not, turn a little. Both branches meet
# again at the step forward.](../figures/lectures_early/branches.png)
#
# `ant.blocked()` asks: would my next step hit a wall or the edge?

# %% [markdown]
# Notes: Minute 34. Trace both ways through the chart. In any one tick the ant takes exactly one of
# them, and both end with the step.

# %% [markdown]
# ## The same in Python


# %%
def rebounder(ant):
    if ant.blocked():
        ant.turn(ant.random(120, 240))
    else:
        ant.turn(ant.random(-10, 10))
    ant.forward()


# %% [markdown]
# Indentation says which lines depend on the answer.
#
# **Ask the room.** What changes if `ant.forward()` moves four spaces to the right? And four to the
# left?

# %% [markdown]
# **Answer.** To the right, it belongs to `else`, so a blocked ant turns without walking. To the
# left, it is outside the function, where there is no `ant`: a `NameError`.

# %% [markdown]
# Notes: Minute 36. Match each line with its box in the chart, and point out both colons. Many
# believe that spaces are only for looks. If you try the two changes, undo them and run the cell
# again.

# %% [markdown]
# ## Rebounders

# %%
antsim.scenario("street", ant=rebounder, piles=0, seed=1).show()

# %% [markdown]
# Notes: Minute 38. The ants now fill the whole plane. Press **Pause**, click on one that is
# heading for the edge, and **Step** until the other branch turns yellow. This is how to find out
# what a program really does.

# %% [markdown]
# ## Longer feelers
#
# ![An ant with a wall on its left. The feeler at 45 degrees reaches the wall, and the one at -45
# degrees does not.](../figures/senses/feelers.png)
#
# `ant.blocked(45, 6)` asks: is there a wall within 6 steps, 45 degrees to my left?

# %% [markdown]
# Notes: Minute 40. Ask which way this ant should turn, and with which sign: to the right, so
# negative. The lab's last exercise needs this. Leave the rest to the students.

# %% [markdown]
# ## Now you can read it
#
# ```python
# def doodler(ant):                    # a function, with one parameter
#     ant.mark()                       # a call without arguments
#     ant.turn(ant.random(-10, 22))    # a call inside a call
#     ant.forward()
# ```
#
# **Ask the room.** Does a doodler curl mostly to the left, or to the right?

# %% [markdown]
# **Answer.** To the left. Its turns average 6 degrees, and positive is left.

# %% [markdown]
# Notes: Minute 41. Let a student read each line aloud in plain words. Each ant draws its own
# random numbers, which is why the three paths differed.

# %% [markdown]
# ## In the lab
#
# - A **call** does something, and a **variable** names a value.
# - `def` makes a **function**, and `return` hands back its result.
# - `if` and `else` choose between two ways.
#
# You steer an ant through six exercises. Each has a **check**, which you can run as often as you
# like. Failing a check is how the work goes.

# %% [markdown]
# Notes: Minute 43. If you have lab 01 open in another window, run its first check: unanswered, and
# then with a wrong answer. Read **Expected**, **Happened** and **Hint** aloud.
