"""Folders that cannot be written, and files that hide a module."""

import errno
import os
import sys
import tempfile
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path

from jupyter_core.paths import jupyter_runtime_dir

from antsim.classroom.doctor import Fault, shell
from antsim.compiler.backend.cache import ENTRIES, cache_folder


def writing_faults(work: Path) -> Iterator[Fault]:
    home = Path.home()
    yield from unwritable(
        work, "Your work cannot be saved", shell.typed("antsim", "lab", home / "antsim-labs")
    )
    yield from unwritable(
        cache_folder() / ENTRIES,
        "Every start is slow, since compiled code cannot be kept",
        shell.set_variable("ANTSIM_CACHE", home / "antsim-cache"),
    )
    yield from unwritable(
        Path(jupyter_runtime_dir()),
        "Jupyter cannot keep its own files",
        shell.set_variable("JUPYTER_RUNTIME_DIR", home / "jupyter-runtime"),
    )


def unwritable(folder: Path, effect: str, go_elsewhere: str) -> Iterator[Fault]:
    """A folder that is not there yet is as good as the nearest one above it."""
    folder = folder.absolute()
    nearest = next((one for one in [folder, *folder.parents] if os.path.lexists(one)), folder)
    try:
        with tempfile.TemporaryFile(dir=nearest, buffering=0) as file:
            file.write(bytes(10_000))  # a full disk still takes empty files
    except OSError as error:
        cause = f"{effect} in {folder} ({error.strerror})."
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            yield Fault(cause, "Delete files that you no longer need from that disk.")
        elif error.errno == errno.EACCES and is_mine(nearest):
            yield Fault(cause, "Allow it:", (shell.typed("chmod", "u+rwx", nearest),))
        else:
            yield Fault(
                cause, "Use another folder. Type this in each new terminal:", (go_elsewhere,)
            )


def is_mine(path: Path) -> bool:
    return sys.platform != "win32" and path.lstat().st_uid == os.getuid()


def hiding_faults(work: Path) -> Iterator[Fault]:
    modules = {"antsim", *sys.stdlib_module_names, *metadata.packages_distributions()}
    modules -= {*sys.builtin_module_names, "__init__", "__main__"}
    packages = [path.parent for path in work.glob("*/__init__.py")]
    for path in sorted([*work.glob("*.py"), *packages]):
        is_antsim_itself = (path / "engine" / "agent.py").is_file()  # in a clone or a handout
        if (name := path.name.removesuffix(".py")) in modules and not is_antsim_itself:
            yield Fault(
                f"{path} has the name of a module, so `import {name}` can find it instead.",
                "Rename it, and then restart the kernel:",
                (shell.move(path, path.with_name(f"my_{path.name}")),),
            )
