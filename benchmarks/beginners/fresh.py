# %%
# More of the same, written by the same model afterwards. The compiler meets most of these too.
# ruff: noqa
import math
import random
from math import atan2, degrees, sqrt

from antsim import Ant, Beetle, Boid, Carcass, Food, Hill, Place, Prey


# %%
def hunts_prey(ant):
    prey = ant.nearest(Prey)
    carcass = ant.nearest(Carcass)
    if not carcass == None:
        ant.face(carcass)
        ant.take(carcass)
    elif not prey == None:
        ant.face(prey)
        ant.attack(prey)
    else:
        ant.turn(ant.random(-45, 45))
    ant.forward()


# %%
def all_kinds_in_turn(ant):
    for kind in [Carcass, Food, Prey]:
        thing = ant.nearest(kind)
        if thing:
            ant.face(thing)
            break
    ant.forward()


# %%
def pairs_sorted(ant):
    options = []
    for angle in [-40, -20, 0, 20, 40]:
        options.append((ant.smell(angle), angle))
    options.sort(reverse=True)
    if options[0][0] > 0.01:
        ant.turn(options[0][1])
    ant.forward()


# %%
def fills_a_dict(ant):
    smells = {}
    for angle in (-30, 0, 30):
        smells[angle] = ant.smell(angle)
    ant.turn(max(smells, key=smells.get))
    ant.forward()


# %%
def dict_comprehension(ant):
    smells = {angle: ant.smell(angle) for angle in (0, 25, -25)}
    ant.turn(max(smells, key=lambda angle: smells[angle]))
    ant.forward()


# %%
def weighted_turn(ant):
    angles = [-60, -30, 0, 30, 60]
    weights = [ant.smell(a) + 0.01 for a in angles]
    ant.turn(sum(a * w for a, w in zip(angles, weights)) / sum(weights))
    ant.mark(0.2)
    ant.forward()


# %%
def free_ways(ant):
    free = [a for a in range(0, 360, 45) if not ant.blocked(a)]
    if ant.blocked() and len(free) > 0:
        ant.turn(free[int(ant.random(0, len(free)))])
    ant.forward()


# %%
def while_with_index(ant):
    others = ant.nearby(Ant)
    i = 0
    found = False
    while i < len(others) and not found:
        if ant.is_foe(others[i]):
            found = True
            foe = others[i]
        i += 1
    if found:
        ant.face_away(foe)
    ant.forward()


# %%
def removes_friends(ant):
    others = ant.nearby(Ant)
    for other in ant.nearby(Ant):
        if ant.is_friend(other):
            others.remove(other)
    if len(others) > 2:
        ant.face(ant.home)
    ant.forward()


# %%
def with_filter(ant):
    loaded = list(filter(lambda other: other.carrying, ant.nearby(Ant)))
    if loaded and not ant.carrying:
        ant.face(loaded[-1])
    ant.forward()


# %%
def decide(ant):
    if ant.nearest(Beetle, 5):
        return "flee"
    if ant.energy < 20 or ant.carrying:
        return "home"


def by_plan(ant):
    plan = decide(ant)
    if plan == "flee":
        ant.face_away(ant.nearest(Beetle))
    elif plan == "home":
        ant.face(ant.home)
        ant.say(plan)
    ant.forward()


# %%
def angle_to(ant, thing):
    angle = degrees(atan2(thing.y - ant.y, thing.x - ant.x)) - ant.heading
    while angle > 180:
        angle -= 360
    while angle < -180:
        angle += 360
    return angle


def turns_gently(ant):
    goal = ant.home if ant.carrying else ant.nearest(Food)
    if goal is not None:
        ant.turn(max(-10, min(10, angle_to(ant, goal))))
    ant.forward()


# %%
def false_for_nothing(ant):
    best = False
    for pile in ant.nearby(Food):
        if best == False or pile.amount > best.amount:
            best = pile
    if best:
        ant.face(best)
    ant.forward()


# %%
def beetle_odds(ant):
    beetles = ant.nearby(Beetle)
    helpers = len([1 for a in ant.nearby(Ant) if a.colony == ant.colony and a.energy > 30])
    if len(beetles) == 1 and helpers >= 4:
        (beetle,) = beetles
        ant.face(beetle)
        ant.attack(beetle)
    elif beetles:
        ant.face_away(min(beetles, key=ant.distance))
    ant.forward()


# %%
def random_randint(ant):
    if random.randint(1, 10) == 1:
        ant.turn(random.randint(-90, 90))
    ant.forward()


# %%
def says_a_number(ant):
    ant.say(len(ant.nearby(Ant)))
    ant.forward()


# %%
CORNERS = [(20, 20), (100, 20), (100, 80), (20, 80)]


class Patrol(Ant):
    corner: int = 0

    def step(self):
        goal = CORNERS[self.corner]
        if self.distance(goal) < 2:
            self.corner = (self.corner + 1) % len(CORNERS)
        self.face(goal)
        self.forward()


# %%
SEARCHING, RETURNING, RESTING = 0, 1, 2


class Numbered(Ant):
    mode: int = SEARCHING
    timer: int = 0

    def search(self):
        self.turn(self.random(-20, 20))
        self.forward()
        if self.timer > 60:
            self.mode = RETURNING

    def go_back(self):
        self.face(self.home)
        self.forward()
        if self.touches(self.home):
            self.mode, self.timer = RESTING, 0

    def step(self):
        self.timer += 1
        if self.mode == SEARCHING:
            self.search()
        elif self.mode == RETURNING:
            self.go_back()
        elif self.timer > 10:
            self.mode = SEARCHING


# %%
class Castes(Ant):
    job: str = ""

    def step(self):
        if self.job == "":
            self.job = ["scout", "worker", "guard"][self.id % 3]
        if self.job in ["scout", "worker"]:
            self.turn(self.random(-15, 15))
        elif self.distance(self.home) > 10:
            self.face(self.home)
        self.forward()


# %%
class BestPile(Ant):
    pile: Place | None = None
    sugar: float = 0

    def step(self):
        for food in self.nearby(Food):
            if food.sugar > self.sugar:
                self.pile, self.sugar = Place(food.x, food.y), food.sugar
        goal = self.home if self.carrying else self.pile
        if goal != None:
            self.face(goal)
        self.forward()


# %%
class TupleField(Ant):
    last: tuple = (0, 0)

    def step(self):
        if (round(self.x, 1), round(self.y, 1)) == self.last:
            self.turn(120)
        self.last = (round(self.x, 1), round(self.y, 1))
        self.forward()


# %%
class Visited(Ant):
    squares: set = set()

    def step(self):
        cell = (int(self.x // 10), int(self.y // 10))
        if cell in self.squares:
            self.turn(self.random(-30, 30))
        self.squares.add(cell)
        self.forward()


# %%
class Gossip(Ant):
    spot: Place | None = None

    def step(self):
        food = self.nearest(Food)
        if food:
            self.spot = food.place
        elif not self.spot:
            knowing = [a for a in self.nearby(Gossip) if a.spot is not None]
            if len(knowing) != 0:
                self.spot = knowing[0].spot
        else:
            self.face(self.spot)
        self.forward()


# %%
def mean_heading(boid):
    others = boid.nearby(Boid)
    if not others:
        boid.fly()
        return
    s = sum(math.sin(math.radians(b.heading)) for b in others)
    c = sum(math.cos(math.radians(b.heading)) for b in others)
    boid.heading = degrees(atan2(s, c)) + boid.random(-5, 5)
    boid.fly()


# %%
def unit(v):
    n = sqrt(v[0] ** 2 + v[1] ** 2)
    if n == 0:
        return [0, 0]
    return [v[0] / n, v[1] / n]


def vectors_as_lists(boid):
    v = [0.0, 0.0]
    for other in boid.nearby(Boid):
        d = boid.offset(other)
        v = [v[0] + d[0], v[1] + d[1]]
    v = unit(v)
    boid.steer(v[0] * 0.05, v[1] * 0.05)
    boid.fly()


# %%
def near_and_far(boid):
    near, far = [], []
    for other in boid.nearby(Boid):
        if boid.distance(other) < 3:
            near.append(other)
        else:
            far.append(other)
    for other in near:
        boid.steer_away(other, 0.1)
    for other in far:
        boid.steer_towards(other, 0.02 / len(far))
    boid.fly()


# %%
def plus_equals_list(boid):
    speeds = []
    for other in boid.nearby(Boid):
        speeds += [other.airspeed]
    if speeds:
        boid.airspeed = sorted(speeds)[len(speeds) // 2]
    boid.fly()


# %%
def follows_leader(boid):
    leader = None
    for other in boid.nearby(Boid):
        if other.id < boid.id and (leader == None or other.id < leader.id):
            leader = other
    if leader:
        boid.steer_towards(leader, 0.1)
    boid.fly()


# %%
def offsets_twice(boid):
    offsets = [boid.offset(other) for other in boid.nearby(Boid)]
    n = len(offsets)
    if n >= 1:
        cx = sum([dx for dx, dy in offsets]) / n
        cy = sum([dy for dx, dy in offsets]) / n
        if math.hypot(cx, cy) > 2:
            boid.steer(cx / 100, cy / 100)
    boid.fly()


# %%
import statistics


def with_statistics(boid):
    others = boid.nearby(Boid)
    if others:
        boid.airspeed = statistics.mean(other.airspeed for other in others)
    boid.fly()
