"""What an interval allows one to claim."""

import pandas

import antsim
from course.figures.style import BLUE, GREY, ORANGE, chart, code


def intervals():
    figure, axes = chart(width=560, height=200)
    cases = [(18, 20, "short", BLUE), (2, 20, "long", ORANGE), (4, 5, "cannot tell", GREY)]
    for row, (wins, runs, verdict, colour) in enumerate(cases):
        table = pandas.DataFrame({"seed": range(runs), "won": [n < wins for n in range(runs)]})
        found = antsim.summarise(table, "won").iloc[0]
        axes.plot([found["low"], found["high"]], [-row, -row], "|-", color=colour, lw=2, ms=10)
        axes.plot(found["mean"], -row, "o", color=colour)
        code(axes, (1.03, -row), f'"{verdict}"', colour, ha="left")
    axes.axvline(0.5, color=GREY, ls="--")
    axes.set_yticks([0, -1, -2], [f"{wins} wins in {runs}" for wins, runs, *_ in cases])
    axes.set(xlim=(0, 1), ylim=(-2.5, 0.5), xlabel="share of wins, with its 95% interval")
    return figure
