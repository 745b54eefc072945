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
# # Lab 10: Silverfish
#
# A dark room, some crumbs, a flashlight and a foot. Run the cell. Then press **Take the foot**, aim
# with the mouse, and click to stomp.

# %%
import antsim
from antsim import Silverfish

antsim.scenario("silverfish", seed=1).show()

# %% [markdown]
# The ones that you miss will have children. Does the foot change what silverfish are like? Dennis
# Johansson asked that in his degree project *Silverfish Simulation* (2012).
#
# This lab has four new ideas:
#
# 1. **Genes** pass from parent to child, and **mutation** changes them a little.
# 2. **Selection** gives the fitter ones more children.
# 3. **Drift** changes genes too, by chance alone.
# 4. **Paired experiments** tell the one from the other.
#
# There are six exercises, worth 10 points in all.
#
# ## 1. Genes
#
# All silverfish run the same behaviour. They differ in six numbers, their **genes**, which they
# keep for life and hand on to their children.
#
# | Gene | Letter | Range | Meaning |
# |---|---|---|---|
# | `speed` | S | 1 to 5 | Steps in a tick. Speed costs energy. |
# | `lifespan` | L | 200 to 999 | The age at which it dies. |
# | `fear` | D | 0 to 29 | It flees when the light is nearer than this. |
# | `appetite` | E | 50 to 249 | The energy that it needs to breed. |
# | `daring` | B | 0 to 99 | With less energy than this, it ignores the light. |
# | `maturity` | T | 10 to 209 | The age from which it can breed. |
#
# Silverfish with similar genes count as one **species**. The list beside the picture names the six
# commonest in words, such as *thrifty* for a low `appetite` and *timid* for a high `fear`. Click a
# silverfish, and its `tag` says the same in letters: `S>> L<` is very fast, and rather short-lived.
# Which end of each range do you expect to win? Write down six guesses for later.

# %%
room = antsim.scenario("silverfish", seed=1)
room.table(Silverfish)[["speed", "lifespan", "fear", "appetite", "daring", "maturity"]].head()

# %% [markdown]
# ## 2. Mutation
#
# A **mutation** is a small random change in a child's gene. It should be *blind*, and favour no
# values. But what if a step leads out of the range? The obvious cure is to stop at the end.
#
# Here are 3,000 family lines with a gene from 0 to 19. They start evenly spread, and nobody is
# hunted. Will they still be evenly spread after 30 mutations?

# %%
import random

import matplotlib.pyplot as plt


def stopped(value, low, high):
    return min(max(value, low), high)


def show_spread(repair):
    genes = list(range(20)) * 150
    for _ in range(30):
        genes = [repair(gene + random.randint(-5, 5), 0, 19) for gene in genes]
    plt.figure(figsize=(6, 2.2))
    plt.bar(range(20), [genes.count(value) for value in range(20)])
    plt.xticks(range(20))
    plt.xlabel("gene")
    plt.ylabel("family lines")
    plt.show()


show_spread(stopped)

# %% [markdown]
# The genes pile up at both ends. A biologist would conclude that extremes are good for silverfish,
# and would only have discovered our bug.
#
# ### Exercise 1: `mirrored` (1 point)
#
# Put a mirror just outside each end. One past the end lands *on* the end, two past it lands one
# inside, and so on. Values in the range stay as they are. They are whole numbers, and never so far
# out that they would reach the other mirror. For the range from 10 to 20:
#
# | `value` | 7 | 8 | 9 | 10 | ... | 20 | 21 | 22 | 23 |
# |---|---|---|---|---|---|---|---|---|---|
# | result | 12 | 11 | 10 | 10 | ... | 20 | 20 | 19 | 18 |
#
# ![A mirror stands between 20 and 21. It sends 21 to 20, 22 to 19, and 23 to
# 18.](figures/silverfish/mirror.png)
#
# <details><summary>Hint 1</summary>
#
# There are three cases: below `low`, above `high`, and in between.
#
# </details>
# <details><summary>Hint 2</summary>
#
# `value - high` says how far past the end it is. For 23 that is 3, and the result lies 2 inside.
#
# </details>


# %%
def mirrored(value, low, high):
    # BEGIN SOLUTION
    # STARTER: return value
    if value < low:
        return low + (low - value - 1)
    elif value > high:
        return high - (value - high - 1)
    return value
    # END SOLUTION


show_spread(mirrored)


# %%
# HIDDEN SEED: 815530
@antsim.check("mirrored", points=1)
def _(mirrored, trial):
    low, high = trial.integer(2, 40), trial.integer(60, 99)
    cases = [(value, value) for value in (low + 7, low, high)]
    cases += zip(range(high + 1, high + 6), range(high, high - 5, -1), strict=True)
    cases += zip(range(low - 1, low - 6, -1), range(low, low + 5), strict=True)
    # BEGIN HIDDEN
    far = trial.integer(6, 19)
    cases += [(low + 1, low + 1), (high - 1, high - 1)]
    cases += [(low - far, low + far - 1), (high + far, high - far + 1)]
    # END HIDDEN
    for value, wanted in cases:
        found = mirrored(value, low, high)
        if value == wanted:
            hint = "A value in the range, or at one of its ends, stays as it is."
        elif found in (low, high):
            hint = "Do not stop at the end. Come back inside."
        elif found in (wanted - 1, wanted + 1):
            hint = "You are off by one: one past the end lands on the end itself."
        else:
            hint = "Work out how far past this end the value is, and come back from that end."
        expected = f"`mirrored({value}, {low}, {high})` is {wanted}."
        trial.expect(found == wanted, expected, f"It is `{found!r}`.", hint)


# %% [markdown]
# A whole set of genes fits in a dict. A child needs a **copy** of its parent's, and there is a
# trap. Predict both lines.

# %%
parent = {"fear": 10, "daring": 50}

child = dict(parent)  # a new dict with the same contents
child["fear"] = 11
print(parent)

child = parent  # a second name for the very same dict
child["fear"] = 12
print(parent)

# %% [markdown]
# ### Exercise 2: `mutant` (2 points)
#
# `genes` is a dict with any names, and whole numbers from 0 to 99. Return a child's genes.
#
# - **Each gene by itself** mutates with the probability `chance`.
# - A mutation adds a random whole number from -5 to 5, up as often as down.
# - The result stays within 0 to 99. Any cure will do, such as `mirrored` or `stopped`.
# - The parent's dict does not change.
#
# <details><summary>Hint 1</summary>
#
# `for name in genes:` goes through the names. `random.random() < chance` is true with the
# probability `chance`.
#
# </details>
# <details><summary>Hint 2</summary>
#
# Copy first. Call `random.random()` inside the loop, so that each gene has its own luck.
#
# </details>


# %%
def mutant(genes, chance):
    # BEGIN SOLUTION
    # STARTER: return genes
    child = dict(genes)
    for name in genes:
        # ALLOW < -> <=: A random number is never exactly the chance.
        if random.random() < chance:
            # ALLOW + -> -: The steps go up as often as down.
            # ALLOW 0 -> 1, 99 -> 98: Any cure will do that keeps the result within 0 to 99.
            child[name] = stopped(genes[name] + random.randint(-5, 5), 0, 99)
    return child
    # END SOLUTION


for _ in range(4):
    print(mutant({"fear": 50, "daring": 50, "shine": 99}, 0.5))


# %%
@antsim.check("mutant", parts={"a copy": 0.6, "the chance": 0.7, "the steps": 0.7}, trials=1)
def _(mutant, trial):
    one, other = trial.choice(["size", "legs"]), trial.choice(["shine", "smell"])
    genes = {one: trial.integer(20, 45), other: trial.integer(55, 80), "least": 0, "most": 99}

    def children(genes, chance, count):
        found = [mutant(dict(genes), chance) for _ in range(count)]
        odd = [x for x in found if not (isinstance(x, dict) and x.keys() == genes.keys())]
        trial.expect(
            not odd,
            f"It returns a dict with the names of `{genes}`.",
            f"It returned `{odd and odd[0]!r}`.",
            "Start from a copy of all the genes, and return it after the loop.",
        )
        return found

    def expect_range(found):
        odd = [child for child in found if not all(x in range(100) for x in child.values())]
        trial.expect(
            not odd,
            "Every gene is a whole number from 0 to 99.",
            f"One child is `{odd and odd[0]}`.",
            "Use `random.randint`, and bring the result back into the range.",
        )

    with trial.part("a copy"):
        parent = dict(genes)
        for _ in range(20):
            mutant(parent, 1)
        trial.expect(
            parent == genes,
            f"The parent stays `{genes}`.",
            f"The parent became `{parent}`.",
            "`child = genes` makes no copy. Use `dict(genes)`.",
        )
    with trial.part("the chance"):
        for chance in 0, trial.choice([0.2, 0.3, 0.6]), 1:
            found = children(genes, chance, 1500 if chance else 20)
            changes = [[child[name] != genes[name] for child in found] for name in (one, other)]
            for share in (sum(column) / len(found) for column in changes):
                trial.expect(
                    0.9 * chance - 0.07 <= share <= chance + 0.07 * (chance > 0),
                    f"With `chance={chance}`, a gene changes in about that share of the children.",
                    f"It changed in {share:.0%} of them.",
                    "Mutate each gene only if `random.random() < chance`.",
                )
            both = sum(map(all, zip(*changes, strict=True))) / len(found)
            trial.expect(
                both < chance * chance + 0.07,
                "Each gene has its own luck.",
                "When one gene mutates, the others do too.",
                "Call `random.random()` inside the loop.",
            )
    with trial.part("the steps"):
        found = children(genes, 1, 1500)
        expect_range(found)
        for name in one, other:
            steps = [child[name] - genes[name] for child in found]
            trial.expect(
                {-5, -2, 2, 5} <= set(steps) <= set(range(-5, 6)) and abs(sum(steps) / 1500) < 0.5,
                "The steps go from -5 to 5, up as often as down.",
                f"They were {sorted(set(steps))}.",
                "Add `random.randint(-5, 5)`, which includes both ends, to the parent's value.",
            )
        # BEGIN HIDDEN
        many = {f"gene {value}": value for value in (1, 2, 3, 4, 50, 95, 96, 97, 98)}
        found = children(many, 1, 200)
        expect_range(found)
        trial.expect(
            all(len({child[name] for child in found}) > 3 for name in many),
            "Each of nine genes can mutate.",
            "One of them hardly ever changed.",
            "Go through all the names in `genes`.",
        )
        # END HIDDEN
    trial.require_any("the chance", "the steps")


# %% [markdown]
# ## 3. Selection
#
# Mutation is blind, but survival is not. Those who do better have more children, and this is called
# **selection**. An animal's **fitness** is a number for how well it does.
#
# Imagine the fitnesses 1, 3 and 6 laid end to end, and a dart that lands anywhere from 0 to 10. It
# hits the third stretch six times in ten.
#
# ![Slow has the stretch from 0 to 1, middling from 1 to 4, and fast from 4 to 10. A dart lands in
# the last.](figures/silverfish/dart.png)
#
# The ends of the stretches are a **running total**, and `random.uniform` throws the dart.

# %%
end = 0
for fitness in [1, 3, 6]:
    end += fitness
    print("A stretch ends at", end)
print("The dart lands at", random.uniform(0, sum([1, 3, 6])))

# %% [markdown]
# ### Exercise 3: `pick_parent` (1 point)
#
# `population` and `fitnesses` are lists of the same length. Return **one** random member of the
# population, with a probability in proportion to its fitness. A fitness is 0 or more, need not be a
# whole number, and at least one is above 0.
#
# <details><summary>Hint 1</summary>
#
# Throw the dart once, before the loop. Then find the first stretch that ends beyond it.
#
# </details>
# <details><summary>Hint 2</summary>
#
# With `for i in range(len(population))`, you can use `i` in both lists.
#
# </details>


# %%
def pick_parent(population, fitnesses):
    # BEGIN SOLUTION
    # STARTER: return random.choice(population)
    dart = random.uniform(0, sum(fitnesses))
    end = 0
    for i in range(len(population)):
        end += fitnesses[i]
        # ALLOW < -> <=: The dart never lands exactly on an end.
        if dart < end:
            return population[i]
    # ALLOW any: Only a rounding error could lead here.
    return population[-1]
    # END SOLUTION


# %%
@antsim.check("pick_parent", points=1, trials=1)
def _(pick_parent, trial):
    def expect(names, fitnesses):
        picks = [pick_parent(list(names), list(fitnesses)) for _ in range(3000)]
        odd = [pick for pick in picks if pick not in names]
        trial.expect(
            not odd,
            f"It returns one of {names}.",
            f"It returned `{odd and odd[0]!r}`.",
            "Return the member itself: not its position, its fitness or a list. "
            "If you got `None`, throw the dart only once.",
        )
        wanted = [fitness / sum(fitnesses) for fitness in fitnesses]
        shares = [picks.count(name) / len(picks) for name in names]
        if len(set(picks)) == 1:
            hint = "Luck must have a say: the less fit have children too, only fewer."
        else:
            hint = "Throw one dart from 0 to the sum, and compare it with the running total."
        trial.expect(
            all(abs(a - b) <= 0.05 * (b > 0) for a, b in zip(shares, wanted, strict=True)),
            f"The fitnesses {fitnesses} give about {', '.join(f'{x:.0%}' for x in wanted)}.",
            f"In 3,000 picks, they gave {', '.join(f'{x:.0%}' for x in shares)}.",
            hint,
        )

    names = ["plain", "sickly", "slow", "fast", "shy"]
    expect(names, [trial.choice([0.5, 0.75]), 0, 0.25, trial.choice([1.5, 2.5]), 1.25])
    # BEGIN HIDDEN
    tiny = trial.integer(1, 9) / 10_000
    expect(names, [0, tiny, tiny, 2 * tiny, 0])
    expect(["lonely"], [trial.integer(1, 99)])
    # END HIDDEN


# %% [markdown]
# That is all that evolution needs. In this toy, the fitness is `fear`, and `shine` does nothing at
# all. Both start at 20. Predict the two curves, and run the cell several times.

# %%
population = [{"fear": 20, "shine": 20} for _ in range(60)]
fears, shines = [], []
for _ in range(150):
    fitnesses = [genes["fear"] + 1 for genes in population]
    population = [mutant(pick_parent(population, fitnesses), 0.3) for _ in range(60)]
    fears.append(sum([genes["fear"] for genes in population]) / 60)
    shines.append(sum([genes["shine"] for genes in population]) / 60)

plt.figure(figsize=(6, 3))
plt.plot(fears, label="fear: selected")
plt.plot(shines, label="shine: useless")
plt.xlabel("generation")
plt.ylabel("mean gene")
plt.legend()
plt.show()

# %% [markdown]
# ## 4. Chance alone
#
# The useless gene moved too, and differently in each run. Some parents just happen to have more
# children. This is **genetic drift**, and it is easy to mistake for selection.
#
# ![Six families start with one member each. Each child has a random parent. After seven
# generations, only one family is left.](figures/silverfish/drift.png)
#
# Here six equally fit families have one generation of children. A `set` keeps each value only once,
# so `len(set(...))` counts the families that are left. Run it a few times. How often do all six
# survive?

# %%
families = [0, 1, 2, 3, 4, 5]
families = [random.choice(families) for _ in range(6)]
print(families, "has", len(set(families)), "families")

# %% [markdown]
# ### Exercise 4: `takeover_time` (2 points)
#
# Start with `size` silverfish, each of a family of its own. In each generation, `size` children
# replace them, and each child has the family of a random parent. Return the number of generations
# until only **one family** is left. For the size 1, that is 0.
#
# <details><summary>Hint 1</summary>
#
# `list(range(size))` makes the first generation. You do not know how many will follow, so use
# `while`.
#
# </details>
# <details><summary>Hint 2</summary>
#
# Build each generation as a new list, as in the cell above, and count one for each.
#
# </details>


# %%
def takeover_time(size):
    # BEGIN SOLUTION
    # STARTER: return 0
    families = list(range(size))
    generations = 0
    while len(set(families)) > 1:
        families = [random.choice(families) for _ in range(size)]
        generations += 1
    return generations
    # END SOLUTION


# %%
@antsim.check("takeover_time", parts={"counting": 0.6, "luck": 0.7, "the mean": 0.7}, trials=1)
def _(takeover_time, trial):
    def times(size, count):
        found = [takeover_time(size) for _ in range(count)]
        trial.expect(
            all(isinstance(time, int) for time in found) and len(set(found)) > 3,
            f"`takeover_time({size})` gives whole numbers, which differ by luck.",
            f"It gave {found[:6]}.",
            "Use `while`, pick parents at random, and return the count after the loop.",
        )
        return found

    def expect_mean(size, found, wanted, tolerance):
        """`wanted` comes from probability theory. Being off by one costs another part."""
        mean = sum(found) / len(found)
        trial.expect(
            abs(mean - (min(pairs) - 1) - wanted) < tolerance * wanted,
            f"`takeover_time({size})` is about {wanted:.0f} on average.",
            f"The mean of {len(found)} calls was {mean:.1f}.",
            "Pick all `size` children from the old generation, and then count one generation.",
        )

    size, wanted = trial.choice([(8, 13.57), (10, 17.5)])
    with trial.part("counting"):
        hint = "Count from 0, and test for one family before each generation."
        found = takeover_time(1)
        trial.expect(found == 0, "`takeover_time(1)` is 0.", f"It is `{found!r}`.", hint)
    with trial.part("luck"):
        pairs, crowds = times(2, 1000), times(size, 400)
    with trial.part("counting"):
        if trial.held("luck"):
            expected = "With luck, one of two families takes over in 1 generation."
            trial.expect(min(pairs) == 1, expected, f"The quickest took {min(pairs)}.", hint)
    trial.require_any("luck")
    with trial.part("the mean"):
        if trial.held("luck"):
            expect_mean(2, pairs, 2, 0.15)
            expect_mean(size, crowds, wanted, 0.17)
            # BEGIN HIDDEN
            expect_mean(3, times(3, 600), 3.86, 0.17)
            expect_mean(20, times(20, 60), 37.2, 0.5)
            # END HIDDEN


# %% [markdown]
# Does a population that is twice as large take twice as long, or four times? Predict, then run.

# %%
for size in [10, 20, 40, 80]:
    waits = [takeover_time(size) for _ in range(50)]
    print(f"{size} silverfish: {sum(waits) / 50:.0f} generations")

# %% [markdown]
# One family always takes over, though none is better. So "this kind won" proves nothing about
# selection, unless it wins again and again.
#
# ## 5. You are the selection
#
# Farmers breed animals by choosing who has children. Do that with a small, quick foot, in a room
# with the flashlight off. There `daring` is of no use at all, so any steady change is your doing.
#
# A foot is an agent like any other. It has a sight of 3 and walks up to 4 in a tick, and
# `foot.stomp()` comes down where its walk ends. This one is not choosy.


# %%
def clumsy(foot):
    foot.turn(foot.random(-40, 40))
    foot.forward()
    foot.stomp()


def breeding_room(foot, seed):
    small = antsim.scenario("silverfish", size=(45, 30), silverfish=80, crumbs=60, seed=seed)
    return small.restarted(foot=foot, foot_size=4, food=1, flashlight=False, darkness=0)


breeding_room(clumsy, seed=1).show()

# %% [markdown]
# ### Exercise 5: `breeder` (2 points)
#
# If the foot sees a silverfish whose `daring` is **below 50**, it walks **exactly** to the nearest
# such one, and stomps. Otherwise it wanders, and does not stomp.
#
# <details><summary>Hint 1</summary>
#
# `nearest` takes a `where=`. Another agent's genes can be read like any attribute: `fish.daring`.
#
# </details>
# <details><summary>Hint 2</summary>
#
# A plain `foot.forward()` walks 4 steps, and overshoots. Give it the distance.
#
# </details>


# %%
def breeder(foot):
    # BEGIN SOLUTION
    fish = foot.nearest(Silverfish, where=lambda fish: fish.daring < 50)
    if fish:
        foot.face(fish)
        foot.forward(foot.distance(fish))
        foot.stomp()
    else:
        # ALLOW any: The text does not say how it wanders.
        foot.turn(foot.random(-40, 40))
        foot.forward()
    # END SOLUTION


# %%
@antsim.check("breeder", parts={"whom": 0.7, "wandering": 0.6, "aim": 0.7}, trials=1)
def _(breeder, trial):
    def stage(*fishes):
        bare = {"silverfish": 0, "crumbs": 0, "food": 0, "size": 16, "darkness": 0}
        world = trial.world(
            "silverfish", foot=breeder, fish=lambda _: None, flashlight=False, foot_size=4, **bare
        )
        world.assign(Foot, "speed", 4)
        for dx, dy, daring in fishes:
            world.add(Silverfish, x=8 + dx, y=8 + dy, daring=daring, speed=1)
        return world

    def stomp_among(*fishes):
        """The offset of its first stomp, or None."""
        world = stage(*fishes)
        trial.run(world, 3, follow=Foot, until=lambda: world.stomp_tick >= 0)
        return (world.stomp_x - 8, world.stomp_y - 8) if world.stomp_tick >= 0 else None

    def expect_aim(target, *others):
        stomp = stomp_among(*others, target)
        miss = stomp and math.dist(stomp, target[:2])
        trial.expect(
            stomp and miss <= 0.1,
            "It stomps exactly on the nearest one whose `daring` is below 50.",
            f"It stomped {miss:.1f} away from that one." if stomp else "It did not stomp.",
            "Face it, and walk just its distance: `forward` takes a number. Then stomp.",
        )

    def timid(side, daring):
        return side * trial.random(2.2, 2.7), trial.random(-0.8, 0.8), daring

    def bold(side):
        return side, 0.5, trial.integer(51, 99)

    with trial.part("whom"):
        trial.expect(
            not stomp_among((1, 0, 50), bold(-1.5)),
            "It does not stomp among silverfish whose `daring` is 50 or more.",
            "It stomped.",
            "Stomp only when you have found one whose `daring` is below 50.",
        )
        trial.expect(
            stomp_among(timid(1, 49), bold(-1)),
            "It goes for one whose `daring` is 49, although a daring one is nearer.",
            "It did not stomp.",
            "Use `where=`, so that a nearer, daring one does not hide it. Then stomp.",
        )
    with trial.part("wandering"):
        path = trial.run(stage(), 6, follow=Foot)
        trial.expect(
            len({(foot.x, foot.y) for foot in path}) > 1,
            "With nobody to stomp, it wanders.",
            "It stood still.",
            "Add an `else` that turns a little and walks.",
        )
    with trial.part("aim"):
        expect_aim(timid(-1, trial.integer(0, 48)))
        if trial.held("whom"):
            expect_aim(timid(1, trial.integer(0, 48)), bold(-1))
        # BEGIN HIDDEN
        near = trial.random(-0.5, 0.5), trial.choice([-1.2, 1.2]), trial.integer(20, 30)
        expect_aim(near, timid(1, 0), timid(-1, 45))
        # END HIDDEN
    trial.require_any("whom", "aim")


# %% [markdown]
# The next cell runs three rooms for each foot. Can you tell selection from drift?

# %%
plt.figure(figsize=(6, 3))
for foot, colour in [(clumsy, "grey"), (breeder, "red")]:
    for seed in range(3):
        room = breeding_room(foot, seed)
        room.run(1000)
        plt.plot(room.history["daring %"], color=colour)
plt.title("Red: your breeder. Grey: the clumsy foot.")
plt.xlabel("tick")
plt.ylabel("mean daring")
plt.show()

# %% [markdown]
# ## 6. Does a blind foot select too?
#
# The built-in foot looks at no genes. It wanders and stomps at random, but its light gives a
# warning. Here are two rooms with the same seed, and only the left one has stomping. Open **Plots**
# and raise the **Speed**.

# %%
room = antsim.scenario("silverfish", seed=1)
room.show(beside=room.restarted(stomping=0))

# %% [markdown]
# One pair of rooms could be drift, so we repeat it. Each `%` column is a gene's mean, from 0 at the
# bottom of its range to 100 at the top.

# %%
rooms = antsim.sweep("silverfish", vary={"stomping": [0, 0.5]}, seeds=4, ticks=1000, workers=1)
rooms[["stomping", "seed", "silverfish", "speed %", "fear %", "daring %"]].round(1)

# %% [markdown]
# Two rooms with the same seed start with the very same silverfish. So compare each room with its
# twin, and luck at the start cancels out. This is a **paired** experiment.
#
# Here is how to get one number out of a table: pick the rows, pick the column, and take the mean of
# the one value that is left.

# %%
twins = rooms[rooms["seed"] == 2]
peaceful = twins[twins["stomping"] == 0]
print(peaceful["speed %"].mean())

# %% [markdown]
# ### Exercise 6: `foot_effect` (2 points)
#
# `table` has two rows for each seed, in any order: one with `stomping` 0, and one with 0.5. Return
# a **list** with one number for each of the `seeds`, in their order: the value of `column` with
# stomping, minus its value without.
#
# <details><summary>Hint 1</summary>
#
# Loop over `seeds`. For each, fetch two numbers as in the cell above, and append their difference.
#
# </details>
# <details><summary>Hint 2</summary>
#
# Use the parameters `table` and `column`, and not `rooms` or `"speed %"`.
#
# </details>


# %%
def foot_effect(table, column, seeds):
    # BEGIN SOLUTION
    # STARTER: return [0 for seed in seeds]
    effects = []
    for seed in seeds:
        pair = table[table["seed"] == seed]
        hunted = pair[pair["stomping"] == 0.5][column].mean()
        spared = pair[pair["stomping"] == 0][column].mean()
        effects.append(hunted - spared)
    return effects
    # END SOLUTION


# %%
@antsim.check("foot_effect", parts={"pairs": 0.7, "signs": 0.7, "order": 0.6}, trials=1)
def _(foot_effect, trial):
    import pandas as pd

    def expect(effects, seeds, order):
        """`effects` has a number for each seed, and `order` shuffles the rows."""
        column, rows = trial.choice(["fear %", "daring %"]), []
        for seed, effect in effects.items():
            start = trial.integer(20, 70)
            rows += [(0, seed, start, 50), (0.5, seed, start + effect, 50)]
        names = ["stomping", "seed", column, "speed %"]
        table = pd.DataFrame([rows[n] for n in order], columns=names)
        found, wanted = foot_effect(table, column, list(seeds)), [effects[seed] for seed in seeds]
        try:
            numbers = [round(float(number), 6) for number in found]
        except (TypeError, ValueError):
            numbers = []
        pairs = zip(rows[::2], rows[1::2], strict=True)
        shown = "; ".join(f"seed {a[1]}: {b[2]} with and {a[2]} without" for a, b in pairs)
        expected = f"For the seeds {seeds}, it is {wanted}. The table has {shown}."
        happened = f"It is `{numbers or found}`."
        with trial.part("pairs"):
            hint = "Return a list with one number for each seed. `.mean()` makes a row a number."
            trial.expect(len(numbers) == len(seeds), expected, happened, hint)
            hint = "Pick both rows by their `seed`, and use the parameters `table` and `column`."
            holds = sorted(map(abs, numbers)) == sorted(map(abs, wanted))
            trial.expect(holds, expected, happened, hint)
        with trial.part("signs"):
            hint = "Subtract the other way round, and keep the sign: with stomping, minus without."
            trial.expect(sorted(numbers) == sorted(wanted), expected, happened, hint)
        with trial.part("order"):
            hint = "Loop over `seeds`, so that the numbers come in their order."
            trial.expect([*map(abs, numbers)] == [*map(abs, wanted)], expected, happened, hint)

    effects = {trial.integer(7, 20): trial.integer(11, 20), 1: -trial.integer(5, 9), 5: 3}
    expect(effects, list(effects), (3, 0, 4, 1, 2, 5))
    # BEGIN HIDDEN
    effects = {0: -trial.integer(5, 9) - 0.25, 1: 0, 2: trial.integer(11, 20) + 0.5, 3: -1.75}
    expect(effects, [3, 0, 2, 1], (5, 4, 7, 0, 3, 6, 1, 2))
    # END HIDDEN
    trial.require_any("pairs")


# %%
plt.figure(figsize=(7, 3))
for gene in ["speed", "lifespan", "fear", "appetite", "daring", "maturity"]:
    effects = foot_effect(rooms, f"{gene} %", [0, 1, 2, 3])
    plt.plot([gene] * len(effects), effects, "o")
plt.axhline(0, color="black")
plt.ylabel("with the foot, minus without")
plt.show()

# %% [markdown]
# Each dot is one pair of rooms. For which genes do all four lie on one side of the line? Even for a
# gene that the foot does not touch, that happens one time in eight.
#
# <details><summary>What a longer experiment finds</summary>
#
# After 10,000 ticks on 30 seeds, the foot's effects are these, with 95% intervals: speed +19 ± 2,
# lifespan -7 ± 4, fear +9 ± 7, appetite +7 ± 2, daring -36 ± 9, and maturity -1 ± 10. The hunted
# become faster, and run from the light even when hungry. For maturity, no effect shows.
#
# With the foot or without it, lifespan ends high, and speed and appetite end low. How many of your
# six guesses were right?
#
# </details>
#
# ## Things to try
#
# - Set `mutation=0`, and watch the number of species. Does the same one win on another seed?
# - Speed costs energy. Set `haste=0` to make it cheaper. Do the hunted get faster still?
# - Breed for a *short* lifespan. Is that harder than breeding for `daring`?
# - Watch the scenario `silverfish-boom`. Why does the rim of each colony change colour?
#
# ## A baseline to beat
#
# You are the pest controller. After 1,000 ticks, the built-in foot leaves 199 ± 13 silverfish in
# the large room (20 seeds, with the 95% interval). The foot below stomps in every tick, and leaves
# 182 ± 15. Leave fewer. They flee from your light, so where do they end up?


# %%
def my_foot(foot):
    foot.turn(foot.random(-40, 40))
    foot.forward()
    foot.stomp()


pests = antsim.sweep("silverfish", foot=my_foot, seeds=3, ticks=1000)
antsim.summarise(pests, "silverfish")

# %% [markdown]
# ## Handing in
#
# Save the notebook with Ctrl+S, and run the next cell. It shows what the saved file earns. Then
# upload that file.
#
# **Next:** you take two of labs 08 to 11. If this was your first, choose one of
# 08 (*Boids*), 09 (*The hunt*) and 11 (*Sandkings*).
# After your second comes lab 12, *The final project*.

# %%
import antsim

antsim.hand_in()
