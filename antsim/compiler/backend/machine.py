"""What Numba and LLVM know about this computer."""

import llvmlite.binding
import numba


def processor_name() -> str:
    return str(llvmlite.binding.get_host_cpu_name())


def usual_threads() -> int:
    """One for each core that this process may use."""
    return int(numba.config.NUMBA_DEFAULT_NUM_THREADS)


def is_compiler_disabled() -> bool:
    """Whether the user's settings for Numba have switched it off."""
    return bool(numba.config.DISABLE_JIT)
