"""Adding or changing many agents at once, as a world's `setup` and `update` do."""

from typing import Any

import numpy as np

from antsim.compiler.records import CTYPES
from antsim.engine.declarations import TRAITS
from antsim.engine.errors import suggestion
from antsim.engine.storage.agent_store import Crowd, Rows
from antsim.engine.storage.births import arrive
from antsim.engine.storage.objects import CONTAINERS
from antsim.engine.storage.world_state import Stage
from antsim.engine.validation import as_stored, check_number

WHEREABOUTS = {"x": "x", "y": "y", "heading": "_heading"}


def add(stage: Stage, crowd: Crowd, count: int, behaviour: int, values: dict[str, Any]) -> Rows:
    """Fill rows of the nursery, and give them. A value is one for all, or an array of numbers."""
    count = check_number("count", count, int, 0)
    behaviour = check_number("behaviour", behaviour, int, 0, len(crowd.templates) - 1)
    crowd.check_room(crowd.shelf.count + crowd.shelf.born + count)
    holds = {field.name: field.holds for field in crowd.layout.fields}
    holds |= dict.fromkeys([*TRAITS, *WHEREABOUTS], float)
    model = crowd.layout.ruled.from_buffer_copy(crowd.templates[behaviour])
    columns: dict[str, Any] = dict.fromkeys(WHEREABOUTS.values(), np.nan)
    objects = {}
    for name, value in values.items():
        if name not in holds:
            raise TypeError(
                f"`{crowd.layout.kind.__name__}` has no field `{name}`{suggestion(name, holds)}"
            )
        if holds[name] in (bool, int, float):
            columns[WHEREABOUTS.get(name, name)] = checked_column(name, value, holds[name], count)
        elif holds[name] is object:
            objects[name] = value
        else:
            setattr(model, name, value)
    first = crowd.reserve(count)
    rows = crowd.nursery[first : first + count]
    rows[:] = np.frombuffer(bytes(model), np.uint8)
    for name, column in columns.items():
        crowd.column(name, rows)[:] = column
    arrive(stage.lane, crowd.shelf, first)
    for name, value in objects.items():
        for id in crowd.column("id", rows).tolist():
            crowd.memory.changed[id, name] = value.copy() if type(value) in CONTAINERS else value
    return rows


def assign(crowd: Crowd, name: str, values: Any, in_tick: bool) -> None:
    holds = {field.name: field.holds for field in crowd.layout.fields if field.holds in CTYPES}
    holds |= dict.fromkeys(TRAITS, float)
    if name not in holds:
        kind = crowd.layout.kind.__name__
        raise ValueError(f"`{kind}` has no number field `{name}` to set{suggestion(name, holds)}")
    column = crowd.column(name, crowd.live[: crowd.shelf.count] if in_tick else None)
    column[:] = checked_column(name, values, holds[name], crowd.shelf.count)
    for row, agent in crowd.lent.items():
        setattr(agent, name, column[row].item())
    crowd.use(crowd.layout)  # forgets the copies of the old rows


def checked_column(name: str, value: Any, holds: type, count: int) -> Any:
    if np.ndim(value) == 0:
        column = np.array(as_stored(name, value, holds))
    else:
        column = np.asarray(value)
        if column.shape != (count,) or column.dtype.kind not in "biuf":
            raise ValueError(f"`{name}` needs one number, or one for each of the {count} agents.")
        for distinct in np.unique(column).tolist() if holds is not float else ():
            as_stored(name, distinct, holds)
    if (name in WHEREABOUTS or name in TRAITS) and column.size:
        for extreme in column.min(), column.max():
            check_number(name, float(extreme), float, 0 if name in TRAITS else -(10**15), 10**15)
    return column
