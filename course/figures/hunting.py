"""Statecharts, the choice of a wolf, and the swings of a population."""

import numpy as np
from matplotlib.patches import FancyBboxPatch

from course.figures.style import (
    BLUE,
    FAINT,
    GREEN,
    GREY,
    INK,
    ORANGE,
    PAPER,
    arrow,
    chart,
    diagram,
    disc,
    label,
)

HALF_WIDTH = 5.5  # of a state's box


def _sheet(width, bottom, top):
    """One unit is ten pixels."""
    return diagram((0, width), (bottom, top), width=10 * width, height=10 * (top - bottom) + 10)


def _frame(axes, left, bottom, width, height, colour):
    shape = {"boxstyle": "round,pad=0,rounding_size=1", "fc": (colour, 0.07), "lw": 1.6}
    axes.add_patch(FancyBboxPatch((left, bottom), width, height, ec=colour, **shape))


def _state(axes, x, y, name, *actions, colour=BLUE, half=HALF_WIDTH):
    height = 4 + 1.7 * len(actions)
    _frame(axes, x - half, y - height / 2, 2 * half, height, colour)
    for row, text in enumerate((name, *actions)):
        style = {"size": 10} if row else {"weight": "bold"}
        label(axes, (x, y + 0.95 * len(actions) - 1.9 * row), text, **style)


def _start(axes, x, y):
    """The dot, and its arrow to the left side of a state."""
    axes.plot(x - 3.5, y, "o", color=INK, ms=9)
    arrow(axes, (x - 3.5, y), (x, y))


def _there_and_back(axes, left, right, y, there, back):
    arrow(axes, (left, y + 0.9), (right, y + 0.9))
    arrow(axes, (right, y - 0.9), (left, y - 0.9))
    label(axes, ((left + right) / 2, y + 1.4), there, size=10, va="bottom")
    label(axes, ((left + right) / 2, y - 1.5), back, size=10, va="top")


def _row(states, guards, gap, half=HALF_WIDTH):
    """States side by side, with a pair of guards between each two."""
    pitch = 2 * half + gap
    figure, axes = _sheet(6 + pitch * len(states) - gap, -5, 5)
    _start(axes, 5, 0)
    for number, lines in enumerate(states):
        _state(axes, 5 + half + pitch * number, 0, *lines, half=half)
    for number, pair in enumerate(guards, 1):
        _there_and_back(axes, 5 + pitch * number - gap, 5 + pitch * number, 0, *pair)
    return figure


def heater():
    return _row([["off"], ["on"]], [("below 18 degrees", "above 22 degrees")], 17)


def nerves():
    guards = [("4 or less", "6 or more"), ("1 or less", "3 or more")]
    return _row([["calm"], ["wary"], ["alarmed"]], guards, 11)


def birdwatcher():
    states = ["look", "entry: timer = 0", "do: turn"], ["stroll", "entry: timer = 0", "do: walk"]
    return _row(states, [("after 6 ticks", "after 2 ticks")], 14, half=8)


def swing_states():
    return _row([["many"], ["few"]], [("count below low", "count above high:\nnote the tick")], 18)


def ranger():
    figure, axes = _sheet(50, -10, 10)
    _start(axes, 5, 6)
    _state(axes, 12, 6, "east", "do: walk east", half=7)
    _state(axes, 38, 6, "east post", "do: rest", half=7)
    _state(axes, 38, -6, "west", "do: walk west", half=7)
    _state(axes, 12, -6, "west post", "do: rest", half=7)
    for start, end, place, guard in (
        ((19, 6), (31, 6), (25, 7.4), "x is 11"),
        ((38, 3.1), (38, -3.1), (43.5, 0), "after 4 ticks"),
        ((31, -6), (19, -6), (25, -4.6), "x is 3"),
        ((12, -3.1), (12, 3.1), (6.5, 0), "after 4 ticks"),
    ):
        arrow(axes, start, end)
        label(axes, place, guard, size=10)
    return figure


def _nested(outer, inner, guards, other, away, back):
    figure, axes = _sheet(70, -7.5, 7.5)
    _frame(axes, 0.5, -7, 40, 14, GREEN)
    label(axes, (2, 5.2), outer, GREEN, ha="left", weight="bold")
    _start(axes, 6, 0)
    _state(axes, 10.5, 0, inner[0], half=4.5)
    _state(axes, 30.5, 0, inner[1], half=4.5)
    _there_and_back(axes, 15, 26, 0, *guards)
    _frame(axes, 57, -6, 12.5, 11, ORANGE)
    label(axes, (63.2, 1.5 if other[1] else -0.5), other[0], weight="bold")
    label(axes, (63.2, -1.7), other[1], size=10)
    arrow(axes, (40.5, 2), (57, 2))
    label(axes, (48.7, 2.5), away, size=10, va="bottom")
    arrow(axes, (57, -4.4), (38.7, -4.4))
    label(axes, (48.7, -3.9), back, size=10, va="bottom")
    disc(axes, (37, -4.4), 1.6, INK, 0)
    label(axes, (37, -4.5), "H", weight="bold")
    return figure


def song():
    inner, guards = ("verse", "chorus"), ("it ends", "it ends")
    return _nested("playing", inner, guards, ("paused", ""), "the phone rings", "it is quiet")


def warden():
    inner, guards, fight = ("east", "west"), ("x is 11", "x is 3"), ("fight", "do: face it,\nshoot")
    return _nested("patrol", inner, guards, fight, "a hungry wolf\nis in range", "none is in range")


def worst_wolf():
    figure, axes = diagram((-5.6, 11.5), (-5.6, 5.6), width=460, height=300)
    edges = np.arange(-5.5, 6)
    axes.vlines(edges, -5.5, 5.5, FAINT, lw=0.8, zorder=0)
    axes.hlines(edges, -5.5, 5.5, FAINT, lw=0.8, zorder=0)
    for name, marker, colour, places in (
        ("the hunter", "*", INK, [(0, 0)]),
        ("a hare", "o", GREEN, [(-4, 3), (5, 4), (-2, -4)]),
        ("a hungry wolf", "^", ORANGE, [(-1, 0), (3, 3)]),
        ("a sated wolf", "v", GREY, [(-3, -4)]),
    ):
        axes.plot(*zip(*places, strict=True), marker, color=colour, ms=11, label=name)
    axes.legend(loc="center right", handletextpad=0.2, borderaxespad=0)
    for wolf, hare, place, cells in ((-1, 0), (-4, 3), (-3, 1), 3), ((3, 3), (5, 4), (3.8, 4.2), 2):
        arrow(axes, wolf, hare, ORANGE, lw=1, shrinkA=8, shrinkB=7)
        label(axes, place, cells, ORANGE)
    label(axes, (3, 1.9), "the worst", ORANGE, weight="bold")
    return figure


def swings():
    figure, axes = chart(width=560, height=230)
    ticks = np.arange(420)
    counts = 5 + 3.6 * np.cos(ticks / 27) + np.random.default_rng(1).normal(0, 0.3, len(ticks))
    axes.plot(ticks, counts, lw=1)
    for level in 3, 7:
        axes.axhline(level, color=GREY, ls="--", lw=1)
    start = 0
    for _ in range(2):
        few = start + np.argmax(counts[start:] < 3)
        start = few + np.argmax(counts[few:] > 7)
        axes.axvspan(few, start, color=ORANGE, alpha=0.12, lw=0)
        axes.plot(start, 7, "o", color=ORANGE, mfc=PAPER, mew=2, ms=8)
        label(axes, ((few + start) / 2, 9.8), "few", ORANGE)
        label(axes, (start + 40, 9.8), "many", BLUE)
    axes.set_yticks([3, 7], ["low", "high"])
    axes.set(xlabel="tick", ylim=(0, 10.6), title="A swing starts at each ring")
    return figure
