"""What a world says about itself."""

import base64
import io
import math
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from antsim import PALETTE, Agent, Field, Glow, Looks, Oval, Sprite, World, button, parameter
from antsim.view.render.charts import charts_of, readable_number
from antsim.view.render.defaults import TILE_GROUND
from antsim.view.story import fragments
from antsim.view.story.docstrings import in_words, scenario_groups, story_of
from antsim.view.story.key import key_of
from antsim.view.story.readout import main_controls, readout_of


class Sheep(Agent):
    shorn: bool = False
    herd: int = 1
    mood: str = "<calm>"


class OldWolf(Agent):
    pass


class GreenMeadow(World):
    kinds, size = (Sheep, OldWolf), 20
    flock: int = parameter(3, fixed=True)
    wind: float = parameter(1)
    rain: float = parameter(1)
    sun: float = parameter(1)

    def setup(self):
        self.add(Sheep, self.flock)
        self.add(OldWolf)


class Game(GreenMeadow):
    """Sheep <b>graze</b>
    here.

    Title: A <game>
    Goal: keep them & yourself alive.
    Notice: they run
    away.
    Notice: `wind<1` matters.
    Try: more rain.

    This is for readers of the code.
    """

    headline = ("sheep", "sun", "whistle")

    @button(key=" ")
    def whistle(self):
        """Call the <dog>."""


def test_a_world_that_declares_nothing_has_a_title_a_readout_and_controls():
    world = GreenMeadow(compiled=False)
    assert story_of(GreenMeadow)[:2] == ("Green meadow", "")
    assert readout_of(world)[0] == ("", "Sheep", ("3",))
    assert main_controls(world) == ["wind", "rain"]
    assert fragments.notes_html(world) == fragments.goal_html(world) == ""


def test_the_docstring_tells_the_story_and_stays_text():
    story, world = story_of(Game), Game(compiled=False)
    assert story[:2] == ("A <game>", "Sheep <b>graze</b> here.")
    assert story.to_notice == ["They run away.", "`wind<1` matters."]
    assert story.to_try == ["More rain."]
    assert "A &lt;game&gt;</b> <span>Sheep &lt;b&gt;" in fragments.title_html(world)
    assert "<code>wind&lt;1</code>" in fragments.notes_html(world)
    assert "them &amp; yourself" in fragments.goal_html(world)
    assert "<kbd>Space</kbd> Call the &lt;dog&gt;." in fragments.goal_html(world)


@settings(max_examples=30)
@given(st.lists(st.sampled_from([*"<>&`'\" \nx", "<script>", "\nTry:", "\nGoal:", "\nTitle:"])))
def test_no_docstring_adds_markup_of_its_own(pieces):
    world = type("Odd", (GreenMeadow,), {"__doc__": "".join(pieces)})(compiled=False)
    html = fragments.title_html(world) + fragments.notes_html(world) + fragments.goal_html(world)
    rest = re.sub(r"</?(div|b|span|p|ul|li|code)( class='[a-z -]+')?>", "", html)
    assert not set(rest) & set("<>'\"")


def test_a_docstring_of_its_own_replaces_all_but_the_goal():
    silent = type("Silent", (Game,), {"__module__": "__main__"})
    assert story_of(silent) == story_of(Game)._replace(title="Silent", group="Your worlds")
    told = story_of(type("Told", (Game,), {"__doc__": "Other.\nGroup: Mine"}))
    assert told == ("Told", "Other.", "Mine", story_of(Game).goal, [], [])


def test_scenarios_are_grouped_by_their_folder():
    assert "life" in scenario_groups()["Classics"]
    assert in_words("SIRModel") == "SIR model"


def test_the_headline_names_measures_and_controls():
    world = Game(compiled=False)
    assert main_controls(world) == ["sun", "whistle"]
    assert [chart.measures for chart in charts_of(world)] == [("sheep",)]
    with pytest.raises(ValueError, match="no measure, slider or tool with `flock`"):
        type("Fixed", (Game,), {"headline": ("flock",)})()


def with_legend(rows):
    return type("Told", (Game,), {"legend": lambda self: rows})(compiled=False)


def test_a_legend_with_values_takes_the_place_of_the_headline():
    assert [row.label for row in readout_of(with_legend([("red", "hot")]))] == ["Sheep", "hot"]
    world = with_legend([("", "", "<A>", "B"), ("red", "<Red>", 1234.5, "<i>"), ("", "Done")])
    assert readout_of(world)[1] == ("#ff0000", "<Red>", ("1,234", "<i>"))
    html = fragments.readout_html(world)
    assert html.count("<table>") == 1
    assert "<th scope='col'>&lt;A&gt;</th>" in html
    assert "&lt;Red&gt;</th><td>1,234</td><td>&lt;i&gt;</td>" in html


def test_a_subclass_adds_its_own_headline_measures_to_an_inherited_legend():
    base = type(with_legend([("", "Flock", 3)]))
    world = type("Mine", (base,), {"headline": ("oldwolf", "sheep", "rain")})(compiled=False)
    assert [row.label for row in readout_of(world)] == ["Oldwolf", "Flock"]


def test_an_inherited_legend_gives_way_when_its_measure_is_dropped():
    class Told(GreenMeadow):
        def legend(self):
            return [("", "Flock", self.latest["sheep"])]

    class Mine(Told):
        def measures(self):
            return {"wool": 7}

    class Misspelt(Mine):
        def legend(self):
            return [("", "Wool", self.latest["wol"])]

    assert readout_of(Mine(compiled=False)) == [("", "Wool", ("7",))]
    with pytest.raises(KeyError, match="wol"):
        readout_of(Misspelt(compiled=False))


@pytest.mark.parametrize("rows", [None, "text", ["text"], [("red",)], {"Sheep": 3}])
def test_a_legend_of_another_shape_is_explained(rows):
    with pytest.raises(TypeError, match="list of rows like"):
        readout_of(with_legend(rows))


def test_numbers_have_no_exponent():
    numbers = [6.7e-06, 0.12345, 99.96, 1234567.8, 2.5e7, -3e9, math.nan]
    texts = ["0.000007", "0.123", "100", "1,234,568", "25 million", "-3 billion", "-"]
    assert list(map(readable_number, numbers)) == texts


def middle(icon):
    image = Image.open(io.BytesIO(base64.b64decode(icon.partition(",")[2])))
    return "#" + bytes(image.getpixel((image.width // 2, image.height // 2))).hex()


def key(world):
    """Each text, with the colour in the middle of each of its icons."""
    return {text: [*map(middle, icons)] for group in key_of(world) for icons, text in group}


def looking(sheep, wolf=None, **looks):
    sprites = {Sheep: sheep, OldWolf: wolf or Sprite(key="")}
    members = {
        "looks": Looks(sprites=sprites, **looks),
        "fields": lambda _: FIELDS,
    }
    return type("Looking", (GreenMeadow,), members)(compiled=False)


FIELDS = {"dew": Field(layers=2), "mud": Field()}
DISC = [Oval(0, 0, 2, 2, bulge=0), Oval(0, 0, 1, 1, "black", bulge=0, when="shorn")]


def test_a_world_without_looks_has_a_key_in_the_colours_of_its_picture():
    assert list(key(GreenMeadow(compiled=False))) == ["Sheep", "Old wolf"]
    world = type("Tiled", (GreenMeadow,), {"cells": True})(compiled=False)
    world.build_wall(0, 0, [[1]])
    colours = {"Sheep": PALETTE[0], "Old wolf": PALETTE[1], "Empty": TILE_GROUND}
    assert key(world) == {text: [one] for text, one in (colours | {"Wall": Looks.walls}).items()}
    world.add(Sheep, 400)
    assert "Empty" not in key(world)


def test_a_kind_joins_the_key_when_it_appears_and_then_stays():
    class Brief(GreenMeadow):
        def update(self):
            for sheep in self.agents(Sheep):
                sheep.die()

    world = Brief(flock=0, compiled=False)
    assert "Sheep" not in key(world)
    world.add(Sheep)
    assert "Sheep" in key(world)
    world.step()
    assert (world.count(Sheep), "Sheep" in key(world)) == (0, True)


def test_the_key_shows_tints_conditions_and_scales():
    tinted = looking(Sprite(DISC, tint_by="herd", tints=["red", "blue"]))
    assert key(tinted) == {"Sheep": ["#0000ff"], "Sheep, shorn": ["#000000"]}
    coloured = looking(Sprite(DISC[:1], colour_by="mood"), colour_by="mud")
    assert list(key(coloured)) == ["Sheep by mood:", "<calm>", "Mud:", "0"]
    assert key(coloured)["<calm>"] == [PALETTE[0]]
    assert "&lt;calm&gt;" in fragments.key_html(coloured)


def test_the_key_shows_as_many_tints_as_the_palette_has():
    world = looking(Sprite(DISC[:1], tint_by="herd"))
    world.add(Sheep, 8, herd=list(range(8)))
    assert key(world) == {"Sheep": list(PALETTE)}


def test_a_key_of_ones_own_names_each_look():
    names = {0: "Ours", 1: "Theirs", (0, "shorn"): "Bare"}
    sheep = Sprite(DISC, tint_by="herd", tints=["red", "blue"], key=names)
    wolf = Sprite(tile=True, colour="lime", key=lambda world: f"Wolf of {world.flock}")
    glow = Glow("dew", colours=["red", "blue"], opacity=1, shine=0, key={1: "Wet", 5: "Absent"})
    found = key(looking(sheep, wolf, glows=[glow], ground="black"))
    assert found.pop("Wet")[0].startswith("#0000")
    colours = {"Ours": "#ff0000", "Theirs": "#0000ff", "Bare": "#000000", "Wolf of 3": "#00ff00"}
    assert found == {text: [colour] for text, colour in colours.items()}
    moods = Sprite(DISC, colour_by="mood", colours={"sad": "blue"}, key={"sad": "Sad sheep"})
    assert key(looking(moods)) == {"Sad sheep": ["#0000ff"]}


def test_walls_can_have_another_name():
    world = looking(Sprite(key=""), walls="blue", walls_key="Water")
    world.build_wall(0, 0, [[1]])
    assert key(world) == {"Water": ["#0000ff"]}


def test_a_key_that_cannot_be_drawn_is_explained():
    with pytest.raises(ValueError, match="did you mean `shorn`"):
        key(looking(Sprite(DISC, key={"shorm": "Bare"})))
    with pytest.raises(TypeError, match="a text or a dict"):
        key(looking(Sprite(DISC, key=["Bare"])))
