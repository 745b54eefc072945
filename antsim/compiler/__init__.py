"""Turns plain Python into native code where both are known to mean the same.

It knows numbers, tuples and records (ctypes structures), and nothing about agents.
Native code never reports an error or guesses. In doubt it *bails*: it stops, and the caller
repeats that one call in plain Python. See docs/maintainers/architecture.md.

Imports go one way: native_loops.py and native_functions.py, frontend/, library/, backend/, and
last the other modules of this folder, which all of those share.
"""

from antsim.compiler.backend.availability import require_numba

require_numba()
