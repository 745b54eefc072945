"""The world as students meet it: a simulation with tables and pictures."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, cast

from antsim.engine.agent import Agent
from antsim.engine.errors import hides_engine
from antsim.engine.simulation import Simulation, scenario_class
from antsim.engine.tables import columns_of

if TYPE_CHECKING:
    import pandas
    from PIL.Image import Image

# pandas and the view are imported when they are first used, so that the first picture comes sooner.


class World(Simulation):
    """The start of every world. See docs/own-world.md for how to declare one."""

    @hides_engine
    def table(self, kind: type[Agent]) -> pandas.DataFrame:
        """The living agents of a kind, by id, with every field."""
        import pandas

        return pandas.DataFrame(columns_of(self._stage.sought[kind])).infer_objects()

    @property
    def history(self) -> pandas.DataFrame:
        """The world's measures, with one row for the start and one for each tick."""
        import pandas

        return pandas.DataFrame(self.recorded())

    @hides_engine
    def show(self) -> None:
        """Play the world live, in a notebook."""
        from antsim.view.live import show

        show(self)

    @hides_engine
    def picture(self, width: int = 900, height: int | None = None) -> Image:
        """The whole world as a Pillow image."""
        from antsim.view.painter import picture

        return picture(self, width, height)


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
