"""Rewinding and replaying must give the bits of a run that was never interrupted."""

import dataclasses
import enum
import itertools
import random
from collections import deque
from typing import NamedTuple

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import antsim
from antsim import Ant, Beetle, Food
from antsim.debugging import checkpoint_store
from antsim.debugging import timeline as timeline_module
from antsim.debugging.timeline import Timeline
from antsim.engine.world import simulation_of
from tests.helpers.worlds import Dot, Sandbox, state_of

LOG = []
TURN = 10


@pytest.fixture(autouse=True)
def few_stops(monkeypatch):
    """Whatever the machine's speed, most ticks are reached by replaying."""
    monkeypatch.setattr(timeline_module, "SAVING_SHARE", 1e9)
    monkeypatch.setattr(checkpoint_store, "MOST_CHECKPOINTS", 8)


def go(timeline, tick):
    world = timeline.world
    for _ in range(timeline.jump(tick) - world.tick):
        with timeline.code_of_the_time():
            world.step()
    return world.tick


def everything(world):
    return (
        state_of(world),
        world.walls.tobytes(),
        world.evaporation,
        simulation_of(world).tick.turns,
    )


EDITS = {
    "food": lambda world: world.drop_food(20, 30),
    "beetle": lambda world: world.drop_beetle(40, 30),
    "wall": lambda world: world.draw_walls(33, 25),
    "erase": lambda world: world.erase_walls(33, 24),
    "slider": lambda world: setattr(world, "evaporation", world.evaporation + 0.01),
    "crowd": lambda world: world.add(Ant, 30),  # changes the size of the buckets
}
moves = st.lists(
    st.tuples(st.sampled_from(["run", "go"]), st.integers(0, 25))
    | st.tuples(st.sampled_from(["mouse", "cell"]), st.sampled_from(list(EDITS))),
    min_size=4,
    max_size=12,
)


@settings(max_examples=12, phases=["generate"])
@given(moves)
def test_any_mix_of_playing_rewinding_and_editing_equals_a_straight_run(moves):
    small = {"size": (60, 50), "ants": 12, "rocks": 0, "prey": 2, "beetles": 1, "compiled": False}
    world = antsim.scenario("standard", seed=1, **small)
    timeline, script = Timeline.hold(world), []
    for move, detail in [("run", 10), *moves]:
        if move == "run":
            world.run(detail)
        elif move == "go":
            go(timeline, detail)
        else:
            script = [(tick, name) for tick, name in script if tick <= world.tick]
            script.append((world.tick, detail))
            timeline.edit(EDITS[detail]) if move == "mouse" else EDITS[detail](world)
    go(timeline, 0)
    world.run(timeline.end - world.tick + 3)

    straight = antsim.scenario("standard", seed=1, **small)
    for tick, name in script:
        straight.run(tick - straight.tick)
        EDITS[name](straight)
    straight.run(world.tick - straight.tick)
    assert not timeline.only_looking
    assert everything(world) == everything(straight)


def test_every_tick_of_a_compiled_run_comes_back_in_any_order():
    world = antsim.scenario("standard", seed=2)
    world.compile()
    timeline, states = Timeline.hold(world), {}
    for tick in range(0, 400, 20):
        if tick == 100:
            timeline.edit(lambda world: world.draw_walls(60, 90))
        states[tick] = everything(world)
        world.run(20)
    for tick in random.Random(0).sample(list(states), len(states)):
        assert go(timeline, tick) == tick
        assert everything(world) == states[tick]
    assert (timeline.start, timeline.end) == (0, 400)


def test_the_future_outlasts_a_refused_change_and_the_end_of_the_recording(monkeypatch):
    monkeypatch.setitem(globals(), "TURN", 12.5)
    world = antsim.scenario("first-ant", ant=turning, seed=1)
    timeline = Timeline.hold(world)
    world.run(20)
    go(timeline, 5)
    with pytest.raises(ValueError, match="evaporation"):
        world.evaporation = -1
    monkeypatch.setitem(globals(), "TURN", float("12.5"))
    world.step()
    timeline.let_go()
    assert list(world.history.tick) == list(range(21))


def test_a_change_discards_the_future():
    world = antsim.scenario("first-ant", seed=1)
    timeline = Timeline.hold(world)
    world.run(20)
    timeline.edit(EDITS["beetle"])
    world.run(20)
    go(timeline, 10)
    assert timeline.end == 40
    world.add(Food)
    assert timeline.end == 10
    world.run(30)
    assert world.count(Beetle) == 0


class Mood(enum.Enum):
    CALM = 1


@dataclasses.dataclass
class Entry:
    number: int
    mood: Mood


class Pair(NamedTuple):
    first: int = 0


class Diarist(Dot):
    diary: list = []  # noqa: RUF012
    friend = None
    last: deque = deque(maxlen=3)  # noqa: RUF012

    def step(self):
        self.friend = self.nearest(Dot) or self.friend
        self.diary.append(Entry(random.randrange(100), Mood.CALM))
        total = Pair(sum(entry.number for entry in self.diary)).first
        self.turn(total % 7 + (self.friend.x if self.friend else 0) + np.cos(TURN))
        self.forward()


class Notary(Sandbox):
    def setup(self):
        super().setup()
        self.notes = []

    def update(self):
        self.notes.append(self.tick)


def test_lists_remembered_agents_and_the_worlds_attributes_come_back():
    world, straight = (Notary(seed=1, dot=Diarist) for _ in range(2))
    timeline = Timeline.hold(world)
    world.run(30)
    go(timeline, 7)
    assert world.notes == list(range(7))
    world.run(33)
    straight.run(40)
    assert not timeline.only_looking
    assert (state_of(world), world.notes) == (state_of(straight), straight.notes)


def logging(dot):
    LOG.append(dot.id)
    dot.forward()


def counting():
    count = 0

    def step(dot):
        nonlocal count
        count += 1
        dot.turn(count)

    return step


def with_iterator(numbers):
    return lambda dot: dot.turn(next(numbers))


class Tally(Dot):
    TURNS = 0

    def step(self):
        Tally.TURNS += 1


class Lazy(Dot):
    plan: object = None

    def step(self):
        self.plan = self.plan or (angle for angle in itertools.count())
        self.turn(next(self.plan))


class Collector(Dot):
    seen: set = set()  # noqa: RUF012

    def step(self):
        self.seen.add(self.age)
        self.turn(next(iter(self.seen)))


def clocked(dot):
    import time

    dot.turn(time.time() % 1)


@pytest.mark.parametrize(
    "dot", [logging, counting(), with_iterator(itertools.count()), Tally, Lazy, Collector, clocked]
)
def test_state_that_cannot_be_restored_makes_rewinding_for_looking_only(dot):
    world = Sandbox(seed=1, dot=dot)
    timeline = Timeline.hold(world)
    world.run(30)
    at_end, logged = state_of(world), len(LOG)
    assert timeline.only_looking
    assert go(timeline, 3) < 30
    assert len(LOG) == logged
    assert go(timeline, 30) == 30
    assert state_of(world) == at_end
    go(timeline, 3)
    world.step()
    assert world.tick == 31
    assert list(world.history.tick) == list(range(32))


def turning(dot):
    dot.turn(TURN)
    dot.forward()


def test_after_a_global_has_changed_the_past_is_still_the_real_past(monkeypatch):
    world = Sandbox(seed=1, dot=turning)
    timeline, states = Timeline.hold(world), []
    for _ in range(30):
        states.append(state_of(world))
        world.step()
    monkeypatch.setitem(globals(), "TURN", 50)
    world.run(3)
    for tick in 3, 11, 17:
        reached = go(timeline, tick)
        assert state_of(world) == states[reached]
    heading = world.agents(Dot)[0].heading
    world.step()
    assert world.agents(Dot)[0].heading == pytest.approx((heading + 50) % 360)
    assert timeline.end == world.tick


def test_memory_is_bounded_however_long_the_run_and_however_many_the_changes(monkeypatch):
    monkeypatch.setattr(checkpoint_store, "LEAST_BYTES", 0)
    monkeypatch.setattr(checkpoint_store, "MOST_CHECKPOINTS", 1000)
    world = Sandbox(seed=1, dot=turning, dots=2)
    timeline = Timeline.hold(world)
    world.run(300)
    assert timeline.start == 0
    for change in lambda: world.fill("ink", 0), lambda: timeline.edit(lambda _: None):
        for _ in range(200):
            change()
            world.step()
        assert len(timeline.checkpoints) <= 2 * checkpoint_store.FEW_CHECKPOINTS
    assert len(timeline.checkpoints.edits) < 200
    assert go(timeline, 0) == timeline.start > 0


def test_a_world_that_is_too_large_to_save_still_runs(monkeypatch):
    monkeypatch.setattr(timeline_module, "MOST_BYTES", 10)
    world = Sandbox(seed=1, dot=turning)
    timeline = Timeline.hold(world)
    world.run(5)
    assert go(timeline, 0) == timeline.start == 5
