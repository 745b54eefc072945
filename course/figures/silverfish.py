"""Mutation at the end of a range, selection, and drift."""

import random

from course.figures.style import (
    BLUE,
    GREEN,
    GREY,
    INK,
    ORANGE,
    PAPER,
    PURPLE,
    YELLOW,
    arrow,
    diagram,
    label,
)


def mirror():
    figure, axes = diagram((15.3, 23.7), (-1, 1.7), width=480, height=170)
    axes.fill_between([15.3, 20.5], -0.6, 0, color=BLUE, alpha=0.12, lw=0)
    for value in range(16, 24):
        label(axes, (value, -0.3), value, INK if value <= 20 else ORANGE)
    axes.plot([20.5, 20.5], [-0.6, 1.6], color=GREY, lw=2, ls="--")
    label(axes, (20.5, -0.9), "the mirror", GREY)
    label(axes, (17.5, -0.9), "in the range", BLUE)
    for past in 1, 2, 3:
        arrow(axes, (20 + past, 0), (21 - past, 0), ORANGE, bend=0.55)
    return figure


def dart():
    figure, axes = diagram((-0.4, 10.4), (-1.1, 1.7), width=540, height=150)
    start = 0
    for name, fitness, colour in ("slow", 1, BLUE), ("middling", 3, GREEN), ("fast", 6, ORANGE):
        axes.fill_between([start, start + fitness], -0.4, 0.4, color=colour, lw=0)
        label(axes, (start + fitness / 2, 0), name, PAPER, weight="bold")
        start += fitness
    for end in 0, 1, 4, 10:
        label(axes, (end, -0.75), end)
    arrow(axes, (5.3, 1.5), (5.3, 0.4), lw=2.2)
    label(axes, (5.6, 1.15), "the dart", ha="left")
    return figure


def drift():
    figure, axes = diagram((-0.6, 11.6), (-1.2, 5.5), width=480, height=270)
    families, rng = [BLUE, ORANGE, GREEN, PURPLE, YELLOW, GREY], random.Random(4)
    for generation in range(8):
        x = 1.55 * generation
        axes.scatter([x] * 6, range(6), s=130, c=families, zorder=3)
        label(axes, (x, -0.9), generation, GREY)
        if len(set(families)) == 1:
            break
        parents = sorted(rng.choices(range(6), k=6))
        for child, parent in enumerate(parents):
            axes.plot([x, x + 1.55], [parent, child], color=families[parent], lw=1.2)
        families = [families[parent] for parent in parents]
    axes.set(xlim=(-0.6, x + 0.6), title="Six families, generation by generation")
    return figure
