"""Boltzmann wealth. A. Dragulescu and V. Yakovenko, Eur. Phys. J. B 17, 723-729, 2000."""

import numpy as np

from antsim import Agent, Chart, Histogram, Looks, Oval, Sprite, World, parameter


class Trader(Agent):
    def __init__(self, coins: int) -> None:
        self.coins = coins

    def step(self) -> None:
        self.move_to(self.choice(self.cells()))
        others = self.nearby(Trader, within=0)
        if others and self.coins > self.world.reserve:
            self.choice(others).coins += 1
            self.coins -= 1


class Wealth(World, name="wealth"):
    """All start equally rich, walk about, and give a coin to someone in the same cell.

    Notice: the rule is fair, yet soon most have little and a few have much.
    Notice: the histogram tends to a geometric distribution, and the Gini index (0: all equal,
    1: one has all) to about 0.55.
    Try: click on a rich trader. Does it stay rich?
    Try: what does a `reserve` do, or one below 0?
    """

    kinds = (Trader,)
    size, cells = 20, True
    order = "random"  # a turn changes another trader
    traders: int = parameter(500, "how many there are", 1, fixed=True)
    coins: int = parameter(4, "what each has at the start", 1, fixed=True)
    reserve: int = parameter(0, "coins never given away; below 0 is debt", slider=(-5, 5))
    headline, pace = ("gini", "richest", "reserve"), 20
    charts = (Histogram(Trader, "coins"), Chart("gini"))
    looks = Looks(
        ground="ivory",
        grain=0,
        sprites={
            Trader: Sprite([Oval(0, 0, 1.6, 1.6)], colour_by="coins", range=(0, 16), tile=False)
        },
    )

    def setup(self) -> None:
        self.add(Trader, self.traders, coins=self.coins)

    def measures(self) -> dict[str, float]:
        coins = np.sort(self.column(Trader, "coins"))
        gini = 1 + (1 - 2 * coins.cumsum().sum() / coins.sum()) / len(coins)
        return {"gini": gini, "richest": coins.max()}

    def legend(self) -> list[tuple[str, ...]]:
        coins = np.sort(self.column(Trader, "coins"))
        shares = coins / coins.sum()
        return [
            ("", "The richest tenth own", f"{shares[len(coins) * 9 // 10 :].sum():.0%}"),
            ("", "The poorer half own", f"{shares[: len(coins) // 2].sum():.0%}"),
            ("", "The richest has", f"{coins.max():,} coins"),
            ("", "Inequality (Gini index)", f"{self.latest['gini']:.2f}"),
        ]
