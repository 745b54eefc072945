"""Turns translated code into machine code, and caches it. Only this uses Numba and llvmlite."""
