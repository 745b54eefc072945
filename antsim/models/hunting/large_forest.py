"""The forest without a hunter, with the Lotka-Volterra equations running beside it."""

from antsim import Chart
from antsim.models.hunting.equations import Rates, fit, plot_beside
from antsim.models.hunting.forest import Forest
from antsim.models.hunting.kinds import Hare, Wolf
from antsim.models.hunting.looks import COLOURS, LARGE_FOREST

# Ours: the mean fit to ten runs with the default parameters, for animals per cell.
PER_CELL = Rates(birth=0.052, predation=0.79, gain=0.052, death=0.03)


class LargeForest(Forest, name="large-forest"):
    """Hares eat grass and wolves eat hares, so their numbers rise and fall in turn.

    Notice: the wolves peak after the hares, so the phase plot turns anticlockwise.
    Notice: the Lotka-Volterra equations repeat their first swing for ever. The forest forgets its
    start.
    Notice: the forest is not well mixed, as the equations assume. Hares spread in fronts into the
    grass that the wolves have cleared of them.
    Try: set `courting` to 0, so that nobody walks to a mate. Why does a rare kind not recover?
    Try: write a hare that runs from hungry wolves, or a wolf that uses all of its sight. Does the
    better hunter do better in the long run?
    Try: make the forest and its numbers nine times as large. What happens to the swings?
    """

    size = (105, 70)
    wrapped = True
    looks = LARGE_FOREST
    pace = 30
    headline = ("hares", "wolves", "meal", "regrowth")
    charts = (
        Chart("hares", "wolves_x10", colours=COLOURS),
        Chart("wolves", x="hares", title="Forest", colours=COLOURS[1:]),
        Chart("ideal_wolves", x="ideal_hares", title="Lotka-Volterra"),
    )

    # What the equations give from the same start. They do not follow the sliders.
    ideal_hares: float = 0
    ideal_wolves: float = 0

    def setup(self) -> None:
        super().setup()
        self.ideal_hares, self.ideal_wolves = self.hares, self.wolves

    def update(self) -> None:
        birth, predation, gain, death = PER_CELL
        area = self.width * self.height
        rates = Rates(birth, predation / area, gain / area, death)
        self.ideal_hares, self.ideal_wolves = rates.advance(self.ideal_hares, self.ideal_wolves)

    def measures(self) -> dict[str, float]:
        return super().measures() | {
            "wolves_x10": 10 * self.count(Wolf),  # so that their lag shows on the hares' axis
            "ideal_hares": self.ideal_hares,
            "ideal_wolves": self.ideal_wolves,
        }

    def legend(self) -> list[tuple[str, ...]]:
        return [
            ("", "", "Now", "At the start"),
            ("", "Hares", f"{self.count(Hare):,}", f"{self.hares:,}"),
            ("", "Wolves", f"{self.count(Wolf):,}", f"{self.wolves:,}"),
            ("", "Ground covered by grass", f"{self.field('grass').mean():.0%}"),
        ]

    def finished(self) -> bool:
        return not self.count(Hare) and not self.count(Wolf)

    def ending(self) -> str:
        return "The forest is empty."

    def plot_fit(self) -> Rates:
        """Fit the equations to this run, draw both with matplotlib, and give the rates."""
        rates = fit(self.history)
        plot_beside(self.history, rates)
        return rates
