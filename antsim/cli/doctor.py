"""`antsim doctor`."""

import os
import platform
import sys
from importlib import metadata
from pathlib import Path
from typing import Annotated

import typer

from antsim.classroom.doctor import Fault

FOR_INSTRUCTORS = """\
note   Only for instructors: there is no sandbox for grading here. The labs need none.
       To set one up, see `antsim doctor --grading`."""


def doctor(
    folder: Annotated[
        Path | None,
        typer.Argument(
            metavar="[DIR]",
            exists=True,
            file_okay=False,
            help="Where your work is kept. Without it, my-labs or else this folder.",
        ),
    ] = None,
    grading: Annotated[
        bool, typer.Option("--grading", help="For instructors: the sandbox must work too.")
    ] = False,
) -> None:
    """Look for faults in the set-up, and say what to type. It exits with 1 if it finds any."""
    from antsim.compiler.backend.cache import cache_folder

    work = (folder or Path("my-labs" if os.path.isdir("my-labs") else ".")).absolute()
    typer.echo(f"antsim {metadata.version('antsim')} on Python {platform.python_version()}")
    typer.echo(f"Python: {sys.executable}\nWork:   {work}\nCache:  {cache_folder()}\n")
    if examine(work, grading):
        typer.echo("\nAll is well.")
        return
    typer.echo("\nWhen you have done that, run `antsim doctor` again.")
    if not os.access(sys.prefix, os.W_OK):
        typer.echo("Only an administrator can install anything here. If need be, send them this.")
    raise typer.Exit(1)


def examine(work: Path, grading: bool) -> bool:
    from antsim.classroom.doctor import installation

    if not report("Python", list(installation.python_faults())):
        return False
    if not report("Libraries", list(installation.library_faults())):
        return False  # the other checks need them

    from antsim.classroom.doctor import folders, kernels, sandbox, widgets

    checks = {
        "Folders": folders.writing_faults(work),
        "File names": folders.hiding_faults(work),
        "Kernel": kernels.kernel_faults(),
        "Widgets": widgets.widget_faults(),
    }
    results = [report(title, list(faults)) for title, faults in checks.items()]
    typer.echo("Trying a world. The first time, this can take a minute.")
    results.append(report("Engine", list(installation.engine_faults())))
    if grading:
        results.append(report("Sandbox", list(sandbox.sandbox_faults())))
    elif any(sandbox.sandbox_faults()):
        typer.echo(FOR_INSTRUCTORS)
    return all(results)


def report(title: str, faults: list[Fault]) -> bool:
    typer.secho(f"{'FAULT' if faults else 'ok':<7}{title}", fg="red" if faults else "green")
    for fault in faults:
        typer.echo(f"       {fault.cause}\n       {fault.cure}")
        for command in fault.commands:
            typer.secho(f"\n           {command}\n", bold=True)
    return not faults
