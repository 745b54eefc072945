"""The classic models beside theory and beside Mesa's examples.

python -m benchmarks.classics [known] [mesa] [length]
"""

import ast
import inspect
import random
import sys
from collections.abc import Callable, Iterable, Iterator
from importlib import import_module
from importlib.metadata import version
from pathlib import Path
from typing import Any

import numpy as np

from antsim.engine.world import SCENARIOS
from benchmarks.report import table
from tests.helpers import classics
from tests.helpers.classics import grid_of, played

SEEDS = range(100, 130)  # the defaults were chosen on lower ones
MANY_SEEDS = range(100, 200)
EXAMPLES = {
    "life": "basic.conways_game_of_life",
    "schelling": "basic.schelling",
    "wealth": "basic.boltzmann_wealth_model",
    "sugarscape": "advanced.sugarscape_g1mt",
    "network-epidemic": "basic.virus_on_network",
    "prisoners-dilemma": "advanced.pd_grid",
}
Rows = Iterator[list[str]]
Pair = tuple[dict[str, float], dict[str, float]]  # our measures, and Mesa's


def mean(values: Iterable[float]) -> str:
    """With half the width of its 95% interval."""
    found = np.array(list(values), float)
    margin = 1.96 * found.std(ddof=1) / len(found) ** 0.5
    digits = 3 if found.mean() < 2 else 1 if found.mean() > 20 else 2
    return f"{found.mean():.{digits}f} ± {margin:.{digits}f}"


# Known results


def equal_runs(name: str, attribute: str, rule: Callable[[Any], Any]) -> str:
    equal = 0
    for seed in SEEDS:
        world = played(name, 0, seed)
        grid = grid_of(world, attribute)
        for _ in range(100):
            grid = rule(grid)
        world.run(100)
        equal += np.array_equal(grid, grid_of(world, attribute))
    return f"{equal} of {len(SEEDS)} runs"


def automata() -> Rows:
    same = "Equal to NumPy after 100 ticks"
    yield ["life", same, equal_runs("life", "living", classics.next_life), "all"]
    name = "prisoners-dilemma"
    yield [
        name,
        same,
        equal_runs(name, "cooperates", lambda g: classics.next_dilemma(g, 1.85)),
        "all",
    ]
    for start in 0.9, 0.75, 0.6:
        runs = (played(name, 300, seed, cooperators=start).history for seed in SEEDS)
        shares = mean(run.cooperating[200:].mean() for run in runs)
        yield [name, f"Cooperators in ticks 200 to 300, from {start}", shares, "0.318"]


def fire() -> Rows:
    for density, expected in (0.55, "near 0"), (0.593, "near 0.5"), (0.63, "near 1"):
        runs = (played("forest-fire", 10_000, seed, density=density) for seed in MANY_SEEDS)
        crossed = f"{sum(run.latest['crossed'] for run in runs):.0f} of {len(MANY_SEEDS)} runs"
        yield ["forest-fire", f"Crosses at a density of {density}", crossed, expected]


def societies() -> Rows:
    for wanted in 0, 0.4, 0.9:
        alike = mean(played("schelling", 100, s, wanted=wanted).latest["alike"] for s in SEEDS)
        yield ["schelling", f"`alike` at tick 100, `wanted={wanted}`", alike, ""]
    markets = [played("wealth", 2000, seed) for seed in SEEDS]
    yield ["wealth", "Gini index at tick 2,000", mean(m.latest["gini"] for m in markets), "0.556"]
    coins = np.concatenate([one.column(one.kinds[0], "coins") for one in markets])
    gap = f"{classics.distance_from_geometric(coins):.3f}"
    yield ["wealth", "Largest gap to the cumulative geometric distribution", gap, "0"]
    hills = [played("sugarscape", 200, seed).history for seed in SEEDS]
    for name in "foragers", "sight", "appetite":
        change = " to ".join(mean(run[name][tick] for run in hills) for tick in (0, 200))
        yield ["sugarscape", f"`{name}` from tick 0 to 200", change, ""]
    piles = [played("termites", 5000, seed).history.piles for seed in SEEDS]
    change = " to ".join(mean(run[tick] for run in piles) for tick in (0, 5000))
    yield ["termites", "`piles` from tick 0 to 5,000", change, ""]


def epidemics() -> Rows:
    outbreaks = {"epidemic": classics.mixed_outbreak, "network-epidemic": classics.network_outbreak}
    for name, outbreak in outbreaks.items():
        for r in 0.7, 1.5, 2.5:
            shares = mean(outbreak(r, seed) for seed in SEEDS)
            yield [name, f"Share that falls ill, R = {r}", shares, f"{classics.final_size(r):.3f}"]


def crowds() -> Rows:
    roads = [(one, 5, 0, classics.flow_without_dawdling(one, 5)) for one in (0.1, 0.3, 0.6)]
    roads += [(one, 1, 0.3, classics.flow_at_limit_one(one, 0.3)) for one in (0.2, 0.5)]
    for density, limit, dawdling, expected in roads:
        road = {"density": density, "limit": limit, "dawdling": dawdling}
        flows = mean(played("traffic", 1000, s, **road).history.flow[500:].mean() for s in SEEDS)
        about = ", ".join(f"`{name}={value}`" for name, value in road.items())
        yield ["traffic", f"Flow, {about}", flows, f"{expected:.3f}"]
    for people, door in (400, 3), (800, 3), (400, 6):
        ticks = mean(played("evacuation", 10_000, s, people=people, door=door).tick for s in SEEDS)
        yield ["evacuation", f"Ticks for {people} people, `door={door}`", ticks, ""]


def known() -> Rows:
    for part in automata, fire, societies, epidemics, crowds:
        yield from part()


# Beside Mesa


def example(name: str) -> Any:
    return import_module(f"mesa.examples.{EXAMPLES[name]}.model")


def stepped(model: Any, ticks: int) -> list[Any]:
    for _ in range(ticks):
        model.step()
    return list(model.agents)


def life(seed: int) -> Pair:
    cells = stepped(example("life").ConwaysGameOfLife(25, 25, 0.3, rng=seed), 30)
    return played("life", 30, seed, size=25).latest, {"living": sum(c.is_alive for c in cells)}


def schelling(seed: int) -> Pair:
    """Mesa draws the number of people, so ours is given the same number."""
    module = example("schelling")
    people = stepped(module.Schelling(module.SchellingScenario(rng=seed)), 5)
    same = [[other.type == one.type for other in one.cell.neighborhood.agents] for one in people]
    theirs = {
        "alike": np.mean([np.mean(each or 0) for each in same]),
        "content": np.mean([one.happy for one in people]),
    }
    return played("schelling", 5, seed, size=20, density=len(people) / 400).latest, theirs


def wealth(seed: int) -> Pair:
    module = example("wealth")
    model = module.BoltzmannWealth(module.BoltzmannScenario(rng=seed))
    richest = max(one.wealth for one in stepped(model, 50))
    ours = played("wealth", 50, seed, size=10, traders=100, coins=1).latest
    return ours, {"gini": model.gini, "richest": richest}


def sugarscape(seed: int) -> Pair:
    from benchmarks.examples import with_mesa

    world = played("sugarscape", 0, seed, size=30, foragers=150)
    left = stepped(with_mesa.sugarscape(world).model, 30)
    world.run(30)
    return world.latest | {"sugar": world.column(world.kinds[0], "sugar").mean()}, {
        "foragers": len(left),
        "sight": np.mean([one.vision for one in left]),
        "sugar": np.mean([one.sugar for one in left]),
    }


def network_epidemic(seed: int) -> Pair:
    """Mesa's cases recover only after a check, which here they make in every tick."""
    random.seed(seed + 1_000_000)  # its graph comes from this stream
    model = example("network-epidemic").VirusOnNetwork(100, 4, 3, 0.2, 1, 0.2, 0.5, rng=seed)
    states = [one.state.name for one in stepped(model, 15)]
    chances = {"infection": 0.2, "recovery": 0.2, "immunity": 0.5}
    ours = played("network-epidemic", 15, seed, people=100, degree=4 * 99 / 100, **chances).latest
    return ours, {"infected": states.count("INFECTED"), "immune": states.count("RESISTANT")}


def prisoners_dilemma(seed: int) -> Pair:
    """Mesa's players add up their scores, and play first in tick 1. This temptation avoids ties."""
    payoffs = {("C", "C"): 1, ("C", "D"): 0, ("D", "C"): 1.3001, ("D", "D"): 0}
    model = example("prisoners-dilemma").PdGrid(25, 25, "Simultaneous", payoffs, rng=seed)
    for one in model.agents:  # or all would tie, and copy a fixed neighbour
        one.next_move = one.move
    model.agents.do("advance")
    theirs = {"cooperating": np.mean([one.is_cooperating for one in stepped(model, 10)])}
    rules = {"cooperators": 0.5, "temptation": 1.3001, "memory": 1, "self_play": False}
    return played("prisoners-dilemma", 10, seed, size=25, **rules).latest, theirs


def mesa() -> Rows:
    from scipy.stats import ks_2samp

    both = life, schelling, wealth, sugarscape, network_epidemic, prisoners_dilemma
    for name, run in zip(EXAMPLES, both, strict=True):
        pairs = [run(seed) for seed in MANY_SEEDS]
        for measure in pairs[0][1]:
            # Rounded, so that the last bit of a float does not break a tie.
            ours, theirs = np.round([[one[measure] for one in pair] for pair in pairs], 9).T
            chance = ks_2samp(ours, theirs).pvalue
            yield [name, f"`{measure}`", mean(ours), mean(theirs), f"{chance:.2f}"]


def sizes(*paths: Path) -> list[str]:
    """All lines, and those of code when laid out alike, without comments and docstrings."""
    texts = [path.read_text("utf-8") for path in paths]
    tree = ast.parse("\n".join(texts))
    for node in ast.walk(tree):
        if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef):
            node.body = [one for one in node.body if not is_text(one)]
    code = [line for line in ast.unparse(tree).splitlines() if line.strip()]
    return [str(sum(len(text.splitlines()) for text in texts)), str(len(code))]


def is_text(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)


def length() -> Rows:
    for name in EXAMPLES:
        model = Path(example(name).__file__)
        ours = sizes(Path(inspect.getfile(SCENARIOS[name])))
        yield [name, *ours, *sizes(model, model.with_name("agents.py"))]


PARTS = {
    "known": (known, ["Measure", "Found", "Theory"]),
    "mesa": (mesa, ["Measure", "antsim", "Mesa", "p"]),
    "length": (length, ["Lines", "Statements", "Mesa's lines", "Mesa's statements"]),
}


def main(names: list[str]) -> None:
    for name in names or PARTS:
        rows, header = PARTS[name]
        print("" if name == "known" else f"\nMesa {version('mesa')}\n")
        print(table(["Scenario", *header], []))
        for scenario, *cells in rows():
            print(f"| `{scenario}` | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
