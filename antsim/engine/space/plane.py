"""Distances and movement on the plane: bounded or wrapped, continuous or in cells."""

import math
from typing import Annotated

from antsim.compiler.native_functions import lazy_native_function, native_function
from antsim.compiler.primitives import out_of_line, pick
from antsim.engine.lowlevel.records import Body, ThreadContext
from antsim.engine.space.headings import direction, head_along

Box = tuple[float, float, float, float]  # left, bottom, right, top
Numbers = Annotated[float, "one, or eight at once"]

LONGEST_STRIDE = 0.75  # shorter than a wall is thick
SIN_22_5 = math.sin(math.radians(22.5))


def check_place(x: float, y: float) -> None:
    if not abs(x) + abs(y) < 1e100:
        raise ValueError(f"({x}, {y}) is nowhere on the plane. Check the calculation that made it.")


def shortest(gap: Numbers, size: float) -> Numbers:
    """The shorter way round a wrapped plane."""
    return pick(abs(gap) > size / 2, gap - math.copysign(size, gap), gap)


def length(dx: Numbers, dy: Numbers, cells: bool) -> Numbers:
    """In cells, a diagonal step counts as 1."""
    return max(abs(dx), abs(dy)) if cells else math.sqrt(dx * dx + dy * dy)


def is_inside(context: ThreadContext, x: float, y: float) -> bool:
    return (min(x, y) >= 0) & (x < context.width) & (y < context.height)


@out_of_line
def wrap(context: ThreadContext, x: float, y: float) -> tuple[float, float]:
    return x % context.width, y % context.height


def on_plane(context: ThreadContext, x: float, y: float) -> tuple[float, float]:
    """The point itself, or where it wraps to, or the nearest point on the edge."""
    if context.wrapped and not is_inside(context, x, y):
        x, y = wrap(context, x, y)
    return min(max(0.0, x), context.right), min(max(0.0, y), context.top)


def cell_number(context: ThreadContext, x: float, y: float) -> int:
    return int(y) * int(context.width) + int(x)


def is_wall(context: ThreadContext, x: float, y: float) -> bool:
    return context.walled and context.walls[cell_number(context, x, y)] != 0


def is_full(context: ThreadContext, x: float, y: float) -> bool:
    return 0 < context.capacity <= context.occupants[cell_number(context, x, y)]


@native_function
def gap_to(body: Body, x: float, y: float) -> tuple[float, float]:
    """From a body to a point on the plane."""
    context = body._thread_context[0]
    dx, dy = x - body.x, y - body.y
    if context.wrapped:
        return shortest(dx, context.width), shortest(dy, context.height)
    return dx, dy


def size_of_gap(body: Body, dx: float, dy: float, diagonal: bool) -> float:
    """Without `diagonal`, a diagonal step counts as 2."""
    return length(dx, dy, body._thread_context[0].cells) if diagonal else abs(dx) + abs(dy)


def separation(body: Body, x: float, y: float, diagonal: bool) -> float:
    """How far it is to a point on the plane."""
    dx, dy = gap_to(body, x, y)
    return size_of_gap(body, dx, dy, diagonal)


def is_nearer(distance: float, id: int, least: float, oldest: int) -> bool:
    """Whether an agent beats the best so far. Of two that are equally near, the older wins."""
    return distance < least or (distance == least and id < oldest)


@lazy_native_function
def separation_from(body: Body, x: float, y: float, diagonal: int) -> float:
    return separation(body, x, y, diagonal != 0)


@native_function
def offset_to(body: Body, x: float, y: float) -> tuple[float, float]:
    check_place(x, y)
    context = body._thread_context[0]
    if context.wrapped and not is_inside(context, x, y):
        x, y = on_plane(context, x, y)
    return gap_to(body, x, y)


@native_function
def distance_to(body: Body, x: float, y: float) -> float:
    dx, dy = offset_to(body, x, y)
    return length(dx, dy, body._thread_context[0].cells)


@native_function
def face(body: Body, x: float, y: float, sign: float) -> None:
    dx, dy = offset_to(body, x, y)
    head_along(body, sign * dx, sign * dy)


def whole_step(part: float) -> float:
    return pick(abs(part) > SIN_22_5, math.copysign(1.0, part), 0.0)


def strides(
    context: ThreadContext, dx: float, dy: float, distance: float
) -> tuple[int, float, float]:
    """Cut a walk into strides that cannot jump a wall: how many, and the size of one."""
    distance = min(distance, context.width + context.height)
    if context.cells:  # to one of the eight neighbours
        return int(distance), whole_step(dx), whole_step(dy)
    count = int(distance / LONGEST_STRIDE) + 1 if context.walled else 1
    return count, dx * distance / count, dy * distance / count


def stride(
    context: ThreadContext, x: float, y: float, dx: float, dy: float
) -> tuple[float, float, bool]:
    """Where one stride ends, sliding along walls and edges, and whether anything was in its way."""
    to_x, to_y = x + dx, y + dy
    inside = is_inside(context, to_x, to_y)
    if not inside:
        to_x, to_y = on_plane(context, to_x, to_y)
    if context.walled and not is_wall(context, x, y):  # whoever a wall was built on may walk out
        free_x, free_y = not is_wall(context, to_x, y), not is_wall(context, x, to_y)
        if is_wall(context, to_x, to_y) or not (free_x or free_y):
            if free_x and (abs(dx) >= abs(dy) or not free_y):
                return to_x, y, True
            return x, to_y if free_y else y, True
    return to_x, to_y, not (inside or context.wrapped)


@out_of_line
def careful_walk(body: Body, dx: float, dy: float, distance: float) -> tuple[float, float, bool]:
    context, x, y, hindered = body._thread_context[0], body.x, body.y, False
    count, dx, dy = strides(context, dx, dy, distance)
    for _ in range(count):
        to_x, to_y, slid = stride(context, x, y, dx, dy)
        if is_full(context, to_x, to_y):
            return x, y, True
        x, y, hindered = to_x, to_y, hindered or slid
    return x, y, hindered


def end_of_walk(body: Body, dx: float, dy: float, distance: float) -> tuple[float, float, bool]:
    """Where a walk would end, and whether anything would be in its way."""
    context = body._thread_context[0]
    step_x, step_y = (whole_step(dx), whole_step(dy)) if context.cells else (dx, dy)
    x, y = body.x + step_x * distance, body.y + step_y * distance
    needs_care = context.walled or (context.cells and (distance != 1 or context.capacity != 0))
    if is_inside(context, x, y) and not needs_care:
        return x, y, False
    return careful_walk(body, dx, dy, distance)


@native_function
def walk(body: Body, distance: float) -> None:
    if math.isnan(distance):
        raise ValueError("Nobody can walk a distance of nan. Check the calculation that made it.")
    allowed = min(abs(distance), body.speed - body._walked)
    if allowed > 0:
        sign = math.copysign(1.0, distance)
        dx, dy = sign * body.heading_x, sign * body.heading_y
        body.x, body.y, _ = end_of_walk(body, dx, dy, allowed)
        body._walked += allowed


@native_function
def is_blocked(body: Body, angle: float, distance: float) -> bool:
    if math.isnan(distance):
        raise ValueError("`distance` is nan. Check the calculation that made it.")
    dx, dy = direction(body, angle)
    step = (
        body.speed if body.speed > 0 and not body._thread_context[0].cells else max(1.0, body.speed)
    )
    return end_of_walk(body, dx, dy, max(step, min(distance, body.sight)))[2]


def nearest_spot(context: ThreadContext, x: float, y: float) -> tuple[float, float]:
    """Where an agent stands that is put at a point."""
    x, y = on_plane(context, x, y)
    return (float(int(x)), float(int(y))) if context.cells else (x, y)
