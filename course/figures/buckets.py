"""How buckets find neighbours."""

import math
import random

from matplotlib.patches import Rectangle

from course.figures.style import (
    BLUE,
    FAINT,
    GREY,
    INK,
    ORANGE,
    YELLOW,
    ant,
    arrow,
    code,
    diagram,
    disc,
    label,
)


def _squares(axes, columns, rows, size, **options):
    for column in columns:
        for row in rows:
            corner = column * size, row * size
            axes.add_patch(Rectangle(corner, size, size, **{"fc": "none", "ec": FAINT} | options))


def _picked(axes, columns, rows, size):
    _squares(axes, columns, rows, size, fc=(YELLOW, 0.18), ec=YELLOW)


def _rulers(axes, columns, rows, size):
    for column in range(columns + 1):
        label(axes, (column * size, -size / 5), column * size, GREY, size=9)
    for row in range(rows + 1):
        label(axes, (-size / 5, row * size), row * size, GREY, size=9)


def filing():
    figure, axes = diagram((-4, 76), (-4, 31), height=290)
    _squares(axes, range(4), range(3), 10)
    _picked(axes, [3], [0], 10)
    _rulers(axes, 4, 3, 10)
    for column in range(4):
        for row in range(3):
            code(axes, (column * 10 + 5, row * 10 + 1.3), f"({column}, {row})", GREY, size=8)
    places = {"a": (37.5, 6.9), "b": (13, 26), "c": (33, 5), "d": (17, 24.5), "e": (5, 16)}
    buckets = {}
    for number, (name, (x, y)) in enumerate(places.items()):
        ant(axes, (x, y), 70 * number, 1.2)
        label(axes, (x - 1.7, y + 1.9), name, BLUE, weight="bold")
        buckets.setdefault((int(x // 10), int(y // 10)), []).append(name)
    code(axes, (46, 24), "buckets = {", ha="left")
    for number, (key, names) in enumerate(buckets.items()):
        line = f"    {key}: [{', '.join(names)}],"
        code(axes, (46, 20 - 4 * number), line, INK if number else ORANGE, ha="left")
    code(axes, (46, 8), "}", ha="left")
    return figure


def nine():
    figure, panels = diagram((-1, 85), (-1, 73), panels=2, height=300)
    rng, looker = random.Random(3), (45, 39)
    places = [(rng.uniform(1, 83), rng.uniform(1, 71)) for _ in range(60)]
    near = [(x, y) for x, y in places if 24 <= x < 60 and 24 <= y < 60]
    _squares(panels[1], range(7), range(6), 12)
    _picked(panels[1], range(2, 5), range(2, 5), 12)
    for axes, name, checked in zip(panels, ("Naive", "Nine buckets"), (places, near), strict=True):
        axes.set_title(f"{name}: {len(checked)} sight checks")
        disc(axes, looker, 12, BLUE)
        for place in checked:
            axes.plot(*zip(looker, place, strict=True), color=GREY, lw=0.5)
        for place in places:
            axes.plot(*place, "o", ms=4, color=ORANGE if math.dist(place, looker) <= 12 else INK)
        axes.plot(*looker, "o", ms=8, color=BLUE)
    return figure


def reach():
    figure, panels = diagram((-4, 31), (-4, 31), panels=2, height=300)
    for axes, size in zip(panels, (10, 3), strict=True):
        axes.set_title(f"keys_in_reach(15, 12, 4, {size})", family="monospace", size=10)
        _squares(axes, range(30 // size), range(30 // size), size)
        columns, rows = range(11 // size, 19 // size + 1), range(8 // size, 16 // size + 1)
        _picked(axes, columns, rows, size)
        _rulers(axes, 3, 3, 10)
        disc(axes, (15, 12), 4, BLUE)
        axes.add_patch(Rectangle((11, 8), 8, 8, fc="none", ec=INK, ls="--"))
        axes.plot(15, 12, "o", color=BLUE)
        axes.plot([11, 19], [8, 16], "o", color=ORANGE)
        code(axes, (5, 7.5), "(11, 8)", ORANGE)
        code(axes, (25.8, 17), "(19, 16)", ORANGE)
    return figure


def waiting():
    figure, axes = diagram((-2, 78), (-2, 47), width=520, height=320)
    _squares(axes, [3], range(3), 15)
    _picked(axes, range(3), range(3), 15)
    disc(axes, (29.5, 22.5), 8, BLUE)
    ant(axes, (29.5, 22.5), 90, 1.6, BLUE)
    ant(axes, (47, 22.5), 180, 1.6, ORANGE)
    arrow(axes, (44.8, 22.5), (37.7, 22.5), ORANGE)
    label(axes, (41.3, 25), "?", ORANGE, weight="bold")
    label(axes, (50, 22.5), "still listed in\na bucket that\nis not opened", ORANGE, ha="left")
    for right, y, name, colour in (37.5, 12, "sight", BLUE), (45, 35, "size", INK):
        arrow(axes, (30, y), (right, y), colour, arrowstyle="<|-|>", mutation_scale=9, lw=1)
        code(axes, ((30 + right) / 2 + 0.7, y - 2.5), name, colour)
    return figure
