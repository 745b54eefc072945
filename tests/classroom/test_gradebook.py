"""The right mark lands in the right cell, and every other byte stays."""

import codecs
import csv
import io
import json
import os
import tempfile
import time
from datetime import datetime
from hashlib import sha256
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from antsim.classroom import Refusal
from antsim.classroom.platforms.gradebook import Gradebook, fill_totals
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
ONLY_LAB_3 = """\
Student,ID,SIS User ID,SIS Login ID,Section,Lab 3 (501)
,,,,,Manual Posting
    Points Possible,,,,,50.00
"Lee, Ann",11,0071,alee,A,<a>
"Müller, Jörg",12,0072,jm,A,<b>
"Lee, Ann",13,0073,ann2,B,<c>
"""


def grades(template, a="", b="", c=""):
    return template.replace("<a>", a).replace("<b>", b).replace("<c>", c)


@pytest.fixture
def book(tmp_path):
    def opened(text, column=None):
        path = tmp_path / "export.csv"
        path.write_bytes(text if isinstance(text, bytes) else grades(text).encode())
        return Gradebook(path, "03-streets", column, tmp_path / "out")

    return opened


def handed_in(student, platform_id="", platform=""):
    return Submission(student, platform_id, uploads=(Upload("l.ipynb", b""),), platform=platform)


def pair(platform):
    return [handed_in("Ann Lee", "11", platform), handed_in("Jörg Müller", "12", platform)]


def fill(gradebook, batch, *marks):
    return gradebook.fill(gradebook.match(batch).submissions, *marks)


def filled(*arguments):
    return fill(*arguments).content


POINTS = {"Ann Lee": 2, "Jörg Müller": 0}


@pytest.mark.parametrize(
    ("template", "a", "b"),
    [
        (MOODLE, "13.33", "0.00"),
        (MOODLE.replace("20.00", '"20,00"'), '"13,33"', '"0,00"'),
        (MOODLE.replace("20.00", "2.000E+01"), "13.33", "0.00"),
        (MOODLE.replace("20.00", "20"), "13.33", "0.00"),
        (MOODLE.replace("20.00", "1.005"), "0.670", "0.000"),
        ("Lab 3\n\n" + MOODLE + ",,,\nPrinted in 2027", "13.33", "0.00"),
    ],
)
def test_points_are_scaled_and_written_in_the_files_own_way(book, template, a, b):
    assert filled(book(template), pair("moodle"), POINTS, 3).decode() == grades(template, a, b)


@pytest.mark.parametrize(
    ("saved", "a", "b"),
    [
        (str, "33.33", "0.00"),
        (lambda text: text.replace("Points Possible", "Mögliche Punkte"), "33.33", "0.00"),
        (lambda text: text.replace(",11,", ",11.0,"), "33.33", "0.00"),
        (lambda text: text.replace("50.00", '"1,500.00"'), "1000.00", "0.00"),
        (lambda text: text.replace(",", ";").replace(".", ","), "33,33", "0,00"),
        (lambda text: text.replace(",", "\t").replace("\n", "\r"), "33.33", "0.00"),
        (lambda text: text.replace("Student,ID", "Étudiant,Numéro"), "33.33", "0.00"),
    ],
)
def test_canvas_gets_back_only_this_labs_column(book, saved, a, b):
    content = filled(
        book("Grades\n" * ("\n" in saved("\n")) + saved(CANVAS)), pair("canvas"), POINTS, 3
    )
    assert content.decode() == grades(saved(ONLY_LAB_3), a, b)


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
    content = filled(book(mark + grades(MOODLE).encode(encoding)), pair(""), {"Jörg Müller": 3}, 3)
    assert content == mark + grades(MOODLE, b="20.00").encode(encoding)


def test_grades_that_antsim_did_not_write_are_kept_and_named(book):
    gradebook = book(grades(CANVAS, "7", "EX", "A-"))
    batch = gradebook.match([*pair("canvas"), handed_in("twin", "13", "canvas")]).submissions
    result = gradebook.fill(batch, POINTS | {"twin": None}, 4)
    assert result.content.decode() == grades(ONLY_LAB_3, "7", "EX", "A-")
    assert result.notes == [
        "Lee, Ann keeps the grade 7, which antsim did not write. It would give 25.00.",
        "Müller, Jörg is excused, so that cell stays as it is.",
        "Lee, Ann keeps the grade A-, which antsim did not write.",
    ]
    assert gradebook.by_hand(batch, POINTS, 4) == {"Ann Lee": 0.56}
    assert gradebook.excused(batch) == {"Jörg Müller"}


def regrade(book, cell, points, comment="", says=""):
    """Jörg's grade and comment after a run on a worksheet that holds these."""
    text = grades(MOODLE, b=cell).replace('PM",-,', f'PM",-,{comment}')
    content = filled(book(text), pair("moodle"), {"Jörg Müller": points}, 20, {"Jörg Müller": says})
    row = list(csv.reader(io.StringIO(content.decode())))[2]
    return row[4], row[-1]


def test_antsim_replaces_its_own_grade_from_any_run(book):
    assert regrade(book, "", 6) == ("6.00", "")
    assert regrade(book, "", 7) == ("7.00", "")  # never uploaded
    assert regrade(book, "6", 8) == ("8.00", "")
    assert regrade(book, "8.00", 9) == ("9.00", "")
    assert regrade(book, "6.00", 9) == ("6.00", "")  # a person went back from 8
    assert regrade(book, "", 9) == ("9.00", "")  # and then cleared the grade


def test_a_persons_grade_stays_theirs_when_antsim_once_agrees(book):
    assert regrade(book, "8.00", 8) == ("8.00", "")
    assert regrade(book, "8.00", 5) == ("8.00", "")


def test_comments(book):
    assert regrade(book, "", 6, "", '=6, <b> "ok"') == ("6.00", '&#61;6, &lt;b&gt; "ok"')
    assert regrade(book, "6.00", 8, '"<p>=6, &lt;b&gt; ok</p>"', "8 of 20") == ("8.00", "8 of 20")
    assert regrade(book, "8.00", 9, "8 of 20. See me.", "9 of 20") == ("9.00", "8 of 20. See me.")
    assert regrade(book, "9.00", 10, "", "10 of 20") == ("10.00", "10 of 20")
    # The comment shows that the 10 had arrived, so the 9 is a person's.
    assert regrade(book, "9.00", 11, "10 of 20", "11 of 20") == ("9.00", "10 of 20")


@pytest.mark.parametrize(("edit", "expected"), [(b"", "9.00"), (b"\r\n", "13.33")])
def test_grades_from_results_without_a_record(book, tmp_path, edit, expected):
    table = (
        "student,status,points,max_points\r\nAnn Lee,unreadable,,3\r\nJörg Müller,graded,2,3\r\n"
    )
    record = {"format": 1, "files": {"grades.csv": sha256(table.encode()).hexdigest()}}
    (tmp_path / "out/state").mkdir(parents=True)
    (tmp_path / "out/state/files.json").write_text(json.dumps(record))
    (tmp_path / "out/grades.csv").write_bytes(table.encode() + edit)
    points = dict.fromkeys(POINTS, 9)
    content = filled(book(grades(MOODLE, "13.33", "13.33")), pair("moodle"), points, 20)
    assert content.decode() == grades(MOODLE, "13.33", expected)


@pytest.mark.parametrize(("text", "reason"), [("[", "damaged"), ('{"format": 2}', "newer antsim")])
def test_a_record_that_cannot_be_used(book, tmp_path, text, reason):
    regrade(book, "", 6)
    (tmp_path / "out/state/written.json").write_text(text)
    with pytest.raises(Refusal, match=reason):
        book(MOODLE)


def test_a_worksheet_in_which_everyone_has_full_marks(book):
    gradebook = book(grades(GROUPS, "10,00", "10,00", "10,00"))
    assert (gradebook.column, gradebook.maximum) == ("Bewertung", 10)


# Each column's headings in English and in Turkish, and its cells for three students.
COLUMNS = [
    ("Identifier", "Kimlik", "Participant 11", "Participant 12", "Participant 13"),
    ("Full name", "Tam adi", "Ann Lee", "Jo Ray", "Bo Chen"),
    ("Username", "Kullanici", "s13", "s11", "s12"),
    (
        "Status",
        "Durum",
        "Submitted - 2 days 3 hours late - Graded",
        "Draft (not submitted)",
        "Submitted - Extension granted until: Friday, 8 January 2027, 9:00 AM",
    ),
    ("Allow submissions from", "Başlangiç", "", "", ""),
    ("Due date", "Son tarih", *["Saturday, 2 January 2027, 6:00 AM"] * 3),
    ("Cut-off date", "Kapaniş", "", "", ""),
    ("Group", "Takim", "Red", "Blue", "Green"),
    ("Marker 1", "Notlayan 1", "Tu Tor", "Tu Tor", "Tu Tor"),
    ("Marker 2", "Notlayan 2", "", "Al Other", ""),
    ("Grade", "Not", "", "", ""),
    ("Maximum grade", "En yüksek not", "10.00", "10.00", "10.00"),
    (
        "Last modified (submission)",
        "Son değişiklik (gönderim)",
        *["Monday, 4 January 2027, 9:00 AM"] * 3,
    ),
    ("Last modified (grade)", "Son değişiklik (not)", "-", "-", "-"),
    ("Feedback comments", "Geribildirim yorumlari", "", "Late - 2 days (sorry)", ""),
]


@settings(max_examples=30, derandomize=True)
@given(st.permutations(COLUMNS), st.booleans())
def test_columns_are_found_in_any_order_and_language(columns, is_english):
    english, turkish, *rows = zip(*columns, strict=True)
    text = io.StringIO()
    csv.writer(text).writerows([english if is_english else turkish, *rows])
    groups = {"Red": "12", "Blue": "13", "Green": "11"}  # each is another's participant id
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "export.csv").write_bytes(text.getvalue().encode())
        gradebook = Gradebook(Path(folder, "export.csv"), "03")
    batch = gradebook.match([handed_in(*one, "moodle") for one in groups.items()]).submissions
    assert [(one.student, one.team, one.uploads[0].lateness, one.is_draft) for one in batch] == [
        ("Ann Lee", "Red", "2 days 3 hours late", False),
        ("Bo Chen", "Green", "", False),
        ("Jo Ray", "Blue", "", True),
    ]
    assert batch[0].uploads[0].handed_in == datetime(2027, 1, 4, 9)
    points = {"Ann Lee": 1, "Jo Ray": 2, "Bo Chen": 3}
    content = gradebook.fill(batch, points, 10, dict.fromkeys(points, "Hi")).content
    cells = dict(
        zip(english, zip(*csv.reader(io.StringIO(content.decode())), strict=True), strict=True)
    )
    assert cells["Grade"][1:] == ("1.00", "2.00", "3.00")
    assert cells["Feedback comments"][1:] == ("Hi", "Late - 2 days (sorry)", "Hi")


@pytest.mark.parametrize(
    ("status", "lateness"),
    [
        ("Submitted for grading - 5 mins 3 secs late -", "5 minutes 3 seconds late"),
        ("Zur Bewertung abgegeben - 1 Tag 2 Stunden später - Bewertet", "1 day 2 hours late"),
        ("Remis pour évaluation - en retard de 12 min 5 s", "12 minutes 5 seconds late"),
        ("No submission - Assignment is overdue by: 2 days", ""),
    ],
)
def test_how_late(book, status, lateness):
    text = MOODLE.replace("Submitted for grading - 2 hours late", status)
    assert book(text).match(pair("moodle")).submissions[1].uploads[0].lateness == lateness


@pytest.mark.parametrize(("day", "lateness"), [("14", "3 hours late"), ("04", "")])
def test_without_a_status_the_dates_tell_unless_they_are_ambiguous(book, day, lateness):
    text = (
        "Identifier,Full name,Due date,Grade,Maximum grade,Last modified (submission)\n"
        f"Participant 11,Ann Lee,{day}/01/2027 09:00,,10,{day}/01/2027 12:00\n"
    )
    assert book(text).match(pair("moodle")).submissions[0].uploads[0].lateness == lateness


def test_a_groups_id_is_nobodys_even_without_the_column_of_groups(book):
    assert book(MOODLE).match([handed_in("Red Ants", "11", "moodle")]).unmatched == ["Red Ants"]


def test_canvas_says_what_keeps_students_from_their_marks(book):
    with pytest.raises(Refusal, match="anonymous grading"):
        book(CANVAS).match([handed_in("anon_a1B2c", "anon_a1B2c", "canvas")])
    notes = book(CANVAS).match([handed_in("team_1", "11", "canvas")]).notes
    assert "team_1 has the id of Lee, Ann. If that is a group, give `--groups`" in notes[1]


@pytest.mark.parametrize(
    ("text", "column", "people", "expected"),
    [
        (CANVAS, "Lab 3", ["canvas 13", "canvas 12"], grades(ONLY_LAB_3, b="25.00", c="40.00")),
        (MOODLE, None, ["ann2@example.org", "Jörg Müller"], grades(MOODLE, b="10.00", c="16.00")),
        (
            "First name,Last name,Email address,Quiz (Real),Labs (Real)\nAnn,Lee,a@x.org,3,-\n",
            "Labs (Real)",
            ["a@x.org", "j@x.org"],
            "First name,Last name,Email address,Labs (Real)\nAnn,Lee,a@x.org,80.00\n",
        ),
        (
            "Last Name,First Name,Username,Labs [Total Pts: 5 Score] |77\nL,A,al,Needs Grading\n",
            "Labs",
            ["blackboard al", "blackboard jm"],
            "Last Name,First Name,Username,Labs [Total Pts: 5 Score] |77\nL,A,al,4.00\n",
        ),
    ],
    ids=["canvas", "worksheet", "moodle", "blackboard"],
)
def test_the_terms_totals(tmp_path, text, column, people, expected):
    path = tmp_path / "export.csv"
    path.write_bytes(grades(text).encode())
    totals = {(people[0], "Ann Lee"): 80, (people[1], "Jörg Müller"): 50, ("x", "Gone"): 1}
    result = fill_totals(path, column, tmp_path, totals, 100)
    assert result.content.decode() == expected
    assert "Gone matches no row of the gradebook." in result.notes


def test_short_rows_and_no_points_possible(book):
    gradebook = book("Student,ID,Section,Ants (7)\nAnn,11,A\nJo,12,A,")
    content = filled(gradebook, pair("canvas"), POINTS, 3)
    assert content == b"Student,ID,Section,Ants (7)\nAnn,11,A,2.00\nJo,12,A,0.00\n"
    assert "unscaled" in gradebook.match([]).notes[0]


def test_who_is_unmatched_missing_or_late(book):
    matching = book(MOODLE).match([*pair("moodle"), handed_in("Gone", "99", "moodle")])
    assert matching.unmatched == ["Gone"]
    assert matching.missing == [
        Submission("Ann Lee (13)", "13", platform="moodle", row_id="13", email="ann2@example.org")
    ]
    assert [one.student for one in matching.submissions if one.uploads[0].late] == ["Jörg Müller"]


def test_blind_marking(book):
    header = "Identifier,Status,Grade,Maximum Grade,Grade can be changed,Last modified (grade)\n"
    text = header + "Participant 11,Submitted,<a>,3,Yes,-\nParticipant 12,None,,3,Yes,-\n"
    batch = [handed_in("Participant", "11", "moodle")]
    assert filled(book(text), batch, {"Participant": 1}, 3).decode() == grades(text, "1.00")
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
    assert book(CANVAS).match(batch).unmatched == sorted(names)
    assert filled(book(CANVAS), batch, dict.fromkeys(names, 1), 1).decode() == grades(ONLY_LAB_3)


def test_a_groups_folder_reaches_its_members_not_the_participant_with_its_number(book):
    gradebook = book(GROUPS)
    batch = [handed_in("Rot - 1 a", "13", "moodle"), handed_in("Renamed", "11", "moodle")]
    expected = grades(GROUPS, "5,00", "5,00").encode()
    matching = gradebook.match(batch)
    assert [(one.student, one.team, one.uploads[0].late) for one in matching.submissions] == [
        ("Ann Lee", "Rot - 1 a", False),
        ("Jörg Müller", "Rot - 1 a", False),
        ("Renamed", "", False),
    ]
    assert [one.student for one in matching.missing] == ["Zoë Ray"]
    points = {one.student: 1 for one in matching.submissions}
    assert filled(gradebook, matching.submissions, points, 2) == expected


def test_members_with_a_group_prefix(book):
    batch = [handed_in("Blau-Zoë Ray", "13", "moodle")]
    (zoe,) = book(GROUPS).match(batch).submissions
    assert (zoe.team, zoe.uploads[0].late) == ("Blau", True)
    assert filled(book(GROUPS), [zoe], {zoe.student: 2}, 2).decode() == grades(GROUPS, c="10,00")


def assignments(*titles):
    headings = ",".join(f"{title} ({500 + at})" for at, title in enumerate(titles))
    return f"Student,ID,Section,{headings}\nAnn,11,A{',' * len(titles)}\n"


@pytest.mark.parametrize(
    ("titles", "wanted", "chosen"),
    [
        (["Quiz 3", "Lab 03: Streets"], None, "Lab 03: Streets (501)"),
        (["Streets", "Boids"], None, "Streets (500)"),
        (["Übung 1.3", "Übung 3"], None, "Übung 3 (501)"),
        (["Lab 3b", "Lab 3"], None, "Lab 3 (501)"),
        (["Homework"], None, "Homework (500)"),
        (["Quiz 3", "Lab 3"], "lab 3", "Lab 3 (501)"),
        (["Lab", "Lab"], "501", "Lab (501)"),
        (["Lab", "Lab"], "Lab (500)", "Lab (500)"),
    ],
)
def test_the_assignment_is_found(book, titles, wanted, chosen):
    assert book(assignments(*titles), wanted).column == chosen


@pytest.mark.parametrize(
    "titles",
    [["Quiz 3", "Lab 3"], ["Streets", "Lab 3"], ["Lab 2"], ["Lab 2", "Quiz 3"], ["Lab 3B"]],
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
        ("Last Name,Username,Lab 3 [Total Pts: 1.000] |7\nL,al,", "two ways"),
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
            writer.writerow([f"Participant{at}", "N " + remark, "-", *numbers, "Oui", "-", remark])
        return text.getvalue().encode()

    batch = [handed_in(f"N{at}", str(at), "moodle") for at in range(len(students))]
    points = {f"N{at}": points for at, (_, points) in enumerate(students)}
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "export.csv")
        path.write_bytes(export(with_grades=False))
        assert filled(Gradebook(path, "03"), batch, points, 8) == export(with_grades=True)


@pytest.mark.parametrize("template", [CANVAS, CANVAS.replace("(501)", "\uff08501\uff09")])
def test_a_canvas_grade_that_may_have_been_set_back_is_never_replaced(book, tmp_path, template):
    def run(found, points, is_newer=True):
        gradebook, made = book(grades(template, found)), time.time() + (9 if is_newer else -9)
        os.utime(tmp_path / "export.csv", (made, made))
        return filled(gradebook, pair("canvas"), {"Ann Lee": points}, 50).decode()

    run("", 6)
    assert "7.00" in run("6", 7)
    with pytest.raises(Refusal, match="earlier grade of antsim's for: Ann Lee"):
        run("6", 7)
    assert "7.00" in run("6", 7, is_newer=False)  # the export of the last run
    assert "6.00" in run("6", 6)  # with an override
