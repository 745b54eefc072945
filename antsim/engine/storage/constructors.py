"""Runs `__init__` for many new agents, in plain Python.

A kind's `__init__` is a rule: see verbs/initialising.py. Where turns are taken together, that of a
behaviour class is not. After `spawn` it runs at the end of the tick, so it sees all that the rule
gave the agent, and no compiled rule depends on it.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

from antsim.compiler.dynamic import Tag, slots_of
from antsim.compiler.records import change_class
from antsim.engine.agent import Agent
from antsim.engine.declarations.assignments import initialisers_of, names_used_by
from antsim.engine.lowlevel.randomness import seeded_modules
from antsim.engine.slips.silent import located_in
from antsim.engine.storage.agent_store import AgentStore, capacity_for
from antsim.engine.storage.layout import STARTED
from antsim.engine.storage.packing import ONE_HOLDER, holders_of
from antsim.engine.storage.row_copies import fetch, put_back
from antsim.engine.storage.shadows import private_copy
from antsim.engine.verbs.initialising import initialise, set_all
from antsim.support.interrupts import interruptible
from antsim.support.output_limits import limited_in_notebook

FOR_KINDS, FOR_BEHAVIOURS = -(2**40), -(2**41)  # each call gets other numbers from `random`


@contextmanager
def seeded(state: Any, purpose: int) -> Iterator[None]:
    numbers = state.numbers
    state.python_runs += 1
    purpose -= numbers._next_id
    with seeded_modules(numbers.seed, numbers.tick, purpose), limited_in_notebook():
        yield


def names_in_initialisers(store: AgentStore) -> set[str]:
    classes = {cls for variant in store.layout.variants for cls in variant.cls.__mro__}
    return {
        name for function in initialisers_of(classes - {Agent}) for name in names_used_by(function)
    }


@contextmanager
def whole_or_undone(state: Any, store: AgentStore, rows: range) -> Iterator[None]:
    """Between ticks nothing else restores the fields, and a rule may catch the error and go on."""
    used = names_in_initialisers(store)
    buffers = [field.now for field in state.fields if used & {"deposit", "harvest"}]
    saved = [(array, array.copy()) for one in buffers for array in (one.values, one.used)]
    try:
        yield
    except BaseException:
        for array, before in saved:
            array[:] = before
        for row in rows:
            store.check_out(row).die()
        raise


def grow_early(state: Any) -> None:
    """Searches need buckets for all who have been added. An empty snapshot can grow at any time."""
    for store in state.stores:
        if not store.agent_array.count and store.agent_array.born > len(store.snapshot):
            capacity = capacity_for(store.agent_array.born)
            state.pool.make_room(capacity)
            store.move_into(store.new_arrays(capacity))


def start_added(
    state: Any, store: AgentStore, rows: range, stored: list[str], each: dict[str, list[Any]]
) -> None:
    """The keywords in `stored` are in the rows already. `each` has the others, for each agent."""
    is_placed = "x" in stored, "y" in stored
    stored = [name for name in stored if name not in ("x", "y")]
    overrides = []
    if names_in_initialisers(store) & {"nearest", "nearby"}:
        grow_early(state)

    def start_all() -> None:
        for index, agent in enumerate(map(store.check_out, rows)):
            x, y = agent.x, agent.y
            values = {name: private_copy(column[index]) for name, column in each.items()}
            values |= {name: getattr(agent, name) for name in stored}
            initialise(agent, values)  # it takes out the arguments
            if agent.x != x or agent.y != y:
                agent.move_to((x if is_placed[0] else agent.x, y if is_placed[1] else agent.y))
            if values and store.variant_of(agent).starting:
                overrides.append((agent, values))

    with whole_or_undone(state, store, rows):
        with seeded(state, FOR_KINDS):
            interruptible(start_all)
        start_behaviours(state, store, rows.start)
        for agent, values in overrides:
            set_all(agent, values)


def start_behaviours(state: Any, store: AgentStore, first: int | None = None) -> None:
    """For the newborns, from the row `first` on. A clone has its parent's mark, and is skipped."""
    first = store.agent_array.count if first is None else first
    for number, variant in enumerate(store.layout.variants):
        if variant.starting:
            for other in state.dirty_stores:
                save_copies(other)
            newborns = store.present_rows()[first:]
            is_mine = store.column("_variant", newborns) == number
            has_started = store.column(STARTED, newborns, variant.record)
            rows = np.flatnonzero(is_mine & store.column("_alive", newborns) & ~has_started)
            if len(rows):
                with seeded(state, FOR_BEHAVIOURS * (1 + number + 64 * store.number)):
                    interruptible(start_each, store, (first + rows).tolist(), variant)


def save_copies(store: AgentStore) -> None:
    """Save what a rule has changed. Newborns that nobody holds need not be saved again later."""
    store.present_rows()
    for row in list(store.checked_out):
        if row >= store.agent_array.count and holders_of(store.checked_out, row) <= ONE_HOLDER:
            del store.checked_out[row]


def start_each(store: AgentStore, rows: list[int], variant: Any) -> None:
    """Each gets a copy of its own, so that it cannot keep what a rule may change."""
    unset = [one.name for one in variant.attributes if one.default is Tag.UNSET]
    tags = {name: slots_of(name)[0][0] for name in unset}
    mark = getattr(variant.record, STARTED).__set__
    for row in rows:
        agent = variant.starting.from_buffer_copy(store.live[row])
        before = agent.x, agent.y, agent._asked
        given = {name: getattr(agent, name) for name, tag in tags.items() if getattr(agent, tag)}
        try:
            variant.cls.__init__(agent)
            set_all(agent, given)  # the rule has assigned these since `spawn`
        finally:
            change_class(agent, variant.seen)
        if (agent.x, agent.y, agent._asked) != before:  # it would be a turn more than others get
            with located_in(variant.cls):
                raise TypeError(
                    f"`{variant.cls.__name__}.__init__` can look around, turn and set attributes, "
                    "but not move or act. Do that in `step`."
                )
        mark(agent, True)
        put_back(agent, store.agent_array, row)
        if row in store.checked_out:
            fetch(store.checked_out[row], store.agent_array, True, row)
