"""Rewinding, the inspector and hot reload, in a world with ordered turns, a capacity and links."""

import inspect

import pytest

from antsim import Agent, World, parameter
from antsim.debugging import checkpoint_store
from antsim.debugging.hot_reload import with_changes
from antsim.debugging.inspection import Inspection
from antsim.debugging.timeline import Timeline
from antsim.engine.world import simulation_of
from tests.helpers.worlds import state_of


class Settler(Agent):
    sight = 2

    def __init__(self):
        self.coins = 3


def trade(settler):
    friends = settler.linked()
    if len(friends) > 2:
        settler.unlink(settler.choice(friends))
    if other := settler.nearest(Settler):
        settler.link(other)
        other.coins += 1
        settler.coins -= 1
    if settler.coins > 5:
        settler.spawn(Settler).move_to(settler.free_cell())
        settler.coins = 1
    elif settler.coins < 0:
        settler.die()


def rest(settler):
    settler.coins += 1


class Village(World):
    kinds = (Settler,)
    size, cells, capacity, order = 12, True, 1, "random"
    habit = parameter(trade)

    def behaviours(self):
        return {Settler: self.habit}

    def setup(self):
        self.add(Settler, 39)
        self.elder = self.add(Settler)


def everything(world):
    return state_of(world), list(world.graph().edges), world.elder.alive


def village(compiled):
    world = Village(3, compiled)
    assert world.engine.all_compiled == compiled
    return world


@pytest.mark.parametrize("compiled", [False, True])
def test_every_tick_comes_back(compiled, monkeypatch):
    monkeypatch.setattr(checkpoint_store, "MOST_CHECKPOINTS", 8)
    world = village(compiled)
    timeline, states = Timeline(world), []
    for _ in range(20):
        states.append(everything(world))
        world.step()
    for tick in 13, 0, 19, 4:
        world.run(timeline.jump(tick) - world.tick)
        assert everything(world) == states[tick]


@pytest.mark.parametrize("compiled", [False, True])
def test_the_inspector_follows_a_turn_without_changing_the_run(compiled):
    world, twin = village(compiled), village(compiled)
    inspection = Inspection(world, simulation_of(world).state.stores[0], 7)
    with inspection.tracing():
        world.step()
    twin.step()
    assert everything(world) == everything(twin)
    lines, first = inspection.turn.lines[trade.__code__], inspect.getsourcelines(trade)[1]
    assert lines[first + 4][0].startswith("nearest: ")
    assert inspection.facts()["coins"] == world.table(Settler).set_index("id").coins[7]
    assert str(world.engine) == str(twin.engine)  # a traced turn does not count as repeated


@pytest.mark.parametrize("compiled", [False, True])
def test_new_code_takes_over_in_the_running_world(compiled):
    world = village(compiled)
    world.run(5)
    coins, links = world.column(Settler, "coins"), list(world.graph().edges)
    assert with_changes(world, {trade: rest}) is world
    world.compile()
    world.run(2)
    assert (world.column(Settler, "coins") - coins).tolist() == [2] * len(coins)
    assert list(world.graph().edges) == links


def test_another_order_starts_a_new_world():
    world = village(False)
    world.run(2)
    names = {name: vars(Village)[name] for name in ("behaviours", "setup", "kinds", "habit")}
    space = {"size": 12, "cells": True, "capacity": 1}
    same, other = (
        type("Village", (World,), names | space | {"order": order}) for order in ("random", "by id")
    )
    assert with_changes(world, {Village: same}).tick == 2
    assert with_changes(world, {same: other}).tick == 0
