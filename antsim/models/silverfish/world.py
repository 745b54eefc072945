"""The dark room: its parameters, its mouse tools, and what it measures."""

import math
from typing import Any

import numpy as np

from antsim import Agent, Chart, World, button, parameter, tool
from antsim.modelling import MOST_AGENTS, check_room
from antsim.models.silverfish.behaviours import automaton, stomper
from antsim.models.silverfish.census import Census
from antsim.models.silverfish.genes import GENES, MEANINGS, Genome, gains_of, species_of, traits_of
from antsim.models.silverfish.kinds import Crumb, Foot, Silverfish, Splat
from antsim.models.silverfish.looks import HALL, LOOKS

TOTALS = ("births", "stomped", "starved", "died_old")
TREND = 5  # the percent of its range by which a mean gene must move to be named in the read-out
MOST_TRENDS = 3


class DarkRoom(World, name="silverfish"):
    """Silverfish inherit their genes. Hunger and a stomping foot decide whose genes spread.

    Title: Silverfish evolve
    Notice: A species is named after its most extreme genes. The six commonest have a colour.
    Notice: Thrifty and frugal ones need less food to breed, and take over.
    Notice: Shy and timid ones flee from further off. Daring and reckless ones do not when hungry.
    Notice: Those with eggs sit still in the light, and are the easiest to hit.
    Try: Take the foot and stomp only one colour. Can you breed a gene of your choice?
    Try: Set Mutation to 0, and watch the number of species fall.
    Try: Set Haste to 0. What holds speed down now?
    """

    kinds = (Crumb, Splat, Foot, Silverfish)
    size = (120, 80)
    looks = LOOKS
    pace = 20
    headline = ("silverfish", "species", "stomped", "take_the_foot", "give_it_back", "mutation")
    charts = (
        Chart("silverfish", "crumbs", title="Silverfish and food", colours=["#52606d", "#d99a1b"]),
        Chart(*(f"{name} %" for name in GENES), title="Mean genes, in % of their range"),
    )

    # The paper has these controls. All values are ours.
    by_hand: bool = parameter(False, "the light follows the mouse, and a click stomps")
    food: float = parameter(3, "new crumbs in a tick", 0, 1000, slider=(0, 10))
    mutation: float = parameter(0.1, "each gene's chance to change in a child", 0, 1)
    stomping: float = parameter(0.5, "the automatic foot's chance to stomp after a step", 0, 1)
    genes: str = parameter("random", 'at the start: "random" or "minimum"')
    silverfish: int = parameter(300, "at the start", 0, MOST_AGENTS, fixed=True)
    crumbs: int = parameter(300, "at the start", 0, MOST_AGENTS, fixed=True)
    # These are ours.
    crumb_size: int = parameter(4, "bits of food in a new crumb", 1, 1_000_000, slider=(1, 50))
    haste: float = parameter(0.15, "how much dearer a pass is for each step in speed", 0, 1)
    foot_speed: float = parameter(4, "the automatic foot's step", 0, 1000, slider=(0, 8))
    foot_size: float = parameter(24, "its length, and the light's reach", 1, 10_000, slider=(4, 40))
    flashlight: bool = parameter(True, "without it, nobody is scared")
    darkness: float = parameter(0.4, "at 1 you see only what is lit, as in the paper", 0, 1)
    fish: Any = parameter(automaton, "the behaviour of the silverfish")
    foot: Any = parameter(stomper, "the behaviour of the automatic foot")

    births: int = 0
    stomped: int = 0
    starved: int = 0
    died_old: int = 0
    food_eaten: int = 0  # bits
    light_x: float = 0
    light_y: float = 0
    stomp_x: float = 0
    stomp_y: float = 0
    stomp_tick: int = -1000  # the tick in which the foot last came down

    def behaviours(self) -> dict[type[Agent], Any]:
        return {Silverfish: self.fish, Foot: self.foot}

    def setup(self) -> None:
        if self.genes not in ("random", "minimum"):
            raise ValueError(f'`genes` must be "random" or "minimum", but it is {self.genes!r}.')
        self._census = Census()
        self.light_x, self.light_y = self.width / 2, self.height / 2
        radius, beam = self.foot_size / 2, self.foot_size * self.flashlight
        self.add(Foot, x=self.light_x, y=self.light_y, heading=0, radius=radius, beam=beam)
        self.add(Crumb, self.crumbs, amount=self.crumb_size)
        self.add(Silverfish, self.silverfish)

    def add(self, kind: Any, count: int = 1, behaviour: int = 0, **values: Any) -> Any:
        """New silverfish get the genes that are not given as those at the start did."""
        if kind is Silverfish:
            check_room(self, kind, count)
            values = self._starting_values(max(0, int(count))) | values
            genes = [checked_gene(name, values[name]) for name in GENES]
            values["species"] = species_of(*genes)
        return super().add(kind, count, behaviour, **values)

    def _starting_values(self, count: int) -> dict[str, Any]:
        draw = np.random.default_rng(int(self.random(0, 2**53))).integers
        values: dict[str, Any] = {"heading": 90 * draw(0, 4, count)}
        for name, (low, high, _) in GENES.items():
            values[name] = draw(low, high + 1, count) if self.genes == "random" else low
        return values

    @property
    def automatic(self) -> bool:
        return not self.by_hand

    @button(when="automatic")
    def take_the_foot(self) -> None:
        """Steer it with the mouse, and click to stomp."""
        self.by_hand = True

    @button(when="by_hand")
    def give_it_back(self) -> None:
        """Let the automatic foot go on."""
        self.by_hand = False

    @tool(on="move", when="by_hand")
    def shine(self, x: float, y: float) -> None:
        """Point the flashlight."""
        self.light_x, self.light_y = x, y

    @tool(when="by_hand")
    def stomp(self, x: float, y: float) -> None:
        """Click to bring the foot down."""
        self.shine(x, y)
        self.stomp_x, self.stomp_y, self.stomp_tick = x, y, self.tick

    def finished(self) -> bool:
        return self.tick > 0 and not self.count(Silverfish)

    def ending(self) -> str:
        return f"The last silverfish died in tick {self.tick:,}."

    def measures(self) -> dict[str, float]:
        measures: dict[str, float] = {
            "silverfish": self.count(Silverfish),
            "crumbs": self.count(Crumb),
            "species": int(np.count_nonzero(np.bincount(self.column(Silverfish, "species")))),
        }
        for name in TOTALS:
            measures[name] = getattr(self, name)
        return measures | mean_genes(self, Silverfish)

    def legend(self) -> list[tuple[Any, ...]]:
        counts = {"alive": self.count(Silverfish), "stomped": self.stomped, "starved": self.starved}
        fates = ", ".join(f"{count:,} {fate}" for fate, count in counts.items() if count)
        # Where all genes start at their least, all species would have the same extreme traits.
        traits = traits_of if self.genes == "random" else gains_of
        species = self._census.rows(self.column(Silverfish, "species"), traits)
        lists = [*self._trends(), ("", "The commonest species now:"), *species]
        return [("", fates), *(lists if species else [])]

    def _trends(self) -> list[tuple[str, ...]]:
        """The genes whose means have moved furthest from where they start on average."""
        start, means = 50 * (self.genes == "random"), mean_genes(self, Silverfish)
        moved = {name: abs(means[f"{name} %"] - start) for name in GENES}
        genes = sorted((name for name in GENES if moved[name] >= TREND), key=lambda n: -moved[n])
        rows = [
            ("", MEANINGS[name], gene_text(name, start), gene_text(name, means[f"{name} %"]))
            for name in genes[:MOST_TRENDS]
        ]
        if not rows:
            return [("", "No gene has evolved far yet.")]
        return [("", "", "Average at first", "Now"), *rows]


class Boom(DarkRoom, name="silverfish-boom"):
    """Sixteen silverfish find a hall full of food. They multiply, eat it bare, and starve.

    Title: Boom and bust
    Notice: Each colony spreads as a disc, and starves from the middle.
    Notice: Faster mutants reach the food first, so the rim takes another colour.
    Try: Set Mutation to 0, and reset. How much later does the food run out?
    Try: Raise Food after the crash. How many can the hall feed?
    """

    size = (600, 400)
    looks = HALL
    pace = 30
    genes = "minimum"
    silverfish = 16
    crumbs = 15_000
    crumb_size = 40
    darkness = 0.1
    food = 3
    stomping = 0
    foot_size = 40


def mean_genes(world: World, kind: type[Genome]) -> dict[str, float]:
    """In percent of each gene's range, so that all six fit in one chart."""
    count, means = world.count(kind), {}
    for name, (low, high, _) in GENES.items():
        mean = float(world.column(kind, name).sum()) / count if count else math.nan
        means[f"{name} %"] = 100 * (mean - low) / (high - low)
    return means


def gene_text(name: str, percent: float) -> str:
    low, high, _ = GENES[name]
    return f"{low + (high - low) * percent / 100:.{int(high < 10)}f}"


def checked_gene(name: str, values: Any) -> Any:
    low, high, _ = GENES[name]
    numbers = np.asarray(values)
    if not np.isin(numbers, range(low, high + 1)).all():
        raise ValueError(f"`{name}` must be a whole number from {low} to {high}, not {values!r}.")
    return numbers.astype(int)
