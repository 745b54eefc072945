"""The live view in real JupyterLab. A new kernel takes seconds, so each test tells a story."""

import re

from playwright.sync_api import expect

from tests.helpers.driver import CENSUS

STREET = """import antsim
world = antsim.scenario("street", seed=1)
world.show()"""

# The file tells the test when the view has been stuck for long enough to suspect a loop.
ENDLESS = """import pathlib, time
from antsim.view.playback.player import STUCK_SECONDS
def walk(ant):
    time.sleep(STUCK_SECONDS)
    pathlib.Path("stuck").touch()
    while True: pass
antsim.scenario("street", ant=walk).show()"""


# The progress bar comes and goes in the middle of a printed line.
SLOW_PRINTS = """import time
from antsim.support.progress import BAR_DELAY_SECONDS, progress
for n in progress(range(5), "Running"):
    print(n, end=";")
    time.sleep(BAR_DELAY_SECONDS * (n == 1))"""


def play(notebook, source=STREET, cell=0):
    notebook.run(cell, source)
    view = notebook.view(cell)
    view.wait_for_movement()
    return view


def with_behaviour(*lines):
    body = "".join(f"    {line}\n" for line in lines)
    return f'import antsim\ndef walk(ant):\n{body}antsim.scenario("street", ant=walk).show()'


def test_the_welcome_lab_moves_on_its_first_screen(welcome_lab):
    welcome_lab.run(0)
    view = welcome_lab.view(0)
    view.wait_for_movement()
    expect(view.picture).to_be_in_viewport(ratio=0.9)
    expect(view.button("Pause")).to_be_in_viewport()
    expect(welcome_lab.page.get_by_text("Jupyter news")).to_have_count(0)

    # A new view opens below its code, and does not push it off the screen.
    welcome_lab.cells.nth(1).evaluate("cell => cell.scrollIntoView()")
    welcome_lab.run(1)
    welcome_lab.view(1).wait_for_movement()
    expect(welcome_lab.view(1).button("Pause")).to_be_in_viewport()


def test_pause_step_speed_and_reset(notebook):
    view = play(notebook)
    paused, tick = view.pause(), view.tick()

    view.button("Step").click()
    view.wait_until(lambda: view.pixels() != paused)
    view.settled_pixels()
    assert view.tick() == tick + 1

    # Count ticks for each painted frame, which does not depend on the machine's speed.
    def ticks_per_frame(fraction):
        view.slide("Speed", fraction)
        ticks, frames = view.tick(), view.frames_painted()
        view.button("Start").click()
        view.wait_until(lambda: view.frames_painted() > frames + 20)
        view.pause()
        return (view.tick() - ticks) / (view.frames_painted() - frames)

    assert ticks_per_frame(0.45) < 1.7  # it is 1, but a busy browser skips a few frames
    view.wait_until(lambda: ticks_per_frame(1) > 2)

    view.button("Reset").click()
    view.wait_until(lambda: view.tick() == 0)
    expect(view.notice).to_contain_text("“world” now holds")
    start = view.settled_pixels()
    notebook.run(1, "print('at tick', world.tick); world.run(40)")
    expect(notebook.output(1)).to_contain_text("at tick 0")
    view.wait_until(lambda: view.tick() == 40 and view.pixels() != start)


def test_zoom_minimap_and_drag_each_move_the_picture(notebook):
    view = play(notebook)
    seen = [view.pause()]

    def expect_a_new_picture():
        view.wait_until(lambda: view.pixels() not in seen)
        seen.append(view.settled_pixels())

    view.slide("Zoom", 0.7)
    expect_a_new_picture()
    minimap = view.pixels(view.minimap)
    view.drag(view.minimap, (0.2, 0.2))
    expect_a_new_picture()
    assert view.pixels(view.minimap) != minimap
    view.drag(view.minimap, (0.3, 0.3), (0.7, 0.6))
    expect_a_new_picture()
    view.drag(view.picture, (0.3, 0.3), (0.6, 0.6))
    expect_a_new_picture()

    # After all that, the picture holds on to neither the pointer, the keys nor the wheel.
    view.picture.hover(force=True)
    assert view.settled_pixels() == seen[-1]
    expect(view.picture).not_to_be_focused()
    top = view.picture.bounding_box()["y"]
    notebook.page.mouse.wheel(0, 100)
    view.wait_until(lambda: view.picture.bounding_box()["y"] < top)


def test_picking_a_scenario_and_quitting(notebook):
    view = play(notebook)
    view.pick("first-ant")
    view.expect_reading("ants", 1)
    view.wait_for_movement()
    notebook.run(1, "world.name")
    expect(notebook.output(1)).to_contain_text("first-ant")

    view.button("Quit").click()
    expect(view.box).to_contain_text("Closed at tick")
    expect(view.box.locator("img")).to_be_visible()
    expect(view.box.locator("button")).to_have_count(0)
    notebook.run(2, CENSUS)
    expect(notebook.output(2)).to_contain_text("0 loops")


def test_errors_and_prints_are_shown_as_text(notebook):
    line = 'raise ValueError("<img src=x> $x$")'
    notebook.run(0, with_behaviour("if ant.age > 5:", f"    {line}"))
    view = notebook.view(0)
    expect(view.error).to_contain_text(line)
    expect(view.error.locator("img")).to_have_count(0)
    expect(view.button("Start")).to_be_visible()

    view = play(notebook, with_behaviour('print("<b>age", ant.age)', "ant.forward()"))
    expect(view.printed).to_contain_text("<b>age")
    assert notebook.output(0).inner_text().count("<b>age") == 6

    view.pause()
    notebook.run(1, SLOW_PRINTS)
    expect(notebook.output(1)).to_have_text(re.compile(r"^\s*0;1;\s*2;3;4;\s*$"))


def test_the_view_survives_a_reload(notebook):
    view = play(notebook)
    notebook.save()
    notebook.page.reload()
    view.wait_for_movement()
    view.pause()
    play(notebook)


def test_only_one_view_plays_and_running_again_leaves_nothing_behind(notebook):
    play(notebook)
    notebook.run(1, CENSUS)
    at_first = notebook.output(1).inner_text()
    assert "1 loops" in at_first
    for _ in range(4):
        notebook.run(0)
    older = notebook.view(0)
    older.wait_for_movement()
    notebook.run(1)
    assert notebook.output(1).inner_text() == at_first

    newer = play(notebook, STREET + "\nprint('shown in mid-cell')", cell=2)
    expect(newer.box).to_have_count(1)
    expect(older.notice).to_contain_text("another view")
    older.button("Start").click()
    expect(newer.notice).to_contain_text("another view")
    older.wait_for_movement()


def test_the_stop_button(notebook):
    view = play(notebook)
    notebook.press_stop()
    expect(view.notice).to_contain_text("stop button")
    view.button("Start").click()
    view.wait_for_movement()

    notebook.run(1, ENDLESS)
    view = notebook.view(1)
    view.wait_until((notebook.folder / "stuck").exists)
    for label in "Pause", "Pause", "Step":
        view.button(label).click()
    notebook.press_stop()
    expect(view.error).to_contain_text("while True")

    notebook.run(2, "print('the kernel still knows', world.name)")
    expect(notebook.output(2)).to_contain_text("still knows street")
    expect(view.error).to_contain_text("while True")
    expect(view.button("Start")).to_be_visible()


def test_an_endless_turn_pauses_the_view_by_itself(notebook):
    notebook.run(0, f"import antsim\n{ENDLESS}")
    expect(notebook.view(0).error).to_contain_text("while True")


def test_the_space_bar_goes_on_working_between_pause_and_start(notebook):
    view = play(notebook)
    view.button("Pause").click()
    for label in "Start", "Pause", "Start":
        expect(view.button(label)).to_be_focused()
        view.page.keyboard.press("Space")
