"""The `antsim` command. Each subcommand imports what it needs, so that `--help` is quick."""

from pathlib import Path
from typing import Annotated

import typer

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)


@app.callback()
def main() -> None:
    """Write one ant in plain Python, watch a hundred thousand."""


@app.command()
def lab(
    folder: Annotated[
        Path, typer.Argument(metavar="[DIR]", file_okay=False, help="Where your work is kept.")
    ] = Path("my-labs"),
    browser: Annotated[bool, typer.Option(help="Open a browser window.")] = True,
    port: Annotated[
        int | None,
        typer.Option(min=1, max=65535, help="Without it, the first free port from 8888."),
    ] = None,
) -> None:
    """Open the labs in JupyterLab. Files that you already have are never replaced."""
    from antsim.classroom import jupyter, work_folder

    try:
        first_lab = work_folder.prepare(folder.expanduser())
    except OSError as error:
        raise typer.BadParameter(f"The labs cannot go in {folder}: {error.strerror}.") from None
    jupyter.open_lab(first_lab, port, browser)
