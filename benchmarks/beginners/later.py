# %%
# Written by a model that had seen only the labs and the reference, and then used to extend the compiler.
# ruff: noqa
import math
import random
from random import randint

from antsim import Ant, Beetle, Carcass, Food, Place


# %%
NOSE = 30
STEER = 15


# 1
def my_ant(ant):
    food = ant.nearest(Food)
    if ant.carrying == True:
        ant.mark()
        ant.face(ant.home)
        ant.drop()
        ant.forward()
    elif food != None:
        ant.face(food)
        ant.take(food)
        ant.forward()
    else:
        if ant.blocked() == True:
            ant.turn(180)
        ant.turn(random.randint(-25, 25))
        ant.forward()


# %%
# 2
def _carry_home(ant):
    ant.mark()
    ant.face(ant.home)
    ant.drop()


def _follow_scent(ant):
    left = ant.smell(NOSE)
    right = ant.smell(-NOSE)
    if ant.blocked():
        ant.turn(150)
    elif left > right:
        ant.turn(STEER)
    elif right > left:
        ant.turn(-STEER)
    else:
        ant.turn(ant.random(-20, 20))


def _on_street(ant, faintest=0.1):
    return ant.smell(0) > faintest


def forager2(ant):
    food = ant.nearest(Food)
    if ant.carrying:
        _carry_home(ant)
    elif food:
        ant.face(food)
        ant.take(food)
    elif _on_street(ant, faintest=0.5):
        ant.face_away(ant.home)  # so it doesnt go the wrong way
        _follow_scent(ant)
    else:
        _follow_scent(ant)
    ant.forward()


# %%
# 3
def five_noses(ant):
    angles = [-60, -30, 0, 30, 60]
    smells = []
    for a in angles:
        smells.append(ant.smell(a))
    food = ant.nearest(Food)
    if ant.carrying:
        ant.mark(2)
        ant.face(ant.home)
        ant.drop()
    elif food:
        ant.face(food)
        ant.take(food)
    elif ant.blocked():
        ant.turn(135)
    elif max(smells) > 0:
        ant.turn(angles[smells.index(max(smells))])
    else:
        ant.turn(random.choice(angles) / 2)
    ant.forward()


# %%
# 4
class Rememberer(Ant):
    food_place: Place | None = None

    def step(self):
        food = self.nearest(Food)
        if self.carrying:
            self.face(self.home)
            self.drop()
        elif food:
            self.food_place = food.place
            self.face(food)
            self.take(food)
        elif self.food_place is not None:
            self.face(self.food_place)
            if self.touches(self.food_place):
                self.say("its gone :(")
                self.food_place = None
        elif self.blocked():
            self.turn(150)
        else:
            self.turn(self.random(-20, 20))
        self.forward()


# %%
# 5
class Hansel(Ant):
    """Remembers the way and walks it backwards"""

    def __init__(self):
        self.path = []

    def step(self):
        food = self.nearest(Food)
        if self.carrying:
            if len(self.path) > 0:
                self.face(self.path[-1])
                if self.distance(self.path[-1]) < 1.5:
                    self.path.pop()
            else:
                self.face(self.home)
            self.drop()
        else:
            if self.age % 5 == 0:
                self.path.append((self.x, self.y))
            if food:
                self.face(food)
                self.take(food)
            elif self.blocked():
                self.turn(120)
            else:
                self.turn(self.random(-15, 15))
        self.forward()


# %%
# 6
def _biggest_pile(piles):
    best = None
    for pile in piles:
        if best is None or pile.amount > best.amount:
            best = pile
    return best


def greedy(ant):
    pile = _biggest_pile(ant.nearby(Food))
    if ant.carrying:
        _carry_home(ant)
    elif pile:
        ant.say("yum " + str(pile.amount))
        ant.face(pile)
        ant.take(pile)
    else:
        _follow_scent(ant)
    ant.forward()


# %%
# 7
class Explorer(Ant):
    def __init__(self):
        self.visited = {}

    def step(self):
        cell = (int(self.x / 4), int(self.y / 4))
        if cell not in self.visited:
            self.visited[cell] = 0
        self.visited[cell] += 1

        food = self.nearest(Food)
        if self.carrying:
            self.face(self.home)
            self.drop()
        elif food:
            self.face(food)
            self.take(food)
        elif self.blocked():
            self.turn(160)
        elif self.visited[cell] > 6:
            self.say("been here")
            self.turn(random.uniform(-90, 90))
        self.forward()


# %%
# 8
class Worker(Ant):
    state: str = "search"

    def step(self):
        self.say(self.state)
        if self.state == "search":
            self.search()
        elif self.state == "get":
            self.get_food()
        elif self.state == "home":
            self.go_home()

    def search(self):
        if self.blocked():
            self.turn(150)
        self.turn(self.random(-20, 20))
        self.forward()
        if self.nearest(Food):
            self.state = "get"

    def get_food(self):
        food = self.nearest(Food)
        if self.carrying:
            self.state = "home"
            return
        if food is None:
            self.state = "search"
            return
        self.face(food)
        self.take(food)
        self.forward()

    def go_home(self):
        self.face(self.home)
        self.mark()
        self.drop()
        self.forward()
        if not self.carrying:
            self.turn(180)
            self.state = "search"


# %%
# 9
def pythagoras(ant):
    dx = ant.home.x - ant.x
    dy = ant.home.y - ant.y
    dist = math.sqrt(dx**2 + dy**2)
    angle = math.atan2(dy, dx) * 180 / math.pi
    f = ant.nearest(Food)
    if ant.carrying:
        ant.heading = angle
        ant.mark(min(3, dist / 10))
        ant.drop()
    elif f:
        ant.face(f)
        ant.take(f)
    elif dist > 45:
        ant.say(round(dist, 1))
        ant.heading = angle + randint(-40, 40)
    else:
        ant.turn(12 * math.sin(ant.age / 4))
    ant.forward()


# %%
# 10
PHRASES = ["hi", "I am hungry", "where is the food", "my legs hurt", "lalala"]


def chatterbox(ant):
    if random.random() < 0.05:
        ant.say(random.choice(PHRASES))
    friends = ant.nearby(Ant)
    if len(friends) == 1:
        ant.say(f"Hello {friends[0].name}!")
    forager2(ant)


# %%
# 11
class Spiral(Ant):
    def __init__(self):
        self.bend = 25
        self.direction = random.choice([-1, 1])

    def step(self):
        food = self.nearest(Food)
        if self.carrying:
            _carry_home(self)
            self.bend = 25
        elif food:
            self.face(food)
            self.take(food)
        else:
            self.turn(self.bend * self.direction)
            self.bend = self.bend * 0.97
            if self.blocked():
                self.turn(180)
        self.forward()


# %%
# 12
class PileList(Ant):
    piles: list = []

    def step(self):
        for food in self.nearby(Food):
            if food.place not in self.piles:
                self.piles.append(food.place)
        food = self.nearest(Food)
        if self.carrying:
            self.face(self.home)
            self.drop()
        elif food:
            self.face(food)
            self.take(food)
        elif self.piles != []:
            self.face(self.piles[0])
            if self.distance(self.piles[0]) < 3:
                self.piles.remove(self.piles[0])  # empty now
        else:
            _follow_scent(self)
        self.forward()


# %%
# 13
def dict_nose(ant):
    smells = {"left": ant.smell(40), "middle": ant.smell(0), "right": ant.smell(-40)}
    turns = {"left": 20, "middle": 0, "right": -20}
    best = "middle"
    for key in smells:
        if smells[key] > smells[best]:
            best = key
    food = ant.nearest(Food)
    if ant.carrying:
        _carry_home(ant)
    elif food:
        ant.face(food)
        ant.take(food)
    elif ant.blocked():
        ant.turn(150)
    else:
        ant.turn(turns[best] + ant.random(-8, 8))
    ant.forward()


# %%
# 14
PANIC_TIME = 20


class Coward(Ant):
    countdown: int = 0
    scared: bool = False

    def step(self):
        beetle = self.nearest(Beetle, where=lambda b: b.chewing == 0)
        if beetle:
            self.scared = True
            self.countdown = PANIC_TIME
            self.face_away(beetle)
            self.mark(3, "alarm")
        if self.scared:
            self.say("A" * 4 + "H!")
            self.forward()
            self.countdown -= 1
            if self.countdown <= 0:
                self.scared = False
        else:
            forager2(self)


# %%
# 15
class Timer:
    def __init__(self, ticks):
        self.left = ticks

    def tick(self):
        self.left = max(0, self.left - 1)

    def is_up(self):
        return self.left == 0


class TimerAnt(Ant):
    def __init__(self):
        self.timer = Timer(15)

    def step(self):
        self.timer.tick()
        food = self.nearest(Food)
        if self.carrying:
            self.face(self.home)
            self.drop()
        elif food:
            self.face(food)
            self.take(food)
        elif self.timer.is_up() or self.blocked():
            self.turn(randint(60, 300))
            self.timer = Timer(randint(10, 25))
        self.forward()


# %%
# 16
class Statistician(Ant):
    def __init__(self):
        self.trips = []
        self.start = 0
        self.had_food = False

    def average(self):
        if len(self.trips) == 0:
            return None
        return sum(self.trips) / len(self.trips)

    def step(self):
        if self.had_food and not self.carrying:
            self.trips.append(self.age - self.start)
            self.start = self.age
        self.had_food = self.carrying
        avg = self.average()
        if avg is not None:
            self.say(f"{len(self.trips)} trips, avg {avg:.1f}")
        forager2(self)


# %%
# 17
def follow_the_crowd(ant):
    food = ant.nearest(Food)
    carriers = []
    for other in ant.nearby(Ant):
        if other.carrying:
            carriers.append(other)

    if ant.carrying:
        ant.face(ant.home)
        ant.drop()
    elif food:
        ant.face(food)
        ant.take(food)
    elif len(carriers) > 0:
        # they come FROM the food so go the other way
        ant.heading = carriers[0].heading + 180
    elif ant.blocked():
        ant.turn(100)
    else:
        ant.turn(ant.random(-30, 30))
    ant.forward()


# %%
# 18
class Patrol(Ant):
    def __init__(self):
        self.corners = []
        self.i = 0

    def step(self):
        if self.age == 0:
            r = 10 + self.id % 4 * 6
            for k in range(6):
                x = self.home.x + r * math.cos(math.radians(k * 60))
                y = self.home.y + r * math.sin(math.radians(k * 60))
                self.corners.append([x, y])
        food = self.nearest(Food)
        if self.carrying:
            _carry_home(self)
        elif food:
            self.face(food)
            self.take(food)
        else:
            goal = (self.corners[self.i][0], self.corners[self.i][1])
            self.face(goal)
            if self.distance(goal) < 2 or self.blocked():
                self.i = self.i + 1
                if self.i == len(self.corners):
                    self.i = 0
        self.forward()


# %%
# 19
known_food = []  # all the ants share this


def telepath(ant):
    food = ant.nearest(Food)
    if food and (food.x, food.y) not in known_food:
        known_food.append((food.x, food.y))
    if ant.carrying:
        ant.face(ant.home)
        ant.drop()
    elif food:
        ant.face(food)
        ant.take(food)
    elif len(known_food) > 0:
        closest = known_food[0]
        for p in known_food:
            if ant.distance(p) < ant.distance(closest):
                closest = p
        ant.face(closest)
        if ant.distance(closest) < 2:
            known_food.remove(closest)
    else:
        _follow_scent(ant)
    ant.forward()


# %%
# 20
def _scout(ant):
    ant.turn(ant.random(-10, 10))
    if ant.nearest(Food):
        ant.mark(5)
        ant.face(ant.home)
    while ant.blocked():
        ant.turn(37)
    ant.forward()


def _guard(ant):
    b = ant.nearest(Beetle)
    if b:
        ant.face(b)
        ant.attack(b)
    elif ant.distance(ant.home) > 10:
        ant.face(ant.home)
    else:
        ant.turn(8)
    ant.forward(0.7)


def jobs(ant):
    job = ["scout", "guard", "worker", "worker", "worker"][ant.id % 5]
    if job == "scout":
        _scout(ant)
    if job == "guard":
        _guard(ant)
    if job == "worker":
        forager2(ant)


# %%
# 21
class Unstuck(Ant):
    def __init__(self):
        super().__init__()
        self.last = []
        self.escape = 0

    def step(self):
        self.last.append(self.place)
        self.last = self.last[-10:]
        if len(self.last) == 10 and self.distance(self.last[0]) < 2:
            self.say("stuck!!")
            self.turn(self.random(90, 270))
            self.escape = 6
            self.last = []
        if self.escape > 0:
            self.escape -= 1
            self.forward()
        else:
            my_ant(self)


# %%
# 22
class TiredWorker(Worker):
    stamina: float = 40.0
    sleeping: bool = False

    def step(self):
        if self.sleeping:
            self.say("zzz")
            self.stamina += 5
            if self.stamina >= 40:
                self.sleeping = False
        else:
            super().step()
            self.stamina -= 1.5 if self.carrying else 1
            if self.stamina <= 0:
                self.sleeping = True


# %%
# 23
DANCE = [(0, 6), (45, 2), (0, 6), (-45, 2), (15, 4)]  # turn, how long


class Dancer(Ant):
    move: int = 0
    count: int = 0

    def step(self):
        food = self.nearest(Food)
        if self.carrying:
            self.face(self.home)
            self.drop()
        elif food:
            self.face(food)
            self.take(food)
        else:
            angle, length = DANCE[self.move]
            self.turn(angle)
            self.count += 1
            if self.count >= length:
                self.count = 0
                self.move = (self.move + 1) % len(DANCE)
        if self.blocked():
            self.turn(90)
        self.forward()


# %%
# 24
steps_walked = 0


def counting_ant(ant):
    global steps_walked
    steps_walked = steps_walked + 1
    if steps_walked % 500 == 0:
        print("the colony walked", steps_walked, "steps")
    if ant.carrying and ant.touches(ant.home):
        ant.face(ant.home)
        ant.drop()
        ant.turn(180)
    elif ant.carrying:
        ant.face(ant.home)
    elif ant.nearest(Food):
        ant.face(ant.nearest(Food))
        ant.take(ant.nearest(Food))
    elif ant.blocked():
        ant.turn(150)
    else:
        pass
    ant.forward(1)


# %%
# 25
class Hunter(Ant):
    state: str = "work"

    def count_friends(self):
        n = 0
        for other in self.nearby(Ant):
            if self.is_friend(other):
                n += 1
        return n

    def step(self):
        beetle = self.nearest(Beetle)
        carcass = self.nearest(Carcass)
        if self.state == "work":
            if beetle and self.count_friends() >= 6:
                self.state = "fight"
            elif beetle:
                self.face_away(beetle)
                self.forward()
            elif carcass and not self.carrying:
                self.face(carcass)
                self.take(carcass)
                self.forward()
            else:
                forager2(self)
        elif self.state == "fight":
            if not beetle:
                self.state = "work"
            else:
                self.say("FOR THE QUEEN")
                self.face(beetle)
                self.attack(beetle)
                self.forward()


# %%
# 26
class Moody(Ant):
    def __init__(self):
        self.stats = {"crumbs": 0, "bumps": 0, "bored": 0}
        self.mood = "ok"

    def step(self):
        speeds = {"happy": 1, "ok": 0.9, "sad": 0.6}
        food = self.nearest(Food)
        if self.carrying:
            self.stats["bored"] = 0
            self.face(self.home)
            if self.touches(self.home):
                self.drop()
                self.stats["crumbs"] += 1
        elif food:
            self.face(food)
            self.take(food)
        elif self.blocked():
            self.stats["bumps"] += 1
            self.turn(140)
        else:
            self.stats["bored"] += 1
            self.turn(random.gauss(0, 12))

        if self.stats["bored"] > 40:
            self.mood = "sad"
        elif self.stats["crumbs"] > self.stats["bumps"]:
            self.mood = "happy"
        else:
            self.mood = "ok"
        self.say(self.name + " is " + self.mood)
        self.forward(speeds[self.mood])


# %%
# 27
def loner(ant):
    others = ant.nearby(Ant)
    food = ant.nearest(Food)
    if ant.carrying:
        _carry_home(ant)
    elif food:
        ant.face(food)
        ant.take(food)
    elif ant.blocked():
        ant.turn(170)
    elif len(others) >= 2:
        xs = [o.x for o in others]
        ys = [o.y for o in others]
        middle = (sum(xs) / len(xs), sum(ys) / len(ys))
        ant.face_away(middle)
        ant.turn(ant.random(-10, 10))
    ant.forward()


# %%
# 28
class Learner(Ant):
    # 8 directions, the good ones get points
    def __init__(self):
        self.points = [1] * 8
        self.way = random.randrange(8)
        self.out = 0

    def pick(self):
        self.way = random.choices(range(8), weights=self.points)[0]
        self.out = 0

    def step(self):
        food = self.nearest(Food)
        if self.carrying or self.out > 40:
            self.face(self.home)
            if self.touches(self.home):
                if self.carrying:
                    self.points[self.way] += 5
                    self.drop()
                self.pick()
        elif food:
            self.face(food)
            self.take(food)
        else:
            self.heading = self.way * 45
            self.out += 1
        self.forward()


# %%
# 29
def _best_direction(ant, angle=60):
    best_angle = 0
    best_smell = 0
    for a in range(-angle, angle + 1, 20):
        if ant.blocked(a):
            continue
        s = ant.smell(a)
        if s > best_smell:
            best_smell = s
            best_angle = a
    return best_angle, best_smell


def final_ant_v3(ant):
    food = ant.nearest(Food)
    if ant.carrying:
        ant.mark(ant.distance(ant.home) / 10)
        ant.face(ant.home)
        ant.drop()
    elif food and food.amount > 5:
        ant.face(food)
        ant.take(food)
    else:
        direction, strength = _best_direction(ant)
        # print(direction, strength)
        if strength > 0.05:
            ant.turn(max(-25, min(25, direction)))
        elif ant.blocked():
            ant.turn(150)
        else:
            ant.turn(ant.random(-12, 12))
    ant.forward()


# %%
# 30
class Accountant(Ant):
    def __init__(self):
        self.notes = {}  # place -> crumbs

    def step(self):
        for pile in self.nearby(Food):
            self.notes[(round(pile.x), round(pile.y))] = pile.amount
        ranking = []
        for place, amount in self.notes.items():
            if amount > 0:
                ranking.append((amount / (self.distance(place) + 1), place))
        ranking.sort(reverse=True)

        food = self.nearest(Food)
        if self.carrying:
            _carry_home(self)
        elif food and self.touches(food):
            self.take(food)
        elif ranking:
            goal = ranking[0][1]
            self.face(goal)
            if not food and self.distance(goal) < 4:
                del self.notes[goal]
        else:
            _follow_scent(self)
        self.forward()
