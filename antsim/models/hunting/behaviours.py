"""What everyone in the forest does, unless you give them a behaviour of your own."""

from typing import TypeVar

from antsim import Agent
from antsim.models.hunting.kinds import Bullet, Hare, Hunter, Wolf, is_hungry, is_sated

AnimalT = TypeVar("AnimalT", Hare, Wolf)

TURNING = 0.15  # ours: the chance in each tick of taking a new direction
WARNING = 2  # ours: ticks of growling before a bite, so that a person has time to act


def wander(agent: Agent) -> None:
    if agent.random() < TURNING:
        agent.heading = 45 * int(agent.random(0, 8))
    if agent.blocked():
        agent.turn(45 * int(agent.random(3, 6)))
    agent.forward()


def step_to(agent: Agent, thing: Agent | tuple[float, float]) -> None:
    agent.face(thing)
    agent.forward(agent.distance(thing))


def court(animal: AnimalT, kind: type[AnimalT]) -> bool:
    """Meet the nearest sated one, if any. In a crowd, looking next door first is faster."""
    for reach in min(1, animal.world.courting), animal.world.courting:
        mate = animal.nearest(kind, within=reach, where=is_sated)
        if mate:
            if animal.id > mate.id:  # the older one waits, or neighbours would swap cells for ever
                step_to(animal, mate)
            animal.breed(mate)
            return True
    return False


def grazer(hare: Hare) -> None:
    if hare.hungry and hare.on_grass:
        hare.graze()
    elif hare.hungry or not court(hare, Hare):
        wander(hare)


def prowler(wolf: Wolf) -> None:
    growled, wolf.growling = wolf.growling, 0
    is_busy = hunt(wolf, growled) if wolf.hungry else court(wolf, Wolf)
    if not is_busy:
        wander(wolf)


def hunt(wolf: Wolf, growled: int) -> bool:
    """Go for a hare in the eight cells around, or else for the hunter. False without either."""
    hare = wolf.nearest(Hare, within=1)
    if hare:
        step_to(wolf, hare)
        wolf.eat(hare)
        return True
    hunter = wolf.nearest(Hunter, within=1)
    if hunter:
        wolf.face(hunter)
        if growled < WARNING:
            wolf.growling = growled + 1
        else:
            wolf.forward(wolf.distance(hunter))
            wolf.attack(hunter)
    return hunter is not None


def fly(bullet: Bullet) -> None:
    """Go from cell to cell, and look in each and in the four beside it."""
    for cell in range(int(bullet.speed) + 1):
        if cell > 0 and not bullet.at_edge:
            bullet.forward(1)
        wolf = bullet.nearest(Wolf, where=lambda wolf: wolf.hungry and is_beside(bullet, wolf))
        if wolf:
            bullet.hit(wolf)
            return


def is_beside(agent: Agent, other: Agent) -> bool:
    dx, dy = agent.offset(other)
    return abs(dx) + abs(dy) <= 1


def autopilot(hunter: Hunter) -> None:
    """Keep two cells from the wolves, follow the hungry ones first, and shoot when in range."""
    target = hunter.nearest(Wolf, where=is_hungry)
    wolf = target or hunter.nearest(Wolf)
    if not wolf:
        step_to(hunter, (hunter.world.width // 2, hunter.world.height // 2))
    elif hunter.distance(wolf) > 2:
        step_to(hunter, wolf)
    elif hunter.distance(wolf) < 2:
        hunter.face_away(wolf)
        hunter.forward()
    if not target:
        hunter.reload()
    elif hunter.distance(target) <= hunter.bullet_range and not hunter.nearest(Bullet):
        hunter.face(target)
        hunter.shoot()


def player(hunter: Hunter) -> None:
    """Do what the keys and buttons have asked for since the last tick."""
    world = hunter.world
    if world.wish_x or world.wish_y:
        hunter.face_along(world.wish_x, world.wish_y)
        hunter.forward()
    if world.wish_shot:
        target = hunter.nearest(Wolf, where=is_hungry)
        if target:
            hunter.face(target)
        hunter.shoot()
    if world.wish_reload:
        hunter.reload()
