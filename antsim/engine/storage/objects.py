"""The Python objects in agents' attributes, such as lists and remembered agents."""

import math
import sys
from collections import Counter
from typing import Any

from antsim.engine.storage.journal import SMALL, Journal
from antsim.engine.storage.shadows import PLAIN, copy_from, mutables_in, private_copy, shadows_in

Key = tuple[int, str]  # an agent's id and an attribute's name
EMPTY = ()  # the commonest value in a mind


class ObjectStore:
    def __init__(self, kind: str, journal: Journal) -> None:
        self.kind, self.journal = kind, journal
        self.kept: dict[Key, Any] = {}
        self.changed: dict[Key, Any] = {}  # assigned or opened during this tick
        self.read_by_others: set[str] = set()  # these attributes always need a full backup
        self.holders: tuple[Any, Counter[int]] = None, Counter()  # when counted, and by id
        self.named: dict[str, set[int]] = {}  # what a module or the world refers to, by id
        self.limit = 1000  # the id at which the objects of the dead are next forgotten

    def open(self, key: Key, default: Any) -> Any:
        """The value itself, which may be changed. Each agent has its own copy of the default."""
        changed = self.changed
        if key not in changed:
            changed[key] = self.kept[key] if key in self.kept else private_copy(default)
        value = changed[key]
        if type(value) not in PLAIN and value is self.kept.get(key) and value is not EMPTY:
            small = math.inf if key[1] in self.read_by_others else SMALL
            backup = self.journal.back_up(value, f"`{self.kind}.{key[1]}`", small)
            if backup.size > small:
                backup.note_line()
        return value

    def assign(self, key: Key, value: Any) -> None:
        self.changed[key] = value
        self.journal.lent.pop(id(value), None)  # a copy of another agent's value is now its own

    def peek(self, key: Key, default: Any, is_present: bool) -> Any:
        """A copy of another agent's value: as it is now, or as it was at the start of the tick."""
        journal, name = self.journal, f"`{self.kind}.{key[1]}`"
        value = self.kept.get(key, default)
        if is_present:
            value = self.changed.get(key, value)
        if type(value) in PLAIN or not mutables_in((value,)):
            return value

        def is_shared(thing: Any) -> bool:
            is_common = value is not default and self.is_common(thing)
            if is_common and journal.is_open:
                journal.back_up(thing, name)
            return is_common

        earlier = journal.shadows_at_start(value) if journal.is_open and not is_present else {}
        copy, mutables = copy_from(value, shadows_in(value, earlier, is_shared))
        if journal.is_open:
            self.read_by_others.add(key[1])
            journal.lend(copy, name, mutables)
        return copy

    def lend(self, name: str, copy: Any) -> Any:
        """Another agent's value that was just unpacked, and so is a copy already."""
        if type(copy) is set:  # `peek` builds it anew, which may change its order
            copy = private_copy(copy)
        if self.journal.is_open and mutables_in((copy,)):
            self.read_by_others.add(name)
            mutables = [shadow.thing for shadow in shadows_in(copy, {}, None).values()]
            self.journal.lend(copy, f"`{self.kind}.{name}`", mutables)
        return copy

    def is_common(self, thing: Any) -> bool:
        """Whether it belongs to no single agent, as a team does, and a copy would not equal it."""
        cls: Any = type(thing)
        if cls.__eq__ is not object.__eq__:
            return False
        module = cls.__module__
        if self.holders[0] != (now := (self.journal.tick, id(self.kept))):
            self.holders = now, Counter(map(id, self.kept.values()))
            self.named = {}
        if module not in self.named:
            named = [*getattr(sys.modules.get(module), "__dict__", {}).values()]
            named += self.journal.world_attributes.values()
            named += [item for one in named for item in items_if_few(one)]
            self.named[module] = set(map(id, named))
        return self.holders[1][id(thing)] > 1 or id(thing) in self.named[module]

    def commit(self) -> None:
        self.kept.update(self.changed)
        self.changed.clear()
        self.holders = None, self.holders[1]

    def roll_back(self) -> None:
        self.changed.clear()

    def forget_all_but(self, living: set[int], next_id: int) -> None:
        """It goes by ids, so that the dead are forgotten in the same tick at any speed."""
        self.kept = {key: value for key, value in self.kept.items() if key[0] in living}
        self.limit = next_id + 2 * len(living) + 1000


def items_if_few(thing: Any) -> Any:
    if type(thing) in (list, tuple, dict) and len(thing) <= SMALL:
        return thing.values() if type(thing) is dict else thing
    return ()
