# %%
# RIGHT child_name
def child_name(mother, father):
    name = ""
    for position in range(int(len(mother) / 2)):
        name += mother[position]
    return f"{name}{father[int(len(father) / 2) :]}".capitalize()


# %%
# WRONG child_name: its own length
def child_name(mother, father):
    middle = len(mother) // 2
    return mother[:middle] + father[middle:]


# %%
# WRONG child_name: whole numbers
def child_name(mother, father):
    return mother[: len(mother) / 2] + father[len(father) / 2 :]


# %%
# RIGHT invent_name
import random


def invent_name():
    name = random.choice("AEIOU")
    for position in range(random.randint(3, 8)):
        name += random.choice(["lmnrsty", "aeiou"][position % 2])
    return name


# %%
# WRONG invent_name, earns 1.3: gives a new string
import random


def invent_name():
    name = ""
    for _ in range(random.randint(2, 4)):
        name += random.choice("bdklmnrst") + random.choice("aeiou")
    name.capitalize()
    return name


# %%
# WRONG invent_name, earns 1.3: choose the length
import random


def invent_name():
    name = ""
    for _ in range(3):
        name += random.choice("bdklmnrst") + random.choice("aeiou")
    return name.capitalize()


# %%
# WRONG invent_name, earns 1.4: inside the loop
import random


def invent_name():
    name = ""
    syllable = random.choice("bdklmnrst") + random.choice("aeiou")
    for _ in range(random.randint(2, 4)):
        name += syllable
    return name.capitalize()


# %%
# RIGHT Refuge
class Refuge(Street):
    fewest: int = parameter(20)
    came: int = 0

    def update(self):
        if self.fewest > len(self.agents(Ant)):
            self.came = self.came + 1
            self.add(Ant, 1, x=0, y=self.height / 2, heading=0)
        super().update()

    def measures(self):
        return super().measures() | {"arrivals": self.came}


# %%
# WRONG Refuge, earns 1.4: super().update()
class Refuge(Street):
    fewest: int = parameter(20)
    came: int = 0

    def update(self):
        if self.fewest > len(self.agents(Ant)):
            self.came = self.came + 1
            self.add(Ant, 1, x=0, y=self.height / 2, heading=0)

    def measures(self):
        return super().measures() | {"arrivals": self.came}


# %%
# WRONG Refuge, earns 1.3: not at it
class Refuge(Street):
    fewest: int = parameter(20)
    came: int = 0

    def update(self):
        if self.fewest >= len(self.agents(Ant)):
            self.came = self.came + 1
            self.add(Ant, 1, x=0, y=self.height / 2, heading=0)
        super().update()

    def measures(self):
        return super().measures() | {"arrivals": self.came}


# %%
# WRONG Refuge, earns 1.4: super().measures()
class Refuge(Street):
    fewest: int = parameter(20)
    came: int = 0

    def update(self):
        if self.fewest > len(self.agents(Ant)):
            self.came = self.came + 1
            self.add(Ant, 1, x=0, y=self.height / 2, heading=0)
        super().update()

    def measures(self):
        return {"arrivals": self.came}


# %%
# RIGHT Weevil
class Weevil(Agent):
    crumbs: Ruled[int] = 0

    def step(self):
        if self.nearest(Food):
            self.nibble(self.nearest(Food))

    @request
    def nibble(self, food: Food):
        if food.amount >= 1:
            self.crumbs += 1
            food.amount -= 1

    def update(self):
        if self.age > 300:
            self.die()
        elif self.crumbs == 20:
            self.crumbs = 0
            self.clone()


# %%
# WRONG Weevil, earns 1.3: the last crumb
class Weevil(Agent):
    crumbs: Ruled[int] = 0

    def step(self):
        if self.nearest(Food):
            self.nibble(self.nearest(Food))

    @request
    def nibble(self, food: Food):
        self.crumbs += 1
        food.amount -= 1

    def update(self):
        if self.age > 300:
            self.die()
        elif self.crumbs == 20:
            self.crumbs = 0
            self.clone()


# %%
# WRONG Weevil, earns 1.3: must pay
class Weevil(Agent):
    crumbs: Ruled[int] = 0

    def step(self):
        if self.nearest(Food):
            self.nibble(self.nearest(Food))

    @request
    def nibble(self, food: Food):
        if food.amount >= 1:
            self.crumbs += 1
            food.amount -= 1

    def update(self):
        if self.age > 300:
            self.die()
        elif self.crumbs == 20:
            self.spawn(Weevil)


# %%
# WRONG Weevil, earns 1.3: two numbers
class Weevil(Agent):
    crumbs: Ruled[int] = 0

    def step(self):
        if self.nearest(Food):
            self.nibble(self.nearest(Food))

    @request
    def nibble(self, food: Food):
        if food.amount >= 1:
            self.crumbs += 1

    def update(self):
        if self.age > 300:
            self.die()
        elif self.crumbs == 20:
            self.crumbs = 0
            self.clone()


# %%
# RIGHT Welfare
class Welfare(Economies):
    def update(self):
        super().update()
        ants = [ant for ant in self.agents(Ant) if ant.colony == 0]
        if self.tick % 10 == 9 and ants:
            ants.sort(key=lambda ant: ant.account)
            if ants[-1].account - ants[0].account > 1:
                ants[0].account += 1
                ants[-1].account -= 1


# %%
# WRONG Welfare, earns 2: only at the ants of colony 0
class Welfare(Economies):
    def update(self):
        super().update()
        ants = self.agents(Ant)
        if self.tick % 10 == 9 and ants:
            ants.sort(key=lambda ant: ant.account)
            if ants[-1].account - ants[0].account > 1:
                ants[0].account += 1
                ants[-1].account -= 1


# %%
# WRONG Welfare, earns 2: no richest one
class Welfare(Economies):
    def update(self):
        super().update()
        ants = [ant for ant in self.agents(Ant) if ant.colony == 0]
        if self.tick % 10 == 9:
            ants.sort(key=lambda ant: ant.account)
            if ants[-1].account - ants[0].account > 1:
                ants[0].account += 1
                ants[-1].account -= 1


# %%
# WRONG Welfare, earns 2: every tenth tick
class Welfare(Economies):
    def update(self):
        super().update()
        ants = [ant for ant in self.agents(Ant) if ant.colony == 0]
        if ants:
            ants.sort(key=lambda ant: ant.account)
            if ants[-1].account - ants[0].account > 1:
                ants[0].account += 1
                ants[-1].account -= 1


# %%
# WRONG Welfare, earns 2: not if it is 1
class Welfare(Economies):
    def update(self):
        super().update()
        ants = [ant for ant in self.agents(Ant) if ant.colony == 0]
        if self.tick % 10 == 9 and ants:
            ants.sort(key=lambda ant: ant.account)
            if ants[-1].account - ants[0].account > 0:
                ants[0].account += 1
                ants[-1].account -= 1


# %%
# WRONG invent_name, earns 0: choose the length
def invent_name():
    return "Bobo"


# %%
# WRONG Refuge, earns 0: add one ant
class Refuge(Street):
    fewest: int = parameter(20)

    def measures(self):
        return super().measures() | {"arrivals": 0}


# %%
# WRONG Welfare, earns 0: Move one crumb
class Welfare(Economies):
    def update(self):
        super().update()
        self.count(Ant)
