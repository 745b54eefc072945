"""`world.show()`: puts a live view in the notebook, and looks after all the views there."""

import asyncio
import gc
import os
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache, partial
from types import FunctionType
from typing import Any, NamedTuple

import ipywidgets
from IPython.core.getipython import get_ipython
from IPython.display import DisplayHandle, display

from antsim.debugging.cell_edits import CellCode
from antsim.debugging.hot_reload import definitions
from antsim.engine.world import BaseWorld
from antsim.support.progress import BAR_DELAY_SECONDS
from antsim.view.live.replacing import Definitions
from antsim.view.live.screen import GOOD, encoded
from antsim.view.live.stills import Still, picture_of
from antsim.view.live.view import Host, LiveView
from antsim.view.live.widgets import close_all, widget_tree
from antsim.view.playback.player import STOPPED
from antsim.view.playback.runs import KeptRun
from antsim.view.playback.stop_button import StopButton
from antsim.view.render.overlays.pictures import Overlay, checked_overlays

ON_SLIDES = "ANTSIM_SLIDES"  # in the environment of a kernel whose views are for a projector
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
        view = LiveView(worlds, notebook.host, overlays, lecture or ON_SLIDES in os.environ)
    notebook.show(view)  # now the note cannot come between the view and its still picture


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


class LastRun(NamedTuple):
    """What a cell showed until it was run again."""

    run: KeptRun
    code: CellCode
    definitions: Definitions


class Notebook:
    """The views of one kernel. Only one plays at a time, and none outlives its cell's output."""

    def __init__(self, shell: Any) -> None:
        self._shell = shell
        stop_button = StopButton(partial(self._pause_all, STOPPED))
        self.host = Host(
            shell.kernel.io_loop.asyncio_loop, stop_button, self._pause_others, self._rebind
        )
        self._views: dict[LiveView, Definitions] = {}  # each with those that it has seen
        self._boxes: dict[str, list[ipywidgets.Box]] = {}  # by the id of the cell that shows them
        self._stills: dict[LiveView, Still] = {}
        self._cell_codes: dict[LiveView, CellCode] = {}
        self._last_runs: dict[str, LastRun] = {}  # by cell; they outlast a typing error
        shell.events.register("pre_run_cell", self._before_cell)
        shell.events.register("post_run_cell", self._after_cell)

    def show(self, view: LiveView) -> None:
        self._pause_others(view)
        self._views[view] = self._definitions()
        cell = self._request().get("cellId")
        bundle = _bundle(self._shell, view, with_picture=not cell)
        display(bundle, raw=True)  # type: ignore[no-untyped-call]
        if cell:
            self._boxes.setdefault(cell, []).append(view.controls.box)
            self._stills[view] = Still(view)
        task = asyncio.run_coroutine_threadsafe(view.loop.run(), self.host.event_loop)
        task.add_done_callback(lambda _: self._forget(view))

    def _forget(self, view: LiveView) -> None:
        del self._views[view]
        self._cell_codes.pop(view, None)
        self._stills.pop(view, None)
        # A world has reference cycles, so Python might keep it for many more runs of its cell.
        self.host.event_loop.call_later(1, gc.collect)

    def _definitions(self) -> Definitions:
        return {
            name: one
            for name, one in self._shell.user_ns.items()
            if isinstance(one, type | FunctionType) and one.__qualname__ == name
        }

    def _defined_since(self, before: Definitions) -> Definitions:
        return {
            name: one for name, one in self._definitions().items() if one is not before.get(name)
        }

    def _request(self) -> dict[str, Any]:
        """What JupyterLab said about the running cell. Other front ends may say nothing."""
        return dict(self._shell.kernel.get_parent().get("metadata", {}))

    def _before_cell(self, _info: object) -> None:
        """Close the views of this cell's last run, and of deleted cells: nobody can see them."""
        request = self._request()
        running, deleted = request.get("cellId", ""), request.get("deletedCells", [])
        if (view := self._only_view_of(running)) in self._cell_codes and view:
            self._drop_last_run(running)
            last = LastRun(view.player.run(), self._cell_codes[view], self._views[view])
            self._last_runs[running] = last
        for cell in running, *deleted:
            for box in self._boxes.pop(cell, []):
                self._close(box)
        for cell in deleted:
            self._drop_last_run(cell)
        # Refresh the still pictures now. Between cells it would mark a saved notebook as changed.
        for view, still in self._stills.items():
            view.loop.post(still.refresh)

    def _close(self, box: ipywidgets.Box) -> None:
        for view in self._views:
            if view.controls.box is box:
                view.loop.post(view.close)
                return
        close_all(widget_tree(box))  # the view has quit, and left only its picture

    def _only_view_of(self, cell: str) -> LiveView | None:
        boxes = self._boxes.get(cell, [])
        views = (one for one in self._views if [one.controls.box] == boxes and not one.loop.closed)
        return next(views, None)

    def _drop_last_run(self, cell: str) -> None:
        if last := self._last_runs.pop(cell, None):
            last.run.let_go()

    def _after_cell(self, result: Any) -> None:
        """Hand the new code to every view. Only one that was stopped by an error may play on."""
        views = [view for view in self._views if not view.loop.closed]
        failed = [view for view in views if view.player.error]
        resuming = [] if any(view.player.playing for view in views) else failed[-1:]
        for view in views:
            if view.screen.connected:
                fresh = self._defined_since(self._views[view])
                self._views[view] = self._definitions()
                view.loop.post(view.replacer.after_cell, fresh, view in resuming)
        cell = self._request().get("cellId", "")
        if result and (shown := self._only_view_of(cell)):
            with suppress(RecursionError):  # the cell mentions a list that holds itself
                self._go_on_if_edited(cell, shown, result.info.raw_cell)
        if result and result.success:
            self._drop_last_run(cell)

    def _go_on_if_edited(self, cell: str, view: LiveView, source: str) -> None:
        """If only a behaviour in a view's own cell has been edited, the last run goes on."""
        worlds = view.player.worlds
        parts = [
            one for world in worlds for one in definitions(world) if one not in type(world).__mro__
        ]
        names = [getattr(one, "__qualname__", "") for one in (*parts, *view.drawing.own_overlays)]
        code = CellCode(self._shell.transform_cell(source), names, self._shell.user_ns)
        self._cell_codes[view] = code
        if not (last := self._last_runs.get(cell)):
            return
        fresh = self._defined_since(last.definitions)
        if last.run.worlds == worlds:  # another cell makes them
            view.loop.post(view.replacer.after_cell, fresh)
        elif code.only_edits_behaviour_of(last.code) and last.run.can_replace(worlds):
            del self._last_runs[cell]
            view.loop.post(view.replacer.go_on, last.run, fresh)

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
