"""The ant world itself: its parameters, its landscape, and what it measures."""

import math
from dataclasses import replace
from typing import Any, ClassVar

import numpy as np

from antsim import Agent, Field, World, parameter, tool
from antsim.modelling import MOST_AGENTS, check_room, one_for_each
from antsim.models.ants.behaviours import grazer, hunter, worker
from antsim.models.ants.kinds import Ant, Beetle, Carcass, Food, Hill, Prey
from antsim.models.ants.looks import LOOKS, TINTS
from antsim.models.ants.names import COLONIES

ROOM_PER_ANT = 4  # square units, when a large colony starts out round its hill
NEWCOMER_WAIT = 500  # ticks, on average, until a missing beetle or prey walks in
TOTALS = ("delivered", "births", "deaths", "immigrations", "hauls")
KILLS = ("ants_killed", "beetles_killed", "prey_killed")
LEDGER = ("food_made", "food_eaten", "food_lost")


class AntWorld(World):
    """Ants look for food, and carry it home to their hill."""

    kinds = (Hill, Food, Carcass, Prey, Beetle, Ant)
    looks = LOOKS
    headline: ClassVar[tuple[str, ...]] = ("ants", "beetles", "delivered", "evaporation", "piles")

    ant: Any = parameter(worker, "a behaviour for every colony, or a list with one for each")
    beetle: Any = parameter(hunter, "the behaviour of the beetles")
    ants: int = parameter(200, "ants at the start, in all", 0, MOST_AGENTS, fixed=True)
    colonies: int = parameter(
        1, "hills; of several, every other one is capitalist", 1, 8, fixed=True
    )
    beetles: int = parameter(
        0, "at the start; with fewer, more walk in", 0, MOST_AGENTS, slider=False
    )
    prey: int = parameter(0, "the most prey", 0, MOST_AGENTS, slider=False)
    rocks: int = parameter(0, "rocks", 0, 100_000, fixed=True)
    piles: int = parameter(3, "the most piles of food at a time", 0, 100_000)
    pile_size: int = parameter(300, "crumbs in a new pile", 1, 10**9, slider=(1, 3000))
    pile_wait: float = parameter(
        300, "ticks, on average, until a pile is replaced", 1, slider=(1, 5000)
    )
    ecosystem: bool = parameter(False, "hunger, old age, births and immigration")
    evaporation: float = parameter(
        0.01, "the share of scent that fades in a tick", 0, 1, slider=(0, 0.2)
    )
    diffusion: float = parameter(0.1, "the share of a trail that spreads in a tick", 0, 1)
    beetle_speed: float = parameter(1.1, "an ant's is 1", 0, 100, slider=(0, 3))

    delivered: int = 0
    births: int = 0
    deaths: int = 0
    immigrations: int = 0
    hauls: int = 0  # carcasses that a team brought home
    ants_killed: int = 0  # by beetles
    beetles_killed: int = 0
    prey_killed: int = 0
    food_made: int = 0
    food_eaten: int = 0
    food_lost: int = 0  # rotted, or dropped by the dying

    def behaviours(self) -> dict[type[Agent], Any]:
        return {
            Ant: one_for_each(self, "ant", "colonies"),
            Beetle: self.beetle,
            Prey: grazer,
        }

    def fields(self) -> dict[str, Field]:
        scent = Field(least=0.001, layers=self.colonies, walls_absorb=True, outside=0, bits=32)
        return {
            "trail": replace(scent, diffusion=self.diffusion, evaporation=self.evaporation),
            "alarm": replace(scent, diffusion=0.8, evaporation=0.08),
        }

    def setup(self) -> None:
        check_room(self, Ant, self.ants)
        self._hill_places = places_for_hills(self)
        for _ in range(self.rocks):
            self._add_rock()
        for colony, (x, y) in enumerate(self._hill_places):
            self._found_colony(colony, x, y)
        self._add_piles(self.piles)
        self.add(Beetle, self.beetles, speed=self.beetle_speed)
        self.add(Prey, self.prey)

    def _spot(self, clearance: float) -> tuple[float, float]:
        """A random place off the edge, clear of rocks and hills, if there is one to be found."""
        margin = min(11, self.width // 4, self.height // 4)
        for _ in range(100):
            x = self.random(margin, self.width - margin)
            y = self.random(margin, self.height - margin)
            near = self.walls[int(y) - margin : int(y) + margin, int(x) - margin : int(x) + margin]
            if not near.any() and all(
                math.dist((x, y), hill) > clearance for hill in self._hill_places
            ):
                break
        return x, y

    def _add_rock(self) -> None:
        x, y = self._spot(clearance=25)
        length, angle = self.random(3.5, 8), self.random(0, math.pi)
        width = length * self.random(0.6, 0.9)
        dy, dx = np.mgrid[-8:9, -8:9]
        along = dx * math.cos(angle) + dy * math.sin(angle)
        across = dy * math.cos(angle) - dx * math.sin(angle)
        if all(math.dist((x, y), hill) > length + Hill.radius for hill in self._hill_places):
            self.build_wall(
                int(x) - 8, int(y) - 8, (along / length) ** 2 + (across / width) ** 2 <= 1
            )

    def _found_colony(self, colony: int, x: float, y: float) -> None:
        count = len(range(colony, self.ants, self.colonies))
        capitalist = self.colonies > 1 and colony % 2 == 0
        self.add(Hill, x=x, y=y, colony=colony, capitalist=capitalist, population=count)
        # A sunflower's spiral fills a disc evenly.
        order = np.arange(count)
        distance = np.sqrt(order * ROOM_PER_ANT / math.pi)
        angle = order * math.pi * (3 - math.sqrt(5))
        xs = (x + distance * np.cos(angle)) % self.width
        ys = (y + distance * np.sin(angle)) % self.height
        in_rock = self.walls[ys.astype(int) % self.height, xs.astype(int) % self.width]
        xs[in_rock], ys[in_rock] = x, y
        self.add(Ant, count, x=xs, y=ys, colony=colony)

    def _add_piles(self, count: int) -> None:
        spots = [self._spot(clearance=self.pile_distance()) for _ in range(count)]
        xs, ys = [x for x, _ in spots], [y for _, y in spots]
        self.add(Food, count, x=xs, y=ys, amount=self.pile_size)

    def add(self, kind: Any, count: int = 1, behaviour: int = 0, **values: Any) -> Any:
        """New ants get their colony's hill and behaviour, and new food goes into the books."""
        if kind is Ant:
            behaviour = values.get("colony", 0)
            if behaviour not in range(self.colonies):
                raise ValueError(f"`colony` must be one number from 0 to {self.colonies - 1}.")
            if behaviour >= self.count(Hill):
                raise ValueError("An ant needs a hill first. Start `setup` with `super().setup()`.")
            values["home"] = self.agents(Hill)[behaviour]
        last = super().add(kind, count, behaviour, **values)
        if kind in (Food, Carcass):
            self.food_made += int(np.broadcast_to(values.get("amount", kind.amount), count).sum())
        return last

    def pile_distance(self) -> float:
        """The least distance from a new pile to any hill."""
        return min(25, self.width / 4)

    def update(self) -> None:
        if self._chance((self.piles - self.count(Food)) / self.pile_wait):
            self._add_piles(1)
        if self.prey and self._chance((self.prey - self.count(Prey)) / NEWCOMER_WAIT):
            self.add(Prey)
        if self.ecosystem and self._chance((self.beetles - self.count(Beetle)) / NEWCOMER_WAIT / 4):
            self.add(Beetle, x=0 if self._chance(0.5) else self.width)

    def _chance(self, probability: float) -> bool:
        return self.random() < probability

    @tool
    def drop_food(self, x: float, y: float) -> None:
        """Click to drop a pile of food."""
        self.add(Food, x=x, y=y, amount=self.pile_size)

    @tool
    def drop_beetle(self, x: float, y: float) -> None:
        """Click to drop a beetle."""
        self.add(Beetle, x=x, y=y, speed=self.beetle_speed)

    @tool(on="drag")
    def draw_walls(self, x: float, y: float) -> None:
        """Drag to draw a wall."""
        self.build_wall(int(x) - 1, int(y) - 1, np.ones((3, 3)))

    @tool(on="drag")
    def erase_walls(self, x: float, y: float) -> None:
        """Drag to rub out walls and rocks."""
        self.erase_wall(int(x) - 3, int(y) - 3, np.ones((7, 7)))

    def measures(self) -> dict[str, float]:
        measures: dict[str, float] = {"ants": self.count(Ant), "beetles": self.count(Beetle)}
        for name in TOTALS + KILLS + LEDGER:
            measures[name] = getattr(self, name)
        if self.colonies > 1:
            measures |= self._colony_measures()
        return measures

    def _colony_measures(self) -> dict[str, float]:
        # A small copy is quicker to go through many times.
        colony, account = self.column(Ant, "colony").astype(np.int8), self.column(Ant, "account")
        owners = np.flatnonzero(account)
        owned, owners_colony = account[owners], colony[owners]
        measures: dict[str, float] = {}
        for number, hill in enumerate(self.agents(Hill)[: self.colonies]):
            ants, accounts = int(np.count_nonzero(colony == number)), owned[owners_colony == number]
            savings = int(accounts.sum())
            measures[f"ants_{number}"] = ants
            measures[f"delivered_{number}"] = hill.delivered
            measures[f"starved_{number}"] = hill.starved
            measures[f"wealth_{number}"] = hill.store + savings
            measures[f"inequality_{number}"] = (
                gini(accounts, ants, hill.store + savings) if savings else 0.0
            )
        return measures

    def legend(self) -> list[tuple[Any, ...]]:
        hills = self.agents(Hill)[: self.colonies]
        rows = (
            self._standings(hills)
            if len(hills) > 1
            else [
                ("", "Ants", self.count(Ant)),
                ("", "Crumbs delivered", self.delivered),
            ]
        )
        if self.beetles or self.count(Beetle) or self.ants_killed:
            rows += [
                ("", "Beetles", self.count(Beetle)),
                ("", "Ants eaten by beetles", self.ants_killed),
            ]
        return rows

    def _standings(self, hills: list[Hill]) -> list[tuple[Any, ...]]:
        ants = np.bincount(self.column(Ant, "colony"), minlength=self.colonies).tolist()
        rows = [
            (TINTS[hill.colony], self._name_of(hill), ants[hill.colony], hill.delivered)
            for hill in hills
        ]
        first, second, *_ = sorted(hills, key=lambda hill: -hill.delivered)
        lead = first.delivered - second.delivered
        crumbs = "1 crumb" if lead == 1 else f"{lead:,} crumbs"
        verb = "won" if self.over else "leads"
        news = f"{COLONIES[first.colony]} {verb} by {crumbs}." if lead else f"Nobody {verb}."
        return [("", "", "Ants", "Fetched"), *rows, ("", news)]

    def _name_of(self, hill: Hill) -> str:
        return f"{COLONIES[hill.colony]} {'capitalists' if hill.capitalist else 'communists'}"


def places_for_hills(world: AntWorld) -> list[tuple[float, float]]:
    """One hill stands in the middle, and several stand in a ring."""
    spread = 0.3 if world.colonies > 1 else 0
    angles = [math.tau * colony / world.colonies for colony in range(world.colonies)]
    return [
        (world.width * (0.5 - spread * math.cos(a)), world.height * (0.5 + spread * math.sin(a)))
        for a in angles
    ]


def gini(accounts: Any, count: int, wealth: int) -> float:
    """0 if all own the same, and near 1 if one owns all. The rest of `wealth` is shared equally.

    Of the `count` ants, those without a crumb need not be among the `accounts`.
    """
    ranks = np.arange(count + 1 - 2 * len(accounts), count, 2)
    return int(np.sort(accounts) @ ranks) / (count * wealth)
