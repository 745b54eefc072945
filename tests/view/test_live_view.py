"""The live view without a browser. The tests play the browser's part, and turn the clock."""

import base64
import io
import signal
import sys

import ipywidgets
import nbformat
import pytest
from nbclient import NotebookClient
from PIL import Image

import antsim
from antsim.support.output_limits import LAST_LINES
from antsim.view.live.loop import IDLE_SECONDS
from antsim.view.live.screen import MOST_FRAMES_IN_FLIGHT, RECEIPT_TIMEOUT_SECONDS
from antsim.view.playback import player as player_module
from antsim.view.playback.player import Player
from antsim.view.playback.scene import PICTURE_SIZE
from antsim.view.playback.stop_button import StopButton
from tests.helpers.views import browser_event, connected, frames, last_image

pytestmark = pytest.mark.usefixtures("unhurried")

WIDGET = "application/vnd.jupyter.widget-view+json"


class Dot(antsim.Agent):
    def step(self):
        self.forward()


class Brief(antsim.World):
    """Over after three ticks."""

    kinds = (Dot,)

    def finished(self):
        return self.tick >= 3


def player_of(ant):
    return Player([antsim.scenario("first-ant", ant=ant, seed=1)], StopButton(lambda: None))


def walk(ant):
    ant.forward()


# The player


@pytest.mark.parametrize(("speed", "ticks"), [(0.25, 5), (1, 20), (5, 100)])
def test_speed_is_ticks_in_each_frame(speed, ticks):
    player = player_of(walk)
    player.speed = speed
    for _ in range(20):
        player.play_frame()
    assert player.world.tick == ticks


def test_a_frame_that_is_out_of_time_still_runs_one_tick(monkeypatch):
    monkeypatch.setattr(player_module, "TICKING_SECONDS", -1)
    player = player_of(walk)
    player.speed = 100
    player.play_frame()
    assert player.world.tick == 1


def test_a_world_that_is_over_pauses():
    player = Player([Brief()], StopButton(lambda: None))
    player.speed = 10
    player.play_frame()
    assert (player.world.tick, player.playing) == (3, False)


def test_an_error_pauses_and_names_the_line():
    def clumsy(ant):
        ant.foward()

    player = player_of(clumsy)
    player.play_frame()
    assert (player.world.tick, player.playing) == (0, False)
    assert "ant.foward()" in player.error
    assert "did you mean `forward`" in player.error


def test_a_behaviour_cannot_end_the_process():
    player = player_of(lambda ant: sys.exit())
    player.play_frame()
    assert "SystemExit" in player.error


def test_only_the_last_printed_lines_are_kept(capsys):
    def chatty(ant):
        for number in range(5000):
            print(number, file=sys.stderr if number % 2 else sys.stdout)

    player = player_of(chatty)
    player.play_frame()
    assert player.printed.last_lines().split() == [str(n) for n in range(5000)][-LAST_LINES:]
    assert capsys.readouterr() == ("", "")


def test_coming_back_to_the_first_scenario_restores_its_parameters():
    player = Player([antsim.scenario("street", ants=7)], StopButton(lambda: None))
    player.restart("first-ant")
    assert player.world.count(antsim.Ant) == 1
    player.restart("street")
    assert player.world.count(antsim.Ant) == 7


def test_a_restart_that_fails_keeps_the_world():
    player = player_of(walk)
    world = player.world
    player.restart("nowhere")
    assert player.world is world
    assert "nowhere" in player.error


# The stop button


@pytest.fixture
def between_cells():
    """Between cells, the kernel ignores the stop button's signal."""
    usual = signal.signal(signal.SIGINT, signal.SIG_IGN)
    yield
    signal.signal(signal.SIGINT, usual)


def test_the_stop_button_breaks_off_a_tick(between_cells):
    def stuck(ant):
        signal.raise_signal(signal.SIGINT)
        ant.forward()

    player = player_of(stuck)
    player.play_frame()
    assert (player.world.tick, player.playing, player.error) == (0, False, "")
    assert "stop button" in player.notice


def test_between_frames_the_stop_button_is_heard_and_raises_nothing(between_cells):
    presses = []
    StopButton(lambda: presses.append("stop")).attempt(lambda: None)
    signal.raise_signal(signal.SIGINT)
    assert presses == ["stop"]


def test_a_running_cell_keeps_its_own_stop_button():
    usual = signal.getsignal(signal.SIGINT)
    StopButton(lambda: None).attempt(lambda: None)
    assert signal.getsignal(signal.SIGINT) is usual


def stuck_at_tick_two(ant):
    while ant.world.tick == 2:
        ant.mark(1)


@pytest.fixture
def stuck_view(open_view, monkeypatch):
    monkeypatch.setattr(player_module, "LONGEST_TURN_SECONDS", 0.3)
    monkeypatch.setattr("antsim.view.live.loop.BACKLOG_SECONDS", 1000)
    view = connected(open_view(ant=stuck_at_tick_two, ants=1))
    while view.player.playing:
        frames(view)
    return view


def test_a_view_notices_an_endless_turn(stuck_view):
    error = stuck_view.player.error
    assert "in stuck_at_tick_two" in error and "a loop that never ends" in error
    assert stuck_view.player.tick == 2


@pytest.mark.parametrize(
    ("button", "tick"), [("pause", 2), ("start", 2), ("step", 2), ("back", 1), ("reset", 0)]
)
def test_clicks_made_during_a_freeze_leave_the_message(stuck_view, button, tick, monkeypatch):
    error, tries = stuck_view.player.error, []
    monkeypatch.setattr(Player, "fail", tries.append)
    getattr(stuck_view.controls, button).click()
    frames(stuck_view, 3)
    assert (stuck_view.player.error, stuck_view.player.playing) == (error, False)
    assert (stuck_view.player.tick, tries) == (tick, [])


def test_a_click_after_the_message_starts_again(stuck_view):
    stuck_view.loop._backlog_until = 0
    stuck_view.controls.reset.click()
    stuck_view.controls.start.click()
    frames(stuck_view)
    assert (stuck_view.player.error, stuck_view.player.playing) == ("", True)


def test_pause_pressed_twice_during_a_long_tick_is_still_pause(view):
    pause = view.controls.play
    pause.click()
    pause.click()
    frames(view, 2)
    assert not view.player.playing


def test_only_a_single_turn_is_timed():
    turns = []
    world = antsim.scenario("street", ants=3, ant=lambda _: turns.append(player._current_turn()))
    player = Player([world], StopButton(lambda: None))
    player.step()
    player.step()
    assert len({repr(turn) for turn in turns if turn}) == 6
    assert player._current_turn() is None


# The loop


def test_nothing_runs_until_a_browser_connects(open_view):
    view = open_view()
    frames(view, 5)
    assert view.player.world.tick == 0
    frames(connected(view), 20)
    assert view.player.world.tick == 20


def test_the_world_waits_for_a_browser_that_falls_behind(view):
    frames(view, 40, receipts=False)
    assert view.player.world.tick == MOST_FRAMES_IN_FLIGHT
    frames(connected(view), receipts=False)  # the page is loaded again
    assert view.player.world.tick == MOST_FRAMES_IN_FLIGHT + 1


def test_a_slow_link_gets_smaller_frames_until_it_recovers(view, monkeypatch):
    monkeypatch.setattr("antsim.view.live.screen.CONGESTED_SECONDS", 0.3)
    screen, sizes = view.screen, []
    for delay, rounds in (0, 4), (1, 12), (0, 90):
        for _ in range(rounds):
            view.loop.send(now=0, is_still=False)
            screen.take_receipt(delay, screen._asked, 0, 0)
        sizes.append(len(screen.pictures[0].frame["image"]))
    assert sizes[0] == sizes[2] > 2 * sizes[1]


def test_a_lost_receipt_is_asked_for_again(view, monkeypatch):
    frames(view, 40, receipts=False)
    messages = []
    monkeypatch.setattr(view.screen.pictures[0], "send", messages.append)
    frames(view, later=RECEIPT_TIMEOUT_SECONDS + 1)
    assert [list(message) for message in messages] == [["receipt"]]
    frames(view)
    assert view.player.world.tick == MOST_FRAMES_IN_FLIGHT + 1


def test_callbacks_leave_the_work_to_the_loop(view):
    view.controls.step.click()
    assert view.player.world.tick == 0
    frames(view, 3)
    assert view.player.world.tick == 1


def test_the_paused_picture_is_lossless(view):
    frames(view, 3)
    assert last_image(view).format == "JPEG"
    view.controls.play.click()
    frames(view)
    frames(view, later=1)
    assert last_image(view).tobytes() == view.player.world.picture(*PICTURE_SIZE).tobytes()


def test_a_view_that_nobody_touches_pauses(view):
    frames(view, later=IDLE_SECONDS - 60)
    assert view.player.playing
    frames(view, later=IDLE_SECONDS + 1)
    assert not view.player.playing
    assert "Press Start" in view.controls.message.value


def test_a_students_text_is_never_html(open_view):
    def sly(ant):
        print("<script>")
        raise ValueError("<script>")

    view = connected(open_view(ant=sly))
    frames(view)
    for shown in view.controls.message.value, view.controls.printed.value:
        assert "&lt;script&gt;" in shown
        assert "<script>" not in shown


def test_the_minimap_and_a_drag_steer_the_camera(view):
    camera = view.camera
    view.map.zoom.widget.value = 4
    browser_event(view.screen.minimap, "down", 1 / 4, 1 / 4)
    frames(view)
    clicked = camera.world_width / 4, camera.world_height * 3 / 4
    assert (camera.x, camera.y) == pytest.approx(clicked)

    for event, x in ("down", 100), ("move", 90), ("up", 80), ("move", 9):
        browser_event(view.screen.pictures[0], event, x / camera.width, 0.1)
    frames(view)
    assert camera.x == pytest.approx(clicked[0] + 20 / camera.scale)


def test_reset_repeats_the_run_and_keeps_the_camera(view):
    view.map.zoom.widget.value = 2
    frames(view, 5)
    first_time = last_image(view).tobytes()
    view.controls.reset.click()
    frames(view, 5)
    assert view.player.world.tick == 5
    assert last_image(view).tobytes() == first_time


def test_another_scenario_starts_zoomed_out(view):
    view.map.zoom.widget.value = 3
    view.map.scenario.widget.value = "standard"
    frames(view, 2)
    assert view.player.world.name == "standard"
    assert view.map.zoom.widget.value == view.camera.zoom == 1


@pytest.mark.parametrize("quit_first", [False, True])
def test_closing_leaves_no_widget(open_view, quit_first):
    open_widgets = ipywidgets.widgets.widget._instances
    before = set(open_widgets)
    view = open_view()
    if quit_first:
        view.quit()
    view.close()
    assert set(open_widgets) == before


# show()


def test_outside_a_notebook_show_says_what_to_do():
    with pytest.raises(RuntimeError, match=r"needs a Jupyter notebook.*antsim lab"):
        antsim.scenario("first-ant").show()


def test_a_notebook_without_a_browser_gets_still_pictures_and_no_flood_of_prints():
    sources = [
        "import antsim, asyncio\nworld = antsim.scenario('street')\nworld.show()",
        "world.show()\nawait asyncio.sleep(0.3)",
        "print(world.tick)",
        "def chatty(ant): print(ant.id, ant.age)\n"
        "world = antsim.scenario('street', ant=chatty, ants=1000)\n"
        "for _ in range(5): world.step()\n"
        "print('done')",
    ]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources)))
    *showing, printing, flooding = NotebookClient(notebook).execute().cells
    for cell in showing:
        (bundle,) = [output.data for output in cell.outputs if WIDGET in output.get("data", ())]
        assert Image.open(io.BytesIO(base64.b64decode(bundle["image/jpeg"]))).size == PICTURE_SIZE
        assert "execute_result" not in [output.output_type for output in cell.outputs]
    assert printing.outputs[0].text == "0\n"
    lines = "".join(output.text for output in flooding.outputs).splitlines()
    assert len(lines) < 220
    assert "done" in lines
    assert "4,800 more lines" in lines[-7]
    assert lines[-1].endswith(" 4")
