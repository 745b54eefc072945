# %%
# Behaviours that remember things, written by a model. The compiler was then extended to meet them.
# ruff: noqa
import math
import random
from collections import deque
from enum import Enum, auto

import numpy as np

from antsim import Ant, Beetle, Boid, Carcass, Food, Hill, Place, Prey


# %%
class Breadcrumbs(Ant):
    def __init__(self):
        self.trail = []

    def step(self):
        if self.carrying and len(self.trail) > 0:
            x, y = self.trail[-1]
            self.face((x, y))
            if self.distance((x, y)) < 1:
                self.trail = self.trail[:-1]
        elif self.age % 5 == 0:
            self.trail.append((self.x, self.y))
        self.forward()


# %%
class PairsAsLists(Ant):
    def __init__(self):
        self.visited = []

    def step(self):
        cell = [int(self.x), int(self.y)]
        if cell in self.visited:
            self.turn(40)
        self.visited.append([int(self.x), int(self.y)])
        self.forward()


# %%
class AveragesSmells(Ant):
    smells: list[float] = []

    def step(self):
        self.smells.append(self.smell(0))
        if len(self.smells) > 10:
            del self.smells[0]
        if self.smells[-1] < sum(self.smells) / len(self.smells):
            self.turn(random.choice((-45, 45)))
        self.forward()


# %%
class Window(Ant):
    def __init__(self):
        self.last = deque(maxlen=10)

    def step(self):
        self.last.append(self.place)
        if len(self.last) == 10 and self.distance(self.last[0]) < 2:
            self.turn(120)
        self.forward()


# %%
class KnownPiles(Ant):
    def __init__(self):
        self.piles = []
        self.goal = None

    def step(self):
        for food in self.nearby(Food):
            if food.place not in self.piles:
                self.piles.append(food.place)
        if self.piles and self.goal is None:
            self.goal = min(self.piles, key=self.distance)
        if self.goal:
            self.face(self.goal)
            if self.distance(self.goal) < 1:
                self.piles.remove(self.goal)
                self.goal = None
        self.forward()


# %%
class KnownFoods(Ant):
    def __init__(self):
        self.foods = []

    def step(self):
        food = self.nearest(Food)
        if food and food not in self.foods:
            self.foods.append(food)
        self.foods = [f for f in self.foods if f.alive]
        if self.foods:
            self.face(self.foods[0])
        self.forward()


# %%
class State(Enum):
    SEARCH = auto()
    RETURN = auto()


class Machine(Ant):
    state: State = State.SEARCH

    def step(self):
        match self.state:
            case State.SEARCH:
                if self.age % 9 == 8:
                    self.state = State.RETURN
            case State.RETURN:
                self.face(self.home)
                self.state = State.SEARCH
        self.say(self.state.name.lower())
        self.forward()


# %%
ROUTE = [(20, 20), (100, 20), (100, 80)]


class SharedRoute(Ant):
    def __init__(self):
        self.route = ROUTE
        self.at = 0

    def step(self):
        self.face(self.route[self.at])
        if self.distance(self.route[self.at]) < 2:
            self.at = (self.at + 1) % len(self.route)
        self.forward()


# %%
class Queue(Ant):
    def __init__(self):
        self.todo = []

    def step(self):
        if not self.todo:
            self.todo = list(ROUTE_TWO) + [self.home.place]
        self.face(self.todo[0])
        if self.age % 7 == 0:
            self.todo.pop(0)
        self.forward()


ROUTE_TWO = [Place(20, 20), Place(100, 20)]


class Plans(Queue):
    def __init__(self):
        super().__init__()
        self.turns = [10] * 3 + [-10] * 3

    def step(self):
        self.turn(self.turns[0])
        self.turns = self.turns[1:] + self.turns[:1]
        super().step()


# %%
class Tally(Ant):
    def __init__(self):
        self.stats = {"steps": 0, "seen": 0}

    def step(self):
        self.stats["steps"] += 1
        self.stats["seen"] += len(self.nearby(Ant))
        self.say("seen " + str(self.stats["seen"]))
        self.forward()


# %%
class Grid(Ant):
    def __init__(self):
        self.visits = {}

    def step(self):
        cell = (round(self.x / 10), round(self.y / 10))
        if cell not in self.visits:
            self.visits[cell] = 0
        self.visits[cell] += 1
        self.turn(self.random(-5, 5) * self.visits[cell])
        self.forward()


# %%
class Velocity(Boid):
    def __init__(self):
        self.push = [0, 0]

    def step(self):
        for other in self.nearby(Boid):
            self.push[0] += 0.01 * (other.x - self.x)
            self.push[1] += 0.01 * (other.y - self.y)
        self.steer(self.push[0], self.push[1])
        self.push = [p * 0.5 for p in self.push]
        self.fly()


# %%
class Leader(Boid):
    leader = None

    def step(self):
        if self.leader is None or not self.leader.alive or self.random() < 0.1:
            others = self.nearby(Boid)
            self.leader = random.choice(others) if others else None
        if self.leader is not None:
            self.steer_towards(self.leader, 0.05)
        self.fly()


# %%
class Helpers(Ant):
    history: list = []

    def remember(self, items, item, most=5):
        items.append(item)
        while len(items) > most:
            items.pop(0)

    def step(self):
        self.remember(self.history, self.heading)
        self.turn(max(self.history) - min(self.history) + 1)
        self.forward()


# %%
def neighbours_of_cell(ant):
    steps = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]
    dx, dy = random.choice(steps)
    ant.face((ant.x + dx, ant.y + dy))
    ant.forward()


# %%
def samples(ant):
    a, b = random.sample([-60, -30, 0, 30, 60], 2)
    ant.turn(a if ant.smell(a) > ant.smell(b) else b)
    ant.forward()


# %%
ANGLES = np.linspace(-60, 60, 5)


def argmax(ant):
    smells = [ant.smell(angle) for angle in ANGLES]
    ant.turn(ANGLES[np.argmax(smells)])
    ant.forward()


# %%
def numpy_maths(ant):
    d = np.sqrt((ant.x - ant.home.x) ** 2 + (ant.y - ant.home.y) ** 2)
    ant.turn(np.clip(d, 0, 20) * np.sign(ant.random(-1, 1)))
    ant.forward()


# %%
def percent_and_format(ant):
    if ant.carrying:
        ant.say("%d left" % ant.energy)
    else:
        ant.say("at {}, {}".format(round(ant.x), round(ant.y)))
    ant.forward()


# %%
def sorted_items(ant):
    smells = {-30: ant.smell(-30), 0: ant.smell(0), 30: ant.smell(30)}
    best = sorted(smells.items(), key=lambda item: item[1], reverse=True)[0][0]
    ant.turn(best)
    ant.forward()


# %%
def centre_by_zip(boid):
    others = boid.nearby(Boid)
    if others:
        centre = tuple(sum(v) / len(others) for v in ([b.x for b in others], [b.y for b in others]))
        boid.steer_towards(centre, 0.02)
    boid.fly()


# %%
def counts_colonies(ant):
    colonies = [other.colony for other in ant.nearby(Ant)]
    if len(set(colonies)) > 1 or colonies.count(ant.colony) > 5:
        ant.turn(90)
    ant.forward()


# %%
def not_itself(ant):
    first = ant.nearest(Ant)
    for other in ant.nearby(Ant):
        if other is not first and type(other) != Beetle:
            ant.turn(1)
    ant.forward()


# %%
class FirstTurn(Ant):
    start: tuple = None
    last_food: Food = None

    def step(self):
        if self.start == None:
            self.start = (self.x, self.y)
        self.last_food = self.nearest(Food) or self.last_food
        self.face(self.last_food if self.last_food else self.start)
        self.turn(self.random(-90, 90))
        self.forward()


# %%
class Actions(Ant):
    log: list = []

    def step(self):
        action = random.choices(["left", "right", "ahead"], weights=[1, 1, 4])[0]
        if self.log[-2:] == ["left", "left"]:
            action = "right"
        self.log = (self.log + [action])[-5:]
        self.turn({"left": 30, "right": -30, "ahead": 0}[action])
        self.forward()
