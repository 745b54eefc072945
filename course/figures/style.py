"""One style for all figures. Each has its own pale background, so it reads on a dark page too."""

import math

from matplotlib import cycler
from matplotlib.figure import Figure
from matplotlib.patches import Circle, Ellipse, FancyArrowPatch
from matplotlib.transforms import Affine2D

PAPER, INK, GREY, FAINT = "#faf6ec", "#26221c", "#77716a", "#ddd5c4"
# From Okabe and Ito's palette, whose colours stay distinct for colour-blind readers.
BLUE, ORANGE, GREEN, PURPLE, YELLOW = "#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00"

SETTINGS = {
    "figure.dpi": 200,  # a page shows 100 pixels for each inch
    "figure.facecolor": PAPER,
    "figure.constrained_layout.use": True,
    "savefig.bbox": "tight",
    "savefig.pad_inches": 0.12,
    "font.size": 11,
    "text.color": INK,
    "axes.facecolor": PAPER,
    "axes.titlesize": 11,
    "axes.titleweight": "bold",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.prop_cycle": cycler(color=[BLUE, ORANGE, GREEN, PURPLE, YELLOW]),
    "legend.frameon": False,
}


def chart(panels=1, width=640, height=280):
    """A figure and its axes, or a row of them. The size is roughly in the page's pixels."""
    figure = Figure(figsize=(width / 100, height / 100))
    return figure, figure.subplots(1, panels)


def diagram(x, y, panels=1, width=640, height=280):
    """The same without axis lines. `x` and `y` are ranges, which are drawn to the same scale."""
    figure, axes = chart(panels, width, height)
    for one in figure.axes:
        one.set(xlim=x, ylim=y, aspect="equal")
        one.set_axis_off()
    return figure, axes


def towards(degrees, distance, start=(0, 0)):
    way = math.radians(degrees)
    return start[0] + distance * math.cos(way), start[1] + distance * math.sin(way)


def label(axes, place, text, colour=INK, **options):
    axes.text(*place, text, color=colour, **{"ha": "center", "va": "center"} | options)


def code(axes, place, text, colour=INK, **options):
    label(axes, place, text, colour, **{"family": "monospace", "size": 10} | options)


def arrow(axes, start, end, colour=INK, bend=0, **options):
    """A `bend` such as 0.3 curves it anticlockwise."""
    usual = {"arrowstyle": "-|>", "mutation_scale": 14, "lw": 1.6, "shrinkA": 0, "shrinkB": 0}
    curve = f"arc3,rad={bend}"
    axes.add_patch(
        FancyArrowPatch(start, end, color=colour, connectionstyle=curve, **usual | options)
    )


def box(axes, place, text, colour=BLUE, **options):
    """A label in a frame, such as a state of a state machine."""
    frame = {"boxstyle": "round,pad=0.5", "fc": PAPER, "ec": colour, "lw": 1.6}
    label(axes, place, text, bbox=frame, **options)


def disc(axes, place, radius, colour=BLUE, alpha=0.12):
    """A tinted circle, such as what an agent can see."""
    axes.add_patch(Circle(place, radius, fc=(colour, alpha), ec=colour, lw=1.2))


def ant(axes, place, heading=0, size=1, colour=INK):
    """It is about twice `size` long."""
    to_page = Affine2D().scale(size).rotate_deg(heading).translate(*place) + axes.transData
    usual = {"color": colour, "transform": to_page, "zorder": 5}
    for x, length, width in (-0.55, 0.8, 0.52), (0.05, 0.55, 0.28), (0.52, 0.42, 0.38):
        axes.add_patch(Ellipse((x, 0), length, width, lw=0, **usual))
    for side in 1, -1:
        legs = [([0.1, 0.3, 0.55], 0.6), ([0.05, 0, -0.1], 0.7), ([0, -0.35, -0.75], 0.65)]
        for xs, reach in [*legs, ([0.6, 0.8, 1.05], 0.3)]:
            axes.plot(xs, [0, side * reach * 0.65, side * reach], lw=0.9, **usual)
