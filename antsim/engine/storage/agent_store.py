"""All agents of one kind: the arrays that hold them, and the copies that plain Python gets."""

import ctypes
import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from antsim.compiler.dynamic import Dynamic
from antsim.compiler.records import CTYPES, change_class, point, stored_fields
from antsim.engine.declarations.kinds import TRAITS
from antsim.engine.errors import suggestion
from antsim.engine.lowlevel.records import STALE, Body, Column, Fork, Numbers
from antsim.engine.scheduling.threads import ThreadPool
from antsim.engine.space.buckets import ALL_VARIANTS
from antsim.engine.space.headings import list_headings
from antsim.engine.space.plane import Box
from antsim.engine.storage import dynamic_columns
from antsim.engine.storage.id_order import DIGITS, sort_by_id
from antsim.engine.storage.journal import Journal
from antsim.engine.storage.layout import Layout, Variant
from antsim.engine.storage.objects import ObjectStore
from antsim.engine.storage.packing import unpack_all, words_in
from antsim.engine.storage.row_copies import fetch, put_back
from antsim.engine.storage.sorting import sort_between_ticks
from antsim.support.validation import check_memory

Rows = NDArray[np.uint8]

MOST_AGENTS = 100_000_000
MOST_IN_A_BUCKET = 32  # on average, so that one far-sighted kind does not slow all searches
VARIANT_BYTE = Body._variant.offset  # type: ignore[attr-defined]


@dataclass(eq=False)
class AgentQuery:
    """What an agent needs to know to look for a class: a kind, or some of its variants."""

    cls: type
    store: "AgentStore"
    kind: int
    variants: int
    seen: Any
    ruled: Any

    def rows(self) -> NDArray[np.intp]:
        """The rows of its living agents, by id."""
        return self.store.rows_by_id(self.variants)


class SeenRows(dict[int, Any]):
    """Copies of the snapshot's rows, made when they are first needed in a tick."""

    def __init__(self, layout: Layout, snapshot: Rows) -> None:
        super().__init__({-1: None})
        self.layout, self.bytes = layout, snapshot.reshape(-1).data

    def __missing__(self, row: int) -> Any:
        start = row * self.layout.stride
        proxy = self.layout.variants[self.bytes[start + VARIANT_BYTE]].seen
        agent = self[row] = proxy.from_buffer_copy(self.bytes, start)
        return agent


def capacity_for(count: int) -> int:
    return count + count // 4 + 16


def new_tree(rows: int) -> Rows:
    """Its memory stays untouched unless there is a crowd."""
    return np.empty((rows + 1, ctypes.sizeof(Fork)), np.uint8)


class AgentStore:
    def __init__(
        self,
        layout: Layout,
        number: int,
        pool: ThreadPool,
        sight: float,
        dirty_stores: dict["AgentStore", bool],
        journal: Journal,
    ) -> None:
        self.pool, self.context = pool, (context := pool.contexts[0])
        agent_array = context.agent_arrays[number]
        self.layout, self.agent_array, self.number, self.sight = layout, agent_array, number, sight
        self.width, self.height = int(context.width), int(context.height)
        self.dirty_stores, self.numbers = dirty_stores, Numbers.from_address(context.numbers)
        self.memory = ObjectStore(layout.kind.__name__, journal)
        self.checked_out: dict[int, Any] = {}
        self.columns: dict[tuple[Any, str], tuple[Any, int]] = {}
        own = [one.name for one in layout.attributes if one.holds in (*CTYPES, Dynamic)]
        self.number_attributes = [
            "id",
            "x",
            "y",
            "heading",
            "heading_x",
            "heading_y",
            "age",
            *own,
            *TRAITS,
        ]
        agent_array.stride, self.stored_names = layout.stride, set(stored_fields(layout.record))
        templates = b"".join(layout.template(variant, number) for variant in layout.variant_numbers)
        self.templates = np.frombuffer(templates, np.uint8).reshape(-1, layout.stride)
        agent_array.templates, agent_array.behaviours = (
            self.templates.ctypes.data,
            len(self.templates),
        )
        self.live = self.rows(0)
        self.arrays: dict[str, NDArray[Any]] = {}
        self.move_into(self.new_arrays(capacity_for(0)))

    def rows(self, count: int) -> Rows:
        return np.zeros((count, self.layout.stride), np.uint8)

    def check_room(self, count: int) -> None:
        what = f"{count:,} agents of the kind `{self.layout.kind.__name__}`"
        if count > MOST_AGENTS:
            raise ValueError(f"{what} are too many: the limit is {MOST_AGENTS:,}.")
        check_memory(count * (3 * self.layout.stride + 60), what, "Use fewer.")

    def reserve(self, count: int) -> Rows:
        """Make room for so many more newborns, and give their rows."""
        first = self.agent_array.count + self.agent_array.born
        if first + count > len(self.live):
            room = capacity_for(first + count)
            self.check_room(first + count)
            self.pool.make_room(room)
            arrays = self.new_live_arrays(room, len(self.snapshot))
            arrays["asks"][:first] = self.arrays["asks"][:first]
            self.move_live_rows(arrays)
        return self.live[first : first + count]

    def grid_for(self, capacity: int) -> tuple[int, int]:
        """Columns and rows. A bucket is as wide as anyone can see, within limits for its share."""
        area = self.width * self.height
        widest = math.sqrt(MOST_IN_A_BUCKET * area / capacity)
        side = max(1, min(self.sight, widest), math.sqrt(area / (8 * capacity + 1024)))
        return max(1, int(self.width / side)), max(1, int(self.height / side))

    def new_arrays(self, capacity: int) -> dict[str, NDArray[Any]]:
        """This may run out of memory, so it changes nothing."""
        return {
            **self.new_live_arrays(capacity_for(capacity), capacity),
            "snapshot": self.rows(capacity),
            **{name: np.zeros(capacity + 8) for name in ("xs", "ys")},  # searches read eight ahead
            **{name: np.zeros(capacity, np.int32) for name in ("buckets", "queue")},
            "by_id": np.empty(2 * capacity + DIGITS + 1, np.int64),
            "index": np.empty(2 * capacity, np.int32),
            "tree": new_tree(capacity),
            "starts": np.zeros(math.prod(self.grid_for(capacity)) + 3, np.int32),
        }

    def lists_for(self, capacity: int) -> tuple[int, int]:
        """Columns and rows of the bucket lists. There is about one agent in each, or one cell."""
        side = math.sqrt(self.width * self.height / (2 * capacity + 1024))
        side = max(side, 1 if self.context.cells else 0)
        return max(1, int(self.width / side)), max(1, int(self.height / side))

    def new_live_arrays(self, room: int, capacity: int) -> dict[str, NDArray[Any]]:
        """The arrays that grow with the newborns during a tick."""
        lists = np.empty(math.prod(self.lists_for(capacity)) + 1 + room, np.int32)
        asks = np.zeros(room, np.int32)
        return {"live": self.rows(room), "asks": asks, "lists": lists, "live_tree": new_tree(room)}

    def move_live_rows(self, arrays: dict[str, NDArray[Any]]) -> None:
        agent_array, live = self.agent_array, arrays.pop("live")
        used = agent_array.count + agent_array.born
        live[:used] = self.live[:used]
        self.live, self.live_bytes = live, live.reshape(-1).data
        agent_array.live, agent_array.room = live.ctypes.data, len(live)
        agent_array.is_listed, agent_array.rows_in_tree = False, 0
        self.views: dict[tuple[str, bool], NDArray[Any]] = {}  # by name, and whether they are live
        self.arrays |= arrays
        for name, array in arrays.items():
            point(agent_array, name, array)

    def move_into(self, arrays: dict[str, NDArray[Any]]) -> None:
        """Only the live rows are kept, so a sort must follow."""
        agent_array, self.snapshot = self.agent_array, arrays.pop("snapshot")
        self.move_live_rows(arrays)
        agent_array.snapshot = self.snapshot.ctypes.data
        agent_array.columns, agent_array.rows = self.grid_for(len(self.snapshot))
        agent_array.columns_per_unit = agent_array.columns / self.width
        agent_array.rows_per_unit = agent_array.rows / self.height
        agent_array.list_columns, agent_array.list_rows = self.lists_for(len(self.snapshot))
        agent_array.list_columns_per_unit = agent_array.list_columns / self.width
        agent_array.list_rows_per_unit = agent_array.list_rows / self.height
        self.use(self.layout)

    def use(self, layout: Layout) -> None:
        """Look at the rows through these classes from now on."""
        self.layout, self.seen = layout, SeenRows(layout, self.snapshot)

    def copy_to_live(self) -> None:
        agent_array = self.agent_array
        ctypes.memmove(
            agent_array.live, agent_array.snapshot, agent_array.count * agent_array.stride
        )

    def after_sort(self) -> None:
        memory = self.memory
        if len(self.seen) > 1:
            self.seen.clear()
            self.seen[-1] = None
        if memory.changed:
            memory.commit()
        if self.layout.object_slots and self.numbers._next_id > memory.limit:
            memory.forget_all_but(set(self.column("id").tolist()), self.numbers._next_id)

    def roll_back(self) -> None:
        """Forget a tick that failed. The snapshot has not changed."""
        self.discard_copies()
        self.agent_array.born = self.agent_array.dead = self.agent_array.rows_in_tree = 0
        self.agent_array.is_listed = False
        self.arrays["asks"][:] = 0
        self.memory.roll_back()

    def saved(self) -> tuple[Rows, int]:
        """The capacity sets the size of the buckets, and so the order of the rows.

        Saved rows point to no packed object, so this first gives all of those back to `memory`.
        """
        unpack_all(self, self.snapshot[: self.agent_array.count], self.memory.kept)
        if self.layout.object_slots and not self.context.in_rules:
            self.copy_to_live()  # the next `add` may rely on both being equal
        return self.snapshot[: self.agent_array.count].copy(), len(self.snapshot)

    def restore(self, rows: Rows, capacity: int) -> None:
        if capacity != len(self.snapshot):
            arrays = self.new_arrays(capacity)
            self.agent_array.count = 0
            self.move_into(arrays)
        self.live[: len(rows)], self.agent_array.count = rows, len(rows)
        for _, words, has_object in words_in(self, self.live[: len(rows)]):
            words[has_object] = 0  # a file could hold any address
        # The rows may be in order already, and still be those of other agents.
        self.agent_array.index_state, self.agent_array.is_ordered = STALE, False
        sort_between_ticks(self.agent_array)
        self.use(self.layout)

    # What follows reads the present: the live rows while rules run, and otherwise the snapshot.

    def present_rows(self) -> Rows:
        """While rules run, the dead are still among them."""
        agent_array = self.agent_array
        if not self.context.in_rules:
            return self.snapshot[: agent_array.count]
        for row, agent in self.checked_out.items():
            put_back(agent, agent_array, row)
        return self.live[: agent_array.count + agent_array.born]

    def living(self) -> int:
        agent_array = self.agent_array
        return int(agent_array.count + agent_array.born - agent_array.dead)

    def agent_at(self, row: int) -> Any:
        """A rule may change the agent that this gives. Row -1 is None."""
        return self.check_out(row) if self.context.in_rules and row >= 0 else self.seen[row]

    def column(self, name: str, rows: Rows | None = None, record: Any = None) -> NDArray[Any]:
        """One stored attribute of some rows, or of the present ones, without a copy."""
        key = (record or self.layout.record, name)
        if key not in self.columns:
            self.columns[key] = np.dtype(stored_fields(key[0])[name]), getattr(*key).offset
        dtype, offset = self.columns[key]
        rows = self.present_rows() if rows is None else rows
        buffer = rows if len(rows) else self.snapshot
        return np.ndarray((len(rows),), dtype, buffer, offset, (self.layout.stride,))

    def rows_by_id(self, variants: int = ALL_VARIANTS) -> NDArray[np.intp]:
        """The rows of the living, of the variants whose bits are set. Use them before a sort."""
        agent_array = self.agent_array
        if not agent_array.is_ordered:
            sort_by_id(agent_array)
        rows = self.arrays["by_id"][: agent_array.count]
        if agent_array.born:
            rows = np.append(rows, np.arange(len(rows), len(rows) + agent_array.born))
        if agent_array.dead:
            rows = rows[self.column("_alive", self.live)[rows]]
        if variants != ALL_VARIANTS and len(self.layout.variants) > 1:
            stored = self.live if self.context.in_rules else self.snapshot
            rows = rows[variants >> self.column("_variant", stored)[rows].astype(np.int64) & 1 != 0]
        return rows

    def oldest_in(self, box: Box, most: int, among: Any = True) -> NDArray[np.intp]:
        """The rows with the lowest ids inside a box. `among` may rule some rows out."""
        xs, ys = self.public_column("x"), self.public_column("y")
        left, bottom, right, top = box
        rows = np.flatnonzero((xs >= left) & (xs <= right) & (ys >= bottom) & (ys <= top) & among)
        if len(rows) > most:
            rows = rows[np.argpartition(self.column("id")[rows], most)[:most]]
        return rows

    def public_column(self, name: str) -> NDArray[Any]:
        if name not in self.number_attributes:
            kind, hint = self.layout.kind.__name__, suggestion(name, self.number_attributes)
            raise ValueError(f"`{kind}` has no int, float or bool attribute `{name}`{hint}")
        if name in ("x", "y") and not self.context.in_rules:  # these copies are quicker to read
            return self.arrays[f"{name}s"][: self.agent_array.count]
        if isinstance(getattr(self.layout.record, name, None), Dynamic):
            return np.asarray(dynamic_columns.read(self, name, self.present_rows()))
        return self.headings() if name == "heading" else self.column(name)

    def values_of(self, name: str, rows: NDArray[np.intp]) -> NDArray[Any]:
        """A copy of a public column for some rows. Measures may ask for it in every tick."""
        is_live = self.context.in_rules
        view = self.views.get((name, is_live))
        if view is None or self.checked_out:
            view = self.public_column(name)
            if name in self.stored_names:
                self.views[name, is_live] = self.column(
                    name, self.live if is_live else self.snapshot
                )
        # Reading wide rows in their stored order first is twice as fast in a large world.
        is_large = 2 * len(rows) > max(len(view), 4000)
        return np.ascontiguousarray(view)[rows] if is_large else view[rows]

    def headings(self) -> NDArray[np.float64]:
        rows, column = self.present_rows(), Column()
        headings = np.empty(len(rows))
        point(column, "values", headings)
        list_headings(rows.ctypes.data, self.layout.stride, len(rows), column)
        return headings

    def variant_of(self, agent: Any) -> Variant:
        variant: Variant = self.layout.variants[agent._variant]
        return variant

    def copy_of(self, row: Rows) -> Any:
        return self.layout.variants[row[VARIANT_BYTE]].seen.from_buffer_copy(row)

    # Rules in plain Python check out copies. When the rule ends, those are written back, and
    # become links for whoever has kept them.

    def check_out(self, row: int) -> Any:
        agent = self.checked_out.get(row)
        if agent is None:
            start = row * self.layout.stride
            proxy = self.layout.variants[self.live_bytes[start + VARIANT_BYTE]].ruled
            agent = self.checked_out[row] = proxy.from_buffer_copy(self.live_bytes, start)
            self.dirty_stores[self] = True
        return agent

    def check_out_newborn(self, model: int) -> Any:
        agent_array = self.agent_array
        row = agent_array.count + agent_array.born
        if row == agent_array.room:
            self.reserve(1)
        ctypes.memmove(agent_array.live + row * agent_array.stride, model, agent_array.stride)
        agent_array.born += 1
        return self.check_out(row)

    def refresh_copies(self) -> None:
        """After the present rows were changed directly."""
        for row, agent in self.checked_out.items():
            fetch(agent, self.agent_array, True, row)
        self.use(self.layout)

    def write_back(self) -> None:
        agent_array, link = self.agent_array, self.layout.link
        while self.checked_out:
            row, agent = self.checked_out.popitem()
            put_back(agent, agent_array, row)
            change_class(agent, link)

    def discard_copies(self) -> None:
        while self.checked_out:
            change_class(self.checked_out.popitem()[1], self.layout.link)

    def link_to(self, agent: Any) -> Any:
        return self.layout.link.from_buffer_copy(agent)
