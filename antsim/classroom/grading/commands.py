"""`antsim grade`, from its arguments to what it prints."""

from collections import Counter
from pathlib import Path
from typing import Any

from antsim.checks.panels import printable
from antsim.classroom import Refusal
from antsim.classroom.grading.batches import MarkCache, mark_rows
from antsim.classroom.grading.final_marks import FinalMarks
from antsim.classroom.grading.folders import OutFolder
from antsim.classroom.grading.grades_csv import grades_csv, table_bytes
from antsim.classroom.grading.keys import with_secret_seed
from antsim.classroom.grading.pages import feedback_page, page_names, report_page, short_comment
from antsim.classroom.grading.review import with_reasons
from antsim.classroom.grading.rows import Row, row_for
from antsim.classroom.marks.decisions import MARKS_FOLDER, OVERRIDES
from antsim.classroom.marks.results import MARKS_FILE, LabResults
from antsim.classroom.marks.rules import read_rules
from antsim.classroom.marks.work import Work
from antsim.classroom.notebooks.labs import find_lab
from antsim.classroom.notebooks.masters import read_course
from antsim.classroom.platforms.feedback import feedback_zip
from antsim.classroom.platforms.gradebook import Gradebook
from antsim.classroom.platforms.submissions import read_submissions
from antsim.classroom.sandbox.bubblewrap import Isolation
from antsim.classroom.similarity.pages import similar_work
from antsim.classroom.tutors.pages import marking_pages
from antsim.classroom.tutors.shares import tutors_in
from antsim.compiler.backend.cache import cache_folder

MOST_LINES = 30
CHANGE_COLUMNS = ["when", "student", "before", "after", "why"]
NO_SANDBOX = """\
Students' code cannot be isolated: {problem}.
Without a sandbox it could read or delete your files, see the solutions, and use your network.
On Debian or Ubuntu, and in WSL, run `sudo apt install bubblewrap`. If it is installed, this machine
probably forbids user namespaces. Or, on a machine with nothing to lose, add `--no-sandbox`."""


def isolation_for(is_wanted: bool, is_here: bool, *private: Path) -> Isolation:
    isolation = Isolation(
        is_wanted, tuple(str(path.resolve()) for path in (*private, cache_folder()))
    )
    if is_here and (problem := isolation.problem()):
        raise Refusal(NO_SANDBOX.format(problem=problem))
    return isolation


def check_apart(out: Path, submissions: Path) -> None:
    if out.resolve().is_relative_to(submissions.resolve()):
        raise Refusal(f"`--out` cannot lie in {submissions}, which is only read.")


class Grading:
    """Making one reads the course and the download, so that bad input is refused at once."""

    def __init__(
        self,
        download: Path,
        course: Path,
        lab: str,
        out: Path,
        gradebook: Path | None = None,
        column: str | None = None,
        groups: Path | None = None,
        tutors: str | None = None,
    ) -> None:
        masters = {master.lab: master for master in read_course(course)}
        self.lab = find_lab(list(masters), lab)
        if not self.lab.points:
            raise Refusal(f"{self.lab.name} has no graded exercise.")
        check_apart(out, download)
        self.master, self.download, self.course, self.out = masters[self.lab], download, course, out
        self.rules, self.tutors = read_rules(course, list(masters)), tutors_in(tutors)
        self.gradebook = Gradebook(gradebook, self.lab.name, column, out) if gradebook else None
        self.everyone = read_submissions(download, groups)
        self.unmatched: list[str] = []
        self.notes: list[str] = []  # printed at the end
        if self.gradebook:
            matching = self.gradebook.match(self.everyone)
            self.everyone = [*matching.submissions, *matching.missing]
            self.unmatched, self.notes = matching.unmatched, matching.notes
        self.rows = [row_for(one, self.lab, list(masters)) for one in self.everyone]
        self.rows.sort(key=lambda row: row.student.casefold())

    def run(self, isolated: bool = True, workers: int | None = None, cluster: Any = None) -> bool:
        """Grade and write the results. Say whether the grader and people's rows all worked."""
        isolation = isolation_for(isolated, cluster is None, self.download, self.course, self.out)
        folder = OutFolder(self.out, self.lab.name)
        final = FinalMarks(folder, self.lab, self.rules, self.rows)
        if not self.gradebook:
            final.check_gradebook_not_needed()
        count = self.mark_notebooks(isolation, workers, cluster)
        marks = final.settle(self.unmatched)
        files = self.filled_gradebook(final)
        changes = final.note_changes()
        files |= self.feedback(marks)
        files["grades.csv"] = grades_csv(self.rows, marks.results, self.lab)
        files["changes.csv"] = table_bytes([CHANGE_COLUMNS, *marks.changes])
        works = final.works()
        files |= self.pages_for_tutors(works, marks)
        files["similar.html"], similar = similar_work(self.master, works)
        self.notes += [f"Similar work: {similar} to look at, in similar.html."] if similar else []
        files["report.html"] = report_page(self.rows, marks, self.lab, changes, similar)
        # It is written last, so that the run after a killed one lists the same changes.
        files[MARKS_FILE] = marks.as_json()
        for path in folder.replace_all(files):
            self.notes.append(f"A file that you had edited is kept as {path}.")
            if path.name.startswith("grades-"):
                self.notes.append(f"Marks are not read from it. Put them in {OVERRIDES}.")
        print(printable("\n".join(self.summary(count, marks, changes))))
        return not marks.problems and all(row.status != "grader-error" for row in self.rows)

    def mark_notebooks(self, isolation: Isolation, workers: int | None, cluster: Any) -> int:
        master = with_secret_seed(self.master, self.course, self.out / "state")
        cache = MarkCache(self.out / "state", master.lab)
        count = mark_rows(self.rows, master, cache, isolation, workers, cluster)
        for row in self.rows:
            if row.cells:
                row.marks = with_reasons(row.marks, row.cells, self.lab)
                row.find_answers(self.lab)
        return count

    def filled_gradebook(self, final: FinalMarks) -> dict[str, bytes]:
        """Marks go into the export, and the grades that people put there go into the marks."""
        if not self.gradebook:
            return {}
        results, most = final.marks.results, self.lab.points
        points = {one.student: one.points for one in results}
        by_hand = self.gradebook.by_hand(self.everyone, points, most)
        final.keep_grades(by_hand, self.gradebook.excused(self.everyone))
        comments = {one.student: short_comment(one, self.lab) for one in results}
        filled = self.gradebook.fill(self.everyone, points, most, comments)
        self.notes += [*filled.notes, f"Upload {self.out / 'gradebook.csv'}."]
        return {"gradebook.csv": filled.content}

    def feedback(self, marks: LabResults) -> dict[str, bytes]:
        pages = {
            row.student: feedback_page(row, result, self.lab)
            for row, result in zip(self.rows, marks.results, strict=True)
        }
        files = {name: pages[student] for student, name in page_names(self.rows).items()}
        returned = feedback_zip(pages, self.everyone, unequal_teams(self.rows, marks))
        self.notes += returned.notes
        return files | ({"feedback.zip": returned.content} if returned.content else {})

    def pages_for_tutors(self, works: list[Work], marks: LabResults) -> dict[str, bytes]:
        pages = marking_pages(self.lab, works, self.tutors, self.out)
        if pages and any(one.waiting for one in marks.results):
            self.notes.append(
                f"The tutors' pages are in {self.out / 'marking'}. "
                f"Put the files that they send back in {self.out / MARKS_FOLDER}, and grade again."
            )
        return pages

    def summary(self, count: int, marks: LabResults, changes: list[list[str]]) -> list[str]:
        statuses = Counter(row.status for row in self.rows).most_common()
        counts = ", ".join(f"{number} {status}" for status, number in statuses)
        lines = [f"{self.lab.name}: {counts}. Notebooks run this time: {count}."]
        lines += listed(
            "To review",
            [f"{one.student}: {reason}" for one in marks.results for reason in one.review],
        )
        lines += listed(
            "Changed",
            [
                f"{who}: from {old or 'none'} to {new or 'none'}. {why}."
                for _, who, old, new, why in changes
            ],
        )
        waiting = Counter(reason for one in marks.results for reason in one.waiting)
        lines += listed(
            "No final mark yet", [f"{why}: {number}" for why, number in waiting.most_common()]
        )
        ending = f"See report.html, grades.csv and feedback in {self.out}."
        return [*lines, *self.notes, *marks.problems, ending]


def unequal_teams(rows: list[Row], marks: LabResults) -> set[str]:
    """The teams in which one member has a mark, a comment or a penalty of their own."""
    first: dict[str, object] = {}
    teams = set()
    for row, one in zip(rows, marks.results, strict=True):
        shown = one.points, one.scores, one.comments, one.lateness, one.is_excused
        if (team := row.submission.team) and first.setdefault(team, shown) != shown:
            teams.add(team)
    return teams


def listed(heading: str, lines: list[str]) -> list[str]:
    """A long list would push the rest off the screen."""
    if len(lines) > MOST_LINES:
        lines = [*lines[:MOST_LINES], f"And {len(lines) - MOST_LINES} more, in report.html."]
    return [f"{heading}:", *(f"  {line}" for line in lines)] if lines else []
