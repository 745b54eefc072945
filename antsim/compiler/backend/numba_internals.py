"""All that antsim needs from Numba beyond its documented interface for extensions.

When a new Numba breaks antsim, look here first. tests/compiler/test_numba_internals.py tests each
assumption that this module makes.
"""

import functools
import inspect
import pickle
from collections.abc import Callable
from typing import Any

import numba
from llvmlite import binding
from llvmlite.binding import newpassmanagers
from numba.core import compiler, serialize, sigutils, typed_passes, untyped_passes
from numba.core.caching import NullCache
from numba.core.ccallback import CFunc
from numba.core.compiler_lock import global_compiler_lock
from numba.core.compiler_machinery import PassManager
from numba.core.registry import cpu_target
from numba.core.runtime import rtsys
from numba.extending import intrinsic, register_jitable


class WholeProgram(compiler.Compiler):  # type: ignore[misc]
    """Tells LLVM that nothing else calls the linked functions, so it may change their calls.

    Numba would also optimise twice, to remove reference counting that translated code lacks.
    """

    def compile_extra(self, function: Any) -> Any:
        codegen = self.state.targetctx.codegen()
        library = self.state.library = codegen.create_library(function.__name__)
        library.enable_object_caching()
        library._optimize_final_module = functools.partial(optimise, codegen, library._final_module)
        return super().compile_extra(function)


def optimise(codegen: Any, module: Any) -> None:
    for function in module.functions:
        if function.linkage == binding.Linkage.linkonce_odr:
            function.linkage = binding.Linkage.internal
    manager, builder = codegen._module_pass_manager()
    manager.run(module, builder)


# Translated code holds no arrays, so it can do without Numba's reference counting.
jit = functools.partial(
    numba.njit, _nrt=False, no_cfunc_wrapper=True, nogil=True, pipeline_class=WholeProgram
)
jit_inline = register_jitable(_nrt=False, forceinline=True)

# llvmlite never frees a pass manager, since another base class hides the method that would.
for _manager in newpassmanagers.ModulePassManager, newpassmanagers.FunctionPassManager:
    _manager._dispose = newpassmanagers.NewPassManager._dispose


def c_callback(function: Any, signature: Any) -> Any:
    """Like `numba.cfunc`, but it waits for `.compile()`, so that it can be given a cache first."""
    return CFunc(function, (signature.args, signature.return_type), {}, {}, WholeProgram)


def compile_through(call: Callable[..., Any], function: Any) -> None:
    """When Python gives a function arguments of new types, compile by `call(compile, *args)`."""
    function._compile_for_args = functools.partial(call, function._compile_for_args)


def address_of(function: Any) -> int:
    """Where the machine code of a function with one signature starts.

    It takes pointers for the result and for an exception, and then the function's own arguments.
    It returns a 32-bit status, which is 0 unless it raised.
    """
    [result] = function.overloads.values()
    return int(result.library.get_pointer_to_function(result.fndesc.llvm_func_name))


def keep_only_machine_code(function: Any) -> None:
    """Free LLVM's form of a compiled function. Other functions can then only call its address."""
    [result] = function.overloads.values()
    library = result.library
    with global_compiler_lock:
        library.codegen._engine._ee.remove_module(library._final_module)
        library._final_module.close()
        library._shared_module = None


class LinkedLater:
    """A function's own bitcode. Those that it calls are added only when machine code is made.

    Making one finishes the function's library, in which Numba would keep a copy of each of them.
    """

    def __init__(self, library: Any) -> None:
        linked = list(dict.fromkeys(library._linking_libraries))
        self.callees = [one.later for one in linked if hasattr(one, "later")]
        library._linking_libraries = [one for one in linked if not hasattr(one, "later")]
        type(library).finalize(library)
        self.bitcode = library._get_module_for_linking().as_bitcode()
        library.later, library._get_module_for_linking = self, self.module
        library._final_module = library._shared_module = None

    def module(self) -> Any:
        """LLVM drops a function that nothing calls yet, so callers go before their callees."""
        first, *others = (binding.parse_bitcode(one.bitcode) for one in reversed(self.needed({})))
        for other in others:
            first.link_in(other)
        return first

    def needed(self, found: dict["LinkedLater", None]) -> dict["LinkedLater", None]:
        for callee in self.callees:
            if callee not in found:
                callee.needed(found)
        found[self] = None
        return found


def emit_raise(context: Any, builder: Any, error: type[Exception]) -> None:
    context.call_conv.return_user_exc(builder, error)


# Replacing Numba's cache


class Compilation:
    """Numba's request for the machine code of one function with one signature."""

    def __init__(self, function: Any, signature: Any, context: Any) -> None:
        self.function, self.context = function, context
        self.types = sigutils.normalize_signature(signature)
        self.processor = context.codegen().magic_tuple()

    def run(self) -> Any:
        return self.function._compiler.compile(*self.types)

    def from_bytes(self, content: bytes) -> Any:
        return compiler.CompileResult._rebuild(self.context, *pickle.loads(content))


def to_bytes(result: Any) -> bytes | None:
    """None if the code holds addresses, which mean nothing to another process."""
    return None if result.library.has_dynamic_globals else serialize.dumps(result._reduce())


def set_cache(function: Any, fetch: Callable[[Compilation], Any]) -> None:
    """Make a function get all its machine code from `fetch`, which must never miss."""
    function._cache = CacheHook(function, fetch)


class CacheHook(NullCache):  # type: ignore[misc]
    def __init__(self, function: Any, fetch: Callable[[Compilation], Any]) -> None:
        self.function, self.fetch = function, fetch

    def load_overload(self, signature: Any, context: Any) -> Any:
        rtsys.initialize(context)  # all that loading needs of `context.refresh()`, which is slow
        return self.fetch(Compilation(self.function, signature, context))


# Functions that only native code calls

PASSES = (
    untyped_passes.TranslateByteCode,
    untyped_passes.FixupArgs,
    untyped_passes.IRProcessing,
    untyped_passes.GenericRewrites,
    typed_passes.NopythonTypeInference,
    typed_passes.IRLegalization,
    typed_passes.AnnotateTypes,
    typed_passes.NativeLowering,
    typed_passes.NoPythonBackend,
)


class Pipeline(compiler.CompilerBase):  # type: ignore[misc]
    def define_pipelines(self) -> list[Any]:
        manager = PassManager("antsim")
        for one in PASSES:
            manager.add_pass(one)
        manager.finalize()
        return [manager]


class InlinedFunction:
    """A function that becomes machine code only as a part of its callers.

    Numba would also optimise it by itself, make machine code of it, and search it for constructs
    that translated code never holds. That takes longer than all the rest of compiling.

    `define` gives the Python function and its signature. It is first called when a caller compiles,
    so a cached caller costs nothing here. Without `force`, LLVM may leave the call in place.
    """

    def __init__(self, define: Callable[[], tuple[Any, Any]], force: bool) -> None:
        self.define, self.force = define, force

    @functools.cached_property
    def compiled(self) -> Any:
        function, signature = self.define()
        library = cpu_target.target_context.codegen().create_library(function.__name__)
        library._optimize_final_module = lambda: None
        library._finalize_final_module = lambda: setattr(library, "_finalized", True)
        library.finalize = functools.partial(LinkedLater, library)
        flags = compiler.Flags()
        flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = True
        flags.nrt, flags.forceinline = False, self.force
        contexts = cpu_target.typing_context, cpu_target.target_context
        types = signature.args, signature.return_type
        result = compiler.compile_extra(*contexts, function, *types, flags, {}, library, Pipeline)
        result.fndesc.typemap = result.fndesc.calltypes = None  # they hold the function's syntax
        return result._replace(type_annotation=None, metadata=None)

    @functools.cached_property
    def _numba_type_(self) -> Any:
        """Numba reads this when it meets the object as a global of a function that it compiles."""
        compiled = self.compiled

        def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            context.add_linking_libs([compiled.library])
            return context.call_internal(builder, compiled.fndesc, signature, arguments)

        def typer(*_: Any) -> Any:
            return compiled.signature, generate

        kind, names = inspect.Parameter.POSITIONAL_OR_KEYWORD, ("context", *compiled.fndesc.args)
        parameters = [inspect.Parameter(name, kind) for name in names]
        vars(typer)["__signature__"] = inspect.Signature(parameters)
        caller = intrinsic(typer)
        cpu_target.typing_context.refresh()  # so that it knows the new intrinsic
        return cpu_target.typing_context.resolve_value_type(caller)

    def emit_try_call(self, context: Any, builder: Any, arguments: list[Any]) -> tuple[Any, Any]:
        """Emit a call that swallows any exception. Gives whether it returned, and its result."""
        compiled = self.compiled
        context.add_linking_libs([compiled.library])
        status, value = context.call_internal_no_propagate(
            builder, compiled.fndesc, compiled.signature, arguments
        )
        return status.is_ok, value
