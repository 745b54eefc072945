"""Flocking on antsim, from public names."""

import math

from antsim import Agent, World
from benchmarks.flocking.settings import FlockSettings


def build(settings: FlockSettings, seed: int, compiled: bool, threads: int | None) -> World:
    cohere, separate, match = settings.cohere, settings.separate, settings.match
    too_close = settings.separation**2

    class Bird(Agent):
        speed = settings.speed
        sight = settings.vision

        def step(self) -> None:
            pull_x = pull_y = 0.0
            others = self.nearby(Bird)
            for other in others:
                dx, dy = self.offset(other)
                attraction = cohere - separate if dx * dx + dy * dy < too_close else cohere
                pull_x += attraction * dx + match * other.heading_x
                pull_y += attraction * dy + match * other.heading_y
            vx, vy = self.heading_x, self.heading_y
            count = max(len(others), 1)
            self.face_along(vx + pull_x / count, vy + pull_y / count)
            self.forward()

    class Flock(World):
        kinds = (Bird,)
        wrapped = True

        def setup(self) -> None:
            self.add(Bird, settings.birds)

        def measures(self) -> dict[str, float]:
            east, north = self.column(Bird, "heading_x").sum(), self.column(Bird, "heading_y").sum()
            return {"polarisation": math.hypot(east, north) / settings.birds}

    return Flock(seed, compiled, threads, size=settings.side)
