"""Wolf-sheep with the WolfSheep example that comes with Mesa.

It takes the same numbers, but its rules are not quite those in settings.py: the grid is a
torus, a cell has four neighbours, sheep avoid wolves and seek grass, and wolves seek sheep.
So its animals do more in a step, and its populations come out differently.
"""

from mesa.examples.advanced.wolf_sheep.agents import Sheep, Wolf
from mesa.examples.advanced.wolf_sheep.model import WolfSheep, WolfSheepScenario

from benchmarks.wolf_sheep.settings import PastureSettings


class Pasture(WolfSheep):
    agent_steps = 0

    @property
    def latest(self) -> dict[str, float]:
        return {"sheep": len(self.agents_by_type[Sheep]), "wolves": len(self.agents_by_type[Wolf])}

    def run(self, ticks: int) -> None:
        self.run_for(ticks)

    def step(self) -> None:
        # The example also counts every patch of grass each tick, which is no part of the job.
        for kind in (Sheep, Wolf):
            self.agent_steps += len(self.agents_by_type[kind])
            self.agents_by_type[kind].shuffle_do("step")


def build(settings: PastureSettings, seed: int) -> Pasture:
    scenario = WolfSheepScenario(
        width=settings.side,
        height=settings.side,
        initial_sheep=settings.sheep,
        initial_wolves=settings.wolves,
        sheep_reproduce=settings.sheep_breeding,
        wolf_reproduce=settings.wolf_breeding,
        sheep_gain_from_food=settings.sheep_gain,
        wolf_gain_from_food=settings.wolf_gain,
        grass_regrowth_time=settings.regrowth,
        rng=seed,
    )
    return Pasture(scenario)
