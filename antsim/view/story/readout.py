"""Reads what matters in a world now, and the controls that belong beside that."""

from numbers import Real
from typing import Any, NamedTuple

from antsim.engine.controls import controls_of
from antsim.engine.world import BaseWorld, simulation_of
from antsim.view.render.charts import headlines_of, readable_number
from antsim.view.render.colours import parse, rgb_bytes
from antsim.view.story.docstrings import in_words

MOST_ROWS = 30
MOST_CHARACTERS = 200  # of one cell
DEFAULT_CONTROLS = 2


class ReadoutRow(NamedTuple):
    colour: str  # written as #rrggbb, or ""
    label: str  # "" in the heading of a table
    values: tuple[str, ...]


def readout_of(world: BaseWorld) -> list[ReadoutRow]:
    """The headline measures, and then the legend.

    A legend with values shows those measures in its own words, unless a subclass has named others.
    """
    legend = simulation_of(world).ask(lambda: _legend_of(world))
    latest, names = world.latest, headlines_of(world)
    if any(row.values for row in legend):
        known = getattr(_author_of(world, "legend"), "headline", ())
        names = [name for name in world.headline if name in latest and name not in known]
    return [_row("", in_words(name), latest[name]) for name in names] + legend


def main_controls(world: BaseWorld) -> list[str]:
    """The parameters, tools and buttons that `headline` names, or else the first sliders."""
    sliders = [name for name, one in world.parameters.items() if one.has_slider]
    offered = {*sliders, *(one.name for one in controls_of(type(world)))} - world.latest.keys()
    return [name for name in world.headline if name in offered] or sliders[:DEFAULT_CONTROLS]


def _legend_of(world: BaseWorld) -> list[ReadoutRow]:
    """An inherited legend is left out if it needs a measure that a subclass has dropped."""
    try:
        return _rows_of(world.legend())
    except KeyError:
        if issubclass(_author_of(world, "legend"), _author_of(world, "measures")):
            raise
        return []


def _author_of(world: BaseWorld, method: str) -> type:
    return next(base for base in type(world).__mro__ if method in vars(base))


def _rows_of(legend: Any) -> list[ReadoutRow]:
    rows: list[Any] = [legend] if legend is None else list(legend)[:MOST_ROWS]
    if not all(isinstance(row, tuple | list) and len(row) >= 2 for row in rows):
        raise TypeError(
            f'`legend` must give a list of rows like ("red", "Wolves", 12), not {legend!r}.'
        )
    return [_row(*row) for row in rows]


def _row(colour: str, *cells: Any) -> ReadoutRow:
    label, *values = (_text(cell)[:MOST_CHARACTERS] for cell in cells)
    return ReadoutRow("#" + rgb_bytes(parse(colour)).hex() if colour else "", label, tuple(values))


def _text(cell: Any) -> str:
    is_number = isinstance(cell, Real) and not isinstance(cell, bool)
    return readable_number(cell) if is_number else str(cell)
