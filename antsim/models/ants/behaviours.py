"""What ants, beetles and prey do unless you give them a behaviour of your own."""

from antsim.models.ants.kinds import Ant, Beetle, Carcass, Food, Prey
from antsim.models.ants.steering import avoid_walls, steer_towards

HUNGRY = 30  # the energy at which an ant goes home to eat
HURT = 45  # the health at which a beetle runs away
ENOUGH_FRIENDS = 4  # to take on a beetle
CROWD = 5  # the ants in sight from which a stalker backs away
DESPERATE = 30  # the energy below which it attacks them anyway


def worker(ant: Ant) -> None:
    beetle = ant.nearest(Beetle)
    carcass = ant.nearest(Carcass)
    if beetle:
        meet_beetle(ant, beetle)
    elif ant.carrying:
        carry_home(ant)
    elif ant.energy < HUNGRY and ant.can_eat:
        steer_towards(ant, ant.home)
    elif carcass and haul(ant, carcass):
        return
    else:
        look_for_food(ant)
    avoid_walls(ant)
    ant.forward()


def meet_beetle(ant: Ant, beetle: Beetle) -> None:
    ant.mark(3, "alarm")
    friends = 0
    for other in ant.nearby(Ant):
        friends += ant.is_friend(other)
    if friends >= ENOUGH_FRIENDS:
        ant.face(beetle)
        ant.attack(beetle)
    else:
        ant.face_away(beetle)


def carry_home(ant: Ant) -> None:
    ant.mark()
    if ant.touches(ant.home):
        ant.drop()
        ant.turn(180)  # back along the street
    else:
        steer_towards(ant, ant.home)
        ant.turn(ant.random(-25, 25))


def haul(ant: Ant, carcass: Carcass) -> bool:
    """Pull at a carcass and keep beside it. False if it has helpers enough."""
    if ant.touches(carcass):
        ant.take(carcass)
        ant.mark(0.5, "alarm" if carcass.weight > 1 else "trail")
    elif carcass.weight == 1 and carcass.age > 5:
        return False
    ant.face(carcass)
    avoid_walls(ant)
    ant.forward(max(0, ant.distance(carcass) - carcass.radius))
    return True


def look_for_food(ant: Ant) -> None:
    food = ant.nearest(Food)
    prey = ant.nearest(Prey)
    if food:
        ant.face(food)
        ant.take(food)
    elif prey:
        ant.face(prey)
        ant.attack(prey)
    elif ant.blocked():
        ant.turn(ant.random(90, 270))
    elif not follow(ant, "alarm") and not follow(ant, "trail"):
        ant.turn(ant.random(-20, 20))


def follow(ant: Ant, scent: str) -> bool:
    """Turn as real ants do: in proportion to (left - right) / (left + right)."""
    left, right = ant.smell(35, scent), ant.smell(-35, scent)
    if left + right < 0.01:
        return False
    ant.turn(35 * (left - right) / (left + right) + ant.random(-10, 10))
    return True


def hunter(beetle: Beetle) -> None:
    ant = beetle.nearest(Ant)
    hurt = beetle.health < HURT
    if ant and hurt:
        beetle.face_away(ant)
    elif ant and not beetle.chewing:
        beetle.face(ant)
        beetle.attack(ant)
    else:
        beetle.turn(beetle.random(-15, 15))
    avoid_walls(beetle)
    beetle.forward(0.3 if beetle.chewing and not hurt else beetle.speed)


def stalker(beetle: Beetle) -> None:
    """A hunter that picks off strays. In a crowd, it would be dead before it could run away."""
    ants = beetle.nearby(Ant)
    if len(ants) < CROWD or beetle.energy < DESPERATE:
        hunter(beetle)
        return
    away_x = away_y = 0.0
    for ant in ants:
        dx, dy = beetle.offset(ant)
        away_x, away_y = away_x - dx, away_y - dy
    beetle.face_along(away_x, away_y)
    if beetle.blocked(0, 10):  # swerve early, or the ants would chase it along the edge for ever
        beetle.turn(-60 if beetle.blocked(60, 10) else 60)
    avoid_walls(beetle)
    beetle.forward()


def grazer(prey: Prey) -> None:
    ant = prey.nearest(Ant)
    if ant:
        prey.face_away(ant)
    else:
        prey.turn(prey.random(-30, 30))
    avoid_walls(prey)
    prey.forward(prey.speed if ant else 0.15)
