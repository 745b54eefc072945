"""Counts the presses of the stop button that do not stop cleanly, in every scene of the tests.

python -m benchmarks.stops [--seed 1] [--share 0.1] [scene ...]
"""

import argparse
import statistics
import sys

from tests.helpers.stops import SCENES, in_own_process


def main():
    scenes = {scene.__name__: scene for scene in SCENES}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenes", nargs="*", default=list(scenes))
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--share", type=float, default=1, help="of the 1,000 stops")
    options = parser.parse_args()
    failed = False
    for scene in map(scenes.__getitem__, options.scenes):
        faults, seconds = in_own_process(scene, options.share, options.seed)
        delays = [1000 * one for one in seconds or [0]]
        waits = f"{statistics.median(delays):.0f} ms, at most {max(delays):.0f} ms"
        print(f"{scene.__name__}: {len(seconds)} stops, {len(faults)} faults, {waits}", flush=True)
        for fault in faults[:3]:
            print(fault)
        failed |= bool(faults)
    sys.exit(failed)


if __name__ == "__main__":
    main()
