# %% [markdown]
# # Lecture 04: Who is near me?
#
# Loops inside loops, how work grows, and how buckets make a hundred thousand ants possible.

# %% [markdown]
# Notes: Minute 0. Recall last week in one sentence each: a list, a `for` loop, a tuple and a dict.
# Today they work together. So far we have asked whether a program is right, and now we also ask
# how long it takes.

# %% [markdown]
# ## Three thousand ants

# %%
import antsim

antsim.scenario("large-map", seed=1).show()

# %% [markdown]
# Notes: Minute 1. Each of these ants looks round in every tick. Students have called `nearest` for
# weeks: ask how they would write it. The computer has no eyes, only a list of positions. Somebody
# will say "measure the distance to each", which is right, and is where we start.

# %% [markdown]
# ## Handshakes
#
# **Ask the room.** Everybody here asks everybody else how far away they sit. How many questions is
# that? And in a room twice as full?

# %% [markdown]
# **Answer.** With 30 people, 30 times 29 = 870. With 60 it is 3,540: about four times as many.

# %% [markdown]
# Notes: Minute 4. Use the real size of your room too. Most say that twice the people ask twice the
# questions. Ask what has doubled: the number who ask, and also the number that each has to ask.

# %% [markdown]
# ## Everybody looks at everybody
#
# ![A table of lookers and of those looked at. Three ants fill 9 squares, six fill 36, and twelve
# fill 144.](../figures/lectures_early/pairs.png)
#
# Each row is one looker, and each square is one **sight check**.

# %% [markdown]
# Notes: Minute 6. The small table fits four times into the next one. For simplicity we let each
# ant check itself too. One loop goes along a row: ask what it takes to go through all the rows.

# %% [markdown]
# ## A loop inside a loop

# %%
for one in ["ant", "bee"]:
    for other in ["ant", "bee"]:
        print(one, "looks at", other)
    print(one, "is done")

# %% [markdown]
# **Ask the room.** How many lines will it print, and which is the second?

# %% [markdown]
# **Answer.** Six, and the second is `ant looks at bee`. The inner loop runs from start to end in
# *each* round of the outer one.

# %% [markdown]
# Notes: Minute 8. Trace it on the board before you run it. The usual wrong idea is that both loops
# advance together. Compare them with the hands of a clock: the minutes go all the way round for
# each hour.

# %% [markdown]
# ## A loop that does not know how often

# %%
count = 100
while count * count < 1_000_000:
    print(count, "ants need", count * count, "checks")
    count = count * 2

# %% [markdown]
# **`while`** repeats as long as its condition is true.
#
# **Ask the room.** Which count is printed last? And what happens without the last line?

# %% [markdown]
# **Answer.** 800, since 1,600 fails the test. Without the last line `count` never changes, and the
# loop never ends.

# %% [markdown]
# Notes: Minute 11. The underscores only make a long number readable. Use `for` when you have the
# items, and `while` when you know only when to stop. Do not run the endless version here, since it
# floods the slide. In the lab, the stop button ends such a loop.

# %% [markdown]
# ## How work grows
#
# ![Checks in a tick against the number of ants. If each checks everyone, the curve bends upwards.
# If each checks 15, it is a low, straight line.](../figures/lectures_early/growth.png)
#
# The shape of this curve is a method's **complexity**. With twice the ants, a **linear** method
# takes twice as long, and a **quadratic** one four times.

# %% [markdown]
# Notes: Minute 14. Suppose that each ant somehow had to check only 15 others, however large the
# world is. With few ants there is hardly a difference, which is why slow methods go unnoticed in
# small tests.

# %% [markdown]
# ## Does it matter?
#
# **Ask the room.** Suppose that a check takes a millionth of a second. How long is one tick of
# 100,000 ants, on each curve?

# %% [markdown]
# **Answer.** 10,000 seconds, which is nearly three hours, against a second and a half.
#
# A computer that is ten times as fast still needs 17 minutes. It divides the time by a fixed
# number, but a better method changes the **shape** of the curve.

# %% [markdown]
# Notes: Minute 16. Ask for a gut feeling first, and then let pairs work it out: 100,000 times
# 100,000 is ten billion. Nearly all of those checks find an ant that is far out of sight.

# %% [markdown]
# ## An address for every place
#
# ![Five ants on a plane that is cut into squares of size 10. A dict has the list of ants for each
# square that is not empty.](../figures/buckets/filing.png)
#
# Nobody searches a whole town for a friend: you know the street. So cut the plane into squares,
# called **buckets**, and keep a list of the ants in each.

# %% [markdown]
# Notes: Minute 19. Read the dict aloud: the keys are tuples, and the values are lists. Empty
# buckets have no key. Ask what changes when ant `e` walks to the right, across the line.

# %% [markdown]
# ## From a position to an address

# %%
print(37 // 10, 39.9 // 10, 40 // 10)

# %% [markdown]
# `//` divides, and rounds down.
#
# **Ask the room.** Buckets are 10 wide. In which one is an ant at x = 37 and y = 9?

# %% [markdown]
# **Answer.** In `(3, 0)`. One division for each direction finds it, with no search at all.

# %% [markdown]
# Notes: Minute 21. Expect `(4, 1)` from those who round. The border at 40 belongs to the next
# bucket. Last week's cells were buckets of size 1. A decimal gives `3.0`, and `int` makes that a
# whole number.

# %% [markdown]
# ## A dict of lists

# %%
buckets = {(3, 0): ["a", "c"], (1, 2): ["b", "d"], (0, 1): ["e"]}
buckets[(0, 1)].append("f")
print(len(buckets), len(buckets[(0, 1)]))
print((2, 2) in buckets)

# %% [markdown]
# A dict finds a key at once, however many keys it has.
#
# **Ask the room.** What will it print?

# %% [markdown]
# **Answer.** `3 2` and `False`. There are three buckets, and that one now holds two ants.

# %% [markdown]
# Notes: Minute 23. Read line 2 from the left: the dict, the list under this key, append to that
# list. Ask what would happen with the key `(2, 2)`: a `KeyError`. Filling such a dict is an
# exercise, so stop there.

# %% [markdown]
# ## Draw what you think
#
# An **overlay** is a function that draws on the live world, in every frame.


# %%
def addresses(canvas, world):
    canvas.stroke_style, canvas.line_width = "white", 1
    for column in range(0, 6):
        for row in range(0, 4):
            canvas.stroke_rect(column * 10, row * 10, 10, 10)
            canvas.fill_text((column, row), column * 10 + 0.5, row * 10 + 0.5)


# %% [markdown]
# **Ask the room.** How many squares does it draw, and in which order?

# %% [markdown]
# **Answer.** 24: first the left column from the bottom up, and then the next.

# %% [markdown]
# Notes: Minute 25. `stroke_rect` takes the left edge, the bottom edge, the width and the height.
# As with a behaviour, we only write the function, and the view calls it.

# %% [markdown]
# ## A second overlay

# %%
from antsim import Ant


def sight(canvas, world):
    canvas.stroke_style, canvas.line_width = "red", 2
    for ant in world.agents(Ant):
        canvas.stroke_circle(ant.x, ant.y, ant.sight)


# %% [markdown]
# **Ask the room.** Is it enough for an ant to search its own square?

# %% [markdown]
# Notes: Minute 27. This one draws what each ant can see. Take a vote on the question, and let the
# picture settle it.

# %% [markdown]
# ## Addresses, live

# %%
world = antsim.scenario("first-ant", ants=2, seed=7)
world.show(overlay=[addresses, sight])  # still at tick 20

# %% [markdown]
# Notes: Minute 28. Pause a few times, and let the room name the squares that one circle reaches
# into. Ask for the largest number that is possible. It is nine.

# %% [markdown]
# ## Its own square is not enough
#
# ![On the left, a looker checks all 60 ants. On the right, it checks only the 12 in the nine
# buckets round it, and finds the same ones.](../figures/buckets/nine.png)
#
# Two ants can touch, and still have a border between them. If a bucket is at least as wide as an
# ant can see, **nine** buckets are always enough.

# %% [markdown]
# Notes: Minute 30. Both sides find the same orange ants. An ant in a yellow bucket can still be
# out of sight, so we still measure. Now imagine the world ten times as large, and equally crowded:
# the left gets worse, and the right stays as it is.

# %% [markdown]
# ## Be the buckets
#
# Each block of three seats by three is a bucket. Who sits within two seats of you?
#
# **Ask the room.** Whom do you have to ask? And how does that change if the hall is twice as
# large?

# %% [markdown]
# **Answer.** Only the people in your own block and in the eight round it. A larger hall changes
# nothing for you, so the work of the whole room grows only with the number of people.

# %% [markdown]
# Notes: Minute 32. Pick one student in the middle, and let the nine blocks raise their hands. In a
# small room, use blocks of two seats by two. This is the linear curve from before.

# %% [markdown]
# ## antsim does it too

# %%
antsim.scenario("large-map", seed=1).show()  # still at tick 100

# %% [markdown]
# Notes: Minute 34. Let the ants spread out. Raise the **Zoom**, and click on an ant. Open
# **Overlays**, and set **Buckets** to `Ant`. The caption says how much work it is spared. Then
# press **Reset**, pause, and click on an ant at a hill: it is spared far less.

# %% [markdown]
# ## When buckets fail
#
# **Ask the room.** When do buckets not help at all?

# %% [markdown]
# **Answer.** When all ants are in a few buckets, as on a hill at the start. Then everybody checks
# everybody again. Buckets are linear only while the crowd is spread out.

# %% [markdown]
# Notes: Minute 36. If nobody sees it, ask what happens in the hall when everybody stands at the
# door. A claim about speed always comes with an assumption about the data.

# %% [markdown]
# ## How large should a bucket be?
#
# ![The same circle of sight over large buckets and over small ones. Two large ones cover it, or
# sixteen small ones.](../figures/buckets/reach.png)
#
# **Ask the room.** Why not make the squares tiny, so that they fit the circle exactly?

# %% [markdown]
# **Answer.** Opening a square is work too, even an empty one. With one giant square we are back at
# the start. The best size lies between, and the lab measures it.

# %% [markdown]
# Notes: Minute 38. Let people bet on the best size for ants that see 8 steps far, and write the
# bets down for the lab.

# %% [markdown]
# ## Exact, or fast?
#
# ![A looker stands at the edge of its bucket. An ant walks into its sight while it is still listed
# in a bucket that is not opened.](../figures/buckets/waiting.png)
#
# Ants walk, so the buckets must be filled again and again. Doing that less often saves work, but
# the lists go stale, like an old address book.

# %% [markdown]
# Notes: Minute 41. Filling is one step for each ant, so it is linear. Ask what can go wrong with
# old lists: we miss an ant that is in sight. A shortcut is fine if you know what it can get wrong.
# How long one may safely wait is the lab's last exercise.

# %% [markdown]
# ## In the lab
#
# - A **loop inside a loop** visits every pair, and **`while`** repeats until you are done.
# - **Complexity** says how work grows. Checking every pair is quadratic.
# - **Buckets** give the same answer with linear work.
# - An **overlay** shows what your code is doing.
#
# You write both ways of seeing, and plug them into your own world. With the first it crawls, and
# with the second it runs.

# %% [markdown]
# Notes: Minute 43. Advise students to draw the nine buckets on paper before they write the loops.
# Most mistakes are a `range` that ends one too soon.
