"""The commands that build and grade labs."""

from pathlib import Path
from typing import Annotated

import typer

from antsim.cli.failing import fail, long_work, refusing

Submissions = Annotated[
    Path, typer.Argument(exists=True, help="A folder or zip, plain or from a learning platform.")
]
Results = Annotated[Path, typer.Option(file_okay=False, help="The folder for the results.")]
Course = Annotated[Path, typer.Option(help="The folder of masters.")]
PlatformExport = Annotated[
    Path | None,
    typer.Option(exists=True, dir_okay=False, help="Your Moodle or Canvas export, to fill in."),
]
Column = Annotated[str | None, typer.Option(help="Of the gradebook, if it is unclear.")]
Cluster = Annotated[str | None, typer.Option(metavar="ADDRESS", help="Of a Dask scheduler.")]
Workers = Annotated[
    int | None, typer.Option(min=1, max=1024, help="Without it, one for each core.")
]
NoSandbox = Annotated[
    bool,
    typer.Option("--no-sandbox", help="Accept that students' code can do all that you can do."),
]


def build(
    course: Annotated[Path, typer.Argument(help="The folder of masters.")] = Path("course"),
    out: Annotated[
        Path | None, typer.Option(help="For the labs. Without it, `labs` beside the course.")
    ] = None,
    solutions: Annotated[Path | None, typer.Option(help="Write solved labs here instead.")] = None,
    handout: Annotated[
        Path | None, typer.Option(help="Write a tree that students can install here instead.")
    ] = None,
    check: Annotated[
        bool, typer.Option("--check", help="Write nothing, and exit with 1 if a lab is stale.")
    ] = False,
    mutate: Annotated[
        bool, typer.Option("--mutate", help="Write nothing, and try the checks on small mistakes.")
    ] = False,
    only: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Mutate only this lab or exercise.")
    ] = None,
    seed_sets: Annotated[
        int, typer.Option(min=1, help="A mutant must fail on this many sets of seeds.")
    ] = 20,
    workers: Workers = None,
) -> None:
    """Write the students' notebooks from the masters."""
    from antsim.classroom.notebooks import building
    from antsim.classroom.notebooks.masters import read_course
    from antsim.support.paths import LABS_FOLDER, PACKAGE_FOLDER

    if mutate:
        from antsim.classroom.mutation.report import mutate_course

        if check or solutions or handout or out:
            fail("--mutate takes no --check, --out, --solutions or --handout.")
        with long_work(workers, None, "Stopped."):
            raise typer.Exit(0 if mutate_course(course, only or [], seed_sets, workers) else 1)
    if only:
        fail("--only chooses what to mutate, so it needs --mutate.")
    labs = out or course.resolve().parent / "labs"
    if check and (solutions or handout):
        fail("--check compares the students' labs, so it takes no --solutions or --handout.")
    for place in filter(None, [labs, handout, PACKAGE_FOLDER, LABS_FOLDER]):
        if solutions and solutions.resolve().is_relative_to(place.resolve()):
            fail(f"{place} goes to students, so the solutions cannot be written there.")
    with refusing():
        masters = read_course(course)
        if solutions:
            building.write(building.notebooks(masters, solved=True), solutions)
            typer.echo(f"Wrote the solved labs to {solutions}.")
        if handout:
            building.write_handout(masters, handout)
            typer.echo(f"Wrote the handout to {handout}.")
        if solutions or handout:
            return
        files = building.notebooks(masters)
        if not check:
            building.write(files, labs)
            typer.echo(f"Wrote {len(files)} labs to {labs}.")
        for name in (stale := building.stale(files, labs)):
            cause = "is stale: run `antsim build`" if name in files else "has no master"
            typer.echo(f"{labs / name} {cause}.", err=True)
        raise typer.Exit(1 if stale and check else 0)


def grade(
    submissions: Submissions,
    lab: Annotated[str, typer.Option(help="Its number or name, such as 03.")],
    out: Results,
    course: Course = Path("course"),
    gradebook: PlatformExport = None,
    column: Column = None,
    groups: Annotated[
        Path | None,
        typer.Option(exists=True, dir_okay=False, help="Canvas's or Blackboard's list of groups."),
    ] = None,
    tutors: Annotated[
        str | None,
        typer.Option(metavar="A,B", help="Split the questions among them. It is remembered."),
    ] = None,
    workers: Workers = None,
    cluster: Cluster = None,
    no_sandbox: NoSandbox = False,
) -> None:
    """Mark a class's notebooks, and write grades, feedback pages and a report."""
    from antsim.classroom.grading.commands import Grading

    with long_work(workers, cluster, "Stopped. The same command goes on from here."):
        grading = Grading(submissions, course, lab, out, gradebook, column, groups, tutors)
        raise typer.Exit(0 if grading.run(not no_sandbox, workers, cluster) else 1)


def term(
    results: Annotated[
        Path, typer.Argument(exists=True, file_okay=False, help="It holds each lab's results.")
    ] = Path("results"),
    course: Course = Path("course"),
    gradebook: PlatformExport = None,
    column: Column = None,
) -> None:
    """Add up the labs, and show who is falling behind."""
    from antsim.classroom.grading.totals import write_term

    with refusing():
        raise typer.Exit(0 if write_term(results, course, gradebook, column) else 1)
