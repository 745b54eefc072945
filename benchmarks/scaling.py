"""What a very large world costs in time and memory, beside a small one."""

import multiprocessing
import os
from concurrent.futures import ProcessPoolExecutor, wait
from dataclasses import dataclass

import psutil

from benchmarks.cases import Case
from benchmarks.implementations import Implementation
from benchmarks.timing import SHORT_RUNS, Result, median, time_once

SECONDS_BETWEEN_SAMPLES = 0.005


@dataclass(frozen=True)
class Scaling:
    small: Result
    large: Result
    peak_bytes: int


def time_with_memory(case: Case, implementation: Implementation, seed: int) -> tuple[Result, int]:
    """One run, and its peak resident memory, in a process that has done nothing else."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        process = psutil.Process(pool.submit(os.getpid).result())
        run = pool.submit(time_once, case, implementation, seed)
        peak = process.memory_info().rss
        while wait([run], SECONDS_BETWEEN_SAMPLES).not_done:
            peak = max(peak, process.memory_info().rss)
        return run.result(), peak


def time_scaling(small: Case, large: Case, implementation: Implementation, repeats: int) -> Scaling:
    """Time the small case again just before the large one, because a machine's speed drifts."""
    smalls, larges = [], []
    for seed in range(repeats):
        smalls += [time_once(small, implementation, seed) for _ in range(SHORT_RUNS)]
        larges.append(time_with_memory(large, implementation, seed))
    results, peaks = zip(*larges, strict=True)
    return Scaling(median(smalls), median(list(results)), max(peaks))
