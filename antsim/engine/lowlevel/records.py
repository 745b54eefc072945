"""The records that hold a world in memory, for plain Python and native code alike."""

from ctypes import POINTER, addressof
from typing import Annotated, Any

from antsim.compiler.primitives import exchange, read_shared, record_at
from antsim.compiler.records import (
    Byte,
    Bytes,
    Float32s,
    Floats,
    Int32,
    Int32s,
    Ints,
    Padding,
    Record,
    record,
)


@record
class Fork(Record):
    """An inner node of a kind's tree: see space/crowds.py."""

    low: Int32  # its two branches
    high: Int32
    depth: int  # how many halvings lead to it. An even one parts by x, and an odd one by y
    cut: float  # from this value on, the high branch is taken
    x: float  # the middle of a square that holds all below it
    y: float
    half: float  # of that square's side
    first_id: int  # none below it has a lower id


Forks = Annotated[Any, POINTER(Fork)]


@record
class AgentArray(Record):
    """Where the agents of one kind are. Each agent is one row of `stride` bytes."""

    index_state: int  # STALE after each sort
    tree_state: int  # likewise
    index: Int32s  # rows by id: see verbs/id_index.py
    tree: Forks  # the snapshot's rows by place
    stride: int
    count: int
    snapshot: int  # the agents as the last tick left them, in bucket order
    live: int  # the same rows, as this tick changes them, and behind them its newborns
    templates: int  # what a newborn starts as: one row for each behaviour
    behaviours: int
    born: int  # how many newborns there are
    dead: int  # how many of the live rows have died
    room: int  # how many live rows would fit
    xs: Floats  # the snapshot's positions again, side by side for a fast search
    ys: Floats
    starts: Int32s  # the first row of each bucket
    columns: int
    rows: int
    columns_per_unit: float
    rows_per_unit: float
    asks: Int32s  # each live row's `_asked` again, side by side
    buckets: Int32s  # and its bucket
    queue: Int32s  # rows that wait for something: their requests, or their new place
    waiting: int  # how many made a request this tick
    asked: int  # one bit for each request that anyone made
    first_newborn: int  # the queue's number for the first newborn
    by_id: Ints  # the snapshot's rows in the order of their ids: see storage/id_order.py
    lists: Int32s  # the live rows of each bucket: see space/bucket_lists.py
    list_columns: int
    list_rows: int
    list_columns_per_unit: float
    list_rows_per_unit: float
    live_tree: Forks
    rows_in_tree: int  # how many of the live rows have been put into `live_tree`
    crowd_tests: int  # how many rows the lists have given in crowds since the last sort
    is_ordered: bool  # whether `by_id` is up to date
    is_listed: bool  # whether `lists` is


@record
class FieldGrid(Record):
    """Where the values of one field are."""

    values: Float32s
    used: Int32s  # for each row of cells, where those that are not zero start and stop
    doubles: Floats  # the same address as `values`, for a field of 64 bits
    layers: int
    deposit: int  # where in an agent's row its deposit waits
    outside: float  # what is sensed beyond the edge, or nan for the nearest cell
    is_double: bool
    is_signed: bool  # whether it takes negative amounts


@record
class Numbers(Record):
    """The world's own numbers. Each model adds its parameters and totals."""

    tick: int
    width: int
    height: int
    seed: int
    _next_id: int
    _stream: int


@record
class LinkEnd(Record):
    """A neighbour in one agent's list of links."""

    id: Int32
    kind: Int32
    next: Int32


@record
class LinkTable(Record):
    """The links of a world's network: see verbs/links.py."""

    heads: Int32s  # for each id, the first end of its list
    ids: int  # how many heads there are
    ends: Annotated[Any, POINTER(LinkEnd)]
    used: int
    room: int
    edits: int  # only ever goes up


@record
class TargetPool(Record):
    """For a turn's further targets and deposits: see verbs/requests.py and space/fields.py."""

    used: int
    room: int
    pairs: Int32s  # each holds a target's row, and the rest of its list


@record
class ThreadContext(Record):
    """The way from an agent to its world. Each thread has its own."""

    width: float
    height: float
    right: float  # the largest x and y on the plane
    top: float
    wrapped: bool
    cells: bool
    walled: bool
    in_rules: bool  # whether the live rows hold the present. Only the main thread's is set
    walls: Bytes
    capacity: int  # the most agents in one cell, or 0 for any number
    occupants: Int32s  # with a capacity, how many each cell has
    links: Annotated[Any, POINTER(LinkTable)]
    targets: Annotated[Any, POINTER(TargetPool)]
    agent_arrays: Annotated[Any, POINTER(AgentArray)]
    grids: Annotated[Any, POINTER(FieldGrid)]
    numbers: int
    compass: Floats  # the cosine and sine of each whole degree
    found: Int32s  # the rows that searches have found during this agent's turn
    used: int  # how many items of `found` are taken
    room: int  # and how many it has
    padding: Padding


@record
class Body(Record):
    """What every agent has. Its deposits, its requests and its kind's attributes follow."""

    _thread_context: Annotated[Any, POINTER(ThreadContext)]
    id: int
    x: float
    y: float
    age: Int32
    _row: Int32
    _asked: Int32  # one bit for each request, and DEPOSITED
    _kind: Byte
    _variant: Byte  # which of its kind's behaviours it has
    _alive: bool
    _saying: Byte  # ticks until its bubble goes
    _heading: float
    heading_x: float  # the heading as a vector of length 1
    heading_y: float
    speed: float
    sight: float
    radius: float
    _walked: float  # during this tick
    _stream: int
    _said: int  # the code of a text


@record
class Column(Record):
    """An array for a native function to fill."""

    values: Floats


DEPOSITED = 1
STALE, BUILDING, READY = range(3)


def claim_pairs(pool: TargetPool, count: int) -> int:
    """The first of so many pairs that no other thread gets, or -1 if there is no room."""
    pair = read_shared(addressof(pool))  # its first member, `used`
    while pair + count <= pool.room and not exchange(addressof(pool), pair, pair + count):
        pair = read_shared(addressof(pool))
    return pair if pair + count <= pool.room else -1


def snapshot_row(agent_array: AgentArray, row: int) -> Any:
    return record_at(Body, agent_array.snapshot + row * agent_array.stride)


def live_row(agent_array: AgentArray, row: int) -> Any:
    return record_at(Body, agent_array.live + row * agent_array.stride)
