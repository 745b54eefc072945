"""The loops that call a compiled behaviour or rule for many agents.

Each runs from `start` towards `stop`, and says how far its fuel took it.
"""

from collections.abc import Callable
from ctypes import addressof, pointer
from typing import Any

from antsim.compiler.kernels import kernel
from antsim.compiler.primitives import begin_call, copy_bytes, record_at, unlogged
from antsim.engine.declarations import Request
from antsim.engine.fields import land_deposits
from antsim.engine.randomness import draw_for_world
from antsim.engine.state import DEPOSITED, Body, Lane, Numbers, Shelf, live_row, snapshot_row

Loop = Callable[[Lane, Shelf, int, int, int], int]

BLOCK = 64  # rows are copied a little ahead, since a row that was just copied is slow to read


@unlogged
def enter(body: Body, lane: Lane) -> None:
    body._lane = pointer(lane)
    lane.used = 0


def copy_to_live(shelf: Shelf, breed: int, first: int, last: int) -> None:
    for row in range(first, last):
        before = snapshot_row(shelf, row)
        if before._breed == breed:
            copy_bytes(addressof(live_row(shelf, row)), addressof(before), shelf.stride)


def deciding_loop(view: Any, step: Any) -> Loop:
    def decide(lane: Lane, shelf: Shelf, breed: int, start: int, stop: int) -> int:
        for first in range(start, stop, BLOCK):
            last = min(first + BLOCK, stop)
            copy_to_live(shelf, breed, first, last)
            for row in range(first, last):
                if snapshot_row(shelf, row)._breed == breed:
                    if not begin_call(row):
                        return row
                    agent = record_at(view, addressof(live_row(shelf, row)))
                    enter(agent, lane)
                    step(agent)
        return stop

    return decide


def updating_loop(view: Any, rule: Any) -> Loop:
    def update(lane: Lane, shelf: Shelf, unused: int, start: int, stop: int) -> int:
        for row in range(start, stop):
            agent = record_at(view, addressof(live_row(shelf, row)))
            if agent._alive:
                if not begin_call(row):
                    return row
                enter(agent, lane)
                rule(agent)
        return stop

    return update


def settling_loop(view: Any, request: Request, target_view: Any) -> Loop:
    def settle(lane: Lane, shelf: Shelf, target_kind: int, start: int, stop: int) -> int:
        for turn in range(start, stop):
            agent = record_at(view, addressof(live_row(shelf, shelf.queue[turn])))
            if agent._alive and agent._asked & request.bit:
                if not begin_call(turn):
                    return turn
                enter(agent, lane)
                if target_view is None:
                    request.rule(agent)
                else:
                    target = live_row(lane.shelves[target_kind], getattr(agent, request.slot))
                    if target._alive:
                        enter(target, lane)
                        request.rule(agent, record_at(target_view, addressof(target)))
        return stop

    return settle


@kernel
def line_up(lane: Lane, shelf: Shelf, fields: int) -> int:
    """Land the deposits, queue those who made a request in random order, and count them."""
    numbers, queue = record_at(Numbers, lane.numbers), shelf.queue
    busy = waiting = asked = 0
    for row in range(shelf.count):
        queue[busy] = row
        busy += live_row(shelf, row)._asked != 0
    for index in range(busy):
        row = queue[index]
        body = live_row(shelf, row)
        if body._asked & DEPOSITED:
            land_deposits(lane, body, fields)
        if body._asked > DEPOSITED:
            asked |= body._asked
            # Swapping each newcomer with a random place makes every order equally likely.
            place = min(int(draw_for_world(numbers, 0, waiting + 1)), waiting)
            queue[waiting] = queue[place]
            queue[place] = row
            waiting += 1
    shelf.asked = asked
    return waiting
