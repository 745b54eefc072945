"""Find the students, the grade column and its maximum in the export of a course's grades."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from antsim.classroom import Refusal
from antsim.classroom.platforms.editable_csv import CsvRow
from antsim.classroom.platforms.tables import NUMBER, called, number, squeezed, words

ASSIGNMENT = re.compile(r"(?P<title>.*?)\s*[(\uff08](?P<id>\d+)[)\uff09]", re.DOTALL)
BLACKBOARD_COLUMN = re.compile(
    r"(?P<title>.*?)\s*\[[^\]\d]*(?P<maximum>\d[\d.,]*)[^\]]*\]\s*\|(?P<id>\d+)", re.DOTALL
)
# Canvas wants these between the id and the grades, in this order.
CANVAS_DETAILS = ("SIS User ID", "SIS Login ID", "Integration ID", "Root Account", "Section")
LOGINS = ("Username", "Benutzername", "Anmeldename", "Nom d'utilisateur", "Nombre de usuario")
FIRST_NAMES = ("First name", "Vorname", "Prénom", "Nombre")
LAST_NAMES = ("Last name", "Surname", "Nachname", "Nom de famille", "Nom", "Apellido(s)")
NAME = re.compile(r"[^\d@]+")
EMAIL = re.compile(r"[^@\s]+@[^@\s]+")


@dataclass(frozen=True)
class Student:
    row: CsvRow
    id: str
    name: str
    details: tuple[str, ...]  # login, e-mail, student number and the like
    email: str = ""


@dataclass(frozen=True)
class Export:
    platform: str
    header: CsvRow
    students: list[Student]
    column: int  # of the grades
    maximum: str  # as it is written; empty if the export has none
    assignment: str = ""  # tells its column from the course's others, even after a renaming
    keys: Sequence[int] = ()  # if there are any, only these columns go back with the grades
    roles: dict[str, int] = field(default_factory=dict)  # a worksheet's other columns


def headed(header: CsvRow) -> list[int]:
    return [at for at, heading in enumerate(header.cells) if heading]


def holding(pattern: re.Pattern[str], header: CsvRow, rows: list[CsvRow]) -> list[int]:
    """The columns in which most cells fit the pattern."""
    return [
        at
        for at in headed(header)
        if 2 * sum(bool(pattern.fullmatch(row[at])) for row in rows) > len(rows)
    ]


def most_like_names(columns: list[int], rows: list[CsvRow]) -> list[int]:
    """The one with the most different names in it, above all those of two words or more."""

    def likeness(at: int) -> int:
        return sum(1 + (" " in cell) for cell in {row[at] for row in rows} if NAME.fullmatch(cell))

    return sorted(filter(likeness, columns), key=likeness, reverse=True)[:1]


def canvas(header: CsvRow, body: list[CsvRow], lab: str, wanted: str | None) -> Export | None:
    """Student (or LastName and FirstName), ID, details, and a `Title (id)` for each assignment."""
    assignments = [at for at in headed(header) if ASSIGNMENT.fullmatch(header[at])]
    others = [at for at in headed(header) if at not in assignments]
    details = [at for name in CANVAS_DETAILS for at in called(header, name)]
    ids = called(header, "ID") or [
        at
        for at in others
        if at not in details and re.fullmatch(r"\d+", "".join(row[at] for row in body))
    ]
    if not assignments or len(ids) != 1:
        return None
    rows = [row for row in body if row[ids[0]]]
    if not rows:
        raise Refusal("it lists no students")
    names = called(header, "Student") + called(header, "LastName") + called(header, "FirstName")
    names = names or most_like_names([at for at in others if at not in ids + details], rows)
    personal = [at for at in details if at not in called(header, "Section")]
    students = [canvas_student(row, ids[0], names, personal) for row in rows]
    column = assignment_column(header, assignments, lab, wanted)
    maximum = points_possible([row for row in body if not row[ids[0]]], rows[0], column)
    assignment, keys = title_and_id(header[column])[1], names + ids + details
    return Export("canvas", header, students, column, maximum, assignment, keys)


def canvas_student(row: CsvRow, id_column: int, names: list[int], details: list[int]) -> Student:
    user_id = row[id_column].removesuffix(".0")  # as pandas saves a column with gaps
    if not user_id.isdecimal():
        raise Refusal(f"the id {row[id_column]!r} in row {row.number} is not a plain whole number")
    name = ", ".join(row[at] for at in names if row[at])
    return Student(row, user_id, name, tuple(row[at] for at in details))


def points_possible(others: list[CsvRow], first_student: CsvRow, column: int) -> str:
    """From the row that says so, or else from one without an id above the students."""
    labelled = [row for row in others if "pointspossible" in squeezed(" ".join(row.cells))]
    row = next(iter(labelled or [row for row in others if number(row[column])]), None)
    if not row or not row[column]:
        return ""
    if not labelled and row.number > first_student.number:
        raise Refusal(f"row {row.number} has no id; remove it, or label it 'Points Possible'")
    return clear_maximum(row[column], row)


def clear_maximum(maximum: str, row: CsvRow) -> str:
    where = f"the points possible in row {row.number}, {maximum!r},"
    if number(maximum) is None:
        raise Refusal(f"{where} are no number")
    if re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", maximum):
        raise Refusal(f"{where} can be read in two ways; write them with two decimals")
    return maximum if number(maximum) else ""


def course(header: CsvRow, body: list[CsvRow], lab: str, wanted: str | None) -> Export | None:
    """Blackboard's and Moodle's exports know a student by their login or e-mail address."""
    emails = holding(EMAIL, header, body)[:1]
    ids = called(header, *LOGINS)[:1] or emails
    names = called(header, *LAST_NAMES) + called(header, *FIRST_NAMES)
    if not ids or not names:
        return None
    keys = sorted({*names, *ids, *emails, *called(header, "Student ID", "ID number")})
    students = [
        Student(
            row,
            row[ids[0]].removesuffix(".0") if number(row[ids[0]]) else row[ids[0]],
            ", ".join(row[at] for at in names),
            tuple(row[at] for at in keys if at not in names),
        )
        for row in body
        if squeezed(row[ids[0]]) and squeezed("".join(row[at] for at in names)) != "total"
    ]
    columns = {at: found for at in headed(header) if (found := BLACKBOARD_COLUMN.match(header[at]))}
    if columns:
        column = assignment_column(header, list(columns), lab, wanted)
        maximum, assignment = columns[column].group("maximum", "id")
        maximum = clear_maximum(maximum, header)
        return Export("blackboard", header, students, column, maximum, assignment, keys)
    others = [at for at in headed(header) if at not in keys]
    if not wanted:
        raise choice_needed("it is not one assignment's grading worksheet", header, others)
    column = named_column(header, others, wanted)
    return Export("course", header, students, column, "", header[column], keys)


def choice_needed(reason: str, header: CsvRow, columns: list[int]) -> Refusal:
    choices = ", ".join(repr(header[column]) for column in columns)
    return Refusal(f"{reason}; choose with --column from {choices}")


def title_and_id(heading: str) -> tuple[str, str]:
    found = BLACKBOARD_COLUMN.match(heading) or ASSIGNMENT.fullmatch(heading)
    return (found["title"], found["id"]) if found else (heading, "")


def named_column(header: CsvRow, columns: list[int], wanted: str) -> int:
    """The column with this heading. An assignment's title or id will do."""
    fitting = [at for at in columns if words(header[at]) == words(wanted)] or [
        at for at in columns if words(wanted) in map(words, title_and_id(header[at]))
    ]
    if len(fitting) != 1:
        count = "several columns are" if fitting else "no grade column is"
        raise choice_needed(f"{count} called {wanted!r}", header, fitting or columns)
    return fitting[0]


def assignment_column(header: CsvRow, assignments: list[int], lab: str, wanted: str | None) -> int:
    """The one assignment whose title has the lab's number or name, and nothing against it."""
    if wanted:
        return named_column(header, assignments, wanted)
    if not lab:
        raise choice_needed("it is not clear where the totals go", header, assignments)
    lab_numbers = numbers_in(lab)
    name = {word for word in words(re.sub(r"^\d+[a-zA-Z]-", "", lab)) if not word.isdecimal()}
    titles = {at: title_and_id(header[at])[0] for at in assignments}
    named = {at for at, title in titles.items() if name and name <= set(words(title))}
    numbered = {at for at, title in titles.items() if lab_numbers & numbers_in(title)}
    labs = {at for at, title in titles.items() if "lab" in words(title)}
    fitting = named & numbered or named | numbered
    if len(assignments) == 1 and not numbers_in(titles[assignments[0]]):
        return assignments[0]
    # "Quiz 3" beside "Lab 1" and "Lab 2" has the number, but lab 3 is simply not there.
    if len(fitting) == 1 and (named or not labs or fitting <= labs):
        return fitting.pop()
    raise choice_needed(f"it is not clear which assignment is lab {lab}", header, assignments)


def numbers_in(title: str) -> set[str]:
    """A single letter belongs to its number, since lab 3b is not lab 3."""
    found = re.findall(r"\d+(?:\.\d+)*(?:[a-z](?![^\W\d_]))?", title.lower())
    return {one.lstrip("0") for one in found}


def decimal_mark(export: Export, separator: str) -> str:
    """The maximum's mark, or else the commonest, or else the one that goes with the separator."""
    for cells in ([export.maximum], [cell for one in export.students for cell in one.row.cells]):
        found = filter(None, map(NUMBER.fullmatch, cells))
        marks = Counter(one[0][one.start("fraction") - 1] for one in found if one["fraction"])
        if marks:
            return marks.most_common(1)[0][0]
    return "," if separator == ";" else "."
