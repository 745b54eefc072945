"""The tournament's world: two colonies, on a map that looks the same from both hills."""

import math
from typing import Any

from antsim import PALETTE, Agent, Chart, parameter
from antsim.modelling import check_room, suggestion
from antsim.models.ants.kinds import CHEWING, Ant, Beetle, Food, Hill, Prey
from antsim.models.ants.names import COLONIES
from antsim.models.ants.sparring import RIVALS
from antsim.models.ants.world import AntWorld

SIDES = ("blue", "red")
MOST_SCENT = 100  # in one cell, or one huge mark would outlast any street
START_RING = 4  # how far from its hill's centre an ant starts


class Arena(AntWorld, name="arena"):
    """Two colonies meet on equal terms. The one that brings more crumbs home in time wins.

    Title: The arena
    Notice: The map looks the same from both hills, so only behaviour and luck decide.
    Try: Play a few new seeds. How often does the weaker colony win?
    Try: Raise Evaporation. Which colony depends more on its streets?
    """

    size = (180, 120)
    pace = 60
    ant = "racers"
    ants = 80
    colonies = 2
    beetles = 2
    prey = 4
    rocks = 8
    piles = 6
    pile_size = 300
    pile_wait = 150
    beetle_speed = 0.9
    ecosystem = True
    headline = ("evaporation",)
    charts = (
        Chart(*SIDES, title="Crumbs delivered", colours=PALETTE[:2]),
        Chart("blue_ants", "red_ants", title="Ants", colours=PALETTE[:2]),
    )

    rival: Any = parameter("trailers", "a sparring colony's name, or a behaviour")
    swapped: bool = parameter(False, "whether `ant` plays red, on the right", fixed=True)
    time_limit: int = parameter(1000, "ticks in a match", 1, 10**9, fixed=True)

    def behaviours(self) -> dict[type[Agent], Any]:
        if self.colonies != 2 or isinstance(self.ant, list | tuple):
            raise ValueError("The arena has two colonies: give one as `ant` and one as `rival`.")
        return super().behaviours() | {Ant: list(map(behaviour_of, self._seated()))}

    def _seated(self) -> tuple[Any, Any]:
        return (self.rival, self.ant) if self.swapped else (self.ant, self.rival)

    def setup(self) -> None:
        check_room(self, Ant, self.ants)
        x, y = self.width * self.random(0.12, 0.25), self.height * self.random(0.25, 0.75)
        self._hill_places = [(x, y), (self.width - x, self.height - y)]
        for _ in range(self.rocks // 2):
            self._add_rock()
            self.build_wall(0, 0, self.walls[::-1, ::-1].copy())
        for colony, (x, y) in enumerate(self._hill_places):
            self._found_colony(colony, x, y)
        self._add_piles(self.piles // 2)
        for _ in range(self.beetles // 2):
            self._add_pair(Beetle, speed=self.beetle_speed)
        for _ in range(self.prey // 2):
            self._add_pair(Prey)

    def _found_colony(self, colony: int, x: float, y: float) -> None:
        """Both are communists, and start in a ring, facing outwards."""
        count = self.ants // 2
        self.add(Hill, x=x, y=y, colony=colony, population=count)
        headings = [(180 * colony + 360 * number / count) % 360 for number in range(count)]
        xs = [x + START_RING * math.cos(math.radians(heading)) for heading in headings]
        ys = [y + START_RING * math.sin(math.radians(heading)) for heading in headings]
        self.add(Ant, count, x=xs, y=ys, heading=headings, colony=colony)

    def _add_piles(self, count: int) -> None:
        for _ in range(count):
            self._add_pair(Food, amount=self.pile_size)

    def _add_pair(self, kind: type[Agent], **values: Any) -> None:
        """One at a free spot, and its twin where half a turn of the map would take it."""
        (x, y), heading = self._spot(self.pile_distance()), self.random(0, 180)
        xs, ys = [x, self.width - x], [y, self.height - y]
        self.add(kind, 2, x=xs, y=ys, heading=[heading, heading + 180], **values)

    def update(self) -> None:
        super().update()
        if self.tick % CHEWING == 0:  # beetles that bred would soon be the only winners
            self.assign(Beetle, "energy", Beetle.energy)
        for scent in "trail", "alarm":
            if (cells := self.field(scent)).max() > MOST_SCENT:
                self.fill(scent, cells.clip(max=MOST_SCENT))

    def measures(self) -> dict[str, float]:
        blue, red = self.agents(Hill)
        return {
            "blue": blue.delivered,
            "red": red.delivered,
            "blue_ants": blue.population,
            "red_ants": red.population,
        }

    def finished(self) -> bool:
        return self.tick >= self.time_limit

    def _names(self) -> list[str]:
        return [
            str(getattr(one, "team", "") or getattr(one, "__name__", one)) for one in self._seated()
        ]

    def _name_of(self, hill: Hill) -> str:
        return f"{COLONIES[hill.colony]}: {self._names()[hill.colony]}"

    def legend(self) -> list[tuple[Any, ...]]:
        left = max(0, self.time_limit - self.tick)
        return [*self._standings(self.agents(Hill)), ("", "Ticks left", left)]

    def ending(self) -> str:
        blue, red = (int(self.latest[side]) for side in SIDES)
        if blue == red:
            return f"A draw, with {blue:,} crumbs each."
        winner = f"{COLONIES[red > blue]} ({self._names()[red > blue]})"
        return f"{winner} won, with {max(blue, red):,} crumbs to {min(blue, red):,}."


def behaviour_of(colony: Any) -> Any:
    if isinstance(colony, str) and colony not in RIVALS:
        raise ValueError(f"There is no sparring colony {colony!r}{suggestion(colony, RIVALS)}")
    return RIVALS[colony] if isinstance(colony, str) else colony
