# %% [markdown]
# # Lecture 09: Statecharts, and two ways to model a forest
#
# How to draw a plan before you write it, and what equations know about wolves.

# %% [markdown]
# Notes: Minute 0. This lecture needs labs 01 to 07. The first half takes the state machines of lab
# 05 further. The second compares agents with equations, and needs no calculus. Find a volunteer for
# the game now.

# %% [markdown]
# ## A volunteer, please

# %%
import antsim

antsim.scenario("hunting", by_hand=True, seed=3).show()  # still at tick 10

# %% [markdown]
# Notes: Minute 1. A click on the picture starts the game. The arrows walk, and Space shoots. Only
# red wolves can be shot, and a game lasts a minute at most. Everyone else notes what the player is
# doing at each moment, in one word. Afterwards, Esc gives the keys back.

# %% [markdown]
# ## What was the player doing?
#
# **Ask the room.** Which words did you note? What made the player go from one to another?

# %% [markdown]
# **Answer.** Perhaps *wait*, *chase*, *shoot* and *flee*. Draw a box round each word, and an arrow
# for each reason to change. That drawing is a **statechart**.

# %% [markdown]
# Notes: Minute 4. Draw it on the board as they call out. Sort their words as you go: "chase" lasts
# a while, so it is a box. "A wolf turns red" happens in an instant, so it goes on an arrow.

# %% [markdown]
# ## The parts of a statechart
#
# | Part | Drawn as | In Python |
# |---|---|---|
# | **State** | A box | A text in an attribute |
# | **Transition** | An arrow | An assignment to that attribute |
# | **Guard** | The words on the arrow | An `if` |
# | **Entry action** | `entry:` in the box | A line beside that assignment |
#
# If no guard holds, the state stays as it is.

# %% [markdown]
# Notes: Minute 7. They know the first three from lab 05, without the names. The entry action is
# new: it happens once, on the way in, and not in every tick. Find each part in the drawing on the
# board.

# %% [markdown]
# ## A state is a memory
#
# ![A heater starts off. It goes on below 18 degrees, and off again above 22
# degrees.](../figures/hunting/heater.png)
#
# **Ask the room.** It is 20 degrees. Is the heater on?

# %% [markdown]
# **Answer.** That depends on what came before. The gap between 18 and 22 is called **hysteresis**,
# and it keeps the heater from flickering.

# %% [markdown]
# Notes: Minute 9. Take a show of hands for on, for off, and for "cannot tell". Then trace 20, 17,
# 20, 23, 20 with your finger: off, on, on, off, off. The same trick will count the swings of a
# noisy curve in the lab.

# %% [markdown]
# ## A nervous hare
#
# ![It starts in feed. A wolf within 2 cells leads to bolt, where it faces away, sets its timer to
# 0, and runs. After 3 ticks it feeds again.](../figures/lectures_late/nervous_hare.png)
#
# A guard can be a time. For that, the hare needs a **timer** as well as a state.

# %% [markdown]
# Notes: Minute 11. Read the chart aloud. Ask why "face away" is an entry action, while "run" is
# not. The hare turns once, and then runs blindly. We now write one function for each box.

# %% [markdown]
# ## The first box, with its arrow

# %%
from antsim.models.hunting.behaviours import grazer


def feed(hare):
    wolf = hare.nearest(antsim.Wolf, within=2)
    if wolf:  # the guard
        hare.state = "bolt"  # the transition
        hare.face_away(wolf)  # the entry actions
        hare.timer = 0
        hare.say("!")
    else:
        grazer(hare)  # what a built-in hare does


# %% [markdown]
# Notes: Minute 13. Go through the comments, and have the room find each part in the chart. The
# entry actions of "bolt" are written here, where the arrow is followed. That is how they come to
# run only once.

# %% [markdown]
# ## The second box


# %%
def bolt(hare):
    hare.forward()
    hare.timer += 1
    if hare.timer == 3:
        hare.state = "feed"


# %% [markdown]
# **Ask the room.** What goes wrong if `feed` forgets to set the timer back to 0?

# %% [markdown]
# **Answer.** The first flight is fine. In the second, the timer goes on from 3 and never equals 3
# again, so the hare runs until it starves. Test every state *twice*.

# %% [markdown]
# Notes: Minute 15. Many say that it never stops, even the first time. But the timer starts at 0.
# Someone may suggest `>=`: then every later flight lasts one tick, which hides the bug without
# curing it.

# %% [markdown]
# ## The class only chooses


# %%
class NervousHare(antsim.Hare):
    state: str = "feed"
    timer: int = 0

    def step(self):
        if self.state == "feed":
            feed(self)
        elif self.state == "bolt":
            bolt(self)


# %% [markdown]
# The first value of `state` is the dot in the chart.

# %% [markdown]
# Notes: Minute 17. Ask why this is an `elif`. With a second `if`, a hare could switch and then act
# in its new state within the same tick. One arrow for each tick is easier to follow.

# %% [markdown]
# ## Nervous hares, live

# %%
antsim.scenario("hunting", hare=NervousHare, seed=1).show()  # still at tick 20

# %% [markdown]
# Notes: Minute 18. Press **Start**, and leave the hunter to the autopilot. Pause when a hare says
# "!". Open **Inspect**, click that hare, and press **Step** to watch its `state` and `timer`.

# %% [markdown]
# ## A hare with a fuller life
#
# We add the states *drink*, *court* and *sleep*. A wolf interrupts any of them. Afterwards, the
# hare should go on where it left off.
#
# **Ask the room.** How many arrows lead to *bolt* and back?

# %% [markdown]
# **Answer.** Eight, and the hare must remember which of them to take back. Each further state would
# add two more.

# %% [markdown]
# Notes: Minute 20. Draw it on the board, and let it become a tangle. Then ask what the four arrows
# to "bolt" have in common. They all have the same guard.

# %% [markdown]
# ## States inside states
#
# ![The states feed, drink, court and sleep lie in one box. One arrow leads from that box to bolt,
# and one leads back to H.](../figures/lectures_late/peaceful_hare.png)
#
# - An arrow from the outer box applies to every state inside it.
# - An arrow to **H**, for **history**, returns to the state that was left.

# %% [markdown]
# Notes: Minute 22. Now there are two arrows, however many states we add. This is what a statechart
# adds to a state machine. They know it from their phones: a call interrupts a song, which then goes
# on where it stopped.

# %% [markdown]
# ## History in Python
#
# ```python
# def step(self):
#     if self.timer > 0:  # the outer state comes first
#         ...  # bolt, and leave self.state alone
#     elif self.state == "feed":
#         ...
#     elif self.state == "drink":
#         ...
# ```
#
# **Ask the room.** Where is the history kept?

# %% [markdown]
# **Answer.** In `self.state`. Nobody overwrites it, so it is still there afterwards.

# %% [markdown]
# Notes: Minute 24. This is only an outline, in which the timer counts down the flight. Most look
# for a second attribute, such as `previous`. That works too, but is easy to get wrong when a second
# wolf interrupts the flight.

# %% [markdown]
# ## A forest without a hunter
#
# Thousands of hares eat grass, and hundreds of wolves eat hares. Nobody shoots.
#
# **Take a vote.** What will their numbers do?
#
# 1. They settle at some level.
# 2. They swing up and down.
# 3. The wolves eat the last hare, and starve.

# %% [markdown]
# Notes: Minute 26. This starts the second half. Count the hands, and write the counts down. Ask one
# voter for each answer to give a reason.

# %% [markdown]
# ## The large forest, live

# %%
antsim.scenario("large-forest", seed=2).show()

# %% [markdown]
# Notes: Minute 27. Open **Plots**. The hares rise to about 8,000 near tick 50, crash to about 600
# near tick 125, and recover. Ask which curve peaks first. Then zoom in, and look at how patchy the
# forest is.

# %% [markdown]
# ## Why it swings
#
# ![Many hares let the wolves multiply. Many wolves eat the hares. With few hares the wolves starve,
# and with few wolves the hares multiply.](../figures/lectures_late/cycle.png)
#
# Each number reacts to the other, but late. So both overshoot, again and again.

# %% [markdown]
# Notes: Minute 30. Go round once. Compare it with a shower whose water takes a while to arrive: too
# cold, too hot, too cold. Notice that this story mentions no single animal, only two numbers.

# %% [markdown]
# ## The same story in two equations
#
# **Ask the room.** Both kinds are born, and both die. On what does each of the four depend?

# %% [markdown]
# **Answer.** These four terms make the **Lotka-Volterra equations**.
#
# | | More | Fewer |
# |---|---|---|
# | Hares | born: `BIRTH * hares` | eaten: `PREDATION * hares * wolves` |
# | Wolves | born: `GAIN * hares * wolves` | dead: `DEATH * wolves` |

# %% [markdown]
# Notes: Minute 32. Build the table on the board first, one term at a time, starting with the hares'
# births. The names in capitals are fixed rates. Ask why two terms are products. Twice the hares, or
# twice the wolves, make twice the meetings. With a sum, wolves would eat hares that do not exist.

# %% [markdown]
# ## Following an equation
#
# Take the births alone, at 5% in a tick. That is 5 more for 100 hares.
#
# **Ask the room.** So will there be 600 after 100 ticks?

# %% [markdown]
# **Answer.** Far more, since the young breed too. One large step forgets that.
#
# ![Over 40 ticks, one step gives 300 hares, four steps about 500, and forty steps about
# 700.](../figures/lectures_late/small_steps.png)

# %% [markdown]
# Notes: Minute 35. The figure shows only the first 40 ticks. In each step we pretend that the
# growth stays as it was at the start of that step, so each piece is a straight line. Shorter pieces
# follow the curve better.

# %% [markdown]
# ## Smaller and smaller steps

# %%
for steps in [1, 10, 100, 1000, 10000]:
    dt = 100 / steps  # the ticks in one step
    hares = 100
    for _ in range(steps):
        hares += dt * 0.05 * hares
    print("steps:", steps, "hares:", round(hares))

# %% [markdown]
# Make the steps smaller until the answer stops changing.

# %% [markdown]
# Notes: Minute 37. Collect guesses for the last line before you run it. The answers are 600, 5,767,
# 13,150, 14,658 and 14,823. They close in on 14,841. A wrong step size gives no error message, only
# a wrong number.

# %% [markdown]
# ## Agents against equations

# %%
forest = antsim.scenario("large-forest", seed=1)
forest.run(1000)
rates = forest.plot_fit()

# %% [markdown]
# Notes: Minute 39. This fits the four rates to a run of the forest, and draws both. On the right is
# a phase plot: wolves against hares, with time running along the line. Ask which way the loop
# turns, and what the equations leave out.

# %% [markdown]
# ## What each model knows
#
# The loop turns anticlockwise: the wolves peak after the hares, by 44 ticks on average.
#
# | | Equations | Agents |
# |---|---|---|
# | Grass, places and luck | are left out | are included |
# | The swings | repeat for ever | differ each time |
# | The start | fixes every swing | is soon forgotten |
# | You study them with | a pencil | many runs |

# %% [markdown]
# Notes: Minute 41. The 44 ticks are the mean of 30 seeds. Ask which model is better, and do not
# accept either answer without a question to go with it. The equations explain why there are swings.
# Only the agents can say whether a nervous hare lives longer.

# %% [markdown]
# ## Summary
#
# - Draw a **statechart** first. Boxes become branches, and guards become `if`s.
# - A **timer** is reset on entry. An outer state is tested first, and keeps its **history**.
# - Two **equations** tell the forest's story, if you follow them in small steps.
# - Predators and prey make **cycles**, because each reacts late to the other.
#
# **In the lab** you build an autopilot from statecharts, and follow the equations yourself.

# %% [markdown]
# Notes: Minute 44. Ask them to photograph the chart on the board. It is a good start for the
# autopilot, which has to beat the built-in one.
