"""Hands translated functions to Numba, on one background thread, and caches them on disk.

A unit is named after a hash of its text, which holds the names of the units that it calls.
So an edit compiles only what changed, and a cached unit can never be out of date.
"""

from __future__ import annotations

import functools
import itertools
import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import numba
from numba.core.ccallback import CFunc

from antsim.compiler import primitives
from antsim.compiler.backend import background, bridge, intrinsics
from antsim.compiler.backend.cache import kept_on_disk
from antsim.compiler.backend.flatten import flatten
from antsim.compiler.backend.inlining import compile_piece, numba_type_of
from antsim.compiler.values import Type
from antsim.support.fingerprints import fingerprint

# The files that decide what a unit's text means are part of its name too.
_FOUNDATION = fingerprint(files=[*Path(__file__).parent.glob("*.py"), Path(primitives.__file__)])
_codes: dict[str, Code] = {}
jit = functools.partial(numba.njit, _nrt=False, no_cfunc_wrapper=True)


class Native(NamedTuple):
    """A function of ints, for Python to call and for native code."""

    call: Callable[..., Any]  # skips Numba's dispatch
    address: int

    @classmethod
    def of(cls, function: Any, signature: str) -> Native:
        call = function.compile(signature)
        [result] = function.overloads.values()
        return cls(call, result.library.get_pointer_to_function(result.fndesc.llvm_func_name))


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
        digest = fingerprint(_FOUNDATION, signature, inline, body, digits=24)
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
        """The address of the unit as a built-in function."""
        return background.submit(self.build_extension_function)

    def build_extension_function(self) -> int:
        name = f"built_in_{self.name}"
        text = f"def {name}(a, b, c, d):\n    return call(a, b, c, d)\n"
        call = bridge.call_from_python(_codes[self.name], self.kinds, self.result)
        shape = bridge.SIGNATURE.args, bridge.SIGNATURE.return_type
        compiled = kept_on_disk(CFunc(define(name, text, call=call), shape, {}, {}), name)
        compiled.compile()
        return int(compiled.address)


@dataclass
class Code:
    """What is kept of a unit for as long as the process lives. It leads to no world."""

    name: str
    text: str
    signature: str
    inline: bool
    loop: Future[Native] | None = None

    @functools.cached_property
    def compiled(self) -> Any:
        return compile_piece(define(self.name, self.text), self.signature, self.inline)

    @functools.cached_property
    def _numba_type_(self) -> Any:
        """Numba asks for this when it compiles a caller. So a cached caller needs none of it."""
        return numba_type_of(self.compiled)

    def build_loop(self) -> Native:
        name = f"loop_{self.name}"
        function = define(name, self.text.replace(self.name, name, 1))
        return Native.of(kept_on_disk(jit(nogil=True)(function), name), self.signature)


def define(name: str, text: str, **names: Any) -> Any:
    called = {word: _codes[word] for word in re.findall(r"\bu_\w+", text) if word in _codes}
    namespace = intrinsics.NAMES | called | names
    exec(compile(flatten(text), "<antsim>", "exec"), namespace)
    return namespace[name]
