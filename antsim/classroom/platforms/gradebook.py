"""Fill in the instructor's own export of grades. See docs/instructors/platforms.md."""

import html
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from pathlib import Path

from antsim.classroom import Refusal
from antsim.classroom.platforms.editable_csv import CsvRow, read_csv
from antsim.classroom.platforms.exports import Export, Student, canvas, course, decimal_mark
from antsim.classroom.platforms.matching import Roster, may_be
from antsim.classroom.platforms.submissions import Submission, named_apart
from antsim.classroom.platforms.tables import below, number
from antsim.classroom.platforms.worksheets import worksheet
from antsim.classroom.platforms.written import Cells, Written

UNGRADABLE = {"EX": "excused", "N/A": "not open to grading"}  # Canvas's words, in every language
NO_GRADE = re.compile(r"-?|(needs grading|in progress).*", re.IGNORECASE)
ANONYMOUS = """\
The download is from a Canvas assignment with anonymous grading, so nothing in it says which row \
of the gradebook is whose, and Canvas imports no grades for such an assignment.
Leave out `--gradebook`, or turn off anonymous grading in Canvas and download both again."""
SET_BACK = """\
This export is newer than the last gradebook.csv, but has an earlier grade of antsim's for: {names}.
If somebody has set these grades back, give them as totals in overrides.csv. If the upload is \
still to come, give the export that you used last time, or empty their cells in this one."""

Points = Mapping[str, float | None]


@dataclass(frozen=True)
class Matching:
    # All that were given, with the teams and lateness that the export adds. A group's
    # submission has become one for each member.
    submissions: list[Submission]
    unmatched: list[str]  # the students among those who have no row of their own
    missing: list[Submission]  # an empty one for each row that no submission matches
    notes: list[str]  # for the instructor to read before uploading


@dataclass(frozen=True)
class Filled:
    content: bytes
    notes: list[str]  # they name each grade and comment that stays


class Gradebook:
    def __init__(
        self, path: Path, lab: str, column: str | None = None, out: Path | None = None
    ) -> None:
        """`out` is the folder of results, which remembers the grades that antsim wrote."""
        try:
            self.sheet = read_csv(path)
            self.export = read_export(self.sheet.rows, lab, column)
        except (Refusal, OSError) as error:
            raise Refusal(f"Cannot use the gradebook {path}: {error}.") from error
        self.path, self.column = path, self.export.header[self.export.column]
        self.comments = self.export.roles.get("comments")
        self.maximum = number(self.export.maximum)
        self.mark = decimal_mark(self.export, self.sheet.separator)
        self.roster = Roster(self.export)
        self.written = Written(out, f"{self.export.platform} {self.export.assignment}".strip())

    def match(self, submissions: Sequence[Submission]) -> Matching:
        if any(one.platform == "canvas" and "anon_" in one.platform_id for one in submissions):
            raise Refusal(ANONYMOUS)
        students = sorted(self.roster.placed(submissions), key=lambda one: one.student)
        matched = {one.row_id for one in students}
        missing = [
            Submission(
                row.name, row.id, platform=self.export.platform, row_id=row.id, email=row.email
            )
            for row in self.export.students
            if row.id not in matched
        ]
        return Matching(
            students,
            unmatched=[one.student for one in students if not one.row_id],
            missing=named_apart(missing, [one.student for one in students]),
            notes=[self.scaling(), *self.unlisted_groups(submissions if missing else [])],
        )

    def scaling(self) -> str:
        if self.maximum:
            return f"Marks go in {self.column!r}, scaled to its maximum, {self.export.maximum}."
        return f"Marks go in {self.column!r} unscaled, since it states no points possible."

    def unlisted_groups(self, submissions: Sequence[Submission]) -> list[str]:
        """Canvas gives a group's file the name of the group and the id of one member."""
        return [
            f"The file of {one.student} has the id of {row.name}. "
            "If that is a group, give `--groups`, or its other members get no mark."
            for one in submissions
            if one.platform == self.export.platform == "canvas" and not one.team
            if (row := self.roster.by_id.get(one.platform_id)) and not may_be(one.name, row)
        ]

    def excused(self, submissions: Sequence[Submission]) -> set[str]:
        rows = self.rows(submissions)
        return {name for name, row in rows.items() if row.row[self.export.column].upper() == "EX"}

    def by_hand(
        self, submissions: Sequence[Submission], points: Points, max_points: float
    ) -> dict[str, float]:
        """The grades that people gave in the platform in place of these, in the lab's points."""
        scale = Decimal(str(max_points)) / self.maximum if self.maximum and max_points else 1
        return {
            name: round(float(value * scale), 6)
            for name, row in self.rows(submissions).items()
            if (value := number(self.theirs(row).grade)) is not None
            and value != number(self.grade(points.get(name), max_points))
        }

    def fill(
        self,
        submissions: Sequence[Submission],
        points: Points,
        max_points: float,
        comments: Mapping[str, str] | None = None,
    ) -> Filled:
        """The export with the marks in it. What a person has put there stays."""
        self.refuse_grades_set_back(submissions, points, max_points)
        changes: dict[tuple[CsvRow, int], str] = {}
        notes = []
        for name, student in self.rows(submissions).items():
            grade = self.grade(points.get(name), max_points)
            comment = as_html((comments or {}).get(name, "")) if self.comments is not None else ""
            notes += self.what_stays(student, grade, comment)
            theirs, own = self.theirs(student), self.own(student)
            if theirs.grade and theirs.grade != Cells.of(grade, "").grade:
                continue  # a comment would speak of another mark
            new = Cells("" if theirs.grade else grade, "" if theirs.comment else comment)
            for column, value in zip((self.export.column, self.comments), new, strict=True):
                if value and column is not None:
                    changes[student.row, column] = value
            new = Cells.of(*new)
            self.written.add(student.id, Cells(new.grade or own.grade, new.comment or own.comment))
        self.written.save()  # first, so that no grade gets out that antsim would not know again
        if not self.export.keys:
            return Filled(self.sheet.changed(changes), notes)
        # The platform would put back the old grades of every other column.
        columns = [*self.export.keys, self.export.column]
        return Filled(self.sheet.narrowed(changes, self.export.header, columns), notes)

    def refuse_grades_set_back(
        self, submissions: Sequence[Submission], points: Points, max_points: float
    ) -> None:
        """Only antsim's comment tells a grade that was set back from one never replaced."""
        names = [
            name
            for name, student in self.rows(submissions).items()
            if self.written.is_overtaken(student.id, found := self.own(student).grade)
            and Cells.of(self.grade(points.get(name), max_points), "").grade not in ("", found)
        ]
        if names and self.comments is None and self.written.is_older_than(self.path):
            raise Refusal(SET_BACK.format(names="; ".join(names)))

    def what_stays(self, student: Student, grade: str, comment: str) -> list[str]:
        name, cell, theirs = student.name, student.row[self.export.column], self.theirs(student)
        if cell.upper() in UNGRADABLE:
            return [f"{name} is {UNGRADABLE[cell.upper()]}, so that cell stays as it is."]
        if theirs.grade and theirs.grade != Cells.of(grade, "").grade:
            instead = f" It would give {grade}." if grade else ""
            return [f"{name} keeps the grade {cell}, which antsim did not write.{instead}"]
        if not grade and self.own(student).grade:
            return [f"{name} has no final mark now, but still has {cell} from an earlier upload."]
        if theirs.comment and comment and theirs.comment != Cells.of("", comment).comment:
            return [f"{name} keeps a comment that antsim did not write."]
        return []

    def rows(self, submissions: Sequence[Submission]) -> dict[str, Student]:
        """The row of each of these matched submissions."""
        rows = {one.student: self.roster.by_id[one.row_id] for one in submissions if one.row_id}
        for name, student in rows.items():
            if mark := self.written.unrecorded.pop(name, None):
                self.written.add(student.id, Cells.of(self.grade(*mark), ""))
        return rows

    def found(self, student: Student) -> Cells:
        grade = student.row[self.export.column]
        comment = "" if self.comments is None else student.row[self.comments]
        return Cells.of("" if NO_GRADE.fullmatch(grade) else grade, comment)

    def own(self, student: Student) -> Cells:
        return self.written.own(student.id, self.found(student))

    def theirs(self, student: Student) -> Cells:
        """What a person has put in this row."""
        found, own = self.found(student), self.own(student)
        return Cells("" if own.grade else found.grade, "" if own.comment else found.comment)

    def grade(self, points: float | None, max_points: float) -> str:
        if points is None:
            return ""
        value, places = Decimal(str(points)), 2
        if self.maximum and max_points:
            value = value * self.maximum / Decimal(str(max_points))
            # With fewer places, full marks could round to above the maximum, which Moodle skips.
            places = max(places, len(str(self.maximum).partition(".")[2]))
        return str(value.quantize(Decimal(10) ** -places, ROUND_HALF_UP)).replace(".", self.mark)


def fill_totals(
    path: Path,
    column: str | None,
    out: Path,
    totals: Mapping[tuple[str, str], float | None],
    maximum: float,
) -> Filled:
    """An export with one total for each student, who is given as `person` and name."""
    book = Gradebook(path, "", column, out)
    students = named_apart([Submission.of_person(*who) for who in totals])
    points = {one.student: total for one, total in zip(students, totals.values(), strict=True)}
    matching = book.match(students)
    filled = book.fill(matching.submissions, points, maximum)
    notes = [f"{name} matches no row of the gradebook." for name in matching.unmatched]
    notes += [f"{one.student} has no results, so that cell stays." for one in matching.missing]
    return Filled(filled.content, [book.scaling(), *filled.notes, *notes])


def as_html(comment: str) -> str:
    """Moodle shows a comment as HTML, and a spreadsheet would take `=` for a formula."""
    text = html.escape(" ".join(comment.replace("\0", "").split()), quote=False)
    return re.sub(r"^[=+\-@]", lambda sign: f"&#{ord(sign[0])};", text)


def read_export(rows: list[CsvRow], lab: str, column: str | None) -> Export:
    fullest = max((row.filled for row in rows), default=0)
    header = next((row for row in rows if 2 * row.filled > fullest), None)
    if not header or not (body := below(header, rows)):
        raise Refusal("it lists no students")
    export = (
        canvas(header, body, lab, column)
        or worksheet(header, body, column)
        or course(header, body, lab, column)
    )
    if not export:
        raise Refusal(
            "it is neither a Moodle grading worksheet (in the assignment: Download grading "
            "worksheet) nor an export of a course's grades with an assignment in it, or "
            "its columns have been removed or renamed"
        )
    first: dict[str, CsvRow] = {}
    for one in export.students:
        if first.setdefault(one.id, one.row) is not one.row:
            both = f"rows {first[one.id].number} and {one.row.number}"
            raise Refusal(f"{both} have the same id, {one.id}; remove one of them")
    return export
