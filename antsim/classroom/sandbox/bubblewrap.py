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
from typing import Any

import psutil

from antsim.classroom.sandbox.limits import MEGABYTE
from antsim.classroom.sandbox.processes import ProcessResult, SandboxProcess
from antsim.experiments.workers import ONE_PROCESS_VARIABLE, ONE_THREAD
from antsim.support.paths import PACKAGE_FOLDER

SYSTEM = ["/bin", "/lib", "/lib64", "/usr/bin", "/usr/lib", "/usr/lib64", "/usr/share/zoneinfo"]
SYSTEM += ["/etc/ld.so.cache", "/etc/alternatives"]
CACHE = "/cache"  # the same in every sandbox, since Numba keeps paths in its cache
REPEATABLE = ONE_THREAD | {"PYTHONHASHSEED": "0", "MPLBACKEND": "agg", "PYTHONUTF8": "1"}
SANDBOX_VARIABLE = "ANTSIM_SANDBOX"  # marks every process with the folder of its sandbox
START_SECONDS = 600  # which leaves time to compile the engine
MAX_OUTPUT_BYTES = 64 * MEGABYTE
LAST_ERROR_BYTES = 1000


@dataclass(frozen=True)
class Isolation:
    """How sandboxes are made. If it is off, they have limits but hide nothing.

    The `private` folders stay out of sight, even if they lie inside Python's own.
    """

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
            result = sandbox.run_python(["-c", probe], START_SECONDS)
        return f"bubblewrap fails here ({result.last_error})" if result.status else ""


@dataclass(frozen=True)
class Sandbox:
    """A folder, and the processes that run in it."""

    isolation: Isolation
    folder: Path

    @property
    def home(self) -> Path:
        return self.folder / "home"

    @contextlib.contextmanager
    def start(
        self, arguments: Sequence[str], launch: Any = subprocess.Popen, **options: Any
    ) -> Iterator[SandboxProcess]:
        """Run Python with these arguments until the block ends. `launch` works like `Popen`."""
        command = self.command([sys.executable, *arguments])
        popen = launch(command, env=self.environment(), cwd=self.home, **options)
        process = SandboxProcess(popen, self.folder)
        try:
            yield process
        finally:
            process.kill()

    def run_python(
        self, arguments: Sequence[str], seconds: float, given: bytes = b""
    ) -> ProcessResult:
        """Run Python to its end, with `given` as its input. A broken limit raises `OverLimit`."""
        # The files have no names, since the sandbox could put a link in place of a named file.
        with contextlib.ExitStack() as stack:
            stdin, out, errors = (stack.enter_context(tempfile.TemporaryFile()) for _ in range(3))
            stdin.write(given)
            stdin.seek(0)
            with self.start(arguments, stdin=stdin, stdout=out, stderr=errors) as process:
                process.allow(seconds)
                status = process.wait_for(process.popen.wait)
            out.seek(0)
            errors.seek(max(0, errors.seek(0, os.SEEK_END) - LAST_ERROR_BYTES))
            last_errors = errors.read(LAST_ERROR_BYTES).decode(errors="replace")
            return ProcessResult(status, out.read(MAX_OUTPUT_BYTES), last_errors)

    def environment(self) -> dict[str, str]:
        own = REPEATABLE | {
            SANDBOX_VARIABLE: str(self.folder),
            ONE_PROCESS_VARIABLE: "1",  # or starting workers would count as slowness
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
        """Find them by their environment, since some may have left their parent."""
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
    """Only parts of each prefix, since after `python -m venv .` it is the instructor's folder."""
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
