"""Each page reaches its own student, by the rules that the platforms read a zip with."""

import io
import zipfile
from dataclasses import replace
from types import SimpleNamespace

import pytest

from antsim.classroom.grading.commands import unequal_teams
from antsim.classroom.marks.results import LabResults, StudentResult
from antsim.classroom.platforms.feedback import feedback_zip
from antsim.classroom.platforms.submissions import Submission, Upload


def student(name, number, platform, file="lab.ipynb", **more):
    return Submission(name, number, uploads=(Upload(file, b""),), platform=platform, **more)


def packed(*batch):
    result = feedback_zip({one.student: one.student.encode() for one in batch}, batch)
    with zipfile.ZipFile(io.BytesIO(result.content)) as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def test_moodle_gets_the_participants_id_after_the_first_underscore():
    ann = student("Ann_7_/Lee", "99", "moodle", row_id="11")
    by_mail, gone = student("jm", "", "", row_id="12"), student("Red", "13", "moodle")
    assert packed(ann, by_mail, gone) == {
        "Ann Lee_11_assignsubmission_file/feedback.html": "Ann_7_/Lee",
        "jm_12_assignsubmission_file/feedback.html": "jm",
    }
    assert "to: Red." in feedback_zip({"Ann_7_/Lee": b"", "Red": b""}, [ann, gone]).notes[1]


def test_without_its_worksheet_moodle_gets_no_zip_as_an_id_may_be_a_groups():
    result = feedback_zip({"Red Ants": b""}, [student("Red Ants", "11", "moodle")])
    assert result.content is None
    assert "--gradebook" in result.notes[0]


def test_canvas_gets_a_user_and_a_file_and_one_page_for_a_group():
    member = student("Lee, Ann", "101", "canvas", "in/team_1_102_900_03_lab.ipynb", team="Team_1")
    assert packed(
        member,
        replace(member, student="Ray, Zoë", platform_id="102"),
        student("cy2", "104", "canvas", "cy2_LATE_104_901_lab.zip/lab.ipynb"),
        student("anon_a1B2c", "anon_a1B2c", "canvas", "LATE_anon_a1B2c_902_lab.ipynb"),
    ) == {
        "anon_a1B2c_902_feedback.html": "anon_a1B2c",
        "cy_104_901_feedback.html": "cy2",
        "group_102_900_feedback.html": "Lee, Ann",
    }


def test_ilias_gets_three_levels_with_the_id_last():
    assert list(packed(student("Lee_Ann_a9", "71", "ilias", team="Team 5"))) == [
        "feedback/Lee Ann a_71/feedback.html",
        "feedback/Team_t5/feedback.html",
    ]


@pytest.mark.parametrize("platform", ["", "blackboard"])
def test_others_take_no_zip(platform):
    assert feedback_zip({"a": b""}, [student("a", "a", platform)]).content is None


def test_a_group_gets_no_shared_page_that_is_meant_for_one_member():
    ann = student("Ann", "101", "canvas", "red_101_900_lab.ipynb", team="Red")
    batch = [ann, replace(ann, student="Zoë"), student("Cy", "4", "canvas", "cy_4_901_lab.ipynb")]
    results = [StudentResult(one.student, "graded", points=5) for one in batch]
    rows = [SimpleNamespace(submission=one) for one in batch]
    assert not unequal_teams(rows, LabResults(10, results))
    results[1].comments["plot"] = ["Get well soon."]
    teams = unequal_teams(rows, LabResults(10, results))
    returned = feedback_zip({one.student: b"" for one in batch}, batch, teams)
    assert zipfile.ZipFile(io.BytesIO(returned.content)).namelist() == ["cy_4_901_feedback.html"]
    assert "to: Ann; Zoë." in returned.notes[1]
