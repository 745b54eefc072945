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
# # Lecture 04: Who is near me?
#
# Three thousand ants, and each looks round in every tick. Open **Overlays**, switch on **Buckets**,
# zoom in and click an ant. The caption says how much work it is spared.

# %%
import antsim
from antsim import Ant

antsim.scenario("large-map", seed=1).show()

# %% [markdown]
# ## Handshakes
#
# **For the room:** everybody here asks everybody else how far away they sit. How many questions is
# that? And in a room twice as full?
#
# <details><summary>Answer</summary>
#
# With 30 people, 30 times 29 = 870. With 60 it is 3,540: about four times as many.
#
# </details>
#
# - A **list** holds many values, and a **`for` loop** visits each.
# - A loop in a loop visits every pair. Trace this one on the board before you run it.

# %%
insects = ["ant", "bee", "fly"]
for one in insects:
    for other in insects:
        print(one, "looks at", other)
print(len(insects) * len(insects), "looks")

# %% [markdown]
# ## How work grows
#
# - `while` repeats as long as its condition holds. `range(n)` counts from 0 to n - 1.
# - A faster computer divides the time by a fixed number. A better method changes the **shape** of
#   the curve, and that is what **complexity** describes.

# %%
import matplotlib.pyplot as plt

counts = []
everyone = []
neighbours = []
count = 10
while count <= 200:
    counts.append(count)
    everyone.append(count * count)
    neighbours.append(count * 15)
    count += 10

plt.plot(counts, everyone, label="each checks everyone: quadratic")
plt.plot(counts, neighbours, label="each checks 15: linear")
plt.xlabel("ants")
plt.ylabel("checks in a tick")
plt.legend()
plt.show()

# %% [markdown]
# **For the room:** suppose that a check takes a millionth of a second. How long is one tick of
# 100,000 ants, on each curve?
#
# <details><summary>Answer</summary>
#
# 10,000 seconds, which is nearly three hours, against a second and a half.
#
# </details>
#
# ## An address for every place
#
# - Nobody searches a whole town for a friend. You know the street.
# - `//` turns a position into an address. A **tuple** keeps column and row together.
# - A **dict** finds what is under a key at once, however many keys it has.

# %%
print(37 // 10, 39.9 // 10, 40 // 10)

treasure = {(3, 0): "crumbs", (4, 2): "a beetle"}
print(treasure[(3, 0)])
print((5, 5) in treasure)

# %% [markdown]
# An **overlay** draws on the live world. This one shows the addresses, and each ant's sight.


# %%
def addresses(canvas, world):
    canvas.stroke_style, canvas.line_width = "white", 1
    for x in range(0, 60, 10):
        for y in range(0, 40, 10):
            canvas.stroke_rect(x, y, 10, 10)
            canvas.fill_text((x // 10, y // 10), x + 0.5, y + 0.5)
    canvas.stroke_style = "red"
    for ant in world.agents(Ant):
        canvas.stroke_circle(ant.x, ant.y, ant.sight)


antsim.scenario("first-ant", ants=2, seed=7).show(overlay=addresses)

# %% [markdown]
# **For the room:** pause it. Is it enough for an ant to search its own square?
#
# <details><summary>Answer</summary>
#
# No. Two ants can touch and still have a border between them. It must search every square that its
# circle reaches into.
#
# </details>
#
# **For the room:** why not make the squares tiny, so that they fit the circle exactly?
#
# <details><summary>Answer</summary>
#
# Opening a square is work too, even an empty one. With one giant square we are back at the start.
# The best size lies between, and the lab measures it.
#
# </details>
#
# **For the room:** when do buckets not help at all?
#
# <details><summary>Answer</summary>
#
# When all ants are in a few buckets. Press Reset in the first view and click an ant at a hill.
#
# </details>
#
# ## Exact, or fast?
#
# - The squares must be kept up to date as the ants walk. That is one step for each ant: linear.
# - Doing it less often saves work, but the lists go stale, like an old address book.
# - A shortcut is fine if you know what it can get wrong. In the lab you count its mistakes.
