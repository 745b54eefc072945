# %% [markdown]
# # Lecture 03: Feedback
#
# How scent makes streets, how helpers keep code readable, and how to measure a colony.

# %% [markdown]
# Notes: Minute 0. Recall last week's fetcher: every ant searched alone, and forgot the pile at
# once. Today the colony gets a memory, although no ant does.

# %% [markdown]
# ## Two ways to the food

# %%
import antsim

antsim.scenario("double-bridge", seed=1).show()  # still at tick 1000

# %% [markdown]
# Notes: Minute 1. Before you run it, sketch a short way and a long way on the board. No ant can
# see which is shorter: which will they take? Vote, run the cell, and raise the **Speed**.
# Biologists did this experiment with real ants, and most colonies settled on the short way.

# %% [markdown]
# ## Nobody compares
#
# **Ask the room.** No ant compares the two ways. How can the colony come to prefer the short one?

# %% [markdown]
# **Answer.** Ants on the short way get through sooner, so it gets its scent sooner. More scent
# draws more ants, and they lay more scent.

# %% [markdown]
# Notes: Minute 4. The usual guess is that ants try both and remember, or tell each other. They do
# neither. Let two students walk a short and a long way round the desks at the same pace, and ask
# whose footprints are at the far end first. Lab 07 measures how often this works.

# %% [markdown]
# ## The sand is the memory
#
# ![One ant finds food by luck. It leaves scent on its way home. Others follow the scent and add to
# it, which makes a street.](../figures/lectures_early/street.png)
#
# `ant.mark()` adds scent where the ant is. Ants never talk: each changes the surroundings, and
# others react to the change. This is called **stigmergy**.

# %% [markdown]
# Notes: Minute 6. Only ants with a crumb mark, so scent means "food was found this way". A path
# across a lawn is stigmergy too, and so is a well-thumbed page in a library book.

# %% [markdown]
# ## Smelling
#
# ![An ant with a street on its left smells 4.9 at 30 degrees, 1.7 straight ahead, and 0.2 at -30
# degrees.](../figures/senses/smelling.png)
#
# **Ask the room.** `ant.smell(30)` reads the scent 3 steps away. Which way should this ant turn?

# %% [markdown]
# **Answer.** Left, because `ant.smell(30) > ant.smell(-30)`. One number alone gives no direction.

# %% [markdown]
# Notes: Minute 8. Ask what it should do if both sides smell the same, as on bare sand. It wanders.
# That makes three cases, which become code in a moment.

# %% [markdown]
# ## Scent fades
#
# ![Scent over 100 ticks. With an evaporation of 0.01, over a third is left at the end. With 0.1,
# nearly all is gone after 40 ticks.](../figures/lectures_early/fading.png)
#
# In every tick a little scent spreads to the sand beside it, and a share **evaporates**.
#
# **Ask the room.** A tenth goes in each tick. Is it all gone after ten ticks?

# %% [markdown]
# **Answer.** No, about a third is left. Each tick takes a tenth of *what is still there*.

# %% [markdown]
# Notes: Minute 10. Most say yes. Count down on the board: 100, 90, 81, and about 73. Finding the
# formula is the lab's first exercise, so do not write it down.

# %% [markdown]
# ## Start with a wish list

# %%
from antsim import Food


def worker(ant, scent=1):
    food = ant.nearest(Food)
    if ant.carrying:
        ant.mark(scent)
        ant.face(ant.home)
        ant.drop()
    elif food:
        ant.face(food)
        ant.take(food)
    else:
        search(ant)  # we wish that this existed
    ant.forward()


# %% [markdown]
# A **helper** such as `search` does one job, and its name says which.

# %% [markdown]
# Notes: Minute 12. This is last week's fetcher with two changes: it marks, and it leaves the hard
# part for later. Ask whether running the cell gives an error. It does not, since Python looks for
# `search` only when that line runs. `scent=1` is explained in two slides.

# %% [markdown]
# ## Then grant the wish

# %%
STEER = 15  # a constant: a number with a name


def search(ant):
    if ant.blocked():
        ant.turn(150)
    elif ant.smell(30) > ant.smell(-30):
        ant.turn(STEER)
    elif ant.smell(-30) > ant.smell(30):
        ant.turn(-STEER)
    else:
        wander(ant)


# %% [markdown]
# **Ask the room.** Why does `search` need `ant` as a parameter?

# %% [markdown]
# **Answer.** A function sees its own variables and the notebook's, but not those of its caller.
# `ant` belongs to `worker`, which has to pass it on.

# %% [markdown]
# Notes: Minute 15. Find the three cases of the smelling ant. `STEER` is used twice, and now there
# is one place to change it. It stands outside all functions, so all of them see it. The capitals
# are only a custom.

# %% [markdown]
# ## Defaults and keyword arguments


# %%
def wander(ant, wobble=20):
    ant.turn(ant.random(-wobble, wobble))


# %% [markdown]
# `wobble=20` is a **default**. A **keyword argument** replaces it by name.
#
# **Ask the room.** How far can the ant turn in `wander(ant)`, and in `wander(ant, wobble=5)`? And
# what about `wander(wobble=5)`?

# %% [markdown]
# **Answer.** Up to 20 degrees, and up to 5. The third is a `TypeError`, because `ant` has no
# default.

# %% [markdown]
# Notes: Minute 18. Students have used keyword arguments since their first cell: `seed=1` is one.
# `scenario` has many parameters, and we name only those that we want to change.

# %% [markdown]
# ## Change one thing


# %%
def silent(ant):
    worker(ant, scent=0)


def marking(ant):
    worker(ant, scent=1)


# %% [markdown]
# Both colonies get the same seed, the same piles and the same code. Only the scent differs.
#
# **Ask the room.** How many times as much will the marking colony deliver?

# %% [markdown]
# Notes: Minute 20. A whole behaviour can be a helper too. Write three guesses on the board. Ask
# why the seed has to be the same: otherwise one colony might just have nearer piles.

# %% [markdown]
# ## Silent on the left, marking on the right

# %%
world = antsim.scenario("street", ant=silent, seed=1)
world.show(beside=world.restarted(ant=marking))  # still at tick 600

# %% [markdown]
# Notes: Minute 22. At first the two sides are exactly the same. They part only after the first
# find. Pause at about tick 600, when they have delivered 126 and 370 crumbs.

# %% [markdown]
# ## Is more scent better?
#
# **Ask the room.** Would `scent=10` make better streets?

# %% [markdown]
# **Answer.** Only a little. These ants ask which side smells *stronger*, and ten times both sides
# gives the same answer. Faint scent just takes longer to vanish.
#
# | Scent | 0 | 1 | 10 |
# |---|---|---|---|
# | Crumbs by tick 600, over the seeds 1 to 3 | 325 | 997 | 1,071 |

# %% [markdown]
# Notes: Minute 24. Most expect a large gain. Go back to `search`, and ask where the amount of
# scent matters. It appears only in comparisons.

# %% [markdown]
# ## Count, do not guess

# %%
world = antsim.scenario("street", ant=marking, seed=1)
world.run(300)  # plays without drawing
print(world.latest["delivered"])
world.run(300)  # goes on from there
print(world.latest["delivered"])

# %% [markdown]
# `world.latest` holds the world's newest numbers. Pick one by its name.
#
# **Ask the room.** Twice the time: will it be twice the crumbs? Sketch the whole curve.

# %% [markdown]
# Notes: Minute 26. Ask before you run it. Most sketch a straight line from the corner. The second
# number is the total since tick 0, and not what the second run has added.

# %% [markdown]
# ## The curve

# %%
world.plot("delivered")

# %% [markdown]
# Notes: Minute 28. Compare it with the sketches. Ask why it is flat at first: the first ant has to
# find a pile, and then to walk all the way home.

# %% [markdown]
# ## Why it bends
#
# **Ask the room.** Why does the curve get steeper? And why can it not do so for ever?

# %% [markdown]
# **Answer.** Success breeds success: that is **positive feedback**. But there are only 150 ants,
# and each trip takes time. Once all who can are on a street, the curve is a straight line, until a
# pile runs out.

# %% [markdown]
# Notes: Minute 29. "The ants learn" is the usual answer. Ask where they would keep what they have
# learned. Each ant is exactly as it was at tick 0, and only the sand has changed.

# %% [markdown]
# ## Two loops
#
# ![More scent draws more ants, and they lay more scent. More scent also means more evaporation,
# which leaves less scent.](../figures/lectures_early/feedback.png)
#
# **Feedback** means that a result acts on its own cause.

# %% [markdown]
# Notes: Minute 31. Go round each loop, starting with "a little more scent". On the left you come
# back with still more, and on the right with less. A steady street is where the two balance.

# %% [markdown]
# ## Two kinds of feedback
#
# | | Positive | Negative |
# |---|---|---|
# | More of it causes | still more | less |
# | A small difference | grows | dies away |
# | Elsewhere | a howling microphone | a thermostat |
#
# **Ask the room.** Which kind is a bestseller list? And picking the shortest queue?

# %% [markdown]
# **Answer.** The list is positive: selling well makes a book sell. The queues are negative: a
# short one draws people until it is no longer short.

# %% [markdown]
# Notes: Minute 33. Positive does not mean good. A run on a bank is positive feedback. Ask for one
# more example of each kind.

# %% [markdown]
# ## Is forgetting useful?
#
# Evaporation destroys what the ants have worked for. So let us switch it off.
#
# The next piles are small, and soon empty. New ones appear elsewhere. On the left, scent never
# evaporates.
#
# **Ask the room.** Which colony will have delivered more by tick 2,000?

# %% [markdown]
# Notes: Minute 35. Take a vote. In lecture 00 the colony with the longer-lasting scent won, so
# many will choose the left.

# %% [markdown]
# ## For ever on the left, fading on the right

# %%
world = antsim.scenario("street", ant=marking, pile_size=150, evaporation=0, seed=1)
world.show(beside=world.restarted(evaporation=0.01))  # still at tick 2000

# %% [markdown]
# Notes: Minute 36. Raise the **Speed** all the way, and pause at about tick 2,000. Let people look
# for the piles on the left, and then for the ants.

# %% [markdown]
# ## Streets to nowhere
#
# **Ask the room.** What are the ants on the left doing?

# %% [markdown]
# **Answer.** Walking up and down old streets to piles that are gone. With the seeds 1 to 3, they
# deliver 327 to 383 crumbs in 2,000 ticks. The colony that forgets delivers 875 to 1,051.

# %% [markdown]
# Notes: Minute 39. Positive feedback strengthens whatever is there, true or not. Too much
# evaporation is bad, and so is none, so the best value lies between.

# %% [markdown]
# ## Skill, or luck?
#
# **Ask the room.** Is one run enough to say which colony is better?

# %% [markdown]
# **Answer.** No. The first find is luck, and positive feedback makes luck large. A claim needs
# several seeds.

# %% [markdown]
# Notes: Minute 41. If there is time, go back to the view and press **New seed**. The numbers
# change, and here the winner does not. That is why the last slide gave ranges.

# %% [markdown]
# ## In the lab
#
# - **Scent** is the colony's memory, and evaporation keeps it up to date.
# - **Helpers**, constants and defaults keep a long behaviour readable.
# - To **measure**, change one thing, count, and try several seeds.
# - Positive **feedback** makes patterns, and negative feedback evens them out.
#
# You also solve a problem that was in every view today: a street does not say which end has the
# food.

# %% [markdown]
# Notes: Minute 43. Ask what an ant knows that could help with that, and leave it open. At the end
# of the lab, students plug their own fading into their own world.
