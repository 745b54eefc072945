"""The engine's own loops, which run without the interpreter's lock and are known by address."""

from collections.abc import Callable
from concurrent.futures import Future
from typing import Any

from antsim.compiler.backend import background
from antsim.compiler.backend.arrays import on_arrays
from antsim.compiler.backend.units import Native
from antsim.compiler.frontend.program import Program, declared_parameters

LOOPS: list["NativeLoop"] = []


class NativeLoop:
    """Once loaded, `call` takes a meter's address and then the function's own arguments."""

    call: Callable[..., Any]
    address: int

    def __init__(self, start_loading: Callable[[], Future[Native]]) -> None:
        self.start_loading = start_loading
        LOOPS.append(self)

    def finish_loading(self, native: Native) -> None:
        self.call, self.address = native


def native_loop(function: Callable[..., Any]) -> NativeLoop:
    """Make a loop of a function whose parameters are annotated as records or ints."""
    parameters = declared_parameters(function)
    return NativeLoop(lambda: Program().translate(function, parameters, logged=False).as_loop())


def array_loop(function: Callable[..., int]) -> NativeLoop:
    """Make a loop of a function of six ints, in plain Numba."""
    signature = "int64(int64, int64, int64, int64, int64, int64)"
    return NativeLoop(lambda: background.submit(Native.of, on_arrays(function), signature))
