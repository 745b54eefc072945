# %%
# RIGHT Nest
class Nest:
    def __init__(self, title, ants, store=0):
        self.name = title
        self.workers = ants
        self.store = store


# %%
# WRONG Nest: with `self.` in front
class Nest:
    def __init__(self, name, workers):
        self.name = name
        self.workers = workers
        store = 0  # noqa: F841


# %%
# WRONG Nest: two underscores
class Nest:
    def _init_(self, name, workers):
        self.name = name
        self.workers = workers
        self.store = 0


# %%
# WRONG Nest: one parameter for each
class Nest:
    def __init__(self, name, workers, store):
        self.name = name
        self.workers = workers
        self.store = 0


# %%
# WRONG Nest: keeps its own
class Nest:
    def __init__(self, name, workers):
        Nest.name = name
        self.workers = workers
        self.store = 0


# %%
# RIGHT Stomach
class Stomach:
    def __init__(self, size):
        self.size = size
        self.food = 0

    def eat(self, amount):
        self.food += amount
        if self.food > self.size:
            self.food = self.size

    def is_hungry(self):
        return 2 * self.food < self.size


# %%
# WRONG Stomach, earns 1: more than `self.size`
class Stomach:
    def __init__(self, size):
        self.size = size
        self.food = 0

    def eat(self, amount):
        self.food += amount

    def is_hungry(self):
        return 2 * self.food < self.size


# %%
# WRONG Stomach, earns 1: there already
class Stomach:
    def __init__(self, size):
        self.size = size
        self.food = 0

    def eat(self, amount):
        self.food = amount
        if self.food > self.size:
            self.food = self.size

    def is_hungry(self):
        return 2 * self.food < self.size


# %%
# WRONG Stomach, earns 1: Exactly half
class Stomach:
    def __init__(self, size):
        self.size = size
        self.food = 0

    def eat(self, amount):
        self.food += amount
        if self.food > self.size:
            self.food = self.size

    def is_hungry(self):
        return 2 * self.food <= self.size


# %%
# WRONG Stomach, earns 1: `return`
class Stomach:
    def __init__(self, size):
        self.size = size
        self.food = 0

    def eat(self, amount):
        self.food += amount
        if self.food > self.size:
            self.food = self.size

    def is_hungry(self):
        print(2 * self.food < self.size)


# %%
# RIGHT Logbook
class Logbook:
    def __init__(self):
        self.trips = []

    def note(self, ticks):
        self.trips.append(ticks)

    def average(self):
        if self.trips:
            return sum(self.trips) / len(self.trips)


# %%
# RIGHT Logbook
class Logbook:
    def __init__(self):
        self.trips = []
        self.total = 0

    def note(self, ticks):
        self.trips.append(ticks)
        self.total += ticks

    def average(self):
        if self.trips:
            return self.total / len(self.trips)


# %%
# WRONG Logbook, earns 0: a list of its own
class Logbook:
    trips = []  # noqa: RUF012

    def note(self, ticks):
        self.trips.append(ticks)

    def average(self):
        if self.trips:
            return sum(self.trips) / len(self.trips)


# %%
# WRONG Logbook, earns 1: Test for that first
class Logbook:
    def __init__(self):
        self.trips = []

    def note(self, ticks):
        self.trips.append(ticks)

    def average(self):
        return sum(self.trips) / len(self.trips)


# %%
# WRONG Logbook, earns 1: with `/`
class Logbook:
    def __init__(self):
        self.trips = []

    def note(self, ticks):
        self.trips.append(ticks)

    def average(self):
        if self.trips:
            return sum(self.trips) // len(self.trips)


# %%
# RIGHT Bush
class Bush:
    def __init__(self, x, y, most):
        self.x, self.y, self.limit = x, y, most
        self.berries = 0

    def grow(self):
        self.berries = min(self.berries + 1, self.limit)

    def pick(self, wanted):
        if wanted > self.berries:
            wanted = self.berries
        self.berries -= wanted
        return wanted


# %%
# WRONG Bush, earns 2: until it has `most`
class Bush:
    def __init__(self, x, y, most):
        self.x, self.y, self.limit = x, y, most
        self.berries = 0

    def grow(self):
        self.berries = self.berries + 1

    def pick(self, wanted):
        if wanted > self.berries:
            wanted = self.berries
        self.berries -= wanted
        return wanted


# %%
# WRONG Bush, earns 2: how many were taken
class Bush:
    def __init__(self, x, y, most):
        self.x, self.y, self.limit = x, y, most
        self.berries = 0

    def grow(self):
        self.berries = min(self.berries + 1, self.limit)

    def pick(self, wanted):
        self.berries -= wanted
        return wanted


# %%
# WRONG Bush, earns 2: Take off
class Bush:
    def __init__(self, x, y, most):
        self.x, self.y, self.limit = x, y, most
        self.berries = 0

    def grow(self):
        self.berries = min(self.berries + 1, self.limit)

    def pick(self, wanted):
        if wanted > self.berries:
            wanted = self.berries
        return wanted


# %%
# WRONG Bush, earns 1: no berries yet
class Bush:
    def __init__(self, x, y, most):
        self.x, self.y, self.limit = x, y, most
        self.berries = most

    def grow(self):
        self.berries = min(self.berries + 1, self.limit)

    def pick(self, wanted):
        if wanted > self.berries:
            wanted = self.berries
        self.berries -= wanted
        return wanted


# %%
# RIGHT TiredWalker
class TiredWalker(Walker):
    def __init__(self, speed, energy):
        super().__init__(speed)
        self.energy = self.at_first = energy

    def walk(self):
        if self.energy >= 1:
            self.energy -= 1
            super().walk()

    def rest(self):
        self.energy = self.at_first


# %%
# WRONG TiredWalker, earns 1: super().__init__
class TiredWalker(Walker):
    def __init__(self, speed, energy):
        self.energy = self.at_first = energy

    def walk(self):
        if self.energy >= 1:
            self.energy -= 1
            super().walk()

    def rest(self):
        self.energy = self.at_first


# %%
# WRONG TiredWalker, earns 1: only while
class TiredWalker(Walker):
    def __init__(self, speed, energy):
        super().__init__(speed)
        self.energy = self.at_first = energy

    def walk(self):
        if self.energy >= 1:
            self.energy -= 1
        super().walk()

    def rest(self):
        self.energy = self.at_first


# %%
# WRONG TiredWalker, earns 1: second attribute
class TiredWalker(Walker):
    def __init__(self, speed, energy):
        super().__init__(speed)
        self.energy = self.at_first = energy

    def walk(self):
        if self.energy >= 1:
            self.energy -= 1
            super().walk()

    def rest(self):
        self.energy += 1
