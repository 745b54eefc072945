"""`world.show()`: puts a live view in the notebook, and looks after all the views there."""

import asyncio
import gc
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache, partial
from types import FunctionType
from typing import Any

import ipywidgets
from IPython.core.getipython import get_ipython
from IPython.display import DisplayHandle, display

from antsim.engine.world import BaseWorld
from antsim.support.progress import BAR_DELAY_SECONDS
from antsim.view.live.screen import GOOD, encoded
from antsim.view.live.stills import Still, picture_of
from antsim.view.live.view import Host, LiveView
from antsim.view.live.widgets import close_all, widget_tree
from antsim.view.playback.player import STOPPED
from antsim.view.playback.stop_button import StopButton
from antsim.view.render.overlays.pictures import Overlay, checked_overlays

NO_NOTEBOOK = (
    "show() needs a Jupyter notebook: start one with `antsim lab`. "
    'Without one, try world.run(500) and then world.picture().save("world.png").'
)


def show(
    world: BaseWorld,
    beside: BaseWorld | None = None,
    overlay: Overlay | Sequence[Overlay] = (),
    lecture: bool = False,
) -> None:
    """Play the world below the running cell. Nothing is returned, or it might be shown twice."""
    worlds = [world] if beside is None else [world, _checked_second_world(world, beside)]
    overlays = checked_overlays(overlay)
    shell = get_ipython()
    if not hasattr(shell, "kernel"):
        raise RuntimeError(NO_NOTEBOOK)
    with _note_if_slow("Getting the picture ready. The first time takes a few seconds."):
        notebook = _notebook(shell)
        notebook.show(LiveView(worlds, notebook.host, overlays, lecture))


def _checked_second_world(world: BaseWorld, twin: object) -> BaseWorld:
    advice = "Make one with `twin = world.restarted(evaporation=0.1)`, or any other parameter."
    if not isinstance(twin, BaseWorld) or twin is world:
        raise TypeError(f"`beside` needs a second world, not {twin!r}. {advice}")
    if (twin.width, twin.height) != (world.width, world.height):
        raise ValueError(f"Worlds side by side share one camera, so they need one size. {advice}")
    if twin.tick != world.tick:
        raise ValueError(
            f"Worlds side by side start at one tick, but these are at {world.tick:,} and "
            f"{twin.tick:,}. Use `restarted()`, or `run` the one that is behind."
        )
    return twin


class Notebook:
    """The views of one kernel. Only one plays at a time, and none outlives its cell's output."""

    def __init__(self, shell: Any) -> None:
        self._shell = shell
        stop_button = StopButton(partial(self._pause_all, STOPPED))
        self.host = Host(
            shell.kernel.io_loop.asyncio_loop, stop_button, self._pause_others, self._rebind
        )
        self._views: list[LiveView] = []
        self._boxes: dict[str, list[ipywidgets.Box]] = {}  # by the id of the cell that shows them
        self._stills: dict[LiveView, Still] = {}
        self._variables: dict[str, Any] = {}  # the functions and classes from before this cell
        shell.events.register("pre_run_cell", self._before_cell)
        shell.events.register("post_run_cell", self._after_cell)

    def show(self, view: LiveView) -> None:
        self._pause_others(view)
        self._views.append(view)
        self._note_variables()
        cell = self._request().get("cellId")
        bundle = _bundle(self._shell, view, with_picture=not cell)
        display(bundle, raw=True)  # type: ignore[no-untyped-call]
        if cell:
            self._boxes.setdefault(cell, []).append(view.controls.box)
            self._stills[view] = Still(view)
        task = asyncio.run_coroutine_threadsafe(view.loop.run(), self.host.event_loop)
        task.add_done_callback(lambda _: self._forget(view))

    def _forget(self, view: LiveView) -> None:
        self._views.remove(view)
        self._stills.pop(view, None)
        # A world has reference cycles, so Python might keep it for many more runs of its cell.
        self.host.event_loop.call_later(1, gc.collect)

    def _note_variables(self) -> None:
        self._variables = {name: one for name, one in self._shell.user_ns.items() if callable(one)}

    def _request(self) -> dict[str, Any]:
        """What JupyterLab said about the running cell. Other front ends may say nothing."""
        return dict(self._shell.kernel.get_parent().get("metadata", {}))

    def _before_cell(self, _info: object) -> None:
        """Close the views of this cell's last run, and of deleted cells: nobody can see them."""
        self._note_variables()
        request = self._request()
        for cell in [request.get("cellId", ""), *request.get("deletedCells", [])]:
            for box in self._boxes.pop(cell, []):
                self._close(box)
        # Refresh the still pictures now. Between cells it would mark a saved notebook as changed.
        for view, still in self._stills.items():
            view.loop.post(still.refresh)

    def _close(self, box: ipywidgets.Box) -> None:
        for view in self._views:
            if view.controls.box is box:
                view.loop.post(view.close)
                return
        close_all(widget_tree(box))  # the view has quit, and left only its picture

    def _after_cell(self, _result: object) -> None:
        """Tell the connected views that a cell has run. Only the newest one gets its new code."""
        fresh = {
            name: one
            for name, one in self._shell.user_ns.items()
            if isinstance(one, type | FunctionType)
            and one.__qualname__ == name
            and one is not self._variables.get(name)
        }
        for view in self._views:
            if view.screen.connected and not view.loop.closed:
                view.loop.post(view.replacer.after_cell, fresh if view is self._views[-1] else {})

    def _pause_others(self, playing: LiveView) -> None:
        self._pause_all("Paused, because another view is playing.", but=playing)

    def _pause_all(self, notice: str, but: LiveView | None = None) -> None:
        for view in self._views:
            if view is not but:
                view.loop.post(view.loop.pause, notice)

    def _rebind(self, old: BaseWorld, new: BaseWorld) -> list[str]:
        """Point the student's variables at the new world, so `world` stays the one on screen."""
        variables = self._shell.user_ns
        names = [name for name, value in variables.items() if value is old and name[0] != "_"]
        variables.update(dict.fromkeys(names, new))
        return names


@cache
def _notebook(shell: Any) -> Notebook:
    return Notebook(shell)


@contextmanager
def _note_if_slow(text: str) -> Iterator[None]:
    """Show a note while slow work lasts. The painter has to be compiled once on each computer."""
    note: Any = DisplayHandle()  # type: ignore[no-untyped-call]
    shown = threading.Event()

    def show_note() -> None:
        note.display({"text/plain": text}, raw=True)
        shown.set()

    timer = threading.Timer(BAR_DELAY_SECONDS, show_note)
    timer.start()
    try:
        yield
    finally:
        timer.cancel()
        timer.join()
        if shown.is_set():
            note.update({"text/html": ""}, raw=True)


def _bundle(shell: Any, view: LiveView, with_picture: bool) -> dict[str, object]:
    """The widget, and perhaps a picture for readers that have no widgets, such as a PDF."""
    world = view.player.world
    widget, _metadata = shell.display_formatter.format(view.controls.box)
    return {
        **widget,
        "text/plain": f"A live view of {world.name}, seed {world.seed}, from tick {world.tick}.",
    } | ({"image/jpeg": encoded(picture_of(view), GOOD)} if with_picture else {})
