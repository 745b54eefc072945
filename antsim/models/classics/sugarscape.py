"""Sugarscape. J. M. Epstein and R. Axtell, Growing Artificial Societies, chapter 2, 1996."""

import math

import numpy as np

from antsim import Agent, Chart, Field, Histogram, Looks, Oval, Place, Sprite, World, parameter


class Forager(Agent):
    def __init__(self) -> None:
        self.sight = self.choice(range(1, 7))
        self.appetite = self.choice(range(1, 5))
        self.sugar: float = self.choice(range(5, 26))

    def step(self) -> None:
        free = [cell for cell in self.cells(self.sight, diagonal=False) if self.is_free(cell)]
        if free:
            self.move_to(max(free, key=self.appeal))
        self.sugar += self.harvest("sugar") - self.appetite
        if self.sugar <= 0:
            self.die()

    def appeal(self, cell: Place) -> tuple[float, float, float]:
        """The most sugar wins. Among equals the nearest does, and then chance."""
        return self.sense("sugar", at=cell), -math.dist(self.place, cell), self.random()


class Sugarscape(World, name="sugarscape"):
    """Foragers move to the sweetest free cell in sight, eat its sugar, and starve without any.

    Notice: the population falls to what the two hills can feed.
    Notice: the survivors need less and see further than the first ones did, and their stores of
    sugar become very unequal.
    Try: lower `regrowth`.
    Try: let a rich forager `clone` itself, move the child to a free cell, and watch sight and
    appetite evolve.
    """

    kinds = (Forager,)
    size, cells, capacity = 50, True, 1
    order = "random"  # who comes first gets the cell and its sugar
    foragers: int = parameter(400, "how many there are at the start", 0, fixed=True)
    regrowth: float = parameter(1, "the sugar that a cell gains in a tick", 0, 4)
    peak: int = parameter(4, "the most sugar on a hilltop", 0, 10)
    headline, pace = ("foragers", "sight", "appetite", "regrowth"), 8
    charts = (Chart("foragers"), Chart("sight", "appetite"), Histogram(Forager, "sugar"))
    looks = Looks(
        colour_by="sugar",
        colours=["ivory", "goldenrod"],
        sprites={Forager: Sprite([Oval(0, 0, 1.6, 1.6, "darkred")])},
    )

    def fields(self) -> dict[str, Field]:
        y, x = np.indices((self.height, self.width))
        east, north = x / self.width, y / self.height
        to_top = np.minimum(np.hypot(east - 0.3, north - 0.3), np.hypot(east - 0.7, north - 0.7))
        hills = np.ceil(self.peak * (1 - to_top / 0.42)).clip(0)
        return {"sugar": Field(growth=self.regrowth, most=hills)}

    def setup(self) -> None:
        self.fill("sugar", self.fields()["sugar"].most)
        self.add(Forager, self.foragers)

    def measures(self) -> dict[str, float]:
        count = self.count(Forager) or math.nan  # there is no mean of nobody
        return {
            "foragers": self.count(Forager),
            "sight": self.column(Forager, "sight").sum() / count,
            "appetite": self.column(Forager, "appetite").sum() / count,
        }

    def legend(self) -> list[tuple[str, ...]]:
        alive = ("", "Foragers alive", f"{self.count(Forager):,} of {self.foragers:,}")
        means = [
            ("", "Mean sight", f"{self.latest['sight']:.1f} cells"),
            ("", "Mean appetite", f"{self.latest['appetite']:.1f} sugar a tick"),
        ]
        return [alive, *means] if self.count(Forager) else [alive]

    def finished(self) -> bool:
        return self.count(Forager) == 0
