"""The grades and comments that antsim has written into a platform's exports, over all runs.

Whatever else an export holds is a person's decision.
"""

import hashlib
import html
import json
import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from antsim.classroom import Refusal
from antsim.classroom.platforms.tables import number, read_table, squeezed
from antsim.support.files import write_whole

FORMAT = 1


class Cells(NamedTuple):
    """A row's grade and comment, without what a platform or a spreadsheet may change in them."""

    grade: str
    comment: str

    @classmethod
    def of(cls, grade: str, comment: str) -> "Cells":
        value = number(grade)
        text = html.unescape(re.sub("<[^>]*>", " ", comment))
        return cls(grade if value is None else f"{value.normalize():f}", squeezed(text) or comment)


class Written:
    """For each row of one assignment, what antsim has put there, oldest first."""

    def __init__(self, folder: Path | None, assignment: str) -> None:
        self.path = folder and folder / "state" / "written.json"
        self.assignments: dict[str, dict[str, list[Cells]]] = {}
        self.unrecorded: dict[str, tuple[float, float]] = {}
        if self.path and self.path.exists():
            self.assignments = read_record(self.path)
        elif folder:
            self.unrecorded = last_marks(folder)
        self.rows = self.assignments.setdefault(assignment, {})

    def own(self, row: str, found: Cells) -> Cells:
        """Those of the cells that are antsim's, with the other left empty."""
        history = self.rows.get(row, [])
        # Once an upload has arrived, an older grade can only come back by a person's hand.
        for field in (1, 0):
            values = [cells[field] for cells in history]
            if found[field] and found[field] in values:
                del history[: values.index(found[field])]
        return Cells(
            found.grade if any(one.grade == found.grade for one in history) else "",
            found.comment if any(one.comment == found.comment for one in history) else "",
        )

    def is_overtaken(self, row: str, grade: str) -> bool:
        """Whether antsim has written another grade since this one."""
        return bool(grade) and self.rows[row][-1].grade not in ("", grade)

    def is_older_than(self, export: Path) -> bool:
        return self.path is not None and self.path.stat().st_mtime < export.stat().st_mtime

    def add(self, row: str, cells: Cells) -> None:
        if any(cells) and self.rows.setdefault(row, [])[-1:] != [cells]:
            self.rows[row].append(cells)

    def save(self) -> None:
        if self.path:
            record = {"format": FORMAT, "assignments": self.assignments}
            write_whole(self.path, json.dumps(record).encode())


def read_record(path: Path) -> dict[str, dict[str, list[Cells]]]:
    try:
        record = json.loads(path.read_bytes())
        if record["format"] != FORMAT:
            raise Refusal(f"{path} was written by a newer antsim. Please update.")
        return {
            assignment: {row: [Cells(*one) for one in history] for row, history in rows.items()}
            for assignment, rows in record["assignments"].items()
        }
    except (ValueError, KeyError, TypeError, AttributeError):
        raise Refusal(
            f"{path} is damaged. Delete it, and grade again. "
            "The grades that are then in the export will count as given by hand."
        ) from None


def last_marks(folder: Path) -> dict[str, tuple[float, float]]:
    """Each student's points and their maximum, from results that have no record of grades yet.

    A grades.csv that a person has edited no longer tells what antsim gave.
    """
    table = folder / "grades.csv"
    with suppress(OSError, ValueError, KeyError, TypeError, Refusal):
        digests = json.loads((folder / "state" / "files.json").read_bytes())["files"]
        if hashlib.sha256(table.read_bytes()).hexdigest() == digests[table.name]:
            return {
                one["student"]: (float(one["points"]), float(one["max_points"]))
                for one in read_table(table, dict.fromkeys(["student", "points", "max_points"], ()))
                if one["points"]
            }
    return {}
