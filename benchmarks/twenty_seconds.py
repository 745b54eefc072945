"""Whether each scenario makes its point in twenty seconds of the live view, on twenty seeds.

`python -m benchmarks.twenty_seconds [SCENARIO ...]`. No default was tuned on these seeds.
"""

import sys
from collections.abc import Callable
from typing import Any

import numpy as np

import antsim
from antsim.view.live.loop import FRAME_SECONDS

SECONDS = 20
SEEDS = range(3000, 3020)


def passed_its_peak(world: Any) -> bool:
    infected = world.history.infected
    return infected.max() >= 5 * world.cases and infected.iloc[-1] <= infected.max() / 2


def has_a_lasting_jam(world: Any) -> bool:
    return (world.history.stopped[world.pace :] >= 3).mean() >= 0.5


def has_two_swings(world: Any) -> bool:
    """The hares pass from a fifth above their mean to a fifth below it, twice."""
    hares = world.history.hares / world.history.hares.mean()
    sides = np.sign(hares[abs(hares - 1) > 0.2] - 1)
    return (np.diff(sides) < 0).sum() >= 2 and world.latest["wolves"] > 0


def change(world: Any, measure: str) -> float:
    return world.latest[measure] / world.history[measure][0]


def passes_three_states(world: Any) -> bool:
    states = [world.state]
    for attraction in 9, 1:
        world.attraction = attraction
        world.run(SECONDS * world.pace)
        states.append(world.state)
    return states == ["liquid", "solid", "gas"]


def all_forage_among_beetles(world: Any) -> bool:
    least = min(world.latest[f"delivered_{colony}"] for colony in range(world.colonies))
    return least >= 50 and world.ants_killed >= 3 and world.history.beetles.min() > 0


# For each scenario its point, and whether a world that has played for twenty seconds has made it.
POINTS: dict[str, tuple[str, Callable[[Any], bool]]] = {
    "first-ant": ("The ant brings three crumbs home", lambda world: world.delivered >= 3),
    "street": ("A street brings 200 crumbs home", lambda world: world.delivered >= 200),
    "standard": ("Both colonies forage, and beetles hunt and live", all_forage_among_beetles),
    "large-map": ("All colonies forage, and beetles hunt and live", all_forage_among_beetles),
    "double-bridge": (
        "One branch has over 80% of the traffic",
        lambda world: abs(world.share - 0.5) > 0.3,
    ),
    "two-sources": ("The rich food has over 80% of the traffic", lambda world: world.share > 0.8),
    "arena": ("The match is over", lambda world: world.over),
    "boids": ("A liquid forms; the slider freezes and boils it, each in time", passes_three_states),
    "boids-food-chain": (
        "A hundred birds are eaten, and all three ranks live",
        lambda world: world.catches >= 100 and world.latest["rank_1"] * world.latest["rank_2"] > 0,
    ),
    "boids-balancing": (
        "The traffic is halved",
        lambda world: world.latest["traffic"] < world.latest["random_traffic"] / 2,
    ),
    "silverfish": (
        "Half of the species die out, and the mean appetite falls by a tenth",
        lambda world: change(world, "species") < 0.5 and change(world, "appetite %") < 0.9,
    ),
    "silverfish-boom": (
        "They pass 50,000, and half of those starve",
        lambda world: world.history.silverfish.max() > max(50_000, 2 * world.latest["silverfish"]),
    ),
    "sandkings-friendly": (
        "The tribes grow to 30 mobiles, and send five formations for food",
        lambda world: world.history.mobiles.max() >= 30 and world.fetch >= 5,
    ),
    "sandkings-deadly": (
        "Formations hunt enemies, and mobiles die",
        lambda world: world.hunt > 0 and world.lost > 0,
    ),
    "hunting": (
        "The autopilot shoots three wolves, and the game is not lost",
        lambda world: world.wolves_shot >= 3 and not world.lost,
    ),
    "large-forest": ("The hares rise and fall twice", has_two_swings),
    "life": (
        "Under half as many cells live, but some do",
        lambda world: 0 < change(world, "living") < 0.5,
    ),
    "forest-fire": (
        "The fire burns for three seconds, and then has crossed or is out",
        lambda world: world.tick >= 3 * world.pace and (world.over or world.latest["crossed"]),
    ),
    "schelling": ("Over 75% of neighbours are alike", lambda world: world.latest["alike"] > 0.75),
    "wealth": ("The Gini index is above 0.45", lambda world: world.latest["gini"] > 0.45),
    "sugarscape": (
        "A third starve, and the survivors need less",
        lambda world: change(world, "foragers") < 2 / 3 and change(world, "appetite") < 0.85,
    ),
    "epidemic": ("Cases grow fivefold, and halve again", passed_its_peak),
    "network-epidemic": ("Cases grow fivefold, and halve again", passed_its_peak),
    "termites": ("A third as many piles are left", lambda world: change(world, "piles") < 1 / 3),
    "traffic": ("Three or more cars stand still for half of the time", has_a_lasting_jam),
    "prisoners-dilemma": (
        "Between 20% and 45% still cooperate",
        lambda world: 0.2 < world.latest["cooperating"] < 0.45,
    ),
    "evacuation": ("The room is empty", lambda world: world.over),
}


def played(name: str, seed: int) -> Any:
    world = antsim.scenario(name, seed=seed, threads=1)
    # Without a pace of its own, a world plays a tick in every frame or in every second one.
    world.run(round(SECONDS * (world.pace or 0.5 / FRAME_SECONDS)))
    return world


def main(names: list[str]) -> None:
    print("| Scenario | Its point | Seeds |\n|---|---|---|")
    for name in names or POINTS:
        point, is_made = POINTS[name]
        made = sum(bool(is_made(played(name, seed))) for seed in SEEDS)
        print(f"| `{name}` | {point} | {made} of {len(SEEDS)} |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
