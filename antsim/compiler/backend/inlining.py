"""Functions that only native code calls. They become machine code as a part of their caller.

Numba would also optimise each by itself, make machine code of it, and search it for much that
translated code never holds. That takes longer than all the rest.
"""

import inspect
from typing import Any

from numba.core import compiler, sigutils, typed_passes, untyped_passes
from numba.core.compiler_machinery import PassManager
from numba.core.registry import cpu_target
from numba.extending import intrinsic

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


def compile_piece(function: Any, signature: str, inline: bool) -> Any:
    library = cpu_target.target_context.codegen().create_library(function.__name__)
    library._optimize_final_module = lambda: None
    library._finalize_final_module = lambda: setattr(library, "_finalized", True)
    flags = compiler.Flags()
    flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = True
    flags.nrt, flags.forceinline = False, inline
    contexts = cpu_target.typing_context, cpu_target.target_context
    types = sigutils.normalize_signature(signature)
    return compiler.compile_extra(*contexts, function, *types, flags, {}, library, Pipeline)


def numba_type_of(piece: Any) -> Any:
    """That of a function which calls the piece."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        context.add_linking_libs([piece.library])
        return context.call_internal(builder, piece.fndesc, signature, arguments)

    def typer(*_: Any) -> Any:
        return piece.signature, generate

    kind, names = inspect.Parameter.POSITIONAL_OR_KEYWORD, ("context", *piece.fndesc.args)
    vars(typer)["__signature__"] = inspect.Signature([inspect.Parameter(x, kind) for x in names])
    caller = intrinsic(typer)
    cpu_target.typing_context.refresh()  # so that it knows the caller
    return cpu_target.typing_context.resolve_value_type(caller)
