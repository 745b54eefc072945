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
# # Lab 09: The hunt
#
# Keep the hares and yourself alive for one minute. Run the cell and **click the picture**: the
# arrow keys walk, and space shoots. The click starts the game, and until you press a key, an
# autopilot plays.

# %%
import antsim
from antsim import Bullet, Hare, Hunter, Wolf

antsim.scenario("hunting", seed=1).show()

# %% [markdown]
# **Esc** gives the keys back to the notebook. The game follows Francesco Degli Angeli's report *MAS
# Hunting*. Today you will
#
# - read **statecharts**, and turn them into code,
# - build an autopilot of your own, piece by piece,
# - predict the numbers of hares and wolves with two equations, and test the prediction.
#
# | The rules | |
# |---|---|
# | The forest | 15 by 15 cells, from 0 to 14. A diagonal step counts as 1. |
# | Wolves | Only a hungry (red) one eats hares or bites you, and only a hungry one can be shot. |
# | You | You have three lives and see 5 cells far. A bullet flies 3 cells. |
# | The rifle | It holds three cartridges. Once empty, it loads by itself in 8 ticks. |
# | The score | 3 for a wolf shot, 5 for a hare left, 10 for a life left. A lost game scores 0. |
#
# ## 1. Statecharts
#
# In lab 05 you gave an ant states. A **statechart** is a drawing of them, which you make *before*
# the code. Each box is a state. Each arrow is a **transition**, and the condition on it is its
# **guard**. If no guard holds, the state stays. The dot marks the start. This is a heater:
#
# ```
#         ┌─────┐ ── below 18 degrees ──► ┌────┐
#   ● ──► │ off │                         │ on │
#         └─────┘ ◄── above 22 degrees ── └────┘
# ```
#
# Each arrow becomes one branch, which tests the state *and* the guard. It is 20 degrees three times
# below. Is the heater on or off each time?


# %%
def next_heater(state, degrees):
    if state == "off" and degrees < 18:
        return "on"
    elif state == "on" and degrees > 22:
        return "off"
    return state


heater = "off"
for degrees in [20, 17, 20, 23, 20]:
    heater = next_heater(heater, degrees)
    print(degrees, heater)

# %% [markdown]
# The same input gave different answers, because a state is a memory. The gap between 18 and 22
# keeps the heater from flickering on and off. Such a gap is called **hysteresis**.
#
# ### Exercise 1: `next_alert` (1 point)
#
# These are a hunter's nerves. `distance` is the number of cells to the nearest wolf. Return the
# next state, after following **at most one** arrow.
#
# ```
#         ┌──────┐ ── 4 or less ──► ┌──────┐ ── 1 or less ──► ┌─────────┐
#   ● ──► │ calm │                  │ wary │                  │ alarmed │
#         └──────┘ ◄── 6 or more ── └──────┘ ◄── 3 or more ── └─────────┘
# ```
#
# <details><summary>Hint 1</summary>
#
# Four arrows make four branches. Two of them start from `"wary"`.
#
# </details>
# <details><summary>Hint 2</summary>
#
# What do you return when no arrow applies? Look at the heater's last line.
#
# </details>


# %%
def next_alert(state, distance):
    # BEGIN SOLUTION
    if state == "calm" and distance <= 4:
        return "wary"
    elif state == "wary" and distance <= 1:
        return "alarmed"
    elif state == "wary" and distance >= 6:
        return "calm"
    elif state == "alarmed" and distance >= 3:
        return "wary"
    return state
    # END SOLUTION


nerves = "calm"
for cells in [7, 4, 2, 1, 2, 3, 5, 6]:
    nerves = next_alert(nerves, cells)
    print(cells, nerves)


# %%
# CHECK HELPERS
# HIDDEN SEED: 271903
def _still(agent):
    pass


def _forest(trial, hunter, x, y):
    """A forest with the hunter and one far hare, in which no animal moves."""
    from antsim.models.hunting import Hunting

    class Clearing(Hunting):
        def setup(self):
            self.add(Hunter, x=x, y=y, heading=90, cartridges=3, **self.equipment())
            self.add(Hare, x=0, y=0 if y > 7 else 14, energy=1000)

    return trial.world(Clearing, hunter=hunter, hare=_still, wolf=_still, wolf_wait=10_000)


def _wolf(world, x, y, hungry=True, energy=19):
    world.add(Wolf, x=x, y=y, hungry=hungry, energy=energy if hungry else 1000)


def _columns(path):
    return " ".join(f"{hunter.x:.0f}" for hunter in path)


def _stays(path):
    """Each place of a path in turn, as [x, y, the ticks for which it then stood there]."""
    stays = []
    for hunter in path:
        if stays and stays[-1][:2] == [hunter.x, hunter.y]:
            stays[-1][2] += 1
        else:
            stays.append([hunter.x, hunter.y, 0])
    return stays


def _expect_patrol(trial, path, fewest):
    start, stays = int(path[0].x), _stays(path)
    route = [*range(start, 11), *range(11, 3, -1), *range(3, 11), *range(11, 3, -1), *range(3, 12)]
    walked = [x for x, _, _ in stays]
    trial.expect(
        all(y == path[0].y for _, y, _ in stays),
        "It stays in its row.",
        "It left the row.",
        "Set `self.heading` to 0 for east or 180 for west before every step.",
    )
    trial.expect(
        len(walked) >= fewest and walked[: len(route)] == route[: len(walked)],
        "It walks east to x = 11, west to x = 3, and east again.",
        f"Tick by tick, its x was {_columns(path)}.",
        "Find the first wrong number, and the arrow that should have been followed there. "
        "Store the next state in `self.state`, with one `=`.",
    )
    return stays


# %%
@antsim.check("next_alert", points=1, trials=1)
def _(next_alert, trial):
    names = {"c": "calm", "w": "wary", "a": "alarmed"}
    rows = {"calm": "wwwwwcccc", "wary": "aawwwwccc", "alarmed": "aaawwwwww"}
    for state, row in rows.items():
        for distance in 5, 2, 4, 3, 6, 1, 0, 7, 8:
            found, wanted = next_alert(state, distance), names[row[distance]]
            if found is None:
                hint = "When no arrow applies, return the state as it is."
            elif found == state:
                hint = "An arrow applies here. Its guard includes the number itself."
            else:
                hint = "Follow one arrow at most, and only one that starts from the present state."
            expected = f'`next_alert("{state}", {distance})` is `{wanted!r}`.'
            trial.expect(found == wanted, expected, f"It is `{found!r}`.", hint)


# %% [markdown]
# ## 2. Waiting in a state
#
# A guard can be a time: "after 6 ticks". That needs a counter, which is set back whenever the state
# is entered. Something that happens once, on the way in, is an **entry action**.
#
# ```
#         ┌──────────────────┐ ── after 6 ticks ──► ┌──────────────────┐
#   ● ──► │ look             │                      │ stroll           │
#         │ entry: timer = 0 │                      │ entry: timer = 0 │
#         │ do: turn         │ ◄── after 2 ticks ── │ do: walk         │
#         └──────────────────┘                      └──────────────────┘
# ```
#
# Find each box and each arrow in the code. `say` shows the state in a bubble.


# %%
class Birdwatcher(Hunter):
    state: str = "look"
    timer: int = 0

    def enter(self, state):
        self.state = state
        self.timer = 0

    def step(self):
        self.timer += 1
        if self.state == "look":
            self.turn(45)
            if self.timer == 6:
                self.enter("stroll")
        elif self.state == "stroll":
            self.forward()
            if self.timer == 2:
                self.enter("look")
        self.say(self.state)


antsim.scenario("hunting", hunter=Birdwatcher, hares=1, wolves=0, wolf_wait=999, seed=1).show()

# %% [markdown]
# ### Exercise 2: `Ranger` (2 points)
#
# The ranger patrols his row, one cell in each tick, and rests at both ends. He starts somewhere
# between them. A rest may last from 3 to 5 ticks, so you need not worry about one tick more or
# less.
#
# ```
#   ● ──► [ east: walk east ] ──── x is 11 ───► [ east post: rest ]
#                  ▲                                     │
#            after 4 ticks                         after 4 ticks
#                  │                                     ▼
#         [ west post: rest ] ◄──── x is 3 ──── [ west: walk west ]
# ```
#
# <details><summary>Hint 1</summary>
#
# Copy the shape of `Birdwatcher`, with four branches. To walk west, set `self.heading = 180` and
# call `self.forward()`. East is 0.
#
# </details>
# <details><summary>Hint 2</summary>
#
# `self.x` changes as soon as you call `forward`. Test it right after the step.
#
# </details>


# %%
class Ranger(Hunter):
    state: str = "east"
    timer: int = 0

    def enter(self, state):
        self.state = state
        self.timer = 0

    def step(self):
        # BEGIN SOLUTION
        self.timer += 1
        if self.state == "east":
            self.heading = 0
            self.forward()
            if self.x == 11:
                self.enter("east post")
        elif self.state == "west":
            self.heading = 180
            self.forward()
            if self.x == 3:
                self.enter("west post")
        elif self.state == "east post" and self.timer == 4:
            self.enter("west")
        elif self.state == "west post" and self.timer == 4:
            self.enter("east")
        # END SOLUTION
        self.say(self.state)


# %%
antsim.scenario("hunting", hunter=Ranger, hares=1, wolves=0, wolf_wait=999, seed=1).show()


# %%
@antsim.check("Ranger", points=2)
def _(Ranger, trial):
    world = _forest(trial, Ranger, trial.integer(4, 9), trial.integer(2, 12))
    path = trial.run(world, 45, follow=Hunter)
    stays = _stays(path)
    for number, (x, _, ticks) in enumerate(stays):
        if x in (3, 11) and (number < len(stays) - 1 or ticks > 5):
            trial.expect(
                3 <= ticks <= 5,
                f"It rests for about 4 ticks at x = {x:.0f}.",
                f"It stood there for {ticks} ticks. Its x was {_columns(path)}.",
                "Add 1 to the timer in every tick, and set it to 0 whenever a rest begins.",
            )
    _expect_patrol(trial, path, 20)
    trial.expect(
        all(ticks == 0 for x, _, ticks in stays[1:] if x not in (3, 11)),
        "Between the posts, it takes a step in every tick.",
        f"Its x was {_columns(path)}.",
        "Rest only at the two posts.",
    )


# %% [markdown]
# ## 3. States inside states
#
# A wolf can turn up at any moment of the patrol. An arrow from every state would be a tangle, so a
# statechart draws a box *round* states. An arrow from the outer box applies to all that are inside.
# An arrow to **(H)**, for **history**, returns to the inner state that was left.
#
# ```
#   ┌─ playing ────────────────┐
#   │ [ verse ] ◄─► [ chorus ] │ ── the phone rings ──► [ paused ]
#   │                      (H) │ ◄──── it is quiet ─────────┘
#   └──────────────────────────┘
# ```
#
# In code, the outer arrow is tested first, and the inner state is simply left alone in the
# meantime. Which part does the song go on with after the call?

# %%
part = "verse"
for event in ["quiet", "rings", "rings", "quiet", "quiet"]:
    if event == "rings":
        print("paused")
    elif part == "verse":
        print("verse")
        part = "chorus"
    else:
        print("chorus")
        part = "verse"

# %% [markdown]
# ### Exercise 3: `Warden` (2 points)
#
# The warden patrols like the ranger, from x = 3 to x = 11 and eastwards first, but needs no rests.
# While a **hungry** wolf is **at most 3 cells** away, he stands still, faces it and calls
# `self.shoot()`. Afterwards he goes on **the way that he was going**. He ignores all other wolves.
#
# ```
#   ┌─ patrol ────────────────────────────────┐
#   │       ┌──────┐ ── x is 11 ─► ┌──────┐   │ ── hungry wolf in range ─► ┌───────┐
#   │ ● ──► │ east │               │ west │   │                            │ fight │
#   │       └──────┘ ◄── x is 3 ── └──────┘  (H) ◄───────── none ───────── └───────┘
#   └─────────────────────────────────────────┘
# ```
#
# <details><summary>Hint 1</summary>
#
# `self.nearest(Wolf, within=3, where=lambda wolf: wolf.hungry)` gives the wolf, or `None`.
#
# </details>
# <details><summary>Hint 2</summary>
#
# Facing a wolf changes the heading, so the heading cannot be your memory. Keep the direction in
# `self.state`, and do not overwrite it in a fight.
#
# </details>


# %%
class Warden(Hunter):
    state: str = "east"

    def step(self):
        # BEGIN SOLUTION
        wolf = self.nearest(Wolf, within=3, where=lambda wolf: wolf.hungry)
        if wolf:
            self.face(wolf)
            self.shoot()
        elif self.state == "east":
            self.heading = 0
            self.forward()
            if self.x == 11:
                self.state = "west"
        else:
            self.heading = 180
            self.forward()
            if self.x == 3:
                self.state = "east"
        # END SOLUTION


# %%
antsim.scenario("hunting", hunter=Warden, seed=1).show()


# %%
@antsim.check("Warden", points=2)
def _(Warden, trial):
    x, y, side = trial.integer(4, 7), trial.integer(5, 9), trial.choice([-1, 1])
    world = _forest(trial, Warden, x, y)
    _wolf(world, trial.integer(5, 9), y - side, hungry=False)
    _wolf(world, trial.integer(5, 9), y + 4 * side)
    path = trial.run(world, 16, follow=Hunter)
    trial.expect(
        all(hunter.cartridges == 3 for hunter in path),
        "It ignores a sated wolf, and a hungry one that is 4 cells away.",
        "It fired.",
        "Look only for wolves that are `hungry`, and `within=3`.",
    )
    _expect_patrol(trial, path, 12)
    for way, sign, ticks in ("east", 1, 2), ("west", -1, 11 - x + trial.integer(3, 5)):
        world = _forest(trial, Warden, x, y)
        before = trial.run(world, ticks, follow=Hunter)[-1]
        _wolf(world, before.x + trial.choice([-2, 0, 2]), y + 2 * side)
        _wolf(world, before.x, y - side, hungry=False)
        fight = trial.run(world, 5, follow=Hunter, until=lambda world=world: world.wolves_shot)
        trial.expect(
            world.wolves_shot == 1,
            "It shoots a hungry wolf that turns up two cells away, although a sated one is nearer.",
            "After 5 ticks the wolf was still alive.",
            "Pick the wolf with `where=`. Face it, and then call `self.shoot()`.",
        )
        trial.expect(
            len(_stays(fight[1:])) == 1 and fight[-1].y == y and abs(fight[-1].x - before.x) <= 1,
            "It stands still while it fights.",
            f"It walked on: its x was {_columns(fight)}.",
            "Patrol only if there is no wolf to fight: use `elif` or `else`.",
        )
        after = trial.run(world, 5, follow=Hunter)
        steps = _stays(after)
        trial.expect(
            len(steps) > 1 and steps[1][:2] == [after[0].x + sign, y],
            f"It was walking {way}, and goes on that way after the fight.",
            f"It went from ({after[0].x:.0f}, {y}) to ({after[-1].x:.0f}, {after[-1].y:.0f}).",
            "Remember the direction during the fight, and set the heading again before each step.",
        )


# %% [markdown]
# ## 4. Which wolf first?
#
# The built-in autopilot goes for the hungry wolf that is nearest to *itself*. But the points are in
# the hares. A wolf that you see can be asked things too: `wolf.distance(hare)` is the distance
# between those two.
#
# To find the best of many, keep the best so far in a variable. Which word does this print?

# %%
shortest, fewest = None, 1000
for word in ["hunter", "hare", "bullet", "wolf"]:
    if len(word) < fewest:
        shortest, fewest = word, len(word)
print(shortest)

# %% [markdown]
# ### Exercise 4: `worst_wolf` (2 points)
#
# Of the **hungry** wolves that the hunter sees, return the one that is nearest to any hare that the
# hunter sees. If there is a tie, either will do. If he sees no hungry wolf, or no hare, return
# `None`.
#
# <details><summary>Hint 1</summary>
#
# Try every pair: a loop over `hunter.nearby(Hare)` inside a loop over `hunter.nearby(Wolf)`.
#
# </details>
# <details><summary>Hint 2</summary>
#
# Keep two variables: the worst wolf so far, and its distance to its hare. Set them once, before
# both loops.
#
# </details>


# %%
def worst_wolf(hunter):
    # BEGIN SOLUTION
    worst, smallest = None, 1000
    for wolf in hunter.nearby(Wolf):
        for hare in hunter.nearby(Hare):
            if wolf.hungry and wolf.distance(hare) < smallest:
                worst, smallest = wolf, wolf.distance(hare)
    return worst
    # END SOLUTION


# %%
@antsim.check("worst_wolf", points=2)
def _(worst_wolf, trial):
    flip, swap = trial.choice([-1, 1]), trial.choice([-1, 1])

    def cell(offset):
        dx, dy = offset[::swap]
        return 7 + flip * dx, 7 + dy

    def expect(hungry, sated, hares, wanted, hint):
        found = []
        world = _forest(trial, lambda hunter: found.append(worst_wolf(hunter)), 7, 7)
        for offset in hungry + sated:
            _wolf(world, *cell(offset), hungry=offset in hungry)
        for x, y in map(cell, hares):
            world.add(Hare, x=x, y=y)
        trial.run(world, 1)
        got = found[0]
        trial.expect(
            got is None or isinstance(got, Wolf),
            "It returns a wolf, or `None`.",
            f"It returned `{got!r}`.",
            "Return the wolf itself, and not its distance.",
        )
        place = got and (int(got.x), int(got.y))
        trial.expect(
            place == (wanted and cell(wanted)),
            f"It returns the wolf at {cell(wanted)}." if wanted else "It returns `None`.",
            f"It returned the wolf at {place}." if got else "It returned `None`.",
            hint,
        )

    far = trial.integer(3, 4)
    wolves = [(-1, 0), (far, 3), (-4, -4), (4, -4)]
    hint = "Compare `wolf.distance(hare)` for every pair, and keep the smallest so far."
    expect(wolves, [], [(-2, 2), (far + 1, 4), (-1, -4)], (far, 3), hint)
    expect(wolves, [], [(-5, -5), (1, 2), (2, -2)], (-4, -4), hint)
    expect(wolves, [], [(1, 5), (-2, 3), (5, -5)], (4, -4), hint)
    expect([(-5, -5)], [], [(5, far)], (-5, -5), "Start with a distance that is larger than any.")
    hint = "Only a wolf that is `hungry` counts."
    expect([(-2, 0), (-4, 4)], [(far, 3)], [(far, 4), (-2, -2)], (-2, 0), hint)
    expect([], [(far, 3)], [(far, 4)], None, hint)
    expect([(far, 3)], [], [], None, "With no hare in sight, no wolf is the worst.")


# %% [markdown]
# ## 5. A forest without a hunter
#
# Here are thousands of animals, and nobody shoots. Will the wolves eat the last hare? Open
# **Plots**, raise the **Speed**, and watch for some hundred ticks.

# %%
antsim.scenario("large-forest", seed=1).show()

# %% [markdown]
# Many hares feed many wolves, who leave few hares, so that the wolves starve and the hares recover.
# The **Lotka-Volterra equations** tell that story with no agents at all, only two numbers:
#
# ```
# change of hares in a tick  = BIRTH * hares          - PREDATION * hares * wolves
# change of wolves in a tick = GAIN * hares * wolves  - DEATH * wolves
# ```
#
# `hares * wolves` stands for how often the two meet. The changes themselves change all the time, so
# we go in **small steps**: in a time `dt`, a number grows by `dt` times its change in a tick.
#
# Try it on something simpler. Tea at 90 degrees stands in a room at 20. In a minute, it cools by a
# tenth of the difference. Does the size of the steps matter?

# %%
for steps in [1, 10, 100, 1000]:
    dt = 10 / steps
    tea = 90
    for _ in range(steps):
        tea = tea + dt * -0.1 * (tea - 20)
    print(f"After 10 minutes, in {steps} steps: {tea:.1f} degrees")  # :.1f shows one decimal

# %% [markdown]
# ### Exercise 5: `small_step` (1 point)
#
# Return the pair `(hares, wolves)` after a time `dt`. Work out **both changes from the old
# numbers**, and do not round. The four rates were fitted to the forest above: leave them as they
# are.
#
# <details><summary>Hint 1</summary>
#
# Put the two changes in variables first. Only then work out the new numbers, as for the tea.
#
# </details>

# %%
BIRTH, PREDATION, GAIN, DEATH = 0.05, 0.0001, 0.000007, 0.03


def small_step(hares, wolves, dt):
    # BEGIN SOLUTION
    # STARTER: return hares, wolves
    more_hares = BIRTH * hares - PREDATION * hares * wolves
    more_wolves = GAIN * hares * wolves - DEATH * wolves
    return hares + dt * more_hares, wolves + dt * more_wolves
    # END SOLUTION


# %%
@antsim.check("small_step", points=1)
def _(small_step, trial):
    def expect(given, wanted, hint):
        found = small_step(*given)
        is_pair = isinstance(found, tuple | list) and len(found) == 2
        trial.expect(
            is_pair and math.dist(found, wanted) < 0.001,
            f"`small_step{given}` is ({wanted[0]:g}, {wanted[1]:g}).",
            f"It is `{found!r}`.",
            hint if is_pair else "Return two numbers, with a comma between them.",
        )

    n = trial.integer(2, 9)
    hint = "With no wolves, hares only breed. Add the change to the old number."
    expect((100 * n, 0, 1), (105 * n, 0), hint)
    expect((0, 100 * n, 1), (0, 97 * n), "With no hares, wolves only die. Subtract their deaths.")
    expect((100 * n, 0, 0.1), (100.5 * n, 0), "Multiply the whole change by `dt`.")
    hint = "Work out both changes before you change `hares` or `wolves`."
    expect((1000 * n, 100, 1), (1040 * n, 97 + 0.7 * n), hint)
    expect((1000 * n, 100, 0.5), (1020 * n, 98.5 + 0.35 * n), "Multiply each whole change by `dt`.")


# %% [markdown]
# Now let the equations run for 1,000 ticks, with large steps and with small ones. On the right is a
# **phase plot**: wolves against hares, with time running along the line.

# %%
import matplotlib.pyplot as plt


def predict(steps_in_a_tick):
    hares, wolves = 2500, 300
    all_hares, all_wolves = [], []
    for _ in range(1000):
        all_hares.append(hares)
        all_wolves.append(wolves)
        for _ in range(steps_in_a_tick):
            hares, wolves = small_step(hares, wolves, 1 / steps_in_a_tick)
    return all_hares, all_wolves


figure, (left, right) = plt.subplots(1, 2, figsize=(9, 3), layout="constrained")
for steps in [1, 100]:
    all_hares, all_wolves = predict(steps)
    left.plot(all_hares, label=f"dt = {1 / steps}")
    right.plot(all_hares, all_wolves)
left.set(xlabel="tick", ylabel="hares")
right.set(xlabel="hares", ylabel="wolves")
right.locator_params(nbins=5)
left.legend()
plt.show()

# %% [markdown]
# With `dt = 1` the swings grow. That is no fact about wolves: it is the error of large steps,
# adding up. Always try a smaller step before you believe a result.
#
# Do the agents swing as the equations do? The first run needs some seconds to compile.

# %%
forest = antsim.scenario("large-forest", seed=1)
forest.run(800)
forest.plot("hares", "wolves_x10")

# %% [markdown]
# ### Exercise 6: `swing_starts` (2 points)
#
# How long is one swing? Counting the peaks fails, because a real curve has many tiny ones. A
# statechart with hysteresis ignores those.
#
# ```
#         ┌──────┐ ───────── count below low ─────────► ┌────────┐
#   ● ──► │ many │                                      │ few    │
#         └──────┘ ◄─ count above high: note the tick ─ └────────┘
# ```
#
# `counts` is a list with one number for each tick, from tick 0 on. Return the list of the ticks at
# which the chart goes from `few` to `many`. A count that equals `low` or `high` changes nothing.
# So `swing_starts([9, 1, 5, 9, 5, 9, 1, 9], 3, 7)` is `[3, 7]`.
#
# <details><summary>Hint 1</summary>
#
# This is the heater again, inside `for tick in range(len(counts))`.
#
# </details>
# <details><summary>Hint 2</summary>
#
# Set the state and an empty list before the loop. Append in one of the two branches only.
#
# </details>


# %%
def swing_starts(counts, low, high):
    # BEGIN SOLUTION
    # STARTER: return []
    state, starts = "many", []
    for tick in range(len(counts)):
        if state == "many" and counts[tick] < low:
            state = "few"
        elif state == "few" and counts[tick] > high:
            state = "many"
            starts.append(tick)
    return starts
    # END SOLUTION


# %%
@antsim.check("swing_starts", points=2)
def _(swing_starts, trial):
    base, wait = 10 * trial.integer(1, 8), trial.integer(0, 3)

    def expect(shape, ticks, hint):
        counts = [base + rise for rise in [shape[0]] * wait + shape]
        wanted = [tick + wait for tick in ticks]
        found = swing_starts(list(counts), base + 3, base + 7)
        expected = f"`swing_starts({counts}, {base + 3}, {base + 7})` is `{wanted}`."
        trial.expect(found == wanted, expected, f"It is `{found!r}`.", hint)

    hint = "Note the tick, not the count, and only when the state changes from few to many."
    expect([1, 5, 9, 9, 5, 1, 2, 8], [2, 7], hint)
    hint = "A dip that stays above `low` starts no new swing. Keep the state in a variable."
    expect([1, 9, 5, 8, 6, 9, 2, 4, 1, 8], [1, 9], hint)
    expect([9, 8, 1, 9], [3], "The chart starts in the state many.")
    expect([1, 7, 8, 3, 9], [2], "A count that equals `low` or `high` changes nothing.")
    expect([5, 6, 4], [], "With no swing, return an empty list.")


# %%
def report(name, counts):
    mean = sum(counts) / len(counts)
    starts = swing_starts(counts, 0.85 * mean, 1.15 * mean)
    if len(starts) > 1:
        print(f"{name}: a swing takes {(starts[-1] - starts[0]) / (len(starts) - 1):.0f} ticks")
    else:
        print(f"{name}: fewer than two swings found")


report("Equations", predict(100)[0])
report("Agents", list(forest.history["hares"]))

# %% [markdown]
# On the seeds 1 to 8, the agents' swing took from 152 to 187 ticks. So two equations get the rhythm
# of thousands of animals about right, although their rates had to be fitted to this forest first.
# Now compare the *heights* of the peaks in the two plots. What do the equations miss?
#
# ## Things to try
#
# - At which numbers of hares and wolves do the equations stand still? Work it out on paper, and
#   start `predict` there.
# - Add a hunter to the equations, who takes 1% of *both* kinds in a tick. Does the mean number of
#   hares rise or fall?
# - The equations assume that all animals are well mixed. Zoom into the large forest: are they?
# - Write a hare that runs from hungry wolves, and pass it with `hare=`.
#
# ## A baseline to beat
#
# Now design a whole autopilot. **Draw its statechart on paper first.** The built-in one scores
# 266 ± 11 on average, and a correct `Warden` 155 ± 16 (200 games, with 95% intervals). The one
# below scores 178 ± 16. You might
#
# - choose its target with `worst_wolf`,
# - step back from a wolf that is `growling`,
# - call `self.reload()` in a quiet moment (`self.ready` says whether the rifle would fire),
# - hold fire while a `Bullet` is still in the air.


# %%
class MyHunter(Hunter):
    state: str = "wait"

    def step(self):
        wolf = self.nearest(Wolf, where=lambda wolf: wolf.hungry)
        if wolf:
            self.state = "chase"
            self.face(wolf)
            if self.distance(wolf) > 3:
                self.forward()
            else:
                self.shoot()
        else:
            self.state = "wait"


antsim.scenario("hunting", hunter=MyHunter, seed=1).show()

# %%
games = antsim.sweep("hunting", hunter=MyHunter, seeds=5, ticks=240)
antsim.summarise(games, "score")

# %% [markdown]
# Five games give a wide interval. Play 100 before you claim the record.
#
# ## Handing in
#
# Save the notebook with Ctrl+S, and run the next cell. It shows what the saved file earns. Then
# upload that file.

# %%
import antsim

antsim.hand_in()
