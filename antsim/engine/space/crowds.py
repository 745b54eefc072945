"""Finds the nearest agent in a crowd without testing everyone in it.

A kind's rows are the leaves of a binary tree. Each fork halves a square of the plane, by x and y in
turn, and squares that would part nobody are left out. Agents at the same place are parted by id.
So an agent can be taken out and put in elsewhere, and the tree never needs balancing.

A *branch* is the number of a fork, `-1 - row` for a leaf, or NOTHING. Fork 0 holds the root.
"""

import math
from typing import Any

from antsim.compiler.primitives import out_of_line, pick, record_at, spend, unlogged
from antsim.engine.lowlevel.records import AgentArray, Body, Fork
from antsim.engine.space.plane import gap_to, is_nearer, separation, size_of_gap
from antsim.support.validation import LONGEST_SIDE

CROWD_AGENTS = 150  # with more, a tree is quicker than testing them all
MARGIN = 1e-6  # so that rounding cannot hide anyone
NOTHING = 0
PLANE_SIDE, ID_SIDE = 2.0 ** LONGEST_SIDE.bit_length(), 2.0**52  # of the first square
BY_ID = 10_000  # deeper than any fork between two places

Best = tuple[int, float, int]  # the row, distance and id of the nearest so far


def leaf(agent_array: AgentArray, rows: int, branch: int) -> Any:
    """`rows` is the address of the snapshot, or of the live rows."""
    return record_at(Body, rows + (-1 - branch) * agent_array.stride)


def is_high(fork: Fork, x: float, y: float, id: int) -> bool:
    return (float(id) if fork.depth >= BY_ID else pick(fork.depth % 2 == 1, y, x)) >= fork.cut


def branch_towards(fork: Fork, x: float, y: float, id: int) -> int:
    return fork.high if is_high(fork, x, y, id) else fork.low


def set_branch_towards(fork: Fork, x: float, y: float, id: int, branch: int) -> None:
    if is_high(fork, x, y, id):
        fork.high = branch
    else:
        fork.low = branch


def parting_square(ax: float, ay: float, bx: float, by: float, side: float) -> Any:
    """The depth, middle and half side of the smallest square that holds two different points."""
    depth, x, y, half = 0, side / 2, side / 2, side / 2
    while (ax >= x) == (bx >= x) and (ay >= y) == (by >= y):
        depth, half = depth + 2, half / 2
        x, y = x + pick(ax >= x, half, -half), y + pick(ay >= y, half, -half)
    return depth + ((ax >= x) == (bx >= x)), x, y, half


def make_fork(fork: Fork, one: Body, other: Body) -> None:
    if one.x == other.x and one.y == other.y:
        depth, cut, _, half = parting_square(float(one.id), 0.0, float(other.id), 0.0, ID_SIDE)
        fork.depth, fork.cut, fork.first_id = BY_ID + depth, cut, int(cut - half)
        fork.x, fork.y, fork.half = one.x, one.y, 0.0
    else:
        depth, x, y, half = parting_square(one.x, one.y, other.x, other.y, PLANE_SIDE)
        fork.depth, fork.cut, fork.first_id = depth, pick(depth % 2 == 1, y, x), 0
        fork.x, fork.y, fork.half = x, y, half + MARGIN


@out_of_line
def insert(agent_array: AgentArray, tree: Any, rows: int, row: int, unused_fork: int) -> None:
    """The new fork parts the agent from the leaf that its place and id lead to."""
    body, branch = leaf(agent_array, rows, -1 - row), tree[0].low
    x, y, id = body.x, body.y, body.id
    if branch == NOTHING:
        tree[0].low = -1 - row
        return
    while branch > 0:
        branch = branch_towards(tree[branch], x, y, id)
    fork = tree[unused_fork]
    make_fork(fork, body, leaf(agent_array, rows, branch))
    parent, branch = tree[0], tree[0].low
    while branch > 0 and tree[branch].depth < fork.depth:
        parent = tree[branch]
        branch = branch_towards(parent, x, y, id)
    fork.low = fork.high = branch
    set_branch_towards(fork, x, y, id, -1 - row)
    set_branch_towards(parent, x, y, id, unused_fork)


@out_of_line
def remove(tree: Any, x: float, y: float, id: int) -> int:
    """Take out an agent that was put in at this place. Gives the fork that this frees."""
    parent, last = tree[0], 0
    while (branch := branch_towards(tree[last], x, y, id)) > 0:
        parent, last = tree[last], branch
    sibling = tree[last].low if is_high(tree[last], x, y, id) else tree[last].high
    set_branch_towards(parent, x, y, id, sibling)
    return last


def insert_rows(agent_array: AgentArray, tree: Any, rows: int, start: int, stop: int) -> None:
    for row in range(start, stop):
        if leaf(agent_array, rows, -1 - row)._alive:
            insert(agent_array, tree, rows, row, row + 1)


def clear(tree: Any) -> None:
    tree[0].low, tree[0].high, tree[0].depth, tree[0].cut = NOTHING, NOTHING, 0, math.inf


def distance_to_square(body: Body, fork: Fork, diagonal: bool) -> float:
    dx, dy = gap_to(body, fork.x, fork.y)
    return size_of_gap(body, max(abs(dx) - fork.half, 0.0), max(abs(dy) - fork.half, 0.0), diagonal)


def nearer(body: Body, other: Body, row: int, variants: int, diagonal: bool, best: Best) -> Best:
    spend(1)
    distance = separation(body, other.x, other.y, diagonal)
    is_wanted = other.id != body.id and variants >> other._variant & 1 == 1
    if is_wanted and is_nearer(distance, other.id, best[1], best[2]):
        return row, distance, other.id
    return best


@unlogged
@out_of_line
def search(
    body: Body, kind: int, tree: Any, rows: int, variants: int, reach: float, diagonal: bool
) -> Best:
    """The nearest one in reach, whose row is -1 if there is none."""
    context = body._thread_context[0]
    agent_array, stack, top = context.agent_arrays[kind], context.found, context.used
    if top + agent_array.count + agent_array.born >= context.room:
        raise OverflowError  # only native code keeps earlier lists here, and it now bails
    best, stack[top] = (-1, reach, 2**62), tree[0].low
    while top >= context.used:
        branch, top = stack[top], top - 1
        if branch > 0:
            fork = tree[branch]
            if is_nearer(distance_to_square(body, fork, diagonal), fork.first_id, best[1], best[2]):
                near = branch_towards(fork, body.x, body.y, 0)
                stack[top + 1], stack[top + 2], top = fork.low + fork.high - near, near, top + 2
        elif branch != NOTHING:
            other = leaf(agent_array, rows, branch)
            best = nearer(body, other, -1 - branch, variants, diagonal, best)
    return best
