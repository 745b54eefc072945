"""Whether `antsim grade` and `antsim tournament` can isolate students' code."""

import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

from antsim.classroom.doctor import Fault
from antsim.classroom.sandbox.bubblewrap import Isolation

# The settings by which Linux forbids a sandbox: the value that does, and one that allows it.
SWITCHES = {
    "kernel.apparmor_restrict_unprivileged_userns": ("1", "0"),
    "kernel.unprivileged_userns_clone": ("0", "1"),
    "user.max_user_namespaces": ("0", "10000"),
}
INSTALLERS = {"apt": "install", "dnf": "install", "zypper": "install", "pacman": "-S"}


def sandbox_faults() -> Iterator[Fault]:
    if not (problem := Isolation().problem()):
        return
    cause = f"Students' code cannot be isolated: {problem}."
    if sys.platform != "linux":
        yield Fault(cause, "Grade on Linux: in WSL, in a virtual machine, or on a server.")
    elif not shutil.which("bwrap"):
        installer = next(filter(shutil.which, INSTALLERS), "apt")
        yield Fault(cause, "Install it:", (f"sudo {installer} {INSTALLERS[installer]} bubblewrap",))
    elif commands := tuple(switches_to_throw()):
        cure = "This machine forbids user namespaces. Allow them, for all users until it restarts:"
        yield Fault(cause, cure, commands)
    else:
        yield Fault(cause, "Containers often forbid it. Grade outside, or in a virtual machine.")


def switches_to_throw() -> Iterator[str]:
    for name, (forbidding, allowing) in SWITCHES.items():
        path = Path("/proc/sys", *name.split("."))
        if path.exists() and path.read_text().strip() == forbidding:
            yield f"sudo sysctl {name}={allowing}"
