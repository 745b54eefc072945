"""State machines, and picking among those in sight."""

from course.figures.style import (
    BLUE,
    GREEN,
    GREY,
    INK,
    ORANGE,
    ant,
    arrow,
    box,
    code,
    diagram,
    disc,
    label,
)


def _start(axes, x, y):
    axes.plot(x - 3.4, y, "o", color=INK)
    label(axes, (x - 3.4, y + 0.6), "start", GREY)
    arrow(axes, (x - 3.4, y), (x - 1.9, y))


def _state(axes, place, name, doing):
    box(axes, place, f'"{name}"\n{doing}')


def stroller():
    figure, axes = diagram((-4.2, 11.2), (-2.4, 2.4), width=520, height=180)
    _start(axes, 0, 0)
    _state(axes, (0, 0), "out", "   wander   ")
    _state(axes, (9, 0), "back", "walk home")
    arrow(axes, (1.9, 0.5), (7.2, 0.5), ORANGE, bend=-0.3)
    arrow(axes, (7.2, -0.5), (1.9, -0.5), ORANGE, bend=-0.3)
    label(axes, (4.5, 1.9), "it is 18 from home", ORANGE)
    label(axes, (4.5, -1.9), "it touches the hill", ORANGE)
    return figure


def highwayman():
    figure, axes = diagram((-4.2, 13.6), (-5.8, 1.4), width=580, height=250)
    _start(axes, 0, 0)
    _state(axes, (0, 0), "lurk", " stand still ")
    _state(axes, (10, 0), "chase", "run and attack")
    _state(axes, (5, -4.5), "hide", "walk to the lair")
    arrow(axes, (1.9, 0), (7.7, 0), ORANGE)
    arrow(axes, (10, -1.1), (7.4, -4.3), ORANGE, bend=-0.25)
    arrow(axes, (2.6, -4.3), (0, -1.1), ORANGE, bend=-0.25)
    label(axes, (4.8, 0.5), "it sees a carrier", ORANGE)
    label(axes, (9.8, -3.3), "it is chewing,\nor sees none", ORANGE, ha="left")
    label(axes, (0.2, -3.3), "it touches\nthe lair", ORANGE, ha="right")
    return figure


def picking():
    figure, panels = diagram((-10, 10), (-8.5, 8.5), panels=2, height=290)
    calls = "ant.nearest(Ant)", "ant.nearest(Ant, where=has_crumb)"
    for axes, call, found in zip(panels, calls, ((-3, 2.4), (5, -3)), strict=True):
        code(axes, (0, 9.3), call, weight="bold")
        disc(axes, (0, 0), 8, BLUE, 0.08)
        ant(axes, (0, 0), 0, 1.1, BLUE)
        ant(axes, (-3, 2.4), 90, 1.1)
        for x, y in (5, -3), (1, 6.3):
            ant(axes, (x, y), 0, 1.1)
            disc(axes, (x + 1.2, y), 0.45, GREEN, 1)
        disc(axes, found, 1.9, ORANGE)
    return figure
