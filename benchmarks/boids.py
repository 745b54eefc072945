"""The long statistical runs of the boid worlds: `python -m benchmarks.boids [--only STUDY ...]`.

The model was tuned on seeds below 100.
"""

import argparse
import math
from functools import partial
from typing import Any

import numpy as np
import pandas
from PIL import Image, ImageChops, ImageDraw

from antsim.experiments import summarise, sweep
from antsim.models.boids.balancing import Balancing, bolt, flee, follow
from antsim.models.boids.behaviours import evolve, flock, huddle, scatter
from antsim.models.boids.kinds import Boid
from antsim.models.boids.states import CONDENSED, FROZEN
from antsim.models.boids.world import Flock, FoodChain
from tests.helpers.phenomena import STATES, lattice_order

ATTRACTIONS = list(STATES.values())


def seeds(count: int) -> range:
    return range(100, 100 + count)


class WithLattice(Flock):
    """A check on the states that is independent of `grouped` and `kept`."""

    def measures(self) -> dict[str, float]:
        order = lattice_order(self) if self.tick % 100 == 0 else np.nan
        return super().measures() | {"lattice": order}


def averaged(histories: pandas.DataFrame, since: int, by: list[str]) -> pandas.DataFrame:
    """One row for each run, with its means from a tick on."""
    assert histories.error.isna().all(), histories.error.dropna().iloc[0]
    late = histories[histories.tick >= since].drop(columns=["tick", "error"])
    return late.groupby([*by, "seed"], sort=False).mean().reset_index()


def report(title: str, table: pandas.DataFrame, *measures: str, digits: int = 3) -> None:
    summaries = {measure: summarise(table, measure) for measure in measures}
    shown = summaries[measures[0]].drop(columns=["mean", "low", "high"])
    form = f"{{mean:.{digits}f}} ({{low:.{digits}f}} to {{high:.{digits}f}})"
    for measure, summary in summaries.items():
        shown[measure] = [form.format(**row) for row in summary.to_dict("records")]
    print(f"\n{title}\n{shown.to_string(index=False)}", flush=True)


def crossing(curve: pandas.DataFrame, measure: str, level: float) -> float:
    """The attraction at which one seed's curve first reaches a level, by linear interpolation."""
    first = int(np.argmax(curve[measure].to_numpy() >= level))
    assert first > 0, f"`{measure}` does not cross {level}"
    step = curve.iloc[first - 1 : first + 1]
    return float(np.interp(level, step[measure], step.attraction))


def thresholds(run: Any) -> None:
    vary = {"attraction": [1, 2, 2.5, 3, 4, 5, 5.5, 6, 6.5, 7, 8, 9]}
    histories = run(WithLattice, vary, seeds(20), 2500, history=True, every=100)
    table = averaged(histories, 1500, ["attraction"])
    report("The states", table, "grouped", "groups", "kept", "lattice", "polarisation")
    levels = {"rho_1": ("grouped", CONDENSED), "rho_2": ("kept", FROZEN)}
    levels |= {f"grouped {level}": ("grouped", level) for level in (0.4, 0.6)}
    levels |= {f"kept {level}": ("kept", level) for level in (0.7, 0.9)}
    levels["lattice 0.5"] = "lattice", 0.5
    rows = [
        {"threshold": name, "seed": seed, "attraction": crossing(curve, *level)}
        for name, level in levels.items()
        for seed, curve in table.groupby("seed")
    ]
    report("The thresholds", pandas.DataFrame(rows), "attraction")


def hunted(run: Any, vary: dict[str, Any], count: int) -> pandas.DataFrame:
    """Flocks form for 1,000 ticks, and then four hawks hunt them for 1,000."""
    table = run(
        Flock, vary | {"attraction": ATTRACTIONS}, seeds(count), 2000, predators=4, truce=1000
    )
    return table.assign(survival=table.boids / (table.boids + table.catches))


def survival(run: Any) -> None:
    table = hunted(run, {"boid": [flock, scatter, huddle]}, 20)
    report("Survival", table, "survival", "grouped", "kept")
    for vary in {"predator_speed": [1.0, 1.8]}, {"fear": [1, 10]}:
        report("Survival with other predators", hunted(run, vary, 10), "survival")


def evolution(run: Any) -> None:
    vary = {"boid": [flock, evolve], "attraction": ATTRACTIONS}
    histories = run(FoodChain, vary, seeds(6), 8000, history=True, every=100)
    table = averaged(histories, 6000, list(vary))
    report("The food chain", table, "mean_attraction", "boids", "rank_1", "rank_2", digits=1)


def balancing(run: Any) -> None:
    vary = {"attraction": ATTRACTIONS, "entity": [flee, bolt, follow]}
    histories = run(Balancing, vary, seeds(10), 2000, history=True, every=10)
    moves = histories.migrations.diff() / 500 * 100  # for each entity in 1,000 ticks
    table = averaged(histories.assign(moves=moves), 1010, list(vary))
    measures = "traffic", "random_traffic", "imbalance", "random_imbalance", "moves"
    report("Balancing", table, *measures)


def centred_picture(world: Flock, side: int) -> Image.Image:
    """The wrapped plane, turned so that the middle of the boids is the middle of the picture."""
    angles = (world.column(Boid, name) / world.width * math.tau for name in "xy")
    x, y = (np.angle(np.exp(1j * angle).sum()) / math.tau for angle in angles)
    return ImageChops.offset(world.picture(side), round((0.5 - x) * side), round((y - 0.5) * side))


def picture(run: Any) -> None:
    sheet = Image.new("RGB", (3 * 404 - 4, 432), "white")
    for number, (state, attraction) in enumerate(STATES.items()):
        world = Flock(seed=100, attraction=attraction, size=140, boids=125)
        world.run(1500)
        sheet.paste(centred_picture(world, 400), (404 * number, 0))
        label = f"{state}, at attraction {attraction}"
        ImageDraw.Draw(sheet).text((404 * number + 4, 404), label, "black", font_size=20)
    sheet.quantize(32).save("docs/images/boids.png", optimize=True)


def main() -> None:
    studies = {one.__name__: one for one in (thresholds, survival, evolution, balancing)}
    choices = studies | {"picture": picture}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=choices, default=list(studies))
    parser.add_argument("--workers", type=int, help="processes; by default one for each core")
    arguments = parser.parse_args()
    for name in arguments.only:
        choices[name](partial(sweep, workers=arguments.workers))


if __name__ == "__main__":
    main()
