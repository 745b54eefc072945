"""What the silverfish and the foot do unless you give them a behaviour of your own."""

from antsim import Agent
from antsim.models.silverfish.kinds import Foot, Silverfish

KEEPS_ON = 0.85  # the chance that it does not even think of turning; ours


def automaton(fish: Silverfish) -> None:
    """The paper's four states. A faster silverfish passes through them more often in a tick."""
    state = fish.state
    for _ in range(int(fish.speed)):
        crumb = fish.food()
        if state == "breed" and fish.due:
            state = "deliver"
            fish.give_birth()
        elif state == "breed" and (fish.brooding or fish.fertile):  # there is no running away now
            fish.breed()
        elif fish.scared:
            state = "move"
            turn_from_light(fish)
            fish.forward(1)
        elif crumb:
            state = "feed"
            fish.eat(crumb)
        elif fish.fertile:
            state = "breed"
            fish.breed()
        else:
            state = "move"
            choose_direction(fish)
            fish.forward(1)
    fish.state = state


def choose_direction(walker: Agent) -> None:
    """One of four, and most likely the last one."""
    if walker.random() > KEEPS_ON or walker.blocked():
        walker.heading = 90 * int(walker.random(0, 4))


def turn_from_light(fish: Silverfish) -> None:
    """Each way that leads away is as likely as it is direct, so they scatter."""
    dx, dy = fish.offset(fish.light)
    if fish.random(0, abs(dx) + abs(dy)) < abs(dx):
        fish.heading = 180 if dx > 0 else 0
    else:
        fish.heading = 270 if dy > 0 else 90


def stomper(foot: Foot) -> None:
    """The paper's automatic foot has two states, and moves as a silverfish does."""
    if foot.state == "stomp":
        foot.stomp()
        foot.state = "move"
    else:
        choose_direction(foot)
        foot.forward()
        if foot.random() < foot.world.stomping:
            foot.state = "stomp"
