"""Calls the functions of in_sandbox.py from any core or machine, and keeps what they compile."""

import contextlib
import functools
import json
import shutil
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from antsim.classroom.sandbox.bubblewrap import START_SECONDS, Isolation
from antsim.classroom.sandbox.caches import warm_cache
from antsim.classroom.sandbox.limits import OverLimit
from antsim.classroom.sandbox.processes import CRASHED, ProcessResult
from antsim.support.files import write_whole
from antsim.support.fingerprints import fingerprint
from antsim.support.paths import PACKAGE_FOLDER
from antsim.tournament.entries import Entry, RuleViolation
from antsim.tournament.matches import Match

Opponents = tuple[Entry, Entry]
Settings = dict[str, Any]  # the arena's parameters

MATCH_SECONDS = 3600  # far more than the budget allows; in_sandbox.py ends a hang much sooner
MOST_CACHE_BYTES = 100_000_000  # of compiled entries; each sandbox gets a copy
COMPILE_SECONDS = 180  # for one entry, which usually takes 15
FURTHER_COMPILE_SECONDS = 20  # for each further entry in the same process, which usually takes 5
PROGRAM = ("-m", "antsim.tournament.in_sandbox")
PARTS = ("arena", "entries")


def call(
    isolation: Isolation,
    task: str,
    arguments: Sequence[Any],
    seconds: float,
    caches: Sequence[Path] = (),
    keep: Path | None = None,
) -> Any:
    """Raises `RuleViolation` or `OverLimit`. Newly compiled code is copied to `keep`."""
    with isolation.sandbox() as sandbox:
        cache = sandbox.folder / "cache"
        for folder in caches:
            shutil.copytree(folder, cache, dirs_exist_ok=True)
        before = set(cache.rglob("*"))
        request = json.dumps([task, arguments], default=asdict).encode()
        value = value_in(sandbox.run_python(PROGRAM, seconds, request))
        if keep:
            keep.mkdir(parents=True, exist_ok=True)
            for path in filter(Path.is_file, set(cache.rglob("*")) - before):
                write_whole(keep / path.relative_to(cache), path.read_bytes())
        return value


def value_in(result: ProcessResult) -> Any:
    with contextlib.suppress(ValueError, RecursionError):
        match json.loads(result.output):
            case {"value": value}:
                return value
            case {"violation": str(reason)}:
                raise RuleViolation(reason[:2000])
    raise OverLimit(f"{CRASHED} {result.last_error[-300:]}".strip())


@functools.cache
def arena_caches(isolation: Isolation) -> tuple[Path, ...]:
    """The caches of the engine, the arena and the entries. Without isolation there are none."""
    engine = warm_cache(isolation)
    if engine is None:
        return ()
    sources = [*PACKAGE_FOLDER.glob("models/ants/*.py"), PACKAGE_FOLDER / "tournament/counting.py"]
    digest = fingerprint(files=sources, digits=16)
    arena, entries = (engine.with_name(f"{engine.name}-{digest}-{part}") for part in PARTS)
    if not entries.is_dir():
        call(isolation, "warm_up", [], START_SECONDS, [engine], keep=arena)
        entries.mkdir(exist_ok=True)
    return engine, arena, entries


def prepare(isolation: Isolation) -> None:
    """Compile the arena, and forget the entries of earlier tournaments once there are many."""
    for entries in arena_caches(isolation)[-1:]:
        if sum(path.stat().st_size for path in entries.rglob("*")) > MOST_CACHE_BYTES:
            shutil.rmtree(entries)
            entries.mkdir()


def admit(isolation: Isolation, entries: Sequence[Entry]) -> list[dict[str, str]]:
    """Vet and compile entries, where no notebook has run. Gives a name and motto, or a reason.

    They share a process, since compiling the ant's verbs takes longer than compiling an entry.
    """
    caches = arena_caches(isolation)
    seconds = COMPILE_SECONDS + FURTHER_COMPILE_SECONDS * (len(entries) - 1)
    keep = caches[-1] if caches else None
    try:
        verdicts: list[dict[str, str]] = call(isolation, "admit", [entries], seconds, caches, keep)
    except OverLimit as limit:
        if len(entries) == 1:
            return [{"reason": f"It could not be compiled. {limit}"}]
        return [admit(isolation, [entry])[0] for entry in entries]
    for entry in entries if keep else ():
        (caches[-1] / entry.digest).touch()
    return verdicts


def caches_for(isolation: Isolation, entries: Sequence[Entry]) -> tuple[Path, ...]:
    """A machine of a cluster compiles an entry when it first meets it."""
    caches = arena_caches(isolation)
    if caches and (new := [one for one in entries if not (caches[-1] / one.digest).exists()]):
        admit(isolation, new)
    return caches


def play(
    isolation: Isolation, seeds: Sequence[int], arena: Settings, batch: Sequence[Opponents]
) -> list[list[Match]]:
    """Several meetings share a process, since starting one takes as long as a meeting."""
    try:
        return played(isolation, seeds, arena, batch)
    except OverLimit:
        return [played_alone(isolation, seeds, arena, two) for two in batch]


def played(
    isolation: Isolation, seeds: Sequence[int], arena: Settings, batch: Sequence[Opponents]
) -> list[list[Match]]:
    caches = caches_for(isolation, [entry for two in batch for entry in two])
    seconds = 2 * len(seeds) * len(batch) * MATCH_SECONDS
    found = call(isolation, "play", [batch, list(seeds), arena], seconds, caches)
    return [[Match(**match) for match in meeting] for meeting in found]


def played_alone(
    isolation: Isolation, seeds: Sequence[int], arena: Settings, two: Opponents
) -> list[Match]:
    """If the process dies again, an entry forfeits if it also does that against itself."""
    try:
        return played(isolation, seeds, arena, [two])[0]
    except OverLimit as limit:
        breakdown = str(limit)
    blame = ["", ""]
    for place, entry in enumerate(two):
        try:
            played(isolation, seeds, arena, [(entry, entry)])
        except OverLimit as limit:
            blame[place] = f"It hung or brought down its process, also against itself. {limit}"
    if not any(blame):
        raise RuntimeError(f"A meeting broke down twice, but neither entry does alone. {breakdown}")
    return [Match(seed, side, [0, 0], blame) for seed in seeds for side in (False, True)]


def replay(isolation: Isolation, arena: Settings, two: Opponents, match: Match) -> Any:
    """A clip in base64, and the history."""
    arguments = two, match.seed, match.swapped, arena
    return call(isolation, "replay", arguments, MATCH_SECONDS, caches_for(isolation, two))
