"""The `antsim` command. Each subcommand imports what it needs, so that `--help` is quick."""

import io
import sys

import typer

from antsim.cli import doctor, lecturing, studying, teaching, tournament, worlds

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)


@app.callback()
def main() -> None:
    """Write one ant in plain Python, watch a hundred thousand."""
    if isinstance(sys.stdout, io.TextIOWrapper):  # a console may lack the letters of a name
        sys.stdout.reconfigure(errors="backslashreplace")


for command in (
    *(studying.lab, studying.fetch, studying.check, doctor.doctor),
    *(worlds.run, worlds.demo, lecturing.present, lecturing.notes),
    *(teaching.build, teaching.grade, teaching.term, tournament.tournament),
):
    app.command()(command)
