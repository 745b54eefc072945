# %%
# Behaviours in the styles of a first semester, written by a model before the compiler was extended
# to meet them. Each cell ends with one. The clumsy ones are clumsy on purpose.
# ruff: noqa
import math
import random

from antsim import Ant, Beetle, Boid, Carcass, Food, Hill, Place, Prey


# %%
def equals_true(ant):
    food = ant.nearest(Food)
    if ant.carrying == True:
        ant.face(ant.home)
        ant.drop()
    elif food != None:
        ant.face(food)
        ant.take(food)
    else:
        ant.turn(ant.random(-30, 30))
    ant.forward()


# %%
def is_true(ant):
    if ant.carrying is True:
        ant.face(ant.home)
        ant.drop()
    if ant.carrying is False and ant.nearest(Food) is not None:
        ant.face(ant.nearest(Food))
        ant.take(ant.nearest(Food))
    ant.forward(1)


# %%
def first_in_the_list(ant):
    foods = ant.nearby(Food)
    if len(foods) > 0 and not ant.carrying:
        ant.face(foods[0])
        ant.take(foods[0])
    elif ant.carrying:
        ant.face(ant.home)
        ant.drop()
    ant.forward()


# %%
def equals_empty_list(ant):
    beetles = ant.nearby(Beetle)
    if beetles != []:
        ant.face_away(beetles[0])
    else:
        ant.turn(ant.random(-10, 10))
    ant.forward()


# %%
def one_target(ant):
    if ant.carrying:
        target = ant.home
    else:
        target = ant.nearest(Food)
    if target:
        ant.face(target)
    else:
        ant.turn(ant.random(-25, 25))
    ant.forward()
    ant.drop()


# %%
def food_or_carcass(ant):
    thing = ant.nearest(Food) or ant.nearest(Carcass)
    if ant.carrying:
        ant.face(ant.home)
        ant.drop()
    elif thing is not None:
        ant.face(thing)
        ant.take(thing)
    ant.forward()


# %%
def one_name_for_all(ant):
    x = ant.nearest(Beetle)
    if x:
        ant.face_away(x)
    x = ant.nearest(Food)
    if x:
        ant.face(x)
        ant.take(x)
    x = ant.random(-5, 5)
    ant.turn(x)
    ant.forward()


# %%
def three_ifs(ant):
    left = ant.smell(30)
    right = ant.smell(-30)
    if left > right:
        angle = 20
    elif right > left:
        angle = -20
    elif left == right:
        angle = ant.random(-20, 20)
    ant.turn(angle)
    ant.forward()


# %%
def max_of_three(ant):
    left, middle, right = ant.smell(40), ant.smell(0), ant.smell(-40)
    best = max(left, middle, right)
    if best == 0:
        ant.turn(ant.random(-20, 20))
    elif best == left:
        ant.turn(20)
    elif best == right:
        ant.turn(-20)
    ant.forward()


# %%
def index_of_max(ant):
    angles = [-45, 0, 45]
    smells = [ant.smell(-45), ant.smell(0), ant.smell(45)]
    ant.turn(angles[smells.index(max(smells))] / 3)
    ant.mark(0.1)
    ant.forward()


# %%
def appends_smells(ant):
    smells = []
    for angle in range(-60, 61, 30):
        smells.append(ant.smell(angle))
    if max(smells) > 0:
        ant.turn(-60 + 30 * smells.index(max(smells)))
    ant.forward()


# %%
def best_angle_loop(ant):
    best_angle = 0
    best_smell = -1
    for angle in [-60, -30, 0, 30, 60]:
        if ant.smell(angle) > best_smell:
            best_smell = ant.smell(angle)
            best_angle = angle
    ant.turn(best_angle + ant.random(-5, 5))
    ant.forward()


# %%
def best_angle_none(ant):
    best_angle = None
    best_smell = 0
    for angle in range(-90, 91, 45):
        smell = ant.smell(angle)
        if smell > best_smell:
            best_angle, best_smell = angle, smell
    if best_angle is None:
        ant.turn(ant.random(-30, 30))
    else:
        ant.turn(best_angle)
    ant.forward()


# %%
def max_with_key(ant):
    ant.turn(max([0, -30, 30], key=lambda angle: ant.smell(angle)))
    ant.mark()
    ant.forward()


# %%
def dict_of_smells(ant):
    smells = {"left": ant.smell(30), "ahead": ant.smell(0), "right": ant.smell(-30)}
    way = max(smells, key=smells.get)
    if way == "left":
        ant.turn(15)
    elif way == "right":
        ant.turn(-15)
    ant.forward()


# %%
def counts_friends(ant):
    friends = 0
    for other in ant.nearby(Ant):
        if other.colony == ant.colony:
            friends = friends + 1
    beetle = ant.nearest(Beetle)
    if beetle and friends >= 3:
        ant.face(beetle)
        ant.attack(beetle)
    elif beetle:
        ant.face_away(beetle)
    ant.forward()


# %%
def list_of_friends(ant):
    friends = [a for a in ant.nearby(Ant) if ant.is_friend(a)]
    if len(friends) > 6:
        ant.face_away(friends[0])
    ant.turn(ant.random(-10, 10))
    ant.forward()


# %%
def appends_foes(ant):
    foes = []
    for other in ant.nearby(Ant):
        if ant.is_foe(other):
            foes.append(other)
    if foes:
        ant.face(foes[0])
        ant.attack(foes[0])
    ant.forward()


# %%
def sums_ones(ant):
    carriers = sum(1 for other in ant.nearby(Ant) if other.carrying)
    ant.turn(ant.random(-40, 40) / (1 + carriers))
    ant.forward()


# %%
def any_foe(ant):
    if any(ant.is_foe(other) for other in ant.nearby(Ant)):
        ant.mark(5, "alarm")
        ant.face(ant.home)
    ant.forward()


# %%
def own_nearest(ant):
    closest = None
    shortest = 9999
    for food in ant.nearby(Food):
        d = math.sqrt((food.x - ant.x) ** 2 + (food.y - ant.y) ** 2)
        if d < shortest:
            closest = food
            shortest = d
    if closest != None:
        ant.face(closest)
    ant.forward()


# %%
def shortest_is_none(ant):
    shortest = None
    for other in ant.nearby(Ant):
        if shortest is None or ant.distance(other) < shortest:
            shortest = ant.distance(other)
    if shortest is not None and shortest < 2:
        ant.turn(45)
    ant.forward()


# %%
def sweetest(ant):
    piles = ant.nearby(Food)
    if ant.carrying:
        ant.face(ant.home)
        ant.drop()
    elif piles:
        pile = max(piles, key=lambda p: p.sugar)
        ant.face(pile)
        ant.take(pile)
    ant.forward()


# %%
def sorts_by_distance(ant):
    others = sorted(ant.nearby(Ant), key=ant.distance)
    if len(others) >= 2:
        ant.face(others[1])
    ant.forward()


# %%
def over_indices(ant):
    others = ant.nearby(Ant)
    for i in range(len(others)):
        if others[i].carrying and others[i].colony == ant.colony:
            ant.heading = others[i].heading + 180
            break
    ant.forward()


# %%
def random_uniform(ant):
    ant.turn(random.uniform(-30, 30))
    ant.forward()


# %%
def random_choice(ant):
    if ant.blocked() or random.random() < 0.1:
        ant.turn(random.choice([-90, 90]))
    ant.forward()


# %%
def left_in_print(ant):
    food = ant.nearest(Food)
    if food and ant.id == 0:
        print("found food at", food.x, food.y)
    ant.forward()


# %%
def says_energy(ant):
    if ant.age % 50 == 0:
        ant.say(f"energy {ant.energy:.0f}")
    ant.turn(3)
    ant.forward()


# %%
def by_trigonometry(ant):
    dx = ant.home.x - ant.x
    dy = ant.home.y - ant.y
    if math.hypot(dx, dy) > 40:
        ant.heading = math.degrees(math.atan2(dy, dx))
    ant.forward()


# %%
def by_dist(ant):
    if math.dist((ant.x, ant.y), (ant.home.x, ant.home.y)) > 50:
        ant.face(ant.home)
    ant.turn(ant.random(-15, 15))
    ant.forward()


# %%
def rounds_smells(ant):
    left = round(ant.smell(30), 2)
    right = round(ant.smell(-30), 2)
    if left != right:
        ant.turn(15 if left > right else -15)
    ant.mark()
    ant.forward()


# %%
def turns_until_free(ant):
    tries = 0
    while ant.blocked() and tries < 36:
        ant.turn(10)
        tries += 1
    ant.forward()


# %%
def first_free_way(ant):
    for angle in (0, 45, -45, 90, -90):
        if not ant.blocked(angle):
            break
    ant.turn(angle)
    ant.forward()


# %%
def go_home(ant):
    ant.face(ant.home)
    ant.mark()
    ant.drop()


def search(ant):
    food = ant.nearest(Food)
    if food is None:
        ant.turn(ant.random(-20, 20))
        return False
    ant.face(food)
    ant.take(food)
    return True


def with_helpers(ant):
    if ant.carrying:
        go_home(ant)
    elif search(ant) == False:
        ant.mark(0.1)
    ant.forward()


# %%
def sees_danger(ant):
    if ant.nearest(Beetle):
        return True


def forgets_return_false(ant):
    if sees_danger(ant):
        ant.turn(180)
    ant.forward()


# %%
def inner_helpers(ant):
    def wiggle(amount):
        ant.turn(ant.random(-amount, amount))

    if ant.carrying:
        wiggle(5)
    else:
        wiggle(30)
    ant.forward()


# %%
def walrus(ant):
    if beetle := ant.nearest(Beetle):
        ant.face_away(beetle)
    elif (food := ant.nearest(Food)) and not ant.carrying:
        ant.face(food)
        ant.take(food)
    ant.forward()


# %%
def imports_inside(ant):
    import math

    ant.turn(10 * math.sin(ant.age / 5))
    ant.forward()


# %%
steps_taken = 0


def global_counter(ant):
    global steps_taken
    steps_taken += 1
    if steps_taken % 100 == 0:
        ant.turn(90)
    ant.forward()


# %%
class Spiral(Ant):
    steps: int = 0
    side: int = 2

    def step(self):
        self.steps += 1
        if self.steps >= self.side:
            self.turn(90)
            self.side += 1
            self.steps = 0
        self.forward()


# %%
class States(Ant):
    state: str = "search"

    def step(self):
        if self.state == "search":
            food = self.nearest(Food)
            if food:
                self.face(food)
                self.take(food)
            if self.carrying:
                self.state = "return"
        elif self.state == "return":
            self.face(self.home)
            self.drop()
            if not self.carrying:
                self.state = "search"
        self.forward()


# %%
class Matches(Ant):
    state: str = "out"

    def step(self):
        match self.state:
            case "out":
                if self.distance(self.home) > 30:
                    self.state = "back"
            case "back":
                self.face(self.home)
                if self.touches(self.home):
                    self.state = "out"
        self.forward()


# %%
WIGGLE = {"calm": 5, "nervous": 40}


class Moods(Ant):
    mood: str = "calm"

    def step(self):
        self.mood = "nervous" if self.nearby(Beetle) else "calm"
        wiggle = WIGGLE.get(self.mood, 10)
        self.turn(self.random(-wiggle, wiggle))
        self.forward()


# %%
class RemembersNumbers(Ant):
    food_x: float = -1
    food_y: float = -1

    def step(self):
        food = self.nearest(Food)
        if food:
            self.food_x, self.food_y = food.x, food.y
            self.take(food)
        if self.carrying:
            self.face(self.home)
            self.drop()
        elif self.food_x != -1:
            self.face((self.food_x, self.food_y))
        self.forward()


# %%
class NoticesStuck(Ant):
    before: Place | None = None

    def step(self):
        if self.place == self.before:
            self.turn(self.random(90, 270))
        self.before = self.place
        self.forward()


# %%
class RemembersAgent(Ant):
    target = None

    def step(self):
        if self.target is None:
            self.target = self.nearest(Food)
        else:
            self.face(self.target)
        self.forward()


# %%
class KeepsPath(Ant):
    path: list = []

    def step(self):
        if self.carrying and self.path:
            self.face(self.path.pop())
        else:
            self.path.append(self.place)
        self.forward()


# %%
class Walker(Ant):
    def step(self):
        self.turn(self.random(-20, 20))
        self.forward()


class Inherits(Walker):
    def step(self):
        if self.carrying:
            self.mark()
        super().step()


# %%
class Static(Ant):
    @staticmethod
    def clamp(value, low, high):
        return max(low, min(high, value))

    def step(self):
        self.turn(self.clamp(100 * (self.smell(30) - self.smell(-30)), -20, 20))
        self.forward()


# %%
def cohesion_loop(boid):
    others = boid.nearby(Boid)
    if len(others) > 0:
        sum_x = 0
        sum_y = 0
        for other in others:
            sum_x += boid.offset(other)[0]
            sum_y += boid.offset(other)[1]
        boid.steer(0.01 * sum_x / len(others), 0.01 * sum_y / len(others))
    boid.fly()


# %%
def alignment_sums(boid):
    others = boid.nearby(Boid)
    if others:
        vx = sum([other.vx for other in others]) / len(others)
        vy = sum([other.vy for other in others]) / len(others)
        boid.steer((vx - boid.vx) * 0.1, (vy - boid.vy) * 0.1)
    boid.fly()


# %%
def average(numbers):
    return sum(numbers) / len(numbers)


def lists_of_coordinates(boid):
    xs = []
    ys = []
    for other in boid.nearby(Boid):
        xs.append(other.x)
        ys.append(other.y)
    if len(xs) != 0:
        boid.steer_towards((average(xs), average(ys)), 0.05)
    boid.fly()


# %%
def vector_in_a_list(boid):
    push = [0, 0]
    for other in boid.nearby(Boid, 4):
        dx, dy = boid.offset(other)
        push[0] -= dx
        push[1] -= dy
    boid.steer(push[0] * 0.05, push[1] * 0.05)
    boid.fly()


# %%
def separation(boid, others):
    x, y = 0, 0
    for other in others:
        dx, dy = boid.offset(other)
        if boid.distance(other) < 3:
            x, y = x - dx, y - dy
    return x, y


def returns_pairs(boid):
    x, y = separation(boid, boid.nearby(Boid))
    boid.steer(x / 10, y / 10)
    boid.fly()


# %%
def seven_nearest(boid):
    others = sorted(boid.nearby(Boid), key=lambda other: boid.distance(other))[:7]
    for other in others:
        boid.match(other, 0.02)
    boid.fly()


# %%
def min_of_distances(boid):
    distances = [boid.distance(other) for other in boid.nearby(Boid)]
    if distances and min(distances) < 2:
        boid.airspeed *= 0.9
    else:
        boid.airspeed += 0.02
    boid.fly()


# %%
def enumerates(boid):
    for i, other in enumerate(boid.nearby(Boid)):
        if i < 5:
            boid.match(other, 0.05)
    boid.fly()


# %%
def catches_division(boid):
    total = 0
    others = boid.nearby(Boid)
    for other in others:
        total += other.airspeed
    try:
        boid.airspeed = total / len(others)
    except ZeroDivisionError:
        pass
    boid.fly()


# %%
import numpy as np


def with_numpy(boid):
    others = boid.nearby(Boid)
    if others:
        boid.steer(*0.01 * np.mean([boid.offset(other) for other in others], axis=0))
    boid.fly()
