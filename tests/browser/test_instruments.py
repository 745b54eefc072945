"""The inspector, rewinding, changing, overlays and twins, in real JupyterLab."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

README = (Path(__file__).parents[2] / "README.md").read_text(encoding="utf-8")

WALKER = """import antsim
def walk(ant):
    if ant.age >= 0:
        ant.say("{word}")
        ant.heading = {heading}
    else:
        ant.forward()"""

# One ant, which stands a quarter of the way into the picture.
LONELY = """world = antsim.scenario("street", ant=walk, ants=0, piles=0, seed=1)
world.add(antsim.Ant, x=45, y=60)
world.show()"""

REMEMBERING = """import antsim
class Counter(antsim.Ant):
    {field}: int = 0
    def step(self):
        log.append(self.id)
        self.forward()
log = []"""

OVERLAID = """import antsim
radius = 20
def disc(canvas, world):
    canvas.fill_style = "#ff00ff"
    canvas.fill_circle(45, 90, radius)
    canvas.stroke_lines([(0, 0), (10, 10), (20, 0)])
    canvas.fill_styled_circles([5, 9], [5, 9], 1, [[255, 0, 0], [0, 0, 255]])
    canvas.fill_text(world.tick, 90, 10)
left = antsim.scenario("street", seed=1)
right = left.restarted(evaporation=0.1)
left.show(beside=right, overlay=disc)"""

MAGENTA = """canvas => {
    const at = [canvas.width / 4, canvas.height / 4, 1, 1];
    return canvas.getContext("2d").getImageData(...at).data.join() == "255,0,255,255";
}"""


def test_inspecting_an_ant_and_swapping_its_behaviour(notebook):
    notebook.run(0, WALKER.format(word="east", heading=0))
    notebook.run(1, LONELY)
    view = notebook.view(1)
    view.wait_until(lambda: view.tick() > 2)
    view.drag(view.picture, (0.25, 0.5))
    ran = view.box.locator(".antsim-ran")
    expect(ran).to_have_text(
        [re.compile("if ant.age >= 0: age: "), 'ant.say("east")', "ant.heading = 0"]
    )
    expect(view.box.locator(".antsim-source")).to_contain_text("ant.forward()")
    whole = view.pixels()
    view.box.get_by_label("Follow").check()
    view.wait_until(lambda: view.pixels() != whole)

    tick = view.tick()
    notebook.run(0, WALKER.format(word="north", heading=90))
    expect(ran.last).to_have_text("ant.heading = 90")
    expect(view.box.locator(".antsim-facts").first).to_contain_text("heading 90")
    assert view.tick() > tick


def test_tools_sliders_plots_and_rewinding(notebook):
    notebook.run(0, 'import antsim\nworld = antsim.scenario("street", seed=1)\nworld.show()')
    view = notebook.view(0)
    view.wait_for_movement()
    for part in view.button("Pause"), view.picture, view.box.locator(".antsim-timeline"):
        expect(part).to_be_in_viewport(ratio=1)
    view.open("Change")
    view.button("Drop beetle").click()
    view.drag(view.picture, (0.6, 0.5))
    view.expect_reading("beetles", 1)
    view.button("Draw walls").click()
    view.drag(view.picture, (0.3, 0.3), (0.3, 0.7))
    view.slide("Evaporation", 0.5)
    view.open("Plots")
    expect(view.box.locator(".antsim-plots svg")).to_have_count(3)
    view.wait_for_movement()
    view.pause()
    end = view.tick()

    view.slide("Rewind", 0)
    view.wait_until(lambda: view.tick() == 0)
    expect(view.readout).not_to_contain_text("Beetles")
    view.button("Start").click()
    view.expect_reading("beetles", 1)
    view.pause()
    view.slide("Rewind", 1)
    view.wait_until(lambda: view.tick() >= end)
    notebook.run(1, "print(world.walls[45:75, 54].all(), world.evaporation > 0.05)")
    expect(notebook.output(1)).to_contain_text("True True")

    at_end, end = view.settled_pixels(), view.tick()
    view.button("Back").click()
    view.wait_until(lambda: view.tick() == end - 1)
    view.button("Step").click()
    view.wait_until(lambda: view.tick() == end and view.pixels() == at_end)


def test_looking_only_and_a_class_with_new_fields(notebook):
    notebook.run(0, REMEMBERING.format(field="steps"))
    notebook.run(1, 'world = antsim.scenario("street", ant=Counter, ants=20)\nworld.show()')
    view = notebook.view(1)
    view.wait_for_movement()
    view.pause()
    view.slide("Rewind", 0)
    expect(view.notice).to_contain_text("looking only: the code changes `log`")
    notebook.run(0, REMEMBERING.format(field="mood"))
    expect(view.notice).to_contain_text("It starts again")
    notebook.run(2, "print(world.tick, 'mood' in world.table(antsim.Ant))")
    expect(notebook.output(2)).to_contain_text("0 True")


def test_twins_with_overlays_and_a_bad_drawing_call(notebook):
    notebook.run(0, OVERLAID)
    view = notebook.view(0)
    expect(view.box.locator(".antsim-title")).to_contain_text(
        ["evaporation = 0.01", "evaporation = 0.1"]
    )
    view.wait_for_movement()
    for picture in view.box.locator(".antsim-picture").all():
        view.wait_until(lambda picture=picture: picture.evaluate(MAGENTA))

    notebook.run(1, "radius = -1")
    expect(view.error).to_contain_text("canvas.fill_circle(45, 90, radius)")
    view.button("Start").click()
    view.wait_for_movement()
    seen = [view.pause()]

    view.open("Overlays")
    for switch in (
        view.box.get_by_label("Sight").check,
        view.box.get_by_label("Names").check,
        lambda: view.box.locator("select").last.select_option(label="Ant"),
    ):
        switch()
        view.wait_until(lambda: view.pixels() not in seen)
        seen.append(view.settled_pixels())


@pytest.mark.slow
def test_editing_the_readmes_ant_while_it_runs(notebook):
    cell = re.search(r"```python\n(import antsim\n.*?def forager.*?)\n```", README, re.DOTALL)[1]
    cell = cell.replace("seed=1", "seed=1, compiled=False")
    notebook.run(0, cell)
    expect(notebook.cells.first.locator(".cm-lineNumbers")).to_be_visible()
    view = notebook.view(0)
    view.wait_until(lambda: view.tick() > 60)
    view.pause()
    tick = view.tick()
    notebook.run(0, cell.replace("turn(15)", "turn(15"))
    notebook.run(0, cell := cell.replace("ant.forward()", "ant.forward(0.5)"))
    expect(view.notice).to_contain_text(f"new `forager`. It goes on from tick {tick}.")
    view.wait_for_movement()
    view.pause()
    end = view.tick()

    view.slide("Rewind", 0.1)
    expect(view.notice).to_contain_text("repeats the earlier code")
    view.drag(view.picture, (0.5, 0.51))
    view.button("Step").click()
    did = view.box.locator(".antsim-did")
    expect(did).to_contain_text("forward()")
    for part in did, view.box.locator(".antsim-why"):
        expect(part).to_be_in_viewport(ratio=1)
    view.slide("Rewind", 1)
    view.wait_until(lambda: view.tick() == end)
    view.button("Reset").click()
    view.wait_until(lambda: view.tick() == 0)
    view.button("Undo").click()
    view.wait_until(lambda: view.tick() == end)

    for source in cell, cell.replace("0.5", "1").replace("seed=1", "seed=2"):
        notebook.run(0, source)
        view.wait_for_movement()
        view.pause()
        view.slide("Rewind", 0)
        view.wait_until(lambda: view.tick() == 0)
        expect(view.notice).to_have_count(0)  # this run has no earlier code


@pytest.mark.slow
def test_a_fix_reaches_an_older_view(notebook):
    notebook.run(0, WALKER.format(word="east", heading="1 / (3 - ant.age)"))
    for cell in 1, 2:
        notebook.run(cell, 'antsim.scenario("street", ant=walk, ants=20, seed=1).show()')
        expect(notebook.view(cell).error).to_contain_text("Line 5")
    notebook.run(0, WALKER.format(word="north", heading=90))
    older = notebook.view(1)
    expect(notebook.page.locator(".antsim-error")).to_have_count(0)
    older.button("Start").click()
    older.wait_until(lambda: older.tick() > 5)
    older.button("Reset").click()
    older.drag(older.picture, (0.5, 0.5))
    expect(older.box.locator(".antsim-did")).to_contain_text("say('north') heading = 90")
