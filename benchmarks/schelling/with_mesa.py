"""Schelling's model on Mesa. Its own example has other rules, and looks round in a second pass."""

from mesa import Model
from mesa.discrete_space import CellAgent, OrthogonalMooreGrid

from benchmarks.schelling.settings import TownSettings


class Person(CellAgent):
    def __init__(self, model: "Town", cell: object, group: int) -> None:
        super().__init__(model)
        self.cell, self.group = cell, group

    def step(self) -> None:
        town, group = self.model, self.group
        others = self.cell.get_neighborhood(town.settings.radius).agents
        if len([other for other in others if other.group == group]) >= town.settings.wanted:
            town.content += 1
        else:
            self.cell = town.grid.select_random_empty_cell()


class Town(Model):
    def __init__(self, settings: TownSettings, seed: int) -> None:
        super().__init__(rng=seed)
        self.settings, self.agent_steps, self.content = settings, 0, 0
        self.grid = OrthogonalMooreGrid((settings.side,) * 2, capacity=1, random=self.random)
        cells = self.grid.all_cells.cells
        for number, cell in enumerate(self.random.sample(cells, settings.people)):
            Person(self, cell, number % 2)
        for cell in cells:  # Mesa keeps each neighbourhood, so finding them counts as set-up
            cell.get_neighborhood(settings.radius)

    @property
    def latest(self) -> dict[str, float]:
        return {"content": self.content}

    def run(self, ticks: int) -> None:
        self.run_for(ticks)

    def step(self) -> None:
        self.content = 0
        self.agent_steps += len(self.agents)
        self.agents.shuffle_do("step")


def build(settings: TownSettings, seed: int) -> Town:
    return Town(settings, seed)
