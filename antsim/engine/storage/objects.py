"""The Python objects in agents' attributes, such as lists and remembered agents."""

import copy
from typing import Any

Key = tuple[int, str]  # an agent's id and an attribute's name

CONTAINERS = (list, dict, set)
MOST_BACKUP_ITEMS = 1000  # copying more in every tick would slow a long run ever more


class ObjectStore:
    def __init__(self) -> None:
        self.kept: dict[Key, Any] = {}
        self.changed: dict[Key, Any] = {}  # assigned or opened during this tick
        self.backups: dict[int, tuple[Any, Any]] = {}  # by id: a container, and its old state
        self.limit = 1000

    def peek(self, key: Key, default: Any) -> Any:
        """Another agent's value at the start of the tick. A list, dict or set is a copy."""
        value = self.kept.get(key, default)
        if type(value) not in CONTAINERS:
            return value
        before = self.backups.get(id(value), (value, value))[1]
        if isinstance(before, int):
            return value[:before] if type(value) is list else value.copy()
        return before.copy()

    def open(self, key: Key, default: Any) -> Any:
        """An agent's own value. Each agent starts with its own copy of the default."""
        if key not in self.changed:
            value = self.kept[key] if key in self.kept else copy.deepcopy(default)
            if type(value) in CONTAINERS and id(value) not in self.backups:
                short = len(value) <= MOST_BACKUP_ITEMS
                self.backups[id(value)] = value, value.copy() if short else len(value)
            self.changed[key] = value
        return self.changed[key]

    def commit(self) -> None:
        self.kept.update(self.changed)
        self.changed.clear()
        self.backups.clear()

    def roll_back(self) -> None:
        for container, before in self.backups.values():
            if not isinstance(before, int):
                container.clear()
                (container.extend if type(container) is list else container.update)(before)
            elif type(container) is list:  # a long list is nearly always a log
                del container[before:]
        self.changed.clear()
        self.backups.clear()

    def forget_all_but(self, living: set[int]) -> None:
        self.kept = {key: value for key, value in self.kept.items() if key[0] in living}
        self.limit = 2 * len(self.kept) + 1000
