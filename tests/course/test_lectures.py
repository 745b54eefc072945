"""The format of a lecture, and the reading notes that are made from one."""

import re

import pytest
from typer.testing import CliRunner

from antsim.classroom.lectures.slides import read_lecture, role_of
from antsim.cli import app
from tests.helpers import course

SMALL = """
# %% [markdown]
# # Ants & <b>bees</b>
#
# ![Angles.](figures/angles.png)

# %%
import antsim

world = antsim.scenario("first-ant", seed=1, compiled=False)
world.show(beside=world.restarted(evaporation=0.5))  # still at tick 12

# %% [markdown]
# **Answer.** It wanders.

# %%
print("<script>", world.tick)

# %% [markdown]
# **Notes:** Minute 0. For your eyes only.
"""


@pytest.fixture
def lecture(tmp_path):
    (tmp_path / "figures").mkdir()
    figure = course.COURSE / "figures/senses/angles.png"
    (tmp_path / "figures/angles.png").write_bytes(figure.read_bytes())
    path = tmp_path / "small.py"
    path.write_text(SMALL)
    return path


def antsim(*words):
    return CliRunner().invoke(app, list(map(str, words)))


def test_the_start_of_a_cell_gives_its_role(lecture):
    cells = read_lecture(lecture).cells
    assert list(map(role_of, cells)) == ["slide", "-", "fragment", "-", "notes"]
    assert "still at" not in cells[1].source
    assert cells[4].source == "Minute 0. For your eyes only."


@pytest.mark.parametrize("command", ["present", "notes"])
@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "starts with a heading"),
        ("# %%\nx = 1", "starts with a heading"),
        ("# %% [markdown]\n# # Title\n#\n# Notes: Secret.", "must start a cell of its own"),
        ("# %% [markdown]\n# # Title\n# ![A map.](figures/map.png)", "There is no PNG file"),
    ],
)
def test_a_faulty_lecture_is_refused(lecture, command, text, cause):
    lecture.write_text(text)
    result = antsim(command, lecture)
    assert result.exit_code == 2
    assert "small.py" in result.output and cause in result.output


@pytest.mark.parametrize("master", course.MASTERS, ids=lambda path: path.stem)
def test_each_lab_has_a_lecture_with_figures_and_timed_notes(master):
    cells = read_lecture(course.lecture_for(master)).cells
    notes = [cell.source for cell in cells if role_of(cell) == "notes"]
    minutes = [int(match[1]) for note in notes if (match := re.match(r"Minute (\d+)", note))]
    assert len(minutes) >= 0.9 * list(map(role_of, cells)).count("slide")
    assert minutes == sorted(minutes) and minutes[-1] <= 45
    assert any("attachments" in cell for cell in cells)


@pytest.mark.slow
def test_reading_notes_stand_alone_and_leave_out_the_speakers_notes(lecture, tmp_path):
    (tmp_path / "with-a-slip.py").write_text("# %% [markdown]\n# # Title\n\n# %%\nprint(1 / 0)")
    result = antsim("notes", tmp_path, "--out", tmp_path / "out")
    assert "ZeroDivisionError" in result.output and "print(1 / 0)" in result.output
    assert [path.name for path in (tmp_path / "out").iterdir()] == ["small.html"]
    page = (tmp_path / "out/small.html").read_text("utf-8")
    assert "It wanders." in page and "&lt;script&gt; 12" in page
    assert page.count('alt="first-ant at tick 12"') == 2
    assert re.findall(r'src="(.{10})', page) == ["data:image"] * 3
    assert not re.search(r"your eyes|<script|<link|https?:|stills_at", page)
