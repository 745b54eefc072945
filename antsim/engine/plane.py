"""Directions, distances and movement on the plane: bounded or wrapped, continuous or in cells."""

import math

from antsim.compiler.kernels import kernel
from antsim.engine.state import Body, Lane

LONGEST_STRIDE = 0.75  # shorter than a wall is thick
SIN_22_5 = math.sin(math.radians(22.5))


def check_angle(degrees: float) -> None:
    if not math.isfinite(degrees):
        raise ValueError(
            f"An angle of {degrees} points nowhere: a heading must be a finite number of degrees. "
            "Check the calculation that made it."
        )


def check_place(x: float, y: float) -> None:
    if not abs(x) + abs(y) < 1e100:
        raise ValueError(f"({x}, {y}) is nowhere on the plane. Check the calculation that made it.")


def normal_angle(degrees: float) -> float:
    """The same direction, from 0 up to 360."""
    if abs(degrees) >= 720:
        degrees %= 360
    degrees -= 360 * math.floor(degrees * (1 / 360))
    return degrees if 0 <= degrees < 360 else 0.0


def unit_vector(degrees: float) -> tuple[float, float]:
    """The direction of an angle from 0 to 360. It is exact at 0, 90, 180 and 270."""
    quarters = int(degrees * (1 / 90) + 0.5)
    rest = math.radians(degrees - 90 * quarters)
    dx, dy = math.cos(rest), math.sin(rest)
    if quarters & 1:
        dx, dy = -dy, dx
    return (-dx, -dy) if quarters & 2 else (dx, dy)


def direction(body: Body, angle: float) -> tuple[float, float]:
    """The direction that lies `angle` to the left of the heading."""
    check_angle(angle)
    cos, sin = unit_vector(normal_angle(angle))
    return body._dx * cos - body._dy * sin, body._dx * sin + body._dy * cos


def shortest(gap: float, size: float) -> float:
    """The shorter way round a wrapped plane."""
    return gap - size * ((gap > size / 2) - (gap < -size / 2))


def length(dx: float, dy: float, cells: bool) -> float:
    """In cells, a diagonal step counts as 1."""
    return max(abs(dx), abs(dy)) if cells else math.sqrt(dx * dx + dy * dy)


def on_plane(lane: Lane, x: float, y: float) -> tuple[float, float]:
    """The point itself, or where it wraps to, or the nearest point on the edge."""
    if lane.wrapped and not (0 <= x < lane.width and 0 <= y < lane.height):
        x, y = x % lane.width, y % lane.height
    return min(max(0.0, x), lane.right), min(max(0.0, y), lane.top)


def is_outside(lane: Lane, x: float, y: float) -> bool:
    return not (lane.wrapped or (0 <= x < lane.width and 0 <= y < lane.height))


def is_wall(lane: Lane, x: float, y: float) -> bool:
    return lane.walled and lane.walls[int(y) * int(lane.width) + int(x)] != 0


def gap_to(body: Body, x: float, y: float) -> tuple[float, float]:
    """From a body to a point on the plane."""
    lane = body._lane[0]
    dx, dy = x - body.x, y - body.y
    if lane.wrapped:
        return shortest(dx, lane.width), shortest(dy, lane.height)
    return dx, dy


@kernel
def offset_to(body: Body, x: float, y: float) -> tuple[float, float]:
    check_place(x, y)
    lane = body._lane[0]
    if lane.wrapped and not (0 <= x < lane.width and 0 <= y < lane.height):
        x, y = on_plane(lane, x, y)
    return gap_to(body, x, y)


@kernel
def distance_to(body: Body, x: float, y: float) -> float:
    dx, dy = offset_to(body, x, y)
    return length(dx, dy, body._lane[0].cells)


@kernel
def head(body: Body, degrees: float) -> None:
    check_angle(degrees)
    body._heading = normal_angle(degrees)
    body._dx, body._dy = unit_vector(body._heading)


@kernel
def turn(body: Body, degrees: float) -> None:
    head(body, body._heading + degrees)


@kernel
def head_along(body: Body, dx: float, dy: float) -> None:
    check_place(dx, dy)
    size = math.sqrt(dx * dx + dy * dy)
    if size > 1e-100:
        body._heading = normal_angle(math.degrees(math.atan2(dy, dx)))
        body._dx, body._dy = dx / size, dy / size


@kernel
def face(body: Body, x: float, y: float, sign: float) -> None:
    dx, dy = offset_to(body, x, y)
    head_along(body, sign * dx, sign * dy)


def strides(lane: Lane, dx: float, dy: float, distance: float) -> tuple[int, float, float]:
    """Cut a walk into strides that cannot jump a wall: how many, and the size of one."""
    distance = min(distance, lane.width + lane.height)
    if lane.cells:  # to one of the eight neighbours
        step_x, step_y = (dx > SIN_22_5) - (dx < -SIN_22_5), (dy > SIN_22_5) - (dy < -SIN_22_5)
        return int(distance), float(step_x), float(step_y)
    if not lane.walled:
        return 1, dx * distance, dy * distance
    count = int(distance / LONGEST_STRIDE) + 1
    return count, dx * distance / count, dy * distance / count


def stride(lane: Lane, x: float, y: float, dx: float, dy: float) -> tuple[float, float, bool]:
    """Where one stride ends, sliding along walls and edges, and whether anything was in its way."""
    to_x, to_y = on_plane(lane, x + dx, y + dy)
    if lane.walled and not is_wall(lane, x, y):  # whoever a wall was built on may walk out
        free_x, free_y = not is_wall(lane, to_x, y), not is_wall(lane, x, to_y)
        if is_wall(lane, to_x, to_y) or not (free_x or free_y):
            if free_x and (abs(dx) >= abs(dy) or not free_y):
                return to_x, y, True
            return x, to_y if free_y else y, True
    return to_x, to_y, is_outside(lane, x + dx, y + dy)


@kernel
def walk(body: Body, distance: float) -> None:
    if math.isnan(distance):
        raise ValueError("Nobody can walk a distance of nan. Check the calculation that made it.")
    allowed = min(abs(distance), body.speed - body._walked)
    if allowed > 0:
        lane, sign = body._lane[0], math.copysign(1.0, distance)
        count, dx, dy = strides(lane, sign * body._dx, sign * body._dy, allowed)
        x, y = body.x, body.y
        for _ in range(count):
            x, y, _hindered = stride(lane, x, y, dx, dy)
        body.x, body.y = x, y
        body._walked += allowed


@kernel
def is_blocked(body: Body, angle: float) -> bool:
    lane = body._lane[0]
    dx, dy = direction(body, angle)
    count, dx, dy = strides(lane, dx, dy, max(1.0, body.speed))
    x, y = body.x, body.y
    for _ in range(count):
        x, y, hindered = stride(lane, x, y, dx, dy)
        if hindered:
            return True
    return False


@kernel
def put(body: Body, x: float, y: float) -> None:
    check_place(x, y)
    lane = body._lane[0]
    x, y = on_plane(lane, x, y)
    body.x, body.y = (float(int(x)), float(int(y))) if lane.cells else (x, y)
