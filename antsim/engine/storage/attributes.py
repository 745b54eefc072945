"""How each type of attribute is kept: numbers in the record, the rest behind a property."""

import ctypes
import math
from typing import Any, cast

from antsim.compiler.dynamic import OBJECT, Dynamic, Tag, slots_of
from antsim.compiler.primitives import (
    Place,
    code_of,
    compiled_as,
    text_of,
    translated_by,
)
from antsim.compiler.records import CTYPES
from antsim.engine.agent import Agent, what_it_is
from antsim.engine.declarations.kinds import Attribute
from antsim.engine.space.plane import check_place
from antsim.engine.storage.packing import as_stored_now, unpacked
from antsim.engine.verbs import handles
from antsim.engine.verbs.id_index import live_row_with_id, row_with_id
from antsim.engine.verbs.kept_objects import ObjectSlot

Storage = tuple[list[tuple[str, Any]], property | None]


def storage_of(attribute: Attribute) -> Storage:
    """The record's members that hold an attribute, and the property that leads to them."""
    if attribute.holds in CTYPES:
        return [(attribute.name, CTYPES[attribute.holds])], None
    if attribute.holds is Dynamic:
        objects = Objects(attribute)
        return slots_of(attribute.name), Dynamic(attribute.name, attribute.feedback, objects)
    if attribute.holds is object:
        return [], Objects(attribute)  # its word is not saved, so the layout adds that
    return {str: text, Place: place}.get(attribute.holds, link)(attribute)


def text(attribute: Attribute) -> Storage:
    slot = f"_{attribute.name}_code"

    def get(self: Any) -> str:
        return text_of(getattr(self, slot))

    def put(self: Any, value: str) -> None:
        setattr(self, slot, code_of(value))

    return [(slot, ctypes.c_int64)], property(get, put)


def place(attribute: Attribute) -> Storage:
    name, slot_x, slot_y = attribute.name, f"_{attribute.name}_x", f"_{attribute.name}_y"

    def get(self: Any) -> Place | None:
        x, y = getattr(self, slot_x), getattr(self, slot_y)
        return None if math.isnan(x) else Place(x, y)

    def put(self: Any, value: Any) -> None:
        if value is None:
            x, y = math.nan, math.nan
        elif isinstance(value, (tuple, list)) and len(value) == 2:
            x, y = float_pair(value[0], value[1])
            check_place(x, y)
        else:
            raise TypeError(
                f"`{name}` holds a place or None, not {value!r}. An agent's is its `.place`."
            )
        setattr(self, slot_x, x)
        setattr(self, slot_y, y)

    return [(slot_x, ctypes.c_double), (slot_y, ctypes.c_double)], property(get, put)


def float_pair(x: float, y: float) -> tuple[float, float]:
    """The compiler turns whole numbers into the floats that are declared here."""
    return x, y


def link_slot(name: str) -> str:
    return f"_{name}_id"


def link(attribute: Attribute) -> Storage:
    """Another agent, wherever it is, or None once it has died."""
    name, kind, slot = attribute.name, attribute.holds, link_slot(attribute.name)

    def find(self: Any) -> Any:
        query = self._kinds[kind]
        if self._sees_present:
            return handles.ruled(
                self, query, live_row_with_id(self, query.kind, getattr(self, slot))
            )
        return handles.seen(self, query, row_with_id(self, query.kind, getattr(self, slot)))

    @compiled_as(find)
    def get(self: Any) -> Any:
        # A kept agent may be asked while another thread runs its world.
        return self._world_state.lock.call(find, self) if self._is_seen else find(self)

    def put(self: Any, value: Any) -> None:
        if value is None:
            setattr(self, slot, -1)
        elif isinstance(value, kind):
            setattr(self, slot, cast(Agent, value).id)
        else:
            raise TypeError(f"`{name}` holds one `{kind.__name__}` or None. {what_it_is(value)}")

    return [(slot, ctypes.c_int64)], property(get, put)


class Objects(property):
    """Leads to a Python object: in the kind's `ObjectStore`, or packed for native code."""

    def __init__(self, attribute: Attribute) -> None:
        name, default = attribute.name, attribute.default
        tag, word = (slot for slot, _ in slots_of(name)[:2])
        tag = tag if attribute.holds is Dynamic else ""
        self.slot = ObjectSlot(name, default, attribute.feedback, word, tag)
        set_word = ctypes.Structure.__setattr__

        @translated_by(self.slot.read)
        def get(agent: Any) -> Any:
            if agent._is_seen:  # a kept agent may be asked while another thread runs its world
                return agent._world_state.lock.call(peek, agent)
            if address := getattr(agent, word):
                put(agent, unpacked(address, agent._world_state.stores))
            return agent._own_kind.store.memory.open((agent.id, name), default)

        def peek(agent: Any) -> Any:
            store, state = agent._own_kind.store, agent._world_state
            now = as_stored_now(agent) if tag or state.packer.arena.start else None
            if now is not None and tag and getattr(now, tag) != OBJECT:
                return getattr(now, name)
            if now is not None and (address := getattr(now, word)):
                value = store.memory.lend(name, unpacked(address, state.stores))
            else:
                value = store.memory.peek((agent.id, name), default, store.context.in_rules)
            if value is Tag.UNSET:
                raise AttributeError(
                    f"{agent!r} has died, and its `{name}` is gone. Ask `.alive` first."
                )
            if store.memory.journal.lent:
                store.dirty_stores[store] = True  # so that the copy is checked when this turn ends
            return value

        @translated_by(self.slot.write)
        def put(agent: Any, value: Any) -> None:
            agent._own_kind.store.memory.assign((agent.id, name), value)
            if getattr(agent, word):
                set_word(agent, word, 0)

        super().__init__(get, put)
