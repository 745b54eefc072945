"""Mesa's ants, in the form that its batch runner needs."""

import mesa

from benchmarks.ants.settings import SMALL
from benchmarks.ants.with_mesa import Colony


class CollectingColony(Colony):
    def __init__(self, seed: int) -> None:
        super().__init__(SMALL, seed)
        self.datacollector = mesa.DataCollector(
            {name: name for name in ("delivered", "agent_steps")}
        )

    def step(self) -> None:
        super().step()
        if self.steps == SMALL.ticks:  # collecting only once is the cheapest way
            self.datacollector.collect(self)
