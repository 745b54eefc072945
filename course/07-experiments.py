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
# # Lab 07: Experiments
#
# Two branches lead to the food, and the upper one is twice as long. No ant knows that, and none can
# see further than a few steps. Run the cell. Which way does the colony take?

# %%
import antsim
from antsim import Ant, Food

antsim.scenario("double-bridge", ratio=2, seed=1).show()


# %%
# CHECK HELPERS
# HIDDEN SEED: 140967358
def _table(trial, results):
    """Like a sweep's table. `results` has the wins and the runs for each ratio."""
    import pandas

    rows = []
    for ratio, (wins, runs) in results.items():
        won = [trial.random(0.51, 1) for _ in range(wins)]
        lost = [trial.random(0, 0.49) for _ in range(runs - wins)]
        for seed, share in enumerate(sorted(won + lost, key=lambda _: trial.random())):
            rows.append((ratio, seed, 1000, share, share > 0.5))
    return pandas.DataFrame(rows, columns=["ratio", "seed", "ticks", "short_share", "short_wins"])


# %% [markdown]
# Goss, Aron, Deneubourg and Pasteels built such a bridge for real ants in 1989. It is tempting to
# say that **ants find the shorter way**. Today you find out whether that is true of ours, and how
# sure you can be. This lab has four new ideas:
#
# 1. A **sweep** repeats a run many times.
# 2. **Tables** hold the results, and you pick from them as you do from lists.
# 3. **Luck** can look like an effect, so every result needs its uncertainty.
# 4. **Controls** rule out other explanations.
#
# There are five exercises, worth 10 points in all.
#
# ## 1. One run proves little
#
# Here is the same world with another seed. Nothing else differs.

# %%
antsim.scenario("double-bridge", ratio=2, seed=0).show()

# %% [markdown]
# Had you seen only this run, you would claim the opposite. We need many runs, and one number from
# each. The measure `short_share` is the short branch's share of the recent traffic, from 0 to 1. We
# say that the short branch **wins** a run if it ends with more than 0.5.
#
# `sweep` makes one run for each seed and each value in `vary`. At `ratio` 1 the branches are
# equally long, and the lower one is just called "short". **Predict** its share there. Always try a
# sweep with a few seeds first. The very first one on a computer can take half a minute.

# %%
SEEDS = 2

runs = antsim.sweep("double-bridge", vary={"ratio": [1, 2]}, seeds=SEEDS, ticks=1000)
runs.head()  # the first rows

# %% [markdown]
# That is a **table** from the library pandas, with one row for each run. `short` and `long` count
# the crossings of the whole run, and `error` is empty unless a run has crashed. It works, so **set
# `SEEDS = 40` and run the cell again**. The rest of the lab needs those runs.
#
# First look at all the shares, which are in the column `runs["short_share"]`. A histogram shows how
# often each value came up.

# %%
import matplotlib.pyplot as plt

equal_shares = list(runs["short_share"])[:SEEDS]  # the first half of the rows has ratio 1
plt.hist(equal_shares, bins=10, range=(0, 1))
plt.xlabel("share of the lower branch, when both are equally long")
plt.ylabel("runs")
plt.show()

# %% [markdown]
# (If it counts only two runs, go back and set `SEEDS`.)
#
# Did you predict 0.5? Over 40 seeds that is about the **mean**, and yet hardly any run ends there.
# A small lead draws more ants, who lay more scent. Always look at the runs before you average them.
#
# To pick from a list, you have written "empty list, loop, append" many times. A **list
# comprehension** says the same in one line. Predict each result.

# %%
numbers = [3, 10, 4, 25]
print([number * 2 for number in numbers])
print([number for number in numbers if number > 5])
print(sum(numbers), sum([True, False, True]))  # sum adds up, and True counts as 1

# %% [markdown]
# ### Exercise 1: `lopsided` (1 point)
#
# A run is lopsided if **either** branch has more than 0.8 of the traffic. Given a list of the short
# branch's `shares`, return a list of the lopsided ones, in the same order.
#
# <details><summary>Hint 1</summary>
#
# If the long branch has more than 0.8, what does the short one have? One comprehension will do,
# with an `or` in its condition.
#
# </details>


# %%
def lopsided(shares):
    # BEGIN SOLUTION
    # STARTER: return []  # Your code goes here.
    # ALLOW > -> >=: By rounding, a right answer with `abs(share - 0.5) > 0.3` keeps 0.8 too.
    return [share for share in shares if share > 0.8 or share < 0.2]
    # END SOLUTION


print(len(lopsided(equal_shares)), "of", len(equal_shares), "runs are lopsided.")


# %%
@antsim.check("lopsided", points=1)
def _(lopsided, trial):
    high = [trial.integer(81, 84) / 100, trial.integer(85, 100) / 100]
    low = [trial.integer(16, 19) / 100, trial.integer(0, 15) / 100]
    shares = [0.5, high[1], low[0], 0.79, high[0], 0.21, trial.integer(22, 78) / 100, low[1]]
    wanted = [high[1], low[0], high[0], low[1]]
    shares.append(0.2)
    # BEGIN HIDDEN
    shares, wanted = [1, 0.799, *shares, 0.199, 0, 0], [1, *wanted, 0.199, 0, 0]
    # END HIDDEN
    found = lopsided(list(shares))
    expected, happened = f"{wanted} for {shares}.", f"It gave {found!r}."
    trial.expect(isinstance(found, list), expected, happened, "`return` a list, not a count.")
    trial.expect(found != high[::-1], expected, happened, "The long branch can win too.")
    hint = "With a share of exactly 0.2, the long branch does not have more than 0.8."
    trial.expect(0.2 not in found, expected, happened, hint)
    hint = "Keep the share itself, if it is above 0.8 `or` below 0.2."
    trial.expect(found == wanted, expected, happened, hint)


# %% [markdown]
# ## 2. Asking a table
#
# A name in square brackets picks a **column**. Comparing a column compares each of its values, and
# gives a column of `True` and `False`. Try it on a table that is small enough to check by eye.

# %%
import pandas

pets = pandas.DataFrame({"legs": [6, 8, 6, 6], "grams": [1, 30, 2, 9]})
pets["heavy"] = pets["grams"] > 5  # a new column
pets

# %% [markdown]
# Such a column is called a **mask**. A mask in square brackets picks the **rows** where it is true.
# And since `True` counts as 1, the mean of a mask is the share of rows where it is true.

# %%
insects = pets[pets["legs"] == 6]
print(len(insects), "insects")
print("mean weight:", insects["grams"].mean())
print("share of heavy ones:", insects["heavy"].mean())

# %% [markdown]
# ### Exercise 2: `win_rate` (2 points)
#
# `table` is a sweep's table, with the columns `"ratio"` and `"short_share"`. Among its runs with
# this `ratio`, return the share that the short branch wins: a number from 0 to 1.
#
# <details><summary>Hint 1</summary>
#
# First pick the rows. Use the parameter `table`, and not the notebook's `runs`.
#
# </details>
# <details><summary>Hint 2</summary>
#
# The mean of `short_share` is something else. Make a mask that says which runs were won, and take
# the mean of that.
#
# </details>


# %%
def win_rate(table, ratio):
    # BEGIN SOLUTION
    rows = table[table["ratio"] == ratio]
    return (rows["short_share"] > 0.5).mean()
    # END SOLUTION


# %%
print("ratio 1:", win_rate(runs, 1))
print("ratio 2:", win_rate(runs, 2))


# %%
@antsim.check("win_rate", parts={"share of wins": 0.7, "this ratio": 0.7, "ties": 0.6}, trials=1)
def _(win_rate, trial):
    import numbers

    def rate(table, ratio):
        found = win_rate(table.copy(), ratio)
        is_number = isinstance(found, numbers.Real)
        trial.expect(is_number, "A number.", f"It gave {found!r:.200}.", "`return` one number.")
        return found

    ratios = [1, 1.4, 2]
    # BEGIN HIDDEN
    ratios = [3, 1.2, 1.5, 2.5]
    # END HIDDEN
    results = {ratio: (2 * at + 3, trial.choice([13, 17])) for at, ratio in enumerate(ratios)}
    table = _table(trial, results).drop(columns="short_wins")
    for ratio, (wins, runs) in results.items():
        rows = table[table["ratio"] == ratio].reset_index(drop=True)
        expected = f"{wins / runs:.3f}, since ratio {ratio} has {wins} wins in {runs} runs."
        alone = rate(rows, ratio)
        with trial.part("share of wins"):
            hint = "Give a share from 0 to 1, and not a count or a percentage."
            if abs(alone - rows["short_share"].mean()) < 1e-9:
                hint = "That is the mean traffic. A run counts as won if its share is above 0.5."
            elif alone <= 1:
                hint = "Use `table`, and count the runs whose `short_share` is above 0.5."
            trial.expect(abs(alone - wins / runs) < 1e-9, expected, f"It gave {alone:.3f}.", hint)
        with trial.part("this ratio"):
            found = rate(table, ratio)
            hint = "Pick the rows of `table` with this ratio first, and count only among those."
            trial.expect(abs(found - alone) < 1e-9, expected, f"It gave {found:.3f}.", hint)
    with trial.part("ties"):
        lost, tied, won = (rate(rows.assign(short_share=x), ratio) for x in (0.499, 0.5, 0.501))
        expected = "A run with a share of 0.501 is won, and one with 0.5 is not."
        hint = "A run is won only with more than 0.5."
        trial.expect(lost == tied < won, expected, f"It gave {won} and {tied}.", hint)
    trial.require_any("share of wins", "ties")


# %% [markdown]
# ## 3. Could it be luck?
#
# A sceptic says: "Your colony just tosses a coin, and you were lucky." You can simulate the sceptic
# too. `random.random()` gives a number from 0 to 1, so `random.random() < 0.5` is a fair coin. Run
# this several times. How far from 10 does luck get?

# %%
import random

sum([random.random() < 0.5 for _ in range(20)])

# %% [markdown]
# ### Exercise 3: `by_luck` (2 points)
#
# Play the sceptic's experiment 2,000 times: each time, toss `tosses` fair coins and count the
# heads. Return the share of those experiments that had **at least** `wins` heads. The check allows
# for the luck in your own simulation.
#
# <details><summary>Hint 1</summary>
#
# The cell above is one experiment. Put it in a loop, so that the coins are tossed afresh each time.
#
# </details>
# <details><summary>Hint 2</summary>
#
# Count the experiments whose heads are `>= wins`, and divide by 2,000 after the loop.
#
# </details>


# %%
def by_luck(wins, tosses):
    # BEGIN SOLUTION
    lucky = 0
    for _ in range(2000):
        # ALLOW < -> <=, < -> >: The coin is just as fair.
        heads = sum([random.random() < 0.5 for _ in range(tosses)])
        if heads >= wins:
            lucky += 1
    return lucky / 2000
    # END SOLUTION


# %% [markdown]
# Both results below are 80%. Which would convince the sceptic?

# %%
print("4 wins in 5, by luck:", by_luck(4, 5))
print("16 wins in 20, by luck:", by_luck(16, 20))


# %%
@antsim.check("by_luck", parts={"fair coins": 0.7, "at least": 0.7, "a share": 0.6}, trials=1)
def _(by_luck, trial):
    import numbers

    some, many = trial.integer(3, 7), trial.integer(18, 24)
    cases = [(some // 2 + 1, some), (0, 2), (2, 2), (many // 2 + 1, many), (15, 16)]
    # BEGIN HIDDEN
    cases += [(1, 1), (0, 5), (6, 8)]
    # END HIDDEN
    results = []
    for wins, tosses in cases:
        ways = [math.comb(tosses, heads) / 2**tosses for heads in range(tosses + 1)]
        exact, found = sum(ways[wins:]), by_luck(wins, tosses)
        expected, happened = f"About {exact:.2f} for {wins} in {tosses}.", f"It gave {found!r}."
        trial.expect(isinstance(found, numbers.Real), expected, happened, "`return` one number.")
        with trial.part("a share"):
            hint = "Count from 0, and divide by the number of experiments."
            trial.expect(0 <= found <= 1, expected, happened, hint)
        share = found / 2000 if found > 1.5 else found
        with trial.part("fair coins"):
            more = exact - ways[wins]
            with_any_comparison = exact, more, ways[wins], 1 - exact, 1 - more
            is_near = any(abs(share - one) < 0.06 for one in with_any_comparison)
            hint = "Toss `tosses` coins afresh in each experiment, and compare with `wins`."
            trial.expect(is_near, expected, happened, hint)
        results.append((wins, tosses, exact, share))
    with trial.part("at least"):
        for wins, tosses, exact, share in results:
            expected, happened = f"About {exact:.2f} for {wins} in {tosses}.", f"It gave {share}."
            hint = "At least `wins` means that many or more: use `>=`."
            trial.expect(abs(share - exact) < 0.06, expected, happened, hint)
            hint = "Every experiment has at least 0 heads. Do you count all 2,000, and from 0?"
            trial.expect(wins or abs(share - 1) < 1e-9, "Exactly 1 for 0 wins.", happened, hint)
    trial.require_any("fair coins")


# %% [markdown]
# Your number is called a **p-value**. If it is below 0.05, luck is usually thought a poor
# explanation. It is not the chance that the sceptic is right: it says how often a coin would do
# this well.
#
# ## 4. How sure, and how large?
#
# `summarise` gives each setting's mean, and a range from `low` to `high` of true values that fit
# your runs. It is a **95% confidence interval**: ranges that are made in this way hold the true
# value about 19 times in 20.

# %%
runs["short_wins"] = runs["short_share"] > 0.5
summary = antsim.summarise(runs, "short_wins")
summary

# %%
antsim.plot(runs, "short_wins")
plt.axhline(0.5, color="grey", linestyle="--")  # a coin
plt.show()

# %% [markdown]
# Does a bar cross the coin's line? If you have a minute, set `SEEDS = 160` above, and run the
# sweep and these two cells again. Four times the runs make an interval about half as wide.
#
# A summary is a table too. To get single numbers out of a column, make it a list:

# %%
lows = list(summary["low"])
print(lows)
print(lows[0])

# %% [markdown]
# ### Exercise 4: `verdict_on` (2 points)
#
# `table` is like `runs`, with its column `"short_wins"`. Look at the interval that
# `antsim.summarise` gives for this `ratio`, and return
#
# - `"short"` if all of it is above 0.5,
# - `"long"` if all of it is below 0.5,
# - `"cannot tell"` otherwise.
#
# ![Three intervals and a line at 0.5. That of 18 wins in 20 is all above it: short. That of 2 in 20
# is all below: long. That of 4 in 5 crosses it: cannot tell.](figures/experiments/intervals.png)
#
# <details><summary>Hint 1</summary>
#
# Summarise the table, and pick the summary's row for this ratio with a mask.
#
# </details>
# <details><summary>Hint 2</summary>
#
# That leaves a table of one row. Get its `low` and `high` as plain numbers, as in the cell above.
# Which end must be above 0.5, if all of the interval is?
#
# </details>


# %%
def verdict_on(table, ratio):
    # BEGIN SOLUTION
    found = antsim.summarise(table, "short_wins")
    row = found[found["ratio"] == ratio]
    lows, highs = list(row["low"]), list(row["high"])
    # ALLOW > -> >=, 0 -> -1: No interval ends at exactly 0.5, and the list has one item.
    if lows[0] > 0.5:
        return "short"
    # ALLOW < -> <=, 0 -> -1: As for `lows`.
    if highs[0] < 0.5:
        return "long"
    return "cannot tell"
    # END SOLUTION


# %%
print("ratio 1:", verdict_on(runs, 1))
print("ratio 2:", verdict_on(runs, 2))


# %%
@antsim.check("verdict_on", parts={"short": 0.7, "long": 0.7, "cannot tell": 0.6}, trials=1)
def _(verdict_on, trial):
    cases = [
        (trial.integer(17, 20), 20, "short"),
        (trial.integer(0, 3), 20, "long"),
        (4, 5, "cannot tell"),
        (trial.integer(7, 9), 20, "cannot tell"),
        (trial.integer(62, 66), 100, "short"),
    ]
    # BEGIN HIDDEN
    close = {61: "short", 58: "cannot tell", 42: "cannot tell", 39: "long"}
    cases = [(wins, 100, wanted) for wins, wanted in close.items()] + [(1, 5, "cannot tell")]
    # END HIDDEN
    ratios = sorted([1, 1.2, 1.5, 2, 2.5], key=lambda _: trial.random())
    results = dict(zip(ratios, cases, strict=True))
    table = _table(trial, {ratio: results[ratio][:2] for ratio in sorted(ratios)})

    def expect_verdicts(verdict):
        for ratio, (wins, runs, wanted) in results.items():
            if wanted != verdict:
                continue
            expected = f'`"{wanted}"` for ratio {ratio}, which has {wins} wins in {runs} runs.'
            try:
                found = verdict_on(table.copy(), ratio)
            except ValueError as error:
                if "ambiguous" not in str(error):
                    raise
                hint = "`if` needs one number, and not a column. Make it a list, and take item 0."
                trial.expect(False, expected, "An `if` was given a whole column.", hint)
            hint = "Pick the summary's row for this ratio, and return one of the three texts."
            if wanted == "cannot tell" and found in ("short", "long"):
                hint = "The mean is not enough. Test `low` for short, and `high` for long."
            trial.expect(found == wanted, expected, f"It gave {found!r}.", hint)

    with trial.part("short"):
        expect_verdicts("short")
    with trial.part("long"):
        expect_verdicts("long")
    with trial.part("cannot tell"):
        expect_verdicts("cannot tell")
    for others in ("short", "long"), ("long", "cannot tell"), ("short", "cannot tell"):
        trial.require_any(*others)  # always giving the same verdict earns nothing


# %% [markdown]
# "Cannot tell" does not mean "no effect". It means that these runs are too few to show one.
#
# ## 5. Controls
#
# So it is not luck. But is it **scent**? Here is an ant that does even better than the built-in
# `commuter`. `commute` is the built-in way of walking a bridge.

# %%
from antsim.models.ants.commuters import commute, commuter


def impostor(ant):
    commute(ant, ant.world.marking)
    ant.turn(-6 * ant.heading_x)


antsim.scenario("double-bridge", ant=impostor, seed=0).show()

# %% [markdown]
# This is the seed on which the commuters failed. Is the impostor cleverer? A **control** is a run
# in which the supposed cause is taken away, or something that should not matter is changed.
#
# | Control | If scent finds the short branch, then |
# |---|---|
# | `marking=0`: the ants lay no scent. | its share falls to about 0.5. |
# | `mirrored=True`: the short branch lies above. | nothing changes. |
#
# ### Exercise 5: `with_controls` (3 points)
#
# Return the table of **one** sweep of the double bridge. It tries every behaviour in the list
# `behaviours` as the `"ant"`, with `"marking"` 0 and 1, and both mirrored and not, in all
# combinations. Pass `seeds` and `ticks` on to the sweep unchanged.
#
# <details><summary>Hint 1</summary>
#
# `vary` is a dict, and can have several keys. Under each is the list of values to try. The sweep
# makes the combinations for you.
#
# </details>
# <details><summary>Hint 2</summary>
#
# You need three keys. `behaviours` is a list already, so it needs no more brackets.
#
# </details>


# %%
def with_controls(behaviours, seeds, ticks):
    # BEGIN SOLUTION
    plan = {"ant": behaviours, "marking": [0, 1], "mirrored": [False, True]}
    return antsim.sweep("double-bridge", vary=plan, seeds=seeds, ticks=ticks)
    # END SOLUTION


# %%
@antsim.check("with_controls", parts={"ants": 1, "controls": 1, "seeds and ticks": 1}, trials=1)
def _(with_controls, trial):
    import pandas

    def first(ant):
        pass

    def second(ant):
        pass

    behaviours, seed, ticks = [first, second], trial.integer(5, 999), trial.integer(1, 4)
    # BEGIN HIDDEN
    behaviours = behaviours[1:]
    # END HIDDEN
    table = with_controls(behaviours, [seed], ticks)
    is_table = isinstance(table, pandas.DataFrame) and "short_share" in table
    hint = '`return` what `antsim.sweep("double-bridge", ...)` gives.'
    trial.expect(is_table, "The table of a sweep.", f"It gave {table!r:.200}.", hint)

    def expect_varied(key, values):
        found = sorted(set(table[key].tolist())) if key in table else "not varied"
        hint = f'`vary` needs the key `"{key}"`, with the list of its values.'
        trial.expect(
            found == values, f"`{key}` takes the values {values}.", f"It is {found}.", hint
        )

    with trial.part("ants"):
        expect_varied("ant", [behaviour.__name__ for behaviour in behaviours])
    with trial.part("controls"):
        expect_varied("marking", [0, 1])
        expect_varied("mirrored", [False, True])
    with trial.part("seeds and ticks"):
        runs = 4 * len(behaviours) if trial.held("ants") and trial.held("controls") else len(table)
        trial.expect(
            len(table) == runs and set(table["ticks"]) == {ticks} and set(table["seed"]) == {seed},
            f"{runs} runs of {ticks} ticks, for `seeds=[{seed}]`.",
            f"{len(table)} runs of {table['ticks'].max()} ticks, from seed {table['seed'].min()}.",
            "Vary only those three, and pass on `seeds=seeds` and `ticks=ticks`.",
        )
    trial.require_any("ants", "controls")


# %% [markdown]
# **Predict** the mean share in each of the eight settings, then run. One seed only shows that it
# works: **raise it to 10**, which unmasks the impostor. The commuter's smaller effect needs about
# 40. With few seeds, an interval can even reach beyond 0 or 1.

# %%
CONTROL_SEEDS = 1

controls = with_controls([commuter, impostor], CONTROL_SEEDS, 1000)
if controls is not None:
    antsim.plot(controls, "short_share", by=["ant", "marking", "mirrored"])

# %% [markdown]
# <details><summary>What is the impostor's secret?</summary>
#
# It always drifts south, where the short branch happens to lie. It needs no scent, and in the
# mirror it takes the long branch just as firmly. More seeds would never have shown that: they cure
# bad luck, but not a bad experiment.
#
# </details>
#
# ### Your claim
#
# This is not graded. Double-click this text, and fill the gaps with what you measured.
#
# > With one branch ... times as long as the other, the short one won ... of ... runs of ... ticks
# > (95% interval: ... to ...). Without scent, ... In the mirror, ... So I claim that ...
# > This does not show that ...
#
# ## Things to try
#
# - Sweep `ratio` over 1, 1.2, 1.4 and 2. How many seeds do you need for a verdict on 1.2?
# - With `opens_at=1000` and `ticks=2000`, the short branch comes late. Does the colony switch?
# - Sweep ratio 1 on twenty different sets of seeds, such as `seeds=range(100, 120)`. If one
#   verdict is `"short"`, have you discovered something?
# - Last week's question: do more capitalists starve than communists? Sweep `"standard"`.
#
# ## A baseline to beat
#
# At ratio 2, the built-in commuters pick the short branch in **77 of 100** runs, and in 75 of 100
# in the mirror (seeds 0 to 99, 1,000 ticks). Beat that **in both layouts**, by enough to convince
# the sceptic. This one is open: we tried less scent, and marking only after a quick trip, and
# neither did clearly better. Raise `seeds` to at least 20, and confirm your best ant on seeds that
# you have not tuned it on.


# %%
def my_commuter(ant):
    commute(ant, ant.world.marking)  # the second argument is how much scent it lays


mine = antsim.sweep(
    "double-bridge", vary={"mirrored": [False, True]}, seeds=1, ticks=1000, ant=my_commuter
)
mine["short_wins"] = mine["short_share"] > 0.5
antsim.summarise(mine, "short_wins")

# %% [markdown]
# ## Your own ant
#
# `OldAnt` is the class that you saved in lab 06. From now on you can **know** whether a change
# helps. Change `MyAnt`, and compare the two in a new cell:
#
# ```python
# duel = antsim.sweep("street", vary={"ant": [OldAnt, MyAnt]}, seeds=20, ticks=1000)
# antsim.plot(duel, "delivered")
# ```

# %%
from antsim import Beetle, Carcass, Place  # in case your ant needs them
from antsim.mine import ant_from

OldAnt = ant_from("06")


class MyAnt(OldAnt):
    def step(self):
        # What is new goes here.
        super().step()


antsim.scenario("street", ant=MyAnt, seed=1).show()

# %% [markdown]
# ## Handing in
#
# Save the notebook with Ctrl+S, and run the next cell. It shows what the saved file earns. Then
# upload that file.
#
# **Next:** choose two of lab 08 (*Boids*), lab 09 (*The hunt*), lab 10 (*Silverfish*) and lab 11
# (*Sandkings*). After those comes lab 12, the final project.

# %%
import antsim

antsim.hand_in()
