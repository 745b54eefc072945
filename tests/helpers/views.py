"""A live view without a browser. The tests play the browser's part, and turn the clock."""

import asyncio
import io
import time

import pytest
from PIL import Image

import antsim
from antsim.view.live.view import Host, LiveView
from antsim.view.playback import player as player_module
from antsim.view.playback.stop_button import StopButton


@pytest.fixture
def unhurried(monkeypatch):
    """A busy machine must not cut a frame short, or make a tick look stuck."""
    for name in "TICKING_SECONDS", "SEEKING_SECONDS", "STUCK_SECONDS":
        monkeypatch.setattr(player_module, name, 1000)
    monkeypatch.setattr("antsim.debugging.timeline.QUICK_REPLAY_SECONDS", 1000)
    monkeypatch.setattr("antsim.view.live.loop.SLOW_TICK_SECONDS", 1000)
    monkeypatch.setattr("antsim.view.live.screen.CONGESTED_SECONDS", 1000)


@pytest.fixture
def open_view():
    event_loop = asyncio.new_event_loop()
    host = Host(event_loop, StopButton(lambda: None), lambda _: None, lambda *_: [])
    views = []

    def open_view(*worlds, overlays=(), **parameters):
        worlds = worlds or [antsim.scenario("street", seed=1, compiled=False, **parameters)]
        views.append(LiveView(worlds, host, overlays))
        return views[-1]

    yield open_view
    for view in views:
        view.close()
    event_loop.close()


@pytest.fixture
def view(open_view):
    return connected(open_view())


def browser_event(surface, event, *values):
    surface._handle_custom_msg({"event": event, "values": values}, [])


def connected(view):
    browser_event(view.screen.pictures[0], "ready")
    return view


def frames(view, count=1, later=0, receipts=True):
    for _ in range(count):
        view.loop.frame(time.monotonic() + later)
        if receipts:
            browser_event(view.screen.pictures[0], "receipt", view.screen._asked, 0, 0)


def point(view, event, x, y):
    """An event of the pointer at a point of the world, as the picture reports it."""
    across, down = view.camera.to_screen(x, y)
    shares = across / view.camera.width, down / view.camera.height
    browser_event(view.screen.pictures[0], event, *shares)


def drag(view, *points):
    """A single point is a click."""
    point(view, "down", *points[0])
    for place in points[1:-1]:
        point(view, "move", *place)
    point(view, "up", *points[-1])


def last_image(view):
    return Image.open(io.BytesIO(view.screen.pictures[0].frame["image"]))


class Nobody(antsim.Agent):
    pass


def measuring(columns, *charts):
    """A world that has been run to the end of these lists of values."""

    def measures(world):
        return {name: values[world.tick] for name, values in columns.items()}

    members = {"kinds": (Nobody,), "measures": measures, "charts": charts}
    world = type("Measuring", (antsim.World,), members)(seed=1, size=1)
    world.run(len(next(iter(columns.values()), [0])) - 1)
    return world
