"""The commands that turn a lecture into slides and reading notes."""

from pathlib import Path
from typing import Annotated

import typer

from antsim.cli.failing import long_work, refusing
from antsim.cli.worlds import OpenBrowser, Port
from antsim.support.files import write_whole


def present(
    lecture: Annotated[Path, typer.Argument(help="Such as course/lectures/03-streets.py.")],
    browser: OpenBrowser = True,
    port: Port = None,
) -> None:
    """Open a lecture as slides, with code that you can run. It needs no internet."""
    from antsim.classroom.lectures import presenting

    with refusing():
        presenting.present(lecture, port, browser)


def notes(
    lectures: Annotated[list[Path], typer.Argument(help="Lectures, or a folder of them.")],
    out: Annotated[Path, typer.Option(file_okay=False, help="The folder for the pages.")] = Path(
        "reading-notes"
    ),
) -> None:
    """Write reading notes for students: a page for each lecture, with still pictures."""
    from antsim.classroom.lectures.reading_notes import reading_notes

    with long_work(None, None, "Stopped. The pages so far are kept."):
        for given in lectures:
            for path in sorted(given.glob("[!._]*.py")) or [given]:
                page = out / f"{path.stem}.html"
                write_whole(page, reading_notes(path).encode())
                typer.echo(f"Wrote {page}.")
