"""Lists, the cells of the plane, and how scent spreads among them."""

from matplotlib.patches import Rectangle

from course.figures.style import BLUE, FAINT, GREY, ORANGE, PAPER, arrow, code, diagram, label


def _grid(axes, columns, rows):
    for column in range(columns):
        for row in range(rows):
            axes.add_patch(Rectangle((column, row), 1, 1, fill=False, ec=FAINT))


def indexes():
    figure, axes = diagram((-1.7, 7.4), (-0.7, 1.1), width=560, height=125)
    code(axes, (-0.2, 0.5), "amounts", ha="right")
    label(axes, (-0.2, -0.35), "index", GREY, ha="right")
    for index, value in enumerate([12, 3, 40, 7]):
        colour, line = (ORANGE, "--") if index == 3 else (BLUE, "-")
        axes.add_patch(Rectangle((index, 0), 0.94, 1, fc=(colour, 0.12), ec=colour, ls=line))
        code(axes, (index + 0.47, 0.5), value, size=13)
        code(axes, (index + 0.47, -0.35), index, GREY)
    arrow(axes, (4.7, 0.5), (4.05, 0.5), ORANGE)
    code(axes, (4.8, 0.5), "amounts.append(7)", ORANGE, ha="left")
    return figure


def cells():
    figure, axes = diagram((-1.3, 13), (-1.2, 5.2), width=620, height=290)
    _grid(axes, 8, 5)
    axes.add_patch(Rectangle((0, 0), 8, 5, fill=False, ec=GREY, lw=1.5))
    for column in range(8):
        label(axes, (column + 0.5, -0.35), column, GREY)
    for row in range(5):
        label(axes, (-0.35, row + 0.5), row, GREY)
    label(axes, (4, -0.95), "column (the width is 8)", GREY)
    label(axes, (-1, 2.5), "row (the height is 5)", GREY, rotation=90)
    for column in 4, 5, 6:
        axes.add_patch(Rectangle((column, 3), 1, 1, fc=GREY, ec=PAPER))
    arrow(axes, (8.3, 3.5), (7.1, 3.5), GREY)
    code(axes, (8.4, 3.5), "a wall:\n[(4, 3), (5, 3), (6, 3)]", ha="left")
    axes.add_patch(Rectangle((2, 1), 1, 1, fc=(BLUE, 0.2), ec=BLUE))
    axes.plot(2.7, 1.4, "o", color=BLUE)
    arrow(axes, (8.3, 1.4), (2.9, 1.4), BLUE, lw=1)
    code(axes, (8.4, 1.4), "x = 2.7, y = 1.4\nis in the cell (2, 1)", BLUE, ha="left")
    return figure


def spreading():
    figure, (before, after) = diagram((1.4, 5.2), (0.4, 4.1), panels=2, width=480, height=250)
    beside = [(2, 2), (4, 2), (3, 1), (3, 3)]
    for axes, scent in (before, {(3, 2): 16}), (after, {(3, 2): 8} | dict.fromkeys(beside, 2)):
        for column in 2, 3, 4:
            label(axes, (column + 0.5, 0.7), column, GREY)
            label(axes, (1.75, column - 0.5), column - 1, GREY)
            for row in 1, 2, 3:
                shade = (BLUE, 0.12 * scent.get((column, row), 0) ** 0.5)
                axes.add_patch(Rectangle((column, row), 1, 1, fc=shade, ec=FAINT))
        for (column, row), amount in scent.items():
            code(axes, (column + 0.5, row + 0.5), amount, size=14)
    for column, row in beside:
        dx, dy = column - 3, row - 2
        arrow(before, (3.5 + 0.4 * dx, 2.5 + 0.4 * dy), (3.5 + dx, 2.5 + dy), ORANGE)
    before.set_title("Half of the 16 units leave")
    after.set_title("One tick later")
    return figure
