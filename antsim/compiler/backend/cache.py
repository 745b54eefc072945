"""Keeps native code on disk, where many processes can share it.

It replaces Numba's own cache, which writes beside the source, trusts damaged files, and has an
index that two processes can spoil. Here an entry is one file, named after all that decides its
content. Whatever goes wrong with the disk, starting is slower and nothing else.
"""

import contextlib
import functools
import hashlib
import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import llvmlite
import locket
import numba
import numpy as np
import platformdirs

from antsim.compiler import primitives, records
from antsim.compiler.backend.numba_internals import Compilation, set_cache, to_bytes
from antsim.support.files import draft_for
from antsim.support.fingerprints import fingerprint

ENTRIES = "native"  # a folder of their own, so that pruning meets no other files
SHARED = Path(sys.prefix, "share", "antsim")  # an administrator may fill this for all users
MOST_BYTES = 100_000_000
LOCK_TIMEOUT_SECONDS = 60  # the process that holds a lock may have been suspended
OWN_FILE = re.compile(r"\.?[0-9a-f]{32}")  # an entry, its lock, or a draft that a crash has left

# These versions and sources decide what machine code a function becomes.
TOOLCHAIN = fingerprint(
    (sys.version, numba.__version__, llvmlite.__version__, np.__version__),
    files=[*Path(__file__).parent.glob("*.py"), Path(primitives.__file__), Path(records.__file__)],
)


def cache_folder() -> Path:
    return Path(os.environ.get("ANTSIM_CACHE") or platformdirs.user_cache_dir("antsim"))


def kept_on_disk(function: Any, identity: str) -> Any:
    """Give a cache to a Numba function that has not compiled yet.

    `identity` must change whenever the meaning of the function does.
    """
    set_cache(function, functools.partial(load_or_compile, identity))
    return function


def load_or_compile(identity: str, compilation: Compilation) -> Any:
    name = fingerprint(identity, compilation.types, compilation.processor, TOOLCHAIN)
    path = cache_folder() / ENTRIES / name
    if result := load(path, compilation) or load(SHARED / ENTRIES / name, compilation):
        return result
    with one_at_a_time(path):
        if not (result := load(path, compilation)):
            result = compilation.run()
            save(path, result)
    return result


@contextlib.contextmanager
def one_at_a_time(path: Path) -> Iterator[None]:
    """One process compiles an entry while others wait. The system frees the lock after a crash."""
    lock = path.with_suffix(".lock")
    with contextlib.ExitStack() as stack:
        with contextlib.suppress(OSError, locket.LockError):
            path.parent.mkdir(parents=True, exist_ok=True)
            stack.enter_context(
                locket.lock_file(lock, timeout=LOCK_TIMEOUT_SECONDS, retry_period=0.1)
            )
        yield
    remove(lock)


def load(path: Path, compilation: Compilation) -> Any:
    """None if the entry is missing or damaged."""
    try:
        content = path.read_bytes()
    except OSError:
        return None
    checksum, payload = content[:32], content[32:]
    if checksum != hashlib.sha256(payload).digest():
        return None
    with contextlib.suppress(OSError):
        os.utime(path)  # pruning goes by the last use
    return compilation.from_bytes(payload)


def save(path: Path, result: Any) -> None:
    """Unlike `write_whole`, this does not wait for the disk: the checksum reveals a power cut."""
    if payload := to_bytes(result):
        with contextlib.suppress(OSError), draft_for(path) as draft:
            prune(path.parent)
            draft.write_bytes(hashlib.sha256(payload).digest() + payload)
            draft.replace(path)


@functools.cache  # once in a process is enough
def prune(folder: Path) -> None:
    """Keep the most recently used entries that fit."""
    found = []
    for path in (path for path in folder.glob("*") if OWN_FILE.match(path.name)):
        with contextlib.suppress(OSError):  # another process may have been quicker
            status = path.stat()
            found.append((status.st_mtime, status.st_size, path))
    total = 0
    for _, size, path in sorted(found, reverse=True):
        total += size
        if total > MOST_BYTES:
            remove(path)


def remove(path: Path) -> None:
    with contextlib.suppress(OSError):
        path.unlink()
