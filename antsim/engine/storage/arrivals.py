"""Adding or changing many agents at once, as a world's `setup` and `update` do."""

from typing import Any

import numpy as np

from antsim.compiler.dynamic import Dynamic
from antsim.compiler.primitives import Place
from antsim.compiler.records import CTYPES
from antsim.engine.declarations.kinds import TRAITS
from antsim.engine.errors import suggestion
from antsim.engine.storage import constructors, dynamic_columns
from antsim.engine.storage.agent_store import AgentStore
from antsim.engine.storage.shadows import private_copy
from antsim.engine.storage.world_state import WorldState
from antsim.engine.verbs.births import start_added
from antsim.support.validation import as_stored, check_number

POSE = {"x": "x", "y": "y", "heading": "_heading"}


class OneEach(list[Any]):
    """A value for each agent, whatever the attribute holds."""


def add(
    state: WorldState, store: AgentStore, count: int, behaviour: int, values: dict[str, Any]
) -> range:
    """Add newborns, and give their rows. A value is one for all, or an array of numbers."""
    behaviour = check_number("behaviour", behaviour, int, 0, len(store.templates) - 1)
    store.check_room(store.agent_array.count + store.agent_array.born + count)
    holds = {attribute.name: attribute.holds for attribute in store.layout.attributes}
    holds |= dict.fromkeys([*TRAITS, *POSE], float)
    variant = store.layout.variants[store.layout.variant_numbers[behaviour]]
    holds |= {one.name: Dynamic for one in variant.attributes if one.holds is Dynamic}
    passed = store.layout.constructor.parameters_among(values)
    each = {
        name: dynamic_columns.one_each(name, value, count)
        for name, value in values.items()
        if name in passed or is_set_one_by_one(holds.get(name), value)
    }
    values = {name: value for name, value in values.items() if name not in each}
    model = store.layout.ruled.from_buffer_copy(store.templates[behaviour])
    columns: dict[str, Any] = dict.fromkeys(POSE.values(), np.nan)
    objects = {}
    for name, value in values.items():
        if name not in holds:
            raise TypeError(
                f"`{store.layout.kind.__name__}` has no attribute `{name}`{suggestion(name, holds)}"
            )
        if holds[name] in (bool, int, float):
            columns[POSE.get(name, name)] = checked_column(name, value, holds[name], count)
        elif holds[name] is object:
            objects[name] = value
        else:
            setattr(model, name, value)
    first, rows = store.agent_array.count + store.agent_array.born, store.reserve(count)
    rows[:] = np.frombuffer(bytes(model), np.uint8)
    for name, column in columns.items():
        store.column(name, rows)[:] = column
    if (placed := start_added(state.context, store.agent_array, count)) < count:
        for row in range(first, first + placed):  # a rule may catch the error, and go on
            store.check_out(row).die()
        is_placed = "x" in values or "y" in values
        raise ValueError(no_room(store.copy_of(rows[placed]), state.context.capacity, is_placed))
    for name, value in objects.items():
        for id in store.column("id", rows).tolist():
            store.memory.changed[id, name] = private_copy(value)
    if each or variant.cls.__init__ is not object.__init__:
        constructors.start_added(state, store, range(first, first + count), list(values), each)
    return range(first, first + count)


def can_append(store: AgentStore, count: int) -> bool:
    """Whether the outcome is the same if the earlier arrivals have not been sorted in yet."""
    if store.context.in_rules or store.agent_array.count + count > len(store.snapshot):
        return False
    return not constructors.names_in_initialisers(store) & {"nearby", "anyone", "spawn"}


def is_set_one_by_one(holds: Any, value: Any) -> bool:
    """A plain list is one value for all if the attribute can hold a list."""
    if holds in (None, bool, int, float):
        return False
    is_list = isinstance(value, list | np.ndarray)
    return (
        holds is Dynamic or isinstance(value, OneEach) or (is_list and holds not in (object, Place))
    )


def no_room(agent: Any, capacity: int, is_placed: bool) -> str:
    what = f"one more `{type(agent).__name__}`, as `capacity` is {capacity}"
    if is_placed:
        return f"The cell ({agent.x:g}, {agent.y:g}) has no room for {what}."
    return f"No cell has room for {what}. Add fewer, or make the world larger."


def assign(store: AgentStore, name: str, values: Any) -> None:
    if isinstance(getattr(store.layout.record, name, None), Dynamic):
        dynamic_columns.write(store, name, dynamic_columns.one_each(name, values, store.living()))
    else:
        assign_number(store, name, values)
    store.refresh_copies()


def assign_number(store: AgentStore, name: str, values: Any) -> None:
    holds = {
        attribute.name: attribute.holds
        for attribute in store.layout.attributes
        if attribute.holds in CTYPES
    }
    holds |= dict.fromkeys(TRAITS, float)
    if name not in holds:
        kind = store.layout.kind.__name__
        raise ValueError(
            f"`{kind}` has no number attribute `{name}` to set{suggestion(name, holds)}"
        )
    column, rows = store.column(name), store.rows_by_id()
    column[rows] = checked_column(name, values, holds[name], len(rows))


def checked_column(name: str, value: Any, holds: type, count: int) -> Any:
    if np.ndim(value) == 0:
        column = np.array(as_stored(name, value, holds))
    else:
        column = np.asarray(value)
        if column.shape != (count,) or column.dtype.kind not in "biuf":
            raise ValueError(f"`{name}` needs one number, or one for each of the {count} agents.")
        for distinct in np.unique(column).tolist() if holds is not float else ():
            as_stored(name, distinct, holds)
    if (name in POSE or name in TRAITS) and column.size:
        for extreme in column.min(), column.max():
            check_number(name, float(extreme), float, 0 if name in TRAITS else -(10**15), 10**15)
    return column
