"""How a Maw hears of food, how a task goes through its stages, and where a spy stops."""

from matplotlib.patches import Rectangle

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
    label,
)


def messages():
    figure, axes = diagram((0, 64), (-7, 6), height=140)
    ant(axes, (4, 0), 0, 2.2, BLUE)
    label(axes, (4, -4), "a mobile")
    arrow(axes, (8, 0), (20, 0))
    code(axes, (14, 1.6), "send(...)")
    box(axes, (28, 0), "ask for food\ninform\nask for food", GREY, size=10)
    label(axes, (28, -5.4), "her queue")
    arrow(axes, (36, 0), (53, 0))
    code(axes, (44.5, 1.6), "maw.receive()")
    label(axes, (44.5, -1.8), "takes them all", GREY, size=10)
    axes.plot(58, 0, "o", color=BLUE, ms=32)
    label(axes, (58, -4), "the Maw")
    return figure


def stages():
    figure, axes = diagram((0, 60), (-10, 9), width=600, height=200)
    for x, name in (8, "walk_there"), (30, "  cheer   "):
        box(axes, (x, 0), name, family="monospace")
        arrow(axes, (x + 2.5, 1.8), (x - 2.5, 1.8), GREY, bend=1.3)
        code(axes, (x, 6.6), "False", GREY)
        arrow(axes, (x + 5.6, 0), (x + 16.2, 0), GREEN)
        code(axes, (x + 11, 1.4), "True", GREEN)
        arrow(axes, (x, -1.8), (x, -6.5), ORANGE)
        code(axes, (x + 0.8, -4), "GIVE_UP", ORANGE, ha="left")
        label(axes, (x, -8), "dropped", ORANGE)
    label(axes, (47, 0), "finished", GREEN, ha="left")
    return figure


def creeping():
    figure, axes = diagram((-5, 22), (-7, 5), width=540, height=250)
    for (x, y), reach, colour in ((0, 0), 3.5, ORANGE), ((16, 0), 4.5, GREEN):
        area = Rectangle((x - reach, y - reach), 2 * reach, 2 * reach)
        area.set(fc=(colour, 0.1), ec=colour)
        axes.add_patch(area)
    ant(axes, (0, 0), 0, 0.9, BLUE)
    label(axes, (0, -5.8), "An enemy within 3 cells:\ngive up", ORANGE)
    arrow(axes, (1.3, 0), (11.5, 0), BLUE, ls=":")
    label(axes, (7.5, 0.9), "one step a tick", BLUE)
    axes.plot(16, 0, "x", color=INK, ms=10, mew=2)
    code(axes, (16, 1.4), "task.about")
    label(axes, (16, -5.8), "Within 4 cells: done", GREEN)
    return figure
