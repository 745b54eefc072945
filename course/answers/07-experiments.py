# %%
# RIGHT lopsided
def lopsided(shares):
    found = []
    for share in shares:
        if abs(share - 0.5) > 0.3:
            found.append(share)
    return found


# %%
# WRONG lopsided: can win too
def lopsided(shares):
    return [share for share in shares if share > 0.8]


# %%
# WRONG lopsided: Keep the share itself
def lopsided(shares):
    return [share > 0.8 or share < 0.2 for share in shares]


# %%
# RIGHT win_rate
def win_rate(table, ratio):
    shares = list(table[table["ratio"] == ratio]["short_share"])
    return len([share for share in shares if share > 0.5]) / len(shares)


# %%
# WRONG win_rate, earns 0: mean traffic
def win_rate(table, ratio):
    return table[table["ratio"] == ratio]["short_share"].mean()


# %%
# WRONG win_rate, earns 1.3: Pick the rows
def win_rate(table, ratio):
    return (table["short_share"] > 0.5).mean()


# %%
# RIGHT by_luck
import random


def by_luck(wins, tosses):
    results = []
    for _ in range(2000):
        heads = 0
        for _ in range(tosses):
            heads += random.randint(0, 1)
        results.append(heads >= wins)
    return sum(results) / len(results)


# %%
# WRONG by_luck, earns 1.3: that many or more
import random


def by_luck(wins, tosses):
    heads = [sum(random.random() < 0.5 for _ in range(tosses)) for _ in range(2000)]
    return sum(count > wins for count in heads) / 2000


# %%
# WRONG by_luck, earns 0: afresh
import random


def by_luck(wins, tosses):
    heads = sum(random.random() < 0.5 for _ in range(tosses))
    return sum(heads >= wins for _ in range(2000)) / 2000


# %%
# RIGHT verdict_on
import antsim


def verdict_on(table, ratio):
    row = antsim.summarise(table[table["ratio"] == ratio], "short_wins")
    if row["low"].mean() <= 0.5 <= row["high"].mean():
        return "cannot tell"
    return "short" if row["mean"].mean() > 0.5 else "long"


# %%
# WRONG verdict_on, earns 1.4: The mean is not enough
def verdict_on(table, ratio):
    rate = table[table["ratio"] == ratio]["short_wins"].mean()
    if rate == 0.5:
        return "cannot tell"
    return "short" if rate > 0.5 else "long"


# %%
# WRONG verdict_on, earns 0: not a column
import antsim


def verdict_on(table, ratio):
    found = antsim.summarise(table, "short_wins")
    row = found[found["ratio"] == ratio]
    if row["low"] > 0.5:
        return "short"
    return "long" if row["high"] < 0.5 else "cannot tell"


# %%
# RIGHT with_controls
from antsim import sweep


def with_controls(behaviours, seeds, ticks):
    vary = {}
    vary["mirrored"] = [True, False]
    vary["marking"] = [1, 0]
    vary["ant"] = behaviours
    return sweep("double-bridge", vary, seeds, ticks, ratio=2)


# %%
# WRONG with_controls, earns 2: "mirrored"
import antsim


def with_controls(behaviours, seeds, ticks):
    plan = {"ant": behaviours, "marking": [0, 1]}
    return antsim.sweep("double-bridge", vary=plan, seeds=seeds, ticks=ticks, mirrored=True)


# %%
# WRONG with_controls, earns 2: pass on
import antsim


def with_controls(behaviours, seeds, ticks):
    plan = {"ant": behaviours, "marking": [0, 1], "mirrored": [False, True]}
    return antsim.sweep("double-bridge", vary=plan, seeds=1, ticks=ticks)


# %%
# WRONG win_rate, earns 1.4: more than 0.5
def win_rate(table, ratio):
    return (table[table["ratio"] == ratio]["short_share"] >= 0.5).mean()


# %%
# WRONG by_luck, earns 0: afresh
def by_luck(wins, tosses):
    return 0.05


# %%
# WRONG verdict_on, earns 0: three texts
def verdict_on(table, ratio):
    return "cannot tell"
