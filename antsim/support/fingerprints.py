"""Names for cached things. A name changes with all that decides the content, so none goes stale."""

import hashlib
from collections.abc import Iterable
from pathlib import Path


def fingerprint(*facts: object, files: Iterable[Path] = (), digits: int = 32) -> str:
    """A hash of some facts, by their `repr`, and of the content of some files.

    It is the same in every process, and wherever the files are installed.
    """
    contents = [hashlib.sha256(path.read_bytes()).hexdigest() for path in sorted(files)]
    return hashlib.sha256(ascii((facts, contents)).encode()).hexdigest()[:digits]
