# %% [markdown]
# # Lecture 05: Memory and states
#
# Some things only a group can do, and only if its members stick to a plan.

# %% [markdown]
# Notes: Minute 0. Last week's objects kept their attributes. Today we give that memory to the ants.
# There are four parts: remembering a number, a state and a place, and then a beetle of our own. If
# time is short, leave out the beetle.

# %% [markdown]
# ## A beetle comes to visit

# %%
import antsim

antsim.scenario("street", ants=60, size=(120, 80), seed=1).show()

# %% [markdown]
# Notes: Minute 1. Wait until a street has formed. Under **Change**, pick the beetle tool. Drop one
# beetle next to a lone ant, and then another into a crowd. Ask what was different. The pink cloud
# is the alarm scent, which calls for help.

# %% [markdown]
# ## How many ants does it take?
#
# - A beetle has 90 health, and heals by 2.5 in a tick.
# - An ant's bite takes 1.
# - The beetle eats an ant, chews for 30 ticks, and then eats the next.
#
# **Ask the room.** How long do two ants need to kill it? Three? Seven?

# %% [markdown]
# **Answer.** Two never do. Three would need 180 ticks, and are eaten long before that. Seven need
# about 20. So an attack works only if nobody gives up halfway.

# %% [markdown]
# Notes: Minute 4. Give them a minute with a neighbour. The usual slip is 90 / 2 = 45, which forgets
# the healing. On the board: 3 - 2.5 = 0.5 and 90 / 0.5 = 180. Then 7 - 2.5 = 4.5 and 90 / 4.5 = 20.

# %% [markdown]
# ## An ant without a plan
#
# This one is meant to patrol: out to 15 from the hill, and then back to the hill.


# %%
def ditherer(ant):
    if ant.distance(ant.home) < 15:
        ant.face_away(ant.home)
    else:
        ant.face(ant.home)
    ant.forward()


# %% [markdown]
# **Ask the room.** What will it really do?

# %% [markdown]
# Notes: Minute 7. Most will say that it walks out and back, because the code reads like the
# sentence above it. Do not correct them. Take a show of hands, run the cell, and go on.

# %% [markdown]
# ## The ditherer, live

# %%
antsim.scenario("first-ant", ant=ditherer, ants=12, seed=1).show()  # still at tick 60

# %% [markdown]
# Notes: Minute 9. The ants stop in a ring, and tremble. Pause, click one, and press **Step** a few
# times. The inspector shows its condition flipping between yes and no. One step towards home is
# enough to send it out again.

# %% [markdown]
# ## The same spot, two right moves
#
# ![Two ants stand 10 from their hill. One should walk out, and the other
# in.](../figures/lectures_late/same_spot.png)
#
# Nothing that the ant can sense tells these two apart. It has to **remember**.

# %% [markdown]
# Notes: Minute 11. This is the idea of the day. Cover the titles and the arrows with your hand, and
# ask which way the ant should go. Someone may say that its heading tells. It does here, but only
# until the ant turns to avoid a rock.

# %% [markdown]
# ## A variable forgets


# %%
def forgetful(ant):
    steps = 0
    steps += 1
    ant.say(steps)
    ant.forward()


# %% [markdown]
# **Ask the room.** What does this ant say in tick 100?

# %% [markdown]
# **Answer.** It says 1. Each call starts afresh, and its variables vanish when it ends.

# %% [markdown]
# Notes: Minute 13. Some will say 100. Ask what the first line does in tick 2. If someone wants to
# move that line out of the function, ask how many counters there would be for twelve ants: only
# one.

# %% [markdown]
# ## An attribute lasts

# %%
from antsim import Ant


class Counter(Ant):
    steps: int = 0

    def step(self):
        self.steps += 1
        self.say(self.steps)
        self.forward()


# %% [markdown]
# The world calls `step` in every tick. `self` is the ant whose turn it is.

# %% [markdown]
# Notes: Minute 15. Recall last week: one class, many objects, and each has its own attributes.
# `Counter` builds on `Ant`, so it can do all that an ant can. Where a function said `ant.`, a
# method says `self.`. Only one line is new, and the next slide explains it.

# %% [markdown]
# ## A short way to make an attribute
#
# `steps: int = 0` gives a name, a **type** and a first value. It does the job of an `__init__` with
# `self.steps = 0`, and you can use either.
#
# | Type | Holds | Example |
# |---|---|---|
# | `int` | a whole number | `steps: int = 0` |
# | `float` | any number | `bend: float = 2.5` |
# | `bool` | `True` or `False` | `scared: bool = False` |
# | `str` | a text | `state: str = "out"` |

# %% [markdown]
# Notes: Minute 17. Ask which of these our patrol needs. It has to remember one of two things, so a
# `bool` would do. We take a text, since it says what it means, and leaves room for a third.

# %% [markdown]
# ## A state machine
#
# ![It starts in out, where it faces away from home. Further than 15, it switches to in, where it
# faces home. When it touches the hill, it switches to out.](../figures/lectures_late/patrol.png)
#
# - A **state** says what the ant is busy with. It is in exactly one at a time.
# - An arrow is a reason to switch. The dot marks the start.

# %% [markdown]
# Notes: Minute 19. Draw this on the board, and leave it there. Walk the patrol yourself, with the
# desk as the hill, and have the room call out your state. Stress that the drawing comes before the
# code.

# %% [markdown]
# ## Each box becomes a branch
#
# ```python
# if self.state == "out":
#     self.face_away(self.home)
# elif self.state == "in":
#     self.face(self.home)
# ```
#
# **Ask the room.** The two arrows are still missing. What does each look like in Python?

# %% [markdown]
# **Answer.** It is an `if` with an assignment, inside the branch of the box where it starts:
#
# ```python
# if self.distance(self.home) > 15:
#     self.state = "in"
# ```

# %% [markdown]
# Notes: Minute 21. Point at the two signs: `==` tests the state, and `=` switches it. Have the room
# dictate the second arrow before you go on.

# %% [markdown]
# ## The whole patrol


# %%
class Patrol(Ant):
    state: str = "out"

    def step(self):
        if self.state == "out":
            self.face_away(self.home)
            if self.distance(self.home) > 15:
                self.state = "in"
        elif self.state == "in":
            self.face(self.home)
            if self.touches(self.home):
                self.state = "out"
        self.forward(0.4)


# %% [markdown]
# Notes: Minute 23. Find each box and each arrow of the drawing in the code. The last line is
# outside both branches, because the ant walks in either state. Run the cell.

# %% [markdown]
# ## The patrol, live

# %%
antsim.scenario("first-ant", ant=Patrol, ants=12, seed=1).show()  # still at tick 50

# %% [markdown]
# Notes: Minute 24. Now the ring grows and shrinks. Click an ant, pause, and press **Step** until it
# turns round. The inspector shows its `state`, and the lines that ran in yellow.

# %% [markdown]
# ## Two questions about states
#
# **Ask the room.** What happens if we write `state = "in"`, without `self.`? And which machine in
# your home switches on at one value, and off at another?

# %% [markdown]
# **Answer.** That makes a variable, which vanishes at the end of the step. The attribute would stay
# `"out"`. Python allows that, but antsim stops and names the line.
#
# A fridge or a heater does. With a single threshold, it would tremble like the ditherer.

# %% [markdown]
# Notes: Minute 26. Many expect it to work as before. If there is time, go back two slides, delete
# that `self.`, run the class and the view again, and read the message together. Put it back
# afterwards. In other programs, nothing will warn them.

# %% [markdown]
# ## The nearest one that passes a test
#
# ![Plain nearest finds the closest ant, which has no crumb. With a test, it finds the closer of the
# two that carry one.](../figures/beetles/picking.png)
#
# `where=` takes a test: a function that gets an agent, and returns `True` or `False`.

# %% [markdown]
# Notes: Minute 29. A hungry ant does not care about its nearest neighbour, but about the nearest
# one that has found food. Ask why we cannot just find the nearest and then test it. On the left,
# that would find no carrier at all.

# %% [markdown]
# ## A test with a name, and one without
#
# ```python
# def has_crumb(other):
#     return other.carrying
#
# friend = self.nearest(Ant, where=has_crumb)
# ```
#
# `lambda` writes the same function on the spot, with no name and no `return`:
#
# ```python
# friend = self.nearest(Ant, where=lambda other: other.carrying)
# ```
#
# **Ask the room.** Why are there no parentheses after `has_crumb`?

# %% [markdown]
# **Answer.** We hand over the function itself. `nearest` calls it for the ants in sight.

# %% [markdown]
# Notes: Minute 31. Read the lambda aloud: "given some other ant, is it carrying?" They have handed
# over functions since the first week, with `ant=ditherer`. The name `other` is our choice.

# %% [markdown]
# ## Remembering a place
#
# ![A friend with a crumb walks on, but the remembered place stays where it
# was.](../figures/lectures_late/tip.png)
#
# - `self.tip = friend.place` keeps the spot where the friend is now.
# - The type `Place | None` reads "a place, or nothing yet".

# %%
from antsim import Food, Place
from antsim.models.ants.behaviours import worker

# %% [markdown]
# Notes: Minute 33. A place is like a pin in a map. It does not follow the friend. You can face it,
# and ask how far away it is, even when it is out of sight. Run the imports, which the next slide
# needs.

# %% [markdown]
# ## An ant that listens to gossip


# %%
class Gossip(Ant):
    tip: Place | None = None

    def step(self):
        friend = self.nearest(Ant, where=lambda other: other.carrying)
        if friend:
            self.tip = friend.place
        if self.tip and not self.carrying and not self.nearest(Food):
            self.face(self.tip)
            self.forward()
        else:
            worker(self)  # the built-in ant takes the turn


# %% [markdown]
# Notes: Minute 34. Read it in two halves. The first remembers where a carrier was last seen. The
# second goes there, unless the ant has something better to do. Ask for a show of hands: will this
# colony deliver more than the built-in one, or less? Most say more.

# %% [markdown]
# ## Gossip, live

# %%
antsim.scenario("street", ant=Gossip, ants=40, size=(90, 60), seed=2).show()

# %% [markdown]
# Notes: Minute 36. Raise the **Speed**. By tick 300, 37 of the 40 ants are hanging about at their
# tips. Click on one, and read its conditions aloud.

# %% [markdown]
# ## What is missing?
#
# In 600 ticks these gossips deliver 40 crumbs. The built-in ants deliver 404.
#
# **Ask the room.** Why do so many end up idle?

# %% [markdown]
# **Answer.** They follow the carriers away from the food, and no line ever sets `tip` back to
# `None`.
#
# - For each thing that an ant remembers, decide when it forgets.
# - For each state, decide how it ends.

# %% [markdown]
# Notes: Minute 38. Ask for a repair. The simplest is to forget the tip on touching it, which gives
# 210 crumbs on this seed. That is still worse than no gossip: a carrier shows where food is going,
# and not where it came from.

# %% [markdown]
# ## A beetle is written just like an ant


# %%
def glutton(beetle):
    ant = beetle.nearest(Ant)
    if ant:
        beetle.face(ant)
        beetle.attack(ant)
    elif beetle.blocked():
        beetle.turn(120)
    beetle.forward()


# %% [markdown]
# **Ask the room.** Three gluttons meet sixty ants. Who wins?

# %% [markdown]
# Notes: Minute 40. It has the same senses and moves, but no home and no scent. It is faster than an
# ant, and sees further. Remind them of the sum at the start.

# %% [markdown]
# ## Gluttons, live

# %%
world = antsim.scenario("street", ants=60, beetles=3, size=(120, 80), seed=1)
world.restarted(beetle=glutton).show()  # still at tick 50

# %% [markdown]
# Notes: Minute 41. It is over quickly, so use **Rewind** and a lower **Speed**. Watch how the alarm
# scent brings the crowd together.

# %% [markdown]
# ## A wiser beetle
#
# By tick 150 all three gluttons are dead, and they have eaten only four ants.
#
# **Ask the room.** Which states would a wiser beetle have?

# %% [markdown]
# **Answer.** Perhaps one for hunting, and one for getting away while it chews.

# %% [markdown]
# Notes: Minute 42. Draw the suggestions as boxes, and ask for the arrows. There are many good
# answers. The lab ends with a contest for the beetle that eats the most.

# %% [markdown]
# ## Summary
#
# - A variable lasts for one call. An **attribute** lasts for the agent's life.
# - A **state machine** has a branch for each state, and an `if` for each switch.
# - `where=` picks whom to look at, and `lambda` writes its test on the spot.
# - Whatever an agent remembers, it must also be able to forget.
#
# **In the lab** your ants flee, fight together and haul a carcass. Then a beetle of your own moves
# into your world.

# %% [markdown]
# Notes: Minute 44. Ask them to bring paper to the lab. Whoever is stuck will first be asked for
# their drawing of the states.
