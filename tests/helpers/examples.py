"""The two behaviours that the documentation begins with, and a forager that lays no trail."""

from antsim import Ant, Beetle, Food


def forager(ant: Ant) -> None:
    beetle = ant.nearest(Beetle)
    food = ant.nearest(Food)
    if beetle:
        ant.face_away(beetle)
    elif ant.carrying:
        ant.mark()
        ant.face(ant.home)
        ant.drop()
    elif food:
        ant.face(food)
        ant.take(food)
    elif ant.smell(30) > ant.smell(-30):
        ant.turn(15)
    elif ant.smell(-30) > ant.smell(30):
        ant.turn(-15)
    else:
        ant.turn(ant.random(-20, 20))
    ant.forward()


class Unmarked(Ant):
    """The very same forager, whose `mark` does nothing."""

    step = forager

    def mark(self, amount: float = 1, scent: str = "trail") -> None:
        pass


class Scout(Ant):
    steps: int = 0

    def step(self) -> None:
        self.steps += 1
        if len(self.nearby(Ant)) > 5:
            self.turn(90)
        self.forward()
