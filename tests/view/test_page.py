"""What a live view shows round its pictures, and what those controls do."""

import pytest

import antsim
from antsim import Agent, World, button, parameter, tool
from antsim.engine.world import SCENARIOS
from antsim.view.live import keyboard
from antsim.view.live.layout.panels import picker_groups
from antsim.view.live.widgets import widget_tree
from tests.helpers.views import connected, frames

pytestmark = pytest.mark.usefixtures("unhurried")


class Duck(Agent):
    pass


class Pond(World):
    """Ducks <b>drift</b>.

    Notice: they never sink.
    """

    kinds = (Duck,)
    size = 10
    pace = 4
    headline = ("duck", "wind", "feed")
    depth: int = parameter(2, "", 1, 9)
    wind: float = parameter(0.5, "", 0, 1)

    def setup(self):
        self.add(Duck, 3)

    @tool
    def feed(self, x, y):
        pass


class Race(Pond):
    """Goal: paddle twice."""

    pace = 30
    strokes: int = 0

    @button(key=" ")
    def paddle(self):
        self.strokes += 1

    def finished(self):
        return self.strokes >= 2


@pytest.fixture
def show(open_view, monkeypatch):
    monkeypatch.setitem(SCENARIOS, "Pond", Pond)
    monkeypatch.setitem(SCENARIOS, "Race", Race)

    def show(*worlds):
        view = connected(open_view(*worlds))
        frames(view, later=1)
        return view

    return show


def click(view, button):
    button.click()
    frames(view, 2, later=2)


def press(view, key):
    view.loop.on(view.keyboard.press)(key)
    frames(view, 2, later=2)


def pick(view, name):
    view.map.scenario.widget.value = name
    frames(view, 2, later=2)


def test_a_world_of_ones_own_explains_itself(show):
    view = show(Pond(seed=7, compiled=False))
    summary = view.controls.summary
    assert "Ducks &lt;b&gt;drift" in summary.heading.value
    assert "Duck" in summary.key.value
    assert ">3<" in summary.picture_boxes[0].readout.value
    assert "never sink" in view.controls.panels["About"].notes.value
    depth, wind = (slider.widget for slider in view.change.sliders)
    main, others = widget_tree(view.change.main), widget_tree(view.change.box)
    assert [one in main for one in (wind, view.change.tools, depth)] == [True, True, False]
    assert [one in others for one in (wind, view.change.tools, depth)] == [False, False, True]


def test_speed_is_relative_to_the_worlds_own_pace(show):
    view = show(Pond(compiled=False))
    stops = dict(view.controls.speed.stops)
    assert view.player.speed == stops["normal"] == pytest.approx(4 / 30)
    assert stops["4\N{MULTIPLICATION SIGN} slower"] == pytest.approx(1 / 30)
    assert max(stops.values()) >= 100


def test_a_new_seed_keeps_the_sliders_and_can_be_undone(show):
    view = show(Pond(seed=7, compiled=False))
    assert view.controls.undo.disabled
    view.change.sliders[1].widget.value = 0.123  # typed, between two steps of the slider
    view.controls.step.click()
    click(view, view.controls.new_seed)
    assert (view.player.world.seed, view.player.world.wind) == (8, 0.123)
    assert "<b>8</b>" in view.controls.seed.value
    click(view, view.controls.undo)
    assert "<b>7</b>" in view.controls.seed.value


def test_a_game_waits_with_its_goal_and_offers_another_round(show, monkeypatch):
    monkeypatch.setattr(keyboard, "ENDING_SECONDS", 1000)
    view = show(Race(seed=1, compiled=False))
    card = view.controls.summary.picture_boxes[0].ending
    assert "addle twice" in card.value and not view.player.playing
    for _ in range(3):  # the third comes too soon after the end
        press(view, " ")
    assert "another round" in card.value and view.player.world.seed == 1
    monkeypatch.setattr(keyboard, "ENDING_SECONDS", -1)
    press(view, " ")
    assert (view.player.world.seed, view.player.world.strokes, view.player.playing) == (2, 0, True)
    press(view, "Escape")
    assert not view.player.playing


def test_a_world_picked_after_a_game_plays_with_its_own_overlays(show):
    view = show(Pond(compiled=False))
    view.overlays.fields.value, view.overlays.sight.value = False, True
    click(view, view.controls.reset)
    assert (view.overlays.fields.value, view.overlays.sight.value) == (False, True)
    pick(view, "Race")
    assert not view.player.playing
    pick(view, "Pond")
    assert view.player.playing
    assert (view.overlays.fields.value, view.overlays.sight.value) == (True, False)


def test_the_picker_lists_ones_own_worlds_first():
    groups = picker_groups(Pond(compiled=False))
    own = [group for group, names in groups.items() if "Pond" in names]
    ants = [group for group, names in groups.items() if "street" in names]
    assert list(groups).index(*own) < list(groups).index(*ants)
    assert sorted(name for names in groups.values() for name in names) == sorted(
        [*SCENARIOS, "Pond"]
    )


def test_two_worlds_are_named_above_their_pictures_and_plots(show):
    left = antsim.scenario("street", seed=1, ants=3, compiled=False)
    view = show(left, left.restarted(evaporation=0.1))
    view.controls.tabs.value = "Plots"
    frames(view, 2, later=2)
    titles = [one.title.value for one in view.controls.summary.picture_boxes]
    assert titles == ["<b>Left:</b> evaporation = 0.01", "<b>Right:</b> evaporation = 0.1"]
    assert f"dashed'></i>{titles[1]}" in view.controls.panel.sides.value


def test_sliders_and_buttons_show_what_they_mean(show):
    class Lake(Pond):
        wind: float = parameter(0.5, "in <m> a tick", 0, 1)

        @button
        def drain(self):
            """Let the water out.

            This is for readers of the code.
            """

    widgets = widget_tree(show(Lake(compiled=False)).controls.box)
    meanings = {
        one.value for one in widgets if "antsim-meaning" in getattr(one, "_dom_classes", ())
    }
    assert meanings == {"in &lt;m&gt; a tick", "Let the water out.", ""}
