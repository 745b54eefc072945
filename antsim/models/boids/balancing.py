"""The scenario `boids-balancing`: a flock whose simulation is shared out among machines.

Neighbours interact, and a group of them is an organisation. The rule for predators is the paper's.
It does not say where an entity flees to, or how soon, and gives no numbers. All that is ours.
"""

from typing import Any

import numpy as np

from antsim import Agent, Chart, Ruled, parameter, request, tool
from antsim.models.boids.behaviours import fly_among
from antsim.models.boids.flight import Flyer
from antsim.models.boids.looks import SWALLOW, evening_sky
from antsim.models.boids.sky import Sky
from antsim.models.boids.states import LINK, SURVEY

COLOURS = ("#ffd60a", "#4cc9ff", "#ff6b6b", "#f4f7ff", "#9be564", "#c9a2ff", "#ff9f43", "#2fd0b0")
BRUSH = 20  # the radius of the mouse tool


class Entity(Flyer):
    """A piece of a simulation. It flies like a boid, and runs on one of the machines."""

    machine: Ruled[int] = 0
    first_machine: Ruled[int] = 0  # drawn at random, to compare with
    predators: Ruled[int] = 0  # on its machine at the last survey; 0 if it has moved since
    refuge: Ruled[int] = 0  # the machine on which it would have the fewest
    _destination: int = 0

    def flock(self) -> None:
        self.attraction = self.world.attraction
        fly_among(self, self.nearby(Entity))

    def migrate(self, machine: int) -> None:
        """Run on another machine from the next tick on."""
        if not 0 <= machine < self.world.machines or machine != int(machine):
            raise ValueError(f"There is no machine {machine}: only 0 to {self.world.machines - 1}.")
        if machine != self.machine:
            self._destination = machine
            self._move()

    @request
    def _move(self) -> None:
        self.machine, self.predators = self._destination, 0
        self.world.migrations += 1


def flee(entity: Entity) -> None:
    """Escape from predators to the machine with the fewest."""
    entity.flock()
    if entity.predators and entity.random() < entity.world.migrating:
        entity.migrate(entity.refuge)


def bolt(entity: Entity) -> None:
    """Escape from predators to any machine."""
    entity.flock()
    if entity.predators and entity.random() < entity.world.migrating:
        entity.migrate(int(entity.random(0, entity.world.machines)))


def follow(entity: Entity) -> None:
    """Collaboration without competition: join the nearest neighbour."""
    entity.flock()
    neighbour = entity.nearest(Entity, LINK)
    if neighbour and entity.random() < entity.world.migrating:
        entity.migrate(neighbour.machine)


def outnumbering(members: Any, own: Any) -> Any:
    """For tables [organisation, machine]: all on that machine in organisations above `own`."""
    predators = np.empty_like(members)
    for machine, sizes in enumerate(members.T):
        by_size = np.bincount(sizes, weights=sizes, minlength=own.max(initial=0) + 1)
        predators[:, machine] = sizes.sum() - np.cumsum(by_size)[own[:, machine]]
    return predators


class Balancing(Sky, name="boids-balancing"):
    """Computers share the work of simulating these birds. A colour shows which one runs a bird.

    Title: Sharing out a flock
    Notice: Most flocks take on one colour, so few messages must cross the network.
    Notice: Nobody plans the load, and yet each computer keeps about its share.
    Try: Drag Overload across the sky, which moves birds to computer 0. Do they spread out again?
    Try: Drag Attraction to 1. What is left to gain in a gas?
    """

    kinds = (Entity,)
    size = (360, 240)
    looks = evening_sky(
        Entity, SWALLOW, tint_by="machine", tints=COLOURS, key="Bird, in the colour of its computer"
    )
    headline = ("traffic", "imbalance", "migrations", "migrating", "attraction")
    charts = (
        Chart("traffic", "random_traffic", title="Interactions between machines"),
        Chart("imbalance", "random_imbalance", title="The busiest machine's extra load"),
    )

    entity: Any = parameter(flee, "the behaviour of the entities")
    entities: int = parameter(500, "entities", 1, 1_000_000, fixed=True)
    machines: int = parameter(4, "machines", 1, 64, fixed=True)
    migrating: float = parameter(
        0.02, "a bird's chance to switch computer in a tick", 0, 1, slider=(0, 0.2)
    )

    migrations: int = 0

    def behaviours(self) -> dict[type[Agent], Any]:
        return {Entity: self.entity}

    def setup(self) -> None:
        self._check_density(self.entities)
        machines = np.random.default_rng(self.seed).integers(self.machines, size=self.entities)
        self.add(Entity, self.entities, machine=machines, first_machine=machines)
        self._survey()

    def update(self) -> None:
        if self.tick % SURVEY == 0:
            self._survey()

    def _survey(self) -> None:
        links, organisation = self.network(Entity, LINK)
        self._name_predators(organisation, self.column(Entity, "machine"))
        at_random = self._costs(links, "first_machine", "random_")
        self._surveyed = self._costs(links, "machine", "") | at_random

    def _name_predators(self, organisation: Any, machine: Any) -> None:
        """An entity's predators share its machine, where their organisation outnumbers its own."""
        members = np.zeros((organisation.max() + 1, self.machines), int)
        np.add.at(members, (organisation, machine), 1)
        at_home, on_arrival = outnumbering(members, members), outnumbering(members, members + 1)
        predators = at_home[organisation, machine]
        load = members.sum(axis=0) / (len(machine) + 1)  # below 1, so it only breaks ties
        best = (on_arrival + load).argmin(axis=1)[organisation]
        is_better = on_arrival[organisation, best] < predators
        self.assign(Entity, "predators", predators)
        self.assign(Entity, "refuge", np.where(is_better, best, machine))

    def _costs(self, links: Any, placement: str, prefix: str) -> dict[str, float]:
        machine = self.column(Entity, placement)
        crossing = np.count_nonzero(machine[links[:, 0]] != machine[links[:, 1]])
        busiest = int(np.bincount(machine).max())
        return {
            f"{prefix}traffic": crossing / max(1, len(links)),
            f"{prefix}imbalance": busiest * self.machines / len(machine) - 1,
        }

    def measures(self) -> dict[str, float]:
        return self._surveyed | {"migrations": self.migrations}

    def legend(self) -> list[tuple[Any, ...]]:
        loads = np.bincount(self.column(Entity, "machine"), minlength=self.machines)
        return [
            ("", "Neighbours exchange messages, which is slow between computers."),
            ("", "So birds switch computer until each flock has one colour."),
            ("", "Slow messages now", f"{self._surveyed['traffic']:.0%}"),
            ("", "If none had switched", f"{self._surveyed['random_traffic']:.0%}"),
            *(
                (COLOURS[n % len(COLOURS)], f"Birds on computer {n}", x)
                for n, x in enumerate(loads)
            ),
        ]

    @tool(on="drag")
    def overload(self, x: float, y: float) -> None:
        """Move the entities here to machine 0, and see whether they spread out again."""
        is_near = self._near(Entity, x, y, BRUSH)
        self.assign(Entity, "machine", np.where(is_near, 0, self.column(Entity, "machine")))
