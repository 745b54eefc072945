"""Worlds of cells: the cells round an agent, and which of them have room."""

from antsim.compiler.native_functions import lazy_native_function
from antsim.compiler.primitives import out_of_line, spend
from antsim.engine.lowlevel.randomness import draw_index
from antsim.engine.lowlevel.records import AgentArray, Body, ThreadContext
from antsim.engine.space.buckets import reach_of
from antsim.engine.space.plane import (
    cell_number,
    check_place,
    is_full,
    is_inside,
    is_wall,
    on_plane,
)

NOWHERE = -1


def check_cells(context: ThreadContext) -> None:
    if not context.cells:
        raise TypeError("This needs a world of cells. Write `cells = True` in the world's class.")


def has_room(context: ThreadContext, x: float, y: float) -> bool:
    return not (is_wall(context, x, y) or is_full(context, x, y))


def add_occupant(context: ThreadContext, x: float, y: float, change: int) -> None:
    if context.capacity:
        context.occupants[cell_number(context, x, y)] += change


@lazy_native_function
def count_occupants(context: ThreadContext, agent_array: AgentArray) -> None:
    for row in range(agent_array.count):
        add_occupant(context, agent_array.xs[row], agent_array.ys[row], 1)


@lazy_native_function
def is_free(body: Body, x: float, y: float) -> bool:
    """Beyond an edge there is no room."""
    check_place(x, y)
    context = body._thread_context[0]
    check_cells(context)
    if not (context.wrapped or is_inside(context, x, y)):
        return False
    x, y = on_plane(context, x, y)
    return has_room(context, x, y)


@lazy_native_function
@out_of_line
def free_cell(body: Body) -> tuple[float, float]:
    """Any cell with room, all equally likely, or NOWHERE."""
    context = body._thread_context[0]
    check_cells(context)
    width, height = int(context.width), int(context.height)
    # Guessing is quick unless the world is nearly full. Then it pays to count.
    for _ in range(16 + width * height // 16):
        x, y = float(draw_index(body, width)), float(draw_index(body, height))
        if has_room(context, x, y):
            return x, y
    spend(width * height >> 3)
    free = 0
    for cell in range(width * height):
        free += has_room(context, cell % width, cell // width)
    before = draw_index(body, free) if free else -1
    for cell in range(width * height):
        before -= has_room(context, cell % width, cell // width)
        if free and before < 0:
            return float(cell % width), float(cell // width)
    return float(NOWHERE), float(NOWHERE)


def steps_along(place: float, size: float, reach: int, wrapped: bool) -> tuple[int, int]:
    """The first and last step along one axis. On a wrapped plane no cell comes twice."""
    if wrapped:
        return -min(reach, (int(size) - 1) // 2), min(reach, int(size) // 2)
    return -min(reach, int(place)), min(reach, int(size - place) - 1)


@lazy_native_function
def square_round(body: Body, within: float) -> tuple[int, int, int, int, int]:
    """The reach in whole cells, and the steps to the left, right, bottom and top of it."""
    context = body._thread_context[0]
    check_cells(context)
    reach = max(0, int(reach_of(body, within)))
    left, right = steps_along(body.x, context.width, reach, context.wrapped)
    bottom, top = steps_along(body.y, context.height, reach, context.wrapped)
    return reach, left, right, bottom, top


@lazy_native_function
def cell_beside(body: Body, dx: int, dy: int) -> tuple[float, float]:
    """The cell that these steps lead to, or NOWHERE for a wall or a squeeze between two."""
    context = body._thread_context[0]
    x, y = on_plane(context, body.x + dx, body.y + dy)
    if not context.walled:
        return x, y
    is_squeeze = (
        abs(dx) == abs(dy) == 1 and is_wall(context, x, body.y) and is_wall(context, body.x, y)
    )
    return (float(NOWHERE), float(NOWHERE)) if is_wall(context, x, y) or is_squeeze else (x, y)
