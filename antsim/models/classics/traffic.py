"""Traffic jams. K. Nagel and M. Schreckenberg, Journal de Physique I 2, 2221-2229, 1992."""

from antsim import Agent, Looks, Sprite, World, parameter


class Car(Agent):
    speed = 10  # more than any speed limit

    def __init__(self) -> None:
        self.heading = 0
        self.velocity = 0

    def step(self) -> None:
        wanted = min(self.velocity + 1, self.world.limit)
        self.velocity = 0
        while self.velocity < wanted and self.is_free((self.x + self.velocity + 1, self.y)):
            self.velocity += 1
        if self.velocity > 0 and self.random() < self.world.dawdling:
            self.velocity -= 1
        self.forward(self.velocity)


class Traffic(World, name="traffic"):
    """Cars drive to the right on a ring road. They speed up, brake for the car ahead, and dawdle.

    Notice: each row of the picture is one tick. Jams come from nowhere, and travel backwards.
    Try: set `dawdling` to 0, and the jams dissolve.
    Try: sweep `density` and plot `flow`, the cars that pass a point in a tick. At which density
    does the road carry the most?
    """

    kinds = (Car,)
    size, cells, capacity, wrapped = (200, 1), True, 1, True
    order = "together"  # a driver does not know yet that the car ahead is about to move
    density: float = parameter(0.15, "the share of cells with a car", 0, 1, fixed=True)
    limit: int = parameter(5, "the top speed, in cells a tick", 1, 9)
    dawdling: float = parameter(0.3, "the chance to slow down for no reason", 0, 1)
    headline, pace = ("flow", "stopped", "dawdling", "limit"), 20
    looks = Looks(
        ground="ivory",
        grain=0,
        sprites={
            Car: Sprite(
                colour_by="velocity",
                colours=["darkred", "orange", "steelblue"],
                key="Car, by speed",
            )
        },
    )

    def setup(self) -> None:
        self.add(Car, round(self.density * self.width))

    def measures(self) -> dict[str, float]:
        velocities = self.column(Car, "velocity")
        return {"flow": velocities.sum() / self.width, "stopped": (velocities == 0).sum()}

    def legend(self) -> list[tuple[str, ...]]:
        return [
            ("", "Cars stuck in a jam", f"{self.latest['stopped']:,} of {self.count(Car):,}"),
            ("", "Cars past a point", f"{self.latest['flow']:.2f} a tick"),
            ("", "Each row is the whole road at one tick. A dark red streak is a jam."),
        ]
