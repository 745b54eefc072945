"""A Chromium that does not report its network traffic to Playwright.

Playwright always asks for those reports, and they hold a copy of every frame. Making and reading
them takes processor time from the view, which no student's browser would.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from playwright.sync_api import Browser, sync_playwright
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect
from websockets.sync.connection import Connection
from websockets.sync.server import serve

from tests.helpers.driver import QUIET, find_chromium
from tests.helpers.server import free_port


@contextmanager
def unwatched_chromium() -> Iterator[Browser]:
    port = free_port()
    options = [*QUIET, f"--remote-debugging-port={port}"]
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=find_chromium(), args=options),
    ):
        about = playwright.request.new_context().get(f"http://127.0.0.1:{port}/json/version")
        with (
            _relay_to(about.json()["webSocketDebuggerUrl"]) as relay,
            playwright.chromium.connect_over_cdp(relay) as browser,
        ):
            yield browser


@contextmanager
def _relay_to(address: str) -> Iterator[str]:
    def relay(playwright: Connection) -> None:
        with connect(address, max_size=None, proxy=None) as chromium:
            threading.Thread(target=_carry, args=(chromium, playwright), daemon=True).start()
            _carry(playwright, chromium)

    with serve(relay, "127.0.0.1", 0, max_size=None, compression=None, origins=[None]) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"ws://127.0.0.1:{server.socket.getsockname()[1]}"


def _carry(source: Connection, target: Connection) -> None:
    with suppress(ConnectionClosed):
        for message in source:
            target.send(str(message).replace('"Network.enable"', '"Network.disable"'))
