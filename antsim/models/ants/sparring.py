"""Sparring colonies for the arena. Each adds one idea to the one before it, and beats it.

They keep to the tournament's rules. docs/instructors/tournament.md has their measured strength.
"""

from antsim import Place
from antsim.models.ants.kinds import Ant, Beetle, Food
from antsim.models.ants.steering import avoid_walls, steer_towards


class Drifter(Ant):
    """Searches at random, and carries home what it finds."""

    def step(self) -> None:
        self.work()
        avoid_walls(self)
        self.forward()

    def work(self) -> None:
        food = self.nearest(Food)
        if self.carrying:
            self.go_home()
        elif food:
            self.face(food)
            self.take(food)
        else:
            self.search()

    def go_home(self) -> None:
        steer_towards(self, self.home)
        self.drop()

    def search(self) -> None:
        self.turn(self.random(90, 270) if self.blocked() else self.random(-20, 20))


class Homer(Drifter):
    """Remembers its last pile, until it sees that the pile is gone."""

    pile: Place | None = None

    def work(self) -> None:
        food = self.nearest(Food)
        if food:
            self.pile = food.place
        elif self.pile and self.distance(self.pile) < self.sight - 1:
            self.pile = None
        if self.pile and not (food or self.carrying):
            steer_towards(self, self.pile)
        else:
            Drifter.work(self)  # an entry may not use `super()`


class Trailer(Homer):
    """Marks its way home, so that one finder is enough for the whole colony."""

    def go_home(self) -> None:
        Drifter.go_home(self)
        self.mark()

    def search(self) -> None:
        left, right = self.smell(35), self.smell(-35)
        if left + right > 0.05:
            self.turn(35 * (left - right) / (left + right) + self.random(-10, 10))
        else:
            Drifter.search(self)


class Racer(Trailer):
    """Turns on the spot where there is room, and steps aside for a beetle that can bite."""

    def work(self) -> None:
        Trailer.work(self)
        if self.is_in_the_open():
            if self.carrying:
                self.face(self.home)
            elif self.pile:
                self.face(self.pile)
        beetle = self.nearest(Beetle, within=5)
        if beetle and beetle.chewing < 4:
            self.face_away(beetle)

    def is_in_the_open(self) -> bool:
        for angle in range(0, 360, 60):  # noqa: SIM110, since an entry may not use `any`
            if self.blocked(angle, 3):
                return False
        return True


class Raider(Racer):
    """Bites any foe in reach. It also chases one, unless it has a crumb to bring home."""

    def work(self) -> None:
        Racer.work(self)
        foe = self.nearest(Ant, where=lambda other: self.is_foe(other))
        if foe:
            self.attack(foe)
            if not self.carrying:
                self.face(foe)


RIVALS: dict[str, type[Ant]] = {
    "drifters": Drifter,
    "homers": Homer,
    "trailers": Trailer,
    "racers": Racer,
    "raiders": Raider,
}
