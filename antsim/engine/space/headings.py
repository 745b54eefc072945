"""Which way an agent faces.

Moving and sensing need only the vector (`heading_x`, `heading_y`). The angle is slow to work
out from a vector, so after `face` it is nan until somebody asks for it.
"""

import math

import numpy as np
from numpy.typing import NDArray

from antsim.compiler.native_functions import native_function
from antsim.compiler.primitives import floored, fused, out_of_line, record_at
from antsim.compiler.records import point
from antsim.engine.lowlevel.records import Body, Column

# The Taylor series of cos(x) and of sin(x) / x, in powers of x * x.
COSINE = tuple((-1) ** n / math.factorial(2 * n) for n in range(9))
SINE = tuple((-1) ** n / math.factorial(2 * n + 1) for n in range(9))


def series(c: tuple[float, ...], x: float) -> float:
    """Adding up in pairs lets the processor work on several terms at once."""
    x2 = x * x
    low = fused(fused(c[4], x, c[3]), x2, fused(c[2], x, c[1]))
    high = fused(fused(c[8], x, c[7]), x2, fused(c[6], x, c[5]))
    return fused(fused(high, x2 * x2, low), x, c[0])


def small_vector(degrees: float) -> tuple[float, float]:
    """For up to 45 degrees either way."""
    x = math.radians(degrees)
    return series(COSINE, x * x), x * series(SINE, x * x)


def unit_vector(degrees: float) -> tuple[float, float]:
    """Cosine and sine. Faster than the `math` module's, and exact at right angles."""
    return small_vector(degrees) if abs(degrees) <= 45 else any_vector(degrees)


@out_of_line
def any_vector(degrees: float) -> tuple[float, float]:
    degrees = checked_angle(degrees)
    quarters = math.floor(degrees * (1 / 90) + 0.5)
    cos, sin = small_vector(degrees - 90 * quarters)
    odd, sign = quarters & 1, 1 - (quarters & 2)
    return sign * (cos * (1 - odd) - sin * odd), sign * (sin * (1 - odd) + cos * odd)


def checked_angle(degrees: float) -> float:
    return degrees if abs(degrees) < 1e6 else reduced(degrees)


@out_of_line
def reduced(degrees: float) -> float:
    if not math.isfinite(degrees):
        raise ValueError(
            f"An angle of {degrees} points nowhere: a heading must be a finite number of degrees. "
            "Check the calculation that made it."
        )
    return degrees % 360


def normal_angle(degrees: float) -> float:
    """The same direction, from 0 up to 360."""
    degrees -= 360 * floored(degrees * (1 / 360))
    return 0.0 if (degrees < 0) | (degrees >= 360) else degrees


def direction(body: Body, angle: float) -> tuple[float, float]:
    """The direction that lies `angle` to the left of the heading."""
    if angle == 0:
        return body.heading_x, body.heading_y
    (cos, sin), dx, dy = unit_vector(angle), body.heading_x, body.heading_y
    return fused(dx, cos, -dy * sin), fused(dx, sin, dy * cos)


@native_function
def heading_of(body: Body) -> float:
    if math.isnan(body._heading):
        return normal_angle(math.degrees(math.atan2(body.heading_y, body.heading_x)))
    return body._heading


@native_function
def list_headings(rows: int, stride: int, count: int, column: Column) -> None:
    for row in range(count):
        column.values[row] = heading_of(record_at(Body, rows + row * stride))


@native_function
def fill_compass(compass: Column) -> None:
    for degrees in range(360):
        compass.values[2 * degrees], compass.values[2 * degrees + 1] = unit_vector(degrees)


def new_compass() -> NDArray[np.float64]:
    compass, column = np.empty(2 * 360), Column()
    point(column, "values", compass)
    fill_compass(column)
    return compass


def look_up_vector(body: Body, degrees: int) -> None:
    compass = body._thread_context[0].compass
    body.heading_x, body.heading_y = compass[2 * degrees], compass[2 * degrees + 1]


@native_function
def head(body: Body, degrees: float) -> None:
    is_normal = 0 <= degrees <= 359  # the usual case, in which the next steps need not wait
    body._heading = heading = abs(degrees) if is_normal else normal_angle(checked_angle(degrees))
    if heading == floored(heading):
        look_up_vector(body, int(heading))
    else:
        body.heading_x, body.heading_y = unit_vector(heading)


@native_function
def turn(body: Body, degrees: float) -> None:
    size = 1.5 - 0.5 * (body.heading_x * body.heading_x + body.heading_y * body.heading_y)
    dx, dy = direction(body, degrees)
    body.heading_x, body.heading_y = dx * size, dy * size  # keeps its length at 1
    body._heading = heading = normal_angle(body._heading + checked_angle(degrees))  # nan stays nan
    if heading == floored(heading):  # exact vectors let a square path close
        look_up_vector(body, int(heading))


@native_function
def head_along(body: Body, dx: float, dy: float) -> None:
    size = math.sqrt(dx * dx + dy * dy)
    if not math.isfinite(size):
        raise ValueError(f"({dx}, {dy}) points nowhere. Check the calculation that made it.")
    if size > 1e-100:
        body._heading, body.heading_x, body.heading_y = math.nan, dx / size, dy / size
