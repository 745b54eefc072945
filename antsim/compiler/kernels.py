"""Kernels: engine functions that run as native code, whether Python or native code calls them."""

import ctypes
import functools
import numbers
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, cast

from antsim.compiler.primitives import FunctionT
from antsim.compiler.program import Program, declared_parameters
from antsim.compiler.units import BAILS, Native
from antsim.compiler.values import FLOAT, INT, Struct, Type

# Written out for each kernel, since a wrapper with `*args` would cost more than the kernel.
WRAPPER = """
def {name}({parameters}):
    try:
        return native({arguments})
    except BAILS:
        pass
    return in_python({parameters})
"""
# These raise for a text or None, which Numba would try to convert.
HAND_OVER = {FLOAT: "{} * 1.0", INT: "{} | 0"}

KERNELS: list["Kernel"] = []


class Kernel:
    def __init__(self, function: Callable[..., Any]) -> None:
        vars(function)["is_kernel"] = True
        self.function = function
        self.types = dict(declared_parameters(function))
        self.namespace: dict[str, Any] = {
            "__name__": __name__,
            "address": ctypes.addressof,
            "BAILS": BAILS,
            "native": None,
            "in_python": self.in_python,
        }

    def wrapper(self) -> Any:
        arguments = [
            "address({})".format(name) if isinstance(kind, Struct) else HAND_OVER[kind].format(name)
            for name, kind in self.types.items()
        ]
        name, parameters = self.function.__name__, ", ".join(self.types)
        text = WRAPPER.format(name=name, parameters=parameters, arguments=", ".join(arguments))
        exec(compile(text, __file__, "exec"), self.namespace)
        wrapper = functools.update_wrapper(self.namespace[name], self.function)
        vars(wrapper)["compiled_as"] = self.function
        return wrapper

    def start_loading(self) -> Future[Native]:
        unit = Program().translate(self.function, tuple(self.types.items()), logged=False)
        return unit.entry(metered=False)

    def finish_loading(self, native: Native) -> None:
        self.namespace["native"] = native

    def in_python(self, *arguments: Any) -> Any:
        """After a bail the function itself runs, and raises an error that explains it.

        So a kernel must do all its checks before it changes anything.
        """
        plain = map(checked, self.types, self.types.values(), arguments)
        return self.function(*plain)


def checked(name: str, kind: Type, value: Any) -> Any:
    if isinstance(kind, Struct):
        return kind.cls.from_address(ctypes.addressof(value))
    if not isinstance(value, numbers.Integral if kind == INT else numbers.Real):
        hint = " Are the brackets of a call missing?" if callable(value) else ""
        raise TypeError(f"`{name}` must be {kind.label}, but it is {value!r}.{hint}")
    return int(value) if kind == INT else float(value)


def kernel(function: FunctionT) -> FunctionT:
    """Make a kernel of a function whose parameters are annotated as records, ints or floats."""
    KERNELS.append(Kernel(function))
    return cast(FunctionT, KERNELS[-1].wrapper())
