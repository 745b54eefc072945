"""Who lives in the ant world, and the rules that they live by.

The paper that this world follows gives no rates, so all of these numbers are ours.
Food is counted in whole crumbs.
"""

from __future__ import annotations

import math

from antsim import Agent, Ruled, request
from antsim.modelling import what_it_is
from antsim.models.ants.names import full_name
from antsim.models.ants.steering import avoid_walls, steer_towards

FULL = 100  # an ant's energy after eating
ANT_HUNGER = 0.05  # energy used in a tick
MEAL = 25  # the energy in a crumb
ANT_LIFE = 6000  # ticks until old age; from then on, half as long again on average
ANT_STING = 5  # the energy that a foe's attack costs
CHILD = 6  # the crumbs that it takes to raise an ant
RESERVE = 2  # the crumbs kept back for each ant, before any go to children
ANTENNAE = 3  # how far ahead an ant smells

SETTLERS = 20  # the size of a new people
VACANCY = 200  # ticks until an empty hill is settled again

BEETLE_HEALTH = 90
BEETLE_HEALING = 2.5  # in a tick; a bite takes 1, so it takes at least three ants
BEETLE_HUNGER = 0.1
BEETLE_MEAL = 25  # the energy in an ant
BEETLE_BREEDS_AT = 200
CHEWING = 30  # ticks from one kill to the next
ROTS_AFTER = 1500  # ticks


class Food(Agent):
    """A pile of crumbs."""

    amount: Ruled[int] = 300  # the crumbs that are left
    sugar: Ruled[float] = 1  # how sweet it tastes
    speed = 0
    radius = 3.0

    def update(self) -> None:
        if self.amount > 0:
            self.radius = min(4, 1 + math.sqrt(self.amount) / 8)
        else:
            self.die()


class Hill(Agent):
    """The home of a colony. Communists share its `store`, while capitalists keep accounts."""

    colony: Ruled[int] = 0  # the number of its colony, from 0
    capitalist: Ruled[bool] = False  # whether its ants keep accounts of their own
    people: Ruled[int] = 0  # how many peoples lived here before this one
    population: Ruled[int] = 0  # as of the last tick
    _counted: Ruled[int] = 0
    store: Ruled[int] = 0  # the crumbs in it that belong to no single ant
    delivered: Ruled[int] = 0  # the crumbs brought home so far
    starved: Ruled[int] = 0  # how many of its ants have starved so far
    empty_for: Ruled[int] = 0  # how many ticks it has had no ants
    speed = 0
    radius = 5

    def update(self) -> None:
        self.population, self._counted = self._counted, 0
        if not self.world.ecosystem:
            return
        self.empty_for = self.empty_for + 1 if self.population == 0 else 0
        if self.empty_for >= VACANCY:
            self._welcome_settlers()
        elif not self.capitalist and self.store - CHILD >= RESERVE * self.population > 0:
            self.store -= CHILD
            self._raise_child()

    def _welcome_settlers(self) -> None:
        self.people += 1
        self.world.immigrations += 1
        for _ in range(SETTLERS):
            self._new_ant()

    def _raise_child(self) -> None:
        self.world.food_eaten += CHILD
        self.world.births += 1
        self._new_ant()

    def _new_ant(self) -> None:
        ant = self.spawn(Ant, behaviour=self.colony)
        ant.colony, ant.home = self.colony, self
        self._counted += 1

    def _receive(self, crumbs: int) -> None:
        self.store += crumbs
        self.delivered += crumbs
        self.world.delivered += crumbs


class Carcass(Agent):
    """A dead animal. It moves towards their hill while `weight` ants of one colony take it."""

    amount: Ruled[int] = 40  # the crumbs that it is worth
    weight: Ruled[int] = 4  # how many ants it takes to move it
    _pull: Ruled[int] = 0
    _towards: Ruled[Hill | None] = None
    speed = 0.5
    radius = 2.2

    def update(self) -> None:
        hill = self._towards
        if hill and self._pull >= self.weight:
            self._slide_to(hill)
        elif self.age > ROTS_AFTER:
            self.world.food_lost += self.amount
            self.die()
        self._pull = 0

    def _slide_to(self, hill: Hill) -> None:
        steer_towards(self, hill)
        avoid_walls(self)
        self.forward()
        if self.touches(hill):
            hill._receive(self.amount)
            self.world.hauls += self.weight > 1
            self.die()

    def _be_pulled(self, hill: Hill) -> None:
        """In a tug of war, each ant cancels one of the other side."""
        if self._pull == 0:
            self._towards = hill
        self._pull += 1 if hill == self._towards else -1


class Prey(Agent):
    """A harmless, slow bug."""

    health: Ruled[float] = 4  # how many more bites kill it
    speed = 0.5
    sight = 4
    radius = 0.8


class Beetle(Agent):
    """It hunts ants. Several ants together can kill it."""

    health: Ruled[float] = BEETLE_HEALTH  # it dies at 0, and heals in each tick
    energy: Ruled[float] = 100  # it starves at 0, and breeds when it has plenty
    chewing: Ruled[int] = 0  # ticks until it can kill again
    speed = 1
    sight = 12
    radius = 2

    @request(once=True)
    def attack(self, ant: Ant) -> None:
        """Eat an ant in reach, unless still chewing the last one."""
        if self.chewing == 0:
            ant._perish()
            self.energy += BEETLE_MEAL
            self.chewing = CHEWING
            self.world.ants_killed += 1

    def update(self) -> None:
        self.speed = self.world.beetle_speed
        self.chewing = max(0, self.chewing - 1)
        self.health = min(BEETLE_HEALTH, self.health + BEETLE_HEALING)
        if not self.world.ecosystem:
            return
        self.energy -= BEETLE_HUNGER
        if self.energy <= 0:
            self.die()
        elif self.energy >= BEETLE_BREEDS_AT:
            self.energy /= 2
            self.spawn(Beetle).energy = self.energy


class Ant(Agent):
    """An ant. Give it a behaviour: a function of one ant, or a class with a `step`."""

    colony: Ruled[int] = 0  # the number of its colony, from 0
    home: Ruled[Hill]  # its `Hill`
    energy: Ruled[float] = FULL  # up to 100; it starves at 0
    carrying: Ruled[bool] = False  # whether it holds a crumb
    account: Ruled[int] = 0  # a capitalist's own crumbs, kept in the hill
    speed = 1
    sight = 8
    radius = 1
    shown = ("name",)

    @property
    def name(self) -> str:
        """A first name and a family name, which the world makes up."""
        return full_name(self.world.seed, self.id, self.colony, self.home.people)

    @property
    def can_eat(self) -> bool:
        """Whether a meal is waiting at home. An ant eats by itself when it gets there."""
        return self.account > 0 or self.home.store > 0

    def is_friend(self, other: Ant) -> bool:
        """Whether another ant is of the same colony."""
        return other.colony == self.colony

    def is_foe(self, other: Ant) -> bool:
        """Whether another ant is of another colony."""
        return other.colony != self.colony

    def smell(self, angle: float = 0, scent: str = "trail") -> float:
        """How strong the own colony's scent is just ahead, `angle` degrees to the left."""
        return self.sense(scent, angle, ANTENNAE, self.colony)

    def mark(self, amount: float = 1, scent: str = "trail") -> None:
        """Lay the own colony's scent here: "trail", which lasts, or "alarm", which spreads."""
        self.deposit(scent, amount, self.colony)

    def take(self, thing: Food | Carcass) -> None:
        """Pick up a crumb from a pile in reach, or pull at a carcass for this tick."""
        if isinstance(thing, Food):
            self._pick(thing)
        elif isinstance(thing, Carcass):
            self._pull(thing)
        else:
            raise TypeError(f"`take` needs one `Food` or `Carcass`. {what_it_is(thing)}")

    def drop(self) -> None:
        """Deliver the crumb if the own hill is in reach. Anywhere else, keep it."""
        if self.carrying:
            self._deliver(self.home)

    def attack(self, thing: Beetle | Prey | Ant) -> None:
        """Bite a beetle, prey or another colony's ant that is in reach."""
        if isinstance(thing, Beetle):
            self._bite_beetle(thing)
        elif isinstance(thing, Prey):
            self._bite_prey(thing)
        elif isinstance(thing, Ant):
            self._sting(thing)
        else:
            raise TypeError(f"`attack` needs one `Beetle`, `Prey` or `Ant`. {what_it_is(thing)}")

    @request(once=True)
    def _deliver(self, hill: Hill) -> None:
        self.carrying = False
        hill._receive(1)
        if hill.capitalist:
            self._claim(hill)

    @request(once=True)
    def _pick(self, food: Food) -> None:
        if food.amount > 0 and not self.carrying:
            food.amount -= 1
            self.carrying = True

    @request(once=True)
    def _pull(self, carcass: Carcass) -> None:
        if not self.carrying:
            carcass._be_pulled(self.home)

    @request(once=True)
    def _bite_beetle(self, beetle: Beetle) -> None:
        beetle.health -= 1
        if beetle.health <= 0:
            self.world.beetles_killed += 1
            leave_carcass(beetle, 40, 4)

    @request(once=True)
    def _bite_prey(self, prey: Prey) -> None:
        prey.health -= 1
        if prey.health <= 0:
            self.world.prey_killed += 1
            leave_carcass(prey, 5, 1)

    @request(once=True)
    def _sting(self, other: Ant) -> None:
        if self.is_foe(other):
            other.energy -= ANT_STING
            if other.energy <= 0:
                other._perish()

    def update(self) -> None:
        """The world's rule for hunger, meals and old age. A behaviour never calls it."""
        hill = self.home
        hill._counted += 1
        if not self.world.ecosystem:
            return
        self.energy -= ANT_HUNGER
        if self.touches(hill):
            self._visit(hill)
        if self.energy <= 0:
            hill.starved += 1
            self._perish()
        elif self.age > ANT_LIFE and self.random() * ANT_LIFE / 2 < 1:
            self._perish()

    def _visit(self, hill: Hill) -> None:
        """Here the economies part: communists eat from the store, capitalists from an account."""
        if hill.capitalist:
            self._claim(hill)
        if self.energy <= FULL - MEAL and self._pay_for_meal(hill):
            self.energy += MEAL
            self.world.food_eaten += 1
        elif self.account >= CHILD + RESERVE:
            self.account -= CHILD
            hill._raise_child()

    def _pay_for_meal(self, hill: Hill) -> bool:
        if self.account > 0:
            self.account -= 1
        elif hill.store > 0:
            hill.store -= 1
        else:
            return False
        return True

    def _claim(self, hill: Hill) -> None:
        """Among capitalists, a crumb without an owner goes to whoever is there."""
        if hill.store > 0:
            hill.store -= 1
            self.account += 1

    def _perish(self) -> None:
        hill = self.home
        hill.store += self.account
        self.world.food_lost += self.carrying
        self.world.deaths += 1
        self.die()


def leave_carcass(animal: Agent, crumbs: int, weight: int) -> None:
    carcass = animal.spawn(Carcass)
    carcass.amount, carcass.weight = crumbs, weight
    carcass.radius, carcass.heading = 1.1 * animal.radius, animal.heading
    animal.world.food_made += crumbs
    animal.die()
