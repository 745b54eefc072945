"""Fills the cache of compiled code in other processes, while Jupyter opens.

The cache's locks keep two processes from compiling the same thing, and a kernel that comes early
joins in. A worker may be killed at any moment, since each entry is written whole.
"""

import os
import subprocess
import sys
import threading
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

import psutil

from antsim.classroom.sandbox.caches import cache_name
from antsim.compiler.backend.cache import ENTRIES, cache_folder
from antsim.compiler.backend.machine import usual_threads
from antsim.compiler.native_functions import LAZY_FUNCTIONS
from antsim.engine.runtime.warm_up import engine_parts, start_loading
from antsim.engine.world import SCENARIOS
from antsim.support.fingerprints import fingerprint
from antsim.support.progress import SILENT
from antsim.world import scenario

MOST_WORKERS = 4  # each takes 300 MB, and more would mostly wait for the largest part
LOW_PRIORITY = getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", 19)  # only Windows has classes


def compile_ahead(*names: str) -> list[subprocess.Popen[bytes]]:
    """Start workers for these scenarios, the first one first. They end when this process does."""
    if os.path.exists(marker := marker_for(names)):
        return []
    count, workers = min(usual_threads(), MOST_WORKERS), []
    for number in range(count):
        # With -P, a student's `random.py` in the current folder is not imported.
        command = [sys.executable, "-P", "-m", __name__, *map(str, (os.getpid(), number, count))]
        quiet = subprocess.DEVNULL  # whatever fails here fails in the kernel too, which explains it
        command += [str(marker), *names]
        worker = subprocess.Popen(command, stdin=quiet, stdout=quiet, stderr=quiet)
        threading.Thread(target=worker.wait, daemon=True).start()  # or it would stay as a zombie
        workers.append(worker)
    return workers


def marker_for(names: Sequence[str]) -> Path:
    """An empty file that says the work is done. It is pruned as the entries are."""
    return cache_folder() / ENTRIES / fingerprint(cache_name(), tuple(names))


def end_with(parent: int) -> None:
    with suppress(psutil.NoSuchProcess):
        psutil.Process(parent).wait()
    os._exit(1)


def compile_share(number: int, count: int) -> None:
    """Compile one stretch of the engine, and then help the others from the far end.

    Neighbouring parts call the same functions, which each process has to compile for itself.
    """
    parts = range(len(engine_parts()))
    own = parts[len(parts) * number // count : len(parts) * (number + 1) // count]
    for part in *own, *reversed(parts):
        start_loading(part).result()


def work(number: int, count: int, names: Sequence[str], marker: Path) -> None:
    SILENT.set(True)
    compile_share(number, count)
    if number:  # the rest leaves cores free for the browser and the kernel
        return
    show_each(names[:1])
    psutil.Process().nice(LOW_PRIORITY)  # nobody waits for the rest yet
    for name in names:
        scenario(name, seed=1).compile()
    compile_the_rest()
    marker.touch()


def compile_the_rest() -> None:
    """What is compiled on its first use would otherwise make a cell of a later lab wait."""
    show_each(SCENARIOS)
    for function in LAZY_FUNCTIONS:
        function.load()


def show_each(names: Iterable[str]) -> None:
    for name in names:
        world = scenario(name, seed=1, compiled=False)
        world.step()
        world.picture()


if __name__ == "__main__":
    parent, number, count = map(int, sys.argv[1:4])
    threading.Thread(target=end_with, args=[parent], daemon=True).start()
    work(number, count, sys.argv[5:], Path(sys.argv[4]))
