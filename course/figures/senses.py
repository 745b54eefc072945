"""How an ant turns, feels, sees and smells."""

import numpy as np
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.patches import Rectangle

from course.figures.style import (
    BLUE,
    GREEN,
    GREY,
    INK,
    ORANGE,
    PAPER,
    ant,
    arrow,
    code,
    diagram,
    disc,
    label,
    towards,
)


def angles():
    figure, panels = diagram((-5.6, 5.6), (-2.6, 5.6), panels=2, height=250)
    for axes, heading in zip(panels, (90, 20), strict=True):
        start = (0, -1) if heading == 90 else (-4, 0.8)
        ant(axes, start, heading, 1.1)
        arrow(axes, towards(heading, 1.4, start), towards(heading, 5.2, start), GREY, ls=":")
        for turn, colour in (45, BLUE), (-45, ORANGE):
            way = heading + turn
            arrow(axes, towards(way, 1.4, start), towards(way, 4.6, start), colour)
            arc = towards(heading, 3, start), towards(way, 3, start)
            arrow(axes, *arc, colour, bend=turn / 220, lw=1, mutation_scale=10)
    left, right = panels
    left.set_title("Positive is left, negative is right")
    label(left, (0, 4.8), "ahead", GREY)
    code(left, (-3.2, 2.9), "ant.turn(45)", BLUE)
    code(left, (3.2, 2.9), "ant.turn(-45)", ORANGE)
    right.set_title("It is the ant's left, not yours")
    label(right, (2.1, 2.9), "ahead", GREY)
    code(right, (0.8, 4.9), "ant.turn(45)", BLUE)
    code(right, (3, -1.3), "ant.turn(-45)", ORANGE)
    return figure


def feelers():
    figure, axes = diagram((-3, 17), (-5.2, 5), width=520, height=270)
    axes.add_patch(Rectangle((-3, 3.2), 20, 1.4, color=GREY))
    label(axes, (-1.5, 3.85), "wall", PAPER)
    ant(axes, (0, 0), 0, 1.1)
    for angle, colour, answer, y in (45, ORANGE, True, 2.3), (-45, BLUE, False, -4.2):
        arrow(axes, towards(angle, 1.2), towards(angle, 6), colour)
        code(axes, (4.8, y), f"ant.blocked({angle}, 6) is {answer}", colour, ha="left")
    arrow(axes, (1.4, 0), (4.3, 0), GREY, ls=":")
    label(axes, (4.8, 0), "ahead", GREY, ha="left")
    return figure


def sight():
    figure, panels = diagram((-10, 13), (-9, 9), panels=2, height=300)
    for axes in panels:
        disc(axes, (0, 0), 8, BLUE, 0.08)
        ant(axes, (0, 0), 0, 1.3)
        arrow(axes, (0, -1.2), (0, -8), BLUE, lw=1)
        label(axes, (0.9, -4.5), "8", BLUE)
        disc(axes, (10.5, 4), 1.2, GREEN, 0.8)
        label(axes, (10.5, 7), "too far", GREY)
    left, right = panels
    for place in (-3.4, 2), (5.6, -3):
        disc(left, place, 1.2, GREEN, 0.8)
    label(left, (-2.6, 4.6), "nearest", weight="bold")
    left.set_title("ant.nearest(Food) is a pile", family="monospace", size=10)
    right.set_title("ant.nearest(Food) is None", family="monospace", size=10)
    return figure


def smelling():
    figure, axes = diagram((-2, 9), (-2.4, 3.4), width=520, height=275)
    x, y = np.meshgrid(np.linspace(-2, 4, 60), np.linspace(-2.5, 3.5, 60))

    def scent(x, y):
        return 5 * np.exp(-((y - 1.2 - 0.2 * x) ** 2) / 3)

    shades = LinearSegmentedColormap.from_list("scent", [PAPER, "#7db9de"], 24)
    axes.imshow(scent(x, y), shades, origin="lower", extent=(-2, 4, -2.5, 3.5))
    label(axes, (-0.7, 2.7), "a street", BLUE)
    ant(axes, (0, 0), 0, 0.7)
    for angle in 30, 0, -30:
        tip = towards(angle, 3)
        axes.plot(*zip(towards(angle, 0.9), tip, strict=True), color=INK, lw=1, ls=":")
        axes.plot(*tip, "o", color=ORANGE, ms=8)
        code(axes, (4.4, tip[1]), f"ant.smell({angle}) is {scent(*tip):.1f}", ha="left")
    label(axes, (0.8, -1.3), "3 steps", GREY)
    return figure
