"""An epidemic on a network. M. E. J. Newman, Physical Review E 66, 016128, 2002."""

from antsim import Agent, Chart, Looks, Oval, Sprite, World, parameter

COLOURS = {"susceptible": "royalblue", "infected": "red", "immune": "darkgrey"}


class Person(Agent):
    def __init__(self) -> None:
        self.state = "susceptible"

    def step(self) -> None:
        if self.state == "infected":
            for other in self.linked():
                if other.state == "susceptible" and self.random() < self.world.infection:
                    other.state = "infected"
            if self.random() < self.world.recovery:
                self.state = "immune" if self.random() < self.world.immunity else "susceptible"


class NetworkEpidemic(World, name="network-epidemic"):
    """A disease travels along the links of a random network.

    Notice: those with many links catch it early, and some with few never do.
    Notice: it takes off only if a case passes it along more than one link on average.
    Try: with `immunity=0` it can stay for ever.
    Try: use `nx.barabasi_albert_graph`, which has hubs, and make the ten largest immune at the
    start.
    """

    kinds = (Person,)
    size = (90, 60)
    order = "random"  # a turn changes other people
    people: int = parameter(200, "how many there are", 2, fixed=True)
    degree: float = parameter(5, "the mean number of links of a person", 0, fixed=True)
    cases: int = parameter(3, "how many are infected at the start", 0, fixed=True)
    infection: float = parameter(0.05, "the chance to infect along a link in a tick", 0, 1)
    recovery: float = parameter(0.05, "the chance to recover in a tick", 0, 1)
    immunity: float = parameter(1, "the chance to be immune after recovering", 0, 1)
    headline, pace = (*COLOURS, "infection", "immunity"), 8
    charts = (Chart(*COLOURS, colours=list(COLOURS.values())),)
    looks = Looks(
        ground="ivory",
        grain=0,
        links="darkgrey",
        sprites={
            Person: Sprite([Oval(0, 0, 2, 2)], colour_by="state", colours=COLOURS, key="People")
        },
    )

    def setup(self) -> None:
        import networkx as nx  # here, since it is slow to load and other worlds do not need it

        graph = nx.fast_gnp_random_graph(self.people, self.degree / (self.people - 1), self.seed)
        for person in self.add_graph(Person, graph)[: self.cases]:
            person.state = "infected"

    def measures(self) -> dict[str, float]:
        states = self.column(Person, "state").tolist()
        return {state: states.count(state) for state in COLOURS}

    def finished(self) -> bool:
        return self.latest["infected"] == 0

    def ending(self) -> str:
        return f"The disease is gone. {self.latest['susceptible']:,} people are still susceptible."
