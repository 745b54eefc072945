"""How an agent gets its id, its random stream and its first place."""

import math
from ctypes import pointer

from antsim.compiler.native_functions import kernel
from antsim.compiler.primitives import out_of_line, record_at, unlogged
from antsim.engine.randomness import draw, new_stream
from antsim.engine.space.headings import head
from antsim.engine.space.plane import is_wall, put
from antsim.engine.storage.records import Body, Lane, Numbers, Shelf, nursery_row

TRIES = 1000  # to find a place outside the walls


def christen(body: Body, lane: Lane) -> None:
    numbers = record_at(Numbers, lane.numbers)
    begin_life(body, lane, numbers._next_id, numbers.seed)
    numbers._next_id += 1


@unlogged  # a row of the nursery counts only if its birth does
@out_of_line
def begin_life(body: Body, lane: Lane, id: int, seed: int) -> None:
    body._lane, body.id, body._stream = pointer(lane), id, new_stream(seed, id)
    body.age, body._row, body._walked, body._alive = 0, -1, 0.0, True
    body._saying = 0
    head(body, draw(body, 0, 360))


@kernel
def template_of(parent: Body, kind: int, behaviour: int) -> int:
    shelf = parent._lane[0].shelves[kind]
    if not 0 <= behaviour < shelf.behaviours:
        raise ValueError(f"There is no behaviour {behaviour}, only 0 to {shelf.behaviours - 1}.")
    return int(shelf.templates + behaviour * shelf.stride)


@kernel
def be_born(child: Body, parent: Body) -> None:
    child.x, child.y = parent.x, parent.y
    christen(child, parent._lane[0])


@kernel
def arrive(lane: Lane, shelf: Shelf, first: int) -> None:
    """Start the lives of the newest rows in the nursery. A place or heading of nan means any."""
    for row in range(first, shelf.born):
        body = nursery_row(shelf, row)
        x, y, heading = body.x, body.y, body._heading
        christen(body, lane)
        if not math.isnan(heading):
            head(body, heading)
        for _ in range(TRIES):
            any_x, any_y = draw(body, 0, lane.width), draw(body, 0, lane.height)
            put(body, any_x if math.isnan(x) else x, any_y if math.isnan(y) else y)
            if not (math.isnan(x + y) and is_wall(lane, body.x, body.y)):
                break
