"""Every file that antsim writes is whole or absent: it is written beside its place, then moved."""

import contextlib
import os
import shutil
import uuid
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO


@contextlib.contextmanager
def whole_file(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` at the end of the block, unless the block fails."""
    with naming(path):
        if is_device(path):
            with path.open("wb") as file:
                yield file
            return
        with draft_for(path) as draft:
            with draft.open("xb") as file:
                if path.exists():
                    shutil.copymode(path, draft)
                yield file
                file.flush()
                os.fsync(file.fileno())  # or a power cut could leave an empty file
            draft.replace(path.resolve())


def write_whole(path: Path, content: bytes) -> None:
    """Write a file, and make its folder if that is missing."""
    with naming(path):
        path.parent.mkdir(parents=True, exist_ok=True)
    with whole_file(path) as file:
        file.write(content)


def check_writable(path: Path) -> None:
    """Raise now the OSError that writing there would raise after a long run. Changes no file."""
    if not is_device(path):
        with naming(path), draft_for(path) as draft:
            draft.touch()


def is_device(path: Path) -> bool:
    """Something like /dev/stdout, which can be written to but must not be replaced."""
    return path.is_char_device() or path.is_fifo()


@contextlib.contextmanager
def draft_for(path: Path) -> Iterator[Path]:
    """An unused name beside the file, or beside the one that it links to."""
    if path.exists():
        path.open("ab").close()  # moving a draft there would ignore that the file is read-only
    draft = path.resolve().with_name(f".{uuid.uuid4().hex}.part")
    try:
        yield draft
    finally:
        draft.unlink(missing_ok=True)


@contextlib.contextmanager
def naming(path: Path) -> Iterator[None]:
    """The system's own message would name the draft, or on a full disk no file at all."""
    try:
        yield
    except OSError as error:
        raise type(error)(f"{path} cannot be written: {error.strerror or error}.") from None
