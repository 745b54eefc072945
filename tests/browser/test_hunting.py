"""Playing the hunt with the keyboard, in real JupyterLab."""

from playwright.sync_api import expect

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


def test_a_game_by_keys_ends_with_its_score_and_edits_no_cell(notebook):
    notebook.run(0, GAME)
    view, keyboard = notebook.view(0), notebook.page.keyboard
    legend = view.box.locator(".antsim-legend")
    editors = notebook.page.locator(".jp-Notebook .jp-Cell .cm-content")
    expect(legend).to_contain_text("▮▮▮")
    sources = editors.all_inner_texts()
    assert view.tick() == 0  # it waits for its player

    view.picture.click()
    view.wait_until(lambda: view.tick() > 0)
    for _ in range(6):  # four steps would do
        keyboard.press("ArrowUp")
        keyboard.press("ArrowRight")
        tick = view.tick()
        view.wait_until(lambda tick=tick: view.tick() > tick + 1)
    expect(view.status).to_contain_text("score 35")
    keyboard.press("Space")
    expect(view.status).to_contain_text("score 38")
    expect(legend).not_to_contain_text("▮▮▮")
    for key in COMMANDS:
        keyboard.press(key)
    view.button("Reload").click()
    expect(legend).to_contain_text("▮▮▮")

    view.slide("Speed", 1)
    view.picture.focus()
    expect(view.box.locator(".antsim-ending")).to_contain_text("You win! Score: 38")
    for key in ["Space", "ArrowDown", *COMMANDS]:  # a player's fingers run on
        keyboard.press(key)
    expect(notebook.cells).to_have_count(4)
    assert editors.all_inner_texts() == sources

    notebook.run(1, "print(min(world.agents(Hunter)[0].place) > 9, world.wolves_shot)")
    expect(notebook.output(1)).to_contain_text("True 1")
