# %% [markdown]
# # Lecture 07: How do you know?
#
# From "it looks as if" to a claim that you can defend.

# %% [markdown]
# Notes: Minute 0. Everybody needs a coin today, so bring some. There is little new Python, and no
# formula. We take one claim and test it three times: by repeating it, against luck, and against
# other explanations.

# %% [markdown]
# ## A bridge with two branches

# %%
import antsim

world = antsim.scenario("double-bridge", seed=1)
world.show(beside=world.restarted(marking=0))  # still at tick 1000

# %% [markdown]
# Notes: Minute 1. It is the same colony twice. On the left the ants lay scent, and on the right
# they do not. The lower branch is half as long. By tick 1,000 it has 97% of the traffic on the
# left, and 54% on the right. Ask the room: no ant measures a length, so how can the colony pick the
# short branch?

# %% [markdown]
# ## No ant measures a length
#
# ![Two ants set out. The one on the short branch reaches the food first. When it turns back, only
# its own branch smells.](../figures/lectures_late/head_start.png)
#
# Ants on the short branch reach the food first. When they turn back, only their own branch smells,
# so they take it and mark it again. A small head start grows.

# %% [markdown]
# Notes: Minute 4. The usual guess is that the scent on the long branch evaporates. Here it fades
# far too slowly for that. This is the feedback of lab 03. Goss, Aron, Deneubourg and Pasteels did
# the experiment with real ants in 1989.

# %% [markdown]
# ## Does it always work?

# %%
antsim.scenario("double-bridge", seed=0).show()  # still at tick 1000

# %% [markdown]
# Notes: Minute 6. Only the seed differs, and this colony takes the long branch. Had we shown this
# run first, we would have told another story. Have the room call out a few seeds, type them in, and
# keep a tally on the board. About four in five take the short branch.

# %% [markdown]
# ## Today's claim
#
# That colony took the long branch, so one run proves little. We leave the bridge for the lab, and
# ask another question of the same kind.
#
# Two piles are equally far away, and one is `ratio` times as sweet. Ants mark more for sweeter
# food.
#
# > **Claim:** the colony chooses the sweeter pile.
#
# **Ask the room.** What exactly would we have to count?

# %% [markdown]
# **Answer.** We need one number from each run. `rich_share` is the sweeter pile's share of the
# recent traffic. It **wins** if that is above 0.5 in tick 1,000.

# %% [markdown]
# Notes: Minute 9. Press for details: chooses when, and by how much? We settle that now, before we
# have seen any result. Otherwise we would be tempted to stop each run when it looks good.

# %% [markdown]
# ## One run

# %%
antsim.scenario("two-sources", ratio=3, seed=0).show()  # still at tick 1000

# %% [markdown]
# Notes: Minute 11. The sweeter pile is the lower one, and it gets the street. Ask who is convinced.
# After the bridge, nobody should be. A tally by hand would take all day, so we let the computer
# keep it.

# %% [markdown]
# ## A sweep keeps the tally
#
# ![Two ratios and three seeds make six runs, which give a table with six
# rows.](../figures/lectures_late/sweep.png)
#
# A **sweep** makes one run for each setting and each seed, and draws nothing.
#
# **Ask the room.** Why include `ratio` 1, where the piles are the same?

# %% [markdown]
# **Answer.** It shows what happens without the supposed cause. That is a **control**.

# %% [markdown]
# Notes: Minute 12. The world without scent on the first slide was a control too. Some will say that
# ratio 1 is pointless, since it must give 0.5. Write that prediction on the board.

# %% [markdown]
# ## The result is a table

# %%
runs = antsim.sweep("two-sources", vary={"ratio": [1, 3]}, seeds=3, ticks=1000)
runs[["ratio", "seed", "rich_share"]]

# %% [markdown]
# It has a **row** for each run, and a **column** for each number.

# %% [markdown]
# Notes: Minute 14. `vary` is a dict: under a parameter's name is the list of values to try. The
# second line picks three of the columns. Read out one row. Every row can be watched, by giving its
# seed and its ratio to `scenario`. Nobody got 0.5.

# %% [markdown]
# ## A column, and a list comprehension

# %%
shares = list(runs["rich_share"])

rounded = []
for share in shares:
    rounded.append(round(share, 2))

# %% [markdown]
# A **list comprehension** says the same in one line:

# %%
[round(share, 2) for share in shares]

# %% [markdown]
# Notes: Minute 16. A name in square brackets picks a column. They have written "empty list, loop,
# append" many times. Show where each piece of the loop went. Then add `if share > 0.5` before the
# closing bracket, and run it again: five of the six are left.

# %% [markdown]
# ## A mask picks rows

# %%
lost = runs["rich_share"] < 0.5
print(list(lost))

# %% [markdown]
# Comparing a column compares each value. The result is a **mask**.

# %%
runs[lost][["ratio", "seed", "rich_share"]]

# %% [markdown]
# Notes: Minute 18. Have them predict the mask from the table: only the second value is `True`. In
# square brackets, a mask keeps the rows where it is true. It is like a card with holes, laid over
# the table. This is how they find the odd runs, which are the ones worth watching.

# %% [markdown]
# ## Thirty seeds
#
# ![At ratio 1, the runs end near 0 or near 1, and their mean lies in the empty middle. At ratio 3,
# all end near 1.](../figures/lectures_late/rich_shares.png)
#
# **Ask the room.** On the left the mean is 0.53. What does a typical run look like?

# %% [markdown]
# **Answer.** Nothing like the mean. Always look at the runs before you average them.

# %% [markdown]
# Notes: Minute 20. This is the same sweep with `seeds=30`. Go back to the prediction on the board:
# it was right for the mean, and wrong for every single colony. Feedback makes a colony choose even
# when there is nothing to choose between.

# %% [markdown]
# ## Could it be luck?
#
# A sceptic says: "Your colony just tosses a coin, and you were lucky."
#
# **Everybody:** toss a coin ten times, and count the heads.
#
# **Ask the room.** Who has 8 heads or more? Is that coin special?

# %% [markdown]
# Notes: Minute 23. Allow two minutes. Have those with 8 or more stand up, and congratulate them on
# their technique. In a room of 50, expect about three. Then ask them to do it again.

# %% [markdown]
# ## What luck looks like
#
# ![Of ten tosses, five heads are the most common. Eight or more come up 5.5% of the
# time.](../figures/lectures_late/coins.png)
#
# About one person in 18 gets 8 or more. Whoever tries many things, and reports only the best, will
# always have something to report.

# %% [markdown]
# Notes: Minute 26. Add up the orange bars: 5.5%. Each of those who stood up has an honest result of
# 80%. What misleads is that we do not hear from the others.

# %% [markdown]
# ## Simulating the sceptic

# %%
import random

tosses = [random.random() < 0.5 for _ in range(30)]
print(sum(tosses), "wins in 30")  # True counts as 1

# %% [markdown]
# The sweeter pile won 30 runs of 30. A coin does that about once in a billion tries.
#
# How often luck alone does at least as well is called the **p-value**. Below 0.05, luck is usually
# thought a poor explanation.

# %% [markdown]
# Notes: Minute 28. Run it ten times: it mostly lies between 10 and 20. At ratio 1 the lower pile
# won 16 runs, which is just like a coin. Warn them that a p-value is not the chance that the
# sceptic is right. In the lab they work one out by simulation.

# %% [markdown]
# ## How sure are we?

# %%
runs["rich_wins"] = runs["rich_share"] > 0.5  # a new column
antsim.summarise(runs, "rich_wins")

# %% [markdown]
# From `low` to `high` is a **95% confidence interval**: the true values that fit our runs.
#
# **Ask the room.** At ratio 3, we won three runs of three. Is the claim proved?

# %% [markdown]
# **Answer.** No. The interval starts at 0.44, so a coin still fits. With 30 seeds it starts at
# 0.89.

# %% [markdown]
# Notes: Minute 31. `mean` is the share of runs won. Many will take 100% as proof. Ask how often a
# coin gives three heads in a row: one time in eight. "Cannot tell" does not mean "no effect". It
# means that we need more runs.

# %% [markdown]
# ## What does 95% mean?
#
# Imagine twenty honest studies of one die, whose true mean is 3.5. Each rolls it ten times, and
# reports its interval.
#
# **Ask the room.** How many intervals should miss 3.5? What changes with 40 rolls each?

# %% [markdown]
# **Answer.** One in twenty, on average. With four times the rolls, the intervals are half as long,
# and still one in twenty misses.

# %% [markdown]
# Notes: Minute 34. Most get the first part. For the second, nearly all expect fewer misses. More
# data buys a narrower interval, and we have chosen to keep the 95%.

# %% [markdown]
# ## Twenty studies of one die
#
# ![Twenty intervals round the true mean of 3.5. With 40 rolls they are half as long as with 10.
# Those that miss are orange.](../figures/lectures_late/studies.png)
#
# A study that misses has made no mistake, and cannot tell that it has missed.

# %% [markdown]
# Notes: Minute 36. None misses on the left, and one on the right. One in twenty is an average, so
# another set might have three. Ask what it costs to make an interval ten times as narrow. It takes
# a hundred times the runs.

# %% [markdown]
# ## So it is not luck. Is it the sugar?
#
# **Ask the room.** The sweeter pile always lies below the other. What else could explain its wins,
# and how would you rule that out?

# %% [markdown]
# **Answer.** The ants, or the layout, might lean to one side. Turn the layout upside down: the
# result should stay.
#
# More seeds cannot find such a fault, since all of them share it.

# %% [markdown]
# Notes: Minute 38. Someone will suggest more seeds. Ask what a thousand runs would show if every
# ant pulled slightly to the south. They would give a very narrow interval round a wrong conclusion.

# %% [markdown]
# ## Controls
#
# | What we change | If the claim holds | Runs that it wins |
# |---|---|---|
# | Nothing | the pile wins | 96% (92 to 98) |
# | The piles are equally sweet | a coin | 47% (40 to 54) |
# | The ants lay no scent | a coin | 52.5% (46 to 59) |
# | The layout is upside down | it still wins | 96.5% (93 to 98) |
#
# Take the cause away, and the effect should go. Change what should not matter, and it should stay.

# %% [markdown]
# Notes: Minute 40. Each row has 200 runs, with its 95% interval. Notice the first: our 30 of 30 did
# not mean "always", and 96% does lie within the interval that we had.

# %% [markdown]
# ## A claim that you can defend
#
# > With one pile three times as sweet, it won 96% of 200 runs (95% interval: 92 to 98). With equal
# piles, or without scent, it won about half. Upside down, nothing changed. This does not show that
# real ants do the same.
#
# - Choose the measure, the ticks and the number of seeds **before** you look.
# - Say what was compared, in how many runs, and with what interval.
# - Name the controls, and what the result does not show.
# - If you tuned your ant on some seeds, test it on others.

# %% [markdown]
# Notes: Minute 42. Compare it with the six words that we began with. The final project's marks for
# evidence are given for a paragraph like this one.

# %% [markdown]
# ## Summary
#
# - One run proves little. A **sweep** repeats it, and gives a **table**.
# - Columns, masks and comprehensions pick from the results.
# - **Luck** can look like an effect, so give every result its interval.
# - More seeds cure bad luck. Only **controls** cure a bad experiment.
#
# **In the lab** you test the double bridge, and unmask an ant that only seems to find the short
# branch.

# %% [markdown]
# Notes: Minute 44. Do not give away the impostor's secret. Remind them that after this lab they
# choose two of the four worlds in labs 08 to 11.
