"""The scenarios `boids` and `boids-food-chain`: their parameters, tools and measures."""

from numbers import Real
from typing import Any, ClassVar

import numpy as np

from antsim import Agent, Chart, button, parameter, tool
from antsim.modelling import MOST_AGENTS, one_for_each
from antsim.models.boids.behaviours import flock, hunt
from antsim.models.boids.kinds import Boid
from antsim.models.boids.looks import HUNTERS, LOOKS, hunter_name
from antsim.models.boids.sky import Sky
from antsim.models.boids.states import MEANINGS, SURVEY, Surveyor, state_of

PREDATOR_SIGHT = 20
MOST_RANKS = 10
BRUSH = 5  # the radius of the dye tool
CLUTCH = 20  # the boids that a click drops
NEWCOMER_WAIT = 300  # ticks, on average, until a rank that has died out gets a newcomer

STATES = Chart("grouped", "kept", title="Gas, liquid, solid", colours=["#2f8fff", "#ff5a26"])


class Flock(Sky, name="boids"):
    """Each bird heeds only its neighbours. Their attraction makes a gas, a liquid or a solid flock.

    Title: Flocking boids
    Notice: No boid leads, and yet a flock turns as one.
    Notice: A solid flock flies in straight rows, though no boid knows of rows.
    Try: Drag Attraction to 1, and then to 9. Where does the state change?
    Try: Dye a stripe across a flock. A liquid blurs it, and a solid keeps it.
    Try: Melt a solid with Jitter. Does Alignment cool it again?
    Try: Drop a hawk into a flock.
    """

    kinds = (Boid,)
    looks = LOOKS
    headline: ClassVar[tuple[str, ...]] = ("boids", "attraction")
    charts: ClassVar[tuple[Chart, ...]] = (STATES, Chart("groups", title="Groups of five or more"))

    # The paper has species and a food chain, without any numbers. All values here are ours.
    boid: Any = parameter(flock, "a behaviour for every species, or a list with one for each")
    predator: Any = parameter(hunt, "the behaviour of the predators")
    boids: int = parameter(240, "at the start, without predators", 0, MOST_AGENTS, fixed=True)
    species: int = parameter(1, "that share the bottom of the food chain", 1, 1000, fixed=True)
    predators: Any = parameter(0, "how many arrive, or a list with the number of each rank")
    truce: int = parameter(0, "ticks until the predators arrive", 0, fixed=True)
    fear: float = parameter(4, "how strongly a predator repels", 0, 10)
    predator_speed: float = parameter(1.3, "a boid's is 1.2", 0, 10, slider=(0.5, 2.5))
    ecosystem: bool = parameter(False, "births, starving and newcomers")
    breeding: float = parameter(
        0.006, "a boid's chance of a chick, at best", 0, 1, slider=(0, 0.02)
    )

    catches: int = 0
    births: int = 0
    birth_chance: float = 0  # for each boid in this tick

    def behaviours(self) -> dict[type[Agent], Any]:
        return {Boid: [*one_for_each(self, "boid", "species"), self.predator]}

    def setup(self) -> None:
        self._ranks = checked_ranks(self.predators)
        self._check_density(self.boids + sum(self._ranks))
        self._add_boids(self.boids)
        if self.truce == 0:
            self._end_truce()
        self._surveyor = Surveyor(self.boids)
        self._surveyed = self._surveyor.survey(self)

    def _add_boids(self, count: int, **place: Any) -> None:
        """Share them out evenly among the species."""
        for species in range(min(count, self.species)):
            self.add(Boid, len(range(species, count, self.species)), species=species, **place)

    def _end_truce(self) -> None:
        for rank, count in enumerate(self._ranks, 1):
            self.add(Boid, count, rank=rank)

    def add(self, kind: Any, count: int = 1, behaviour: int = 0, **values: Any) -> Any:
        """New boids get the behaviour and the build of their `species`, or of their `rank`."""
        if kind is not Boid:
            return super().add(kind, count, behaviour, **values)
        rank, species = values.get("rank", 0), values.get("species", behaviour)
        if np.ndim(rank) or rank not in range(MOST_RANKS + 1):
            raise ValueError(f"`rank` must be one number from 0 to {MOST_RANKS}.")
        if np.ndim(species) or species not in range(self.species):
            raise ValueError(f"`species` must be one number from 0 to {self.species - 1}.")
        if rank == 0:
            build = {"species": species, "attraction": self.attraction}
            return super().add(kind, count, species, **build | values)
        build = {"speed": self.predator_speed, "sight": PREDATOR_SIGHT, "radius": 1 + 0.6 * rank}
        return super().add(kind, count, self.species, **build | values | {"species": -rank})

    def update(self) -> None:
        if self.tick + 1 == self.truce:
            self._end_truce()
        if self.ecosystem:
            self._keep_ecosystem()
        if self.tick % SURVEY == 0:
            self._surveyed = self._surveyor.survey(self)

    def _keep_ecosystem(self) -> None:
        """The sky feeds as many boids as it began with, and no rank stays extinct."""
        counts = self._head_counts()
        self.birth_chance = self.breeding * (1 - counts[0] / max(1, self.boids))
        for rank, wanted in enumerate((self.boids, *self._ranks)):
            is_missing = wanted and not counts[rank] and self.tick >= self.truce
            if is_missing and self.random() < 1 / NEWCOMER_WAIT:
                self.add(Boid, rank=rank)

    def _head_counts(self) -> list[int]:
        """For each rank, from the bottom up."""
        ranks = self.column(Boid, "rank")
        counts: list[int] = np.bincount(ranks, minlength=len(self._ranks) + 1).tolist()
        return counts

    def measures(self) -> dict[str, float]:
        boids, *predators = self._head_counts()
        measures: dict[str, float] = {"boids": boids, "predators": sum(predators)}
        if len(self._ranks) > 1:
            measures |= {f"rank_{n + 1}": predators[n] for n in range(len(self._ranks))}
        return measures | {"catches": self.catches, "births": self.births} | self._surveyed

    @property
    def state(self) -> str:
        """Whether the flock is a "gas", a "liquid" or a "solid"."""
        return state_of(self._surveyed["grouped"], self._surveyed["kept"])

    def _hunters(self) -> dict[int, int]:
        """How many there are of each rank that the world began with, or that is there now."""
        wanted, counts = dict(enumerate(self._ranks, 1)), self._head_counts()
        return {rank: n for rank, n in enumerate(counts) if rank and (n or wanted.get(rank))}

    def legend(self) -> list[tuple[Any, ...]]:
        rows: list[tuple[Any, ...]] = [("", "Boids", self._head_counts()[0])]
        for rank, count in self._hunters().items():
            rows.append((HUNTERS[(rank - 1) % len(HUNTERS)], f"{hunter_name(rank)}s", count))
        if len(rows) > 1 or self.catches:
            rows.append(("", "Birds eaten", self.catches))
        return [
            *rows,
            ("", "Boids in a flock", f"{self._surveyed['grouped']:.0%}"),
            ("", "State", self.state),
            ("", MEANINGS[self.state]),
        ]

    @tool(on="drag")
    def dye(self, x: float, y: float) -> None:
        """Draw a stripe across a flock. A liquid blurs it, and a solid keeps it."""
        self.assign(Boid, "dyed", self.column(Boid, "dyed") | self._near(Boid, x, y, BRUSH))

    @property
    def _has_dye(self) -> bool:
        return bool(self.column(Boid, "dyed").any())

    @button(when="_has_dye")
    def wash(self) -> None:
        """Take the dye off all boids."""
        self.assign(Boid, "dyed", False)

    @tool
    def drop_hawk(self, x: float, y: float) -> None:
        """Click to let a predator loose."""
        self.add(Boid, rank=1, x=x, y=y)

    @tool
    def drop_boids(self, x: float, y: float) -> None:
        """Click to let some new boids fly up."""
        self._add_boids(CLUTCH, x=x, y=y)


class FoodChain(Flock, name="boids-food-chain"):
    """Hawks hunt the flocks, and eagles hunt the hawks.

    Title: A food chain in the sky
    Notice: A flock opens round a hawk, and closes again behind it.
    Notice: Hunters starve without prey, and split in two when they are well fed.
    Try: Drag Attraction to 1, and then to 9. Which flock loses fewer boids?
    Try: Set Fear to 0.
    """

    size = (360, 240)
    boids = 700
    predators = (12, 2)
    ecosystem = True
    headline = ("attraction", "fear")
    charts = (
        Chart("boids", title="Boids"),
        Chart("predators", title="Predators", colours=HUNTERS[:1]),
        STATES,
    )


def checked_ranks(predators: Any) -> list[int]:
    """How many predators there are of each rank, from 1 up."""
    ranks = list(predators) if isinstance(predators, list | tuple) else [predators]
    if not all(map(is_count, ranks)):
        raise ValueError(
            f"`predators` must be a whole number of at least 0, or a list of them such as "
            f"[12, 2], but it is {predators!r}."
        )
    if len(ranks) > MOST_RANKS:
        raise ValueError(f"`predators` lists {len(ranks)} ranks, and the limit is {MOST_RANKS}.")
    return [int(count) for count in ranks]


def is_count(value: Any) -> bool:
    """2.0 is one too, since that is what `numpy.linspace` gives to a sweep."""
    is_number = isinstance(value, Real) and not isinstance(value, bool)
    return bool(is_number and value >= 0 and value % 1 == 0)
