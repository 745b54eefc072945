"""How Maws agree on an alliance (sections III-C and IV-B of the paper).

One asks the others. Each answers with the mobiles that she would send, or rejects. In her next
turn, the first one accepts as many offers as the task needs, and everyone sends a formation.
"""

import math
from typing import Any, NamedTuple

from antsim.minds import Message, Task
from antsim.models.sandkings.agents import (
    ACCEPT,
    ASK_FOR_ALLIANCE,
    REJECT,
    Maw,
    Order,
    mobile_danger,
)
from antsim.models.sandkings.life import TURN


class Proposal(NamedTuple):
    task: Task
    force: float  # the attack x health of all the mobiles that it takes

    def __str__(self) -> str:
        return f"{self.task.name} {self.task.about.name}"


class Offer(NamedTuple):
    target: Any
    mobiles: int

    def __str__(self) -> str:
        return f"{self.mobiles} mobiles against {self.target.name}"


def ask(maw: Maw, task: Task, size: int) -> bool:
    """Ask all others but the target, if together they could do it. Says whether she has asked."""
    if maw.alliance or not maw.idle:
        return False
    force = size * mobile_danger(maw.strength)
    helpers = [other for other in maw.others if other != task.about]
    if not helpers or sum(force_of(one, one.idle) for one in (maw, *helpers)) < force:
        return False
    for other in helpers:
        maw.send(other, ASK_FOR_ALLIANCE, Proposal(task, force))
    return True


def answer(maw: Maw, message: Message) -> None:
    content = message.content
    if isinstance(content, Proposal):
        if is_free(maw) and pays(maw, content):
            maw.send(message.sender, ACCEPT, Offer(content.task.about, maw.idle))
        else:
            maw.send(message.sender, REJECT, content.task.about)
    elif isinstance(content, Offer):
        maw._offers = (*standing_offers(maw), message)
    elif isinstance(content, Order) and is_free(maw):
        size = min(content.size, maw.idle)
        maw.send_formation(content.purpose, content.target, size, host=message.sender)


def is_free(maw: Maw) -> bool:
    return maw.idle > 0 and not (maw.alliance or maw.defending or maw.is_mustering)


def pays(maw: Maw, proposal: Proposal) -> bool:
    """Whether a mobile's share of the profit is worth its walk."""
    share = proposal.task.profit * force_of(maw, 1) / proposal.force
    return bool(share >= maw.world.wage * maw.distance(proposal.task.about))


def found(maw: Maw, task: Task, size: int) -> bool:
    """Take up the largest offers until they are enough. Says whether they were."""
    own = min(maw.idle, size - 1)
    missing, orders = force_of(maw, size - own), []
    offers = [offer for offer in standing_offers(maw) if offer.content.target == task.about]
    for offer in sorted(offers, key=lambda offer: -offer.content.mobiles):
        if missing > 0:
            share = min(offer.content.mobiles, math.ceil(missing / force_of(offer.sender, 1)))
            orders.append((offer.sender, Order(task.name, task.about, share)))
            missing -= force_of(offer.sender, share)
    if missing > 0 or own < 1 or not is_free(maw):
        return False
    maw.send_formation(task.name, task.about, own, host=maw)
    for ally, order in orders:
        maw.send(ally, ACCEPT, order)
    return True


def standing_offers(maw: Maw) -> list[Message]:
    return [offer for offer in maw._offers if maw.world.tick - offer.tick < TURN]


def force_of(maw: Maw, mobiles: int) -> float:
    return mobiles * mobile_danger(maw.strength)
