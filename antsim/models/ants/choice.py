"""What the laboratory experiments share: a colony, two ways to food, and a count on each.

See docs/worlds/double-bridge.md. All numbers are ours.
"""

from typing import Any

import numpy as np

from antsim import button, parameter
from antsim.modelling import MOST_AGENTS, check_room
from antsim.models.ants.kinds import Ant, Food, Hill
from antsim.models.ants.paths import POINTS, Cells, Path, cells_near, line
from antsim.models.ants.world import AntWorld

SIZE = (144, 96)
HALF_WIDTH = 2.5  # of a bridge
PLATFORM = 7  # the radius of the ground round the hill and the food
LEAVING = 300  # ticks until the last ant has left the hill
MEMORY = 100  # `share` follows about this many of the latest passages
AGREED = 0.8  # the share from which the colony has chosen
ENDLESS = 10**12  # crumbs
NOT_HERE = parameter(0, "not in this experiment", 0, 0, fixed=True)


class Choice(AntWorld):
    """The better way lies below the height `axis`, or above it if the layout is mirrored."""

    size = SIZE
    ways = ("better", "worse")  # their names in the measures
    _noun = "way"  # what the ants choose, in the read-out
    pace = 75
    headline = ("marking", "evaporation")

    ants: int = parameter(
        150, f"they leave the hill within {LEAVING} ticks", 0, MOST_AGENTS, fixed=True
    )
    opens_at: int = parameter(0, "the tick at which the better way opens", 0, fixed=True)
    mirrored: bool = parameter(False, "the layout upside down", fixed=True)
    marking: float = parameter(
        1, "how much scent a built-in ant lays in a tick", 0, 1000, slider=(0, 5)
    )
    evaporation: float = parameter(
        0.001, "the share of scent that fades in a tick", 0, 1, slider=(0, 0.02)
    )
    diffusion: float = parameter(
        0.01, "the share of a trail that spreads in a tick", 0, 1, slider=(0, 0.2)
    )
    colonies: int = parameter(1, "there is one hill", 1, 1, fixed=True)
    ecosystem: bool = parameter(False, "hunger, old age, births and immigration", slider=False)
    beetles = beetle_speed = prey = rocks = piles = pile_size = pile_wait = NOT_HERE
    drop_food = drop_beetle = None  # type: ignore[assignment]

    closed: bool = True
    ants_out: int = 0
    on_better: int = 0  # passages, in either direction
    on_worse: int = 0
    share: float = 0.5  # of the better way, lately

    def _lay_out(self, axis: int, always: Cells, better: Cells) -> None:
        """Build walls everywhere but on the bridges. The cells are given unmirrored."""
        check_room(self, Ant, self.ants)
        if (self.width, self.height) != SIZE:
            raise ValueError(f"The bridges need `size={SIZE}`, not {self.width, self.height}.")
        self._axis = self._upright(axis)
        flip = -1 if self.mirrored else 1
        self._better_way = (better & ~always)[::flip]
        self.build_wall(0, 0, ~always[::flip])
        # For even and odd ticks, so that a tick that is stopped and played again counts the same.
        self._sides: list[dict[int, bool]] = [{}, {}]
        self._open_when_due()

    def _upright(self, y: float) -> float:
        return self.height - y if self.mirrored else y

    def _add_hill(self, x: float, y: float) -> None:
        self.add(Hill, x=x, y=self._upright(y))

    def _add_source(self, x: float, y: float, sugar: float = 1) -> None:
        self.add(Food, x=x, y=self._upright(y), amount=ENDLESS, sugar=sugar)

    def update(self) -> None:
        self._open_when_due()
        self._let_ants_out()
        self._count_passages()

    def _open_when_due(self) -> None:
        if self.closed and self.tick >= self.opens_at:
            self.open_now()

    @button(when="closed")
    def open_now(self) -> None:
        """Open the better way without waiting."""
        self.erase_wall(0, 0, self._better_way)
        self.closed = False

    def _let_ants_out(self) -> None:
        """One after another, or they would walk in one bunch for ever."""
        due = self.ants * min(self.tick + 1, LEAVING) // LEAVING - self.ants_out
        if due > 0:
            x = self.column(Hill, "x")[0]
            headings = [self.random(-30, 30) for _ in range(due)]
            # Right on the axis, every first mark would land in the cell above it.
            ys = [self._axis + self.random(-1, 1) for _ in range(due)]
            self.add(Ant, due, x=x, y=ys, heading=headings)
            self.ants_out += due

    def _count_passages(self) -> None:
        """Like a light barrier across both ways, down the middle of the plane."""
        beyond = self.column(Ant, "x") - self.width / 2
        ids, ys = self.column(Ant, "id"), self.column(Ant, "y")
        before, now = self._sides[self.tick % 2], {}
        for row in np.flatnonzero(abs(beyond) <= Ant.speed).tolist():
            ant, side = ids.item(row), beyond.item(row) > 0
            now[ant] = side
            if before.get(ant, side) != side:
                self._note_passage((ys.item(row) < self._axis) != self.mirrored)
        self._sides[1 - self.tick % 2] = now

    def _note_passage(self, is_better: bool) -> None:
        self.on_better += is_better
        self.on_worse += not is_better
        self.share += (is_better - self.share) / MEMORY

    def measures(self) -> dict[str, float]:
        better, worse = self.ways
        return {
            "ants": self.count(Ant),
            "delivered": self.delivered,
            better: self.on_better,
            worse: self.on_worse,
            f"{better}_share": self.share,
        }

    def legend(self) -> list[tuple[Any, ...]]:
        better, worse = (f"{way} {self._noun}" for way in self.ways)
        here, there = ("above", "below") if self.mirrored else ("below", "above")
        percent = round(100 * self.share)
        rows = [
            ("", "", "Traffic now"),
            ("", f"{better.capitalize()} ({here})", f"{percent}%"),
            ("", f"{worse.capitalize()} ({there})", f"{100 - percent}%"),
        ]
        if self.closed:
            news = f"The {better} opens at tick {self.opens_at:,}."
        elif self.share > AGREED:
            news = f"The colony has chosen the {better}."
        elif self.share < 1 - AGREED:
            news = f"The colony is stuck with the {worse}: its scent got ahead early on."
        else:
            news = "The colony is undecided."
        return [*rows, ("", news)]


def bridge(path: Path) -> Cells:
    return cells_near(path, HALF_WIDTH, *SIZE)


def platform(x: float, y: float, angle: float) -> Cells:
    """Round, and narrowing towards its bridge so that ants find the way off it."""
    reaches = np.linspace(PLATFORM, HALF_WIDTH, POINTS)
    return cells_near(line(x, y, angle, 2 * PLATFORM), reaches, *SIZE)
