"""Makes a move, birth or death in a rule known at once, to searches and to the cells' counts.

Plain Python works on a copy of a row, so what a search reads is written through to the row itself.
"""

from ctypes import addressof

from antsim.compiler.native_functions import lazy_native_function, native_function
from antsim.compiler.primitives import copy_bytes
from antsim.engine.lowlevel.records import Body, live_row
from antsim.engine.space import crowds
from antsim.engine.space.bucket_lists import head_of, insert, remove
from antsim.engine.space.grid import add_occupant
from antsim.engine.space.plane import check_place, is_full, nearest_spot


def note_birth(body: Body) -> None:
    context = body._thread_context[0]
    agent_array = context.agent_arrays[body._kind]
    stored = addressof(live_row(agent_array, body._row))
    if stored != addressof(body):
        copy_bytes(stored, addressof(body), agent_array.stride)
    add_occupant(context, body.x, body.y, 1)
    if agent_array.is_listed:
        insert(agent_array, head_of(agent_array, body.x, body.y), body._row)


@lazy_native_function
def note_move(body: Body, old_x: float, old_y: float) -> None:
    context = body._thread_context[0]
    agent_array = context.agent_arrays[body._kind]
    stored = live_row(agent_array, body._row)
    if addressof(stored) != addressof(body):
        stored.x, stored.y = body.x, body.y
    if body._alive:
        add_occupant(context, old_x, old_y, -1)
        add_occupant(context, body.x, body.y, 1)
        if body._row < agent_array.rows_in_tree:
            fork = crowds.remove(agent_array.live_tree, old_x, old_y, body.id)
            crowds.insert(agent_array, agent_array.live_tree, agent_array.live, body._row, fork)
    if agent_array.is_listed:
        old, new = head_of(agent_array, old_x, old_y), head_of(agent_array, body.x, body.y)
        if old != new:
            remove(agent_array, old, body._row)
            insert(agent_array, new, body._row)


@lazy_native_function
def move(body: Body, x: float, y: float) -> None:
    check_place(x, y)
    context, old_x, old_y = body._thread_context[0], body.x, body.y
    x, y = nearest_spot(context, x, y)
    if is_full(context, x, y) and (x != old_x or y != old_y):
        raise ValueError(
            f"The cell ({x:g}, {y:g}) is full. Ask `is_free(place)` first, or take `free_cell()`."
        )
    body.x, body.y = x, y
    note_move(body, old_x, old_y)


@native_function
def die(body: Body) -> None:
    if body._alive:
        context = body._thread_context[0]
        agent_array = context.agent_arrays[body._kind]
        body._alive = live_row(agent_array, body._row)._alive = False
        agent_array.dead += 1
        add_occupant(context, body.x, body.y, -1)
        if body._row < agent_array.rows_in_tree:
            crowds.remove(agent_array.live_tree, body.x, body.y, body.id)
