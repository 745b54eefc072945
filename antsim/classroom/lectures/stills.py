"""Runs in the kernel of a lecture's reading notes, where `show` gives a picture."""

from collections.abc import Sequence
from html import escape

from IPython.display import display

from antsim.view.live.screen import GOOD, data_url
from antsim.view.render.overlays.pictures import Overlay
from antsim.world import World

WIDTH = 1100


def show_stills_at(tick: int) -> None:
    def show(
        world: World, beside: World | None = None, overlay: Overlay | Sequence[Overlay] = ()
    ) -> None:
        worlds = [world] if beside is None else [world, beside]
        figures = ""
        for one in worlds:
            one.run(max(0, tick - one.tick))
            picture = data_url(one.picture(WIDTH // len(worlds), overlay=overlay), GOOD)
            what = escape(f"{one.name} at tick {one.tick:,}")
            measures = (f"{name} {round(value, 2):,}" for name, value in one.latest.items())
            figures += (
                f'<figure><img alt="{what}" src="{picture}">'
                f"<figcaption><b>{what}</b> {escape(', '.join(measures))}</figcaption></figure>"
            )
        display({"text/html": f'<div class="stills">{figures}</div>'}, raw=True)  # type: ignore[no-untyped-call]

    World.show = show  # type: ignore[method-assign,assignment]
