# %%
# RIGHT final_project
import math

from antsim.models.ants.steering import avoid_walls

WIGGLE = 60 / math.sqrt(9)
ANGLES = [-30, 0, 30]


def strongest(ant, scent="trail"):
    best = 0
    for angle in ANGLES:
        if ant.smell(angle, scent) > ant.smell(best, scent):
            best = angle
    return best


class Basic(Ant):
    spot: Place | None = None

    def step(self):
        self.turn(strongest(self) + self.random(-WIGGLE, WIGGLE))
        if self.nearest(antsim.Food):
            self.spot = self.place
        avoid_walls(self)
        self.forward()


class Ours(Basic):
    team = "Sechs Beine"


final_project = Ours


# %%
# RIGHT final_project
class Walker(antsim.Agent):
    def step(self):
        self.turn(self.random(-self.world.wiggle, self.world.wiggle))
        self.forward()


class Square(antsim.World):
    team = "The Walkers"
    kinds = (Walker,)
    wiggle: float = antsim.parameter(20, "the largest turn")

    def setup(self):
        self.add(Walker, 30, x=50, y=50)

    def measures(self):
        return {"spread": self.column(Walker, "x").std()}


final_project = Square

# %%
# WRONG final_project: without brackets or quotes
final_project = "Contender"


# %%
# WRONG final_project: Fair play
class Snooper(Ant):
    team = "Snoopers"

    def step(self):
        self.turn(self.sense("trail", 0, 3, 1 - self.colony))
        self.forward()


final_project = Snooper

# %%
# WRONG final_project: Fair play
from antsim.models.ants.sparring import Raider


class Borrowed(Raider):
    team = "Borrowers"


final_project = Borrowed


# %%
# WRONG final_project: An error loses the match
class Hasty(Ant):
    team = "Hasty"

    def step(self):
        self.face(self.nearest(Food))
        self.forward()


final_project = Hasty


# %%
# WRONG final_project: a line like
class Nameless(antsim.World):
    kinds = (Ant,)


final_project = Nameless


# %%
# WRONG final_project: global variable
class Stone(antsim.Agent):
    pass


ticks_seen = []


class Beach(antsim.World):
    team = "Pebbles"
    kinds = (Stone,)
    stones: int = antsim.parameter(5, "stones")

    def setup(self):
        self.add(Stone, self.stones)

    def update(self):
        ticks_seen.append(self.tick)

    def measures(self):
        return {"seen": len(ticks_seen)}


final_project = Beach


# %%
# RIGHT final_project
import random


class MyAnt(Ant):
    def __init__(self):
        self.piles = []

    def step(self):
        self.turn(random.choice([-20, 0, 20]))
        self.forward()


class Grown(MyAnt):
    team = "Late Bloomers"

    def step(self):
        for pile in self.nearby(Food):
            if pile.place not in self.piles:
                self.piles.append(pile.place)
        if self.piles:
            self.face(min(self.piles, key=lambda place: self.distance(place)))
            self.say(f"{len(self.piles)} piles")
        super().step()


final_project = Grown
