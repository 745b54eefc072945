"""Vectors, steering, and the three rules of a flock."""

import math

from matplotlib.patches import Polygon, Rectangle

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
    code,
    diagram,
    disc,
    label,
    towards,
)


def _bird(axes, place, heading, colour=GREY, size=1.0):
    corners = (0, 1), (140, 0.9), (180, 0.3), (220, 0.9)
    outline = [towards(heading + angle, size * far, place) for angle, far in corners]
    axes.add_patch(Polygon(outline, color=colour, lw=0, zorder=5))


def _vector(axes, start, vector, colour=INK, **options):
    arrow(axes, start, (start[0] + vector[0], start[1] + vector[1]), colour, **options)


def _mean(vectors):
    return [sum(numbers) / len(vectors) for numbers in zip(*vectors, strict=True)]


def vectors():
    figure, panels = diagram((-2.2, 6.2), (-2.8, 5.2), panels=3, width=700, height=250)
    for axes, title in zip(panels, ("Length", "Adding", "Scaling"), strict=True):
        axes.set_title(title)
        axes.vlines(range(-2, 7), -2, 5, FAINT, lw=0.6, zorder=0)
        axes.hlines(range(-2, 6), -2, 6, FAINT, lw=0.6, zorder=0)
        _vector(axes, (0, 0), (3, 4), BLUE)
        code(axes, (0.3, 2.6), "(3, 4)", BLUE)
    length, adding, scaling = panels
    length.plot([0, 3, 3], [0, 0, 4], color=GREY, ls=":")
    label(length, (1.5, -0.5), "3 east", GREY)
    label(length, (4.3, 2), "4 north", GREY)
    label(length, (2, -1.6), "√(3² + 4²) = 5", BLUE)
    _vector(adding, (3, 4), (2, -3), ORANGE)
    code(adding, (5.1, 3.6), "(2, -3)", ORANGE)
    _vector(adding, (0, 0), (5, 1))
    code(adding, (3, -0.3), "(5, 1)")
    _vector(scaling, (0, 0), (-1.5, -2), ORANGE)
    code(scaling, (-0.3, -1.3), "times -0.5 is\n(-1.5, -2)", ORANGE, ha="left")
    return figure


def steering():
    figure, axes = diagram((-1, 11), (-1, 3.4), width=480, height=190)
    _bird(axes, (0, 0), 0, INK, 0.5)
    _vector(axes, (0.5, 0), (6.5, 0), BLUE)
    label(axes, (3.5, -0.5), "old velocity", BLUE)
    _vector(axes, (7, 0), (0.6, 2.8), ORANGE)
    code(axes, (7.6, 1.3), "steer(dx, dy)", ORANGE, ha="left")
    arrow(axes, (0.5, 0.2), (7.6, 2.8))
    label(axes, (3.4, 1.9), "new velocity", rotation=20)
    return figure


def wrapping():
    figure, axes = diagram((-3, 27), (-1, 8), width=520, height=170)
    axes.add_patch(Rectangle((0, 0), 24, 7, fc=(BLUE, 0.08), ec=GREY, ls="--"))
    _bird(axes, (22, 4), 90, INK, 0.8)
    _bird(axes, (2, 4), 90, GREY, 0.8)
    arrow(axes, (21, 2.4), (2.6, 2.4), ORANGE, ls=":")
    label(axes, (12, 1.3), "subtracting positions: the long way", ORANGE)
    arrow(axes, (22.7, 4), (25.5, 4), BLUE)
    arrow(axes, (-1.5, 4), (1.3, 4), BLUE)
    code(axes, (12, 5.6), "boid.offset(other): the short way", BLUE)
    return figure


def _together(axes):
    others = (1, 6), (6.5, 4), (7, -1.5), (3.5, 1.5), (4.5, 6)
    for place, heading in zip(others, (100, 60, 120, 80, 30), strict=True):
        axes.plot(*zip((0, 0), place, strict=True), color=GREY, lw=0.7, ls=":")
        _bird(axes, place, heading)
    axes.plot(*_mean(others), "x", color=ORANGE, ms=9, mew=2)
    _vector(axes, (0, 0), _mean(others), ORANGE, lw=2.2)
    return "Keep together", "towards their centre"


def _pace(axes):
    others = (-6.5, 2), (-5.5, -4), (1, -6), (4, -2.5)
    velocities = [towards(heading, 3.8) for heading in (30, 5, 20, 10)]
    for place, (vx, vy) in zip(others, velocities, strict=True):
        _bird(axes, place, math.degrees(math.atan2(vy, vx)))
        _vector(axes, place, (vx, vy), GREY, lw=1)
    _vector(axes, (0, 0), (0, 5), BLUE)
    _vector(axes, (0, 0), _mean(velocities), GREY, ls=":")
    arrow(axes, (0, 5), _mean(velocities), ORANGE, lw=2.2)
    label(axes, (0, 6.1), "own", BLUE, size=10)
    label(axes, (6.3, 1.1), "mean", GREY, size=10)
    return "Keep pace", "towards their mean velocity"


def _apart(axes):
    disc(axes, (0, 0), 4, ORANGE, 0.08)
    label(axes, (-3.8, -3.8), "4", ORANGE)
    for place, heading in ((-5, 5), 70), ((6.5, -2), 110):
        _bird(axes, place, heading)
    pushes = []
    for angle, distance in (200, 1.7), (285, 2.2):
        _bird(axes, towards(angle, distance), 80)
        pushes.append(towards(angle + 180, 2 * (4 - distance)))  # twice as long, to be legible
        _vector(axes, (0, 0), pushes[-1], GREY, lw=1)
    _vector(axes, (0, 0), [2 * number for number in _mean(pushes)], ORANGE, lw=2.2)
    return "Keep apart", "away from the nearest"


def _rules(*drawings, height=290):
    count = len(drawings)
    figure, _ = diagram((-9.5, 9.5), (-12, 9.5), count, 0.82 * height * count, height)
    for axes, draw in zip(figure.axes, drawings, strict=True):
        disc(axes, (0, 0), 9, BLUE, 0.06)
        _bird(axes, (0, 0), 90, INK, 1.1)
        title, way = draw(axes)
        axes.set_title(title)
        label(axes, (0, -10.8), way, ORANGE)
    return figure


def three_rules():
    return _rules(_together, _pace, _apart)


def keep_together():
    return _rules(_together)


def keep_pace():
    return _rules(_pace)


def keep_apart():
    return _rules(_apart)


def dot_product():
    figure, panels = diagram((-3.5, 3.5), (-0.8, 3.2), panels=3, width=600, height=150)
    cases = (40, "above 0"), (90, "0: a quarter turn"), (145, "below 0")
    for axes, (angle, title) in zip(panels, cases, strict=True):
        _vector(axes, (0, 0), (3, 0), BLUE)
        _vector(axes, (0, 0), towards(angle, 3), ORANGE)
        axes.set_title(title)
    code(panels[1], (1.7, -0.6), "(dx, dy)", BLUE)
    code(panels[1], (-1.8, 2), "(-dy, dx)", ORANGE)
    return figure


def sidestep():
    figure, axes = diagram((-2, 20), (-4.2, 4.6), width=520, height=220)
    _bird(axes, (0, 0), 0, ORANGE, 1.4)
    label(axes, (0, -1.9), "hawk", ORANGE)
    arrow(axes, (1.6, 0), (19.5, 0), ORANGE, ls=":")
    for place, side, way in ((6, 1.3), 1, "left"), ((8.5, -1), -1, "right"):
        _bird(axes, place, 15, INK, 0.7)
        _vector(axes, place, (0, 3 * side), BLUE, lw=2.2)
        text = f"A boid on its {way}\ngoes further {way}."
        label(axes, (place[0] + 1, place[1] + 1.8 * side), text, BLUE, ha="left")
    return figure


def threshold():
    figure, axes = chart(width=420, height=230)
    axes.axhline(0.5, color=GREEN, ls="--", lw=1.2)
    label(axes, (1.2, 0.56), "level", GREEN)
    axes.plot([1, 2, 4], [0.1, 0.4, 0.8], "o-", color=BLUE)
    axes.plot(2.5, 0.5, "o", color=ORANGE, mfc=PAPER, mew=2, ms=8)
    arrow(axes, (2.5, 0.47), (2.5, 0), ORANGE)
    label(axes, (3, 0.2), "threshold", ORANGE)
    axes.set(xticks=[1, 2, 2.5, 4], yticks=[0.1, 0.4, 0.5, 0.8], ylim=(0, 0.9))
    axes.set(xlabel="xs", ylabel="ys")
    return figure
