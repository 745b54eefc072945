"""The loops that call a compiled behaviour or rule for many agents.

Each runs from `start` towards `stop`, and says how far its fuel took it.
"""

from collections.abc import Callable
from ctypes import addressof, pointer
from typing import Any

from antsim.compiler.native_functions import kernel
from antsim.compiler.native_loops import native_loop
from antsim.compiler.primitives import begin_call, copy_bytes, prefetch, record_at, unlogged
from antsim.engine.declarations import Request
from antsim.engine.randomness import draw_for_world
from antsim.engine.space.fields import land_deposits
from antsim.engine.storage.records import (
    DEPOSITED,
    Body,
    Lane,
    Numbers,
    Shelf,
    live_row,
    nursery_row,
    snapshot_row,
)

Loop = Callable[[Lane, Shelf, int, int, int], int]

AHEAD = 8  # places in a queue
BLOCK = 64  # rows are copied a little ahead, since a row that was just copied is slow to read


@unlogged
def enter(body: Body, lane: Lane) -> None:
    body._lane = pointer(lane)
    lane.used = 0


def copy_to_live(shelf: Shelf, breed: int, first: int, last: int) -> None:
    snapshot, live, stride = shelf.snapshot, shelf.live, shelf.stride
    if breed == 0:  # no other has decided yet, so all rows can go at once
        copy_bytes(live + first * stride, snapshot + first * stride, (last - first) * stride)
        return
    for offset in range(first * stride, last * stride, stride):
        if record_at(Body, snapshot + offset)._breed == breed:
            copy_bytes(live + offset, snapshot + offset, stride)


@kernel
def fetch(body: Body, shelf: Shelf, rows: int, row: int) -> bool:
    """Copy one of the rows at an address for plain Python, and say whether it is alive."""
    copy_bytes(addressof(body), rows + row * shelf.stride, shelf.stride)
    return body._alive


@kernel
def put_back(body: Body, shelf: Shelf, row: int) -> None:
    """Save a copy that plain Python has changed."""
    copy_bytes(addressof(live_row(shelf, row)), addressof(body), shelf.stride)
    shelf.asks[row] = body._asked


@kernel
def put_in_nursery(body: Body, shelf: Shelf) -> bool:
    """False if there is no room."""
    if shelf.born == shelf.room:
        return False
    copy_bytes(addressof(nursery_row(shelf, shelf.born)), addressof(body), shelf.stride)
    shelf.born += 1
    return True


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
                    shelf.asks[row] = agent._asked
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


def fetch_ahead(shelf: Shelf, turn: int, stop: int) -> None:
    """The processor cannot guess which rows come next in a queue."""
    address = addressof(live_row(shelf, shelf.queue[min(turn + AHEAD, stop - 1)]))
    for offset in range(0, shelf.stride + 63, 64):
        prefetch(address + offset)


def settling_loop(view: Any, request: Request, target_view: Any) -> Loop:
    def settle(lane: Lane, shelf: Shelf, target_kind: int, start: int, stop: int) -> int:
        for turn in range(start, stop):
            fetch_ahead(shelf, turn, stop)
            agent = record_at(view, addressof(live_row(shelf, shelf.queue[turn])))
            if shelf.asks[shelf.queue[turn]] & request.bit and agent._alive:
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


@native_loop
def idling_loop(lane: Lane, shelf: Shelf, unused: int, start: int, stop: int) -> int:
    """For agents without a behaviour."""
    copy_to_live(shelf, 0, start, stop)
    return stop


@native_loop
def lining_up(lane: Lane, shelf: Shelf, fields: int, start: int, stop: int) -> int:
    """Land the deposits, and queue those who made a request in random order."""
    numbers, queue, asks = record_at(Numbers, lane.numbers), shelf.queue, shelf.asks
    busy = waiting = asked = 0
    for row in range(shelf.count):
        queue[busy] = row
        busy += asks[row] != 0
    for index in range(busy):
        fetch_ahead(shelf, index, busy)
        row = queue[index]
        if asks[row] & DEPOSITED:
            land_deposits(lane, live_row(shelf, row), fields)
        if asks[row] > DEPOSITED:
            asked |= asks[row]
            # Swapping each newcomer with a random place makes every order equally likely.
            place = min(int(draw_for_world(numbers, 0, waiting + 1)), waiting)
            queue[waiting] = queue[place]
            queue[place] = row
            waiting += 1
    shelf.waiting, shelf.asked = waiting, asked
    return stop
