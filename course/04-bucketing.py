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


def _expect_list(trial, found):
    trial.expect(
        isinstance(found, list) and all(isinstance(one, Ant) for one in found),
        "A list of ants.",
        f"It gave {found!r:.200}.",
        "Start with an empty list, `append` the ants themselves, and `return` the list.",
    )


def _expect_no_others(trial, looker, found, wanted):
    ids = [one.id for one in found]
    expected = f"{looker!r} sees {len(wanted)} others, with a sight of {looker.sight:.1f}."
    hint = "Its distance to itself is 0. Leave it out with `ant != looker`."
    trial.expect(looker.id not in ids, expected, "The looker is in its own list.", hint)
    hint = "Keep an ant only if its distance is at most `looker.sight`."
    trial.expect(set(ids) <= wanted, expected, "Some in your list are out of sight.", hint)
    hint = "Visit each ant once."
    trial.expect(len(ids) == len(set(ids)), expected, "An ant is in your list twice.", hint)


def _expect_all(trial, looker, found, wanted, hint):
    missing = wanted - {one.id for one in found}
    expected = f"{looker!r} sees {len(wanted)} others, with a sight of {looker.sight:.1f}."
    trial.expect(not missing, expected, f"Your list lacks {len(missing)} of them.", hint)


# %% [markdown]
# Your ants have called `nearest` since lab 02. Today you build what is behind it: first in the
# obvious way, and then in a way that still works with a hundred thousand ants. This lab has four
# new ideas:
#
# 1. An **overlay** draws on the live world, so that you can watch your code work.
# 2. **More loops:** a `while` loop, and a loop inside a loop.
# 3. **Complexity** says how the work grows with the number of ants.
# 4. **Buckets** find neighbours without measuring to everybody.
#
# There are six exercises, worth 10 points in all.
#
# ## 1. Who is in sight?
#
# You know this pattern from last week: **start with an empty list, loop, append some, return**.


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
# Return a list of those `ants` that the `looker` can see: the ones within `looker.sight` of it.
# The looker may be one of the `ants`, but it does not see itself. Any order will do. You cannot use
# `nearby` here, because you are building it.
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
        # ALLOW <= -> <: "Within" leaves open whether an ant exactly at the limit is seen.
        if ant != looker and looker.distance(ant) <= looker.sight:
            found.append(ant)
    # END SOLUTION
    return found


# %%
@antsim.check("seen_naively", points=1)
def _(seen_naively, trial):
    ants, _, truth = _crowd(trial, 8, trial.choice([5, 6, 10, 11]))
    cases = [(looker, list(ants)) for looker in ants[::4]]
    # BEGIN HIDDEN
    cases += [(ants[0], []), (ants[0], ants[1:]), (ants[-1], ants[::-2])]
    # END HIDDEN
    for looker, others in cases:
        wanted = truth[looker.id] & {ant.id for ant in others}
        found = seen_naively(looker, others)
        _expect_list(trial, found)
        _expect_no_others(trial, looker, found, wanted)
        hint = "Does `return` come after the whole loop? And do you compare with `looker.sight`?"
        _expect_all(trial, looker, found, wanted, hint)


# %% [markdown]
# An **overlay** is a function that draws on the live world. The view calls it for every frame, with
# a `canvas` to draw on and the `world` to look at. It draws in the world's own x and y:
#
# | Call | Draws |
# |---|---|
# | `canvas.stroke_line(x1, y1, x2, y2)` | a line from one point to another |
# | `canvas.stroke_circle(x, y, radius)` | a circle |
# | `canvas.stroke_rect(left, bottom, width, height)` | a rectangle |
# | `canvas.fill_text(text, x, y)` | a text or a number |
#
# This one draws a red line to each ant that *your* function finds. For that it has a loop inside a
# loop: for each beetle, the inner loop runs from start to end. The red lines should stay inside the
# circle. **Try it:** change `"red"` to another colour.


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
# To find out, we need colonies of any size. In `scattered`, the plane grows with the colony, so
# that it is always equally crowded. `math.sqrt` is the square root.

# %%
import math


def scattered(count):
    """A world with ants all over it, one for every 40 square units."""
    world = antsim.scenario("street", ants=0, size=math.sqrt(40 * count), seed=1)
    world.add(Ant, count)
    return world


scattered(200).picture(300)

# %% [markdown]
# A **`while` loop** is like an `if` that repeats: it runs its lines again and again, for as long as
# its condition is true. Which numbers will this print? (If a loop never ends, press ■.)

# %%
count = 50
while count <= 800:
    print(count)
    count = count * 2

# %% [markdown]
# Here is the same loop with a stopwatch. `time.perf_counter()` gives the time in seconds, so we
# read it before and after all the ants have looked around.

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
# Here is the cure. Cut the plane into large squares, called **buckets**, and note which ants stand
# in each. Then a looker can skip all the buckets that are far away.
#
# ![A plane cut into buckets of size 10, with five ants. Beside it is a dict with the key (3, 0) for
# the ants a and c, (1, 2) for b and d, and (0, 1) for e.](figures/buckets/filing.png)
#
# Like last week's cells, a bucket is named by a tuple: its column and its row. `//` divides and
# rounds down, so `37.5 // 10` is `3.0`. Ant **a** stands at (37.5, 6.9). Guess both lines:


# %%
def bucket_of(x, y, size):
    return (int(x // size), int(y // size))


print(bucket_of(37.5, 6.9, 10))

column, row = bucket_of(40, 25, 10)  # a tuple can be taken apart
print("column", column, "and row", row)

# %% [markdown]
# Last week your dicts held numbers. A dict can hold **lists** too. As with counting, a new key
# needs a first value, and here that is an empty list. Guess what this prints:

# %%
by_legs = {}
for name, legs in [("ant", 6), ("spider", 8), ("beetle", 6)]:
    if legs not in by_legs:
        by_legs[legs] = []
    by_legs[legs].append(name)
print(by_legs)

# %% [markdown]
# ### Exercise 2: `fill_buckets` (2 points)
#
# Return a new dict like the one in the picture. Its keys are buckets, as `bucket_of` gives them for
# this `size`. Under each key is the **list** of the ants that stand in that bucket. Empty buckets
# need no key.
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
@antsim.check("fill_buckets", parts={"right keys": 0.7, "every ant once": 0.7, "any size": 0.6})
def _(fill_buckets, trial):
    def filled(ants, size):
        try:
            buckets = fill_buckets(list(ants), size)
        except KeyError as error:
            hint = "A new key needs an empty list before you can append to it."
            trial.expect(False, "A dict of lists.", f"A `KeyError` for {error}.", hint)
        trial.expect(
            isinstance(buckets, dict) and all(isinstance(one, list) for one in buckets.values()),
            "A dict with a list under each key.",
            f"It gave {buckets!r:.200}.",
            "A bucket can hold several ants, so keep a list under each key, and `return` the dict.",
        )
        return buckets

    def expect_keys(ants, squares, size, buckets):
        for ant, square in zip(ants, squares, strict=True):
            keys = [key for key in buckets if ant in buckets[key]]
            expected = f"With size {size}, {ant!r} is under the key {square}."
            happened = f"Under that key there is {buckets.get(square, 'nothing')}."
            trial.expect(
                square in buckets and keys in ([], [square]), expected, happened, keys_hint
            )

    keys_hint = "Get the key from `bucket_of`: first x, then y, then the `size` you were given."
    ants, squares, _ = _crowd(trial, 12, 8)
    buckets = filled(ants, 12)
    with trial.part("every ant once"):
        held = [ant for one in buckets.values() for ant in one]
        trial.expect(
            len(held) == len(ants) and all(ant in held for ant in ants),
            f"The buckets hold each of the {len(ants)} ants once.",
            f"They hold {len(held)}, and {len(set(held))} different ones.",
            "Append every ant once, and make a new list only for a key that is not there yet. "
            "`return` comes after the whole loop.",
        )
        # BEGIN HIDDEN
        is_empty, hint = not any(filled([], 12).values()), "Make a new dict in each call."
        trial.expect(is_empty, "With no ants, it holds none.", "It holds some.", hint)
        # END HIDDEN
    with trial.part("right keys"):
        expect_keys(ants, squares, 12, buckets)
    with trial.part("any size"):
        size = trial.integer(4, 7)
        ants, squares, _ = _crowd(trial, size, 8)
        buckets = filled(ants, size)
        if trial.held("right keys"):  # or else one slip would count twice
            expect_keys(ants, squares, size, buckets)
        expected = f"With size {size}, {len(set(squares))} buckets are in use."
        trial.expect(len(buckets) >= len(set(squares)), expected, "You have fewer.", keys_hint)
    trial.require_any("right keys", "any size")


# %% [markdown]
# This overlay draws your buckets, with the number of ants in each.
# Notice how it turns a column and a row back into a corner.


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
# A beetle can see 12 units. If the buckets are 12 wide too, all that it sees lies in its own bucket
# or in the eight around it.
#
# ![On the left, a looker measures to all 60 ants. On the right, it measures only to the 12 in the
# nine buckets around it, and finds the same ants in its circle of sight.](figures/buckets/nine.png)
#
# To visit a block of buckets, put a loop over the rows inside a loop over the columns. Remember
# that a `range` stops before its end. Which pairs will this print?

# %%
for across in range(2, 5):
    for up in range(0, 2):
        print(across, up)

# %% [markdown]
# ### Exercise 3: `draw_nine` (1 point)
#
# Write an overlay. For **every** beetle in the world, draw the bucket that it stands in and the
# eight around it: nine squares of size 12, each with its own `canvas.stroke_rect`.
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
    insets = trial.random(0.1, 0.9), trial.random(11.1, 11.9)
    # BEGIN HIDDEN
    insets = insets[::-1]
    # END HIDDEN
    for (a, b), inset in zip(homes, insets, strict=True):
        world.add(Beetle, x=12 * a + inset, y=12 * b + 12 - inset)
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
            f"Squares around the beetles' buckets, {homes[0]} and {homes[1]}.",
            happened,
            "Start one column to the left of the beetle's own, and one row below.",
        )


# %% [markdown]
# ### Exercise 4: `seen_in_nine` (2 points)
#
# Return the same list as in exercise 1, in any order, but check **only the ants in the nine
# buckets** around the looker. `buckets` is a dict like that of exercise 2, with no key for an empty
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
# An ant in a nearby bucket can still be out of sight. So a third loop goes through the list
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
                    # ALLOW <= -> <: As in `seen_naively`.
                    if ant != looker and looker.distance(ant) <= looker.sight:
                        found.append(ant)
    # END SOLUTION
    return found


# %%
@antsim.check("seen_in_nine", parts={"all in sight": 0.7, "no others": 0.7, "nine buckets": 0.6})
def _(seen_in_nine, trial):
    from collections import defaultdict

    measured = set()

    class Watched:
        """Stands in for an ant in a far bucket, and notes when somebody measures it."""

        __class__ = Ant  # so that `distance`, `offset` and the like accept it

        def __init__(self, ant):
            self.ant, self.id = ant, ant.id

        def __getattr__(self, name):
            if not name.startswith("_"):
                measured.add(self.id)
            return getattr(self.ant, name)

    size = trial.integer(6, 14)
    # BEGIN HIDDEN
    size += 12
    # END HIDDEN
    ants, squares, truth = _crowd(trial, size, size - trial.random(0, 1))
    near, far = defaultdict(list), defaultdict(list)
    for ant, square in zip(ants, squares, strict=True):
        near[square].append(ant)
        far[square].append(Watched(ant))
    finds_some = skips_some = False
    for looker, home in zip(ants, squares, strict=True):
        buckets = {key: near[key] if math.dist(key, home) < 1.5 else far[key] for key in near}
        measured.clear()
        try:
            found = seen_in_nine(looker, buckets, size)
        except KeyError as error:
            with trial.part("all in sight"):
                hint = "An empty bucket has no key. Test with `in` before you open one."
                trial.expect(False, "A list of ants.", f"A `KeyError` for {error}.", hint)
            found = seen_in_nine(looker, defaultdict(list, buckets), size)
        _expect_list(trial, found)
        with trial.part("nine buckets"):
            trial.expect(
                not measured,
                f"It checks only the ants in the nine buckets around {home}.",
                f"It checked {len(measured)} in other buckets.",
                "Work out nine keys from the looker's position and `size`, and open only those.",
            )
        with trial.part("no others"):
            _expect_no_others(trial, looker, found, truth[looker.id])
        with trial.part("all in sight"):
            hint = "Do you open all nine buckets, and `return` only after all the loops?"
            _expect_all(trial, looker, found, truth[looker.id], hint)
        finds_some |= any(one.id in truth[looker.id] for one in found)
        outside = sum(math.dist(key, home) > 1.5 for key in squares)
        skips_some |= len(measured) < outside and len(found) < outside
    hint = "Open the nine buckets around the looker, and no others."
    trial.expect(finds_some and skips_some, "It searches with buckets.", "It does not.", hint)


# %% [markdown]
# Now for the race. To be fair, the stopwatch includes filling the buckets. **Predict** the shape
# of the new curve. The lines with `plt` only draw the chart.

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
# Picture a circle of radius `reach` around (`x`, `y`), and the dashed square that just fits around
# it. Return a list of keys `(column, row)` for buckets of any `size`. It must have **every** bucket
# that the circle touches, **none** that lies wholly outside the square, and none twice.
#
# ![A circle of radius 4 around (15, 12), in a dashed square from (11, 8) to (19, 16). The square
# touches 2 buckets of size 10, or 16 of size 3.](figures/buckets/reach.png)
#
# So `keys_in_reach(15, 12, 4, 10)` gives `[(1, 0), (1, 1)]`, in any order.
#
# <details><summary>Hint 1</summary>
#
# The square's lower left corner is at (`x - reach`, `y - reach`). Which bucket
# is that in? And the upper right corner?
#
# </details>
# <details><summary>Hint 2</summary>
#
# Two loops run from the first corner's column and row to the second corner's, which must be
# included. Appending a tuple takes two pairs of parentheses: `keys.append((across, up))`.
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
@antsim.check("keys_in_reach", parts={"none missing": 0.7, "none outside": 0.7, "none twice": 0.6})
def _(keys_in_reach, trial):
    def gaps(key):
        """From the circle's centre to the bucket, across and up."""
        return [
            max(0, at * size - to, to - (at + 1) * size) for at, to in zip(key, (x, y), strict=True)
        ]

    sizes = [10, 3, 25] * 4
    # BEGIN HIDDEN
    sizes += [2, 7, 40] * 4
    # END HIDDEN
    for size in sizes:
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
        with trial.part("none twice"):
            trial.expect(len(set(keys)) == len(keys), "No key twice.", happened, "Visit each once.")
        with trial.part("none outside"):
            for key in keys:
                trial.expect(
                    max(gaps(key)) <= reach and key[0] % 1 == key[1] % 1 == 0,
                    f"{call} has no bucket outside the square.",
                    f"It has {key}.",
                    "That is too many. Let the square's corners decide where to start and stop.",
                )
        with trial.part("none missing"):
            column, row, steps = int(x // size), int(y // size), range(-7, 8)
            for key in [(column + across, row + up) for across in steps for up in steps]:
                if math.hypot(*gaps(key)) < reach and key not in keys:
                    hint = "A bucket is missing. Does each `range` include the last column or row?"
                    trial.expect(False, f"{call} has {key}, which is in reach.", happened, hint)
    count = len(set(keys_in_reach(50.5, 50.5, 12, 3)))
    hint = "The number of buckets depends on `reach` and `size`."
    trial.expect(30 < count < 150, "About 81 keys for reach 12 and size 3.", f"{count}.", hint)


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
plt.xlabel("bucket size (an ant can see 8 units)")
plt.ylabel("work for one look")
plt.show()

# %% [markdown]
# Tiny buckets are mostly empty, and huge ones are full of ants out of sight. The bottom of the
# valley is close to the ants' sight. That is the size that Keno März and Clas Rurik chose for the
# first-semester ant simulation that this course follows.
#
# ## 6. Refreshing every fifth step
#
# They had a second idea: ants are slow, so why refill the buckets in every tick? Every fifth
# might do. But in between, an ant can walk into sight while it is still listed in a far bucket.
# The next cell counts how often that happens. Just run it: you do not need to study its code.


# %%
def aged(buckets, ants):
    """The old buckets, with each ant as it is now."""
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
# A looker opens the nine buckets around the place where it stands **now**. The buckets are `size`
# wide, the looker can see `sight` units, and the others walk at most `speed` units in a tick.
# Return the greatest age of the buckets, in whole ticks, at which the looker cannot miss anyone,
# wherever it stands.
#
# ![The worst case. The looker stands at the right edge of its bucket, so the nine buckets reach one
# size to its right. Its sight is shorter. An ant from outside the nine buckets walks across the
# strip between the two.](figures/buckets/waiting.png)
#
# `size` is at least `sight`, and `speed` is above 0. For example, `longest_wait(8, 8, 1)` is 0 and
# `longest_wait(15, 8, 2)` is 3.
#
# <details><summary>Hint 1</summary>
#
# The picture shows the worst case: the looker stands at the very edge of its bucket. How long is
# the arrow with the question mark?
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
@antsim.check("longest_wait", parts={"whole ticks": 0.7, "safe": 0.7, "longest": 0.6}, trials=1)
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
        with trial.part("whole ticks"):
            trial.expect(found % 1 == 0, expected, happened, "Only whole ticks count: round down.")
        with trial.part("safe"):
            hint = "By then an ant from outside could be in sight. Look at the worst case again."
            trial.expect(found < wait + 1, expected, happened, hint)
        with trial.part("longest"):
            hint = (
                "It can wait longer. Only the others' steps count, and they have the whole strip."
            )
            trial.expect(found >= wait, expected, happened, hint)
        trial.expect(abs(found - wait) <= 1, expected, happened, "Look at the picture again.")


# %% [markdown]
# Buckets that are refilled in every fifth tick are at most 4 ticks old. So for ants, size 12 is
# exact. But is it worth it? The first question below asks just that.
#
# ## Things to try
#
# - Filling costs one piece of work for each ant, so filling in every fifth tick saves 0.8 for each
#   look. How many more ants do nine buckets of size 12 hold than nine of size 8? Which costs less?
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
# `old_ant` is the ant that you saved in lab 03. Write only what is new, and leave the rest to it.
# `ant.nearby(Ant)` is a list of all the ants in sight, and you can loop over it. An ant that
# carries a crumb has just come from food. Can your ant make use of that?

# %%
from antsim.mine import ant_from, my_world

old_ant = ant_from("03")


def my_ant(ant):
    # What is new goes here.
    old_ant(ant)


antsim.scenario("street", ant=my_ant, seed=1).show()

# %% [markdown]
# ## Your own world
#
# Now your code does the looking, whenever an ant calls `nearest` or `nearby`. Here are 800 ants
# with your naive sight. Watch how quickly the ticks go by.

# %%
my_world("03b", my_ant, seen_naively, ants=800, size=(270, 180)).show()

# %% [markdown]
# It crawls. Here are the same ants with your buckets. They do exactly the same things. How much
# faster do the ticks go by? From now on, your world runs on these buckets.

# %%
my_world("03b", my_ant, fill_buckets, seen_in_nine, ants=800, size=(270, 180)).show()

# %% [markdown]
# ## Handing in
#
# Save the notebook with Ctrl+S, and run the next cell. It shows what the saved file earns. Then
# upload that file.
#
# **Next:** in lab 04b, *Classes*, you make objects of your own, and plant bushes in your world.

# %%
import antsim

antsim.hand_in()
