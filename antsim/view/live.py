"""`world.show()`: puts a live view in the notebook, and looks after all the views there."""

import asyncio
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, partial
from typing import Any

import ipywidgets
from IPython.core.getipython import get_ipython
from IPython.display import DisplayHandle, display

from antsim.engine.progress import PATIENCE
from antsim.engine.simulation import Simulation
from antsim.view.controls import close_all, family
from antsim.view.loop import LiveView
from antsim.view.player import STOPPED
from antsim.view.screen import encoded
from antsim.view.stop_button import StopButton

NO_NOTEBOOK = (
    "show() needs a Jupyter notebook: start one with `antsim lab`. "
    'Without one, try world.run(500) and then world.picture().save("world.png").'
)


def show(world: Simulation) -> None:
    """Play the world below the running cell. Nothing is returned, or it might be shown twice."""
    shell = get_ipython()
    if not hasattr(shell, "kernel"):
        raise RuntimeError(NO_NOTEBOOK)
    with _note_if_slow("Getting the picture ready. The first time takes a few seconds."):
        _notebook(shell).show(world)


class Notebook:
    """The views of one kernel. Only one plays at a time, and none outlives its cell's output."""

    def __init__(self, shell: Any) -> None:
        self._shell = shell
        self._event_loop = shell.kernel.io_loop.asyncio_loop
        self._stop_button = StopButton(partial(self._pause_all, STOPPED))
        self._views: list[LiveView] = []
        self._boxes: dict[str, list[ipywidgets.Box]] = {}  # by the id of the cell that shows them
        shell.events.register("pre_run_cell", self._before_cell)
        shell.events.register("post_run_cell", self._after_cell)

    def show(self, world: Simulation) -> None:
        view = LiveView(world, self._event_loop, self._stop_button, self._make_way, self._rebind)
        self._make_way(view)
        self._views.append(view)
        if cell := self._request().get("cellId"):
            self._boxes.setdefault(cell, []).append(view.controls.box)
        display(_bundle(view), raw=True)  # type: ignore[no-untyped-call]
        task = asyncio.run_coroutine_threadsafe(view.run(), self._event_loop)
        task.add_done_callback(lambda _: self._views.remove(view))

    def _request(self) -> dict[str, Any]:
        """What JupyterLab said about the running cell. Other front ends may say nothing."""
        return dict(self._shell.kernel.get_parent().get("metadata", {}))

    def _before_cell(self, _info: object) -> None:
        """Close the views of this cell's last run, and of deleted cells: nobody can see them."""
        request = self._request()
        for cell in [request.get("cellId", ""), *request.get("deletedCells", [])]:
            for box in self._boxes.pop(cell, []):
                self._close(box)

    def _close(self, box: ipywidgets.Box) -> None:
        for view in self._views:
            if view.controls.box is box:
                view.post(view.close)
                return
        close_all(family(box))  # the view has quit, and left only its picture

    def _after_cell(self, _result: object) -> None:
        """The cell may have run a world on, so that a paused picture is out of date."""
        for view in self._views:
            view.post(view.catch_up)

    def _make_way(self, playing: LiveView) -> None:
        self._pause_all("Paused, because another view is playing.", but=playing)

    def _pause_all(self, notice: str, but: LiveView | None = None) -> None:
        for view in self._views:
            if view is not but:
                view.post(view.pause, notice)

    def _rebind(self, old: Simulation, new: Simulation) -> list[str]:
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

    timer = threading.Timer(PATIENCE, show_note)
    timer.start()
    try:
        yield
    finally:
        timer.cancel()
        timer.join()
        if shown.is_set():
            note.update({"text/html": ""}, raw=True)


def _bundle(view: LiveView) -> dict[str, object]:
    """The widget, and a still picture for readers without a kernel, such as an exported page."""
    world = view.player.world
    return {
        **view.controls.box._repr_mimebundle_(),
        "image/jpeg": encoded(view.first_picture, lossless=False),
        "text/plain": f"A live view of {world.name}, seed {world.seed}, from tick {world.tick}.",
    }
