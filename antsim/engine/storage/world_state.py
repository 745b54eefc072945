"""Puts a world together in memory: its agents, fields, walls, numbers and thread contexts."""

import ctypes
import itertools
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any
from weakref import WeakSet

import numpy as np

from antsim.compiler.records import point
from antsim.engine.agent import Agent
from antsim.engine.declarations.worlds import Space
from antsim.engine.lowlevel.records import STALE, AgentArray, Body, FieldGrid, TargetPool
from antsim.engine.observer import Observer
from antsim.engine.scheduling.threads import ThreadPool
from antsim.engine.space.buckets import ALL_VARIANTS
from antsim.engine.space.diffusion import FieldBuffer, FieldStore
from antsim.engine.space.fields import Deposit, Field
from antsim.engine.space.grid import count_occupants
from antsim.engine.space.headings import new_compass
from antsim.engine.space.walls import Walls
from antsim.engine.storage.agent_store import AgentQuery, AgentStore, capacity_for
from antsim.engine.storage.constructors import start_behaviours
from antsim.engine.storage.journal import Journal
from antsim.engine.storage.layout import Layout
from antsim.engine.storage.network import LinkStore
from antsim.engine.storage.packing import Packer, unpack_all
from antsim.engine.storage.proxies import FieldTable, KindTable
from antsim.engine.storage.sorting import sort_between_ticks
from antsim.engine.verbs.births import crowded_newborn
from antsim.engine.verbs.speech import RING
from antsim.support.interrupts import protected
from antsim.support.locks import FairLock
from antsim.support.validation import check_cells

MOST_KINDS = 255


def fixed_parts(fields: Mapping[str, Field]) -> dict[str, tuple[int, int]]:
    return {name: (field.layers, field.bits) for name, field in fields.items()}


class WorldState:
    def __init__(self, numbers: Any, space: Space, threads: int, lock: FairLock) -> None:
        wrapped, cells, capacity, self.order = space
        self.lock = lock  # the world's, for agents that are kept from it
        self.numbers = numbers  # for rules; behaviours get a proxy that cannot be changed
        self.width, self.height, self.wrapped = numbers.width, numbers.height, wrapped
        self.observer, self.journal = Observer(), Journal()
        # The stores whose agents a rule in plain Python has checked out.
        self.dirty_stores: dict[AgentStore, bool] = {}
        self.python_runs = 0  # goes up whenever a user's Python may have changed a global
        self.jobs_to_prepare: WeakSet[Any] = WeakSet()  # before each tick, also of older code
        self.is_unsorted = False  # whether `add` has appended to a snapshot since the last sort
        self.may_append = False  # whether the change that is under way can end that way
        self.last_of_many = -1  # the id that `add` has given for several agents
        self.compass = new_compass()
        if capacity:
            check_cells(self.width, self.height, layers=1, bytes_per_cell=4)
        self.occupants = np.zeros(self.width * self.height if capacity else 0, np.int32)
        self.targets, self.target_pairs = TargetPool(), np.zeros(0, np.int32)
        self.pool = ThreadPool(threads)
        self.context = self.pool.contexts[0]
        for context in self.pool.contexts:
            context.width, context.height = self.width, self.height
            context.wrapped, context.cells = wrapped, cells
            context.right, context.top = (
                size - 1 if cells else np.nextafter(size, 0) for size in (self.width, self.height)
            )
            point(context, "compass", self.compass)
            context.numbers = ctypes.addressof(numbers)
            context.capacity, context.targets = capacity, ctypes.pointer(self.targets)
            point(context, "occupants", self.occupants)
        self.walls, self.packer = Walls(self.pool.contexts), Packer(self)
        for log in self.pool.logs:
            log.arena, log.sayings = ctypes.addressof(self.packer.arena), RING.ctypes.data

    def add_fields(self, fields: Mapping[str, Field]) -> None:
        layers = [field.layers for field in fields.values()]
        if layers:
            size = sum(field.layers * field.bits // 4 for field in fields.values())  # two buffers
            check_cells(self.width, self.height, max(layers), size)
        self.field_numbers = FieldTable(fields)
        self.fields = [
            FieldStore(field, self.width, self.height, self.wrapped) for field in fields.values()
        ]
        self.grids = (FieldGrid * len(fields))()
        words = ctypes.c_int64 * (ctypes.sizeof(FieldGrid) // 8)
        self.grid_words: Any = (words * len(fields)).from_buffer(self.grids)
        for context in self.pool.contexts:
            context.grids = self.grids
        self.deposits = 0  # how many `Deposit`s each row has room for
        for number, (grid, field) in enumerate(zip(self.grids, fields.values(), strict=True)):
            grid.layers, grid.is_double = field.layers, field.bits == 64
            grid.deposit = ctypes.sizeof(Body) + self.deposits * ctypes.sizeof(Deposit)
            self.deposits += 2 if grid.is_double else 1
            self.expose(number, self.fields[number].now)
        self.follow(fields)

    def field(self, name: str) -> FieldStore:
        return self.fields[self.field_numbers[name]]

    def follow(self, fields: Mapping[str, Field]) -> None:
        """Take over the fields' new rates, after a parameter has changed."""
        old = {name: self.field(name).field for name in self.field_numbers}
        if fixed_parts(fields) != fixed_parts(old):
            raise ValueError("The fields, their layers and bits are fixed once the world is made.")
        for name, field in fields.items():  # all of them first, so that a refusal changes nothing
            self.field(name).check(field)
        for name, field in fields.items():
            self.field(name).follow(field)
            grid = self.grids[self.field_numbers[name]]
            grid.outside = np.nan if field.outside is None else field.outside
            grid.is_signed = field.least is None

    def expose(self, number: int, buffer: FieldBuffer) -> None:
        """Choose the cells that agents sense and change."""
        self.grid_words[number][:3] = *buffer.addresses, buffer.addresses[0]

    def layouts_for(self, behaviours: Mapping[type[Agent], Sequence[Any]]) -> list[Layout]:
        kinds = list(behaviours)
        if len(kinds) > MOST_KINDS or not (kinds or self.fields):
            raise ValueError(
                f"A world needs 1 to {MOST_KINDS} kinds, as in `kinds = (Sheep, Wolf)`, or a field."
            )
        for kind, other in itertools.permutations(kinds, 2):
            if issubclass(kind, other):
                raise TypeError(
                    f"One kind cannot build on another, as `{kind.__name__}` does on "
                    f"`{other.__name__}`. Let both build on a class that is not in `kinds`."
                )
        return [Layout(kind, behaviours[kind], kinds, self.deposits) for kind in kinds]

    def add_stores(self, behaviours: Mapping[type[Agent], Sequence[Any]], readable: Any) -> None:
        layouts = self.layouts_for(behaviours)
        self.readable = readable
        self.agent_arrays = (AgentArray * len(layouts))()
        for context in self.pool.contexts:
            context.agent_arrays = self.agent_arrays
        sight = max((kind.sight for kind in behaviours), default=0)
        self.stores = [
            AgentStore(layout, number, self.pool, sight, self.dirty_stores, self.journal)
            for number, layout in enumerate(layouts)
        ]
        self.network = LinkStore(self.pool.contexts, self.stores, self.numbers)
        self.use_layouts(layouts)

    def use_layouts(self, layouts: Sequence[Layout]) -> None:
        """Give each store its classes, so that agents can look for each other."""
        self.kinds, self.queries = KindTable(), KindTable()
        for store, layout in zip(self.stores, layouts, strict=True):
            store.use(layout)
            self.make_proxies(store)

    def make_proxies(self, store: AgentStore) -> None:
        layout, readable = store.layout, self.readable
        own = AgentQuery(layout.kind, store, store.number, ALL_VARIANTS, None, None)
        # Every agent refers to this state, so no agent can outlive the memory that it points to.
        names = {
            "_world_state": self,
            "_own_kind": own,
            "_kinds": self.kinds,
            "_queries": self.queries,
        }
        names["_field_numbers"] = self.field_numbers
        layout.make_proxies(
            names | {"_numbers": readable, "_numbers_class": type(readable)},
            names | {"_numbers": self.numbers, "_numbers_class": type(self.numbers)},
            is_ordered=self.order != "together",
        )
        _, own.seen, own.ruled = layout.proxies_of(layout.kind)
        self.kinds[layout.kind] = self.queries[layout.kind] = own
        # A class that a behaviour builds on may ask for its own sort too.
        for cls in (base for variant in layout.variants for base in variant.cls.__mro__):
            if issubclass(cls, layout.kind) and cls not in self.queries:
                self.queries[cls] = AgentQuery(cls, store, store.number, *layout.proxies_of(cls))

    def write_back(self) -> None:
        """Save what a rule in plain Python has changed."""
        while self.dirty_stores:
            self.dirty_stores.popitem()[0].write_back()
        if self.journal.lent:
            self.journal.check_lent()

    def make_room_for_targets(self) -> None:
        pairs = np.zeros(2 * len(self.target_pairs) + 8 * self.context.room, np.int32)
        pairs[: len(self.target_pairs)] = self.target_pairs
        self.target_pairs, self.targets.room = pairs, len(pairs) // 2
        point(self.targets, "pairs", pairs)

    def begin(self) -> None:
        """Get ready for changes that may have to be rolled back."""
        self.journal.open()
        self.network.back_up()
        if len(self.occupants) and not self.is_unsorted:
            self.occupants.fill(0)
            for store in self.stores:
                count_occupants(self.context, store.agent_array)

    def prepare_commit(self) -> None:
        """Grow the arrays for the newborn. If that fails, no agent has been moved."""
        grown = []
        for store in self.stores:
            if store.agent_array.dead and self.packer.arena.start:  # others may remember them
                rows = store.present_rows()
                unpack_all(store, rows, store.memory.changed, ~store.column("_alive", rows))
            if store.agent_array.born:
                start_behaviours(self, store)
                if len(self.occupants):
                    self.check_capacity(store)
                count = store.agent_array.count + store.agent_array.born
                if count > len(store.snapshot):
                    self.pool.make_room(capacity_for(count))
                    grown.append((store, store.new_arrays(capacity_for(count))))
        if self.journal.lent:
            self.journal.check_lent()
        for store, arrays in grown:
            store.move_into(arrays)
        self.journal.close()
        self.context.in_rules = False

    def check_capacity(self, store: AgentStore) -> None:
        if (row := crowded_newborn(self.context, store.agent_array)) >= 0:
            raise ValueError(
                f"The newborn {store.copy_of(store.live[row])!r} is in a cell that is full. After "
                "`spawn` or `clone`, move it to a free cell with `child.move_to(place)`."
            )

    def roll_back(self) -> None:
        self.context.in_rules = False
        for store in self.stores:
            store.roll_back()
        self.network.roll_back()
        self.journal.roll_back()

    @contextmanager
    def changing(self, appends: bool = False) -> Iterator[None]:
        """Let code act as a rule between ticks. The agents change as a whole, or not at all.

        With `appends` the sort is put off if that can be done, so that an `add` costs the same
        however many agents there are. Until then the live rows stay equal to the snapshot.
        """
        if self.context.in_rules:
            yield
            return
        if not appends:
            self.sort_added()
        numbers, self.may_append = bytes(self.numbers), appends
        try:
            self.begin()
            if not self.is_unsorted:
                for store in self.stores:
                    store.copy_to_live()
            self.context.in_rules = True
            yield
            appends = self.may_append and all(map(has_only_gained, self.stores))
            self.write_back()
            self.prepare_commit()
        except BaseException:
            self.roll_back()
            ctypes.memmove(ctypes.addressof(self.numbers), numbers, len(numbers))
            self.sort_added()
            raise
        self.is_unsorted = appends
        for store in self.stores:
            if appends:
                append_newborns(store)
            else:
                sort_between_ticks(store.agent_array)
            store.after_sort()

    @protected
    def sort_added(self) -> None:
        """Before a tick, a search of the snapshot, or a change to it."""
        self.may_append = False
        if self.is_unsorted and not self.context.in_rules:
            self.is_unsorted = False
            for store in self.stores:
                store.copy_to_live()
                sort_between_ticks(store.agent_array)
                store.after_sort()


def has_only_gained(store: AgentStore) -> bool:
    """Whether the newborns fit behind the snapshot, and no rule has changed any other agent."""
    count, copies = store.agent_array.count, store.checked_out.items()
    if count + store.agent_array.born > len(store.snapshot) or store.agent_array.dead:
        return False
    return all(row >= count or bytes(one) == bytes(store.snapshot[row]) for row, one in copies)


def append_newborns(store: AgentStore) -> None:
    agent_array = store.agent_array
    if agent_array.born:
        rows = slice(agent_array.count, agent_array.count + agent_array.born)
        newborns = store.live[rows]
        store.column("_walked", newborns)[:] = store.column("_asked", newborns)[:] = 0
        store.snapshot[rows], agent_array.count, agent_array.born = newborns, rows.stop, 0
        for name in "x", "y":
            store.arrays[f"{name}s"][rows] = store.column(name, newborns)
        agent_array.index_state, agent_array.is_ordered = STALE, False
