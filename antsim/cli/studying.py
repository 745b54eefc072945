"""The commands that students use."""

from pathlib import Path
from typing import Annotated

import typer

from antsim.cli.failing import fail, refusing
from antsim.cli.worlds import OpenBrowser, Port

USUAL_FOLDER = Path("my-labs")
WorkFolder = Annotated[
    Path, typer.Argument(metavar="[DIR]", file_okay=False, help="Where your work is kept.")
]


def lab(folder: WorkFolder = USUAL_FOLDER, browser: OpenBrowser = True, port: Port = None) -> None:
    """Fetch the labs, and open them in JupyterLab."""
    from antsim.classroom import jupyter, work_folder

    fetch(folder)
    jupyter.open_lab(folder.expanduser() / work_folder.original_labs()[0].name, port, browser)


def fetch(folder: WorkFolder = USUAL_FOLDER) -> None:
    """Copy new labs, and bring corrections into yours. Nothing that you typed is lost."""
    from antsim.classroom import work_folder

    folder = folder.expanduser()
    try:
        for news in work_folder.fetch(folder):
            typer.echo(news)
    except OSError as error:
        fail(f"The labs cannot go in {folder}. {error}")
    typer.echo(f"Your labs are in {folder.resolve()}")


def check(
    notebook: Annotated[Path, typer.Argument(exists=True, dir_okay=False, help="A saved lab.")],
    labs: Annotated[
        Path | None,
        typer.Option(exists=True, file_okay=False, help="The labs as they were handed out."),
    ] = None,
) -> None:
    """Mark a saved lab with its visible checks. It exits with 0 only on full marks."""
    from antsim.grading.commands import check_notebook

    with refusing():
        raise typer.Exit(0 if check_notebook(notebook, labs) else 1)
