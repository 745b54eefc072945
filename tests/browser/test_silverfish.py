"""Hunting silverfish with the mouse, in real JupyterLab."""

from playwright.sync_api import expect

# Two that sit still and never die by themselves, a quarter of the way in from each side.
ROOM = """from antsim.models.silverfish.world import DarkRoom, Silverfish
world = DarkRoom(seed=1, silverfish=0, crumbs=0, food=0, stomping=0, foot_speed=0, darkness=1,
                 fish=lambda fish: None, compiled=False)
world.add(Silverfish, 2, x=[30, 90], y=40, speed=[1, 5], energy=1e9)
world.assign(Silverfish, "lifespan", 10**9)
world.show()"""

IS_LIT = """(canvas, across) => {
    const at = [across * canvas.width, 0.35 * canvas.height, 1, 1];
    return canvas.getContext("2d").getImageData(...at).data[1] > 100;
}"""


def test_the_flashlight_follows_the_mouse_and_a_click_stomps(notebook):
    notebook.run(0, ROOM)
    view = notebook.view(0)

    def lit():
        return [across for across in (0.2, 0.45, 0.8) if view.picture.evaluate(IS_LIT, across)]

    def point_at(across):
        box = view.picture.bounding_box()
        view.picture.hover(position={"x": across * box["width"], "y": box["height"] / 2})

    view.wait_until(lambda: lit() == [0.45])
    expect(view.readout).to_contain_text("Sluggish")
    view.button("Take the foot").click()
    expect(view.button("Give it back")).to_be_visible()
    point_at(0.75)
    view.wait_until(lambda: lit() == [0.8])
    point_at(0.25)
    view.wait_until(lambda: lit() == [0.2])
    expect(view.readout).to_contain_text("2 alive")

    view.drag(view.picture, (0.25, 0.5))
    expect(view.readout).to_contain_text("1 alive, 1 stomped")
    expect(view.readout).to_contain_text("Racing")
    expect(view.readout).not_to_contain_text("Sluggish")

    view.drag(view.picture, (0.75, 0.5))
    expect(view.box).to_contain_text("The last silverfish died")
