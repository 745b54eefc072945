"""The inspector shows the truth about one agent, and never changes the run."""

import re
from html import unescape

import numpy as np
import pytest

import antsim
from antsim import Ant, Food
from antsim.debugging.inspection import Inspection, search_of
from antsim.view.live.inspector import inspector_html
from tests.helpers.views import connected, drag, frames
from tests.helpers.worlds import Dot, Sandbox, staged, state_of

pytestmark = pytest.mark.usefixtures("unhurried")

LOG = []


def veer(ant):
    ant.turn(ant.random(-5, 5))


def picky(ant):
    food = ant.nearest(Food, where=lambda pile: pile.amount > 0)
    if food:
        ant.face(food)  # <b>yum</b>
    else:
        veer(ant)
    ant.mark()
    ant.forward()
    ant.mark()


def logging(ant):
    LOG.append((ant.id, ant.random()))
    ant.forward()


def lines_run(view):
    page = view.inspector.page.value
    return [unescape(line) for line in re.findall("class='antsim-ran'[^>]*>(.*?)</div>", page)]


def click_on(view, agent):
    drag(view, (agent.x, agent.y))
    frames(view, 2)


@pytest.mark.parametrize("compiled", [False, True])
def test_a_click_in_a_paused_world_shows_the_lines_of_the_last_tick(open_view, compiled):
    world = staged(picky, compiled=compiled)
    world.add(Ant, 2, x=[20, 80], y=20, heading=0)
    pile = world.add(Food, x=27, y=20)
    assert world.engine.all_compiled == compiled
    view = connected(open_view(world))
    for _ in range(3):
        view.controls.step.click()
    frames(view)
    before, (near, far) = state_of(world), world.agents(Ant)

    click_on(view, near)
    assert near.name in view.inspector.page.value
    assert "Food <b>1, nearest at 4</b>" in view.inspector.page.value
    assert lines_run(view)[0].endswith(f"<i>nearest: Food {pile.id}</i>")
    assert lines_run(view)[1:3] == ["if food:", "ant.face(food)  # <b>yum</b>"]
    assert "<b>yum" not in view.inspector.page.value
    assert (
        list(view.player.lockstep.inspection.path) == [(20, 20), (21, 20), (22, 20), (23, 20)][1:]
    )

    click_on(view, far)
    assert lines_run(view)[1:3] == ["if food:", "veer(ant)"]
    assert lines_run(view)[-1].startswith("ant.turn(ant.random(-5, 5)) <i>random: ")
    assert state_of(world) == before


@pytest.mark.parametrize(("ant", "compiled"), [(logging, True), (picky, True), (picky, False)])
def test_the_run_and_a_global_list_are_the_same_with_the_inspector_open(open_view, ant, compiled):
    def run(is_open):
        LOG.clear()
        world = antsim.scenario("street", ant=ant, ants=10, seed=1, compiled=compiled)
        world.compile()
        view = connected(open_view(world))
        for tick in range(12):
            view.controls.step.click()
            frames(view)
            if is_open and tick % 4 == 1:
                click_on(view, world.agents(Ant)[tick])
        assert bool(lines_run(view)) == is_open
        return state_of(world), list(LOG)

    assert run(is_open=True) == run(is_open=False)
    assert len(LOG) == (120 if ant is logging else 0)


def test_a_click_stays_at_its_tick_even_if_the_replay_goes_wrong(open_view):
    def unseeded(ant):
        ant.turn(np.random.default_rng().uniform(0, 90))
        ant.forward()

    world = staged(unseeded, ants=1)
    view = connected(open_view(world))
    frames(view, 40)
    view.loop.pause()
    before = state_of(world)
    click_on(view, world.agents(Ant)[0])
    assert view.player.lockstep.only_looking
    assert state_of(world) == before


def test_the_camera_follows_until_it_is_dragged(view):
    frames(view, 30)
    click_on(view, max(view.player.world.agents(Ant), key=lambda ant: ant.x))
    view.inspector.follow.widget.value = True
    for _ in range(3):
        frames(view, 2)
        agent = view.player.lockstep.inspection.agent
        assert (view.camera.x, view.camera.y) == (agent.x, agent.y)
    drag(view, (90, 60), (95, 60))
    frames(view, later=1)
    assert not view.inspector.follow.widget.value


def test_an_agent_that_is_gone_is_said_to_be(open_view):
    world = staged(veer)
    view = connected(open_view(world))
    frames(view, 4)
    world.add(Ant, x=10, y=10)
    click_on(view, world.agents(Ant)[0])
    view.controls.timeline.widget.value = 0
    frames(view, 2)
    assert "not born yet" in view.inspector.page.value


class Torus(Sandbox):
    wrapped = True


@pytest.mark.parametrize("plane", [Sandbox, Torus])
def test_the_buckets_that_are_shown_hold_exactly_the_counted_checks(plane):
    world = plane(seed=1, dots=400, size=80)
    dots = world.agents(Dot)
    for dot in dots[:40]:
        search = search_of(world, Dot, Inspection.at(world, dot.x, dot.y, 0).agent)
        inside = [
            other
            for left, bottom, width, _ in search.stretches
            for other in dots
            if left <= other.x * search.columns / 80 < left + width
            and int(other.y * search.rows / 80) == bottom
        ]
        assert {other for other in dots if dot.distance(other) <= dot.sight} <= set(inside)
        assert search.checks == len(inside) - 1 < search.naive_checks == 399


class Courier(Ant):
    trips: int = 0

    def step(self):
        food = self.nearest(Food)
        if self.carrying:
            self.drop()
            self.trips += 1
        elif food and food.amount > 0:
            self.take(food)
        self.heading = 90


def test_it_leads_with_what_the_agent_did_and_the_values_that_it_saw(open_view):
    world = staged(Courier)
    world.add(Ant, x=50, y=50)
    world.add(Food, x=50, y=51, amount=9)
    view = open_view(world)
    view.player.select(Inspection.at(world, 50, 49.9, 5))
    pages = []
    for _ in range(2):
        view.player.step()
        page = inspector_html(view.player.lockstep.inspection).split("Attributes now")[0]
        pages.append(" ".join(unescape(re.sub("<.*?>", " ", page)).split()))
    assert pages[0].endswith(
        "take(Food 2) heading = 90 Why no self.carrying carrying: False "
        "yes food and food.amount > 0 food.amount: 9"
    )
    assert pages[1].endswith("drop() heading = 90 trips = 1 Why yes self.carrying carrying: True")
    assert not world.agents(Ant)[0].carrying


def test_a_long_behaviour_has_a_short_summary_that_keeps_its_reason(open_view):
    def dither(ant):
        if ant.age >= 0:
            for angle in range(500):
                ant.turn(angle)
        if ant.age == -1:
            ant.say(1)
        ant.forward()

    view = open_view(staged(dither, ants=1))
    view.player.select(Inspection.at(view.player.world, 50, 50, 20))
    view.player.step()
    page = inspector_html(view.player.lockstep.inspection).split("Attributes now")[0]
    assert page.count("turn(") < 8 and "<code>forward()</code>" in page
    assert "<b>yes</b><div><code>ant.age &gt;= 0</code> <i>age: 0</i>" in page
