"""From masters to notebooks: what students get, and what they must never get."""

import base64
import shutil
import subprocess
import sys
import zipfile

import nbformat
import pytest
from PIL import Image
from typer.testing import CliRunner

from antsim.classroom import work_folder
from antsim.classroom.notebooks.labs import find_lab
from antsim.classroom.notebooks.masters import read_course
from antsim.classroom.notebooks.reading import labs_in, read_notebook
from antsim.cli import app
from tests.helpers.notebooks import COURSE

SECRETS = [
    "ant.turn(1)",
    "distance + distance",
    "Secret",
    "52817",
    "legs = 6",
    "SOLUTION",
    "HIDDEN",
]
LABS = ["01-small.ipynb", "02-other.ipynb"]


@pytest.fixture
def course(tmp_path):
    return shutil.copytree(COURSE, tmp_path / "course")


def build(*words):
    return CliRunner().invoke(app, ["build", *map(str, words)])


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new, 1))


def contents(folder):
    return {path.name: path.read_bytes() for path in sorted(folder.iterdir())}


def test_labs_are_the_same_bytes_each_time_and_hold_no_secret(course, tmp_path):
    assert build(course).exit_code == 0
    first = contents(tmp_path / "labs")
    for master in course.glob("*.py"):  # as Windows saves them
        master.write_bytes(b"\xef\xbb\xbf" + master.read_bytes().replace(b"\n", b"\r\n"))
    assert build(course).exit_code == 0
    assert contents(tmp_path / "labs") == first
    assert list(first) == LABS
    for content in first.values():
        nbformat.validate(nbformat.reads(content.decode(), as_version=4))
        assert [secret for secret in SECRETS if secret in content.decode()] == []


def test_a_stale_lab_is_found(course):
    build(course)
    assert build(course, "--check").exit_code == 0
    edit(course / "01-small.py", "A small lab", "A tiny lab")
    result = build(course, "--check")
    assert (result.exit_code, "01-small.ipynb is stale" in result.output) == (1, True)


def test_work_in_a_lab_is_not_replaced(course, tmp_path):
    build(course)
    edit(tmp_path / "labs" / LABS[1], '"execution_count": null', '"execution_count": 1')
    before = contents(tmp_path / "labs")
    assert "has been run" in build(course).output
    assert contents(tmp_path / "labs") == before


def test_solutions_go_to_their_own_folder_only(course, tmp_path):
    assert build(course, "--solutions", tmp_path / "labs").exit_code == 2
    assert build(course, "--solutions", tmp_path / "solved").exit_code == 0
    solved = contents(tmp_path / "solved")
    assert list(solved) == LABS
    assert b"legs = 6" in solved[LABS[1]]
    assert b"Secret" not in solved[LABS[0]]
    assert not (tmp_path / "labs").exists()


def test_a_solution_in_a_text_cell_is_taken_out(course, tmp_path):
    edit(course / "02-other.py", "lab\n", "lab\n# BEGIN SOLUTION\n# Secret.\n# END SOLUTION\n")
    build(course)
    text = (tmp_path / "labs" / LABS[1]).read_text()
    assert "Secret" not in text
    assert "Your answer goes here" in text


def test_starter_lines_take_the_place_of_a_solution(course, tmp_path):
    edit(course / "01-small.py", "ant.turn(1)\n", "ant.turn(1)\n    # STARTER: ant.turn(90)\n")
    build(course)
    lab = nbformat.read(tmp_path / "labs" / LABS[0], as_version=4)
    assert "def spinner(ant):\n    ant.turn(90)" in [cell.source for cell in lab.cells]


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("    # END SOLUTION\n", "", "has no `# END SOLUTION`"),
        ("    # BEGIN SOLUTION\n", "", "out of place"),
        ("# BEGIN HIDDEN", "# BEGIN HIDEN", "misspelt"),
        (
            "    # BEGIN SOLUTION\n    ant.turn(1)\n    # END SOLUTION",
            "    ant.turn(1)",
            "handed out",
        ),
        ("ant.turn(1)\n    # END SOLUTION", "# END SOLUTION\n    x = 1  # SOLUTON", "misspelt"),
        ("A small lab", "![](figures/a.png)", "needs alt text"),
        ("A small lab", "![A dot](figures/a.png)", "no PNG file"),
        ("import antsim", "# SOLUTION BEGIN", "misspelt"),
        ("import antsim", "x = [  # SOLUTION\n1]", "a whole line"),
        ("import antsim", "# HIDDEN SEED: 5", "HIDDEN SEED"),
        ('check("snacker"', 'check("spinner"', "a name of its own"),
        ('check("snacker"', 'check("points"', "grades.csv"),
        ('check("snacker"', 'check("my snacker"', "no name for one"),
        ("seconds=2", "points=-1", "above 0"),
        ("seconds=2", "pionts=1", "Write a check as"),
        ("def _(spinner, trial):", "def _(spinner, trial)", "def _(spinner, trial)"),
        ("def _lone_ant", "def lone_ant", "start with _"),
    ],
)
def test_a_faulty_master_is_refused(course, tmp_path, old, new, words):
    edit(course / "01-small.py", old, new)
    result = build(course)
    assert (result.exit_code, words in result.output) == (2, True), result.output
    assert not (tmp_path / "labs").exists()


def test_a_lab_with_a_letter_lies_between_its_neighbours(course, tmp_path):
    (course / "01b-between.py").write_text("# %% [markdown]\n# Hello\n")
    build(course)
    for labs in [one.lab for one in read_course(course)], labs_in(tmp_path / "labs"):
        assert [lab.name for lab in labs] == ["01-small", "01b-between", "02-other"]
        found = [labs.index(find_lab(labs, wanted)) for wanted in ("01", "1", "01b", "1B")]
        assert found == [0, 0, 1, 1]


def test_a_figure_is_embedded_and_a_redrawn_one_reaches_a_students_copy(course, tmp_path):
    edit(course / "02-other.py", "lab\n", 'lab\n# ![A "dot"\n# at [0]](figures/dot.png)\n')
    (course / "figures").mkdir()
    original, copy = tmp_path / "labs" / LABS[1], tmp_path / LABS[1]
    for colour in "red", "blue":
        Image.new("RGB", (40, 20), colour).save(course / "figures/dot.png")
        assert build(course).exit_code == 0
        if not copy.exists():
            edit(shutil.copy(original, copy), "legs = ...", "legs = 7")
    work_folder.correct(copy, original.read_bytes())
    notebook = nbformat.read(copy, as_version=4)
    nbformat.validate(notebook)
    [cell] = [cell for cell in notebook.cells if "attachments" in cell]
    [(name, data)] = cell.attachments.items()
    assert f'"attachment:{name}" width="20" alt="A &quot;dot&quot; at [0]">' in cell.source
    assert base64.b64decode(data["image/png"]) == (course / "figures/dot.png").read_bytes()
    assert "legs = 7" in copy.read_text()
    assert not any(cell.outputs for cell in read_notebook(copy.read_bytes())), "It is no answer."


def test_two_labs_cannot_share_an_exercise(course):
    shutil.copy(course / "02-other.py", course / "03-copy.py")
    assert "`legs` is an exercise in 02-other already" in build(course).output


def test_a_handout_needs_its_own_folder(course):
    assert "not empty" in build(course, "--handout", course).output


@pytest.mark.skipif(not shutil.which("uv"), reason="uv builds the wheel, and is not installed")
def test_a_handout_makes_a_wheel_with_these_labs_and_no_secret(course, tmp_path):
    for _ in range(2):  # a second build replaces the first
        assert build(course, "--handout", tmp_path / "handout").exit_code == 0
    subprocess.run(
        ["uv", "build", "-q", "--wheel", "-o", tmp_path, tmp_path / "handout"], check=True
    )
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        labs = [name for name in wheel.namelist() if name.endswith(".ipynb")]
        everything = b"".join(map(wheel.read, wheel.namelist()))
        wheel.extractall(tmp_path / "site")
    assert labs == [f"antsim/labs/{name}" for name in LABS]
    assert not any(secret in everything for secret in (b"Secret quarter", b"52817", b"legs = 6"))
    command = [sys.executable, "-m", "antsim", "--help"]
    assert "check" in subprocess.check_output(command, cwd=tmp_path / "site", text=True)
