"""An instructor's corrections arrive in a student's copy, and nothing that was typed is lost."""

import json
import shutil
import subprocess
import uuid
from pathlib import Path

import nbformat
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from antsim.classroom import work_folder
from antsim.classroom.notebooks import corrections
from antsim.classroom.notebooks.building import notebook_bytes
from antsim.classroom.notebooks.labs import Cell, Exercise, Lab

ROOT = Path(__file__).parents[2]
TEXT, STUB = Cell("markdown", "Write `walker`."), Cell("code", "def walker(ant):\n    ...")
DEMO, END = Cell("code", "watch(walker)"), Cell("markdown", "The end.")
CHECK = Cell("code", '@antsim.check("walker")\ndef _(walker, trial):\n    pass')
CELLS = [TEXT, STUB, DEMO, CHECK, END]
ANSWER = "def walker(ant):\n    ant.forward()\n\ndef helper():\n    pass"


def lab(cells):
    return json.loads(notebook_bytes(Lab("01-walk", cells, (Exercise("walker", ""),)), cells))


def changed(cell):
    return Cell(cell.kind, f"{cell.source}  # corrected")


def own_cell(source):
    return lab([Cell("code", source)])["cells"][0] | {"id": uuid.uuid4().hex}


def cells_of(notebook):
    return [Cell.of(cell) for cell in notebook["cells"]]


def merged(notebook, latest):
    result = corrections.merged(notebook, lab(latest), "Corrected", "")
    nbformat.validate(json.loads(json.dumps(result)))
    assert len({cell["id"] for cell in result["cells"]}) == len(result["cells"])
    assert corrections.is_up_to_date(result, lab(latest))
    return result


def code_in(notebook):
    return [cell.source for cell in cells_of(notebook) if cell.kind == "code"]


@pytest.fixture
def answered():
    notebook = lab(CELLS)
    notebook["cells"][1] |= {"source": ANSWER, "execution_count": 1}
    return notebook


def test_text_and_checks_are_replaced_around_an_answer(answered):
    answered["cells"][2]["outputs"] = outputs = [nbformat.v4.new_output("stream", text="kept")]
    answered["cells"].insert(3, own_cell("print(1)"))
    result = merged(answered, [changed(TEXT), STUB, DEMO, changed(CHECK), END])
    own = [Cell("code", ANSWER), DEMO, Cell("code", "print(1)")]
    assert cells_of(result)[1:] == [changed(TEXT), *own, changed(CHECK), END]
    assert result["cells"][3]["outputs"] == outputs


@pytest.mark.parametrize(
    "latest",
    [
        [changed(cell) for cell in CELLS],
        [TEXT, Cell("code", "import math"), changed(STUB), DEMO, CHECK, END],
        [TEXT, DEMO, CHECK, END, STUB],
    ],
    ids=["all changed", "one more cell", "moved"],
)
def test_a_new_blank_exercise_is_shown_but_cannot_replace_the_answer(answered, latest):
    result = merged(answered, latest)
    code = code_in(result)
    assert [source for source in code if "def walker" in source] == [ANSWER]
    assert code.index(ANSWER) < next(at for at, source in enumerate(code) if "@" in source)
    assert any(STUB.source in cell.source for cell in cells_of(result))


def test_a_second_correction_knows_what_the_first_one_brought(answered):
    first = [END, changed(TEXT), *CELLS[1:]]
    second = [changed(END), TEXT, STUB, CHECK, END]
    result = merged(merged(answered, first), second)
    assert cells_of(result)[2:] == [changed(END), TEXT, Cell("code", ANSWER), CHECK, END]


def test_a_copy_without_ids_is_corrected_too(answered):
    for cell in answered["cells"]:
        del cell["id"]
    result = merged(answered, [changed(TEXT), *CELLS[1:]])
    assert cells_of(result)[1:] == [changed(TEXT), Cell("code", ANSWER), *CELLS[2:]]


def test_an_instructors_own_lab_without_fingerprints_keeps_all_that_differs(answered):
    del answered["metadata"]["antsim"]["cells"]
    result = merged(answered, [changed(TEXT), *CELLS[1:]])
    assert code_in(result) == [ANSWER, DEMO.source, CHECK.source]
    assert {TEXT, changed(TEXT)} < set(cells_of(result))


edits = st.lists(
    st.tuples(st.sampled_from(["type", "add", "delete", "move"]), st.integers(0, 20)), max_size=8
)


def edited(items, steps, retyped, added):
    items = list(items)
    for number, (action, place) in enumerate(steps):
        at = place % len(items)
        if action == "type":
            items[at] = retyped(items[at], number)
        elif action == "add":
            items.insert(at, added(number))
        elif action == "move":
            items.insert(number % len(items), items.pop(at))
        elif len(items) > 1:
            del items[at]
    return items


@settings(max_examples=300)
@given(edits, edits)
def test_whatever_both_do_all_typing_stays_in_order_and_all_corrections_arrive(student, teacher):
    notebook = lab(CELLS * 2)
    notebook["cells"] = edited(
        notebook["cells"],
        student,
        lambda cell, n: cell | {"source": f"{Cell.of(cell).source}\n# mine {n}"},
        lambda n: own_cell(f"# mine {n}"),
    )
    latest = edited(
        CELLS * 2,
        teacher,
        lambda cell, n: Cell(cell.kind, f"{cell.source}\n# new {n}"),
        lambda n: Cell("code", f"# new {n}"),
    )
    result = cells_of(merged(notebook, latest))
    typed = [cell for cell in cells_of(notebook) if "# mine" in cell.source]
    assert [cell for cell in result if "# mine" in cell.source] == typed
    for cell in latest:
        assert "# new" not in cell.source or any(cell.source in one.source for one in result)
    if not student:
        assert result[1:] == latest


@pytest.fixture
def publish(tmp_path, monkeypatch, capsys):
    """Hands out a version of the lab, fetches it, and gives what the student is told."""
    monkeypatch.setattr(work_folder, "LABS_FOLDER", tmp_path / "labs")
    work_folder.LABS_FOLDER.mkdir()

    def publish(cells):
        (work_folder.LABS_FOLDER / "01-walk.ipynb").write_text(json.dumps(lab(cells)))
        work_folder.prepare(tmp_path / "work")
        return capsys.readouterr().out

    return publish


def test_a_lab_that_was_not_started_is_simply_refreshed(publish, tmp_path):
    assert publish(CELLS) == publish(CELLS) == ""
    assert "01-walk.ipynb has been corrected" in publish([changed(TEXT), STUB])
    assert json.loads((tmp_path / "work/01-walk.ipynb").read_bytes()) == lab([changed(TEXT), STUB])
    assert not (tmp_path / "work/earlier-versions").exists()


def test_each_earlier_version_of_a_started_lab_is_kept(publish, tmp_path, answered):
    publish(CELLS)
    copy = tmp_path / "work/01-walk.ipynb"
    copy.write_text(json.dumps(answered))
    for number, latest in (1, [changed(TEXT), *CELLS[1:]]), (2, CELLS):
        before, name = copy.read_bytes(), f"earlier-versions/01-walk-version-{number}.ipynb"
        assert name in publish(latest)
        assert (tmp_path / "work" / name).read_bytes() == before
        assert name in cells_of(json.loads(copy.read_bytes()))[0].source
        assert publish(latest) == ""


@pytest.mark.parametrize("content", ["", '{"cells": [', "[]", '{"cells": [], "metadata": {}}'])
def test_a_file_that_is_no_copy_of_the_lab_is_left_alone_and_named(publish, tmp_path, content):
    publish(CELLS)
    (tmp_path / "work/01-walk.ipynb").write_text(content)
    assert "Rename it to get a fresh copy" in publish(CELLS[1:])
    assert (tmp_path / "work/01-walk.ipynb").read_text() == content


@pytest.mark.skipif(not shutil.which("git"), reason="git is not installed")
@pytest.mark.parametrize("original", work_folder.original_labs(), ids=lambda path: path.stem)
def test_a_started_lab_of_the_first_release_becomes_todays(original, tmp_path):
    command = ["git", "show", f"166d48b:labs/{original.name}"]
    released = subprocess.run(command, cwd=ROOT, capture_output=True)
    if released.returncode:
        pytest.skip("The first release, or this lab of it, is not in the git history.")
    notebook, copy = json.loads(released.stdout), tmp_path / original.name
    notebook["cells"].append(own_cell("print('mine')"))
    copy.write_text(json.dumps(notebook))
    work_folder.correct(copy, original.read_bytes())
    cells = cells_of(json.loads(copy.read_bytes()))
    cells = [cell for cell in cells if not cell.source.startswith("**Corrected on")]
    cells.remove(Cell("code", "print('mine')"))
    assert cells == cells_of(json.loads(original.read_bytes()))
