"""Getting somewhere among rocks."""

import math

from antsim import Agent, Place


def steer_towards(agent: Agent, goal: Agent | Place) -> None:
    """Turn only a little in each tick. Who turns sharply walks back into the same corner."""
    dx, dy = agent.offset(goal)
    ahead = dx * agent.heading_x + dy * agent.heading_y
    left = dy * agent.heading_x - dx * agent.heading_y
    agent.turn(max(-25, min(25, math.degrees(math.atan2(left, ahead)))))


def avoid_walls(agent: Agent) -> None:
    """Turning always to the left leads round any rock."""
    for _ in range(12):
        if not agent.blocked():
            return
        agent.turn(30)
