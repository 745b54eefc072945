"""How an agent gets its id, its random stream and its first place."""

import math
from ctypes import pointer

from antsim.compiler.native_functions import native_function
from antsim.compiler.primitives import out_of_line, record_at, unlogged
from antsim.engine.lowlevel.randomness import draw, new_stream
from antsim.engine.lowlevel.records import AgentArray, Body, Numbers, ThreadContext, newborn_row
from antsim.engine.space.headings import head
from antsim.engine.space.plane import is_wall, put

PLACING_TRIES = 1000  # to find a place outside the walls


def assign_id(body: Body, context: ThreadContext) -> None:
    numbers = record_at(Numbers, context.numbers)
    begin_life(body, context, numbers._next_id, numbers.seed)
    numbers._next_id += 1


@unlogged  # undoing a birth drops the whole row
@out_of_line
def begin_life(body: Body, context: ThreadContext, id: int, seed: int) -> None:
    body._thread_context, body.id, body._stream = pointer(context), id, new_stream(seed, id)
    body.age, body._row, body._walked, body._alive = 0, -1, 0.0, True
    body._saying = 0
    head(body, draw(body, 0, 360))


@native_function
def template_of(parent: Body, kind: int, behaviour: int) -> int:
    agent_array = parent._thread_context[0].agent_arrays[kind]
    if not 0 <= behaviour < agent_array.behaviours:
        raise ValueError(
            f"There is no behaviour {behaviour}, only 0 to {agent_array.behaviours - 1}."
        )
    return int(agent_array.templates + behaviour * agent_array.stride)


@native_function
def start_child(child: Body, parent: Body) -> None:
    child.x, child.y = parent.x, parent.y
    assign_id(child, parent._thread_context[0])


@native_function
def start_added(context: ThreadContext, agent_array: AgentArray, first: int) -> None:
    """Start the newborns from row `first` on. A place or heading of nan is drawn at random."""
    for row in range(first, agent_array.born):
        body = newborn_row(agent_array, row)
        x, y, heading = body.x, body.y, body._heading
        assign_id(body, context)
        if not math.isnan(heading):
            head(body, heading)
        for _ in range(PLACING_TRIES):
            any_x, any_y = draw(body, 0, context.width), draw(body, 0, context.height)
            put(body, any_x if math.isnan(x) else x, any_y if math.isnan(y) else y)
            if not (math.isnan(x + y) and is_wall(context, body.x, body.y)):
                break
