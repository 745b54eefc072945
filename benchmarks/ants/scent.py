"""The pheromone field in NumPy, for the Mesa ants and the hand-written ones."""

import math

import numpy as np

from benchmarks.ants.settings import AntSettings


class Scent:
    """One cell per unit of length."""

    def __init__(self, settings: AntSettings) -> None:
        self.settings = settings
        self.side = settings.side
        self.cells = np.zeros((math.ceil(self.side), math.ceil(self.side)), np.float32)

    def mark(self, x: float, y: float) -> None:
        self.cells[int(x), int(y)] += self.settings.mark

    def smell(self, x: float, y: float, heading: float) -> float:
        """The scent a little way ahead. Headings are in radians."""
        x += self.settings.smell_distance * math.cos(heading)
        y += self.settings.smell_distance * math.sin(heading)
        if 0 <= x < self.side and 0 <= y < self.side:
            return self.cells.item(int(x), int(y))
        return 0.0

    def best_heading(self, x: float, y: float, heading: float) -> float:
        """Ahead, left or right, whichever smells strongest. Ahead wins a tie."""
        angle = math.radians(self.settings.smell_angle)
        ahead = self.smell(x, y, heading)
        left = self.smell(x, y, heading + angle)
        right = self.smell(x, y, heading - angle)
        if ahead >= left and ahead >= right:
            return heading
        return heading + angle if left >= right else heading - angle

    def diffuse_and_evaporate(self) -> None:
        cells, settings = self.cells, self.settings
        share = cells * (settings.diffusion / 4)
        cells *= 1 - settings.diffusion
        cells[1:] += share[:-1]
        cells[:-1] += share[1:]
        cells[:, 1:] += share[:, :-1]
        cells[:, :-1] += share[:, 1:]
        cells *= 1 - settings.evaporation
        cells *= cells >= settings.faintest
