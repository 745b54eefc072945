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
# # Lab 03b: Lists and dicts
#
# Run the cell, open **Change**, choose **Draw walls**, and drag the mouse across a street. How does
# the world keep track of all those bricks, and of all that scent?

# %%
import antsim
from antsim import Ant, Food

antsim.scenario("street", ants=60, size=(120, 80), rocks=4, seed=2).show()

# %% [markdown]
# So far, a variable has held one value. Today one holds thousands, and you use them to write the
# walls and the spreading scent of your own world. This lab has four new ideas:
#
# 1. **Lists** keep many values in order.
# 2. **`for` loops** do something with each of them.
# 3. **Tuples** keep a few values together, such as a column and a row.
# 4. **Dicts** let you look a value up by its key.
#
# There are six exercises, worth 10 points in all. As always: guess first, then run.

# %%
# CHECK HELPERS


def _piles(trial, amounts):
    """Piles with these amounts, in this order."""
    world = trial.sand(size=40)
    world.add(Food, len(amounts), amount=amounts)
    trial.last_world = None  # a picture would not show the amounts
    return world.agents(Food)


def _expect_a_dict(trial, call, found):
    trial.expect(
        isinstance(found, dict),
        f"{call} returns a dict.",
        f"It returned `{found!r:.200}`.",
        "Fill the dict in the loop, and `return` it after the loop.",
    )


# %% [markdown]
# ## 1. Lists
#
# A **list** is written in square brackets, with commas between its **items**. Each item has a
# position, called its **index**. Counting starts at 0.
#
# ![The list 12, 3, 40 as three boxes with the indexes 0, 1 and 2. Append adds a fourth box at the
# end.](figures/lists/indexes.png)
#
# Guess each line, then run:

# %%
amounts = [12, 3, 40]
print(amounts[0], amounts[2])
print(len(amounts))  # its length

amounts.append(7)  # add an item at the end
print(amounts)
print(40 in amounts, 41 in amounts, 41 not in amounts)

# %% [markdown]
# **Break it.** Add the line `print(amounts[4])`, and read the `IndexError`. Why is there no index 4
# in a list of four items? Then remove the line.
#
# A list can hold anything. `world.agents(Food)` is a list of all the piles in a world:

# %%
world = antsim.scenario("first-ant", ants=10, piles=4, pile_size=30, seed=2)
world.run(100)
piles = world.agents(Food)
print(len(piles), "piles, and the first has", piles[0].amount, "crumbs")

# %% [markdown]
# ## 2. Loops
#
# A **`for` loop** runs its indented lines once for each item. Each time, the variable after `for`
# holds the next item. How many lines will this print?

# %%
total = 0
for pile in piles:
    total += pile.amount  # short for: total = total + pile.amount
    print("This pile has", pile.amount, "crumbs, which makes", total)
print("In all:", total)

# %% [markdown]
# Most loops have these three steps: **prepare** a variable before the loop, **change** it inside
# the loop, and **use** it after the loop.
#
# **Try it.** Move `total = 0` into the loop, and guess the last line before you run it. Then put it
# back.
#
# The variable that you prepare can be an empty list, `[]`. This function collects the ants that
# have a crumb:


# %%
def carriers(ants):
    found = []
    for ant in ants:
        if ant.carrying:
            found.append(ant)
    return found  # in line with `for`, so it comes after the whole loop


print(len(carriers(world.agents(Ant))), "of 10 ants are carrying")

# %% [markdown]
# ### Exercise 1: worth the walk (1 point)
#
# Write `large_piles`. It returns a new list of those `piles` whose `amount` is **at least**
# `least`, in their old order. The list that it is given stays as it is.
#
# Python prints a pile as `<Food 12 at ...>`. The number after `Food` is its **id**, which tells it
# apart from the others. It is not its amount.
#
# <details><summary>Hint 1</summary>
#
# Start from `carriers`. Besides the names, only its question has to change.
#
# </details>


# %%
def large_piles(piles, least):
    # BEGIN SOLUTION
    found = []
    for pile in piles:
        if pile.amount >= least:
            found.append(pile)
    return found
    # END SOLUTION


print(large_piles(piles, 25))


# %%
@antsim.check("large_piles", points=1)
def _(large_piles, trial):
    mid = trial.integer(20, 60)
    amounts = [mid + 9, mid - 1, mid - 12, mid + 30, mid, mid + 1]
    piles = _piles(trial, amounts)
    cases = [
        (mid + 5, "Keep a pile if it is large enough. Does `return` come after the whole loop?"),
        (mid, "A pile of exactly `least` crumbs counts too."),
        (mid + 31, "If no pile is large enough, the list stays empty."),
    ]
    # BEGIN HIDDEN
    cases += [(trial.integer(0, 8), "Compare with the parameter `least`.")]
    # END HIDDEN
    for least, hint in cases:
        given = list(piles)
        found = large_piles(given, least)
        trial.expect(
            isinstance(found, list) and all(isinstance(one, Food) for one in found),
            "It returns a list of piles.",
            f"It returned `{found!r:.200}`.",
            "Start with an empty list, `append` the piles themselves, and `return` the list.",
        )
        trial.expect(
            given == piles,
            "The list that it is given stays as it is.",
            "It was changed.",
            "Collect the large piles in a new list.",
        )
        wanted = [amount for amount in amounts if amount >= least]
        kept = [pile.amount for pile in found]
        trial.expect(
            kept == wanted,
            f"Of piles with {amounts} crumbs, and with `least={least}`, it keeps {wanted}.",
            f"It kept {kept}.",
            hint,
        )


# %% [markdown]
# To find the best item, keep the **best so far**, and replace it whenever you meet a better one.
# Before the loop there is none, so it starts as `None`. Follow this one with your finger: which
# values does `best` take?


# %%
def shortest(trips):
    best = None
    for trip in trips:
        if best is None or trip < best:  # `is None` asks whether it still holds nothing
            best = trip
    return best


print(shortest([31, 45, 22, 28]))
print(shortest([]))

# %% [markdown]
# ### Exercise 2: the jackpot (1 point)
#
# Write `biggest_pile`. It returns the **pile** with the most crumbs, and not its amount. If several
# are equally big, any of them will do. For an empty list, it returns `None`. As before, the number
# after `Food` in the output is the pile's id.
#
# <details><summary>Hint 1</summary>
#
# Start from `shortest`. Now `best` holds a pile, so compare the `amount` of two piles.
#
# </details>


# %%
def biggest_pile(piles):
    # BEGIN SOLUTION
    best = None
    for pile in piles:
        # ALLOW > -> >=: Any of the biggest will do.
        if best is None or pile.amount > best.amount:
            best = pile
    return best
    # END SOLUTION


print(biggest_pile(piles))


# %%
@antsim.check("biggest_pile", points=1)
def _(biggest_pile, trial):
    low, mid, top = trial.integer(1, 20), trial.integer(21, 60), trial.integer(61, 500)
    piles = _piles(trial, [low, mid, top])
    orders = [(2, 0, 1), (0, 2, 1), (1, 0, 2), (0,)]
    # BEGIN HIDDEN
    orders += [(0, 1, 0, 0, 1, 2, 0, 1), (1, 1, 0)]
    # END HIDDEN
    for order in orders:
        amounts = [piles[index].amount for index in order]
        found = biggest_pile([piles[index] for index in order])
        expected = f"Of piles with {amounts} crumbs, it returns the one with {max(amounts)}."
        hint = "Keep the pile itself in `best`, and `return` that."
        trial.expect(isinstance(found, Food), expected, f"It returned `{found!r:.200}`.", hint)
        trial.expect(
            found.amount == max(amounts),
            expected,
            f"It returned the one with {found.amount}.",
            "Replace `best` only by a bigger pile, and `return` only after the whole loop.",
        )
    expected, hint = "`biggest_pile([])` is `None`.", "Let `best` start as `None`."
    try:
        found = biggest_pile([])
    except (IndexError, ValueError) as error:
        trial.expect(False, expected, f"An error: {error}.", hint)
    trial.expect(found is None, expected, f"It is `{found!r}`.", hint)


# %% [markdown]
# ## 3. Cells and tuples
#
# The sand is ruled into **cells**, like squared paper. Each is 1 wide, and has a column and a row.
# An ant can stand anywhere, but a wall always fills whole cells.
#
# ![A plane of 8 by 5 cells. The point x = 2.7, y = 1.4 lies in column 2 and row 1. A wall fills the
# cells (4, 3), (5, 3) and (6, 3).](figures/lists/cells.png)
#
# `int` cuts off a number's decimals, so it turns a position into a column or a row. Two values in
# parentheses make a **tuple**. It is like a short list that cannot be changed.

# %%
cell = (int(2.7), int(1.4))
print(cell)
print(cell == (2, 1), cell == (1, 2))

column, row = cell  # this takes the tuple apart
print("column", column, "and row", row)

# %% [markdown]
# A wall is then a list of tuples. To make a long one, let a loop count. `range(2, 5)` counts from 2
# up to **but not including** 5. Guess the list:

# %%
tower = []
for row in range(2, 5):
    tower.append((7, row))  # one pair of parentheses for the call, and one for the tuple
print(tower)
print((7, 4) in tower, (7, 5) in tower)

# %% [markdown]
# ### Exercise 3: lay bricks (1 point)
#
# Write `wall_row`. It returns a list of the cells in one `row`, from the column `left` to the
# column `right`, **both included** and in that order. The wall in the picture is
# `wall_row(4, 6, 3)`, which is `[(4, 3), (5, 3), (6, 3)]`. `right` is never less than `left`.
#
# <details><summary>Hint 1</summary>
#
# In `tower`, the row changed and the column stayed. Here it is the other way round. Where must the
# `range` end, so that `right` is included?
#
# </details>


# %%
def wall_row(left, right, row):
    # BEGIN SOLUTION
    cells = []
    for column in range(left, right + 1):
        cells.append((column, row))
    return cells
    # END SOLUTION


print(wall_row(4, 6, 3))


# %%
@antsim.check("wall_row", points=1)
def _(wall_row, trial):
    left, row = trial.integer(1, 20), trial.integer(30, 50)
    lengths = [trial.integer(3, 6), 1]
    # BEGIN HIDDEN
    lengths += [trial.integer(7, 9)]
    # END HIDDEN
    for length in lengths:
        wanted = [(left + step, row) for step in range(length)]
        found = wall_row(left, left + length - 1, row)
        if not isinstance(found, list) or not all(isinstance(one, tuple) for one in found):
            hint = "Append each cell as one tuple, and `return` the list."
        elif found == wanted[:-1]:
            hint = "The last cell is missing, because a `range` stops before its end."
        elif found and found[0] == (row, left):
            hint = "In a cell, the column comes first."
        else:
            hint = "Append one cell for each column, and `return` only after the whole loop."
        call = f"`wall_row({left}, {left + length - 1}, {row})`"
        trial.expect(found == wanted, f"{call} is `{wanted}`.", f"It is `{found!r:.200}`.", hint)


# %% [markdown]
# ### Exercise 4: edges and walls (2 points)
#
# Before each step of each ant, the world asks one question: may it stand there? Write `is_open`,
# which answers with `True` or `False`. The point (`x`, `y`) is open if both of these hold:
#
# - **Edges (1 point).** It is on the sand: `x` is at least 0 and **below** `width`, and `y` is at
#   least 0 and below `height`.
# - **Walls (1 point).** Its cell is not in the list `walls`.
#
# <details><summary>Hint 1</summary>
#
# Deal with the edges first. There are four ways to be off the sand, and one is enough to
# `return False`.
#
# </details>
# <details><summary>Hint 2</summary>
#
# `walls` holds whole numbers, so `(4.5, 3.2)` is never in it. Make the cell with `int`. You need no
# loop, because `in` and `not in` search the list for you.
#
# </details>


# %%
def is_open(x, y, width, height, walls):
    # BEGIN SOLUTION
    if x < 0 or x >= width or y < 0 or y >= height:
        return False
    return (int(x), int(y)) not in walls
    # END SOLUTION


bricks = [(4, 3), (5, 3), (6, 3)]
print(is_open(2.7, 1.4, 8, 5, bricks))  # should be True
print(is_open(4.5, 3.2, 8, 5, bricks))  # should be False
print(is_open(2.7, 5.1, 8, 5, bricks))  # should be False


# %%
@antsim.check("is_open", parts={"edges": 1, "walls": 1})
def _(is_open, trial):
    def expect(x, y, walls, wanted, hint):
        found = is_open(x, y, width, height, list(walls))
        if not isinstance(found, bool):
            hint = "Always `return` either `True` or `False`."
        call = f"`is_open({x:g}, {y:g}, {width}, {height}, {walls})`"
        trial.expect(found is wanted, f"{call} is `{wanted}`.", f"It is `{found!r}`.", hint)

    width, height = trial.integer(40, 90), trial.integer(20, 30)
    column, row = trial.integer(10, 17), trial.integer(2, 7)
    with trial.part("edges"):
        expect(column + 0.5, row + 0.5, [], True, "This point is on the sand, and no wall is near.")
        for x, y in (-0.1, row), (width + 0.1, row), (column, -0.1), (column, height + 0.1):
            expect(x, y, [], False, "Test all four edges, with `x` and `y` as they are given.")
        expect(width - 0.1, height - 0.1, [], True, "`x` goes with `width`, and `y` with `height`.")
        expect(0, 0, [], True, "0 is still on the sand.")
        for x, y in (width, row), (column, height):
            expect(x, y, [], False, "The sand ends just below `width` and `height`.")
        # BEGIN HIDDEN
        width, height = height, width
        expect(width - 0.5, height - 0.5, [], True, "Use the parameters `width` and `height`.")
        expect(width + 0.5, row, [], False, "Use the parameters `width` and `height`.")
        # END HIDDEN
    with trial.part("walls"):
        walls = [(1, 1), (column, row), (column, 19)]
        inside = (
            "Make the point's cell with `int`, column first, and look for it in all of `walls`."
        )
        expect(column + 0.2, row + 0.3, walls, False, inside)
        expect(column + 0.9, row + 0.8, walls, False, "Cut the decimals off, and do not round.")
        for x, y in (column - 0.1, row), (column + 1, row), (column, row + 1), (row, column):
            expect(x, y, walls, True, "Only a cell that is in `walls` is closed.")
        # BEGIN HIDDEN
        expect(column + trial.random(0, 0.9), 19.5, walls, False, inside)
        expect(1.5, 1, walls, False, inside)
        # END HIDDEN


# %% [markdown]
# ## 4. Dicts
#
# A list finds a value by its index. A **dict** finds it by a **key** of your choice, as a
# dictionary finds a meaning by its word. You have used one already: `world.latest["delivered"]`.
# A key can be a text, a number or a tuple. Guess each line:

# %%
stock = {"seeds": 4, "sugar": 9}
print(stock["sugar"])

stock["cake"] = 1  # a new key
stock["seeds"] += 10  # a new value for an old key
print(stock)
print("cake" in stock, "jam" in stock)

for key in stock:  # a loop goes through the keys
    print(key, stock[key])

# %% [markdown]
# **Break it.** Add the line `stock["jam"] += 1`, and read the `KeyError`: you cannot add to a value
# that is not there. Then remove the line. The cure is to ask first. This function starts with an
# empty dict, `{}`, and counts:


# %%
def tally(finds):
    counts = {}
    for find in finds:
        if find not in counts:
            counts[find] = 0
        counts[find] += 1
    return counts


print(tally(["seed", "cake", "seed", "seed"]))

# %% [markdown]
# ### Exercise 5: footprints (2 points)
#
# `places` is a list of tuples `(x, y)` at which an ant has stood. Write `footprints`, which returns
# a new dict:
#
# - **Cells (1 point).** Its keys are the cells of those places, and no others.
# - **Counts (1 point).** Each value says how many of the places are in that cell.
#
# So `footprints([(2.7, 1.4), (0.5, 3.0), (2.1, 1.9)])` is `{(2, 1): 2, (0, 3): 1}`.
#
# <details><summary>Hint 1</summary>
#
# Start from `tally`. Inside the loop, take the place apart with `x, y = place`, and make its cell.
# That cell is the key.
#
# </details>


# %%
def footprints(places):
    counts = {}
    # BEGIN SOLUTION
    for place in places:
        x, y = place
        cell = (int(x), int(y))
        if cell not in counts:
            counts[cell] = 0
        counts[cell] += 1
    # END SOLUTION
    return counts


print(footprints([(2.7, 1.4), (0.5, 3.0), (2.1, 1.9)]))


# %%
@antsim.check("footprints", parts={"cells": 1, "counts": 1})
def _(footprints, trial):
    a, b = trial.integer(0, 9), trial.integer(10, 19)
    places = [(a + 0.25, b + 0.5), (b + 0.75, a), (a, b + 0.75), (a, a), (a + 0.5, b)]
    wanted = {(a, b): 3, (b, a): 1, (a, a): 1}
    # BEGIN HIDDEN
    wanted[b, b + 1] = trial.integer(2, 9)
    places += [(b + 0.5, b + 1.5)] * wanted[b, b + 1]
    # END HIDDEN
    call = f"`footprints({places})`"
    found = footprints(list(places))
    _expect_a_dict(trial, call, found)
    expected, happened = f"{call} is `{wanted}`.", f"It is `{found!r:.300}`."
    with trial.part("cells"):
        hint = "Each key is `(int(x), int(y))`. Does `return` come after the whole loop?"
        trial.expect(set(found) == set(wanted), expected, happened, hint)
        found_one = footprints([(a + 0.5, 25.5)])
        trial.expect(
            isinstance(found_one, dict) and list(found_one) == [(a, 25)],
            f"A second call, `footprints([({a + 0.5}, 25.5)])`, has only the key `({a}, 25)`.",
            f"It returned `{found_one!r:.300}`.",
            "Make a new dict inside the function. In a cell, the column comes first.",
        )
    with trial.part("counts"):
        hint = "Start a cell at 0 only if it is not in the dict yet. Then always add 1."
        trial.expect(found == wanted, expected, happened, hint)


# %% [markdown]
# Where does the traffic go? This cell notes the place of every ant in every tick, and then asks
# your function. Is the busiest cell where you expect it? The hill is at (30, 20).

# %%
world = antsim.scenario("first-ant", ants=10, seed=2)
places = []
for _ in range(0, 200):  # _ is the usual name for a variable that is not used
    world.run(1)
    for ant in world.agents(Ant):  # a loop inside a loop: all ants, in each tick
        places.append((ant.x, ant.y))

counts = footprints(places)
busiest = None
for cell in counts:
    if busiest is None or counts[cell] > counts[busiest]:
        busiest = cell
print("The ants stood in", len(counts), "cells, and most often in", busiest)

# %% [markdown]
# ## 5. Scent spreads
#
# Scent fits into a dict too: the key is a cell, and the value is how much lies there. Bare sand
# needs no key. This helper does what `mark` does. It returns nothing, because it changes the dict
# that it is given.


# %%
def add_scent(scent, cell, amount):
    if cell not in scent:
        scent[cell] = 0
    scent[cell] += amount


trail = {}
add_scent(trail, (3, 2), 10)
add_scent(trail, (3, 2), 6)
print(trail)

# %% [markdown]
# A trail that is one cell wide is easy to miss. Luckily, scent **spreads**: in each tick, a share
# of it leaves every cell, and goes to the four neighbours in equal parts.
#
# ![A cell with 16 units of scent and a share of 0.5. After one tick it holds 8, and the cells to
# its left and right, above it and below it hold 2 each.](figures/lists/spreading.png)
#
# ### Exercise 6: spread it (3 points)
#
# Write `spread`. It returns a **new** dict with the `scent` as it is one tick later.
#
# - **What stays (1 point).** Each cell keeps all but the given `share` of its scent.
# - **Neighbours (1 point).** A quarter of what leaves goes to each of its four neighbours.
# - **Many cells (1 point).** Everything that arrives in a cell is added up, and the old dict stays
#   as it is.
#
# You can ignore edges and walls: the world removes any scent that ends up there.
#
# <details><summary>Hint 1</summary>
#
# Loop over the cells of `scent`. Read only from `scent`, and write only to `after`, always with
# `add_scent`. Get the part that stays right first.
#
# </details>
# <details><summary>Hint 2</summary>
#
# Take the cell apart with `column, row = cell`. Its left neighbour is `(column - 1, row)`. That
# makes five calls of `add_scent` for each cell.
#
# </details>


# %%
def spread(scent, share):
    after = {}
    # BEGIN SOLUTION
    for cell in scent:
        column, row = cell
        leaving = scent[cell] * share
        add_scent(after, cell, scent[cell] - leaving)
        add_scent(after, (column - 1, row), leaving / 4)
        add_scent(after, (column + 1, row), leaving / 4)
        add_scent(after, (column, row - 1), leaving / 4)
        add_scent(after, (column, row + 1), leaving / 4)
    # END SOLUTION
    return after


print(spread({(3, 2): 16}, 0.5))


# %%
@antsim.check("spread", parts={"what stays": 1, "neighbours": 1, "many cells": 1})
def _(spread, trial):
    def one_tick(scent):
        given, call = dict(scent), f"`spread({scent}, {share})`"
        found = spread(given, share)
        _expect_a_dict(trial, call, found)
        return call, found, given == scent

    def expect(call, found, cell, wanted, hint):
        trial.expect(
            abs(found.get(cell, 0) - wanted) < 0.000001,
            f"After {call}, the cell {cell} holds {wanted:g}.",
            f"It holds {found.get(cell, 0):g}.",
            hint,
        )

    x, y, amount = trial.integer(3, 9), trial.integer(13, 19), 40 * trial.integer(1, 5)
    share = trial.choice([0.1, 0.2, 0.3, 0.4])
    # BEGIN HIDDEN
    amount, share = amount + trial.random(0, 1), share + trial.random(0, 0.05)
    # END HIDDEN
    stays, goes = 1 - share, share / 4
    with trial.part("what stays"):
        call, found, _ = one_tick({(x, y): amount})
        hint = "`share` is the part that leaves. Put the rest into the same cell of `after`."
        expect(call, found, (x, y), amount * stays, hint)
    with trial.part("neighbours"):
        call, found, _ = one_tick({(x, y): amount})
        beside = [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]
        for cell in beside:
            hint = "Each of the four neighbours gets a quarter of what leaves."
            expect(call, found, cell, amount * goes, hint)
        for cell in set(found) - {(x, y), *beside}:
            expect(call, found, cell, 0, "Only the four neighbours get any, and not the corners.")
    with trial.part("many cells"):
        call, found, is_kept = one_tick({(x, y): amount, (x + 1, y): 8, (x, y + 2): 0.5})
        hint = "Write only to the new dict, `after`."
        trial.expect(is_kept, "The old dict stays as it is.", "It was changed.", hint)
        hint = "Scent from several cells must add up, so use `add_scent`. And loop over all cells."
        expect(call, found, (x, y), amount * stays + 8 * goes, hint)
        expect(call, found, (x + 1, y), 8 * stays + amount * goes, hint)
        expect(call, found, (x, y + 1), (amount + 0.5) * goes, hint)
        expect(call, found, (x, y + 2), 0.5 * stays, hint)


# %% [markdown]
# One drop, and ten ticks of your `spread`. **Predict:** how many cells will it reach, and how much
# scent will there be in all?

# %%
drop = {(0, 0): 100}
for tick in range(1, 11):
    drop = spread(drop, 0.5)
    total = 0
    for cell in drop:
        total += drop[cell]
    print("tick", tick, "has", len(drop), "cells, with", round(total), "in all")

# %% [markdown]
# Spreading only moves scent about. It takes last week's fading to get rid of it.
#
# ## Things to try
#
# - Write `wall_box`, which returns the cells round a rectangle. `+` joins two lists.
# - Python has shortcuts for some loops. Try `sum(amounts)`, `max(amounts)` and `sorted(amounts)`.
# - Count the footprints of the built-in ant after 2,000 ticks. Which cells has it never seen?
#
# ## Your own world
#
# On the left is your world as you saved it in lab 03. On the right it has walls, and your `spread`
# makes the streets wider. These walls are only paint: nothing but your `is_open` keeps the ants out
# of them. Draw some more.

# %%
from antsim.mine import my_world

world = my_world("03", is_open, spread)
world.without(is_open, spread).show(beside=world)

# %% [markdown]
# **Break it.** Make `is_open` forget the walls, and run its cell and then this one. A part that
# fails its check is replaced by antsim's own. Add `checked=False` to the arguments of `my_world`,
# and it runs anyway: what do the ants do now? Repair it afterwards.
#
# ## Handing in
#
# Save the notebook with Ctrl+S, and run the next cell. It shows what the saved file earns. Then
# upload that file.
#
# **Next:** in lab 04, *Bucketing*, you use lists and dicts to give your ants their eyes.

# %%
import antsim

antsim.hand_in()
