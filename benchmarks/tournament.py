"""The tournament's figures in the docs: `python -m benchmarks.tournament PART...`.

fairness  A colony against itself, on 400 maps.
ladder    Each sparring colony against the one below it.
starter   Lab 12's starting colony against each sparring colony.
field     A tournament of 40 entries, none of them compiled yet, and then the same again.
repeat    A small tournament twice: on this machine's cores, and on a Dask cluster.

Without a part, all of them run. It exits with 1 if one misses its target.
"""

import math
import os
import shutil
import sys
import tempfile
import time
from itertools import cycle, pairwise
from pathlib import Path
from statistics import fmean, stdev

import antsim
from antsim.classroom.sandbox.bubblewrap import Isolation
from antsim.models.ants.sparring import RIVALS
from antsim.tournament import sandbox_calls, spar
from antsim.tournament.commands import hold_tournament
from antsim.tournament.loading import Colony
from antsim.tournament.matches import play
from tests.helpers import course
from tests.helpers.entries import LAB, build_lab, hand_in, sparring_code


def share(points):
    return f"{fmean(points):.1%} ± {1.96 * stdev(points) / math.sqrt(len(points)):.1%}"


def by_map(points):
    return [fmean(two) for two in zip(points[::2], points[1::2], strict=True)]


def fairness():
    """Each map once. With the sides swapped too, equals would get 50% whatever the map."""
    runs = antsim.sweep("arena", ant="raiders", rival="raiders", seeds=400)
    points = (runs.blue > runs.red) + (runs.blue == runs.red) / 2
    print(f"Blue gets {share(points)} of the points in {len(runs)} matches.")
    return 0.42 <= points.mean() <= 0.58 and runs.error.isna().all()


def ladder():
    shares = []
    for weaker, stronger in pairwise(RIVALS):
        matches = play((Colony(RIVALS[stronger]), Colony(RIVALS[weaker])), range(100, 130))
        shares.append(points := by_map([match.points for match in matches]))
        own, other = (fmean(match.crumbs[side] for match in matches) for side in (0, 1))
        print(f"{stronger} against {weaker}: {share(points)}, {own:.0f} to {other:.0f} crumbs")
    return all(fmean(points) > 0.6 for points in shares)


def starter():
    master = course.master_at(LAB)
    colony = course.answer_in(master.solved, master.lab.exercises[0])["final_project"]
    for rival in RIVALS:
        table = spar(colony, rival, maps=20)
        crumbs = f"{table.crumbs.mean():.0f} to {table.rival_crumbs.mean():.0f} crumbs"
        print(f"The starter against {rival}: {share(by_map(list(table.points)))}, {crumbs}")
    return True


def hand_in_class(folder, count):
    """Each entry searches in its own way, so each has to be compiled."""
    for number, rival in zip(range(count), cycle(reversed(RIVALS))):
        code = sparring_code(rival, f"{rival.title()} {number}")
        code = code.replace("(-20, 20)", f"(-{10 + number}, {10 + number})")
        hand_in(folder / f"student-{number:02}" / "12-final-project.ipynb", code)
    return folder


def field(count=40):
    with tempfile.TemporaryDirectory() as name:
        top = Path(name)
        handed, labs = hand_in_class(top / "in", count), build_lab(top / "labs")
        compiled = sandbox_calls.arena_caches(Isolation())[-1]
        shutil.rmtree(compiled)
        compiled.mkdir()
        began = time.perf_counter()
        hold_tournament(handed, top / "out", labs=labs)
        seconds = time.perf_counter() - began
        print(f"{count} entries took {seconds:.0f} s on {os.cpu_count()} cores.", flush=True)
        hold_tournament(handed, top / "again", labs=labs)
        is_same = files_in(top / "out") == files_in(top / "again")
    print(f"A second run gave {'the same' if is_same else 'OTHER'} files.")
    return seconds < 600 and is_same


def repeat(count=3):
    from distributed import Client, LocalCluster

    local = dict.fromkeys(["dashboard_address", "worker_dashboard_address"], "127.0.0.1:0")
    options = {"n_workers": 1, "threads_per_worker": 2, **local}
    with tempfile.TemporaryDirectory() as name:
        top = Path(name)
        handed, labs = hand_in_class(top / "in", count), build_lab(top / "labs")
        hold_tournament(handed, top / "here", labs=labs, time_limit=200)
        with LocalCluster(host="127.0.0.1", **options) as cluster, Client(cluster) as client:
            hold_tournament(handed, top / "there", labs=labs, cluster=client, time_limit=200)
        here, there = (files_in(top / place) for place in ("here", "there"))
    print(f"The {len(here)} files are {'the same' if here == there else 'NOT the same'}.")
    return here == there


def files_in(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


PARTS = {part.__name__: part for part in (fairness, ladder, starter, field, repeat)}

if __name__ == "__main__":
    if not set(sys.argv[1:]) <= set(PARTS):
        raise SystemExit(__doc__)
    missed = [name for name in sys.argv[1:] or PARTS if not PARTS[name]()]
    raise SystemExit(f"Missed: {', '.join(missed)}" if missed else 0)
