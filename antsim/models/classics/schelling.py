"""Segregation. T. C. Schelling, Journal of Mathematical Sociology 1, 143-186, 1971."""

from antsim import Agent, Chart, Looks, Sprite, World, parameter

COLOURS = {"orange": "darkorange", "blue": "royalblue"}


class Person(Agent):
    sight = 1

    def __init__(self) -> None:
        self.group = self.choice(["orange", "blue"])
        self.alike = 0.0  # the share of its neighbours that are in its group

    def step(self) -> None:
        if self.alike < self.world.wanted:
            home = self.free_cell()
            if home:
                self.move_to(home)

    def update(self) -> None:
        """Look round, once everyone has moved."""
        same = [other.group == self.group for other in self.nearby(Person)]
        self.alike = sum(same) / len(same) if same else 0.0


class Schelling(World, name="schelling"):
    """People move to a random free cell until enough of their neighbours are like them.

    Title: Schelling's segregation
    Notice: all would be content in a minority of 40%, yet they end up with over 80% of their own.
    Try: raise `wanted` slowly. Why does the town mix again when people ask for too much?
    """

    kinds = (Person,)
    size, cells, capacity = 50, True, 1
    order = "random"  # people compete for the free cells
    density: float = parameter(0.8, "the share of cells that are lived in", 0.1, 1, fixed=True)
    wanted: float = parameter(0.4, "the least share of neighbours like oneself", 0, 1)
    headline, pace = ("alike", "content", "wanted"), 4
    charts = (Chart("alike", "content"),)
    looks = Looks(
        ground="ivory",
        grain=0,
        sprites={Person: Sprite(colour_by="group", colours=COLOURS, key="Groups")},
    )

    def setup(self) -> None:
        self.add(Person, round(self.density * self.width * self.height))
        for person in self.agents(Person):
            person.update()

    def measures(self) -> dict[str, float]:
        alike = self.column(Person, "alike")
        return {"alike": alike.mean(), "content": (alike >= self.wanted).mean()}

    def legend(self) -> list[tuple[str, ...]]:
        return [
            ("", "Like neighbours wanted", f"{self.wanted:.0%}"),
            ("", "Like neighbours found", f"{self.latest['alike']:.0%}"),
            ("", "People who are content", f"{self.latest['content']:.0%}"),
        ]
