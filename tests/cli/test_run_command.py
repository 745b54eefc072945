import numpy as np
import pandas
import pytest
from PIL import Image, ImageSequence
from typer.testing import CliRunner

import antsim
from antsim.cli import app
from antsim.engine.world import SCENARIOS
from antsim.view.export.gif import TOLERANCE


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(arguments):
    return CliRunner().invoke(app, ["run", *arguments.split()], catch_exceptions=False)


def frames(path):
    with Image.open(path) as gif:
        return [np.asarray(frame.convert("RGB"), int) for frame in ImageSequence.Iterator(gif)]


def register(monkeypatch, **members):
    """Offer the scenario `trial`: `first-ant` with some methods replaced."""
    monkeypatch.setitem(SCENARIOS, "trial", type("Trial", (SCENARIOS["first-ant"],), members))


def test_the_files_hold_the_same_run_as_in_python():
    result = run("street --ticks 25 --seed 3 --csv a.csv --png a.png --gif a.gif --width 300")
    world = antsim.scenario("street", seed=3)
    world.run(25)
    assert result.exit_code == 0
    assert "seed 3" in result.output
    assert ["ants", str(world.latest["ants"])] in map(str.split, result.output.splitlines())
    pandas.testing.assert_frame_equal(pandas.read_csv("a.csv"), world.history)
    with Image.open("a.png") as png:
        assert png.tobytes() == world.picture(300).tobytes()
    clip = frames("a.gif")
    assert len(clip) == 26
    assert abs(clip[-1] - world.picture(300)).max() < 3 * TOLERANCE < abs(clip[-1] - clip[0]).max()


def test_a_drawn_seed_is_printed_and_repeats_the_run(tmp_path):
    seed = run("first-ant --ticks 5 --png a.png").output.split("seed ")[1].split(".")[0]
    run(f"first-ant --ticks 5 --png b.png --seed {seed}")
    assert (tmp_path / "a.png").read_bytes() == (tmp_path / "b.png").read_bytes()


@pytest.mark.parametrize(
    ("options", "count"), [("--ticks 0", 1), ("--ticks 10 --every 4", 4), ("--ticks 600", 201)]
)
def test_a_clip_has_a_frame_for_the_start_and_the_end_and_a_limited_length(options, count):
    result = run(f"first-ant --gif a.gif --width 30 {options}")
    assert f"At tick {options.split()[1]}:" in result.output
    assert len(frames("a.gif")) == count


def test_a_run_ends_when_the_world_is_over(monkeypatch):
    register(monkeypatch, finished=lambda world: world.tick >= 3)
    result = run("trial --ticks 50 --gif a.gif --width 60")
    assert "At tick 3, and the world is over" in result.output
    assert len(frames("a.gif")) == 4


def raising(error):
    def update(world):
        if world.ticks_left == 0:
            raise error
        world.ticks_left -= 1

    return {"update": update, "ticks_left": 3}


def test_a_stopped_run_keeps_its_results(monkeypatch):
    register(monkeypatch, **raising(KeyboardInterrupt))
    result = run("trial --ticks 50 --gif a.gif --csv a.csv --width 60")
    assert result.exit_code == 130
    assert len(frames("a.gif")) == len(pandas.read_csv("a.csv")) == 4


def test_a_failing_world_gives_its_line_and_message(monkeypatch):
    register(monkeypatch, **raising(ValueError("out of sand")))
    result = run("trial")
    assert result.exit_code == 1
    assert "raise error\nValueError: out of sand" in result.output


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("stret", "did you mean `street`"),
        ("street --ticks -1", "Invalid value"),
        ("street --seed -1", "seed"),
        ("street --every 0", "Invalid value"),
        ("street --png a.png --width 0", "from 1 to 8000"),
        ("street --csv a.csv --png nowhere/a.png", "a.png cannot be written"),
        ("street --gif .", "cannot be written"),
        ("street --clip a.avi", "must end in .gif"),
        ("street --png a --gif ./a", "a file of their own"),
    ],
)
def test_bad_input_is_refused_before_the_run_and_leaves_no_files(arguments, message, tmp_path):
    result = run(arguments)
    assert result.exit_code == 2
    assert message in result.output
    assert "Running" not in result.output
    assert not list(tmp_path.iterdir())


def test_a_refused_run_leaves_earlier_results_alone(tmp_path):
    (tmp_path / "a.csv").write_text("precious")
    assert run("stret --csv a.csv").exit_code == 2
    assert (tmp_path / "a.csv").read_text() == "precious"
