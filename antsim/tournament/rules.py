"""All that an entry may use, and how much of it."""

import builtins
import inspect
import math
import random
from types import ModuleType
from typing import Any

from antsim import Ant, Beetle, Carcass, Food, Hill, Place, Prey
from antsim.compiler import budgets
from antsim.compiler.annotations import annotations_of
from antsim.compiler.records import Record, stored_fields
from antsim.engine.lowlevel.records import Body
from antsim.models.ants import behaviours, steering

BUDGET = 1000  # loop rounds, and calls of its own functions, in one turn of one ant
MAX_SOURCE_CHARACTERS = 40_000  # characters, without comments
MAX_NAME_CHARACTERS = {"team": 40, "motto": 120}

KINDS = (Ant, Beetle, Carcass, Food, Hill, Prey)
ATTRIBUTE_TYPES = {int: "int", float: "float", bool: "bool", str: "str", Place: "Place | None"}
COLLECTIONS = {"list": list, "dict": dict, "set": set, "tuple": tuple}


def restricted_module(name: str, *things: Any) -> ModuleType:
    """A module that holds only these things, so that an entry can reach no others."""
    module = ModuleType(name)
    vars(module).update({thing.__name__: thing for thing in things})
    return module


def only_functions(module: ModuleType) -> ModuleType:
    found = [one for _, one in inspect.getmembers(module, inspect.isfunction)]
    own = [one for one in found if one.__module__ == module.__name__]
    return restricted_module(module.__name__, *own)


def public_names(thing: Any) -> set[str]:
    return {name for name in dir(thing) if not name.startswith("_")}


def members_of(kind: type) -> set[str]:
    return {*dir(kind), *annotations_of(kind), *stored_fields(Body)}


DRAWING = "choice choices gauss randint random randrange sample shuffle uniform"
MODULES = {
    "antsim": restricted_module("antsim", *KINDS, Place),
    "math": math,
    "random": restricted_module("random", *(vars(random)[name] for name in DRAWING.split())),
} | {module.__name__: only_functions(module) for module in (behaviours, steering)}

ERRORS = ("Exception", "RuntimeError", "TypeError", "ValueError")
FUNCTIONS = """abs all any bool divmod enumerate float int isinstance len max min print property
    range reversed round sorted str sum super zip"""
BUILT_INS = {name: vars(builtins)[name] for name in (*FUNCTIONS.split(), *COLLECTIONS, *ERRORS)}
BUILT_INS["pow"] = budgets.small_power
# These are used while an entry is defined, so they must stay what they are.
RESERVED = {"Ant", "Place", "property", "super", "bool", "float", "int", "str"}

WORLD_FACTS = ("tick", "width", "height")
NOT_FOR_ANTS = "anyone cells clone die free_cell harvest is_free link linked move_to spawn unlink"
REFUSED = {name: f"`{name}` is for the world's rules" for name in NOT_FOR_ANTS.split()} | {
    "sense": "`sense` can read the rival's scent, so an entry uses `smell`",
    "deposit": "`deposit` can forge the rival's scent, so an entry uses `mark`",
    "world": "of the world, an entry reads `.world.tick`, `.world.width` and `.world.height`",
    "format": 'write an f-string, such as `f"{count} crumbs"`, in place of `format`',
    "seed": "each match has its own seed, so leave out `seed`",
}
# `format` can read any attribute that its text names.
METHODS = {name for kind in (str, *COLLECTIONS.values()) for name in public_names(kind)}
METHODS -= {"format", "format_map", "update"}
OF_KINDS = {name for kind in KINDS for name in members_of(kind) if not name.startswith("_")}
# Only these keep their names in a match, so no other attribute of the engine's can be reached.
ATTRIBUTES = OF_KINDS.union(METHODS, MAX_NAME_CHARACTERS, *map(public_names, MODULES.values()))
ATTRIBUTES -= {*REFUSED, "update"}
READ_ONLY = OF_KINDS - {"heading"}
# The engine would call a method named like one of ctypes', such as `from_buffer`.
TAKEN = members_of(Ant) | set(dir(type(Record)))
