"""The painter's inner loops, compiled by Numba.

A picture is a 2D array of uint32. Red is a pixel's lowest byte; then come green, blue and opacity.
Where something is translucent its colour is already multiplied by its opacity, so laying it over
a background is always `colour + background * (1 - opacity)`.
"""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from antsim.compiler.backend.arrays import on_arrays

Pixels = NDArray[np.uint32]
Floats = NDArray[np.floating[Any]]  # always float32 here, so each loop is compiled only once
Integers = NDArray[np.int64]

OVAL, LINE, POLYGON = range(3)
SHAPE = np.dtype(
    [(name, np.int64) for name in ("form", "first", "last")]  # first and last index its points
    + [(name, np.float64) for name in ("along", "across", "angle", "grow", "blur")]
    + [(name, np.float64) for name in ("red", "green", "blue", "opacity", "bulge", "gloss")]
)


@on_arrays
def stamp(
    picture: Pixels, sheet: Pixels, starts: Integers, layouts: Integers, placed: Integers
) -> None:
    """Lay small pictures over a large one.

    `sheet` holds the small ones end to end. A row of `layouts` is the width and height of one, the
    offset of its top left corner, and how often to double it. A row of `placed` is x, y and which.
    """
    for agent in range(len(placed)):
        pose = placed[agent, 2]
        start, width, height = starts[pose], layouts[pose, 0], layouts[pose, 1]
        doubled = layouts[pose, 4]
        left = placed[agent, 0] + (layouts[pose, 2] << doubled)
        top = placed[agent, 1] + (layouts[pose, 3] << doubled)
        for y in range(max(top, 0), min(top + (height << doubled), picture.shape[0])):
            row = start + ((y - top) >> doubled) * width
            for x in range(max(left, 0), min(left + (width << doubled), picture.shape[1])):
                # An index without a sign needs no test for counting from the end.
                over = sheet[np.uint64(row + ((x - left) >> doubled))]
                if over >> 24 == 255:
                    picture[np.uint64(y), np.uint64(x)] = over
                elif over:
                    through, below = 256 - (over >> 24), picture[np.uint64(y), np.uint64(x)]
                    # Red and blue are far enough apart to share one multiplication.
                    red_blue = ((below & 0xFF00FF) * through >> 8) & 0xFF00FF
                    green = ((below & 0xFF00) * through >> 8) & 0xFF00
                    picture[np.uint64(y), np.uint64(x)] = over + red_blue + green


@on_arrays
def place(xs: Floats, ys: Floats, width: int, height: int, margin: float) -> Integers:
    """Rows of x, y and index, for the pixel positions no further outside than the margin."""
    placed, count = np.empty((len(xs), 3), np.int64), 0
    for index in range(len(xs)):
        x, y = xs[index], ys[index]
        if -margin < x < width + margin and -margin < y < height + margin:
            placed[count, 0], placed[count, 1] = math.floor(x), math.floor(y)
            placed[count, 2] = index
            count += 1
    return placed[:count]


@on_arrays
def add_glow(
    grid: Floats,
    field: NDArray[np.floating],
    rows: Integers,
    columns: Integers,
    ramp: Floats,
    faint: float,
    full: float,
) -> None:
    """Lay chosen cells of a field over `grid`, in the colours `ramp[layer, level]`.

    The level rises with the fourth root of the value, which leaves many levels for faint values.
    """
    top_level = ramp.shape[1] - 1
    for layer in range(field.shape[0]):
        for y in range(len(rows)):
            cells = field[layer, rows[y]]
            for x in range(len(columns)):
                value = cells[np.uint64(columns[x])]
                if abs(value) > faint:
                    level = int(top_level * math.sqrt(math.sqrt(min(abs(value) / full, 1.0))))
                    shade = layer + len(field) if value < 0 else layer
                    through = 1 - ramp[shade, level, 3]
                    for channel in range(4):
                        below = grid[channel, y, x]
                        grid[channel, y, x] = ramp[shade, level, channel] + below * through


@on_arrays
def add_lights(brightness: Floats, lights: Floats, blur: float, square: bool) -> None:
    """Raise `brightness[y, x]` to 1 inside each light. A row of `lights` is x, y and reach."""
    height, width = brightness.shape
    for light in range(len(lights)):
        across, down, reach = lights[light, 0], lights[light, 1], lights[light, 2]
        edge = max(blur * reach, 1.0)
        for y in range(int(max(down - reach, 0.0)), int(min(down + reach + 2, height))):
            for x in range(int(max(across - reach, 0.0)), int(min(across + reach + 2, width))):
                dx, dy = abs(x - across), abs(y - down)
                distance = max(dx, dy) if square else math.sqrt(dx * dx + dy * dy)
                inside = min(max((reach + 0.5 - distance) / edge, 0.0), 1.0)
                brightness[y, x] = max(brightness[y, x], inside * inside * (3 - 2 * inside))


@on_arrays
def stretch_over(
    picture: Pixels,
    grid: Floats,
    rows: Integers,
    row_weights: Floats,
    columns: Integers,
    column_weights: Floats,
    sharpness: float,
) -> None:
    """Lay `grid[channel, y, x]`, with channels from 0 to 1, over a picture of finer pixels.

    Pixel row y mixes four grid rows from `rows[y]` on, and likewise for columns. A sharpness
    above 1 raises the contrast of the opacity, which turns a blurred edge into a smooth outline.
    """
    height, width = picture.shape
    zero, half, one = np.float32(0), np.float32(0.5), np.float32(1)
    contrast, white, tiny = np.float32(sharpness), np.float32(255), np.float32(1e-6)
    wide = np.empty((4, 4, width), np.float32)  # the four grid rows in use, stretched sideways
    mixed = np.empty((4, width), np.float32)
    is_clear, next_row = np.empty(4, np.bool_), 0
    for y in range(height):
        first = rows[y]
        for row in range(max(next_row, first), first + 4):
            opacity = grid[3, row]
            is_clear[row & 3], wide[row & 3] = not opacity.any(), 0
            for x in range(width):
                at, weights = np.uint64(columns[x]), column_weights[x]
                cover = zero
                for tap in range(4):
                    cover += opacity[at + np.uint64(tap)]
                if cover == 0:
                    continue  # walls and streets cover little of the ground
                for channel in range(4):
                    total = zero
                    for tap in range(4):
                        total += grid[channel, np.uint64(row), at + np.uint64(tap)] * weights[tap]
                    wide[row & 3, channel, x] = total
        next_row = first + 4
        if is_clear.all():
            continue
        a, b = row_weights[y, -first & 3], row_weights[y, (1 - first) & 3]
        c, d = row_weights[y, (2 - first) & 3], row_weights[y, (3 - first) & 3]
        for channel in range(4):
            for x in range(width):
                upper = a * wide[0, channel, x] + b * wide[1, channel, x]
                mixed[channel, x] = upper + c * wide[2, channel, x] + d * wide[3, channel, x]
        for x in range(width):
            opacity = min(max((mixed[3, x] - half) * contrast + half, zero), one)
            gain, through = white * opacity / (mixed[3, x] + tiny), one - opacity
            old = picture[y, x]
            red = mixed[0, x] * gain + np.float32(np.int32(old & 255)) * through
            green = mixed[1, x] * gain + np.float32(np.int32(old >> 8 & 255)) * through
            blue = mixed[2, x] * gain + np.float32(np.int32(old >> 16 & 255)) * through
            picture[y, x] = (
                np.int32(red + half) | np.int32(green + half) << 8 | np.int32(blue + half) << 16
            )


@on_arrays
def draw_shapes(canvas: Floats, shapes: NDArray[Any], points: Floats) -> None:
    """Draw SHAPE records, measured in pixels, on `canvas[y, x, channel]`. Light is from top left.

    A pixel's distance from a shape's edge says how much of it is covered, so edges are smooth.
    """
    for number in range(len(shapes)):
        shape = shapes[number]
        left, top, right, bottom = math.inf, math.inf, -math.inf, -math.inf
        for point in range(shape.first, shape.last + 1):
            left, right = min(left, points[point, 0]), max(right, points[point, 0])
            top, bottom = min(top, points[point, 1]), max(bottom, points[point, 1])
        reach = max(shape.along, shape.across) + shape.grow + shape.blur / 2 + 1
        cos, sin = math.cos(shape.angle), math.sin(shape.angle)
        for y in range(max(int(top - reach), 0), min(int(bottom + reach) + 1, canvas.shape[0])):
            for x in range(max(int(left - reach), 0), min(int(right + reach) + 1, canvas.shape[1])):
                light, glint = 1.0, 0.0
                if shape.form == OVAL:
                    u = ((x - left) * cos + (y - top) * sin) / shape.along
                    v = ((y - top) * cos - (x - left) * sin) / shape.across
                    out = math.sqrt(u * u + v * v)  # 1 on the edge
                    slope = math.sqrt((u / shape.along) ** 2 + (v / shape.across) ** 2)
                    distance = (out - 1) * out / slope if slope else -min(shape.along, shape.across)
                    sunward = -0.4 * (u * cos - v * sin) - 0.5 * (u * sin + v * cos)
                    facing = sunward * math.copysign(1.0, shape.bulge)
                    facing += 0.768 * math.sqrt(max(1 - out * out, 0.0))
                    light += abs(shape.bulge) * 0.55 * (facing - 0.72)
                    glint = shape.gloss * max((facing - 0.86) / 0.14, 0.0) ** 3
                else:
                    nearest, inside = math.inf, False
                    for point in range(shape.first, shape.last):
                        dx, dy = x - points[point, 0], y - points[point, 1]
                        run = points[point + 1, 0] - points[point, 0]
                        rise = points[point + 1, 1] - points[point, 1]
                        share = (dx * run + dy * rise) / (run * run + rise * rise + 1e-9)
                        share = min(max(share, 0.0), 1.0)
                        nearest = min(nearest, (dx - share * run) ** 2 + (dy - share * rise) ** 2)
                        # From inside a polygon, a ray to the right crosses an odd number of sides.
                        if (dy < 0) != (y < points[point + 1, 1]) and dx < run * dy / rise:
                            inside = not inside
                    distance = math.sqrt(nearest) * (-1 if inside and shape.form == POLYGON else 1)
                covered = min(0.5 - (distance - shape.grow) / (1 + shape.blur), 1.0) * shape.opacity
                if covered > 0:
                    colour = (shape.red, shape.green, shape.blue, 1.0)
                    for channel in range(4):
                        lit = min(max(colour[channel] * light, 0.0), 1.0) if channel < 3 else 1.0
                        lit += (1 - lit) * min(glint, 1.0)
                        canvas[y, x, channel] += (lit - canvas[y, x, channel]) * covered
