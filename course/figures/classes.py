"""Classes, their objects, and how one class builds on another."""

from matplotlib.patches import Rectangle

from course.figures.style import BLUE, GREEN, GREY, ORANGE, PAPER, arrow, code, diagram, label


def _card(axes, left, top, width, title, lines, colour):
    """A title bar with lines of code below it, each 1 high."""
    axes.add_patch(Rectangle((left, top - 1), width, 1, color=colour))
    body = Rectangle((left, top - 1), width, -len(lines) - 0.2, fc=(colour, 0.08), ec=colour)
    axes.add_patch(body)
    code(axes, (left + width / 2, top - 0.5), title, PAPER, weight="bold")
    for number, line in enumerate(lines):
        code(axes, (left + 0.3, top - 1.6 - number), line, ha="left")


def objects():
    figure, axes = diagram((0, 24), (0.4, 10.2), width=600, height=255)
    _card(axes, 6.5, 10, 11, "class Seed", ["__init__(self, plant, weight)"], GREEN)
    for left, name, plant, weight in (2.5, "small", "poppy", 1), (13.5, "large", "sunflower", 50):
        lines = [f'plant   "{plant}"', f"weight  {weight}", f"cracked {name == 'large'}"]
        _card(axes, left, 5, 8, name, lines, BLUE)
    arrow(axes, (9, 7.7), (7.5, 5.1), GREY)
    arrow(axes, (15, 7.7), (16.5, 5.1), GREY)
    code(axes, (7.7, 6.5), 'Seed("poppy", 1)', GREY, ha="right")
    code(axes, (16.3, 6.5), 'Seed("sunflower", 50)', GREY, ha="left")
    label(axes, (6, 9), "one plan", GREEN, ha="right")
    label(axes, (12, 2.8), "two\nobjects", BLUE)
    return figure


def self_is():
    figure, axes = diagram((0, 24), (0, 6), width=600, height=160)
    _card(axes, 0.5, 5.8, 4, "egg", ["left 0"], GREY)
    _card(axes, 0.5, 2.6, 4, "nap", ["left 5"], ORANGE)
    code(axes, (8, 5.2), "nap.tick()", ORANGE, ha="left", size=12)
    label(axes, (13, 5.2), "runs this, with nap as self:", GREY, ha="left")
    lines = ["def tick(self):", "    self.left = max(0, self.left - 1)"]
    _card(axes, 8, 3.8, 15, "class Timer", lines, GREEN)
    arrow(axes, (9.5, 1.15), (4.6, 1.05), ORANGE)
    return figure


def building_on():
    figure, axes = diagram((0, 24), (0.2, 5.2), width=600, height=140)
    _card(axes, 0.5, 5, 8, "class Hopper(Walker)", ["__init__", "walk", ""], BLUE)
    _card(axes, 16.5, 5, 7, "class Walker", ["__init__", "walk", "report"], GREEN)
    for y, call in (3.4, "super().__init__(speed)"), (2.3, "super().walk()"):
        arrow(axes, (8.6, y - 0.2), (16.4, y - 0.2), BLUE, lw=1)
        code(axes, (12.4, y + 0.2), call, BLUE, size=9)
    label(axes, (0.8, 1.4), "no report of its own", GREY, ha="left", style="italic", size=10)
    arrow(axes, (8.6, 1.1), (16.4, 1.1), GREY, lw=1, ls=":")
    label(axes, (12.4, 1.5), "inherited", GREY, size=10)
    return figure
