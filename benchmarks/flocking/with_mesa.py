"""Flocking with the BoidFlockers example that comes with Mesa.

Its rule is the one in settings.py, but its birds start with velocities of uneven length.
"""

import numpy as np
from mesa.examples.basic.boid_flockers.model import BoidFlockers, BoidsScenario

from benchmarks.flocking.settings import FlockSettings


class Flock(BoidFlockers):
    agent_steps = 0

    @property
    def latest(self) -> dict[str, float]:
        velocities = np.array(self.agents.get("direction"))
        return {"polarisation": float(np.linalg.norm(velocities.mean(axis=0)))}

    def run(self, ticks: int) -> None:
        self.run_for(ticks)

    def step(self) -> None:
        # The example also works out angles for its drawing, which is no part of the job.
        self.agents.shuffle_do("step")
        self.agent_steps += len(self.agents)


def build(settings: FlockSettings, seed: int) -> Flock:
    scenario = BoidsScenario(
        population_size=settings.birds,
        width=settings.side,
        height=settings.side,
        speed=settings.speed,
        vision=settings.vision,
        separation=settings.separation,
        cohere=settings.cohere,
        separate=settings.separate,
        match=settings.match,
        rng=seed,
    )
    return Flock(scenario)
