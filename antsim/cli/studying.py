"""The commands that students use."""

from pathlib import Path
from typing import Annotated

import typer

from antsim.cli.failing import fail, long_work
from antsim.cli.worlds import OpenBrowser, Port

USUAL_FOLDER = Path("my-labs")
FIRST_WORLDS = "first-ant", "street"  # as the first lab shows them
Labs = Annotated[
    Path | None,
    typer.Option(exists=True, file_okay=False, help="The labs as they were handed out."),
]
WorkFolder = Annotated[
    Path, typer.Argument(metavar="[DIR]", file_okay=False, help="Where your work is kept.")
]


def lab(folder: WorkFolder = USUAL_FOLDER, browser: OpenBrowser = True, port: Port = None) -> None:
    """Fetch the labs, and open them in JupyterLab."""
    from antsim.classroom.compiling_ahead import compile_ahead

    compile_ahead(*FIRST_WORLDS)  # before Jupyter is imported, which takes a while
    from antsim.classroom import jupyter, work_folder

    fetch(folder)
    jupyter.open_lab(folder.expanduser() / work_folder.original_labs()[0].name, port, browser)


def fetch(folder: WorkFolder = USUAL_FOLDER) -> None:
    """Copy new labs, and bring corrections into yours. Nothing that you typed is lost."""
    from antsim.classroom import work_folder

    folder = folder.expanduser()
    try:
        work_folder.prepare(folder)
    except OSError as error:
        fail(f"The labs cannot go in {folder}. {error}")
    typer.echo(f"Your labs are in {folder.resolve()}")


def check(
    work: Annotated[
        Path | None,
        typer.Argument(metavar="[NOTEBOOK]", help="A saved lab. Without it, all your labs."),
    ] = None,
    labs: Labs = None,
) -> None:
    """Mark saved labs with their visible checks. It exits with 0 only on full marks."""
    from antsim.classroom.studying.commands import check_folder, check_notebook
    from antsim.support.paths import LABS_FOLDER

    places = [work, USUAL_FOLDER / work] if work else [USUAL_FOLDER, Path()]
    if not (path := next(filter(Path.exists, places), None)):
        fail(f"There is no {work} in {Path.cwd()}. `antsim check` alone lists your labs.")
    with long_work(None, None, "Stopped."):
        is_full = (check_folder if path.is_dir() else check_notebook)(path, labs or LABS_FOLDER)
    raise typer.Exit(0 if is_full else 1)
