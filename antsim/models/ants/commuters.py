"""The ants on the bridges. They know no map, and see only what is next to them.

All numbers are ours.
"""

from antsim.models.ants.kinds import ANTENNAE, Ant, Food

FAINT = 120  # much less scent than this hardly steers an ant
TO_SCENT = 50  # the most degrees that it turns towards the stronger scent
FROM_EDGE = 20  # the degrees that it turns away from an edge
WOBBLE = 10  # the most degrees that it turns by chance


def commuter(ant: Ant) -> None:
    """Walk between hill and food, and mark in both directions."""
    commute(ant, ant.world.marking)


class Gourmet(Ant):
    """A commuter that marks more on its way home, the sweeter its crumb is."""

    taste: float = 1

    def step(self) -> None:
        food = self.nearest(Food)
        if food and not self.carrying:
            self.taste = food.sugar
        commute(self, self.world.marking * (self.taste if self.carrying else 1))


def commute(ant: Ant, scent: float) -> None:
    food = ant.nearest(Food)
    if ant.carrying and ant.distance(ant.home) < ant.sight:
        ant.face(ant.home)
        ant.drop()
        ant.turn(180 if ant.touches(ant.home) else 0)
    elif food and not ant.carrying:
        ant.face(food)
        ant.take(food)
        ant.turn(180 if ant.touches(food) else 0)
    else:
        ant.mark(scent)
        follow_scent(ant)
        keep_off_edges(ant)
    ant.forward()


def follow_scent(ant: Ant) -> None:
    left, right = FAINT + ant.smell(30), FAINT + ant.smell(-30)
    ant.turn(TO_SCENT * (left - right) / (left + right) + ant.random(-WOBBLE, WOBBLE))


def keep_off_edges(ant: Ant) -> None:
    """Left and right are alike here. `avoid_walls` turns left, and so would choose the branch."""
    left, right = ant.blocked(45, ANTENNAE), ant.blocked(-45, ANTENNAE)
    ant.turn(FROM_EDGE * (right - left))
    if ant.blocked():
        ant.turn(ant.random(-45, 45))
