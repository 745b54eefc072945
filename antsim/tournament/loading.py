"""Makes a colony that can play from an entry. Checks and tournaments both use it."""

import builtins
import copy
import itertools
import linecache
import re
import traceback
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from antsim import Ant, Place
from antsim.engine.slips.hints import add_hint
from antsim.models.ants.arena import Arena
from antsim.tournament import counting, rules
from antsim.tournament.entries import Entry, RuleViolation, written
from antsim.tournament.vetting import vetted

MODULE = "entry"
_numbers = itertools.count()


@dataclass(frozen=True)
class Colony:
    behaviour: Any
    filename: str = ""
    places: tuple[str, ...] = ()  # each line of that file, as the team knows it
    suffix: str = ""  # of its own attributes
    shared: tuple[tuple[str, object, object], ...] = ()  # constants: name, value and a copy

    def own_lines(self, error: Exception) -> list[int]:
        frames = traceback.extract_tb(error.__traceback__)
        return [frame.lineno or 1 for frame in frames if frame.filename == self.filename]

    def explain(self, error: Exception) -> str:
        """An error in its code, with the innermost of its own lines."""
        add_hint(error)
        where = "".join(f"{self.places[line - 1]}: " for line in self.own_lines(error)[-1:])
        # A slip's own line number counts the lines of the rewritten entry.
        text = re.sub(r"^Line (\d+)", lambda line: self.places[int(line[1]) - 1], str(error))
        message = text if text != str(error) else f"{where}{type(error).__name__}: {text}"
        return message.replace(self.suffix, "")[:600]

    def check_nothing_shared(self) -> None:
        for name, value, original in self.shared:
            if value != original:
                raise ValueError(f"`{name}` was changed, but all ants share it.")


def admitted(entry: Entry, needs_name: bool = True) -> Colony:
    """Raise a `RuleViolation` if the entry breaks a rule that can be checked before a match."""
    try:
        colony = defined(entry, needs_name)
    except (RecursionError, MemoryError):
        raise RuleViolation("It is nested too deeply.") from None
    except (SyntaxError, NameError, TypeError, ValueError, ArithmeticError) as error:
        raise RuleViolation(str(error)) from None
    try:  # this finds the slips that the engine knows, and runs `__init__`
        Arena(0, False, 1, ant=colony.behaviour, rival="drifters", ants=2, rocks=0)
    except Exception as error:
        raise RuleViolation(colony.explain(error)) from None
    return colony


def defined(entry: Entry, needs_name: bool = False) -> Colony:
    tree: Any = vetted(entry, needs_name)
    suffix = f"_{entry.digest[:8]}"
    text, origins = written(counting.counted(tree, suffix))
    filename = f"<entry-{next(_numbers)}>"  # the compiler looks it up
    linecache.cache[filename] = (len(text), None, text.splitlines(True), filename)
    names = namespace()
    exec(compile(text, filename, "exec", dont_inherit=True), names)
    shared = tuple((name, one, copy.deepcopy(one)) for name, one in collections_in(names))
    places = tuple(map(entry.place, origins))
    return Colony(names[tree.body[-1].name], filename, places, suffix, shared)


def namespace() -> dict[str, Any]:
    machinery = {
        "__build_class__": builtins.__build_class__,
        "__import__": lambda name, *_: rules.MODULES[name],
    }
    own = {"__name__": MODULE, "__builtins__": rules.BUILT_INS | machinery}
    return own | counting.NAMES | {"Ant": Ant, "Place": Place}


def collections_in(names: Any) -> Iterator[tuple[str, object]]:
    """The lists and the like among an entry's constants, its classes' and its defaults."""
    for name, value in names.items():
        if type(value) in rules.COLLECTIONS.values() and not name.startswith("_"):
            yield name, value
        elif getattr(value, "__module__", "") != MODULE:
            continue
        elif isinstance(value, type):
            yield from collections_in(vars(value))
        elif defaults := [*(value.__defaults__ or ()), *(value.__kwdefaults__ or {}).values()]:
            yield f"the default in {name}", defaults
