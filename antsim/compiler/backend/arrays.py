"""Plain Numba, for loops over NumPy arrays. These do not pass through antsim's translation."""

from pathlib import Path
from typing import Any, cast

import numba
from numba.extending import register_jitable

from antsim.compiler.backend import background
from antsim.compiler.backend.cache import kept_on_disk
from antsim.compiler.backend.intrinsics import I8, INT, Emit, intrinsic
from antsim.compiler.backend.machine import is_compiler_disabled
from antsim.compiler.backend.numba_internals import compile_through
from antsim.compiler.primitives import FunctionT
from antsim.support.fingerprints import fingerprint


def on_arrays(function: FunctionT) -> FunctionT:
    """Compile a function on its first use, and keep it on disk.

    It compiles again only when its own file or the back end changes, so keep in that file all
    that it uses.
    """
    if is_compiler_disabled():  # Numba would give back the plain function
        return function
    options = {"nogil": True, "forceinline": True, "no_cfunc_wrapper": True}
    compiled = numba.njit(error_model="numpy", **options)(function)
    compile_through(background.call, compiled)
    identity = fingerprint(function.__qualname__, files=[Path(function.__code__.co_filename)])
    return cast(FunctionT, kept_on_disk(compiled, identity))


@intrinsic(numba.types.voidptr(INT))
def as_pointer(builder: Any, require: Emit, address: Any) -> Any:
    return builder.inttoptr(address, I8.as_pointer())


@register_jitable  # type: ignore[untyped-decorator]
def array_at(address: int, shape: Any, dtype: Any) -> Any:
    return numba.carray(as_pointer(address), shape, dtype)
