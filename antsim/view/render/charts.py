"""The live plots, as HTML with inline SVG. Their cost does not grow with the length of the run."""

import math
from collections.abc import Iterable, Mapping, Sequence
from html import escape
from itertools import chain, cycle
from typing import Any

import numpy as np
from numpy.typing import NDArray

from antsim.engine.controls import Chart, Histogram
from antsim.engine.looks import Span
from antsim.engine.world import BaseWorld, simulation_of
from antsim.view.render.colours import parse, rgb_bytes
from antsim.view.render.histograms import Bars, bars_of
from antsim.view.render.scales import LARGEST, round_up, text_of

Values = NDArray[np.float64]
Run = Mapping[str, Any]  # for the tick and each measure, its values

MOST_HEADLINES = 4  # of a world that names none
MOST_POINTS = 160  # on one line
MOST_PHASE_POINTS = 500  # on a line of one measure against another, which draws many loops
SIDE = 1000  # of the SVG's own square, which the browser stretches
COLOURS = ("#1f77d0", "#e2571e", "#0b9c7d", "#b455b0", "#c99a06", "#808080")
DARKEST, LIGHTEST = 0.4, 0.66  # a line between these shows on a light page and on a dark one
LARGE_NUMBERS = (1e12, "trillion"), (1e9, "billion"), (1e6, "million")
MOST_DECIMALS = 6
BAR_GAP = 0.1  # the share of a bin that its bar leaves free
SECOND_BAR = 'class="antsim-chart-second" stroke="currentColor"'
FRAME = (
    f'<path class="antsim-chart-grid" d="M0 0h{SIDE}M0 {SIDE // 2}h{SIDE}"/>'
    f'<path class="antsim-chart-axes" d="M0 0v{SIDE}h{SIDE}"/>'
)


def charts_html(worlds: Sequence[BaseWorld]) -> str:
    """The first world's charts. A second world is drawn dashed, where it has the same measures."""
    charts = charts_of(worlds[0])
    runs = {
        most: [simulation_of(world).recorded(most) for world in worlds]
        for most in set(map(_most, charts))
    }
    parts = [
        _histogram(chart, bars_of(chart, worlds))
        if isinstance(chart, Histogram)
        else _chart(chart, runs[_most(chart)])
        for chart in charts
    ]
    return f'<div class="antsim-charts">{"".join(parts) or "This world measures nothing."}</div>'


def label(name: str) -> str:
    return name.replace("_", " ")


def coloured(chart: Chart) -> list[tuple[str, str]]:
    """Each measure with its colour, written as #rrggbb."""
    colours = chain(chart.colours, cycle(COLOURS))
    return [(name, _readable(next(colours))) for name in chart.measures]


def drawable(values: Any) -> Values:
    """The values, with nan for a gap wherever one is not finite."""
    return np.where(
        np.isfinite(values), np.clip(np.asarray(values, float), -LARGEST, LARGEST), np.nan
    )


def short_number(value: float) -> str:
    """For an axis, which has little room and must tell tiny numbers apart."""
    is_plain = abs(value) < 1e7 and (value % 1 == 0 or abs(value) >= 100)
    return f"{value + 0:,.0f}" if is_plain else f"{value:.3g}"


def readable_number(value: float) -> str:
    """Three significant digits or a whole number, without an exponent unless it is vast."""
    if not abs(value) < 1e15:
        return "-" if math.isnan(value) else f"{value:.3g}"
    if abs(value) >= 1e7:
        power, word = next(pair for pair in LARGE_NUMBERS if abs(value) >= pair[0])
        return f"{readable_number(value / power)} {word}"
    if value % 1 == 0 or abs(value) >= 100:
        return f"{value + 0:,.0f}"
    return np.format_float_positional(float(f"{value:.3g}"), MOST_DECIMALS, trim="-")


def _most(chart: Chart) -> int:
    return MOST_POINTS if chart.x == "tick" else MOST_PHASE_POINTS


def _readable(colour: str) -> str:
    red, green, blue, _ = parse(colour)
    lightness = 0.3 * red + 0.59 * green + 0.11 * blue
    shade = 0.0
    if lightness > LIGHTEST:
        shade = LIGHTEST / lightness - 1
    elif lightness < DARKEST:
        shade = (DARKEST - lightness) / (1 - lightness)
    return "#" + rgb_bytes(parse(colour, shade)).hex()


def _chart(chart: Chart, runs: Sequence[Run]) -> str:
    lines = [
        (drawable(run[chart.x]), drawable(run[name]), colour, run is not runs[0])
        for name, colour in coloured(chart)
        for run in runs
        if name in run and chart.x in run
    ]
    across = _span((xs for xs, *_ in lines), is_rounded=chart.x != "tick")
    up = _span((ys for _, ys, *_ in lines), is_rounded=True)
    paths = [
        _line(_scaled(xs, across), SIDE - _scaled(ys, up), colour, is_second)
        for xs, ys, colour, is_second in lines
    ]
    left, right, bottom, top = map(short_number, (*across, *up))
    return (
        f'<div class="antsim-chart">{_key(chart, runs)}{_axis("y", top, bottom)}'
        f'<svg viewBox="0 0 {SIDE} {SIDE}" preserveAspectRatio="none" aria-hidden="true">'
        f"{FRAME}{''.join(paths)}</svg>{_axis('x', left, label(chart.x), right)}</div>"
    )


def _histogram(chart: Histogram, bars: Bars) -> str:
    """Filled bars for the first world, and dashed ones for a second."""
    top = max(1, math.ceil(round_up(max(max(counts, default=0) for counts in bars.counts))))
    width = SIDE / max(1, len(bars.counts[0]))
    paths = [
        f'<path d="M{(at + BAR_GAP / 2) * width:.1f} {SIDE}v{-count / top * SIDE:.1f}'
        f'h{(1 - BAR_GAP) * width:.1f}V{SIDE}" '
        + (SECOND_BAR if is_second else f'fill="{colour}"')
        + "/>"
        for is_second, counts in enumerate(bars.counts)
        for at, (count, colour) in enumerate(zip(counts, bar_colours(bars), strict=True))
        if count
    ]
    title = f"<strong>{escape(chart.title)}</strong>" if chart.title else ""
    key = f"{title}<span>{escape(chart.kind.__name__)} by {escape(label(chart.name))}</span>"
    key += f"<span>{escape(bars.note)}</span>"
    if bars.labels is None:
        across = _axis("x", *map(text_of, (bars.span[0], sum(bars.span) / 2, bars.span[1])))
    else:
        across = _axis("labels", *bars.labels)
    return (
        f'<div class="antsim-chart"><div class="antsim-chart-key">{key}</div>'
        f"{_axis('y', short_number(top), '0')}"
        f'<svg viewBox="0 0 {SIDE} {SIDE}" preserveAspectRatio="none" aria-hidden="true">'
        f"{FRAME}{''.join(paths)}</svg>{across}</div>"
    )


def bar_colours(bars: Bars) -> list[str]:
    return [_readable(colour or COLOURS[0]) for colour in bars.colours]


def _key(chart: Chart, runs: Sequence[Run]) -> str:
    """The title, and each line's colour, name and latest values."""
    entries = [f"<strong>{escape(chart.title)}</strong>"] if chart.title else []
    sides = ["left ", "right "] if len(runs) > 1 else [""]
    for name, colour in coloured(chart):
        latest = (
            f"{side}<b>{readable_number(run[name][-1])}</b>"
            for side, run in zip(sides, runs, strict=True)
            if name in run
        )
        swatch = f'<i style="background:{colour}"></i>'
        entries.append(f"<span>{swatch}{escape(label(name))} {', '.join(latest)}</span>")
    return f'<div class="antsim-chart-key">{"".join(entries)}</div>'


def _axis(name: str, *texts: str) -> str:
    spans = "".join(f"<span>{escape(text)}</span>" for text in texts)
    return f'<div class="antsim-chart-{name}">{spans}</div>'


def _span(columns: Iterable[Values], is_rounded: bool) -> Span:
    """The ends of an axis. It includes 0, and round ends keep it still for most of the time."""
    values = np.concatenate([[0.0], *columns])
    low, high = float(np.fmin.reduce(values)), float(np.fmax.reduce(values))
    if is_rounded:
        low, high = 0 - round_up(-low), round_up(high)
    return (low, high) if low < high else (0, 1)


def _scaled(values: Values, span: Span) -> Values:
    low, high = span
    return np.clip((values - low) / (high - low), 0, 1) * SIDE


def _line(xs: Values, ys: Values, colour: str, is_second: bool) -> str:
    """A line with a gap for each nan, and a dot where it is now."""
    pieces: list[list[str]] = [[]]
    for x, y in zip(xs.tolist(), ys.tolist(), strict=True):
        if not math.isnan(x + y):
            pieces[-1].append(f"{x:.0f},{y:.0f}")
        elif pieces[-1]:
            pieces.append([])
    # `h0` makes a piece of one point visible.
    path = "".join(f"M{' '.join(points)}h0" for points in pieces if points)
    dashes = ' class="antsim-chart-second"' if is_second else ""
    dot = f'<path class="antsim-chart-now" d="M{pieces[-1][-1]}h0"/>' if pieces[-1] else ""
    return f'<g stroke="{colour}"><path{dashes} d="{path}"/>{dot}</g>'


def charts_of(world: BaseWorld) -> Sequence[Chart]:
    """The declared charts, or else one for each headline measure."""
    return world.charts or [Chart(name) for name in headlines_of(world)]


def headlines_of(world: BaseWorld) -> Sequence[str]:
    """The measures that `headline` names, or else the first few."""
    measures = list(simulation_of(world).history.latest)
    return [name for name in world.headline if name in measures] or measures[:MOST_HEADLINES]
