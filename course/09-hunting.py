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
# Keep the hares and yourself alive for one minute. Run the cell, and **click the picture** to
# start the game. The arrow keys walk, and Space shoots. An autopilot plays until you press a key.

# %%
import antsim
from antsim import Bullet, Hare, Hunter, Wolf

antsim.scenario("hunting", seed=1).show()

# %% [markdown]
# **Esc** gives the keys back to the notebook. The game follows Francesco Degli Angeli's report *MAS
# Hunting*. This lab has four new ideas:
#
# 1. **Statecharts** are drawings of states, which you turn into code.
# 2. **Timed and nested states** let a hunter wait, and go on after an interruption.
# 3. **Two equations** predict the numbers of hares and wolves, if you go in small steps.
# 4. **Cycles** show in both the equations and the forest, and you measure their length.
#
# There are six exercises, worth 10 points in all.
#
# | The rules | |
# |---|---|
# | The forest | 15 by 15 cells, from 0 to 14. A diagonal step counts as 1. |
# | Wolves | Only a hungry (red) one eats hares or bites you, and only a hungry one can be shot. |
# | You | You have three lives and a sight of 5 cells. A bullet flies 3 cells. |
# | The rifle | It holds three cartridges. Once empty, it reloads by itself in 8 ticks. |
# | The score | 3 for a wolf shot, 5 for a hare left, 10 for a life left. A lost game scores 0. |
#
# ## 1. Statecharts
#
# In lab 05 you gave an ant states. A **statechart** is a drawing of them, which you make *before*
# the code. Each box is a state. Each arrow is a **transition**, and the condition on it is its
# **guard**. If no guard holds, the state stays. The dot marks the start. This is a heater:
#
# ![A heater starts off. It goes on below 18 degrees, and off again above 22
# degrees.](figures/hunting/heater.png)
#
# Each arrow becomes one branch, which tests the state *and* the guard. In the loop below, it is 20
# degrees three times. Is the heater on or off each time?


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
# This chart shows how nervous a hunter is. `distance` is the number of cells to the nearest wolf.
# Return the next state, after following **at most one** arrow.
#
# ![It starts calm. Calm turns wary at 4 or less, and wary turns alarmed at 1 or less. Alarmed turns
# wary at 3 or more, and wary turns calm at 6 or more.](figures/hunting/nerves.png)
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
    # ALLOW drop operand: An alarmed hunter stays so, and a calm one never gets here.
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


def _expect_row(trial, path):
    trial.expect(
        all(hunter.y == path[0].y for hunter in path),
        "It stays in its row.",
        "It left the row.",
        "Set `self.heading` to 0 for east or 180 for west before every step.",
    )


def _expect_patrol(trial, path):
    walked = [x for x, _, _ in _stays(path)]
    route = [*range(int(path[0].x), 11), *[*range(11, 3, -1), *range(3, 11)] * 5]
    trial.expect(
        len(walked) >= 20 and walked == route[: len(walked)],
        "It walks east to x = 11, west to x = 3, and east again.",
        f"Tick by tick, its x was {_columns(path)}.",
        "Find the first wrong number, and the arrow that should have been followed there. "
        "Store the next state in `self.state`, with one `=`.",
    )


# %%
@antsim.check("next_alert", points=1, trials=1)
def _(next_alert, trial):
    names = {"c": "calm", "w": "wary", "a": "alarmed"}
    rows = {"calm": "wwwwwcccc", "wary": "aawwwwccc", "alarmed": "aaawwwwww"}
    distances = [5, 2, 4, 3, 6, 1, 0, 7, 8]
    # BEGIN HIDDEN
    distances += [*range(9, 15), trial.integer(15, 99)]
    # END HIDDEN
    for state, row in rows.items():
        for distance in distances:
            found, wanted = next_alert(state, distance), names[row[min(distance, 8)]]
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
# A guard can be a time: "after 6 ticks". That needs a counter, which is reset whenever the state
# is entered. Something that happens once, on the way in, is an **entry action**.
#
# ![It starts in look, where it turns. After 6 ticks it goes to stroll, where it walks, and after 2
# ticks back. Entering either state sets the timer to 0.](figures/hunting/birdwatcher.png)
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
# ![He starts in east, and walks east until x is 11. He rests at the east post for 4 ticks, walks
# west until x is 3, rests at the west post for 4 ticks, and walks east
# again.](figures/hunting/ranger.png)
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
            # ALLOW 0 -> any: A step goes to the nearest of the eight cells.
            self.heading = 0
            self.forward()
            if self.x == 11:
                self.enter("east post")
        elif self.state == "west":
            # ALLOW 180 -> any: A step goes to the nearest of the eight cells.
            self.heading = 180
            self.forward()
            if self.x == 3:
                self.enter("west post")
        # ALLOW 4 -> any: A rest may last from 3 to 5 ticks.
        elif self.state == "east post" and self.timer == 4:
            self.enter("west")
        # ALLOW 4 -> any: A rest may last from 3 to 5 ticks.
        # ALLOW drop operand: No other state gets here with the timer at 4.
        elif self.state == "west post" and self.timer == 4:
            self.enter("east")
        # END SOLUTION
        self.say(self.state)


# %%
antsim.scenario("hunting", hunter=Ranger, hares=1, wolves=0, wolf_wait=999, seed=1).show()


# %%
@antsim.check("Ranger", parts={"rests": 0.7, "route": 0.7, "pace": 0.6}, trials=1)
def _(Ranger, trial):
    patrols = [(trial.integer(5, 9), 45)]
    # BEGIN HIDDEN
    patrols = [(trial.integer(4, 9), 60), (10, 45)]
    # END HIDDEN
    for start, ticks in patrols:
        world = _forest(trial, Ranger, start, trial.integer(2, 12))
        path = trial.run(world, ticks, follow=Hunter)
        _expect_row(trial, path)
        stays, columns = _stays(path), f"Tick by tick, its x was {_columns(path)}."
        inner = range(1, len(stays) - 1)
        turns = [n for n in inner if stays[n - 1][0] == stays[n + 1][0]]
        rests = [stays[n] for n in turns] + [stays[-1]] * (stays[-1][2] > 5)
        with trial.part("rests"):
            for x, _, rest in rests:
                trial.expect(
                    3 <= rest <= 5,
                    "It rests for about 4 ticks, and then turns round.",
                    f"It stood at x = {x:.0f} for {rest} ticks. {columns}",
                    "Add 1 to the timer in every tick, and set it to 0 whenever a rest begins.",
                )
            hint = "Walk east first. At each post, rest and then walk the other way."
            trial.expect(turns, "It turns round at a post.", columns, hint)
        with trial.part("route"):
            _expect_patrol(trial, path)
        with trial.part("pace"):
            trial.expect(
                turns and all(stays[n][2] == 0 for n in inner if n not in turns),
                "Between the posts, it takes a step in every tick.",
                columns,
                "Rest only at the two posts.",
            )


# %% [markdown]
# ## 3. States inside states
#
# A wolf can turn up at any moment of the patrol. An arrow from every state would be a tangle, so a
# statechart draws a box *round* states. An arrow from the outer box applies to all that are inside.
# An arrow to **H**, for **history**, returns to the inner state that was left.
#
# ![The state playing holds verse and chorus, which take turns. When the phone rings, it is paused.
# When it is quiet, an arrow leads back to H.](figures/hunting/song.png)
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
# ![The state patrol holds east and west, which change at x = 11 and x = 3. A hungry wolf in range
# leads to fight. With none in range, an arrow leads back to H.](figures/hunting/warden.png)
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
            # ALLOW 0 -> any: A step goes to the nearest of the eight cells.
            self.heading = 0
            self.forward()
            if self.x == 11:
                self.state = "west"
        else:
            # ALLOW 180 -> any: A step goes to the nearest of the eight cells.
            self.heading = 180
            self.forward()
            if self.x == 3:
                self.state = "east"
        # END SOLUTION


# %%
antsim.scenario("hunting", hunter=Warden, seed=1).show()


# %%
@antsim.check("Warden", parts={"patrol": 0.6, "targets": 0.7, "going on": 0.7}, trials=1)
def _(Warden, trial):
    x, y, side = trial.integer(4, 7), trial.integer(5, 9), trial.choice([-1, 1])

    def ambush(ticks, dx, dy, decoy=False):
        """After some ticks of patrol, a hungry wolf turns up at this offset."""
        world = _forest(trial, Warden, x, y)
        before = trial.run(world, ticks, follow=Hunter)[-1]
        _wolf(world, before.x + dx, y + dy * side)
        if decoy:
            _wolf(world, before.x, y - side, hungry=False)
        return world, trial.run(world, 5, follow=Hunter, until=lambda: world.wolves_shot)

    def expect_going_on(ticks, way, sign):
        world, fight = ambush(ticks, trial.choice([-2, 0, 2]), 2)
        trial.expect(
            world.wolves_shot == 1,
            "It shoots a hungry wolf that turns up two cells away.",
            "After 5 ticks the wolf was still alive.",
            "Face the wolf, and then call `self.shoot()`.",
        )
        trial.expect(
            len(_stays(fight[1:])) == 1 and fight[-1].y == y and abs(fight[-1].x - fight[0].x) <= 1,
            "It stands still while it fights.",
            f"It walked on: its x was {_columns(fight)}.",
            "Patrol only if there is no wolf to fight: use `elif` or `else`.",
        )
        after = trial.run(world, 8, follow=Hunter, until=lambda: moved(world, fight[-1]))
        trial.expect(
            (after[-1].x, after[-1].y) == (after[0].x + sign, y),
            f"It was heading {way}, and goes on that way after the fight.",
            f"It went from ({after[0].x:.0f}, {y}) to ({after[-1].x:.0f}, {after[-1].y:.0f}).",
            "Remember the direction during the fight, and set the heading again before each step.",
        )

    def moved(world, before):
        return world.agents(Hunter)[0].place != before.place

    with trial.part("patrol"):
        patrol = trial.run(_forest(trial, Warden, x, y), 40, follow=Hunter)
        _expect_row(trial, patrol)
        _expect_patrol(trial, patrol)
    with trial.part("targets"):
        world = _forest(trial, Warden, x, y)
        _wolf(world, x + 1, y - side, hungry=False)
        _wolf(world, x + 1, y + 4 * side)
        path = trial.run(world, 4, follow=Hunter)
        trial.expect(
            all(hunter.cartridges == 3 for hunter in path) and len(_stays(path)) > 2,
            "It walks past a sated wolf, and a hungry one that is 4 cells away.",
            "It fired, or did not walk on.",
            "Look only for wolves that are `hungry`, and `within=3`.",
        )
        world, _ = ambush(2, 0, 3, decoy=True)
        trial.expect(
            world.wolves_shot == 1,
            "It shoots a hungry wolf that turns up 3 cells away, although a sated one is nearer.",
            "After 5 ticks the wolf was still alive.",
            "Pick the wolf with `where=` and `within=3`. Face it, and then call `self.shoot()`.",
        )
    with trial.part("going on"):
        expect_going_on(2, "east", 1)
        expect_going_on(11 - x + trial.integer(3, 5), "west", -1)
        # BEGIN HIDDEN
        if trial.held("patrol"):
            columns = [hunter.x for hunter in patrol]
            expect_going_on(columns.index(11), "west", -1)
            expect_going_on(columns.index(3), "east", 1)
        # END HIDDEN
    trial.require_any("targets", "going on")


# %% [markdown]
# ## 4. Which wolf first?
#
# The built-in autopilot goes for the hungry wolf that is nearest to *itself*. But the points are in
# the hares, so a wolf that is close to a hare matters more. `wolf.distance(hare)` is the distance
# between those two.
#
# ![One hungry wolf is next to the hunter, but 3 cells from a hare. The worst one is further off,
# and 2 cells from a hare. A sated wolf does not count.](figures/hunting/worst_wolf.png)
#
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
# This is "the best so far" from lab 03b. Keep two variables: the worst wolf so far, and its
# distance to its hare. Set them once, before both loops.
#
# </details>


# %%
def worst_wolf(hunter):
    # BEGIN SOLUTION
    # ALLOW 1000 -> any: Any distance beyond his sight will do.
    worst, smallest = None, 1000
    for wolf in hunter.nearby(Wolf):
        for hare in hunter.nearby(Hare):
            # ALLOW < -> <=: If there is a tie, either will do.
            if wolf.hungry and wolf.distance(hare) < smallest:
                worst, smallest = wolf, wolf.distance(hare)
    return worst
    # END SOLUTION


# %%
@antsim.check("worst_wolf", parts={"every pair": 0.7, "hungry": 0.7, "rare cases": 0.6}, trials=1)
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
    with trial.part("every pair"):
        hint = "Compare `wolf.distance(hare)` for every pair, and keep the smallest so far."
        expect(wolves, [], [(-2, 2), (far + 1, 4), (-1, -4)], (far, 3), hint)
        expect(wolves, [], [(-5, -5), (1, 2), (2, -2)], (-4, -4), hint)
        expect(wolves, [], [(1, 5), (-2, 3), (5, -5)], (4, -4), hint)
        # BEGIN HIDDEN
        expect(wolves, [], [(-1, 1), (far, 3), (5, -5), (-4, -5)], (far, 3), hint)
        hint = "Only the hares that the hunter sees count."
        expect([(5, 0), (-2, 0)], [], [(6, 0), (-2, 3)], (-2, 0), hint)
        # END HIDDEN
    with trial.part("hungry"):
        hint = "Only a wolf that is `hungry` counts."
        expect([(-1, 3), (-4, -2), (1, -3)], [(far, 3)], [(far, 4), (-5, -4)], (-4, -2), hint)
        expect([], [(far, 3)], [(far, 4)], None, hint)
    with trial.part("rare cases"):
        hint = "Start with a distance that is larger than any."
        expect([(-5, -5)], [], [(5, far)], (-5, -5), hint)
        expect([(far, 3)], [], [], None, "With no hare in sight, no wolf is the worst.")
    trial.require_any("every pair", "hungry")


# %% [markdown]
# ## 5. A forest without a hunter
#
# Here are thousands of animals, and nobody shoots. Will the wolves eat the last hare? Open
# **Plots**, raise the **Speed**, and watch for a few hundred ticks.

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
    # BEGIN HIDDEN
    hares, wolves, dt = trial.random(500, 9000), trial.random(600, 900), trial.random(0.01, 0.1)
    rates = 0.05 - 0.0001 * wolves, 0.000007 * hares - 0.03
    wanted = hares * (1 + dt * rates[0]), wolves * (1 + dt * rates[1])
    expect((hares, wolves, dt), wanted, "The numbers need not be whole. Do not round them.")
    # END HIDDEN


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
# With `dt = 1` the swings grow. That has nothing to do with wolves: the errors of large steps
# add up. Always try a smaller step before you believe a result.
#
# Do the agents swing as the equations do?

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
# ![A noisy curve swings between a low and a high line. A swing starts when it rises above the high
# one after it has been below the low one.](figures/hunting/swings.png)
#
# ![It starts in many. A count below low leads to few. A count above high leads back, and the tick
# is noted.](figures/hunting/swing_states.png)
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
        # ALLOW drop operand: In the state few, a low count changes nothing either way.
        if state == "many" and counts[tick] < low:
            state = "few"
        elif state == "few" and counts[tick] > high:
            state = "many"
            starts.append(tick)
    return starts
    # END SOLUTION


# %%
@antsim.check("swing_starts", parts={"ticks": 0.7, "small dips": 0.7, "special cases": 0.6})
def _(swing_starts, trial):
    base, wait = 10 * trial.integer(1, 8), trial.integer(0, 3)

    def expect(shape, ticks, hint):
        counts = [base + rise for rise in [shape[0]] * wait + shape]
        wanted = [tick + wait for tick in ticks]
        found = swing_starts(list(counts), base + 3, base + 7)
        expected = f"`swing_starts({counts}, {base + 3}, {base + 7})` is `{wanted}`."
        # If it notes the wrong thing, the later parts only count its swings.
        holds = found == wanted if trial.held("ticks") else len(found) == len(wanted)
        trial.expect(holds, expected, f"It is `{found!r}`.", hint)

    with trial.part("ticks"):
        hint = "Note the tick, not the count, and only when the state changes from few to many."
        expect([1, 5, 9, 9, 5, 1, 2, 8], [2, 7], hint)
        # BEGIN HIDDEN
        expect([2.5, 7.5] * 6, [1, 3, 5, 7, 9, 11], hint)
        # END HIDDEN
    with trial.part("small dips"):
        hint = "A dip that stays above `low` starts no new swing. Keep the state in a variable."
        expect([1, 9, 5, 8, 6, 9, 2, 4, 1, 8], [1, 9], hint)
        # BEGIN HIDDEN
        expect([1, 6, 2, 6, 4, 8, 4, 4, 4, 9, 1, 6], [5], hint)
        # END HIDDEN
    with trial.part("special cases"):
        expect([9, 8, 1, 9], [3], "The chart starts in the state many.")
        expect([1, 7, 8, 3, 9], [2], "A count that equals `low` or `high` changes nothing.")
        expect([5, 6, 4], [], "With no swing, return an empty list.")
        # BEGIN HIDDEN
        expect([1, 7, 1], [], "A count that equals `low` or `high` changes nothing.")
        # END HIDDEN
    trial.require_any("ticks", "small dips")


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
#
# **Next:** you take two of labs 08 to 11. If this was your first, choose one of
# 08 (*Boids*), 10 (*Silverfish*) and 11 (*Sandkings*).
# After your second comes lab 12, *The final project*.

# %%
import antsim

antsim.hand_in()
