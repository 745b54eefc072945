"""The program that sandbox_calls.py runs in a sandbox.

Only `reduce` runs a notebook's own statements, and its process does nothing else.
"""

import base64
import faulthandler
import json
import os
import sys
from dataclasses import asdict
from pathlib import Path
from typing import Any

from antsim import World
from antsim.classroom.sandbox.limits import limit_this_process
from antsim.engine.world import simulation_of
from antsim.models.ants.arena import Arena
from antsim.support import progress
from antsim.tournament import matches
from antsim.tournament.entries import NAME, Entry, RuleViolation
from antsim.tournament.loading import Colony, admitted, defined
from antsim.tournament.reducing import entry_of

Json = dict[str, Any]

REPLAY_WIDTH_PIXELS = 720
STRETCH_TICKS = 20
# Within the budget, a stretch of ticks takes at most a fraction of this, on any machine.
HUNG_SECONDS = 120


def reduce(statements: list[Any]) -> Json:
    from antsim.classroom.grading.answers import Answers

    answers = Answers()
    for source, cell, binds in statements:
        answers.run(source, cell, binds)
    answers.retry_early_cells()
    project = answers.names.get(NAME, ...)
    if project is ...:
        error = next(filter(None, answers.errors.values()), "")
        raise RuleViolation(f"It does not say `{NAME} = ` with its class.\n{error}".strip())
    if isinstance(project, type) and issubclass(project, World):
        return {"world": project.__name__}
    return {"entry": asdict(entry_of(project, needs_name=True))}


def warm_up() -> None:
    Arena(0, threads=1, ant="drifters", rival="drifters").compile()


def admit(entries: list[Json]) -> list[Json]:
    return [verdict_on(Entry(**entry)) for entry in entries]


def verdict_on(entry: Entry) -> Json:
    """Vet it, and compile it. Only code that looks for its own class differs between the sides."""
    try:
        cls = admitted(entry).behaviour
    except RuleViolation as violation:
        return {"reason": str(violation)[:2000]}
    for swapped in False, True:
        Arena(0, threads=1, ant=cls, rival="drifters", swapped=swapped).compile()
    return {"name": cls.team.strip(), "motto": getattr(cls, "motto", "").strip()}


def pair_of(entries: list[Json]) -> tuple[Colony, Colony]:
    first, second = (defined(Entry(**entry)) for entry in entries)
    return first, second


def run_watched(world: Arena, ticks: int) -> None:
    """A process that hangs is ended from outside the interpreter, which may be stuck in C."""
    world.compile()  # `admit` has put its code in the cache
    while not world.over and world.tick < ticks:
        faulthandler.dump_traceback_later(HUNG_SECONDS, exit=True)
        world.run(STRETCH_TICKS)


def play(meetings: list[list[Json]], seeds: list[int], arena: Json) -> list[list[Json]]:
    results = (matches.play(pair_of(two), seeds, run_watched, **arena) for two in meetings)
    return [list(map(asdict, some)) for some in results]


def replay(entries: list[Json], seed: int, swapped: bool, arena: Json) -> Json:
    pair, clip = pair_of(entries), Path("final.gif")
    world = matches.arena_for(pair, seed, swapped, **arena)
    matches.played(world, pair, lambda _, ticks: world.record(clip, ticks, REPLAY_WIDTH_PIXELS))
    history = {
        name: column.tolist() for name, column in simulation_of(world).recorded(most=200).items()
    }
    return {"clip": base64.b64encode(clip.read_bytes()).decode(), "history": history}


def main() -> None:
    """A call comes as JSON on the input, and its answer is all that goes to the output."""
    name, arguments = json.load(sys.stdin)
    output = os.fdopen(os.dup(1), "w")
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    progress.SILENT.set(True)
    limit_this_process()
    task: Any = {one.__name__: one for one in (reduce, warm_up, admit, play, replay)}[name]
    try:
        answer = {"value": task(*arguments)}
    except RuleViolation as violation:
        answer = {"violation": str(violation)}
    with output:
        json.dump(answer, output)
    os._exit(0)  # a notebook may have left a thread running


if __name__ == "__main__":
    main()
