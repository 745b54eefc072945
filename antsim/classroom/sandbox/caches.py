"""Compiled code for sandboxes. The instructor's own cache may hold solutions, so it stays out."""

import contextlib
import functools
import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
import time
from importlib import metadata
from pathlib import Path

from antsim.classroom.sandbox.bubblewrap import Sandbox
from antsim.compiler.backend.cache import cache_folder
from antsim.support.paths import PACKAGE_FOLDER

KEPT_FOR = 30 * 24 * 3600  # seconds after the last use
WARM_UP = """
import antsim, matplotlib.pyplot
for name in "first-ant", "boids", "hunting", "silverfish":
    world = antsim.scenario(name, compiled=False)
    world.step()
    world.picture(720)
"""


@functools.cache
def fingerprint() -> str:
    """Changes with antsim's source, with Python, and with the libraries that decide results."""
    digest = hashlib.sha256(sys.version.encode())
    for library in "numba", "numpy", "pandas":
        digest.update(metadata.version(library).encode())
    for path in sorted(PACKAGE_FOLDER.rglob("*.py")):
        digest.update(path.read_bytes())
    return digest.hexdigest()[:16]


def warm_cache(sandbox: Sandbox) -> Path | None:
    """Made once on each machine, and only ever copied. Without a sandbox, the usual one serves."""
    if not sandbox.is_on:
        return None
    folder = cache_folder() / "sandbox" / cache_name()
    if not folder.is_dir():
        folder.parent.mkdir(parents=True, exist_ok=True)
        with sandbox.room() as room, tempfile.TemporaryDirectory(dir=folder.parent) as near:
            command = room.command([sys.executable, "-c", WARM_UP])
            result = subprocess.run(command, env=room.environment(), capture_output=True, text=True)
            if result.returncode:
                raise RuntimeError(f"antsim does not run in the sandbox:\n{result.stderr[-1000:]}")
            whole = shutil.copytree(room.folder / "cache", Path(near, "cache"))
            with contextlib.suppress(OSError):  # another process was quicker
                whole.rename(folder)
    os.utime(folder)
    prune(folder.parent)
    return folder


def prune(top: Path) -> None:
    """Remove the caches of other versions, with the tournament's, whose names begin alike."""
    for folder in top.glob("[0-9a-f]" * 16):
        with contextlib.suppress(OSError):  # another process was quicker
            if time.time() - folder.stat().st_mtime > KEPT_FOR:
                for part in sorted(top.glob(f"{folder.name}*"), reverse=True):
                    shutil.rmtree(part)


def cache_name() -> str:
    """Machines with different processors may share a home folder."""
    import llvmlite.binding

    facts = fingerprint(), llvmlite.binding.get_host_cpu_name()
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:16]
