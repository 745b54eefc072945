"""Wolf-sheep in plain Python, with a dict of buckets. Cells are numbered row by row."""

import random
from collections import defaultdict

from benchmarks.wolf_sheep.settings import PastureSettings


class Animal:
    __slots__ = ("cell", "energy")

    def __init__(self, cell: int, energy: float) -> None:
        self.cell = cell
        self.energy = energy


def cells_round(cell: int, side: int) -> list[int]:
    row, column = divmod(cell, side)
    return [
        i * side + j
        for i in (row - 1, row, row + 1)
        for j in (column - 1, column, column + 1)
        if 0 <= i < side and 0 <= j < side and (i, j) != (row, column)
    ]


class Pasture:
    def __init__(self, settings: PastureSettings, seed: int) -> None:
        self.settings = settings
        self.random = random.Random(seed).random
        cells = range(settings.side**2)
        self.neighbours = [cells_round(cell, settings.side) for cell in cells]
        # Storing the tick at which grass is back saves counting every cell down.
        self.grown_at = [
            0 if self.random() < 0.5 else 1 + int(self.random() * settings.regrowth) for _ in cells
        ]
        self.sheep = self.scatter(settings.sheep, settings.sheep_gain)
        self.wolves = self.scatter(settings.wolves, settings.wolf_gain)
        self.tick = 0
        self.agent_steps = 0

    def scatter(self, count: int, gain: float) -> list[Animal]:
        cells = len(self.neighbours)
        return [Animal(int(self.random() * cells), self.random() * 2 * gain) for _ in range(count)]

    @property
    def latest(self) -> dict[str, float]:
        return {"sheep": len(self.sheep), "wolves": len(self.wolves)}

    def run(self, ticks: int) -> None:
        for _ in range(ticks):
            self.step()

    def step(self) -> None:
        self.agent_steps += len(self.sheep) + len(self.wolves)
        self.wander(self.sheep)
        self.graze()
        self.sheep = self.survivors_and_young(self.sheep, self.settings.sheep_breeding)
        self.wander(self.wolves)
        self.hunt()
        self.wolves = self.survivors_and_young(self.wolves, self.settings.wolf_breeding)
        self.tick += 1

    def wander(self, animals: list[Animal]) -> None:
        for animal in animals:
            choices = self.neighbours[animal.cell]
            animal.cell = choices[int(self.random() * len(choices))]
            animal.energy -= 1

    def graze(self) -> None:
        for sheep in self.sheep:
            if self.grown_at[sheep.cell] <= self.tick:
                self.grown_at[sheep.cell] = self.tick + self.settings.regrowth
                sheep.energy += self.settings.sheep_gain

    def hunt(self) -> None:
        buckets: dict[int, list[Animal]] = defaultdict(list)
        for sheep in self.sheep:
            buckets[sheep.cell].append(sheep)
        for wolf in self.wolves:
            if prey := buckets.get(wolf.cell):
                prey.pop()
                wolf.energy += self.settings.wolf_gain
        self.sheep = [sheep for bucket in buckets.values() for sheep in bucket]

    def survivors_and_young(self, animals: list[Animal], breeding: float) -> list[Animal]:
        survivors = [animal for animal in animals if animal.energy >= 0]
        young = []
        for animal in survivors:
            if self.random() < breeding:
                animal.energy /= 2
                young.append(Animal(animal.cell, animal.energy))
        return survivors + young


def build(settings: PastureSettings, seed: int) -> Pasture:
    return Pasture(settings, seed)
