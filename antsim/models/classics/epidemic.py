"""An SIR epidemic. W. O. Kermack and A. G. McKendrick, Proc. R. Soc. A 115, 700-721, 1927."""

from antsim import Agent, Chart, Looks, Oval, Sprite, World, parameter

COLOURS = {"susceptible": "royalblue", "infected": "red", "recovered": "darkgrey"}


class Person(Agent):
    speed, sight = 30, 2

    def __init__(self, state: str = "susceptible") -> None:
        self.state = state

    def step(self) -> None:
        if self.state == "susceptible":
            for other in self.nearby(Person):
                if other.state == "infected" and self.random() < self.world.infection:
                    self.state = "infected"
        elif self.state == "infected" and self.random() < self.world.recovery:
            self.state = "recovered"
        self.turn(self.random(-90, 90))
        self.forward(self.world.travel)


class Epidemic(World, name="epidemic"):
    """People walk about, catch a disease from those in sight, and recover for good.

    Notice: the disease spreads in rings, and ends before everyone has had it.
    Try: with `travel=30` all mix. A case then causes R = contacts * infection / recovery new ones,
    with about 2.5 contacts in a tick. Check that there is no outbreak while R is below 1.
    """

    kinds = (Person,)
    size, wrapped = 100, True
    order = "together"  # a tick is a day, and today's cases infect nobody before tomorrow
    people: int = parameter(2000, "how many are susceptible at the start", 0, fixed=True)
    cases: int = parameter(5, "how many are infected at the start", 0, fixed=True)
    infection: float = parameter(0.15, "the chance that a contact infects", 0, 1, slider=(0, 0.3))
    recovery: float = parameter(0.05, "the chance to recover in a tick", 0, 1, slider=(0, 0.3))
    travel: float = parameter(0.6, "how far people walk in a tick", 0, 30)
    headline, pace = (*COLOURS, "infection", "travel"), 20
    charts = (Chart(*COLOURS, colours=list(COLOURS.values())),)
    looks = Looks(
        ground="ivory",
        grain=0,
        sprites={
            Person: Sprite([Oval(0, 0, 2, 2)], colour_by="state", colours=COLOURS, key="People")
        },
    )

    def setup(self) -> None:
        self.add(Person, self.people)
        self.add(Person, self.cases, state="infected")

    def measures(self) -> dict[str, float]:
        states = self.column(Person, "state")
        return {state: (states == state).sum() for state in COLOURS}

    def finished(self) -> bool:
        return "infected" not in self.column(Person, "state")

    def ending(self) -> str:
        return f"The disease is gone. {self.latest['susceptible']:,} people never had it."
