"""The right mark lands in the right cell, and every other byte stays."""

import codecs
import csv
import io
import tempfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from antsim.classroom import Refusal
from antsim.classroom.platforms.gradebook import Gradebook
from antsim.classroom.platforms.submissions import Submission, Upload

# <a>, <b> and <c> stand for the grades.
MOODLE = """\
Identifier,"Full name","Email address",Status,Grade,"Maximum Grade","Grade can be changed",\
"Last modified (submission)","Last modified (grade)","Feedback comments"
"Participant 11","Ann Lee",alee@example.org,"Submitted for grading",<a>,20.00,Yes,\
"Monday, 4 January 2027, 9:00 AM",-,"Said ""hi"",
twice"
"Participant 12","Jörg Müller",jm@example.org,"Submitted for grading - 2 hours late",<b>,20.00,Yes,\
"Monday, 4 January 2027, 11:00 PM",-,
"Participant 13","Ann Lee",ann2@example.org,"No submission",<c>,20.00,Yes,-,-,
"""
GROUPS = """\
ID;Vollständiger Name;Status;Gruppe;Bewertung;Bestwertung;Bewertung kann geändert werden;\
Zuletzt geändert (Abgabe);Zuletzt geändert (Bewertung)
Teilnehmer/in11;Ann Lee;Abgegeben - Verlängert bis: 5 Januar 2027;Rot - 1 a;<a>;10,00;Ja;-;-
Teilnehmer/in12;Jörg Müller;Abgegeben;Rot - 1 a;<b>;10,00;Ja;-;-
Teilnehmer/in13;Zoë Ray;Abgegeben - 3 Tage später;Blau;<c>;10,00;Ja;-;-
"""
CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Lab 13 (500),Lab 3 (501),Essay (502),Current Score
,,,,,,Manual Posting,,
    Points Possible,,,,,5.00,50.00,9.00,(read only)
"Lee, Ann",11,0071,alee,A,4.50,<a>,,90.00
"Müller, Jörg",12,0072,jm,A,EX,<b>,,
"Lee, Ann",13,0073,ann2,B,,<c>,1.00,11.11
"""


def grades(template, a="", b="", c=""):
    return template.replace("<a>", a).replace("<b>", b).replace("<c>", c)


@pytest.fixture
def book(tmp_path):
    def opened(text, column=None):
        path = tmp_path / "export.csv"
        path.write_bytes(text if isinstance(text, bytes) else grades(text).encode())
        return Gradebook(path, "03-streets", column)

    return opened


def handed_in(student, platform_id="", platform=""):
    return Submission(student, platform_id, uploads=(Upload("l.ipynb", b""),), platform=platform)


def pair(platform):
    return [handed_in("Ann Lee", "11", platform), handed_in("Jörg Müller", "12", platform)]


POINTS = {"Ann Lee": 2, "Jörg Müller": 0}


@pytest.mark.parametrize(
    ("template", "platform", "a", "b"),
    [
        (MOODLE, "moodle", "13.33", "0.00"),
        (MOODLE.replace("20.00", '"20,00"'), "moodle", '"13,33"', '"0,00"'),
        (MOODLE.replace("20.00", "20"), "moodle", "13.33", "0.00"),
        (MOODLE.replace("20.00", "1.005"), "moodle", "0.670", "0.000"),
        ("Lab 3\n\n" + MOODLE + ",,,\nPrinted in 2027", "moodle", "13.33", "0.00"),
        (CANVAS, "canvas", "33.33", "0.00"),
        (CANVAS.replace(",11,", ",11.0,"), "canvas", "33.33", "0.00"),
        (CANVAS.replace("50.00", '"1,500.00"'), "canvas", "1000.00", "0.00"),
        ("sep=;\n" + CANVAS.replace(",", ";").replace(".", ","), "canvas", "33,33", "0,00"),
        (CANVAS.replace(",", "\t").replace("\n", "\r"), "canvas", "33.33", "0.00"),
        (CANVAS.replace("Student,ID", "Étudiant,Numéro"), "canvas", "33.33", "0.00"),
    ],
)
def test_points_are_scaled_and_written_in_the_files_own_way(book, template, platform, a, b):
    assert book(template).filled(pair(platform), POINTS, 3).decode() == grades(template, a, b)


@pytest.mark.parametrize(
    ("mark", "encoding"),
    [
        (codecs.BOM_UTF8, "utf-8"),
        (codecs.BOM_UTF16_LE, "utf-16-le"),
        (codecs.BOM_UTF16_BE, "utf-16-be"),
        (b"", "cp1252"),
    ],
)
def test_encodings(book, mark, encoding):
    filled = book(mark + grades(MOODLE).encode(encoding)).filled(pair(""), {"Jörg Müller": 3}, 3)
    assert filled == mark + grades(MOODLE, b="20.00").encode(encoding)


def test_earlier_grades(book):
    gradebook = book(grades(CANVAS, "7", "EX", "8"))
    batch = [*pair("canvas"), handed_in("twin", "13", "canvas")]
    filled = gradebook.filled(batch, POINTS | {"twin": None}, 4)
    assert filled.decode() == grades(CANVAS, "25.00", "EX", "8")
    assert gradebook.match(batch).notes == [
        "Marks go in 'Lab 3 (501)', scaled to its maximum, 50.00.",
        "Müller, Jörg is excused, so that cell stays as it is.",
        "A new mark replaces the grade already there for 2 of them.",
    ]


def test_a_worksheet_in_which_everyone_has_full_marks(book):
    gradebook = book(grades(MOODLE, "20.00", "20.00", "20.00"))
    assert gradebook.filled(pair("moodle"), POINTS, 4).decode() == grades(
        MOODLE, "10.00", "0.00", "20.00"
    )


def test_short_rows_and_no_points_possible(book):
    gradebook = book("Student,ID,Section,Ants (7)\nAnn,11,A\nJo,12,A,")
    filled = gradebook.filled(pair("canvas"), POINTS, 3)
    assert filled == b"Student,ID,Section,Ants (7)\nAnn,11,A,2.00\nJo,12,A,0.00"
    assert "unscaled" in gradebook.match([]).notes[0]


def test_who_is_unmatched_missing_or_late(book):
    matching = book(MOODLE).match([*pair("moodle"), handed_in("Gone", "99", "moodle")])
    assert matching.unmatched == ["Gone"]
    assert matching.missing == [Submission("Ann Lee (13)", "13", platform="moodle")]
    assert [one.student for one in matching.submissions if one.uploads[0].late] == ["Jörg Müller"]


def test_blind_marking(book):
    header = "Identifier,Status,Grade,Maximum Grade,Grade can be changed,Last modified (grade)\n"
    text = header + "Participant 11,Submitted,<a>,3,Yes,-\nParticipant 12,None,,3,Yes,-\n"
    batch = [handed_in("Participant", "11", "moodle")]
    assert book(text).filled(batch, {"Participant": 1}, 3).decode() == grades(text, "1.00")
    assert [one.student for one in book(text).match(batch).missing] == ["Participant 12"]


@pytest.mark.parametrize("template", [MOODLE, CANVAS], ids=["moodle", "canvas"])
@pytest.mark.parametrize("stem", ["12", "JM", "jorg_muller", "Mueller-Joerg", "jörgmüller"])
def test_a_plain_file_finds_its_row(book, template, stem):
    matching = book(template).match([handed_in(stem)])
    assert [one.platform_id for one in matching.missing] == ["11", "13"]


@pytest.mark.parametrize(
    "batch",
    [
        [handed_in("ann_lee")],
        [handed_in("jorg")],
        [handed_in("jm-1")],
        [handed_in("jm"), handed_in("12")],
        [handed_in("somebody", "12", "ilias")],
    ],
)
def test_a_doubtful_row_is_never_filled(book, batch):
    names = [one.student for one in batch]
    assert book(CANVAS).match(batch).unmatched == names
    assert book(CANVAS).filled(batch, dict.fromkeys(names, 1), 1).decode() == grades(CANVAS)


def test_a_groups_folder_reaches_its_members_not_the_participant_with_its_number(book):
    gradebook = book(GROUPS)
    batch = [handed_in("Rot - 1 a", "13", "moodle"), handed_in("Renamed", "11", "moodle")]
    expected = grades(GROUPS, "5,00", "5,00").encode()
    assert gradebook.filled(batch, {"Rot - 1 a": 1, "Renamed": 2}, 2) == expected
    matching = gradebook.match(batch)
    assert [(one.student, one.team, one.uploads[0].late) for one in matching.submissions] == [
        ("Ann Lee", "Rot - 1 a", False),
        ("Jörg Müller", "Rot - 1 a", False),
        ("Renamed", "", False),
    ]
    assert [one.student for one in matching.missing] == ["Zoë Ray"]
    points = {one.student: 1 for one in matching.submissions}
    assert gradebook.filled(matching.submissions, points, 2) == expected


def test_members_with_a_group_prefix(book):
    batch = [handed_in("Blau-Zoë Ray", "13", "moodle")]
    (zoe,) = book(GROUPS).match(batch).submissions
    assert (zoe.team, zoe.uploads[0].late) == ("Blau", True)
    assert book(GROUPS).filled([zoe], {zoe.student: 2}, 2).decode() == grades(GROUPS, c="10,00")


def assignments(*titles):
    headings = ",".join(f"{title} ({500 + at})" for at, title in enumerate(titles))
    return f"Student,ID,Section,{headings}\nAnn,11,A{',' * len(titles)}\n"


@pytest.mark.parametrize(
    ("titles", "wanted", "chosen"),
    [
        (["Quiz 3", "Lab 03: Streets"], None, "Lab 03: Streets (501)"),
        (["Streets", "Boids"], None, "Streets (500)"),
        (["Übung 1.3", "Übung 3"], None, "Übung 3 (501)"),
        (["Homework"], None, "Homework (500)"),
        (["Quiz 3", "Lab 3"], "lab 3", "Lab 3 (501)"),
        (["Lab", "Lab"], "501", "Lab (501)"),
        (["Lab", "Lab"], "Lab (500)", "Lab (500)"),
    ],
)
def test_the_assignment_is_found(book, titles, wanted, chosen):
    assert book(assignments(*titles), wanted).column == chosen


@pytest.mark.parametrize(
    "titles", [["Quiz 3", "Lab 3"], ["Streets", "Lab 3"], ["Lab 2"], ["Lab 2", "Quiz 3"]]
)
def test_a_doubtful_assignment_is_asked_for(book, titles):
    with pytest.raises(Refusal, match=rf"--column from '{titles[0]} \(500\)'"):
        book(assignments(*titles))


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "lists no students"),
        (MOODLE.splitlines()[0], "lists no students"),
        (b"PK\x03\x04\x00\x00", "not CSV"),
        ("name,mark\nAnn,3\n", "neither a Moodle"),
        (MOODLE.replace("20.00", '"Fail\nPass"'), r"on a scale \(Fail, Pass\)"),
        (MOODLE.replace("20.00", "0.00"), "maximum grade"),
        (MOODLE.replace("<c>,20.00", ",n/a"), "row 4 has 'n/a' under 'Maximum Grade'"),
        (MOODLE.replace("Participant 13", "Participant 11"), "rows 2 and 4 have the same id"),
        (CANVAS.replace('"Müller, Jörg"', "Müller, Jörg"), "'Jörg' in row 5"),
        (CANVAS.replace("11.11", "11,11"), "row 6 has more cells"),
        (CANVAS.replace(",12,", ",1.2E+16,"), "in row 5 is not a plain whole number"),
        (CANVAS.replace("50.00", "1.000"), "can be read in two ways"),
    ],
)
def test_refusals_name_the_cause(book, text, reason):
    with pytest.raises(Refusal, match=reason):
        book(text)


def test_a_wrong_path_or_column(book, tmp_path):
    with pytest.raises(Refusal, match="no such file"):
        Gradebook(tmp_path, "03-streets")
    with pytest.raises(Refusal, match="no grade column is called 'Status'"):
        book(MOODLE, "Status")


@given(
    separator=st.sampled_from(",;\t"),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    mark=st.sampled_from(".,"),
    students=st.lists(
        st.tuples(st.text('aé李,;" \n1', max_size=12), st.none() | st.integers(0, 8)),
        min_size=1,
        max_size=5,
    ),
)
def test_filling_equals_exporting_with_the_grades(separator, quoting, mark, students):
    def export(with_grades):
        text = io.StringIO()
        writer = csv.writer(text, delimiter=separator, quoting=quoting)
        writer.writerow(["Id", "Nom", "Statut", "Note", "Note maximale", "Libre", "Date", "Avis"])
        for at, (remark, points) in enumerate(students):
            grade = f"{points * 2.5:.2f}" if with_grades and points is not None else ""
            numbers = [grade.replace(".", mark), f"20{mark}00"]
            writer.writerow([f"Participant{at}", "N" + remark, "-", *numbers, "Oui", "-", remark])
        return text.getvalue().encode()

    batch = [handed_in(str(at), str(at), "moodle") for at in range(len(students))]
    points = {str(at): points for at, (_, points) in enumerate(students)}
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "export.csv")
        path.write_bytes(export(with_grades=False))
        assert Gradebook(path, "03").filled(batch, points, 8) == export(with_grades=True)
