"""Slices, and the order of things in a tick."""

from matplotlib.patches import Rectangle

from course.figures.style import BLUE, GREY, INK, ORANGE, arrow, box, code, diagram, label


def slices():
    figure, axes = diagram((-0.4, 10), (-0.9, 1.7), width=500, height=150)
    for index, letter in enumerate("beetle"):
        tint = (ORANGE, 0.2 if 1 <= index < 4 else 0)
        axes.add_patch(Rectangle((index, 0), 1, 1, fc=tint, ec=INK))
        code(axes, (index + 0.5, 0.5), letter, size=16)
        code(axes, (index + 0.5, 1.3), index, BLUE)
        code(axes, (index + 0.5, -0.35), index - 6, GREY)
    label(axes, (6.3, 1.3), "index", BLUE, ha="left")
    label(axes, (6.3, -0.35), "counted from the end", GREY, ha="left")
    code(axes, (6.3, 0.5), 'word[1:4] is "eet"', ORANGE, ha="left")
    return figure


def one_tick():
    figure, axes = diagram((-2.4, 19), (-2.6, 2.2), width=680, height=170)
    stages = [
        "Every agent's\nstep",
        "Requests,\none at a time",
        "Every agent's\nupdate",
        "The world's\nupdate",
    ]
    for number, stage in enumerate(stages):
        box(axes, (5.6 * number, 0), stage, ORANGE if number else BLUE)
        if number:
            arrow(axes, (5.6 * number - 3.4, 0), (5.6 * number - 2.2, 0))
    label(axes, (0, 1.6), "behaviour", BLUE, weight="bold")
    label(axes, (11.2, 1.6), "rules", ORANGE, weight="bold")
    arrow(axes, (16.8, -1.1), (0, -1.1), GREY, bend=-0.14)
    label(axes, (8.4, -1.8), "next tick", GREY)
    return figure
