"""List and read the files in a folder or a zip, within limits and without unpacking anything."""

import os
import re
import stat
import unicodedata
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from itertools import islice
from pathlib import Path
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from bs4 import UnicodeDammit

from antsim.classroom import Refusal

MB = 1_000_000
MAX_FILES = 20_000
MAX_DOWNLOAD_BYTES = 2_000 * MB
MAX_ZIP_INDEX_BYTES = 10 * MB  # room for MAX_FILES long names

CLUTTER = {
    *(".ipynb_checkpoints", ".virtual_documents", "__pycache__", ".git", ".venv", "site-packages"),
    *("__MACOSX", ".DS_Store", "Thumbs.db", "desktop.ini"),
}
# All that zipfile raises when the bytes are not what they claim to be.
DAMAGE = (BadZipFile, zlib.error, EOFError, OSError, ValueError, NotImplementedError, OverflowError)
ENCRYPTED, UTF8_NAME = 0x1, 0x800  # flags of a file in a zip


@dataclass(frozen=True)
class Member:
    """A file in a download. A folder is an entry too: an empty one may stand for a student."""

    parts: tuple[str, ...]
    size: int = 0
    modified: tuple[int, ...] = ()
    open: Callable[[], IO[bytes]] | None = None
    problem: str = ""

    @property
    def path(self) -> str:
        return "/".join(self.parts)

    @property
    def name(self) -> str:
        return self.parts[-1]

    @property
    def is_folder(self) -> bool:
        return self.open is None and not self.problem

    def read(self, limit: int) -> bytes:
        if self.problem or self.open is None:
            raise Refusal(self.problem)
        if self.size > limit:
            raise Refusal(f"it is larger than the limit of {limit / MB:g} MB")
        try:
            with self.open() as file:
                return file.read(self.size + 1)  # a bomb may hold more than it declares
        except DAMAGE as error:
            raise Refusal(f"it cannot be read ({error})") from error


@contextmanager
def open_download(path: Path) -> Iterator[list[Member]]:
    """The entries of a folder or a zip. They can be read until the `with` block ends."""
    try:
        if path.is_dir():
            yield at_most_max_files(walk(path))
        elif path.is_file():
            with path.open("rb") as file:
                yield zip_entries(file)
        else:
            raise Refusal("there is no such folder or zip file")
    except (Refusal, OSError) as error:
        raise Refusal(f"Cannot use {path}: {error}.") from error


def at_most_max_files(entries: Iterable[Member]) -> list[Member]:
    listed = list(islice(entries, MAX_FILES + 1))
    if len(listed) > MAX_FILES:
        raise too_many_files()
    return sorted(listed, key=lambda entry: entry.parts)


def too_many_files() -> Refusal:
    return Refusal(f"it holds more than the limit of {MAX_FILES:,} files")


def is_clutter(name: str) -> bool:
    return name in CLUTTER or name.startswith("._")


def readable(name: bytes) -> str:
    """A name as text, with accents composed: macOS stores é as e and an accent."""
    text = UnicodeDammit(name, ["utf-8", "cp437"]).unicode_markup
    return unicodedata.normalize("NFC", text or "")


def walk(folder: Path, above: tuple[str, ...] = ()) -> Iterator[Member]:
    for path in folder.iterdir():
        if is_clutter(path.name):
            continue
        parts = (*above, readable(os.fsencode(path.name)))
        try:
            entry = folder_entry(path, parts)
            yield entry
            if entry.is_folder:
                yield from walk(path, parts)
        except OSError as error:
            yield Member(parts, problem=f"it cannot be read ({error.strerror})")


def folder_entry(path: Path, parts: tuple[str, ...]) -> Member:
    about = path.lstat()
    if stat.S_ISDIR(about.st_mode):
        return Member(parts)
    if not stat.S_ISREG(about.st_mode):  # a link could lead anywhere, and a pipe never ends
        return Member(parts, problem="it is a link or a special file, not an ordinary file")
    modified = datetime.fromtimestamp(about.st_mtime).timetuple()[:6]
    return Member(parts, about.st_size, modified, lambda: path.open("rb"))


def zip_entries(file: IO[bytes]) -> list[Member]:
    if index_size(file) > MAX_ZIP_INDEX_BYTES:
        raise too_many_files()
    try:
        archive = ZipFile(file)
    except DAMAGE as error:
        raise Refusal("it is not a zip file, or is damaged or incomplete") from error
    if sum(member.file_size for member in archive.infolist()) > MAX_DOWNLOAD_BYTES:
        raise Refusal(f"it unpacks to more than the limit of {MAX_DOWNLOAD_BYTES / MB:g} MB")
    entries = (zip_entry(archive, member) for member in archive.infolist())
    return at_most_max_files(entry for entry in entries if entry)


def index_size(file: IO[bytes]) -> int:
    """The size of a zip's list of files, which ZipFile would load whole, however long it is."""
    file.seek(max(0, file.seek(0, os.SEEK_END) - 70_000))
    _, found, record = file.read().rpartition(b"PK\x05\x06")
    size = int.from_bytes(record[8:12], "little")
    return size if found and size != 0xFFFFFFFF else 0  # that value means "stated elsewhere"


def zip_entry(archive: ZipFile, member: ZipInfo) -> Member | None:
    stored_as = "utf-8" if member.flag_bits & UTF8_NAME else "cp437"
    name = readable(member.orig_filename.encode(stored_as)).replace("\\", "/")
    parts = tuple(part for part in name.split("/") if part not in ("", "."))
    if ".." in parts or re.match(r"/|[A-Za-z]:/", name):
        raise Refusal(f"the path {name!r} leaves the folder")
    if not parts or any(map(is_clutter, parts)):
        return None
    if stat.S_ISLNK(member.external_attr >> 16):
        raise Refusal(f"{name!r} is a link, which could leave the folder")
    if member.flag_bits & ENCRYPTED:
        raise Refusal("it is encrypted; zip it again without a password")
    if name.endswith("/"):
        return Member(parts)
    if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # the others unpack without bound
        return Member(parts, problem="it is compressed in an unusual way; zip it again")
    return Member(parts, member.file_size, member.date_time, partial(archive.open, member))
