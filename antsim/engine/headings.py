"""Which way an agent faces.

Moving and sensing need only the vector (`heading_x`, `heading_y`). The angle is slow to work
out from a vector, so after `face` it is nan until somebody asks for it.
"""

import math

from antsim.compiler.kernels import kernel
from antsim.compiler.primitives import out_of_line
from antsim.engine.state import Body, Column, Shelf, snapshot_row

# The Taylor series of cos(x) and of sin(x) / x, in powers of x * x.
COSINE = tuple((-1) ** n / math.factorial(2 * n) for n in range(9))
SINE = tuple((-1) ** n / math.factorial(2 * n + 1) for n in range(9))


def series(c: tuple[float, ...], x: float) -> float:
    """Adding up in pairs lets the processor work on several terms at once."""
    x2 = x * x
    x4 = x2 * x2
    low = (c[1] + c[2] * x) + (c[3] + c[4] * x) * x2
    high = (c[5] + c[6] * x) + (c[7] + c[8] * x) * x2
    return c[0] + x * (low + high * x4)


def unit_vector(degrees: float) -> tuple[float, float]:
    """Cosine and sine. Faster than the `math` module's, and exact at right angles."""
    quarters = math.floor(degrees * (1 / 90) + 0.5)
    rest = math.radians(degrees - 90 * quarters)
    cos, sin = series(COSINE, rest * rest), rest * series(SINE, rest * rest)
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
    degrees -= 360 * math.floor(degrees * (1 / 360))
    return degrees if 0 <= degrees < 360 else 0.0


def direction(body: Body, angle: float) -> tuple[float, float]:
    """The direction that lies `angle` to the left of the heading."""
    cos, sin = unit_vector(checked_angle(angle))
    return body.heading_x * cos - body.heading_y * sin, body.heading_x * sin + body.heading_y * cos


@kernel
def heading_of(body: Body) -> float:
    if math.isnan(body._heading):
        return normal_angle(math.degrees(math.atan2(body.heading_y, body.heading_x)))
    return body._heading


@kernel
def list_headings(shelf: Shelf, column: Column) -> None:
    for row in range(shelf.count):
        column.values[row] = heading_of(snapshot_row(shelf, row))


@kernel
def head(body: Body, degrees: float) -> None:
    body._heading = normal_angle(checked_angle(degrees))
    body.heading_x, body.heading_y = unit_vector(body._heading)


@kernel
def turn(body: Body, degrees: float) -> None:
    dx, dy = direction(body, degrees)
    size = 1.5 - 0.5 * (dx * dx + dy * dy)  # undoes rounding, which would add up
    body.heading_x, body.heading_y = dx * size, dy * size
    if not math.isnan(body._heading):
        body._heading = normal_angle(body._heading + checked_angle(degrees))
        if body._heading == math.floor(body._heading):  # keeps squares square
            body.heading_x, body.heading_y = unit_vector(body._heading)


@kernel
def head_along(body: Body, dx: float, dy: float) -> None:
    size = math.sqrt(dx * dx + dy * dy)
    if not math.isfinite(size):
        raise ValueError(f"({dx}, {dy}) points nowhere. Check the calculation that made it.")
    if size > 1e-100:
        body._heading, body.heading_x, body.heading_y = math.nan, dx / size, dy / size
