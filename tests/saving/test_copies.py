"""A copy has the same future as its world, and shares nothing with it."""

import copy
import pickle

import pytest

import antsim
from antsim import Agent, Ant, World
from antsim.debugging.timeline import Timeline
from antsim.engine.world import simulation_of
from antsim.saving.copies import WorldCopy
from tests.helpers.villages import Village, Villager, everything_in
from tests.helpers.worlds import Dot, Sandbox, state_of


@pytest.mark.parametrize(
    ("order", "duplicate"), [("together", World.copy), ("random", copy.deepcopy)]
)
def test_a_copy_has_the_same_past_and_future(order, duplicate):
    world = type("Town", (Village,), {"order": order})(1, compiled=False)
    world.run(8)
    world.wind = 0.5
    other, before = duplicate(world), copy.deepcopy(everything_in(world))
    assert everything_in(other) == before
    assert simulation_of(other).sayings() == simulation_of(world).sayings()
    other.run(12)
    assert everything_in(world) == before
    world.run(12)
    assert everything_in(other) == everything_in(world)
    assert everything_in(other.restarted()) == everything_in(world.restarted())


def test_a_rewound_world_has_its_old_links_and_can_be_copied():
    world = Village(1, compiled=False)
    timeline, start = Timeline.hold(world), copy.deepcopy(everything_in(world))
    world.run(6)
    end = copy.deepcopy(everything_in(world))
    timeline.jump(0)
    other = world.copy()
    assert everything_in(other) == everything_in(world) == start
    other.run(6)
    assert everything_in(other) == end


def test_links_and_sightings_belong_to_the_copy():
    world = Village(1, compiled=False)
    world.run(2)
    other = world.copy()
    other.assign(Villager, "coins", 99)
    assert {elder.coins for elder in other.elders if elder.alive} == {99}
    assert 99 not in {elder.coins for elder in world.elders}
    seen = [deal.partner for one in other.agents(Villager) for deal in one.ledger.deals]
    assert seen and all(agent.coins < 99 for agent in seen)


@pytest.mark.slow
def test_a_copy_needs_no_compiling_and_keeps_the_constants_of_its_world(monkeypatch):
    world = antsim.scenario("standard", seed=1)
    world.compile()
    world.run(50)
    other = world.copy()
    other.run(0)
    assert all(job.native for job in simulation_of(other).tick.jobs)
    monkeypatch.setattr(Ant, "sight", 30)
    for one in world, other, world.copy():
        one.add(Ant, 3)
        one.run(50)
        assert state_of(one) == state_of(world)


@pytest.mark.slow
def test_attributes_without_annotations_compile_in_a_copy_and_after_loading(tmp_path):
    world = antsim.scenario("schelling", seed=1)
    world.save(tmp_path / "town")
    others = world.copy(), antsim.load(tmp_path / "town")
    world.run(3)
    for other in others:
        assert other.engine.all_compiled
        other.run(3)
        assert state_of(other) == state_of(world)


def test_a_behaviour_that_uses_its_world_uses_the_copy():
    class Windy(Sandbox):
        angle = 0

        def behaviours(self):
            return {Dot: lambda dot: dot.turn(self.angle)}

    world = Windy(1, compiled=False)
    other = world.copy()
    other.angle = 10
    for one in world, other:
        one.step()
    turned = (other.column(Dot, "heading") - world.column(Dot, "heading")) % 360
    assert turned == pytest.approx(10)


def test_a_pickled_state_makes_worlds_that_differ_only_by_their_seeds():
    world = Village(1, compiled=False)
    world.run(5)
    saved = pickle.loads(pickle.dumps(WorldCopy(world)))
    same, *seeded = saved.make(), saved.make(seed=1), saved.make(seed=1), saved.make(seed=2)
    for one in world, same, *seeded:
        one.run(5)
    assert everything_in(same) == everything_in(world)
    assert state_of(same) != state_of(seeded[0]) == state_of(seeded[1]) != state_of(seeded[2])


def test_what_cannot_be_copied_is_named():
    class Reader(Agent):
        lines: object = None

    class Library(World):
        kinds = (Reader,)

        def setup(self):
            self.add(Reader).lines = (line for line in "abc")

        def update(self):
            self.copy()

    with pytest.raises(TypeError, match=r"`Reader\.lines` of agent 0.*generator"):
        Library().copy()
    with pytest.raises(RuntimeError, match="between ticks"):
        Library().step()
    world = Village(1, compiled=False)
    world.report = lambda: world.tick
    with pytest.raises(TypeError, match=r"`Village\.report`.*old world"):
        world.copy()
