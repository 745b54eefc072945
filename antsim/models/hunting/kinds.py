"""Who lives in the forest, and the rules that they live by.

The paper gives the three lives and the halved energy. The other numbers are ours.
Energy is counted in ticks: an animal uses up 1 in each.
"""

from __future__ import annotations

from typing import Self

from antsim import Agent, Ruled, request

LIVES = 3
HUNGER = 0.5  # the share of its full energy at which an animal turns hungry, and a wolf attacks
MOUTHFUL = 0.2  # the share of a cell's grass that a hare eats in a tick
RECOVERY = 4  # ticks after a bite in which no other counts


class Animal(Agent):
    """It turns hungry at half of its full energy, and stays so until it is full again."""

    energy: Ruled[float] = 20  # it starves when this runs out
    hungry: Ruled[bool] = False  # whether it wants to eat rather than breed
    speed = 1
    radius = 0.45  # so two animals touch only within one cell

    def _live(self, full: float) -> None:
        self.energy -= 1
        if self.energy <= 0:
            self.die()
        elif self.energy <= full * HUNGER:
            self.hungry = True
        elif self.energy >= full:
            self.hungry = False

    def _have_young(self, mate: Self) -> None:
        if self.touches(mate) and not self.hungry and not mate.hungry:
            self.energy /= 2
            mate.energy /= 2
            self.hungry = mate.hungry = True
            self.clone()


def is_hungry(animal: Animal) -> bool:
    return animal.hungry


def is_sated(animal: Animal) -> bool:
    return not animal.hungry


class Hare(Animal):
    """The prey."""

    sight = 3

    @property
    def on_grass(self) -> bool:
        """Whether there is a mouthful in this cell."""
        return self.sense("grass") >= MOUTHFUL

    @request
    def graze(self) -> None:
        """Eat a mouthful here, if hungry."""
        if self.hungry:
            self.energy += self.world.grass * self.harvest("grass", MOUTHFUL)

    @request(once=True)
    def breed(self, mate: Hare) -> None:
        """Have one young, if both are sated and end this tick in one cell."""
        self._have_young(mate)

    def update(self) -> None:
        self._live(self.world.hare_energy)


class Wolf(Animal):
    """The predator. Only a hungry one is dangerous, and only a hungry one can be shot."""

    growling: int = 0  # for how many ticks it has threatened the hunter
    in_crosshairs: Ruled[bool] = False  # whether a person who plays could shoot it now
    sight = 7

    @request(once=True)
    def eat(self, hare: Hare) -> None:
        """Eat a hare that began this tick in this cell, if hungry."""
        if self.hungry:
            hare.die()
            self.energy += self.world.meal

    @request(once=True)
    def attack(self, hunter: Hunter) -> None:
        """Bite, which takes a life, if hungry and if the hunter has not stepped aside."""
        if self.hungry and self.touches(hunter) and not hunter.hurt:
            hunter.lives -= 1
            hunter.hurt = RECOVERY + 1
            self.energy, self.hungry = self.world.wolf_energy, False

    @request(once=True)
    def breed(self, mate: Wolf) -> None:
        """Have one young, if both are sated and end this tick in one cell."""
        self._have_young(mate)

    def update(self) -> None:
        self._live(self.world.wolf_energy)


class Bullet(Agent):
    """It flies from the tick after the shot, until it hits, reaches the edge or is spent."""

    cells_left: Ruled[int] = 0  # how much further it can fly
    struck: Ruled[bool] = False  # whether it has hit a wolf
    speed = 3
    sight = 1
    radius = 0.6  # it reaches into the next cell

    @request(once=True)
    def hit(self, wolf: Wolf) -> None:
        """Kill a hungry wolf."""
        if wolf.hungry and self.speed > 0:
            self.struck = True
            self.move_to(wolf)
            wolf.die()
            self.world.wolves_shot += 1

    def update(self) -> None:
        if self.speed == 0:  # it has lain where it ended for a tick, to be seen
            self.die()
        elif self.struck or self.at_edge:
            self._fly_on(0)
        else:
            self._fly_on(self.cells_left - int(self.speed))

    @property
    def at_edge(self) -> bool:
        """Whether the next cell lies outside the forest."""
        x, y = self.x + round(self.heading_x), self.y + round(self.heading_y)
        return not (0 <= x < self.world.width and 0 <= y < self.world.height)

    def _fly_on(self, cells: int) -> None:
        self.cells_left = cells
        self.speed = min(self.speed, cells)


class Hunter(Agent):
    """Give it a behaviour: a function of one hunter, or a class with a `step`."""

    lives: Ruled[int] = LIVES  # each bite of a wolf takes one
    hurt: Ruled[int] = 0  # ticks until a bite counts again
    cartridges: Ruled[int] = 0  # how many are in the rifle
    reloading: Ruled[int] = 0  # ticks until the rifle is loaded
    by_hand: Ruled[bool] = False  # whether a person plays the hunter
    # The game sets these, and `sight`, from its parameters.
    magazine: Ruled[int] = 0  # the cartridges in a loaded rifle
    reload_time: Ruled[int] = 0  # the ticks that reloading takes
    bullet_range: Ruled[int] = 0  # how many cells a bullet flies
    speed = 1
    sight = 1
    radius = 0.45

    @property
    def ready(self) -> bool:
        """Whether `shoot` would fire."""
        return self.cartridges > 0 and not self.reloading

    @request
    def shoot(self) -> None:
        """Fire, from where this turn ends and along the nearest of the eight directions."""
        if self.ready:
            self.cartridges -= 1
            bullet = self.spawn(Bullet)
            bullet.heading = 45 * round(self.heading / 45)
            bullet._fly_on(self.bullet_range)

    @request
    def reload(self) -> None:
        """Load the rifle now. An empty one is loaded without asking."""
        self._start_loading()

    def update(self) -> None:
        self.hurt = max(0, self.hurt - 1)
        if self.cartridges == 0:
            self._start_loading()
        if self.reloading:
            self.reloading -= 1
            if not self.reloading:
                self.cartridges = self.magazine

    def _start_loading(self) -> None:
        if self.cartridges < self.magazine and not self.reloading:
            self.reloading = self.reload_time + 1


class Fern(Agent):
    """Scenery. It hinders nobody."""

    speed = 0
    sight = 0
