"""How an agent gets its id, its random stream and its first place."""

import math
from ctypes import pointer

from antsim.compiler.native_functions import lazy_native_function, native_function
from antsim.compiler.primitives import out_of_line, record_at, unlogged
from antsim.engine.lowlevel.randomness import draw, new_stream
from antsim.engine.lowlevel.records import AgentArray, Body, Numbers, ThreadContext, live_row
from antsim.engine.space.grid import NOWHERE, free_cell, has_room
from antsim.engine.space.headings import head
from antsim.engine.space.plane import cell_number, is_full, nearest_spot
from antsim.engine.verbs.presence import note_birth

PLACING_TRIES = 1000  # to find a place outside the walls


def assign_id(body: Body, context: ThreadContext, row: int) -> None:
    numbers = record_at(Numbers, context.numbers)
    begin_life(body, context, numbers._next_id, numbers.seed, row)
    numbers._next_id += 1


@unlogged  # undoing a birth drops the whole row
@out_of_line
def begin_life(body: Body, context: ThreadContext, id: int, seed: int, row: int) -> None:
    body._thread_context, body.id, body._stream = pointer(context), id, new_stream(seed, id)
    body.age, body._row, body._walked, body._alive = 0, row, 0.0, True
    body._saying = body._asked = 0
    head(body, draw(body, 0, 360))


@lazy_native_function
def template_of(parent: Body, kind: int, behaviour: int) -> int:
    agent_array = parent._thread_context[0].agent_arrays[kind]
    if not 0 <= behaviour < agent_array.behaviours:
        raise ValueError(
            f"There is no behaviour {behaviour}, only 0 to {agent_array.behaviours - 1}."
        )
    return int(agent_array.templates + behaviour * agent_array.stride)


@lazy_native_function
def start_child(child: Body, parent: Body) -> None:
    """The child is its kind's last newborn."""
    context = parent._thread_context[0]
    agent_array = context.agent_arrays[child._kind]
    child.x, child.y = parent.x, parent.y
    assign_id(child, context, agent_array.count + agent_array.born - 1)
    note_birth(child)


def find_place(body: Body, context: ThreadContext) -> bool:
    """Draw an `x` or `y` that is nan, outside the walls if possible. False if its cell is full."""
    x, y = body.x, body.y
    for _ in range(PLACING_TRIES):
        any_x, any_y = draw(body, 0, context.width), draw(body, 0, context.height)
        any_x, any_y = any_x if math.isnan(x) else x, any_y if math.isnan(y) else y
        body.x, body.y = nearest_spot(context, any_x, any_y)
        if not math.isnan(x + y) or has_room(context, body.x, body.y):
            return not is_full(context, body.x, body.y)
    if context.capacity and math.isnan(x) and math.isnan(y):
        body.x, body.y = free_cell(body)
        return body.x != NOWHERE
    return not context.capacity


@native_function
def start_added(context: ThreadContext, agent_array: AgentArray, count: int) -> int:
    """Start so many rows behind the newborns, and say how many of them have found a place."""
    for number in range(count):
        row = agent_array.count + agent_array.born
        body = live_row(agent_array, row)
        heading = body._heading
        assign_id(body, context, row)
        if not math.isnan(heading):
            head(body, heading)
        if not find_place(body, context):
            return number
        agent_array.born += 1
        note_birth(body)
    return count


@lazy_native_function
def crowded_newborn(context: ThreadContext, agent_array: AgentArray) -> int:
    """The row of a newborn whose cell holds more than its capacity, or -1."""
    for row in range(agent_array.count, agent_array.count + agent_array.born):
        body = live_row(agent_array, row)
        if (
            body._alive
            and context.occupants[cell_number(context, body.x, body.y)] > context.capacity
        ):
            return row
    return -1
