"""Mesa's examples, with the sizes and rates of the built-in classics.

They collect no data about single agents. In each tick they work out what our world measures.
Finding the cells' neighbourhoods, which Mesa keeps, counts as set-up.
"""

import random
from collections.abc import Callable
from itertools import product
from typing import Any
from unittest.mock import patch

import networkx as nx
from mesa import DataCollector
from mesa.discrete_space import OrthogonalVonNeumannGrid, PropertyLayer
from mesa.examples import BoltzmannWealth, ConwaysGameOfLife, PdGrid, SugarscapeG1mt, VirusOnNetwork
from mesa.examples.advanced.sugarscape_g1mt.agents import Trader
from mesa.examples.basic.boltzmann_wealth_model.model import BoltzmannScenario
from mesa.examples.basic.virus_on_network.agents import State

from benchmarks.examples import with_antsim
from benchmarks.examples.settings import ExampleSettings


class Example:
    def __init__(
        self, model: Any, step: Callable[[], object], measures: Callable[[], dict[str, float]]
    ) -> None:
        self.model, self.step, self.measures = model, step, measures
        self.agent_steps, self.latest = 0, measures()
        model.datacollector = DataCollector()
        for cell in model.grid.all_cells:
            cell.neighborhood  # noqa: B018 (a cached property)

    def run(self, ticks: int) -> None:
        for _ in range(ticks):
            self.agent_steps += len(self.model.agents)
            self.step()
            self.latest = self.measures()


def life(ours: Any) -> Example:
    model = ConwaysGameOfLife(ours.width, ours.height, ours.density, rng=ours.seed)
    return Example(model, model.step, lambda: {"living": sum(one.state for one in model.agents)})


def prisoners_dilemma(ours: Any) -> Example:
    """Mesa's players add up their scores, and do not play with themselves."""
    payoffs = {("C", "C"): 1, ("C", "D"): 0, ("D", "C"): ours.temptation, ("D", "D"): 0}
    model = PdGrid(ours.width, ours.height, "Simultaneous", payoffs, rng=ours.seed)
    players = model.agents
    for one in players:
        one.move = "C" if model.random.random() < ours.cooperators else "D"
    return Example(
        model,
        model.step,
        lambda: {"cooperating": sum(one.move == "C" for one in players) / len(players)},
    )


def wealth(ours: Any) -> Example:
    sizes = {"n": ours.traders, "width": ours.width, "height": ours.height}
    model = BoltzmannWealth(BoltzmannScenario(rng=ours.seed, **sizes))
    model.agents.set("wealth", ours.coins)
    return Example(
        model,
        lambda: model.agents.shuffle_do("step"),
        lambda: {"gini": model.gini, "richest": max(model.agents.get("wealth"))},
    )


class Forager(Trader):
    def move(self) -> None:
        """Mesa's fails when no cell in sight is free."""
        if any(cell.is_empty for cell in self.cell.get_neighborhood(self.vision)):
            super().move()


def sugarscape(ours: Any) -> Example:
    """Mesa's has spice and trade too. Here nobody needs spice, and it starts as ours does."""
    model = SugarscapeG1mt(initial_population=0, enable_trade=False, rng=ours.seed)
    model.grid = OrthogonalVonNeumannGrid((ours.width, ours.height), random=model.random)
    model.sugar_distribution = model.spice_distribution = hills = ours.field("sugar")[0].T.copy()
    for name in "sugar", "spice":
        model.grid.add_property_layer(PropertyLayer.from_data(name, hills.copy()))
    for one in ours.agents(ours.kinds[0]):
        cell = model.grid[int(one.x), int(one.y)]
        Forager(model, cell, one.sugar, 1, one.appetite, 0, int(one.sight))
    for cell, sight in product(model.grid.all_cells, set(model.agents.get("vision"))):
        cell.get_neighborhood(sight)
    foragers = model.agents_by_type[Trader] = model.agents
    return Example(
        model,
        model.step,
        lambda: {
            "foragers": len(foragers),
            "sight": sum(foragers.get("vision")) / len(foragers),
            "appetite": sum(foragers.get("metabolism_sugar")) / len(foragers),
        },
    )


def network_epidemic(ours: Any) -> Example:
    """Mesa's cases recover only after a check, which here they make in every tick."""
    random.seed(ours.seed + 1_000_000)  # its graph comes from this stream
    chances = ours.infection, 1, ours.recovery, ours.immunity
    with patch("networkx.spring_layout", nx.circular_layout):  # only the set-up gets shorter
        model = VirusOnNetwork(ours.people, ours.degree, ours.cases, *chances, rng=ours.seed)

    def measures() -> dict[str, float]:
        states = model.agents.get("state")
        return {state.name.lower(): states.count(state) for state in State}

    return Example(model, model.step, measures)


def build(settings: ExampleSettings, seed: int) -> Example:
    makers = life, prisoners_dilemma, wealth, sugarscape, network_epidemic
    make = {one.__name__.replace("_", "-"): one for one in makers}[settings.scenario]
    return make(with_antsim.build(settings, seed, compiled=False, threads=1))
