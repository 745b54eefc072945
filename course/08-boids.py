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
# # Lab 08: Boids
#
# No bird in this sky is the leader. Run the cell, and watch flocks form all the same.

# %%
import antsim
from antsim import Boid

antsim.scenario("boids", attraction=5, seed=1).show()

# %% [markdown]
# These birds are **boids**. Craig Reynolds showed in 1987 that three rules make them flock: keep
# together, keep pace, and keep apart. This lab has four new ideas:
#
# 1. **Vectors** are pairs of numbers that stand for arrows.
# 2. **Steering** changes a velocity a little in each tick.
# 3. **The three rules** each give a vector, and their sum makes a flock.
# 4. **Thresholds** are where a flock turns from a gas into a liquid, and then into a solid.
#
# There are six exercises, worth 10 points in all.
#
# ## 1. A vector is a pair of numbers
#
# "3 to the east and 4 to the north" is the vector `(3, 4)`. Think of it as an arrow. To **add** two
# arrows, walk one and then the other: add the first numbers, and add the second numbers. To
# **scale** an arrow, multiply both numbers. Pythagoras gives its **length**.
#
# ![The vector (3, 4) is 5 long. Adding (2, -3) gives (5, 1), and scaling it by -0.5 gives
# (-1.5, -2).](figures/boids/vectors.png)
#
# Here they are as functions. Predict the three lines that this prints.

# %%
import math


def plus(one, other):
    return (one[0] + other[0], one[1] + other[1])


def times(factor, vector):
    return (factor * vector[0], factor * vector[1])


def length(vector):
    dx, dy = vector  # this unpacks the pair into two variables
    return math.sqrt(dx * dx + dy * dy)


print(length((-6, 8)))
print(plus((3, 4), (-1, 2)))
print(times(-2, (3, 4)))

# %% [markdown]
# Why do we need `plus`? Python's own `+` does something else with tuples. Predict, then run.

# %%
flight, wind = (3, 4), (2, -3)
flight + wind

# %% [markdown]
# ### Exercise 1: `capped` (1 point)
#
# A bird can steer only so hard. `capped(vector, longest)` returns the vector as it is if its length
# is at most `longest`. Otherwise it returns a vector with the same direction and the length
# `longest`. So `capped((6, 8), 5)` is `(3, 4)`. It must work for `(0, 0)` too.
#
# <details><summary>Hint 1</summary>
#
# `(6, 8)` has the length 10. By what factor did the example scale it, and where does that factor
# come from?
#
# </details>
# <details><summary>Hint 2</summary>
#
# Deal with short vectors first, in an `if` with a `return`. Then you never divide by 0.
#
# </details>


# %%
def capped(vector, longest):
    # BEGIN SOLUTION
    # STARTER: return vector
    # ALLOW <= -> <: A vector of exactly that length is scaled by 1.
    if length(vector) <= longest:
        return vector
    return times(longest / length(vector), vector)
    # END SOLUTION


print(capped((6, 8), 5), capped((1, 1), 5))


# %%
# CHECK HELPERS
# HIDDEN SEED: 640817
def _pair(trial, found):
    trial.expect(
        isinstance(found, tuple | list)
        and len(found) == 2
        and all(isinstance(number, int | float) for number in found),
        "It returns a pair of numbers.",
        f"It returned `{found!r}`.",
        "In every case, `return` a pair such as `(dx, dy)`. To add two vectors, use `plus`.",
    )
    return tuple(found)


def _polar(size, degrees):
    return size * math.cos(math.radians(degrees)), size * math.sin(math.radians(degrees))


def _text(vector):
    return f"({round(vector[0], 2) + 0:g}, {round(vector[1], 2) + 0:g})"


def _same(one, other):
    return math.dist(one, other) < 0.001


def _along(one, other):
    """Whether two vectors point the same way."""
    sizes = math.hypot(*one) * math.hypot(*other)
    return sizes > 1e-9 and one[0] * other[0] + one[1] * other[1] > 0.999 * sizes


def _ask(trial, rule, others, at=(15, 15), own=(0.6, 0), hawk=False):
    """What a rule gives for one boid. Each of the others is an offset and a velocity."""
    found = []

    def asker(boid):
        if boid.dyed:
            found.append(rule(boid, boid.nearest(Boid)) if hawk else rule(boid))

    def put(offset, velocity, **more):
        x, y = (at[0] + offset[0]) % 30, (at[1] + offset[1]) % 30
        heading = math.degrees(math.atan2(velocity[1], velocity[0])) % 360
        world.add(Boid, x=x, y=y, heading=heading, airspeed=math.hypot(*velocity), **more)

    world = trial.world("boids", boid=asker, predator=asker, boids=0, size=30)
    put((0, 0), own, dyed=True)
    for offset, velocity in others:
        put(offset, velocity, rank=int(hawk))
    trial.run(world, 1, follow=Boid)
    return _pair(trial, found[0])


def _alone(trial, rule):
    hint = "With nobody in sight, return `(0, 0)` before you divide by anything."
    try:
        found = _ask(trial, rule, [])
    except ZeroDivisionError:
        trial.expect(False, "A boid that is alone gets (0, 0).", "It divided by zero.", hint)
    trial.expect(
        _same(found, (0, 0)), "A boid that is alone gets (0, 0).", f"It got {_text(found)}.", hint
    )


def _around(trial, centre, count, spread):
    """Vectors that lie evenly on a circle round a centre."""
    first = trial.random(0, 360)
    steps = [_polar(spread, first + 360 * n / count) for n in range(count)]
    return [(centre[0] + dx, centre[1] + dy) for dx, dy in steps]


# %%
@antsim.check("capped", points=1)
def _(capped, trial):
    longest = trial.random(2, 6)
    for angle in trial.random(20, 70), trial.random(110, 340):
        for size in trial.random(9, 20), 1.05 * longest:
            vector, wanted = _polar(size, angle), _polar(longest, angle)
            found = _pair(trial, capped(vector, longest))
            trial.expect(
                _same(found, wanted),
                f"`capped({_text(vector)}, {longest:.2f})` is {_text(wanted)}.",
                f"It is {_text(found)}, which has the length {math.hypot(*found):.2f}.",
                "Scale both numbers by the same factor, so that the length becomes `longest`.",
            )
    for vector in _polar(trial.random(0.2, 1.9), angle), (0, 0):
        found = _pair(trial, capped(vector, longest))
        trial.expect(
            _same(found, vector),
            f"`capped({_text(vector)}, {longest:.2f})` is {_text(vector)}.",
            f"It is {_text(found)}.",
            "A vector that is short enough stays as it is.",
        )
    # BEGIN HIDDEN
    for angle in 0, 90, 180, 270, trial.random(180, 270):
        for size in 0.99 * longest, 1.01 * longest, 1000:
            vector, wanted = _polar(size, angle), _polar(min(size, longest), angle)
            found = _pair(trial, capped(vector, longest))
            trial.expect(
                _same(found, wanted),
                f"`capped({_text(vector)}, {longest:.2f})` is {_text(wanted)}.",
                f"It is {_text(found)}.",
                "Compare the vector's length with `longest`, whichever way it points.",
            )
    # END HIDDEN


# %% [markdown]
# ## 2. Steering
#
# An ant turns on the spot. A boid has a **velocity**: the vector by which it moves in each tick.
#
# ![Steering adds a short arrow to the old velocity, which gives the new
# one.](figures/boids/steering.png)
#
# | A boid has | Meaning |
# |---|---|
# | `vx`, `vy` | The two numbers of its velocity. |
# | `steer(dx, dy)` | Adds a vector to the velocity. |
# | `fly()` | Moves by the velocity, but at most 1.2. |
# | `offset(thing)` | The vector from the boid to another boid, or to a place. |
# | `nearby(Boid)` | A list of the others that are at most 9 away. |
#
# These boids steer a little towards the middle of the sky in every tick. Will they come to rest
# there?


# %%
def moth(boid):
    dx, dy = times(0.0003, boid.offset((120, 80)))
    boid.steer(dx, dy)
    boid.fly()


antsim.scenario("boids", boid=moth, boids=60, seed=1).show()

# %% [markdown]
# They overshoot, like a swing: steering changes the velocity, and nothing here brakes.
#
# The sky is **wrapped**: whoever leaves on the right comes back on the left. It is 240 wide, so a
# boid at `x = 239` and one at `x = 1` are only 2 apart. Subtracting their positions would give 238.
# That is why you always use `offset`, which knows the short way.
#
# ![Two boids at opposite edges of the sky. The short way between them crosses the
# edge.](figures/boids/wrapping.png)
#
# ## 3. The three rules
#
# Each rule is a function that looks at the neighbours and **returns a vector**: the way in which
# this rule would like to steer. It does not do the steering. Later we add the three vectors up.
#
# ![The black boid steers towards the centre of those in sight, towards their mean velocity, and
# away from those that are nearer than 4.](figures/boids/three_rules.png)
#
# Adding up vectors in a loop works like adding up numbers. Where does this walk end?

# %%
total = (0, 0)
for stride in [(1, 0), (0, 2), (-3, 1)]:
    total = plus(total, stride)
print(total)

# %% [markdown]
# ### Exercise 2: `keep_together` (2 points)
#
# Return the vector from the boid to the **centre** of the others that it sees: the mean of its
# offsets to them. With nobody in sight, return `(0, 0)`. It must work across the edge of the sky.
#
# <details><summary>Hint 1</summary>
#
# Add up `boid.offset(other)` for all the others, as in the cell above.
#
# </details>
# <details><summary>Hint 2</summary>
#
# A mean is the total divided by the count. Dividing by 4 is scaling by `1 / 4`. Do it once, after
# the loop.
#
# </details>


# %%
def keep_together(boid):
    others = boid.nearby(Boid)
    # BEGIN SOLUTION
    # STARTER: return (0, 0)
    if len(others) == 0:
        return (0, 0)
    total = (0, 0)
    for other in others:
        total = plus(total, boid.offset(other))
    return times(1 / len(others), total)
    # END SOLUTION


# %%
@antsim.check("keep_together", parts={"alone": 0.6, "the centre": 0.7, "the edge": 0.7}, trials=1)
def _(keep_together, trial):
    def expect(count, at, hint, centre=None, unseen=()):
        centre = centre or _polar(trial.random(2, 4), trial.random(0, 360))
        offsets = _around(trial, centre, count, 4.5) if count > 1 else [centre]
        found = _ask(trial, keep_together, [(one, (0.6, 0)) for one in [*offsets, *unseen]], at)
        if _same(found, (count * centre[0], count * centre[1])):
            hint = "The direction is right. Divide the total by the number of others, once."
        trial.expect(
            _same(found, centre),
            f"With {count} in sight, their centre lies {_text(centre)} from the boid.",
            f"It returned {_text(found)}.",
            hint,
        )

    with trial.part("alone"):
        _alone(trial, keep_together)
    with trial.part("the centre"):
        hint = "Add up `boid.offset(other)` for all the others, and take the mean after the loop."
        expect(trial.integer(2, 3), (15, 15), hint)
        expect(trial.integer(4, 6), (15, 15), hint)
        # BEGIN HIDDEN
        hint = "All the others in sight count, and no more than those."
        expect(1, (15, 15), hint, _polar(8.9, trial.random(0, 360)), unseen=[(9.2, 0)])
        # END HIDDEN
    with trial.part("the edge"):
        hint = "This boid is at the edge. Use `offset`, and do not subtract positions."
        expect(1, (0.2, 29.8), hint, _polar(trial.random(2, 6), trial.random(110, 160)))
        if trial.held("the centre"):
            expect(4, (29.8, 0.2), hint, _polar(2, trial.random(0, 360)))
    trial.require_any("the centre", "the edge")


# %% [markdown]
# ### Exercise 3: `keep_pace` (1 point)
#
# Return the **change** that would give the boid the mean velocity of the others that it sees. If it
# flies at `(1, 0)` and their mean is `(0, 1)`, that is `(-1, 1)`. With nobody in sight, return
# `(0, 0)`.
#
# <details><summary>Hint 1</summary>
#
# Start from a copy of `keep_together`. Another boid's velocity is `(other.vx, other.vy)`.
#
# </details>
# <details><summary>Hint 2</summary>
#
# A change is what you want minus what you have.
#
# </details>


# %%
def keep_pace(boid):
    others = boid.nearby(Boid)
    # BEGIN SOLUTION
    # STARTER: return (0, 0)
    if len(others) == 0:
        return (0, 0)
    total = (0, 0)
    for other in others:
        total = plus(total, (other.vx - boid.vx, other.vy - boid.vy))
    return times(1 / len(others), total)
    # END SOLUTION


# %%
@antsim.check("keep_pace", points=1, trials=1)
def _(keep_pace, trial):
    _alone(trial, keep_pace)
    scenes = [(2, 6, (15, 15)), (trial.integer(3, 6), 6, (15, 15))]
    # BEGIN HIDDEN
    scenes += [(1, 7.9, (15, 15)), (4, 2, (0.2, 29.8))]
    # END HIDDEN
    for count, distance, at in scenes:
        own, change = _polar(0.4, trial.random(0, 360)), _polar(0.3, trial.random(0, 360))
        mean = own[0] + change[0], own[1] + change[1]
        places = _around(trial, (1, 0), count, distance)
        velocities = _around(trial, mean, count, 0.35 if count > 1 else 0)
        found = _ask(trial, keep_pace, list(zip(places, velocities, strict=True)), at, own)
        if _same(found, mean):
            hint = "That is their mean velocity. Subtract the boid's own."
        elif _same(found, (-change[0], -change[1])):
            hint = "It points the wrong way. Subtract the other way round."
        else:
            hint = "Find the mean of `(other.vx, other.vy)`, and subtract the boid's velocity."
        trial.expect(
            _same(found, change),
            f"At {_text(own)}, among {count} with the mean {_text(mean)}, it is {_text(change)}.",
            f"It returned {_text(found)}.",
            hint,
        )


# %% [markdown]
# ### Exercise 4: `keep_apart` (2 points)
#
# Each other boid that is nearer than 4 gives a push straight away from itself. The length of that
# push is 4 minus the distance, so the nearest push hardest. Return the **sum** of the pushes, which
# is `(0, 0)` if there are none. A boid on the very same spot gives no direction, so skip it.
#
# <details><summary>Hint 1</summary>
#
# An offset divided by its length is an arrow of length 1. Scale that to any length you like. A
# negative factor turns it round.
#
# </details>
# <details><summary>Hint 2</summary>
#
# Try one by hand. The offset `(0, 3)` has the length 3, so the push is 1 long: `(0, -1)`.
#
# </details>


# %%
def keep_apart(boid):
    # BEGIN SOLUTION
    # STARTER: return (0, 0)
    total = (0, 0)
    for other in boid.nearby(Boid):
        distance = boid.distance(other)
        # ALLOW < -> <= (2): At the distance 4, the push has the length 0.
        if 0 < distance < 4:
            total = plus(total, times(-(4 - distance) / distance, boid.offset(other)))
    return total
    # END SOLUTION


# %%
@antsim.check("keep_apart", parts={"one push": 0.7, "the sum": 0.7, "no push": 0.6}, trials=1)
def _(keep_apart, trial):
    def ask(*offsets, at=(15, 15)):
        return _ask(trial, keep_apart, [(offset, (0.6, 0)) for offset in offsets], at)

    def expect(offsets, wanted, scene, hint, at=(15, 15)):
        try:
            found = ask(*offsets, at=at)
        except ZeroDivisionError:
            trial.expect(False, f"It works {scene}.", "It divided by zero.", hint)
        if _along(found, (-wanted[0], -wanted[1])):
            hint = "That pulls towards the other boid. A push points away from it."
        expected = f"It returns {_text(wanted)} {scene}."
        trial.expect(_same(found, wanted), expected, f"It returned {_text(found)}.", hint)

    angle = trial.random(20, 70)
    with trial.part("one push"):
        pushes = [trial.random(1.2, 2.8), trial.random(0.05, 0.1)]
        # BEGIN HIDDEN
        pushes += [trial.random(3.9, 3.95)]
        # END HIDDEN
        for push in pushes:
            angle += 90
            offset, wanted = _polar(4 - push, angle), _polar(push, angle + 180)
            hint = "Divide the offset by the distance first. Then scale it to the push's length."
            expect([offset], wanted, f"for a boid at the offset {_text(offset)}", hint)
    with trial.part("no push"):
        far = _polar(trial.random(4.05, 4.1), angle)
        expect([], (0, 0), "for a boid that is alone", "Start from `(0, 0)`.")
        expect([far], (0, 0), f"for a boid at {_text(far)}", "Only those nearer than 4 push.")
        expect([(0, 0)], (0, 0), "for a boid on the same spot", "Skip a boid at the distance 0.")
    with trial.part("the sum"):
        # These are the answer's own pushes, so that a wrong length costs only the first part.
        one, other = ask((-3, 0)), ask((0, 2))
        trial.expect(any(one), "A near boid gives a push.", "It gave none.", "Add up the pushes.")
        both = one[0] + other[0], one[1] + other[1]
        hint = "Add all the pushes up, and do not divide by their number."
        expect([(-3, 0), (0, 2)], both, "for near boids at (-3, 0) and (0, 2)", hint)
        hint = "Use `offset` and `distance`, which know the short way."
        expect([(-3, 0)], one, "for a boid just across the edge", hint, at=(1, 15))
        # BEGIN HIDDEN
        if trial.held("no push"):
            crowd = [(0, 0), (-3, 0), (0, 0), (6, 1), (0, 2), (-5, -5)]
            hint = "Skip only the boids that give no push, and go on with the rest."
            expect(crowd, both, "in a crowd, of which two push", hint)
        # END HIDDEN
    trial.require_any("one push", "the sum")


# %% [markdown]
# ### All three together
#
# Each rule gets a **weight**, which says how much it counts. Run this to see your own flock.

# %%
TOGETHER, PACE, APART = 0.01, 0.15, 0.05


def starling(boid):
    wish = times(TOGETHER, keep_together(boid))
    wish = plus(wish, times(PACE, keep_pace(boid)))
    wish = plus(wish, times(APART, keep_apart(boid)))
    dx, dy = capped(wish, 0.3)
    boid.steer(dx, dy)
    boid.airspeed += 0.1 * (0.8 - boid.airspeed)  # it likes to fly at 0.8
    boid.turn(boid.random(-5, 5))
    boid.fly()


antsim.scenario("boids", boid=starling, boids=150, seed=1).show()

# %% [markdown]
# Scientists learn what a part does by taking it out. Set one weight to 0 at a time, and run the
# cell again. Predict each result first.
#
# <details><summary>What you should see</summary>
#
# Without `APART`, each flock shrinks to a tight knot. Without `PACE`, boids buzz round each other
# like gnats, and agree on no direction. Without `TOGETHER`, they still fly the same way, but in
# loose, ragged flocks.
#
# </details>
#
# ## 4. Hawks
#
# A hawk is a boid with `rank` 1, where the others have 0. It flies at up to 1.3 and they at 1.2, so
# fleeing in a straight line only puts off the end. Four hawks arrive in tick 30. Watch the built-in
# boids try to get away.

# %%
antsim.scenario("boids", attraction=5, predators=4, truce=30, seed=1).show()

# %% [markdown]
# A bullfighter does not outrun the bull. He steps aside. For that you need two more tools.
#
# - A **quarter turn** to the left turns `(dx, dy)` into `(-dy, dx)`.
# - The **dot product** of two vectors is above 0 if they point roughly the same way, below 0 if
#   they point roughly opposite ways, and 0 at a right angle.
#
# ![The dot product is above 0 for two arrows at an acute angle, 0 at a right angle, and below 0 at
# an obtuse angle.](figures/boids/dot_product.png)
#
# Predict the sign of each result.


# %%
def dot(one, other):
    return one[0] * other[0] + one[1] * other[1]


north = (0, 1)
print(dot(north, (1, 5)), dot(north, (2, -3)), dot(north, (7, 0)))

# %% [markdown]
# ### Exercise 5: `sidestep` (2 points)
#
# Return a vector of **length 1**, at a **right angle** to the hawk's flight, that leads **away**
# from the line along which the hawk flies. If the boid is exactly on that line, either side will
# do. The hawk's direction, with length 1, is `(hawk.heading_x, hawk.heading_y)`.
#
# ![A boid on the left of the hawk's line goes further left, and one on its right goes further
# right.](figures/boids/sidestep.png)
#
# <details><summary>Hint 1</summary>
#
# There are only two candidates: the hawk's direction after a quarter turn, and the opposite of
# that.
#
# </details>
# <details><summary>Hint 2</summary>
#
# `boid.offset(hawk)` points at the hawk. Take its dot product with one candidate. If that is above
# 0, this candidate leads towards the hawk's line.
#
# </details>


# %%
def sidestep(boid, hawk):
    # BEGIN SOLUTION
    # STARTER: return (0, 0)
    left = (-hawk.heading_y, hawk.heading_x)
    # ALLOW > -> >=: On the hawk's line, either side will do.
    if dot(left, boid.offset(hawk)) > 0:
        return times(-1, left)
    return left
    # END SOLUTION


# %%
@antsim.check("sidestep", parts={"right angle": 0.7, "length": 0.5, "side": 0.8}, trials=1)
def _(sidestep, trial):
    def expect(course, bearing, at=(15, 15)):
        """`bearing` is the angle from the hawk's course to the boid. Left is positive."""
        offset = _polar(6, course + 180 + bearing)
        own = _polar(0.6, trial.random(0, 360))
        found = _ask(trial, sidestep, [(offset, _polar(1.25, course))], at, own, hawk=True)
        ways = [_polar(1, course + 90), _polar(1, course - 90)]
        scene = f"The hawk flies along {_text(_polar(1, course))}"
        happened = f"It returned {_text(found)}, of length {math.hypot(*found):.2f}."
        with trial.part("right angle"):
            trial.expect(
                any(_along(found, way) for way in ways),
                f"{scene}, and the answer is at a right angle to that.",
                happened,
                "Give the hawk's direction a quarter turn: swap the numbers, and change one sign.",
            )
        with trial.part("length"):
            trial.expect(
                abs(math.hypot(*found) - 1) < 0.001,
                "The answer has the length 1.",
                happened,
                "`heading_x` and `heading_y` make a vector of length 1. The velocity does not.",
            )
        with trial.part("side"):
            side = "left" if bearing > 0 else "right"
            trial.expect(
                _along(found, ways[bearing < 0]),
                f"{scene}. The boid is on its {side}, and goes that way.",
                f"It returned {_text(found)}, which leads across the hawk's path.",
                "Choose the side by the sign of a dot product with `boid.offset(hawk)`.",
            )

    first = trial.random(10, 35)
    for turn, side in (0, 1), (0, -1), (90, -1), (180, 1), (270, -1):
        expect(first + turn, side * trial.random(10, 60))
    with trial.part("side"):
        expect(trial.random(85, 95), -40, at=(0.1, 15))  # the hawk is across the edge
        # BEGIN HIDDEN
        for turn, bearing in (90, 1), (180, -1), (270, 150):
            expect(first + turn, bearing)
        # END HIDDEN
        found = _ask(trial, sidestep, [((-6, 0), (1.25, 0))], hawk=True)
        trial.expect(
            _along(found, (0, 1)) or _along(found, (0, -1)),
            "A boid that is exactly on the hawk's line steps to either side.",
            f"It returned {_text(found)}.",
            "A dot product of 0 needs an answer too.",
        )
    trial.require_any("right angle")


# %% [markdown]
# `flock` is the built-in behaviour. This boid steps aside first, and then does what the others do.
# You will measure at the end whether that saves lives.

# %%
from antsim.models.boids.behaviours import flock


def matador(boid):
    hawk = boid.nearest(Boid, where=lambda other: other.rank == 1)
    if hawk:
        dx, dy = times(0.5, sidestep(boid, hawk))
        boid.steer(dx, dy)
    flock(boid)


antsim.scenario("boids", boid=matador, attraction=5, predators=4, truce=30, seed=1).show()

# %% [markdown]
# ## 5. Gas, liquid, solid
#
# Dutot, Olivier and Savin suggest in a paper that a flock has three states, like water. Move the
# **Attraction** slider slowly from 1 to 9. At 4, and again at 9, pick the **Dye** tool under
# **Change**, and drag a stripe across a flock. Does the stripe last? **Wash** takes it off again.

# %%
antsim.scenario("boids", attraction=1, seed=1).show()

# %% [markdown]
# The paper assumes two **thresholds** between the states, but does not measure them. You can. The
# world has two measures for it:
#
# | Measure | Meaning | We say |
# |---|---|---|
# | `grouped` | The share of boids in groups of five or more | Below 0.5, it is a gas. |
# | `kept` | The share of neighbours that a boid keeps for 100 ticks | From 0.8 on, it is a solid. |
#
# This sweep makes 16 runs. It takes a little longer the first time.

# %%
import matplotlib.pyplot as plt

attractions = [1, 2, 3, 4, 5, 6, 7, 9]
runs = antsim.sweep("boids", vary={"attraction": attractions}, seeds=2, ticks=800, workers=1)
grouped = list(antsim.summarise(runs, "grouped")["mean"])
kept = list(antsim.summarise(runs, "kept")["mean"])

plt.figure(figsize=(6, 3))
plt.plot(attractions, grouped, "o-", label="grouped")
plt.plot(attractions, kept, "o-", label="kept")
plt.xlabel("attraction")
plt.ylabel("share")
plt.legend()
plt.grid()
plt.show()

# %% [markdown]
# ### Exercise 6: `threshold` (2 points)
#
# `grouped` reaches 0.5 somewhere *between* two dots. `threshold(xs, ys, level)` returns the x at
# which the straight lines between the dots **first** reach `level`, or `None` if they never do. The
# `xs` rise, but not always in equal steps. The first of the `ys` is always below `level`.
#
# For example, `threshold([1, 2, 4], [0.1, 0.4, 0.8], 0.5)` is 2.5. The level lies a quarter of the
# way from 0.4 to 0.8, and 2.5 lies a quarter of the way from 2 to 4.
#
# ![The line from (2, 0.4) to (4, 0.8) crosses the level 0.5 at 2.5.](figures/boids/threshold.png)
#
# <details><summary>Hint 1</summary>
#
# Loop with `for i in range(1, len(xs))` until `ys[i]` is at least `level`. The answer then lies
# between the dots `i - 1` and `i`.
#
# </details>
# <details><summary>Hint 2</summary>
#
# The share of the way is the rise that you still need at dot `i - 1`, divided by the whole rise
# from that dot to the next.
#
# </details>


# %%
def threshold(xs, ys, level):
    # BEGIN SOLUTION
    # ALLOW 1 -> 0: The first dot is always below the level.
    for i in range(1, len(xs)):
        if ys[i] >= level:
            share = (level - ys[i - 1]) / (ys[i] - ys[i - 1])
            return xs[i - 1] + share * (xs[i] - xs[i - 1])
    # ALLOW drop line: A function that ends without `return` gives None.
    return None
    # END SOLUTION


# %%
print("Gas turns liquid at", threshold(attractions, grouped, 0.5))
print("Liquid turns solid at", threshold(attractions, kept, 0.8))


# %%
@antsim.check("threshold", parts={"between dots": 0.7, "first time": 0.7, "special cases": 0.6})
def _(threshold, trial):
    def expect(xs, ys, level, wanted, hint, within=0.001):
        found = threshold(list(xs), list(ys), level)
        if wanted is None or not isinstance(found, int | float):
            holds = found is wanted
        else:
            holds = abs(found - wanted) <= within
        expected = f"`threshold({xs}, {ys}, {level})` is `{wanted}`."
        trial.expect(holds, expected, f"It is `{found!r}`.", hint)

    x, y = trial.integer(2, 9), trial.integer(2, 9)
    with trial.part("between dots"):
        hint = "Find the two dots on either side of the level, and go the right share of the way."
        expect([0, x, x + 1], [0, y, y + 4], y + 1, x + 0.25, hint)
        hint = "The steps in `xs` differ. Multiply the share by the width of this step."
        expect([0, x, x + 4], [0, y, y + 8], y + 6, x + 3, hint)
        expect([x, x + 2], [y, y + 2], y + 1, x + 1, hint)
        # BEGIN HIDDEN
        hint = "Use the two dots on either side of the level, whatever their numbers are."
        expect([-20, -x, -x + 0.5], [-1, -y - 1, -0.5], -0.75, -x + 0.5 - 0.125 / (y + 0.5), hint)
        # END HIDDEN
    with trial.part("first time"):
        within = 0.001 if trial.held("between dots") else 1
        hint = "Return as soon as the curve reaches the level for the first time."
        xs = [0, 1, x, x + 2, x + 3, x + 4]
        expect(xs, [0, 1, y, y + 2, 1, y + 5], y + 1, x + 1, hint, within)
        expect([x, x + 2, x + 5, x + 9], [y, y + 2, y + 7, y + 9], y + 1, x + 1, hint, within)
    with trial.part("special cases"):
        hint = "A dot that is exactly on the level reaches it: use `>=`."
        expect([0, 1, x], [0, 1, y], y, x, hint, within=0.001 if trial.held("between dots") else x)
        hint = "If the loop finds nothing, return `None` after it."
        expect([0, 1, x], [0, y, 1], y + 1, None, hint)
        # BEGIN HIDDEN
        hint = "The curve reaches the level at the first dot that is on it."
        expect([0, 1, x, x + 1], [0, y, y, y + 1], y, 1, hint)
        # END HIDDEN
    trial.require_any("between dots", "first time")


# %% [markdown]
# With 20 seeds and longer runs, the thresholds are 2.6 and 5.9. How near did two seeds get? Try
# the levels 0.4 and 0.6 for `grouped`: a threshold depends on where *we* draw the line.
#
# ## Things to try
#
# - The paper expects a liquid flock to survive hawks best. Test it: sweep `attraction` over 1, 4
#   and 9 with `predators=4, truce=1000, ticks=2000`, and plot `boids`.
# - Give `starling` a blind spot. With `dot`, leave out the neighbours that are behind it.
# - Melt a solid flock with the `jitter` slider alone.
# - Write a hawk (`predator=`) that aims at where its prey *will be*. It eats with `eat(prey)`.
# - Watch the scenario `boids-food-chain`, where eagles hunt the hawks.
#
# ## A baseline to beat
#
# Four hawks hunt 240 boids for 500 ticks. With `flock`, 185 ± 3 survive on average, and with a
# correct `matador` 225 ± 2 (20 seeds, with 95% intervals). Can `my_boid` save more? Change the
# strength, dodge only when the hawk is close, or add your three rules.


# %%
def my_boid(boid):
    matador(boid)


rivals = {"flock": flock, "mine": my_boid}
chase = antsim.sweep("boids", vary={"boid": rivals}, predators=4, truce=200, seeds=3, ticks=700)
antsim.summarise(chase, "boids")

# %% [markdown]
# If the intervals overlap, use more seeds before you celebrate.
#
# ## Handing in
#
# Save the notebook with Ctrl+S, and run the next cell. It shows what the saved file earns. Then
# upload that file.
#
# **Next:** you take two of labs 08 to 11. If this was your first, choose one of
# 09 (*The hunt*), 10 (*Silverfish*) and 11 (*Sandkings*).
# After your second comes lab 12, *The final project*.

# %%
import antsim

antsim.hand_in()
