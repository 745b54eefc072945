"""The globals and attributes that a translation took as constants, so that changes are noticed."""

import copy
import inspect
from collections.abc import Iterable
from contextlib import nullcontext
from itertools import repeat
from operator import is_
from typing import Any, Self

import numpy as np

MISSING = object()


def is_table(thing: Any) -> bool:
    """Whether it is a container that is small enough to compile as a constant."""
    if type(thing) is np.ndarray:
        return thing.size <= 64
    return type(thing) in (list, tuple, dict, set, frozenset) and len(thing) <= 64


def contents_of(table: Any) -> str:
    """`repr` tells 1 from 1.0, and `==` does not. But that of an array is rounded."""
    if type(table) is np.ndarray:
        return repr(table.tolist())
    with np.printoptions(floatmode="unique") if has_arrays(table) else nullcontext():
        return repr(table)


def has_arrays(table: Any) -> bool:
    return np.ndarray in map(type, table.values() if type(table) is dict else table)


def is_frozen(table: Any) -> bool:
    return type(table) is tuple and all(type(item) in (bool, int, float, str) for item in table)


class Assumptions:
    """They are kept as parallel lists, which `map` checks many times as fast as a loop would."""

    def __init__(self) -> None:
        self.noted: set[tuple[int, str]] = set()
        self.namespaces: list[dict[str, Any]] = []
        self.keys: list[str] = []
        self.entries: list[Any] = []
        self.owners: list[Any] = []
        self.names: list[str] = []
        self.attributes: list[Any] = []
        self.tables: list[Any] = []
        self.contents: list[str] = []

    @classmethod
    def of_all(cls, several: Iterable[Self]) -> Self:
        """Merge several, without repeats. They must all hold at this moment."""
        merged = cls()
        for one in several:
            for namespace, key in zip(one.namespaces, one.keys, strict=True):
                merged.entry(namespace, key)
            for owner, name in zip(one.owners, one.names, strict=True):
                merged.attribute(owner, name)
        return merged

    def copy(self) -> Self:
        """A copy whose attributes can be given other owners."""
        other = copy.copy(self)
        other.owners = list(self.owners)
        other.names, other.attributes = list(self.names), list(self.attributes)
        return other

    def replace(self, place: int, owner: Any, name: str = "") -> None:
        """Assume an attribute of another owner, as it is now, in place of one."""
        self.owners[place], self.names[place] = owner, name or self.names[place]
        self.attributes[place] = getattr(owner, self.names[place], MISSING)

    def entry(self, namespace: dict[str, Any], key: str) -> Any:
        """Look up a global, or MISSING, and assume that it stays."""
        thing = namespace.get(key, MISSING)
        if self.is_new(namespace, key, thing):
            self.namespaces.append(namespace)
            self.keys.append(key)
            self.entries.append(thing)
        return thing

    def attribute(self, owner: Any, name: str) -> Any:
        """Look up an attribute, or MISSING, and assume that it stays."""
        thing = getattr(owner, name, MISSING)
        # A class method is made anew each time, and never compiles.
        is_made_anew = inspect.ismethod(thing) and not inspect.ismodule(owner)
        if not is_made_anew and self.is_new(owner, name, thing):
            self.owners.append(owner)
            self.names.append(name)
            self.attributes.append(thing)
        return thing

    def is_new(self, owner: Any, name: str, thing: Any) -> bool:
        if (id(owner), name) in self.noted:
            return False
        self.noted.add((id(owner), name))
        if is_table(thing) and not is_frozen(thing):
            self.tables.append(thing)
            self.contents.append(contents_of(thing))
        return True

    def still_hold(self) -> bool:
        entries = map(dict.get, self.namespaces, self.keys, repeat(MISSING))
        attributes = map(getattr, self.owners, self.names, repeat(MISSING))
        try:
            same = all(map(is_, attributes, self.attributes))
        except ValueError:  # a variable of an enclosing function was deleted
            return False
        same = same and all(map(is_, entries, self.entries))
        return same and list(map(contents_of, self.tables)) == self.contents

    def broken(self) -> str:
        """The name of a global or attribute that has changed, or ""."""
        if self.still_hold():
            return ""
        for place, (namespace, key) in enumerate(zip(self.namespaces, self.keys, strict=True)):
            old, new = self.entries[place], namespace.get(key, MISSING)
            if type(old) is type(new) and isinstance(old, int | float | str) and old == new:
                self.entries[place] = new  # its cell was only run again
            elif new is not old:
                return key
        return "" if self.still_hold() else "a variable"
