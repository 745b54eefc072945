"""Fire as percolation. D. Stauffer and A. Aharony, Introduction to Percolation Theory, 1992."""

from antsim import Agent, Looks, Sprite, World, parameter

COLOURS = {"green": "forestgreen", "burning": "orangered", "burnt": "#332b28"}


class Tree(Agent):
    sight = 1

    def __init__(self) -> None:
        self.state = "burning" if self.x == 0 else "green"

    def step(self) -> None:
        if self.state == "burning":
            self.state = "burnt"
        elif self.state == "green":
            for other in self.nearby(Tree, diagonal=self.world.diagonal):
                if other.state == "burning" and self.random() < self.world.spread:
                    self.state = "burning"


class ForestFire(World, name="forest-fire"):
    """A fire starts at the left edge of a forest, and jumps from each tree to its neighbours.

    Notice: at a density of 0.55 it soon goes out, and at 0.63 it nearly always crosses the forest.
    In a large forest the change is sudden, and comes at 0.593.
    Try: sweep `density`, and plot `crossed`.
    Try: where is the threshold if fire jumps diagonally too?
    """

    kinds = (Tree,)
    size, cells, capacity = 100, True, 1
    order = "together"  # so that the fire advances by one cell in a tick
    density: float = parameter(0.6, "the share of cells with a tree", 0, 1, fixed=True)
    spread: float = parameter(1, "the chance that fire jumps to a neighbour", 0, 1)
    diagonal: bool = parameter(False, "whether it jumps diagonally too")
    headline, pace = ("burning", "burnt", "spread", "diagonal"), 20
    looks = Looks(
        ground="wheat",
        grain=0,
        sprites={Tree: Sprite(colour_by="state", colours=COLOURS, key="Trees")},
    )

    def setup(self) -> None:
        self.add(Tree, round(self.density * self.width * self.height))

    def measures(self) -> dict[str, float]:
        state, x = self.column(Tree, "state"), self.column(Tree, "x")
        return {
            "burning": (state == "burning").sum(),
            "burnt": (state == "burnt").sum(),
            "crossed": (state[x == self.width - 1] != "green").any(),
        }

    def legend(self) -> list[tuple[str, ...]]:
        front = self.column(Tree, "x")[self.column(Tree, "state") != "green"].max(initial=-1) + 1
        return [
            ("", "Cells with a tree", f"{self.density:.0%}"),
            ("", "Trees on fire", f"{self.latest['burning']:,}"),
            ("", "Trees burnt", f"{self.latest['burnt'] / max(1, self.count(Tree)):.0%}"),
            ("", "Way across the forest", f"{front / self.width:.0%}"),
        ]

    def finished(self) -> bool:
        return "burning" not in self.column(Tree, "state")

    def ending(self) -> str:
        return "The fire crossed the forest." if self.latest["crossed"] else "The fire went out."
