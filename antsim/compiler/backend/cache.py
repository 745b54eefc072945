"""Keeps native code on disk, for many kernels at once.

It takes the place of Numba's own cache, which writes beside the source, trusts damaged files, and
has an index that two processes can spoil. Here an entry is one file, named after all that decides
its content. Whatever goes wrong with the disk, starting is slower and nothing else.
"""

import contextlib
import functools
import hashlib
import os
import pickle
import sys
import uuid
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import llvmlite
import locket
import numba
import numpy as np
import platformdirs
from numba.core import serialize, sigutils
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult

from antsim.support.fingerprints import fingerprint

ENTRIES = "native"  # a folder of their own, so that pruning meets no other files
SHARED = Path(sys.prefix, "share", "antsim")  # an administrator may fill this for all users
MOST_BYTES = 100_000_000
LOCK_TIMEOUT_SECONDS = 60  # seconds to wait for another process, which may have been suspended
VERSIONS = sys.version, numba.__version__, llvmlite.__version__, np.__version__


def cache_folder() -> Path:
    return Path(os.environ.get("ANTSIM_CACHE") or platformdirs.user_cache_dir("antsim"))


def kept_on_disk(function: Any, identity: str) -> Any:
    """Give a cache to a Numba function that has not compiled yet.

    `identity` must change whenever the meaning of the function does.
    """
    function._cache = DiskCache(function, identity)
    return function


class DiskCache(NullCache):  # type: ignore[misc]
    def __init__(self, function: Any, identity: str) -> None:
        self.function, self.identity = function, identity

    def load_overload(self, signature: Any, context: Any) -> Any:
        """Numba asks this before it compiles. It never misses, since it compiles what it lacks."""
        context.refresh()
        arguments, returned = sigutils.normalize_signature(signature)
        facts = self.identity, arguments, returned, VERSIONS, context.codegen().magic_tuple()
        name = fingerprint(*facts)
        path = cache_folder() / ENTRIES / name
        if result := load(path, context) or load(SHARED / ENTRIES / name, context):
            return result
        with one_at_a_time(path):
            if not (result := load(path, context)):
                result = self.function._compiler.compile(arguments, returned)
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


def load(path: Path, context: Any) -> Any:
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
    return CompileResult._rebuild(context, *pickle.loads(payload))


def save(path: Path, result: Any) -> None:
    if result.library.has_dynamic_globals:  # addresses, which mean nothing to another process
        return
    payload = serialize.dumps(result._reduce())
    draft = path.with_suffix(f".{uuid.uuid4().hex}")
    with contextlib.suppress(OSError):
        prune(path.parent)
        draft.write_bytes(hashlib.sha256(payload).digest() + payload)
        draft.replace(path)  # whole or not at all, as other kernels may be reading
    remove(draft)


@functools.cache  # once in a process is enough
def prune(folder: Path) -> None:
    """Keep the most recently used entries that fit."""
    found = []
    for path in folder.glob("[0-9a-f]" * 32 + "*"):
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
