"""Leaving a room, after A. Kirchner and A. Schadschneider, Physica A 312, 260-276, 2002."""

import numpy as np

from antsim import Agent, Chart, Field, Histogram, Looks, Oval, Place, Sprite, World, parameter


class Person(Agent):
    def __init__(self) -> None:
        self.waited = 0

    def step(self) -> None:
        if self.sense("to exit") == 0:
            self.die()  # it leaves the world, alive and well
            return
        free = [cell for cell in self.cells() if self.is_free(cell)]
        best = min([self.place, *free], key=self.guess)
        if best == self.place:
            self.waited += 1
        self.move_to(best)

    def guess(self, cell: Place) -> float:
        """How far the exit seems to be from there."""
        return self.sense("to exit", at=cell) + self.random(0, self.world.smoke)


class Evacuation(World, name="evacuation"):
    """People step to the free cell that seems nearest to the exit, and queue at the door.

    Notice: the room empties at a steady rate, which the door sets. Twice as many people need
    about twice as long.
    Try: sweep `door`. Are two narrow doors better than a wide one?
    Try: does a pillar in front of the door help?
    """

    kinds = (Person,)
    size, cells, capacity = (50, 35), True, 1
    order = "random"  # people compete for the cells at the door
    people: int = parameter(400, "how many are in the room at the start", 0, fixed=True)
    door: int = parameter(3, "its width in cells", 1, fixed=True)
    smoke: float = parameter(2, "by how many cells people misjudge the way", 0, 20)
    headline, pace = ("inside", "smoke"), 12
    charts = (Chart("inside"), Histogram(Person, "waited"))
    looks = Looks(
        ground="ivory",
        grain=0,
        sprites={
            Person: Sprite(
                [Oval(0, 0, 1.8, 1.8)],
                colour_by="waited",
                range=(0, 120),
                tile=False,
                key="People, by ticks spent waiting",
            )
        },
    )

    def fields(self) -> dict[str, Field]:
        return {"to exit": Field()}

    def setup(self) -> None:
        y, x = np.indices((self.height, self.width))
        bottom = (self.height - self.door) // 2
        doorway = (x == self.width - 1) & (y >= bottom) & (y < bottom + self.door)
        inside = (x > 0) & (x < self.width - 1) & (y > 0) & (y < self.height - 1)
        self.build_wall(0, 0, ~inside & ~doorway)
        # Counting a diagonal step as 1 is too little, and as 2 too much.
        self.fill(
            "to exit", (self.distances(doorway) + self.distances(doorway, diagonal=False)) / 2
        )
        self.add(Person, self.people)

    def measures(self) -> dict[str, float]:
        return {"inside": self.count(Person)}

    def legend(self) -> list[tuple[str, ...]]:
        return [("", "People still inside", f"{self.count(Person):,} of {self.people:,}")]

    def finished(self) -> bool:
        return self.count(Person) == 0

    def ending(self) -> str:
        return f"Everyone is out after {self.tick} ticks."
