"""Schelling's model on antsim, from public names."""

from antsim import Agent, World
from benchmarks.schelling.settings import TownSettings


def build(settings: TownSettings, seed: int, compiled: bool, threads: int | None) -> World:
    wanted = settings.wanted

    class Person(Agent):
        group: int = 0
        content: bool = False
        sight = settings.radius

        def step(self) -> None:
            alike = sum(other.group == self.group for other in self.nearby(Person))
            self.content = alike >= wanted
            if not self.content and (home := self.free_cell()):
                self.move_to(home)

    class Town(World):
        kinds = (Person,)
        cells, capacity, order = True, 1, "random"

        def setup(self) -> None:
            for group in range(2):
                self.add(Person, settings.people // 2, group=group)

        def measures(self) -> dict[str, float]:
            return {"content": self.column(Person, "content").sum()}

    return Town(seed, compiled, threads, size=settings.side)
