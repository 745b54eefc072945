"""Whether a Jupyter that is started by hand has a kernel with antsim. `antsim lab` always has."""

import shutil
import sys
from collections.abc import Iterator

from antsim.classroom.doctor import Fault, shell

PROBE = """
import importlib.util, sys
print("has antsim" if importlib.util.find_spec("antsim") else "runs " + sys.executable)
"""


def kernel_faults() -> Iterator[Fault]:
    if not (jupyter := shutil.which("jupyter")):
        return
    usual = answer_of(jupyter, "python3")  # the one that the labs ask for
    if usual == "has antsim" or answer_of(jupyter, "antsim") == "has antsim":
        return
    add_kernel = "-m", "ipykernel", "install", "--user", "--name", "antsim"
    yield Fault(
        f"`import antsim` fails in notebooks that {jupyter} opens. Its usual kernel {usual}.",
        "Start with `antsim lab` instead. Or add a kernel, and in each notebook choose "
        "Kernel > Change Kernel > antsim:",
        (shell.typed(sys.executable, *add_kernel),),
    )


def answer_of(jupyter: str, kernel: str) -> str:
    """Only a real start tells which Python a kernel is, since many just name `python`."""
    result = shell.run(jupyter, "run", f"--kernel={kernel}", text=PROBE)
    return "does not start" if result.returncode else result.stdout.strip().rpartition("\n")[2]
