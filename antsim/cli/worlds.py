"""The commands that open and run worlds."""

from pathlib import Path
from typing import Annotated

import typer

from antsim.classroom import Refusal
from antsim.cli.failing import fail
from antsim.support.files import check_writable, whole_file

OpenBrowser = Annotated[bool, typer.Option(help="Open a browser window.")]
Port = Annotated[int | None, typer.Option(min=1, max=65535, help="Without it, a free one.")]
Seed = Annotated[int | None, typer.Option(help="Without it, one is drawn and printed.")]


def demo(
    name: Annotated[
        str, typer.Argument(help="The scenario to start with, or your notebook or Python file.")
    ] = "standard",
    seed: Seed = None,
    dark: Annotated[bool, typer.Option("--dark", help="Light type on a dark page.")] = False,
    browser: OpenBrowser = True,
    port: Port = None,
) -> None:
    """Show a world on a full-window page, for the projector. It needs no internet."""
    from antsim.classroom.demo import open_demo

    try:
        open_demo(name, seed, dark, port, browser)
    except (Refusal, ValueError) as error:
        fail(str(error))


def run(
    scenario: Annotated[str, typer.Argument(help="The world to run, such as street.")],
    ticks: Annotated[int, typer.Option(min=0, help="How many ticks to play.")] = 1000,
    seed: Seed = None,
    csv: Annotated[Path | None, typer.Option(help="Write the measures of every tick.")] = None,
    png: Annotated[Path | None, typer.Option(help="Write a picture of the last tick.")] = None,
    clip: Annotated[
        Path | None, typer.Option("--clip", "--gif", help="Record it as .html, .gif or .mp4.")
    ] = None,
    width: Annotated[int, typer.Option(help="Of the PNG and the clip, in pixels.")] = 900,
    every: Annotated[
        int | None,
        typer.Option(min=1, help="Ticks for each frame. Without it, about 200 frames."),
    ] = None,
) -> None:
    """Run a scenario without a browser, and print its final measures."""
    import antsim
    from antsim.engine.errors import explain
    from antsim.view.export import clips
    from antsim.view.render import painter

    paths = [path for path in (csv, png, clip) if path]
    try:
        for path in paths:
            check_writable(path)
        if len({path.resolve() for path in paths}) < len(paths):
            raise ValueError("--csv, --png and --clip each need a file of their own.")
        if clip:
            clips.writer_for(clip)
        world = antsim.scenario(scenario, seed=seed)
        painter.whole_view(world, width)  # refuses a bad width before the run
    except (OSError, ValueError, TypeError) as error:
        fail(str(error))
    typer.echo(f"Running {world.name} with seed {world.seed}.")
    status = 0
    try:
        try:
            if clip:
                clips.record(world, clip, ticks, width, every)
            else:
                world.run(ticks)
        except KeyboardInterrupt:
            typer.echo("Stopped. The results so far are kept.", err=True)
            status = 130  # what shells expect after Ctrl+C
        typer.echo(clips.summary(world))
        if csv:
            with whole_file(csv) as file:
                world.history.to_csv(file, index=False)
        if png:
            with whole_file(png) as file:
                world.picture(width).save(file, "PNG")
    except (OSError, ImportError) as error:
        fail(str(error), status=1)
    except Exception as error:
        fail(explain(error), status=1)
    for path in paths:
        typer.echo(f"Wrote {path}.")
    raise typer.Exit(status)
