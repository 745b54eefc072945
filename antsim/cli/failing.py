"""How a command ends when it cannot do its work."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn

import typer


def fail(message: str, status: int = 2) -> NoReturn:
    typer.echo(f"Error: {message}", err=True)
    raise typer.Exit(status)


@contextmanager
def refusing() -> Iterator[None]:
    """Bad input ends with its cause, and without a traceback."""
    from antsim.classroom.labs import LabError
    from antsim.grading import Refusal

    try:
        yield
    except typer.Exit:  # which is a RuntimeError
        raise
    except (LabError, Refusal, OSError, ImportError, RuntimeError) as error:
        fail(str(error))
