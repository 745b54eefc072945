"""Whether antsim's libraries are there, and a world runs with them."""

import sys
from collections.abc import Iterator
from importlib import metadata

import numba
from packaging.requirements import Requirement

from antsim.compiler.cache import cache_folder
from antsim.doctor import Fault, shell

TRIAL = """
import antsim, antsim.view.live, matplotlib.pyplot
for name in "first-ant", "street", "standard":
    world = antsim.scenario(name, seed=1)
    world.step()
    world.picture()
assert world.engine.all_compiled, "The built-in ants do not compile."
"""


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
    if numba.config.DISABLE_JIT:
        yield Fault(
            "Numba's compiler is switched off, and antsim needs it.",
            "Switch it on, and take DISABLE_JIT out of the file that sets it:",
            (shell.unset_variable("NUMBA_DISABLE_JIT"),),
        )
        return
    result = shell.run(sys.executable, "-c", TRIAL, ANTSIM_CACHE=str(cache_folder().absolute()))
    if result.returncode:
        yield Fault(
            f"A world does not run. {shell.last_words(result)}",
            "Mend any other fault first. If this one stays, install antsim in a new environment.",
        )
