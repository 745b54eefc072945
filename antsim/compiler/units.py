"""Hands translated functions to Numba, on one background thread, and caches them on disk.

A unit is named after a hash of its text, which holds the names of the units that it calls.
So an edit compiles only what changed, and a cached unit can never be out of date.
"""

from __future__ import annotations

import contextlib
import functools
import hashlib
import itertools
import os
import re
import tempfile
from collections import defaultdict
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numba
import platformdirs

from antsim.compiler import intrinsics
from antsim.compiler.flatten import flatten
from antsim.compiler.values import Type

Native = Callable[..., Any]
# What native code raises when it bails: `Bail`, or what Numba makes of `1 / 0` and its like.
BAILS = (ArithmeticError, IndexError, TypeError, ValueError)

# The files that decide what a unit's text means are part of its name too.
_SOURCES = [Path(__file__).with_stem(s) for s in ("units", "flatten", "intrinsics", "primitives")]
_FOUNDATION = hashlib.sha256(b"".join(path.read_bytes() for path in _SOURCES)).digest()
_units: dict[str, Unit] = {}


@functools.cache
def compiler_thread() -> ThreadPoolExecutor:
    """Numba can swallow an interrupt, so it never runs where the stop button lands."""
    return ThreadPoolExecutor(1, "antsim-compiler")


def cache_folder() -> Path:
    return Path(os.environ.get("ANTSIM_CACHE") or platformdirs.user_cache_dir("antsim"))


class Unit:
    def __init__(self, name: str, text: str, types: Sequence[Type], result: Type) -> None:
        self.name, self.text, self.result = name, text, result
        self.natives = [kind.native for kind in types]
        self.entries: dict[bool, Future[Native]] = {}

    @staticmethod
    def of(label: str, types: Sequence[Type], lines: list[str], result: Type) -> Unit:
        numbers: dict[str, int] = defaultdict(itertools.count().__next__)
        body = re.sub(r"\btmp_\d+", lambda name: f"t{numbers[name[0]]}", "\n".join(lines))
        parameters = ", ".join(f"a{index}" for index in range(len(types)))
        signature = " ".join(kind.native for kind in [result, *types])
        digest = hashlib.sha256(_FOUNDATION + (signature + body).encode()).hexdigest()[:24]
        name = f"u_{re.sub('[^a-z_]', '', label)[:30]}_{digest}"
        unit = Unit(name, f"def {name}(meter, {parameters}):\n{body}\n", types, result)
        _units.setdefault(name, unit)
        return unit

    @functools.cached_property
    def _numba_type_(self) -> Any:
        """Numba asks for this when it compiles a caller. So a cached caller needs none of it."""
        function = define(self.name, self.text, "<antsim>")
        options = {"no_cpython_wrapper": True, "forceinline": True}
        self.compiled = self.compile(function, ["int64", *self.natives], **options)
        return numba.typeof(self.compiled)  # a weak reference

    def compile(self, function: Any, natives: list[str], **options: bool) -> Any:
        signature = f"{self.result.native}({', '.join(natives)})"
        return numba.njit(signature, _nrt=False, no_cfunc_wrapper=True, **options)(function)

    def entry(self, metered: bool) -> Future[Native]:
        """The unit as a function that Python can call, as soon as it is compiled.

        A metered one takes a meter's address first, and lets other threads run meanwhile.
        """
        entries = _units[self.name].entries
        if metered not in entries:
            entries[metered] = compiler_thread().submit(self.build_entry, metered)
        return entries[metered]

    def build_entry(self, metered: bool) -> Native:
        text = self.text
        if not metered:
            text = text.replace("(meter, ", "(", 1).replace("\n", "\n    meter = 0\n", 1)
        name = f"{'metered' if metered else 'plain'}_{self.name}"
        text = text.replace(self.name, name, 1)
        path = cache_folder() / f"{name}.py"
        function = define(name, text, str(path))
        natives = ["int64"] * metered + self.natives
        compiled = self.compile(function, natives, nogil=metered, cache=save(path, text))
        entry: Native = compiled.get_overload(compiled.signatures[0])  # skips Numba's dispatch
        return entry


def define(name: str, text: str, filename: str) -> Any:
    called = {word: _units[word] for word in re.findall(r"\bu_\w+", text) if word in _units}
    namespace = intrinsics.NAMES | called
    exec(compile(flatten(text), filename, "exec"), namespace)
    return namespace[name]


def save(path: Path, text: str) -> bool:
    """Numba caches only functions that have a file. Say whether this one has."""
    with contextlib.suppress(OSError):  # without a cache, starting is slower and nothing else
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            with tempfile.NamedTemporaryFile(dir=path.parent, delete=False) as file:
                file.write(text.encode())
            os.replace(file.name, path)  # whole or not at all, as other kernels may be reading
        return True
    return False
