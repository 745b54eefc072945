"""The Lotka-Volterra equations, and how to fit them to a run.

dH/dt = birth * H - predation * H * W
dW/dt = gain * H * W - death * W
"""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from antsim.models.hunting.looks import COLOURS

if TYPE_CHECKING:
    from numpy.typing import NDArray
    from pandas import DataFrame

STEPS = 10  # in a tick
SPAN = 10  # ticks over which a growth rate is measured, to even out chance
MOST_HARES = 1e12  # without wolves, the equations would grow beyond any float


class Rates(NamedTuple):
    birth: float
    predation: float
    gain: float
    death: float

    @property
    def period(self) -> float:
        """The ticks that a small swing takes. A large one takes longer."""
        return math.tau / math.sqrt(self.birth * self.death)

    def advance(self, hares: float, wolves: float) -> tuple[float, float]:
        """One tick later. Dividing by the losses keeps the numbers above 0 and the orbit closed."""
        birth, predation, gain, death = self
        for _ in range(STEPS):
            hares *= (STEPS + birth) / (STEPS + predation * wolves)
            wolves *= (STEPS + gain * hares) / (STEPS + death)
        return min(hares, MOST_HARES), wolves

    def solve(self, hares: float, wolves: float, ticks: int) -> list[tuple[float, float]]:
        """The hares and wolves at the start, and after each tick."""
        path = [(hares, wolves)]
        for _ in range(ticks):
            path.append(self.advance(*path[-1]))
        return path


def fit(history: DataFrame) -> Rates:
    """In the equations, each kind's growth per head is a straight line in the other's number."""
    animals = history[["hares", "wolves"]]
    if len(animals) < 5 * SPAN or not animals.all(axis=None):
        raise ValueError(
            f"A fit needs {5 * SPAN} ticks or more, with hares and wolves alive in all of them. "
            "Run for longer, or give a part, such as `world.history[:500]`."
        )
    growth = animals.map(math.log).diff(SPAN)[SPAN:] / SPAN
    mean = animals.rolling(SPAN + 1).mean()[SPAN:]
    slope, birth = np.polyfit(mean.wolves, growth.hares, 1)
    gain, offset = np.polyfit(mean.hares, growth.wolves, 1)
    rates = Rates(float(birth), float(-slope), float(gain), float(-offset))
    if min(rates) <= 0:
        raise ValueError(f"This run does not swing as the equations do: its fit is {rates}.")
    return rates


def matching_path(history: DataFrame, rates: Rates) -> NDArray[np.float64]:
    """The equations allow swings of any size. Take the run's median one, in step with the run."""
    run = history[["hares", "wolves"]].to_numpy(float)
    # This sum stays the same along an orbit, and is larger for a wider one.
    widths = run @ (rates.gain, rates.predation) - np.log(run) @ (rates.death, rates.birth)
    hares, wolves = run[np.argsort(widths)[len(run) // 2]]
    shifts = min(round(2 * rates.period), 1000)
    path = np.array(rates.solve(float(hares), float(wolves), len(run) + shifts))
    windows = (path[shift : shift + len(run)] for shift in range(shifts))
    return min(windows, key=lambda window: np.square(np.log(window / run)).sum())


def plot_beside(history: DataFrame, rates: Rates) -> None:
    """A run, and in black the equations, in a new pyplot figure."""
    import matplotlib.pyplot as plt  # only now, since it takes a second

    hares, wolves = matching_path(history, rates).T
    figure = plt.figure(figsize=(9, 3.6), layout="constrained")
    layout: Any = [["hares", "phase"], ["wolves", "phase"]]
    axes = figure.subplot_mosaic(layout, width_ratios=(3, 2))
    for name, ideal, colour in zip(("hares", "wolves"), (hares, wolves), COLOURS, strict=True):
        axes[name].plot(history.tick, history[name], color=colour)
        axes[name].plot(history.tick, ideal, "k", linewidth=1)
        axes[name].set(ylabel=name, ylim=0)
    axes["wolves"].set(xlabel="tick")
    axes["phase"].plot(history.hares, history.wolves, linewidth=1, label="forest")
    axes["phase"].plot(hares, wolves, "k", label="Lotka-Volterra, fitted")
    axes["phase"].set(xlabel="hares", ylabel="wolves", xlim=0, ylim=0)
    axes["phase"].legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=2, frameon=False)
