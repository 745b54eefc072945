# %% [markdown]
# # Lecture 03b: Many things at once
#
# Lists, loops, tuples and dicts: how a world keeps track of its ants, walls and scent.

# %% [markdown]
# Notes: Minute 0. So far we have written the ant, and antsim has been the world. From today,
# students write parts of the world too. Have five scraps of paper ready, with the numbers 31, 45,
# 22, 28 and 60.

# %% [markdown]
# ## What does the world have to remember?

# %%
import antsim

antsim.scenario("street", ants=60, size=(120, 80), rocks=4, seed=2).show()

# %% [markdown]
# Notes: Minute 1. Once there is a street, open **Change**, choose **Draw walls**, and drag the
# mouse across it. Ask what the program must have stored in order to draw this picture. Collect:
# every ant, every pile, every brick, and the scent on every spot.

# %% [markdown]
# ## One name for each value?
#
# ```python
# pile_1 = 12
# pile_2 = 3
# pile_3 = 40
# total = pile_1 + pile_2 + pile_3
# ```
#
# **Ask the room.** What goes wrong with this, in the world that you just saw?

# %% [markdown]
# **Answer.** There are thousands of values. Worse, we cannot know how many: you drew new bricks
# while the program was running. We need one name for many values.

# %% [markdown]
# Notes: Minute 4. "Too much typing" comes first. Push on to the second reason, which no amount of
# typing would cure.

# %% [markdown]
# ## A list
#
# ![The list 12, 3, 40 as three boxes with the indexes 0, 1 and 2. Append adds a fourth box at the
# end.](../figures/lists/indexes.png)
#
# A **list** keeps its **items** in order. Each has a position, called its **index**, and counting
# starts at 0.

# %% [markdown]
# Notes: Minute 6. Think of the index as the number of steps from the front. The first item is no
# steps away. Keep the index and the item apart: at index 1 there is a 3.

# %% [markdown]
# ## Using a list

# %%
amounts = [12, 3, 40]
amounts.append(7)
print(amounts[1])
print(len(amounts))
print(40 in amounts, 2 in amounts)

# %% [markdown]
# **Ask the room.** What will it print? And what would `amounts[4]` be?

# %% [markdown]
# **Answer.** `3`, then `4`, then `True False`. `in` looks for an item, and not for an index.
# `amounts[4]` is an `IndexError`: four items have the indexes 0 to 3.

# %% [markdown]
# Notes: Minute 8. Expect 12 for the first line. Add `print(amounts[4])` live, read the message,
# and take the line out again. Square brackets make a list, and after a name they pick from one.

# %% [markdown]
# ## A loop visits every item
#
# ![Four rounds of a loop. The variable amount holds 12, 3, 40 and 7 in turn, and the total grows
# from 0 to 12, 15, 55 and 62.](../figures/lectures_early/loop.png)
#
# A **`for` loop** runs its indented lines once for each item.

# %% [markdown]
# Notes: Minute 11. Ask how people would add up a long receipt: a finger moves down it, and one
# number stays in the head. The finger is `amount`, and the number in the head is `total`.

# %% [markdown]
# ## Prepare, change, use

# %%
total = 0  # prepare
for amount in amounts:
    total += amount  # change; short for: total = total + amount
print(total)  # use

# %% [markdown]
# **Ask the room.** What if the last line is indented? And what if `total = 0` moves into the loop?

# %% [markdown]
# **Answer.** Indented, it prints in every round: 12, 15, 55, 62. With `total = 0` inside the loop,
# each round starts afresh, and only the last item is left: 7.

# %% [markdown]
# Notes: Minute 13. Run it as it is, and then try both changes, one at a time. The name `amount` is
# our choice, and Python sees no link with `amounts`. Rename it to `x` to prove that.

# %% [markdown]
# ## A list of ants

# %%
from antsim import Ant

world = antsim.scenario("first-ant", ants=10, seed=2)
world.run(100)
ants = world.agents(Ant)
print(len(ants), "ants, and the first is at x =", ants[0].x)

# %% [markdown]
# A list can hold anything. Read `ants[0].x` from the left: the list, its first ant, that ant's
# `x`.
#
# **Ask the room.** What is wrong with `ants.x`?

# %% [markdown]
# **Answer.** A list has no position. Only each ant in it has one, so we need an index or a loop.

# %% [markdown]
# Notes: Minute 16. Mixing up the list and one of its items is the commonest slip of this lab. A
# plural name for the list and a singular one for the item help.

# %% [markdown]
# ## Collect some of them


# %%
def on_the_left(ants):
    found = []  # prepare an empty list
    for ant in ants:
        if ant.x < 30:
            found.append(ant)
    return found


print(len(on_the_left(ants)), "of", len(ants))

# %% [markdown]
# **Ask the room.** What if `return found` moves four spaces to the right?

# %% [markdown]
# **Answer.** Then it is inside the loop, and `return` ends the function in the first round. Only
# the first ant is ever looked at.

# %% [markdown]
# Notes: Minute 18. Point out the same three steps: prepare, change, use. Try the change. It gives
# no error, just a wrong number. Undo it, and run the cell again.

# %% [markdown]
# ## The best so far
#
# You will see five trip times, one after the other. You may remember only **one** number.
#
# **Ask the room.** How do you find the shortest trip?

# %% [markdown]
# **Answer.** Keep the **best so far**, and replace it whenever you see a better one.
#
# | You see | nothing yet | 31 | 45 | 22 | 28 | 60 |
# |---|---|---|---|---|---|---|
# | Best so far | `None` | 31 | 31 | 22 | 22 | 22 |

# %% [markdown]
# Notes: Minute 21. Hold up the scraps of paper one at a time, and then ask how people did it. A
# loop is in the same position: it never sees the whole list at once.

# %% [markdown]
# ## The same in Python

# %%
best = None
for trip in [31, 45, 22, 28, 60]:
    if best is None or trip < best:
        best = trip
print(best)

# %% [markdown]
# **Ask the room.** Why not start with `best = 0`?

# %% [markdown]
# **Answer.** No trip is shorter than 0, so the answer would stay 0, which is not even in the list.
# `None` says that we have seen nothing yet.

# %% [markdown]
# Notes: Minute 23. `is None` asks whether the variable still holds nothing. If so, `or` does not
# look at its right side, so `None` is never compared with a number. Somebody may suggest starting
# with 1,000: ask what happens in a larger world.

# %% [markdown]
# ## The sand is squared paper
#
# ![A plane of 8 by 5 cells. The point x = 2.7, y = 1.4 lies in column 2 and row 1. A wall fills
# three cells of row 3.](../figures/lists/cells.png)
#
# An ant can stand anywhere, but walls and scent fill whole **cells**. A **tuple** such as `(2, 1)`
# keeps a cell's column and row together.

# %% [markdown]
# Notes: Minute 26. Point at a few cells, and let the room name them: the column comes first. Ask
# for the last column. It is 7, although the width is 8, just as with indexes.

# %% [markdown]
# ## Tuples

# %%
cell = (int(2.7), int(1.4))
print(cell)
print(cell == (1, 2))

column, row = cell  # takes the tuple apart
print(row)

# %% [markdown]
# **Ask the room.** What are the three lines?

# %% [markdown]
# **Answer.** `(2, 1)`, `False` and `1`. `int` cuts the decimals off, and does not round. And the
# order in a tuple matters.

# %% [markdown]
# Notes: Minute 28. Many say `(3, 1)`. Go back to the picture: 2.7 is still inside column 2. A list
# is for many things of one sort, and a tuple is for the parts of one thing.

# %% [markdown]
# ## Let a loop count

# %%
stairs = []
for step in range(1, 4):
    stairs.append((step, step))
print(stairs)
print((2, 2) in stairs, (2.5, 2.5) in stairs)

# %% [markdown]
# **Ask the room.** How many bricks does this wall have?

# %% [markdown]
# **Answer.** Three. `range(1, 4)` counts from 1 up to **but not including** 4.

# %% [markdown]
# Notes: Minute 30. Most say four. Explain the double brackets: one pair for the call, and one for
# the tuple. Then ask about the last `False`. An ant at (2.5, 2.5) is inside a brick, but a
# position is not a cell. The lab needs that distinction.

# %% [markdown]
# ## A dict looks things up
#
# ![A list leads from the indexes 0, 1 and 2 to its items. A dict leads from keys of your choice,
# such as words or cells, to its values.](../figures/lectures_early/lookup.png)
#
# A **dict** finds a **value** by its **key**. You know one already: `world.latest["delivered"]`.

# %% [markdown]
# Notes: Minute 32. Ask for everyday dicts: a name leads to a phone number, and a cloakroom ticket
# to a coat. Each key appears only once, and the lookup goes only one way.

# %% [markdown]
# ## Using a dict

# %%
scent = {(3, 2): 16, (4, 2): 5}
scent[(5, 2)] = 1  # a new key
scent[(3, 2)] += 4  # a new value for an old key
print(len(scent), scent[(3, 2)])
print((9, 9) in scent)

# %% [markdown]
# **Ask the room.** What will it print? And what would `scent[(9, 9)] += 1` do?

# %% [markdown]
# **Answer.** `3 20` and `False`. The extra line is a `KeyError`: you cannot add to a value that is
# not there. Ask with `in` first.

# %% [markdown]
# Notes: Minute 34. Many expect a missing key to count as 0. Try it, and read the message. Bare
# sand has no key at all, so the dict stays small however large the world is.

# %% [markdown]
# ## Counting with a dict

# %%
votes = {}
for animal in ["ant", "bee", "ant", "wasp", "ant"]:
    if animal not in votes:
        votes[animal] = 0
    votes[animal] += 1

for animal in votes:  # a loop over a dict visits its keys
    print(animal, votes[animal])

# %% [markdown]
# **Ask the room.** How often does the line with `= 0` run, and how often the line with `+= 1`?

# %% [markdown]
# **Answer.** Three times and five times: once for each new key, and once for each vote.

# %% [markdown]
# Notes: Minute 36. First take five votes for a favourite insect, and keep a tally on the board.
# You write a new word only when it is not there yet, and you always add a stroke. The code does
# just that.

# %% [markdown]
# ## Scent spreads
#
# ![A cell with 16 units of scent and a share of 0.5. One tick later it holds 8, and its four
# neighbours hold 2 each.](../figures/lists/spreading.png)
#
# **Ask the room.** After a second tick, how much is in the middle cell?

# %% [markdown]
# **Answer.** 5. It keeps 4 of its 8, and gets 0.25 back from each of its four neighbours.

# %% [markdown]
# Notes: Minute 39. Most say 4. All cells give at the same moment, from the amounts that they had
# before the tick. That is why the lab reads from the old dict and writes into a new one. The total
# stays 16.

# %% [markdown]
# ## Without spreading, and with it

# %%
world = antsim.scenario("street", ants=60, size=(120, 80), diffusion=0, seed=2)
world.show(beside=world.restarted(diffusion=0.2))

# %% [markdown]
# Notes: Minute 41. Spreading is also called diffusion. On the left, scent stays exactly where ants
# have walked. On the right the streets are wider, and their edges are soft. Ask which of the two a
# passing ant is more likely to notice.

# %% [markdown]
# ## In the lab
#
# | You need | Use | Such as |
# |---|---|---|
# | Many values, in order | a **list** | `[12, 3, 40]` |
# | The parts of one thing | a **tuple** | `(2, 1)` |
# | A value for each key | a **dict** | `{(3, 2): 16}` |
# | To do something with each | a **`for` loop** | `for ant in ants:` |
#
# Most loops **prepare**, **change** and **use** a variable. With them you write the walls and the
# spreading scent of your own world.

# %% [markdown]
# Notes: Minute 43. When a loop puzzles students, they should put a `print` inside it, and try a
# list of three items. In their own world, nothing but their own function keeps the ants out of the
# walls.
