"""Pickles a user's functions and classes so that they mean the same, and compile, anywhere.

A pickled task holds the globals that its functions use, and each unpickling makes a new copy.
This is the only file that relies on how cloudpickle describes code and classes.
"""

import contextlib
import functools
import io
import linecache
import pickle
import random
import re
import sys
import sysconfig
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any, cast

import cloudpickle
import numpy as np

from antsim.compiler.annotations import annotations_of
from antsim.support.authors import PACKAGE
from antsim.support.type_hints import evaluate

INSTALLED = re.compile(r"[/\\](site|dist)-packages[/\\]")
STANDARD_LIBRARY = sysconfig.get_path("stdlib")
CACHED = type(functools.cache(int))
# `from random import choice` gives a method of these streams, which each world seeds.
STREAMS: list[Any] = [cast(Any, module.random).__self__ for module in (random, np.random)]


def pickle_task(thing: Any) -> bytes:
    file = io.BytesIO()
    pickler = TaskPickler(file)
    with pickler.registered:
        try:
            pickler.dump(thing)
        except (TypeError, ValueError, pickle.PicklingError) as error:
            raise TypeError(
                f"Each run gets its own copy of {pickler.unpicklable_global()}, "
                f"and that failed: {error}"
            ) from None
    return pickle.dumps((pickler.sources, file.getvalue()))


def unpickle_task(pickled_task: bytes) -> Any:
    sources, content = pickle.loads(pickled_task)
    for filename, lines in sources.items():
        if linecache.getlines(filename) != lines:  # this is where the compiler looks
            linecache.cache[filename] = (0, None, lines, filename)
    return pickle.loads(content)


class TaskCopier:
    """Gives a task as it was pickled, whatever was done to the previous copy."""

    def __init__(self, pickled_task: bytes) -> None:
        self.pickled_task = pickled_task
        self.copy: Any = None
        self.untouched = b""

    def fresh(self) -> Any:
        if not self.is_untouched():  # an unchanged copy is kept, since its compiled code still fits
            self.copy = unpickle_task(self.pickled_task)
            self.untouched = pickle_task(self.copy)
        return self.copy

    def is_untouched(self) -> bool:
        try:
            return pickle_task(self.copy) == self.untouched
        except TypeError:
            return False


class TaskPickler(cloudpickle.Pickler):  # type: ignore[misc]
    def __init__(self, file: io.BytesIO) -> None:
        super().__init__(file)
        self.sources: dict[str, list[str]] = {}
        self.functions: list[FunctionType] = []
        self.registered = contextlib.ExitStack()

    def reducer_override(self, thing: Any) -> Any:
        if isinstance(thing, CodeType):
            return self.code_with_source(thing)
        for number, stream in enumerate(STREAMS):
            if thing is stream:
                return shared_stream, (number,)
        if isinstance(thing, CACHED):
            return make_cached, (thing.__wrapped__, thing.cache_parameters(), thing.cache_info()[3])
        if isinstance(thing, ModuleType):
            self.pickle_by_value(thing)
        elif isinstance(thing, FunctionType | type) and thing.__module__ in sys.modules:
            self.pickle_by_value(sys.modules[thing.__module__])
        if isinstance(thing, FunctionType):  # cloudpickle fails on one that cannot be evaluated
            thing.__annotations__ = annotations_of(thing)
        recipe = super().reducer_override(thing)
        is_copied = recipe is not NotImplemented and len(recipe) > 2
        if is_copied and isinstance(thing, type):
            return class_recipe(thing, *recipe)
        if is_copied:
            self.functions.append(thing)
        return recipe

    def pickle_by_value(self, module: ModuleType) -> None:
        """A `helpers.py` beside the notebook travels too, since a cluster does not have it."""
        if (
            is_local_module(module)
            and module.__name__ not in cloudpickle.list_registry_pickle_by_value()
        ):
            cloudpickle.register_pickle_by_value(module)
            self.registered.callback(cloudpickle.unregister_pickle_by_value, module)

    def code_with_source(self, code: CodeType) -> Any:
        """cloudpickle drops the name of the file, which leads to the source."""
        self.sources[code.co_filename] = linecache.getlines(code.co_filename)
        _, arguments = self.dispatch_table[CodeType](code)
        return make_code, (code.co_filename, *arguments)

    def unpicklable_global(self) -> str:
        """The global that cannot be pickled."""
        for function in reversed(self.functions):
            for name in function.__code__.co_names:
                if not is_picklable(function.__globals__.get(name)):
                    return f"`{name}`, which `{function.__name__}` uses"
        return "the behaviours and parameters"


def make_code(filename: str, *arguments: Any) -> CodeType:
    return CodeType(*arguments).replace(co_filename=filename)


def shared_stream(number: int) -> Any:
    return STREAMS[number]


def make_cached(function: Any, options: Any, _entries: int) -> Any:
    """It starts empty. The count of entries only makes a used copy differ from a new one."""
    return functools.lru_cache(**options)(function)


def class_recipe(cls: type, make: Any, arguments: Any, state: Any, *rest: Any) -> Any:
    """Correct cloudpickle's recipe for a class."""
    # Given a tracking id, it would overwrite the class that a process has already.
    *start, _tracking_id, extra = arguments
    # It sorts the members, but requests are settled in the order in which they were declared.
    members, slots = state
    members = {name: members[name] for name in vars(cls) if name in members} | members
    if hints := annotations_of(cls):
        members["__annotations__"] = {name: resolved(hint, cls) for name, hint in hints.items()}
    return make, (*start, None, extra), (members, slots), *rest


def resolved(hint: Any, cls: type) -> Any:
    """An annotation in quotes means something only where the notebook's names are."""
    meaning = evaluate(hint, cls.__module__, ())
    return hint if meaning is object else meaning


def is_picklable(thing: Any) -> bool:
    try:
        cloudpickle.dumps(thing)
    except (TypeError, ValueError, pickle.PicklingError):
        return False
    return True


def is_local_module(module: ModuleType) -> bool:
    path = vars(module).get("__file__") or ""
    is_imported = sys.modules.get(module.__name__) is module
    return path.endswith(".py") and is_imported and not is_installed(path, module.__name__)


@functools.cache
def is_installed(path: str, name: str) -> bool:
    if path.startswith((STANDARD_LIBRARY, PACKAGE)) or INSTALLED.search(path):
        return True
    # `pip install --target` puts packages anywhere, but leaves its records beside them.
    folders = Path(path).parents[: name.count(".") + 1 + path.endswith("__init__.py")]
    return any(folders[-1].glob("*.dist-info"))
