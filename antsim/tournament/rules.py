"""All that an entry may use, and how much of it."""

import builtins
import math
from types import ModuleType
from typing import Any

from antsim import Ant, Beetle, Carcass, Food, Hill, Place, Prey
from antsim.compiler import budgets
from antsim.compiler.annotations import annotations_of
from antsim.compiler.records import Record, stored_fields
from antsim.engine.lowlevel.records import Body
from antsim.models.ants.steering import avoid_walls, steer_towards

BUDGET = 1000  # loop rounds, and calls of its own functions, in one turn of one ant
MAX_SOURCE_CHARACTERS = 40_000  # characters, without comments
MAX_NAME_CHARACTERS = {"team": 40, "motto": 120}

KINDS = (Ant, Beetle, Carcass, Food, Hill, Prey)
ATTRIBUTE_TYPES = {int: "int", float: "float", bool: "bool", str: "str", Place: "Place | None"}


def restricted_module(name: str, *things: Any) -> ModuleType:
    """A module that holds only these things, so that an entry can reach no others."""
    module = ModuleType(name)
    vars(module).update({thing.__name__: thing for thing in things})
    return module


def public_names(thing: Any) -> set[str]:
    return {name for name in dir(thing) if not name.startswith("_")}


def members_of(kind: type) -> set[str]:
    return {*dir(kind), *annotations_of(kind), *stored_fields(Body)}


MODULES = {
    "antsim": restricted_module("antsim", *KINDS, Place),
    "antsim.models.ants.steering": restricted_module("steering", avoid_walls, steer_towards),
    "math": math,
}
ERRORS = ("Exception", "RuntimeError", "TypeError", "ValueError")
FUNCTIONS = ("abs", "bool", "float", "int", "isinstance", "len", "max", "min", "range", "round")
BUILT_INS = {name: vars(builtins)[name] for name in (*FUNCTIONS, *ERRORS, "property", "str")}
BUILT_INS["pow"] = budgets.small_power
# These are called where the compiler does not look, so they must stay what they are.
RESERVED = {"Ant", "Place", "property", "bool", "float", "int", "str", *ERRORS}

WORLD_FACTS = ("tick", "width", "height")
REFUSED = {
    "sense": "`sense` can read the rival's scent, so an entry uses `smell`",
    "deposit": "`deposit` can forge the rival's scent, so an entry uses `mark`",
    "world": "of the world, an entry reads `.world.tick`, `.world.width` and `.world.height`",
} | {
    rule: f"`{rule}` is for the world's rules"
    for rule in ("update", "die", "spawn", "clone", "move_to", "harvest")
}
ATTRIBUTES = {name for kind in KINDS for name in members_of(kind) if not name.startswith("_")}
ATTRIBUTES = ATTRIBUTES.union(*map(public_names, MODULES.values())) - set(REFUSED)
# The engine would call a method named like one of ctypes', such as `from_buffer`.
TAKEN = members_of(Ant) | set(dir(type(Record)))
