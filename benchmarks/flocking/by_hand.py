"""Flocking in plain Python, with a dict of buckets."""

import math
import random

from benchmarks.flocking.settings import FlockSettings

Square = tuple[int, int]


class Bird:
    __slots__ = ("vx", "vy", "x", "y")

    def __init__(self, x: float, y: float, heading: float) -> None:
        self.x = x
        self.y = y
        self.vx = math.cos(heading)
        self.vy = math.sin(heading)


# A bucket, and what to add to x and y to bring its birds across the seams of the torus.
Nearby = tuple[list[Bird], float, float]


class Flock:
    def __init__(self, settings: FlockSettings, seed: int) -> None:
        self.settings = settings
        side, uniform = settings.side, random.Random(seed).uniform
        self.birds = [
            Bird(uniform(0, side), uniform(0, side), uniform(0, math.tau))
            for _ in range(settings.birds)
        ]
        self.columns = int(side / settings.vision)
        squares = [(i, j) for i in range(self.columns) for j in range(self.columns)]
        self.buckets: dict[Square, list[Bird]] = {square: [] for square in squares}
        self.blocks = {square: self.block(*square) for square in squares}
        for bird in self.birds:
            self.buckets[self.square(bird)].append(bird)
        self.agent_steps = 0

    def square(self, bird: Bird) -> Square:
        scale = self.columns / self.settings.side
        return int(bird.x * scale) % self.columns, int(bird.y * scale) % self.columns

    def block(self, column: int, row: int) -> list[Nearby]:
        """The bucket of a square and the eight round it."""
        columns, side = self.columns, float(self.settings.side)
        return [
            (self.buckets[i % columns, j % columns], i // columns * side, j // columns * side)
            for i in (column - 1, column, column + 1)
            for j in (row - 1, row, row + 1)
        ]

    @property
    def latest(self) -> dict[str, float]:
        vx, vy = sum(bird.vx for bird in self.birds), sum(bird.vy for bird in self.birds)
        return {"polarisation": math.hypot(vx, vy) / len(self.birds)}

    def run(self, ticks: int) -> None:
        for _ in range(ticks):
            for bird in self.birds:
                square = self.square(bird)
                self.steer(bird, self.blocks[square])
                self.fly(bird, square)
            self.agent_steps += len(self.birds)

    def steer(self, bird: Bird, block: list[Nearby]) -> None:
        settings = self.settings
        vision_squared, separation_squared = settings.vision**2, settings.separation**2
        cohere, separate, match = settings.cohere, settings.separate, settings.match
        seen, pull_x, pull_y = 0, 0.0, 0.0
        for bucket, shift_x, shift_y in block:
            x, y = bird.x - shift_x, bird.y - shift_y
            for other in bucket:
                dx, dy = other.x - x, other.y - y
                squared = dx * dx + dy * dy
                if squared <= vision_squared and other is not bird:
                    seen += 1
                    weight = cohere - separate if squared < separation_squared else cohere
                    pull_x += weight * dx + match * other.vx
                    pull_y += weight * dy + match * other.vy
        if seen:
            vx, vy = bird.vx + pull_x / seen, bird.vy + pull_y / seen
            length = math.hypot(vx, vy)
            bird.vx, bird.vy = vx / length, vy / length

    def fly(self, bird: Bird, old_square: Square) -> None:
        bird.x = (bird.x + bird.vx * self.settings.speed) % self.settings.side
        bird.y = (bird.y + bird.vy * self.settings.speed) % self.settings.side
        new_square = self.square(bird)
        if new_square != old_square:
            self.buckets[old_square].remove(bird)
            self.buckets[new_square].append(bird)


def build(settings: FlockSettings, seed: int) -> Flock:
    return Flock(settings, seed)
