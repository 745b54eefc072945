"""Where a student's code runs: under bubblewrap, which shows it Python and nothing else."""

import contextlib
import os
import shutil
import site
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import psutil

from antsim.experiments.workers import ONE_THREAD
from antsim.support.paths import PACKAGE_FOLDER

SYSTEM = ["/bin", "/lib", "/lib64", "/usr/bin", "/usr/lib", "/usr/lib64", "/usr/share/zoneinfo"]
SYSTEM += ["/etc/ld.so.cache", "/etc/alternatives"]
CACHE = "/cache"  # the same in every sandbox, since Numba keeps paths in its cache
REPEATABLE = ONE_THREAD | {"PYTHONHASHSEED": "0", "MPLBACKEND": "agg", "PYTHONUTF8": "1"}
SANDBOX_VARIABLE = "ANTSIM_SANDBOX"


@dataclass(frozen=True)
class Isolation:
    """`private` folders stay out of sight, even if they lie inside Python's own."""

    is_on: bool = True
    private: tuple[str, ...] = ()

    @contextlib.contextmanager
    def sandbox(self, cache: Path | None = None, parent: str | None = None) -> Iterator["Sandbox"]:
        """An empty folder with its own copy of a cache. Whatever runs in it ends with it."""
        with tempfile.TemporaryDirectory(
            None, "antsim-", parent, ignore_cleanup_errors=True
        ) as top:
            sandbox = Sandbox(self, Path(top))
            for name in "home", "tmp", "cache":
                (sandbox.folder / name).mkdir()
            if cache:
                shutil.copytree(cache, sandbox.folder / "cache", dirs_exist_ok=True)
            try:
                yield sandbox
            finally:
                sandbox.kill_processes()

    def problem(self) -> str:
        """Why it does not work on this machine, or "" if it does."""
        if not self.is_on:
            return ""
        if not shutil.which("bwrap"):
            return "bubblewrap is not installed" + (
                "" if sys.platform == "linux" else " (Linux only)"
            )
        with self.sandbox() as sandbox:
            probe = "import importlib.util as u, ipykernel; assert u.find_spec('antsim')"
            command = sandbox.command([sys.executable, "-c", probe])
            result = subprocess.run(
                command, env=sandbox.environment(), capture_output=True, text=True
            )
        last_words = result.stderr.strip().rpartition("\n")[2]
        return f"bubblewrap fails here ({last_words})" if result.returncode else ""


@dataclass(frozen=True)
class Sandbox:
    isolation: Isolation
    folder: Path

    @property
    def home(self) -> Path:
        return self.folder / "home"

    def environment(self) -> dict[str, str]:
        own = REPEATABLE | {
            SANDBOX_VARIABLE: str(self.folder),
            "IPYTHONDIR": str(self.home / ".ipython"),
        }
        if not self.isolation.is_on:
            return dict(os.environ) | own
        return own | {
            "PATH": f"{Path(sys.executable).parent}:/usr/bin:/bin",
            "HOME": str(self.home),
            "PYTHONPATH": os.pathsep.join([*libraries(), "/antsim"]),
            "ANTSIM_CACHE": f"{CACHE}/antsim",
            "NUMBA_CACHE_DIR": f"{CACHE}/numba",
            "MPLCONFIGDIR": f"{CACHE}/matplotlib",
        }

    def command(self, arguments: Sequence[str]) -> list[str]:
        if not self.isolation.is_on:
            return list(arguments)
        shown, folder = [*SYSTEM, *python_parts(), *libraries()], str(self.folder)
        options = ["--unshare-all", "--die-with-parent", "--new-session", "--cap-drop", "ALL"]
        options += ["--proc", "/proc", "--dev", "/dev", "--bind", f"{folder}/tmp", "/dev/shm"]
        options += ["--bind", f"{folder}/tmp", "/tmp", "--bind", f"{folder}/cache", CACHE]
        for path in dict.fromkeys(shown):
            options += ["--ro-bind-try", path, path]
        for path in self.isolation.private:
            for place in places_of(Path(path), shown):
                options += ["--tmpfs", place, "--remount-ro", place]
        options += ["--ro-bind", str(PACKAGE_FOLDER), "/antsim/antsim", "--bind", folder, folder]
        options += ["--remount-ro", "/dev", "--remount-ro", "/", "--chdir", str(self.home)]
        return [shutil.which("bwrap") or "bwrap", *options, "--", *arguments]

    def kill_processes(self) -> None:
        """End all its processes. The tag finds those that have left their parent."""
        found = []
        for process in psutil.process_iter():
            # On macOS, psutil raises the other two for some processes that it may not read.
            with contextlib.suppress(psutil.Error, OSError, SystemError):
                if process.environ().get(SANDBOX_VARIABLE) == str(self.folder):
                    found += [process, *process.children(recursive=True)]
        for process in found:
            with contextlib.suppress(psutil.Error):
                process.kill()


def places_of(folder: Path, shown: Sequence[str]) -> set[str]:
    """Where a folder would appear in the sandbox, as a part of one that is shown."""
    real = folder.resolve()
    return {
        str(Path(path) / real.relative_to(Path(path).resolve()))
        for path in shown
        if real.is_dir() and Path(path).resolve() in real.parents
    }


def python_parts() -> Iterator[str]:
    """Not the whole prefix: `python -m venv .` makes that the instructor's own folder."""
    prefixes, link = {Path(sys.prefix), Path(sys.base_prefix)}, Path(sys.executable)
    while link.is_symlink():
        link = link.parent / link.readlink()
        prefixes.add(link.parent.parent)
    for prefix in sorted(prefixes):
        yield from (
            os.path.normpath(prefix / part) for part in ("bin", "lib", "lib64", "pyvenv.cfg")
        )


def libraries() -> list[str]:
    folders = [*site.getsitepackages(), site.getusersitepackages()]
    return [path for path in sys.path if path in folders]
