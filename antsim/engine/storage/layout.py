"""Builds the record classes of one kind, from its class and its behaviours."""

import ctypes
import functools
from collections.abc import Sequence
from dataclasses import dataclass, field
from inspect import getattr_static
from typing import Any

from antsim.compiler.dynamic import Dynamic, slots_of
from antsim.engine.agent import Agent
from antsim.engine.declarations.kinds import (
    TRAITS,
    Attribute,
    Constructor,
    Request,
    attributes_of,
    check_class,
    class_and_step,
    requests_of,
)
from antsim.engine.lowlevel.records import Body
from antsim.engine.slips.silent import check_behaviour, check_methods, located_in
from antsim.engine.space.fields import Deposit
from antsim.engine.storage import proxies
from antsim.engine.storage.attributes import storage_of
from antsim.support.originals import ORIGINALS
from antsim.support.validation import check_number

MOST_VARIANTS = 62  # each has a bit in a search
STARTED = "_started_"  # whether the `__init__` of its behaviour class has run


@dataclass(eq=False)
class Variant:
    """The agents of a kind that share a behaviour."""

    cls: type
    step: Any  # None for agents that do nothing
    attributes: list[Attribute]  # beyond those of the kind
    record: Any
    deciding: Any = field(init=False)
    seen: Any = field(init=False)
    ruled: Any = field(init=False)
    starting: Any = None  # the proxy for its own `__init__`, if it has one


def read_kind(
    kind: type[Agent], kinds: tuple[type, ...], deposits: int, is_own_behaviour: bool
) -> tuple[list[Attribute], dict[str, Request], Constructor, Any]:
    """What all variants share, ending with the record class. None of it refers to a world."""
    with located_in(kind):
        check_class(kind, Agent, ["step", "update"] if is_own_behaviour else ["update"])
        attributes, requests = attributes_of(kind, kinds), requests_of(kind, kinds)
    check_methods(kind)
    slots: list[tuple[str, Any]] = [("_deposits", Deposit * deposits)]
    slots += [(request.slot, ctypes.c_int32) for request in requests.values() if request.target]
    constructor = Constructor(kind, attributes)
    return attributes, requests, constructor, record_class(kind, Body, attributes, slots)


# A check or a sweep makes many small worlds, and reading their kinds takes longer than a short run.
read_built_in_kind = functools.cache(read_kind)


class Layout:
    """All agents of a kind are rows of one size, whose start is the same for every variant."""

    def __init__(
        self, kind: type[Agent], behaviours: Sequence[Any], kinds: Sequence[type], deposits: int
    ):
        self.kind, self.behaviours = kind, list(behaviours)
        read = read_built_in_kind if ORIGINALS.is_current_for(kinds) else read_kind
        found = read(kind, tuple(kinds), deposits, behaviours == [kind])
        self.attributes, self.requests, self.constructor, self.record = found
        own = [vars(base) for base in kind.__mro__ if base is not Agent]
        self.declared_limits = {
            f"_declares_{one}": any(one in names for names in own) for one in TRAITS
        }
        made = {id(behaviour): behaviour for behaviour in behaviours}
        variants = {key: self.variant(behaviour, kinds) for key, behaviour in made.items()}
        self.variants = list(variants.values())
        self.variant_numbers = [
            self.variants.index(variants[id(behaviour)]) for behaviour in behaviours
        ]
        if len(self.variants) > MOST_VARIANTS:
            raise ValueError(f"A kind can have at most {MOST_VARIANTS} different behaviours.")
        self.stride = max(ctypes.sizeof(variant.record) for variant in self.variants)
        # The variant, the name and the tag's offset of each attribute without a declared type.
        self.dynamic = tuple(
            (number, one.name, getattr(variant.record, slots_of(one.name)[0][0]).offset)
            for number, variant in enumerate(self.variants)
            for one in self.attributes + variant.attributes
            if one.holds is Dynamic
        )
        # The variant, the record class and the slot of each attribute that may hold an object.
        self.object_slots = [
            (number, variant.record, getattr(access, "objects", access).slot)
            for number, variant in enumerate(self.variants)
            for one in self.attributes + variant.attributes
            if one.holds in (Dynamic, object)
            for access in [getattr(variant.record, one.name)]
        ]
        # The variant and the word's offset of those that hold nothing else.
        self.object_words = tuple(
            (number, slot.offsets_in(record)[0])
            for number, record, slot in self.object_slots
            if not slot.tag
        )

    def variant(self, behaviour: Any, kinds: Sequence[type]) -> Variant:
        with located_in(behaviour):
            cls, step = class_and_step(behaviour, self.kind, self.attributes)
            attributes = [] if cls is self.kind else attributes_of(cls, kinds, beyond=self.kind)
        if not isinstance(behaviour, type):
            check_behaviour(behaviour, cls)
        if cls is self.kind:
            return Variant(cls, step, [], self.record)
        check_methods(cls)
        slots = [(STARTED, ctypes.c_bool)] if has_own_init(cls, self.kind) else []
        return Variant(cls, step, attributes, record_class(cls, self.record, attributes, slots))

    def make_proxies(
        self, for_behaviours: dict[str, Any], for_rules: dict[str, Any], is_ordered: bool
    ) -> None:
        """The two dicts hold the class attributes that lead from a proxy to its world."""
        others: dict[str, Any] = {
            name: proxies.refusal_of(getattr(self.kind, name)) for name in self.requests
        }
        # A method kept from an earlier turn would reach into the world through one of these.
        tables = "_queries", "_field_numbers", "_requests"
        others |= dict.fromkeys(tables, property(proxies.refusal(proxies.ONLY_FOR_ITSELF)))
        self.is_ordered = is_ordered
        for variant in self.variants:
            variant.seen = self.proxy(
                proxies.Seen, variant.cls, variant.record, for_behaviours | others
            )
            own = [
                attribute
                for attribute in self.attributes + variant.attributes
                if not attribute.ruled
            ]
            names = for_behaviours | {"_writable_": self.writable(variant.cls, own)}
            variant.deciding = self.proxy(proxies.Deciding, variant.cls, variant.record, names)
            if has_own_init(variant.cls, self.kind) and not is_ordered:
                variant.starting = starting_proxy(variant.deciding, self.kind)
        self.link = self.proxy(proxies.Linked, self.kind, self.record, for_behaviours)
        if not is_ordered:
            refusal = proxies.refusal("a rule makes no requests")
            for_rules = for_rules | dict.fromkeys(self.requests, refusal)
        # Where turns are rules, the `__init__` of a behaviour class is one too. By variant:
        self.starting_as_rule: dict[int, Any] = {}
        for_rules = for_rules | {"_starting": self.starting_as_rule}
        self.ruled = self.rule_proxy(self.kind, self.record, [], for_rules)
        for number, variant in enumerate(self.variants):
            # Where behaviours have no power over rules, they cannot replace a method of them.
            cls = variant.cls if is_ordered else self.kind
            variant.ruled = self.ruled
            if variant.cls is not self.kind:
                variant.ruled = self.rule_proxy(cls, variant.record, variant.attributes, for_rules)
            if has_own_init(cls, self.kind):
                self.starting_as_rule[number] = starting_proxy(variant.ruled, self.kind)

    def rule_proxy(self, cls: type, record: Any, more: list[Attribute], names: Any) -> Any:
        writable = self.writable(cls, self.attributes + more) | dict.fromkeys(TRAITS, float)
        names = names | {"_dynamic": self.dynamic, "_object_words": self.object_words}
        return self.proxy(proxies.InRule, cls, record, names | {"_writable_": writable})

    def writable(self, cls: type, attributes: list[Attribute]) -> dict[str, Any]:
        members = {name: one for base in reversed(cls.__mro__) for name, one in vars(base).items()}
        setters = [name for name, member in members.items() if getattr(member, "fset", None)]
        names: dict[str, Any] = dict.fromkeys(["_asked", "_said", "_saying", *setters], object)
        names |= {request.slot: object for request in self.requests.values() if request.target}
        for declared in attributes:
            names |= {slot: object for slot, _ in storage_of(declared)[0]}
            names[declared.name] = object if declared.holds is Dynamic else declared.holds
        return names

    def proxy(self, access: type, cls: type, record: Any, names: dict[str, Any]) -> Any:
        padding = ctypes.c_uint8 * (self.stride - ctypes.sizeof(record))
        names = {"_fields_": [("_padding", padding)], "_requests": self.requests} | names
        names |= self.declared_limits
        names |= {"_constructor": self.constructor, "__init__": getattr_static(cls, "__init__")}
        for name in names.keys() & names.get("_writable_", {}).keys():
            with located_in(cls):
                raise TypeError(f"The engine uses `{name}`, so choose another name.")
        return type(record)(
            cls.__name__, (access, record, cls), names | {"__doc__": vars(cls)["__doc__"]}
        )

    def proxies_of(self, cls: type) -> tuple[int, Any, Any]:
        """Which variants are of a class, as bits, and their proxies in compiled turns and rules."""
        variants = [variant for variant in self.variants if issubclass(variant.cls, cls)]
        bits = sum(1 << self.variants.index(variant) for variant in variants)

        def any_of(proxies: list[Any]) -> Any:  # it compiles where they all agree
            return type(self.record)(cls.__name__, (proxies[0],), {"_variants_": proxies})

        is_plain = cls is self.kind and not self.is_ordered
        ruled = self.ruled if is_plain else any_of([variant.ruled for variant in variants])
        return bits, any_of([variant.seen for variant in variants]), ruled

    def template(self, number: int, kind_number: int) -> bytes:
        """The row that a newborn of one variant starts as."""
        variant = self.variants[number]
        attributes = [
            attribute
            for attribute in self.attributes + variant.attributes
            if attribute.holds is not object
        ]
        names = {"_writable_": self.writable(variant.cls, attributes)}
        agent = self.proxy(proxies.InRule, variant.cls, variant.record, names).from_buffer(
            bytearray(self.stride)
        )
        with located_in(variant.cls):
            for declared in attributes:
                if declared.holds is Dynamic:
                    getattr(variant.record, declared.name).start(agent, declared.default)
                else:
                    setattr(agent, declared.name, declared.default)
        body = Body.from_buffer(agent)
        body._kind, body._variant = kind_number, number
        for trait in TRAITS:
            setattr(body, trait, check_number(trait, getattr(self.kind, trait), float, 0))
        return bytes(agent)


def has_own_init(behaviour: Any, kind: Any) -> bool:
    return behaviour.__init__ is not kind.__init__


def starting_proxy(proxy: Any, kind: type) -> Any:
    """The kind's `__init__` has run already, as a rule. So `super().__init__()` stops before it."""
    stop = type(kind.__name__, (kind,), {"__init__": object.__init__})
    return type(proxy)(proxy.__name__, (proxy, stop), {"_sees_present": True})


def record_class(
    cls: type, base: Any, attributes: list[Attribute], slots: list[tuple[str, Any]]
) -> Any:
    storages = {attribute.name: storage_of(attribute) for attribute in attributes}
    stored = [slot for found, _ in storages.values() for slot in found]
    stored += [slots_of(one.name)[1] for one in attributes if one.holds is object]
    stored.sort(key=lambda slot: -ctypes.sizeof(slot[1]))  # large ones first leaves no gaps
    names = {name: access for name, (_, access) in storages.items() if access}
    return type(base)(cls.__name__, (base,), {"_fields_": slots + stored, **names})
