"""Conway's Game of Life. M. Gardner, Scientific American 223(4), 120-123, 1970."""

from antsim import Agent, Looks, Sprite, World, parameter, tool

COLOURS = {False: "ivory", True: "navy"}


class Cell(Agent):
    sight = 1

    def __init__(self) -> None:
        self.living = self.random() < self.world.density

    def step(self) -> None:
        neighbours = sum(other.living for other in self.nearby(Cell))
        if self.living:
            self.living = self.world.fewest <= neighbours <= self.world.most
        else:
            self.living = neighbours == self.world.birth


class Life(World, name="life"):
    """A cell comes to life with three living neighbours, and stays alive with two or three.

    Title: The Game of Life
    Notice: the chaos dies down to blocks that stand still, blinkers, and gliders that travel.
    Try: start with `density=0` and draw a glider.
    Try: what grows with `fewest=1, most=5`?
    """

    kinds = (Cell,)
    size, cells, capacity, wrapped = 60, True, 1, True
    order = "together"  # every cell must see the same generation
    density: float = parameter(0.3, "the share of living cells at the start", 0, 1, fixed=True)
    birth: int = parameter(3, "the neighbours that bring a cell to life", 0, 8)
    fewest: int = parameter(2, "a cell with fewer living neighbours dies", 0, 8)
    most: int = parameter(3, "a cell with more living neighbours dies", 0, 8)
    headline, pace = ("living", "fewest", "most"), 10
    looks = Looks(
        sprites={
            Cell: Sprite(colour_by="living", colours=COLOURS, key={True: "Living", False: "Dead"})
        }
    )

    def setup(self) -> None:
        self.add(Cell, self.width * self.height)

    def measures(self) -> dict[str, float]:
        return {"living": self.column(Cell, "living").sum()}

    def legend(self) -> list[tuple[str, ...]]:
        return [("", "Living cells", f"{self.latest['living']:,} of {self.count(Cell):,}")]

    @tool(on="drag")
    def draw(self, x: float, y: float) -> None:
        """Drag to bring cells to life."""
        here = (self.column(Cell, "x") == int(x)) & (self.column(Cell, "y") == int(y))
        self.assign(Cell, "living", self.column(Cell, "living") | here)
