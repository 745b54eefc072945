# %%
# Written by a model that had seen only the labs and the reference. The compiler was not extended
# for these.
# ruff: noqa
import math
import random
from random import choice, randint

from antsim import Ant, Beetle, Carcass, Food, Place


# %%
# 1
def my_ant(ant):
    food = ant.nearest(Food)
    if ant.carrying == True:
        ant.face(ant.home)
        ant.mark()
        ant.drop()
        ant.forward()
    elif food != None:
        ant.face(food)
        ant.take(food)
        ant.say("yum")
        ant.forward()
    else:
        if ant.blocked() == True:
            ant.turn(180)
        else:
            ant.turn(random.randint(-30, 30))
        ant.forward()


# %%
# 2
NOSE = 35
STEER = 20


def go_home(ant):
    ant.mark(min(3, ant.distance(ant.home) / 10))
    ant.face(ant.home)
    ant.drop()


def follow_scent(ant, wiggle=20):
    left = ant.smell(NOSE)
    right = ant.smell(-NOSE)
    if ant.blocked():
        ant.turn(150)
    elif left > right:
        ant.turn(STEER)
    elif right > left:
        ant.turn(-STEER)
    else:
        ant.turn(ant.random(-wiggle, wiggle))


def forager2(ant):
    food = ant.nearest(Food)
    if ant.carrying:
        go_home(ant)
    elif food:
        ant.face(food)
        ant.take(food)
    else:
        follow_scent(ant, wiggle=25)
    ant.forward()


# %%
# 3
ANGLES = [-60, -30, 0, 30, 60]


def five_noses(ant):
    food = ant.nearest(Food)
    smells = []
    for a in ANGLES:
        smells.append(ant.smell(a))
    if ant.carrying:
        ant.mark()
        ant.face(ant.home)
        ant.drop()
    elif food:
        ant.face(food)
        ant.take(food)
    elif max(smells) > 0:
        ant.turn(ANGLES[smells.index(max(smells))])
    else:
        ant.turn(random.choice(ANGLES) / 2)
    if ant.blocked():
        ant.turn(120)
    ant.forward()


# %%
# 4
def biggest_pile(piles):
    best = None
    for pile in piles:
        if best is None or pile.amount > best.amount:
            best = pile
    return best


def greedy(ant):
    pile = biggest_pile(ant.nearby(Food))
    if ant.carrying:
        ant.face(ant.home)
        ant.drop()
    elif pile:
        ant.say("I see " + str(pile.amount) + " crumbs")
        ant.face(pile)
        ant.take(pile)
    elif ant.blocked():
        ant.turn(150)
    else:
        ant.turn(ant.random(-20, 20))
    ant.forward()


# %%
# 5
class Rememberer(Ant):
    spot: Place | None = None

    def step(self):
        food = self.nearest(Food)
        if self.carrying:
            self.face(self.home)
            self.drop()
        elif food:
            self.spot = food.place
            self.face(food)
            self.take(food)
        elif self.spot is not None:
            self.face(self.spot)
            if self.touches(self.spot):
                self.say("all gone :(")
                self.spot = None
        else:
            self.turn(self.random(-25, 25))
            if self.blocked():
                self.turn(140)
        self.forward()


# %%
# 6
class Hansel(Ant):
    def __init__(self):
        self.path = []

    def step(self):
        food = self.nearest(Food)
        if self.carrying:
            # walk the same way back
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
            else:
                self.turn(random.uniform(-20, 20))
        if self.blocked():
            self.turn(90)
        self.forward()


# %%
# 7
def wavy(ant):
    ant.mark()
    ant.turn(15 * math.sin(ant.age / 4))
    if ant.blocked(45, 6):
        ant.turn(-30)
    else:
        if ant.blocked(-45, 6):
            ant.turn(30)
    ant.forward(0.8)


# %%
# 8
class Explorer(Ant):
    def __init__(self):
        self.visited = {}

    def step(self):
        cell = (int(self.x), int(self.y))
        if cell not in self.visited:
            self.visited[cell] = 0
        self.visited[cell] += 1
        if self.visited[cell] > 2:
            self.say("been here")
            self.turn(randint(60, 180))
        food = self.nearest(Food)
        if self.carrying:
            self.face(self.home)
            self.drop()
        elif food:
            self.face(food)
            self.take(food)
        self.forward()


# %%
# 9
FAR = 35


class Worker(Ant):
    state: str = "search"
    trips: int = 0

    def step(self):
        self.say(self.state)
        if self.state == "search":
            self.search()
        elif self.state == "fetch":
            self.fetch()
        elif self.state == "home":
            self.go_back()

    def search(self):
        self.turn(self.random(-20, 20))
        self.forward()
        if self.nearest(Food):
            self.state = "fetch"
        elif self.distance(self.home) > FAR:
            self.state = "home"

    def fetch(self):
        food = self.nearest(Food)
        if self.carrying:
            self.state = "home"
            return
        if not food:
            self.state = "search"
            return
        self.face(food)
        self.take(food)
        self.forward()

    def go_back(self):
        self.face(self.home)
        self.forward()
        if self.touches(self.home):
            self.drop()
            self.turn(180)
            self.trips = self.trips + 1
            self.state = "search"


# %%
# 10
greetings = ["Hi!", "Hello", "Moin", "nice weather", "out of my way"]


def chatty(ant):
    other = ant.nearest(Ant)
    if other and ant.distance(other) < 2:
        ant.say(choice(greetings))
        ant.face_away(other)
    elif ant.age % 20 == 0:
        ant.say(f"I am {ant.name}")
    if ant.blocked():
        ant.turn(135)
    ant.forward()


# %%
# 11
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
            self.turn(self.random(-120, 120))
            self.timer = Timer(15)
        self.forward()


# %%
# 12
def flock(ant):
    xs = []
    ys = []
    for friend in ant.nearby(Ant):
        xs.append(friend.x)
        ys.append(friend.y)
    if len(xs) != 0:
        middle = (sum(xs) / len(xs), sum(ys) / len(ys))
        if ant.distance(middle) > 4:
            ant.face(middle)
    ant.turn(ant.random(-15, 15))
    ant.forward()


# %%
# 13
RUN_TIME = 20


class Coward(Ant):
    scared: bool = False
    countdown: int = 0

    def step(self):
        beetle = self.nearest(Beetle, where=lambda b: b.chewing == 0)
        food = self.nearest(Food)
        if beetle:
            self.face_away(beetle)
            self.mark(3, "alarm")
            self.scared = True
            self.countdown = RUN_TIME
        if self.scared:
            self.say("AAAAH")
            self.countdown -= 1
            if self.countdown <= 0:
                self.scared = False
        elif self.carrying:
            go_home(self)
        elif food:
            self.face(food)
            self.take(food)
        else:
            follow_scent(self)
        self.forward()


# %%
# 14
def sniffer(ant):
    smells = {"left": ant.smell(40), "middle": ant.smell(0), "right": ant.smell(-40)}
    turns = {"left": 25, "middle": 0, "right": -25}
    best = "middle"
    for key in smells:
        if smells[key] > smells[best]:
            best = key
    ant.turn(turns[best])
    f = ant.nearest(Food)
    if f and not ant.carrying:
        ant.face(f)
        ant.take(f)
    if ant.carrying:
        ant.face(ant.home)
        ant.mark(2)
        ant.drop()
    if ant.blocked():
        ant.turn(100)
    ant.forward()


# %%
# 15
class Spiral(Ant):
    def __init__(self):
        super().__init__()
        self.bend = self.random(20, 40)
        self.side = random.choice([-1, 1])

    def step(self):
        food = self.nearest(Food)
        if self.carrying:
            self.face(self.home)
            self.drop()
        elif food:
            self.face(food)
            self.take(food)
        else:
            self.turn(self.bend * self.side)
            self.bend *= 0.96
            if self.bend < 2:
                self.bend = 30
        self.forward()


# %%
# 16
CORNERS = [(10, 10), (10, -10), (-10, -10), (-10, 10)]


class Guard(Ant):
    i: int = 0

    def step(self):
        dx, dy = CORNERS[self.i]
        goal = (self.home.x + dx, self.home.y + dy)
        beetle = self.nearest(Beetle)
        if beetle:
            self.face(beetle)
            self.attack(beetle)
        else:
            self.face(goal)
            if self.distance(goal) < 1:
                self.i += 1
                if self.i == len(CORNERS):
                    self.i = 0
        self.forward()


# %%
# 17
def dist(x1, y1, x2, y2):
    return math.sqrt((x2 - x1) ** 2 + (y2 - y1) ** 2)


def pythagoras(ant):
    d = dist(ant.x, ant.y, ant.home.x, ant.home.y)
    food = ant.nearest(Food)
    if ant.carrying or d > 30:
        angle = math.atan2(ant.home.y - ant.y, ant.home.x - ant.x)
        ant.heading = angle * 180 / math.pi
        ant.drop()
    elif food is not None:
        ant.face(food)
        ant.take(food)
    else:
        ant.turn(random.random() * 40 - 20)
    ant.say(round(d, 1))
    ant.forward(1)


# %%
# 18
class Logger(Ant):
    def __init__(self):
        self.trips = []
        self.time = 0

    def average(self):
        if len(self.trips) == 0:
            return None
        total = 0
        for t in self.trips:
            total += t
        return total / len(self.trips)

    def step(self):
        self.time += 1
        if self.carrying and self.touches(self.home):
            self.trips.append(self.time)
            self.time = 0
        avg = self.average()
        if avg is not None:
            self.say(f"average {avg:.1f}")
        forager2(self)


# %%
# 19
JOBS = ["scout", "worker", "worker", "lazy"]


def jobs(ant):
    job = JOBS[ant.id % 4]
    if job == "scout":
        ant.turn(ant.random(-5, 5))
        if ant.nearest(Food):
            ant.mark(5)
        if ant.blocked():
            ant.turn(110)
        ant.forward()
    elif job == "worker":
        forager2(ant)
    else:
        ant.say("zzz")


# %%
# 20
class Soldier(Ant):
    state = "wait"

    def count_friends(self):
        n = 0
        for other in self.nearby(Ant):
            if self.is_friend(other):
                n = n + 1
        return n

    def step(self):
        beetle = self.nearest(Beetle)
        carcass = self.nearest(Carcass)
        if self.state == "wait":
            if beetle and self.count_friends() >= 3:
                self.state = "fight"
            elif carcass:
                self.face(carcass)
                self.take(carcass)
            elif self.count_friends() < 3:
                self.face(self.home)
            else:
                self.turn(self.random(-45, 45))
        elif self.state == "fight":
            if beetle == None:
                self.state = "wait"
            else:
                self.face(beetle)
                self.attack(beetle)
        self.forward()


# %%
# 21
known_food = []  # all ants share this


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
    elif known_food != []:
        ant.face(known_food[0])
        if ant.distance(known_food[0]) < 2:
            known_food.remove(known_food[0])
    else:
        ant.turn(ant.random(-20, 20))
    ant.forward()


# %%
# 22
class Dancer(Ant):
    def __init__(self):
        self.moves = []
        for i in range(0, 8):
            self.moves.append(randint(-45, 45))
        self.n = 0

    def step(self):
        self.turn(self.moves[self.n % len(self.moves)])
        self.n += 1
        tries = 0
        while self.blocked() and tries < 12:
            self.turn(30)
            tries += 1
        self.mark()
        self.forward()


# %%
# 23
def carriers(ants):
    found = []
    for a in ants:
        if a.carrying:
            found.append(a)
    return found


def spy(ant):
    """Goes to where the ants with food come from."""
    food = ant.nearest(Food)
    lucky = carriers(ant.nearby(Ant))
    if ant.carrying:
        ant.face(ant.home)
        ant.drop()
    elif food:
        ant.face(food)
        ant.take(food)
    elif len(lucky) > 0:
        ant.heading = lucky[0].heading + 180
    elif ant.blocked():
        ant.turn(150)
    ant.forward()


# %%
# 24
crumbs = 0


def counter(ant):
    global crumbs
    food = ant.nearest(Food)
    if ant.carrying:
        ant.face(ant.home)
        if ant.touches(ant.home):
            ant.drop()
            ant.turn(180)
            crumbs = crumbs + 1
            print("crumb number", crumbs)
    elif food:
        ant.face(food)
        ant.take(food)
    elif ant.blocked():
        ant.turn(150)
    ant.forward()


# %%
# 25
SPEEDS = {"happy": 1, "bored": 0.7, "sad": 0.4}


class Moody(Ant):
    mood: str = "happy"
    no_food: int = 0

    def step(self):
        self.no_food += 1
        food = self.nearest(Food)
        if self.carrying:
            self.no_food = 0
            self.face(self.home)
            self.drop()
        elif food:
            self.face(food)
            self.take(food)
        else:
            self.turn(self.random(-30, 30))
        if self.no_food > 50:
            self.mood = "sad"
        elif 25 < self.no_food <= 50:
            self.mood = "bored"
        else:
            self.mood = "happy"
        self.say("I am " + self.mood)
        self.forward(SPEEDS[self.mood])


# %%
# 26
class BasicAnt(Ant):
    def search(self):
        self.turn(self.random(-20, 20))

    def step(self):
        food = self.nearest(Food)
        if self.carrying:
            self.face(self.home)
            self.drop()
        elif food:
            self.face(food)
            self.take(food)
        else:
            self.search()
        self.forward()


class BetterAnt(BasicAnt):
    def search(self):
        if self.smell() > 0.1:
            self.face_away(self.home)
            follow_scent(self)
        else:
            super().search()

    def step(self):
        if self.carrying:
            self.mark()
        super().step()


# %%
# 27
MEMORY = 10


class Unstuck(Ant):
    last: list = []

    def step(self):
        self.last.append(self.place)
        if len(self.last) > MEMORY:
            self.last = self.last[1:]
            if self.distance(self.last[0]) < 2:
                self.say("stuck!!")
                self.turn(self.random(90, 270))
        food = self.nearest(Food)
        if self.carrying:
            self.face(self.home)
            self.drop()
        elif food:
            self.face(food)
            self.take(food)
        self.forward()


# %%
# 28
def picky(ant):
    piles = [p for p in ant.nearby(Food) if p.amount > 5]
    piles = sorted(piles, key=lambda p: ant.distance(p))
    if ant.carrying:
        ant.face(ant.home)
        ant.drop()
    elif piles:
        ant.face(piles[0])
        ant.take(piles[0])
    else:
        free = []
        for angle in range(-20, 21, 10):
            if not ant.blocked(angle, 4):
                free.append(angle)
        if free == []:
            ant.turn(180)
        else:
            ant.turn(random.choice(free))
    ant.forward()


# %%
# 29
class MapAnt(Ant):
    def __init__(self):
        self.piles = {}
        self.target = None

    def step(self):
        for pile in self.nearby(Food):
            self.piles[(pile.x, pile.y)] = pile.amount
        most = 0
        for place, amount in self.piles.items():
            if amount > most:
                most = amount
                self.target = place
        food = self.nearest(Food)
        if self.carrying:
            self.face(self.home)
            self.drop()
        elif self.target:
            self.face(self.target)
            if food:
                self.take(food)
            elif self.distance(self.target) < 3:
                del self.piles[self.target]
                self.target = None
        else:
            self.turn(self.random(-15, 15))
        self.forward()


# %%
# 30
def has_crumb(other):
    return other.carrying


def ameise(ant):
    essen = ant.nearest(Food)
    kollege = ant.nearest(Ant, where=has_crumb)
    if ant.age == 0:
        ant.heading = ant.id * 36
    if ant.carrying:
        ant.face(ant.home)
        ant.drop()
    if not ant.carrying and essen:
        ant.face(essen)
        ant.take(essen)
    if not ant.carrying and not essen:
        if kollege:
            ant.face_away(ant.home)
        elif ant.age % 12 < 6:
            ant.turn(8)
        else:
            ant.turn(-8)
    if ant.blocked():
        ant.turn(90)
    else:
        pass
    # print(ant.x, ant.y)
    ant.forward()
