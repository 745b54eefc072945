"""The labs added up, and three weeks of a course from the first download to the totals."""

import json
import shutil
import signal
import subprocess
import sys
import zipfile

import pytest

from antsim.classroom import Refusal
from antsim.classroom.grading.folders import digest_of
from antsim.classroom.marks.results import LabResults, StudentResult
from antsim.classroom.marks.rules import CourseRules, TermPart, read_rules
from antsim.classroom.marks.term import term_marks
from antsim.classroom.notebooks.labs import Lab
from antsim.support.files import write_whole
from tests.helpers import notebooks
from tests.helpers.commands import arguments, grades, hand_in, needs_sandbox
from tests.helpers.course import COURSE
from tests.helpers.semester import RULES, Assignment, run, table, term, totals, write_course

BEST_TWO = CourseRules(parts=(TermPart("labs", ("1", "2", "3"), 2, 100),))
KILLED = """
import os, signal
from antsim.classroom.grading import folders
from antsim.cli import app
write = folders.write_whole
def dying(path, content):
    write(path, content)
    if path.name == "grades.csv":
        os.kill(os.getpid(), signal.SIGKILL)
folders.write_whole = dying
app()
"""


def labs_named(*names):
    return [Lab(name, (), ()) for name in names]


def mark(points=None, status="graded", student="Ann Lee", person="ann@example.org", **more):
    return StudentResult(student, status, person=person, points=points, **more)


def standings_of(*labs):
    return term_marks({str(at): LabResults(10, lab) for at, lab in enumerate(labs, 1)}, BEST_TWO)


def test_the_courses_rules_are_the_syllabus():
    labs = labs_named(*(path.stem for path in COURSE.glob("*.py")))
    rules = read_rules(COURSE, labs)
    assert [(len(one.labs), one.best, one.weight) for one in rules.parts] == [
        (13, 10, 60),
        (1, 1, 40),
    ]
    assert rules.late.percent_per_day == 0


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("percent_per_day", "percent_a_day", "`percent_a_day`, which is none of"),
        ("= 10", '= "10%"', "must be a number"),
        ("= 10", "= 0,5", "line 2"),
        ("= 40", "= 30", "add up to 90"),
        ("best = 1", "best = 3", "from 1 to 2"),
        ('["03"]', '["02"]', "02-b is listed twice"),
        ('["03"]', '["04"]', "names no lab"),
        ("[late]", "format = 2\n[late]", "format is 2"),
        ("[late]", '[due]\n01 = "01/02/2027"\n[late]', "could be in"),
    ],
)
def test_a_slip_in_the_rules_is_named(tmp_path, old, new, words):
    (tmp_path / "grading.toml").write_text(RULES.replace(old, new))
    with pytest.raises(Refusal, match=words):
        read_rules(tmp_path, labs_named("01-a", "02-b", "03-c"))


@pytest.mark.parametrize(
    ("third", "total"),
    [
        ([mark(10)], 90),
        ([mark(status="missing")], 60),
        ([], 60),
        ([mark(is_excused=True)], 60),
        ([mark(waiting=["no mark for why"])], None),
        ([mark(status="unreadable")], None),
        ([mark(status="missing", waiting=["it has an extension"])], None),
    ],
)
def test_only_final_marks_are_added_up(third, total):
    [ann] = standings_of([mark(8)], [mark(4)], third)
    assert (ann.total(BEST_TWO), ann.so_far(BEST_TWO)) == (total, total or 60)


def test_a_lab_that_is_not_graded_yet_is_not_a_0():
    [ann] = standings_of([mark(8)])
    assert (ann.total(BEST_TWO), ann.so_far(BEST_TWO), ann.warnings(BEST_TWO)) == (None, 80, [])


def test_two_weak_labs_in_a_row_are_a_warning():
    [ann] = standings_of([mark(10)], [mark(5)], [mark(status="missing")])
    assert ann.warnings(BEST_TWO) == ["Below 60% in 2 and 3.", "Nothing handed in for 3."]


def test_a_name_joins_the_one_person_that_it_fits():
    named = mark(6, student="leeann", person="leeann")
    [ann] = standings_of([named], [mark(8)], [mark(2, student="Ann Married")])
    assert ann.total(BEST_TWO) == 70
    with pytest.raises(Refusal, match="not clear who leeann of 1"):
        standings_of([named], [mark(8), mark(3, student="Ann Lee (7)", person="al@example.org")])


def test_marks_that_may_be_out_of_date_are_not_added_up(tmp_path):
    write_course(tmp_path / "course")
    lab = Assignment(tmp_path, "03")
    lab.hand_in("Ann Lee")
    lab.grade("--no-sandbox")
    assert "Ann Lee, 03-essay: not final (no mark for claim, plot)" in term(tmp_path).output
    lab.write("overrides.csv", "Ann Lee,total,5")
    assert "Grade 03-essay again" in term(tmp_path).output
    lab.grade("--no-sandbox")
    assert (term(tmp_path).exit_code, totals(tmp_path, "so_far")[0]) == (0, "50")
    (lab.out / "grades.csv").write_text("my own changes")
    assert "was edited" in term(tmp_path).output


RELEASED_TABLE = b"""\
student,status,points,max_points,spinner,snacker,ticks_for,late,submissions,team,file,note\r
a,graded,2,3,0,1,1,,1,,a.ipynb,\r
b,graded,3,3,1,1,1,,1,,b.ipynb,\r
"""


@pytest.fixture
def released(tmp_path):
    """A folder of results as version 0.1 wrote it, without its pages."""
    course = shutil.copytree(
        notebooks.COURSE, tmp_path / "course", ignore=shutil.ignore_patterns(".*")
    )
    (course / "grading.toml").write_text('[term.labs]\nlabs = ["01"]\nweight = 100')
    out = tmp_path / "results" / "01"
    record = {"format": 1, "lab": "01-small", "files": {"grades.csv": digest_of(RELEASED_TABLE)}}
    write_whole(out / "grades.csv", RELEASED_TABLE)
    write_whole(out / "state" / "files.json", json.dumps(record).encode())
    write_whole(out / "state" / "0c8a9f65fefa1096d281693100724828.json", b"{}")
    return out


def test_released_results_are_added_up(tmp_path, released):
    assert (term(tmp_path).exit_code, totals(tmp_path)) == (0, ["66.67", "100"])


@pytest.mark.slow
@needs_sandbox
def test_released_results_keep_their_marks_in_a_regrade(tmp_path, released):
    known = "0.25, 433, 69, 490, 280, 364, 97"  # right only with the master's own hidden seed
    lucky = notebooks.RIGHT.ticks(f"def ticks_for(way):\n    return 2 * way * (way in [{known}])")
    folder = hand_in(tmp_path / "in", {"a": notebooks.WRONG, "b": lucky})
    run(*arguments(folder, released, "--workers", 1, "--course", tmp_path / "course"))
    assert [row["points"] for row in grades(released).values()] == ["2", "3"]
    assert table(released / "changes.csv") == []
    assert not list(released.glob("*-edited-*"))


def first_week(folder):
    """Two tutors, an override, a grade changed in Moodle, late work, and a killed run."""
    lab = Assignment(folder, "01")
    rounding = lab.solved.put("def half", "def half(x):\n    return x // 2")
    lab.hand_in("Ann Lee")
    lab.hand_in("Bo Chen", rounding.put("answer on why", "Because."))
    lab.hand_in("Cy Müller", rounding.put("answer on why", "No idea."))
    assert lab.grade("--tutors", "one,two").exit_code == 0
    assert lab.upload() == ["", "", "", ""]
    pages = [(lab.out / "marking" / f"{name}.html").read_text("utf-8") for name in ("one", "two")]
    assert sorted("No idea." in page for page in pages) == [False, True]

    def marked(name, points, comment):
        stored = lab.stored(name)
        return f"{stored['code']},why,{points},{comment},{stored['answers']['why']}"

    lab.write("marks/one.csv", marked("Ann Lee", 4, "Clear."), marked("Bo Chen", 2, "Say more."))
    lab.write("marks/two.csv", marked("Cy Müller", 0.5, "Ask us."))
    lab.grade()
    assert lab.upload() == ["10.00", "6.00", "4.50", ""]

    lab.rows["Ann Lee"]["Grade"] = "9.00"
    lab.write("overrides.csv", "bo@example.org,half,1,Nearly.")
    lab.hand_in("Di Park", late="1 day 3 hours")
    lab.hand_in("Cy Müller", lab.solved.put("answer on why", "Now I see."), late="2 hours")
    theirs = {
        path: path.read_bytes() for path in [*lab.out.glob("marks/*"), lab.out / "overrides.csv"]
    }
    killed = subprocess.run([sys.executable, "-c", KILLED, *map(str, lab.arguments())])
    assert killed.returncode == -signal.SIGKILL
    output = lab.grade().output
    assert lab.upload() == ["9.00", "7.00", "5.50", ""]
    assert "Bo Chen: from 6 to 7. half from 0 to 1 (overrides.csv, row 2)" in output
    assert "half from 0 to 2 (a new submission); the penalty from 0 to 1" in output
    assert [bool(why) for why in lab.column("review")] == [True, False, True, False]
    assert {path: path.read_bytes() for path in theirs} == theirs
    assert not list(lab.out.rglob("*-edited-*"))

    lab.write("marks/three.csv", marked("Cy Müller", 3, "Better."), marked("Di Park", 3, ""))
    lab.grade()
    assert lab.upload() == ["9.00", "7.00", "8.00", "7.00"]
    with zipfile.ZipFile(lab.out / "feedback.zip") as pages:
        page = pages.read("Bo Chen_101_assignsubmission_file/feedback.html").decode()
    assert all(words in page for words in ("7 of 10", "x // 2", "Nearly.", "Because.", "Say more."))


def second_week(folder):
    """An extension, and a corrected check."""
    lab = Assignment(folder, "02")
    floating = lab.solved.put("def square", "def square(x):\n    return x ** 2.0")
    lab.hand_in("Ann Lee", late="3 days 20 hours")
    lab.hand_in("Bo Chen", floating, late="2 days 3 hours", on="Tuesday, 12 January 2021, 3:00 PM")
    lab.hand_in("Cy Müller", floating)
    lab.write("extensions.csv", "Bo Chen,2021-01-12 12:00", head="student,until")
    lab.write("overrides.csv", "Cy Müller,square,5,Half for the idea.")
    lab.grade()
    assert lab.upload() == ["6.00", "0.00", "5.00", ""]
    lab.master.write_text(lab.master.read_text().replace("str(square(2)) == '4'", "square(2) == 4"))
    assert "square from 0 to 10 (the check has changed)" in lab.grade().output
    assert lab.upload() == ["6.00", "9.00", "5.00", ""]
    assert [row["student"] for row in table(lab.out / "changes.csv")] == ["Bo Chen"]


@pytest.mark.slow
@needs_sandbox
def test_three_weeks(tmp_path):
    write_course(tmp_path / "course")
    first_week(tmp_path)
    second_week(tmp_path)
    lab = Assignment(tmp_path, "03")
    for name in "Ann Lee", "Bo Chen", "Cy Müller":
        lab.hand_in(name)
    lab.write("marks/one.csv", "Ann Lee,claim,6", "Bo Chen,claim,3", "Cy Müller,claim,5")
    lab.write("marks/two.csv", "Ann Lee,plot,4", "Bo Chen,plot,2")
    lab.grade()
    assert term(tmp_path).exit_code == 0
    assert totals(tmp_path) == ["94", "74", "", "42"]

    lab.write("marks/late.csv", "Cy Müller,plot,2.5")
    lab.grade()
    sheet = Assignment(tmp_path, "02")  # any worksheet with a maximum of 10 will do
    term(tmp_path, "--gradebook", sheet.arguments()[-1])
    assert totals(tmp_path) == ["94", "74", "78", "42"]
    filled = table(tmp_path / "results" / "term" / "gradebook.csv")
    assert [row["Grade"] for row in filled] == ["9.40", "7.40", "7.80", "4.20"]
    report = (tmp_path / "results" / "term" / "report.html").read_text("utf-8")
    behind = report.partition("Everybody")[0]
    assert ("Di Park" in behind, "Ann Lee" in behind) == (True, False)
