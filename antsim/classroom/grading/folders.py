"""The folder of results. Writing it again never destroys what an instructor has put there."""

import hashlib
import itertools
import json
from pathlib import Path

from antsim.classroom import Refusal
from antsim.support.files import write_whole

FORMAT = 1


def digest_of(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


class OutFolder:
    """It remembers which files it wrote, and so can tell which were edited since."""

    def __init__(self, folder: Path, lab: str) -> None:
        self.folder, self.lab = folder, lab
        self.record = folder / "state" / "files.json"
        self.written: dict[str, str] = {}
        if self.record.exists():
            self.read_record()
        self.write_record()  # so that a folder that cannot be written is found before the work

    def read_record(self) -> None:
        try:
            record = json.loads(self.record.read_bytes())
            self.written, lab, version = record["files"], record["lab"], record["format"]
        except (ValueError, KeyError, TypeError):
            raise Refusal(f"{self.record} is damaged. Delete it, and grade again.") from None
        if version != FORMAT:
            raise Refusal(f"{self.folder} was written by a newer antsim. Please update.")
        if lab != self.lab and self.written:
            raise Refusal(f"{self.folder} holds the results of {lab}. Choose another `--out`.")

    def write_record(self) -> None:
        record = {"format": FORMAT, "lab": self.lab, "files": self.written}
        write_whole(self.record, json.dumps(record, indent=1).encode())

    def replace_all(self, files: dict[str, bytes]) -> list[Path]:
        """Write these and remove the outdated rest. Gives the edited files that were set aside."""
        kept = []
        for name in self.written | files:
            path = self.folder / name
            if path.is_file() and path.read_bytes() != files.get(name):
                if digest_of(path.read_bytes()) != self.written.get(name):
                    kept.append(set_aside(path))
                elif name not in files:
                    path.unlink()
            if name in files:
                write_whole(path, files[name])
        self.written = {name: digest_of(content) for name, content in files.items()}
        self.write_record()
        return kept


def set_aside(path: Path) -> Path:
    names = (path.with_stem(f"{path.stem}-edited-{number}") for number in itertools.count(1))
    return path.rename(next(name for name in names if not name.exists()))
