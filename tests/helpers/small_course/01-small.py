# %% [markdown]
# # A small lab
#
# Three exercises, for the grader's tests.

# %%
import antsim
from antsim import Ant, Food

antsim.scenario("first-ant", seed=1).show()


# %%
# CHECK HELPERS
# HIDDEN SEED: 52817
def _lone_ant(trial, behaviour):
    world = trial.sand(ant=behaviour)
    world.add(Ant, x=15, y=15, heading=trial.random(0, 360))
    return world


# %% [markdown]
# Write `spinner`, which turns one degree to the left in each tick.


# %%
def spinner(ant):
    # BEGIN SOLUTION
    ant.turn(1)
    # END SOLUTION


# %%
@antsim.check("spinner", seconds=2)
def _(spinner, trial):
    path = trial.run(_lone_ant(trial, spinner), 20, follow=Ant)
    turned = (path[-1].heading - path[0].heading) % 360
    trial.expect(abs(turned - 20) < 0.01, "20 degrees.", f"{turned:.0f} degrees.", "Use `turn`.")


# %%
world = antsim.scenario("street", ant=spinner, seed=1)
world.run(100)

# %% [markdown]
# Write `snacker`, which walks to the food that it sees and takes a crumb.


# %%
def snacker(ant):
    food = ant.nearest(Food)
    # BEGIN SOLUTION
    if food:
        ant.face(food)
        ant.take(food)
        ant.forward()
    # END SOLUTION


# %%
@antsim.check("snacker", seconds=2)
def _(snacker, trial):
    world = _lone_ant(trial, snacker)
    world.add(Food, x=21, y=trial.random(11, 19))
    path = trial.run(world, 10, follow=Ant)
    trial.expect(path[-1].carrying, "It has a crumb.", "It has none.", "Face the food and take it.")


# %% [markdown]
# Write `ticks_for`, which gives the ticks that an ant needs for a way there and back.


# %%
def ticks_for(distance):
    # BEGIN SOLUTION
    return distance + distance
    # END SOLUTION


# %%
@antsim.check("ticks_for", seconds=2)
def _(ticks_for, trial):
    distance = trial.integer(1, 500)
    found = ticks_for(distance)
    trial.expect(found == 2 * distance, f"{2 * distance} for {distance}.", repr(found), "And back.")
    # BEGIN HIDDEN
    trial.expect(ticks_for(0.25) == 0.5, "Secret quarter.", "Not so.", "Do not round.")
    # END HIDDEN
