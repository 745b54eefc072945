"""Colours by attribute, tiles, earlier ticks and links, read back from the pixels."""

import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageColor

from antsim import PALETTE, Agent, Field, Looks, Oval, Sprite, World
from antsim.debugging.timeline import Timeline
from antsim.engine.recording import space_time
from antsim.engine.recording.readings import read_values
from antsim.engine.world import simulation_of
from antsim.view.render.camera import Camera
from antsim.view.render.painter import Painter, whole_view
from antsim.view.render.scales import NO_NUMBER, VIRIDIS, ColourScale
from tests.helpers.views import connected, frames, last_image

rgb = ImageColor.getrgb
BLACK, WHITE, RED, BLUE = map(rgb, ("black", "white", "red", "blue"))


class Cell(Agent):
    word: str = "a"
    number: float = 0

    def __init__(self):
        self.free = 0

    @property
    def is_large(self):
        return self.number > 5

    def method(self):
        return 1


def board(size=(6, 2), ground=None, **sprite):
    """In a picture 60 wide, a cell is 10 pixels."""
    looks = Looks(ground="black", grain=0, sprites={Cell: Sprite(**sprite)}, **ground or {})
    members = {"kinds": (Cell,), "cells": True, "looks": looks}
    members["fields"] = lambda self: {"heat": Field()}
    return type("Board", (World,), members)(seed=1, compiled=False, size=size)


def lined_up(name, values, **sprite):
    world = board(colour_by=name, **sprite)
    for x, value in enumerate(values):
        world.add(Cell, x=x, y=0, **{name: value})
    return world


def cells(world):
    """The colour of each cell, as the picture has them: the top row first."""
    pixels = np.asarray(world.picture(10 * world.width))[5::10, 5::10]
    return [list(map(tuple, row)) for row in pixels.tolist()]


def bottom(world):
    return cells(world)[world.height - 1][: world.count(Cell)]


def key(world):
    painter, camera = Painter(world), whole_view(world)
    painter.paint(camera)
    return [text for rows in painter.keys(camera) for _, text in rows]


@pytest.mark.parametrize("name", ["word", "free"])
def test_a_text_that_names_a_colour_gets_it_and_the_others_keep_away(name):
    world = lined_up(name, ["Blue", "#ff0000", "other"])
    assert bottom(world) == [BLUE, RED, rgb(PALETTE[2])]


def test_texts_keep_their_colours_when_others_come_and_go():
    world = lined_up("free", ["m", "z"])
    m, z = bottom(world)
    world.assign(Cell, "free", ["a", "z"])
    a, later = bottom(world)
    assert (later, len({a, m, z})) == (z, 3)
    assert key(world) == ["free", "a", "m", "z"]


def test_a_dict_gives_colours_and_the_order_of_the_key():
    world = lined_up("word", ["red", "new"], colours={"well": "white", "red": "blue"})
    assert bottom(world)[0] == BLUE != bottom(world)[1]
    assert key(world) == ["word", "well", "red", "new"]


def test_a_property_and_booleans():
    world = board(colour_by="is_large", colours=["red", "blue"])
    world.add(Cell, 2, x=[0, 1], y=0, number=[9, 1])
    assert bottom(world) == [BLUE, RED]
    assert key(world) == ["is large", "False", "True"]


@pytest.mark.parametrize("order", ["together", "random"])
def test_a_property_may_look_round_and_the_run_stays_the_same(order):
    class Walker(Agent):
        sight = 1

        def step(self):
            self.turn(self.random(0, 360))
            self.forward()

        @property
        def company(self):
            return len(self.nearby(Walker)) + len(self.cells()) + self.sense("heat")

    class Square(World):
        kinds, size, cells, capacity, wrapped = (Walker,), 5, True, 1, True
        looks = Looks(sprites={Walker: Sprite(colour_by="company")})

        def fields(self):
            return {"heat": Field(growth=1)}

        def setup(self):
            self.add(Walker, 9)

    Square.order = order
    seen, unseen = Square(seed=1, compiled=False), Square(seed=1, compiled=False)
    store = simulation_of(seen).state.stores[0]
    for tick in range(4):
        x, y = ((one - one[:, None] + 1) % 5 <= 2 for one in map(store.public_column, "xy"))
        assert read_values(store, "company").tolist() == ((x & y).sum(0) + 7 + tick).tolist()
        seen.picture(20)
        seen.step()
        unseen.step()
    assert seen.table(Walker).equals(unseen.table(Walker))


def test_a_few_whole_numbers_are_categories_until_a_fraction_comes():
    world = lined_up("number", [3, 0, 8])
    assert bottom(world) == [rgb(PALETTE[at]) for at in (3, 0, 1)]
    world.assign(Cell, "number", [0.5, 0, 8])
    scaled = bottom(world)
    world.assign(Cell, "number", [0, 0, 0])
    assert scaled[1:] == [rgb(VIRIDIS[0]), rgb(VIRIDIS[-1])]
    assert bottom(world) == [scaled[1]] * 3
    assert key(world) == ["number", "0", "2", "4", "6", "8"]


def test_a_short_scale_of_whole_numbers_skips_none():
    scale = ColourScale("speed", ["red", "blue"], None)
    scale.colours_of(np.array([0, 5]))
    assert [text for _, text in scale.key()[1:]] == list("012345")


def test_a_declared_range_cuts_off_and_nan_is_grey():
    values = [-5, 0, 5, math.inf, math.nan]
    world = lined_up("number", values, range=(0, 10), colours=["red", "blue"])
    assert bottom(world) == [RED, RED, (128, 0, 128), BLUE, rgb(NO_NUMBER)]
    assert key(world) == ["number", "0 or less", "2", "5", "8", "10", "nan"]


@settings(max_examples=60, derandomize=True)
@given(st.lists(st.lists(st.floats() | st.integers(-2, 9), max_size=6), max_size=4))
def test_any_numbers_get_colours_that_the_key_explains(ticks):
    scale = ColourScale("", (), None)
    for numbers in ticks:
        values = np.array(numbers, float)
        indices, colours = scale.colours_of(values)
        assert all(0 <= index < len(colours) for index in indices)
        if len(colours) > 10:  # a continuous scale
            assert (np.diff(indices[np.argsort(values)]) >= 0).all()
        assert not numbers or len(scale.key()) > 1


def test_shapes_and_dots_take_the_colours_too():
    shapes = [Oval(0, 0, 2, 2, bulge=0)]
    world = lined_up("word", ["red", "blue"], shapes=shapes, shadow=0)
    assert bottom(world) == [RED, BLUE]
    red, _, blue = np.asarray(world.picture(12))[3, :4:2].T.astype(int) @ [1, -1]
    assert red > 0 > blue


@pytest.mark.parametrize("zoom", [1, 1.37, 2.9])
def test_tiles_have_no_blur_and_no_seams(zoom):
    world = board((23, 17), colour_by="word")
    for x in range(23):
        for y in range(17):
            world.add(Cell, x=x, y=y, word="red" if (x + y) % 2 else "blue")
    camera = Camera(23, 17, 161, 119)
    camera.zoom_to(zoom, about=(31, 20))
    pixels = np.asarray(Painter(world).paint(camera))
    xs, ys = camera.to_world(*np.meshgrid(np.arange(161) + 0.5, np.arange(119) + 0.5))
    assert (pixels == np.where((xs // 1 + ys // 1)[..., None] % 2, RED, BLUE)).all()


def test_a_lone_tile_shows_from_afar():
    world = board((500, 500), colour="red")
    world.add(Cell, x=123, y=77)
    assert dict(map(reversed, world.picture(50).getcolors()))[RED] == 1


def test_a_field_colours_the_ground_but_not_the_walls():
    world = board((3, 2), {"colour_by": "heat", "colours": {0: "red", 2: "blue"}, "walls": "black"})
    world.fill("heat", [[2, 0, 0], [0, 2, 0]])
    world.build_wall(2, 0, [[True]])
    assert cells(world) == [[RED, BLUE, RED], [BLUE, RED, BLACK]]


def test_a_cell_world_without_looks_shows_the_first_text_as_tiles():
    world = type("Plain", (World,), {"kinds": (Cell,), "cells": True})(size=2, compiled=False)
    world.add(Cell, 4, x=[0, 0, 1, 1], y=[0, 1, 0, 1], word="red")
    assert world.picture(40).getcolors() == [(1600, RED)]


def test_a_picture_in_a_rule_leaves_out_the_dead():
    def update(world):
        world.agents(Cell)[0].die()
        seen.append(cells(world)[1][:2])

    world, seen = lined_up("word", ["red", "blue"]), []
    world = type("Dying", (type(world),), {"update": update})(size=(6, 2), compiled=False)
    world.add(Cell, 2, x=[0, 1], y=0, word="red")
    world.step()
    assert seen == [[BLACK, RED]]


def test_the_key_is_below_a_picture_and_in_each_frame_of_a_clip(tmp_path):
    world = lined_up("word", ["blue"], colours={"unused": "red"})
    picture = world.picture(300)
    assert RED in dict(map(reversed, picture.crop((0, 100, *picture.size)).getcolors(9999)))
    assert world.picture(300, 200).size == (300, 200)
    with Image.open(world.record(tmp_path / "a.gif", 2, 300).path) as clip:
        assert (clip.size, clip.n_frames) == (picture.size, 3)


def test_a_live_pair_shares_its_colours(open_view):
    first, second = lined_up("word", ["a"]), lined_up("word", ["z"])
    view = connected(open_view(first, second))
    frames(view)
    assert bottom(first) != bottom(second)
    assert last_image(view).format == "PNG"


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: board(colour_by="wrod"), "did you mean `word`"),
        (lambda: board(colour_by="method"), "@property"),
        (lambda: board(ground={"colour_by": "haet"}), "did you mean `heat`"),
        (lambda: board(colour_by="word", colours={"a": "redd"}).picture(), 'mean "red"'),
        (lambda: Sprite(colour_by=len), "name in quotes"),
        (lambda: Sprite(colour_by="a", colours="red"), "is a list"),
        (lambda: Sprite(colour_by="a", range=(2, 1)), "low to high"),
        (lambda: Sprite(colour_by="a", range=(0, math.nan)), "finite"),
        (lambda: Sprite(colour_by="a", tint_by="b"), "only one of"),
        (lambda: Sprite(colours=["red"]), "need a name"),
        (lambda: Sprite([Oval(0, 0, 1, 1, "red")], colour_by="a"), "its own colour"),
    ],
)
def test_mistakes_are_explained(mistake, message):
    with pytest.raises((TypeError, ValueError), match=message):
        mistake()


# Worlds of one row


class Car(Agent):
    paint: str = "red"

    def step(self):
        self.forward()


def road(looks=None):
    class Road(World):
        kinds, size, cells, wrapped = (Car,), (5, 1), True, True

        def fields(self):
            return {"time": Field(growth=1)}

        def setup(self):
            self.add(Car, x=0, y=0, heading=0)

    Road.looks = looks or Looks(ground="black", sprites={Car: Sprite(colour_by="paint")})
    return Road(seed=1, compiled=False)


def trace(world):
    """For each row from the top, the car's cell and colour."""
    return [next((at for at in enumerate(row) if at[1] != BLACK), None) for row in cells(world)]


def test_earlier_ticks_are_rows_above_the_present_one():
    world = road()
    world.run(7)
    assert trace(world) == [(tick % 5, RED) for tick in range(8)]
    assert key(world)[-1] == "tick 0 at the top, 7 at the bottom"


def test_a_copy_has_the_same_rows():
    world = road()
    world.run(3)
    other = world.copy()
    world.run(1)
    other.run(2)
    assert trace(other)[:5] == trace(world) == [(tick, RED) for tick in range(5)]


def test_the_rows_follow_a_rewind_and_a_new_future():
    world = road()
    timeline = Timeline.hold(world)
    world.run(4)
    world.run(timeline.jump(2) - world.tick)
    assert trace(world) == [(0, RED), (1, RED), (2, RED)]
    world.add(Car, x=0, y=0, heading=0, paint="blue")
    world.run(1)
    assert trace(world) == [(0, RED), (1, RED), (0, BLUE), (1, BLUE)]


def test_looks_that_are_declared_later_apply_to_earlier_rows_and_fields():
    world = road()
    world.run(2)
    sprites = {Car: Sprite(colour_by="paint", colours={"red": "blue"})}
    type(world).looks = Looks(colour_by="time", colours=["black", "white", "red"], sprites=sprites)
    assert [row[4] for row in cells(world)] == [BLACK, WHITE, RED]
    assert [cells(world)[at][at] for at in range(3)] == [BLUE] * 3


def test_only_a_world_of_one_row_keeps_rows_and_only_so_many(monkeypatch):
    monkeypatch.setattr(space_time, "MOST_BYTES", 3000)
    world = road()
    world.run(9)
    assert trace(world)[-4:] == [(1, RED), (2, RED), (3, RED), (4, RED)]
    assert simulation_of(world).space_time.size <= 3000
    assert simulation_of(board()).space_time is None


def test_the_live_view_fills_up_from_the_bottom(open_view):
    world = road()
    world.run(2)
    view = open_view(world)
    places = [view.camera.to_screen(2.5 - ago, 0.5 + ago) for ago in range(3)]
    assert [view.drawing.pictures()[0].getpixel(place) for place in places] == [RED] * 3


# Links


def linked(places, wrapped):
    class Node(Agent):
        pass

    class Net(World):
        kinds, size = (Node,), 20
        dot = Sprite([Oval(0, 0, 2, 2, "red", bulge=0)], shadow=0)
        looks = Looks(ground="black", grain=0, links="white", sprites={Node: dot})

        def setup(self):
            one, other = (self.add(Node, x=x, y=y) for x, y in places)
            one.link(other)

    Net.wrapped = wrapped
    return Net(seed=1, compiled=False)


def ink(world):
    return np.asarray(world.picture(200))[..., 2] > 60


@pytest.mark.parametrize("places", [[(2, 3), (18, 9)], [(9, 18), (3, 2)]])
def test_a_link_joins_its_agents_and_lies_under_them(places):
    world = linked(places, wrapped=False)
    rows, columns = np.nonzero(ink(world))
    middle = (columns.mean() + 0.5) / 10, 20 - (rows.mean() + 0.5) / 10
    assert middle == pytest.approx(np.mean(places, axis=0), abs=0.1)
    assert [world.picture(200).getpixel((10 * x, 200 - 10 * y)) for x, y in places] == [RED] * 2


def test_a_link_takes_the_short_way_over_both_edges():
    lit = ink(linked([(1, 3), (17, 19)], wrapped=True))
    assert not lit[40:160].any()
    corners = lit[160:, :40], lit[160:, 160:], lit[:40, 160:], lit[:40, :40]
    assert [corner.any() for corner in corners] == [True, True, True, False]


def test_many_texts_get_different_colours():
    texts = np.array([f"culture {number}" for number in range(40)], object)
    assert len(set(ColourScale("culture", (), None).colours_of(texts)[1])) == 40
