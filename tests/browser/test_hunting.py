"""Playing the hunt with the keyboard, in real JupyterLab."""

import re

from playwright.sync_api import expect

from antsim.view.live.keyboard import ENDING_SECONDS

# A hare and a hungry wolf that sit still, so that the score does not depend on when a key arrives.
# The wolf is out of sight and range, in the far corner.
GAME = """from antsim import Hare, Hunter, Wolf, scenario
sit = lambda animal: None
world = scenario("hunting", seed=1, hares=0, wolves=0, hare=sit, wolf=sit, wolf_wait=1000,
                 time_limit=400, wolf_energy=9000, by_hand=True, compiled=False)
world.add(Hare, x=0, y=0, energy=9000)
world.add(Wolf, x=14, y=14, energy=4000)
world.show()"""

# JupyterLab's commands to add, delete, cut and convert a cell
COMMANDS = ["a", "b", "d", "d", "x", "m", "Backspace"]
SWALLOWED = """(picture, keys) => keys.filter(key =>
    !picture.dispatchEvent(new KeyboardEvent("keydown", {key, bubbles: true, cancelable: true})))"""


def test_a_game_by_keys_ends_with_its_score_and_edits_no_cell(notebook):
    notebook.run(0, GAME)
    view, keyboard = notebook.view(0), notebook.page.keyboard
    legend = view.readout
    editors = notebook.page.locator(".jp-Notebook .jp-Cell .cm-content")
    expect(legend).to_contain_text("▮▮▮")
    sources = editors.all_inner_texts()
    assert view.tick() == 0  # it waits for its player
    expect(view.card).to_contain_text(re.compile("Goal.*Walk.*Space.*Shoot"))
    expect(view.picture).not_to_be_focused()  # Shift+Enter may still be running cells

    view.button("Start").click()
    expect(view.picture).to_be_focused()
    assert view.picture.evaluate(SWALLOWED, ["F5", "F11", "ArrowUp"]) == ["ArrowUp"]
    view.wait_until(lambda: view.tick() > 0)
    for _ in range(6):  # four steps would do
        keyboard.press("ArrowUp")
        keyboard.press("ArrowRight")
        tick = view.tick()
        view.wait_until(lambda tick=tick: view.tick() > tick + 1)
    view.expect_reading("score", 35)
    keyboard.press("Space")
    view.expect_reading("score", 38)
    expect(legend).not_to_contain_text("▮▮▮")
    for key in COMMANDS:
        keyboard.press(key)
    view.button("Reload").click()
    expect(legend).to_contain_text("▮▮▮")
    expect(view.picture).to_be_focused()
    keyboard.press("Tab")
    expect(view.picture).not_to_be_focused()
    view.button("Start").click()
    expect(view.picture).to_be_focused()

    view.slide("Speed", 1)
    view.picture.focus()
    expect(view.card).to_contain_text("You win! Score: 38")
    for key in ["ArrowDown", *COMMANDS]:  # a player's fingers run on
        keyboard.press(key)
    expect(notebook.cells).to_have_count(4)
    assert editors.all_inner_texts() == sources

    notebook.run(1, "print(min(world.agents(Hunter)[0].place) > 9, world.wolves_shot)")
    expect(notebook.output(1)).to_contain_text("True 1")

    expect(view.button("Play again")).to_be_visible()
    view.picture.focus()
    view.page.wait_for_timeout(1000 * ENDING_SECONDS)
    keyboard.press("Space")
    expect(view.box.locator(".antsim-seed")).to_have_text("Seed 2")
