"""The command that holds the final tournament."""

from pathlib import Path
from typing import Annotated

import typer

from antsim.cli.failing import long_work
from antsim.cli.teaching import Cluster, NoSandbox, Submissions, Workers


def tournament(
    submissions: Submissions,
    out: Annotated[Path, typer.Option(file_okay=False, help="The folder for the results.")] = Path(
        "tournament"
    ),
    seed: Annotated[int, typer.Option(min=0, help="Another one gives other maps.")] = 0,
    labs: Annotated[
        Path | None,
        typer.Option(exists=True, file_okay=False, help="The labs as they were handed out."),
    ] = None,
    workers: Workers = None,
    cluster: Cluster = None,
    no_sandbox: NoSandbox = False,
) -> None:
    """Let a class's colonies meet, and write a leaderboard, a replay and a certificate."""
    from antsim.tournament.commands import hold_tournament

    with long_work(workers, cluster, "Stopped, with no results written."):
        hold_tournament(submissions, out, seed, labs, not no_sandbox, workers, cluster)
