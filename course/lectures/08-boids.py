# %% [markdown]
# # Lecture 08: Flocks without a leader
#
# Three rules, and a way to obey them all at once.

# %% [markdown]
# Notes: Minute 0. This lecture needs labs 01 to 07, and no maths beyond Pythagoras. It goes from
# vectors to steering, then to the three rules, and ends with the states of a flock. If time is
# short, leave out the slide on thresholds.

# %% [markdown]
# ## Which bird is in charge?

# %%
import antsim

antsim.scenario("boids", attraction=5, seed=2).show()  # still at tick 600

# %% [markdown]
# Notes: Minute 1. Let flocks form, and have the room pick a leader. Pause, click that bird, tick
# **Follow** in the inspector, and play on. Does it stay in front? The inspector shows that it runs
# the same code as all the others.

# %% [markdown]
# ## Nobody is
#
# ![A boid steers towards the centre of those in sight, towards their mean velocity, and away from
# those that are too near.](../figures/boids/three_rules.png)
#
# Craig Reynolds showed in 1987 that three rules are enough. He called his birds **boids**.

# %% [markdown]
# Notes: Minute 3. Each bird sees only its neighbours. The rules disagree all the time: one says
# "closer", and another "further away". An ant's `if` would obey one of them. A boid obeys all at
# once, so it needs wishes that can be added up.

# %% [markdown]
# ## Can we add up angles?
#
# **Ask the room.** Two birds have the headings 350 and 10. What is their mean heading?

# %% [markdown]
# **Answer.** The mean of the numbers is due west, although both fly nearly east.
#
# ![The mean of the numbers 350 and 10 is 180, which points west. The mean of the two arrows points
# east.](../figures/lectures_late/mean_heading.png)

# %% [markdown]
# Notes: Minute 5. Someone will work out 180 at once. Have two students point their arms at 350 and
# at 10, and point yours at 180. Angles jump at 360, and arrows do not. So today we use arrows.

# %% [markdown]
# ## A vector is an arrow, and a pair of numbers
#
# ![The vector (3, 4) is 5 long. Adding (2, -3) gives (5, 1), and scaling it by -0.5 gives (-1.5,
# -2).](../figures/boids/vectors.png)
#
# - To **add**, walk one arrow and then the other.
# - To **scale**, multiply both numbers. A negative factor turns the arrow round.

# %% [markdown]
# Notes: Minute 7. Take the panels one at a time. The first number goes east, and the second north.
# An arrow has no fixed starting point, so we may move the orange one to the tip of the blue one.

# %% [markdown]
# ## Adding in Python
#
# A boat heads north at 4, and the river flows east at 3.

# %%
boat = (0, 4)
river = (3, 0)
print(boat + river)

# %% [markdown]
# **Ask the room.** What does this print?

# %% [markdown]
# **Answer.** Python's `+` joins tuples, as it joins lists. We need a function of our own.

# %% [markdown]
# Notes: Minute 9. Nearly everyone says `(3, 4)`. Run it: `(0, 4, 3, 0)`. There is no error, which
# makes this slip hard to find in the lab.

# %% [markdown]
# ## Two small functions


# %%
def plus(one, other):
    return (one[0] + other[0], one[1] + other[1])


def length(vector):
    dx, dy = vector
    return (dx * dx + dy * dy) ** 0.5


print(plus(boat, river), length(plus(boat, river)))

# %% [markdown]
# **Ask the room.** Where does the boat go, and how fast?

# %% [markdown]
# **Answer.** To `(3, 4)`, at a speed of 5.

# %% [markdown]
# Notes: Minute 11. Ask before you run it. Some will say 7: lengths do not add up, unless the arrows
# point the same way. The power 0.5 is the square root. Have the room dictate a third function,
# `times`, which scales.

# %% [markdown]
# ## Steering changes the velocity
#
# ![Steering adds a short arrow to the old velocity, which gives the new
# one.](../figures/boids/steering.png)
#
# 1. `boid.steer(dx, dy)` adds a vector to the **velocity**.
# 2. `boid.fly()` adds the velocity to the position.

# %% [markdown]
# Notes: Minute 13. An ant turns on the spot, and stands still unless it walks. A boid is more like
# a puck on ice: it keeps its velocity until something changes it. Ask what a boid does if it never
# steers. It flies straight on.

# %% [markdown]
# ## A pull towards one point


# %%
def planet(boid):
    boid.steer_towards((120, 80), 0.015)
    # boid.airspeed *= 0.98
    boid.fly()


# %% [markdown]
# `steer_towards` adds an arrow of that length, which points at the middle of the sky.
#
# **Ask the room.** What paths will these birds fly?

# %% [markdown]
# Notes: Minute 15. Most expect them to fly to the middle and stay there. Have everybody draw a path
# in the air. Leave the comment as it is for now.

# %% [markdown]
# ## Planets, live

# %%
antsim.scenario("boids", boid=planet, boids=80, seed=1).show()

# %% [markdown]
# Notes: Minute 16. They swing round the middle, and never settle. Click one to see its trail. Then
# go back a slide and take out the `#`, which adds a brake. Ask again, and run both cells.

# %% [markdown]
# ## Why they orbit
#
# - A pull bends a path, but does not end it.
# - A bird that reaches the middle is at its fastest there, and overshoots.
# - With a brake, it loses a little speed in each tick, and spirals in.
#
# Steering says how the velocity should **change**. It does not say where to be.

# %% [markdown]
# Notes: Minute 18. The Moon has been falling towards the Earth in this way for a long time. In a
# flock, the second rule does the job of the brake: it evens out the differences between neighbours.

# %% [markdown]
# ## The sky has no edges
#
# ![Two boids at opposite edges of the sky. The short way between them crosses the
# edge.](../figures/boids/wrapping.png)
#
# **Ask the room.** The sky is 240 wide. How far is it from `x = 1` to `x = 239`?

# %% [markdown]
# **Answer.** Only 2. Never subtract positions: `boid.offset(other)` knows the short way.

# %% [markdown]
# Notes: Minute 20. Whoever leaves on the right comes back on the left. The offset is the vector
# from this boid to the other one. With 238, a flock would be torn apart whenever it crossed the
# edge.

# %% [markdown]
# ## Rule 1: keep together
#
# ![The boid steers towards the centre of the others in sight.](../figures/boids/keep_together.png)
#
# **Ask the room.** The offsets to three others are (2, 0), (0, 4) and (4, 2). Where is their
# centre?

# %% [markdown]
# **Answer.** At the offset (2, 2), which is their mean.

# %% [markdown]
# Notes: Minute 22. Do the three rules by hand, since writing them is the lab. Some will stop at the
# sum, (6, 6). Then a bird in a large flock would be pulled much harder than one in a small flock.

# %% [markdown]
# ## Rule 2: keep pace
#
# ![The boid steers from its own velocity towards the others' mean
# velocity.](../figures/boids/keep_pace.png)
#
# **Ask the room.** I fly at (0, 1), and the others at (1, 0). Which way should I steer?

# %% [markdown]
# **Answer.** By (1, -1): what I want, minus what I have.

# %% [markdown]
# Notes: Minute 24. The usual answer is (1, 0). Add that on the board: it gives (1, 1), which is not
# their velocity. Then ask what a bird should do if it already flies as they do. Nothing, and the
# difference is indeed (0, 0).

# %% [markdown]
# ## Rule 3: keep apart
#
# ![The boid steers away from those that are nearer than 4.](../figures/boids/keep_apart.png)
#
# **Ask the room.** One bird is 1 to my east, and another 3 to my west. Which way do I go?

# %% [markdown]
# **Answer.** West. The nearer one pushes harder.

# %% [markdown]
# Notes: Minute 26. In the lab, a push is 4 minus the distance: here 3 to the west, and 1 to the
# east. At a distance of 4 it has faded to nothing, so it does not switch on with a jolt.

# %% [markdown]
# ## All three at once
#
# Each rule returns a vector. A **weight** says how much it counts.
#
# | Rule | Its wish | Weight | Scaled |
# |---|---|---|---|
# | Keep together | (2, 2) | 0.01 | (0.02, 0.02) |
# | Keep pace | (1, -1) | 0.15 | (0.15, -0.15) |
# | Keep apart | (-2, 0) | 0.05 | (-0.10, 0) |
# | **The boid steers by** | | | **(0.07, -0.13)** |

# %% [markdown]
# Notes: Minute 28. These are our three answers, with the lab's weights. There is no `if`, and no
# rule wins. The result is a compromise that none of them asked for. To learn what a rule does, set
# its weight to 0.

# %% [markdown]
# ## Can one rule make order?


# %%
def copycat(boid):
    other = boid.nearest(antsim.Boid)
    if other:
        boid.match(other, 0.3)  # copies a little of its velocity
    boid.airspeed = 0.8
    boid.turn(boid.random(-3, 3))
    boid.fly()


# %% [markdown]
# **Ask the room.** Nobody is attracted to anybody. Will 400 birds agree on a direction? Who chooses
# it?

# %% [markdown]
# Notes: Minute 30. Each bird heeds one neighbour, and makes a small random mistake in every tick.
# Many expect small groups that fly in all directions for ever.

# %% [markdown]
# ## Copycats, live

# %%
antsim.scenario("boids", boid=copycat, boids=400, seed=2).show()  # still at tick 1500

# %% [markdown]
# Notes: Minute 31. Raise the **Speed**. By tick 1,000 most of them fly the same way. Press
# **New seed**, and see which way they take then.

# %% [markdown]
# ## Nobody chooses
#
# - By chance, a few more birds fly one way than any other.
# - They are copied more often, so their majority grows, as an ants' street does.
# - Mistakes work against that. With turns of up to 30 degrees, the birds no longer agree.

# %% [markdown]
# Notes: Minute 33. If there is time, go back, change both 3s to 30, and run the behaviour again. So
# the same rule gives order or disorder, depending on one number. That leads to the next part.

# %% [markdown]
# ## Gas, liquid, solid
#
# Dutot, Olivier and Savin compare flocks to the states of matter.
#
# | Attraction | State | The birds |
# |---|---|---|
# | 1 | Gas | meet and part again |
# | 4 | Liquid | stay in flocks, but change places |
# | 9 | Solid | keep their places in the flock |
#
# **Ask the room.** A photograph can tell a gas from a liquid. What would you measure to tell a
# liquid from a solid?

# %% [markdown]
# Notes: Minute 34. Leave the question open during the demo. People suggest speed, or how close the
# birds are. Ask whether that would tell water from ice.

# %% [markdown]
# ## The three states, live

# %%
antsim.scenario("boids", attraction=1, seed=1).show()

# %% [markdown]
# Notes: Minute 35. Move **Attraction** to 4, and wait for flocks. Under **Change**, pick **Dye**,
# and drag a stripe across one: it blurs. Go on to 9, wait, press **Wash**, and dye again: now the
# stripe lasts.

# %% [markdown]
# ## It takes two photographs
#
# ![A dyed stripe is mixed up later in a liquid, but stays in a
# solid.](../figures/lectures_late/two_photographs.png)
#
# The measure `kept` is the share of neighbours that are still neighbours 100 ticks later. It is
# about 0.45 in our liquid, and 0.97 in our solid.

# %% [markdown]
# Notes: Minute 37. This answers the question. The dye did the same job as the first photograph. We
# have turned "it looks frozen" into a number, and a number can be swept.

# %% [markdown]
# ## Where does one state end?
#
# ![The line from (2, 0.4) to (4, 0.8) crosses the level 0.5 at
# 2.5.](../figures/boids/threshold.png)
#
# Sweep the attraction, join the dots, and see where the line crosses a level. That is a
# **threshold**. It depends on the level, and the level is our choice.

# %% [markdown]
# Notes: Minute 39. These dots are made up, to show the method. The paper assumes two thresholds,
# but does not measure them. The students do so in the lab.

# %% [markdown]
# ## Hawks: is a liquid safer, or a solid?

# %%
liquid = antsim.scenario("boids", attraction=4, predators=4, truce=400, seed=1)
liquid.show(beside=liquid.restarted(attraction=9))  # still at tick 500

# %% [markdown]
# Notes: Minute 40. Take a vote before you run it. The liquid is on the left, and four hawks arrive
# in tick 400. Raise the **Speed**, and pause near tick 1,400. In that tick the liquid has 132 boids
# left, and the solid 128. Ask whether that settles it.

# %% [markdown]
# ## One run can go either way
#
# | | Gas | Liquid | Solid |
# |---|---|---|---|
# | Boids that outlive 1,000 ticks with four hawks | 52% | 60% | 67% |
# | 95% interval, from 20 seeds | 51 to 53 | 58 to 62 | 64 to 71 |
#
# The paper expects the liquid to do best, and does not test it. In this model the solid does. With
# slow hawks, the two cannot be told apart.

# %% [markdown]
# Notes: Minute 42. In these runs the flocks had 1,000 ticks to form before the hawks came. Our
# single run pointed the other way, which is the lesson of lab 07 again.

# %% [markdown]
# ## Summary
#
# - A **vector** is an arrow. Unlike angles, vectors can be added and averaged.
# - **Steering** changes the velocity, and the velocity changes the position.
# - **Three rules**, weighted and added, make a flock without a leader.
# - One parameter takes the flock across two **thresholds**, from gas to solid.
#
# **In the lab** you write the three rules, and a move that saves more boids than any change of
# state.

# %% [markdown]
# Notes: Minute 44. The move is a bullfighter's: do not run from the hawk, but step aside. The lab
# introduces the one further tool that it needs, the dot product.
