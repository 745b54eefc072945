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
# # Lab 01: First steps
#
# Click in the cell and press **Shift+Enter**. In two weeks, you will write ants like these.

# %%
import antsim

antsim.scenario("first-ant", ants=8, seed=3).show()

# %% [markdown]
# First they must learn to walk. You need no programming experience.
# This lab has four new ideas:
#
# 1. **Calls** tell an ant to walk or turn.
# 2. **Numbers and variables** let Python calculate for you.
# 3. **Your own functions** take parameters, and `return` a result.
# 4. **`if` and `else`** let an ant decide what to do.
#
# There are six exercises, worth 10 points in all. Run every cell, from top to bottom. Before you
# run one, **guess** what it will do. A wrong guess teaches you the most.

# %%
# CHECK HELPERS
# HIDDEN SEED: 264907531


def _turns(path):
    """The degrees that the ant turned in each tick. Left is positive."""
    from itertools import pairwise

    return [(b.heading - a.heading + 180) % 360 - 180 for a, b in pairwise(path)]


def _steps(path):
    """How far the ant walked in each tick."""
    from itertools import pairwise

    return [math.dist((a.x, a.y), (b.x, b.y)) for a, b in pairwise(path)]


def _open_sand(trial, behaviour, size=60):
    world = trial.sand((7, 7), size=size, ant=behaviour, evaporation=1)
    world.add(Ant, x=size / 2, y=size / 2, heading=trial.random(0, 360))
    return world


def _expect_a_walk(trial, path):
    trial.expect(
        max(_steps(path)) > 0,
        "The ant walks.",
        "It stayed where it was.",
        "It needs `ant.forward()`, brackets included. Run your cell again after each change.",
    )


# %% [markdown]
# ## 1. Calls
#
# A program is a list of instructions, which Python carries out from top to bottom. Most of them are
# **calls**: the name of a **function**, followed by brackets, which are also called parentheses. A
# value inside the brackets is called an **argument**. The function `print` shows its arguments
# below the cell.

# %%
print("Hello, ant!")  # text goes in quotation marks
print(6)  # numbers do not
print("An ant has", 6, "legs.")  # commas separate arguments

# %% [markdown]
# Python ignores everything after a `#`. Such **comments** are for people.
#
# An ant has functions of its own, which you call with a dot:
#
# | Call | The ant |
# |---|---|
# | `ant.forward()` | takes a full step, which is 1 long. It can walk no further in one tick. |
# | `ant.forward(0.5)` | takes half a step. Python writes decimals with a point, never a comma. |
# | `ant.turn(10)` | turns 10 degrees to the left. |
# | `ant.turn(-10)` | turns 10 degrees to the right. |
# | `ant.mark()` | leaves a blue scent. Today that is our pen. |
#
# ![Two ants that face different ways. For each, turn(45) goes to its own left, and turn(-45) to its
# own right.](figures/senses/angles.png)
#
# `def` **defines** a new function, here one called `circler`. The **indented** lines, which start
# with four spaces, belong to it. The world calls this function once in every **tick**, its unit of
# time. A function that steers an ant is called a **behaviour**.


# %%
def circler(ant):
    ant.mark()
    ant.turn(6)
    ant.forward()


# %% [markdown]
# Nothing happened, because defining is not calling. The next cell defines `watch`, a shortcut for
# today that shows a behaviour on empty sand. Its last line is not indented, so it is not part of
# `watch`. That line calls `watch`.


# %%
def watch(behaviour):
    world = antsim.scenario("first-ant", ant=behaviour, piles=0, diffusion=0.005, seed=1)
    world.show()


watch(circler)

# %% [markdown]
# **Try it.** In `circler`, change `ant.forward()` to `ant.forward(0.5)`. Will the circle grow or
# shrink? Run the cell with `circler`, and the ant changes course as it walks.
#
# ### Exercise 1: slowly does it (1 point)
#
# Finish `creeper`, so that the ant walks **straight ahead**, by **a quarter of a step** in each
# tick. Write your line in place of the `...`, keep the four spaces in front, and run the cell.
#
# <details><summary>Hint 1 (click to unfold)</summary>
#
# You need just one call from the table above. How do you write a quarter as a decimal?
#
# </details>


# %%
def creeper(ant):
    ant.mark()
    # BEGIN SOLUTION
    ant.forward(0.25)
    # END SOLUTION


# %%
watch(creeper)

# %% [markdown]
# ### Is it right? Ask the check
#
# The grey line below is a **check cell**. It is folded up, because you need not read its code.
# To run it, just keep pressing **Shift+Enter**: each press runs the cell beside the blue bar, and
# moves the bar down. The check tries your answer in small worlds of its own, and shows a sign:
#
# | Sign | Meaning |
# |---|---|
# | ✓ green | Passed. The points are yours. |
# | ✗ orange | Not yet. Compare **Expected** with **Happened**, and read the **Hint**. |
# | ○ grey | It found no answer. Have you run the cell with your answer? |
#
# A picture shows the path that your ant took, from the white dot. Check as often as you like: it
# costs nothing. After each change, **run your own cell first**, and go on down to the check.
# Its last line adds up your points for the whole lab.
#
# A click on the grey line unfolds the check. It still works the same. To fold it again,
# click the blue bar on its left.


# %%
@antsim.check("creeper", points=1)
def _(creeper, trial):
    path = trial.run(_open_sand(trial, creeper, size=36), 16, follow=Ant)
    _expect_a_walk(trial, path)
    for turn, step in zip(_turns(path), _steps(path), strict=True):
        trial.expect(
            abs(turn) < 0.001,
            "It walks straight ahead.",
            f"It turned by {turn:.3g} degrees in one tick.",
            "An ant keeps its direction by itself. Leave out `turn`.",
        )
        trial.expect(
            abs(step - 0.25) < 0.001,
            "It walks a quarter of a step in each tick.",
            f"It walked {step:.3g} in one tick.",
            "The argument of `forward` is the length of the step. A full step is 1.",
        )
    ahead = (path[1].x - path[0].x) * path[0].heading_x
    ahead += (path[1].y - path[0].y) * path[0].heading_y
    trial.expect(ahead > 0, "It walks forwards.", "It walked backwards.", "Leave out the minus.")


# %% [markdown]
# Passed first time? Then put in a wrong number, run both cells, and see what a failed check looks
# like. Fix it afterwards.
#
# ## 2. When things go wrong
#
# Programmers make mistakes all day. They are just quick at reading the message. Here is one:
#
# ```
# ----> 1 prnt("Hello")
#
# NameError: name 'prnt' is not defined
# ```
#
# **Start at the bottom**: it says *what* is wrong, and antsim often adds how to fix it. The arrow
# says *where*. Now break the next cell on purpose, in one way at a time. Run it, read the message,
# and fix it.
#
# | Do this | You get | It means |
# |---|---|---|
# | Write `Print` for `print` | `NameError` | An unknown name. Capital letters count. |
# | Delete the `:` | `SyntaxError` | Python cannot read the line. |
# | Delete the spaces before `print` | `IndentationError` | The lines do not line up. |
# | Write `greet(3)` in the last line | `TypeError` | The arguments do not fit the function. |
#
# One common slip is not an error at all to Python. Write just `greet` in the last line: without
# brackets, you name a function but do not call it. antsim spots this, and tells you the line.


# %%
def greet():
    print("Good morning, colony!")


greet()

# %% [markdown]
# ## 3. Numbers and variables
#
# Python calculates with `+`, `-`, `*` (times) and `/` (divided by). As at school, `*` and `/` come
# before `+` and `-`, and brackets come first of all. Guess the four results:

# %%
print(2 + 3 * 4)
print((2 + 3) * 4)
print(12 / 2 * 3)
print(12 / (2 * 3))

# %% [markdown]
# A **variable** is a name for a value. Read `=` as "becomes": Python works out the right side, and
# then gives it the name on the left. What will the last line print?

# %%
ants = 5
legs = ants * 6
print(legs)

ants = ants + 1
print(ants, legs)

# %% [markdown]
# `legs` is still 30. A variable holds a value, and does not remember how it was worked out.
#
# ### Exercise 2: one lap (1 point)
#
# Write `lap_runner`. It takes a full step in each tick, and walks a circle **clockwise**. One lap
# takes exactly **48 ticks**.
#
# <details><summary>Hint 1</summary>
#
# In one lap an ant turns 360 degrees in all. How much is that in each tick? Let Python work it out:
# an argument can be a calculation.
#
# </details>
# <details><summary>Hint 2</summary>
#
# Clockwise means turning right, and a turn to the right is negative.
#
# </details>


# %%
def lap_runner(ant):
    ant.mark()
    # BEGIN SOLUTION
    ant.turn(-360 / 48)
    ant.forward()
    # END SOLUTION


# %%
watch(lap_runner)


# %%
@antsim.check("lap_runner", points=1)
def _(lap_runner, trial):
    path = trial.run(_open_sand(trial, lap_runner, size=50), 48, follow=Ant)
    _expect_a_walk(trial, path)
    turned = sum(_turns(path))
    trial.expect(
        turned < 0,
        "It goes round clockwise.",
        "It went round the other way." if turned else "It did not turn.",
        "Clockwise is to the right, so `turn` needs a negative angle.",
    )
    trial.expect(
        abs(turned + 360) < 0.5,
        "In 48 ticks it turns 360 degrees.",
        f"It turned {-turned:.0f} degrees.",
        "Share the 360 degrees evenly among the 48 ticks, and do not round.",
    )
    trial.expect(
        min(_steps(path)) > 0.999,
        "Each step is a full one.",
        f"One was {min(_steps(path)):.2g} long.",
        "`ant.forward()` without an argument takes a full step.",
    )
    trial.expect(
        max(_turns(path)) - min(_turns(path)) < 0.01,
        "Its path is a circle.",
        "Its turns were not all the same.",
        "Turn by the same angle in every tick.",
    )


# %% [markdown]
# ## 4. Functions that give an answer
#
# A name in the brackets of a `def` is a **parameter**: a variable that gets its value from the
# argument of each call. `return` hands a result back to the caller, who can calculate with it.


# %%
def turn_for_lap(ticks):
    return 360 / ticks


print(turn_for_lap(60))
print(turn_for_lap(10) + 1)

# %% [markdown]
# `ant` is a parameter too: the world calls your behaviour with an ant as the argument. A function
# can have several parameters, and variables of its own. Guess, then run:


# %%
def round_trip(distance, speed):
    one_way = distance / speed
    return 2 * one_way


ticks = round_trip(20, 0.5)
print("There and back takes", ticks, "ticks.")

# %% [markdown]
# `print` and `return` are easy to mix up. `print` shows a value to *you*. `return` gives it to *the
# program*. A function without `return` gives `None`, which is Python's word for nothing.
#
# ### Exercise 3: circles to order (2 points)
#
# Write `turn_for_radius`. It **returns** the degrees that an ant must turn in each tick, at full
# speed, to walk a circle of the given `radius`. The way round a circle, its circumference, is 6.28
# times its radius. For a radius of 10, the answer is about 5.73.
#
# The check lets an ant walk with your number, and measures its circle. Do not round.
#
# <details><summary>Hint 1</summary>
#
# Start with the length of a lap. The ant walks 1 in each tick, so how many ticks does a lap take?
# Put that in a variable. The rest is like exercise 2.
#
# </details>
# <details><summary>Hint 2</summary>
#
# Did you get a huge number? Look again at `12 / 2 * 3` and `12 / (2 * 3)` in part 3.
#
# </details>


# %%
def turn_for_radius(radius):
    # BEGIN SOLUTION
    way_round = 6.28 * radius
    # ALLOW 360 -> any: The text asks for a circle of that radius, and this one is within 0.3%.
    return 360 / way_round
    # END SOLUTION


print(turn_for_radius(10))


# %%
@antsim.check(
    "turn_for_radius",
    parts={"it returns the number": 0.5, "twice the radius, half the turn": 0.5, "the circle": 1},
    trials=2,
)
def _(turn_for_radius, trial):
    import contextlib
    import io
    import re

    def walker(ant):
        ant.turn(degrees)
        ant.forward()

    def number_for(radius):
        """What it returns, or else the last number that it prints."""
        with contextlib.redirect_stdout(io.StringIO()) as printed:
            found = turn_for_radius(radius)
        numbers = re.findall(r"-?\d+(?:\.\d+)?", printed.getvalue())
        return found if isinstance(found, int | float) else float(numbers[-1] if numbers else 0)

    radii = [trial.integer(4, 7), trial.integer(11, 14)]
    # BEGIN HIDDEN
    radii += [trial.random(4, 14)]
    # END HIDDEN
    with trial.part("it returns the number"):
        for radius in radii:
            found = turn_for_radius(radius)
            trial.expect(
                isinstance(found, int | float),
                f"`turn_for_radius({radius})` returns a number.",
                f"It returned `{found!r}`.",
                "`print` only shows a number. Hand it back with `return`.",
            )
    with trial.part("the circle"):
        for radius in radii:
            degrees = number_for(radius)
            trial.expect(
                abs(degrees) < 90,
                f"`turn_for_radius({radius})` is a gentle turn.",
                f"It is {degrees:.0f} degrees.",
                "Divide by the whole way round. That takes brackets, or a variable.",
            )
            path = trial.run(_open_sand(trial, walker), int(3.2 * radius) + 2, follow=Ant)
            walked = max(math.dist((path[0].x, path[0].y), (at.x, at.y)) for at in path) / 2
            is_round = abs(degrees) * len(path) > 170
            trial.expect(
                abs(walked - radius) < 0.02 * radius,
                f"With `turn_for_radius({radius})`, the ant walks a circle of radius {radius}.",
                f"It turned {degrees:.3g} degrees in each tick, "
                + (f"which made a radius of {walked:.1f}." if is_round else "which is too little."),
                "Use the parameter `radius` to find the way round. Share a whole turn among its "
                "steps, and do not round.",
            )
    with trial.part("twice the radius, half the turn"):
        small, large = abs(number_for(6)), abs(number_for(12))
        trial.expect(
            1 < small < 90 and abs(2 * large - small) < 0.05 * small,
            "A circle with twice the radius needs half the turn.",
            f"It is {small:.3g} degrees for a radius of 6, and {large:.3g} for 12.",
            "Divide by the way round, which grows with the radius.",
        )
    # An answer that only lacks the brackets round `6.28 * radius` keeps the first part.
    if abs(abs(number_for(5)) - 5 * 360 / 6.28) > 3:
        trial.require_any("the circle", "twice the radius, half the turn")


# %% [markdown]
# ## 5. Wandering
#
# `ant.random(-20, 20)` returns a number between -20 and 20, and a new one at every call. This ant
# prints each number below the picture. Press **Pause**, and then **Step** a few times. Does the ant
# turn the way that you expect from the last number?


# %%
def wanderer(ant):
    ant.mark()
    angle = ant.random(-20, 20)
    print(angle)
    ant.turn(angle)
    ant.forward()


watch(wanderer)

# %% [markdown]
# Remember this trick: when a program puzzles you, `print` its variables. You can also do without
# the variable, and put one call inside the other: `ant.turn(ant.random(-20, 20))`.
#
# ### Exercise 4: a sore foot (2 points)
#
# Write `stumbler`, an ant that limps. In every tick:
#
# - it turns by a random angle, anywhere between **10 degrees right** and **30 degrees left**,
# - it takes a step of random length, anywhere between **0.5 and 1**.
#
# Before you watch it: what will its path look like?
#
# <details><summary>Hint 1</summary>
#
# Call `ant.random` twice: once for the argument of `turn`, and once for that of `forward`.
#
# </details>
# <details><summary>Hint 2</summary>
#
# Which of the two ends of the turn is a negative number?
#
# </details>


# %%
def stumbler(ant):
    ant.mark()
    # BEGIN SOLUTION
    ant.turn(ant.random(-10, 30))
    ant.forward(ant.random(0.5, 1))
    # END SOLUTION


# %%
watch(stumbler)


# %%
@antsim.check(
    "stumbler",
    parts={"random turns": 0.6, "the range of the turns": 0.7, "the steps": 0.7},
    trials=1,
)
def _(stumbler, trial):
    turns, steps = [], []

    def watched(ant):
        x, y, heading = ant.x, ant.y, ant.heading
        stumbler(ant)
        turns.append((ant.heading - heading + 180) % 360 - 180)
        steps.append(math.dist((x, y), (ant.x, ant.y)))

    def missed_by():
        """How far the turns and the steps fall short of their ends. Below 1 is near enough."""
        ends = min(turns) + 10, 30 - max(turns), 25 * (min(steps) - 0.5), 25 * (1 - max(steps))
        return max(ends) / 0.9

    # A thousand turns leave nothing to luck. If they come close to the ends, it gets more tries.
    for _ in range(10):
        world = _open_sand(trial, watched)
        path = trial.run(world, 20, follow=Ant)
        _expect_a_walk(trial, path)
        world.add(Ant, 99, x=30, y=30)
        world.run(10)
        if not 1 <= missed_by() < 4:
            break
    with trial.part("random turns"):
        trial.expect(
            len({round(turn, 4) for turn in turns}) > 25,
            "It turns by a new random angle in each tick.",
            "It kept turning by the same few angles.",
            "Give `turn` what `ant.random` returns.",
        )
    with trial.part("the range of the turns"):
        is_sign_slip = all(abs(abs(end) % 20 - 10) < 1 for end in (min(turns), max(turns)))
        trial.expect(
            -10.001 < min(turns) < -9.1 and 29.1 < max(turns) < 30.001,
            "Its turns range from 10 degrees right to 30 degrees left.",
            f"They went from {min(turns):.0f} to {max(turns):.0f}.",
            "Right is negative, and left is positive."
            if is_sign_slip
            else "The two arguments of `ant.random` are the ends of the range. Right is negative.",
        )
    with trial.part("the steps"):
        trial.expect(
            0.499 < min(steps) < 0.536 and max(steps) > 0.964,
            "The lengths of its steps range from 0.5 to 1.",
            f"They went from {min(steps):.2f} to {max(steps):.2f}.",
            "`forward` needs a random argument of its own, with the two ends of that range.",
        )
        trial.expect(
            sum(step > 0.9999 for step in steps) < 0.05 * len(steps),
            "A step of exactly 1 is rare.",
            "Many steps were cut off at 1.",
            "Call `forward` once, and ask for no more than 1.",
        )
    trial.require_any("the range of the turns", "the steps")


# %% [markdown]
# ## 6. Walls
#
# Sooner or later the wanderer hits the edge, and scrapes along it. It needs to look first.
# `ant.blocked()` asks a question: would my next step hit a wall or the edge?
#
# The lines under `if` run only when the answer is yes. The lines under `else` run only when it is
# no. Both end in a colon, and their lines are indented by four more spaces. The last line of
# `bouncer` is indented less, so it runs either way.


# %%
def bouncer(ant):
    if ant.blocked():
        ant.say("Ouch!")
        ant.turn(140)
    else:
        ant.mark()
    ant.forward()


watch(bouncer)

# %% [markdown]
# Press **Pause** and click on the ant. The lines that it has just run are yellow. **Step** towards
# the edge, and see them change. You can leave out an `else` that has nothing to do.
#
# **Try it.** Put four more spaces before `ant.forward()`. When does it run now?
#
# ### Exercise 5: stop, then turn (2 points)
#
# Write `careful_walker`. In each tick it does exactly **one** of two things:
#
# - If its way is blocked, it turns **90 degrees to the right**, and does not walk.
# - Otherwise it takes a full step, and does not turn.
#
# <details><summary>Hint 1</summary>
#
# "Otherwise" is `else`. Unlike in `bouncer`, no step may come after both branches.
#
# </details>


# %%
def careful_walker(ant):
    ant.mark()
    # BEGIN SOLUTION
    if ant.blocked():
        ant.turn(-90)
    else:
        ant.forward()
    # END SOLUTION


# %%
watch(careful_walker)


# %%
@antsim.check("careful_walker", parts={"walking": 0.6, "turning": 0.7, "stopping": 0.7})
def _(careful_walker, trial):
    blocked = []

    def watched(ant):
        blocked.append(ant.blocked())
        careful_walker(ant)

    world = trial.sand((15, 12), size=(36, 24), ant=watched, evaporation=1)
    world.add(Ant, x=trial.random(24, 28), y=trial.random(8, 16), heading=trial.random(10, 40))
    # BEGIN HIDDEN
    world.build_wall(trial.integer(30, 33), 0, [[1, 1]] * 24)
    # END HIDDEN
    path = trial.run(world, 70, follow=Ant)
    trial.expect(
        max(_steps(path)) > 0,
        "It walks while its way is free.",
        "It never walked.",
        "It needs `ant.forward()` under `else`. And `ant.blocked()` needs its brackets.",
    )
    at_wall = "When it is blocked, it turns 90 degrees to the right and does not walk."
    for was_blocked, turn, step in zip(blocked, _turns(path), _steps(path), strict=True):
        did = f"It turned {round(turn)} degrees, and walked {step:.2g}."
        with trial.part("walking"):
            trial.expect(
                was_blocked or (abs(turn) < 0.01 and step > 0.999),
                "When its way is free, it takes a full step and does not turn.",
                did,
                "Only the lines under `if ant.blocked():` may turn. The others take a full step.",
            )
        with trial.part("turning"):
            hint = "Turn by 90 degrees under `if ant.blocked():`. A turn to the right is negative."
            trial.expect(not was_blocked or abs(turn + 90) < 0.01, at_wall, did, hint)
        with trial.part("stopping"):
            hint = "Indent the step, so that it belongs to `else`."
            trial.expect(not was_blocked or step == 0, at_wall, did, hint)
    trial.expect(any(blocked), "It comes to a wall.", "It did not.", "Walk straight ahead.")
    trial.require_any("turning", "stopping")


# %% [markdown]
# An ant can also look further, and to the side, as if it had long feelers. `ant.blocked(45, 6)`
# asks: is there a wall within 6 steps, 45 degrees to my left? Feelers reach at most 8.
#
# ![An ant with a wall on its left. The feeler at 45 degrees reaches the wall, so blocked(45, 6) is
# True. The one at -45 degrees does not.](figures/senses/feelers.png)
#
# To ask a second question, put an `if` inside an `else`. When does this ant say "right"? And what
# does it say when it feels a wall on both sides?


# %%
def feeler(ant):
    if ant.blocked(45, 6):
        ant.say("left")
    else:
        ant.mark()
        if ant.blocked(-45, 6):
            ant.say("right")
    if ant.blocked():
        ant.turn(140)
    ant.forward(0.5)


watch(feeler)

# %% [markdown]
# ### Exercise 6: no brakes (2 points)
#
# Write `racer`, which drives like a racing car. The check starts it well away from the edge, in
# several directions, and watches for 80 ticks.
#
# - It takes a **full step** in every tick.
# - It turns by **at most 30 degrees** in a tick.
# - While every edge is more than 9 away, it goes **straight**.
# - It **never touches the edge**.
#
# <details><summary>Hint 1</summary>
#
# `ant.blocked()` warns too late for such gentle turns. Use long feelers.
#
# </details>
# <details><summary>Hint 2</summary>
#
# If it always turns left, what happens when it comes up to an edge that is on its left? Use two
# feelers, 45 degrees to each side, and turn away from the one that feels something.
#
# </details>
# <details><summary>Hint 3</summary>
#
# Head-on, both feelers feel the edge, and the ant must settle on one side. Ask the second feeler
# only inside the `else` of the first, as `feeler` does.
#
# </details>


# %%
def racer(ant):
    ant.mark()
    # BEGIN SOLUTION
    # ALLOW 45 -> any, 8 -> any: The text leaves the feelers open.
    if ant.blocked(45, 8):
        # ALLOW 30 -> 29: It may turn by less than 30 degrees.
        # ALLOW drop minus: With such long feelers, there is room for a U-turn towards the edge.
        ant.turn(-30)
    else:
        # ALLOW 45 -> any, 8 -> any: The text leaves the feelers open.
        if ant.blocked(-45, 8):
            # ALLOW 30 -> 29: It may turn by less than 30 degrees.
            ant.turn(30)
    ant.forward()
    # END SOLUTION


# %%
watch(racer)


# %%
@antsim.check(
    "racer",
    parts={"full steps and gentle turns": 0.6, "an edge ahead": 0.7, "an edge at its side": 0.7},
    trials=1,
)
def _(racer, trial):
    def room(ant):
        return min(ant.x, ant.y, 60 - ant.x, 40 - ant.y)

    def expect_no_crash(path):
        turns = _turns(path)
        trial.expect(
            room(path[-1]) >= 0.001,
            "It never touches the edge.",
            f"It crashed in tick {len(turns)}.",
            "It turned too late, too little, or towards the edge. Use a long feeler on each side."
            if any(abs(turn) > 0.001 for turn in turns[-2:])
            else "It drove straight in. Does it still turn when both feelers feel the edge?",
        )

    # Head-on, along each side, and into a corner. Half a turn of the world changes no outcome.
    starts = [(45.3, 20.1, 0), (12.3, 30.1, 14), (12.3, 9.9, -14), (44.3, 24.1, 43)]
    for x, y, heading in starts:
        is_alongside = abs(heading) == 14
        if trial.choice([True, False]):
            x, y, heading = 60 - x, 40 - y, heading + 180
        world = trial.sand(size=(60, 40), ant=racer, evaporation=1)
        world.add(Ant, x=x, y=y, heading=heading % 360)
        path = trial.run(world, 80, follow=Ant, until=lambda w=world: room(*w.agents(Ant)) < 0.001)
        _expect_a_walk(trial, path)
        for before, turn, step in zip(path, _turns(path), _steps(path), strict=False):
            too_sharp = (
                "It turns by at most 30 degrees in a tick.",
                f"It turned by {abs(turn):.0f}.",
                "Turn more gently, and begin sooner.",
            )
            trial.expect(abs(turn) < 90, *too_sharp)  # bouncing off the edge earns no part
            trial.expect(
                abs(turn) < 0.001 or room(before) <= 9.001,
                "Far from the edge, it goes straight.",
                f"It turned when the nearest edge was {room(before):.1f} away.",
                "Turn only when a feeler feels something.",
            )
            with trial.part("full steps and gentle turns"):
                trial.expect(abs(turn) < 30.001, *too_sharp)
                trial.expect(
                    step > 0.999 or (before is path[-2] and room(path[-1]) < 0.001),
                    "It takes a full step in every tick.",
                    f"One step was {step:.2g} long.",
                    "No brakes! Put `ant.forward()` outside every `if` and `else`.",
                )
        if is_alongside:
            with trial.part("an edge at its side"):
                expect_no_crash(path)
        else:
            with trial.part("an edge ahead"):
                expect_no_crash(path)
    trial.require_any("an edge ahead", "an edge at its side")


# %% [markdown]
# ## Things to try
#
# - In the view of `racer`, open **Change**, choose **Draw walls**, and drag the mouse to build it a
#   race track. Which walls fool its feelers?
# - Draw a flower: in `circler`, turn by `ant.random(0, 20)`. Then try `ant.age`, which is the
#   number of ticks that the ant has lived.
# - Add `ants=30` to the arguments of `scenario` in `watch`, and look at each behaviour again.
#
# ## A baseline to beat
#
# An ant that looks for food should see new sand, and not the same spot twice. This sand has 2,400
# squares. In 2,000 ticks, the `explorer` below steps on **901** of them, on average over three
# runs. Can you get over 1,300? This is for glory, not for points.


# %%
def explorer(ant):
    ant.mark()  # keep this line: the marked squares are counted
    ant.turn(ant.random(-40, 40))
    ant.forward()


watch(explorer)

# %% [markdown]
# Run this cell after each change to `explorer`. You need not understand it yet.


# %%
def squares_visited(seed):
    world = antsim.scenario("first-ant", ant=explorer, evaporation=0, diffusion=0, seed=seed)
    world.run(2000)
    return (world.field("trail") > 0).sum()


print(round((squares_visited(1) + squares_visited(2) + squares_visited(3)) / 3))

# %% [markdown]
# ## Your own world
#
# This world is yours, and each lab adds a part to it. It starts with sand, some food and forty
# ants. On the left they have no behaviour yet, and on the right they follow your `explorer`. The
# blue that soon covers the sand is their scent, which does not fade yet. Save this notebook, and
# next week's lab will find it.

# %%
from antsim.mine import my_world

world = my_world("00", explorer)
world.without(explorer).show(beside=world)

# %% [markdown]
# ## How to hand in
#
# It is the same for every lab.
#
# 1. **Save** the notebook, with Ctrl+S (on a Mac, Cmd+S).
# 2. **Run the next cell.** It reads the saved file afresh, runs every check, and shows your points.
#    That takes a few seconds.
# 3. **Upload** the file that it names, where your instructor tells you to. The file is in the
#    folder `my-labs`. If your labs run on a server, get it with **File**, **Download**.
#
# Larger exercises have parts, and each part that works earns its points. Grading uses the same
# checks, and then repeats them in worlds that you have not seen. So do what the task says, and do
# not rename the functions.
#
# **To carry on another day,** open the lab and choose **Run**, **Run All Cells**. Python forgets
# everything when it stops, and this brings you back to where you were.
#
# **Next:** in lab 02, *Food*, your ants find crumbs and carry them home.

# %%
import antsim

antsim.hand_in()
