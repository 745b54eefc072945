"""Engine functions that run as native code, whether Python or native code calls them."""

import ctypes
import numbers
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, Self, cast

from antsim.compiler.backend.background import wait_for
from antsim.compiler.backend.bridge import extension_function
from antsim.compiler.frontend.program import Program, declared_parameters
from antsim.compiler.primitives import FunctionT
from antsim.compiler.values import INT, Struct, Type
from antsim.support.interrupts import protected
from antsim.support.locks import FairLock

NATIVE_FUNCTIONS: list["NativeFunction"] = []  # those that are loaded before the first world
LAZY_FUNCTIONS: list["LazyNativeFunction"] = []
COMPILER_LOCK = FairLock("the compiler")  # all worlds share its tables


class NativeFunction(tuple[Any, ...]):
    """The fallback to plain Python, for a bail or an argument of the wrong type.

    It is a tuple of its parameters' record classes, so that backend/bridge.py can read those fast.
    """

    def __new__(cls, function: Callable[..., Any]) -> Self:
        kinds = (kind for _, kind in declared_parameters(function))
        return super().__new__(cls, (getattr(kind, "cls", None) for kind in kinds))

    def __init__(self, function: Callable[..., Any]) -> None:
        vars(function)["is_native_function"] = True
        self.compiled_as, self.parameters = function, declared_parameters(function)
        self.callable, self.definition = extension_function(function.__name__, self)

    def start_loading(self) -> Future[int]:
        return (
            Program()
            .translate(self.compiled_as, self.parameters, logged=False)
            .as_extension_function()
        )

    def finish_loading(self, address: int) -> None:
        self.definition.address = address

    def __call__(self, *arguments: Any) -> Any:
        """After a bail the function itself runs, and raises an error that explains it.

        So a native function must do all its checks before it changes anything.
        """
        pairs = zip(self.parameters, arguments, strict=True)
        return self.compiled_as(*(checked(name, kind, value) for (name, kind), value in pairs))


class LazyNativeFunction(NativeFunction):
    is_loaded = False
    future: Future[int] | None = None

    def __call__(self, *arguments: Any) -> Any:
        if self.is_loaded:
            return super().__call__(*arguments)
        self.load()
        return self.callable(*arguments)

    @protected
    def start(self) -> Future[int]:
        self.future = self.future or COMPILER_LOCK.call(self.start_loading)
        return self.future

    @protected
    def load(self) -> None:
        self.finish_loading(wait_for(self.start()).result())
        self.is_loaded = True


def checked(name: str, kind: Type, value: Any) -> Any:
    if isinstance(kind, Struct):
        if not isinstance(value, kind.cls):
            raise TypeError("This is for one agent, not a whole kind: write `ant.`, not `Ant.`.")
        return kind.cls.from_address(ctypes.addressof(value))
    if not isinstance(value, numbers.Integral if kind == INT else numbers.Real):
        raise TypeError(f"`{name}` must be {kind.label}, but it is {value!r}.")
    number: Any = value
    return int(number) if kind == INT else float(number)


def native_function(function: FunctionT) -> FunctionT:
    """Compile a function whose parameters are annotated as records, ints or floats.

    Call it with all its arguments, by position.
    """
    NATIVE_FUNCTIONS.append(NativeFunction(function))
    return cast(FunctionT, NATIVE_FUNCTIONS[-1].callable)


def lazy_native_function(function: FunctionT) -> FunctionT:
    """A native function that most worlds never call. It is compiled when Python first does."""
    LAZY_FUNCTIONS.append(LazyNativeFunction(function))
    return cast(FunctionT, LAZY_FUNCTIONS[-1].callable)
