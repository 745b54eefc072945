# %% [markdown]
# # Lecture 10: Evolution under a foot
#
# Until now, we improved our agents. Today nobody does.

# %%
import antsim

# %% [markdown]
# Notes: Minute 0. This lecture needs labs 01 to 07, and no biology. It covers mutation, selection
# and drift, and how an experiment tells the last two apart. If time is short, leave out the boom at
# the end.

# %% [markdown]
# ## A dark room

# %%
antsim.scenario("silverfish", seed=2).show()

# %% [markdown]
# Notes: Minute 1. Press **Take the foot**, and hand the mouse to a volunteer. The light follows the
# mouse, and a click stomps. Can they get rid of the silverfish? Stop after two minutes, and press
# **Give it back**. Then open **Inspect**, and click a survivor to show its genes.

# %% [markdown]
# ## Who is left?
#
# **Ask the room.** Which ones got away? What will their children be like?

# %% [markdown]
# **Answer.** Those that run early and fast have the better chance, and their children take after
# them. The volunteer was trying to kill silverfish, and was also breeding them.

# %% [markdown]
# Notes: Minute 4. Someone will say that the silverfish have learnt to avoid the foot. Write
# "learnt" on the board, and come back to it two slides on. Dennis Johansson asked in a degree
# project in 2012 whether such a foot changes their evolution. That is our question today.

# %% [markdown]
# ## Six genes
#
# | Gene | Meaning |
# |---|---|
# | `speed` | Steps in a tick. Speed costs energy. |
# | `lifespan` | The age at which it dies. |
# | `fear` | It flees when the light is nearer than this. |
# | `appetite` | The energy that it needs to breed. |
# | `daring` | With less energy than this, it ignores the light. |
# | `maturity` | The age from which it can breed. |

# %% [markdown]
# Notes: Minute 6. All silverfish run the same behaviour, and differ only in these numbers. Ask what
# is bad about a lot of fear. A silverfish that is running away is not eating. Most of the genes
# have such a price.

# %% [markdown]
# ## Three things are enough
#
# ![Six silverfish differ in their fear. Three survive, most of them with high values. Their
# children have the same values, but for one mutation.](../figures/lectures_late/generations.png)
#
# 1. **Variation:** they differ in their genes.
# 2. **Selection:** some genes lead to more children than others.
# 3. **Inheritance:** a child gets its parent's genes, now and then with a **mutation**.

# %% [markdown]
# Notes: Minute 8. The numbers are `fear`. Work out the mean with the room: 5.5 on the left, and 7.5
# on the right. Then ask which silverfish changed. None did. Cross out "learnt": only the population
# changes.

# %% [markdown]
# ## Can blind changes find anything?
#
# Take the text `run from lights`. It has 15 characters, and each is one of 27.
#
# So there are 27 to the power of 15 such texts, which is a number with 22 digits.
#
# **Ask the room.** We change one letter at a time, at random, and keep a change only if it helps.
# How many tries will it take to find this text?

# %% [markdown]
# Notes: Minute 11. Collect guesses, and write down the smallest and the largest. Most will be in
# the millions or far beyond. At a billion tries in a second, plain guessing would take about 90,000
# years.

# %% [markdown]
# ## Step 1: a blind change

# %%
import random


def changed(text):
    i = random.randint(0, len(text) - 1)
    letter = random.choice("abcdefghijklmnopqrstuvwxyz ")
    return text[:i] + letter + text[i + 1 :]


print(changed("silverfish"), changed("silverfish"), changed("silverfish"))

# %% [markdown]
# This is mutation. It knows nothing of what would be useful.

# %% [markdown]
# Notes: Minute 13. Run it a few times. The slices are from lab 06: all before the place, the new
# letter, and all after it. The parent stays as it was, and the child is a changed copy. Nearly
# every change makes the word worse.

# %% [markdown]
# ## Step 2: how well does it do?

# %%
GOAL = "run from lights"


def matches(text):
    return sum([text[i] == GOAL[i] for i in range(len(GOAL))])


print(matches("fun from nights"))

# %% [markdown]
# A number for how well something does is called its **fitness**.

# %% [markdown]
# Notes: Minute 15. Have them predict the output. It is 13, since two of the 15 characters are
# wrong. The comprehension makes a list of `True` and `False`, and `sum` counts the true ones.

# %% [markdown]
# ## Step 3: keep what works

# %%
random.seed(1)
text, tries = "a" * 15, 0
while text != GOAL:
    child = changed(text)
    tries += 1
    if matches(child) > matches(text):
        text = child
        if matches(text) % 3 == 0:
            print(tries, text)

# %% [markdown]
# Notes: Minute 16. It prints every third improvement, and is done after 1,201 tries. Compare that
# with the guesses. Delete the first line and run it again: on average it takes about 1,300.
# Selection keeps each small gain, so the letters need not all be right at once.

# %% [markdown]
# ## Is that evolution?
#
# **Ask the room.** In what way is this program *unlike* evolution?

# %% [markdown]
# **Answer.** It has a goal. The dark room has none, and no line of it works out a fitness.
# Silverfish just eat, breed and die, and fitness is our word for how that went.
#
# Nor does the better one always win. It only has better odds.

# %% [markdown]
# Notes: Minute 19. Other good answers are that there is only one parent, and that a worse child
# never survives. Make sure that the goal is named, because the belief that evolution aims at
# something is the hardest one to shift.

# %% [markdown]
# ## Selection is a weighted lottery
#
# ![Slow has the stretch from 0 to 1, middling from 1 to 4, and fast from 4 to 10. A dart lands in
# the last.](../figures/silverfish/dart.png)
#
# **Ask the room.** The fitnesses are 1, 3 and 6. Ten darts pick ten parents. How many are slow?

# %% [markdown]
# **Answer.** One, on average. But about one time in three, none is.

# %% [markdown]
# Notes: Minute 21. Lay the fitnesses end to end, and throw a dart without aiming. Each dart misses
# the slow one with a chance of 0.9, and all ten miss with 0.35. So even selection involves luck.
# They write this lottery in the lab.

# %% [markdown]
# ## Mutation must be blind
#
# A gene runs from 10 to 20. A mutation takes it to 23.
#
# **Ask the room.** The obvious cure is to stop at 20. What is wrong with that?

# %% [markdown]
# **Answer.** Genes pile up at the ends, which looks like selection. A mirror is fair.
#
# ![A mirror stands between 20 and 21. It sends 21 to 20, 22 to 19, and 23 to
# 18.](../figures/silverfish/mirror.png)

# %% [markdown]
# Notes: Minute 23. Few see a problem. Ask where 21, 22 and 23 all end up. A biologist would
# conclude that extremes are good for silverfish, and would only have discovered our bug. So try a
# model without selection first.

# %% [markdown]
# ## What wins when nobody stomps?

# %%
import matplotlib.pyplot as plt


def plot_rooms(gene, colour, stomping, flashlight):
    for seed in range(3):
        room = antsim.scenario("silverfish", seed=seed)
        room = room.restarted(stomping=stomping, flashlight=flashlight)
        room.run(1000)
        plt.plot(room.history[gene], color=colour)
    plt.xlabel("tick")
    plt.ylabel(gene)


# %% [markdown]
# **Take a vote.** In a peaceful room, do they get faster or slower?

# %% [markdown]
# Notes: Minute 26. The function runs three rooms, and plots a gene's mean in each, as a percentage
# of its range. The genes start at random, so near 50. Most vote for faster, since the fast reach
# the food first.

# %% [markdown]
# ## Grey without the foot, red with it

# %%
plt.figure(figsize=(11, 4))
plot_rooms("speed %", "grey", stomping=0, flashlight=True)
plot_rooms("speed %", "red", stomping=0.5, flashlight=True)

# %% [markdown]
# Notes: Minute 28. The peaceful rooms fall to about 25, because speed costs energy. Two of the
# hunted rooms dip and then recover, but one falls to 28. Ask what we would have concluded from that
# room alone.

# %% [markdown]
# ## An effect is a difference from a control
#
# | Mean speed, on 30 seeds | At the start | After 10,000 ticks |
# |---|---|---|
# | With the foot | about 50% | 21% |
# | Without it | about 50% | 2% |
#
# **Ask the room.** Does the foot make them faster or slower?

# %% [markdown]
# **Answer.** Faster, by 19 points. Had we run only the hunted room, we might have said that it
# makes them slow.

# %% [markdown]
# Notes: Minute 30. Both answers will be called out. "Slower" compares with the start, and "faster"
# with what would have happened otherwise. Only the second is the foot's effect. Its 95% interval is
# 17 to 21.

# %% [markdown]
# ## A gene that does nothing
#
# With the flashlight off, there is nothing to be afraid of. So `fear` makes no difference at all to
# who has children.
#
# **Take a vote.** Will its mean stay at 50%?

# %% [markdown]
# Notes: Minute 32. Most say yes: with no selection, nothing should move it. Remind them of the ten
# darts, but do not give the answer.

# %% [markdown]
# ## Fear in the dark

# %%
plt.figure(figsize=(11, 4))
plot_rooms("fear %", "grey", stomping=0, flashlight=False)

# %% [markdown]
# It wanders, and differently in each room.

# %% [markdown]
# Notes: Minute 33. Two rooms end lower, at 45 and 41, and one higher, at 54. Ask for an explanation
# of the lowest curve, as if it were the only one. It is easy to invent one, and it would be wrong.

# %% [markdown]
# ## Drift: some families are lucky
#
# ![Six families start with one member each. Each child has a random parent. After seven
# generations, only one family is left.](../figures/silverfish/drift.png)
#
# Change by chance alone is called **drift**. A useless gene also rides along with the useful genes
# of its owner. One run cannot tell either from selection.

# %% [markdown]
# Notes: Minute 35. All six are equally fit, and each child picks a parent at random. Follow one
# colour until it ends. A family that is gone never comes back, so one must take over in the end.
# Surnames die out in the same way.

# %% [markdown]
# ## Twin rooms
#
# Two rooms with the same seed start with the very same silverfish. Stomp in only one, and subtract.
# That is a **paired** experiment.
#
# | Gene | With the foot, minus without | Selected by the foot? |
# |---|---|---|
# | `speed` | +19 (17 to 21) | Yes |
# | `daring` | -36 (-45 to -27) | Yes |
# | `maturity` | -1 (-11 to 9) | We cannot tell. |
#
# Drift goes either way. Selection goes the same way again and again.

# %% [markdown]
# Notes: Minute 38. These are 30 pairs after 10,000 ticks, with 95% intervals. Ask what the second
# row means for a silverfish: the hunted run from the light even when they are hungry. So the answer
# to Johansson's question is yes, in this model.

# %% [markdown]
# ## A boom

# %%
antsim.scenario("silverfish-boom", seed=1).show()  # still at tick 250

# %% [markdown]
# Notes: Minute 40. Sixteen slow silverfish find a hall full of food. Watch the colour of each
# colony's rim, and ask who gets to the fresh crumbs first. Near tick 400 there are almost 80,000,
# and then they starve.

# %% [markdown]
# ## No gene is good in itself
#
# - In the peaceful room, food is scarce, and the slow and thrifty win.
# - Under the foot, speed is worth some of its price.
# - In the boom, fast mutants reach the fresh crumbs first, and take over the rim.
#
# It is the same gene, with the same price. Fitness depends on the surroundings.

# %% [markdown]
# Notes: Minute 42. In the boom, the mean speed rises from the bottom of its range to 33% by tick
# 500, with no foot at all. Ask what the volunteer could do to breed slow silverfish. Stomp only on
# the fast ones, or simply leave.

# %% [markdown]
# ## Summary
#
# - **Genes** are inherited, and **mutation** changes them blindly.
# - **Selection** gives some genes better odds. It needs no goal.
# - **Drift** changes genes too, by chance alone.
# - **Paired experiments**, on many seeds, tell the one from the other.
#
# **In the lab** you write mutation, selection and drift, breed silverfish with a foot of your own,
# and measure the foot's effect on all six genes.

# %% [markdown]
# Notes: Minute 44. Ask them to guess before the lab which end of each gene's range will win. They
# have seen only part of the answer today.
