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
# # Lab 03: Streets
#
# Nobody tells these ants to build a street. Run the cell, and watch them do it.

# %%
import antsim

antsim.scenario("street", seed=1).show()

# %% [markdown]
# Today you find out why streets appear, and how to make them work better.
# This lab has four new ideas:
#
# 1. **Scent** lets ants leave messages on the sand.
# 2. **Helpers**, with constants and keyword arguments, keep a long behaviour readable.
# 3. **Measuring** tells you more than watching does.
# 4. **Feedback** can strengthen a pattern, or even it out.
#
# There are six exercises, worth 10 points in all.

# %%
# CHECK HELPERS
# HIDDEN SEED: 730418265


def _turned(before, after):
    """Degrees to the left, from -180 to 180."""
    return (after.heading - before.heading + 180) % 360 - 180


def _walked(before, after):
    return math.dist((before.x, before.y), (after.x, after.y))


def _small_sand(trial, behaviour):
    """Each ant gets one turn here."""

    def once(ant):
        if ant.age == 0:
            behaviour(ant)

    return trial.sand((6, 10), size=(30, 20), ant=once, evaporation=0, diffusion=0, ecosystem=True)


def _sniff(trial, world, place, amounts):
    """A new ant before and after its turn. Scent lies only where it smells at some angles."""
    x, y, heading = place
    world.assign(Ant, "energy", 0)  # the ant of the case before starves
    world.step()
    world.add(Ant, x=x, y=y, heading=heading)
    scent = world.field("trail")[0] * 0
    for angle, amount in amounts.items():
        way = math.radians(heading + angle)
        if amount:
            scent[int(y + 3 * math.sin(way)), int(x + 3 * math.cos(way))] = amount
    world.fill("trail", scent)
    trial.paths = []
    return trial.run(world, 1, follow=Ant)


# %% [markdown]
# ## 1. Scent fades
#
# `ant.mark()` leaves one unit of scent, or **pheromone**, on the sand under the ant. In every tick,
# a share of all scent **evaporates**. This ant marks a circle that takes 90 ticks to walk. On the
# left, 1% of the scent goes in each tick, and on the right 10%. Will either ring be closed? Guess,
# then run.


# %%
def painter(ant):
    ant.mark()
    ant.turn(4)
    ant.forward()


slow = antsim.scenario("first-ant", ant=painter, size=(90, 60), piles=0, evaporation=0.01, seed=1)
fast = slow.restarted(evaporation=0.1)  # the same world, with one change
slow.show(beside=fast)

# %% [markdown]
# An evaporation of 0.1 means that 0.1 of the scent goes, and so 0.9 of it stays. Each tick
# multiplies what is there by 0.9 again. Python writes "to the power of" as `**`:

# %%
print(0.9 * 0.9 * 0.9)
print(0.9**3)  # a computer's decimals can be off in the very last place
print(0.9**90)  # e-05 at the end means: move the point 5 places to the left

# %% [markdown]
# ### Exercise 1: how much is left? (1 point)
#
# Write `scent_after`. It returns how much of an `amount` of scent is left after some `ticks`, at a
# given `evaporation`. For example, `scent_after(8, 0.25, 2)` is 4.5, because 8 becomes 6, and 6
# becomes 4.5. Do not round. The check compares your number with a real world.
#
# <details><summary>Hint 1</summary>
#
# `evaporation` is the share that goes. Which share stays?
#
# </details>
# <details><summary>Hint 2</summary>
#
# `**` is worked out before `*` and `-`. So the share that stays needs brackets round it.
#
# </details>


# %%
def scent_after(amount, evaporation, ticks):
    # BEGIN SOLUTION
    return amount * (1 - evaporation) ** ticks
    # END SOLUTION


print(scent_after(8, 0.25, 2))


# %%
@antsim.check("scent_after", points=1)
def _(scent_after, trial):
    amount, evaporation = trial.integer(2, 50), trial.integer(2, 20) / 100
    world = trial.sand(size=20, evaporation=evaporation, diffusion=0)
    world.fill("trail", amount)
    trial.last_world = None  # a picture of even scent would show nothing
    for more in 0, 1, trial.integer(3, 15):
        world.run(more)
        real = float(world.field("trail")[0, 5, 5])
        found = scent_after(amount, evaporation, world.tick)
        call = f"`scent_after({amount}, {evaporation}, {world.tick})`"
        expected, happened = f"{call} is about {real:.3f}.", f"It is `{found!r}`."
        trial.expect(
            isinstance(found, int | float), expected, happened, "Hand a number back with `return`."
        )
        if world.tick == 0:
            hint = "After 0 ticks all is still there. Only the share that stays gets the power."
        elif world.tick == 1:
            hint = "`evaporation` is the share that goes. Use the share that stays. Do not round."
        else:
            hint = "Each tick takes a share of what is left, not of the first amount. Use `**`."
        trial.expect(abs(found - real) < 0.0001 * real, expected, happened, hint)


# %% [markdown]
# Fading looks like a loss, but a colony needs it. It is how the sand *forgets* the way to a pile
# that is empty.
#
# ## 2. Helpers and constants
#
# Behaviours are getting long. The cure is to give each job a function of its own, a **helper**. A
# helper gets the ant as an argument, and can do all that a behaviour can.
#
# A number that you may want to change gets a name too. Such a **constant** is an ordinary variable
# outside any function. The capitals tell readers that it stays the same during a run.
#
# The helper `follow_scent` uses `ant.smell(angle)`. That returns the amount of scent 3 steps away,
# at this angle to the ant's left. Which way should this ant turn to get onto the street?
#
# ![An ant with a street on its left smells at three points: 4.9 at 30 degrees, 1.7 straight ahead,
# and 0.2 at -30 degrees.](figures/senses/smelling.png)

# %%
from antsim import Food

NOSE = 30  # how far to the side an ant smells, in degrees
STEER = 15  # how far it turns towards the scent


def carry_home(ant):
    ant.mark()
    ant.face(ant.home)
    ant.drop()


def follow_scent(ant):
    left = ant.smell(NOSE)  # the scent 3 steps away, ahead and to the left
    right = ant.smell(-NOSE)
    if ant.blocked():
        ant.turn(150)
    elif left > right:
        ant.turn(STEER)
    elif right > left:
        ant.turn(-STEER)
    else:
        ant.turn(ant.random(-20, 20))


# %% [markdown]
# Now the forager of lab 00 reads almost like its own description. Run it, press **Pause**, and
# click on an ant. The yellow lines show its path through `forager` and into the helpers.


# %%
def forager(ant):
    food = ant.nearest(Food)
    if ant.carrying:
        carry_home(ant)
    elif food:
        ant.face(food)
        ant.take(food)
    else:
        follow_scent(ant)
    ant.forward()


antsim.scenario("street", ant=forager, seed=1).show()

# %% [markdown]
# **Try it.** While the view plays, set `STEER` to `1` and run the cell with the constants again.
# What happens to the streets? Then put `15` back, and run the cell once more.
#
# ### Exercise 2: a signpost (1 point)
#
# `ant.mark(2.5)` lays 2.5 units at once, so scent can say more than "I was here". Write the helper
# `lay_signpost`, which makes a street smell stronger towards the food:
#
# - An ant that is carrying marks **a tenth of its distance from home**, but **at most 3**.
# - Any other ant does not mark.
# - The helper neither turns nor walks. That is the job of the behaviour that calls it.
#
# <details><summary>Hint 1</summary>
#
# `ant.distance(ant.home)` is the distance. At 12 from home the ant marks 1.2, and at 45 it marks 3.
#
# </details>
# <details><summary>Hint 2</summary>
#
# "At most 3" means the smaller of two numbers. Lab 02 had a function for that.
#
# </details>


# %%
def lay_signpost(ant):
    # BEGIN SOLUTION
    if ant.carrying:
        ant.mark(min(ant.distance(ant.home) / 10, 3))
    # END SOLUTION


# %%
@antsim.check("lay_signpost", points=1)
def _(lay_signpost, trial):
    cases = [(True, trial.integer(12, 28)), (True, trial.integer(33, 45)), (False, 20)]
    # BEGIN HIDDEN
    cases += [(True, trial.random(2, 9)), (False, trial.random(31, 45))]
    # END HIDDEN
    for carrying, distance in cases:
        x, y, way = trial.random(7, 12), trial.random(7, 12), trial.random(0, 0.5)
        world = trial.sand((x, y), size=(60, 40), ant=lay_signpost, evaporation=0, diffusion=0)
        x, y = x + distance * math.cos(way), y + distance * math.sin(way)
        world.add(Ant, x=x, y=y, carrying=carrying)
        before, after = trial.run(world, 1, follow=Ant)
        laid = float(world.field("trail").sum())
        trial.expect(
            _walked(before, after) == 0 and abs(_turned(before, after)) < 0.01,
            "The ant neither turns nor walks.",
            "It moved.",
            "This helper only marks. Leave out `forward`, `turn` and `face`.",
        )
        if not carrying:
            wanted, hint = 0, "Mark only `if` the ant is carrying."
        elif distance > 30:
            wanted, hint = 3, "Far from home, the amount stops at 3."
        elif abs(laid - 3) < 0.001:
            wanted, hint = distance / 10, "3 is the most. Take the smaller number, with `min`."
        else:
            wanted, hint = distance / 10, "Give `mark` a tenth of the distance as its argument."
        trial.expect(
            abs(laid - wanted) < 0.001,
            f"{'With' if carrying else 'Without'} a crumb, {distance:g} from home, "
            f"it marks {wanted:g}.",
            f"It marked {laid:.3g}.",
            hint,
        )


# %% [markdown]
# ## 3. Measure it
#
# How much does a street bring in? Your eyes can fool you, so count. `world.run` plays ticks without
# drawing them, and `world.latest` holds the world's newest numbers. Pick one by its name, in square
# brackets and quotation marks.

# %%
world = antsim.scenario("street", ant=forager, seed=1)
world.run(200)
print(world.tick, world.latest["delivered"])

# %% [markdown]
# A second `run` goes on from where the first one stopped. After three times as long, do you expect
# three times as many crumbs?

# %%
world.run(400)
print(world.tick, world.latest["delivered"])
world.plot("delivered")

# %% [markdown]
# The curve is flat at first, and then gets steeper. An ant that finds food lays scent. The scent
# leads more ants to the food, and they lay more scent. When more of something causes still more of
# it, that is **positive feedback**.
#
# You have been writing things like `seed=1` since lab 00. An argument with a name is a **keyword
# argument**, and your own functions take them too. A parameter can also have a **default**, which
# is used when the call leaves it out. Predict the four lines:


# %%
def trip_time(distance, speed=1, rest=0):
    return distance / speed + rest


print(trip_time(30))
print(trip_time(30, speed=0.5))
print(trip_time(30, rest=5))
print(trip_time(rest=5, distance=10))

# %% [markdown]
# ### Exercise 3: a fair measurement (2 points)
#
# Streets take time to grow, so it is fairer not to count the start. Write `late_crumbs`. It
#
# 1. makes a `"first-ant"` world with `ants=10`, `seed=1`, and `behaviour` as its `ant`,
# 2. runs it for `warm_up` ticks, and then for `ticks` more,
# 3. returns the number of crumbs delivered **in that second stretch only**.
#
# <details><summary>Hint 1</summary>
#
# A function can be an argument like any other value. Pass it on with `ant=behaviour`.
#
# </details>
# <details><summary>Hint 2</summary>
#
# `"delivered"` counts from tick 0, like the mileage of a car. Keep it in a variable after the
# warm-up. How do you get the length of a journey from the readings before and after it?
#
# </details>


# %%
def late_crumbs(behaviour, warm_up=100, ticks=100):
    # BEGIN SOLUTION
    world = antsim.scenario("first-ant", ant=behaviour, ants=10, seed=1)
    world.run(warm_up)
    early = world.latest["delivered"]
    world.run(ticks)
    return world.latest["delivered"] - early
    # END SOLUTION


print(late_crumbs(forager, warm_up=50))


# %%
@antsim.check("late_crumbs", parts={"the world": 0.6, "the ticks": 0.7, "the count": 0.7}, trials=2)
def _(late_crumbs, trial):
    from antsim.models.ants.behaviours import worker

    diary, seen, worlds = {}, set(), {}

    def spy(ant):
        """The built-in ant, which also notes what happens in the world that you make."""
        world = worlds[ant.world.tick] = ant.world
        diary[world.tick] = world.delivered
        seen.add((ant.id, world.seed, world.width))
        worker(ant)

    warm_up, ticks = trial.integer(50, 65), trial.integer(25, 45)
    call = f"`late_crumbs(spy, warm_up={warm_up}, ticks={ticks})`"
    found = late_crumbs(spy, warm_up=warm_up, ticks=ticks)
    trial.expect(
        seen,
        f"{call} runs a world whose ants follow `spy`.",
        "No ant followed it.",
        "Make the world with `ant=behaviour`, and use `run`, not `show`.",
    )
    with trial.part("the world"):
        trial.expect(
            len(seen) == 10 and {one[1:] for one in seen} == {(1, 60)},
            'The world is "first-ant", with 10 ants and the seed 1.',
            "It is another world.",
            "Give `scenario` the keyword arguments `ants=10` and `seed=1`.",
        )
    with trial.part("the ticks"):
        trial.expect(
            len(diary) == warm_up + ticks,
            f"{call} plays {warm_up + ticks} ticks in all.",
            f"Its world got to tick {len(diary)}.",
            "Run the same world twice: for `warm_up` ticks, and then for `ticks` more.",
        )
    with trial.part("the count"):
        early, total = diary.get(warm_up, 0), worlds[max(worlds)].delivered
        if trial.held("the world") and trial.held("the ticks"):
            world = trial.world("first-ant", ant=worker, ants=10, seed=1)
            trial.run(world, warm_up + ticks)
            total = world.delivered
        trial.expect(
            isinstance(found, int | float) and warm_up in diary and early + found == total,
            f"{call} counts the crumbs that took the total from {early} to {total}.",
            f"It returned `{found!r}`.",
            "Hand the number back with `return`."
            if found is None
            else "Read the total after the warm-up and at the end. Leave out the early crumbs.",
        )
    trial.require_any("the ticks", "the count")


# %% [markdown]
# ## 4. A better nose
#
# A helper can also *answer a question*, with `return`. The first `return` that Python reaches ends
# the function. This one says whether an ant is on a street, and leaves it to the caller what to do
# about that:


# %%
def on_street(ant, faintest=0.1):
    return ant.smell(0) > faintest


def announcer(ant):
    if on_street(ant, faintest=1) and ant.id % 10 == 0:  # `id` numbers the ants
        ant.say("street!")
    forager(ant)  # any behaviour can be a helper too


antsim.scenario("street", ant=announcer, seed=1).show()

# %% [markdown]
# ### Exercise 4: three sniffs (2 points)
#
# `follow_scent` never smells straight ahead, so it swerves even in the middle of a street. Write
# `best_direction`. It smells at `angle`, at `0` and at `-angle`, and **returns** the one of those
# three numbers at which the scent is strongest. It does not turn the ant.
#
# | Left | Ahead | Right | It returns |
# |---|---|---|---|
# | 5 | 2 | 3 | `angle` |
# | 3 | 2 | 5 | `-angle` |
# | 3 | 5 | 2 | `0` |
# | 5 | 5 | 2 | `0`: ahead wins every tie |
# | 5 | 2 | 5 | `angle` or `-angle`, as you like |
#
# <details><summary>Hint 1</summary>
#
# Put the three smells into three variables first. Then decide, with `if`, `elif` and `else`.
#
# </details>
# <details><summary>Hint 2</summary>
#
# Deal with ahead first: it wins if it is at least as strong as left `and` at least as strong as
# right. After that, only two are left to compare.
#
# </details>


# %%
def best_direction(ant, angle=40):
    # BEGIN SOLUTION
    left = ant.smell(angle)
    ahead = ant.smell(0)
    right = ant.smell(-angle)
    if ahead >= left and ahead >= right:
        return 0
    # ALLOW > -> >=: When left and right tie, either is right.
    elif left > right:
        return angle
    else:
        return -angle
    # END SOLUTION


# %%
@antsim.check(
    "best_direction", parts={"a clear winner": 0.8, "ties": 0.6, "another angle": 0.6}, trials=2
)
def _(best_direction, trial):
    def try_out(angle, cases, places):
        answers = []

        def asker(ant):
            answers.append(best_direction(ant) if angle == 40 else best_direction(ant, angle=angle))

        world = _small_sand(trial, asker)
        for place, (left, ahead, right) in [(one, case) for one in places for case in cases]:
            smells = {angle: left, 0: ahead, -angle: right}
            before, after = _sniff(trial, world, place, smells)
            is_still = _walked(before, after) == 0 and abs(_turned(before, after)) < 0.01
            trial.expect(
                is_still or trial.failures,  # moving costs only one part
                "The ant neither turns nor walks.",
                "It moved.",
                "Only `return` the direction. The caller does the turning.",
            )
            best = [way for way in smells if smells[way] == max(smells.values())]
            best = [0] if 0 in best else best
            if answers[-1] is None:
                hint = "Every path through the function must end in a `return`."
            elif angle != 40:
                hint = "Use the parameter `angle`, both to smell and in the answer."
            elif answers[-1] not in (40, 0, -40):
                hint = "Return a direction, not a smell: `angle`, `0` or `-angle`."
            elif place != places[0]:
                hint = "Smell at exactly `angle`, `0` and `-angle`."
            elif (left, ahead, right) in ties:
                hint = "Look at the ties in the table. `>=` is true for equal numbers; `>` is not."
            else:
                hint = "The winner has to beat both of the others. Left is the positive angle."
            trial.expect(
                answers[-1] in best,
                f"With {left} on the left, {ahead} ahead, {right} on the right and an `angle` of "
                f"{angle}, it returns {' or '.join(map(str, best))}.",
                f"It returned `{answers[-1]!r}`.",
                hint,
            )

    anywhere = trial.random(18, 22), trial.random(8, 12), trial.random(0, 360)
    borders = [(20.2, 10.01, 0), (20.2, 9.99, 0)]  # one degree off, it smells another cell
    low, mid, top = trial.integer(1, 2), trial.integer(3, 5), trial.integer(6, 9)
    clear = [(top, mid, low), (low, mid, top), (low, top, mid), (mid, top, low)]
    clear += [(top, low, mid), (mid, low, top)]
    ties = [(0, 0, 0), (top, top, low), (low, top, top), (top, low, top), (low, top, low)]
    # BEGIN HIDDEN
    clear += [(0, 0, 0.02), (0.03, 0.02, 0)]
    # END HIDDEN
    with trial.part("a clear winner"):
        try_out(40, clear, [anywhere, *borders])
    with trial.part("ties"):
        try_out(40, ties, [anywhere])
    with trial.part("another angle"):
        simple = [(top, 0, 0), (0, top, 0), (0, 0, top)]  # so that no slip is counted twice
        try_out(trial.integer(70, 100), simple if trial.failures else clear + ties, [anywhere])


# %% [markdown]
# ## 5. Feedback gone wrong, and turned round
#
# A forager marks only when it has food, so its scent means something. What if every ant marked all
# the time, and still followed the others? There is no food here at all. Guess what the ants will
# do, then run the cell and raise the **Speed**.


# %%
def copycat(ant):
    ant.mark()
    follow_scent(ant)
    ant.forward()


antsim.scenario("street", ant=copycat, piles=0, seed=1).show()

# %% [markdown]
# A street to nowhere! Positive feedback strengthens whatever is there, useful or not. Army ants
# that lose their trail can circle like this until they die, which is called an *ant mill*.
#
# Now turn the rule round. If ants *avoid* scent, then more ants in a place means fewer ants there
# next. That is **negative feedback**, and it evens things out.
#
# ### Exercise 5: go where nobody has been (2 points)
#
# Write the behaviour `trailblazer`. In every tick it marks, turns, and takes a full step. The first
# row that fits says how it turns:
#
# | When | It turns |
# |---|---|
# | Its way is blocked | 150 degrees to the left |
# | The scents at 30 degrees left and right differ | 20 degrees to the **weaker** side |
# | Both smell the same | not at all |
#
# <details><summary>Hint 1</summary>
#
# Marking and walking happen in every tick, so those two lines stand outside the `if`.
#
# </details>
# <details><summary>Hint 2</summary>
#
# The middle row is two cases. More scent on the left means a turn to the right, which is a negative
# angle. You need no `else` for the last row.
#
# </details>


# %%
def trailblazer(ant):
    # BEGIN SOLUTION
    ant.mark()
    left = ant.smell(30)
    right = ant.smell(-30)
    if ant.blocked():
        ant.turn(150)
    elif left > right:
        ant.turn(-20)
    elif right > left:
        ant.turn(20)
    ant.forward()
    # END SOLUTION


# %%
copycats = antsim.scenario("street", ant=copycat, ants=40, piles=0, seed=1)
copycats.show(beside=copycats.restarted(ant=trailblazer))


# %%
@antsim.check(
    "trailblazer", parts={"steering": 0.8, "the edge": 0.6, "marking and walking": 0.6}, trials=2
)
def _(trailblazer, trial):
    ticks = []

    def try_out(cases, way=""):
        world = _small_sand(trial, trailblazer)
        for place, left, right, wanted, hint in cases:
            before, after = _sniff(trial, world, place, {30: left, -30: right})
            when = f"With {left} on the left and {right} on the right,{way}"
            turned, walked = _turned(before, after), _walked(before, after)
            is_right = abs(turned - wanted) < 0.01
            marked = world.field("trail").sum() > left + right + 0.001
            # After a wrong turn at the edge, it cannot take a full step.
            ticks.append((when, turned, marked, walked if is_right or not way else 1))
            happened = f"It turned by {round(turned)} degrees."
            trial.expect(is_right, f"{when} it turns by {wanted} degrees.", happened, hint)

    weak, strong = trial.integer(0, 3), trial.integer(4, 9)
    away = "Turn 20 degrees away from the stronger scent. Left is positive, and right is negative."
    same = "When both sides smell the same, no `turn` should run."
    edge = "Ask `ant.blocked()` first, turn by 150, and join the other cases to it with `elif`."
    with trial.part("steering"):
        place = trial.random(18, 22), trial.random(8, 12), trial.random(0, 360)
        cases = [(place, strong, weak, -20, away), (place, weak, strong, 20, away)]
        cases += [(place, 0, 0, 0, same), (place, strong, strong, 0, same)]
        for y in 10.51, 10.49:  # one degree off, it smells another cell
            cases += [((20.2, y, 0), strong, strong, 0, "Smell at exactly 30 and -30 degrees.")]
        try_out(cases)
    with trial.part("the edge"):
        place = 29.8, trial.random(8, 12), trial.random(66, 72)  # beyond it there is no scent
        try_out([(place, 0, 0, 150, edge), (place, strong, 0, 150, edge)], " and its way blocked,")
    with trial.part("marking and walking"):
        for when, _, marked, walked in ticks:
            hint = "Mark in every tick, outside the `if`."
            trial.expect(marked, f"{when} it marks.", "It left no scent.", hint)
            trial.expect(
                walked > 0.999,
                f"{when} it takes a full step.",
                f"It walked {walked:.2f}.",
                "Put `ant.forward()` last, outside the `if`.",
            )
    # With the wrong side and the wrong angle both, it may be just `copycat`.
    if not ticks or not (ticks[0][1] < 0 or abs(ticks[0][1] - 20) < 0.01):
        trial.require_any("steering")


# %% [markdown]
# ## 6. Streets have no arrows
#
# A forager that comes across a street may follow it either way. If it picks the wrong one, it
# arrives home with nothing. But every ant knows where home is, and the food is at the other end.
#
# ### Exercise 6: this way to the food (2 points)
#
# Write the behaviour `outbound`. The check puts your ant on a **bending** street, facing any way,
# often towards the hill. The pile at the far end is out of sight, about 40 steps along the street.
#
# - Within **70 ticks** the ant must be carrying a crumb.
# - It must **not touch the hill** on the way.
#
# How it gets there is up to you. It need not bring the crumb home. You may call any helper above.
#
# <details><summary>Hint 1</summary>
#
# Start with food in sight: face it and take it. Without food in sight, `follow_scent(ant)` is half
# of the answer. Run the check with that, and look at the picture.
#
# </details>
# <details><summary>Hint 2</summary>
#
# An ant can turn more than once in a tick, and `smell` uses the way that it faces at that moment.
# `ant.face_away(thing)` is the opposite of `ant.face(thing)`.
#
# </details>
# <details><summary>Hint 3</summary>
#
# Turn your back on home, *then* smell, and then turn to the stronger side. Since the ant starts
# afresh in every tick, that one turn has to be as sharp as the bend. Try 40 degrees.
#
# </details>


# %%
def outbound(ant):
    # BEGIN SOLUTION
    food = ant.nearest(Food)
    if food:
        ant.face(food)
        ant.take(food)
    else:
        ant.face_away(ant.home)
        # ALLOW 40 -> any, > -> >=: How it gets there is left open.
        if ant.smell(40) > ant.smell(-40):
            # ALLOW 40 -> any: How it gets there is left open.
            ant.turn(40)
        else:
            # ALLOW 40 -> any: How it gets there is left open.
            ant.turn(-40)
    ant.forward()
    # END SOLUTION


# %%
@antsim.check(
    "outbound",
    parts={"away from the hill": 0.7, "along the street": 0.7, "taking a crumb": 0.6},
    trials=2,
)
def _(outbound, trial):
    import numpy

    def walk(bend, facing):
        """The ant's distances from the hill, how close it came to the pile, and its success."""
        world = trial.sand(size=120, ant=outbound, evaporation=0, diffusion=0)
        start, twist = trial.random(0, math.tau), bend * 0.6
        radii = numpy.arange(5, 53)
        ways = start + twist * numpy.log(radii)
        xs, ys = 60 + radii * numpy.cos(ways), 60 + radii * numpy.sin(ways)
        cells = numpy.arange(120)[:, None] + 0.5
        across, up = numpy.exp(-((cells - xs) ** 2) / 6), numpy.exp(-((cells - ys) ** 2) / 6)
        world.fill("trail", numpy.einsum("yn,xn->yx", up, across).round(3))
        world.add(Food, x=xs[-1], y=ys[-1])
        heading = math.degrees(ways[13] + math.atan(twist)) + facing + trial.random(-15, 15)
        world.add(Ant, x=xs[13], y=ys[13], heading=heading % 360)
        path = trial.run(world, 70, follow=Ant, until=lambda: world.agents(Ant)[0].carrying)
        closest = min(math.dist((step.x, step.y), (xs[-1], ys[-1])) for step in path)
        return [math.dist((step.x, step.y), (60, 60)) for step in path], closest, path[-1].carrying

    cases = [(1, 180), (-1, 180), (1, 0)]  # the way that the street bends; the ant's heading on it
    # BEGIN HIDDEN
    cases += [(-1, 0)]
    # END HIDDEN
    no_crumb, saw_pile = ("It has a crumb within 70 ticks.", "It has none."), False
    for bend, facing in cases:
        out, closest, has_crumb = walk(bend, facing)
        saw_pile = saw_pile or closest < 8
        with trial.part("away from the hill"):
            trial.expect(
                min(out) > 6 and (has_crumb or min(out) > out[0] - 5),
                "The ant keeps away from the hill.",
                "It walked towards the hill.",
                "The scent is the same both ways. Use `ant.home` to tell which way is out.",
            )
            hint = "It got no further from home. Turn away from it, and end with `ant.forward()`."
            trial.expect(max(out) > out[0] + 10, *no_crumb, hint)
        with trial.part("along the street"):
            trial.expect(
                closest < 8,
                "It has a crumb within 70 ticks.",
                "It has none.",
                "It lost the street. Smell on both sides, and turn as sharply as the bend.",
            )
        with trial.part("taking a crumb"):
            hint = "It came within sight of the pile. Then it should `face` it and `take` a crumb."
            trial.expect(has_crumb or closest >= 8, *no_crumb, hint)
    with trial.part("taking a crumb"):
        trial.expect(saw_pile, *no_crumb, "It never came within sight of the pile.")
    trial.require_any("away from the hill")


# %% [markdown]
# Here are plain foragers on the left. On the right, ants that are on a street use your `outbound`.
# Compare **delivered** at about tick 600. Then try `seed=1`: is the gain as large in every world?


# %%
def guided(ant):
    if on_street(ant) and not ant.carrying:
        outbound(ant)
    else:
        forager(ant)


plain = antsim.scenario("street", ant=forager, seed=5)
plain.show(beside=plain.restarted(ant=guided))

# %% [markdown]
# ## What just happened?
#
# No ant knows the map, and none is in charge. The colony's knowledge is on the sand. Positive
# feedback writes it there, and evaporation rubs out what is no longer true. A pattern that comes
# from many small actions in this way, without a plan, is **emergent**.
#
# ## Things to try
#
# - In a view with streets, open **Change** and raise *evaporation* bit by bit. When do they break?
# - With **Draw walls**, cut a busy street. What happens to ants that always face home?
# - Use `lay_signpost` in `carry_home`, in place of `ant.mark()`. Does it help? Measure it.
# - Set `NOSE` to `5`, `90` and `150`. Predict each time.
#
# ## Your own ant
#
# This part is not graded. `old_ant` is the ant that you saved in lab 02, and it works like any
# other helper. So `my_ant` needs only what is new, and leaves the rest to `old_ant`. What else from
# today could you teach it?

# %%
from antsim.mine import ant_from, my_world

old_ant = ant_from("02")


def my_ant(ant):
    if ant.carrying:
        ant.mark()
        old_ant(ant)
    elif on_street(ant) and not ant.nearest(Food):
        follow_scent(ant)
        ant.forward()
    else:
        old_ant(ant)


antsim.scenario("street", ant=my_ant, seed=1).show()

# %% [markdown]
# ## A baseline to beat
#
# The plain `forager` delivers **997** crumbs in 600 ticks, added up over the seeds 1, 2 and 3. The
# next cell scores your `my_ant`, which starts lower: at about 765, depending on your ant of lab 02.
# So catch up with `forager` first. With ideas from this lab and the last, over 1,150 are possible.
# Change one thing at a time, and measure after each. When you are proud of your ant, try three
# other seeds: was it skill, or luck?


# %%
def score(seed):
    world = antsim.scenario("street", ant=my_ant, seed=seed)
    world.run(600)
    return world.latest["delivered"]


print(score(1) + score(2) + score(3))

# %% [markdown]
# ## Your own world
#
# So far, scent in your world has stayed for ever, as on the left. On the right, your `scent_after`
# fades every spot in every tick. Raise the **Speed**, and watch what happens to a street when its
# pile is empty.

# %%
world = my_world("02", my_ant, scent_after, pile_size=20)
world.without(scent_after).show(beside=world)

# %% [markdown]
# ## Handing in
#
# Save the notebook with Ctrl+S, and run the next cell. It shows what the saved file earns. Then
# upload that file.
#
# **Next:** in lab 03b, *Lists and dicts*, you build walls and make scent spread.

# %%
import antsim

antsim.hand_in()
