"""The layout of a lab's view, and working it by keyboard, in real JupyterLab."""

import pytest
from playwright.sync_api import expect

POND = '''import antsim
from antsim import parameter

class Duck(antsim.Agent):
    def step(self):
        self.forward(self.world.wind)

class Pond(antsim.World):
    """Ducks drift in the <b>wind</b>.

    Notice: they never sink.
    """
    kinds = (Duck,)
    size = (60, 40)
    pace = 4
    headline = ("duck", "wind")
    wind: float = parameter(0.5, "units in a tick", 0, 1)
    depth: int = parameter(2, "", 1, 2000)
    frozen: bool = parameter(False)

    def setup(self):
        self.add(Duck, 3)

    @antsim.tool
    def release_duck(self, x, y):
        self.add(Duck, x=x, y=y)

world = Pond(seed=1, compiled=False)
world.show()'''
PAIR = """world = antsim.scenario("street", seed=1, ants=20, compiled=False)
world.show(beside=world.restarted(evaporation=0.1))"""
PANELS = "Map", "Inspect", "Change", "Plots", "Overlays", "About"
CONTROLS = ":is(button:enabled, input, select, canvas):visible"
ROLES = {"button", "slider", "textbox", "combobox", "checkbox", "image"}
NOTEBOOK_HEIGHT = 645  # what JupyterLab leaves of a laptop's screen


def accessible_controls(view):
    """The role and name of each control in the view, from the browser's accessibility tree."""
    session = view.page.context.new_cdp_session(view.page)
    box = session.send("Runtime.evaluate", {"expression": "document.querySelector('.antsim-view')"})
    tree = session.send("Accessibility.queryAXTree", {"objectId": box["result"]["objectId"]})
    session.detach()
    nodes = [node for node in tree["nodes"] if not node["ignored"]]
    found = [(node["role"]["value"], node["name"]["value"].strip()) for node in nodes]
    return [(role, name) for role, name in found if role in ROLES]


def check_labels_and_tab_order(view):
    controls = view.box.locator(CONTROLS)
    named = accessible_controls(view)
    assert len(named) >= controls.count()
    assert [(role, name) for role, name in named if not any(map(str.isalpha, name))] == []
    controls.evaluate_all(
        "all => { window.unvisited = new Set(all); all[0].focus(); unvisited.delete(all[0]);"
        "all.forEach(one => one.addEventListener('focus', () => unvisited.delete(one))) }"
    )
    for _ in range(controls.count() + 1):  # a part that scrolls may take a turn too
        view.page.keyboard.press("Tab")
    assert view.page.evaluate("[...unvisited].map(one => one.outerHTML)") == []


@pytest.mark.slow
def test_a_world_explains_itself_and_works_by_keyboard(notebook):
    notebook.run(0, POND)
    view, keyboard = notebook.view(0), notebook.page.keyboard
    view.wait_for_movement()
    view.box.scroll_into_view_if_needed()
    assert view.box.bounding_box()["height"] < 540
    expect(view.box.locator(".antsim-heading")).to_have_text("Pond Ducks drift in the <b>wind</b>.")
    expect(view.box.locator(".antsim-key")).to_contain_text("Duck")
    expect(view.box.locator("optgroup").first).to_have_attribute("label", "Your worlds")
    expect(view.box.get_by_title("units in a tick")).to_contain_text("Wind")
    view.button("Pause").press("Enter")
    expect(view.button("Start")).to_be_focused()

    expect(view.slider("Speed")).to_have_attribute("aria-valuetext", "normal")
    view.slider("Speed").press("ArrowUp")
    expect(view.box.locator(".antsim-speed")).to_contain_text("faster")
    view.slider("Zoom").press("End")
    expect(view.minimap).to_be_visible()
    for panel in PANELS:
        view.button(panel).press("Enter")
        expect(view.box.locator(".antsim-tabs").get_by_role("button", pressed=True)).to_have_text(
            panel
        )
        expect(view.box.locator(f"[class*=antsim-{panel.lower()}]").first).to_be_visible()
        for part in view.readout, view.slider("Wind"), view.picture, view.slider("Rewind"):
            expect(part).to_be_in_viewport(ratio=0.99)
        check_labels_and_tab_order(view)
    expect(view.box.locator(".antsim-about")).to_contain_text("never sink")

    view.button("Change").press("Space")
    view.button("Release duck").press("Enter")
    view.picture.press("Enter")
    view.expect_reading("duck", 4)
    for label, text, refused in ("Wind", "0,05", 0), ("Wind", "5 m/s", 1), ("Depth", "1,000", 1):
        box = view.box.get_by_label(f"{label}, as a number", exact=True)
        box.fill(text)
        keyboard.press("Enter")
        assert box.evaluate("box => box.validity.customError") == refused
    view.button("New seed").press("Enter")
    expect(view.box.locator(".antsim-seed")).to_have_text("Seed 2")
    for key in "d", "d", "ArrowDown":
        keyboard.press(key)
    expect(view.button("New seed")).to_be_focused()
    notebook.run(1, "print(world.seed, world.wind, world.depth)")
    expect(notebook.output(1)).to_contain_text("2 0.05 2")
    view.button("Undo").press("Enter")
    view.expect_reading("duck", 4)

    notebook.run(0, PAIR)
    expect(view.box.locator(".antsim-title")).to_have_text(
        ["Left: evaporation = 0.01", "Right: evaporation = 0.1"]
    )
    view.open("Plots")
    expect(view.box.locator(".antsim-sides")).to_contain_text("Right: evaporation = 0.1")
    expect(view.box.locator(".antsim-chart-key").first).to_contain_text("right")
    assert view.picture.bounding_box()["width"] > 450
    assert view.box.bounding_box()["height"] < NOTEBOOK_HEIGHT
    view.open("Map")
    view.pick("standard")
    expect(view.box.locator(".antsim-heading")).not_to_contain_text("Street")
    expect(view.box.locator(".antsim-title").last).to_have_text("Right: evaporation = 0.1")
