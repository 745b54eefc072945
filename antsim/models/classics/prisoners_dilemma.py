"""The spatial prisoner's dilemma. M. A. Nowak and R. M. May, Nature 359, 826-829, 1992."""

from antsim import Agent, Looks, Sprite, World, parameter


class Player(Agent):
    sight = 1

    def __init__(self) -> None:
        self.cooperates = self.random() < self.world.cooperators
        self.score = 0.0

    def step(self) -> None:
        best = max(self.nearby(Player), key=lambda other: other.score)
        if best.score > self.score:
            self.cooperates = best.cooperates

    def update(self) -> None:
        """Play, once everyone has chosen. Only a partner who cooperates brings any gain."""
        partners = sum(other.cooperates for other in self.nearby(Player))
        if self.cooperates and self.world.self_play:
            partners += 1
        gain = partners if self.cooperates else partners * self.world.temptation
        self.score = self.world.memory * self.score + gain


class PrisonersDilemma(World, name="prisoners-dilemma"):
    """Each square helps its eight neighbours or exploits them, then copies whoever scored most.

    Title: The prisoner's dilemma
    Notice: defecting always pays more, yet cooperators survive in clusters.
    Notice: with a temptation between 1.8 and 2 the pattern never rests, and just under a third
    cooperate.
    Try: move `temptation` below 1.8 and above 2.
    Try: start with one defector among cooperators.
    """

    kinds = (Player,)
    size, cells, capacity, wrapped = 70, True, 1, True
    order = "together"  # all copy from the same round
    cooperators: float = parameter(0.9, "their share at the start", 0, 1, fixed=True)
    temptation: float = parameter(1.85, "the points for exploiting a cooperator", 1, 3)
    memory: float = parameter(0, "the share of its score that a player keeps", 0, 1)
    self_play: bool = parameter(True, "whether each also plays with itself")
    headline, pace = ("cooperating", "temptation"), 8
    looks = Looks(
        sprites={
            Player: Sprite(
                colour_by="cooperates",
                colours={True: "royalblue", False: "tomato"},
                key={True: "Cooperator: helps", False: "Defector: exploits"},
            )
        }
    )

    def setup(self) -> None:
        self.add(Player, self.width * self.height)
        for player in self.agents(Player):
            player.update()

    def measures(self) -> dict[str, float]:
        return {"cooperating": self.column(Player, "cooperates").mean()}

    def legend(self) -> list[tuple[str, ...]]:
        return [
            ("", "Players who cooperate", f"{self.latest['cooperating']:.0%}"),
            ("", "Points from a neighbour who…"),
            ("", "", "cooperates", "defects"),
            ("royalblue", "Cooperator", "1", "0"),
            ("tomato", "Defector", f"{self.temptation:g}", "0"),
            ("", "Defecting pays more, but if all defect, nobody scores."),
        ]
