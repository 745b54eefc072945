"""Clips from Python. test_run_command.py checks what their frames show."""

import base64
import io
import re
import sys
from pathlib import Path

import pytest
from PIL import Image, ImageSequence

import antsim


@pytest.fixture
def world(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return antsim.scenario("first-ant", seed=1)


def test_a_clip_goes_on_from_where_the_world_is(world):
    world.run(7)
    clip = world.record("Run.GIF", ticks=10, width=60, every=4)
    assert world.tick == 17
    with Image.open("Run.GIF") as gif:
        assert (gif.n_frames, gif.size, gif.info["loop"]) == (4, (60, 40), 0)
    assert repr(clip) == "Wrote Run.GIF: 4 frames, 0.0 MB."


@pytest.mark.parametrize(("pace", "ticks", "frames"), [(None, 400, 201), (4, 48, 49)])
def test_a_clip_is_twelve_seconds_at_the_worlds_pace(world, monkeypatch, pace, ticks, frames):
    monkeypatch.setattr(type(world), "pace", pace)
    world.record("run.gif", width=9)
    with Image.open("run.gif") as gif:
        assert (world.tick, gif.n_frames) == (ticks, frames)
        assert (frames - 1) * gif.info["duration"] == 12_000


def test_a_notebook_links_to_a_clip_in_its_own_folder(world, tmp_path, monkeypatch):
    clip = world.record(tmp_path / "a&b #1.gif", ticks=2, width=30)
    assert 'src="a%26b%20%231.gif"' in clip._repr_html_()
    assert "a&amp;b #1.gif: 3 frames" in clip._repr_html_()
    Path("elsewhere").mkdir()
    monkeypatch.chdir("elsewhere")
    assert clip._repr_html_() is None


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({"path": "lab.ipynb"}, ValueError, "must end in .gif"),
        ({"path": "run"}, ValueError, "must end in .gif"),
        ({"path": 300}, TypeError, "file name first"),
        ({"path": "nowhere/run.gif"}, FileNotFoundError, "run.gif cannot be written"),
        ({"path": "old.gif", "ticks": -1}, ValueError, "`ticks`"),
        ({"path": "old.gif", "every": 0}, ValueError, "`every`"),
        ({"path": "old.gif", "every": 0.5}, ValueError, "`every`"),
        ({"path": "old.gif", "width": 0}, ValueError, "width"),
        ({"path": "new.gif", "width": 9000}, ValueError, "width"),
    ],
)
def test_a_refusal_comes_before_the_run_and_changes_no_file(world, arguments, error, message):
    before = {"lab.ipynb": "my work", "old.gif": "my clip"}
    for name, text in before.items():
        Path(name).write_text(text)
    with pytest.raises(error, match=message):
        world.record(**arguments)
    assert world.tick == 0
    assert {path.name: path.read_text() for path in Path().iterdir()} == before


def red_square(canvas, world):
    canvas.fill_style = "#ff0000"
    canvas.fill_rect(world.tick, 20, 10, 10)


def is_red(picture, x):
    """At this place in the world, whose 60 units are 120 pixels."""
    red, green, _ = picture.convert("RGB").getpixel((2 * x, 30))
    return red > 220 and green < 40


def pictures_in(path):
    if path.suffix == ".gif":
        with Image.open(path) as gif:
            return [frame.convert("RGB") for frame in ImageSequence.Iterator(gif)]
    if path.suffix == ".mp4":
        with pytest.importorskip("av").open(path) as video:
            return [frame.to_image() for frame in video.decode()]
    found = re.findall(r'"picture": "data:image/webp;base64,([^"]+)', path.read_text())
    return [Image.open(io.BytesIO(base64.b64decode(one))) for one in found]


@pytest.mark.parametrize("name", ["run.gif", "run.mp4", "run.html"])
def test_each_format_shows_overlays_and_survives_an_error(world, name):
    if name == "run.mp4":
        pytest.importorskip("av")

    def fails_at_40(canvas, world):
        1 / (40 - world.tick)

    assert is_red(world.picture(120, overlay=red_square), 5)
    with pytest.raises(ZeroDivisionError):
        world.record(name, ticks=60, width=120, every=20, overlay=[red_square, fails_at_40])
    reds = [[is_red(picture, x) for x in (5, 25)] for picture in pictures_in(Path(name))]
    assert reds == [[True, False], [False, True]]


def test_a_video_has_the_format_that_slides_play(world):
    av = pytest.importorskip("av")
    world.record("run.mp4", ticks=49, width=91)
    with av.open("run.mp4") as video:
        codec = video.streams.video[0].codec_context
        assert (codec.name, codec.pix_fmt, codec.width, codec.height) == ("h264", "yuv420p", 90, 60)
        assert video.duration / av.time_base == pytest.approx(50 * 0.06, abs=0.07)


def test_a_video_without_its_library_says_what_to_install(world, monkeypatch):
    monkeypatch.setitem(sys.modules, "av", None)
    with pytest.raises(ImportError, match="pip install av"):
        world.record("run.mp4")
    assert (world.tick, list(Path().iterdir())) == (0, [])
