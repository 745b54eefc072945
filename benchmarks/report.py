"""The results as Markdown."""

import platform
from importlib.metadata import version

import llvmlite.binding
import psutil

from benchmarks.cases import Case
from benchmarks.implementations import Implementation
from benchmarks.scaling import Scaling
from benchmarks.timing import Result, Results

PLAIN_MUST = 3  # times as fast as Mesa; the aim is the speed of hand-written Python
NOTES = """\
- Set-up and compilation are not timed. In the ant workload only ants count as agents.
- Mesa and the hand-written Python update agents one by one. antsim decides from a snapshot.
- Mesa's own wolf-sheep has other rules (a torus, four neighbours, animals that look before
  they step), so its populations differ.
- With 10,000 birds only compiled code runs every tick. The others stop before flocks grow
  dense, which favours them."""


def table(header: list[str], rows: list[list[str]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def number(value: float) -> str:
    """Three significant figures, or the whole number if it has more."""
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def speed(result: Result, mesa: Result | None) -> str:
    if mesa is None or result is mesa:
        return number(result.microseconds)
    return f"{number(result.microseconds)} ({number(mesa.microseconds / result.microseconds)}x)"


def speed_table(results: Results, implementations: list[Implementation]) -> str:
    rows = [
        [case.name, *(speed(row[each], row.get(Implementation.MESA)) for each in implementations)]
        for case, row in results.items()
    ]
    return table(["Workload", *implementations], rows)


def verdict(ratio: float, target: float) -> str:
    return f"{number(target)}x: {'met' if ratio >= target else 'missed'}"


def target_table(results: Results) -> str:
    rows = []
    for case, row in results.items():
        if case.must and case.aim:
            times = {
                each: row[Implementation.MESA].microseconds / result.microseconds
                for each, result in row.items()
            }
            plain_targets = PLAIN_MUST, times[Implementation.BY_HAND]
            for label, ratio, targets in (
                ("", times[Implementation.ALL_CORES], (case.must, case.aim)),
                (", `compiled=False`", times[Implementation.INTERPRETED], plain_targets),
            ):
                verdicts = [verdict(ratio, target) for target in targets]
                rows.append([case.name + label, f"{number(ratio)}x", *verdicts])
    return table(["Workload", "Against Mesa", "Must", "Aim"], rows)


def outcome(result: Result) -> str:
    return ", ".join(f"{name} {number(value)}" for name, value in result.measures.items())


def outcome_table(results: Results) -> str:
    rows = [
        [case.name, implementation, str(result.ticks), number(result.agent_steps), outcome(result)]
        for case, row in results.items()
        for implementation, result in row.items()
    ]
    return table(["Workload", "Implementation", "Ticks", "Agent-steps", "At the end"], rows)


def scaling_table(small: Case, large: Case, scaling: Scaling) -> str:
    cost, memory = f"Cost against {small.name} (must: 3x, aim: 1.5x)", "Peak memory (must: 1 GB)"
    header = ["Workload", "Microseconds", cost, memory, "At the end"]
    row = [
        large.name,
        number(scaling.large.microseconds),
        f"{number(scaling.large.microseconds / scaling.small.microseconds)}x",
        f"{scaling.peak_bytes / 1e6:,.0f} MB",
        outcome(scaling.large),
    ]
    return table(header, [row])


def hardware() -> str:
    processor = f"{platform.machine()} ({llvmlite.binding.get_host_cpu_name()})"
    memory = f"{psutil.virtual_memory().total / 2**30:.0f} GiB"
    return f"{processor}, {psutil.cpu_count()} logical cores, {memory}, {platform.system()}"


def versions(implementations: list[Implementation]) -> str:
    packages = ["antsim", "numba", "numpy"]
    if Implementation.MESA in implementations:
        packages.append("mesa")
    libraries = ", ".join(f"{package} {version(package)}" for package in packages)
    return f"Python {platform.python_version()}, {libraries}"


def comparison(results: Results, implementations: list[Implementation], repeats: int) -> str:
    parts = [
        "## Speed",
        f"{hardware()}. {versions(implementations)}. Seeds behind each median: {repeats}.",
        "Microseconds per agent-step, and in brackets how many times as fast as Mesa.",
        speed_table(results, implementations),
        NOTES,
        *(
            ["## Targets", target_table(results)]
            if len(implementations) == len(Implementation)
            else []
        ),
        "## Do they do the same job?",
        outcome_table(results),
    ]
    return "\n\n".join(parts)
