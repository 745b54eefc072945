"""The results as Markdown."""

import platform
from importlib.metadata import version

import llvmlite.binding
import psutil

from benchmarks.cases import Case
from benchmarks.implementations import Implementation, with_target
from benchmarks.scaling import Scaling
from benchmarks.timing import Result, Results

NOTES = """\
- Set-up and compilation are not timed. In the ant workload only ants count as agents.
- Mesa and the hand-written Python update agents one by one. antsim decides from a snapshot,
  except in a world with an `order`.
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


def speed(result: Result | None, mesa: Result | None) -> str:
    if result is None:
        return ""
    if mesa is None or result is mesa:
        return number(result.microseconds)
    return f"{number(result.microseconds)} ({number(mesa.microseconds / result.microseconds)}x)"


def speed_table(results: Results, implementations: list[Implementation]) -> str:
    rows = [
        [
            case.name,
            *(speed(row.get(each), row.get(Implementation.MESA)) for each in implementations),
        ]
        for case, row in results.items()
    ]
    return table(["Workload", *implementations], rows)


def verdict(ratio: float, target: float) -> str:
    return f"{number(target)}x: {'met' if ratio >= target else 'missed'}"


def target_table(runs: list[Results]) -> str:
    """The worst run counts."""
    rows = []
    for case in runs[0]:
        if case.must:
            pairs = [(run[case][Implementation.MESA], run[case][with_target(case)]) for run in runs]
            ratios = [mesa.microseconds / ours.microseconds for mesa, ours in pairs]
            name = case.name if case.compiled else f"{case.name}, `compiled=False`"
            verdicts = [verdict(min(ratios), target) for target in (case.must, case.aim)]
            rows.append([name, ", ".join(map(number, ratios)), number(min(ratios)), *verdicts])
    return table(["Workload", "Times Mesa", "Worst", "Must", "Aim"], rows)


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
            ["## Targets", target_table([results])]
            if len(implementations) == len(Implementation)
            else []
        ),
        "## Do they do the same job?",
        outcome_table(results),
    ]
    return "\n\n".join(parts)
