"""Fields: one number for each cell of the plane, such as a scent or grass."""

import math
from collections.abc import Iterable
from ctypes import addressof, c_float
from dataclasses import KW_ONLY, dataclass
from typing import Annotated, Any

import numpy as np

from antsim.compiler.native_functions import lazy_native_function, native_function
from antsim.compiler.primitives import address_in, out_of_line, prefetch, record_at
from antsim.compiler.records import Int32, Record, record
from antsim.engine.lowlevel.records import DEPOSITED, Body, FieldGrid, ThreadContext, claim_pairs
from antsim.engine.space.headings import direction
from antsim.engine.space.maps import as_map, is_picture
from antsim.engine.space.plane import check_place, is_inside, on_plane
from antsim.support.validation import check_number

LARGEST = 1e30  # well inside what a cell can hold
WIDE_PLANE_CELLS, PREFETCH_CELLS = 600, 96  # cells; a narrower field stays in the processor's cache


@dataclass(frozen=True)
class Field:
    """How a field changes in each tick: it diffuses, then evaporates, then grows.

    A plain `Field()` keeps what it is given. `growth` and `most` may be maps, as `fill` takes them.
    """

    diffusion: float = 0  # the share of a cell that goes to its four neighbours
    evaporation: float = 0  # the share that vanishes
    growth: Any = 0  # added to every cell
    most: Any = math.inf  # a value above this is cut down to it
    least: float | None = None  # a value below this becomes 0
    layers: int = 1  # separate copies, such as one for each colony
    _: KW_ONLY
    walls_absorb: bool = False  # if not, what diffuses turns back at a wall, as at an edge
    outside: float | None = None  # what is sensed beyond an edge, in place of the nearest cell
    bits: int = 64  # 32 is faster on a large plane, but keeps only seven digits

    def __post_init__(self) -> None:
        checked = {
            "diffusion": check_number("diffusion", self.diffusion, float, 0, 1),
            "evaporation": check_number("evaporation", self.evaporation, float, 0, 1),
            "growth": number_or_map("growth", self.growth, may_be_infinite=False),
            "most": number_or_map("most", self.most, may_be_infinite=True),
            "layers": check_number("layers", self.layers, int, 1, 1000),
            "walls_absorb": check_number("walls_absorb", self.walls_absorb, bool),
        }
        vars(self).update(checked)
        if self.least is not None:
            check_number("least", self.least, float, 0, LARGEST)
        if self.outside not in (None, math.inf, -math.inf):
            check_number("outside", self.outside, float)
        if self.bits not in (32, 64):
            raise ValueError(f"`bits` must be 32 or 64, but it is {self.bits!r}.")


def number_or_map(name: str, given: Any, may_be_infinite: bool) -> Any:
    if not (isinstance(given, Iterable) or is_picture(given) or given == math.inf):
        return check_number(name, given, float, -LARGEST, LARGEST)
    values = as_map(f"`{name}`", given)
    check_range(name, values[np.isfinite(values)] if may_be_infinite else values)
    return values if values.ndim else float(values)


def check_range(name: str, values: Any) -> None:
    for extreme in values.min(initial=0), values.max(initial=0):
        check_number(name, extreme, float, -LARGEST, LARGEST)


@record
class Deposit(Record):
    """What an agent leaves in one field during its turn. It lands when all have decided."""

    cell: Int32
    amount: Annotated[float, c_float]


@record
class DoubleDeposit(Record):
    """The same for a field of 64 bits. It takes the room of two."""

    cell: Int32
    amount: float


@record
class ExtraDeposit(Record):
    """For a turn that marks several cells. It takes two pairs of the `TargetPool`.

    A negative `cell` in the row leads here. `earlier` is what that held before.
    """

    cell: Int32
    earlier: Int32
    amount: float


def cell_at(context: ThreadContext, grid: FieldGrid, layer: int, x: float, y: float) -> int:
    if not 0 <= layer < grid.layers:
        raise ValueError(f"There is no layer {layer}: this field has 0 to {grid.layers - 1}.")
    return (layer * int(context.height) + int(y)) * int(context.width) + int(x)


def read_cell(grid: FieldGrid, cell: int) -> float:
    return float(grid.doubles[cell] if grid.is_double else grid.values[cell])


def write_cell(grid: FieldGrid, cell: int, value: float) -> None:
    if grid.is_double:
        grid.doubles[cell] = value
    else:
        grid.values[cell] = min(value, LARGEST) if value < math.inf else value  # no overflow


def check_amount(grid: FieldGrid, amount: float) -> None:
    if not 0 <= amount <= LARGEST:
        if not grid.is_signed:
            raise ValueError(
                f"The amount must be from 0 to {LARGEST}, but it is {amount}. "
                "A field that declares `least` holds nothing negative."
            )
        if not abs(amount) <= LARGEST:
            raise ValueError(f"The amount must be within ±{LARGEST}, but it is {amount}.")


def value_at(context: ThreadContext, field: int, x: float, y: float, layer: int) -> float:
    """Beyond an edge lies the nearest cell, which lures neither who climbs nor who descends."""
    grid = context.grids[field]
    if not is_inside(context, x, y):
        if not (context.wrapped or math.isnan(grid.outside)):
            return float(grid.outside)
        x, y = on_plane(context, x, y)
    cell = cell_at(context, grid, layer, x, y)
    if context.width > WIDE_PLANE_CELLS and not grid.is_double:
        for row in range(-1, 2):  # for those further east, whose turns come next
            prefetch(address_in(grid.values, cell + row * int(context.width) + PREFETCH_CELLS))
    return read_cell(grid, cell)


@native_function
def sense(body: Body, field: int, angle: float, distance: float, layer: int) -> float:
    if math.isnan(distance):
        raise ValueError("`distance` is nan. Check the calculation that made it.")
    context = body._thread_context[0]
    dx, dy = direction(body, angle)
    distance = math.copysign(min(abs(distance), body.sight, LARGEST), distance)
    middle = 0.5 * context.cells
    x, y = body.x + middle + dx * distance, body.y + middle + dy * distance
    return value_at(context, field, x, y, layer)


@lazy_native_function
def sense_at(body: Body, field: int, x: float, y: float, layer: int) -> float:
    """The value at a place. The caller checks that the place is in sight."""
    check_place(x, y)
    return value_at(body._thread_context[0], field, x, y, layer)


@native_function
def deposit_later(body: Body, field: int, amount: float, layer: int) -> int:
    """Gives -1, or the cell if the agent's own row holds a deposit for another one already."""
    context = body._thread_context[0]
    grid = context.grids[field]
    check_amount(grid, amount)
    cell, address = cell_at(context, grid, layer, body.x, body.y), addressof(body) + grid.deposit
    body._asked |= DEPOSITED
    if grid.is_double:
        return add_to_deposit(record_at(DoubleDeposit, address), cell, amount)
    return add_to_deposit(record_at(Deposit, address), cell, amount)


def add_to_deposit(deposit: Any, cell: int, amount: float) -> int:
    if deposit.amount != 0 and deposit.cell != cell:
        return cell
    deposit.cell, deposit.amount = cell, deposit.amount + amount
    return -1


def extra_deposit(context: ThreadContext, link: int) -> Any:
    return record_at(ExtraDeposit, address_in(context.targets[0].pairs, 2 * (-1 - link)))


@lazy_native_function
@out_of_line
def add_extra_deposit(body: Body, field: int, cell: int, amount: float) -> bool:
    """False if there is no room."""
    context = body._thread_context[0]
    if (pair := claim_pairs(context.targets[0], 2)) < 0:
        return False
    in_row = record_at(Deposit, addressof(body) + context.grids[field].deposit)
    extra = extra_deposit(context, -1 - pair)
    extra.cell, extra.earlier, extra.amount, in_row.cell = cell, in_row.cell, amount, -1 - pair
    return True


def add_to_cell(context: ThreadContext, grid: FieldGrid, cell: int, amount: float) -> None:
    write_cell(grid, cell, read_cell(grid, cell) + amount)
    row, used = cell // int(context.width), grid.used
    x = cell - row * int(context.width)
    used[2 * row], used[2 * row + 1] = min(used[2 * row], x), max(used[2 * row + 1], x + 1)


def land_deposits(context: ThreadContext, body: Body, fields: int) -> None:
    for field in range(fields):
        grid = context.grids[field]
        if grid.is_double:
            land(context, grid, record_at(DoubleDeposit, addressof(body) + grid.deposit))
        else:
            land(context, grid, record_at(Deposit, addressof(body) + grid.deposit))


def land(context: ThreadContext, grid: FieldGrid, deposit: Any) -> None:
    if deposit.amount != 0:
        while deposit.cell < 0:
            extra = extra_deposit(context, deposit.cell)
            add_to_cell(context, grid, extra.cell, extra.amount)
            deposit.cell = extra.earlier
        add_to_cell(context, grid, deposit.cell, deposit.amount)
        deposit.amount = 0.0


@lazy_native_function
def deposit_now(body: Body, field: int, amount: float, layer: int) -> None:
    context = body._thread_context[0]
    grid = context.grids[field]
    check_amount(grid, amount)
    add_to_cell(context, grid, cell_at(context, grid, layer, body.x, body.y), amount)


@lazy_native_function
def harvest(body: Body, field: int, most: float, layer: int) -> float:
    """A cell that is negative has nothing to take."""
    if not most >= 0:
        raise ValueError(f"`most` must be at least 0, but it is {most}. To add, use `deposit`.")
    context = body._thread_context[0]
    grid = context.grids[field]
    cell = cell_at(context, grid, layer, body.x, body.y)
    held = read_cell(grid, cell)
    amount = min(max(0.0, held), most)
    write_cell(grid, cell, held - amount if amount != held else 0.0)  # inf - inf would be nan
    return amount
