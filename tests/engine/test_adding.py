"""`add` between ticks puts its sort off, and gives several agents no way to be half changed."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from antsim import Agent, World
from antsim.engine.storage import world_state
from antsim.engine.storage.agent_store import AgentStore
from antsim.engine.world import simulation_of


class Guest(Agent):
    def __init__(self, greets=False, fails=False):
        self.greeted, self.met = 0, bool(self.nearest(Guest, 3))
        if greets and (other := self.nearest(Guest)):
            other.greeted += 1
        if fails:
            raise ValueError("no")

    def step(self):
        if others := self.nearby(Guest, 3):
            self.face(self.choice(others))
        self.forward()


class Party(World):
    kinds = (Guest,)
    size = 12
    cells = True
    capacity = 2


def fail_to_add(world):
    with pytest.raises(ValueError, match="no"):
        world.add(Guest, greets=True, fails=True)


ACTIONS = [
    lambda world: world.add(Guest).place,
    lambda world: world.add(Guest, 7).id,
    lambda world: world.add(Guest, greets=True).met,
    lambda world: world.assign(Guest, "greeted", 5),
    lambda world: len(world.network(Guest, 2).links),
    lambda world: [guest.place for guest in world.agents(Guest)],
    lambda world: world.step(),
    fail_to_add,
]


@settings(max_examples=40)
@given(st.lists(st.sampled_from(ACTIONS + ACTIONS[:2] * 3), max_size=25))
def test_it_makes_no_difference_when_the_added_are_sorted_in(actions):
    lazy, eager = (Party(seed=1, compiled=False) for _ in range(2))
    for action in actions:
        assert action(lazy) == action(eager)
        simulation_of(eager)  # sorts
    for world in lazy, eager:
        world.run(2)
    assert lazy.table(Guest).equals(eager.table(Guest))


def test_single_adds_seldom_sort(monkeypatch):
    world, sort, sorts = Party(seed=1, size=100), world_state.sort_between_ticks, []
    monkeypatch.setattr(world_state, "sort_between_ticks", lambda rows: sorts.append(sort(rows)))
    for count in range(500):
        assert world.count(Guest) == count
        world.add(Guest, x=world.random(0, 100))
    assert 0 < len(sorts) < 30


class Diarist(Agent):
    def __init__(self, greets=False):
        self.diary = [0]
        if greets:
            self.nearest(Diarist).diary.append(-1)

    def step(self):
        self.diary.append(self.age)


class Library(World):
    kinds = (Diarist,)
    size = 4

    def setup(self):
        self.add(Diarist, 200)


def library(compiled):
    world = Library(seed=1, compiled=compiled)
    assert world.engine.all_compiled == compiled
    world.run(3)
    return world


def test_single_adds_seldom_copy_agents_that_keep_compiled_lists(monkeypatch):
    world, copy, copies = library(True), AgentStore.copy_to_live, []
    monkeypatch.setattr(AgentStore, "copy_to_live", lambda store: copies.append(copy(store)))
    for _ in range(500):
        world.add(Diarist)
    assert 0 < len(copies) < 30


def test_a_checkpoint_between_two_adds_loses_no_list():
    worlds = library(True), library(False)
    for world in worlds:
        world.add(Diarist)
        world._simulation.state.stores[0].saved()
        world.add(Diarist, greets=True)
        world.run(2)
    fast, plain = ([one.diary for one in world.agents(Diarist)] for world in worlds)
    assert fast == plain and sum(-1 in diary for diary in fast) == 1


@pytest.mark.parametrize("change", [lambda last: setattr(last, "met", 1), lambda last: last.die()])
def test_the_last_of_several_can_be_read_but_not_changed(change):
    class Crowded(Party):
        def setup(self):
            last = self.add(Guest, 5)
            assert last.id == 4
            change(last)

    with pytest.raises((AttributeError, TypeError), match=r"as in `add\(Guest, 5, "):
        Crowded()
