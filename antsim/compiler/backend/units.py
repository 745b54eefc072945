"""Hands translated functions to Numba, on one background thread, and caches them on disk.

A unit is named after a hash of its text, which holds the names of the units that it calls.
So an edit compiles only what changed, and a cached unit can never be out of date.
"""

from __future__ import annotations

import itertools
import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from dataclasses import dataclass
from typing import Any, NamedTuple

from numba import types

from antsim.compiler.backend import background, bridge, intrinsics, simd
from antsim.compiler.backend.cache import kept_on_disk
from antsim.compiler.backend.flatten import flatten
from antsim.compiler.backend.numba_internals import (
    InlinedFunction,
    address_of,
    c_callback,
    jit,
    keep_only_machine_code,
)
from antsim.compiler.values import Type
from antsim.support.fingerprints import fingerprint

_codes: dict[str, Code] = {}


class Native(NamedTuple):
    """A compiled function of ints, which both Python and native code can call."""

    call: Callable[..., Any]  # skips Numba's dispatch
    address: int

    @classmethod
    def of(cls, function: Any, signature: str) -> Native:
        return cls(function.compile(signature), address_of(function))


@dataclass(frozen=True)
class Unit:
    """One translated function."""

    name: str
    kinds: Sequence[Type]
    result: Type

    @staticmethod
    def of(label: str, kinds: Sequence[Type], lines: list[str], result: Type, inline: bool) -> Unit:
        numbers: dict[str, int] = defaultdict(itertools.count().__next__)
        body = re.sub(r"\btmp_\d+", lambda name: f"t{numbers[name[0]]}", "\n".join(lines))
        signature = f"{result.native}(int64, {', '.join(kind.native for kind in kinds)})"
        digest = fingerprint(signature, inline, body, digits=24)
        name = f"u_{re.sub('[^a-z_]', '', label)[:30]}_{digest}"
        parameters = ", ".join(f"a{index}" for index in range(len(kinds)))
        text = f"def {name}(meter, {parameters}):\n{body}\n"
        _codes.setdefault(name, Code(name, text, signature, inline))
        return Unit(name, kinds, result)

    def as_loop(self) -> Future[Native]:
        """The unit as a function of addresses and ints, which lets other threads run meanwhile."""
        code = _codes[self.name]
        code.loop = code.loop or background.submit(code.build_loop)
        return code.loop

    def as_extension_function(self) -> Future[int]:
        """The address of the unit as a function of a C extension. See bridge.py."""
        return background.submit(self.build_extension_function)

    def build_extension_function(self) -> int:
        name = f"extension_{self.name}"
        text = f"def {name}(a, b, c, d):\n    return call(a, b, c, d)\n"
        call = bridge.call_from_python(_codes[self.name].inlined, self.kinds, self.result)
        callback = c_callback(define(name, text, call=call), bridge.SIGNATURE)
        kept_on_disk(callback, repr(self)).compile()  # the types decide how values are converted
        return int(callback.address)


class Code:
    """What is kept of a unit for as long as the process lives. It refers to no world."""

    def __init__(self, name: str, text: str, signature: str, inline: bool) -> None:
        self.name, self.text, self.signature = name, text, signature
        self.inlined = InlinedFunction(self.definition, force=inline)
        self.loop: Future[Native] | None = None

    def definition(self) -> tuple[Any, Any]:
        """Numba would evaluate the signature in the same way, but without our vector type."""
        signature = eval(self.signature, {simd.EIGHT.name: simd.EIGHT}, vars(types))
        return define(self.name, self.text), signature

    def build_loop(self) -> Native:
        name = f"loop_{self.name}"
        function = kept_on_disk(jit(define(name, self.text.replace(self.name, name, 1))), name)
        native = Native.of(function, self.signature)
        keep_only_machine_code(function)
        return native


def define(name: str, text: str, **names: Any) -> Any:
    """Make a Python function of a unit's text, for Numba to compile."""
    words = re.findall(r"\bu_\w+", text)
    called = {word: _codes[word].inlined for word in words if word in _codes}
    namespace = intrinsics.NAMES | called | names
    exec(compile(flatten(text), "<antsim>", "exec"), namespace)
    return namespace[name]
