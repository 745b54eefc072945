"""The `antsim` command. Each subcommand imports what it needs, so that `--help` is quick."""

import typer

from antsim.cli import teaching, tournament, worlds

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)


@app.callback()
def main() -> None:
    """Write one ant in plain Python, watch a hundred thousand."""


for command in worlds.lab, worlds.demo, worlds.run, teaching.check, teaching.build, teaching.grade:
    app.command()(command)
app.command()(tournament.tournament)
