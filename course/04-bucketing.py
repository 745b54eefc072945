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
# # Lab 04: Bucketing
#
# Whom can the beetle see? It measures its distance to **every** ant. Each line is one measurement.

# %%
import antsim
from antsim import Ant, Beetle, Food


def all_lines(canvas, world):
    canvas.stroke_style, canvas.line_width = "white", 0.7
    for beetle in world.agents(Beetle):
        for ant in world.agents(Ant):
            canvas.stroke_line(beetle.x, beetle.y, ant.x, ant.y)


antsim.scenario("street", ants=80, beetles=1, seed=6).show(overlay=all_lines)


# %%
# CHECK HELPERS
# HIDDEN SEED: 604118273
def _crowd(trial, size, sight):
    """Standing ants, the square that each was put in, and whom the engine lets each see."""
    truth = {}

    def look(ant):
        truth[ant.id] = {other.id for other in ant.nearby(Ant)}

    squares = [(a, b) for a in range(7) for b in range(6) for _ in range(trial.integer(0, 3))]
    xs = [size * (a + trial.random(0.02, 0.98)) for a, _ in squares]
    ys = [size * (b + trial.random(0.02, 0.98)) for _, b in squares]
    world = trial.sand(size=(7 * size, 6 * size), ant=look)
    world.add(Ant, len(squares), x=xs, y=ys, sight=sight)
    world.step()
    return world.agents(Ant), squares, truth


def _expect_seen(trial, looker, found, wanted, if_missing):
    trial.expect(
        isinstance(found, list) and all(hasattr(one, "id") for one in found),
        "A list of ants.",
        f"It gave {found!r:.200}.",
        "Start with an empty list, `append` the ants themselves, and `return` the list.",
    )
    ids = [one.id for one in found]
    expected = f"{looker!r} sees {len(wanted)} others, with a sight of {looker.sight:.1f}."
    happened = f"Your list has {len(ids)}."
    trial.expect(
        looker.id not in ids,
        expected,
        "The looker is in its own list.",
        "Its distance to itself is 0. Leave it out with `ant != looker`.",
    )
    trial.expect(
        set(ids) <= wanted,
        expected,
        f"{happened} Some of them are out of sight.",
        "Keep an ant only if its distance is at most `looker.sight`.",
    )
    trial.expect(set(ids) == wanted, expected, happened, if_missing)
    trial.expect(len(ids) == len(wanted), expected, happened, "Some ant is in the list twice.")


# %% [markdown]
# Your ants have called `nearest` for two weeks. Today you build what is behind it: first in the
# obvious way, and then in a way that still works with a hundred thousand ants. You will learn to
#
# - keep many things in **lists** and **dicts**, and go through them with **loops**,
# - draw on the live world,
# - count, time and plot the work that a program does,
# - find neighbours quickly with **buckets**.
#
# ## 1. Lists and loops
#
# A **list** holds many values in order. `len` says how many, and square brackets pick one.
# Counting starts at 0. What will this print? Predict, then run.

# %%
distances = [12, 3, 40]
distances.append(7)  # add one at the end
print(distances)
print(len(distances))
print(distances[0], distances[1])

# %% [markdown]
# A **`for` loop** runs its indented lines once for each item. Each time, the name after `for`
# stands for the next item. How many lines will this print?

# %%
total = 0
for distance in distances:
    total += distance  # short for: total = total + distance
    print("after", distance, "the total is", total)
print("done")

# %% [markdown]
# `world.agents(Ant)` is a list of all ants. The function below uses a pattern that you will need
# all day: **start with an empty list, loop, append some, return**.


# %%
def carriers(ants):
    found = []
    for ant in ants:
        if ant.carrying:
            found.append(ant)
    return found  # not indented under `for`: it comes after the whole loop


world = antsim.scenario("street", ants=8, size=(60, 40), seed=1)
world.run(100)
carriers(world.agents(Ant))

# %% [markdown]
# ### Exercise 1: `seen_naively` (1 point)
#
# Return a list of those `ants` that the `looker` can see: their distance from it is at most
# `looker.sight`. The looker may be one of the `ants`, but it does not see itself. Any order will
# do. You cannot use `nearby` here, because you are building it.
#
# <details><summary>Hint 1</summary>
#
# Start from `carriers`, and change the condition. `looker.distance(ant)` measures.
#
# </details>
# <details><summary>Hint 2</summary>
#
# Two things must be true, so you need `and`. One of them is `ant != looker`.
#
# </details>


# %%
def seen_naively(looker, ants):
    found = []
    # BEGIN SOLUTION
    for ant in ants:
        if ant != looker and looker.distance(ant) <= looker.sight:
            found.append(ant)
    # END SOLUTION
    return found


# %%
@antsim.check("seen_naively", points=1)
def _(seen_naively, trial):
    ants, _, truth = _crowd(trial, 8, trial.choice([5, 6, 10, 11]))
    hint = "Does `return` come after the whole loop? And do you compare with `looker.sight`?"
    for looker in ants[::4]:
        _expect_seen(trial, looker, seen_naively(looker, list(ants)), truth[looker.id], hint)


# %% [markdown]
# An **overlay** is a function that draws on the live world, in every frame. It gets a `canvas` to
# draw on, and the `world` to look at. This one draws a red line to each ant that *your* function
# finds. Red lines should stay inside the circle.


# %%
def seen_lines(canvas, world):
    canvas.stroke_style, canvas.line_width = "red", 2
    for beetle in world.agents(Beetle):
        canvas.stroke_circle(beetle.x, beetle.y, beetle.sight)
        for ant in seen_naively(beetle, world.agents(Ant)):
            canvas.stroke_line(beetle.x, beetle.y, ant.x, ant.y)


world = antsim.scenario("street", ants=40, beetles=1, size=(108, 72), seed=3)
world.show(overlay=[all_lines, seen_lines])

# %% [markdown]
# ## 2. How slow is it?
#
# Call one measurement of a distance a **sight check**. If 100 ants each check all 100, that makes
# 10,000 checks in a tick. **Predict:** how much longer do twice as many ants take?
#
# To find out we need ants. `import math` brings in Python's mathematics, such as the square root.
# With it we let the plane grow with the colony, so that it is always equally crowded.

# %%
import math


def scattered(count):
    """A world with ants all over it, one for every 40 square units."""
    world = antsim.scenario("street", ants=0, size=math.sqrt(40 * count), seed=1)
    world.add(Ant, count)
    return world


scattered(200).picture(300)

# %% [markdown]
# `time.perf_counter()` reads a stopwatch. A **`while` loop** repeats as long as its condition is
# true. Here it doubles the colony until that is too large. (If a loop never ends, press ■.)

# %%
import time

counts = []
naive_times = []
count = 50
while count <= 800:
    ants = scattered(count).agents(Ant)
    start = time.perf_counter()
    for looker in ants:
        seen_naively(looker, ants)
    seconds = time.perf_counter() - start
    print(count, "ants:", round(seconds, 3), "seconds")  # rounded to 3 decimals
    counts.append(count)
    naive_times.append(seconds)
    count = count * 2

# %% [markdown]
# Twice the ants take about **four** times as long: twice as many lookers each check twice as many
# ants. With *n* ants, that is *n* times *n* checks. How the work grows with *n* is called the
# **complexity** of a method, and this one is **quadratic**. A hundred thousand ants would need ten
# billion checks for one tick. How long would that take on your computer?
#
# ## 3. Buckets
#
# Here is the cure. Cut the plane into squares, called **buckets**, and note which ants stand in
# each. Then a looker can skip all the buckets that are far away.
#
# `//` divides and rounds down, so it tells which column or row a position is in. `int` turns `3.0`
# into the whole number `3`. Round brackets make a **tuple**: a few values that belong together,
# and cannot be changed. With buckets of size 10, where is (37.5, 9.9)?


# %%
def bucket_of(x, y, size):
    return (int(x // size), int(y // size))


print(bucket_of(37.5, 9.9, 10))

column, row = bucket_of(40, 25, 10)  # a tuple can be taken apart
print("column", column, "and row", row)

# %% [markdown]
# A **dict** keeps values under **keys**, as a dictionary keeps meanings under words. Keys can be
# numbers, texts or tuples. You have met a dict already: `world.latest`.

# %%
crumbs = {}  # an empty dict
crumbs[(3, 0)] = 25  # put 25 under the key (3, 0)
crumbs[(4, 2)] = 8
print(crumbs)
print(crumbs[(3, 0)])
print((4, 2) in crumbs, (9, 9) in crumbs, (9, 9) not in crumbs)
for key in crumbs:  # a loop goes through the keys
    print(key, "holds", crumbs[key])

# %% [markdown]
# Add the line `crumbs[(9, 9)]` and run it, so that you know a `KeyError` when you meet one. Then
# remove the line.
#
# ### Exercise 2: `fill_buckets` (2 points)
#
# Return a new dict. Its keys are buckets, as `bucket_of` gives them for this `size`. Under each key
# is the **list** of the ants that stand in that bucket. Empty buckets need no key.
#
# <details><summary>Hint 1</summary>
#
# Loop over the ants, and work out each one's key from `ant.x` and `ant.y`.
#
# </details>
# <details><summary>Hint 2</summary>
#
# `buckets[key].append(ant)` works only if there is a list under that key. So if the key is
# `not in` the dict yet, put an empty list there first.
#
# </details>


# %%
def fill_buckets(ants, size):
    buckets = {}
    # BEGIN SOLUTION
    for ant in ants:
        key = bucket_of(ant.x, ant.y, size)
        if key not in buckets:
            buckets[key] = []
        buckets[key].append(ant)
    # END SOLUTION
    return buckets


# %%
@antsim.check("fill_buckets", points=2)
def _(fill_buckets, trial):
    size = trial.integer(5, 14)
    ants, squares, _ = _crowd(trial, size, 8)
    try:
        buckets = fill_buckets(list(ants), size)
    except KeyError as error:
        hint = "A new key needs an empty list before you can append to it."
        trial.expect(False, "A dict of lists.", f"A `KeyError` for {error}.", hint)
    trial.expect(
        isinstance(buckets, dict) and all(isinstance(one, list) for one in buckets.values()),
        "A dict with a list under each key.",
        f"It gave {buckets!r:.200}.",
        "A bucket can hold several ants, so keep a list under each key. Then `return` the dict.",
    )
    held = sum(len(one) for one in buckets.values())
    trial.expect(
        held == len(ants),
        f"The buckets hold {len(ants)} ants in all.",
        f"They hold {held}.",
        "Append every ant once, and make a new list only for a key that is not there yet.",
    )
    for ant, square in zip(ants, squares, strict=True):
        trial.expect(
            ant in buckets.get(square, []),
            f"With size {size}, {ant!r} is under the key {square}.",
            f"Under that key there is {buckets.get(square, 'nothing')}.",
            "Get the key from `bucket_of`: first x, then y, then the `size` that you were given.",
        )


# %% [markdown]
# This overlay draws your buckets, with the number of ants in each.
# `stroke_rect(left, bottom, width, height)` draws the outline of a rectangle.


# %%
def bucket_counts(canvas, world):
    canvas.stroke_style, canvas.fill_style, canvas.line_width = "white", "black", 1
    buckets = fill_buckets(world.agents(Ant), 12)
    for key in buckets:
        column, row = key
        canvas.stroke_rect(column * 12, row * 12, 12, 12)
        canvas.fill_text(len(buckets[key]), column * 12 + 1, row * 12 + 1)


antsim.scenario("street", ants=40, size=(108, 72), seed=3).show(overlay=bucket_counts)

# %% [markdown]
# ## 4. Nine buckets are enough
#
# A beetle sees 12 units far. If buckets are 12 wide too, all that it sees lies in its own bucket
# or in the eight round it. To visit those, you need to count. `range(2, 5)` counts from 2 up to
# **but not including** 5. And a loop can stand inside a loop. Which pairs will this print?

# %%
for across in range(2, 5):
    for up in range(0, 2):
        print(across, up)

# %% [markdown]
# ### Exercise 3: `draw_nine` (1 point)
#
# Write an overlay. For **every** beetle in the world, draw the bucket that it stands in and the
# eight round it: nine squares of size 12, each with its own `canvas.stroke_rect`.
#
# <details><summary>Hint 1</summary>
#
# First draw only the beetle's own bucket, and watch it. `bucket_counts` shows how a column and a
# row become a square.
#
# </details>
# <details><summary>Hint 2</summary>
#
# The columns are `column - 1`, `column` and `column + 1`. Where must that `range` end?
#
# </details>


# %%
def draw_nine(canvas, world):
    canvas.stroke_style, canvas.line_width = "yellow", 2
    # BEGIN SOLUTION
    for beetle in world.agents(Beetle):
        column, row = bucket_of(beetle.x, beetle.y, 12)
        for across in range(column - 1, column + 2):
            for up in range(row - 1, row + 2):
                canvas.stroke_rect(across * 12, up * 12, 12, 12)
    # END SOLUTION


# %% [markdown]
# Does the red circle ever leave your yellow squares?

# %%
world = antsim.scenario("street", ants=40, beetles=2, size=(108, 72), seed=3)
world.show(overlay=[draw_nine, seen_lines])


# %%
@antsim.check("draw_nine", points=1)
def _(draw_nine, trial):
    drawn = set()

    class Canvas:
        def stroke_rect(self, x, y, width, height=None):
            drawn.add((x, y, width, width if height is None else height))

        def __getattr__(self, name):
            return lambda *args, **named: None

    world = trial.sand(size=(144, 96))
    homes = [(trial.integer(low, low + 2), trial.integer(1, 6)) for low in (1, 7)]
    for a, b in homes:
        world.add(Beetle, x=12 * a + trial.random(1, 11), y=12 * b + trial.random(1, 11))
    draw_nine(Canvas(), world)
    trial.expect(
        len(drawn) == 18,
        "18 different squares for 2 beetles.",
        f"It drew {len(drawn)}.",
        "Loop over all beetles, three columns and three rows. A `range` stops before its end.",
    )
    for x, y, width, height in sorted(drawn):
        happened = f"It called `stroke_rect({x:g}, {y:g}, {width:g}, {height:g})`."
        hint = "The last two arguments are the width and the height."
        trial.expect(width == height == 12, "Squares of size 12.", happened, hint)
        trial.expect(
            x % 12 == y % 12 == 0,
            "Squares on the grid: their corners are at 0, 12, 24 and so on.",
            happened,
            "Buckets do not move with the beetle. Multiply a column and a row by 12.",
        )
        trial.expect(
            any(math.dist((x / 12, y / 12), home) < 1.5 for home in homes),
            f"Squares round the beetles' buckets, {homes[0]} and {homes[1]}.",
            happened,
            "Start one column to the left of the beetle's own, and one row below.",
        )


# %% [markdown]
# ### Exercise 4: `seen_in_nine` (2 points)
#
# Return the same list as in exercise 1, in any order, but check **only the ants in the nine
# buckets** round the looker. `buckets` is a dict like that of exercise 2, with no key for an empty
# bucket. `size` is at least the looker's sight. The check watches which ants you measure.
#
# <details><summary>Hint 1</summary>
#
# Visit nine keys, as in `draw_nine`, but with `size` in place of 12. Skip a key that is not `in`
# the dict.
#
# </details>
# <details><summary>Hint 2</summary>
#
# An ant in a near bucket can still be out of sight. So a third loop goes through
# `buckets[key]`, with the same test as in exercise 1.
#
# </details>


# %%
def seen_in_nine(looker, buckets, size):
    found = []
    # BEGIN SOLUTION
    column, row = bucket_of(looker.x, looker.y, size)
    for across in range(column - 1, column + 2):
        for up in range(row - 1, row + 2):
            if (across, up) in buckets:
                for ant in buckets[(across, up)]:
                    if ant != looker and looker.distance(ant) <= looker.sight:
                        found.append(ant)
    # END SOLUTION
    return found


# %%
@antsim.check("seen_in_nine", points=2)
def _(seen_in_nine, trial):
    measured = set()

    class Watched:
        """Stands in for an ant, and notes when somebody asks where it is."""

        def __init__(self, ant, square):
            self.ant, self.id, self.square = ant, ant.id, square

        def __getattr__(self, name):
            measured.add(self)
            return getattr(self.ant, name)

        def distance(self, other):
            return math.dist(self.place, getattr(other, "place", other))

        def __repr__(self):
            return repr(self.ant)

    size = trial.integer(6, 14)
    ants, squares, truth = _crowd(trial, size, size - trial.random(0, 1))
    ants = [Watched(*pair) for pair in zip(ants, squares, strict=True)]
    buckets = {square: [ant for ant in ants if ant.square == square] for square in squares}
    for looker in ants:
        measured.clear()
        try:
            found = seen_in_nine(looker, buckets, size)
        except KeyError as error:
            hint = "An empty bucket has no key. Test with `in` before you open one."
            trial.expect(False, "A list of ants.", f"A `KeyError` for {error}.", hint)
        near = sum(math.dist(ant.square, looker.square) < 1.5 for ant in ants)
        trial.expect(
            all(math.dist(ant.square, looker.square) < 1.5 for ant in measured),
            f"It checks only the {near} ants in the nine buckets round {looker.square}.",
            f"It checked {len(measured)} of all {len(ants)}, and some in other buckets.",
            "Work out the nine keys from the looker's position and `size`, and open only those.",
        )
        hint = "Do you open all nine buckets, and `return` only after all the loops?"
        _expect_seen(trial, looker, found, truth[looker.id], hint)


# %% [markdown]
# Now for the race. To be fair, the stopwatch includes filling the buckets. **Predict** the shape
# of the new curve. `plt.plot` takes a list of x values and a list of y values.

# %%
import matplotlib.pyplot as plt

bucket_times = []
for count in counts:
    ants = scattered(count).agents(Ant)
    start = time.perf_counter()
    buckets = fill_buckets(ants, 8)
    for looker in ants:
        seen_in_nine(looker, buckets, 8)
    bucket_times.append(time.perf_counter() - start)

plt.plot(counts, naive_times, marker="o", label="naive")
plt.plot(counts, bucket_times, marker="o", label="buckets")
plt.xlabel("ants")
plt.ylabel("seconds for one tick")
plt.legend()
plt.show()

# %% [markdown]
# If you solved exercise 1 after you ran the first stopwatch, run that cell again, and then this.
#
# Nine buckets hold about 14 ants here, however large the world is. So twice the ants take only
# twice as long: the work is **linear**. Would that still hold if all ants stood on one spot?
#
# ## 5. How large should a bucket be?
#
# Smaller buckets fit the circle of sight better, but then nine are not enough.
#
# ### Exercise 5: `keys_in_reach` (2 points)
#
# Picture a circle of radius `reach` round (`x`, `y`), and the smallest upright square round that
# circle. Return a list of keys `(column, row)` for buckets of any `size`. It must have **every**
# bucket that the circle touches, **none** that lies wholly outside the square, and none twice.
#
# For example, `keys_in_reach(15, 12, 4, 10)` gives `[(1, 0), (1, 1)]`, in any order.
#
# <details><summary>Hint 1</summary>
#
# Draw it on paper. The square's lower left corner is at (`x - reach`, `y - reach`). Which bucket
# is that in? And the upper right corner?
#
# </details>
# <details><summary>Hint 2</summary>
#
# Two loops run from the first corner's column and row to the second corner's, which must be
# included. Appending a tuple takes two pairs of brackets: `keys.append((across, up))`.
#
# </details>


# %%
def keys_in_reach(x, y, reach, size):
    keys = []
    # BEGIN SOLUTION
    left, bottom = bucket_of(x - reach, y - reach, size)
    right, top = bucket_of(x + reach, y + reach, size)
    for across in range(left, right + 1):
        for up in range(bottom, top + 1):
            keys.append((across, up))
    # END SOLUTION
    return keys


# %% [markdown]
# Watch the buckets that it picks. Change `SIZE` to 2, and then to 30.

# %%
SIZE = 5


def reach_squares(canvas, world):
    canvas.stroke_style, canvas.line_width = "yellow", 1
    for beetle in world.agents(Beetle):
        for column, row in keys_in_reach(beetle.x, beetle.y, beetle.sight, SIZE):
            canvas.stroke_rect(column * SIZE, row * SIZE, SIZE, SIZE)


world = antsim.scenario("street", ants=40, beetles=2, size=(108, 72), seed=3)
world.show(overlay=[reach_squares, seen_lines])


# %%
@antsim.check("keys_in_reach", points=2)
def _(keys_in_reach, trial):
    for size in [10, 3, 25] * 4:
        x, y = trial.integer(20, 90) + 0.5, trial.integer(20, 90) + 0.5
        reach = trial.integer(4, 13)
        keys = keys_in_reach(x, y, reach, size)
        call = f"`keys_in_reach({x}, {y}, {reach}, {size})`"
        happened = f"It gave {keys!r:.300}."
        trial.expect(
            isinstance(keys, list) and all(type(key) is tuple and len(key) == 2 for key in keys),
            "A list of tuples `(column, row)`.",
            happened,
            "Append each key as one tuple, and `return` the list.",
        )
        trial.expect(len(set(keys)) == len(keys), "No key twice.", happened, "Visit each once.")
        for key in keys:
            gap = max(abs((key[0] + 0.5) * size - x), abs((key[1] + 0.5) * size - y)) - size / 2
            trial.expect(
                gap <= reach and key[0] % 1 == key[1] % 1 == 0,
                f"{call} has no bucket outside the square.",
                f"It has {key}.",
                "That is too many. Let the square's corners decide where to start and stop.",
            )
        for angle in range(0, 360, 5):
            for far in range(reach + 1):
                turn = math.radians(angle)
                u, v = x + far * math.cos(turn), y + far * math.sin(turn)
                if (key := (math.floor(u / size), math.floor(v / size))) not in keys:
                    trial.expect(
                        False,
                        f"{call} has {key}, since ({u:.1f}, {v:.1f}) is in reach.",
                        happened,
                        "A bucket is missing. Does each `range` include the last column or row?",
                    )


# %% [markdown]
# A stopwatch gives another answer every time, so now we **count**. Say that opening a bucket is one
# piece of work, and so is checking an ant. **Predict:** which size makes the least work?


# %%
def work_per_look(ants, size):
    buckets = fill_buckets(ants, size)
    work = 0
    for looker in ants:
        for key in keys_in_reach(looker.x, looker.y, looker.sight, size):
            work += 1
            if key in buckets:
                work += len(buckets[key])
    return work / len(ants)


thousand = scattered(1000).agents(Ant)
sizes = [2, 3, 4, 6, 8, 10, 12, 16, 24, 32]
works = []
for size in sizes:
    works.append(work_per_look(thousand, size))

plt.plot(sizes, works, marker="o")
plt.xlabel("bucket size (an ant sees 8 units far)")
plt.ylabel("work for one look")
plt.show()

# %% [markdown]
# Tiny buckets are mostly empty, and huge ones are full of ants out of sight. The bottom of the
# valley is close to the ants' sight. That is the size which Keno März and Clas Rurik chose for the
# first-semester ant simulation that this course follows.
#
# ## 6. Refreshing every fifth step
#
# They had a second idea: ants are slow, so why fill the buckets anew in every tick? Every fifth
# might do. But in between, an ant can walk into sight while it is still listed in a far bucket.
# Let us count how often that happens. `aged` gives old buckets with the ants as they are now.


# %%
def aged(buckets, ants):
    by_id = {}
    for ant in ants:
        by_id[ant.id] = ant
    result = {}
    for key in buckets:
        result[key] = []
        for ant in buckets[key]:
            result[key].append(by_id[ant.id])
    return result


def count_misses(size):
    world = scattered(200)
    buckets = fill_buckets(world.agents(Ant), size)
    for age in range(0, 9):
        ants = world.agents(Ant)
        old = aged(buckets, ants)
        in_sight = 0
        found = 0
        for looker in ants:
            in_sight += len(seen_naively(looker, ants))
            found += len(seen_in_nine(looker, old, size))
        print("buckets", age, "ticks old: missed", in_sight - found, "of", in_sight)
        world.step()


count_misses(8)

# %% [markdown]
# The shortcut has a price: the answer is no longer exact. Now try `count_misses(12)`. Larger
# buckets stay right for a while. For how long can you be **sure**?
#
# ### Exercise 6: `longest_wait` (2 points)
#
# A looker opens the nine buckets round the place where it stands **now**. The buckets are `size`
# wide, it sees `sight` far, and the others walk at most `speed` in a tick. Return the greatest age
# of the buckets, in whole ticks, at which it cannot miss anyone, wherever it stands.
#
# `size` is at least `sight`, and `speed` is above 0. For example, `longest_wait(8, 8, 1)` is 0 and
# `longest_wait(15, 8, 2)` is 3.
#
# <details><summary>Hint 1</summary>
#
# Draw the worst case: the looker stands at the very edge of its bucket. How far do the nine buckets
# reach on that side? How much of that is to spare?
#
# </details>
# <details><summary>Hint 2</summary>
#
# A missed ant was outside the nine buckets when they were filled, and is in sight now. How many
# whole steps fit into the strip between the two? Use `//`, or count up with `while`.
#
# </details>


# %%
def longest_wait(size, sight, speed):
    # BEGIN SOLUTION
    return (size - sight) // speed
    # END SOLUTION


# %%
@antsim.check("longest_wait", points=2, trials=1)
def _(longest_wait, trial):
    cases = [(8, 8, 1, 0), (15, 8, 2, 3), (12, 8, 1, 4), (20, 12, 0.5, 16), (30, 5, 7, 3)]
    # BEGIN HIDDEN
    for _ in range(20):
        sight, speed, wait = trial.integer(3, 20), trial.integer(1, 12) / 4, trial.integer(0, 30)
        cases.append((sight + speed * (wait + trial.choice([0, 0.25, 0.75])), sight, speed, wait))
    # END HIDDEN
    for size, sight, speed, wait in cases:
        found = longest_wait(size, sight, speed)
        expected = f"`longest_wait({size}, {sight}, {speed})` is {wait}."
        happened = f"It gave {found!r}."
        trial.expect(isinstance(found, int | float), expected, happened, "`return` a number.")
        trial.expect(found % 1 == 0, expected, happened, "Only whole ticks count: round down.")
        hint = (
            "By then an ant from outside the nine buckets could be in sight. Draw the worst case."
        )
        trial.expect(found <= wait, expected, happened, hint)
        hint = "It can wait longer. Only the others' steps count, and they may use the whole strip."
        trial.expect(found == wait, expected, happened, hint)


# %% [markdown]
# Buckets that are filled in every fifth tick get 4 ticks old. So for ants, size 12 is exact. But is
# it worth it? See below.
#
# ## Things to try
#
# - Filling costs one piece of work for each ant, so filling in every fifth tick saves 0.8 for each
#   look. How many more ants do nine buckets of size 12 hold than nine of size 8? Who wins?
# - Change the 40 in `scattered` to 4, for a dense crowd. Where is the valley now?
# - antsim uses buckets too. In any live view, click an ant, open **Overlays** and set **Buckets**
#   to `Ant`. Compare an ant on a busy street with one that is alone.
# - Watch what buckets make possible:
#   `antsim.scenario("large-map", ants=100_000, size=2000, piles=600).show()`.
#
# ## A baseline to beat
#
# Among the `thousand` ants, opening every bucket of the square costs **23.3** pieces of work for a
# look, at the best sizes, 8 to 10. Get below **22**, with a `keys_in_reach` that still passes its
# check. Does the circle really touch the buckets in the square's corners?

# %%
work_per_look(thousand, 8)

# %% [markdown]
# ## Your own ant
#
# Paste last week's `my_ant` over this one, with its helpers, or start from here.
# `ant.nearby(Ant)` is a list of all ants in sight, found with buckets, and now you can loop over
# it. An ant that carries a crumb has just come from food. Can your ant make use of that?


# %%
def my_ant(ant):
    food = ant.nearest(Food)
    if ant.carrying:
        ant.mark()
        ant.face(ant.home)
        ant.drop()
    elif food:
        ant.face(food)
        ant.take(food)
    elif ant.blocked():
        ant.turn(150)
    elif ant.smell(30) > ant.smell(-30):
        ant.turn(15)
    elif ant.smell(-30) > ant.smell(30):
        ant.turn(-15)
    else:
        ant.turn(ant.random(-20, 20))
    ant.forward()


antsim.scenario("street", ant=my_ant, seed=1).show()

# %% [markdown]
# ## Handing in
#
# Save the notebook with Ctrl+S, and run the next cell. It shows what the saved file earns. Then
# upload that file.

# %%
import antsim

antsim.hand_in()
