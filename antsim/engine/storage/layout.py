"""Builds the record classes of one kind, from its class and its behaviours."""

import ctypes
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from antsim.engine.agent import Agent
from antsim.engine.declarations.kinds import (
    TRAITS,
    Declared,
    check_class,
    class_and_step,
    fields_of,
    requests_of,
)
from antsim.engine.lowlevel.records import Body
from antsim.engine.slips.silent import check_behaviour, check_methods, located_in
from antsim.engine.space.fields import Deposit
from antsim.engine.storage import proxies
from antsim.engine.storage.attributes import storage_of
from antsim.support.validation import check_number

MOST_BREEDS = 62  # each has a bit in a search


@dataclass(eq=False)
class Breed:
    """The agents of a kind that share a behaviour."""

    cls: type
    step: Any  # None for agents that do nothing
    fields: list[Declared]  # beyond those of the kind
    record: Any
    deciding: Any = field(init=False)
    seen: Any = field(init=False)


class Layout:
    """All agents of a kind are rows of one size, whose start is the same for every breed."""

    def __init__(
        self, kind: type[Agent], behaviours: Sequence[Any], kinds: Sequence[type], fields: int
    ):
        self.kind, self.behaviours = kind, list(behaviours)
        with located_in(kind):
            check_class(kind, Agent, ["update"] if behaviours != [kind] else ["step", "update"])
            self.fields = fields_of(kind, kinds)
            self.requests = requests_of(kind, kinds)
        check_methods(kind)
        slots: list[tuple[str, Any]] = [("_deposits", Deposit * fields)]
        slots += [(plan.slot, ctypes.c_int32) for plan in self.requests.values() if plan.target]
        self.record = record_class(kind, Body, self.fields, slots)
        made = {id(behaviour): behaviour for behaviour in behaviours}
        breeds = {key: self.breed(behaviour, kinds) for key, behaviour in made.items()}
        self.breeds = list(breeds.values())
        self.breed_numbers = [self.breeds.index(breeds[id(behaviour)]) for behaviour in behaviours]
        if len(self.breeds) > MOST_BREEDS:
            raise ValueError(f"A kind can have at most {MOST_BREEDS} different behaviours.")
        self.stride = max(ctypes.sizeof(breed.record) for breed in self.breeds)

    def breed(self, behaviour: Any, kinds: Sequence[type]) -> Breed:
        with located_in(behaviour):
            cls, step = class_and_step(behaviour, self.kind, self.fields)
            fields = fields_of(cls, kinds, beyond=self.kind)
        if not isinstance(behaviour, type):
            check_behaviour(behaviour, cls)
        elif cls is not self.kind:
            check_methods(cls)
        return Breed(cls, step, fields, record_class(cls, self.record, fields, []))

    def make_views(self, for_behaviours: dict[str, Any], for_rules: dict[str, Any]) -> None:
        """The two dicts hold what the views of this world need to find their way around in it."""
        others = dict.fromkeys(self.requests, proxies.not_for_others)
        # A method that was kept from a turn needs one of these to reach into the world.
        tables = "_sought", "_field_numbers", "_requests"
        others |= dict.fromkeys(tables, property(proxies.not_for_others))
        for breed in self.breeds:
            breed.seen = self.view(proxies.Seen, breed.cls, breed.record, for_behaviours | others)
            breed.seen._seen_class = breed.seen
            own = [field for field in self.fields + breed.fields if not field.ruled]
            names = for_behaviours | {
                "_writable_": self.writable(breed.cls, own),
                "_seen_class": breed.seen,
            }
            breed.deciding = self.view(proxies.Deciding, breed.cls, breed.record, names)
        # Rules know only the kind's own class, so no behaviour can replace a part of them.
        self.seen = self.view(proxies.Seen, self.kind, self.record, for_behaviours | others)
        self.seen._seen_class = self.seen
        names = for_rules | dict.fromkeys(
            self.requests, proxies.refusal("a rule makes no requests")
        )
        names["_writable_"] = self.writable(self.kind, self.fields) | dict.fromkeys(TRAITS, float)
        names["_writable_"]["_alive"] = object
        self.ruled = self.view(
            proxies.InRule, self.kind, self.record, names | {"_seen_class": self.seen}
        )

    def writable(self, cls: type, fields: list[Declared]) -> dict[str, Any]:
        members = {name: one for base in reversed(cls.__mro__) for name, one in vars(base).items()}
        setters = [name for name, member in members.items() if getattr(member, "fset", None)]
        names: dict[str, Any] = dict.fromkeys(["_asked", "_said", "_saying", *setters], object)
        names |= {plan.slot: object for plan in self.requests.values() if plan.target}
        for declared in fields:
            names |= {slot: object for slot, _ in storage_of(declared)[0]}
            names[declared.name] = declared.holds
        return names

    def view(self, access: type, cls: type, record: Any, names: dict[str, Any]) -> Any:
        padding = ctypes.c_uint8 * (self.stride - ctypes.sizeof(record))
        names = {"_fields_": [("_padding", padding)], "_requests": self.requests} | names
        return type(record)(cls.__name__, (access, record, cls), names | {"__doc__": cls.__doc__})

    def seen_as(self, cls: type) -> tuple[int, Any]:
        """Which breeds are of a class, as bits, and the view that compiled code has of them."""
        breeds = [breed for breed in self.breeds if issubclass(breed.cls, cls)]
        bits = sum(1 << self.breeds.index(breed) for breed in breeds)
        names = {"_variants_": [breed.seen for breed in breeds]}  # compiled where they all agree
        return bits, type(self.record)(cls.__name__, (breeds[0].seen,), names)

    def template(self, number: int, kind_number: int) -> bytes:
        """The row that a newborn of one breed starts as."""
        breed = self.breeds[number]
        fields = [field for field in self.fields + breed.fields if field.holds is not object]
        names = {"_writable_": self.writable(breed.cls, fields)}
        agent = self.view(proxies.InRule, breed.cls, breed.record, names).from_buffer(
            bytearray(self.stride)
        )
        with located_in(breed.cls):
            for declared in fields:
                setattr(agent, declared.name, declared.default)
        body = Body.from_buffer(agent)
        body._kind, body._breed = kind_number, number
        for trait in TRAITS:
            setattr(body, trait, check_number(trait, getattr(self.kind, trait), float, 0))
        return bytes(agent)


def record_class(cls: type, base: Any, fields: list[Declared], slots: list[tuple[str, Any]]) -> Any:
    storages = {field.name: storage_of(field) for field in fields}
    stored = [slot for found, _ in storages.values() for slot in found]
    stored.sort(key=lambda slot: -ctypes.sizeof(slot[1]))  # large ones first leaves no gaps
    names = {name: access for name, (_, access) in storages.items() if access}
    return type(base)(cls.__name__, (base,), {"_fields_": slots + stored, **names})
