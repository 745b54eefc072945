"""A slow network, as a relay on loopback. It holds back WebSockets like any other bytes."""

import asyncio
import math
import socket
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from urllib.parse import urlsplit

from tests.helpers.server import Server

PACKET = 16_384  # bytes


class Link:
    """It starts without limits, so that JupyterLab loads quickly."""

    def __init__(self, port: int) -> None:
        self.megabits = math.inf  # a second, each way, for all connections together
        self.round_trip = 0.0  # seconds
        self._port = port
        self._busy_until = {"up": 0.0, "down": 0.0}

    async def relay(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with closing(writer), suppress(ConnectionError, asyncio.CancelledError):
            answers, server = await asyncio.open_connection("127.0.0.1", self._port)
            # Small packets must not wait for each other.
            writer.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            await asyncio.gather(
                self._carry(reader, server, "up"), self._carry(answers, writer, "down")
            )

    async def _carry(
        self, source: asyncio.StreamReader, target: asyncio.StreamWriter, way: str
    ) -> None:
        on_the_way: asyncio.Queue[tuple[float, bytes]] = asyncio.Queue()
        with closing(target):
            await asyncio.gather(self._send(source, on_the_way, way), _deliver(on_the_way, target))

    async def _send(
        self, source: asyncio.StreamReader, on_the_way: asyncio.Queue[tuple[float, bytes]], way: str
    ) -> None:
        while packet := await source.read(PACKET):
            start = max(time.monotonic(), self._busy_until[way])
            self._busy_until[way] = start + 8 * len(packet) / 1e6 / self.megabits
            on_the_way.put_nowait((self._busy_until[way] + self.round_trip / 2, packet))
        on_the_way.put_nowait((0, b""))


async def _deliver(
    on_the_way: asyncio.Queue[tuple[float, bytes]], target: asyncio.StreamWriter
) -> None:
    while True:
        due, packet = await on_the_way.get()
        if not packet:
            return
        await asyncio.sleep(due - time.monotonic())
        target.write(packet)
        await target.drain()


@contextmanager
def behind_a_link(server: Server) -> Iterator[tuple[Server, Link]]:
    """The same server at another address, and the link to it."""
    link = Link(urlsplit(server.address).port)
    done = threading.Event()

    async def serve(listener: socket.socket) -> None:
        await asyncio.start_server(link.relay, sock=listener)
        await asyncio.to_thread(done.wait)

    with socket.create_server(("127.0.0.1", 0)) as listener:
        thread = threading.Thread(target=asyncio.run, args=[serve(listener)])
        thread.start()
        try:
            yield replace(server, address=f"http://127.0.0.1:{listener.getsockname()[1]}"), link
        finally:
            done.set()
            thread.join()
