"""Run `antsim lab` or `antsim demo` as people would, but away from this user's Jupyter files."""

import os
import re
import socket
import subprocess
import sysconfig
import time
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

TIMEOUT_SECONDS = 90
ANTSIM = (Path(sysconfig.get_path("scripts"), "antsim"),)


@dataclass
class Server:
    folder: Path
    printed_url: str
    address: str
    token: str
    pid: int

    def url(self, path: str) -> str:
        return f"{self.address}/{path}?token={self.token}"

    def listens_on(self) -> set[str]:
        connections = psutil.Process(self.pid).net_connections()
        return {each.laddr.ip for each in connections if each.status == "LISTEN"}

    def kernels(self) -> list[psutil.Process]:
        """The living kernel processes."""
        found = []
        for child in psutil.Process(self.pid).children():
            with suppress(psutil.NoSuchProcess):
                found += [child] if "ipykernel_launcher" in child.cmdline() else []
        return found


def lab_server(
    home: Path, port: int | None = None, antsim: Sequence[Path | str] = ANTSIM, **environment: str
) -> AbstractContextManager[Server]:
    return _server(home, [*antsim, "lab", home / "work", "--no-browser"], port, environment)


def demo_server(
    home: Path, *arguments: str, port: int | None = None, **environment: str
) -> AbstractContextManager[Server]:
    """Give `--no-browser`, or a harmless BROWSER."""
    return _server(home, [*ANTSIM, "demo", *arguments], port, environment)


def slides_server(home: Path, lecture: Path) -> AbstractContextManager[Server]:
    return _server(home, [*ANTSIM, "present", lecture, "--no-browser"], None, {})


@contextmanager
def _server(
    home: Path, command: list[Path | str], port: int | None, environment: dict[str, str]
) -> Iterator[Server]:
    """A running server that keeps all its files under `home`."""
    private = {
        "JUPYTER_CONFIG_DIR": str(home / "config"),
        "JUPYTER_DATA_DIR": str(home / "data"),
        "JUPYTER_RUNTIME_DIR": str(home / "runtime"),
        "IPYTHONDIR": str(home / "ipython"),
    }
    log = home / "server.log"
    with log.open("w") as output:
        process = psutil.Popen(
            [*command, "--port", str(port or free_port())],
            cwd=home,
            env=os.environ | private | environment,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
        )
    try:
        url = _wait_for_url(process, log)
        yield Server(home / "work", url[0], url["address"], url["token"], process.pid)
    finally:
        stop(process)


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


def _wait_for_url(process: psutil.Popen, log: Path) -> re.Match[str]:
    deadline = time.monotonic() + TIMEOUT_SECONDS
    while process.poll() is None and time.monotonic() < deadline:
        pattern = r"(?P<address>http://[\d.:]+)/\S*token=(?P<token>\S+)(?=\s)"
        if url := re.search(pattern, log.read_text(errors="replace")):
            return url
        time.sleep(0.1)
    raise RuntimeError(f"The server did not start:\n{log.read_text(errors='replace')}")


def stop(process: psutil.Popen) -> None:
    """End the server, and any kernel that it leaves behind."""
    if process.poll() is not None:
        return
    family = [process, *process.children(recursive=True)]
    process.terminate()
    for survivor in psutil.wait_procs(family, timeout=10)[1]:
        with suppress(psutil.NoSuchProcess):
            survivor.kill()
