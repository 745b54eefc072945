"""For staging scenes in the terrarium."""

import functools

import numpy as np

import antsim
from antsim import Maw, Mobile
from antsim.engine.world import simulation_of
from antsim.minds import Fact
from antsim.minds.messages import Message, enqueue

BLUE, RED, WHITE, BLACK = range(4)


@functools.cache
def compiled_jobs():
    world = antsim.scenario("sandkings-friendly", threads=1)
    world.compile()
    return simulation_of(world).tick.jobs


def terrarium(name="sandkings-friendly", seed=1, **parameters):
    """With its rules compiled already, whatever the behaviours."""
    compiled_jobs()
    world = antsim.scenario(name, seed, threads=1, **parameters)
    for job in simulation_of(world).tick.jobs:
        job.reuse_code()
        job.may_compile = job.native
    return world


def stage(stores=100, **parameters):
    """Four Maws, and no God."""
    world = terrarium(**{"food_chance": 0, "enemy_chance": 0} | parameters)
    set_maws(world, "store", stores)
    return world


def stand(agent):
    pass


def set_maws(world, name, values):
    world.assign(Maw, name, np.broadcast_to(values, 4)[world.column(Maw, "tribe")])


def maw_of(world, tribe):
    [maw] = [maw for maw in world.agents(Maw) if maw.tribe == tribe]
    return maw


def mobiles_of(world, tribe):
    return [mobile for mobile in world.agents(Mobile) if mobile.tribe == tribe]


def add_mobiles(world, tribe, count, x, y, **attributes):
    maw = maw_of(world, tribe)
    world.add(Mobile, count, tribe, tribe=tribe, maw=maw, home=maw.place, x=x, y=y, **attributes)


def tell(world, tribe, *things):
    """Give a Maw the news that a mobile would bring."""
    maw = maw_of(world, tribe)
    for thing in things:
        enqueue(Message(maw, maw, "inform", Fact(thing, thing.place, world.tick), world.tick))


def run_until(world, condition, most):
    for _ in range(most):
        if condition():
            break
        world.step()
    return world.tick
