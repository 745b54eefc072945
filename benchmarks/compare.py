"""The benchmark's command line: python -m benchmarks.compare"""

from importlib.util import find_spec
from typing import Annotated

import typer

from benchmarks import report
from benchmarks.cases import MILLION_ANTS, SMALL_ANTS, Workload, choose_cases
from benchmarks.implementations import Implementation, exists, with_target
from benchmarks.scaling import time_scaling
from benchmarks.timing import time_all

NO_MESA = (
    'Mesa is not installed. On Python 3.12 or later, run: pip install -e ".[benchmark]"\n'
    "Or leave it out, for example with: -i by-hand -i antsim"
)


def compare(
    workloads: Annotated[
        list[Workload] | None,
        typer.Option("--workload", "-w", help="Repeat it to choose several.", show_default="all"),
    ] = None,
    implementations: Annotated[
        list[Implementation] | None,
        typer.Option(
            "--implementation", "-i", help="Repeat it to choose several.", show_default="all"
        ),
    ] = None,
    repeats: Annotated[int, typer.Option(min=1, help="Seeds behind each median.")] = 5,
    quick: Annotated[bool, typer.Option(help="Only ten ticks of the smallest sizes.")] = False,
    million: Annotated[bool, typer.Option(help="Also run a million ants on antsim.")] = True,
    targets: Annotated[
        bool, typer.Option(help="Only what has a target: the worst of three runs of three seeds.")
    ] = False,
) -> None:
    """Time antsim beside Mesa and hand-written Python, and print the results as Markdown."""
    workloads = workloads or list(Workload)
    implementations = implementations or list(Implementation)
    if Implementation.MESA in implementations and not find_spec("mesa"):
        raise SystemExit(NO_MESA)

    cases = choose_cases(workloads, quick)
    if targets:
        pairs = {case: [Implementation.MESA, with_target(case)] for case in cases if case.must}
        runs = [time_all(pairs, repeats=3) for _ in range(3)]
        print(f"{report.hardware()}. {report.versions(implementations)}.\n")
        print(report.target_table(runs))
        return

    plan = {case: [each for each in implementations if exists(case, each)] for case in cases}
    results = time_all(plan, repeats)
    print(report.comparison(results, implementations, repeats), flush=True)

    antsim_ants = Workload.ANTS in workloads and Implementation.ALL_CORES in implementations
    if million and antsim_ants and not quick:
        scaling = time_scaling(SMALL_ANTS, MILLION_ANTS, Implementation.ALL_CORES, repeats)
        print("\n## A million ants on antsim\n")
        print(report.scaling_table(SMALL_ANTS, MILLION_ANTS, scaling))


if __name__ == "__main__":
    typer.run(compare)
