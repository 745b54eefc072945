"""Changing a world while it runs: sliders, tools, keys, new code, overlays and twins."""

import math

import pytest

import antsim
from antsim import Agent, Ant, Beetle, Food, World, button, parameter, tool
from antsim.debugging.hot_reload import with_changes
from tests.helpers.views import browser_event, connected, drag, frames, point
from tests.helpers.worlds import staged, state_of

pytestmark = pytest.mark.usefixtures("unhurried")


def slider(view, label):
    (found,) = [one.widget for one in view.change.sliders if one.widget.description == label]
    return found


def choose(view, label):
    view.controls.tabs.value = "Change"
    frames(view, 2, later=1)
    view.change.tools.label = label
    frames(view)


def play_to(view, tick):
    while view.player.world.tick < tick:
        view.controls.step.click()
        frames(view)


def test_mouse_edits_and_sliders_are_repeated_by_a_replay(open_view):
    view = connected(open_view(ants=10))
    world = view.player.world
    for label, *points in [
        ("Drop food", (100, 60)),
        ("Drop beetle", (80, 60)),
        ("Draw walls", (95, 20), (95, 100)),
        ("Erase walls", (90, 60), (99, 60)),
    ]:
        choose(view, label)
        drag(view, *points)
        slider(view, "Evaporation").value += 0.02
        play_to(view, world.tick + 3)
    assert (world.count(Food), world.count(Beetle), world.evaporation) == (4, 1, 0.09)
    assert world.walls[20:50, 95].all() and not world.walls[60].any()
    end, at_end = world.tick, state_of(world)

    view.controls.timeline.widget.value = 0
    frames(view, 2)
    assert (world.tick, world.count(Food), slider(view, "Evaporation").value) == (0, 3, 0.01)
    assert not world.walls.any()
    play_to(view, end - 1)
    assert view.player.lockstep.span == (0, end)
    play_to(view, end)
    assert state_of(world) == at_end

    view.controls.back.click()
    slider(view, "Diffusion").value = 0.5
    frames(view)
    assert view.player.lockstep.span[1] < end


def test_a_wall_from_a_tick_that_fails_is_taken_back():
    class Mason(World):
        kinds = (Token,)

        def update(self):
            self.build_wall(self.tick, 0, [[1]])
            assert self.tick < 2

    world = Mason()
    with pytest.raises(AssertionError):
        world.run(5)
    assert world.walls.sum() == 2


class Token(Agent):
    pass


class Game(World):
    kinds = (Token,)
    pace = 30
    by_hand: bool = parameter(True)
    score: int = 0
    pointer: float = 0

    @button(key="ArrowUp", when="by_hand")
    def shoot(self):
        self.score += 1

    @tool(on="move", when="by_hand")
    def aim(self, x, y):
        self.pointer = x

    def finished(self):
        return self.score >= 2

    def ending(self):
        return f"<{self.score} points>"

    def legend(self):
        return [("red", "<hot>")]


def test_a_game_waits_for_its_player_and_takes_keys_and_the_pointer(open_view):
    view = connected(open_view(Game(seed=1)))
    world, picture = view.player.world, view.screen.pictures[0]
    frames(view, 3)
    assert world.tick == 0
    point(view, "move", 30, 30)
    for key in "d", "ArrowUp", "ArrowUp", "ArrowUp":
        browser_event(picture, "key", key)
        frames(view)
    assert (world.score, world.pointer, view.player.playing) == (2, pytest.approx(30), False)
    assert "&lt;2 points&gt;" in view.controls.summary.picture_boxes[0].ending.value
    assert "&lt;hot&gt;" in view.controls.summary.picture_boxes[0].readout.value


def test_a_bad_declaration_is_named():
    with pytest.raises(TypeError, match=r"def paint\(self, x, y\)"):

        @tool
        def paint(self): ...

    with pytest.raises(ValueError, match="ArrowUp"):
        button(key="d")
    with pytest.raises(ValueError, match="did you mean `token`"):
        type("Plotted", (Game,), {"charts": (antsim.Chart("tokn"),)})()


# New code


def east(ant):
    ant.heading = 0
    ant.forward()


def north(ant):
    ant.heading = 90
    ant.forward()


def counter(step, **fields):
    def count(self):
        self.steps += step

    hints = {"steps": int} | dict.fromkeys(fields, int)
    return type("Counter", (Ant,), {"__annotations__": hints, "steps": 0, "step": count, **fields})


@pytest.mark.parametrize("compiled", [False, True])
def test_a_new_function_takes_over_between_ticks_and_survives_a_reset(compiled):
    world = staged(east, ants=1, compiled=compiled)
    world.compile()
    world.run(5)
    assert with_changes(world, {east: north}) is world
    assert world.engine.all_compiled == compiled
    world.run(3)
    assert world.agents(Ant)[0].place == (55, 53)
    assert world.restarted().ant is north


def test_a_class_keeps_its_agents_unless_its_fields_change():
    slow, fast, wider = counter(1), counter(10), counter(1, mood=0)
    world = staged(slow, ants=1)
    world.run(2)
    world.evaporation = 0.5
    assert with_changes(world, {slow: fast}) is world
    world.run(2)
    assert world.agents(fast)[0].steps == 22
    fresh = with_changes(world, {fast: wider})
    assert (fresh.tick, fresh.evaporation, fresh.agents(Ant)[0].mood) == (0, 0.5, 0)


def test_a_kind_of_ones_own_world_can_be_defined_again():
    def kind(angle):
        return type("Wheel", (Agent,), {"step": lambda self: self.turn(angle)})

    old, new = kind(1), kind(10)

    class Yard(World):
        kinds = (old,)

        def setup(self):
            self.add(self.kinds[0], heading=0)

    world = Yard()
    world.run(2)
    assert with_changes(world, {old: new}) is world
    world.run(2)
    assert world.agents(new)[0].heading == pytest.approx(22)
    assert (world.restarted().count(new), world.name) == (1, "Yard")


def test_a_world_class_with_other_measures_or_defaults_starts_again():
    def yard(mode="calm", **measures):
        names = {"kinds": (Token,), "mode": parameter(mode), "measures": lambda _: measures}
        return type("Yard", (World,), names)

    for new, tick in (yard(a=2), 3), (yard(a=1, b=2), 0), (yard("wild", a=1), 0):
        world = yard(a=1)()
        world.run(3)
        changed = with_changes(world, {type(world): new})
        assert (changed.tick, changed.mode) == (tick, new.mode.default)
        assert (changed.latest, len(world.history)) == (changed.measures(), 4)


def test_new_code_discards_the_future_and_bad_code_is_refused(open_view):
    view = connected(open_view(staged(east, ants=1)))
    world = view.player.world
    play_to(view, 10)
    view.player.seek(4)
    frames(view)
    view.replacer.after_cell({"east": lambda: None})
    assert "must take one argument" in view.player.error
    assert view.player.lockstep.span == (0, 10)
    view.replacer.after_cell({"east": north})
    assert view.player.lockstep.span == (0, 4)
    play_to(view, 6)
    assert world.agents(Ant)[0].place == (54, 52)


# Overlays


@pytest.mark.parametrize(
    ("draw", "complaint"),
    [
        (lambda canvas, _: canvas.fill_circle(1, 1, -1), "radius"),
        (lambda canvas, _: canvas.stroke_circles([1], [1], [-1]), "radius"),
        (lambda canvas, _: canvas.stroke_line(0, 0, math.nan, 1), "x2"),
        (lambda canvas, _: canvas.fill_rect([1], 1, 1), "must be a number"),
        (lambda canvas, _: canvas.fill_polygon([(0, None)]), "points"),
        (lambda canvas, _: canvas.fill_cirle(1, 1, 1), "did you mean `fill_circle`"),
        (lambda canvas, _: setattr(canvas, "fill_style", "redd"), "redd"),
        (lambda _, world: world.random(), "only look"),
        (lambda canvas, _: [canvas.save() for _ in range(10_000)], "calls"),
    ],
)
def test_a_bad_drawing_call_is_explained_and_the_view_goes_on(open_view, draw, complaint):
    view = connected(open_view(overlays=[draw], ants=1))
    assert complaint in view.player.error
    view.controls.play.click()
    frames(view, 4)
    assert (view.player.error, view.player.playing) == ("", True)


def test_the_built_in_overlays_draw_with_and_without_a_chosen_agent(view):
    view.overlays.sight.value = view.overlays.names.value = True
    for kind in "Beetle", "Ant":
        view.overlays.buckets.value = kind
        frames(view, 2)
        drag(view, (90, 60))
    assert view.player.lockstep.inspection
    assert not view.player.error


# Side by side


def test_twins_share_the_controls_except_where_they_differ(open_view):
    left = antsim.scenario("street", seed=1, ants=10, compiled=False)
    right = left.restarted(evaporation=0.1)
    view = connected(open_view(left, right))
    choose(view, "Drop beetle")
    drag(view, (30, 30))
    slider(view, "Diffusion").value = 0.3
    slider(view, "Evaporation, right").value = 0.2
    play_to(view, 8)
    view.controls.back.click()
    frames(view)
    facts = [(w.tick, w.seed, w.count(Beetle), w.diffusion, w.evaporation) for w in (left, right)]
    assert facts == [(7, 1, 1, 0.3, 0.01), (7, 1, 1, 0.3, 0.2)]
    assert "evaporation = 0.2" in view.controls.summary.picture_boxes[1].title.value


def test_twins_stay_together_when_one_can_only_be_looked_at(open_view):
    log = []
    left = antsim.scenario("street", ant=east, seed=1, ants=3, compiled=False)
    right = left.restarted(ant=lambda ant: log.append(ant.id))
    view = connected(open_view(left, right))
    play_to(view, 60)
    for tick in 45, 30, 10:
        view.player.seek(tick)
        frames(view)
        assert left.tick == right.tick < 60
    view.player.edit(lambda world: world.drop_food(5, 5))
    assert (left.tick, right.tick, len(log)) == (60, 60, 180)


def test_a_twin_must_fit():
    world = antsim.scenario("first-ant")
    with pytest.raises(ValueError, match="one size"):
        world.show(beside=world.restarted(size=80))
    with pytest.raises(TypeError, match="second world"):
        world.show(beside=world)
    with pytest.raises(TypeError, match=r"def draw\(canvas, world\)"):
        world.show(overlay=lambda canvas: None)
