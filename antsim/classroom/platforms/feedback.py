"""Pack the feedback pages into a zip that a platform hands out to the students."""

import io
import re
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from antsim.classroom.platforms.layouts import canvas_file
from antsim.classroom.platforms.submissions import Submission

UPLOADS = {
    "moodle": "In Moodle, upload any worksheet first. Then feedback.zip goes to "
    "'Upload multiple feedback files in a zip'.",
    "canvas": "In Canvas, feedback.zip goes to 'Re-Upload Submissions'. Canvas shows each page "
    "under the name of the student's own file, so tell them to save it as feedback.html.",
    "ilias": "In ILIAS, feedback.zip goes to the assignment's multi-feedback upload.",
}
NO_WORKSHEET = (
    "For a zip of feedback, give Moodle's grading worksheet with `--gradebook`. The download "
    "alone does not tell a student's id from a group's, so a page could reach the wrong student."
)


@dataclass(frozen=True)
class FeedbackZip:
    content: bytes | None  # None where the platform takes no such zip
    notes: list[str]


def feedback_zip(
    pages: Mapping[str, bytes], submissions: Sequence[Submission], unequal: Container[str] = ()
) -> FeedbackZip:
    """Each student's page, under the name by which their platform finds them.

    The members of an `unequal` team have pages that differ, so they must not get each other's.
    """
    platform = next((one.platform for one in submissions if one.platform in UPLOADS), "")
    has_rows = any(one.row_id for one in submissions)
    students = [one for one in submissions if one.student in pages]
    if platform == "moodle" and not has_rows:
        return FeedbackZip(None, [NO_WORKSHEET])
    files: dict[str, bytes] = {}
    left_out = []
    for one in students:
        names = moodle_names(one) if platform == "moodle" else other_names(one, one.team in unequal)
        for name in names:
            files.setdefault(name, pages[one.student])
        if not names and (one.uploads or one.others):
            left_out.append(one.student)
    if not files:
        return FeedbackZip(None, [])
    notes = [f"Send the feedback yourself to: {'; '.join(left_out)}."] if left_out else []
    return FeedbackZip(zipped(files), [UPLOADS[platform], *notes])


def moodle_names(one: Submission) -> list[str]:
    """Moodle takes what follows the first underscore for the participant's id."""
    folder = f"{label(one)}_{one.row_id}_assignsubmission_file"
    return [f"{folder}/feedback.html"] if one.row_id.isdecimal() else []


def other_names(one: Submission, is_personal: bool) -> list[str]:
    if is_personal:  # Canvas and ILIAS show a team's page to all its members
        return []
    if one.platform == "ilias":  # newer versions find a team by its id, and older ones by a member
        team = [f"Team_t{number}" for number in re.findall(r"\d+$", one.team)]
        folders = [f"{label(one)}_{one.platform_id}", *team]
        return [f"feedback/{folder}/feedback.html" for folder in folders]
    # Canvas needs the id of a file that was handed in.
    paths = [*(upload.name for upload in one.uploads), *one.others]
    for found in filter(None, (canvas_file(path.split("/")) for path in paths)):
        if one.platform == "canvas" and found["file"]:
            name = "group" if one.team else label(one).replace(" ", "").lower()
            name = "" if found["id"].startswith("anon_") else f"{name}_"
            return [f"{name}{found['id']}_{found['file']}_feedback.html"]
    return []


def label(one: Submission) -> str:
    """The name, without the digits and underscores in which a platform would look for ids."""
    return " ".join(re.findall(r"[^\W\d_]+", one.name))[:60].strip() or "student"


def zipped(files: Mapping[str, bytes]) -> bytes:
    """It holds no dates, so the same pages give the same bytes."""
    buffer = io.BytesIO()
    with ZipFile(buffer, "w") as archive:
        for name, content in sorted(files.items()):
            member = ZipInfo(name)
            member.external_attr = 0o644 << 16
            archive.writestr(member, content, ZIP_DEFLATED)
    return buffer.getvalue()
