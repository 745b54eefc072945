"""Termites that pile up wood. M. Resnick, Turtles, Termites, and Traffic Jams, 1994."""

from antsim import Agent, Looks, Sprite, World, parameter


class Chip(Agent):
    """A piece of wood on the ground."""


class Termite(Agent):
    def __init__(self) -> None:
        self.carrying = False
        self.at_pile = False

    def step(self) -> None:
        self.turn(self.random(-self.world.wiggle, self.world.wiggle))
        self.forward()
        chip = self.nearest(Chip, within=0)
        if chip and not self.carrying:
            chip.die()
            self.carrying = True
            self.turn(180)
        elif chip:
            self.at_pile = True
        elif self.at_pile:
            self.spawn(Chip)
            self.carrying = self.at_pile = False


class Termites(World, name="termites"):
    """A termite picks up the first chip that it meets, and drops it beside the next one.

    Notice: nobody plans a pile, yet the piles become fewer and larger. One that has been carried
    off is gone for good, since a chip is only ever dropped beside another.
    Try: does one termite do the same, given time?
    Try: let them take only chips with few neighbours.
    """

    kinds = (Chip, Termite)
    size, cells, wrapped = 60, True, True
    order = "random"  # two termites must not pick up the same chip
    termites: int = parameter(60, "how many there are", 0, fixed=True)
    density: float = parameter(0.2, "the share of cells with a chip", 0, 1, fixed=True)
    wiggle: float = parameter(50, "a termite's largest turn, in degrees", 0, 180)
    headline, pace = ("piles", "carried", "wiggle"), 120
    looks = Looks(
        ground="#332b28",
        sprites={
            Chip: Sprite(colour="burlywood", tile=True, key="Chip of wood"),
            Termite: Sprite(
                colour_by="carrying",
                colours={False: "white", True: "red"},
                tile=False,
                key={False: "Termite", True: "Termite with a chip"},
            ),
        },
    )

    def setup(self) -> None:
        for y in range(self.height):
            for x in range(self.width):
                if self.random() < self.density:
                    self.add(Chip, x=x, y=y)
        self.add(Termite, self.termites)

    def measures(self) -> dict[str, float]:
        return {
            "piles": len(set(self.network(Chip, within=1).group)),
            "carried": self.column(Termite, "carrying").sum(),
        }

    def legend(self) -> list[tuple[str, ...]]:
        piles = self.latest["piles"]
        return [
            ("", "Piles", f"{piles:,}"),
            ("", "Chips per pile", f"{self.count(Chip) / max(1, piles):.1f}"),
        ]
