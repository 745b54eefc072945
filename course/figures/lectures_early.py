"""Figures for lectures 00 to 04b."""

import numpy as np
from matplotlib.patches import Circle, Rectangle

from course.figures.style import (
    BLUE,
    FAINT,
    GREEN,
    GREY,
    INK,
    ORANGE,
    PAPER,
    YELLOW,
    ant,
    arrow,
    box,
    chart,
    code,
    diagram,
    disc,
    label,
)


def _sheet():
    return diagram((0, 24), (0, 8), width=720, height=250)


def _cell(axes, place, text, colour=BLUE, width=1.6):
    x, y = place
    axes.add_patch(Rectangle((x - width / 2, y - 0.6), width, 1.2, fc=(colour, 0.15), ec=colour))
    code(axes, place, text, size=12)


def agent():
    figure, axes = _sheet()
    ant(axes, (2, 6.2), size=1.3)
    for x, verb, example in (
        (6, "sense", "Food ahead!"),
        (12, "decide", "Fetch it."),
        (18, "act", "One step."),
    ):
        box(axes, (x, 6), verb, size=14)
        label(axes, (x, 7.5), example, GREY)
    for x in 7.7, 13.8:
        arrow(axes, (x, 6), (x + 2.6, 6))
    box(axes, (12, 1.3), "the world", GREEN, size=14)
    arrow(axes, (18, 5), (14.4, 1.3), bend=-0.3)
    arrow(axes, (9.6, 1.3), (6, 5), bend=-0.3)
    label(axes, (12, 3.6), "once in every tick", GREY)
    return figure


def ring():
    figure, panels = diagram((-1.3, 1.3), (-1.3, 1.3), panels=3, width=720, height=250)
    for axes, steps in zip(panels, (4, 12, 60), strict=True):
        angles = np.linspace(0, 2 * np.pi, steps + 1) + np.pi / steps
        axes.plot(np.cos(angles), np.sin(angles), marker="o", markersize=3)
        ant(axes, (np.cos(np.pi / steps), 0), 90, size=0.22)
        axes.set_title(f"{steps} times turn({360 // steps})")
    return figure


def street():
    figure, panels = diagram((0, 12), (0, 10), panels=3, width=720, height=240)
    titles = "1. A lucky find", "2. Scent on the way home", "3. Others follow, and add to it"
    for axes, title in zip(panels, titles, strict=True):
        axes.set_title(title, size=10)
        for place, name, colour in ((2, 2), "hill", ORANGE), ((10, 8), "food", GREEN):
            disc(axes, place, 1, colour, alpha=0.6)
            label(axes, (place[0], place[1] + (1.6 if name == "food" else -1.6)), name, colour)
    panels[0].plot(
        [2, 1.5, 3, 5, 6.5, 5, 4.5, 6.5, 8], [3, 5, 6.5, 4, 5, 7, 9, 9.3, 8.6], ":", c=GREY
    )
    ant(panels[0], (8, 8.6), -20, size=0.8)
    panels[1].plot([9.2, 4.5], [7.4, 3.9], lw=4, alpha=0.35)
    ant(panels[1], (4.2, 3.65), 217, size=0.8)
    panels[2].plot([9, 3], [7.25, 2.75], lw=14, alpha=0.45)
    for x, heading in (3.8, 37), (6, 217), (8.2, 37):
        ant(panels[2], (x, 0.5 + 0.75 * x), heading, size=0.8)
    ant(panels[2], (3.5, 7), -35, size=0.8)
    return figure


def variable():
    figure, axes = _sheet()
    for x, line, value in (4, "ants = 4", "4"), (20, "ants = ants + 1", "5"):
        code(axes, (x, 7), line, size=14)
        _cell(axes, (x, 3.5), value, width=2.6)
        code(axes, (x, 4.7), "ants", BLUE, size=12)
    box(axes, (12, 3.5), "4 + 1", ORANGE, family="monospace", size=12)
    for x, text in (5.6, "look it up"), (13.8, "store it"):
        arrow(axes, (x, 3.5), (x + 4.6, 3.5))
        label(axes, (x + 2.3, 2.6), text, GREY)
    label(axes, (20, 1.8), "The 4 is gone.", GREY)
    return figure


def call():
    figure, axes = _sheet()
    code(axes, (12, 7.2), "total = legs(2, 1)", size=14)
    recipe = "def legs(ants, spiders):\n    return 6 * ants + 8 * spiders"
    box(axes, (12, 1.8), recipe, family="monospace", size=14, ma="left")
    arrow(axes, (13.8, 6.6), (10, 3.2), BLUE)
    arrow(axes, (15, 6.6), (13.2, 3.2), BLUE)
    label(axes, (17.8, 5), "The arguments go in.", BLUE)
    arrow(axes, (5, 1.5), (8, 7.1), ORANGE, bend=-0.5)
    label(axes, (2.2, 5), "20 comes\nback.", ORANGE)
    return figure


def branches():
    figure, axes = _sheet()
    box(axes, (3, 4), "Blocked?", ORANGE, size=13)
    for y, answer, action in (6.5, "yes", "turn round"), (1.5, "no", "turn a little"):
        box(axes, (12, y), action, size=13)
        arrow(axes, (5.2, 4 + (y - 4) / 5), (9.5, y))
        arrow(axes, (14.5, y), (18.4, 4 + (y - 4) / 5))
        label(axes, (6.8, 4 + (y - 4) * 0.85), answer)
    box(axes, (21, 4), "step forward", size=13)
    return figure


def logic():
    figure, panels = diagram((-2.2, 2.2), (-1.5, 1.5), panels=3, width=720, height=220)
    x, y = np.meshgrid(np.linspace(-2.2, 2.2, 600), np.linspace(-1.5, 1.5, 400))
    left, right = np.hypot(x + 0.75, y) < 1.2, np.hypot(x - 0.75, y) < 1.2
    areas = {"breakfast and bike": left & right, "breakfast or bike": left | right}
    for axes, (title, area) in zip(panels, (areas | {"not breakfast": ~left}).items(), strict=True):
        axes.contourf(x, y, area, [0.5, 1], colors=[YELLOW], alpha=0.55)
        axes.set_title(title, family="monospace")
        for side, name in (-1, "breakfast"), (1, "bike"):
            axes.add_patch(Circle((0.75 * side, 0), 1.2, fill=False, ec=INK))
            label(axes, (1.2 * side, 0), name, size=9)
    return figure


def cases():
    figure, axes = _sheet()
    rows = [("if", "Carrying?", "head home"), ("elif", "Food in sight?", "fetch it")]
    for x, (word, question, action) in zip(
        (2.5, 9, 15.5), [*rows, ("elif", "Blocked?", "turn round")], strict=True
    ):
        code(axes, (x, 7.3), word, size=13)
        box(axes, (x, 5.7), question, ORANGE)
        box(axes, (x, 1.2), action)
        arrow(axes, (x, 4.9), (x, 2))
        arrow(axes, (x + 2.3, 5.7), (x + 4.2, 5.7))
        label(axes, (x + 0.8, 3.5), "yes")
        label(axes, (x + 3.2, 6.4), "no")
    code(axes, (21.5, 7.3), "else", size=13)
    box(axes, (21.5, 5.7), "wander")
    return figure


def beat():
    figure, axes = chart(width=720, height=250)
    ages = np.arange(60)
    axes.bar(ages, ages % 20, color=np.where(ages % 20 < 10, BLUE, FAINT))
    for start in 0, 20, 40:
        label(axes, (start + 4, 12), "below 10", BLUE)
    axes.set(xlabel="ant.age", ylabel="ant.age % 20", yticks=[0, 10, 19])
    return figure


def fading():
    figure, axes = chart(width=720, height=250)
    ticks = np.arange(101)
    for evaporation in 0.01, 0.1:
        axes.plot(ticks, 100 * (1 - evaporation) ** ticks, label=f"evaporation = {evaporation}")
    axes.set(xlabel="ticks", ylabel="scent")
    axes.legend()
    return figure


def feedback():
    figure, panels = diagram((0, 12), (0, 8), panels=2, width=720, height=260)
    loops = [
        ("Positive", "ants on the street", "adds to", BLUE),
        ("Negative", "evaporation", "takes\naway", ORANGE),
    ]
    for axes, (title, effect, back, colour) in zip(panels, loops, strict=True):
        axes.set_title(title, color=colour)
        box(axes, (6, 6.7), "scent", INK)
        box(axes, (6, 1), effect, INK)
        arrow(axes, (7.5, 6.5), (8, 1.9), BLUE, bend=-0.5)
        arrow(axes, (4, 1.9), (4.5, 6.5), colour, bend=-0.5)
        label(axes, (10.5, 4.2), "adds to", BLUE)
        label(axes, (1.5, 4.2), back, colour)
    return figure


def loop():
    figure, axes = _sheet()
    amounts = [12, 3, 40, 7]
    for turn, y in enumerate([6.1, 4.4, 2.7, 1]):
        label(axes, (2, y), f"round {turn + 1}", GREY)
        for index, amount in enumerate(amounts):
            _cell(axes, (6 + 1.6 * index, y), amount, ORANGE if index == turn else FAINT)
        code(axes, (15, y), amounts[turn], ORANGE, size=12)
        total = sum(amounts[:turn])
        code(axes, (20.5, y), f"{total:2} + {amounts[turn]:2} = {total + amounts[turn]}", size=12)
    for x, name in (8.4, "amounts"), (15, "amount"), (20.5, "total"):
        code(axes, (x, 7.5), name, size=12, weight="bold")
    return figure


def lookup():
    figure, axes = _sheet()
    tables = {
        "a list": {0: 12, 1: 3, 2: 40},
        "a dict of words": {'"ants"': 150, '"beetles"': 2, '"delivered"': 87},
        "a dict of cells": {(3, 2): 16, (4, 2): 5, (5, 2): 1},
    }
    for x, (title, table) in zip((2.5, 12, 20.5), tables.items(), strict=True):
        label(axes, (x, 7.2), title, weight="bold")
        for y, (key, value) in zip((5.3, 3.3, 1.3), table.items(), strict=True):
            code(axes, (x - 0.8, y), str(key), ORANGE, ha="right", size=12)
            arrow(axes, (x - 0.5, y), (x + 1, y))
            _cell(axes, (x + 2, y), value)
    return figure


def pairs():
    figure, axes = diagram((0, 33), (-2, 12.2), width=720, height=280)
    for left, count in (1, 3), (9, 6), (20, 12):
        for row, column in np.ndindex(count, count):
            colour = ORANGE if row == count - 1 else BLUE
            axes.add_patch(Rectangle((left + column, row), 1, 1, fc=(colour, 0.5), ec=PAPER))
        label(axes, (left + count / 2, -1.1), f"{count} ants: {count * count}")
    return figure


def growth():
    figure, axes = chart(width=720, height=250)
    ants = np.arange(201)
    axes.plot(ants, ants * ants, color=ORANGE, label="each checks everyone: quadratic")
    axes.plot(ants, ants * 15, label="each checks 15: linear")
    axes.set(xlabel="ants", ylabel="checks in a tick")
    axes.legend()
    return figure


def making():
    figure, axes = _sheet()
    filled = 'plant   "poppy"\nweight  1\ncracked False'
    empty = "\n".join([" " * 15] * 3)
    steps = [
        ("1. An empty object", "", empty),
        ("2. __init__ fills it in", "self", filled),
        ("3. The caller gets it", "small", filled),
    ]
    for x, (title, name, content) in zip((3.5, 12, 20.5), steps, strict=True):
        label(axes, (x, 7.4), title, weight="bold")
        box(axes, (x, 2), content, family="monospace", ma="left")
        if name:
            code(axes, (x, 5.8), name, ORANGE, size=13)
            arrow(axes, (x, 5.2), (x, 3.6), ORANGE)
    return figure


def names():
    figure, axes = _sheet()
    for x, name, target in (4, "tea", 6), (10, "same", 8), (18, "other", 18):
        code(axes, (x, 7), name, ORANGE, size=14)
        arrow(axes, (x, 6.3), (target, 3.5), ORANGE)
    for x, left in (7, 2), (18, 3):
        box(axes, (x, 2), f"a Timer\nleft  {left}", family="monospace", size=14)
    return figure
