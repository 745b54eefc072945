"""The world as students meet it: the engine's, with tables and pictures."""

from __future__ import annotations

import contextlib
import io
from collections.abc import Sequence
from os import PathLike
from typing import TYPE_CHECKING, Any, Self, cast

from antsim.engine.agent import Agent
from antsim.engine.controls import Chart
from antsim.engine.errors import hides_engine
from antsim.engine.recording.tables import columns_of
from antsim.engine.world import SCENARIOS, BaseWorld, public, scenario_class, simulation_of
from antsim.saving.copies import copy_of
from antsim.support.interrupts import protected

if TYPE_CHECKING:
    import pandas
    from matplotlib.figure import Figure
    from PIL.Image import Image

    from antsim.view.export.clips import Clip
    from antsim.view.render.overlays.pictures import Overlay

# pandas and the view are imported when they are first used, so that the first picture comes sooner.

NOTEBOOK_WIDTH_PIXELS = 630
# A larger world is drawn only on request, so that looking at a variable stays quick.
MOST_AGENTS_TO_PREVIEW, MOST_CELLS_TO_PREVIEW = 250_000, 25_000_000


class World(BaseWorld, is_base=True):
    """The start of every world. See docs/modellers/own-world.md for how to declare one.

    A world's class may set these:
        kinds     the classes of its agents
        size      one side, or (width, height)
        wrapped   whether leaving at one edge leads in at the other
        cells     whether agents step from cell to cell
        capacity  the most agents in one cell
        order     "together", or one turn after the other: "random" or "by id"
        looks     how it is drawn
        headline  the measures and controls that are always in sight
        charts    the charts of its measures
        pace      the ticks in a second at which the live view starts

    Its `name` is that of its class, or the scenario's in `class Mine(World, name="mine")`.
    """

    @public
    @protected
    def table(self, kind: type[Agent]) -> pandas.DataFrame:
        """The living agents of a kind, by id, with every attribute."""
        import pandas

        return pandas.DataFrame(columns_of(simulation_of(self).state.queries[kind])).infer_objects()

    @property
    @public
    @protected
    def history(self) -> pandas.DataFrame:
        """The world's measures, with one row for the start and one for each tick."""
        import pandas

        return pandas.DataFrame(simulation_of(self).recorded())

    @public
    @protected
    def tracked(self, kind: type[Agent]) -> pandas.DataFrame:
        """What `track` has recorded: one row for each `tick` and `id`, with the attributes."""
        simulation = simulation_of(self)
        query = simulation.state.queries[kind]
        history = simulation.fresh_history() if simulation.is_at_rest() else simulation.history
        if (query.kind, query.variants) not in history.tracks:
            raise ValueError(
                f"Nothing of `{kind.__name__}` is tracked. Before the run, name the attributes, "
                f'as in `world.track({kind.__name__}, "x", "y")`.'
            )
        return history.tracks[query.kind, query.variants].table()

    @public
    @protected
    def show(self, beside: World | None = None, overlay: Overlay | Sequence[Overlay] = ()) -> None:
        """Play the world live, in a notebook, perhaps `beside` a second one from `restarted`.

        An overlay is a function `draw(canvas, world)`, with ipycanvas calls in world coordinates.
        """
        from antsim.view.live.notebook import show

        show(self, beside, overlay)

    @public
    @protected
    def plot(self, *measures: str | Chart, x: str = "tick") -> Figure:
        """The world's charts, these measures in one chart, or these charts, as a figure."""
        from antsim.view.export.plots import plot

        return plot(self, *measures, x=x)

    @hides_engine
    @protected
    def record(
        self,
        path: str | PathLike[str],
        ticks: int | None = None,
        width: int = 900,
        every: int | None = None,
        overlay: Overlay | Sequence[Overlay] = (),
    ) -> Clip:
        """Play on, and write an .html, .gif or .mp4 with a frame after each `every` ticks."""
        from antsim.view.export.clips import record

        return record(self, path, ticks, width, every, overlay)

    @public
    @protected
    def picture(
        self, width: int = 900, height: int | None = None, overlay: Overlay | Sequence[Overlay] = ()
    ) -> Image:
        """The whole world as a Pillow image, with overlays as in `show`."""
        from antsim.view.render.overlays.pictures import checked_overlays
        from antsim.view.render.painter import picture

        return picture(self, width, height, checked_overlays(overlay))

    @public
    @protected
    def copy(self) -> Self:
        """An independent world with the same past and the same future."""
        return cast(Self, copy_of(self))

    @public
    @protected
    def save(self, path: str | PathLike[str]) -> None:
        """Write the world to a file, for `antsim.load`. The file holds its state, but no code."""
        from antsim.saving import saved_worlds

        saved_worlds.save(self, path)

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, copies: Any) -> Self:
        return self.copy()

    def _repr_png_(self) -> bytes | None:
        """A notebook shows this for a world on a cell's last line, or its `repr` for None."""
        with contextlib.suppress(Exception):  # `picture()` tells what is wrong with its looks
            if is_quick_to_draw(self):
                file = io.BytesIO()
                self.picture(NOTEBOOK_WIDTH_PIXELS).save(file, "png")
                return file.getvalue()
        return None


def is_quick_to_draw(world: World) -> bool:
    state = simulation_of(world).state
    agents = sum(store.agent_array.count for store in state.stores)
    cells = len(state.walls.cells) + sum(field.now.values.size for field in state.fields)
    return agents <= MOST_AGENTS_TO_PREVIEW and cells <= MOST_CELLS_TO_PREVIEW


@hides_engine
@protected
def load(
    path: str | PathLike[str], *definitions: Any, compiled: bool = True, threads: int | None = None
) -> World:
    """The world that `world.save(path)` has written, with the same past and the same future.

    Its classes and behaviours are found by name among those that are defined. Any others can be
    handed over, as in `load("town.antsim", Town, forager)`.
    """
    from antsim.saving import saved_worlds

    return cast(World, saved_worlds.load(path, definitions, compiled, threads))


def scenarios() -> list[str]:
    """The names that `scenario` takes."""
    return list(SCENARIOS)


@hides_engine
def scenario(
    name: str,
    seed: int | None = None,
    compiled: bool = True,
    threads: int | None = None,
    **parameters: Any,
) -> World:
    """A new world, such as `scenario("street", ant=forager, seed=1)`.

    Without a seed one is drawn, and kept in `world.seed`. `compiled=False` runs every behaviour as
    plain Python. Large worlds use all cores, unless `threads` says how many.
    """
    return cast(World, scenario_class(name)(seed, compiled, threads, **parameters))
