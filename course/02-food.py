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
# # Lab 02: Food
#
# Run the cell, and keep an eye on **delivered**. Today your own ants earn their living.

# %%
import antsim

antsim.scenario("first-ant", ants=15, piles=4, seed=2).show()

# %% [markdown]
# To fetch food, an ant has to make decisions. This lab has four new ideas:
#
# 1. **Comparisons** ask questions, and `and`, `or` and `not` join them.
# 2. **Attributes** tell you what an ant knows, such as its age.
# 3. **`elif`** chooses among many cases.
# 4. **`None`** means "nothing", as when no food is in sight.
#
# There are six exercises, worth 10 points in all. As before: guess first, then run.

# %%
# CHECK HELPERS
# HIDDEN SEED: 518362940


def _turns(path):
    """The degrees that the ant turned in each tick. Left is positive."""
    from itertools import pairwise

    return [(b.heading - a.heading + 180) % 360 - 180 for a, b in pairwise(path)]


def _steps(path):
    """How far the ant walked in each tick."""
    from itertools import pairwise

    return [_apart(a, b) for a, b in pairwise(path)]


def _apart(one, other):
    return math.dist((one.x, one.y), (other.x, other.y))


def _from(x, y, degrees, distance):
    """The place at some distance from (x, y), as arguments for `world.add`."""
    way = math.radians(degrees)
    return {"x": x + distance * math.cos(way), "y": y + distance * math.sin(way)}


# %% [markdown]
# ## 1. True or false
#
# A **comparison** is a question, and its value is `True` or `False`. Guess all five lines:

# %%
energy = 30
print(energy < 30)  # less than
print(energy <= 30)  # less than or equal; > and >= work the same way
print(energy == 30)  # equal
print(energy != 30)  # not equal
print(energy + 5 > 2 * 17)

# %% [markdown]
# Note the difference: one `=` *gives* a variable a value, and two `==` *ask* about it.
#
# `True` and `False` are values, just as numbers are. You can keep them in variables, return them,
# and join them with three small words:
#
# | This | is `True` when |
# |---|---|
# | `a and b` | both are true |
# | `a or b` | at least one is true |
# | `not a` | `a` is false |


# %%
def is_picnic_weather(degrees, raining):
    return degrees >= 18 and degrees <= 30 and not raining


print(is_picnic_weather(22, False))
print(is_picnic_weather(22, True))
print(is_picnic_weather(35, False))

# %% [markdown]
# ### Exercise 1: time to go home? (1 point)
#
# Write `must_go_home`, which returns `True` or `False`. An ant must go home if it is `carrying`
# something. It must also go home if its `energy` is **below 30** and there is a `meal` waiting.
# Both `carrying` and `meal` are `True` or `False`.
#
# <details><summary>Hint 1</summary>
#
# There are two reasons, and one is enough. The second reason has two parts, and needs both.
#
# </details>
# <details><summary>Hint 2</summary>
#
# Brackets group questions, as they group sums: `a or (b and c)` is not `(a or b) and c`.
#
# </details>


# %%
def must_go_home(carrying, energy, meal):
    # BEGIN SOLUTION
    return carrying or (energy < 30 and meal)
    # END SOLUTION


print(must_go_home(False, 12, True))  # should be True
print(must_go_home(False, 12, False))  # should be False


# %%
@antsim.check("must_go_home", points=1)
def _(must_go_home, trial):
    low, high = trial.integer(1, 29), trial.integer(31, 100)
    cases = [
        (True, low, True, True, "Here there are two reasons to go home."),
        (True, high, True, True, "Carrying is reason enough. Join the two reasons with `or`."),
        (True, high, False, True, "Carrying is reason enough, meal or no meal. Mind the brackets."),
        (True, low, False, True, "Carrying is reason enough, meal or no meal."),
        (False, low, True, True, "A hungry ant goes home if a meal is waiting."),
        (False, low, False, False, "Hunger counts only together with a meal. That is an `and`."),
        (False, high, True, False, "A meal counts only together with hunger. That is an `and`."),
        (False, high, False, False, "Here there is no reason to go home."),
        (False, 30, True, False, "30 is not below 30."),
        (False, 29.5, True, True, "29.5 is below 30."),
    ]
    for carrying, energy, meal, wanted, hint in cases:
        found = must_go_home(carrying, energy, meal)
        if not isinstance(found, bool):
            hint = "Always `return` either `True` or `False`, without quotation marks."
        call = f"`must_go_home({carrying}, {energy}, {meal})`"
        trial.expect(found is wanted, f"{call} is `{wanted}`.", f"It is `{found!r}`.", hint)


# %% [markdown]
# ## 2. What an ant knows
#
# An **attribute** is a variable that belongs to something. You read it with a dot, and without
# brackets, since there is nothing to call.
#
# | Attribute | Holds |
# |---|---|
# | `ant.x`, `ant.y` | Its position. `x` grows to the right, and `y` upwards. |
# | `ant.age` | The ticks that it has lived: 0, 1, 2 and so on. |
# | `ant.carrying` | `True` if it holds a crumb. |
# | `ant.home` | Its hill, which has attributes too, such as `ant.home.x`. |
#
# `%` gives the **remainder** of a division. With it, a number that only grows can keep a beat:

# %%
print(17 % 5)  # three fives fit into 17, and 2 are left
print(0 % 3, 1 % 3, 2 % 3, 3 % 3, 4 % 3, 5 % 3, 6 % 3)

# %% [markdown]
# So `ant.age % 10` counts from 0 to 9, again and again. What will this ant draw? (`watch` is
# last week's shortcut, with a second parameter for the number of piles of food.)


# %%
def dasher(ant):
    if ant.age % 10 < 5:
        ant.mark()
    ant.turn(6)
    ant.forward()


def watch(behaviour, piles):
    antsim.scenario("first-ant", ant=behaviour, piles=piles, diffusion=0.005, seed=1).show()


watch(dasher, 0)

# %% [markdown]
# ### Exercise 2: a square (1 point)
#
# Write `square_walker`. It takes a full step in **every** tick. In **every 12th** tick it also
# turns 90 degrees to the left, so that it walks round and round a square. It does not matter in
# which tick it turns first.
#
# <details><summary>Hint 1</summary>
#
# How often is `ant.age % 12` equal to 0?
#
# </details>


# %%
def square_walker(ant):
    ant.mark()
    # BEGIN SOLUTION
    # ALLOW 0 -> 1: It does not matter in which tick it turns first.
    if ant.age % 12 == 0:
        ant.turn(90)
    ant.forward()
    # END SOLUTION


# %%
watch(square_walker, 0)


# %%
@antsim.check("square_walker", points=1)
def _(square_walker, trial):
    world = trial.sand((7, 7), ant=square_walker, evaporation=1)
    world.add(Ant, x=trial.random(28, 32), y=trial.random(28, 32))
    path = trial.run(world, 62, follow=Ant)
    turns = _turns(path)
    corners = [tick for tick, turn in enumerate(turns) if abs(turn) > 0.01]
    trial.expect(
        corners and corners[0] <= 12 and corners == list(range(corners[0], 62, 12)),
        "It turns in every 12th tick, and in no other.",
        f"It turned in {len(corners)} of 62 ticks.",
        "Turn only when the remainder of its age, divided by 12, is equal to one certain number.",
    )
    for tick in corners:
        trial.expect(
            abs(turns[tick] - 90) < 0.01,
            "At a corner it turns 90 degrees to the left.",
            f"It turned by {turns[tick]:.0f} degrees.",
            "Left is positive.",
        )
    trial.expect(
        min(_steps(path)) > 0.999,
        "It takes a full step in every tick, also at the corners.",
        f"In one tick it walked {min(_steps(path)):.2g}.",
        "Put `ant.forward()` outside the `if`, and not under an `else`.",
    )


# %% [markdown]
# ## 3. More than two cases
#
# `elif` is short for "else, if". Python tries the questions from the top, runs the lines under the
# **first** true one, and skips all the rest. So the order matters. One of these three answers is
# silly. Which one? Fix the function by changing the order of its cases.


# %%
def mood(energy):
    if energy < 50:
        return "peckish"
    elif energy < 10:
        return "starving"
    else:
        return "fine"


print(mood(80), mood(40), mood(3))

# %% [markdown]
# Some small decisions are so common that Python has functions for them:

# %%
print(min(7, 3))  # the smaller one
print(max(-7, -3))  # the larger one
print(abs(-20), abs(20))  # the size, without the sign

# %% [markdown]
# ### Exercise 3: a stiff neck (1 point)
#
# An ant with a heavy load cannot turn sharply. Write `limit_turn`. It returns `degrees`, but cut
# down to at most `most` degrees to either side. `most` is never negative.
#
# | Call | Returns |
# |---|---|
# | `limit_turn(50, 20)` | `20` |
# | `limit_turn(-50, 20)` | `-20` |
# | `limit_turn(-5, 20)` | `-5` |
#
# <details><summary>Hint 1</summary>
#
# There are three cases: too far left, too far right, and fine as it is.
#
# </details>
# <details><summary>Hint 2</summary>
#
# The limit on the right is `-most`. Once it works, try it in one line, with `min` and `max`.
#
# </details>


# %%
def limit_turn(degrees, most):
    # BEGIN SOLUTION
    return max(-most, min(degrees, most))
    # END SOLUTION


print(limit_turn(50, 20), limit_turn(-50, 20), limit_turn(-5, 20))


# %%
@antsim.check("limit_turn", points=1)
def _(limit_turn, trial):
    most = trial.integer(21, 60)
    small, large = trial.integer(1, 19), trial.integer(61, 180)
    fine = "A turn within the limit stays as it is, with its sign."
    cases = [
        (large, most, "Too far to the left: the answer is the parameter `most`."),
        (small, small, fine),
        (-small, -small, fine),
        (-large, -most, "Too far to the right is below `-most`, and stays a turn to the right."),
        (most, most, "A turn of exactly `most` is allowed."),
        (-most, -most, "A turn of exactly `-most` is allowed."),
        (0, 0, fine),
    ]
    # BEGIN HIDDEN
    cases += [(most - 0.5, most - 0.5, fine), (-most - 0.5, -most, "Mind the limit on the right.")]
    # END HIDDEN
    for degrees, wanted, hint in cases:
        found = limit_turn(degrees, most)
        trial.expect(
            found == wanted,
            f"`limit_turn({degrees}, {most})` is {wanted}.",
            f"It is `{found!r}`.",
            "In this case, no `return` was reached." if found is None else hint,
        )


# %% [markdown]
# ## 4. Something, or nothing
#
# `import antsim` lets you write `antsim.Food`. After the next line, plain `Food` will do.

# %%
from antsim import Food

# %% [markdown]
# An ant can see 8 steps in every direction. `ant.nearest(Food)` returns the nearest pile in sight.
# If there is none, it returns `None`, Python's value for *nothing*. In an `if`, a pile counts as
# true and `None` as false. So `if food:` means "if I see food".
#
# ![Two ants, each in a circle of radius 8. The first has two piles inside its circle, and gets the
# nearer one. The second has a pile only outside, and gets None.](figures/senses/sight.png)
#
# | Call | Does |
# |---|---|
# | `ant.face(food)` | Turns the ant towards it. |
# | `ant.distance(food)` | Returns how far away its middle is. |
# | `ant.touches(food)` | Returns `True` if it is close enough to reach. |
#
# All three work with `ant.home` too. A pile's attribute `amount` is its number of crumbs. Run the
# cell, then open **Overlays** and tick **Sight**.


# %%
def spotter(ant):
    food = ant.nearest(Food)
    if food:
        ant.say(food.amount)
    if ant.blocked():
        ant.turn(140)
    ant.forward()


watch(spotter, 4)

# %% [markdown]
# **Break it.** Change `if food:` to `if True:`, and run the cell. You will see this error often,
# so read it now: `None` has no `amount`. Then fix the cell.
#
# ### Exercise 4: guard the food (2 points)
#
# Write `food_guard`. It never takes a crumb, and it follows the first row that fits:
#
# | When | The ant |
# |---|---|
# | It sees no food | takes a full step straight ahead |
# | It touches the nearest pile | stands still, though it may turn |
# | Otherwise | faces that pile, and takes a full step |
#
# Guards that miss every pile end up at the edge. That is fine.
#
# <details><summary>Hint 1</summary>
#
# "It sees no food" is `not food`. Ask that first, and the other cases are safe from `None`.
#
# </details>
# <details><summary>Hint 2</summary>
#
# A branch cannot be empty. Give the ant that stands still something to do, such as
# `ant.say("Mine!")`. Or ask `not ant.touches(food)`, and leave that branch out.
#
# </details>


# %%
def food_guard(ant):
    food = ant.nearest(Food)
    # BEGIN SOLUTION
    if not food:
        ant.forward()
    elif not ant.touches(food):
        ant.face(food)
        ant.forward()
    # END SOLUTION


# %%
antsim.scenario("first-ant", ant=food_guard, ants=20, piles=4, seed=1).show()


# %%
@antsim.check(
    "food_guard",
    parts={"no food in sight": 0.6, "food in sight": 0.7, "at the pile": 0.7},
    trials=2,
)
def _(food_guard, trial):
    side, walked = trial.choice([1, -1]), 0
    # It starts out of sight of the pile, within sight on its other side, and in reach.
    starts = [(trial.random(12, 16), 6 * side, 22), (trial.random(2, 4), -6 * side, 10), (0, 1, 2)]
    for behind, aside, ticks in starts:
        world = trial.sand((7, 7), ant=food_guard)
        way = trial.random(0, 360)
        world.add(Ant, heading=way, **_from(30, 30, way, -behind))
        world.add(Food, amount=trial.integer(5, 300), **_from(30, 30, way + 90, aside))
        path = trial.run(world, ticks, follow=Ant)
        pile = world.agents(Food)[0]
        walked += sum(_steps(path))
        for ant, after, turn, step in zip(path, path[1:], _turns(path), _steps(path), strict=False):
            distance, reach = _apart(ant, pile), ant.radius + pile.radius
            with trial.part("no food in sight"):
                trial.expect(
                    distance <= 8 or (step > 0.999 and abs(turn) < 0.01),
                    "With no food in sight, it takes a full step straight ahead.",
                    f"It turned {round(turn)} degrees, and walked {step:.2g}.",
                    "When `food` is `None`, it only calls `ant.forward()`.",
                )
            with trial.part("food in sight"):
                trial.expect(
                    not reach < distance <= 8 or distance - _apart(after, pile) > 0.999,
                    "It takes a full step towards food that it sees but does not touch.",
                    f"Its distance went from {distance:.1f} to {_apart(after, pile):.1f}.",
                    "Face the food first, and then walk. Let `touches` decide when to stop.",
                )
            with trial.part("at the pile"):
                hint = "Leave out `take`."
                trial.expect(not after.carrying, "It takes nothing.", "It took a crumb.", hint)
                trial.expect(
                    distance > reach or step == 0,
                    "Once it touches the pile, it stands still.",
                    "It walked on.",
                    "When `ant.touches(food)` is true, no `forward` may run.",
                )
    trial.expect(walked, "It walks.", "It never did.", "It needs `ant.forward()`.")
    trial.require_any("food in sight", "at the pile")


# %% [markdown]
# ## 5. Fetching
#
# Two more calls make a worker. `ant.take(food)` picks up a crumb, and `ant.drop()` delivers it at
# the hill. Out of reach, they do nothing, so an ant can simply keep trying. `ant.carrying` changes
# in the *next* tick.
#
# You met this ant in lab 00, and now you can read every line. Why must `ant.carrying` be the first
# question? Guess what happens if you swap the first two cases, and then try it.


# %%
def fetcher(ant):
    food = ant.nearest(Food)
    if ant.carrying:
        ant.face(ant.home)
        ant.drop()
    elif food:
        ant.face(food)
        ant.take(food)
    elif ant.blocked():
        ant.turn(150)
    else:
        ant.turn(ant.random(-20, 20))
    ant.forward()


antsim.scenario("first-ant", ant=fetcher, ants=5, seed=1).show()

# %% [markdown]
# One more thing about `and`: if its left side is false, Python does not even look at the right
# side. That makes the second line here safe, although `None` has no `amount`. It prints `None`,
# which counts as false.

# %%
nothing = None
print(nothing and nothing.amount > 100)

# %% [markdown]
# ### Exercise 5: leave some for later (2 points)
#
# Write `thrifty_fetcher`. It fetches crumbs and delivers them, as `fetcher` does. But if the
# nearest pile has **5 crumbs or fewer**, the ant takes none, and wanders on as if it saw no food.
#
# The check puts one ant near a pile beside the hill, and expects exactly 5 crumbs to be left, with
# all others delivered. It also expects the ant not to hang about at a small pile.
#
# <details><summary>Hint 1</summary>
#
# Copy the lines of `fetcher`. Only one of its questions has to change.
#
# </details>
# <details><summary>Hint 2</summary>
#
# The ant goes for a pile if it sees one `and` that pile is large enough. Which must be asked first?
#
# </details>


# %%
def thrifty_fetcher(ant):
    # BEGIN SOLUTION
    food = ant.nearest(Food)
    if ant.carrying:
        ant.face(ant.home)
        ant.drop()
    elif food and food.amount > 5:
        ant.face(food)
        ant.take(food)
    # ALLOW if -> False: The text leaves open how it wanders.
    elif ant.blocked():
        # ALLOW any: The text leaves open how it wanders.
        ant.turn(150)
    else:
        # ALLOW any: The text leaves open how it wanders.
        ant.turn(ant.random(-20, 20))
    ant.forward()
    # END SOLUTION


# %%
antsim.scenario("first-ant", ant=thrifty_fetcher, ants=10, seed=1).show()


# %%
@antsim.check(
    "thrifty_fetcher",
    parts={"it delivers": 0.6, "it leaves 5": 0.7, "it passes a small pile": 0.7},
    trials=2,
)
def _(thrifty_fetcher, trial):
    def has_left(ant):
        return ant.carrying or math.dist((ant.x, ant.y), (30, 30)) > 8

    way, spare = trial.random(0, 360), trial.integer(3, 5)
    world = trial.sand(size=50, ant=thrifty_fetcher)
    world.add(Food, amount=5 + spare, **_from(25, 25, way, 9.5))
    world.add(Ant, **_from(25, 25, way + trial.random(-20, 20), 15))
    path = trial.run(world, 80, follow=Ant)
    left = sum(pile.amount for pile in world.agents(Food))
    fetch = "It must `face` a large pile and `take` a crumb, and then `face` home and `drop` it."
    more = "Go for a pile only if its `amount` is more than 5."
    leaves = f"Of {5 + spare} crumbs, it leaves 5.", f"It left {left}."
    trial.expect(left < 5 + spare, *leaves, fetch)
    with trial.part("it leaves 5"):
        trial.expect(left == 5, *leaves, more if left < 5 or world.delivered else fetch)
    with trial.part("it delivers"):
        trial.expect(
            world.delivered >= min(spare, 5 + spare - left),
            f"It delivers the other {spare}.",
            f"It delivered {world.delivered}.",
            "An ant that is carrying goes home, whatever it sees. Ask that first.",
        )
    with trial.part("it passes a small pile"):
        for amount in [trial.integer(1, 3), 5] if left == 5 else [trial.integer(1, 3)]:
            world = trial.sand((7, 7), ant=thrifty_fetcher)
            world.add(Food, x=30, y=30, amount=amount)
            world.add(Ant, heading=way, **_from(30, 30, way, -6))
            # An ant that turns sharply as it wanders can take a long time to get anywhere.
            path = trial.run(world, 800, Ant, until=lambda w=world: has_left(*w.agents(Ant)))
            trial.expect(
                not path[-1].carrying,
                "It takes nothing from a small pile.",
                "It took a crumb.",
                more,
            )
            trial.expect(
                has_left(path[-1]),
                "It wanders on past a small pile.",
                "It stayed within sight of the pile.",
                "It should not even `face` a small pile. Put both questions in one `elif`, with "
                "`and`."
                if any(math.dist((ant.x, ant.y), (30, 30)) < 3.5 for ant in path)
                else "With no large pile in sight, it turns a little and walks, as `fetcher` does.",
            )
    trial.require_any("it leaves 5", "it passes a small pile")


# %% [markdown]
# ## 6. Back for more
#
# Watch a `fetcher` just after it delivers. It walks on across the hill, away from the pile that it
# has just found, and has to search all over again. What a waste!
#
# Our ants have no memory: a behaviour's variables are gone at the end of each tick. Yet one thing
# does last from tick to tick, and that is the direction in which the ant faces.
#
# ### Exercise 6: the shuttle (3 points)
#
# Write `shuttle`, which finds its way back to a pile that it cannot see from the hill. It may
# **not mark**.
#
# In the check, the ant starts on the sand, and walking **straight ahead** will bring a pile into
# sight. That pile is 20 to 24 from the hill. The ant has to deliver **4 crumbs within 170 ticks**,
# so there is no time to search twice.
#
# <details><summary>Hint 1</summary>
#
# The ant walks home in a straight line. At the moment when it arrives, where is the pile?
#
# </details>
# <details><summary>Hint 2</summary>
#
# Start from `fetcher`. Wandering would spoil the direction, so take that out. Then add a turn that
# happens just once on each trip: when the ant is carrying, and `ant.touches(ant.home)`.
#
# </details>
# <details><summary>Hint 3</summary>
#
# Watch the order within that tick: face home, drop, turn round, walk. If the ant walks before it
# drops, it may be out of reach again.
#
# </details>


# %%
def shuttle(ant):
    # BEGIN SOLUTION
    food = ant.nearest(Food)
    if ant.carrying:
        ant.face(ant.home)
        ant.drop()
        if ant.touches(ant.home):
            # ALLOW 180 -> any: It still finds the pile again, which is all that the text asks.
            ant.turn(180)
    elif food:
        ant.face(food)
        ant.take(food)
    # ALLOW if -> False: On the way that the text describes, it meets no edge.
    elif ant.blocked():
        # ALLOW any: On the way that the text describes, it meets no edge.
        ant.turn(150)
    ant.forward()
    # END SOLUTION


# %%
antsim.scenario("street", ant=shuttle, ants=40, seed=1).show()


# %%
@antsim.check(
    "shuttle", parts={"the first crumb": 1, "turning back": 1, "4 crumbs, without scent": 1}
)
def _(shuttle, trial):
    # An ant that wanders may succeed by luck, so it has to do so again and again.
    for _ in range(8):
        way, distance = trial.random(0, 360), trial.random(20, 24)
        world = trial.sand(size=76, ant=shuttle, evaporation=0)
        pile = world.add(Food, **_from(38, 38, way, distance))
        heading = way + trial.choice([1, -1]) * trial.random(60, 90)
        world.add(Ant, heading=heading % 360, **_from(pile.x, pile.y, heading + 24, -14))
        path = trial.run(world, 170, follow=Ant, until=lambda w=world: w.delivered >= 4)
        wanders = any(abs(turn) > 0.01 for turn in _turns(path)[:4])
        if world.delivered < 4 or not wanders:
            break
    if not any(ant.carrying for ant in path):
        hint = "With no food in sight, walk straight. With food in sight, `face` and `take` it."
    elif world.delivered == 0:
        hint = "The crumb never arrived. `face` home, and `drop` it while the hill is in reach."
    elif wanders:
        hint = "Wandering spoils its direction. With no food in sight, walk straight."
    else:
        hint = "After delivering, it must turn round exactly once, and then walk straight."
    is_done = world.delivered >= 4
    miss = "It delivers 4 crumbs within 170 ticks.", f"It delivered {world.delivered}.", hint
    with trial.part("4 crumbs, without scent"):
        trial.expect(
            not world.field("trail").any() and not world.field("alarm").any(),
            "It does not mark.",
            "It left scent.",
            "Scent is for next week. Leave out `mark`.",
        )
        trial.expect(is_done, "It delivers 4 crumbs within 170 ticks.", miss[1], hint)
    with trial.part("the first crumb"):
        trial.expect(is_done or (world.delivered and not wanders), *miss)
    with trial.part("turning back"):
        if not is_done:  # it gets a crumb, so that this part does not hang on finding one
            world = trial.sand(ant=shuttle)
            world.add(Ant, x=40, y=30, heading=180, carrying=True)
            trial.run(world, 12, until=lambda: world.delivered)
            path = trial.run(world, 1, follow=Ant)
            trial.expect(world.delivered and any(ant.heading_x > 0.5 for ant in path), *miss)


# %% [markdown]
# ## Things to try
#
# - Give `fetcher` a leash: when it is more than 15 from home, it faces home. Does that help?
# - In the view of `thrifty_fetcher`, click on a pile when the ants have finished. Can it have fewer
#   than 5 crumbs? Try `ants=50`. (Ants that look in the same tick all see the same `amount`.)
# - In the view of `shuttle`, open **Change** and **Drop food** across its way. What does it do?
#
# ## Your own ant
#
# From now on, every ant lab ends with `my_ant`. It is not graded, and it is yours to improve. Each
# lab builds on the ant that you saved in the lab before. It starts out as a plain fetcher.


# %%
def my_ant(ant):
    food = ant.nearest(Food)
    if ant.carrying:
        ant.face(ant.home)
        ant.drop()
    elif food:
        ant.face(food)
        ant.take(food)
    elif ant.blocked():
        ant.turn(150)
    else:
        ant.turn(ant.random(-20, 20))
    ant.forward()


antsim.scenario("street", ant=my_ant, ants=40, seed=1).show()

# %% [markdown]
# ## A baseline to beat
#
# Forty of these ants deliver **164** crumbs in 1,000 ticks, added up over three worlds. Without
# any scent, more than 500 are possible. Run this cell after each change to `my_ant`. The next lab
# explains how it works.


# %%
def score(seed):
    world = antsim.scenario("street", ant=my_ant, ants=40, seed=seed)
    world.run(1000)
    return world.latest["delivered"]


print(score(1) + score(2) + score(3))

# %% [markdown]
# ## Your own world
#
# On the left is your world as you saved it in lab 01. On the right, `my_ant` is plugged in. Compare
# **delivered**. The cell lists your parts twice: the first line is for the left world, and the
# second for the right.

# %%
from antsim.mine import my_world

my_world("01").show(beside=my_world("01", my_ant))

# %% [markdown]
# ## Handing in
#
# Save the notebook with Ctrl+S, and run the next cell. It shows what the saved file earns. Then
# upload that file.
#
# **Next:** in lab 03, *Streets*, your ants lay scent and follow it.

# %%
import antsim

antsim.hand_in()
