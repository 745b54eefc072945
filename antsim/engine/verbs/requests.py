"""Notes the targets of a request until it is settled.

An agent's row has a slot for each request. It holds the row of the only target. With several, it
leads to a list in the `TargetPool`, so that most requests touch nothing that threads share.
"""

from antsim.compiler.native_functions import lazy_native_function
from antsim.compiler.primitives import out_of_line
from antsim.engine.lowlevel.records import Body, TargetPool, claim_pairs, snapshot_row
from antsim.engine.space.plane import distance_to
from antsim.engine.verbs.id_index import row_now
from antsim.engine.verbs.links import are_linked

NO_ROOM = 2**31 - 1


@lazy_native_function
def is_in_reach(body: Body, other: Body) -> bool:
    """Whether the two touch, or are linked."""
    if other.id == body.id:
        return False
    if distance_to(body, other.x, other.y) <= body.radius + other.radius:
        return True
    return body._thread_context[0].links[0].used > 0 and are_linked(body, other.id)


@lazy_native_function
@out_of_line
def row_in_reach(body: Body, other: Body) -> int:
    """The row of another agent if it was in reach at the start of the tick, or else -1."""
    if other._thread_context[0].numbers != body._thread_context[0].numbers:
        raise ValueError("That agent belongs to another world.")
    row, agent_array = row_now(other), body._thread_context[0].agent_arrays[other._kind]
    return row if row >= 0 and is_in_reach(body, snapshot_row(agent_array, row)) else -1


def pair_of(slot: int) -> int:
    """A negative slot stands for a pair. This turns each into the other."""
    return -1 - slot


def first_target(pool: TargetPool, slot: int) -> int:
    return slot if slot >= 0 else int(pool.pairs[2 * pair_of(slot)])


def other_targets(pool: TargetPool, slot: int) -> int:
    """The rest of a slot that holds several."""
    return int(pool.pairs[2 * pair_of(slot) + 1])


@lazy_native_function
@out_of_line
def with_target(body: Body, slot: int, row: int) -> int:
    """A slot with one more target at its end, unless that is there already. Or NO_ROOM."""
    pool, last, rest = body._thread_context[0].targets[0], 0, slot
    while rest < 0 and first_target(pool, rest) != row:
        last, rest = rest, other_targets(pool, rest)
    if first_target(pool, rest) == row:
        return slot
    if (pair := claim_pairs(pool, 1)) < 0:
        return NO_ROOM
    pool.pairs[2 * pair], pool.pairs[2 * pair + 1] = rest, row
    if last == 0:
        return pair_of(pair)
    pool.pairs[2 * pair_of(last) + 1] = pair_of(pair)
    return slot
