"""Whether Python and antsim's libraries are the right ones, and worlds run with them."""

import platform
import shutil
import sys
import tempfile
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet

from antsim.classroom.doctor import Fault, shell
from antsim.compiler.backend.cache import cache_folder
from antsim.compiler.backend.machine import is_compiler_disabled

TRIAL = Path(__file__).with_name("trial.py")


def python_faults() -> Iterator[Fault]:
    version, needed = platform.python_version(), metadata.metadata("antsim")["Requires-Python"]
    if not SpecifierSet(needed).contains(version, prereleases=True):
        yield Fault(
            f"This is Python {version}, but antsim needs {needed}.",
            "Install antsim with another Python. In antsim's folder, uv does that:",
            (shell.typed("uv", "sync", "--python", needed),),
        )


def library_faults() -> Iterator[Fault]:
    for needed in map(Requirement, metadata.requires("antsim") or []):
        if needed.marker and not needed.marker.evaluate({"extra": ""}):
            continue
        try:
            version = metadata.version(needed.name)
        except metadata.PackageNotFoundError:
            cause = f"{needed.name} is not installed."
        else:
            if needed.specifier.contains(version, prereleases=True):
                continue
            cause = f"{needed.name} {version} is installed, but antsim needs {needed.specifier}."
        yield Fault(cause, "Install it:", (shell.install(sys.executable, str(needed)),))


def engine_faults() -> Iterator[Fault]:
    """This also fills the cache, so that the first lab starts at once."""
    if is_compiler_disabled():
        yield Fault(
            "Numba's compiler is switched off, and antsim needs it.",
            "Switch it on, and take DISABLE_JIT out of the file that sets it:",
            (shell.unset_variable("NUMBA_DISABLE_JIT"),),
        )
        return
    with tempfile.TemporaryDirectory() as folder:  # antsim trusts the code in its own folder
        script = shutil.copy(TRIAL, folder)
        result = shell.run(sys.executable, script, ANTSIM_CACHE=str(cache_folder().absolute()))
    if result.returncode:
        yield Fault(
            f"A world does not run. {shell.last_words(result)}",
            "Mend any other fault first. If this one stays, install antsim in a new environment.",
        )
