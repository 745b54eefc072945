"""What a student runs: check cells, nbval and `antsim check`."""

import base64
import io
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

import antsim
from antsim.checks import panels
from antsim.checks.trials import Trial
from antsim.checks.verdicts import Verdict
from antsim.classroom.studying import check_cells
from tests.helpers import commands
from tests.helpers.notebooks import CHECK, CHECK_SOURCE, RIGHT, WRONG, Notebook


def run_check_cell(monkeypatch, answer):
    shown = []
    monkeypatch.setattr(panels, "as_html", lambda name, verdict, notes: shown.append(verdict) or "")
    with pytest.raises(check_cells.NotPassed):
        exec(f"{answer}\n{CHECK_SOURCE}", {"abs": None})
    return shown[0]


def test_a_miss_shows_what_was_expected_and_the_path(monkeypatch):
    verdict = run_check_cell(monkeypatch, "def spinner(ant):\n    print('hi')\n    ant.forward()")
    assert (verdict.expected, verdict.happened) == ("20 degrees.", "0 degrees.")
    assert (verdict.hint, verdict.printed) == ("Use `turn`.", "\n".join(["hi"] * 6))
    picture = Image.open(io.BytesIO(base64.b64decode(verdict.picture)))
    assert sum(count for count, (r, _, b) in picture.getcolors(10**6) if b > r + 100) > 100


@pytest.mark.parametrize(
    ("answer", "outcome", "words"),
    [
        ("", "unanswered", "Run the cell"),
        ("def spinner(ant):\n    'Spin.'\n    ...", "unanswered", "Replace the `...`"),
        ("def spinner(ant):\n    ant.trun(1)", "error", "did you mean `turn`"),
        ("spinner = 5", "error", "5"),
    ],
)
def test_other_ways_to_miss(monkeypatch, answer, outcome, words):
    verdict = run_check_cell(monkeypatch, answer)
    assert verdict.outcome == outcome
    assert words in panels.as_text("spinner", verdict)
    assert "trial" not in verdict.happened


@given(st.text())
def test_text_in_a_panel_stays_text(text):
    tame, wild = (
        Verdict("error", *[words] * 5) for words in ("x", f'"><b>{text}'.replace("`", ""))
    )
    for sign in '<>"':
        assert panels.as_html("x", wild).count(sign) == panels.as_html("x", tame).count(sign)


def test_plain_nbval_passes_a_solved_lab_and_fails_an_unsolved_one(tmp_path):
    commands.hand_in(tmp_path, {"solved": RIGHT, "unsolved": Notebook(solved=False)})
    command = [sys.executable, "-m", "pytest", "--nbval-lax", "-rf", "--tb=no"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    failed = [line.split()[1] for line in result.stdout.splitlines() if line.startswith("FAILED")]
    assert failed == ["unsolved.ipynb::Cell"] * 3, result.stdout


def test_antsim_check_exits_with_0_only_on_full_marks(tmp_path):
    commands.hand_in(tmp_path / "labs", {"01-small": Notebook(solved=False)})
    commands.hand_in(tmp_path, {"right": RIGHT, "wrong": WRONG.without(CHECK)})
    right = commands.antsim("check", tmp_path / "right.ipynb")
    assert (right.returncode, "3 of 3 points" in right.stdout) == (0, True), right.stderr
    wrong = commands.antsim("check", tmp_path / "wrong.ipynb", "--labs", tmp_path / "labs")
    assert (wrong.returncode, "2 of 3 points" in wrong.stdout) == (1, True)
    assert "Hint: Use `turn`." in wrong.stdout
    assert "--labs" in commands.antsim("check", tmp_path / "wrong.ipynb").stderr


@pytest.mark.slow
def test_antsim_check_alone_lists_every_lab(tmp_path):
    commands.hand_in(tmp_path / "labs", {"01-small": Notebook(solved=False)})
    mine = {"a": RIGHT, "b": WRONG, "c": Notebook(solved=False), "d": b"{"}
    commands.hand_in(tmp_path / "my-labs", mine)
    result = commands.antsim("check", "--labs", "labs", cwd=tmp_path)
    *labs, damaged = result.stdout.splitlines()
    assert labs == [
        "a.ipynb  3 of 3 points",
        "b.ipynb  2 of 3 points, still to do: spinner",
        "c.ipynb  0 of 3 points, not started",
    ], result.stderr
    assert damaged.startswith("d.ipynb  This is not a whole notebook")
    assert result.returncode == 1
    assert commands.antsim("check", "a.ipynb", cwd=tmp_path).returncode == 0  # from one folder up


def test_a_trial_has_a_hill_for_each_home():
    world = Trial(1).sand((10, 10), (40, 30))
    world.step()
    assert [(hill.x, hill.colony) for hill in world.agents(antsim.Hill)] == [(10, 0), (40, 1)]
