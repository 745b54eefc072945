"""The ant world's scenarios. Each is the same world with other defaults."""

from antsim.models.ants.world import AntWorld


class FirstAnt(AntWorld, name="first-ant"):
    """One ant on a little sand plane."""

    size = (60, 40)
    ants = 1
    piles = 2
    pile_size = 20


class Street(AntWorld, name="street"):
    """One colony and a few distant piles."""

    size = (180, 120)
    ants = 150
    piles = 3
    pile_size = 1500

    def pile_distance(self) -> float:
        return 0.3 * max(self.width, self.height)


class Standard(AntWorld, name="standard"):
    """Capitalists and communists compete, among rocks, prey and beetles."""

    size = (270, 180)
    ants = 200
    colonies = 2
    beetles = 4
    prey = 8
    rocks = 12
    piles = 4
    pile_size = 600
    pile_wait = 2600
    ecosystem = True


class LargeMap(Standard, name="large-map"):
    """Six colonies on a wide plane."""

    size = (900, 600)
    ants = 3000
    colonies = 6
    beetles = 30
    prey = 120
    rocks = 120
    piles = 60
