"""Explains the one case in which antsim installs without Numba. See pyproject.toml."""

import importlib.util
import platform
import sys

LAST_PYTHON_ON_INTEL_MACS = "3.13"
ADVICE = f"""\
On a Mac with an Intel processor, antsim needs Python {LAST_PYTHON_ON_INTEL_MACS} or earlier, \
since Numba has no version for later ones.
Type this once in antsim's folder, and uv will keep to that Python:

    uv run --python {LAST_PYTHON_ON_INTEL_MACS} antsim lab

Without uv, install antsim again with Python {LAST_PYTHON_ON_INTEL_MACS}."""


def require_numba() -> None:
    is_intel_mac = (platform.system(), platform.machine()) == ("Darwin", "x86_64")
    if is_intel_mac and sys.version_info >= (3, 14) and not importlib.util.find_spec("numba"):
        raise ImportError(ADVICE)
