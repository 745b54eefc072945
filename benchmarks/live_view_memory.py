"""Does anything pile up while a view plays for long, or when its cell is run again and again?"""

import statistics
from collections.abc import Iterable
from contextlib import suppress

import psutil

from benchmarks.live_view_probe import play, rates
from benchmarks.report import number, table
from tests.helpers.driver import CENSUS, Notebook
from tests.helpers.server import Server

WORLD = '"standard", seed=1'
SAMPLES = 20  # while it plays
PARTS = ("Browser", "Server", "Kernel")
FLAT = 0.1  # the most growth that still counts as flat


def watch(notebook: Notebook, server: Server, minutes: float, reruns: int) -> bool:
    """Print the figures over time, and say whether they stay flat with one loop alive."""
    view = play(notebook, WORLD)
    print(table(["When", *(f"{part}, MB" for part in PARTS), "Frames/s"], []))
    censuses = [_census(notebook, server)]
    playing = []
    for sample in range(1, SAMPLES + 1):
        frames = rates(view, 60 * minutes / SAMPLES).frames
        playing.append(_sample(server, f"{minutes * sample / SAMPLES:.2f} min", frames))
    censuses.append(_census(notebook, server))
    rerunning = []
    for rerun in range(1, reruns + 1):
        frames = rates(play(notebook, WORLD), 1).frames
        rerunning.append(_sample(server, f"re-run {rerun}", frames))
    censuses.append(_census(notebook, server))
    print("\nAt the start, after playing, after the re-runs:", "; ".join(censuses))
    verdicts = [_is_flat("Playing", playing), _is_flat("Re-runs", rerunning)]
    return all(verdicts) and len(set(censuses)) == 1 and censuses[0].startswith("1 loops")


def _census(notebook: Notebook, server: Server) -> str:
    """Count loops and widgets. An extra row tells a leak in the browser from mere garbage."""
    notebook.run(1, CENSUS)
    counts = notebook.output(1).get_by_text("loops").inner_text().strip()
    notebook.view(0).picture.scroll_into_view_if_needed()
    notebook.page.request_gc()
    _sample(server, "after a garbage collection", rates(notebook.view(0), 2).frames)
    return counts


def _sample(server: Server, when: str, frames: float) -> list[float]:
    browser = [each for each in psutil.Process().children(recursive=True) if _is_browser(each)]
    sizes = [_megabytes(part) for part in (browser, [psutil.Process(server.pid)], server.kernels())]
    print(f"| {when} | {' | '.join(map(number, [*sizes, frames]))} |", flush=True)
    return sizes


def _is_browser(process: psutil.Process) -> bool:
    with suppress(psutil.NoSuchProcess):
        return "chrom" in process.name().lower()
    return False


def _megabytes(processes: Iterable[psutil.Process]) -> float:
    """Without mapped files, which would count once for each process. Only Linux tells those."""
    total = 0
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            memory = process.memory_info()
            total += memory.rss - getattr(memory, "shared", 0)
    return total / 1e6


def _is_flat(phase: str, samples: list[list[float]]) -> bool:
    """Compare the medians of the second and the last quarter: in the first, caches fill."""
    quarter = max(1, len(samples) // 4)
    is_flat = True
    for part, sizes in zip(PARTS, zip(*samples, strict=True), strict=True):
        early, late = map(statistics.median, (sizes[quarter : 2 * quarter], sizes[-quarter:]))
        grows = late > early * (1 + FLAT)
        print(f"{phase}: {part} from {early:.0f} to {late:.0f} MB, {'GROWS' if grows else 'flat'}")
        is_flat &= not grows
    return is_flat
