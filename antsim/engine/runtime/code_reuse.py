"""Keeps compiled code for later worlds, since translating it again takes longer than a short run.

There is one rule: a job gets the code of another if everything that the translation read is the
same for both. Its *signature* holds what every translation builds in. Globals and class constants
are among the program's assumptions. What remains is the classes of agents that its code looks for.

Each world makes its own proxy classes, and they hold on to its memory. So saved code knows them
only by what they stand for.
"""

from collections import Counter
from concurrent.futures import Future
from copy import copy
from dataclasses import dataclass
from functools import cached_property, lru_cache
from types import FunctionType
from typing import Any, NamedTuple

from antsim.compiler.backend.units import Native
from antsim.compiler.frontend.program import Program
from antsim.compiler.records import stored_fields
from antsim.engine.declarations.kinds import Attribute
from antsim.engine.storage.agent_store import AgentQuery
from antsim.engine.storage.layout import Layout
from antsim.engine.storage.proxies import Proxy
from antsim.engine.storage.world_state import WorldState

Signature = tuple[object, ...]
MOST_SAVED_JOBS = 256
PLAIN = frozenset((bool, int, float, str))


class SavedCode(NamedTuple):
    signature: Signature
    program: Program
    future: Future[Native]
    roles: dict[int, Any]  # of the proxies among its assumptions, by their place in the list
    queries: dict[tuple[type, str], Any]  # what it has read about each class of agents


@dataclass
class JobHistory:
    """What is known of a job from all the worlds that have had it."""

    calls: int = 0  # in plain Python, since it was last translated
    misses: int = 0  # translations that have failed, or have not fitted the next world
    code: SavedCode | None = None


@lru_cache(MOST_SAVED_JOBS)
def history_of(signature_hash: int) -> JobHistory:
    """The hash refers to nothing, so a behaviour that never compiles is not kept alive."""
    return JobHistory()


class CodeReuse:
    """Saves the code of one world's jobs, and finds that of earlier worlds."""

    def __init__(self, state: WorldState) -> None:
        self.state, self.layouts = state, [store.layout for store in state.stores]

    @cached_property
    def kinds(self) -> dict[Layout, Signature]:
        return {layout: description_of(layout) for layout in self.layouts}

    @cached_property
    def world(self) -> Signature:
        """The values of parameters are not in it, since native code reads them from memory."""
        state, layouts, numbers = self.state, self.layouts, type(self.state.numbers)
        parameters = *stored_fields(numbers).items(), *numbers._writable_
        fields = *state.field_numbers, *(one.is_double for one in state.grids)
        dynamic = tuple(filter(None, (one.dynamic + one.object_words for one in layouts)))
        turns = [
            (self.kinds[layout], variant.cls, identity_of(variant.step))
            for layout in layouts
            for variant in layout.variants
            if state.order != "together"  # where all turns are one job
        ]
        return parameters, fields, dynamic, *turns

    @cached_property
    def proxies(self) -> dict[Any, Any]:
        """Each proxy class by its role, which is the same in every world."""
        found, seen = {}, Counter[type]()
        for layout in self.layouts:
            found["kind", layout.kind, 0] = layout.ruled
            for variant in layout.variants:
                seen[variant.cls] += 1
                for use in "deciding", "seen", "ruled":
                    found.setdefault((use, variant.cls, seen[variant.cls]), getattr(variant, use))
        return found

    def meaning_of(self, query: AgentQuery, name: str) -> Any:
        value = getattr(query, name)
        if name not in ("seen", "ruled"):
            return value
        classes = {proxy.__bases__[-1] for proxy in getattr(value, "_variants_", [value])}
        return classes, self.kinds[query.store.layout]

    def saved(self, signature: Signature, program: Program, future: Future[Native]) -> SavedCode:
        """Call this straight after the translation, while all its assumptions hold."""
        role_of = {proxy: role for role, proxy in reversed(self.proxies.items())}
        kept, roles = program.finished(), {}
        assumed = kept.assumptions
        for place, (owner, name) in enumerate(zip(assumed.owners, assumed.names, strict=True)):
            if isinstance(owner, super) and issubclass(owner.__self__, Proxy):  # type: ignore[attr-defined]
                below, proxy = owner.__thisclass__, main_proxy(owner.__self__)  # type: ignore[attr-defined]
                assumed.replace(place, super(below, proxy.__bases__[-1]))
            elif isinstance(owner, type) and issubclass(owner, Proxy):
                _, record, cls = (proxy := main_proxy(owner)).__bases__
                if name in dir(record):  # an attribute of each agent, which the signature covers
                    assumed.replace(place, cls, "__mro__")
                else:
                    assumed.owners[place], roles[place] = None, role_of.get(proxy)
        queries = {
            (owner.cls, name): self.meaning_of(owner, name)
            for owner, name in program.constants_read
            if isinstance(owner, AgentQuery)
        }
        return SavedCode(signature, kept, future, roles, queries)

    def fitted(self, signature: Signature, code: SavedCode) -> Program | None:
        """The saved program for this world, if it means the same here."""
        table, program = self.state.queries, copy(code.program)
        finds_the_same = all(
            cls in table and self.meaning_of(table[cls], name) == meaning
            for (cls, name), meaning in code.queries.items()
        )
        if code.signature != signature or not finds_the_same:
            return None
        assumed = program.assumptions = program.assumptions.copy()
        for place, role in code.roles.items():
            if role not in self.proxies:
                return None
            assumed.owners[place] = self.proxies[role]
        return program if assumed.still_hold() else None


def identity_of(step: Any) -> object:
    """Anything else that can be called may have no hash, so it counts as new in each world."""
    return step if isinstance(step, FunctionType | None) else object()


def main_proxy(proxy: Any) -> Any:
    """The class from `Layout.proxy` that this one is, or builds on."""
    return next(base for base in proxy.__mro__ if "_world_state" in vars(base))


def description_of(layout: Layout) -> Signature:
    """What was read from a kind and its behaviour classes. They may change between two worlds."""
    variants = frozenset(
        (one.cls, one.deciding.__init__, *map(declaration_of, one.attributes))
        for one in layout.variants
        if one.attributes or one.deciding.__init__ is not layout.ruled.__init__
    )
    constants = tuple(item for item in vars(layout.ruled).items() if type(item[1]) in PLAIN)
    starting = tuple((number, layout.variants[number].cls) for number in layout.starting_as_rule)
    rows = layout.stride, *map(declaration_of, layout.attributes), *layout.requests.items()
    return layout.kind, layout.ruled.__init__, rows, variants, constants, starting


def declaration_of(attribute: Attribute) -> Signature:
    return attribute.name, attribute.holds, attribute.ruled
