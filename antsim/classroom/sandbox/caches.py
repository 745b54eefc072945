"""Compiled code for sandboxes. The instructor's own cache may hold solutions, so it stays out."""

import contextlib
import functools
import os
import shutil
import sys
import tempfile
import time
from importlib import metadata
from pathlib import Path

from antsim.classroom.sandbox.bubblewrap import START_SECONDS, Isolation
from antsim.compiler.backend.cache import cache_folder
from antsim.compiler.backend.machine import processor_name
from antsim.support.fingerprints import fingerprint
from antsim.support.paths import PACKAGE_FOLDER

KEEP_UNUSED_SECONDS = 30 * 24 * 3600
WARM_UP = """
import matplotlib.pyplot
from antsim.classroom.compiling_ahead import compile_the_rest
compile_the_rest()
"""


@functools.cache
def installation_fingerprint() -> str:
    """Changes with antsim's source, with Python, and with the libraries that decide results."""
    versions = [metadata.version(library) for library in ("numba", "numpy", "pandas")]
    return fingerprint(sys.version, versions, files=PACKAGE_FOLDER.rglob("*.py"))


def warm_cache(isolation: Isolation) -> Path | None:
    """The cache that each sandbox gets a copy of. Without isolation, the usual one is used."""
    if not isolation.is_on:
        return None
    folder = cache_folder() / "sandbox" / cache_name()
    if not folder.is_dir():
        print("Compiling antsim for the sandbox. This is needed only once.", file=sys.stderr)
        folder.parent.mkdir(parents=True, exist_ok=True)
        with isolation.sandbox() as sandbox, tempfile.TemporaryDirectory(dir=folder.parent) as near:
            result = sandbox.run_python(["-c", WARM_UP], START_SECONDS)
            if result.status:
                raise RuntimeError(f"antsim does not run in the sandbox:\n{result.errors}")
            whole = shutil.copytree(sandbox.folder / "cache", Path(near, "cache"))
            with contextlib.suppress(OSError):  # another process was quicker
                whole.rename(folder)
    os.utime(folder)
    prune(folder.parent)
    return folder


def prune(top: Path) -> None:
    """Remove the caches of other versions, with the tournament's, whose names begin alike."""
    for folder in top.glob("[0-9a-f]" * 16):
        with contextlib.suppress(OSError):  # another process was quicker
            if time.time() - folder.stat().st_mtime > KEEP_UNUSED_SECONDS:
                for part in sorted(top.glob(f"{folder.name}*"), reverse=True):
                    shutil.rmtree(part)


def cache_name() -> str:
    """Machines with different processors may share a home folder."""
    return fingerprint(installation_fingerprint(), processor_name(), digits=16)
