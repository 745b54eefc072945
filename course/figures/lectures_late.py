"""Figures that only lectures 05 to 12 use."""

import math

import numpy as np
from matplotlib.patches import Ellipse, FancyBboxPatch

import antsim
from course.figures.style import (
    BLUE,
    GREEN,
    GREY,
    INK,
    ORANGE,
    YELLOW,
    ant,
    arrow,
    box,
    chart,
    code,
    diagram,
    disc,
    label,
    towards,
)


def _two_states(first, second, there, back):
    figure, axes = diagram((-4.5, 16), (-2.6, 2.6), width=640, height=180)
    axes.plot(-4, 0, "o", color=INK, ms=9)
    arrow(axes, (-4, 0), (-2.4, 0))
    box(axes, (0, 0), first)
    box(axes, (13, 0), second)
    arrow(axes, (2.6, 0.6), (10.2, 0.6), ORANGE, bend=-0.2)
    arrow(axes, (10.2, -0.6), (2.6, -0.6), ORANGE, bend=-0.2)
    label(axes, (6.4, 2.1), there, ORANGE)
    label(axes, (6.4, -2.1), back, ORANGE)
    return figure


def _round_trip(*stages):
    """Four boxes in a ring, clockwise from the top left."""
    figure, axes = diagram((-4, 16), (-1.3, 6.3), width=560, height=220)
    for place, stage in zip([(0, 5), (12, 5), (12, 0), (0, 0)], stages, strict=True):
        box(axes, place, stage)
    ways = [(4, 5), (8, 5)], [(12, 3.6), (12, 1.4)], [(8, 0), (4, 0)], [(0, 1.4), (0, 3.6)]
    for start, end in ways:
        arrow(axes, start, end, ORANGE)
    return figure


def same_spot():
    figure, panels = diagram((-17, 17), (-16, 16), panels=2, width=540, height=250)
    for axes, title, way in zip(panels, ("On its way out", "On its way in"), (1, -1), strict=True):
        axes.set_title(title)
        disc(axes, (0, 0), 15, alpha=0.06)
        disc(axes, (0, 0), 2.5, YELLOW, 0.7)
        label(axes, (0, -5), "hill")
        label(axes, towards(135, 12), "15", BLUE)
        ant(axes, (10, 0), 90 - 90 * way, 2.2)
        arrow(axes, (10 - 3 * way, 4), (10 + 3 * way, 4), ORANGE)
    return figure


def patrol():
    out, back = '"out"\nface away\nfrom home', '"in"\nface home'
    return _two_states(out, back, "further than 15", "touches the hill")


def tip():
    figure, panels = diagram((-1, 15), (-3.2, 3.6), panels=2, width=640, height=170)
    for axes, title, x in zip(panels, ("Now", "Eight ticks later"), (4, 12), strict=True):
        axes.set_title(title)
        axes.plot(4, -1.4, "x", color=ORANGE, ms=10, mew=2.5)
        code(axes, (4, -2.7), "self.tip", ORANGE)
        ant(axes, (x, 0), size=1.3)
        disc(axes, (x + 1.5, 0), 0.35, GREEN, 1)
        code(axes, (x, 2), "friend.place", BLUE)
    return figure


def flows():
    figure, axes = diagram((-11, 11), (-3.4, 3.4), width=560, height=180)
    box(axes, (0, 0), "number\nof ants", size=14)
    for y, cause in (1.2, "births"), (-1.2, "immigration"):
        label(axes, (-6.3, y), cause, GREEN, ha="right")
        arrow(axes, (-6, y), (-2.5, y / 2), GREEN)
    for y, cause in zip(
        (2.7, 0.9, -0.9, -2.7), ("hunger", "old age", "beetles", "foes"), strict=True
    ):
        label(axes, (6.3, y), cause, ORANGE, ha="left")
        arrow(axes, (2.5, y / 3), (6, y), ORANGE)
    return figure


def building_on():
    figure, axes = diagram((-9, 19), (-1.4, 8.6), width=600, height=220)
    rows = [(7, "Agent", "Ant", "Patrol"), (0, "World", "Street", "Rainy")]
    for y, *names in rows:
        for x, name, colour in zip((-6, 4, 14), names, (BLUE, BLUE, ORANGE), strict=True):
            box(axes, (x, y), name, colour, family="monospace")
        for x in -1, 9:
            arrow(axes, (x + 2.3, y), (x - 2.3, y), GREY)
            label(axes, (x, y + 0.9), "builds on", GREY, size=9)
    box(axes, (4, 3.5), "Player", ORANGE, family="monospace")
    arrow(axes, (1.3, 3.5), (-4.5, 5.7), GREY)
    label(axes, (14, 3.5), "orange: ours", ORANGE)
    return figure


def head_start():
    figure, panels = diagram((-8.5, 8.5), (-3.6, 7), panels=3, width=720, height=180)
    titles = "Both set out", "One is there first", "It smells its own way"
    half = np.linspace(0, math.pi, 60)
    for number, (axes, title) in enumerate(zip(panels, titles, strict=True)):
        axes.set_title(title)
        # Each branch has its height, and the share of it that its ant has walked.
        for height, share in (6, (0.2, 0.5, 0.7)[number]), (-2, (0.35, 1, 1)[number]):
            xs, ys = -6 * np.cos(half), height * np.sin(half)
            walked = int(share * len(half))
            axes.plot(xs, ys, color=GREY, lw=9, alpha=0.25)
            axes.plot(xs[:walked], ys[:walked], color=ORANGE, lw=2)
            at = walked - 4
            if number == 2 and height < 0:
                at = 35
                axes.plot(xs[at:], ys[at:], color=ORANGE, lw=5)
            heading = math.degrees(math.atan2(ys[at + 1] - ys[at], xs[at + 1] - xs[at]))
            ant(axes, (xs[at], ys[at]), heading + 180 * (at == 35), 1.1)
        disc(axes, (-7, 0), 1.2, YELLOW, 0.8)
        disc(axes, (7, 0), 1.2, GREEN, 0.8)
    return figure


def sweep():
    figure, axes = diagram((-5, 24), (-1.4, 6), width=620, height=170)
    for seed in range(3):
        code(axes, (3 + 4.5 * seed, 5.2), f"seed {seed}", BLUE)
        for row, ratio in enumerate((1, 3)):
            box(axes, (3 + 4.5 * seed, 3 - 3 * row), "a run", GREY)
            if seed == 0:
                code(axes, (-2.5, 3 - 3 * row), f"ratio {ratio}", ORANGE)
    arrow(axes, (14.5, 1.5), (17.5, 1.5))
    box(axes, (21, 1.5), "a table\nwith 6 rows")
    return figure


def rich_shares():
    runs = antsim.sweep("two-sources", vary={"ratio": [1, 3]}, seeds=30, ticks=1000, workers=1)
    figure, panels = chart(2, 680, 220)
    for axes, (ratio, rows) in zip(panels, runs.groupby("ratio"), strict=True):
        axes.hist(rows["rich_share"], bins=10, range=(0, 1), rwidth=0.9)
        axes.axvline(rows["rich_share"].mean(), color=ORANGE, ls="--", label="mean")
        axes.set(title=f"ratio = {ratio}", xlabel="rich_share", ylabel="runs", ylim=(0, 30))
    panels[1].legend(loc="upper left")
    return figure


def coins():
    figure, axes = chart(1, 560, 220)
    percents = [100 * math.comb(10, heads) / 2**10 for heads in range(11)]
    bars = axes.bar(range(11), percents, color=[BLUE] * 8 + [ORANGE] * 3)
    axes.bar_label(bars, fmt="%.1f", size=9)
    axes.set(xlabel="heads in ten tosses", ylabel="% of people", xticks=range(11), ylim=(0, 28))
    return figure


def studies():
    """Normal intervals, with the known spread of a die."""
    dice = np.random.default_rng(1)
    figure, panels = chart(2, 700, 230)
    for axes, rolls in zip(panels, (10, 40), strict=True):
        reach = 1.96 * np.std(range(1, 7)) / math.sqrt(rolls)
        for study, mean in enumerate(dice.integers(1, 7, (20, rolls)).mean(axis=1)):
            colour = ORANGE if abs(mean - 3.5) > reach else BLUE
            axes.errorbar(study, mean, reach, fmt="o", ms=4, color=colour)
        axes.axhline(3.5, color=GREY, ls="--")
        axes.set(title=f"{rolls} rolls each", xlabel="twenty studies", xticks=[], ylim=(1, 6))
    panels[0].set_ylabel("mean of the rolls")
    return figure


def mean_heading():
    figure, panels = diagram((-1.3, 1.5), (-0.5, 0.5), panels=2, width=640, height=160)
    titles = "The mean of the numbers", "The mean of the arrows"
    for axes, title, mean, colour in zip(panels, titles, (180, 0), (ORANGE, GREEN), strict=True):
        axes.set_title(title)
        for heading in 10, 350:
            arrow(axes, (0, 0), towards(heading, 1), BLUE)
            label(axes, towards(heading, 1.22), heading, BLUE)
        arrow(axes, (0, 0), towards(mean, 0.98), colour, lw=2.4)
    label(panels[0], (-0.8, 0.18), "180", ORANGE)
    return figure


def two_photographs():
    luck = np.random.default_rng(3)
    rows = np.array([(x + y % 2 / 2, 0.87 * y) for x in range(6) for y in range(5)])
    dyed = np.array([ORANGE] * 10 + [GREY] * 20)
    figure, panels = diagram((-1.4, 6.9), (-0.6, 4.1), panels=3, width=660, height=170)
    titles = "Now", "Later, in a liquid", "Later, in a solid"
    for axes, title, colours in zip(
        panels, titles, (dyed, luck.permutation(dyed), dyed), strict=True
    ):
        axes.set_title(title)
        axes.scatter(*(rows + luck.normal(0, 0.1, rows.shape)).T, c=colours, marker=">", s=70)
    return figure


def nervous_hare():
    feed, bolt = "feed\ndo: graze", "bolt\nentry: face away,\ntimer = 0\ndo: run"
    return _two_states(feed, bolt, "a wolf within 2 cells", "after 3 ticks")


def peaceful_hare():
    figure, axes = diagram((-0.5, 24), (-0.5, 8), width=640, height=230)
    frame = {"boxstyle": "round,pad=0,rounding_size=0.5", "fc": (GREEN, 0.07), "ec": GREEN}
    axes.add_patch(FancyBboxPatch((0, 0), 13, 7.5, lw=1.6, **frame))
    label(axes, (0.5, 6.8), "at peace", GREEN, ha="left", weight="bold")
    places = (2.5, 5), (8.5, 5), (8.5, 1.5), (2.5, 1.5)
    for place, state in zip(places, ("feed", "drink", "court", "sleep"), strict=True):
        box(axes, place, state)
    ways = (
        [(4, 5), (7, 5)],
        [(8.5, 4.1), (8.5, 2.4)],
        [(7, 1.5), (4, 1.5)],
        [(2.5, 2.4), (2.5, 4.1)],
    )
    for start, end in ways:
        arrow(axes, start, end)
    disc(axes, (11.8, 3), 0.6, INK, 0)
    label(axes, (11.8, 3), "H", weight="bold")
    box(axes, (21.5, 3.7), "\n  bolt  \n", ORANGE)
    arrow(axes, (13, 4.4), (19.6, 4.4))
    arrow(axes, (19.6, 3), (12.4, 3))
    label(axes, (16.3, 5), "a wolf is near")
    label(axes, (16.3, 2.3), "after 3 ticks")
    return figure


def cycle():
    return _round_trip(
        "Many hares:\nwolves multiply",
        "Many wolves:\nhares are eaten",
        "Few hares:\nwolves starve",
        "Few wolves:\nhares multiply",
    )


def small_steps():
    figure, axes = chart(1, 560, 230)
    for steps, style in (1, "o-"), (4, "o-"), (40, "-"):
        hares = 100 * (1 + 40 / steps * 0.05) ** np.arange(steps + 1)
        name = "1 step" if steps == 1 else f"{steps} steps"
        axes.plot(np.linspace(0, 40, steps + 1), hares, style, label=name)
    axes.set(xlabel="tick", ylabel="hares")
    axes.legend(reverse=True)
    return figure


def generations():
    figure, panels = diagram((-1.8, 6.8), (-1, 3), panels=3, width=720, height=160)
    parents, survivors = [2, 8, 5, 3, 9, 6], [1, 2, 4]
    children = [8, 5, 9, 8, 6, 9]
    titles = "They vary", "Some survive", "Their children inherit"
    for number, (axes, title) in enumerate(zip(panels, titles, strict=True)):
        axes.set_title(title)
        for index, fear in enumerate(children if number == 2 else parents):
            place = 2.3 * (index % 3) + 0.2, 2 - 1.8 * (index // 3)
            axes.add_patch(Ellipse(place, 1.9, 1, fc=(BLUE, fear / 16), ec=BLUE))
            label(axes, place, fear)
            if number == 1 and index not in survivors:
                axes.plot(*place, "x", color=ORANGE, ms=24, mew=2)
    label(panels[2], (2.5, -0.75), "a mutation", ORANGE)
    return figure


def news():
    return _round_trip(
        "A scout sees it:\nknowledge",
        "It tells the Maw:\na message",
        "She ranks her plans:\nutility",
        "A party fetches it:\na task",
    )


def design_loop():
    return _round_trip(
        "Watch it, and find\nthe largest waste",
        "Change\none thing",
        "Measure new\nagainst old",
        "Keep the change\nonly if it wins",
    )
