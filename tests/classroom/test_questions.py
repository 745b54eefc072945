"""Questions for a tutor: how a master asks them, and how an answer is found in a messy notebook."""

import base64
import json
import subprocess

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from antsim.classroom import Refusal
from antsim.classroom.notebooks.corrections import is_up_to_date
from antsim.classroom.notebooks.labs import NO_ANSWER, Cell, Output
from antsim.classroom.notebooks.masters import master_of
from antsim.classroom.notebooks.questions import ELSEWHERE, answer_to
from antsim.classroom.notebooks.reading import is_untouched, lab_in, read_notebook
from antsim.classroom.studying import commands, open_lab
from tests.helpers import course
from tests.helpers.notebooks import Notebook, strip

WHY = "Why do the ants form streets?\nQUESTION why\nRUBRIC 2: Feedback.\n# rubric 0,5: Evaporation."
MASTER = master_of(
    "05-essay",
    [
        Cell("markdown", "# A lab about streets\n\nIt has two questions."),
        Cell("markdown", WHY),
        Cell("markdown", "BEGIN SOLUTION\nScent attracts.\nEND SOLUTION"),
        Cell("markdown", "Plot the crumbs in time.\nQUESTION chart: Axes?\nRUBRIC 1: It has axes."),
        Cell("code", "draw_the_crumbs(world)"),
        Cell("markdown", "That is all for today."),
    ],
)
BLANK = Notebook(MASTER, solved=False)
PNG = base64.b64encode(b"a picture").decode()


def with_text(notebook, text, at):
    return notebook.changed(
        lambda cells: cells.insert(at, {"cell_type": "markdown", "source": text})
    )


def answers(notebook, lab=MASTER.lab):
    cells = read_notebook(bytes(notebook))
    return {one.name: answer_to(one, lab, cells) for one in lab.questions}


def texts(answer):
    return [cell.source for cell in answer.cells]


def test_a_master_has_the_rubric_and_students_only_the_points(tmp_path):
    why, chart = MASTER.lab.questions
    assert [(one.text, one.points) for one in why.rubric] == [
        ("Feedback.", 2),
        ("Evaporation.", 0.5),
    ]
    assert (why.prompt, chart.prompt) == ("Why do the ants form streets?", "Axes?")
    assert not any(
        word in bytes(BLANK) for word in (b"Feedback", b"QUESTION", b"attracts", b"Axes")
    )
    (tmp_path / "lab.ipynb").write_bytes(bytes(BLANK))
    assert lab_in(tmp_path / "lab.ipynb").points == MASTER.lab.points == 3.5


@pytest.mark.parametrize(
    ("kind", "source", "words"),
    [
        ("markdown", "Why?\nQUESTION why", "needs lines like"),
        ("markdown", "Why?\nQUESTION why\nRUBRIC 0: None.", "above 0"),
        ("markdown", "Why?\nRUBRIC 1: Yes.", "above it"),
        ("markdown", f"{WHY}\nRUBRIK 1: Yes.", "neither"),
        ("markdown", WHY.replace("why", "total"), "grades.csv"),
        ("markdown", f"{WHY}\n{WHY}", "twice"),
        ("code", "# QUESTION why\n# RUBRIC 1: Yes.", "text cell"),
    ],
)
def test_a_faulty_question_is_refused(kind, source, words):
    with pytest.raises(Refusal, match=words):
        master_of("a", [Cell(kind, source)])


@pytest.mark.parametrize(
    "notebook",
    [
        BLANK.put(NO_ANSWER, "Scent."),
        BLANK.edit(NO_ANSWER, "{}\nScent.".format),
        BLANK.edit("Why do", "{}\n\nScent.".format),
        BLANK.without(NO_ANSWER).put("Why do", "Scent."),
        with_text(BLANK, "Scent.", 2),
        with_text(BLANK, "Scent.", 3),
    ],
)
def test_an_answer_is_found_without_ids_or_metadata(notebook):
    found = answers(
        notebook.with_metadata({}).changed(lambda cells: [c.pop("id", 0) for c in cells])
    )
    assert (texts(found["why"]), found["why"].note, found["chart"].is_blank) == (
        ["Scent."],
        "",
        True,
    )


def test_prose_about_a_rubric_is_no_marker():
    prose = Cell("markdown", "Question 1: Why?"), Cell("markdown", "Rubric 1: We like plots.")
    assert master_of("a", list(prose)).lab.cells == prose


def test_a_new_question_reaches_a_copy_whose_cells_are_up_to_date():
    copy = json.loads(bytes(BLANK))
    assert is_up_to_date(copy, BLANK.json)
    del copy["metadata"]["antsim"]["questions"]
    assert not is_up_to_date(copy, BLANK.json)


def test_text_in_the_wrong_place_is_shown_with_a_note():
    notebook = with_text(BLANK, "Scent.", 6)
    assert (texts(answers(notebook)["why"]), answers(notebook)["why"].note) == (
        ["Scent."],
        ELSEWHERE,
    )
    assert is_untouched(read_notebook(bytes(BLANK)), MASTER.lab)
    assert not is_untouched(read_notebook(bytes(notebook)), MASTER.lab)


def test_outputs_are_text_and_pictures_and_damage_is_left_out():
    outputs = [
        {"text": ["\x1b[1mten ", "crumbs"]},
        {"data": {"text/html": "<script>", "text/plain": "<Figure>", "image/png": PNG + "\n"}},
        {"data": {"image/png": '" onload="x'}},
        {"data": {"text/html": "<script>"}},
        7,
    ]
    [cell] = answers(BLANK.changed(lambda cells: cells[4].update(outputs=outputs)))["chart"].cells
    assert cell.outputs == (Output("text", "ten crumbs"), Output("image/png", PNG))


@settings(max_examples=30)
@given(st.lists(st.tuples(st.integers(0, 12), st.text("ab \n", max_size=20)), max_size=6))
def test_added_cells_never_hide_an_answer(added):
    notebook = BLANK.changed(strip).put(NO_ANSWER, "Scent.")
    for at, text in added:
        notebook = with_text(notebook, text, at)
    found = answers(notebook)
    assert "Scent." in texts(found["why"])
    assert "Scent." not in texts(found["chart"])


def test_lab_12_as_it_was_released():
    command = ["git", "show", "166d48b:labs/12-final-project.ipynb"]
    if not (saved := subprocess.run(command, cwd=course.ROOT, capture_output=True).stdout):
        pytest.skip("The last release is not in the git history.")
    master = course.master_of_lab("12")
    notebook = Notebook(master)
    notebook.json = json.loads(saved) | {"metadata": {}}
    assert (master.lab.check_points, master.lab.points) == (1, 10)
    assert all(one.is_blank for one in answers(notebook, master.lab).values())
    notebook = notebook.edit(
        "Your report", lambda text: text.replace("*Double", "We won.\n\n*Double")
    )
    found = answers(notebook.changed(strip).add("x = 1", before="The entry check"), master.lab)
    assert (texts(found["report"]), texts(found["design"])) == (["We won."], ["x = 1", "We won."])


def test_students_are_told_what_waits_for_a_tutor(tmp_path, capsys, monkeypatch):
    monkeypatch.setenv("PATH", "")
    (tmp_path / "lab.ipynb").write_bytes(bytes(BLANK))
    waiting = "from checks, and a tutor will mark 3.5 more (why 2.5, chart 1)"
    assert waiting in open_lab.running_total(open_lab.read(tmp_path / "lab.ipynb"))
    commands.check_notebook(tmp_path / "lab.ipynb", tmp_path)
    printed = capsys.readouterr()
    assert (waiting in printed.out, "no sandbox" in printed.err) == (True, True)
