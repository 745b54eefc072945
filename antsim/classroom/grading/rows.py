"""One row for each student: which of their files counts, and what it earned."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from antsim.checks.verdicts import Verdict
from antsim.classroom import Refusal
from antsim.classroom.grading.marking import Mark
from antsim.classroom.notebooks.labs import Cell, Lab
from antsim.classroom.notebooks.reading import (
    code_of,
    is_untouched,
    likeness,
    read_notebook,
    which_lab,
)
from antsim.classroom.platforms.submissions import Submission, Upload


@dataclass
class Row:
    student: str
    status: str  # graded, untouched, unreadable, wrong-lab, missing or grader-error
    note: str = ""
    file: str = ""
    late: bool = False
    submissions: int = 0
    team: str = ""
    code: Sequence[str] = ()
    is_partial: bool = False  # such as an Untitled.ipynb with one try in it
    marks: dict[str, Mark] = field(default_factory=dict)

    def earned(self, lab: Lab) -> dict[str, float]:
        """The points for each exercise. Without a mark there are none, which is not 0."""
        return {
            one.name: one.points if self.marks[one.name].shown.passed else 0
            for one in lab.exercises
            if self.marks
        }

    def points(self, lab: Lab) -> float | None:
        return round(sum(self.earned(lab).values()), 6) if self.marks else None


def row_for(submission: Submission, lab: Lab, course: Sequence[Lab]) -> Row:
    """The newest file counts. Partial notebooks, untouched copies and other labs come last."""
    rows = [row_of(submission.student, upload, lab, course) for upload in submission.uploads]
    if not rows:
        others = ", ".join(submission.others[:5])
        note = f"No notebook was handed in{f', only {others}' if others else ''}."
        rows = [Row(submission.student, "unreadable" if others else "missing", note)]
    rank = {"untouched": 2, "wrong-lab": 3}
    row = min(rows, key=lambda row: rank.get(row.status, row.is_partial))
    row.submissions, row.team = len(submission.uploads), submission.team
    if row is not rows[0]:
        newest = "only a part of the lab" if rows[0].is_partial else rows[0].status
        row.note += f" The newest file, {rows[0].file}, is {newest}, so this one counts."
    if row.status == "unreadable" and (older := [one for one in rows if one.status == "graded"]):
        row.note += f" An older file can be read: {older[0].file}."
    row.note = row.note.strip()
    return row


def row_of(student: str, upload: Upload, lab: Lab, course: Sequence[Lab]) -> Row:
    row = Row(student, "unreadable", upload.problem, upload.name, upload.late)
    if not upload.problem:
        try:
            classify(row, read_notebook(upload.content), lab, course)
        except Refusal as problem:
            row.note = str(problem)
    return row


def classify(row: Row, cells: Sequence[Cell], lab: Lab, course: Sequence[Lab]) -> None:
    found = which_lab(cells, course, lab)
    if found != lab:
        row.status = "wrong-lab"
        row.note = f"This is {found.name}." if found else f"It holds no exercise of {lab.name}."
    elif is_untouched(cells, lab):
        row.status, row.note = "untouched", "Its code is as it was handed out. Was it saved?"
        row.marks = {one.name: Mark(Verdict("unanswered")) for one in lab.exercises}
    else:
        row.status, row.code = "graded", code_of(cells)
        row.is_partial = likeness(cells, lab)[0] <= 0.5
