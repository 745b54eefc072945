"""The ant world's scenarios. Each is the same world with other defaults."""

from typing import Any

from antsim.models.ants.behaviours import stalker
from antsim.models.ants.kinds import BEETLE_BREEDS_AT, BEETLE_MEAL, CHEWING, Ant, Beetle, Hill
from antsim.models.ants.looks import with_economy
from antsim.models.ants.world import AntWorld


class FirstAnt(AntWorld, name="first-ant"):
    """One ant looks for food, and carries it home crumb by crumb.

    Title: The first ant
    Notice: The ant sees only eight units far, so it finds its first pile by chance.
    Notice: The built-in ant lays scent on its way home, and follows that back to the pile.
    Try: Click the ant to see what it decides, and why.
    Try: Set Evaporation to 0.2. Does it still find its way back?
    """

    size = (60, 40)
    pace = 20
    ants = 1
    piles = 2
    pile_size = 20


class Street(AntWorld, name="street"):
    """Ants that carry food lay scent, and others follow it. A street forms that nobody planned.

    Title: Ant streets
    Notice: A street gets stronger the more ants use it, and so draws still more.
    Notice: When a pile is used up, ants keep coming until the street has faded.
    Try: Raise Evaporation until no street lasts. How much less food comes home?
    Try: Drop food near the hill. Does the colony give up its longer street?
    Try: Draw a wall across a street.
    """

    size = (180, 120)
    pace = 30
    ants = 150
    piles = 3
    pile_size = 1500

    def pile_distance(self) -> float:
        return 0.3 * max(self.width, self.height)


class Standard(AntWorld, name="standard"):
    """Capitalist ants each own the crumbs that they bring home. Communists share one store.

    Title: Two economies
    Notice: Both colonies behave alike. They differ only in who may eat, and who pays for children.
    Notice: A capitalist that owns food wears gold. One that owns none may starve beside it.
    Notice: Beetles pick off stray ants. Only a starving one attacks a crowd, which may kill it.
    Notice: An early lead is mostly luck: it goes to the colony that lies nearer to food.
    Try: Play a few new seeds. Does the same economy always lead?
    Try: Drop a beetle on a busy street. It takes four ants to haul it home.
    Try: Set Piles to 0, and speed up. Who starves first?
    """

    size = (270, 180)
    looks = with_economy(enlarged=1.25)
    pace = 30
    beetle = stalker
    ants = 200
    colonies = 2
    beetles = 4
    prey = 8
    rocks = 12
    piles = 4
    pile_size = 600
    pile_wait = 2600
    ecosystem = True

    def update(self) -> None:
        """Beetles breed only until there are half as many again, or they would eat every ant."""
        super().update()
        if self.tick % CHEWING == 0 and 0 < 1.5 * self.beetles <= self.count(Beetle):
            most = BEETLE_BREEDS_AT - 2 * BEETLE_MEAL
            self.assign(Beetle, "energy", self.column(Beetle, "energy").clip(max=most))

    def _standings(self, hills: list[Hill]) -> list[tuple[Any, ...]]:
        """Below the race, how each economy keeps the food that it has not yet eaten."""
        accounts = self.column(Ant, "account")
        colony = self.column(Ant, "colony")
        capitalists = sum(int((colony == hill.colony).sum()) for hill in hills if hill.capitalist)
        shared = sum(hill.store for hill in hills if not hill.capitalist)
        owners = int((accounts > 0).sum())
        return [
            *super()._standings(hills),
            ("", "Communists share", f"{shared:,} crumbs"),
            ("", "Capitalists own", f"{accounts.sum():,} crumbs"),
            ("", f"{capitalists - owners:,} of {capitalists:,} capitalists own none."),
        ]


class LargeMap(Standard, name="large-map"):
    """Thousands of ants lay streets to the food. Capitalists keep what they find, communists share.

    Title: Six colonies
    Notice: Each colony smells only its own scent, so streets of two colours can cross.
    Notice: The nearest piles go first, and the streets then grow longer.
    Try: Zoom in on a street, and click an ant.
    Try: Drop food halfway between two hills. Who gets it?
    """

    size = (900, 600)
    looks = with_economy(enlarged=2.2)
    ants = 3000
    colonies = 6
    beetles = 30
    prey = 120
    rocks = 120
    piles = 60
